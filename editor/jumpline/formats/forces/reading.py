"""Reading the units of a table whose columns are known, and checking every cell."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, NamedTuple

from jumpline.formats import schema
from jumpline.formats.forces.columns import BLANKS, Table, level_word
from jumpline.formats.forces.tables import Line
from jumpline.formats.forces.words import (
    FIELDS,
    INITIALS,
    KIND_WORDS,
    RANKS,
    REPEATABLE,
    TOTAL,
    fold_text,
)
from jumpline.formats.values import Number
from jumpline.i18n import _
from jumpline.model.entities.forces import Details
from jumpline.model.geometry import Point
from jumpline.problems import InputError, Problem

_NUMBERS = {"size": schema.COUNT, "mp": schema.UNIT.values["mp"], "x": Number(), "y": Number(), "arrives": schema.TURN}
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([., '’][0-9]{3})+")
_GROUPED_DECIMAL = re.compile(r"-?[1-9][0-9]{0,2}([., '’])[0-9]{3}(?:\1[0-9]{3})*(?!\1)[.,][0-9]+")


class Formation(NamedTuple):
    name: str
    level: str
    commander: str


@dataclass(frozen=True, kw_only=True)
class UnitRow:
    """A unit as its row gives it. The side, formations, zone and entry are still the user's words."""

    row: int
    name: str = ""
    id: str = ""
    side: str = ""
    kind: str = ""
    size: int | None = None
    mp: float | None = None
    formations: tuple[Formation, ...] = ()  # the highest first
    at: Point | None = None
    zone: str = ""
    entry: str = ""
    arrives: int = 1
    roster: tuple[str, ...] = ()
    details: Details = Details()


class UnitRows(NamedTuple):
    unit_rows: list[UnitRow]
    skipped: list[Line]  # totals, subheadings and footnotes


class _Level(NamedTuple):
    """A column of formations."""

    column: int
    word: str  # the author's, for these formations
    commander_column: int | None


def read_units(table: Table, fields: dict[int, str | None], skip: Collection[int] = ()) -> UnitRows:
    """Read the units of a table. `fields` gives the meaning of each column, and `skip` the rows to pass over.

    Raises InputError with every bad cell, each with its row as the line and its column's index as the key.
    """
    rows = [row for row in table.rows if row.number not in skip]
    reader = _RowReader(table, fields, rows)
    found = UnitRows([], [])
    problems: list[Problem] = []
    for row in rows:
        cells = reader.cells_of(row)
        if _is_no_unit(row, cells, table, reader.width, found):
            found.skipped.append(row)
            continue
        try:
            found.unit_rows.append(reader.read_unit(row, cells))
        except InputError as error:
            problems += error.problems
    if problems:
        raise InputError(*problems)
    if not found.unit_rows:
        raise InputError(_("The table has no units."))
    return found


def _single_columns(fields: dict[int, str | None]) -> dict[str, int]:
    """The column of each field that can have only one. Raises InputError if it has two, or none holds the names."""
    where = {field: index for index, field in fields.items() if field and field not in REPEATABLE}
    counts = Counter(fields.values())
    for field in where:
        if counts[field] > 1:
            raise InputError(_("Only one column can be “{field}”.").format(field=_(FIELDS[field])))
    if not where.keys() & {"name", "id"}:
        raise InputError(_("Choose the column that holds the units’ names."))
    return where


class _RowReader:
    """Reads one row at a time, knowing what the columns hold and how the whole table writes its numbers."""

    def __init__(self, table: Table, fields: dict[int, str | None], rows: list[Line]) -> None:
        self._table = table
        self._where = _single_columns(fields)
        self._levels = _levels(table, fields)
        self._details = _details(table, fields)
        self._titles = {each.index: each.title for each in table.columns}
        self.width = sum(map(bool, fields.values()))

        def column(field: str) -> list[str]:
            return [row.cell(self._where.get(field)) for row in rows]

        self._has_plain_sizes = any(cell.isdigit() for cell in column("size"))
        self._has_commas = any("," in cell for field in ("x", "y", "mp") for cell in column(field))

    def cells_of(self, row: Line) -> dict[str, str]:
        """The cells that are not blank, by field."""
        return {field: cell for field, index in self._where.items() if (cell := _cell_unless_blank(row, index))}

    def read_unit(self, row: Line, cells: dict[str, str]) -> UnitRow:
        """Read a row's unit. Raises InputError with each of its bad cells."""
        values: dict[str, Any] = {}
        faults = _row_faults(row, cells, self._table, self._where)
        for field, cell in cells.items():
            try:
                values[field] = self._value(field, cell)
            except ValueError as error:
                index = self._where[field]
                faults.append((index, _("{column}: {cause}").format(column=self._titles[index], cause=error)))
        if faults:
            raise InputError(*(Problem(fault, line=row.number, key=str(index)) for index, fault in faults))
        at = (values.pop("x"), values.pop("y")) if "x" in values else None
        details = Details({title: row.cell(n) for title, n in self._details.items() if row.cell(n)})
        formations = tuple(
            Formation(name, level.word, _cell_unless_blank(row, level.commander_column))
            for level in self._levels
            if (name := _cell_unless_blank(row, level.column))
        )
        return UnitRow(row=row.number, at=at, details=details, formations=formations, **values)

    def _value(self, field: str, cell: str) -> Any:
        if field == "kind":
            return (
                KIND_WORDS.get(fold_text(cell))
                or INITIALS.get(fold_text(cell))
                or schema.UNIT.values["kind"].parse(cell)
            )
        if field == "roster":
            return tuple(name.strip() for name in cell.split(";" if ";" in cell else ","))
        if field in _NUMBERS:
            return _NUMBERS[field].parse(self._without_thousands_marks(field, cell))
        return cell

    def _without_thousands_marks(self, field: str, cell: str) -> str:
        """A number without the marks between its thousands. Raises ValueError if one could be a decimal mark."""
        if both := _GROUPED_DECIMAL.fullmatch(cell):  # with both marks, as in 1.500,25, there is no doubt
            return cell.replace(both[1], "")
        if not _GROUPED.fullmatch(cell):
            return cell
        whole = re.sub(r"\D", "", cell)
        if field == "size":
            # Men come whole, so 1.200 is thousands; but 12.000 is 12 if the column shows three decimals throughout.
            is_doubtful = cell.endswith((".000", ",000")) and not self._has_plain_sizes
        else:
            is_doubtful = self._has_commas and "." in cell
        if is_doubtful and len(cell) <= len("123.456"):
            message = _("“{text}” could mean {whole} or {decimal}. Write one of those.")
            raise ValueError(message.format(text=cell, whole=whole, decimal=f"{float(cell.replace(',', '.')):g}"))
        return whole if field == "size" or " " in cell else cell


def _cell_unless_blank(row: Line, index: int | None) -> str:
    return "" if row.cell(index).casefold() in BLANKS else row.cell(index)


def _levels(table: Table, fields: dict[int, str | None]) -> list[_Level]:
    """The columns of formations, the highest first. They nest by rank, or else as they stand."""
    columns = [each for each in table.columns if fields.get(each.index) == "division"]
    if all(fold_text(each.heading) in RANKS for each in columns):
        columns.sort(key=lambda each: RANKS[fold_text(each.heading)])
    if not columns:
        return []
    commanders = {}
    for each in table.columns:
        if fields.get(each.index) != "commander":
            continue
        words = set(fold_text(each.heading).split())
        named = (one for one in columns if words > set(fold_text(level_word(one.heading) or one.heading).split()))
        nearest = min(columns, key=lambda one: (one.index > each.index, abs(one.index - each.index)))
        commanders[next(named, nearest).index] = each.index
    return [_Level(each.index, level_word(each.heading), commanders.get(each.index)) for each in columns]


def _details(table: Table, fields: dict[int, str | None]) -> dict[str, int]:
    """The author's own columns, by title. With no formations to command, commanders are among them."""
    kept = ("detail",) if "division" in fields.values() else ("detail", "commander")
    found: dict[str, int] = {}
    for each in table.columns:
        if fields.get(each.index) in kept:
            title = f"{each.title} {each.index + 1}" if each.title in found else each.title
            found[title] = each.index
    return found


def _is_no_unit(row: Line, cells: dict[str, str], table: Table, width: int, found: UnitRows) -> bool:
    """Whether a row is a subheading, a footnote or a total."""
    if len(row.filled) == 1 and width > 2:
        return True
    if "kind" not in cells and any(TOTAL.fullmatch(fold_text(cell)) for cell in (row.filled[0], cells.get("name", ""))):
        return True
    unlabelled_sum = cells.get("size") == str(sum(each.size or 0 for each in found.unit_rows))
    return row is table.rows[-1] and unlabelled_sum and cells.keys() <= _NUMBERS.keys()


def _row_faults(row: Line, cells: dict[str, str], table: Table, where: dict[str, int]) -> list[tuple[int | None, str]]:
    faults: list[tuple[int | None, str]] = []
    if table.header and any(row.cells[len(table.header.cells) :]):
        message = _("There are more cells than headings. Put quotation marks round any cell that has a comma.")
        faults.append((None, message))
    if not cells.keys() & {"name", "id"}:
        faults.append((where.get("name", where.get("id")), _("The unit has no name.")))
    if ("x" in cells) != ("y" in cells):
        faults.append((where.get("y" if "x" in cells else "x"), _("A position needs both x and y.")))
    return faults
