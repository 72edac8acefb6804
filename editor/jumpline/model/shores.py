"""Where deep water meets the edge of the board."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely

from jumpline.model.geometry import EPSILON, PREPARED, Point, grow_box
from jumpline.model.ground import Ground, Terrain


class WetEdge(NamedTuple):
    """A stretch of one edge that is deep water. A corner that is wet has one of no length on each of its edges."""

    start: Point
    end: Point
    outwards: Point  # a step of one metre straight off the board


@lru_cache(4)
def wet_edges(terrain: Terrain) -> tuple[WetEdge, ...]:
    """Every stretch of the board's edge that is deep water."""
    if not terrain.has_deep_water:
        return ()
    width, height = terrain.board.width, terrain.board.height
    edges = (
        ((0.0, 0.0), (width, 0.0), (0.0, -1.0)),
        ((width, 0.0), (width, height), (1.0, 0.0)),
        ((0.0, height), (width, height), (0.0, 1.0)),
        ((0.0, 0.0), (0.0, height), (-1.0, 0.0)),
    )
    return tuple(WetEdge(*ends, outwards) for start, end, outwards in edges for ends in _wet_parts(terrain, start, end))


def _wet_parts(terrain: Terrain, start: Point, end: Point) -> list[tuple[Point, Point]]:
    """The ends of each wet part of an edge that runs east or south.

    The edge is cut wherever a shape meets it, and each piece is judged at its middle.
    """
    along = 0 if start[1] == end[1] else 1
    strip = grow_box((*start, *end), EPSILON)
    shapes = np.array([terrain.shapes[index].geometry for index in terrain.touching(*strip)], object)
    with PREPARED:
        met = shapely.get_coordinates(shapely.intersection(shapes, shapely.box(*strip)))
    cuts = np.unique(np.append(met[:, along].clip(0, end[along]), (0, end[along])))
    points = np.tile(np.array(start, float), (len(cuts) + 2, 1))
    points[:, along] = [0, *cuts, end[along]]  # each corner twice, so that it is a piece of its own
    is_wet = terrain.grounds_at(*((points[:-1] + points[1:]) / 2).T) == Ground.DEEP_WATER
    changes = np.flatnonzero(np.diff(is_wet, prepend=False, append=False))
    return [(tuple(first), tuple(last)) for first, last in points[changes].reshape(-1, 2, 2).tolist()]
