"""Squares."""

import math
from functools import cached_property
from typing import Any

import numpy as np
import shapely

from jumpline.model.geometry import DIGITS, EPSILON, Flags, Floats, Geometry, Ints, Point
from jumpline.model.grid_words import GridWords, square_words
from jumpline.model.grids import Cell, Grid, LabelPlaces


class SquareGrid(Grid):
    """Squares, which are drawn on the map alone. A step may be straight or diagonal."""

    on_mat = False
    bearing_step = 45
    usual_drop = "scatter_2d6"
    usual_snap = "fine"

    @property
    def words(self) -> GridWords:
        return square_words()

    @property
    def label_places(self) -> LabelPlaces:
        return LabelPlaces(penalty=(0.45, -0.29), cost=(-0.42, 0.3), direction=(-0.34, -0.34))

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
        # It is joined from runs along the rows, since a long reach has far too many squares.
        order = np.lexsort((columns, rows))
        columns, rows = columns[order], rows[order]
        first = np.flatnonzero((np.diff(rows, prepend=-9) != 0) | (np.diff(columns, prepend=-9) != 1))
        last = np.append(first[1:], len(rows)) - 1
        runs = shapely.box(columns[first], rows[first], columns[last] + 1, rows[first] + 1)
        return shapely.transform(shapely.union_all(runs).simplify(0), lambda at: (at * self.size).round(DIGITS))

    def stride(self, heading: float) -> float:
        return self.size * (math.sqrt(2) if heading % 90 else 1)

    def _keep_to_sides(self, stretches: Floats) -> Flags:
        return np.abs(stretches).min(axis=1) < 2 * self.near

    def cells_brushed(self, start: Cell, end: Cell) -> tuple[Cell, ...]:
        (column, row), (end_column, end_row) = start, end
        return start, end, (column, end_row), (end_column, row)

    def lines(self, every: int) -> list[list[Point]]:
        """The lines between the cells, down and then across, keeping one in `every`."""
        columns, rows = self.shape
        down = [[(n * self.size, 0), (n * self.size, self.height)] for n in range(every, columns, every)]
        across = [[(0, n * self.size), (self.width, n * self.size)] for n in range(every, rows, every)]
        return [*down, *across]

    def crossings(self, every: int) -> Floats:
        """The points at which `lines` cross."""
        columns, rows = self.shape
        return np.mgrid[every:columns:every, every:rows:every].reshape(2, -1).T * self.size
