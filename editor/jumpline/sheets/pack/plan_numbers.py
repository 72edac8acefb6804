"""Placing the numbers on the set-up plan: each on its piece if there is room, and otherwise near it, with a line."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely

from jumpline.drawing import paths
from jumpline.drawing.colours import WHITE
from jumpline.drawing.marks import Ink, Mark, Text
from jumpline.model.entities import Objective, Shape, Zone
from jumpline.model.geometry import Geometry, Point, ahead, bearing
from jumpline.sheets.pack.plan_pieces import Piece
from jumpline.sheets.pages import BLACK

_TYPE, _SMALL_TYPE = 2.6, 2.1  # millimetres
_HIGH, _FIGURE, _PADDING, _APART = 1.2, 0.53, 0.4, 0.12  # of a number's box, in sizes of its type
_MOST_OVER = 30  # of the pieces on another that its number keeps off
_COVERING = 7.0  # the millimetres that a number would sooner move than hide a small piece or a line


class _Target(NamedTuple):
    """What a number must point out, in millimetres."""

    at: Point
    ground: Geometry | None  # on which it needs no line; a piece that it would hide has none
    rim: float = 0.0  # of a sign, at which the line stops


def number_marks(pieces: Sequence[Piece], scale: float, plan: Point, room: Point) -> tuple[list[Mark], Point]:
    """The numbers of a plan of this size, and the size that they take. They leave it only if it cannot hold them."""
    size, field = _type_and_field(len(pieces), plan, room)
    spots = _Spots(field, _box(len(pieces), size, _APART), len(pieces))
    areas = [_on_paper(piece.area, scale) for piece in pieces]
    rings = [area.buffer(0.5, quad_segs=3) for area, piece in zip(areas, pieces, strict=True) if piece.members > 1]
    index = shapely.STRtree(areas)
    targets = [_target(pieces, n, index, scale, size) for n in range(len(pieces))]
    for target, area in zip(targets, areas, strict=True):
        if target.ground is None:
            spots.avoid(area if area.length < 12 * size else shapely.Point(target.at))
    lines: list[Mark] = [Ink(paths.path_of(ring), line=BLACK, width=0.15, dashes=(3, 3)) for ring in rings]
    numbers: dict[int, list[Mark]] = {}
    for n in sorted(range(len(pieces)), key=lambda n: targets[n].ground is not None):
        target = targets[n]
        at = spots.take_nearest(target.at)
        if target.ground is None or not shapely.dwithin(target.ground, shapely.Point(at), size / 4):
            spots.avoid(shapely.LineString([at, target.at]))
            lines += _pointer(at, target)
        width, height = _box(n + 1, size)
        box = paths.box(at[0] - width / 2, at[1] - height / 2, width, height, height / 2.6)
        numbers[n] = [Ink(box, WHITE, BLACK, 0.18), Text(str(n + 1), at, size, "bold", BLACK)]
    return [*lines, *(mark for n in sorted(numbers) for mark in numbers[n])], field


def _box(number: int, size: float, apart: float = 0) -> Point:
    return (max(_FIGURE * len(str(number)) + _PADDING, _HIGH) + apart) * size, (_HIGH + apart) * size


def _capacity(field: Point, box: Point) -> int:
    return int(field[0] // box[0] * (field[1] // box[1]))


def _type_and_field(count: int, plan: Point, room: Point) -> tuple[float, Point]:
    """The size of type, and the rectangle from the plan's corner in which so many numbers can stand."""
    size = _TYPE if _capacity(plan, _box(count, _TYPE, _APART)) > 12 * count else _SMALL_TYPE
    field = plan
    while _capacity(field, _box(count, size, _APART)) < 1.2 * count:
        grown = min(field[0] + size, room[0]), min(field[1] + size, room[1])
        if grown == field:
            size *= 0.95
        field = grown
    return size, field


def _on_paper(geometry: Geometry, scale: float) -> Geometry:
    """A geometry in millimetres, valid, and with no finer detail than a number needs."""
    return shapely.transform(geometry, lambda points: points * scale).simplify(0.2).buffer(0)


def _target(pieces: Sequence[Piece], place: int, index: shapely.STRtree, scale: float, size: float) -> _Target:
    """Finds the part of a piece that nothing laid later hides, and a point well inside that."""
    piece, area = pieces[place], index.geometries[place]
    if not isinstance(piece.thing, Shape | Zone) and piece.members == 1:
        x, y = piece.thing.at
        return _Target((x * scale, y * scale), None, 0.7 * math.sqrt(area.area / math.pi))
    later = [n for n in index.query(area, "intersects") if n > place and pieces[n].members == 1]
    later = [n for n in later if not isinstance(pieces[n].thing, Objective)]  # which hides nothing
    over = shapely.union_all(index.geometries[later[:_MOST_OVER]])
    if piece.course is not None:
        course = shapely.transform(piece.course, lambda points: points * scale).simplify(0.1)
        longest = max(shapely.get_parts(course - over), key=shapely.length, default=course)
        longest = longest if longest.length else course
        at = longest.interpolate(0.5, normalized=True)
        if piece.sections > 1:  # the middle of a section, so that it hides no joint
            middles = (course.interpolate((n + 0.5) / piece.sections, normalized=True) for n in range(piece.sections))
            at = min((each for each in middles if each.dwithin(longest, 0.1)), key=at.distance, default=at)
        return _Target(_xy(at), longest if longest.length > 5 * size else None)
    seen = area - over
    inner = seen.buffer(-0.7 * size, quad_segs=2)
    if not inner.is_empty and area.area > 7 * size**2:
        deeper = (inner.buffer(-depth * size, quad_segs=2) for depth in (2.5, 1.5, 0.7))  # clear of others' numbers
        deepest = next((each for each in deeper if not each.is_empty), inner)
        return _Target(_xy(shapely.shortest_line(deepest, seen.centroid)), inner)
    if seen.is_empty:
        x, y = _xy(piece.area.point_on_surface())
        return _Target((x * scale, y * scale), None)
    return _Target(_xy(seen.point_on_surface()), None)


def _xy(geometry: Geometry) -> Point:
    x, y = shapely.get_coordinates(geometry)[0].tolist()
    return x, y


def _pointer(start: Point, target: _Target) -> list[Mark]:
    end = ahead(target.at, bearing(target.at, start), target.rim)
    line = paths.line(start, end)
    dot = [] if target.rim else [Ink(paths.circle(end, 0.36), BLACK, WHITE, 0.14)]
    return [Ink(line, line=WHITE, width=0.5), *dot, Ink(line, line=BLACK, width=0.2)]


class _Spots:
    """A lattice of the places at which a number may stand, each with what it would cost to stand there."""

    def __init__(self, field: Point, box: Point, count: int) -> None:
        # A number that stands freely may spoil the places of four, so in a crowd they keep to rows and columns.
        fineness = 5 if _capacity(field, box) >= 4 * count else 1
        self._box = box
        self._x, self._y = (
            side / 2 + np.arange(math.floor((span / side - 1) * fineness) + 1) * side / fineness
            for span, side in zip(field, box, strict=True)
        )
        self._costs = np.zeros((len(self._x), len(self._y)))

    def _meeting(self, west: float, north: float, east: float, south: float) -> tuple[slice, slice]:
        """The places at which a number would reach into a box."""
        across, down = (0.499 * side for side in self._box)
        columns = np.searchsorted(self._x, (west - across, east + across))
        rows = np.searchsorted(self._y, (north - down, south + down))
        return slice(*columns), slice(*rows)

    def avoid(self, thing: Geometry) -> None:
        """Makes it costly to stand on something."""
        columns, rows = self._meeting(*thing.bounds)
        places = shapely.points(*np.meshgrid(self._x[columns], self._y[rows], indexing="ij"))
        costs = _COVERING * shapely.dwithin(thing, places, max(self._box) / 2)
        self._costs[columns, rows] = np.maximum(self._costs[columns, rows], costs)

    def take_nearest(self, to: Point) -> Point:
        """Takes the free place that is nearest, counting its cost."""
        costs = np.hypot(self._x[:, None] - to[0], self._y - to[1]) + self._costs
        column, row = np.unravel_index(costs.argmin(), costs.shape)
        x, y = float(self._x[column]), float(self._y[row])
        across, down = (side / 2 for side in self._box)
        self._costs[self._meeting(x - across, y - down, x + across, y + down)] = math.inf
        return x, y
