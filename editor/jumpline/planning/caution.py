"""What a lost man costs a plan, from bold to careful, and what a plan risks, in words.

Where the objective is dangerous, the safest line of all lands nobody near it. That is no plan, so a squad must bring at
least `LEAST_SHARE` of the men that it could. The searches hold to that by counting a shortfall as men lost.
"""

from collections.abc import Callable, Sequence
from enum import Enum
from typing import TypeVar

import numpy as np

from jumpline.i18n import N_, _
from jumpline.model import measures
from jumpline.model.content import Content
from jumpline.model.entities import JumpLine, Unit
from jumpline.model.geometry import Floats
from jumpline.model.strength import men_or_stands
from jumpline.rules.jump.dice import FIT, Outcome
from jumpline.rules.jump.methods import method_of
from jumpline.rules.jump.odds import jump_odds

LOSSES = [Outcome.DROWNED, Outcome.KILLED, Outcome.CAPTURED, Outcome.LOST]  # a stray who comes back is none
LEAST_SHARE = 0.5
_WORTH_OFFERING = 0.1  # men of merit; for less, the lines can hardly be told apart on the table
_TIE_BREAK = 0.01  # the weight of careful merit, so that of two plans that bring as many the safer wins
_Plan = TypeVar("_Plan")


class Caution(Enum):
    """How a player weighs losses. The value is the men who count that he would give up to save one man."""

    BOLD = 0
    MIDDLING = 1
    CAREFUL = 3

    @property
    def key(self) -> str:
        return self.name.lower()

    @property
    def title(self) -> str:
        """What the plan that suits it best is called."""
        return _(_TITLES[self])

    @property
    def others(self) -> list["Caution"]:
        """The nearest first."""
        return sorted((each for each in Caution if each is not self), key=lambda each: abs(each.value - self.value))

    def merit(self, score: float, lost: float) -> float:
        """A score, less what those losses cost."""
        return score - self.value * lost


CAUTIONS = {each.key: each for each in Caution}
_TITLES = {Caution.BOLD: N_("Bold plan"), Caution.MIDDLING: N_("Middling plan"), Caution.CAREFUL: N_("Careful plan")}
_LOSS_TEXTS = {
    Outcome.DROWNED: N_("{average} drowned"),
    Outcome.KILLED: N_("{average} killed"),
    Outcome.CAPTURED: N_("{average} captured"),
    Outcome.LOST: N_("{average} missing"),
}


def men_lost(expected: Floats) -> float:
    """The men who are lost for good, of those expected by outcome."""
    return float(expected[LOSSES].sum())


def wipeout_chance(scenario: Content, squad: Unit, line: JumpLine, expected: Floats) -> float:
    """The chance that one roll leaves nobody in a squad fit, which an average hides. It is 0 if each rolls for himself.

    `expected` is its men by outcome. A squad that lands strung out is taken to jump first.
    """
    method = method_of(scenario, squad)
    if not method.one_roll or squad.figure_count < 2:
        return 0.0
    if method.as_one:
        return 1 - float(expected[FIT].sum()) / squad.figure_count
    return float(jump_odds(scenario, squad, line).fit_count[0])


def shirking(scores: Floats, best: float, men: int) -> Floats:
    """What falling short of `LEAST_SHARE` of the `best` score counts as, in men lost. Bringing none counts as all."""
    if best < 1e-3:
        return np.zeros_like(scores)
    return men * (1 - scores / (LEAST_SHARE * float(best))).clip(0)


def best_for_each(
    plans: Sequence[_Plan], first: Caution, merit: Callable[[_Plan, Caution], float]
) -> dict[Caution, _Plan]:
    """The best plan for the `first` caution, and for each other one that gains enough by having its own."""
    offered: dict[Caution, _Plan] = {}
    for caution in (first, *first.others):
        merits = [merit(plan, caution) + _TIE_BREAK * merit(plan, Caution.CAREFUL) for plan in plans]
        best = plans[merits.index(max(merits))]
        if all(merit(best, caution) - merit(plan, caution) >= _WORTH_OFFERING for plan in offered.values()):
            offered[caution] = best
    return offered


def no_trade_text(best_for: Sequence[Caution | None]) -> str:
    """What to say where plans were compared and one suits every caution. Otherwise it is empty."""
    is_alone = sum(each is not None for each in best_for) == 1
    return _("The first is as good whether you are bold or careful.") if is_alone else ""


def risk_text(
    squads: Sequence[Unit], expected: Floats, wipeouts: Sequence[float], best_for: Caution | None = None
) -> str:
    """What those squads risk, after the name of any caution that the plan suits.

    `expected` is their men by outcome, and `wipeouts` has each one's `wipeout_chance`.
    """
    risks = f"{_losses_text(squads, expected)} {_wipeouts_text(squads, wipeouts)}".strip()
    return f"{best_for.title}. {risks}" if best_for else risks


def _wipeouts_text(squads: Sequence[Unit], wipeouts: Sequence[float]) -> str:
    each = _("{chance} for the {count} of “{unit}”")
    chances = ", ".join(
        each.format(chance=measures.percent(chance), count=squad.figure_count, unit=squad.title)
        for squad, chance in sorted(zip(squads, wipeouts, strict=True), key=lambda pair: -pair[1])
        if chance >= 0.005
    )
    if not chances:
        return ""
    if all(squad.cargo for squad in squads):
        return _("Chance that not one is recovered: {chances}.").format(chances=chances)
    return _("Chance that not one lands fit: {chances}.").format(chances=chances)


def _losses_text(squads: Sequence[Unit], expected: Floats) -> str:
    dangers = sorted((each for each in LOSSES if expected[each] >= 0.005), key=lambda each: -expected[each])
    if not dangers:
        return _("It risks next to nothing.")
    if all(squad.cargo for squad in squads):
        return _("Expect to lose {count} loads.").format(count=measures.fixed(men_lost(expected), 2))
    text = men_or_stands(squads, _("Expect to lose {count} men: {how}."), _("Expect to lose {count} stands: {how}."))
    how = ", ".join(_(_LOSS_TEXTS[each]).format(average=measures.fixed(expected[each], 2)) for each in dangers)
    return text.format(count=measures.fixed(sum(round(expected[each], 2) for each in dangers), 2), how=how)
