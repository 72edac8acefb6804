"""A table as the JSON that the templates read: its columns measured, and its rows tied so that none stands alone."""

from collections.abc import Sequence

from jumpline.model.prose import plain_text
from jumpline.sheets import tables
from jumpline.sheets.blocks import Row, Table
from jumpline.sheets.typeset.pictures import POINT, Json, PictureFiles
from jumpline.sheets.typeset.text_json import spans_json, width_of

TALL = 9  # lines, of a row that may be split
_LEAST_TYPE = 0.72  # of its usual size
_LEADING = 1.17  # ems


def table_json(table: Table, width: float, size: float, pictures: PictureFiles, whole_within: float = 0) -> Json:
    """Return the table for that width in millimetres. Its type is made smaller sooner than break words.

    It is never split if its height is `whole_within` so many millimetres.
    """
    size = fitting_size(table, width, size)
    widths = tables.column_widths(table, width, size)
    is_figure = tables.numeric_columns(table)
    alignments = table.alignments or [""] * len(widths)
    lines = [count_lines(row, widths, size) for row in table.rows]
    rows = [_row_json(row, widths, size, pictures) for row in table.rows]
    is_short = sum(_height(count, size) for count in (1, *lines)) <= whole_within
    for row, count, ties in zip(rows, lines, tie_rows(table.rows, lines, is_short=is_short), strict=True):
        row |= {"ties": ties, "is_tall": count > TALL and not is_short, "is_blank": count == 1}
    return {
        "kind": "table",
        "size": size,
        "widths": widths,
        "alignments": [
            chosen or ("right" if figure else "left") for chosen, figure in zip(alignments, is_figure, strict=True)
        ],
        "right_pads": [
            _figures_pad(table, n, widths[n], size) if is_figure[n] and not alignments[n] else 0
            for n in range(len(widths))
        ],
        "head": [spans_json(cell, room - 2 * tables.PAD, size) for cell, room in zip(table.head, widths, strict=True)],
        "has_head": any(table.head),
        "has_tall_head": count_lines(Row(table.head), widths, size) > TALL,
        "rows": rows,
        "blanks": table.blanks,
    }


def fitting_size(table: Table, width: float, size: float) -> float:
    """Return that size of type, or a smaller one if the table's words would otherwise be broken."""
    least = tables.least_width(table, size)
    return size * max(_LEAST_TYPE, 0.96 * width / least) if least > width else size


def row_heights(table: Table, width: float, size: float) -> list[float]:
    """Return each row's height in millimetres, a little over rather than under."""
    widths = tables.column_widths(table, width, size)
    return [_height(count_lines(row, widths, size), size) for row in table.rows]


def _height(lines: int, size: float) -> float:
    return (lines * _LEADING + 0.8) * size * POINT


def count_lines(row: Row, widths: Sequence[float], size: float) -> int:
    """Estimate the lines that a row takes, with its remark."""

    def lines_in(text: str, room: float) -> int:
        widths = (width_of(line, size) / max(room - 2 * tables.PAD, 2) for line in text.split("\n"))
        return sum(1 if share <= 1 else int(share * 1.25) + 1 for share in widths)

    rooms = _cell_rooms(row, widths, size)
    most = max(lines_in(plain_text(row.cells[column]), room) for column, room in rooms.items())
    under = sum(widths) - tables.remark_indent(row, widths, size)
    return most + (lines_in(plain_text(row.remark), under) if row.remark else 0)


def _cell_rooms(row: Row, widths: Sequence[float], size: float) -> dict[int, float]:
    """Return the width of each cell that the row has, by its column."""
    span = tables.first_cell_span(row)
    first = sum(widths[:span]) - tables.indent_of(row, size)
    return {0: first} | {column: widths[column] for column in range(span, len(widths))}


def _row_json(row: Row, widths: Sequence[float], size: float, pictures: PictureFiles) -> Json:
    span = tables.first_cell_span(row)
    indent, remark_indent = tables.indent_of(row, size), tables.remark_indent(row, widths, size)
    return {
        "cells": [
            (spans_json(row.cells[column], room - 2 * tables.PAD, size), column, 1 if column else span)
            for column, room in _cell_rooms(row, widths, size).items()
        ],
        "remark": spans_json(row.remark, sum(widths) - remark_indent - 2 * tables.PAD, size),
        "remark_indent": remark_indent,
        "indent": indent,
        "is_group": row.is_group,
        "is_footnote": span == len(widths) and all(each.italic for each in row.cells[0]),
        "sign": pictures.sign(row.sign, tables.sign_scale(size)) if row.sign else None,
    }


def _figures_pad(table: Table, column: int, width: float, size: float) -> float:
    """Return the room to the right of a column of figures, which sets them in the middle of a wide column."""
    cells = (table.head[column], *(row.cells[column] for row in table.rows))
    widest = max(width_of(plain_text(cell), size, "bold") for cell in cells)
    return max(0, (width - widest - 2 * tables.PAD - 1) / 2)


def tie_rows(rows: Sequence[Row], lines: Sequence[int], *, is_short: bool = False) -> list[int]:
    """Return, for the row that begins each run that a page may not break, how many of Typst's rows it has; else 0.

    The first two rows are tied, and the last two, not counting those of groups and totals. A group's row is tied to
    the next. A short table is one run.
    """
    ties = [0] * len(rows)
    plain = [n for n, row in enumerate(rows) if not row.is_group]
    start = 0
    for n, row in enumerate(rows):
        ties[start] += 2 if row.remark else 1
        wants_next = len(plain) < 4 or row.is_group or n < plain[1] or n >= plain[-2]
        is_too_tall = max(lines[n : n + 2]) > TALL or sum(lines[start : n + 2]) > 2 * TALL
        if not is_short and (is_too_tall or not wants_next):
            start = n + 1
    return ties
