"""The kinds of value that only printing asks for."""

import itertools
import re
from functools import reduce
from typing import NamedTuple

from jumpline.formats.values import Number, Value
from jumpline.i18n import _
from jumpline.model.board import Board
from jumpline.model.geometry import Bounds, Point
from jumpline.model.measures import number_to_edit, parse_number

BLANKS = Number(0, 500, whole=True)  # dummy counters for each side


class PaperLength(NamedTuple):
    mm: float
    is_in_inches: bool  # as it was typed


class LengthOnPaper(Value):
    """A length on paper, typed in mm, cm or inches."""

    def parse(self, text: str) -> PaperLength:
        figure, unit = re.fullmatch(r'(?s)(.*?)\s*(mm|cm|in|"|)', text.lower()).groups()  # type: ignore[union-attr]
        return PaperLength(parse_number(figure) * {"cm": 10, "in": 25.4, '"': 25.4}.get(unit, 1), unit in ("in", '"'))


class PaperSize(Value):
    """A width and a height on paper, such as `40x8` or `1.5x0.5in`. Its value is in millimetres."""

    def parse(self, text: str) -> Point:
        found = re.fullmatch(r'([^x×*]*[0-9.,]) *(mm|cm|in|"|) *[x×*]([^x×*]*[0-9.,]) *(mm|cm|in|"|)', text.lower())
        if found is None:
            raise ValueError(_("Give a width and a height, such as 40x8, or 1.5x0.5in."))
        width, own_unit, height, unit = found.groups()
        length = LengthOnPaper()
        return length.parse(width + (own_unit or unit)).mm, length.parse(height + (unit or own_unit)).mm

    @staticmethod
    def text(value: Point) -> str:
        return " × ".join(map(number_to_edit, value))


class Numbering(Value):
    """The labels of a compass's directions."""

    def parse(self, text: str) -> tuple[str, ...]:
        labels = text.replace(",", " ").split()
        if len(labels) == 1:  # typed with no spaces
            labels = list(labels[0])
        if len(labels) not in (6, 8) or max(map(len, labels)) > 3:
            raise ValueError(
                _("Give eight short labels, or six for hexes, clockwise from the top, such as 8 9 6 3 2 1 4 7.")
            )
        return tuple(labels)


def _column_index(letters: str) -> int:
    """From 0 for A; AA follows Z."""
    return reduce(lambda number, letter: number * 26 + ord(letter) - ord("A") + 1, letters, 0) - 1


class Squares(Value):
    """Two opposite cells, such as `C3 H8`."""

    def parse(self, text: str) -> str:
        self.bounds(text, Board(width=1, height=1))
        return text.upper()

    @staticmethod
    def bounds(text: str, board: Board) -> Bounds:
        """The box round the cells between two opposite ones. Raises ValueError."""
        found = re.fullmatch(r"([A-Z]{1,4})([1-9][0-9]{0,6})(?:[-–:, ]+([A-Z]{1,4})([1-9][0-9]{0,6}))?", text.upper())
        if found is None:
            raise ValueError(_("Give two opposite cells, such as C3 H8."))
        letters, row, other_letters, other_row = found.groups()
        west, east = sorted([_column_index(letters), _column_index(other_letters or letters)])
        north, south = sorted([int(row) - 1, int(other_row or row) - 1])
        # Hexes are staggered, so those next to the corners may reach farthest.
        outermost = itertools.product(
            (west, min(west + 1, east), max(east - 1, west), east),
            (north, min(north + 1, south), max(south - 1, north), south),
        )
        return board.cells.bounds_of(outermost)
