"""Where a piece goes on the table, in the fewest figures that lay it to within two centimetres. All are in metres."""

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely

from jumpline.model.board import Board
from jumpline.model.geometry import Geometry, Point, Polyline, bearing, direction, polygons_in
from jumpline.model.way_pieces import way_of

_STRAY = 12  # millimetres on the table by which a border or a line may leave its figures, before they are rounded
_TOUCH = 5  # millimetres from an edge
_MOST_POINTS = 30  # of one line or outline
_MOST_HOLES = 4
_OVAL = 0.82  # the most of its rectangle that a round piece fills
_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2
_TURNS = np.linspace(0, math.tau, 32, endpoint=False)
_CIRCLE = np.stack([np.cos(_TURNS), np.sin(_TURNS)], 1) / 2


class Line(NamedTuple):
    """A road or the like: its ends, with the bends that matter between them."""

    points: list[Point]
    length: float
    width: float
    is_rough: bool  # it has more bends than are given


class Patch(NamedTuple):
    """An area, by the rectangle that holds it."""

    middle: Point
    size: Point  # across and down; or, if it has a heading, along that and across it
    heading: float | None = None
    is_oval: bool = False
    rings: tuple[list[Point], ...] = ()  # its outline and holes, if it is neither a rectangle nor an oval
    is_rough: bool = False  # it has more corners or holes than are given

    def border(self) -> Geometry:
        """The outline of its rectangle or oval."""
        x, y = direction(90 if self.heading is None else self.heading)
        corners = (_CIRCLE if self.is_oval else _SQUARE) * self.size
        return shapely.LinearRing(corners @ np.array([(x, y), (-y, x)]) + self.middle)

    def edges_touched(self, board: Board) -> list[bool]:
        """Whether it lies squarely against the left, right, top and bottom edges."""
        (x, y), (across, down) = self.middle, self.size
        gaps = x - across / 2, board.width - x - across / 2, y - down / 2, board.height - y - down / 2
        return [self.heading is None and board.table_mm(gap) < _TOUCH for gap in gaps]


def place_line(course: Geometry, width: float, board: Board) -> Line:
    """Places a strip by the line along its middle."""
    points, is_rough = _few_points(course, _stray(board))
    return Line(points, course.length, width, is_rough)


def place_area(ground: Geometry, board: Board, *, rigid: bool = False) -> Patch:
    """Places an area in one part as a rectangle or an oval, or else by its outline.

    One that is `rigid` has a size of its own, so even a slight turn is given as an angle.
    """
    (area,) = polygons_in(ground)
    stray = _stray(board)
    upright, turned = upright_patch(area), turned_patch(area)
    saving = math.prod(turned.size) / math.prod(upright.size)
    holes = sorted(map(shapely.Polygon, area.interiors), key=lambda hole: -hole.area)
    holes = [hole for hole in holes if hole.length > 4 * stray]
    if not holes:
        border = area.exterior.simplify(stray / 10)
        for patch in (turned, upright) if saving < (0.98 if rigid else 0.9) else (upright, turned):
            forms = (patch, patch._replace(is_oval=True))
            error, is_oval = min((shapely.hausdorff_distance(border, each.border()), each.is_oval) for each in forms)
            if error <= stray:
                length, breadth = patch.size
                if is_oval and min(length, breadth) > 2 * stray:  # a smaller one has no form to speak of
                    is_round = abs(length - breadth) < stray / 2
                    return patch._replace(is_oval=True, heading=None if is_round else patch.heading)
                return patch
    rings = [_few_points(each.exterior, stray) for each in (area, *holes[:_MOST_HOLES])]
    return (turned if saving < (0.98 if rigid else 0.7) else upright)._replace(
        rings=tuple(points[:-1] for points, _is_rough in rings),
        is_rough=len(holes) > _MOST_HOLES or any(is_rough for _points, is_rough in rings),
    )


def upright_patch(area: Geometry) -> Patch:
    """The upright rectangle that holds an area."""
    west, north, east, south = area.bounds
    return Patch(((west + east) / 2, (north + south) / 2), (east - west, south - north))


def turned_patch(area: Geometry) -> Patch:
    """The smallest rectangle that holds an area, at whatever angle."""
    first, second, third = _points_of(shapely.oriented_envelope(area))[:3]
    short, long = sorted(pairwise((first, second, third)), key=lambda side: math.dist(*side))
    middle = (first[0] + third[0]) / 2, (first[1] + third[1]) / 2
    return Patch(middle, (math.dist(*long), math.dist(*short)), bearing(*long) % 180)


def own_size(outline: Polyline) -> tuple[Point, bool]:
    """A rigid piece's length and width, which are the same however it is turned, and whether it is an oval."""
    if way := way_of(outline):
        return way.size, False
    area = shapely.Polygon(outline.array)
    size = turned_patch(area).size
    is_oval = len(outline) > 16 and 0.76 < area.area / math.prod(size) < _OVAL
    if not is_oval or area.convex_hull.area > 1.001 * area.area:
        return size, False
    radii = np.hypot(*(outline.array - shapely.get_coordinates(area.centroid)).T)
    return (2 * float(radii.max()), 2 * float(radii.min())), True


def _stray(board: Board) -> float:
    return _STRAY / board.table_mm(1)


def _points_of(geometry: Geometry) -> list[Point]:
    return [(x, y) for x, y in shapely.get_coordinates(geometry).tolist()]


def _few_points(line: Geometry, stray: float) -> tuple[list[Point], bool]:
    """The points that keep within `stray` of a line; and whether it took more, so that they keep less close."""
    points = shapely.get_coordinates(line)
    # A ring is cut at its furthest point, or a thin one would shrink to nothing.
    cut = int(np.hypot(*(points - points[0]).T).argmax()) if line.is_closed else 0
    halves = [shapely.LineString(each) for each in (points[: cut + 1], points[cut:]) if len(each) > 1]
    slack = stray
    while True:
        first, *rest = (_points_of(half.simplify(slack, preserve_topology=False)) for half in halves)
        kept = first + [point for half in rest for point in half[1:]]
        if len(kept) <= _MOST_POINTS + 1:
            return kept, slack > stray
        slack *= 1.5
