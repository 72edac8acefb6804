"""Reading a table of units: finding its headings, guessing its columns, and checking every cell."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from jumpline.formats import schema
from jumpline.formats.force_words import (
    FIELDS,
    HEADINGS,
    HINTS,
    INITIALS,
    KIND_WORDS,
    REMARKS,
    TOTAL,
    folded,
    is_heading,
)
from jumpline.formats.tables import Line, split_table
from jumpline.formats.values import Number
from jumpline.i18n import _
from jumpline.model.geometry import Point
from jumpline.problems import InputError, Problem

MOST_ROWS = 5000
_TITLE_ROWS = 30
_NUMBERS = {"size": schema.COUNT, "mp": schema.UNIT.values["mp"], "x": Number(), "y": Number(), "arrives": schema.TURN}
_BLANKS = {"-", "–", "—", "n/a"}
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([., '’][0-9]{3})+")
_GROUPED_DECIMAL = re.compile(r"-?[1-9][0-9]{0,2}([., '’])[0-9]{3}(?:\1[0-9]{3})*(?!\1)[.,][0-9]+")


@dataclass(frozen=True)
class Column:
    index: int
    heading: str
    field: str | None  # the guess; None leaves the column out
    clear: bool


@dataclass(frozen=True)
class Table:
    header: Line | None
    rows: tuple[Line, ...]
    columns: tuple[Column, ...]  # those with something in them
    convincing: bool  # pasted text that is not may be only prose with commas in it

    @property
    def clear(self) -> bool:
        return all(column.clear for column in self.columns)

    @property
    def guesses(self) -> dict[int, str | None]:
        return {column.index: column.field for column in self.columns}


@dataclass(frozen=True, kw_only=True)
class UnitRow:
    """A unit as its row gives it. The side, division and zone are still the user's words."""

    row: int
    name: str = ""
    id: str = ""
    side: str = ""
    kind: str = ""
    size: int | None = None
    mp: float | None = None
    division: str = ""
    at: Point | None = None
    zone: str = ""
    arrives: int = 1


class UnitRows(NamedTuple):
    unit_rows: list[UnitRow]
    skipped: list[Line]  # totals, subheadings and footnotes


def read_table(text: str, *, headed: bool | None = None) -> Table:
    """`headed` overrules the guess at whether the columns have headings. Raises InputError."""
    lines, separator = split_table(text, is_heading)
    if len(lines) > MOST_ROWS:
        raise InputError(_("A table can have at most {limit} rows.").format(limit=MOST_ROWS))
    if not lines:
        raise InputError(_("The table is empty."))
    width = Counter(len(line.filled) for line in reversed(lines)).most_common(1)[0][0]
    full = [line for line in lines if len(line.filled) >= min(width, 2)]
    first = max(full[:_TITLE_ROWS], key=lambda line: (sum(map(is_heading, line.cells)), _headlike(line)))
    known = sum(map(is_heading, first.cells))
    found = known > 1 or _headlike(first)
    first = first if found else full[0]
    header = first if (found if headed is None else headed) else None
    rows = tuple(line for line in lines[lines.index(first) + bool(header) :] if not _repeats(line, header))
    if not rows:
        raise InputError(_("The table has headings, but no units under them."))
    even = len(lines) > 1 and width > 2 and len({len(line.cells) for line in lines}) == 1
    return Table(header, rows, _guess(header, rows), found or even or (separator == "\t" and width > 1))


def _headlike(line: Line) -> bool:
    words = [folded(cell) for cell in line.filled]
    return any(word in HEADINGS for word in words) and not any(word.isdigit() or word in KIND_WORDS for word in words)


def _repeats(line: Line, header: Line | None) -> bool:
    return header is not None and line.filled == header.filled


def _guess(header: Line | None, rows: Sequence[Line]) -> tuple[Column, ...]:
    columns = []
    for index in range(len(header.cells) if header else max(len(row.cells) for row in rows)):
        heading = header.cell(index) if header else ""
        if cells := [row.cell(index) for row in rows if row.cell(index)]:
            columns.append(Column(index, heading, *_meaning(folded(heading), cells)))
    for field in FIELDS:
        rivals = sorted((each for each in columns if each.field == field), key=lambda each: not each.clear)
        for rival in rivals[1:]:
            columns[columns.index(rival)] = replace(rival, field=None, clear=False)
        if len(rivals) > 1 and rivals[1].clear:
            columns[columns.index(rivals[0])] = replace(rivals[0], clear=False)
    if not any(column.field in ("name", "id") for column in columns):
        free = [each for each in columns if each.field is None and not each.clear]
        wordy = [each for each in free if any(letter.isalpha() for letter in rows[0].cell(each.index))]
        if best := max(wordy, key=lambda each: len({row.cell(each.index) for row in rows}), default=None):
            columns[columns.index(best)] = replace(best, field="name")
    return tuple(columns)


def _meaning(heading: str, cells: list[str]) -> tuple[str | None, bool]:
    def mostly(words: dict[str, str]) -> bool:
        return 2 * sum(folded(cell) in words for cell in cells) > len(cells)

    field = HEADINGS.get(heading)
    if field == "kind" and not mostly(KIND_WORDS) and all(len(cell) <= 2 for cell in cells):
        return field if mostly(INITIALS) else None, False
    if field in _NUMBERS and not any(letter.isdigit() for cell in cells for letter in cell):
        return None, all(cell.casefold() in _BLANKS for cell in cells)  # such as a size of "battalion"
    if field or heading in REMARKS:
        return field, True
    if mostly(KIND_WORDS):
        return "kind", False
    # "x (cm)" is not guessed to be x: its numbers are not metres.
    words = [word for word in heading.split() if word not in ("x", "y")]
    return next((each for word in words if (each := HEADINGS.get(word) or HINTS.get(word))), None), False


def read_units(table: Table, fields: dict[int, str | None]) -> UnitRows:
    """`fields` gives the meaning of each column. Raises InputError with every bad cell."""
    where = {field: index for index, field in fields.items() if field}
    for field, count in Counter(filter(None, fields.values())).items():
        if count > 1:
            raise InputError(_("Only one column can be “{field}”.").format(field=_(FIELDS[field])))
    if not where.keys() & {"name", "id"}:
        raise InputError(_("Choose the column that holds the units’ names."))
    found, problems = UnitRows([], []), list[Problem]()
    columns = {field: [row.cell(index) for row in table.rows] for field, index in where.items()}
    plain_sizes = any(cell.isdigit() for cell in columns.get("size", ()))
    commas = any("," in cell for field in ("x", "y", "mp") for cell in columns.get(field, ()))
    for row in table.rows:
        cells = {field: cell for field, index in where.items() if (cell := row.cell(index)).casefold() not in _BLANKS}
        cells = {field: cell for field, cell in cells.items() if cell}
        if _is_no_unit(row, cells, table, where, found):
            found.skipped.append(row)
            continue
        values: dict[str, Any] = {}
        faults = _row_faults(row, cells, table)
        for field, cell in cells.items():
            try:
                values[field] = _value(field, cell, plain_sizes, commas)
            except ValueError as error:
                faults.append(_("{column}: {cause}").format(column=_(FIELDS[field]), cause=error))
        problems += [Problem(fault, line=row.number) for fault in faults]
        if not faults:
            at = (values.pop("x"), values.pop("y")) if "x" in values else None
            found.unit_rows.append(UnitRow(row=row.number, at=at, **values))
    if problems or not found.unit_rows:
        raise InputError(*problems or [Problem(_("The table has no units."))])
    return found


def _is_no_unit(row: Line, cells: dict[str, str], table: Table, where: dict[str, int], found: UnitRows) -> bool:
    if len(row.filled) == 1 and len(where) > 2:
        return True
    if "kind" not in cells and any(TOTAL.fullmatch(folded(cell)) for cell in (row.filled[0], cells.get("name", ""))):
        return True
    unlabelled_sum = cells.get("size") == str(sum(each.size or 0 for each in found.unit_rows))
    return row is table.rows[-1] and unlabelled_sum and cells.keys() <= _NUMBERS.keys()


def _row_faults(row: Line, cells: dict[str, str], table: Table) -> list[str]:
    faults = []
    if table.header and any(row.cells[len(table.header.cells) :]):
        faults.append(_("There are more cells than headings. Put quotation marks round any cell that has a comma."))
    if not cells.keys() & {"name", "id"}:
        faults.append(_("The unit has no name."))
    if ("x" in cells) != ("y" in cells):
        faults.append(_("A position needs both x and y."))
    return faults


def _value(field: str, cell: str, plain_sizes: bool, commas: bool) -> Any:
    if field == "kind":
        return KIND_WORDS.get(folded(cell)) or INITIALS.get(folded(cell)) or schema.UNIT.values["kind"].parse(cell)
    if field not in _NUMBERS:
        return cell
    if both := _GROUPED_DECIMAL.fullmatch(cell):  # with both marks, as in 1.500,25, there is no doubt
        return _NUMBERS[field].parse(cell.replace(both[1], ""))
    if _GROUPED.fullmatch(cell):
        whole = re.sub(r"\D", "", cell)
        # Men come whole, so 1.200 is thousands; but 12.000 is 12 if the column shows three decimals throughout.
        doubtful = (cell[-4:] in (".000", ",000") and not plain_sizes) if field == "size" else commas and "." in cell
        if doubtful and len(cell) <= 7:
            message = _("“{text}” could mean {whole} or {decimal}. Write one of those.")
            raise ValueError(message.format(text=cell, whole=whole, decimal=f"{float(cell.replace(',', '.')):g}"))
        if field == "size" or " " in cell:
            cell = whole
    return _NUMBERS[field].parse(cell)
