"""Reading the units of a table whose columns are known, and checking every cell."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from jumpline.formats import schema
from jumpline.formats.forces import cell_values
from jumpline.formats.forces.answers import NO_ANSWERS, Answers
from jumpline.formats.forces.cell_values import UNIT_KEYS, describe_error, is_error
from jumpline.formats.forces.columns import Table
from jumpline.formats.forces.kinds import guess_kind, says_more
from jumpline.formats.forces.outline import Formation, Listed, Outline, cell_unless_blank, read_outline
from jumpline.formats.forces.tables import NO_STORED_VALUE, Line, column_letters
from jumpline.formats.forces.words import FIELDS, MAP_FIELDS, REPEATABLE, fold_text, is_heading
from jumpline.formats.values import Number
from jumpline.i18n import N_, _, few
from jumpline.model import limits
from jumpline.model.board import Board
from jumpline.model.entities.forces import Details, too_many_men
from jumpline.model.geometry import Point
from jumpline.problems import InputError, Problem

AS_WRITTEN = N_("{column} (as written)")


_NUMBERS = {"size": schema.COUNT, "mp": schema.UNIT.values["mp"], "x": Number(), "y": Number(), "arrives": schema.TURN}
_REFERENCES = ("zone", "entry", "objective", "drop")
_Fault = tuple[int | None, str]  # a column, and what is wrong there


@dataclass(frozen=True, kw_only=True)
class UnitRow:
    """A unit as its row gives it. The side, formations and references are still the user's words."""

    row: int
    name: str = ""
    id: str = ""
    side: str = ""
    kind: str = ""
    kind_word: str = ""  # as the author wrote it
    size: int | None = None
    size_words: str = ""  # if its cell says more than the number
    mp: float | None = None
    formations: tuple[Formation, ...] = ()  # the highest first
    at: Point | None = None
    board: Board | None = None  # that its place and its lengths were measured on, if our export wrote it
    arrives: int | None = None
    references: Mapping[str, str] = field(default_factory=dict)  # to a zone, entry, objective or drop method
    keys: Mapping[str, Any] = field(default_factory=dict)  # the rest of the unit's own
    details: Details = Details()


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
        for row in more:
            further = self._read_cells(row, [])
            if "size" in further and self._where["size"] not in row.merged:
                values["size"] = min(values.get("size", 0) + further["size"], int(schema.COUNT.most))
            if "roster" in further and self._where["roster"] not in row.merged:
                values["roster"] = values.get("roster", ()) + further["roster"]
        places = (values.get("size") or self._answers.size) + values.get("containers", 0)
        if "jump" in values:
            values["jump"], turn = values["jump"]
            if turn and turn > 1:  # every line had a 1, unless it was given another
                values["arrives"] = turn
        if "jump" in values and places > limits.JUMPING_MEN:
            raise InputError(Problem(too_many_men(), line=first.number, key=str(self._where["jump"])))
        kind_word = cell_unless_blank(first, self._where.get("kind"))
        size_cell = cell_unless_blank(first, self._where.get("size"))
        size_words = size_cell if cell_values.split_size(size_cell)[1] else ""
        details = self._read_details(listed.rows)
        if kind_word and says_more(kind_word, values["kind"]):
            details[as_written(self.titles_by_field["kind"])] = kind_word
        if size_words:
            details[as_written(self.titles_by_field["size"])] = size_words
        return UnitRow(
            board=values.pop("board", None),
            row=first.number,
            side=listed.side,
            formations=listed.formations,
            kind_word=kind_word,
            size_words=size_words,
            at=(values["x"], values["y"]) if "x" in values else None,
            references={key: values[key] for key in _REFERENCES if key in values},
            keys={key: values[key] for key in UNIT_KEYS if key in values and key not in _REFERENCES},
            details=Details(details),
            **{key: values[key] for key in ("name", "id", "kind", "size", "mp", "arrives") if key in values},
        )

    def public_titles(self) -> tuple[str, ...]:
        marked = {each.index for each in self._table.columns if each.is_public}
        return tuple(title for title, index in self._details.items() if index in marked)

    def notes(self) -> list[str]:
        misfits = [each.title for each in self._table.columns if each.misfit and each.index in self._details.values()]
        listed = (
            (_("These columns do not hold what their headings suggest, and are kept as your own: {names}."), misfits),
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
        if meaning == "kind":
            chosen = self._answers.kinds.get(fold_text(cell), guess_kind(cell))
            return schema.UNIT.values["kind"].parse(chosen or cell)
        if meaning in UNIT_KEYS:
            return UNIT_KEYS[meaning].read(cell)
        if meaning not in _NUMBERS:
            return cell
        if meaning == "size":
            cell, _says_more = cell_values.split_size(cell)
            # Men come whole, so 1.200 is thousands; but 12.000 is 12 if the column shows three decimals throughout.
            is_doubtful = cell.endswith((".000", ",000")) and not self._has_plain_sizes
        else:
            cell = cell_values.turn_number(cell) if meaning == "arrives" else cell
            is_doubtful = self._has_commas and "." in cell
        plain = cell_values.without_thousands_marks(cell, stored, is_count=meaning == "size", is_doubtful=is_doubtful)
        return _NUMBERS[meaning].parse(plain)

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


def _are_headings_of(row: Line, header: Line) -> bool:
    return len(set(row.filled) & set(header.filled)) * 2 > len(row.filled)


def _cell_name(row: Line, column: int) -> str:
    return f"{column_letters(column)}{row.number}"


def _details(table: Table, fields: Mapping[int, str | None]) -> dict[str, int]:
    """The author's own columns, by title. With no formations to command, commanders are among them."""
    kept = ("detail",) if "division" in fields.values() else ("detail", "commander")
    found: dict[str, int] = {}
    for each in table.columns:
        if fields.get(each.index) in kept:
            title = f"{each.title} {each.index + 1}" if each.title in found else each.title
            found[title] = each.index
    return found
