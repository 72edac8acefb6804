"""Where a squad's line may start: on the board, where its method can aim, and in its landing zone if it has one."""

import numpy as np
import shapely

from jumpline.i18n import _
from jumpline.model.geometry import Flags, Floats
from jumpline.planning.matchup import Matchup
from jumpline.problems import InputError

_TRIED_ACROSS = 60  # starts each way, in looking for any that a zone holds


def may_start(question: Matchup, squad: int, x: Floats, y: Floats) -> Flags:
    """Whether each point is on the board, and in any landing zone of the squad at that place in the question."""
    allowed = question.scenario.board.holds_each(x, y)
    zone = question.landing_zones[squad]
    return allowed & zone.holds(x, y) if zone else allowed


def starts_across_zone(question: Matchup, squad: int) -> Floats:
    """Some legal starts from all over a squad's landing zone, however small it is. There may be none."""
    zone, board = question.landing_zones[squad], question.scenario.board
    assert zone
    area = zone.geometry & shapely.box(0, 0, board.width, board.height)
    if area.is_empty:
        return np.zeros((0, 2))
    west, north, east, south = area.bounds
    grid = np.meshgrid(np.linspace(west, east, _TRIED_ACROSS), np.linspace(north, south, _TRIED_ACROSS))
    inside = shapely.get_coordinates(area.representative_point())
    whole_metres = np.rint(np.vstack([np.reshape(grid, (2, -1)).T, inside]))
    for points in (whole_metres, inside.round(2)):
        starts = np.unique(question.methods[squad].nearest_starts(points), axis=0)
        if len(starts := starts[may_start(question, squad, *starts.T)]):
            break
    return starts


def require_starts_in_zone(question: Matchup, squad: int) -> Floats:
    """The same starts. Raises InputError if there are none."""
    zone = question.landing_zones[squad]
    assert zone
    if len(starts := starts_across_zone(question, squad)):
        return starts
    message = _("“{unit}” must land in “{zone}”, but there is no place in it on the board at which it can aim.")
    raise InputError(message.format(unit=question.squads[squad].title, zone=zone.title))
