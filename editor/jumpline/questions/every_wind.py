"""The questions that search for jump lines in each of the twelve winds."""

from collections.abc import Collection
from typing import NamedTuple

from jumpline.i18n import _
from jumpline.model.entities import Zone
from jumpline.model.supposed_wind import in_supposed_wind
from jumpline.model.view import Played
from jumpline.planning.caution import Caution
from jumpline.planning.force_limits import Limits
from jumpline.planning.hourly_plans import HourlyPlans, lines_by_hour, plans_by_hour
from jumpline.planning.matchup import Matchup
from jumpline.questions import plan_answers
from jumpline.questions.aim import Aim
from jumpline.questions.answers import Answer, with_doubts, with_sight_doubts
from jumpline.questions.asker import Asker
from jumpline.questions.lines import pose_question, warn_of_idle_pins


class HourlyResult(NamedTuple):
    data: Answer
    plans: HourlyPlans


def ask_hourly_lines(
    view: Played, asker: Asker, unit: str, aim: Aim, zone: str | None, caution: Caution | None
) -> HourlyResult:
    """Search for one squad's best line at each hour of the clock."""
    inside = view.require(Zone, zone) if zone else None
    return _answer(view, lines_by_hour(_pose(view, asker, unit, aim, ()), inside, caution))


def ask_hourly_plans(
    view: Played,
    asker: Asker,
    unit: str | None,
    aim: Aim,
    pinned: Collection[str],
    limits: Limits,
    caution: Caution | None,
) -> HourlyResult:
    """Search for the whole force's best plan at each hour of the clock."""
    question = _pose(view, asker, unit, aim, pinned)
    warn_of_idle_pins(asker, question, pinned, question.squads)
    return _answer(view, plans_by_hour(question, limits, caution))


def _pose(view: Played, asker: Asker, unit: str | None, aim: Aim, pinned: Collection[str]) -> Matchup:
    if view.wind.heading is not None:
        asker.warn(_("The wind’s direction is settled, but all twelve are tried."))
    return pose_question(in_supposed_wind(view, 0.0), asker, unit, aim, pinned)


def _answer(view: Played, plans: HourlyPlans) -> HourlyResult:
    data = with_doubts(plan_answers.describe_hours(plans), view, plans.question.squads)
    return HourlyResult(with_sight_doubts(data, plans.question.criteria), plans)
