"""The table, its ground scale and its lettered grid."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Literal

from jumpline.i18n import N_, _
from jumpline.model import limits
from jumpline.model.geometry import DIGITS, EPSILON, Flags, Floats, Point
from jumpline.model.grids import Cell, Grid, GridKind
from jumpline.model.hex_grid import HexGrid
from jumpline.model.square_grid import SquareGrid

MM_IN = {"cm": 10.0, "in": 25.4}
# The usual sizes of the cells of a mat, in millimetres.
MAT_SIZES = {100.0: N_("10 cm tiles"), 127.0: N_("5 in mat"), 152.4: N_("6 in mat")}
_USUAL_MAT = {"cm": 100.0, "in": 127.0}
_GRID_MAKERS: dict[str, Callable[[float, float, float], Grid]] = {
    "square": SquareGrid,
    "hex_flat": HexGrid,
    "hex_pointy": partial(HexGrid, pointy=True),
}


@dataclass(frozen=True, kw_only=True)
class Board:
    """The table, in game metres."""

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
        """Whether a point is on the board, or on its edge."""
        return -EPSILON <= point[0] <= self.width + EPSILON and -EPSILON <= point[1] <= self.height + EPSILON

    def holds_each(self, x: Floats, y: Floats) -> Flags:
        """Whether each point is on the board, or on its edge."""
        return (x >= -EPSILON) & (x <= self.width + EPSILON) & (y >= -EPSILON) & (y <= self.height + EPSILON)

    @cached_property
    def cells(self) -> Grid:
        return grid_of_kind(self.grid, self.cell, self.width, self.height)

    def with_grid(self, kind: GridKind) -> "Board":
        """The board with another kind of grid. Cells that become a mat's take the usual size for such a table."""
        board = replace(self, grid=kind)
        if board.cells.on_mat and not self.cells.on_mat:
            return replace(board, cell=_USUAL_MAT[self.table_unit] * self.scale / 1000)
        return board

    def magnified_to(self, cell: float) -> "Board":
        """The board with as many cells, of another size."""
        cell = max(round(cell, DIGITS), 10**-DIGITS)
        # By the ratio of the cell as it is saved, or the last row might no longer fit.
        width, height = (round(side * cell / self.cell, DIGITS) for side in (self.width, self.height))
        return replace(self, width=width, height=height, cell=cell)

    @property
    def columns(self) -> int:
        return self.cells.shape[0]

    @property
    def rows(self) -> int:
        return self.cells.shape[1]

    def cell_at(self, point: Point) -> Cell:
        return self.cells.cell_at(point)

    def name_of_middle(self, bounds: tuple[float, float, float, float]) -> str:
        """The name of the cell in the middle of a box, by which things of one title are told apart."""
        west, north, east, south = bounds
        return cell_name(self.cell_at(((west + east) / 2, (north + south) / 2)))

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
        """A game distance in millimetres on the table."""
        return metres * 1000 / self.scale

    def on_table(self, metres: float) -> float:
        """A game distance in the table's own unit."""
        return self.table_mm(metres) / MM_IN[self.table_unit]

    def fault(self) -> str | None:
        """Why the board cannot be used, if it cannot."""
        if self.columns * self.rows <= limits.CELLS:
            return None
        return _("The grid would have more than {limit} cells. Use larger cells.").format(limit=limits.CELLS)


def column_letters(column: int) -> str:
    before, letter = divmod(column, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + letter)


def cell_name(cell: Cell) -> str:
    return f"{column_letters(cell[0])}{cell[1] + 1}"


def grid_of_kind(kind: str, size: float, width: float, height: float) -> Grid:
    """Makes the grid that a file calls by that name."""
    return _GRID_MAKERS[kind](size, width, height)
