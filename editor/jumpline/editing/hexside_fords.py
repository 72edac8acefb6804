"""Fords on rivers that run along hexsides."""

from collections.abc import Sequence

import numpy as np
import shapely

from jumpline.model.content import Content
from jumpline.model.entities import Shape
from jumpline.model.geometry import Point, Polyline
from jumpline.model.ground import terrain_of
from jumpline.model.terrain_types import TerrainType


def _width_over(river: Shape) -> float:
    """A little more than the river's, so that rounding leaves no thread of deep water along its banks."""
    return round(1.2 * (river.width or 1), 3)


def fords_on_hexsides(scenario: Content, kind: TerrainType, track: Sequence[Point], reach: float) -> list[Shape]:
    """A ford for each side of water that a track crosses, or else for the nearest within `reach` cells of it.

    It lies along its side, as the river does, so it opens that side and leaves both hexes dry. There are none for
    other kinds of terrain, or for a track that starts in a hex of water.
    """
    grid, ground = scenario.board.cells, terrain_of(scenario)
    if (kind.look or kind.id) != "ford" or ground.types[ground.layer_at(grid.nearest_centre(track[0]))].water == "deep":
        return []
    sides = [
        Shape(type=kind.id, path=Polyline(river.course.array[number : number + 2]), width=_width_over(river))
        for river in scenario.terrain
        if river.path and scenario.types[river.type].water and river.type != kind.id
        for number in grid.sides_along(river.course)
    ]
    if not sides:
        return []
    line = shapely.LineString(track) if len(track) > 1 else shapely.Point(track[0])
    distances = shapely.distance(line, shapely.points([side.path.array.mean(axis=0) for side in sides]))
    crossed = [sides[number] for number in np.flatnonzero(distances < grid.near)]
    nearest = sides[int(distances.argmin())]
    return crossed or ([nearest] if line.distance(shapely.LineString(nearest.path.array)) < reach * grid.size else [])
