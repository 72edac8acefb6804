"""The sheets of an .xls file, from Excel 2003 or earlier."""

import io
from collections.abc import Iterator
from functools import partial
from typing import Any

import xlrd

from jumpline.formats.forces.workbooks.cells import Allowance, Merge, SheetCells, Tab
from jumpline.formats.forces.workbooks.number_formats import EPOCH_1900, EPOCH_1904, STANDARD_FORMATS


def list_tabs(data: bytes) -> Iterator[Tab]:
    book = xlrd.open_workbook(
        file_contents=data,
        formatting_info=True,
        ragged_rows=True,
        ignore_workbook_corruption=True,  # which some programs' files always have, and Excel ignores
        logfile=io.StringIO(),
    )
    codes = STANDARD_FORMATS | {key: each.format_str for key, each in book.format_map.items() if key not in (14, 22)}
    formats = [codes.get(style.format_key) or "" for style in book.xf_list]
    for sheet in book.sheets():
        yield Tab(sheet.name, bool(sheet.visibility), partial(_read_sheet, sheet, formats))


def _read_sheet(sheet: Any, formats: list[str], allowance: Allowance) -> SheetCells:
    cells = SheetCells(allowance, EPOCH_1904 if sheet.book.datemode else EPOCH_1900)
    for row in range(sheet.nrows):
        allowance.spend(sheet.row_len(row) - sheet.row_values(row).count(""))
        for column, value in enumerate(sheet.row_values(row)):
            if value == "":
                continue
            cell = sheet.cell(row, column)
            if cell.ctype == xlrd.XL_CELL_ERROR:
                value = xlrd.error_text_from_code[value]
            elif cell.ctype == xlrd.XL_CELL_BOOLEAN:
                value = bool(value)
            cells.put_value(row + 1, column, value, formats[cell.xf_index])
    cells.hidden_rows = {row + 1 for row, info in sheet.rowinfo_map.items() if info.hidden}
    for column, info in sheet.colinfo_map.items():
        if info.hidden:
            cells.hide_columns(column, column)
    cells.merges = [Merge(top + 1, bottom, left) for top, bottom, left, _right in sheet.merged_cells]
    return cells
