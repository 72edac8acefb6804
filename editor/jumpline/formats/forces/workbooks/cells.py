"""A sheet's cells as a reader of any kind of workbook gathers them, and the rows of text that they make."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple

from jumpline.formats.forces.tables import MOST_ROWS, Line, Look, Sheet, column_letters, tidy
from jumpline.formats.forces.workbooks.number_formats import EPOCH_1900, show_number, show_text
from jumpline.i18n import _, few

FURTHEST_COLUMN = 1024
_MOST_FILLED_ROWS = 4 * MOST_ROWS  # since most may be filtered out
_MOST_CELLS = 600_000  # in a whole workbook, with those that are repeated or merged
_LETTERS_TO_A_CELL = 20  # a long text counts as several, since it may be stored once and shown in thousands


class TooLargeError(Exception):
    """A sheet holds more than any table of units does."""


class Merge(NamedTuple):
    """Merged cells, by their first and last rows and their first column."""

    top: int
    bottom: int
    column: int


class Allowance:
    """How many more cells may be read from a workbook, so that a small file cannot take long."""

    def __init__(self) -> None:
        self._left = _MOST_CELLS

    def spend(self, cells: int) -> None:
        """Count some cells as read. Raises TooLargeError, and counts none, if there are too many."""
        if cells > self._left:
            raise TooLargeError
        self._left -= cells


class SheetCells:
    """Only the cells that hold something are kept, so a far one costs nothing. Rows count from 1, columns from 0."""

    def __init__(self, allowance: Allowance, epoch: datetime = EPOCH_1900) -> None:
        self.allowance = allowance
        self._epoch = epoch
        self._texts: defaultdict[int, dict[int, str]] = defaultdict(dict)
        self._numbers: defaultdict[int, dict[int, float]] = defaultdict(dict)
        self._hidden_columns: set[int] = set()
        self.hidden_rows: set[int] = set()
        self.looks: defaultdict[int, Look] = defaultdict(Look)  # by row
        self.merges: list[Merge] = []

    def hide_columns(self, first: int, last: int) -> None:
        """Mark a run of columns as hidden. Raises TooLargeError."""
        columns = range(max(first, 0), min(last, FURTHEST_COLUMN) + 1)
        self.allowance.spend(len(columns))
        self._hidden_columns.update(columns)

    def put_value(self, row: int, column: int, value: str | float, number_format: str) -> None:
        """Keep what one of Excel's cells shows. Raises TooLargeError."""
        if isinstance(value, bool):
            self.put_text(row, column, str(value).upper())
        elif isinstance(value, str):
            self.put_text(row, column, show_text(value, number_format))
        else:
            self.put_text(row, column, show_number(value, number_format, self._epoch), value)

    def put_text(self, row: int, column: int, text: str, number: float | None = None) -> None:
        """Keep a cell's text, and any number behind it. Raises TooLargeError."""
        self.allowance.spend(len(text) // _LETTERS_TO_A_CELL)
        if not (text := tidy(text)):
            return
        self._texts[row][column] = text
        if number is not None:
            self._numbers[row][column] = number
        if column > FURTHEST_COLUMN or len(self._texts) > _MOST_FILLED_ROWS:
            raise TooLargeError

    def to_sheet(self) -> Sheet:
        """The rows that hold something, with hidden columns blank. Raises TooLargeError."""
        merged = self._copy_merged_cells_down()
        used = {column for row in self._texts.values() for column in row}
        width = max(used - self._hidden_columns, default=-1) + 1
        names: dict[int, str] = {}
        lines = []
        for number, texts in sorted(self._texts.items()):
            cells = [""] * width
            for column, text in texts.items():
                if column in self._hidden_columns:
                    names.setdefault(column, f"{column_letters(column)} ({text})")
                else:
                    cells[column] = text
            if any(cells):
                line = Line(number, tuple(cells), self._numbers[number], frozenset(merged[number]))
                lines.append(line._replace(is_hidden=number in self.hidden_rows, look=self.looks[number]))
        note = _("These columns are hidden, and were left out: {names}.")
        return Sheet(lines, (note.format(names=few(names.values(), 20)),) if names else ())

    def _copy_merged_cells_down(self) -> defaultdict[int, set[int]]:
        """Give a merged cell's text to each row beside it. Returns, by row, the columns that were so filled."""
        merged: defaultdict[int, set[int]] = defaultdict(set)
        rows = sorted(self._texts)
        for top, bottom, column in self.merges:
            if text := self._texts.get(top, {}).get(column):
                beside = rows[bisect_left(rows, top + 1) : bisect_right(rows, bottom)]
                self.allowance.spend(len(beside) * (1 + len(text) // _LETTERS_TO_A_CELL))
                for row in beside:
                    self._texts[row][column] = text
                    merged[row].add(column)
        return merged


class Tab(NamedTuple):
    """One of a workbook's sheets, which is read only if it shows."""

    name: str
    is_hidden: bool
    read: Callable[[Allowance], SheetCells]
