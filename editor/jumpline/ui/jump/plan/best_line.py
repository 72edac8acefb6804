"""Finding the best line for the chosen squad."""

from functools import partial

from jumpline.drawing.jumping import score_map
from jumpline.drawing.marks import Mark
from jumpline.drawing.plans import numbered_lines
from jumpline.i18n import N_, _
from jumpline.model import measures
from jumpline.model.entities import Unit, Zone
from jumpline.model.strength import men_or_stands
from jumpline.planning.caution import Caution, no_trade_text, risk_text
from jumpline.planning.hourly_plans import lines_by_hour
from jumpline.planning.messages import line_text
from jumpline.planning.search import Plan, best_lines
from jumpline.planning.slips import slip_loss, slip_text
from jumpline.progress import Progress
from jumpline.rules.jump.criteria import Criterion
from jumpline.rules.jump.methods import criterion_for, method_of
from jumpline.ui.jump.plan.task import Task
from jumpline.ui.jump.plan.wind_sheet import wind_sheet_rows
from jumpline.ui.jump.plan.wind_table import WindTable
from jumpline.ui.widgets.fields import Choice
from jumpline.ui.widgets.form import Row, button, heading, note, tick


class BestLine(Task):
    title = N_("Squad")
    offers_unseen = True

    @property
    def squads(self) -> list[Unit]:
        return [self.planner.squad] if self.planner.squad else []

    @property
    def covers_odds(self) -> bool:
        return self._shows_map

    @property
    def _shows_map(self) -> bool:
        return self.plan is not None and self.asked.get("map", False)

    @property
    def _has_line(self) -> bool:
        return any(method_of(self.now, squad).length(squad.figure_count) for squad in self.squads)

    @property
    def _zone(self) -> Zone | None:
        """The one that is chosen, or until then the squad's own landing zone."""
        return self.now.find(Zone, self.asked.get("zone", self.squads[0].zone if self.squads else None))

    @property
    def _criterion(self) -> Criterion | None:
        (target,) = self.planner.aim.targets(self.now, self.squads)
        return criterion_for(self.now, self.squads[0], target, unseen=bool(self.onlookers))

    def premises(self) -> object:
        return super().premises(), self._zone, self.planner.aim.asked.caution

    def forget(self) -> None:
        self.plan: Plan | None = None
        self._slips: list[float] = []  # for each line, its `slip_loss`

    def _search(self) -> None:
        now, zone, target = self.now, self._zone, self._criterion
        (squad,), caution = self.squads, self.planner.aim.asked.caution

        def search(progress: Progress, _report: object) -> tuple[Plan, list[float]]:
            plan = best_lines(now, squad, target, zone, progress, caution=caution, compare=True)
            return plan, [slip_loss(now, squad, found.line) for found in plan.lines]

        self.work(lambda: search, self._keep)

    def _keep(self, answer: tuple[Plan, list[float]]) -> None:
        self.plan, self._slips = answer

    def _show_wind_table(self) -> None:
        caution = self.planner.aim.asked.caution
        dialog = WindTable(self.page, self.planner.now, self.squads[0], self._criterion, self._zone, caution)
        self.planner.document.replaced.connect(dialog.reject)  # its figures belong to this viewer
        dialog.show()

    def rows(self) -> list[Row]:
        zones, zone = Choice(((None, _("Anywhere")), *((each.id, each.title) for each in self.now.zones))), self._zone
        tip = _("For the designer: does a random wind decide the game?")
        if self._has_line:
            where, find = _("Start in"), _("Find the best lines")
            how = men_or_stands(
                self.squads,
                _("Every start and heading is tried, for the most fit men."),
                _("Every start and heading is tried, for the most fit stands."),
            )
        else:
            where, find, how = _("Aim in"), _("Find the best aim points"), ""
        if how and self.onlookers:
            how = _("Every start and heading is tried, for the most who land fit and unseen.")
        if how and self.planner.aim.asked.caution is not Caution.BOLD:
            how += " " + _("Losses count against a line.")
        answer = self._answer_rows(self.plan) if self.plan else [note(how)]
        return [
            self.planner.aim.caution_row(),
            Row(where, zones, zone and zone.id, partial(self.ask, "zone")),
            button(find, self._search, "search", primary=True),
            *answer,
            *wind_sheet_rows(self, partial(lines_by_hour, zone=zone, caution=self.planner.aim.asked.caution)),
            button(_("Compare all 48 winds…"), self._show_wind_table, "wind", tip),
        ]

    @property
    def _wording(self) -> str:
        """A found line's title. It says which men are counted, since the list of squads counts all who are fit."""
        if self.onlookers:
            return _("Line {n}: {score} unseen ({steady})") if self._has_line else _("Aim point {n}: {score} unseen")
        if any(self.planner.aim.targets(self.now, self.squads)):
            near = _("Line {n}: {score} near the objective ({steady})")
            return near if self._has_line else _("Aim point {n}: {score} near the objective")
        return _("Line {n}: {score} fit ({steady})") if self._has_line else _("Aim point {n}: {score} fit")

    def _answer_rows(self, plan: Plan) -> list[Row]:
        board, squad = self.now.board, self.squads[0]
        if self._has_line:
            rows = [heading(_("Click a line to use it"))]
            ranking = _("In brackets: what to expect if the ruler is laid {length} or 2° out.")
            ranking = ranking.format(length=measures.length(board, 0.5))
        else:
            rows = [heading(_("Click an aim point to use it"))]
            ranking = ""
        for number, (found, slip) in enumerate(zip(plan.lines, self._slips, strict=True), 1):
            text = self._wording.format(
                n=number, score=measures.fixed(found.score, 2), steady=measures.fixed(found.steady, 2)
            )
            use = partial(self.planner.set_line, squad, found.line)
            where = line_text(board, found.line, method_of(self.now, squad).line_length(squad))
            risk = risk_text([squad], found.expected, [found.wipeout], found.best_for)
            risk = f"{risk} {slip_text(board, [squad], [slip])}".strip()
            if not found.best_for:
                risk = _("An alternative, over other ground.") + " " + risk
            rows += [button(text, use, enabled=not self.planner.locked), note(f"{risk} {where}")]
        _mark, low, high = score_map(plan.best, plan.corner, plan.pitch)
        key = _("Yellow starts give about {high} at their best heading; dark ones {low} or fewer.")
        return [
            *rows,
            note(no_trade_text([found.best_for for found in plan.lines])),
            note(ranking),
            tick(_("Map the best score from each start"), self._shows_map, partial(self.ask, "map")),
            note(key.format(high=measures.fixed(high, 1), low=measures.fixed(low, 1)) if self._shows_map else ""),
        ]

    def marks(self) -> list[Mark]:
        if self.plan is None or not self._shows_map:
            return []
        picture, _low, _high = score_map(self.plan.best, self.plan.corner, self.plan.pitch)
        return [picture]

    def marks_over(self) -> list[Mark]:
        plan, squad = self.plan, self.planner.squad
        if plan is None or squad is None:
            return []
        return numbered_lines(self.now, squad, [found.line for found in plan.lines], self.dot)
