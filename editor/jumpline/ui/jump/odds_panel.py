"""The chosen squad's line and odds."""

from dataclasses import replace

from jumpline.i18n import _
from jumpline.model.entities import JumpLine
from jumpline.rules.jump import messages
from jumpline.ui.jump.charts import AtLeast, ByMan, Charted, Expected
from jumpline.ui.jump.planner import Planner
from jumpline.ui.map.panels.entity_rows import jump_line_rows
from jumpline.ui.widgets.fields import Words
from jumpline.ui.widgets.form import Row, ScrollingForm, button, heading, note
from jumpline.ui.widgets.lengths import with_lengths


class OddsPanel(ScrollingForm):
    def __init__(self, planner: Planner) -> None:
        super().__init__()
        self._planner = planner
        planner.changed.connect(self._refresh)
        planner.dragged.connect(self._refresh)

    def _refresh(self) -> None:
        planner, squad = self._planner, self._planner.squad
        if squad is None:
            self.form.show_rows(
                [heading(_("No paratroops")), note(_("Press New squad, then drag its jump line on the map."))]
            )
            return
        if squad.jump is None:
            board = planner.now.board
            middle = JumpLine(start=(round(board.width / 3), round(board.height / 2)), heading=90)
            rows = [
                heading(_("“{unit}” has no jump line yet.").format(unit=squad.title)),
                note(_("Drag one on the map, from its start in the direction of flight, or let Best line find one.")),
                button(_("Type a line"), lambda: planner.set_line(squad, middle)),
            ]
        else:
            typed = jump_line_rows(squad.jump, lambda line: planner.set_line(squad, line))
            sentence, *charts = self._odds_rows()
            rows = [
                sentence,
                *(replace(row, enabled=not planner.locked) for row in typed[:2]),
                *charts,
                replace(typed[2], enabled=not planner.locked),
            ]
        self.form.show_rows(with_lengths(rows, planner.now.board), squad.uid)

    def _odds_rows(self) -> list[Row]:
        if self._planner.forecast is None:
            return [heading(_("Working out the odds…"))]
        odds = self._planner.forecast.odds
        return [
            Row("", Words(heading=True, lines=3), messages.summary(odds)),
            Row("", Words(lines=1), _("Men expected ({how})").format(how=messages.precision(odds))),
            Row("", Charted(Expected), odds),
            Row(_("Chance of at least so many fit men (%)"), Charted(AtLeast), odds, wide=True),
            Row(_("Each man’s odds, in jump order (%)"), Charted(ByMan), odds, wide=True),
            note(" ".join([*messages.caveats(odds), *messages.readings(self._planner.now)])),
        ]
