"""Finding a table's headings, and guessing what each column holds from its heading and its values."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from jumpline.formats.forces import words
from jumpline.formats.forces.cell_values import fits
from jumpline.formats.forces.kinds import INITIALS, sure_kind
from jumpline.formats.forces.tables import MOST_COLUMNS, MOST_ROWS, Line, Sheet, split_table, tidy
from jumpline.formats.forces.words import BLANKS, FIELDS, HEADINGS, HINTS, LEVELS, fold_text, is_heading
from jumpline.i18n import _, few
from jumpline.model.entities import Named
from jumpline.model.view import View
from jumpline.problems import InputError

NUMERIC = ("size", "mp", "x", "y", "arrives")
_TITLE_ROWS = 30
Known = Mapping[str, Collection[str]]  # by field, the scenario's own names and ids for it, folded
_NOTHING: Known = {}


@dataclass(frozen=True)
class Column:
    index: int
    heading: str
    field: str | None  # the guess; None leaves the column out
    clear: bool
    misfit: str | None = None  # the field that its heading names, and most of its cells do not fit

    @property
    def is_public(self) -> bool:
        """Whether its heading says that every side may see it."""
        return bool(words.PUBLIC_COLUMN.fullmatch(self.heading))

    @property
    def title(self) -> str:
        own = _own_title(self.heading)
        return own or self.heading[:90].strip() or _("Column {n}").format(n=self.index + 1)


def _own_title(heading: str) -> str | None:
    """The title of a column whose heading is marked as the author's own."""
    public = words.PUBLIC_COLUMN.fullmatch(heading)
    own = words.OWN_COLUMN.fullmatch(public[1] if public else heading) or public
    return own[1] if own else None


@dataclass(frozen=True)
class Table:
    header: Line | None
    rows: tuple[Line, ...]  # hidden ones too, since one may name the side of those below it
    columns: tuple[Column, ...]  # those with something in them
    convincing: bool  # pasted text that is not may be only prose with commas in it
    above: tuple[Line, ...] = ()  # what stands over the first row
    sides: Collection[str] = ()  # the scenario's own, folded
    notes: tuple[str, ...] = ()  # on what was left out of its sheet

    @property
    def clear(self) -> bool:
        """Whether no column needs to be asked about."""
        return all(column.clear for column in self.columns)

    @property
    def guesses(self) -> dict[int, str | None]:
        """The field of each column, by its index."""
        return {column.index: column.field for column in self.columns}

    def with_cell(self, number: int, column: int, text: str) -> Self:
        """The table with one cell changed, in the row of that number."""

        def mended(row: Line) -> Line:
            cells = (*map(row.cell, range(column)), tidy(text), *row.cells[column + 1 :])
            numbers = {n: value for n, value in row.numbers.items() if n != column}
            return row._replace(cells=cells, numbers=numbers, merged=row.merged - {column})

        return replace(self, rows=tuple(mended(row) if row.number == number else row for row in self.rows))


def read_table(text: str, *, headed: bool | None = None, known: Known = _NOTHING) -> Table:
    """Split text into cells, and find its headings and columns. Raises InputError."""
    return table_of(*split_table(text), headed=headed, known=known)


def table_of_sheet(
    sheets: Mapping[str, Sheet], name: str, *, headed: bool | None = None, known: Known = _NOTHING
) -> Table:
    """The table on one of a file's sheets, with a note of which that is. Raises InputError."""
    sheet = sheets[name]
    if sheet.fault:
        raise InputError(sheet.fault)
    notes = sheet.notes
    if others := [each for each in sheets if each != name]:
        notes = (_("The sheet “{name}” was read, and not: {names}.").format(name=name, names=few(others)), *notes)
    return replace(table_of(sheet.lines, headed=headed, known=known), notes=notes)


def table_of(
    lines: Sequence[Line], separator: str = "\t", *, headed: bool | None = None, known: Known = _NOTHING
) -> Table:
    """Find a table's headings, and guess its columns. Raises InputError.

    `headed` overrules the guess at whether the columns have headings.
    """
    shown = [line for line in lines if not line.is_hidden]
    _check_size(shown)
    [(width, _count)] = Counter(len(line.filled) for line in reversed(shown)).most_common(1)
    first, has_headings = _first_row(shown, width)
    if headed is None:
        headed = has_headings
    header = first if headed else None
    start = lines.index(first)
    rows = tuple(line for line in lines[start:] if not (header and _repeats(line, header)))
    if all(row.is_hidden for row in rows):
        raise InputError(_("The table has headings, but no units under them."))
    is_even = len(lines) > 1 and width > 2 and len({len(line.cells) for line in lines}) == 1
    is_tabbed = separator == "\t" and width > 1
    columns = guess_columns(header, [row for row in rows if not row.is_hidden], known)
    above = tuple(lines[:start])
    return Table(header, rows, columns, has_headings or is_even or is_tabbed, above, known.get("side", ()))


def _repeats(line: Line, header: Line) -> bool:
    return [cell.casefold() for cell in line.filled] == [cell.casefold() for cell in header.filled]


def _check_size(lines: Sequence[Line]) -> None:
    if len(lines) > MOST_ROWS:
        raise InputError(_("A table can have at most {limit} rows.").format(limit=MOST_ROWS))
    if not lines:
        raise InputError(_("The table is empty."))
    if max(len(line.filled) for line in lines) > MOST_COLUMNS:
        raise InputError(_("A table can have at most {limit} columns.").format(limit=MOST_COLUMNS))


def _first_row(lines: Sequence[Line], usual_width: int) -> tuple[Line, bool]:
    """The first row below any titles, and whether it seems to hold headings."""
    full = [line for line in lines if len(line.filled) >= min(usual_width, 2)]
    best = max(full[:_TITLE_ROWS], key=lambda line: (sum(map(is_heading, line.cells)), _headlike(line)))
    if sum(map(is_heading, best.cells)) > 1 or _headlike(best):
        return best, True
    return full[0], False


def _headlike(line: Line) -> bool:
    cells = [fold_text(cell) for cell in line.filled]
    kinds = (word for word in cells if sure_kind(word) and not words.PIECES.fullmatch(word))
    return any(map(is_heading, cells)) and not any(map(str.isdigit, cells)) and not any(kinds)


def known_names(view: View) -> Known:
    """The words by which a table may name the scenario's sides, zones and entries."""
    lists: dict[str, Sequence[Named]] = {"side": view.sides, "zone": view.zones, "entry": view.entries}
    return {
        key: {fold_text(word) for each in things for word in (each.id, each.title)} for key, things in lists.items()
    }


def guess_columns(header: Line | None, rows: Sequence[Line], known: Known) -> tuple[Column, ...]:
    """Guess the meaning of each column that has something in it."""
    return _Guesser(header, rows, known).columns()


class _Guess(NamedTuple):
    field: str
    clear: bool  # sure enough not to be asked about
    misfit: str | None = None


class _Guesser:
    """Guesses what each column holds. Headings that are sure go first; the rest compete for the meanings left."""

    def __init__(self, header: Line | None, rows: Sequence[Line], known: Known) -> None:
        width = len(header.cells) if header else max(len(row.cells) for row in rows)
        headings = [header.cell(n) if header else "" for n in range(width)]
        self._cells: dict[int, list[str]] = {}
        for row in rows:
            is_lone = header is not None and len(row.filled) == 1
            for n, cell in enumerate(row.cells[:width]):
                if not cell or (is_lone and not headings[n]):  # a title or a stray note makes no column
                    continue
                if cell.casefold() not in BLANKS or _own_title(headings[n]):
                    self._cells.setdefault(n, []).append(cell)
        self._headings = {n: headings[n] for n in sorted(self._cells)}
        self._rows = [row for row in rows if len(row.filled) > 1]  # a title says nothing of its column
        self._all_rows = rows
        self._known = known
        self._found: dict[int, _Guess] = {}

    def columns(self) -> tuple[Column, ...]:
        self._take_sure_headings()
        if self._is_free("name"):
            self._choose_names()
        for n, heading in self._headings.items():
            if n not in self._found and fold_text(heading) in LEVELS:
                self._found[n] = _Guess("division", True)
        self._guess_the_rest()
        return tuple(Column(n, heading, *self._found[n]) for n, heading in self._headings.items())

    def _is_free(self, field: str) -> bool:
        return field in words.REPEATABLE or all(each.field != field for each in self._found.values())

    def _fits(self, n: int, field: str) -> bool:
        """Whether at least half of a column's cells are the sort of thing that a field holds."""
        cells = [cell for row in self._rows if (cell := row.cell(n)).casefold() not in BLANKS] or self._cells[n]
        return field == "detail" or sum(fits(field, cell) for cell in cells) * 2 >= len(cells)

    def _take_sure_headings(self) -> None:
        named = {n: field for n, heading in self._headings.items() if (field := _by_heading(heading, self._cells[n]))}
        misfits = {n for n, field in named.items() if not self._fits(n, field)}
        axes = {n for n, field in named.items() if field in ("x", "y")}
        if axes & misfits:  # one is of no use without the other
            misfits |= axes
        for n, field in named.items():
            if n in misfits:
                may_count_men = field == "size" and any(map(str.isdigit, "".join(self._cells[n])))
                self._found[n] = _Guess("detail", not may_count_men, field)
            elif self._is_free(field):
                self._found[n] = _Guess(field, True)
            else:  # two columns claim it, so both are asked about
                rivals = [other for other, guess in self._found.items() if guess.field == field]
                self._found |= dict.fromkeys(rivals, _Guess(field, False))
                self._found[n] = _Guess("detail", False)

    def _choose_names(self) -> None:
        """Take the most varied column headed like “Battalion”; or, with no ids, the most varied one of words."""
        wordy = [n for n in self._headings if n not in self._found and _share(self._cells[n], _has_letters) > 0.5]
        levels = [n for n in wordy if fold_text(self._headings[n]) in LEVELS]
        if levels or (wordy and self._is_free("id")):
            best = max(levels or wordy, key=lambda n: len(set(self._cells[n])))
            self._found[best] = _Guess("name", clear=bool(levels))

    def _guess_the_rest(self) -> None:
        formations = [self._headings[n] for n, guess in self._found.items() if guess.field == "division"]
        levels = [set(fold_text(level_word(heading) or heading).split()) for heading in formations]
        for n, heading in self._headings.items():
            parts = set(fold_text(heading).split())
            if n in self._found:
                continue
            if parts & words.COMMANDERS and any(level and parts > level for level in levels):
                self._found[n] = _Guess("commander", True)
            elif parts and parts <= words.COMMANDERS and (guess := self._guess_commander(n)):
                self._found[n] = guess
            elif heading == "Clase" and self._is_free("kind") and not self._is_free("id"):  # our export, in Spanish
                self._found[n] = _Guess("kind", True)
            else:
                guesses = _by_values(fold_text(heading), self._cells[n], self._known)
                free = (each for each in guesses if self._is_free(each.field) and self._fits(n, each.field))
                self._found[n] = next(free, _Guess("detail", clear=bool(heading)))

    def _guess_commander(self, n: int) -> _Guess | None:
        """A column headed only “Commander” is the nearest formations', if it names no more than one for each.

        It is asked about if some formation's commander is not on its first row, or every formation has only one row.
        """
        levels = [index for index, guess in self._found.items() if guess.field == "division"]
        if not levels:
            return None
        level = nearest_level(levels, n)
        blocks: list[list[str]] = [[]]
        formation = ""
        for row in self._all_rows:
            if _unless_ditto(row, level) not in ("", formation):
                formation = row.cell(level)
                blocks.append([])
            if len(row.filled) == 1:  # a title ends the formation, and the next may have the same name
                formation = ""
            else:
                blocks[-1].append("" if row.cell(n).casefold() in BLANKS else _unless_ditto(row, n))
        named = [block for block in blocks if any(block)]
        if not named or any(blocks[0]) or any(len(set(block) - {""}) > 1 for block in named):
            return None
        return _Guess("commander", all(block[0] for block in named) and max(map(len, named)) > 1)


def nearest_level(levels: Collection[int], column: int) -> int:
    """The column of formations that a column of commanders belongs to: the nearest on its left, or else its right."""
    return min(levels, key=lambda level: (level > column, abs(level - column)))


def _unless_ditto(row: Line, column: int) -> str:
    return "" if row.cell(column).casefold() in words.DITTOS else row.cell(column)


def level_word(heading: str) -> str:
    """The author's word for the formations in a column."""
    if own := words.OWN_LEVEL.fullmatch(heading):
        return own[1]
    return "" if fold_text(heading).rstrip("0123456789 ") in ("formation", "formacion") else heading


def _has_letters(cell: str) -> bool:
    return any(letter.isalpha() for letter in cell)


def _share(cells: Sequence[str], test: Callable[[str], object]) -> float:
    return sum(bool(test(fold_text(cell))) for cell in cells) / len(cells)


def _by_heading(heading: str, cells: list[str]) -> str | None:
    if _own_title(heading):
        return "detail"
    if lesser := words.LESSER_HEADINGS.get(fold_text(heading)):
        return lesser
    if words.PIECES.fullmatch(fold_text(heading)) and _share(cells, _has_letters) <= 0.5:
        return "pieces"
    field = words.meaning_of_heading(heading) or (None if level_word(heading) == heading else "division")
    if field == "kind" and _share(cells, sure_kind) <= 0.5 and all(len(cell) <= 2 for cell in cells):
        return None
    return field


def _by_values(heading: str, cells: list[str], known: Known) -> Iterator[_Guess]:
    """What a column may hold, going by its cells and by any hints in its heading; the likeliest first."""
    hints = [each for word in heading.split() if (each := HEADINGS.get(word) or HINTS.get(word))]
    if _share(cells, _has_letters) < 0.5:
        yield from _guesses_for_numbers(heading, cells, hints)
    else:
        yield from _guesses_for_words(heading, cells, hints, known)


def _guesses_for_numbers(heading: str, cells: list[str], hints: list[str]) -> Iterator[_Guess]:
    if "x" in hints or "y" in hints:
        yield _Guess("detail", False)  # the numbers of "x (cm)" are not metres
    if not words.RATED.search(heading):
        is_length = bool(words.LENGTHS.search(heading))
        yield from (_Guess(hint, False) for hint in hints if hint in NUMERIC and not (is_length and hint == "size"))
        if not is_length and all(cell.isdigit() for cell in cells) and max(map(len, cells)) > 1:
            yield _Guess("size", False)


def _guesses_for_words(heading: str, cells: list[str], hints: list[str], known: Known) -> Iterator[_Guess]:
    parts = heading.split()
    if _share(cells, sure_kind) > 0.5:
        yield _Guess("kind", "kind" in hints and not {"weapon", "weapons", "armas"}.intersection(parts))
    if "kind" in hints and _share(cells, INITIALS.__contains__) > 0.5:
        yield _Guess("kind", False)
    for field in ("side", "zone", "entry"):
        if _share(cells, known.get(field, ()).__contains__) == 1 and (field in hints or max(map(len, cells)) > 2):
            yield _Guess(field, field in hints or field == "side")
    if "side" in hints:
        yield _Guess("side", HINTS.get(heading) == "side" and len(set(map(fold_text, cells))) == 2)
    if "division" in hints and not words.COMMANDERS.intersection(parts):
        yield _Guess("division", False)


def meaning_named(word: str) -> str | None:
    """The field that a word on the command line names, or None for “skip”. Raises ValueError."""
    if word.casefold() not in (*FIELDS, "skip"):
        raise ValueError(_("“{name}” is not one of: {names}.").format(name=word, names=", ".join((*FIELDS, "skip"))))
    return None if word.casefold() == "skip" else word.casefold()


def only_sheet_of_units(sheets: Mapping[str, Sheet]) -> str | None:
    """The name of the one sheet that seems to list units. None if there is a choice to be made."""
    meanings = {name: _meanings_of_headings(sheet) for name, sheet in sheets.items()}
    headed = [name for name, found in meanings.items() if len(found) > 1]
    if len(headed) == 1 and meanings[headed[0]] & {"size", "kind"}:  # a list of generals has sides and names too
        return headed[0]
    possible = [name for name, found in meanings.items() if found] or list(sheets)
    return possible[0] if len(possible) == 1 else None


def likeliest_sheet(sheets: Mapping[str, Sheet]) -> str:
    """The name of the sheet to show first when there is a choice."""
    return only_sheet_of_units(sheets) or max(sheets, key=lambda name: len(sheets[name].lines))


def _meanings_of_headings(sheet: Sheet) -> set[str]:
    """The meanings that are named by whichever of a sheet's first rows names most."""
    rows = (
        {HEADINGS.get(fold_text(cell), cell) for cell in line.filled if is_heading(cell)}
        for line in sheet.lines[:_TITLE_ROWS]
    )
    return max(rows, key=len, default=set())
