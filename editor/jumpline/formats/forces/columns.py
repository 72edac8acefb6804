"""Finding a table's headings, and guessing what each column holds from its heading and its values."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from jumpline.formats.forces import words
from jumpline.formats.forces.tables import Line, split_table, tidy
from jumpline.formats.forces.words import FIELDS, HEADINGS, HINTS, INITIALS, KIND_WORDS, LEVELS, folded, is_heading
from jumpline.i18n import _
from jumpline.problems import InputError

MOST_ROWS, MOST_COLUMNS = 5000, 100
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
        return all(column.clear for column in self.columns)

    @property
    def guesses(self) -> dict[int, str | None]:
        return {column.index: column.field for column in self.columns}

    def with_cell(self, number: int, column: int, text: str) -> Self:
        def mended(row: Line) -> Line:
            return row._replace(cells=(*map(row.cell, range(column)), tidy(text), *row.cells[column + 1 :]))

        return replace(self, rows=tuple(mended(row) if row.number == number else row for row in self.rows))


def read_table(text: str, *, headed: bool | None = None, known: Known = _NOTHING) -> Table:
    return table_of(*split_table(text), headed=headed, known=known)


def table_of(
    lines: Sequence[Line], separator: str = "\t", *, headed: bool | None = None, known: Known = _NOTHING
) -> Table:
    """`headed` overrules the guess at whether the columns have headings. Raises InputError."""
    if len(lines) > MOST_ROWS:
        raise InputError(_("A table can have at most {limit} rows.").format(limit=MOST_ROWS))
    if not lines:
        raise InputError(_("The table is empty."))
    if max(len(line.filled) for line in lines) > MOST_COLUMNS:
        raise InputError(_("A table can have at most {limit} columns.").format(limit=MOST_COLUMNS))
    width = Counter(len(line.filled) for line in reversed(lines)).most_common(1)[0][0]
    full = [line for line in lines if len(line.filled) >= min(width, 2)]
    first = max(full[:_TITLE_ROWS], key=lambda line: (sum(map(is_heading, line.cells)), _headlike(line)))
    found = sum(map(is_heading, first.cells)) > 1 or _headlike(first)
    first = first if found else full[0]
    header = first if (found if headed is None else headed) else None
    below = lines[lines.index(first) + bool(header) :]
    rows = tuple(line for line in below if header is None or line.filled != header.filled)
    if not rows:
        raise InputError(_("The table has headings, but no units under them."))
    even = len(lines) > 1 and width > 2 and len({len(line.cells) for line in lines}) == 1
    return Table(header, rows, _guess(header, rows, known), found or even or (separator == "\t" and width > 1))


def _headlike(line: Line) -> bool:
    cells = [folded(cell) for cell in line.filled]
    return any(map(is_heading, cells)) and not any(word.isdigit() or word in KIND_WORDS for word in cells)


def _guess(header: Line | None, rows: Sequence[Line], known: Known) -> tuple[Column, ...]:
    """Headings that are sure go first. The other columns then compete for the meanings that are left."""
    width = len(header.cells) if header else max(len(row.cells) for row in rows)
    cells = {n: [cell for row in rows if (cell := row.cell(n)).casefold() not in BLANKS] for n in range(width)}
    headings = {n: header.cell(n) if header else "" for n in cells if cells[n]}
    found: dict[int, tuple[str, bool]] = {}

    def is_free(field: str) -> bool:
        return field in words.REPEATABLE or all(taken != field for taken, _clear in found.values())

    for n, heading in headings.items():
        if field := _by_heading(heading, cells[n]):
            if is_free(field):
                found[n] = field, True
            else:
                found |= {other: (field, False) for other in found if found[other][0] == field} | {n: ("detail", False)}
    if is_free("name"):
        wordy = [n for n in headings if n not in found and _share(cells[n], _has_letters) > 0.5]
        wordy = [n for n in wordy if folded(headings[n]) in LEVELS] or (wordy if is_free("id") else [])
        if (best := max(wordy, key=lambda n: len(set(cells[n])), default=None)) is not None:
            found[best] = "name", folded(headings[best]) in LEVELS
    for n, heading in headings.items():
        if n not in found and folded(heading) in LEVELS:
            found[n] = "division", True
    levels = [folded(level_word(headings[n])) for n in found if found[n][0] == "division"]
    for n, heading in headings.items():
        parts = set(folded(heading).split())
        if parts & words.COMMANDERS and any(level and parts > set(level.split()) for level in levels):
            found[n] = "commander", True
        elif n not in found:
            guesses = (each for each in _by_values(folded(heading), cells[n], known) if is_free(each[0]))
            found[n] = next(guesses, ("detail", bool(heading)))
    return tuple(Column(n, heading, *found[n]) for n, heading in headings.items())


def level_word(heading: str) -> str:
    """The author's word for the formations in a column."""
    if own := words.OWN_LEVEL.fullmatch(heading):
        return own[1]
    return "" if folded(heading).rstrip("0123456789 ") in ("formation", "formacion") else heading


def _has_letters(cell: str) -> bool:
    return any(letter.isalpha() for letter in cell)


def _share(cells: Sequence[str], test: Callable[[str], bool]) -> float:
    return sum(test(folded(cell)) for cell in cells) / len(cells)


def _by_heading(heading: str, cells: list[str]) -> str | None:
    field = HEADINGS.get(folded(heading)) or (None if level_word(heading) == heading else "division")
    if field == "kind" and _share(cells, KIND_WORDS.__contains__) <= 0.5 and all(len(cell) <= 2 for cell in cells):
        return None
    if field in NUMERIC and not any(letter.isdigit() for cell in cells for letter in cell):
        return None  # such as a size of "battalion"
    return field


def _by_values(heading: str, cells: list[str], known: Known) -> Iterator[tuple[str, bool]]:
    """Meanings, the likeliest first, and whether each is sure enough not to be asked about."""
    parts, is_numbers = heading.split(), _share(cells, _has_letters) < 0.5
    hints = [each for word in parts if (each := HEADINGS.get(word) or HINTS.get(word))]
    if {"x", "y"}.intersection(hints) and is_numbers:
        yield "detail", False  # the numbers of "x (cm)" are not metres
    if is_numbers:
        if not words.RATED.search(heading):
            yield from ((hint, False) for hint in hints if hint in NUMERIC)
            if all(cell.isdigit() for cell in cells) and max(map(len, cells)) > 1:
                yield "size", False
        return
    if _share(cells, KIND_WORDS.__contains__) > 0.5:
        yield "kind", "kind" in hints and not {"weapon", "weapons", "armas"}.intersection(parts)
    if "kind" in hints and _share(cells, INITIALS.__contains__) > 0.5:
        yield "kind", False
    for field in ("side", "zone", "entry"):
        if _share(cells, known.get(field, ()).__contains__) == 1 and (field in hints or max(map(len, cells)) > 2):
            yield field, field in hints or field == "side"
    if "side" in hints:
        yield "side", HINTS.get(heading) == "side" and len(set(map(folded, cells))) == 2
    if "division" in hints and not words.COMMANDERS.intersection(parts):
        yield "division", False


def meaning_named(word: str) -> str | None:
    """For the command line. Raises ValueError."""
    if word.casefold() not in (*FIELDS, "skip"):
        raise ValueError(_("“{name}” is not one of: {names}.").format(name=word, names=", ".join((*FIELDS, "skip"))))
    return None if word.casefold() == "skip" else word.casefold()


def only_sheet_of_units(sheets: Mapping[str, Sequence[Line]]) -> str | None:
    """None if there is a choice to be made."""
    headed = [
        name
        for name, lines in sheets.items()
        if any(sum(map(is_heading, line.cells)) > 1 for line in lines[:_TITLE_ROWS])
    ] or list(sheets)
    return headed[0] if len(headed) == 1 else None
