"""The questions that search for jump lines."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from jumpline.i18n import _
from jumpline.model.entities import Unit, Zone
from jumpline.model.view import Played
from jumpline.planning.caution import Caution
from jumpline.planning.force_limits import Limits
from jumpline.planning.matchup import Matchup, jumpers, loads_of, with_pins
from jumpline.planning.search import Found, best_lines
from jumpline.planning.whole_force import ForcePlan, best_plans
from jumpline.questions import plan_answers
from jumpline.questions.aim import Aim
from jumpline.questions.answers import Answer, with_doubts, with_sight_doubts
from jumpline.questions.asker import Asker
from jumpline.questions.jumping import require_wind
from jumpline.rules.jump.criteria import area_of
from jumpline.rules.jump.dice import Outcome
from jumpline.rules.jump.methods import method_of
from jumpline.rules.jump.target import Target


class LinesResult(NamedTuple):
    data: Answer
    squad: Unit
    target: Target | None
    lines: Sequence[Found]


class PlansResult(NamedTuple):
    data: Answer
    question: Matchup
    plans: Sequence[ForcePlan]


def ask_best_lines(
    view: Played, asker: Asker, unit: str, aim: Aim, zone: str | None = None, caution: Caution | None = None
) -> LinesResult:
    """Search for one squad's best lines, with their starts inside a zone if one is given.

    With a `caution`, its best line is compared with those of the others. With none, losses are ignored.
    """
    squad = view.require(Unit, unit)
    (target,) = aim.find_criteria(view, asker, [squad])
    _require_wind_for_drift(view, asker, [squad])
    inside = view.require(Zone, zone) if zone else None
    lines = best_lines(view, squad, target, inside, caution=caution or Caution.BOLD, compare=bool(caution)).lines
    if not lines[0].score:
        asker.warn(_("No line lands any fit man there."))
    data = with_doubts(plan_answers.describe_lines(lines), view, [squad])
    return LinesResult(with_sight_doubts(data, [target]), squad, area_of(target), lines)


def ask_force_plans(
    view: Played,
    asker: Asker,
    unit: str | None,
    aim: Aim,
    pinned: Collection[str],
    apart: float | None,
    most: Mapping[Outcome, float],
    caution: Caution | None = None,
) -> PlansResult:
    """Search for lines for every squad at once, or for one, within limits on spacing and on the men lost."""
    question = pose_question(view, asker, unit, aim, pinned)
    warn_of_idle_pins(asker, question, pinned, question.squads)
    if apart is not None and len(question.squads) == 1:
        asker.warn_unused("apart", _("Only one squad is planned."))
    plans = best_plans(question, Limits(apart or 0, most), caution=caution or Caution.BOLD, compare=bool(caution))
    data = with_doubts(plan_answers.describe_plans(question, plans), view, question.squads)
    return PlansResult(with_sight_doubts(data, question.criteria), question, plans)


def pose_question(
    view: Played, asker: Asker, unit: str | None, aim: Aim, pinned: Collection[str], together: float | None = None
) -> Matchup:
    """Build what the planners take, for one squad or with no unit for all. Where no man jumps, that is the cargo."""
    squads = jumpers(view, unit) or tuple(loads_of(view, view.view_of) or loads_of(view))
    _require_wind_for_drift(view, asker, squads)
    targets = aim.find_targets(view, asker, squads)
    return with_pins(Matchup(view, squads, targets, together=together, unseen=aim.unseen), pinned)


def warn_of_idle_pins(asker: Asker, question: Matchup, pinned: Collection[str], movable: Sequence[Unit]) -> None:
    """Warn of each pin that holds nothing in place. `movable` are the units whose lines or posts are being chosen."""
    for id in dict.fromkeys(pinned):
        unit = question.scenario.require(Unit, id)
        if all(each.id != id for each in movable):
            reason = _("No line or post is being chosen for “{unit}”.")
        elif not (unit.jump or unit.positions):
            reason = _("“{unit}” has no posts to keep.")
        else:
            continue
        asker.warn_unused("pinned", reason.format(unit=unit.title))


def _require_wind_for_drift(view: Played, asker: Asker, squads: Sequence[Unit]) -> None:
    if any(method_of(view, squad).drifts for squad in squads):
        require_wind(view, asker)
