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
    folded,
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


def read_units(table: Table, fields: dict[int, str | None], skip: Collection[int] = ()) -> UnitRows:
    """`fields` gives the meaning of each column, and `skip` the numbers of rows to pass over.

    Raises InputError with every bad cell, each with its row as the line and its column's index as the key.
    """
    where = {field: index for index, field in fields.items() if field and field not in REPEATABLE}
    for field, count in Counter(filter(where.__contains__, fields.values())).items():
        if field and count > 1:
            raise InputError(_("Only one column can be “{field}”.").format(field=_(FIELDS[field])))
    if not where.keys() & {"name", "id"}:
        raise InputError(_("Choose the column that holds the units’ names."))
    found, problems = UnitRows([], []), list[Problem]()
    rows = [row for row in table.rows if row.number not in skip]
    columns = {field: [row.cell(index) for row in rows] for field, index in where.items()}
    plain_sizes = any(cell.isdigit() for cell in columns.get("size", ()))
    commas = any("," in cell for field in ("x", "y", "mp") for cell in columns.get(field, ()))
    levels, details = _levels(table, fields), _details(table, fields)
    titles, width = {each.index: each.title for each in table.columns}, sum(map(bool, fields.values()))
    for row in rows:
        cells = {field: cell for field, index in where.items() if (cell := _said(row, index))}
        if _is_no_unit(row, cells, table, width, found):
            found.skipped.append(row)
            continue
        values: dict[str, Any] = {}
        faults = _row_faults(row, cells, table, where)
        for field, cell in cells.items():
            try:
                values[field] = _value(field, cell, plain_sizes, commas)
            except ValueError as error:
                faults.append((where[field], _("{column}: {cause}").format(column=titles[where[field]], cause=error)))
        problems += [Problem(fault, line=row.number, key=str(index)) for index, fault in faults]
        if not faults:
            values["at"] = (values.pop("x"), values.pop("y")) if "x" in values else None
            values["details"] = Details({title: row.cell(n) for title, n in details.items() if row.cell(n)})
            values["formations"] = tuple(
                Formation(name, level, _said(row, commander))
                for n, level, commander in levels
                if (name := _said(row, n))
            )
            found.unit_rows.append(UnitRow(row=row.number, **values))
    if problems or not found.unit_rows:
        raise InputError(*problems or [Problem(_("The table has no units."))])
    return found


def _said(row: Line, index: int | None) -> str:
    return "" if row.cell(index).casefold() in BLANKS else row.cell(index)


def _levels(table: Table, fields: dict[int, str | None]) -> list[tuple[int, str, int | None]]:
    """Each formation column's index, word and commander column. They nest by rank, or else as they stand."""
    columns = [each for each in table.columns if fields.get(each.index) == "division"]
    if all(folded(each.heading) in RANKS for each in columns):
        columns.sort(key=lambda each: RANKS[folded(each.heading)])
    commanders = {}
    for each in (each for each in table.columns if fields.get(each.index) == "commander" and columns):
        words = set(folded(each.heading).split())
        named = (one for one in columns if words > set(folded(level_word(one.heading) or one.heading).split()))
        nearest = min(columns, key=lambda one: (one.index > each.index, abs(one.index - each.index)))
        commanders[next(named, nearest).index] = each.index
    return [(each.index, level_word(each.heading), commanders.get(each.index)) for each in columns]


def _details(table: Table, fields: dict[int, str | None]) -> dict[str, int]:
    """With no formations to command, commanders are kept like any other column."""
    kept, found = ("detail",) if "division" in fields.values() else ("detail", "commander"), dict[str, int]()
    for each in (each for each in table.columns if fields.get(each.index) in kept):
        found[f"{each.title} {each.index + 1}" if each.title in found else each.title] = each.index
    return found


def _is_no_unit(row: Line, cells: dict[str, str], table: Table, width: int, found: UnitRows) -> bool:
    if len(row.filled) == 1 and width > 2:
        return True
    if "kind" not in cells and any(TOTAL.fullmatch(folded(cell)) for cell in (row.filled[0], cells.get("name", ""))):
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


def _value(field: str, cell: str, plain_sizes: bool, commas: bool) -> Any:
    if field == "kind":
        return KIND_WORDS.get(folded(cell)) or INITIALS.get(folded(cell)) or schema.UNIT.values["kind"].parse(cell)
    if field == "roster":
        return tuple(name.strip() for name in cell.split(";" if ";" in cell else ","))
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
