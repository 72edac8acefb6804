"""What marching, snapping, drawing and printing ask of a grid. `square_grid` and `hex_grid` have the answers."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Literal, NamedTuple, TypeAlias

import numpy as np

from jumpline.i18n import N_
from jumpline.model.geometry import (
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
    shifted,
    square_round,
)
from jumpline.model.grid_words import GridWords

Cell: TypeAlias = tuple[int, int]  # column, row
GridKind: TypeAlias = Literal["square", "hex_flat", "hex_pointy"]
GRIDS = {"square": N_("Squares"), "hex_flat": N_("Hexes, flat top"), "hex_pointy": N_("Hexes, pointy top")}
Course: TypeAlias = Literal["centres", "sides", "free"]  # how a path keeps to the cells


class LabelPlaces(NamedTuple):
    """Where the small figures in a cell go, from its centre, in cells."""

    penalty: Point  # its right end
    cost: Point  # its left end
    direction: Point  # its middle


class CellSide(NamedTuple):
    """The side between two cells, given by their indices. At the grid's edge, both are the same."""

    cells: tuple[int, int]
    middle: Point


@dataclass(frozen=True)
class Grid:
    """The cells of a rectangle. Methods that take `columns` and `rows` work on numbers and on arrays alike."""

    size: float  # across a cell's flats
    width: float
    height: float

    on_mat: ClassVar[bool]  # whether the cells are on the table itself, as a mat or as tiles, and not only on the map
    usual_drop: ClassVar[str]  # the id of the drop method that a designer's own starts from
    usual_snap: ClassVar[Literal["fine", "cells"]]
    courses: ClassVar[tuple[Course, ...]] = ("free",)
    bearing_step: ClassVar[int]  # the degrees to which an objective's bearing is rounded
    tolerance: ClassVar[float] = EPSILON  # a line this short in a cell only touches it

    @property
    def headings(self) -> tuple[int, ...]:
        """The headings of the steps to a cell's neighbours, clockwise from the top."""
        raise NotImplementedError

    @property
    def shape(self) -> tuple[int, int]:
        """How many columns and rows."""
        raise NotImplementedError

    @property
    def corners(self) -> Floats:
        """A cell's closed outline, from its centre."""
        raise NotImplementedError

    @property
    def words(self) -> GridWords:
        raise NotImplementedError

    @property
    def label_places(self) -> LabelPlaces:
        raise NotImplementedError

    def centres(self, columns: Any, rows: Any) -> tuple[Any, Any]:
        """The x and the y of each cell's centre."""
        raise NotImplementedError

    def cells_at(self, x: Floats, y: Floats) -> tuple[Ints, Ints]:
        """The column and the row of each point.

        A point on a side is in the cell to its south or east, and one beyond the last cell is in that.
        """
        raise NotImplementedError

    def steps_from(self, cell: Cell, columns: Any, rows: Any) -> Any:
        """How many steps lead from one cell to each of the others."""
        raise NotImplementedError

    def index(self, columns: Any, rows: Any) -> Any:
        """A numbering in which a step one way always adds the same amount. A ring outside is numbered too."""
        raise NotImplementedError

    def cell(self, index: Any) -> Any:
        """The inverse of `index`."""
        raise NotImplementedError

    def steps_to(self, start: Cell, end: Cell) -> list[Cell]:
        """The most direct run of neighbouring cells, without `start`."""
        raise NotImplementedError

    def side_lines(self) -> list[tuple[Point, Floats]]:
        """Sets of parallel lines that hold every side: each set's normal, and its lines' sorted distances along it."""
        raise NotImplementedError

    def area(self, columns: Ints, rows: Ints) -> Geometry:
        """What these cells cover. None may be given twice."""
        raise NotImplementedError

    def stride(self, heading: float) -> float:
        """The ground covered by each step of the most direct way on one of the rounded bearings."""
        raise NotImplementedError

    def counts(self, columns: Any, rows: Any) -> Any:
        """Whether each cell is in play. A part cell is if its centre is on the board."""
        return (columns >= 0) & (columns < self.shape[0]) & (rows >= 0) & (rows < self.shape[1])

    def centre_of(self, cell: Cell) -> Point:
        return self.centres(*cell)

    def cell_at(self, point: Point) -> Cell:
        columns, rows = self.cells_at(np.array([point[0]], float), np.array([point[1]], float))
        return int(columns[0]), int(rows[0])

    def whole_steps(self, by: Point) -> Point:
        """The nearest move that takes every centre to another."""
        steps = np.array([ahead((0, 0), way, self.size) for way in self.headings if self.stride(way) == self.size][:2])
        moves = (np.floor(np.linalg.solve(steps.T, by)) + np.array([(0, 0), (0, 1), (1, 0), (1, 1)])) @ steps
        x, y = min(moves.tolist(), key=lambda each: math.dist(each, by))
        return x, y

    def nearest_centre(self, point: Point) -> Point:
        """The centre of the cell that would hold the point if the grid had no end."""
        first = self.centre_of((0, 0))
        return shifted(first, self.whole_steps((point[0] - first[0], point[1] - first[1])))

    def cell_under(self, point: Point) -> Cell:
        """The cell at the board's nearest point, even a part cell that is not in play."""
        at = min(max(point[0], 0), self.width), min(max(point[1], 0), self.height)
        cell = self.cell_at(at)
        return min([cell, *self.neighbours(cell)], key=lambda each: math.dist(self.centre_of(each), at))

    @property
    def pitch(self) -> Point:
        """What one more column adds to the width, and one more row to the height."""
        (x, y), (far_x, far_y) = self.centres(0, 0), self.centres(2, 2)
        return (far_x - x) / 2, (far_y - y) / 2

    @cached_property
    def period(self) -> Point:
        """The distances across and down after which the grid repeats itself."""
        return self.arrow_step((1, 0))[0], self.arrow_step((0, 1))[1]

    def mirror_near(self, point: Point) -> Point:
        """The nearest point about which a flip either way, or a half turn, takes every cell to a cell."""
        first, half = np.array(self.centre_of((0, 0))), np.array(self.period) / 2
        # A tie goes to the even line, so that flipping twice changes nothing.
        x, y = (first + ((point - first) / half).round(3).round() * half).tolist()
        return x, y

    @property
    def near(self) -> float:
        """How far from a centre or a corner a point may be, and still be meant to be there."""
        return self.size / 100

    def from_centres(self, points: Floats) -> Floats:
        """The way to each point from the nearest centre, if the grid had no end."""
        period = np.array(self.period)
        one, other = ((points - self.centres(n, n) + period / 2) % period - period / 2 for n in (0, 1))
        return np.where((np.hypot(*one.T) <= np.hypot(*other.T))[:, None], one, other)

    def are_centres(self, points: Floats) -> Flags:
        return np.hypot(*self.from_centres(points).T) < self.near

    def are_corners(self, points: Floats) -> Flags:
        return np.linalg.norm(self.from_centres(points)[:, None] - self.corners, axis=2).min(axis=1) < self.near

    def are_sides(self, points: Floats) -> Flags:
        """Whether each stretch of a line runs along the cells' sides, from corner to corner."""
        corners = self.are_corners(points)
        return corners[:-1] & corners[1:] & self._keep_to_sides(np.diff(points, axis=0))

    def _keep_to_sides(self, stretches: Floats) -> Flags:
        """Whether each of these moves from one corner to another stays on the sides."""
        raise NotImplementedError

    def distance(self, cell: Cell, other: Cell) -> int:
        """How many steps lead from one cell to the other."""
        return int(self.steps_from(cell, *other))

    def bearing(self, cell: Cell, other: Cell) -> int:
        """The heading from one centre to the other, rounded to `bearing_step`."""
        return round(bearing(self.centres(*cell), self.centres(*other)) / self.bearing_step) * self.bearing_step % 360

    @cached_property
    def offsets(self) -> tuple[int, ...]:
        """What the step on each of `headings` adds to an index."""
        ample = replace(self, width=9 * self.size, height=9 * self.size)
        beside = (ahead(ample.centre_of((4, 4)), way, self.stride(way)) for way in self.headings)
        return tuple(self.index(*ample.cell_at(point)) - self.index(4, 4) for point in beside)

    def neighbours(self, cell: Cell) -> list[Cell]:
        """The cells one step away, in the order of `headings`, whether they count or not."""
        return [self.cell(self.index(*cell) + offset) for offset in self.offsets]

    def outlines(self, cells: Iterable[Cell] | Ints) -> Floats:
        """Each cell's closed outline, as an array of cells × corners × coordinates."""
        columns, rows = np.array(list(cells), int).reshape(-1, 2).T
        return np.stack(self.centres(columns, rows), -1)[:, None] + self.corners

    def bounds_of(self, cells: Iterable[Cell]) -> Bounds:
        corners = self.outlines(cells).reshape(-1, 2)
        (west, north), (east, south) = corners.min(axis=0).tolist(), corners.max(axis=0).tolist()
        return west, north, east, south

    def area_of(self, cells: Collection[Cell]) -> Geometry:
        return self.area(*np.array(list(cells), int).T)

    def cells_in(self, box: Bounds) -> tuple[Ints, Ints]:
        """The cells that a box touches, and some next to those."""
        (west, north), (east, south) = self.cell_at(box[:2]), self.cell_at(box[2:])
        rows, columns = np.mgrid[north - 1 : south + 2, west - 1 : east + 2].reshape(2, -1)
        counted = self.counts(columns, rows)
        return columns[counted], rows[counted]

    def spread_over(self, box: Bounds) -> tuple[Grid, Floats]:
        """The same cells as a grid that covers a box, even beyond the board; and where that grid's corner lies."""
        corner = (np.array(box[:2]) // self.period - 1) * self.period
        width, height = (box[2:] - corner + self.period).tolist()
        return replace(self, width=width, height=height), corner

    def area_within(self, cell: Cell, steps: int) -> Geometry:
        """What the cells cover that are at most so many steps from this one."""
        columns, rows = self.cells_in(square_round(self.centre_of(cell), steps * self.size))
        near = self.steps_from(cell, columns, rows) <= steps
        return self.area(columns[near], rows[near])

    @property
    def has_diagonals(self) -> bool:
        """Whether some steps are longer than others."""
        return any(self.stride(heading) > self.size for heading in self.headings)

    def cells_brushed(self, start: Cell, end: Cell) -> tuple[Cell, ...]:
        """The two cells of a step, and any that it passes between."""
        return start, end

    def sides_along(self, path: Polyline) -> dict[int, CellSide]:
        """The stretches of a path that claim the side between two cells, and neither cell, by their numbers."""
        return {}

    def steps_on_every_bearing(self, least: int) -> int:
        """A number of steps, `least` or more, that ends on a cell's centre along each of the rounded bearings."""
        return least

    def arrow_step(self, way: Point) -> Point:
        """The shortest move straight up, down, left or right that takes every centre to another."""
        return way[0] * self.size, way[1] * self.size

    @property
    def snap_step(self) -> float:
        """What a point's coordinates are rounded to, in snapping to cells."""
        return self.size

    def snap_points(self, near: Point) -> list[Point]:
        """The places in the cell at a point that attract it, in snapping to cells."""
        return []
