"""A path as a cartographer draws it: its bends rounded, and its ends brought to what they meet.

None of this moves it further than a part of its own width from the ground that the rules give it.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from shapely.ops import nearest_points, substring

from jumpline.drawing.style import Role
from jumpline.model.entities import Shape
from jumpline.model.geometry import NOWHERE, Bounds, Floats, Geometry, is_dense, polygons_in

_STRAY, _SWEEP = 0.3, 3  # in widths: how far a bend may leave its corner, and how far before the corner it may begin
WIDEST_GAP = 10  # grains
_STEP = math.radians(4)
_FUNNEL = 2  # its length, in widths


@dataclass(frozen=True, eq=False)
class Course:
    """The ground that a shape is drawn on. An outline has no spine and no width."""

    area: Geometry
    spine: shapely.LineString | None = None
    width: float = 0.0


def hair(width: float, grain: float, role: Role) -> float:
    """The widest gap that is taken for a slip of the hand. It is less in water, where a gap is a way through."""
    return min(max(0.75 * width, 2 * grain), (WIDEST_GAP if role == "way" else 5) * grain)


def flowing(shape: Shape, pinned: Geometry = NOWHERE) -> Course:
    """A shape with its bends rounded, except those in `pinned`, where it must keep to a bridge or a ford."""
    if not shape.path or not shape.width or shape.geometry.is_empty:
        return Course(shape.geometry)
    line = shapely.LineString(shape.course.array)
    if is_dense(line):
        return Course(shape.geometry, None, shape.width)
    if not shape.smooth and len(shape.path) > 2:
        corners = shapely.get_coordinates(line.simplify(shape.width / 200))
        line = shapely.LineString(_rounded(corners, shape.width, pinned))
    return Course(shape.geometry if is_dense(line) else _band(line, shape.width), line, shape.width)


def _rounded(points: Floats, width: float, pinned: Geometry) -> Floats:
    at = points @ (1, 1j)
    steps = np.diff(at)
    turns = np.angle(steps[1:] * steps[:-1].conj())
    room = np.abs(steps) / 2
    reach = np.minimum(np.minimum(room[:-1], room[1:]), _SWEEP * width)
    reach = np.minimum(reach, _STRAY * width / np.tan(np.abs(turns) / 4).clip(1e-9))
    reach[shapely.dwithin(pinned, shapely.points(points[1:-1]), width / 4)] = 0
    curve = [at[:1]]
    for corner, step, turn, before in zip(at[1:-1], steps[:-1], turns, reach, strict=True):
        if not before or abs(turn) < _STEP / 8:
            curve.append(np.array([corner]))
            continue
        ahead = step / abs(step)
        to_centre = 1j * ahead * before / math.tan(turn / 2)
        arc = np.exp(1j * np.linspace(0, turn, 4 + int(abs(turn) / _STEP)))
        curve.append(corner - ahead * before + to_centre * (1 - arc))
    whole = np.concatenate([*curve, at[-1:]])
    whole = whole[np.abs(np.diff(whole, prepend=np.inf)) > width * 1e-6]
    return np.stack([whole.real, whole.imag], 1) if len(whole) > 1 else points


def _band(line: Geometry, width: float) -> Geometry:
    """The area of a path, with the inside of each sharp bend rounded as well as the outside."""
    band = line.buffer(width / 2, quad_segs=12, cap_style="flat")
    if shapely.get_num_coordinates(line) == 2:
        return band
    return band.buffer(width / 4, quad_segs=6, join_style="mitre").buffer(-width / 4, quad_segs=6)


def _disc(at: Geometry, width: float) -> Geometry:
    return at.buffer(width / 2, quad_segs=12)


def _runs_on(other: Course, tip: Geometry, width: float) -> bool:
    """Whether another path of the same width carries on from an end, as the next section of a road does."""
    return other.spine is not None and math.isclose(other.width, width) and other.spine.distance(tip) < width / 10


def _tips(spine: Geometry) -> list[Geometry]:
    return list(shapely.get_point(spine, [0, -1]))


def _outwards(line: shapely.LineString, width: float) -> Floats:
    """The way that the last end of a line points."""
    behind, tip = shapely.get_coordinates(shapely.line_interpolate_point(line, [-width / 8, line.length]))
    return (tip - behind) / max(math.dist(tip, behind), 1e-12)


def _ray(line: shapely.LineString, width: float, length: float) -> shapely.LineString:
    tip = shapely.get_coordinates(line)[-1]
    return shapely.LineString([tip, tip + _outwards(line, width) * length])


def _extended(line: Geometry, to: Geometry) -> shapely.LineString:
    return shapely.LineString(shapely.get_coordinates([line, to]))


def _nearest(of: Geometry, to: Geometry) -> shapely.Point:
    return nearest_points(of, to)[0]


@dataclass
class Ends:
    """Finishes both ends of a path, by what each one meets."""

    course: Course
    others: Sequence[Course]  # those that it may join
    role: Role
    grain: float
    board: Bounds | None
    covered: Geometry = NOWHERE  # by bridges and the like, where an end is left as it is
    taper: float = 0.0  # the widths over which it narrows to a source, where it meets nothing

    def finished(self) -> Course:
        line, width = self.course.spine, self.course.width
        if line is None or line.length < width or is_dense(line):
            return self.course
        pieces: list[Geometry] = []
        sources = 0.0, 0.0
        for _end in range(2):  # the last end, and then the first
            line, added, source = self._finish_last(line)
            line, sources = line.reverse(), (source, sources[0])
            pieces += added
        if not pieces and not any(sources) and line.equals_exact(self.course.spine, 0):
            return self.course
        trunk = substring(line, sources[0], line.length - sources[1]) if any(sources) else line
        area = shapely.union_all([_band(trunk, width), *pieces])
        return Course(shapely.MultiPolygon(polygons_in(area)), line, width)

    def _finish_last(self, line: shapely.LineString) -> tuple[shapely.LineString, list[Geometry], float]:
        """The line with its last end moved, the areas to add there, and the length of it that they replace."""
        width, tip = self.course.width, _tips(line)[1]
        slip = hair(width, self.grain, self.role)
        # A rigid piece that meets the edge at a slant touches it with a corner only.
        corners = substring(line, line.length - width / 100, line.length).buffer(width / 2, cap_style="flat")
        if self.board and not shapely.box(*self.board).buffer(-min(slip, width / 4)).contains(corners):
            onwards = _tips(_ray(line, width, 1.5 * width))[1]
            if not shapely.box(*self.board).buffer(width / 4).contains(onwards):  # it leaves the board
                return _extended(line, onwards), [], 0
        stub = substring(line, max(line.length - 1.5 * slip, 0), line.length)
        met = [each for each in self.others if each.area.distance(tip) <= slip or each.area.intersects(stub)]
        if met:
            other = max(met, key=lambda each: (each.width or math.inf, each.area.area))
            if not other.area.intersects(tip):  # a joint beside a junction is no end of the road
                other = next((each for each in met if _runs_on(each, tip, width)), other)
            line, pieces = self._into_path(line, other, other.spine) if other.spine else self._into_area(line, other)
            return line, [*pieces, *self._fillets(line, other)], 0
        if self.taper and not shapely.dwithin(self.covered, tip, slip):
            length = min(self.taper * width, 0.4 * line.length)
            shares = np.linspace(0, 1, 13)
            stations = shapely.line_interpolate_point(line, line.length - length * shares)
            discs = shapely.buffer(stations, width / 2 * (0.06 + 0.94 * np.sin(shares * math.pi / 2)), quad_segs=6)
            return line, list(shapely.convex_hull(shapely.union(discs[:-1], discs[1:]))), length
        return line, [], 0

    def _fillets(self, line: shapely.LineString, other: Course) -> list[Geometry]:
        """What rounds the two corners of a mouth."""
        width = self.course.width
        radius = min(min(width, other.width or width) * (0.8 if self.role == "water" else 0.3), 10 * self.grain)
        near = _tips(line)[1].buffer(4 * width + other.width, quad_segs=2)
        mine, theirs = line.buffer(width / 2, quad_segs=6, cap_style="flat") & near, other.area & near
        if is_dense(theirs):
            return []
        both, speck = mine | theirs, radius / 40
        closed = both.buffer(radius, quad_segs=6).buffer(-radius, quad_segs=6)
        corners = shapely.buffer(polygons_in(closed - both.buffer(speck, quad_segs=1)), 3 * speck, quad_segs=1)
        return [each & closed for each in corners if each.intersects(mine) and each.intersects(theirs)]

    def _into_area(self, line: shapely.LineString, other: Course) -> tuple[shapely.LineString, list[Geometry]]:
        width, tip = self.course.width, _tips(line)[1]
        near = other.area & tip.buffer(2 * width + hair(width, self.grain, self.role), quad_segs=4)
        inside = near if is_dense(near) else near.buffer(-width / 2, quad_segs=4)
        if inside.intersects(tip) or near.is_empty:
            return line, []
        ahead = _ray(line, width, 2 * width) & inside
        goal = _nearest(next(each for each in (ahead, inside, near) if not each.is_empty), tip)
        return _extended(line, goal), [] if inside.is_empty else [_disc(goal, width)]

    def _into_path(
        self, line: shapely.LineString, other: Course, spine: shapely.LineString
    ) -> tuple[shapely.LineString, list[Geometry]]:
        width, tip = self.course.width, _tips(line)[1]
        slip = hair(width, self.grain, self.role)
        reach = other.width / 2 + 1.5 * slip
        stub = substring(line, max(line.length - 2 * reach, line.length / 2), line.length)
        if not (crossed := stub & spine).is_empty:
            kept = max(line.project(_nearest(crossed, tip)), line.length / 2)
            line = shapely.LineString(substring(line, 0, kept).coords)
        elif not (ahead := _ray(line, width, 3 * reach) & spine).is_empty:
            line = _extended(line, _nearest(ahead, tip))
        elif spine.distance(tip) > (other.width - width) / 2:
            line = _extended(line, _nearest(spine, tip))
        tip = _tips(line)[1]
        theirs = min(_tips(spine), key=tip.distance)
        if theirs.distance(tip) > max(width, other.width) / 2:
            return line, [_disc(tip, min(width, 0.7 * other.width))]
        pieces = [_disc(tip, width)]
        goes_on = any(
            each is not other
            and (each.width > 0.9 * other.width or not each.width)
            and each.area.distance(theirs) <= slip
            for each in self.others
        )
        if other.width > width and not goes_on:  # the wider one ends here, so this one widens to meet it
            shares = np.linspace(0, 1, 9)
            stations = shapely.line_interpolate_point(
                line, line.length - min(_FUNNEL * other.width, line.length / 2) * shares
            )
            stations[0] = theirs
            widths = width + (other.width - width) * (1 + np.cos(shares * math.pi)) / 2
            discs = shapely.buffer(stations, widths / 2, quad_segs=12)
            pieces += list(shapely.convex_hull(shapely.union(discs[:-1], discs[1:])))
        return line, pieces
