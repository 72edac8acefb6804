"""The best plan for each hour of the clock, for a player whose wind is still to be rolled.

Each hour is searched just as it would be if it were supposed, so that the sheet and the screen give the same lines.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.content import Content
from jumpline.model.entities import Unit, Zone
from jumpline.model.geometry import Floats
from jumpline.model.rules import HOURS, Wind, clock_heading
from jumpline.planning.caution import Caution, men_lost
from jumpline.planning.force_limits import Limits
from jumpline.planning.matchup import Lines, Matchup
from jumpline.planning.search import best_lines
from jumpline.planning.slips import slip_loss
from jumpline.planning.whole_force import best_plans
from jumpline.problems import InputError
from jumpline.progress import Progress, part_of, unwatched
from jumpline.rules.jump.methods import method_of


class HourPlan(NamedTuple):
    """What to fly if the wind blows towards one hour. Where no plan is within the limits, it has no lines."""

    hour: int
    lines: Lines = ()
    score: float = 0
    expected: Floats | None = None  # the men, by outcome
    slips: tuple[float, ...] = ()  # for each squad, its `slip_loss`

    @property
    def outcome_text(self) -> str:
        """What it brings and what it costs, in a few words."""
        if self.expected is None:
            return _("No plan was found within the limits.")
        score, lost = (measures.fixed(each, 2) for each in (self.score, men_lost(self.expected)))
        return _("{score} fit where wanted, {lost} lost").format(score=score, lost=lost)


class HourlyPlans(NamedTuple):
    question: Matchup  # in any one wind
    caution: Caution | None  # with none, losses were ignored
    hours: Sequence[HourPlan]


def wind_matters(scenario: Content, squads: Sequence[Unit]) -> bool:
    """Whether the wind's direction moves any of these squads, at its force."""
    return any(method_of(scenario, squad).drifts for squad in squads)


def lines_by_hour(
    question: Matchup, zone: Zone | None = None, caution: Caution | None = None, progress: Progress = unwatched
) -> HourlyPlans:
    """One squad's best line in each wind, starting in a zone if one is given."""

    def search(hour: int, windy: Matchup, step: Progress) -> HourPlan:
        (squad,), (criterion,) = windy.squads, windy.criteria
        best, *_others = best_lines(
            windy.scenario, squad, criterion, zone, step, caution=caution or Caution.BOLD, compare=bool(caution)
        ).lines
        return HourPlan(hour, (best.line,), best.score, best.expected, (slip_loss(windy.scenario, squad, best.line),))

    hours = _each_hour(question, search, progress)
    in_the_zone = tuple(replace(squad, zone=zone.id if zone else None) for squad in question.squads)
    return HourlyPlans(replace(question, squads=in_the_zone), caution, hours)


def plans_by_hour(
    question: Matchup, limits: Limits, caution: Caution | None = None, progress: Progress = unwatched
) -> HourlyPlans:
    """The whole force's best plan in each wind. Raises InputError if in no wind is one within the limits."""
    refusals = []

    def search(hour: int, windy: Matchup, step: Progress) -> HourPlan:
        try:
            best, *_others = best_plans(windy, limits, step, caution=caution or Caution.BOLD, compare=bool(caution))
        except InputError as refusal:
            refusals.append(refusal)
            return HourPlan(hour)
        return HourPlan(hour, best.lines, best.score, best.odds.expected, best.slips)

    hours = _each_hour(question, search, progress)
    if len(refusals) == len(hours):
        raise refusals[0]
    return HourlyPlans(question, caution, hours)


def _each_hour(
    question: Matchup, search: Callable[[int, Matchup, Progress], HourPlan], progress: Progress
) -> list[HourPlan]:
    scenario = question.scenario
    if not wind_matters(scenario, question.squads):
        raise InputError(_("At this force the wind moves nobody, whichever way it blows."))
    found = []
    for n, hour in enumerate(HOURS):
        windy = replace(scenario, wind=Wind(towards=clock_heading(hour), force=scenario.wind.force))
        step = part_of(progress, n / len(HOURS), (n + 1) / len(HOURS))
        found.append(search(hour, replace(question, scenario=windy), step))
    return found
