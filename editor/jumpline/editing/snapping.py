"""Turning a pointer position into a round one."""

import math
from dataclasses import dataclass

import numpy as np

from jumpline.model.board import Board
from jumpline.model.geometry import DIGITS, Point, shifted
from jumpline.model.grids import Grid


@dataclass(frozen=True)
class Snap:
    step: float
    cells: Grid | None = None  # if it snaps to whole cells
    reach: float = 0.0  # within which a hex's centre, corners and the middles of its sides attract

    @classmethod
    def free(cls, pixel: float) -> "Snap":
        """No snapping, but no more decimals than the pointer can mean."""
        return cls(10.0 ** math.floor(math.log10(pixel)))

    @classmethod
    def to(cls, board: Board, cells: float, pixel: float) -> "Snap":
        """In steps of a share of a cell. Whole hexes only attract a point, or nothing smaller could be drawn."""
        if cells != 1:
            return cls(cells * board.cell)
        return cls(board.cell / 20 if board.cells.is_hex else board.cell, board.cells, 9 * pixel)

    def length(self, value: float) -> float:
        return round(round(value / self.step) * self.step, DIGITS) + 0.0

    def point(self, at: Point) -> Point:
        if self.cells and self.cells.is_hex:
            centre, corners = self.piece(at), self.cells.corners
            x, y = min(
                (centre + np.vstack([(0, 0), corners, (corners[1:] + corners[:-1]) / 2])).tolist(),
                key=lambda each: math.dist(each, at),
            )
            if math.dist((x, y), at) <= self.reach:
                return shifted((x, y), (0, 0))
        return self.length(at[0]), self.length(at[1])

    def shift(self, by: Point) -> Point:
        """A move that keeps a shape's place on the grid."""
        return shifted((0, 0), self.cells.whole_steps(by)) if self.cells else self.point(by)

    def piece(self, at: Point) -> Point:
        """A piece that snaps to whole cells belongs in the middle of one, not on a corner."""
        return self.cells.nearest_centre(at) if self.cells else self.point(at)
