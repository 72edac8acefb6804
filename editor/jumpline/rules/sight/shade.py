"""The ground that is seen from some eyes, as a raster over the board."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from jumpline.model.board import Board
from jumpline.model.content import Content
from jumpline.model.entities import Zone
from jumpline.model.geometry import Flags, Floats, Ints, Point
from jumpline.progress import Progress, unwatched
from jumpline.rules.sight.fans import seen_by_fans
from jumpline.rules.sight.landscape import landscape_of


class Fineness(NamedTuple):
    cells: int  # about so many cover the board
    rays: int  # from each eye


MOVING = Fineness(20_000, 360)  # for a shade that follows the pointer
MANY_EYES = Fineness(90_000, 720)
SHARP = Fineness(360_000, 2400)
_FEW_EYES = 12
_TOO_MANY_TO_CHECK = 20_000  # pieces of border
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
        return np.asarray(self.seen[_cells_at(self.board, self.seen.shape, x, y)])

    def middles(self) -> tuple[Floats, Floats]:
        """The x and the y of each cell's middle, row after row."""
        return _middles(self.board, *self.seen.shape)

    def with_zones(self, zones: Sequence[Zone]) -> "Shade":
        """This, and all of the zones that its eyes stand for, since a man may be anywhere in those."""
        if not zones:
            return self
        x, y = self.middles()
        seen = np.logical_or.reduce([self.seen.ravel(), *(zone.holds(x, y) for zone in zones)])
        return Shade(self.board, seen.reshape(self.seen.shape))


def _cells_at(board: Board, shape: tuple[int, ...], x: Floats, y: Floats) -> tuple[Ints, Ints]:
    rows, columns = shape
    row = (y * (rows / board.height)).astype(int).clip(0, rows - 1)
    return row, (x * (columns / board.width)).astype(int).clip(0, columns - 1)


def _middles(board: Board, rows: int, columns: int) -> tuple[Floats, Floats]:
    x, y = np.meshgrid(
        (np.arange(columns) + 0.5) * board.width / columns, (np.arange(rows) + 0.5) * board.height / rows
    )
    return x.ravel(), y.ravel()


def shade_from(
    scenario: Content,
    eyes: Sequence[Point],
    fineness: Fineness,
    progress: Progress = unwatched,
    only: tuple[Floats, Floats] | None = None,
) -> Shade:
    """Return the ground that any of the eyes sees. If `only` some points matter, other cells are left unseen."""
    board = scenario.board
    side = math.sqrt(board.width * board.height / fineness.cells)
    columns, rows = (min(max(1, round(length / side)), fineness.cells) for length in (board.width, board.height))
    x, y = _middles(board, rows, columns)
    seen = np.full(rows * columns, only is None)
    if only:
        seen.reshape(rows, columns)[_cells_at(board, (rows, columns), *only)] = True
    seen[seen] = seen_from(scenario, eyes, x[seen], y[seen], fineness.rays, progress)
    return Shade(board, seen.reshape(rows, columns))


def seen_from(scenario: Content, eyes: Sequence[Point], x: Floats, y: Floats, rays: int, progress: Progress) -> Flags:
    """Return whether any of the eyes sees each point."""
    # What each eye wrongly sees at a shadow's edge adds up over many.
    checked = len(eyes) > _FEW_EYES and len(landscape_of(scenario).borders) < _TOO_MANY_TO_CHECK
    seen = np.zeros(len(x), bool)
    at_once = max(1, _RAYS_AT_ONCE // rays)
    for first in range(0, len(eyes), at_once):
        progress(first / len(eyes))
        dead = ~seen
        seen[dead] = seen_by_fans(scenario, eyes[first : first + at_once], x[dead], y[dead], rays, checked=checked)
    return seen


def fineness_for(eyes: Sequence[Point]) -> Fineness:
    """Return the finest that so many eyes can have without a long wait."""
    return SHARP if len(eyes) <= _FEW_EYES else MANY_EYES
