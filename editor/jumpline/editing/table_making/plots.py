"""The places where a zone could go, and a quick guess at how each would serve.

The table is ruled into about 18 × 12 squares, and a plot is a block of them. Sight between plots is guessed from the
corners of their squares, and marches from one flood of a coarse grid.
"""

import math
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np
import shapely

from jumpline.model import measures
from jumpline.model.board import Board
from jumpline.model.content import Content
from jumpline.model.entities import Zone
from jumpline.model.geometry import DIGITS, EPSILON, Bounds, Flags, Floats, Geometry, Ints, Point, polygons_in, rings_of
from jumpline.model.grids import Cell
from jumpline.model.ground import terrain_of
from jumpline.progress import Progress
from jumpline.rules.march.cells import grid_of
from jumpline.rules.march.moves import March
from jumpline.rules.sight.landscape import only_what_hides
from jumpline.rules.sight.lines import Block, blocks_from

_SQUARES = 216
_LEAST_SQUARES, _MOST_SQUARES = 8, 30  # along a side
_MOST_CELLS = 1500  # that are flooded
_NEAR = 4  # squares, within which no enemy zone lies
_DEPTH = 2  # squares
_LENGTHS = (9, 7, 5, 4)  # squares, of the plots along an edge
_ROUND_A_SITE = ((4, 4), (4, 3), (3, 4), (3, 3))


class Plot(NamedTuple):
    """A block of squares."""

    column: int
    row: int
    columns: int
    rows: int

    @property
    def size(self) -> int:
        return self.columns * self.rows


class Plots:
    """One table's plots. What is worked out for one is kept for the next."""

    def __init__(self, scenario: Content, progress: Progress) -> None:
        self._scenario, self._progress, self.board = scenario, progress, scenario.board
        sides = self.board.width, self.board.height
        side = math.sqrt(math.prod(sides) / _SQUARES)
        self.columns, self.rows = (min(max(round(each / side), _LEAST_SQUARES), _MOST_SQUARES) for each in sides)
        self._pitch = np.divide(sides, (self.columns, self.rows))
        self._numbers = np.arange((self.columns + 1) * (self.rows + 1)).reshape(self.rows + 1, -1)
        self._corners = np.indices(self._numbers.shape)[::-1].reshape(2, -1).T * self._pitch
        terrain = terrain_of(scenario)
        self._is_dry = terrain.passable[terrain.layers_at(*self._corners.T)]
        self._hiding = only_what_hides(scenario, shapely.box(0, 0, *sides))
        self._sees: dict[int, Flags] = {}
        self._outlooks: dict[Plot, Floats] = {}
        self._corners_of = cache(self._find_corners)
        self._reaches: dict[Cell, dict[Cell, float]] = {}
        cell = max(self.board.cell, math.sqrt(math.prod(sides) / _MOST_CELLS))
        coarse = replace(scenario, board=replace(self.board, cell=cell))
        self._grid = grid_of(coarse if cell > self.board.cell else scenario)
        self._cell_at = cache(self._grid.board.cell_at)

    def along(self, edge: int) -> list[Plot]:
        """The plots on an edge: 0 is the top, and the rest follow clockwise."""
        span, depth = (self.rows, self.columns) if edge % 2 else (self.columns, self.rows)
        back = depth - _DEPTH if edge in (1, 2) else 0
        places = ((first, length) for length in _LENGTHS for first in range(span - length + 1))
        return self._dry(
            Plot(back, first, _DEPTH, length) if edge % 2 else Plot(first, back, length, _DEPTH)
            for first, length in places
        )

    def around(self, at: Point) -> list[Plot]:
        """The plots that hold a place well inside them."""
        found = []
        for size in _ROUND_A_SITE:
            corner = np.rint(at / self._pitch - np.divide(size, 2)).clip(
                0, np.subtract((self.columns, self.rows), size)
            )
            found.append(Plot(int(corner[0]), int(corner[1]), *size))
        return found

    def _dry(self, plots: Iterable[Plot]) -> list[Plot]:
        """Those that no water cuts into; or if it cuts into all, those that it cuts into least."""
        shares = {plot: self._is_dry[self._corners_of(plot)].mean() for plot in plots}
        best = max(shares.values())
        return [plot for plot, share in shares.items() if share > max(best - 0.08, 0)]

    def _find_corners(self, plot: Plot) -> Ints:
        return self._numbers[plot.row : plot.row + plot.rows + 1, plot.column : plot.column + plot.columns + 1].ravel()

    def bounds(self, plot: Plot) -> Bounds:
        west, north, width, height = (np.tile(self._pitch, 2) * plot).tolist()
        return west, north, west + width, north + height

    def middle(self, plot: Plot) -> Point:
        west, north, east, south = self.bounds(plot)
        return (west + east) / 2, (north + south) / 2

    def gap(self, one: Plot, other: Plot) -> float:
        """The squares between two plots."""
        across = max(one.column - other.column - other.columns, other.column - one.column - one.columns, 0)
        return math.hypot(across, max(one.row - other.row - other.rows, other.row - one.row - one.rows, 0))

    def sight(self, one: Plot, other: Plot) -> float:
        """The share of the lines between two plots that are clear."""
        if one not in self._outlooks:
            # Every other corner looks, as on a chessboard.
            eyes = (each for each in self._corners_of(one).tolist() if sum(divmod(each, self.columns + 1)) % 2)
            self._outlooks[one] = np.mean([self._seen_from(each) for each in eyes], axis=0)
        return float(self._outlooks[one][self._corners_of(other)].mean())

    def _seen_from(self, corner: int) -> Flags:
        if corner not in self._sees:
            self._progress(0)
            x, y = self._corners[corner].tolist()
            sees = self._sees[corner] = np.ones(len(self._corners), bool)
            far = np.hypot(*((self._corners - (x, y)) / self._pitch).T) > _NEAR
            sees[far] = blocks_from(self._hiding, (x, y), self._corners[far]) == Block.NOTHING
        return self._sees[corner]

    def march(self, start: Point, end: Point) -> float:
        """Roughly the cost of the easiest way, as a share of the table's mean side. It is infinite if there is none."""
        board = self._grid.board
        cell = self._cell_at(start)
        if cell not in self._reaches:
            self._progress(0)
            self._reaches[cell] = March(self._grid, self._scenario.rules, cell, math.inf, None).reach
        cost = self._reaches[cell].get(self._cell_at(end), math.inf)
        return cost * board.cell / math.sqrt(board.width * board.height)


def zone_area(board: Board, bounds: Bounds) -> Geometry:
    """The ground of a zone in a box: a rectangle that a tape can find, or on a mat whole cells."""
    table = shapely.box(0, 0, board.width, board.height)
    if board.cells.on_mat:
        columns, rows = board.cells.cells_in(bounds)
        outlines = shapely.polygons(board.cells.outlines(np.column_stack([columns, rows])))
        box = shapely.box(*bounds)
        shares = shapely.area(shapely.intersection(outlines, box)) / shapely.area(outlines)
        chosen = board.cells.counts(columns, rows) & (shares > min(0.45, 0.8 * shares.max()))
        if chosen.any():
            return max(polygons_in(board.cells.area(columns[chosen], rows[chosen])), key=shapely.area)
    west, north, east, south = bounds
    corners = []
    for x, y in ((west, north), (east, south)):
        near_x, near_y = measures.on_the_tape(board, (x, y))
        corners += [x if x > board.width - EPSILON else near_x, y if y > board.height - EPSILON else near_y]
    return shapely.box(*np.round(corners, DIGITS).tolist()) & table


def zone_for(side: str, name: str, area: Geometry) -> Zone:
    outline, _holes = rings_of(area)
    return Zone(id=f"{side}-zone", name=name, side=side, outline=outline)


def muster_point(scenario: Content, area: Geometry) -> Point:
    """The place nearest to the middle of an area from which a unit can march, or else that middle."""
    board, grid, terrain = scenario.board, grid_of(scenario), terrain_of(scenario)
    columns, rows = board.cells.cells_in(area.bounds)
    counts = board.cells.counts(columns, rows)
    columns, rows = columns[counts], rows[counts]
    x, y = board.cells.centres(columns, rows)
    costs = np.where(terrain.passable[terrain.layers_at(x, y)], grid.costs[rows, columns], math.inf)
    good = np.flatnonzero(np.isfinite(costs) & shapely.contains_xy(area, x, y) & board.holds_each(x, y))
    if not len(good):
        room = terrain.passable_part(area)
        inside = (area if room.is_empty else room).representative_point()
        return round(inside.x, 3), round(inside.y, 3)
    # Open ground is worth a step aside, so that no unit starts in a house.
    best = good[(np.hypot(x - area.centroid.x, y - area.centroid.y) + 1.5 * board.cell * costs)[good].argmin()]
    return board.centre_of((int(columns[best]), int(rows[best])))
