"""Finding lines for all squads at once."""

from collections.abc import Callable
from functools import partial

from jumpline.drawing.marks import Mark
from jumpline.drawing.plans import named_lines
from jumpline.formats.schema import AMOUNT
from jumpline.i18n import N_, _
from jumpline.model import measures
from jumpline.model.strength import men_or_stands
from jumpline.planning.caution import no_trade_text, risk_text
from jumpline.planning.force_limits import Limits
from jumpline.planning.hourly_plans import plans_by_hour
from jumpline.planning.messages import line_texts
from jumpline.planning.slips import slip_text
from jumpline.planning.whole_force import COSTS, ForcePlan, best_plans
from jumpline.rules.jump.outcome_names import OUTCOME_NAMES
from jumpline.ui.jump.plan.task import Task
from jumpline.ui.jump.plan.wind_sheet import wind_sheet_rows
from jumpline.ui.widgets.fields import Typed
from jumpline.ui.widgets.form import Row, button, heading, note, tick


class WholeForce(Task):
    title = N_("All")
    offers_unseen = True

    @property
    def _limits(self) -> Limits:
        most = {cost: men for cost in COSTS if (men := self.asked.get(cost.key)) is not None}
        return Limits(self.asked.get("apart") or 0, most)

    @property
    def _pinned(self) -> frozenset[str]:
        return frozenset(squad.id for squad in self.squads if squad.jump and self.asked.get(f"pin {squad.uid}"))

    def premises(self) -> object:
        pinned = [squad for squad in self.squads if squad.id in self._pinned]
        return super().premises(), self._limits, pinned, self.planner.aim.asked.caution

    def forget(self) -> None:
        self.plans: list[ForcePlan] = []

    def _search(self) -> Callable[..., list[ForcePlan]]:
        question, caution = self.question(pinned=self._pinned), self.planner.aim.asked.caution
        return partial(best_plans, question, self._limits, caution=caution, compare=True)

    def rows(self) -> list[Row]:
        rows = [self.planner.aim.caution_row()]
        rows += [
            tick(
                _("Leave as it is: {unit}").format(unit=squad.title),
                squad.id in self._pinned,
                partial(self.ask, f"pin {squad.uid}"),
            )
            for squad in self.squads
            if squad.jump
        ]
        rows.append(tick(_("Set limits"), self.asked.get("limits", False), self._set_limits))
        if self.asked.get("limits"):
            limit = Typed(AMOUNT, blank=_("no limit"))
            rows += [
                Row(_("Lines apart (m)"), limit, self.asked.get("apart"), partial(self.ask, "apart")),
                note(
                    men_or_stands(
                        self.squads,
                        _("The most men that the whole force may expect to lose:"),
                        _("The most stands that the whole force may expect to lose:"),
                    )
                ),
                *(
                    Row(_(OUTCOME_NAMES[cost]), limit, self.asked.get(cost.key), partial(self.ask, cost.key))
                    for cost in COSTS
                ),
            ]
        rows.append(
            button(
                _("Plan all squads"),
                lambda: self.work(self._search, partial(setattr, self, "plans")),
                "search",
                primary=True,
            )
        )
        rows.append(heading(_("Click a plan to use it") if self.plans else ""))
        for number, plan in enumerate(self.plans, 1):
            text = _("Plan {n}: {score} unseen") if self.onlookers else _("Plan {n}: {score} fit where wanted")
            text = text.format(n=number, score=measures.fixed(plan.score, 2))
            if plan.lines == tuple(squad.jump for squad in self.squads):
                text = _("{plan} (in use)").format(plan=text)
            use = partial(self.planner.set_lines, self.squads, plan.lines)
            tip = "\n".join(line_texts(self.question(), plan.lines))
            risk = risk_text(self.squads, plan.odds.expected, plan.wipeouts, plan.best_for)
            risk = f"{risk} {slip_text(self.now.board, self.squads, plan.slips)}".strip()
            rows += [button(text, use, tip=tip, enabled=not self.planner.locked), note(risk)]
            rows.append(note(tip if plan is self._plan_on_the_map else ""))
        rows.append(note("" if self.job.busy else no_trade_text([plan.best_for for plan in self.plans])))
        by_hour = partial(plans_by_hour, limits=self._limits, caution=self.planner.aim.asked.caution)
        return [*rows, *wind_sheet_rows(self, by_hour, self._pinned)]

    @property
    def _plan_on_the_map(self) -> ForcePlan | None:
        """The one in use, or else the best."""
        in_use = (plan for plan in self.plans if plan.lines == tuple(squad.jump for squad in self.squads))
        return next(in_use, self.plans[0] if self.plans else None)

    def _set_limits(self, wanted: bool) -> None:
        self.asked |= dict.fromkeys(("apart", *(cost.key for cost in COSTS)))
        self.ask("limits", wanted)

    def marks_over(self) -> list[Mark]:
        """The best plan, until one is used."""
        plan = self._plan_on_the_map
        if plan is None or plan.lines == tuple(squad.jump for squad in self.squads):
            return []
        return named_lines(self.now, self.squads, plan.lines, self.dot)
