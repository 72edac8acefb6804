"""What each column of a list of terrain means: by the user's choice, or its heading, or else by what it holds."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from jumpline.formats.collection_sizes import looks_like_size
from jumpline.formats.collection_words import HEADINGS, UNITS, type_in_name
from jumpline.formats.forces.tables import MOST_COLUMNS, Line, column_letters
from jumpline.formats.forces.words import fold_text
from jumpline.i18n import N_

FIGURES = ("size", "length", "total_length", "section", "width", "depth", "diameter")
MEANINGS = {
    "": N_("Not read"),
    "name": N_("Name"),
    "type": N_("Type"),
    "count": N_("How many"),
    "size": N_("Size"),
    "length": N_("Length"),
    "width": N_("Width"),
    "depth": N_("Depth"),
    "diameter": N_("Diameter"),
    "section": N_("Length of a section"),
    "total_length": N_("Total length"),
    "shape": N_("Shape"),
    "outline": N_("Outline"),
    "measured_in": N_("Unit of length"),
    "box": N_("Box, added to the name"),
    "notes": N_("Notes, read for hints"),
    "id": N_("Id"),
}
_SAMPLE = 30  # rows, by which a column is judged


class Column(NamedTuple):
    place: int
    heading: str  # or its letter
    meaning: str  # one of `MEANINGS`
    unit: str | None
    sample: str
    is_guessed: bool = False


@dataclass
class Preview:
    """A reading that the user will check, so that nothing in a table is refused. The reader fills all but `chosen`."""

    chosen: Mapping[str, str] = field(default_factory=dict)  # meanings, by heading
    columns: dict[str, Column] = field(default_factory=dict)  # by heading
    guesses: dict[str, set[str]] = field(default_factory=dict)  # this and the rest are by a piece's id
    faults: dict[str, str] = field(default_factory=dict)
    rows: dict[str, tuple[str, int]] = field(default_factory=dict)  # its sheet and line


def meaning_of(heading: str) -> tuple[str, str | None]:
    """The key that a heading names, and the unit that it ends with, as in "Size (cm)" or "Ancho en pulgadas"."""
    words = fold_text(re.sub('["”″]', " in", heading.strip('"') if heading[:1] == '"' else heading))
    if words in HEADINGS:
        return HEADINGS[words], None
    rest, _gap, last = words.rpartition(" ")
    return (HEADINGS.get(re.sub(" (in|en)$", "", rest), ""), UNITS[last]) if last in UNITS else ("", None)


def is_headings(line: Line) -> bool:
    """Whether it heads a column of sizes, and one of names or some other that is known."""
    keys = {meaning_of(cell)[0] for cell in line.filled} - {""}
    sizes = keys & {*FIGURES, "outline"}
    return bool(sizes and (keys & {"type", "name", "id"} or (len(keys) > 1 and _is_all_words(line))))


def likely_headings(lines: Sequence[Line]) -> int | None:
    """Which line heads a table whose headings are not known: its first full one, if that is only words."""
    widest = max(len(line.filled) for line in lines)
    index, line = next(each for each in enumerate(lines) if 2 * len(each[1].filled) > widest)
    is_known = any(meaning_of(cell)[0] for cell in line.filled)
    return index if _is_all_words(line) and (is_known or not any(map(type_in_name, line.filled))) else None


def _is_all_words(line: Line) -> bool:
    return not any(cell[0].isdigit() or looks_like_size(cell) for cell in line.filled)


def read_columns(headings: Line, below: Sequence[Line], chosen: Mapping[str, str]) -> list[Column]:
    """Every column that has a heading or holds something. Two may have the same meaning: the chosen come first."""
    columns, cells = [], {}
    for place in range(min(max(len(line.cells) for line in (headings, *below)), MOST_COLUMNS)):
        heading = headings.cell(place)
        cells[place] = [line.cell(place) for line in below if line.cell(place)][:_SAMPLE]
        if heading or cells[place]:
            meaning, unit = meaning_of(heading)
            if not heading or heading in headings.cells[:place]:
                heading = f"{heading} ({column_letters(place)})" if heading else column_letters(place)
            columns.append(Column(place, heading, chosen.get(heading, meaning), unit, "".join(cells[place][:1])))

    def guess(meaning: str, merits: Mapping[Column, float]) -> None:
        free = [each for each in columns if not each.meaning and each.heading not in chosen and merits.get(each)]
        if free:
            best = max(free, key=merits.__getitem__)
            columns[columns.index(best)] = best._replace(meaning=meaning, is_guessed=True)

    given = {each.meaning for each in columns}
    if not given & {*FIGURES, "outline"}:
        guess("size", {each: sum(map(looks_like_size, cells[each.place])) for each in columns})
    if not given & {"name", "type", "id"}:
        guess("name", {each: _merit_as_names(cells[each.place]) for each in columns})
    counts = [each for each in columns if not each.meaning and "".join(cells[each.place]).isdecimal()]
    if "count" not in given and len(counts) == 1 and not is_headings(headings):
        guess("count", {counts[0]: 1})
    return sorted(columns, key=lambda each: each.heading not in chosen)


def _merit_as_names(cells: Sequence[str]) -> float:
    """Names differ from each other, and above all they speak of terrain."""
    return sum(1 + 3 * bool(type_in_name(cell)) for cell in set(cells) if re.search(r"[^\W\d]{3}", cell))
