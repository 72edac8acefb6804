"""The designer's question about sight."""

from typing import NamedTuple

from jumpline.i18n import _
from jumpline.model.entities import Objective, Side, Zone
from jumpline.model.geometry import Point
from jumpline.model.view import Played
from jumpline.planning.covered_approach import Approach, Approaches, Way, usual_attacker
from jumpline.planning.fire_lanes import Line
from jumpline.planning.sight_survey import Overlooker, Survey, survey_sight
from jumpline.questions.answers import Answer
from jumpline.questions.asker import Asker, UsageError


class SurveyResult(NamedTuple):
    data: Answer
    survey: Survey
    approach: tuple[Approaches, Approach] | None


def ask_survey(
    view: Played, asker: Asker, start: Point | None = None, objective: str | None = None, attacker: str | None = None
) -> SurveyResult:
    """Survey what the sides see and, given a start, find the best covered approach from it."""
    found, way = None, None
    if start is None:
        reason = _("An approach needs {start}.").format(start=asker.spell("start"))
        for option in (name for name, value in (("objective", objective), ("attacker", attacker)) if value):
            asker.warn_unused(option, reason)
    else:
        approaches = _approaches(view, asker, objective, attacker)
        approach = approaches.from_spot(start)
        found = approaches, approach
        way = {
            "objective": approaches.objective.id,
            "attacker": approaches.side.id,
            "covered": _describe_way(approach.covered),
            "direct": _describe_way(approach.direct),
        }
    survey = survey_sight(view)
    return SurveyResult({**_describe_survey(survey), "approach": way}, survey, found)


def _approaches(view: Played, asker: Asker, objective: str | None, attacker: str | None) -> Approaches:
    if not view.objectives:
        raise UsageError(_("An approach needs an objective to go to."))
    if objective is None and len(view.objectives) > 1:
        message = _("Say with {option} which objective to approach: {names}.")
        names = ", ".join(each.id for each in view.objectives)
        raise UsageError(message.format(option=asker.spell("objective"), names=names))
    goal = view.objectives[0] if objective is None else view.require(Objective, objective)
    side = usual_attacker(view, goal) if attacker is None else view.require(Side, attacker)
    if side is None:
        raise UsageError(_("An approach needs a side to make it."))
    return Approaches(view, goal, side)


def _describe_survey(survey: Survey) -> Answer:
    return {
        "sides": [
            {
                "side": each.side.id,
                "zones": [zone.id for zone in each.zones],
                "units": [unit.id for unit in each.units],
                "share": round(each.shade.share, 4) if each.shade else None,
            }
            for each in survey.outlooks
        ],
        "zones": [
            {"zone": zone.id, "seen_by": side.id, "share": round(share, 4), "line": line and _describe_line(line)}
            for side, zone, share, line in survey.sightings
        ],
        "objectives": [
            {"objective": objective.id, "seen_by": list(map(_describe_overlooker, overlookers))}
            for objective, overlookers in survey.overlookers
        ],
        "lanes": list(map(_describe_line, survey.lanes)),
    }


def _describe_overlooker(overlooker: Overlooker) -> Answer:
    side, watcher, line = overlooker
    zone, unit = (watcher.id, None) if isinstance(watcher, Zone) else (None, watcher.id)
    return {"side": side, "zone": zone, "unit": unit, "line": _describe_line(line)}


def _describe_line(line: Line) -> Answer:
    """Its ends are not rounded, since a line through a gap must be clear when it is judged again."""
    return {"from": list(line.start), "to": list(line.end), "distance": round(line.length, 2)}


def _describe_way(way: Way) -> Answer:
    return {
        "points": [[round(x, 3), round(y, 3)] for x, y in way.points],
        "length": round(way.length, 2),
        "seen": round(way.seen, 2),
        "seen_in_cover": round(way.seen_in_cover, 2),
    }
