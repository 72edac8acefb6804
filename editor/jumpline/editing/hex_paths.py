"""Paths that keep to a hex grid: from centre to centre, or along hexsides."""

import math
from collections.abc import Iterable

import numpy as np
import shapely

from jumpline.model.geometry import DIGITS, EPSILON, Floats, Geometry, Point, Polyline, ahead
from jumpline.model.grids import Course, Grid


def along_hexes(grid: Grid, points: Iterable[Point], course: Course) -> Polyline:
    """The path on the grid that keeps nearest to the points. Where it would turn straight back, it is cut short."""
    stops = list[Point]()
    for point in points:
        centre = grid.nearest_centre(point)
        end = centre if course == "centres" else _nearest(centre + grid.corners, point)
        line = shapely.LineString([stops[-1] if stops else end, end])
        stops = stops or [end]
        while math.dist(stops[-1], end) > grid.size / 100:
            step = _step(_next_stops(grid, stops[-1], course), stops[-1], end, line)
            if len(stops) > 1 and math.dist(stops[-2], step) < grid.size / 100:
                stops.pop()
            else:
                stops.append(step)
    return Polyline(np.round(stops, DIGITS))


def carry_off_the_board(grid: Grid, point: Point, course: Course, reach: float) -> Point:
    """Where a click takes a path: at or past an edge, to the nearest stop that leaves no gap to that edge.

    The edge may cut a hex anywhere, so the stop that is nearest of all may lie short of it.
    """

    def depth(at: Point) -> float:
        x, y = at
        return min(x, y, grid.width - x, grid.height - y)

    if depth(point) > reach:
        return point
    centre = grid.nearest_centre(point)
    stops = np.array([centre, *_next_stops(grid, centre, "centres")])
    if course == "sides":
        stops = (stops[:, None] + grid.corners).reshape(-1, 2)
    beyond = [at for at in stops.tolist() if depth(at) <= grid.tolerance]
    return _nearest(np.array(beyond), point) if beyond else point


def led_off_edge_hexes(grid: Grid, path: Polyline, junctions: Geometry) -> Polyline:
    """A path through centres, with one step more at each end that is in an edge hex, to take it off the board.

    An end that is in `junctions` stays, and so do both ends of a path that only runs along the edge.
    """

    def ways_off(at: Point) -> list[Point]:
        return [grid.centre_of(each) for each in grid.neighbours(grid.cell_at(at)) if not grid.counts(*each)]

    stops = list(path)
    if all(map(ways_off, stops)):
        return path
    for _end in range(2):
        stops.reverse()
        x, y = end = stops[-1]
        is_short = min(x, y, grid.width - x, grid.height - y) > grid.tolerance
        if is_short and ways_off(end) and not junctions.intersects(shapely.Point(end)):
            stops.append(max(ways_off(end), key=lambda each: round(math.dist(each, stops[-2]) / grid.size, 3)))
    return Polyline(np.round(stops, DIGITS))


def middles_of(path: Polyline) -> Floats:
    """The middle of each stretch of a path."""
    return (path.array[1:] + path.array[:-1]) / 2


def path_on_side(grid: Grid, middle: Floats, way: Floats, *, across: bool) -> Polyline:
    """The path along one hexside, or `across` it from centre to centre. `way` leads from end to end of the side."""
    half = np.array([way[1], -way[0]]) * grid.size / np.hypot(*way) / 2 if across else way / 2
    return Polyline(np.round([middle - half, middle + half], DIGITS))


def _nearest(points: Floats, to: Point) -> Point:
    x, y = points[np.hypot(*(points - to).T).argmin()].tolist()
    return x, y


def _next_stops(grid: Grid, at: Point, course: Course) -> list[Point]:
    if course == "centres":
        return [grid.nearest_centre(ahead(at, heading, grid.size)) for heading in grid.headings]
    # Of the six points a side's length from a corner, three are centres, and the others are its neighbours.
    around = [(at[0] + x, at[1] + y) for x, y in grid.corners[:6].tolist()]
    centres = [grid.nearest_centre(each) for each in around]
    return [
        _nearest(centre + grid.corners, each)
        for each, centre in zip(around, centres, strict=True)
        if math.dist(each, centre) > grid.size / 4
    ]


def _step(stops: list[Point], at: Point, end: Point, line: Geometry) -> Point:
    """Of the stops that are nearer the end, the one that strays least."""
    nearer = [each for each in stops if math.dist(each, end) < math.dist(at, end) * (1 - EPSILON)]
    return min(nearer, key=lambda each: (round(line.distance(shapely.Point(each)), 4), math.dist(each, end)))
