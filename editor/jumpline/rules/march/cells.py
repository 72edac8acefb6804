"""The terrain that each cell counts as."""

from __future__ import annotations

import math
from collections.abc import Container
from functools import cached_property
from itertools import pairwise

import numpy as np

from jumpline.model.board import Board
from jumpline.model.content import Content
from jumpline.model.geometry import EPSILON, Floats, Ints, Point, Polyline
from jumpline.model.grids import Cell
from jumpline.model.ground import Terrain, terrain_of
from jumpline.model.memo import by_identity


class CellGrid:
    """What it costs to enter each cell of a map.

    A shape claims the cells whose centre it covers, and a path those that its centre line runs in. The last wins.

    A stretch of path from one corner of a hex to the next is in neither hex. It claims the side between them, and
    `sides` holds what a step across that side costs at least: that of whatever is on top at its middle.
    """

    def __init__(self, terrain: Terrain) -> None:
        self.terrain, self.board = terrain, terrain.board
        self.cells = self.board.cells
        rows, columns = np.indices(self.cells.shape[::-1])
        x, y = self.cells.centres(columns, rows)
        self.layers: Ints = terrain.layers_at(x.ravel(), y.ravel()).reshape(x.shape)
        middles: dict[tuple[int, int], Point] = {}
        for layer, shape in enumerate(terrain.shapes, 1):
            if shape.path:
                sides = self.cells.sides_along(shape.course)
                middles.update(sides.values())
                claimed = _cells_along(self.board, shape.course, but=sides)[::-1]
                self.layers[claimed] = np.maximum(self.layers[claimed], layer)
        self.costs = np.where(terrain.passable, terrain.difficulty, math.inf)[self.layers]
        self.costs[~self.cells.counts(columns, rows)] = math.inf
        x, y = np.array(list(middles.values())).reshape(-1, 2).T
        self.side_layers = dict(zip(middles, terrain.layers_at(x, y).tolist(), strict=True))
        self.sides: dict[int, dict[int, float]] = {}  # by the indices of the hex left and the hex entered
        for (here, there), layer in self.side_layers.items():
            cost = float(terrain.difficulty[layer]) if terrain.passable[layer] else math.inf
            self.sides.setdefault(here, {})[there] = self.sides.setdefault(there, {})[here] = cost

    def side_cost(self, here: int, there: int) -> float:
        """What a step costs beyond its cell's terrain, for the side that it crosses."""
        if here not in self.sides or math.isinf(self.walled[there]):
            return 0.0
        return max(0.0, self.sides[here].get(there, 0.0) - self.walled[there])

    @cached_property
    def walled_array(self) -> Floats:
        """The costs by `Grid.index`, with a ring of barred cells round them, so that a search needs no bounds."""
        rows, columns = np.indices(self.costs.shape)
        costs = np.full(self.cells.index(*self.cells.shape) + 1 + max(self.cells.offsets), math.inf)
        costs[self.cells.index(columns, rows)] = self.costs
        return costs

    @cached_property
    def walled(self) -> list[float]:
        """`walled_array` as a list, which is quicker to read one cell at a time."""
        return self.walled_array.tolist()

    def index(self, cell: Cell) -> int:
        return self.cells.index(*cell)


def _cells_along(board: Board, path: Polyline, but: Container[int]) -> tuple[Ints, Ints]:
    """The cells that a path runs in. Each stretch between two grid lines lies in one, which its middle names."""
    edges = [((1.0, 0.0), np.array([0, board.width])), ((0.0, 1.0), np.array([0, board.height]))]
    lines = [((path.array @ normal).tolist(), across) for normal, across in (*board.cells.side_lines(), *edges)]
    middles = [np.zeros((0, 2))]
    only_touches = board.cells.tolerance + (10 + board.cell) * EPSILON  # rounding grows as a map is rescaled
    for n, (start, end) in enumerate(pairwise(path.array)):
        if n in but:
            continue
        cuts = [np.array([0.0, 1.0])]
        for distances, across in lines:
            a, b = distances[n : n + 2]
            crossed = across[slice(*across.searchsorted(sorted((a, b))))]
            cuts.append((crossed - a) / (b - a) if a != b else crossed[:0])
        shares = np.sort(np.concatenate(cuts))
        long_enough = np.diff(shares) * math.dist(start, end) > only_touches
        middles.append(start + np.outer((shares[:-1] + shares[1:])[long_enough] / 2, end - start))
    x, y = np.vstack(middles).T
    on_board = board.holds_each(x, y)
    return board.cells.cells_at(x[on_board], y[on_board])


@by_identity(lambda scenario: (terrain_of(scenario),))
def grid_of(scenario: Content) -> CellGrid:
    """The scenario's cells and their costs, which are kept while its map stays the same."""
    return CellGrid(terrain_of(scenario))
