"""What lies under the pointer, or inside a rubber band."""

import math
from collections.abc import Collection
from typing import NamedTuple

import numpy as np
import shapely

from jumpline.editing.outlines import Vertex
from jumpline.model.content import Content
from jumpline.model.curves import curve_through
from jumpline.model.entities import Area, Entity, Layer, Shape, Unit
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
    if shape := terrain_at(scenario, at, reach / 2):
        return Pick(shape)
    under = [*zones, *(each for each in scenario.on(Layer.UNDER)[::-1] if each.footprint_on(sizes).intersects(point))]
    return Pick(under[0]) if under else None


def terrain_at(scenario: Content, at: Point, reach: float) -> Shape | None:
    """The topmost shape within reach of a point."""
    near = _terrain_index(scenario).query(shapely.Point(at), "dwithin", reach)
    return scenario.terrain[near.max()] if len(near) else None


def figure_at(scenario: Content, at: Point, reach: float) -> tuple[Unit, Point] | None:
    """Return the unit whose figure or stand is at a point, and the centre of that. Of several, it is the nearest."""
    point, sizes = shapely.Point(at), Sizes.of(scenario.board)
    under = [
        (unit, centre)
        for unit in scenario.units
        for centre in unit.positions
        if math.dist(centre, at) <= max(reach, sizes.dot)
        or (unit.is_stand and unit.footprint_on(sizes).intersects(point))
    ]
    return min(under, key=lambda found: math.dist(found[1], at), default=None)


def nearest_outline_point(scenario: Content, at: Point, reach: float, without: Collection[int] = ()) -> Point | None:
    """The nearest vertex of terrain or a zone within reach, or failing that the nearest point of an edge."""
    point = shapely.Point(at)
    near: list[Area] = [
        *(scenario.terrain[index] for index in _terrain_index(scenario).query(point.buffer(reach, quad_segs=1))),
        *scenario.zones,
    ]
    near = [area for area in near if area.uid not in without]
    if not near:
        return None
    vertices = np.vstack([polyline.array for area in near for polyline in area.polylines])
    distances = np.hypot(*(vertices - at).T)
    if distances.min() <= reach:
        return Polyline(vertices)[int(distances.argmin())]
    courses = [(course.array, area.is_path) for area in near for course in area.courses]
    lines = shapely.MultiLineString(
        [points if is_open else np.vstack([points, points[:1]]) for points, is_open in courses]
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
    """The vertex that ends the edge under a point, before which a new one would go.

    On a smooth thing an edge is its stretch of the curve or, failing that, the straight line between its points.
    """
    for smooth in (True, False) if getattr(area, "smooth", False) else (False,):
        edges = (_nearest_edge(each, at, ring=not area.is_path, smooth=smooth) for each in area.polylines)
        distance, vertex = min((distance, Vertex(index, end)) for index, (distance, end) in enumerate(edges))
        if distance <= reach:
            return vertex
    return None


def _nearest_edge(polyline: Polyline, at: Point, *, ring: bool, smooth: bool) -> tuple[float, int]:
    """The distance to a polyline's nearest edge, and the index of the point that ends it."""
    points, line = polyline.array, (curve_through(polyline, ring=ring) if smooth else polyline).array
    if ring:
        points, line = (np.vstack([each, each[:1]]) for each in (points, line))
    steps = shapely.linestrings(np.stack([line[:-1], line[1:]], 1))
    distances = np.asarray(shapely.distance(steps, shapely.Point(at)))
    nearest = int(distances.argmin())
    if len(line) == len(points):
        return distances[nearest], nearest + 1
    ends = np.flatnonzero(np.diff(points, axis=0).any(1)) + 1  # a curve passes over a repeated point
    return distances[nearest], int(ends[nearest * len(ends) // len(distances)])
