"""Whether a figure could have walked from one place to another."""

import math

import shapely

from jumpline.i18n import _
from jumpline.model.content import Content
from jumpline.model.geometry import Point, polygons_in
from jumpline.model.ground import terrain_of

_LEAST_DETOUR = 5.0  # metres
_HAIR = 0.01


def needs_a_detour(scenario: Content, start: Point, end: Point) -> bool:
    """Whether the straight line crosses ground on which nobody can walk."""
    straight = shapely.LineString([start, end])
    ground = terrain_of(scenario).passable_part(straight.buffer(_LEAST_DETOUR))
    return not ground.buffer(_HAIR).covers(straight)


def fault_in_walk(scenario: Content, start: Point, end: Point) -> str | None:
    """Say why a walk cannot have been made. It may stray from the straight line by half its length, as to a bridge."""
    terrain = terrain_of(scenario)
    if not terrain.passable[terrain.layer_at(end)]:
        return _("He cannot stand there.")
    straight = shapely.MultiPoint([start, end]).convex_hull
    grounds = polygons_in(terrain.passable_part(straight.buffer(max(math.dist(start, end) / 2, _LEAST_DETOUR))))

    def ground_nearest(at: Point) -> int | None:
        """A man who landed on a cliff may climb off it."""
        return min(range(len(grounds)), key=lambda n: grounds[n].distance(shapely.Point(at)), default=None)

    if ground_nearest(start) != ground_nearest(end):
        return _("Deep water or impassable ground bars the way.")
    return None
