"""A table as elements. Widths are in ems of its type.

One that is too wide for a phone is marked to fold there: each row keeps its name and figures on a line, and has its
other cells under them, each with its heading. A grid of short cells is scrolled sideways instead.
"""

from typing import NamedTuple
from xml.etree.ElementTree import Element

from jumpline.model.prose import plain_text
from jumpline.sheets import tables
from jumpline.sheets.blocks import Row, Table
from jumpline.sheets.web.pictures import Pictures
from jumpline.sheets.web.text import add, add_text

_SIZE = 9.0  # points, at which columns are measured
_EM = _SIZE * 25.4 / 72 / 1.1  # millimetres; the reader's font may be wider than ours
_PHONE = 22.0  # inside a box, on a screen 360 pixels wide
_PHRASE = 9.0  # below which a longer text reads badly
_NAME = 14.0  # with its sign and indent
_KEY = 4.5  # a first column that is narrower holds a number or a turn, and the second names the row
_FEW, _SMALL = 6, 2  # columns; a small table would look lost across a wide screen


class _Column(NamedTuple):
    heading: str
    alignment: str
    role: str = ""  # once folded: "name" takes the room that is left, "kept" has its width, and "folded" goes under
    width: float = 0


def add_table(parent: Element, table: Table, pictures: Pictures) -> None:
    columns = _plan_columns(table)
    folds = any(column.role for column in columns)
    is_keyed = columns[0].role == "kept"
    classes = _classes(folds=folds, keyed=is_keyed, small=len(columns) <= _SMALL, blanks=bool(table.blanks))
    style = f"--key:{columns[0].width:.1f}em" if is_keyed else ""
    element = add(add(parent, "div", "scrolls"), "table", classes, style=style)
    if table.blanks:  # its text does not show how much room its columns need
        group = add(element, "colgroup")
        for share in table.shares:
            add(group, "col", style=f"width:{share / sum(table.shares):.0%}")
    if any(table.head):
        line = add(add(element, "thead"), "tr")
        for cell, column in zip(table.head, columns, strict=True):
            add_text(line, "th", cell, _cell_classes(column), scope="col", style=_cell_style(column))
    body = add(element, "tbody")
    for row in table.rows:
        _add_row(body, row, columns, pictures)


def _plan_columns(table: Table) -> list[_Column]:
    is_figure = tables.numeric_columns(table)
    chosen = table.alignments or [""] * len(table.head)
    columns = [
        _Column(plain_text(head), alignment or ("right" if figure else ""))
        for head, alignment, figure in zip(table.head, chosen, is_figure, strict=True)
    ]
    wanted, least = ([each / _EM for each in widths] for widths in tables.measure_columns(table, _PHONE * _EM, _SIZE))
    needed = sum(max(floor, min(whole, _PHRASE)) for whole, floor in zip(wanted, least, strict=True))
    if needed <= _PHONE or table.blanks:
        return columns
    if len(table.rows) == 1 and all(table.head) and not table.may_fold:  # no column has anything to line up
        return [column._replace(role="folded") for column in columns]
    if not table.may_fold and len(columns) > _FEW and max(wanted[1:]) <= _PHRASE:  # a grid
        return columns
    name = 1 if wanted[0] < _KEY and len(columns) > 1 else 0
    room = _PHONE - min(wanted[name], _NAME)
    totalled = {number for row in table.rows if row.is_group for number, cell in enumerate(row.cells) if cell}
    for number in sorted(range(len(columns)), key=lambda each: each not in totalled):
        column = columns[number]
        width = least[number] if is_figure[number] else wanted[number]
        if number == name:
            columns[number] = column._replace(role="name")
        elif number < name or (is_figure[number] and width <= room):
            columns[number] = column._replace(role="kept", width=width)
            room -= width
        else:
            columns[number] = column._replace(role="folded")
    return columns


def _add_row(body: Element, row: Row, columns: list[_Column], pictures: Pictures) -> None:
    depth = min(row.depth, tables.DEEPEST)
    classes = _classes(group=row.is_group, signed=bool(row.sign))
    style = f"--depth:{depth}" if depth else ""
    line = add(body, "tr", f"{classes} {_classes(remarked=bool(row.remark))}".strip(), style=style)
    span = tables.first_cell_span(row)
    for number in (0, *range(span, len(columns))):
        column = columns[number]
        cell = add_text(line, "td", row.cells[number], _cell_classes(column), style=_cell_style(column))
        if column.role == "folded" and column.heading and row.cells[number]:
            cell.set("data-heading", column.heading)
    if span > 1:
        line[0].set("colspan", str(span))
    if row.sign:
        pictures.add_sign(line[0], row.sign)
    if row.remark:
        remark = add(body, "tr", f"remark {classes}".strip(), style=style)
        add_text(remark, "td", row.remark, colspan=str(len(columns)))


def _classes(**wanted: bool) -> str:
    return " ".join(name for name, is_wanted in wanted.items() if is_wanted)


def _cell_classes(column: _Column) -> str:
    return f"{column.alignment} {column.role}".strip()


def _cell_style(column: _Column) -> str:
    return f"--width:{column.width:.1f}em" if column.width else ""
