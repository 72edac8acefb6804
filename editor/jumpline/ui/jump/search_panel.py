"""Finding the best line for the chosen squad."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QVBoxLayout, QWidget

from jumpline.drawing import paths
from jumpline.drawing.colours import WHITE
from jumpline.drawing.jumping import score_map
from jumpline.drawing.marks import INK, Ink, Mark, Text, arrow
from jumpline.formats.schema import AMOUNT
from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.entities import Objective, Zone
from jumpline.model.rules import clock_heading
from jumpline.model.sizes import Sizes
from jumpline.planning.search import DEFAULT_WITHIN, Found, Plan, best_lines
from jumpline.rules.jump.odds import Target
from jumpline.ui.jobs import Background, ProgressRow
from jumpline.ui.jump.planner import Planner
from jumpline.ui.jump.wind_table import WindTable
from jumpline.ui.widgets.fields import Choice, Typed
from jumpline.ui.widgets.form import Row, ScrollingForm, button, heading, note, tick
from jumpline.ui.widgets.lengths import with_lengths

_UNASKED: dict[str, Any] = {"objective": None, "within": DEFAULT_WITHIN, "zone": None, "wind": None, "map": False}


class SearchPanel(QWidget):
    marks_changed = Signal()

    def __init__(self, planner: Planner) -> None:
        super().__init__()
        self._planner = planner
        self._asked = dict(_UNASKED)
        self._question: object = None
        self.plan: Plan | None = None
        self.job = Background(self)
        self._body, self._progress = ScrollingForm(), ProgressRow(self.job)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 4, 0, 4)
        layout.addWidget(self._body)
        layout.addWidget(self._progress)
        self.job.finished.connect(self._found)
        self.job.failed.connect(planner.document.notice)
        planner.changed.connect(self._refresh)
        planner.document.replaced.connect(lambda: self._asked.update(_UNASKED))  # the question gives a plan away

    @property
    def _target(self) -> Target | None:
        objective = self._planner.now.find(Objective, self._asked["objective"])
        return Target(objective.at, self._asked["within"]) if objective else None

    @property
    def _zone(self) -> Zone | None:
        return self._planner.now.find(Zone, self._asked["zone"])

    def _ask(self, key: str, value: object) -> None:
        self._asked[key] = value
        self._refresh()

    def _search(self) -> None:
        now, squad, target, zone = self._planner.now, self._planner.squad, self._target, self._zone
        if now.wind.heading is None and self._asked["wind"] is not None:
            now = replace(now, wind=replace(now.wind, towards=self._asked["wind"]))
        if squad:
            self.job.start(lambda progress: best_lines(now, squad, target, zone, progress))

    def _found(self, plan: Plan) -> None:
        self.plan = plan
        self._refresh()

    def _show_wind_table(self) -> None:
        if squad := self._planner.squad:
            dialog = WindTable(self, self._planner.now, squad, self._target, self._zone)
            self._planner.document.replaced.connect(dialog.reject)  # its figures belong to this viewer
            dialog.show()

    def _refresh(self) -> None:
        now, squad = self._planner.now, self._planner.squad
        # Using a line leaves the answer true; any other change outdates it.
        units = tuple(unit for unit in now.units if not unit.jumps)
        question = (
            squad and (squad.uid, squad.men, squad.jump.turn if squad.jump else 1),
            replace(now, units=units, game=None),
            self._target,
            self._zone,
            self._asked["wind"],
        )
        if question != self._question:
            self._question, self.plan = question, None
            self._progress.stop()
        self._body.form.show_rows(
            [*with_lengths(self._question_rows(), self._planner.now.board), *self._answer_rows()]
            if squad
            else [note(_("This side has no paratroops. Press New squad to add some."))]
        )
        self.marks_changed.emit()

    def _question_rows(self) -> list[Row]:
        now, asked = self._planner.now, self._asked
        aims = Choice(
            ((None, _("Anywhere")), *((each.id, _("Near: {name}").format(name=each.title)) for each in now.objectives))
        )
        zones = Choice(((None, _("Anywhere")), *((each.id, each.title) for each in now.zones)))
        rows = [
            Row(_("Land them"), aims, asked["objective"] if self._target else None, partial(self._ask, "objective")),
            Row(
                _("Within (m)"),
                Typed(AMOUNT),
                asked["within"],
                partial(self._ask, "within"),
                enabled=self._target is not None,
            ),
            Row(_("Start in"), zones, asked["zone"] if self._zone else None, partial(self._ask, "zone")),
        ]
        if now.wind.heading is None:
            hours = Choice(
                tuple((clock_heading(hour), measures.heading_text(clock_heading(hour))) for hour in range(1, 13))
            )
            rows.append(Row(_("If the wind is"), hours, asked["wind"], partial(self._ask, "wind")))
        return [*rows, button(_("Find the best lines"), self._search, "search", primary=True)]

    def _answer_rows(self) -> list[Row]:
        table = button(
            _("Compare all 48 winds…"),
            self._show_wind_table,
            "wind",
            _("For the designer: does a random wind decide the game?"),
        )
        if self.plan is None:
            return [note(_("Every start and heading is tried, for the most fit men.")), table]
        near = _("Only men who land within {within} m count here.").format(
            within=measures.number(self._asked["within"])
        )
        rows = [heading(_("Click a line to use it")), note(near if self._target else "")]
        for number, found in enumerate(self.plan.lines, 1):
            (x, y), text = found.line.start, _("{n}. From {x}, {y} at {heading}°: {score} fit ({steady})")
            text = text.format(
                n=number,
                x=round(x),
                y=round(y),
                heading=round(found.line.heading),
                score=f"{found.score:.2f}",
                steady=f"{found.steady:.2f}",
            )
            rows.append(button(text, partial(self._use, found), enabled=not self._planner.locked))
        _mark, low, high = score_map(self.plan.best, self.plan.corner, self.plan.pitch)
        key = _("Yellow starts give about {high} men at their best heading; dark ones {low} or fewer.")
        return [
            *rows,
            note(
                _("In brackets: the men to expect if the ruler is laid 0.5 m or 2° out. The lines are ranked by that.")
            ),
            tick(_("Map the best score from each start"), self._asked["map"], partial(self._ask, "map")),
            note(key.format(high=f"{high:.1f}", low=f"{low:.1f}") if self._asked["map"] else ""),
            table,
        ]

    def _use(self, found: Found) -> None:
        if squad := self._planner.squad:
            self._planner.set_line(squad, found.line)

    @property
    def shows_map(self) -> bool:
        return self.plan is not None and self._asked["map"]

    def marks(self) -> list[Mark]:
        squad, dot, marks = self._planner.squad, Sizes.of(self._planner.now.board).dot, list[Mark]()
        if self.plan and self.shows_map:
            marks.append(score_map(self.plan.best, self.plan.corner, self.plan.pitch)[0])
        if target := self._target:
            marks.append(Ink(paths.circle(*target), line=INK, width=1.6 * dot, dashes=(6, 3)))
        for number, found in enumerate(self.plan.lines if self.plan else (), 1):
            if squad and found.line != squad.jump:
                marks += arrow(found.line.start, found.line.end(squad.men), INK, 2.4 * dot, halo=True)
                marks += [
                    Ink(paths.circle(found.line.start, 12 * dot), INK, WHITE, dot),
                    Text(str(number), found.line.start, 18 * dot, "bold", WHITE),
                ]
        return marks
