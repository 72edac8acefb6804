"""Hexes, flat or pointy."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import shapely

from jumpline.model.geometry import (
    DIGITS,
    EPSILON,
    Bounds,
    Flags,
    Floats,
    Geometry,
    Ints,
    Point,
    Polyline,
    ahead,
    bearing,
    direction,
)
from jumpline.model.grid_words import GridWords, hex_words
from jumpline.model.grids import Cell, CellSide, Grid, LabelPlaces

# A flat hex's corners, clockwise from the north-west, in halves of its side across and halves of its height down.
_HEX_CORNERS = np.array([(-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1)])

ROOT_3 = math.sqrt(3)
_TICK = 0.2  # of a side, where only the corners are marked


@dataclass(frozen=True)
class HexGrid(Grid):
    """Flat hexes stand in columns, with each odd one half a hex lower. Pointy ones exchange x and y.

    So the sums are written once, for a *line* of hexes (a column of flat ones) and a *place* in it, and `_as_flat`
    exchanges what goes in and what comes out.
    """

    pointy: bool = False

    on_mat = True
    usual_drop = "hex_drift"
    usual_snap = "cells"
    courses = ("centres", "sides", "free")
    bearing_step = 30
    tolerance = 4 * EPSILON  # a corner's coordinates are irrational, so a line along a side is never quite on it

    def _as_flat(self, first: Any, second: Any) -> tuple[Any, Any]:
        return (second, first) if self.pointy else (first, second)

    @property
    def side(self) -> float:
        """The length of one of a hex's sides."""
        return self.size / ROOT_3

    @cached_property
    def _counts(self) -> tuple[int, int, int]:
        """How many lines, and how many places in an even line and in an odd one."""
        across, down = (each + EPSILON for each in self._as_flat(self.width, self.height))
        lines = max(1, math.floor((across / self.side - 1) / 1.5) + 1)
        return lines, max(1, math.floor(down / self.size + 0.5)), max(1, math.floor(down / self.size))

    @property
    def headings(self) -> tuple[int, ...]:
        return tuple(range(30 if self.pointy else 0, 360, 60))

    @cached_property
    def shape(self) -> tuple[int, int]:
        return self._as_flat(*self._counts[:2])

    def _in_metres(self, lattice: Any) -> Floats:
        points = lattice * np.array([self.side / 2, self.size / 2])
        return points[..., ::-1] if self.pointy else points

    @cached_property
    def corners(self) -> Floats:
        return self._in_metres(_HEX_CORNERS)

    @property
    def words(self) -> GridWords:
        return hex_words()

    @property
    def label_places(self) -> LabelPlaces:
        return LabelPlaces(penalty=(0.25, -0.29), cost=(-0.26, 0.3), direction=(0, -0.36))

    def centres(self, columns: Any, rows: Any) -> tuple[Any, Any]:
        line, place = self._as_flat(columns, rows)
        return self._as_flat(self.side * (1 + 1.5 * line), self.size * (place + 0.5 + 0.5 * (line % 2)))

    def counts(self, columns: Any, rows: Any) -> Any:
        (line, place), (lines, even, odd) = self._as_flat(columns, rows), self._counts
        return (line >= 0) & (line < lines) & (place >= 0) & (place < even + (odd - even) * (line % 2))

    def cells_at(self, x: Floats, y: Floats) -> tuple[Ints, Ints]:
        (x, y), (lines, even, odd) = self._as_flat(x, y), self._counts
        y = y + self.tolerance
        nearest = np.rint((x / self.side - 1) / 1.5).astype(int).clip(0, lines - 1)
        line = (nearest + np.array([[-1], [0], [1]])).clip(0, lines - 1)  # three candidates for each point
        place = np.floor(y / self.size - 0.5 * (line % 2)).astype(int).clip(0, np.where(line % 2, odd, even) - 1)
        across, down = self._as_flat(*self.centres(*self._as_flat(line, place)))
        best = np.hypot(across - x, down - y).argmin(0), np.arange(len(x))
        return self._as_flat(line[best], place[best])

    def _axial(self, columns: Any, rows: Any) -> tuple[Any, Any]:
        """Coordinates in which a step one way is the same from any hex."""
        line, place = self._as_flat(columns, rows)
        return line, place - line // 2

    def steps_from(self, cell: Cell, columns: Any, rows: Any) -> Any:
        (line, place), (other_line, other_place) = self._axial(*cell), self._axial(columns, rows)
        across, down = other_line - line, other_place - place
        return (abs(across) + abs(down) + abs(across + down)) // 2

    def index(self, columns: Any, rows: Any) -> Any:
        line, place = self._axial(columns, rows)
        return (line + 2) * (self._counts[1] + 4) + place

    def cell(self, index: Any) -> Any:
        length = self._counts[1] + 4
        pair, rest = divmod(index, 2 * length - 1)  # each pair of lines starts one place earlier than the last
        odd = rest // length
        return self._as_flat(2 * pair + odd - 2, rest - odd * length - 1)

    def steps_to(self, start: Cell, end: Cell) -> list[Cell]:
        cells, line = [start], shapely.LineString([self.centre_of(start), self.centre_of(end)])
        for left in reversed(range(self.distance(start, end))):
            nearer = (each for each in self.neighbours(cells[-1]) if self.distance(each, end) == left)
            cells.append(min(nearer, key=lambda each: (not self.counts(*each), _aside(line, self.centre_of(each)))))
        return cells[1:]

    def side_lines(self) -> list[tuple[Point, Floats]]:
        count = math.ceil(2 * (self.width + self.height) / self.size) + 2
        halves, first = np.arange(-count, count) * self.size / 2, self.centre_of((0, 0))
        return [(normal, halves + np.dot(normal, first)) for normal in map(direction, self.headings[:3])]

    def area(self, columns: Ints, rows: Ints) -> Geometry:
        # It is built from the sides that only one of them has, in whole numbers, so that they meet exactly.
        line, place = self._as_flat(columns, rows)
        centres, own = np.stack([2 + 3 * line, 1 + 2 * place + line % 2], 1), self.index(columns, rows)
        flat_headings = [(270 - way) % 360 if self.pointy else way for way in self.headings]
        sides = [
            centres[~np.isin(own + offset, own), None] + _HEX_CORNERS[way // 60 : way // 60 + 2]
            for way, offset in zip(flat_headings, self.offsets, strict=True)
        ]
        whole = shapely.build_area(shapely.MultiLineString(list(np.concatenate(sides))))
        return shapely.transform(whole, lambda lattice: self._in_metres(lattice).round(DIGITS))

    def stride(self, heading: float) -> float:
        return self.size * (ROOT_3 / 2 if (heading - self.headings[0]) % 60 else 1)

    def _keep_to_sides(self, stretches: Floats) -> Flags:
        return np.abs(np.hypot(*stretches.T) - self.side) < 2 * self.near

    def sides_along(self, path: Polyline) -> dict[int, CellSide]:
        # Points are complex numbers here, so that multiplying by 1j turns a stretch to face the hexes beside it.
        points = path.array @ (1, 1j)
        stretches = np.diff(points)
        near = self.size / 200
        found = {}
        for number in np.flatnonzero(np.abs(np.abs(stretches) - self.side) < 2 * near).tolist():
            middle = points[number] + stretches[number] / 2
            across = 1j * stretches[number] * ROOT_3 / 2
            beside = [(each.real, each.imag) for each in (middle + across, middle - across)]
            if any(math.dist(at, self.nearest_centre(at)) >= 3 * near for at in beside):
                continue
            both_count = all(math.dist(at, self.centre_of(self.cell_at(at))) < 3 * near for at in beside)
            here, there = sorted(self.index(*self.cell_at(at)) for at in beside)
            found[number] = CellSide((here, there if both_count else here), (middle.real, middle.imag))
        return found

    def steps_on_every_bearing(self, least: int) -> int:
        # Only an even number lies across a corner. With fewer than six, neighbouring bearings' cells would touch.
        return max(least + least % 2, 6)

    def arrow_step(self, way: Point) -> Point:
        heading = round(bearing((0, 0), way))
        steps = 1 if heading in self.headings else 2  # across the grain, two are the least that keep it in line
        return ahead((0, 0), heading, steps * self.stride(heading))

    @property
    def snap_step(self) -> float:
        return self.size / 20  # hexes only attract a point, or nothing smaller than one could be drawn

    def snap_points(self, near: Point) -> list[Point]:
        middles = (self.corners[1:] + self.corners[:-1]) / 2
        return (self.nearest_centre(near) + np.vstack([(0, 0), self.corners, middles])).tolist()

    def lines_in(self, window: Bounds) -> Floats:
        """Three sides of each hex in a window, and so every side once, including those that the board's edge cuts."""
        west, north, east, south = window
        across, down = np.subtract(self.centres(2, 2), self.centres(0, 0)) / 2
        rows, columns = np.mgrid[
            int(north // down) - 2 : int(south // down) + 2, int(west // across) - 2 : int(east // across) + 2
        ].reshape(2, -1)
        return self.outlines(np.stack([columns, rows], 1))[:, :4]

    def corner_ticks_in(self, window: Bounds) -> Floats:
        """Only the two ends of each side in a window."""
        lines = self.lines_in(window)
        starts = np.concatenate([lines[:, :3], lines[:, 1:]], 1)
        ends = np.concatenate([lines[:, 1:], lines[:, :3]], 1)
        return np.stack([starts, starts + _TICK * (ends - starts)], 2).reshape(-1, 2, 2)


def _aside(line: Geometry, point: Point) -> float:
    return round(line.distance(shapely.Point(point)), DIGITS)
