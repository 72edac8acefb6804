"""The table, its ground scale and its lettered grid."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from jumpline.i18n import _
from jumpline.model import limits
from jumpline.model.geometry import DIGITS, EPSILON, Flags, Floats, Point
from jumpline.model.grids import Cell, Grid, GridKind, SquareGrid
from jumpline.model.hex_grid import HexGrid

MM_IN = {"cm": 10.0, "in": 25.4}


@dataclass(frozen=True, kw_only=True)
class Board:
    width: float
    height: float
    scale: float = 100.0
    cell: float = 10.0  # across the flats
    grid: GridKind = "square"
    ground: str = "open"
    table_unit: Literal["cm", "in"] = "cm"
    north: float | None = None  # where the north arrow points. The rules' own north is always the top.
    magnified: float = 1.0  # lettering and signs, for a small page; it is never saved

    def holds(self, point: Point) -> bool:
        return -EPSILON <= point[0] <= self.width + EPSILON and -EPSILON <= point[1] <= self.height + EPSILON

    def holds_each(self, x: Floats, y: Floats) -> Flags:
        return (x >= -EPSILON) & (x <= self.width + EPSILON) & (y >= -EPSILON) & (y <= self.height + EPSILON)

    @cached_property
    def cells(self) -> Grid:
        return grid_of_kind(self.grid, self.cell, self.width, self.height)

    @property
    def columns(self) -> int:
        return self.cells.shape[0]

    @property
    def rows(self) -> int:
        return self.cells.shape[1]

    def cell_at(self, point: Point) -> Cell:
        return self.cells.cell_at(point)

    def centre_of(self, cell: Cell) -> Point:
        x, y = self.cells.centre_of(cell)
        return round(x, DIGITS), round(y, DIGITS)

    def on_edge(self, point: Point, inwards: float) -> Point:
        """The nearest point of the edge from which that heading leads onto the board."""
        x, y = min(max(point[0], 0.0), self.width), min(max(point[1], 0.0), self.height)
        return {0: (x, self.height), 90: (0.0, y), 180: (x, 0.0), 270: (self.width, y)}[round(inwards)]

    def nearest_edge(self, point: Point) -> tuple[Point, float]:
        """The nearest point of any edge, and the heading from there onto the board."""
        edges = ((self.on_edge(point, inwards), inwards) for inwards in (90.0, 270.0, 180.0, 0.0))
        return min(edges, key=lambda edge: math.dist(edge[0], point))

    def table_mm(self, metres: float) -> float:
        return metres * 1000 / self.scale

    def on_table(self, metres: float) -> float:
        """A game distance in the table's own unit."""
        return self.table_mm(metres) / MM_IN[self.table_unit]

    def fault(self) -> str | None:
        if self.columns * self.rows <= limits.CELLS:
            return None
        return _("The grid would have more than {limit} cells. Use larger cells.").format(limit=limits.CELLS)


def column_letters(column: int) -> str:
    before, letter = divmod(column, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + letter)


def cell_name(cell: Cell) -> str:
    return f"{column_letters(cell[0])}{cell[1] + 1}"


def grid_of_kind(kind: str, size: float, width: float, height: float) -> Grid:
    return SquareGrid(size, width, height) if kind == "square" else HexGrid(size, width, height, kind == "hex_pointy")
