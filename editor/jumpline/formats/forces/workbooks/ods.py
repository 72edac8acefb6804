"""The sheets of an .ods file, from LibreOffice. It stores each cell's text as it was shown."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from jumpline.formats.forces.tables import NO_STORED_VALUE
from jumpline.formats.forces.workbooks.cells import Allowance, Merge, SheetCells, Tab, TooLargeError

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "style", "table", "text")
)
_MOST_TAGS = 1_500_000
_SPACES = (f"{_TEXT}s", f"{_TEXT}tab", f"{_TEXT}line-break")
_VALUES = ("string-value", "value", "date-value", "time-value", "boolean-value")


def list_tabs(archive: ZipFile) -> Iterator[Tab]:
    data = archive.read("content.xml")
    if data.count(b"<") + data.count(b"/>") > _MOST_TAGS:
        raise TooLargeError
    root = ElementTree.fromstring(data)
    hidden_styles = {
        style.get(f"{_STYLE}name")
        for style in root.iter(f"{_STYLE}style")
        if any(each.get(f"{_TABLE}display") == "false" for each in style)
    }
    (book,) = root.iter(f"{_OFFICE}spreadsheet")
    for table in book.iterfind(f"{_TABLE}table"):
        is_hidden = table.get(f"{_TABLE}style-name") in hidden_styles
        yield Tab(table.get(f"{_TABLE}name", ""), is_hidden, partial(_read_sheet, table))


def _read_sheet(table: Element, allowance: Allowance) -> SheetCells:
    cells = SheetCells(allowance)
    left = 0
    for column in table.iter(f"{_TABLE}table-column"):
        count = _count(column, "columns-repeated")
        if _is_hidden(column):
            cells.hide_columns(left, left + count - 1)
        left += count
    top = 1
    for row in table.iter(f"{_TABLE}table-row"):
        rows = range(top, top + _count(row, "rows-repeated"))
        _read_rows(row, rows, cells)
        top = rows.stop
    return cells


def _read_rows(row: Element, rows: range, cells: SheetCells) -> None:
    """Read a row that stands for several. Empty ones are repeated a million times, and must cost nothing."""
    left = 0
    for cell in row:
        columns = range(left, left + _count(cell, "columns-repeated"))
        left = columns.stop
        if cell.tag != f"{_TABLE}table-cell" or not (text := _shown_text(cell)):
            continue
        cells.allowance.spend(len(rows) * len(columns))
        value = cell.get(f"{_OFFICE}value")
        for down, across in product(rows, columns):
            cells.put_text(down, across, text, float(value) if value else None)
        if _is_hidden(row):
            cells.hidden_rows.update(rows)
        if (spanned := _count(cell, "rows-spanned")) > 1:
            cells.merges.append(Merge(rows.start, rows.start + spanned - 1, columns.start))


def _count(element: Element, what: str) -> int:
    return max(1, int(element.get(f"{_TABLE}number-{what}", 1)))


def _is_hidden(element: Element) -> bool:
    return element.get(f"{_TABLE}visibility") in ("collapse", "filter")


def _shown_text(cell: Element) -> str:
    """A cell's own paragraphs, and not its comment's. A file made by a script may have only the value."""
    if paragraphs := cell.findall(f"{_TEXT}p"):
        for each in cell.iter():
            if each.tag in _SPACES:
                each.text = " "
        return " ".join("".join(each.itertext()) for each in paragraphs).strip()
    stored = (cell.get(f"{_OFFICE}{name}") for name in _VALUES)
    return next((each for each in stored if each is not None), NO_STORED_VALUE if cell.get(f"{_TABLE}formula") else "")
