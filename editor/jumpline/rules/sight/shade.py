"""The ground that is seen from some eyes, as a raster over the board."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from jumpline.model.board import Board
from jumpline.model.content import Content
from jumpline.model.geometry import Flags, Floats, Point
from jumpline.progress import Progress, unwatched
from jumpline.rules.sight.fans import seen_by_fans


class Fineness(NamedTuple):
    cells: int  # about so many cover the board
    rays: int  # from each eye


MOVING = Fineness(20_000, 360)  # for a shade that follows the pointer
MANY_EYES = Fineness(90_000, 720)
SHARP = Fineness(360_000, 2400)
_FEW_EYES = 12
_RAYS_AT_ONCE = 7500  # more would take more memory, and longer to cancel


@dataclass(frozen=True, eq=False)
class Shade:
    """Whether the middle of each cell is seen. The rows and columns cover the board exactly."""

    board: Board
    seen: Flags

    @property
    def share(self) -> float:
        """The share of the board that is seen."""
        return float(self.seen.mean())

    def seen_at(self, x: Floats, y: Floats) -> Flags:
        """Whether each point is seen. One off the board is judged by the nearest cell."""
        rows, columns = self.seen.shape
        row = (y * (rows / self.board.height)).astype(int).clip(0, rows - 1)
        column = (x * (columns / self.board.width)).astype(int).clip(0, columns - 1)
        return np.asarray(self.seen[row, column])


def shade_from(scenario: Content, eyes: Sequence[Point], fineness: Fineness, progress: Progress = unwatched) -> Shade:
    """Return the ground that any of the eyes sees."""
    board = scenario.board
    side = math.sqrt(board.width * board.height / fineness.cells)
    columns, rows = (min(max(1, round(length / side)), fineness.cells) for length in (board.width, board.height))
    x, y = np.meshgrid(
        (np.arange(columns) + 0.5) * board.width / columns, (np.arange(rows) + 0.5) * board.height / rows
    )
    seen = np.zeros((rows, columns), bool)
    at_once = max(1, _RAYS_AT_ONCE // fineness.rays)
    for first in range(0, len(eyes), at_once):
        progress(first / len(eyes))
        dead = ~seen
        seen[dead] = seen_by_fans(scenario, eyes[first : first + at_once], x[dead], y[dead], fineness.rays)
    return Shade(board, seen)


def fineness_for(eyes: Sequence[Point]) -> Fineness:
    """Return the finest that so many eyes can have without a long wait."""
    return SHARP if len(eyes) <= _FEW_EYES else MANY_EYES
