"""How places on a board are found and told: with a tape, or by the names of the cells on its mat."""

import math
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from jumpline.model import measures
from jumpline.model.board import Board, cell_name, column_letters
from jumpline.model.geometry import Point, Polyline

_PIXELS_TO_A_FIGURE, _PIXELS_TO_A_NAME = 44, 30  # at least, along a ruler


class Tick(NamedTuple):
    """A mark on a ruler. A minor one has no text."""

    metres: float
    text: str


@dataclass(frozen=True)
class Ruling:
    """Places as a tape finds them."""

    board: Board

    @property
    def unit(self) -> str:
        """What the figures on a ruler count."""
        return self.board.table_unit

    def round_gap(self, least: float) -> float:
        """Metres, at least `least`, that are a round length on the table."""
        if self.board.table_unit == "in":
            return measures.round_length(self.board, least)
        return measures.round_step(self.board.on_table(least)) / self.board.on_table(1)

    def ticks(self, span: Point, pixel: float, axis: int) -> list[Tick]:
        """The marks on the ruler along an axis, over a span of metres, where a pixel is so many metres."""
        major = self.round_gap(_PIXELS_TO_A_FIGURE * pixel)
        parts = 5
        if self.unit == "in":
            inches = self.board.on_table(major)
            parts = 6 if inches >= 1 and round(inches) % 3 == 0 else 4
        step = major / parts
        return [
            Tick(n * step, "" if n % parts else measures.number(self.board.on_table(n * step), 3))
            for n in range(math.floor(span[0] / step), math.ceil(span[1] / step))
        ]

    def map_place(self, point: Point) -> str:
        """A place on the screen's map: its cell, and its measures from the edges at which the rulers start."""
        place = measures.from_edges(self.board, point, measures.TOP_LEFT)
        return f"{cell_name(self.board.cell_at(point))} · {place}" if self.board.holds(point) else place

    def way_length(self, way: Polyline, metres: float) -> str:
        """How long a way is, given its length in metres."""
        return measures.length(self.board, metres)


class MatRuling(Ruling):
    """Places by the names of the cells, which are there on the table."""

    @property
    def unit(self) -> str:
        return ""

    def ticks(self, span: Point, pixel: float, axis: int) -> list[Tick]:
        every = math.ceil(_PIXELS_TO_A_NAME * pixel / self.board.cell)
        x, y = self.board.centre_of((0, 0))  # along the first row or column, since the far edge is ragged
        first, last = (self.board.cell_at((x, each) if axis else (each, y))[axis] for each in span)
        return [self.tick(n, axis) for n in range(first - first % every, last + 1, every)]

    def tick(self, number: int, axis: int) -> Tick:
        """The mark of one column, or of one row if the axis is 1."""
        if axis:
            return Tick(self.board.centre_of((0, number))[1], str(number + 1))
        return Tick(self.board.centre_of((number, 0))[0], column_letters(number))

    def map_place(self, point: Point) -> str:
        return measures.from_edges(self.board, point, measures.TOP_LEFT)

    def way_length(self, way: Polyline, metres: float) -> str:
        grid = self.board.cells
        steps = sum(grid.distance(*pair) for pair in pairwise(map(grid.cell_at, way)))
        return f"{super().way_length(way, metres)} · {grid.words.count(steps).format(count=steps)}"


def ruling_of(board: Board) -> Ruling:
    """The way in which players find places on this board."""
    return MatRuling(board) if board.cells.on_mat else Ruling(board)
