"""A table as strips of marks, one for each row, which a page can be broken between."""

import re
from typing import NamedTuple

from jumpline.drawing import paths
from jumpline.drawing.colours import Colour
from jumpline.drawing.fonts import Face, text_width
from jumpline.drawing.marks import Group, Ink, Mark
from jumpline.model.geometry import Point
from jumpline.model.prose import Alignment, Span, Spans, plain_text
from jumpline.sheets.blocks import SIGN, Row, Table
from jumpline.sheets.lines import break_lines, draw_line, line_width, width_of
from jumpline.sheets.pages import BLACK

INDENT = 3.0  # millimetres, for each level of a row's depth
DEEPEST = 6  # levels of indent
_SIZE, _PAD, _LEADING = 3.1, 1.3, 3.9  # millimetres
_MOST_LINES = 20  # in one strip
_NUMBER = re.compile(r"[-+–]?[\d.,]*")


class Strip(NamedTuple):
    """A row that has been drawn, or a part of a very tall one."""

    marks: list[Mark]
    height: float
    is_group: bool = False


def _indent_of(row: Row) -> float:
    return min(row.depth, DEEPEST) * INDENT + (SIGN[0] + 1.5 if row.sign else 0)


def column_widths(table: Table, width: float) -> list[float]:
    """Shares a width among the columns.

    Each gets what its text needs. If that is too much, the widest give way, down to their longest word.
    """
    if table.shares:
        return [width * share / sum(table.shares) for share in table.shares]
    wanted, least = _measure_columns(table, width / 3)
    if sum(wanted) > width:
        return _narrow_columns(wanted, least, width)
    if sum(wanted) <= 0.3 * width:  # a small table would look lost across the whole page
        width /= 2
    spare = width - sum(wanted)
    return [each + spare * (each / sum(wanted) + 1 / len(wanted)) / 2 for each in wanted]


def _measure_columns(table: Table, longest_word: float) -> tuple[list[float], list[float]]:
    """The width at which each column breaks no line, and the width at which it breaks no word."""
    wanted = [0.0] * len(table.head)
    least = [0.0] * len(table.head)
    head = Row(table.head, is_group=True)
    for row in (head, *table.rows):
        face: Face = "bold" if row.is_group else "sans"
        for column, cell in enumerate(row.cells):
            extra = 2 * _PAD + 0.2 + (0 if column else _indent_of(row))
            least[column] = max(least[column], min(width_of(_longest_word(cell), _SIZE, face) + extra, longest_word))
            runs_on = column == 0 and row.is_group and row is not head
            if not runs_on:
                wanted[column] = max(wanted[column], width_of(cell, _SIZE, face) + extra)
    return list(map(max, wanted, least)), least


def _longest_word(cell: Spans) -> Spans:
    word = max(plain_text(cell).split(), key=len, default="")
    return (Span(word, bold=any(span.bold for span in cell)),)


def _narrow_columns(wanted: list[float], least: list[float], width: float) -> list[float]:
    """Finds, by halving, the cap on a column's width at which they all just fit."""
    low, high = 0.0, width
    for _step in range(20):
        cap = (low + high) / 2
        widths = [max(min(each, cap), floor) for each, floor in zip(wanted, least, strict=True)]
        if sum(widths) > width:
            high = cap
        else:
            low = cap
    return [each * width / sum(widths) for each in widths]


def numeric_columns(table: Table) -> list[bool]:
    """Whether each column holds only numbers. The first names the rows, and never counts as one."""

    def is_numeric(cells: list[str]) -> bool:
        return any(cells) and all(map(_NUMBER.fullmatch, cells))

    return [n > 0 and is_numeric([plain_text(row.cells[n]) for row in table.rows]) for n in range(len(table.head))]


def first_cell_span(row: Row) -> int:
    """How many columns a row's first cell takes: a group's runs on over the empty ones."""
    if not row.is_group:
        return 1
    return next((n for n, cell in enumerate(row.cells) if n and cell), len(row.cells))


def draw_table(table: Table, width: float, band: Colour) -> tuple[Strip, list[Strip]]:
    """Draws the headings, on a band of colour, and the rows. A row too tall for a page is several strips."""
    columns = _Columns(table, width)
    head, *rest = columns.draw_row(Row(table.head), band)
    return head, rest + [strip for row in table.rows for strip in columns.draw_row(row)]


def _draw_cell(
    cell: Spans, left: float, width: float, face: Face, widest_number: float = 0, alignment: Alignment = ""
) -> list[list[Mark]]:
    """The marks of each line. Numbers end where the widest in their column does, so that their digits line up."""
    room = width - 2 * _PAD
    lines = []
    for line in break_lines(cell, max(room, 3), _SIZE, face):
        spare = 0.0
        if alignment:
            spare = max(room - line_width(line, _SIZE), 0) * {"left": 0, "center": 0.5, "right": 1}[alignment]
        elif line and widest_number:
            spare = max(min(widest_number, room) - text_width(line[0].text, _SIZE, face), 0)
        lines.append(draw_line(line, left + _PAD + spare, 0, _SIZE, BLACK))
    return lines


class _Columns:
    """A table's columns, once they are measured."""

    def __init__(self, table: Table, width: float) -> None:
        self._blanks = table.blanks
        self._alignments = table.alignments or [""] * len(table.head)
        self._widths = column_widths(table, width)
        self._width = sum(self._widths)
        self._lefts = [sum(self._widths[:n]) for n in range(len(self._widths))]
        rows = (Row(table.head), *table.rows)
        self._widest_numbers = [
            max(width_of(row.cells[n], _SIZE, "bold") for row in rows) + 0.01 if is_numeric else 0
            for n, is_numeric in enumerate(numeric_columns(table))
        ]

    def draw_row(self, row: Row, band: Colour | None = None) -> list[Strip]:
        """Draws a row as strips. The one that is given a `band` is the headings."""
        is_strong = band is not None or row.is_group
        lines = self._draw_text(row, "bold" if is_strong else "sans")
        least_height = max(SIGN[1] + 1 if row.sign else 0, 0 if band else self._blanks)
        strips = []
        for start in range(0, len(lines), _MOST_LINES):
            part = lines[start : start + _MOST_LINES]
            height = max(len(part) * _LEADING + 1.7, least_height)
            marks: list[Mark] = [Ink(paths.box(0, 0, self._width, height), band)] if band else []
            marks += [Group(line, (0, 2.9 + n * _LEADING)) for n, line in enumerate(part)]
            marks.append(self._draw_rules(height, BLACK if is_strong else "#a0a0a0"))
            strips.append(Strip(marks, height, row.is_group))
        if row.sign:
            strips[0].marks.append(Group([row.sign], (_indent_of(row) - SIGN[0] - 0.5, 0.5)))
        return strips

    def _draw_text(self, row: Row, face: Face) -> list[list[Mark]]:
        """The marks of each line of a row, across all its cells, and then those of its remark."""
        indent = _indent_of(row)
        span = first_cell_span(row)
        cells = [_draw_cell(row.cells[0], indent, sum(self._widths[:span]) - indent, face, 0, self._alignments[0])]
        for n in range(span, len(self._widths)):
            place = self._lefts[n], self._widths[n]
            cells.append(_draw_cell(row.cells[n], *place, face, self._widest_numbers[n], self._alignments[n]))
        lines: list[list[Mark]] = [[] for _line in range(max(1, *map(len, cells)))]
        for cell in cells:
            for n, marks in enumerate(cell):
                lines[n] += marks
        return lines + _draw_cell(row.remark, indent, self._width - indent, "italic")

    def _draw_rules(self, height: float, colour: Colour) -> Mark:
        rules: list[list[Point]] = [[(0, height), (self._width, height)]]
        if self._blanks:
            rules += [[(x, 0), (x, height)] for x in (*self._lefts, self._width)]
        return Ink(paths.strokes(rules), line=colour, width=0.15)
