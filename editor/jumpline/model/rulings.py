"""How places on a board are found and told: with a tape, or by the names of the cells on its mat."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.board import Board, cell_name, column_letters
from jumpline.model.entities import Shape
from jumpline.model.geometry import Point, Polyline
from jumpline.model.grids import Cell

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

    def plan_label(self, point: Point) -> str:
        """What the set-up plan writes at a point."""
        return measures.in_a_row(measures.tape_figure(self.board, each) for each in point)

    def edge_label(self, point: Point) -> str:
        """What the set-up plan writes at a point on an edge, where one figure is enough."""
        x, y = point
        is_on_a_side = min(x, self.board.width - x) < min(y, self.board.height - y)
        return measures.tape_figure(self.board, y if is_on_a_side else x)

    @property
    def plan_note(self) -> str:
        """The small print that says how to read the set-up plan."""
        left, _right, top, _bottom = measures.edge_names(self.board)
        return _(
            "Measures are in {unit}, from the {across} edge and then from the {down} edge. Those in bold are to the"
            " middle of what they mark."
        ).format(unit=self._unit_name, across=left, down=top)

    @property
    def _unit_name(self) -> str:
        return _("inches") if self.board.table_unit == "in" else _("centimetres")

    @property
    def sizes_heading(self) -> str:
        """The heading over the pieces' sizes, in the list of those needed."""
        return _("Sizes")

    def tiles_of(self, shapes: Iterable[Shape]) -> list[Cell]:
        """The cells by which these shapes are laid on the table. With none, they are laid by their sizes."""
        return []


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

    def plan_label(self, point: Point) -> str:
        return cell_name(self.board.cell_at(point))

    def edge_label(self, point: Point) -> str:
        return self.plan_label(point)

    @property
    def plan_note(self) -> str:
        size = measures.length(self.board, self.board.cell, exact=True)
        note = _("Hexes are {size} across the flats. Other measures are in {unit}.")
        return note.format(size=size, unit=self._unit_name)

    @property
    def sizes_heading(self) -> str:
        return _("Hexes or sizes")

    def tiles_of(self, shapes: Iterable[Shape]) -> list[Cell]:
        # Those whose centres they cover. A river along hexsides has none.
        grid = self.board.cells
        found = set[Cell]()
        for shape in shapes:
            columns, rows = grid.cells_in(shape.bounds)
            covered = shape.holds(*grid.centres(columns, rows))
            found.update(zip(columns[covered].tolist(), rows[covered].tolist(), strict=True))
        return sorted(found)


def ruling_of(board: Board) -> Ruling:
    """The way in which players find places on this board."""
    return MatRuling(board) if board.cells.on_mat else Ruling(board)
