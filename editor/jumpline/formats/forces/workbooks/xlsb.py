"""The sheets of an .xlsb file, Excel's binary workbook. Its parts are lists of records, as [MS-XLSB] describes."""

from collections.abc import Iterator
from enum import IntEnum
from functools import partial
from struct import pack, unpack, unpack_from
from zipfile import ZipFile

from xlrd import error_text_from_code

from jumpline.formats.forces.workbooks.cells import Allowance, Merge, SheetCells, Tab, TooLargeError
from jumpline.formats.forces.workbooks.number_formats import EPOCH_1900, EPOCH_1904, STANDARD_FORMATS
from jumpline.formats.forces.workbooks.xlsx import Book, read_links

BOOK = "xl/workbook.bin"
_MOST_RECORDS = 700_000  # in one part
_ROW_IS_HIDDEN = 0x10


class Record(IntEnum):
    ROW = 0
    SHORT_NUMBER = 2
    ERROR = 3
    BOOLEAN = 4
    NUMBER = 5
    TEXT = 6
    SHARED_TEXT = 7
    FORMULA_TEXT = 8
    FORMULA_NUMBER = 9
    FORMULA_BOOLEAN = 10
    FORMULA_ERROR = 11
    STRING = 19
    FORMAT = 44
    STYLE = 47
    COLUMNS = 60
    BOOK_PROPERTIES = 153
    SHEET = 156
    MERGE = 176
    CELL_STYLES = 617


def list_tabs(archive: ZipFile) -> Iterator[Tab]:
    links = read_links(archive, BOOK)
    paths = dict(links.values())
    records = list(_read_records(archive, BOOK))
    is_1904 = any(kind == Record.BOOK_PROPERTIES and body[0] & 1 for kind, body in records)
    shared = _read_records(archive, paths.get("sharedStrings"))
    strings = [_read_text(body, 1) for kind, body in shared if kind == Record.STRING]
    book = Book(archive, strings, _read_formats(archive, paths.get("styles")), EPOCH_1904 if is_1904 else EPOCH_1900)
    for kind, body in records:
        if kind == Record.SHEET and (link := links[id := _read_text(body, 8)]).kind == "worksheet":
            yield Tab(_read_text(body, 12 + 2 * len(id)), bool(body[0]), partial(_read_sheet, book, link.path))


def _read_records(archive: ZipFile, path: str | None) -> Iterator[tuple[int, bytes]]:
    """The kind and the body of each record in a part, if the workbook has that part."""
    data = archive.read(path) if path else b""
    place = 0
    for _count in range(_MOST_RECORDS):
        if place == len(data):
            return
        kind, place = _read_varint(data, place)
        size, place = _read_varint(data, place)
        yield kind, data[place : place + size]
        place += size
    raise TooLargeError


def _read_varint(data: bytes, place: int) -> tuple[int, int]:
    """A number that has seven bits in each of up to four bytes, and the place after it."""
    value = 0
    for n in range(4):
        value |= (data[place + n] & 0x7F) << 7 * n
        if data[place + n] < 0x80:
            break
    return value, place + n + 1


def _read_text(body: bytes, place: int) -> str:
    (length,) = unpack_from("<I", body, place)
    return body[place + 4 : place + 4 + 2 * length].decode("utf-16-le")


def _read_formats(archive: ZipFile, path: str | None) -> dict[int, str]:
    codes = dict(STANDARD_FORMATS)
    used: list[int] = []
    for kind, body in _read_records(archive, path):
        if kind == Record.FORMAT:
            codes[unpack_from("<H", body)[0]] = _read_text(body, 2)
        elif kind == Record.CELL_STYLES:  # those before it were named styles
            used.clear()
        elif kind == Record.STYLE:
            used.append(unpack_from("<H", body, 2)[0])
    return {style: codes.get(key, "") for style, key in enumerate(used)}


def _read_sheet(book: Book, path: str, allowance: Allowance) -> SheetCells:
    cells = SheetCells(allowance, book.epoch)
    row = 0
    for kind, body in _read_records(book.archive, path):
        allowance.spend(1)
        if kind == Record.ROW:
            row = unpack_from("<I", body)[0] + 1
            if body[11] & _ROW_IS_HIDDEN:
                cells.hidden_rows.add(row)
        elif Record.SHORT_NUMBER <= kind <= Record.FORMULA_ERROR:
            column, style = unpack_from("<IH", body)
            cells.put_value(row, column, _read_value(kind, body[8:], book.strings), book.formats.get(style, ""))
        elif kind == Record.COLUMNS and body[16] & 1:
            cells.hide_columns(*unpack_from("<II", body))
        elif kind == Record.MERGE:
            top, bottom, left = unpack_from("<III", body)
            cells.merges.append(Merge(top + 1, bottom + 1, left))
    return cells


def _read_value(kind: int, body: bytes, strings: list[str]) -> str | float:
    if kind in (Record.NUMBER, Record.FORMULA_NUMBER):
        return unpack_from("<d", body)[0]
    if kind in (Record.TEXT, Record.FORMULA_TEXT):
        return _read_text(body, 0)
    if kind in (Record.BOOLEAN, Record.FORMULA_BOOLEAN):
        return bool(body[0])
    if kind in (Record.ERROR, Record.FORMULA_ERROR):
        return error_text_from_code[body[0]]
    (bits,) = unpack_from("<i", body)
    if kind == Record.SHARED_TEXT:
        return strings[bits]
    is_in_hundredths, is_whole = bits & 1, bits & 2
    value = bits >> 2 if is_whole else unpack("<d", pack("<ii", 0, bits & ~3))[0]
    return value / 100 if is_in_hundredths else value
