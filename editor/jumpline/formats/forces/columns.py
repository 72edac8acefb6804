"""Finding a table's headings, and guessing what each column holds from its heading and its values."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from jumpline.formats.forces import words
from jumpline.formats.forces.tables import Line, split_table, tidy
from jumpline.formats.forces.words import FIELDS, HEADINGS, HINTS, INITIALS, KIND_WORDS, LEVELS, fold_text, is_heading
from jumpline.i18n import _
from jumpline.problems import InputError

MOST_ROWS = 5000
MOST_COLUMNS = 100
BLANKS = {"", "-", "–", "—", "n/a"}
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

    @property
    def title(self) -> str:
        return self.heading[:90].strip() or _("Column {n}").format(n=self.index + 1)


@dataclass(frozen=True)
class Table:
    header: Line | None
    rows: tuple[Line, ...]
    columns: tuple[Column, ...]  # those with something in them
    convincing: bool  # pasted text that is not may be only prose with commas in it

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
            return row._replace(cells=(*map(row.cell, range(column)), tidy(text), *row.cells[column + 1 :]))

        return replace(self, rows=tuple(mended(row) if row.number == number else row for row in self.rows))


def read_table(text: str, *, headed: bool | None = None, known: Known = _NOTHING) -> Table:
    """Split text into cells, and find its headings and columns. Raises InputError."""
    return table_of(*split_table(text), headed=headed, known=known)


def table_of(
    lines: Sequence[Line], separator: str = "\t", *, headed: bool | None = None, known: Known = _NOTHING
) -> Table:
    """Find a table's headings, and guess its columns. Raises InputError.

    `headed` overrules the guess at whether the columns have headings.
    """
    _check_size(lines)
    [(width, _count)] = Counter(len(line.filled) for line in reversed(lines)).most_common(1)
    first, has_headings = _first_row(lines, width)
    if headed is None:
        headed = has_headings
    header = first if headed else None
    rows = tuple(lines[lines.index(first) :])
    if header:
        rows = tuple(row for row in rows if row.filled != header.filled)
    if not rows:
        raise InputError(_("The table has headings, but no units under them."))
    is_even = len(lines) > 1 and width > 2 and len({len(line.cells) for line in lines}) == 1
    is_tabbed = separator == "\t" and width > 1
    return Table(header, rows, _Guesser(header, rows, known).columns(), has_headings or is_even or is_tabbed)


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
    return any(map(is_heading, cells)) and not any(word.isdigit() or word in KIND_WORDS for word in cells)


class _Guess(NamedTuple):
    field: str
    clear: bool  # sure enough not to be asked about


class _Guesser:
    """Guesses what each column holds. Headings that are sure go first; the rest compete for the meanings left."""

    def __init__(self, header: Line | None, rows: Sequence[Line], known: Known) -> None:
        width = len(header.cells) if header else max(len(row.cells) for row in rows)
        self._cells = {n: [row.cell(n) for row in rows if row.cell(n).casefold() not in BLANKS] for n in range(width)}
        self._headings = {n: header.cell(n) if header else "" for n in range(width) if self._cells[n]}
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

    def _take_sure_headings(self) -> None:
        for n, heading in self._headings.items():
            field = _by_heading(heading, self._cells[n])
            if field is None:
                continue
            if self._is_free(field):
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
        levels = [set(fold_text(level_word(heading)).split()) for heading in formations]
        for n, heading in self._headings.items():
            parts = set(fold_text(heading).split())
            if parts & words.COMMANDERS and any(level and parts > level for level in levels):
                self._found[n] = _Guess("commander", True)
            elif n not in self._found:
                guesses = _by_values(fold_text(heading), self._cells[n], self._known)
                free = (each for each in guesses if self._is_free(each.field))
                self._found[n] = next(free, _Guess("detail", clear=bool(heading)))


def level_word(heading: str) -> str:
    """The author's word for the formations in a column."""
    if own := words.OWN_LEVEL.fullmatch(heading):
        return own[1]
    return "" if fold_text(heading).rstrip("0123456789 ") in ("formation", "formacion") else heading


def _has_letters(cell: str) -> bool:
    return any(letter.isalpha() for letter in cell)


def _share(cells: Sequence[str], test: Callable[[str], bool]) -> float:
    return sum(test(fold_text(cell)) for cell in cells) / len(cells)


def _by_heading(heading: str, cells: list[str]) -> str | None:
    field = HEADINGS.get(fold_text(heading)) or (None if level_word(heading) == heading else "division")
    if field == "kind" and _share(cells, KIND_WORDS.__contains__) <= 0.5 and all(len(cell) <= 2 for cell in cells):
        return None
    if field in NUMERIC and not any(letter.isdigit() for cell in cells for letter in cell):
        return None  # such as a size of "battalion"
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
        yield from (_Guess(hint, False) for hint in hints if hint in NUMERIC)
        if all(cell.isdigit() for cell in cells) and max(map(len, cells)) > 1:
            yield _Guess("size", False)


def _guesses_for_words(heading: str, cells: list[str], hints: list[str], known: Known) -> Iterator[_Guess]:
    parts = heading.split()
    if _share(cells, KIND_WORDS.__contains__) > 0.5:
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


def only_sheet_of_units(sheets: Mapping[str, Sequence[Line]]) -> str | None:
    """The name of the one sheet that seems to list units. None if there is a choice to be made."""
    headed = [
        name
        for name, lines in sheets.items()
        if any(sum(map(is_heading, line.cells)) > 1 for line in lines[:_TITLE_ROWS])
    ] or list(sheets)
    return headed[0] if len(headed) == 1 else None
