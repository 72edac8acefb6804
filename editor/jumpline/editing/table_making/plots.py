"""The places where a zone could go, and a quick guess at how each would serve.

The table is ruled into about 18 × 12 squares, and a plot is a block of them. Sight between plots is guessed from the
corners of their squares, and marches from one flood of a coarse grid.
"""

import math
from collections.abc import Iterable
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
import shapely

from jumpline.editing.table_making.starts import places_in
from jumpline.model import measures
from jumpline.model.board import Board
from jumpline.model.content import Content
from jumpline.model.entities import Zone
from jumpline.model.geometry import DIGITS, EPSILON, Bounds, Flags, Floats, Geometry, Ints, Point, polygons_in, rings_of
from jumpline.model.ground import terrain_of
from jumpline.progress import Progress
from jumpline.rules.march.cells import grid_of
from jumpline.rules.march.moves import March
from jumpline.rules.sight.fans import seen_by_each
from jumpline.rules.sight.landscape import landscape_of, only_what_hides

_SQUARES = 216
_LEAST_SQUARES, _MOST_SQUARES = 8, 30  # along a side
_MOST_CELLS = 1500  # that are flooded
_RAYS = 240
_HIGH = 0.25  # the exposure that a hill adds to a plot
_DEPTH = 2  # squares
_LENGTHS = (1 / 2, 2 / 3)  # of an edge, since a zone must hold an army
_ROUND_A_SITE = ((4, 4), (5, 4), (4, 5))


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
        self._hills = shapely.STRtree([each.geometry for each in landscape_of(scenario).relief])
        self.is_high = cache(self._is_high)
        self.area = cache(lambda plot: zone_area(self.board, self.bounds(plot)).area)
        self._sees: dict[int, Flags] = {}
        self._sight_of = cache(lambda plot: np.array([self._sees[each] for each in self._eyes_of(plot)]))
        self._corners_of = cache(self._find_corners)
        self._costs_from = cache(self._flood)
        cell = max(self.board.cell, math.sqrt(math.prod(sides) / _MOST_CELLS))
        coarse = replace(scenario, board=replace(self.board, cell=cell))
        self._grid = grid_of(coarse if cell > self.board.cell else scenario)
        self._cell_at = cache(self._grid.board.cell_at)

    def along(self, edge: int) -> list[Plot]:
        """The plots on an edge: 0 is the top, and the rest follow clockwise."""
        span, depth = (self.rows, self.columns) if edge % 2 else (self.columns, self.rows)
        cells = 2 * self.board.cell / self._pitch[1 - edge % 2] if self.board.cells.on_mat else 0
        deep = min(max(_DEPTH, round(cells)), depth // 3)  # on a mat, two cells
        back = depth - deep if edge in (1, 2) else 0
        least, most = (math.ceil(share * span) for share in _LENGTHS)
        lengths = range(least, most + 1) if self.board.cells.on_mat else (least, most)  # more, to find like zones
        places = ((first, length) for length in lengths for first in range(span - length + 1))
        return self._dry(
            Plot(back, first, deep, length) if edge % 2 else Plot(first, back, length, deep) for first, length in places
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

    def _is_high(self, plot: Plot) -> bool:
        """Whether it reaches a hill. Even a brow between its corners sees over most screens."""
        return bool(self._hills.query(shapely.box(*self.bounds(plot)), "intersects").size)

    def is_open(self, at: Point) -> bool:
        """Whether a place is dry, with no piece on it."""
        terrain = terrain_of(self._scenario)
        return not terrain.layer_at(at) and bool(terrain.passable[0])

    def middle(self, plot: Plot) -> Point:
        west, north, east, south = self.bounds(plot)
        return (west + east) / 2, (north + south) / 2

    def gap(self, one: Plot, other: Plot) -> float:
        """The squares between two plots."""
        across = max(one.column - other.column - other.columns, other.column - one.column - one.columns, 0)
        return math.hypot(across, max(one.row - other.row - other.rows, other.row - one.row - one.rows, 0))

    def look_from(self, plots: Iterable[Plot]) -> None:
        """Works out what some plots see, all at once, which is far quicker than one by one."""
        self._progress(0)
        corners = sorted({corner for plot in plots for corner in self._eyes_of(plot)} - set(self._sees))
        if corners:
            hiding = only_what_hides(self._scenario, shapely.box(0, 0, self.board.width, self.board.height))
            eyes = [(x, y) for x, y in self._corners[corners].tolist()]
            x, y = self._corners.T
            seen = seen_by_each(hiding, eyes, x, y, _RAYS)
            self._sees.update(zip(corners, seen, strict=True))

    def _eyes_of(self, plot: Plot) -> list[int]:
        """Every other corner looks, as on a chessboard."""
        return [each for each in self._corners_of(plot).tolist() if sum(divmod(each, self.columns + 1)) % 2]

    def exposure(self, one: Plot, other: Plot) -> float:
        """From 0 to about 1, how much two plots see of each other. The first must have been looked from.

        It goes by the share that is seen, and by the share of lines that are clear, since a few are easily screened.
        """
        clear = self._sight_of(one)[:, self._corners_of(other)]
        shares = (np.count_nonzero(each) / each.size for each in (clear.any(axis=0), clear.any(axis=1), clear))
        there, back, lines = shares
        seen = (max(there, back) + math.sqrt(lines)) / 2
        return seen + _HIGH * (self.is_high(one) + self.is_high(other))

    def march(self, start: Geometry, end: Point) -> float:
        """Roughly the cost of the easiest way from a point, or from anywhere in an area. With none it is infinite.

        It is a share of the table's mean side.
        """
        board, (column, row) = self._grid.board, self._cell_at(end)
        return float(self._costs_from(start)[row, column]) * board.cell / math.sqrt(board.width * board.height)

    def _flood(self, start: Geometry) -> Floats:
        self._progress(0)
        cell = self._cell_at(start.representative_point().coords[0])
        starts = np.zeros(self._grid.costs.shape, bool)
        for column, row in places_in(self._grid.board, start) if start.area else [cell]:
            starts[row, column] = True
        return March(self._grid, self._scenario.rules, cell, math.inf, None).least_costs(starts)


@lru_cache(256)  # since every terrain that is tried has the same plots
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
