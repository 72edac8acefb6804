"""The terrain that each cell counts as."""

from __future__ import annotations

import math
from functools import cached_property
from itertools import pairwise

import numpy as np

from jumpline.model.board import Board, Cell
from jumpline.model.content import Content
from jumpline.model.geometry import EPSILON, Ints, Polyline
from jumpline.model.ground import Terrain, terrain_of
from jumpline.model.memo import by_identity


class CellGrid:
    """A shape claims the cells whose centre it covers, and a path those that its centre line runs in. The last wins."""

    def __init__(self, terrain: Terrain) -> None:
        self.terrain, self.board = terrain, terrain.board
        y, x = (np.indices((self.board.rows, self.board.columns)) + 0.5) * self.board.cell
        self.layers: Ints = terrain.layers_at(x.ravel(), y.ravel()).reshape(x.shape)
        for layer, shape in enumerate(terrain.shapes, 1):
            if shape.path:
                columns, rows = _cells_along(self.board, shape.course)
                self.layers[rows, columns] = np.maximum(self.layers[rows, columns], layer)
        self.costs = np.where(terrain.passable, terrain.difficulty, math.inf)[self.layers]

    @cached_property
    def walled(self) -> list[float]:
        """The costs in one flat list, with a ring of barred cells round them, so that a search needs no bounds."""
        return np.pad(self.costs, 1, constant_values=math.inf).ravel().tolist()

    @cached_property
    def stride(self) -> int:
        return self.board.columns + 2

    def index(self, cell: Cell) -> int:
        return (cell[1] + 1) * self.stride + cell[0] + 1

    def cell(self, index: int) -> Cell:
        row, column = divmod(index, self.stride)
        return column - 1, row - 1


def _cells_along(board: Board, path: Polyline) -> tuple[Ints, Ints]:
    """Each stretch between two grid lines lies in one cell, which its middle names."""
    lines = [
        np.append(np.arange(count) * board.cell, size)
        for count, size in ((board.columns, board.width), (board.rows, board.height))
    ]
    middles = []
    for start, end in pairwise(path.array):
        cuts = [np.array([0.0, 1.0])]
        for a, b, across in zip(start, end, lines, strict=True):
            crossed = across[slice(*across.searchsorted(sorted((a, b))))]
            cuts.append((crossed - a) / (b - a) if a != b else crossed[:0])
        shares = np.sort(np.concatenate(cuts))
        long_enough = np.diff(shares) * math.dist(start, end) > EPSILON
        middles.append(start + np.outer((shares[:-1] + shares[1:])[long_enough] / 2, end - start))
    x, y = np.vstack(middles).T
    on_board = board.holds_each(x, y)
    columns, rows = (((each[on_board] + EPSILON) // board.cell).astype(int) for each in (x, y))
    return columns.clip(0, board.columns - 1), rows.clip(0, board.rows - 1)


@by_identity(lambda scenario: (terrain_of(scenario),))
def grid_of(scenario: Content) -> CellGrid:
    return CellGrid(terrain_of(scenario))
