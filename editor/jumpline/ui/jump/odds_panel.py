"""The chosen squad's line and odds, or those of the whole force."""

import math
from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import Signal

from jumpline.formats import schema
from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.board import Board
from jumpline.model.entities import JumpLine, Unit
from jumpline.model.geometry import Point
from jumpline.model.strength import men_or_stands
from jumpline.model.tape import line_text
from jumpline.rules.jump import messages
from jumpline.rules.jump.dice import FIT
from jumpline.rules.jump.drop_words import landing_words
from jumpline.rules.jump.force_odds import ForceOdds, at_least
from jumpline.rules.jump.methods import method_of
from jumpline.rules.jump.odds import Odds
from jumpline.rules.jump.shelter import Shelter, shelter_notes, shelter_text
from jumpline.session.game_guard import ground_is_fixed
from jumpline.session.setup_commands import SetLine
from jumpline.ui.inspector.drop_rows import cargo_rows, drop_rows
from jumpline.ui.inspector.entity_rows import jump_line_rows
from jumpline.ui.inspector.shared_rows import UnitRows
from jumpline.ui.jump.absent_rows import absent_rows
from jumpline.ui.jump.charts import AtLeast, ByMan, Charted, Expected
from jumpline.ui.jump.force_forecast import ForceForecast
from jumpline.ui.jump.planner import Planner
from jumpline.ui.jump.shelter_forecast import ShelterForecast
from jumpline.ui.widgets.fields import ReadOnlyText, Switch, Typed
from jumpline.ui.widgets.form import Row, ScrollingForm, button, heading, note
from jumpline.ui.widgets.lengths import with_lengths

_SUMMARY = ReadOnlyText(heading=True, lines=3)
_BY_TAPE = ReadOnlyText(scale=0.92)


class OddsPanel(ScrollingForm):
    marks_changed = Signal()

    def __init__(self, planner: Planner, force: ForceForecast, shelter: ShelterForecast) -> None:
        super().__init__()
        self._planner, self._force, self._shelter = planner, force, shelter
        for signal in (planner.changed, planner.dragged, planner.aim.changed, shelter.changed):
            signal.connect(self._refresh)
        force.changed.connect(lambda: self._refresh() if force.by_objective else None)

    def _show_force(self, whole: bool) -> None:
        self._force.by_objective = whole
        self._force.work_out()
        self._shelter.count_whole_force(whole)
        self._refresh()
        self.marks_changed.emit()

    def _refresh(self) -> None:
        planner, squad = self._planner, self._planner.squad
        if squad is None:
            defends = [
                heading(_("You defend")),
                note(_("On the Plan page, Defend shows where they are likely to land.")),
            ]
            self.form.show_rows(defends if planner.force else self._no_squad_rows())
            return
        whose = Row(
            "", Switch(((False, _("This squad")), (True, _("All squads")))), self._force.by_objective, self._show_force
        )
        if self._force.by_objective:
            rows = [whose, *absent_rows(planner, planner.force), *self._force_rows()]
            self.form.show_rows(with_lengths(rows, planner.now.board))
            return
        design, free = planner.document.view.require(Unit, squad.id), not planner.locked
        may_design = free and not ground_is_fixed(planner.document.view)
        its_rows = UnitRows(planner.document, [design], enabled=may_design)
        how, cargo = drop_rows(its_rows), cargo_rows(its_rows)
        if loads := planner.forecast and planner.forecast.containers:
            cargo.insert(1, Row("", ReadOnlyText(heading=True, lines=2), messages.loads_text(sum(loads), len(loads))))
        if squad.jump is None:
            board = planner.now.board
            middle = JumpLine(start=(round(board.width / 3), round(board.height / 2)), heading=90)
            words = method_of(planner.now, squad).words
            rows = [
                heading(words.no_line.format(unit=squad.title)),
                note(words.how_to_draw),
                button(words.type_line, lambda: planner.set_line(squad, middle)),
            ]
        else:
            start = _as_worded(planner.now.board, squad.jump.start)
            typed = jump_line_rows(planner.now, squad, squad.jump, lambda line: planner.set_line(squad, line), start)
            *place, turn = (replace(row, enabled=free) for row in (*typed, self._turn_row(squad, squad.jump)))
            sentence, *charts = self._odds_rows(squad)
            length = method_of(planner.now, squad).line_length(squad)
            by_tape = Row("", _BY_TAPE, line_text(planner.now.board, squad.jump, length))
            rows = [sentence, *absent_rows(planner, [squad]), *place, by_tape, *charts, turn]
        rows = [whose, *how, *map(note, messages.scale_notes(planner.now, [squad])), *rows, *cargo]
        self.form.show_rows(with_lengths(rows, planner.now.board), squad.uid)

    def _turn_row(self, squad: Unit, line: JumpLine) -> Row:
        """The row for the squad's turn of arrival. In a game its dice are rolled, and a later turn puts it off."""
        document = self._planner.document
        field = Typed(schema.TURN if document.view.game else schema.ARRIVES)
        return Row(_("Arrives on turn"), field, squad.arrives, lambda turn: document.apply(SetLine(squad, line, turn)))

    def _no_squad_rows(self) -> list[Row]:
        """The rows that say how to get a squad: by landing glider troops who are on the ground, or a new one."""
        now = self._planner.now
        gliders = [unit for unit in now.units if unit.symbol_name == "glider" and now.acts_for(unit.side)]
        new_squad = note(_("Press New squad, then drag its jump line on the map."))
        if not gliders or now.game:
            return [heading(_("No paratroops")), new_squad]
        unit = gliders[0]
        words = method_of(now, unit).words if unit.drop else landing_words()
        how = _("Glider troops start on the ground. To land “{unit}”, select it on the Map tab and tick “{tick}”.")
        return [
            heading(_("Nobody lands yet")),
            note(how.format(unit=unit.title, tick=words.has_line)),
            heading(_("No paratroops")),
            new_squad,
        ]

    def _odds_rows(self, squad: Unit) -> list[Row]:
        if self._planner.forecast is None:
            return [Row("", _SUMMARY, _("Working out the odds…"))]
        odds, shelter = self._planner.forecast.odds, None if squad.cargo else self._shelter.shelter
        summary = Row("", _SUMMARY, messages.summary(odds, squad))
        small_print = note(
            " ".join(
                [
                    *messages.caveats(odds),
                    *shelter_notes(shelter),
                    *messages.stand_notes([squad]),
                    *messages.readings(self._planner.now, [squad]),
                ]
            )
        )
        if odds.method.cargo:
            return [
                summary,
                Row(_("Chance of at least so many loads (%)"), Charted(AtLeast), odds.at_least, wide=True),
                small_print,
            ]
        if odds.method.as_one:
            by_number = [Row(_("The chance of each outcome (%)"), Charted(ByMan), odds.men[:1], wide=True)]
        else:
            by_number = [
                Row(
                    men_or_stands(
                        [squad],
                        _("Chance of at least so many fit men (%)"),
                        _("Chance of at least so many fit stands (%)"),
                    ),
                    Charted(AtLeast),
                    odds.at_least,
                    wide=True,
                ),
                Row(
                    men_or_stands(
                        [squad], _("Each man’s odds, in jump order (%)"), _("Each stand’s odds, in jump order (%)")
                    ),
                    Charted(ByMan),
                    odds.men,
                    wide=True,
                ),
            ]
        return [
            summary,
            self._shelter_row(shelter),
            _expected_row([squad], odds),
            Row("", Charted(Expected), odds.expected),
            *by_number,
            small_print,
        ]

    def _shelter_row(self, shelter: Shelter | None) -> Row:
        tip = _("Unseen: no enemy soldier sees where he lands. In cover: the terrain there gives some.")
        text = shelter_text(shelter, self._shelter.squads) if shelter else _("Working out who lands unseen…")
        return Row("", ReadOnlyText(lines=1), text, tip=tip)

    def _force_rows(self) -> list[Row]:
        odds, objectives, force = self._force.odds, self._planner.now.objectives, self._planner.force
        rows = self._planner.aim.nearness_rows(self._planner.now) if objectives else []
        if odds is None or not odds.counts or len(odds.scores) != len(objectives):
            flying = any(squad.jump for squad in force)
            return [*rows, heading(_("Working out the odds…") if flying else _("No squad has a jump line yet."))]
        rows.append(
            note(
                men_or_stands(
                    force,
                    _("The chance of at least so many fit men (%), with the squads jumping in order."),
                    _("The chance of at least so many fit stands (%), with the units jumping in order."),
                )
            )
        )
        names, scores = [*(each.title for each in objectives), _("Anywhere")], [*odds.scores, odds.expected[FIT].sum()]
        for name, score, count in zip(names, scores, odds.counts, strict=True):
            text = _("{place}: {men} on average").format(place=name, men=measures.fixed(score, 1))
            rows += [Row("", ReadOnlyText(heading=True, lines=1), text), Row("", Charted(AtLeast), at_least(count))]
        shelter = self._shelter.shelter
        return [
            *rows,
            self._shelter_row(shelter),
            _expected_row(force, odds),
            Row("", Charted(Expected), odds.expected),
            note(" ".join([*messages.caveats(odds), *shelter_notes(shelter), *messages.stand_notes(force)])),
        ]


def _as_worded(board: Board, start: Point) -> Point:
    """A start for its field. Where that counts as the tape does, it has the figures of the sentence under it."""
    counts_alike = board.table_unit == "in" or math.isclose(board.on_table(1), 1)
    return measures.on_the_tape(board, start) if counts_alike else start


def _expected_row(squads: Sequence[Unit], odds: Odds | ForceOdds) -> Row:
    text = men_or_stands(squads, _("Men expected ({how})"), _("Stands expected ({how})"))
    return Row("", ReadOnlyText(lines=1), text.format(how=messages.precision(odds)))
