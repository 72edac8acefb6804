"""Splitting the text of a spreadsheet into rows and cells, whatever separates them."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from jumpline.formats.decoding import read_text
from jumpline.formats.forces.words import is_heading
from jumpline.i18n import _
from jumpline.problems import InputError, Problem

MOST_ROWS = 5000
MOST_COLUMNS = 100
NO_STORED_VALUE = "#FORMULA?"  # stands in the cell of a formula that was never worked out
_SEPARATORS = "\t;|,"  # a tie goes to the earlier, since commas are also found in names and numbers
_SAMPLE = 20_000  # letters that decide the separator
_DEFUSED = re.compile(r"^'(?='*[-=+@])")  # so that a spreadsheet would not run it as a formula
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\x1a\0"))


class Look(NamedTuple):
    """How a cell is formatted."""

    indent: int = 0
    size: float = 0
    is_bold: bool = False


class Line(NamedTuple):
    number: int  # of the row, as a spreadsheet counts
    cells: tuple[str, ...]
    numbers: Mapping[int, float] = {}  # by column, what a workbook holds behind the text
    merged: frozenset[int] = frozenset()  # the columns in which its cell is the lower part of one above
    is_hidden: bool = False
    look: Look = Look()  # of its first filled cell

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class Sheet(NamedTuple):
    lines: Sequence[Line]
    notes: tuple[str, ...] = ()  # on what was left out of it
    fault: str = ""  # why it could not be read


class TableFile(NamedTuple):
    """The rows of a workbook's sheets, by name, or of a text file, as one sheet with no name."""

    sheets: dict[str, Sheet]
    warnings: tuple[Problem, ...] = ()
    guess: str | None = None  # the encoding, if it was only guessed


def read_text_table(path: Path, encoding: str | None, is_heading: Callable[[str], bool] = is_heading) -> TableFile:
    """Read a CSV file or the like. Raises InputError."""
    decoded = read_text(path, encoding)
    lines, _separator = split_table(decoded.text, is_heading)
    return TableFile({"": Sheet(lines)}, decoded.warnings, decoded.guess)


def column_letters(column: int) -> str:
    """What a spreadsheet calls a column: A for the first, and AA after Z."""
    before, last = divmod(column, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)


def tidy(cell: str) -> str:
    """A cell's text on one line, without invisible characters."""
    return unicodedata.normalize("NFC", " ".join(cell.translate(_INVISIBLE).split()))


def split_table(text: str, is_heading: Callable[[str], bool] = is_heading) -> tuple[list[Line], str]:
    """Split text into the rows that are not blank, and say which separator it has. Raises InputError."""
    text = text.translate(_INVISIBLE).replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if re.match(r"\s*(<[?!\w][^\n]*>\s*(<|$)|[{\[]\s*[\"{])", text):
        raise InputError(_("This is XML or JSON, not a table. Save the list as a spreadsheet or as CSV."))

    def merit(separator: str) -> tuple[int, int]:
        lines = _lines(text[:_SAMPLE], separator)
        widths = Counter(len(line.cells) for line in lines if len(line.cells) > 1)
        headings = (sum(map(is_heading, line.cells)) for line in lines if len(line.cells) > 1)
        most = max(headings, default=0)
        # With no headings to go by, a separator has to be on most rows: a list of names has a comma here and there.
        steady = max(widths.values(), default=0)
        return most, steady if most or steady * 2 > len(lines) else 0

    try:
        if stated := re.match(r'"?sep=(.)"?[,;\t]*\n', text, re.IGNORECASE):
            separator = stated[1]
            text = text[stated.end() :]
        else:
            separator = max(_SEPARATORS, key=merit)
        return _lines(text, separator, checked=True), separator
    except (csv.Error, ValueError) as error:
        raise InputError(_("This text cannot be read as a table.")) from error


def _lines(text: str, separator: str, *, checked: bool = False) -> list[Line]:
    lines = []
    for number, cells in enumerate(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True), 1):
        # A cell may have a line break, but one that runs on over separators has swallowed the rows below it.
        if checked and any("\n" in cell and _is_never_closed(cell, separator, text) for cell in cells):
            raise InputError(Problem(_("A quotation mark is opened here and never closed."), line=number))
        line = Line(number, tuple(tidy(_DEFUSED.sub("", cell)) for cell in cells))
        if not all(re.fullmatch(r"[-:=+]{3,}", cell) for cell in line.filled):  # blank, or a forum table's rule
            lines.append(line)
    return lines


def _is_never_closed(cell: str, separator: str, text: str) -> bool:
    return not re.search(re.escape(cell.replace('"', '""')) + f'" *({re.escape(separator)}|\n|$)', text)
