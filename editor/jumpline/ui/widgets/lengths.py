"""Fields for lengths, which take any unit and show the table's own."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from jumpline.formats import schema
from jumpline.formats.values import Number
from jumpline.model.board import Board
from jumpline.model.measures import parse_length
from jumpline.ui.widgets.fields import SeveralNumbers, Typed
from jumpline.ui.widgets.form import Row
from jumpline.ui.widgets.points_table import PointsTable

_METRES, _INCHES = "(m)", "(in)"  # the same in every language


@dataclass(frozen=True, kw_only=True)
class Length(Number):
    """A length that is typed in any unit and shown in `unit`. Its value is in game metres."""

    scale: float
    unit: str

    def parse(self, text: str) -> float:
        return super().parse(repr(parse_length(text, self.scale, self.unit)))

    def shown(self, value: float) -> float:
        if self.unit == "m":
            return value if abs(value) < 1 else round(value, 2)
        return round(value / parse_length("1", self.scale, self.unit), 2)


def base_length(board: Board) -> Length:
    """The length of a stand, which is shown on the table, in the unit that its bases are measured in."""
    return Length(schema.SIZE.least, schema.SIZE.most, scale=board.scale, unit=board.table_unit)


def with_lengths(rows: Iterable[Row], board: Board) -> list[Row]:
    """The rows, with their lengths made to take any unit.

    A row whose label ends in "(m)" takes `6in` or `15cm` too, and on an inch table is in inches.
    """
    unit = "in" if board.table_unit == "in" else "m"

    def length(number: Number) -> Length:
        return Length(number.least, number.most, scale=board.scale, unit=unit)

    def with_length(row: Row) -> Row:
        field = row.field
        if isinstance(field, PointsTable):
            return replace(row, field=replace(field, each=length(field.each), unit=unit))
        if not row.label.endswith(_METRES):
            return row
        if isinstance(field, SeveralNumbers):
            field = replace(field, each=length(field.each))
        elif isinstance(field, Typed) and isinstance(field.value, Number):
            field = replace(field, value=length(field.value))
        return replace(row, field=field, label=row.label.removesuffix(_METRES) + (_INCHES if unit == "in" else _METRES))

    return [with_length(row) for row in rows]


@dataclass(frozen=True, kw_only=True)
class TableLength(Length):
    """A length whose value is on the table, in `unit`."""

    def parse(self, text: str) -> float:
        length = parse_length(text, self.scale, self.unit) / parse_length("1", self.scale, self.unit)
        return Number.parse(self, repr(round(length, 4)))

    def shown(self, value: float) -> float:
        return value
