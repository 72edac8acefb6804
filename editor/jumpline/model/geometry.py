"""Points, polylines, and the valid areas that they outline."""

from __future__ import annotations

import math
import threading
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray
from shapely import affinity
from shapely.geometry.base import BaseGeometry

Point: TypeAlias = tuple[float, float]
Bounds: TypeAlias = tuple[float, float, float, float]  # west, north, east, south
Floats: TypeAlias = NDArray[np.float64]
Flags: TypeAlias = NDArray[np.bool_]
Ints: TypeAlias = NDArray[np.int64]
Geometry: TypeAlias = BaseGeometry

EPSILON = 1e-6  # positions are judged to a micrometre, and costs to a millionth
DIGITS = 6
DENSE = 1000  # points
_CROWDED, _TANGLED = 24, 4  # points in a square of a path's width; and in one of the mean step between them
_MOST_TURNING = 20_000
# A prepared geometry builds its index on first use, which two threads must not do at once.
PREPARED = threading.Lock()
NOWHERE: Geometry = shapely.Polygon()


class Polyline:
    """An immutable sequence of points, open or closed, held as one n × 2 array: a big map has millions of points."""

    __slots__ = ("array",)

    def __init__(self, points: ArrayLike = ()) -> None:
        # Adding 0 turns -0 into 0.
        self.array: Floats = np.array(points, dtype=np.float64, order="C").reshape(-1, 2) + 0.0
        self.array.flags.writeable = False

    def __len__(self) -> int:
        return len(self.array)

    def __iter__(self) -> Iterator[Point]:
        return ((x, y) for x, y in self.array.tolist())

    def __getitem__(self, index: int) -> Point:
        x, y = self.array[index].tolist()
        return x, y

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Polyline) and self.array.tobytes() == other.array.tobytes()

    def __hash__(self) -> int:
        return hash(self.array.tobytes())

    def __repr__(self) -> str:
        return f"Polyline({self.array.tolist()})"

    def moved(self, by: Point) -> Polyline:
        return Polyline((self.array + by).round(DIGITS))

    def tidied(self, *, ring: bool) -> Polyline:
        """The polyline without repeated points and, for a ring, without the last point that only closes it."""
        points = self.array
        pairs = points.view(np.complex128).ravel()  # one number a point, which compares quicker
        changes = pairs[1:] != pairs[:-1]
        if not changes.all():
            points = points[np.concatenate([[True], changes])]
        if ring and len(points) > 1 and pairs[0] == pairs[-1]:
            points = points[:-1]
        return self if points is self.array else Polyline(points)


def shifted(point: Point, by: Point) -> Point:
    """A point moved by so much, and rounded as positions are."""
    return round(point[0] + by[0], DIGITS) + 0.0, round(point[1] + by[1], DIGITS) + 0.0


def direction(heading: float) -> Point:
    """The unit vector of a heading in degrees clockwise from north; y runs south."""
    angle = math.radians(heading)
    return math.sin(angle), -math.cos(angle)


def bearing(start: Point, end: Point) -> float:
    """The heading from one point to another, in degrees clockwise from north."""
    return math.degrees(math.atan2(end[0] - start[0], start[1] - end[1])) % 360


def ahead(start: Point, heading: float, distance: float) -> Point:
    """The point at a distance along a heading."""
    dx, dy = direction(heading)
    return start[0] + dx * distance, start[1] + dy * distance


def polygons_in(geometry: Geometry) -> list[shapely.Polygon]:
    """The parts of a geometry that have an area."""
    if isinstance(geometry, shapely.Polygon):
        return [] if geometry.is_empty else [geometry]
    return [polygon for part in getattr(geometry, "geoms", ()) for polygon in polygons_in(part)]


def is_tangled(outline: Polyline) -> bool:
    """Whether it goes over the same ground so often that mending every crossing would take minutes."""
    if len(outline) <= DENSE:
        return False
    step = float(np.hypot(*np.diff(outline.array, axis=0).T).mean())
    return _crowding(outline.array, max(step, EPSILON)) > _TANGLED


def area_inside(outline: Polyline, holes: Iterable[Polyline] = ()) -> tuple[Geometry, bool]:
    """The valid area inside an outline, and whether it needed repair. A bow tie keeps both lobes.

    A tangled outline is simplified before it is mended.
    """
    if len(outline) < 3:
        return NOWHERE, True
    rings = [hole.array for hole in holes if len(hole) >= 3]
    polygon = shapely.Polygon(outline.array, rings) if rings else shapely.Polygon(outline.array)
    if polygon.is_valid:
        return polygon, False
    lines = [outline.array, *rings]
    if is_tangled(outline):
        lines = [each for each in thin_lines([np.vstack([each, each[:1]]) for each in lines], EPSILON) if len(each) > 3]
    # Rings are mended one by one, because mending them together would turn a stray hole into land.
    if not lines:
        return NOWHERE, True
    shell, *cuts = (
        shapely.make_valid(shapely.Polygon(ring), method="structure", keep_collapsed=False) for ring in lines
    )
    return shapely.MultiPolygon(polygons_in(shell.difference(shapely.union_all(cuts)))), True


def _without_jags(path: Polyline, width: float) -> Geometry:
    """Simplified just until it can be widened in a second or so."""
    line, tolerance = shapely.LineString(path.array), width / 512
    fewer: Geometry = line
    while is_dense(fewer) and _is_costly(shapely.get_coordinates(fewer), width):
        fewer, tolerance = line.simplify(tolerance, preserve_topology=False), tolerance * 2
    return fewer


def _is_costly(points: Floats, width: float) -> bool:
    """Each turn is widened into an arc, which must be cut against those of all the points near it."""
    steps = np.diff(points @ (1, 1j))
    half_turns = np.abs(np.angle(steps[1:] * steps[:-1].conj())).sum() / math.pi
    crowding = _crowding(points, width)
    return crowding > _CROWDED or half_turns * crowding > _MOST_TURNING


def _crowding(points: Floats, cell: float) -> float:
    return len(points) / len(np.unique((points // cell) @ (1, 1j)))


def band(path: Polyline, width: float) -> Geometry:
    """The area of a path: flat ends and round bends."""
    if len(path) < 2:
        return NOWHERE
    # Bends that are tiny beside its width hardly show in its edges, but can take minutes to work out.
    line = shapely.LineString(path.array) if len(path) <= DENSE else _without_jags(path, width)
    return line.buffer(width / 2, quad_segs=32, cap_style="flat")


def is_dense(geometry: Geometry) -> bool:
    """Whether it has so many points that `buffer`, whose cost can grow with their square, must be kept off it."""
    return bool(shapely.get_num_coordinates(geometry) > DENSE)


def thin_lines(lines: Sequence[Floats], finest: float) -> list[Floats]:
    """The lines with at most `DENSE` points in all, if their number allows, and no more changed than that needs."""
    geometries = np.array([shapely.LineString(each) for each in lines], object)
    tolerance, best = float(np.ptp(np.vstack(lines), axis=0).max()) / 8, None
    while best is None or tolerance > finest:  # from coarse to fine, since a coarse pass is the quick one
        fewer = shapely.simplify(geometries, tolerance, preserve_topology=False)
        if best is not None and shapely.get_num_coordinates(fewer).sum() > DENSE:
            break
        best, tolerance = fewer, tolerance / 2
    return [shapely.get_coordinates(each) for each in best]


def rough(area: Geometry, finest: float) -> Geometry:
    """An area that is near enough to place symbols in, and never dense."""
    if not is_dense(area):
        return area
    polygons = polygons_in(area)
    rings = iter(thin_lines([shapely.get_coordinates(ring) for ring in shapely.get_rings(polygons)], finest))
    parts = [
        area_inside(Polyline(next(rings)), [Polyline(next(rings)) for _hole in each.interiors])[0] for each in polygons
    ]
    return shapely.union_all(parts)


def rings_of(polygon: Geometry) -> tuple[Polyline, tuple[Polyline, ...]]:
    """A polygon's outline and holes."""
    outline, *holes = (
        Polyline(shapely.get_coordinates(ring).round(DIGITS)).tidied(ring=True) for ring in shapely.get_rings(polygon)
    )
    return outline, tuple(hole for hole in holes if len(hole) >= 3)


def square_round(at: Point, reach: float) -> Bounds:
    """The square that reaches so far each way from a point."""
    return at[0] - reach, at[1] - reach, at[0] + reach, at[1] + reach


def bounds_round(points: Iterable[Point], margin: float) -> Bounds:
    """The box that holds the points, with a margin."""
    xs, ys = zip(*points, strict=True)
    return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin


def turned_box(at: Point, width: float, height: float, angle: float) -> Geometry:
    """A rectangle centred on a point, and turned clockwise about it."""
    x, y = at
    return affinity.rotate(shapely.box(x - width / 2, y - height / 2, x + width / 2, y + height / 2), angle, at)


def grow_box(box: Bounds, by: float) -> Bounds:
    """A box with each side moved outwards by so much."""
    west, north, east, south = box
    return west - by, north - by, east + by, south + by


def in_ranks(centre: Point, count: int, gap: float) -> tuple[Point, ...]:
    """Return so many places in ranks about a point, `gap` apart."""
    files = count if count <= 5 else max(math.ceil(count / math.ceil(count / 5)), math.isqrt(count))
    ranks = math.ceil(count / files)
    return tuple(
        shifted(centre, ((n % files - (files - 1) / 2) * gap, (n // files - (ranks - 1) / 2) * gap))
        for n in range(count)
    )
