"""Geometry for fitting. Points are complex numbers here, so that a turn is a product."""

import cmath
import math
from collections import Counter
from typing import NamedTuple, TypeAlias

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.ops import substring

from jumpline.model.board import Board
from jumpline.model.geometry import DIGITS, EPSILON, Floats, Geometry, Polyline

Spots: TypeAlias = NDArray[np.complex128]
Line: TypeAlias = shapely.LineString


def as_spots(geometry: Geometry) -> Spots:
    return np.asarray(shapely.get_coordinates(geometry) @ (1, 1j))


def as_pairs(spots: Spots) -> Floats:
    return np.stack([spots.real, spots.imag], -1)


def places_of(spots: Spots) -> Geometry:
    return shapely.MultiPoint(as_pairs(spots))


def stretch_of(line: Line, start: float, end: float) -> Line:
    """The part of a line between two distances along it."""
    part = substring(line, start, end)
    return part if isinstance(part, shapely.LineString) else shapely.LineString([part, part])


def as_path(line: Geometry) -> Polyline:
    return Polyline(shapely.get_coordinates(line).round(DIGITS)).tidied(ring=False)


def spot_along(line: Line, distance: float) -> complex:
    return complex(*line.interpolate(max(distance, 0)).coords[0])


def lines_in(geometry: Geometry) -> list[Line]:
    """The parts of a geometry that have a length, joined where one runs on from another."""
    parts = [each for each in shapely.get_parts(geometry) if isinstance(each, shapely.LineString) and each.length]
    return list(shapely.get_parts(shapely.line_merge(shapely.MultiLineString(parts), directed=True)))


class Frame(NamedTuple):
    """The least rectangle round an area."""

    centre: complex
    turn: float  # of its longer side, in radians
    length: float
    width: float

    @classmethod
    def round(cls, area: Geometry) -> "Frame":
        corners = as_spots(shapely.oriented_envelope(area))[:4]
        across, along = sorted(np.diff(corners[:3]).tolist(), key=abs)
        return cls(complex(corners.mean()), cmath.phase(along) % math.pi, abs(along), abs(across))

    def place(self, local: Spots) -> Spots:
        return np.asarray(self.centre + local * cmath.rect(1, self.turn))


def lattice(length: float, width: float, step: float) -> Spots:
    """Points `step` apart over a rectangle about the origin, with one at the origin."""
    xs, ys = (np.arange(-(side // (2 * step)), side // (2 * step) + 1) * step for side in (length, width))
    return np.asarray((xs + 1j * ys[:, None]).ravel())


def spread_over(area: Geometry, count: int) -> Spots:
    """About so many points, evenly over an area."""
    west, north, east, south = area.bounds
    columns = min(max(round(math.sqrt(count * (east - west) / (south - north))), 2), count // 2)
    xs, ys = ((np.arange(each) + 0.5) / each for each in (columns, count // columns))
    spots = (west + xs * (east - west) + 1j * (north + ys[:, None] * (south - north))).ravel()
    inside = spots[shapely.contains_xy(area, spots.real, spots.imag)]
    return inside if len(inside) else as_spots(area.representative_point())


def onto_the_table(centres: Spots, outline: Spots, board: Board) -> Spots:
    """The nearest centres at which an outline lies wholly on the table. There are none if it is too large."""
    pairs = as_pairs(outline)
    # A piece's points are rounded to a thousandth. Where that moves none outwards, it can lie right on the edge.
    limits = np.array([-pairs.min(0), (board.width, board.height) - pairs.max(0)])
    is_square = len(pairs) == 5 and (np.abs(np.diff(pairs, axis=0)).min(1) < EPSILON).all()
    spare = np.where(is_square & (np.abs(limits - limits.round(3)) < EPSILON), 0, 0.001)
    low, high = limits[0] + spare[0], limits[1] - spare[1]
    if (limits[0] > limits[1] + EPSILON).any():
        return centres[:0]
    return np.asarray(as_pairs(centres).clip(low, high) @ (1, 1j))


def bent_clear_of(line: Line, spots: Spots, clearance: float, board: Board) -> Line:
    """A line bent gently, until it is so far from some points, if it can be. Its ends move only along the table's edge.

    Each point that is too near pushes the nearest stretch of the line away, by a bump that fades along the line.
    """
    spots = spots[shapely.dwithin(line, shapely.points(as_pairs(spots)), 3 * clearance)]
    if not shapely.dwithin(line, shapely.points(as_pairs(spots)), clearance).any():
        return line
    course = as_spots(line.segmentize(max(clearance / 3, line.length / 600)))
    first, along = as_pairs(course), np.r_[0, np.abs(np.diff(course)).cumsum()]
    for _round in range(25):
        nearest = np.abs(course - spots[:, None]).argmin(1)
        away = course[nearest] - spots
        lack = 1.08 * clearance - np.abs(away)
        if not (near := lack > 0.03 * clearance).any():
            break
        bumps = np.exp(-(((along - along[nearest[near], None]) / (2.5 * clearance)) ** 2))
        course = course + (np.sign(away[near]) * lack[near]) @ bumps / bumps.sum(0).clip(1)
    size = board.width, board.height
    bent = as_pairs(course).clip(0, size)
    is_held = np.isclose(first, 0) | np.isclose(first, size)
    is_held[[0, -1]] |= ~is_held[[0, -1]].any(1, keepdims=True)
    return shapely.LineString(shapely.LineString(np.where(is_held, first, bent)).simplify(clearance / 60).coords)


def middle_lines(area: Geometry, width: float) -> list[Line]:
    """The lines down the middle of a long, thin area of about that width, such as a river that was painted.

    They are the edges of the Voronoi diagram of its border that lie inside it, less the spurs that lead into corners.
    """
    border = places_of(np.unique(as_spots(area.boundary.segmentize(max(width / 2, area.length / 1500))).round(3)))
    try:
        edges = shapely.get_parts(shapely.voronoi_polygons(border, only_edges=True))
    except shapely.errors.GEOSException:  # a sliver, whose points are all but in one line
        return []
    shapely.prepare(area)
    lines = list(edges[shapely.contains(area, edges)])
    while True:
        lines = list(shapely.get_parts(shapely.line_merge(shapely.MultiLineString(lines))))
        ends = Counter(line.coords[end] for line in lines for end in (0, -1))
        free = [[ends[line.coords[end]] == 1 for end in (0, -1)] for line in lines]
        kept = [line for line, each in zip(lines, free, strict=True) if sum(each) != 1 or line.length > 1.2 * width]
        if len(kept) in (0, len(lines)):
            break
        lines = kept
    return [_led_out(line.simplify(width / 6), each, area, width) for line, each in zip(lines, free, strict=True)]


def _led_out(line: Line, free: list[bool], area: Geometry, width: float) -> Line:
    """The line with each free end carried straight on, to the area's border."""
    spots = as_spots(line)
    for end, before in ((0, 1), (-1, -2)):
        if free[end]:
            far = spots[end] + 2 * width * np.sign(spots[end] - spots[before])
            met = as_spots(shapely.LineString(as_pairs(np.array([spots[end], far]))) & area.boundary)
            spots[end] = met[np.abs(met - spots[end]).argmin()] if len(met) else spots[end]
    return shapely.LineString(as_pairs(spots))
