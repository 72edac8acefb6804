"""A cell is what the sheet shows, in every kind of workbook."""

import io
import struct
import zipfile
from pathlib import Path

import pytest
import xlsxwriter

from jumpline.formats.forces.tables import NO_STORED_VALUE
from jumpline.formats.forces.workbooks.opening import read_workbook
from jumpline.problems import InputError

TABLES = Path(__file__).parents[1] / "faults" / "tables"
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def cells_of(path):
    (sheet,) = read_workbook(path).sheets.values()
    return [line.cells for line in sheet.lines]


def rewritten(name, folder, *changes):
    """A copy of a workbook with some of its text replaced."""
    with zipfile.ZipFile(TABLES / name) as old, zipfile.ZipFile(folder / name, "w") as new:
        parts = {each: old.read(each) for each in old.namelist()}
        for before, after in changes:
            assert any(before.encode() in data for data in parts.values())
            parts = {each: data.replace(before.encode(), after.encode()) for each, data in parts.items()}
        for each, data in parts.items():
            new.writestr(each, data)
    return folder / name


@pytest.mark.parametrize("ending", ["xlsx", "ods", "xls"])
def test_formats_errors_merges_and_what_is_hidden(ending):
    (sheet,) = read_workbook(TABLES / f"as-shown.{ending}").sheets.values()
    _headings, first, second, *_rest = sheet.lines
    assert first.cells == ("Blue", "Guards", "Grenadiers", "1,200", "", "7.125", "85%", "4+", "20 May 1941", "#DIV/0!")
    assert (second.cells[:3], second.cells[-1], second.merged) == (("Blue", "Guards", "Fusiliers"), "40", {0, 1})
    assert [line.number for line in sheet.lines if line.is_hidden] == [4]
    assert first.numbers[3] == 1200
    assert sheet.notes == (
        "These columns are hidden, and were left out: E (Draft).",
        "These sheets are hidden, and were not read: Scratch.",
    )


def test_a_strict_workbook_with_odd_styles_is_read(tmp_path):
    path = rewritten(
        "as-shown.xlsx",
        tmp_path,
        ("schemas.openxmlformats.org/spreadsheetml/2006/main", "purl.oclc.org/ooxml/spreadsheetml/main"),
        (RELATIONS, "http://purl.oclc.org/ooxml/officeDocument/relationships"),
        ('<family val="2"/>', '<family val="34"/>'),
    )
    assert cells_of(path) == cells_of(TABLES / "as-shown.xlsx")


def test_a_formula_that_was_never_worked_out_is_not_a_blank(tmp_path):
    never = ('t="e"><v>#N/A</v>', "><f>SUM(A1:A2)</f><v/>")
    gives_nothing = ('t="e"><v>#REF!</v>', 't="str"><f>""</f><v></v>')
    assert cells_of(rewritten("error-cells.xlsx", tmp_path, never, gives_nothing))[1][2:] == (NO_STORED_VALUE, "")


@pytest.mark.parametrize(("rows", "letters"), [("1048573", 1), ("4000", 100_000)])
def test_a_cell_repeated_without_end_is_refused(tmp_path, rows, letters):
    filled = f'<table:table-cell table:number-columns-repeated="9"><text:p>{"x" * letters}</text:p></table:table-cell>'
    path = rewritten("far-cell.ods", tmp_path, ("<table:table-cell/>", filled), ("1048573", rows))
    (sheet,) = read_workbook(path).sheets.values()
    assert "“U” is too large" in sheet.fault


def test_a_merge_down_the_whole_sheet_makes_no_rows(tmp_path):
    assert len(cells_of(rewritten("merged-name.xlsx", tmp_path, ("B2:B4", "B2:B1048576")))) == 4


def test_a_sheet_that_is_too_large_leaves_the_others(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        book.add_worksheet("Far").write(5, 9000, "x")
        book.add_worksheet("Units").write(0, 0, "Name")
    sheets = read_workbook(tmp_path / "a.xlsx").sheets
    assert (bool(sheets["Far"].fault), sheets["Units"].lines[0].cells) == (True, ("Name",))


@pytest.mark.parametrize("ending", ["xlsx", "ods", "xls"])
def test_half_a_file_is_called_damaged(tmp_path, ending):
    data = (TABLES / f"as-shown.{ending}").read_bytes()
    (tmp_path / "half").write_bytes(data[: len(data) // 2])
    with pytest.raises(InputError, match="damaged"):
        read_workbook(tmp_path / "half")


def record(kind, *fields):
    body = b"".join(each if isinstance(each, bytes) else struct.pack("<i", each) for each in fields)
    return (bytes([kind]) if kind < 128 else bytes([kind & 0x7F | 0x80, kind >> 7])) + bytes([len(body)]) + body


def wide(text):
    return struct.pack("<I", len(text)) + text.encode("utf-16-le")


def binary_workbook():
    def row(number, flags=0):
        return record(0, number, 0, bytes([44, 1, 0, flags, 0]), 0)

    def style(format):
        return record(47, struct.pack("<HH", 0, format), 0, 0, 0)

    def links(*pairs):
        listed = (f'<Relationship Id="{kind}" Type="{RELATIONS}/{kind}" Target="{path}"/>' for kind, path in pairs)
        space = "http://schemas.openxmlformats.org/package/2006/relationships"
        return f'<Relationships xmlns="{space}">{"".join(listed)}</Relationships>'

    sheet = [
        *(record(129), record(148, 0, 2, 0, 4), record(390), record(60, 4, 4, 2000, 0, b"\1\0"), record(391)),
        *(record(145), row(0), record(7, 0, 0, 0), record(2, 1, 0, 1200 << 2 | 2), record(2, 2, 1, 85 << 2 | 3)),
        *(record(5, 3, 2, struct.pack("<d", 4)), record(6, 4, 0, wide("old"))),
        *(row(1, 0x10), record(3, 1, 0, b"\x17"), record(2, 2, 0, 0x3FF80000), record(146)),
        *(record(177, 1), record(176, 0, 1, 0, 0), record(178), record(130)),
    ]
    styles = [record(278), record(615, 1), record(44, struct.pack("<H", 164), wide('0"+"')), record(616)]
    styles += [record(626, 1), style(0), record(627), record(617, 3), style(0), style(9), style(164), record(618)]
    book = [record(131), record(143), record(156, 0, 1, wide("worksheet"), wide("Units")), record(144), record(132)]
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("xl/workbook.bin", b"".join(book))
        archive.writestr("xl/worksheets/sheet1.bin", b"".join(sheet))
        archive.writestr("xl/styles.bin", b"".join([*styles, record(279)]))
        archive.writestr("xl/sharedStrings.bin", record(159, 1, 1) + record(19, b"\0", wide("Húsares")) + record(160))
        parts = ("worksheet", "worksheets/sheet1.bin"), ("styles", "styles.bin"), ("sharedStrings", "sharedStrings.bin")
        archive.writestr("xl/_rels/workbook.bin.rels", links(*parts))
        archive.writestr("_rels/.rels", links(("officeDocument", "xl/workbook.bin")))
    return file.getvalue()


def test_a_binary_workbook(tmp_path):
    (tmp_path / "a.xlsb").write_bytes(binary_workbook())
    sheet = read_workbook(tmp_path / "a.xlsb").sheets["Units"]
    assert [(line.cells, line.is_hidden) for line in sheet.lines] == [
        (("Húsares", "1200", "85%", "4+"), False),
        (("Húsares", "#REF!", "1.5", ""), True),
    ]
    assert "E (old)" in sheet.notes[0]
