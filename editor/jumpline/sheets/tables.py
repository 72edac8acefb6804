"""A table as strips of marks, one for each row, which a page can be broken between."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from jumpline.drawing import paths
from jumpline.drawing.colours import Colour
from jumpline.drawing.fonts import Face
from jumpline.drawing.marks import Group, Ink, Mark
from jumpline.model.prose import Span, Spans, plain
from jumpline.sheets.blocks import SIGN, Row, Table
from jumpline.sheets.lines import broken, line_marks, width_of
from jumpline.sheets.pages import BLACK

SIZE, INDENT, PAD = 3.1, 3.0, 1.3
_LEADING, _MOST_LINES = 3.9, 20
_NUMBER = re.compile(r"[-+–]?[\d.,]*")


class Strip(NamedTuple):
    marks: list[Mark]
    height: float
    is_group: bool = False


def _lead(row: Row) -> float:
    return min(row.depth, 6) * INDENT + (SIGN[0] + 1.5 if row.sign else 0)


def column_widths(table: Table, width: float) -> list[float]:
    """Each gets what its text needs. If that is too much, the widest give way, down to their longest word."""
    if table.shares:
        return [width * share / sum(table.shares) for share in table.shares]
    wanted, least = [0.0] * len(table.head), [0.0] * len(table.head)
    for row in (Row(table.head, is_group=True), *table.rows):
        face: Face = "bold" if row.is_group else "sans"
        for column, cell in enumerate(row.cells):
            extra = 2 * PAD + 0.2 + (0 if column else _lead(row))
            word = (Span(max(plain(cell).split() or [""], key=len), any(span.bold for span in cell)),)
            least[column] = max(least[column], min(width_of(word, SIZE, face) + extra, width / 3))
            if column or not row.is_group or row.cells is table.head:
                wanted[column] = max(wanted[column], width_of(cell, SIZE, face) + extra)
    wanted = list(map(max, wanted, least))
    if sum(wanted) <= width:
        spare = (width if sum(wanted) > 0.3 * width else width / 2) - sum(wanted)
        return [each + spare * (each / sum(wanted) + 1 / len(wanted)) / 2 for each in wanted]
    low, high = 0.0, width
    for _step in range(20):
        cap = (low + high) / 2
        widths = [max(min(each, cap), floor) for each, floor in zip(wanted, least, strict=True)]
        low, high = (low, cap) if sum(widths) > width else (cap, high)
    return [each * width / sum(widths) for each in widths]


def numeric_columns(table: Table) -> list[bool]:
    def is_numeric(cells: list[str]) -> bool:
        return any(cells) and all(map(_NUMBER.fullmatch, cells))

    return [n > 0 and is_numeric([plain(row.cells[n]) for row in table.rows]) for n in range(len(table.head))]


def spanned(row: Row) -> int:
    """How many columns its first cell takes: a group's runs on over the empty ones."""
    return next((n for n, cell in enumerate(row.cells) if n and cell), len(row.cells)) if row.is_group else 1


def strips(table: Table, width: float, band: Colour) -> tuple[Strip, list[Strip]]:
    """The headings, and the rows. A row too tall for a page is several strips."""
    widths, numeric = column_widths(table, width), numeric_columns(table)
    widest = [
        max(width_of(row.cells[n], SIZE, "bold") for row in (Row(table.head), *table.rows)) + 0.01 if numeric[n] else 0
        for n in range(len(widths))
    ]
    lefts, width = [sum(widths[:n]) for n in range(len(widths))], sum(widths)

    def lines_of(cell: Spans, left: float, room: float, face: Face, widest: float = 0) -> Sequence[list[Mark]]:
        """Numbers are set to the right of the `widest` in their column, so that their digits line up."""
        lines = broken(cell, max(room - 2 * PAD, 3), SIZE, face)
        spare = [
            max(min(widest, room - 2 * PAD) - width_of((Span(each[0].text),), SIZE, face), 0) if each else 0
            for each in lines
        ]
        return [line_marks(line, left + PAD + more, 0, SIZE, BLACK) for line, more in zip(lines, spare, strict=True)]

    def set_row(row: Row, is_head: bool = False) -> list[Strip]:
        face: Face = "bold" if is_head or row.is_group else "sans"
        lead, first = _lead(row), spanned(row)
        columns = [lines_of(row.cells[0], lead, sum(widths[:first]) - lead, face)]
        columns += [lines_of(row.cells[n], lefts[n], widths[n], face, widest[n]) for n in range(first, len(widths))]
        lines = [
            [mark for each in columns for line in each[n : n + 1] for mark in line]
            for n in range(max(1, *map(len, columns)))
        ]
        lines += lines_of(row.remark, lead, width - lead, "italic")
        found = []
        for start in range(0, len(lines), _MOST_LINES):
            part = lines[start : start + _MOST_LINES]
            height = max(len(part) * _LEADING + 1.7, SIGN[1] + 1 if row.sign else 0, 0 if is_head else table.blanks)
            marks: list[Mark] = [Ink(paths.box(0, 0, width, height), band)] if is_head else []
            marks += [Group(line, (0, 2.9 + n * _LEADING)) for n, line in enumerate(part)]
            rules = [[(0, height), (width, height)], *([(x, 0), (x, height)] for x in (*lefts, width) if table.blanks)]
            marks.append(Ink(paths.strokes(rules), line=BLACK if is_head or row.is_group else "#a0a0a0", width=0.15))
            if row.sign and not start:
                marks.append(Group([row.sign], (lead - SIGN[0] - 0.5, 0.5)))
            found.append(Strip(marks, height, row.is_group))
        return found

    return set_row(Row(table.head), True)[0], [strip for row in table.rows for strip in set_row(row)]
