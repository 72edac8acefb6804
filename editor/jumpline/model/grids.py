"""What marching, drawing and printing ask of a grid, and the answers for squares."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Literal, TypeAlias

import numpy as np
import shapely

from jumpline.i18n import N_
from jumpline.model.geometry import (
    DIGITS,
    EPSILON,
    Bounds,
    Floats,
    Geometry,
    Ints,
    Point,
    ahead,
    bearing,
    shifted,
    square_round,
)

Cell: TypeAlias = tuple[int, int]  # column, row
GridKind: TypeAlias = Literal["square", "hex_flat", "hex_pointy"]
GRIDS = {"square": N_("Squares"), "hex_flat": N_("Hexes, flat top"), "hex_pointy": N_("Hexes, pointy top")}


@dataclass(frozen=True)
class Grid:
    """The cells of a rectangle. Methods that take `columns` and `rows` work on numbers and on arrays alike."""

    size: float  # across a cell's flats
    width: float
    height: float

    is_hex: ClassVar[bool] = False
    bearing_step: ClassVar[int]  # the degrees to which an objective's bearing is rounded
    tolerance: ClassVar[float] = EPSILON  # a line this short in a cell only touches it

    @property
    def headings(self) -> tuple[int, ...]:
        """Of the steps to a cell's neighbours, clockwise from the top."""
        raise NotImplementedError

    @property
    def shape(self) -> tuple[int, int]:
        """How many columns and rows."""
        raise NotImplementedError

    @property
    def corners(self) -> Floats:
        """A cell's closed outline, from its centre."""
        raise NotImplementedError

    def centres(self, columns: Any, rows: Any) -> tuple[Any, Any]:
        raise NotImplementedError

    def cells_at(self, x: Floats, y: Floats) -> tuple[Ints, Ints]:
        """A point on a side is in the cell to its south or east, and one beyond the last cell is in that."""
        raise NotImplementedError

    def steps_from(self, cell: Cell, columns: Any, rows: Any) -> Any:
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
        """A part cell counts if its centre is on the board."""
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
        """As if the grid had no end."""
        first = self.centre_of((0, 0))
        return shifted(first, self.whole_steps((point[0] - first[0], point[1] - first[1])))

    def distance(self, cell: Cell, other: Cell) -> int:
        """In steps."""
        return int(self.steps_from(cell, *other))

    def bearing(self, cell: Cell, other: Cell) -> int:
        """Between their centres, rounded."""
        return round(bearing(self.centres(*cell), self.centres(*other)) / self.bearing_step) * self.bearing_step % 360

    @cached_property
    def offsets(self) -> tuple[int, ...]:
        """What the step on each of `headings` adds to an index."""
        ample = replace(self, width=9 * self.size, height=9 * self.size)
        beside = (ahead(ample.centre_of((4, 4)), way, self.stride(way)) for way in self.headings)
        return tuple(self.index(*ample.cell_at(point)) - self.index(4, 4) for point in beside)

    def neighbours(self, cell: Cell) -> list[Cell]:
        """In the order of `headings`, whether they count or not."""
        return [self.cell(self.index(*cell) + offset) for offset in self.offsets]

    def outlines(self, cells: Iterable[Cell] | Ints) -> Floats:
        """An array of cells, corners and coordinates."""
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

    def area_within(self, cell: Cell, steps: int) -> Geometry:
        columns, rows = self.cells_in(square_round(self.centre_of(cell), steps * self.size))
        near = self.steps_from(cell, columns, rows) <= steps
        return self.area(columns[near], rows[near])


class SquareGrid(Grid):
    bearing_step = 45

    @property
    def headings(self) -> tuple[int, ...]:
        return tuple(range(0, 360, 45))

    @cached_property
    def shape(self) -> tuple[int, int]:
        columns, rows = (max(1, math.floor((side + EPSILON) / self.size + 0.5)) for side in (self.width, self.height))
        return columns, rows

    @property
    def corners(self) -> Floats:
        return np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)]) * self.size / 2

    def centres(self, columns: Any, rows: Any) -> tuple[Any, Any]:
        return (columns + 0.5) * self.size, (rows + 0.5) * self.size

    def cells_at(self, x: Floats, y: Floats) -> tuple[Ints, Ints]:
        columns, rows = (np.floor((each + EPSILON) / self.size).astype(int) for each in (x, y))
        return columns.clip(0, self.shape[0] - 1), rows.clip(0, self.shape[1] - 1)

    def steps_from(self, cell: Cell, columns: Any, rows: Any) -> Any:
        across, down = abs(columns - cell[0]), abs(rows - cell[1])
        return (across + down + abs(across - down)) // 2  # the greater

    def index(self, columns: Any, rows: Any) -> Any:
        return (rows + 1) * (self.shape[0] + 2) + columns + 1

    def cell(self, index: Any) -> Any:
        row, column = divmod(index, self.shape[0] + 2)
        return column - 1, row - 1

    def steps_to(self, start: Cell, end: Cell) -> list[Cell]:
        across, down, count = end[0] - start[0], end[1] - start[1], self.distance(start, end)
        return [
            (start[0] + math.floor(across * n / count + 0.5), start[1] + math.floor(down * n / count + 0.5))
            for n in range(1, count + 1)
        ]

    def side_lines(self) -> list[tuple[Point, Floats]]:
        return [
            ((1, 0), np.arange(self.shape[0], dtype=float) * self.size),
            ((0, 1), np.arange(self.shape[1], dtype=float) * self.size),
        ]

    def area(self, columns: Ints, rows: Ints) -> Geometry:
        """It is joined from runs along the rows, since a long reach has far too many squares."""
        order = np.lexsort((columns, rows))
        columns, rows = columns[order], rows[order]
        first = np.flatnonzero((np.diff(rows, prepend=-9) != 0) | (np.diff(columns, prepend=-9) != 1))
        last = np.append(first[1:], len(rows)) - 1
        runs = shapely.box(columns[first], rows[first], columns[last] + 1, rows[first] + 1)
        return shapely.transform(shapely.union_all(runs).simplify(0), lambda at: (at * self.size).round(DIGITS))

    def stride(self, heading: float) -> float:
        return self.size * (math.sqrt(2) if heading % 90 else 1)
