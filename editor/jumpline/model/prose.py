"""The author's formatted text: background, rules, victory and briefings."""

import os
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from typing import NamedTuple, TypeAlias

BULLET = "•"
SIGNS = ("+", "-")  # markers that may be a plus or a minus, and so are printed as they were typed
RANGE = r"[0-9]{1,4}(?:[-–—][0-9]{1,4}|\+)"  # of the rolls of a die
NUMBER = re.compile(rf"{RANGE}[.)]?|[0-9]{{1,9}}[.)]")  # the marker of a numbered item
Alignment: TypeAlias = str  # of a column: "left", "center", "right", or "" for whatever suits it


class Link(NamedTuple):
    """Where some words lead. Only the words are printed, but in Word they can be clicked."""

    address: str
    title: str = ""


class Span(NamedTuple):
    """A run of text in one face."""

    text: str  # it may hold line breaks
    bold: bool = False
    italic: bool = False
    link: Link | None = None
    struck: bool = False


Spans: TypeAlias = tuple[Span, ...]


class Heading(NamedTuple):
    spans: Spans
    level: int


class Paragraph(NamedTuple):
    spans: Spans
    depth: int = 0  # in lists
    marker: str = ""  # if it begins an item of a list: a bullet, a sign, or a number as it was typed, such as "06)"
    quoted: bool = False


@dataclass(frozen=True)
class Divider:
    """A rule across the text, as between two scenes."""


class ProseTable(NamedTuple):
    rows: tuple[tuple[Spans, ...], ...]  # the headings first
    alignments: tuple[Alignment, ...] = ()  # one for each column, or none


class Figure(NamedTuple):
    """A picture in a story."""

    file: str
    caption: str = ""


Prose: TypeAlias = Heading | Paragraph | Divider | ProseTable | Figure


def plain_text(spans: Spans) -> str:
    """The spans' text, with no formatting."""
    return "".join(span.text for span in spans)


def merge_spans(spans: list[Span]) -> Spans:
    """The spans, with neighbours that look alike made one."""
    found: list[Span] = []
    for span in (each for each in spans if each.text):
        if found and found[-1]._replace(text=span.text) == span:
            span = span._replace(text=found.pop().text + span.text)
        found.append(span)
    return tuple(found)


def has_right_to_left(text: str) -> bool:
    """Whether any of the text is in a script such as Hebrew or Arabic."""
    return not text.isascii() and any(unicodedata.bidirectional(each) in ("R", "AL") for each in text)


def runs_right_to_left(text: str) -> bool:
    """Whether a paragraph runs from right to left, as its first letter decides."""
    return has_right_to_left(next(filter(str.isalpha, text), ""))


def fold_rows(rows: Sequence[Sequence[Spans]], width: int) -> tuple[tuple[Spans, ...], ...]:
    """Make rows `width` cells long. A short one is filled out, and a long one runs on in the rows below."""
    folded = []
    for row in rows:
        used = max((n for n, cell in enumerate(row, 1) if cell), default=1)
        for start in range(0, used, width):
            cells = tuple(row[start : start + width])
            folded.append(cells + ((),) * (width - len(cells)))
    return tuple(folded)


def table_of_rows(rows: Sequence[Sequence[Spans]], alignments: Sequence[Alignment] = ()) -> ProseTable:
    """A table as wide as its longest row, unless a few very long rows would leave it nearly all empty."""
    cells = sum(map(len, rows))
    width = max(map(len, rows))
    if width * len(rows) > 4 * cells + 500:
        width = 2 * cells // len(rows) + 1
    return ProseTable(fold_rows(rows, width), (*alignments, *[""] * width)[:width] if any(alignments) else ())


def table_of_cells(rows: Sequence[Sequence[str]]) -> ProseTable:
    """A table of plain text."""
    return table_of_rows([[merge_spans([Span(cell.strip())]) for cell in row] for row in rows])


def figure_path(folder: Path | None, file: str) -> Path | None:
    """A story picture's file, if it is in the scenario's own folder or under it.

    A stranger's scenario must not print this machine's pictures.
    """
    name = PureWindowsPath(file)
    if folder is None or name.anchor or ":" in file or "\0" in file:
        return None
    found = Path(os.path.realpath(folder / name.as_posix()))
    return found if found.is_relative_to(os.path.realpath(folder)) and os.path.isfile(found) else None  # noqa: PTH113
