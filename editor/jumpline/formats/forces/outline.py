"""Reading a table from the top as a person does: which rows are units, and what side and formations each is under."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

from jumpline.formats.forces.answers import Answers
from jumpline.formats.forces.columns import NUMERIC, Table, level_word, nearest_level
from jumpline.formats.forces.nesting import LOWEST_RANK, Nesting, Place
from jumpline.formats.forces.tables import Line
from jumpline.formats.forces.titles import Title, bare_side_name, guess_roles, prominence, rank_of, role_by_words
from jumpline.formats.forces.words import BLANKS, DITTOS, OWN_TEXT, RANKS, TOTAL, fold_text

_WITH_ID = re.compile(r"(.*?) ?\[#(.+)\]")  # as our export tells two formations of one name apart
_RowKind = Literal["unit", "more", "heading", "title", "total"]


class Formation(NamedTuple):
    name: str
    level: str = ""
    commander: str = ""
    id: str = ""


class Listed(NamedTuple):
    """A unit's rows, of which there are several if its name is merged down them, and what it is under."""

    rows: list[Line]
    side: str
    formations: tuple[Formation, ...]  # the highest first


@dataclass
class Outline:
    units: list[Listed] = field(default_factory=list)
    titles: list[Title] = field(default_factory=list)
    places: dict[int, Place] = field(default_factory=dict)  # of the titles that no column places, by row
    within: dict[int, str] = field(default_factory=dict)  # the name of what each title lies within, by row
    passed_over: list[Line] = field(default_factory=list)  # totals and footnotes
    headings: list[int] = field(default_factory=list)  # the rows that hold only a side or formations
    hidden: list[Line] = field(default_factory=list)
    repeated: dict[tuple[int, int], str] = field(default_factory=dict)  # what blank cells mean, by row and column

    @cached_property
    def unit_row_numbers(self) -> set[int]:
        return {row.number for each in self.units for row in each.rows}


class _Level(NamedTuple):
    """A column of formations."""

    column: int
    word: str  # the author's, for these formations
    commander_column: int | None


def cell_unless_blank(row: Line, index: int | None) -> str:
    return "" if row.cell(index).casefold() in BLANKS else row.cell(index)


def read_outline(table: Table, fields: Mapping[int, str | None], answers: Answers) -> Outline:
    """Sort a table's rows into units, titles and the rest, given the meaning of each column."""
    sides = _names_of_sides(table, fields)
    kinds = _RowSorter(table, fields, sides).sort()
    outline = Outline(titles=_list_titles(table, kinds, sides, answers, has_sides="side" in fields.values()))
    titles = {each.row: each for each in outline.titles}
    command = _Command(table, fields, answers, outline)
    current: Listed | None = None
    for row in (*table.above, *table.rows):
        kind, title = kinds.get(row.number), titles.get(row.number)
        if kind == "unit" or (title and title.role == "unit"):
            current = command.place(row)
            if row.is_hidden:
                outline.hidden.append(row)
            elif row.number not in answers.skipped_rows:
                outline.units.append(current)
        elif kind == "more" and current:
            if row.is_hidden:
                outline.hidden.append(row)
            elif row.number not in answers.skipped_rows:
                current.rows.append(row)
        elif title and title.role != "skip":
            command.take_title(title, row)
        elif kind == "heading":
            command.place(row)
            outline.headings.append(row.number)
        elif kind or len(row.filled) > 1:  # the sheet's own title needs no mention
            outline.passed_over.append(row)
            if kind == "total":
                command.end_formation()
    return outline


def _names_of_sides(table: Table, fields: Mapping[int, str | None]) -> set[str]:
    """The folded names of the scenario's sides, and of those that the table gives beside its units."""
    columns = [index for index, meaning in fields.items() if meaning == "side"]
    cells = {row.cell(index) for index in columns for row in table.rows if len(row.filled) > 1}
    return {*table.sides, *map(fold_text, cells), *map(bare_side_name, cells)} - {""}


def _list_titles(
    table: Table, kinds: Mapping[int, _RowKind], sides: Collection[str], answers: Answers, *, has_sides: bool
) -> list[Title]:
    titles = [Title(row.number, row.filled[0], 0, True) for row in table.above if len(row.filled) == 1]
    units = 0
    for before, row in pairwise((*table.rows[:1], *table.rows)):
        units += kinds[row.number] == "unit"
        if kinds[row.number] == "title":
            is_set_apart = kinds[before.number] == "total" and row.number > before.number + 1
            titles.append(
                Title(row.number, row.filled[0], units, prominence=prominence(row), is_set_apart=is_set_apart)
            )
    guessed = guess_roles(titles, units, sides, has_sides=has_sides)
    return [each._replace(role=answers.titles.get(each.row, each.role)) for each in guessed]


class _RowSorter:
    """Tells what kind of row each is. A "heading" fills only columns of sides and formations."""

    def __init__(self, table: Table, fields: Mapping[int, str | None], sides: Collection[str]) -> None:
        self._table = table
        self._fields = fields
        self._sides = sides
        self._where = {meaning: index for index, meaning in fields.items()}
        self._name = self._where.get("name", self._where.get("id")) or 0
        self._is_wide = sum(map(bool, fields.values())) > 2

    def sort(self) -> dict[int, _RowKind]:
        kinds: dict[int, _RowKind] = {}
        unit: Line | None = None
        for row in self._table.rows:
            is_under_unit = kinds.get(row.number - 1) in ("unit", "more")
            kind = "more" if unit and is_under_unit and self._continues(row, unit) else self._kind_of(row)
            kinds[row.number] = kind
            unit = row if kind == "unit" else unit
        last = self._table.rows[-1]
        if kinds[last.number] == "unit" and self._is_unlabelled_sum(last, kinds):
            kinds[last.number] = "total"
        return kinds

    def _own_cells(self, row: Line) -> list[int]:
        return [n for n, cell in enumerate(row.cells) if cell and n not in row.merged]

    def _continues(self, row: Line, unit: Line) -> bool:
        """Whether a row says more of the unit above it. A CSV file has blanks where a workbook has merged cells."""
        own = {n: self._fields.get(n) for n in self._own_cells(row)}
        if self._name in row.merged:
            differing = (meaning for n, meaning in own.items() if row.cell(n) != unit.cell(n))
            return all(meaning in (*OWN_TEXT, "roster", "size", "stands", None) for meaning in differing)
        is_total = TOTAL.fullmatch(fold_text(row.filled[0]))
        return not is_total and all(
            n > self._name and meaning in (*OWN_TEXT, "roster", "stands") for n, meaning in own.items()
        )

    def _kind_of(self, row: Line) -> _RowKind:
        own = self._own_cells(row)
        labels = (row.cell(n) for n in own if n in (own[0], self._name) or self._fields.get(n) in ("side", "division"))
        has_kind = cell_unless_blank(row, self._where.get("kind"))
        if not has_kind and any(TOTAL.fullmatch(fold_text(label)) for label in labels):
            return "total"
        meanings = {self._fields.get(n) for n in own}
        if len(row.filled) == 1 and self._is_title(row.filled[0], own):
            return "title"
        return "heading" if meanings <= {"side", "division", "commander"} else "unit"

    def _is_title(self, text: str, own: list[int]) -> bool:
        """Whether a row's only cell is a title. In a narrow table it is more often a unit with no size."""
        meaning = self._fields.get(own[0]) if own else "side"
        if meaning == "side" or (meaning in NUMERIC and not any(map(str.isalpha, text))):
            return False
        if self._is_wide or own != [self._name]:
            return True
        role = role_by_words(text, self._sides)
        return len(self._table.columns) > 1 and (role == "side" or (rank_of(text) or LOWEST_RANK) <= RANKS["brigade"])

    def _is_unlabelled_sum(self, last: Line, kinds: Mapping[int, _RowKind]) -> bool:
        if any(self._fields.get(n) not in (*NUMERIC, *OWN_TEXT, "stands", None) for n in self._own_cells(last)):
            return False
        units = (row for row in self._table.rows if kinds[row.number] == "unit")
        *sizes, total = (int(re.sub(r"[^0-9]", "", row.cell(self._where.get("size")))[:9] or 0) for row in units)
        return total == sum(sizes) > 0


class _Command:
    """The side and the formations that the rows are under, as they change down the table."""

    def __init__(self, table: Table, fields: Mapping[int, str | None], answers: Answers, outline: Outline) -> None:
        self._answers = answers
        self._outline = outline
        self._repeated = outline.repeated
        self._levels = _list_levels(table, fields)
        self._side_column = next((index for index, meaning in fields.items() if meaning == "side"), None)
        self._side = ""
        self._is_side_titled = False
        self._nesting = Nesting(answers.parents)  # formations from titles are over those from columns
        self._in_columns: list[Formation | None] = [None] * len(self._levels)
        self._fresh: list[tuple[Title, Line]] = []  # titles of formations that have had no unit yet

    def take_title(self, title: Title, row: Line) -> None:
        if title.role == "side":
            self._change_side(title.text)
            self._is_side_titled = True
        else:
            self._fresh.append((title, row))

    def end_formation(self) -> None:
        """A total closes the lowest formation, so a blank cell below it does not repeat that."""
        if self._in_columns:
            self._in_columns[-1] = None

    def place(self, row: Line) -> Listed:
        """Take in what a row says of its side and formations, and return what it is under."""
        self._read_side(row)
        fresh = [title for title, _line in self._fresh]
        named = self._open_titled_formations(row)
        is_restated = False
        for depth, level in enumerate(self._levels):
            cell, above = row.cell(level.column), self._in_columns[depth]
            if cell.casefold() in DITTOS or not cell:
                # A row that writes out its division again, and no brigade, is directly under the division.
                repeats = cell or depth in named or (self._answers.repeats_formations and not is_restated)
                formation = above if repeats else None
                if formation:
                    self._repeated[row.number, level.column] = formation.name
            elif cell.casefold() in BLANKS:
                formation = None
            else:
                formation = _formation_named(cell, level.word)
                is_restated = is_restated or level.column not in row.merged
            if formation and (commander := cell_unless_blank(row, level.commander_column)):
                formation = formation if commander.casefold() in DITTOS else formation._replace(commander=commander)
            self._set_level(depth, formation)
        in_columns = [each for each in self._in_columns if each]
        names = {each.name for each in in_columns}
        formations = (*(Formation(each.text) for each in self._nesting.titles if each.text not in names), *in_columns)
        over = {lower: higher for higher, lower in pairwise([self._side, *(each.name for each in formations)])}
        self._outline.within |= {each.row: over[each.text] for each in fresh if over.get(each.text)}
        return Listed([row], self._side, formations)

    def _read_side(self, row: Line) -> None:
        if self._side_column is None:
            return
        cell = row.cell(self._side_column)
        if cell.casefold() in DITTOS or (not cell and (self._answers.repeats_sides or self._is_side_titled)):
            if self._side:
                self._repeated[row.number, self._side_column] = self._side
            return
        side = cell_unless_blank(row, self._side_column)
        if bare_side_name(side) != bare_side_name(self._side):
            self._change_side(side)
        self._side = side
        self._is_side_titled = False

    def _change_side(self, side: str) -> None:
        self._side = side
        self._nesting = Nesting(self._answers.parents)
        self._in_columns = [None] * len(self._levels)

    def _set_level(self, depth: int, formation: Formation | None) -> None:
        """Put a formation at a level. If it is another than before, those below it end."""
        old = self._in_columns[depth]
        if (old and (old.name, old.id)) != (formation and (formation.name, formation.id)):
            self._in_columns[depth:] = [None] * (len(self._levels) - depth)
        self._in_columns[depth] = formation

    def _open_titled_formations(self, row: Line) -> set[int]:
        """Open the formations whose titles stand right over a row. Returns the levels in columns that they fill."""
        named = set()
        for place, (title, line) in enumerate(self._fresh):
            still_below = len(self._fresh) - place - 1
            depth = next((n for n, level in enumerate(self._levels) if line.cell(level.column)), None)
            is_last_there = depth is not None and not (
                still_below and self._fresh[place + 1][1].cell(self._levels[depth].column)
            )
            if depth is not None and is_last_there and not row.cell(self._levels[depth].column):
                self._set_level(depth, Formation(title.text, self._levels[depth].word))
                named.add(depth)
                continue
            self._outline.places[title.row] = self._nesting.open(title, line, is_over_titles=still_below > 0)
            self._in_columns = [None] * len(self._levels)
        self._fresh = []
        return named


def _formation_named(cell: str, level: str) -> Formation:
    found = _WITH_ID.fullmatch(cell)
    return Formation(found[1], level, id=found[2]) if found else Formation(cell, level)


def _list_levels(table: Table, fields: Mapping[int, str | None]) -> list[_Level]:
    """The columns of formations, the highest first. They nest by rank, or else as they stand."""
    columns = [each for each in table.columns if fields.get(each.index) == "division"]
    if not columns:
        return []
    commanders = {}
    for each in table.columns:
        if fields.get(each.index) != "commander":
            continue
        words = set(fold_text(each.heading).split())
        named = [one for one in columns if words > set(fold_text(level_word(one.heading) or one.heading).split())]
        commanders[nearest_level([one.index for one in named or columns], each.index)] = each.index
    if all(fold_text(each.heading) in RANKS for each in columns):
        columns.sort(key=lambda each: RANKS[fold_text(each.heading)])
    return [_Level(each.index, level_word(each.heading), commanders.get(each.index)) for each in columns]
