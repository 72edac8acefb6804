"""The questions in which the defender has a choice too: his best posts, and the balance of the game."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from jumpline.i18n import _
from jumpline.model.view import Played
from jumpline.planning import defence
from jumpline.planning.covered_posts import Trade, covered_posts
from jumpline.planning.defence import Defence
from jumpline.planning.duel import Duel, solve_duel
from jumpline.planning.fairness import Contest, Fairness, in_some_wind, judge
from jumpline.planning.fairness_advice import Advice, advise
from jumpline.planning.first_arrivals import Arrival, first_arrivals
from jumpline.planning.matchup import Matchup
from jumpline.planning.what_if import Case, answer_to_own_lines, what_if
from jumpline.questions import plan_answers
from jumpline.questions.aim import Aim
from jumpline.questions.answers import Answer, with_doubts
from jumpline.questions.asker import Asker
from jumpline.questions.lines import pose_question, warn_of_idle_pins


class DefenceResult(NamedTuple):
    data: Answer
    question: Matchup
    defence: Defence
    worths: Sequence[float]  # of each sentry, in men
    trade: Trade | None  # if cover and a view were preferred


class BalanceResult(NamedTuple):
    data: Answer
    arrivals: Sequence[Arrival]
    duel: Duel | None = None  # None if nobody jumps
    cases: Sequence[Case] = ()
    own_lines: tuple[float, float] | None = None  # their score against the best posts, and against none


class FairnessResult(NamedTuple):
    data: Answer
    fairness: Fairness
    advice: Advice


def ask_defence(
    view: Played,
    asker: Asker,
    unit: str | None,
    aim: Aim,
    pinned: Collection[str],
    together: float | None,
    cover: bool = False,
) -> DefenceResult:
    """Find the enemy's best posts against one squad, or with no unit against all.

    With `cover`, they give up a little of the catch for cover and a view of the landings.
    """
    question = pose_question(view, asker, unit, aim.seen_or_not(asker), pinned, together)
    defence.require_sentries(question)
    warn_of_idle_pins(asker, question, pinned, question.posted_units)
    if together == 0:
        asker.warn_unused("together", _("A distance of 0 is taken as no limit."))
    mix = defence.likely_lines(question)
    trade = covered_posts(question, mix) if cover else None
    best = trade.chosen if trade else defence.best_posts(question, mix)
    worths = defence.worth_of_each(question, mix, best.posts)
    data = with_doubts(plan_answers.describe_defence(question, mix, best, worths), view, question.squads)
    if trade:
        data |= plan_answers.describe_trade(trade)
    return DefenceResult(data, question, best, worths, trade)


def ask_balance(
    view: Played, asker: Asker, unit: str | None, aim: Aim, pinned: Collection[str], try_changes: bool
) -> BalanceResult:
    """Time each side's march to each objective, and solve the jump in which neither side sees the other's choice.

    With `try_changes`, also try a sentry more or fewer, each wind force, and lines that are seen.
    """
    arrivals = first_arrivals(view)
    marches = plan_answers.describe_marches(arrivals)
    if arrivals and not any(each.jumps for each in view.units):
        others = {"unit": unit, "pinned": pinned, "what_if": try_changes}
        for option in (*aim.given, *(name for name, value in others.items() if value)):
            asker.warn_unused(option, _("Nobody jumps here, so only the marches are compared."))
        return BalanceResult(marches, arrivals)
    question = pose_question(view, asker, unit, aim.seen_or_not(asker), pinned)
    warn_of_idle_pins(asker, question, pinned, [*question.squads, *question.posted_units])
    duel = solve_duel(question)
    cases = list(what_if(question)) if try_changes else []
    own_lines = answer_to_own_lines(question) if try_changes else None
    data = plan_answers.describe_duel(duel) | marches | plan_answers.describe_changes(cases, own_lines)
    return BalanceResult(with_doubts(data, view, question.squads), arrivals, duel, cases, own_lines)


def ask_fairness(
    view: Played, asker: Asker, unit: str | None, aim: Aim, pinned: Collection[str], need: int, try_changes: bool
) -> FairnessResult:
    """Find the chance that `need` men count when both play well, over all winds, and the change that best evens it."""
    question = pose_question(in_some_wind(view), asker, unit, aim.seen_or_not(asker), pinned)
    warn_of_idle_pins(asker, question, pinned, [*question.squads, *question.posted_units])
    if try_changes:
        asker.warn_unused("what_if", _("Changes are tried anyway, to find the one that is nearest to even."))
    fairness = judge(Contest(question, need, wind_is_random=view.wind.heading is None))
    advice = advise(fairness)
    data = with_doubts(plan_answers.describe_fairness(fairness, advice), view, question.squads)
    return FairnessResult(data, fairness, advice)
