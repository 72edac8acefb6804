"""The sheets of an .xlsx, .xls or .ods file, as rows of text."""

import datetime
import io
import re
import zipfile
import zlib
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from jumpline.formats.archives import ZIP_START
from jumpline.formats.decoding import read_bytes
from jumpline.formats.forces.tables import Line, TableFile, tidy
from jumpline.i18n import _
from jumpline.model.measures import plain_number
from jumpline.problems import file_error

_MOST_BYTES = 100_000_000
_MOST_CELLS = 5_000_000
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^<>]*?r="([A-Z]{1,3})([0-9]{1,9})"[^<>]*(?<!/)>')
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
Span = tuple[tuple[int, int], tuple[int, int]]  # the row and column of its first cell, and of its last


def read_workbook(path: Path) -> TableFile:
    """Read the sheets that show and have something in them. Raises InputError."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    data = read_bytes(path)
    try:
        if data.startswith(ZIP_START) and _is_too_large(data):
            raise file_error(path, _("This workbook is too large. Copy the units to a new one."))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        shown = (each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible)
        spans = _ods_spans(data)
        sheets = {}
        for name in shown:
            sheet = book.get_sheet_by_name(name)
            merged = sheet.merged_cell_ranges or spans.get(name, [])
            sheets[name] = _lines(sheet.to_python(skip_empty_area=False), merged)
    except (
        CalamineError,
        zipfile.BadZipFile,
        zlib.error,
        RuntimeError,
        EOFError,
        SyntaxError,
        OSError,
        ValueError,
    ) as error:
        message = _("This is not a spreadsheet, or it is damaged or has a password. Save it as .xlsx, .ods or CSV.")
        raise file_error(path, message) from error
    if not any(sheets.values()):
        raise file_error(path, _("The table is empty."))
    return TableFile({name: lines for name, lines in sheets.items() if lines})


def _is_too_large(data: bytes) -> bool:
    """A sheet is read as one block, so a single cell in its far corner would take all the memory there is."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(each.file_size for each in archive.infolist()) > _MOST_BYTES:
            return True
        for name in (name for name in archive.namelist() if "worksheets/" in name and name.endswith(".xml")):
            cells = _FILLED_CELL.findall(archive.read(name))
            rows = max((int(row) for _column, row in cells), default=0)
            letters = max((column for column, _row in cells), key=lambda each: (len(each), each), default=b"")
            columns = sum((letter - ord("A") + 1) * 26**n for n, letter in enumerate(reversed(letters)))
            if rows * columns > _MOST_CELLS:
                return True
    return False


def _ods_spans(data: bytes) -> dict[str, list[Span]]:
    """By sheet, the cells that are merged downwards. The library gives them only for Excel's files."""
    if not data.startswith(ZIP_START):
        return {}
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        content = archive.read("content.xml") if "content.xml" in archive.namelist() else b""
    if b"number-rows-spanned" not in content:
        return {}
    found: dict[str, list[Span]] = {}
    for table in ElementTree.fromstring(content).iter(f"{_ODS}table"):
        spans = found.setdefault(table.get(f"{_ODS}name", ""), [])
        down = 0
        for row in table.iter(f"{_ODS}table-row"):
            across = 0
            for cell in row:
                if (rows := int(cell.get(f"{_ODS}number-rows-spanned", 1))) > 1:
                    spans.append(((down, across), (down + rows - 1, across)))
                across += int(cell.get(f"{_ODS}number-columns-repeated", 1))
            down += int(row.get(f"{_ODS}number-rows-repeated", 1))
    return found


def _lines(values: list[list[Any]], merged: list[Span]) -> list[Line]:
    rows = [[_text(value) for value in row] for row in values]
    for (top, left), (bottom, _right) in merged:  # a brigade's name is often merged down the side of its units
        for row in rows[top + 1 : bottom + 1]:
            row[left : left + 1] = rows[top][left : left + 1]
    return [Line(n, tuple(row)) for n, row in enumerate(rows, 1) if any(row)]


def _text(value: object) -> str:
    if isinstance(value, float):
        text = plain_number(value, 9)
        return text + "0" if re.search(r"\.\d{3}$", text) else text  # or it could be taken for thousands
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ", "minutes")
    return tidy(str(value))
