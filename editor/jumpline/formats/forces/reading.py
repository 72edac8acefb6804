"""Reading the units of a table whose columns are known, and checking every cell."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from jumpline.formats import schema
from jumpline.formats.forces import cell_values
from jumpline.formats.forces.answers import NO_ANSWERS, Answers
from jumpline.formats.forces.cell_values import UNIT_KEYS, UnitKey, describe_error, is_error
from jumpline.formats.forces.columns import Table
from jumpline.formats.forces.kinds import UnitKind, is_quoted, read_kind
from jumpline.formats.forces.outline import Formation, Listed, Outline, cell_unless_blank, read_outline
from jumpline.formats.forces.strengths import read_strength
from jumpline.formats.forces.tables import NO_STORED_VALUE, Line, column_letters
from jumpline.formats.forces.words import FIELDS, MAP_FIELDS, OWN_TEXT, PIECES, REPEATABLE, fold_text, is_heading
from jumpline.formats.values import Number
from jumpline.i18n import N_, _, few
from jumpline.model.arrival import ArrivalTurn
from jumpline.model.board import Board
from jumpline.model.entities.forces import MEN, Details
from jumpline.model.geometry import Point
from jumpline.model.strength import count_text, known_measure, stands_text
from jumpline.model.unit_kinds import UNIT_KINDS
from jumpline.problems import InputError, Problem

AS_WRITTEN = N_("{column} (as written)")


_NUMBERS = {"mp": schema.UNIT.values["mp"], "x": Number(), "y": Number(), "arrives": schema.ARRIVES}
# Authors have their own uses for these headings, so a cell that does not fit is kept as written and is no fault.
_LENIENT = ("symbol", "counted_in", "stands", "shown_as")
_REFERENCES = ("zone", "entry", "objective", "drop")
_Fault = tuple[int | None, str]  # a column, and what is wrong there


@dataclass(frozen=True, kw_only=True)
class UnitRow:
    """A unit as its row gives it. The side, formations and references are still the user's words."""

    row: int
    name: str = ""
    id: str = ""
    side: str = ""
    kind: UnitKind | None = None
    kind_word: str = ""  # as the author wrote it
    has_symbol: bool = False  # in a column of symbols
    size: int | None = None
    size_words: str = ""  # if its cell says more than the number
    mp: float | None = None
    formations: tuple[Formation, ...] = ()  # the highest first
    at: Point | None = None
    board: Board | None = None  # that its place and its lengths were measured on, if our export wrote it
    arrives: ArrivalTurn | None = None
    references: Mapping[str, str] = field(default_factory=dict)  # to a zone, entry, objective or drop method
    keys: Mapping[str, Any] = field(default_factory=dict)  # the rest of the unit's own
    details: Details = Details()


class _Size(NamedTuple):
    number: int | None = None
    counted_in: str = ""
    stands: int | None = None
    words: str = ""  # if its cells say more than these


class UnitRows(NamedTuple):
    unit_rows: list[UnitRow]
    outline: Outline
    titles: Mapping[str, str]  # the author's heading for each field
    bad: list[Problem]  # in the rows that were left out for it
    notes: list[str]
    public: tuple[str, ...]  # the titles of the author's own columns that are marked for every side to see
    own_titles: tuple[str, ...]  # of all his own columns


def read_units(table: Table, fields: Mapping[int, str | None], answers: Answers = NO_ANSWERS) -> UnitRows:
    """Read the units of a table. `fields` gives the meaning of each column.

    Raises InputError with every bad cell, each with its row as the line and its column's index as the key; unless the
    answers say to skip bad rows, and some row is good.
    """
    where = _single_columns(fields)
    outline = read_outline(table, fields, answers)
    reader = _RowReader(table, fields, where, answers)
    found = UnitRows(
        [], outline, reader.titles_by_field, [], list(table.notes), reader.public_titles(), reader.own_titles
    )
    for listed in outline.units:
        try:
            found.unit_rows.append(reader.read_unit(listed))
        except InputError as error:
            found.bad.extend(error.problems)
    if found.bad and not (answers.skips_bad_rows and found.unit_rows):
        raise InputError(*found.bad)
    if not found.unit_rows:
        raise InputError(_("The table has no units."))
    found.notes.extend(reader.notes())
    return found


def as_written(title: str) -> str:
    """The heading under which a unit keeps what a cell said, where its own keys cannot."""
    return _(AS_WRITTEN).format(column=title)


def _single_columns(fields: Mapping[int, str | None]) -> dict[str, int]:
    """The column of each field that can have only one. Raises InputError if it has two, or none holds the names."""
    where = {meaning: index for index, meaning in fields.items() if meaning and meaning not in REPEATABLE}
    counts = Counter(fields.values())
    for meaning in where:
        if counts[meaning] > 1:
            raise InputError(_("Only one column can be “{field}”.").format(field=_((FIELDS | MAP_FIELDS)[meaning])))
    if not where.keys() & {"name", "id"}:
        raise InputError(_("Choose the column that holds the units’ names."))
    return where


class _RowReader:
    """Reads one unit at a time, knowing what the columns hold and how the whole table writes its numbers."""

    def __init__(self, table: Table, fields: Mapping[int, str | None], where: dict[str, int], answers: Answers) -> None:
        self._table = table
        self._where = where
        self._answers = answers
        self._details = _details(table, fields)
        self.own_titles = tuple(self._details)
        self._titles = {each.index: each.title for each in table.columns}
        self.titles_by_field = {meaning: self._titles[index] for meaning, index in where.items()}
        self._pieces = {title: index for title, index in self._details.items() if fields[index] == "pieces"}
        self._unfit: list[str] = []  # the cells that are kept as written
        self._commands = [index for index, meaning in fields.items() if meaning in ("side", "division")]
        self._errors: list[str] = []  # the author's own cells that show one
        self._uncalculated: list[str] = []

        def column(meaning: str) -> list[str]:
            return [row.cell(where.get(meaning)) for row in table.rows]

        self._has_plain_sizes = any(cell.isdigit() for cell in column("size"))
        self._has_commas = any("," in cell for meaning in ("x", "y", "mp") for cell in column(meaning))

    def read_unit(self, listed: Listed) -> UnitRow:
        """Read a unit from its rows. Raises InputError with each of its bad cells."""
        first, *more = listed.rows
        values = self._read_cells(first, self._faults_of(listed))
        sizes = [values.pop("size")] if "size" in values else []
        for row in more:
            further = self._read_cells(row, [])
            further = {key: value for key, value in further.items() if self._where.get(key) not in row.merged}
            sizes += [further["size"]] if "size" in further else []
            if "stands" in further:
                values["stands"] = min(values.get("stands", 0) + further["stands"], int(schema.STANDS.most))
            if "roster" in further:
                values["roster"] = values.get("roster", ()) + further["roster"]
        if "jump" in values:
            values["jump"], turn = values["jump"]
            if turn and turn > 1:  # every line had a 1, unless it was given another
                values["arrives"] = turn
        details = self._read_details(listed.rows) | self._unfit_cells(listed.rows)
        size = self._settle_size(sizes, values, details)
        kind_word = cell_unless_blank(first, self._where.get("kind"))
        if kind_word or "symbol" in values:
            values["kind"] = self._read_kind(kind_word, values.get("symbol"), values.get("counted_in"))
        return UnitRow(
            board=values.pop("board", None),
            row=first.number,
            side=listed.side,
            formations=listed.formations,
            kind_word=kind_word,
            has_symbol="symbol" in values,
            size=size.number,
            size_words=size.words,
            at=(values["x"], values["y"]) if "x" in values else None,
            references={key: values[key] for key in _REFERENCES if key in values},
            keys={key: values[key] for key in UNIT_KEYS if key in values and key not in (*_REFERENCES, "symbol")},
            details=Details(details),
            **{key: values[key] for key in ("name", "id", "kind", "mp", "arrives") if key in values},
        )

    def _read_kind(self, word: str, symbol: str | None, counted_in: str | None) -> UnitKind:
        """A unit's kind. A column of symbols overrules what its word is matched to, and may stand in for the word."""
        matched = None if is_quoted(word) else self._answers.kinds.get(fold_text(word))
        if word:
            return read_kind(word, symbol or matched, counts_guns=counted_in == "guns")
        return read_kind(symbol if symbol in UNIT_KINDS else "infantry", symbol)

    def _settle_size(self, sizes: list[_Size], values: dict[str, Any], details: dict[str, str]) -> _Size:
        """A unit's size, from its rows or else its guns. What that says besides goes into `values` and `details`."""
        size = _sum_of(sizes)
        counts = (title for title in self._pieces if UnitKey(schema.COUNT.parse, str).can_read(details.get(title, "")))
        if size.number is None and (title := next(counts, None)):
            size = size._replace(number=int(schema.COUNT.parse(details.pop(title))), counted_in=_measure_of(title))
        heading = self.titles_by_field.get("size", "")
        is_counted = known_measure(heading) or PIECES.fullmatch(fold_text(heading))
        by_heading = _measure_of(heading) if is_counted and size.number else None
        for key, stated, usual in (("counted_in", size.counted_in, by_heading), ("stands", size.stands, None)):
            if stated and values.get(key, stated) != stated:
                size = size._replace(words=size.words or _size_text(size))
            if value := values.get(key) or stated or usual:
                values[key] = value
        if size.words:
            details[as_written(heading or self.titles_by_field["counted_in"])] = size.words
        return size

    def _unfit_cells(self, rows: list[Line]) -> dict[str, str]:
        """The cells that mean nothing to us in a column that may be used loosely, each under its own heading."""
        kept = {}
        for key in (key for key in _LENIENT if key in self._where):
            index = self._where[key]
            cells = {row.number: cell for row in rows if (cell := cell_unless_blank(row, index))}
            unfit = [row for row in rows if row.number in cells and not UNIT_KEYS[key].can_read(cells[row.number])]
            if unfit:
                kept[as_written(self._titles[index])] = "; ".join(cells.values())
                self._unfit += [f"{_cell_name(row, index)} ({cells[row.number][:24]})" for row in unfit]
        return kept

    def public_titles(self) -> tuple[str, ...]:
        marked = {each.index for each in self._table.columns if each.is_public}
        return tuple(title for title, index in self._details.items() if index in marked)

    def notes(self) -> list[str]:
        misfits = [each.title for each in self._table.columns if each.misfit and each.index in self._details.values()]
        listed = (
            (_("These columns do not hold what their headings suggest, and are kept as your own: {names}."), misfits),
            (_("These cells do not fit their columns, and are kept as written: {names}."), self._unfit),
            (_("These cells show an error, which was kept as their text: {names}."), self._errors),
            (_("These cells have a formula with no stored value, and were left blank: {names}."), self._uncalculated),
        )
        return [text.format(names=few(names, 20)) for text, names in listed if names]

    def _read_cells(self, row: Line, faults: list[_Fault]) -> dict[str, Any]:
        """The value of each field in a row. Raises InputError with its bad cells, and any `faults` found before."""
        values = {}
        for meaning, index in self._where.items():
            if meaning == "side" or not (cell := cell_unless_blank(row, index)):
                continue
            if meaning in _LENIENT and not UNIT_KEYS[meaning].can_read(cell):
                continue
            if meaning == "size" and cell == "0" and any(row.cell(n).strip("0") for n in self._pieces.values()):
                continue
            if is_error(cell):
                faults.append((index, describe_error(cell, _cell_name(row, index))))
                continue
            try:
                values[meaning] = self._value(meaning, cell, row.numbers.get(index))
            except ValueError as error:
                faults.append((index, _("{column}: {cause}").format(column=self._titles[index], cause=error)))
        if faults:
            broken = (index for index in self._details.values() if is_error(row.cell(index)))
            faults += [(index, describe_error(row.cell(index), _cell_name(row, index))) for index in broken]
            raise InputError(*(Problem(fault, line=row.number, key=str(index)) for index, fault in faults))
        return values

    def _value(self, meaning: str, cell: str, stored: float | None) -> Any:
        if meaning in UNIT_KEYS:
            return UNIT_KEYS[meaning].read(cell)
        if meaning == "kind":
            schema.UNIT.values["kind"].parse(read_kind(cell).kind)  # a file must be able to hold it
        if meaning == "size":
            return self._read_size(cell, stored)
        if meaning not in _NUMBERS:
            return cell
        cell = cell_values.bare_turn(cell) if meaning == "arrives" else cell
        is_doubtful = self._has_commas and "." in cell
        plain = cell_values.without_thousands_marks(cell, stored, is_count=False, is_doubtful=is_doubtful)
        return _NUMBERS[meaning].parse(plain)

    def _read_size(self, cell: str, stored: float | None) -> _Size:
        found = read_strength(cell, prefers_men=known_measure(self.titles_by_field["size"]) == MEN)
        # Men come whole, so 1.200 is thousands; but 12.000 is 12 if the column shows three decimals throughout.
        is_doubtful = found.number.endswith((".000", ",000")) and not self._has_plain_sizes
        plain = cell_values.without_thousands_marks(found.number, stored, is_count=True, is_doubtful=is_doubtful)
        number = int(schema.COUNT.parse(plain)) if plain else None
        stands = int(schema.STANDS.parse(found.stands)) if found.stands else None
        return _Size(number, found.counted_in, stands, cell if found.says_more else "")

    def _read_details(self, rows: list[Line]) -> dict[str, str]:
        """The author's own columns. A unit that has several rows gets the text of them all."""
        details = {}
        for title, index in self._details.items():
            texts = []
            for row in rows:
                cell = row.cell(index)
                if not cell or (index in row.merged and row is not rows[0]):
                    continue
                if cell == NO_STORED_VALUE:
                    self._uncalculated.append(_cell_name(row, index))
                    continue
                if is_error(cell):
                    self._errors.append(f"{_cell_name(row, index)} ({cell})")
                texts.append(cell)
            if texts:
                details[title] = "; ".join(texts)
        return details

    def _faults_of(self, listed: Listed) -> list[_Fault]:
        """What is wrong with a unit's row, apart from the cells of its own fields."""
        row, header, where = listed.rows[0], self._table.header, self._where
        faults: list[_Fault] = []
        if header and len(row.filled) > 1 and is_heading(row.filled[0]) and _are_headings_of(row, header):
            return [(None, _("These headings differ from those above. Give every block the same columns."))]
        if header and any(row.cells[len(header.cells) :]):
            message = _("There are more cells than headings. Put quotation marks round any cell that has a comma.")
            faults.append((None, message))
        if not any(cell_unless_blank(row, where.get(meaning)) for meaning in ("name", "id")):
            faults.append((where.get("name", where.get("id")), _("The unit has no name.")))
        has_x, has_y = (bool(cell_unless_blank(row, where.get(axis))) for axis in "xy")
        if has_x != has_y:
            faults.append((where.get("y" if has_x else "x"), _("A position needs both x and y.")))
        in_row = [index for index in self._commands if is_error(row.cell(index))]
        faults += [(index, describe_error(row.cell(index), _cell_name(row, index))) for index in in_row]
        if not in_row and any(map(is_error, (listed.side, *(each.name for each in listed.formations)))):
            faults.append((None, _("Its side or formation is a cell above that shows an error.")))
        return faults


def _sum_of(sizes: list[_Size]) -> _Size:
    """The size of a unit that has several rows. Only those that count what the first does are added up."""
    if len(sizes) < 2:
        return sizes[0] if sizes else _Size()
    alike = [each for each in sizes if (each.counted_in or MEN) == (sizes[0].counted_in or MEN)]
    says_more = len(alike) < len(sizes) or any(each.words for each in sizes)
    return _Size(
        min(sum(each.number or 0 for each in alike), int(schema.COUNT.most)) or None,
        sizes[0].counted_in,
        min(sum(each.stands or 0 for each in sizes), int(schema.STANDS.most)) or None,
        "; ".join(each.words or _size_text(each) for each in sizes) if says_more else "",
    )


def _size_text(size: _Size) -> str:
    count = count_text(size.number, size.counted_in or MEN) if size.number else ""
    stands = stands_text(size.stands) if size.stands else ""
    return f"{count} ({stands})" if count and stands else count or stands


def _measure_of(heading: str) -> str:
    """What a column headed “Guns” or “No. of tanks” counts."""
    word = (heading.split()[-1] if PIECES.fullmatch(fold_text(heading)) else heading[:40]).lower()
    return known_measure(word) or word


def _are_headings_of(row: Line, header: Line) -> bool:
    return len(set(row.filled) & set(header.filled)) * 2 > len(row.filled)


def _cell_name(row: Line, column: int) -> str:
    return f"{column_letters(column)}{row.number}"


def _details(table: Table, fields: Mapping[int, str | None]) -> dict[str, int]:
    """The author's own columns, by title. With no formations to command, commanders are among them."""
    kept = OWN_TEXT if "division" in fields.values() else (*OWN_TEXT, "commander")
    found: dict[str, int] = {}
    for each in table.columns:
        if fields.get(each.index) in kept:
            title = f"{each.title} {each.index + 1}" if each.title in found else each.title
            found[title] = each.index
    return found
