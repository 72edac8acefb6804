"""The kinds of value that only printing asks for."""

import itertools
import re
from functools import reduce

from jumpline.formats.values import Value
from jumpline.i18n import _
from jumpline.model.board import Board
from jumpline.model.geometry import Bounds
from jumpline.model.measures import parse_number


class Millimetres(Value):
    def parse(self, text: str) -> float:
        figure, unit = re.fullmatch(r'(?s)(.*?)\s*(mm|cm|in|"|)', text.lower()).groups()  # type: ignore[union-attr]
        return parse_number(figure) * {"cm": 10, "in": 25.4, '"': 25.4}.get(unit, 1)


class Numbering(Value):
    def parse(self, text: str) -> tuple[str, ...]:
        labels = text.replace(",", " ").split()
        labels = list(labels[0]) if len(labels) == 1 else labels
        if len(labels) not in (6, 8) or max(map(len, labels)) > 3:
            raise ValueError(
                _("Give eight short labels, or six for hexes, clockwise from the top, such as 8 9 6 3 2 1 4 7.")
            )
        return tuple(labels)


class Squares(Value):
    """Two opposite cells, such as `C3 H8`."""

    def parse(self, text: str) -> str:
        self.bounds(text, Board(width=1, height=1))
        return text.upper()

    @staticmethod
    def bounds(text: str, board: Board) -> Bounds:
        found = re.fullmatch(r"([A-Z]{1,4})([1-9][0-9]{0,6})(?:[-–:, ]+([A-Z]{1,4})([1-9][0-9]{0,6}))?", text.upper())
        if found is None:
            raise ValueError(_("Give two opposite cells, such as C3 H8."))
        columns = [
            reduce(lambda sum, letter: sum * 26 + ord(letter) - 64, each, 0)
            for each in (found[1], found[3] or found[1])
        ]
        rows = [int(found[2]), int(found[4] or found[2])]
        (west, east), (north, south) = ((min(each) - 1, max(each) - 1) for each in (columns, rows))
        # Hexes are staggered, so those next to the corners may reach farthest.
        outermost = itertools.product(
            (west, min(west + 1, east), max(east - 1, west), east),
            (north, min(north + 1, south), max(south - 1, north), south),
        )
        return board.cells.bounds_of(outermost)
