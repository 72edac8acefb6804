"""Fitting a text into a box by wrapping, condensing and shrinking it. Nothing is ever cut."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from jumpline.drawing.colours import Colour
from jumpline.drawing.fonts import Face, text_width, wrap_text
from jumpline.drawing.marks import Mark, Text
from jumpline.i18n import _, cut_short
from jumpline.model import limits
from jumpline.model.geometry import Point
from jumpline.problems import InputError
from jumpline.sheets.pages import BLACK

POINT = 25.4 / 72
LEGIBLE = 4 * POINT
LEADING = 1.08
_NARROWEST = 0.78  # of the letters' own width
_WORTH_A_LINE = 1.15  # times larger, for a name to be broken
_RIGHT_TO_LEFT_MARK = "\u200f"
_PARTS = re.compile(r"[^ /-]*[/-]*[ ]?")  # a line may end after each


class Fitted(NamedTuple):
    """A text's lines, the size of their type, and what share of their own width they take."""

    lines: tuple[str, ...]
    size: float
    face: Face
    stretch: float = 1.0

    @property
    def height(self) -> float:
        return len(self.lines) * self.size * LEADING

    def marks(self, corner: Point, room: Point, align: float = 0.5, colour: Colour = BLACK) -> list[Mark]:
        """The lines, half-way down a box. Text that runs from the right starts at the right."""
        is_reversed = _runs_from_the_right("".join(self.lines))
        align = 1 - align if is_reversed else align
        x, top = corner[0] + align * room[0], corner[1] + (room[1] - self.height) / 2
        marks: list[Mark] = []
        for index, line in enumerate(self.lines):
            lead = _RIGHT_TO_LEFT_MARK if is_reversed and not _runs_from_the_right(line) else ""
            at = x, top + (index + 0.46) * self.size * LEADING
            marks.append(Text(lead + line, at, self.size, self.face, colour, align, stretch=self.stretch))
        return marks


def _runs_from_the_right(text: str) -> bool:
    directions = (each for each in map(unicodedata.bidirectional, text) if each in ("L", "R", "AL"))
    return next(directions, "L") != "L"


def refuse_long_text(text: str, most: int) -> None:
    """Raise InputError if a text has too many letters to be worth fitting."""
    if len(text) > most:
        message = _("“{text}” is too long to print here: it has {count} letters, and the most is {limit}.")
        raise InputError(message.format(text=cut_short(text, 40), count=len(text), limit=most))


@lru_cache(4096)
def fit(text: str, room: Point, largest: float, face: Face = "sans") -> Fitted:
    """Set a text as large as the room allows, up to `largest`. A word is broken only to keep it legible."""
    refuse_long_text(text, limits.FITTED_LETTERS)
    text = " ".join(text.split())
    if not text:
        return Fitted((), largest, face)
    width, height = room
    largest = min(largest, height / LEADING)
    on_one_line = min(largest, width / _NARROWEST / max(text_width(text, 1, face), 0.01))
    best = Fitted((text,), on_one_line, face)
    if on_one_line * _WORTH_A_LINE < largest:
        wrapped = _largest_wrapped(text, room, largest, face, _wrap_words)
        if wrapped.size > on_one_line * _WORTH_A_LINE or on_one_line < LEGIBLE <= wrapped.size:
            best = wrapped
    if best.size < LEGIBLE:
        broken = _largest_wrapped(text, room, min(largest, 1.2 * LEGIBLE), face, wrap_text)
        best = broken if broken.size > best.size * _WORTH_A_LINE else best
    widest = max(text_width(line, best.size, face) for line in best.lines)
    return best._replace(stretch=width / max(widest, width))


def _largest_wrapped(
    text: str, room: Point, largest: float, face: Face, wrap: Callable[[str, float, float, Face], list[str]]
) -> Fitted:
    """Find the largest type at which the wrapped text fits. It is condensed only if it must be."""

    def attempt(size: float, stretch: float) -> Fitted | None:
        width = room[0] / stretch
        fitted = Fitted(tuple(wrap(text, width, size, face)), size, face)
        is_inside = fitted.height <= room[1] and all(text_width(line, size, face) <= width for line in fitted.lines)
        return fitted if is_inside else None

    best = attempt(largest, _NARROWEST)
    low, high = 0.0, largest
    for _halving in range(0 if best else 8):
        middle = (low + high) / 2
        if found := attempt(middle, _NARROWEST):
            best, low = found, middle
        else:
            high = middle
    if best is None:
        return Fitted((text,), 0, face)
    return attempt(best.size, 1) or attempt(best.size, 0.9) or best


def _wrap_words(text: str, width: float, size: float, face: Face) -> list[str]:
    lines, used = [""], 0.0
    for part in filter(None, _PARTS.findall(text)):
        if lines[-1] and used + text_width(part.rstrip(), size, face) > width:
            lines.append("")
            used = 0.0
        lines[-1] += part
        used += text_width(part, size, face)
    return [line.strip() for line in lines]
