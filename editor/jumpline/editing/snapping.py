"""Turning a pointer position into a round one."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from jumpline.i18n import _
from jumpline.model.board import Board
from jumpline.model.geometry import DIGITS, Point, shifted
from jumpline.model.grids import Grid
from jumpline.model.measures import length


@dataclass(frozen=True)
class Snap:
    """How positions are rounded: to a step in metres, or to the cells of a grid."""

    step: float
    cells: Grid | None = None  # if it snaps to whole cells
    reach: float = 0.0  # within which the grid's `snap_points` attract

    @classmethod
    def free(cls, pixel: float) -> "Snap":
        """No snapping, but no more decimals than the pointer can mean."""
        return cls(10.0 ** math.floor(math.log10(pixel)))

    @classmethod
    def to(cls, board: Board, cells: float, pixel: float) -> "Snap":
        """Snapping in steps of a share of a cell. For whole cells, the grid says how."""
        if cells != 1:
            return cls(cells * board.cell)
        return cls(board.cells.snap_step, board.cells, 9 * pixel)

    def length(self, value: float) -> float:
        return round(round(value / self.step) * self.step, DIGITS) + 0.0

    def point(self, at: Point) -> Point:
        """Where a point of a shape goes."""
        attracting = self.cells.snap_points(at) if self.cells else []
        nearest = min(attracting, key=lambda each: math.dist(each, at), default=None)
        if nearest and math.dist(nearest, at) <= self.reach:
            return round(nearest[0], DIGITS) + 0.0, round(nearest[1], DIGITS) + 0.0
        return self.length(at[0]), self.length(at[1])

    def shift(self, by: Point) -> Point:
        """A move that keeps a shape's place on the grid."""
        return shifted((0, 0), self.cells.whole_steps(by)) if self.cells else self.point(by)

    def piece(self, at: Point) -> Point:
        """Where a piece goes. With whole cells, that is the middle of one, not a corner."""
        return self.cells.nearest_centre(at) if self.cells else self.point(at)


class SnapStep(NamedTuple):
    """A step that the pointer can snap to."""

    cells: float  # 0 for no snapping
    title: str


def snap_steps(board: Board) -> dict[str, SnapStep]:
    """The steps that suit a board, from none to whole cells, under names that hold for any board."""
    if board.table_unit == "in":
        parts = [inches / board.on_table(board.cell) for inches in (0.25, 0.5, 1)]
    else:
        parts = [0.05, 0.1, 0.5]
    finest, fine, coarse = (SnapStep(part, length(board, part * board.cell, exact=True)) for part in parts)
    whole = SnapStep(1.0, board.cells.words.cells)
    return {"off": SnapStep(0.0, _("Off")), "finest": finest, "fine": fine, "coarse": coarse, "cells": whole}
