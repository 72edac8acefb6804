"""The sheets of an .xlsx or .xlsm file.

openpyxl reads the rows and the shared text. Its `load_workbook` is not used: that either gives no hidden rows, or makes
every cell of every sheet, and it refuses a whole file for a font or a fill that it does not know.
"""

import io
import posixpath
import re
from collections.abc import Iterator, Mapping
from datetime import datetime
from functools import partial
from typing import Any, NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from openpyxl.reader.strings import read_string_table
from openpyxl.utils.cell import range_boundaries
from openpyxl.utils.datetime import to_excel
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import WorkSheetParser
from openpyxl.xml.constants import REL_NS, SHEET_MAIN_NS

from jumpline.formats.forces.tables import NO_STORED_VALUE, Look
from jumpline.formats.forces.workbooks.cells import Allowance, Merge, SheetCells, Tab, TooLargeError
from jumpline.formats.forces.workbooks.number_formats import EPOCH_1900, EPOCH_1904, STANDARD_FORMATS

_MAIN = f"{{{SHEET_MAIN_NS}}}"
_TRUE = ("1", "true")
_MOST_TAGS = 2_500_000  # in a sheet
_MOST_OTHER_TAGS = 600_000  # in the shared text or the styles, which are slower to read
# A "Strict" workbook differs only in these names.
_STRICT = {
    b"http://purl.oclc.org/ooxml/spreadsheetml/main": SHEET_MAIN_NS.encode(),
    b"http://purl.oclc.org/ooxml/officeDocument/relationships": REL_NS.encode(),
}


class Link(NamedTuple):
    """A part of a workbook, such as a "worksheet" or its "styles"."""

    kind: str
    path: str


class Book(NamedTuple):
    """What all the sheets of a workbook share."""

    archive: ZipFile
    strings: list[Any]
    formats: dict[int, str]  # by style
    epoch: datetime
    looks: Mapping[int, Look] = {}  # by style


def read_links(archive: ZipFile, path: str) -> dict[str, Link]:
    """The parts that one part refers to, by their ids. The archive itself has the empty path."""
    folder, name = posixpath.split(path)
    by_lower_case = {each.lower(): each for each in archive.namelist()}
    links = {}
    for each in _read_tree(archive, posixpath.join(folder, "_rels", f"{name}.rels")):
        target = posixpath.normpath(posixpath.join("/", folder, each.attrib["Target"])).lstrip("/")
        if target.lower() in by_lower_case:
            links[each.attrib["Id"]] = Link(posixpath.basename(each.attrib["Type"]), by_lower_case[target.lower()])
    return links


def list_tabs(archive: ZipFile) -> Iterator[Tab]:
    path = dict(read_links(archive, "").values())["officeDocument"]
    root = _read_tree(archive, path)
    links = read_links(archive, path)
    paths = dict(links.values())
    is_1904 = any(each.get("date1904") in _TRUE for each in root.iter(f"{_MAIN}workbookPr"))
    styles = _read_tree(archive, paths["styles"]) if "styles" in paths else Element("styleSheet")
    book = Book(
        archive,
        read_string_table(_open_part(archive, paths["sharedStrings"])) if "sharedStrings" in paths else [],
        _read_formats(styles),
        EPOCH_1904 if is_1904 else EPOCH_1900,
        dict(enumerate(_read_looks(styles))),
    )
    for sheet in root.iter(f"{_MAIN}sheet"):
        link = links[sheet.attrib[f"{{{REL_NS}}}id"]]
        if link.kind == "worksheet":
            is_hidden = sheet.get("state", "visible") != "visible"
            yield Tab(sheet.attrib["name"], is_hidden, partial(_read_sheet, book, link.path))


def _open_part(archive: ZipFile, path: str, most_tags: int = _MOST_OTHER_TAGS) -> io.BytesIO:
    data = archive.read(path)
    if data.count(b"<") + data.count(b"/>") > most_tags:
        raise TooLargeError
    for strict, usual in _STRICT.items():
        data = data.replace(strict, usual)
    return io.BytesIO(data)


def _read_tree(archive: ZipFile, path: str) -> Element:
    return ElementTree.parse(_open_part(archive, path)).getroot()


def _read_formats(styles: Element) -> dict[int, str]:
    own = {int(each.attrib["numFmtId"]): each.attrib["formatCode"] for each in styles.iterfind("{*}numFmts/*")}
    codes = STANDARD_FORMATS | own
    return dict(enumerate(codes.get(int(each.get("numFmtId", 0)), "") for each in styles.iterfind("{*}cellXfs/*")))


def _read_looks(styles: Element) -> Iterator[Look]:
    def number(element: Element | None, name: str) -> float:
        text = "" if element is None else element.get(name, "")
        return float(text) if re.fullmatch(r"[0-9]{1,4}(\.[0-9]+)?", text) else 0

    fonts = {
        str(n): (number(font.find("{*}sz"), "val"), any(b.get("val", "1") in _TRUE for b in font.iterfind("{*}b")))
        for n, font in enumerate(styles.iterfind("{*}fonts/*"))
    }
    for each in styles.iterfind("{*}cellXfs/*"):
        yield Look(int(number(each.find("{*}alignment"), "indent")), *fonts.get(each.get("fontId", "0"), (0, False)))


def _read_sheet(book: Book, path: str, allowance: Allowance) -> SheetCells:
    cells = SheetCells(allowance, book.epoch)
    parser = WorkSheetParser(None, book.strings, data_only=True)  # type: ignore[arg-type]
    for _event, element in ElementTree.iterparse(_open_part(book.archive, path, _MOST_TAGS)):
        tag = element.tag.removeprefix(_MAIN)
        if tag == "row":
            _read_row(book, parser, element, cells)
            element.clear()
        elif tag == "col" and _is_hidden(element, "width"):
            cells.hide_columns(int(element.attrib["min"]) - 1, int(element.attrib["max"]) - 1)
        elif tag == "mergeCell":
            left, top, _right, bottom = range_boundaries(element.attrib["ref"])
            if left and top and bottom:
                cells.merges.append(Merge(top, bottom, left - 1))
    return cells


def _is_hidden(element: Element, size: str) -> bool:
    return element.get("hidden") in _TRUE or float(element.get(size, 1)) == 0


def _read_row(book: Book, parser: Any, row: Element, cells: SheetCells) -> None:
    if len(row) == 0:  # a sheet may give a height to each of a million empty rows
        parser.row_counter = int(row.get("r", parser.row_counter + 1))
        return
    cells.allowance.spend(len(row))
    number, found = parser.parse_row(row)
    if _is_hidden(row, "ht"):
        cells.hidden_rows.add(number)
    for element, cell in zip(row, found, strict=True):
        column, value = cell["column"] - 1, cell["value"]
        if value is None:
            if element.find(f"{_MAIN}f") is not None and element.get("t") != "str":
                cells.put_text(number, column, NO_STORED_VALUE)
            continue
        if cell["data_type"] == "d":
            value = to_excel(value, book.epoch)  # type: ignore[no-untyped-call]
        elif isinstance(value, str):
            value = unescape(value)
        cells.looks.setdefault(number, book.looks.get(cell["style_id"] or 0, Look()))
        cells.put_value(number, column, value, book.formats.get(cell["style_id"] or 0, ""))
