"""What lies under the pointer, or inside a rubber band."""

import math
from collections.abc import Collection
from typing import NamedTuple

import numpy as np
import shapely

from jumpline.editing.outlines import Vertex
from jumpline.model.content import Content
from jumpline.model.entities import Area, Entity, Layer
from jumpline.model.geometry import DIGITS, Bounds, Geometry, Point, Polyline
from jumpline.model.memo import by_identity
from jumpline.model.sizes import Sizes


class Pick(NamedTuple):
    thing: Entity
    figure: int | None = None
    by_name: bool = False


def footprint(scenario: Content, thing: Entity) -> Geometry:
    return thing.footprint_on(Sizes.of(scenario.board))


@by_identity(lambda scenario: (scenario.terrain,))
def _terrain_index(scenario: Content) -> shapely.STRtree:
    return shapely.STRtree([shape.geometry for shape in scenario.terrain])


def pick(scenario: Content, at: Point, reach: float, named: Entity | None = None) -> Pick | None:
    """The topmost thing at a point, where the name of `named` is written.

    A zone is taken by its border, or where no terrain lies under it.
    """
    point, sizes, pieces = shapely.Point(at), Sizes.of(scenario.board), scenario.on(Layer.PIECE)[::-1]
    for thing in pieces:
        if thing.footprint_on(sizes).dwithin(point, reach):
            return Pick(thing, thing.part_at(at))
    if named:
        return Pick(named, by_name=True)
    zones = [each for each in scenario.on(Layer.REGION)[::-1] if each.footprint_on(sizes).dwithin(point, reach)]
    for zone in zones:
        if zone.footprint_on(sizes).boundary.dwithin(point, reach):
            return Pick(zone)
    near = _terrain_index(scenario).query(point, "dwithin", reach / 2)
    if len(near):
        return Pick(scenario.terrain[near.max()])
    under = [*zones, *(each for each in scenario.on(Layer.UNDER)[::-1] if each.footprint_on(sizes).intersects(point))]
    return Pick(under[0]) if under else None


def nearest_outline_point(scenario: Content, at: Point, reach: float, without: Collection[int] = ()) -> Point | None:
    """The nearest vertex of terrain or a zone within reach, or failing that the nearest point of an edge."""
    point = shapely.Point(at)
    near: list[Area] = [
        *(scenario.terrain[index] for index in _terrain_index(scenario).query(point.buffer(reach, quad_segs=1))),
        *scenario.zones,
    ]
    polylines = [
        (polyline.array, area.is_path) for area in near if area.uid not in without for polyline in area.polylines
    ]
    if not polylines:
        return None
    vertices = np.vstack([points for points, _open in polylines])
    distances = np.hypot(*(vertices - at).T)
    if distances.min() <= reach:
        return Polyline(vertices)[int(distances.argmin())]
    lines = shapely.MultiLineString(
        [points if is_open else np.vstack([points, points[:1]]) for points, is_open in polylines]
    )
    link = shapely.shortest_line(lines, point)
    return Polyline(np.round(link.coords, DIGITS))[0] if link.length <= reach * 0.7 else None


def things_within(scenario: Content, bounds: Bounds) -> list[Entity]:
    """Everything wholly inside a rectangle."""
    band = shapely.box(*bounds)
    return [thing for thing in scenario.entities() if band.covers(footprint(scenario, thing))]


def extent(scenario: Content, things: list[Entity]) -> Bounds | None:
    """Return the rectangle round some things, or None if none of them is on the map."""
    if not things:
        return None
    west, north, east, south = shapely.total_bounds([footprint(scenario, thing) for thing in things])
    return None if math.isnan(west) else (west, north, east, south)


def vertex_at(area: Entity, at: Point, reach: float) -> Vertex | None:
    """Find the vertex nearest to a point, if one is within reach."""
    found = []
    for index, polyline in enumerate(area.polylines):
        distances = np.hypot(*(polyline.array - at).T)
        found.append((distances.min(), Vertex(index, int(distances.argmin()))))
    distance, vertex = min(found)
    return vertex if distance <= reach else None


def edge_at(area: Entity, at: Point, reach: float) -> Vertex | None:
    """The vertex that ends the edge under a point, before which a new one would go."""
    found = []
    for index, polyline in enumerate(area.polylines):
        points = polyline.array if area.is_path else np.vstack([polyline.array, polyline.array[:1]])
        distances = shapely.distance(shapely.linestrings(np.stack([points[:-1], points[1:]], 1)), shapely.Point(at))
        found.append((distances.min(), Vertex(index, int(distances.argmin()) + 1)))
    distance, vertex = min(found)
    return vertex if distance <= reach else None
