"""The key set out in columns, each as wide as its entries, within a height that it tries to keep to."""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from jumpline.drawing import paths
from jumpline.drawing.fonts import elide_text, text_width
from jumpline.drawing.key import SAMPLE, KeyEntry
from jumpline.drawing.marks import Group, Ink, Mark, Text
from jumpline.drawing.style import MapStyle

# In dots.
_TYPE = 12.7  # 6 points on the smallest page
_ROOMY, _SNUG, _TIGHTEST = 24, 19, 14  # from row to row
_UNDER_RULE, _BETWEEN_ROWS = 4, 2
_BESIDE_SAMPLE, _BEFORE_DETAIL = 4, 3.5
_LEAST_GAP, _MOST_GAP = 7, 44  # between columns
_LONGEST_TITLE = 230
_STRETCHES = (1, 0.92, 0.85)  # of the letters' width


class _Plan(NamedTuple):
    columns: list[Sequence[KeyEntry]]
    pitch: float
    stretch: float = 1

    @property
    def sample_scale(self) -> float:
        return (self.pitch - _BETWEEN_ROWS) / SAMPLE[1]

    @property
    def indent(self) -> float:
        return SAMPLE[0] * self.sample_scale + _BESIDE_SAMPLE

    @property
    def widths(self) -> list[float]:
        return [self.indent + self.stretch * max(map(_words_width, column)) for column in self.columns]

    def fits(self, width: float) -> bool:
        return sum(self.widths) + _LEAST_GAP * (len(self.columns) - 1) <= width


def fits_an_entry(title: str) -> bool:
    """Whether a title would be shown whole."""
    return text_width(title, _TYPE) <= _LONGEST_TITLE


def _title(entry: KeyEntry) -> str:
    return elide_text(entry.title, _LONGEST_TITLE, _TYPE)


def _words_width(entry: KeyEntry) -> float:
    detail = _BEFORE_DETAIL + text_width(entry.detail, _TYPE, "italic") if entry.detail else 0
    return text_width(_title(entry), _TYPE) + detail


def _orders_by_width(entries: Sequence[KeyEntry]) -> Iterator[list[KeyEntry]]:
    """The entries with each part sorted by width, up or down, so that the long ones share a column."""
    parts = [sorted(part, key=_words_width) for _part, part in itertools.groupby(entries, lambda each: each.part)]
    for ways in itertools.product((1, -1), repeat=len(parts)):
        yield [entry for part, way in zip(parts, ways, strict=True) for entry in part[::way]]


def _plans(entries: Sequence[KeyEntry], height: float) -> Iterator[_Plan]:
    """Ways to set the key out, the best first: in order and roomy, then packed tighter, and at last too high."""

    def plan(order: Sequence[KeyEntry], rows: int, pitch: float, stretch: float = 1) -> _Plan:
        return _Plan([order[first : first + rows] for first in range(0, len(order), rows)], pitch, stretch)

    room = height - _UNDER_RULE
    for rows in range(1, int(room // _SNUG) + 1):
        yield plan(entries, rows, min(room / rows, _ROOMY))
    orders = [entries, *_orders_by_width(entries)]
    most_rows = int(room // _TIGHTEST)
    for stretch in _STRETCHES:
        for rows in range(max(1, int(room // _SNUG)), most_rows + 1):
            yield from (plan(order, rows, min(room / rows, _ROOMY), stretch) for order in orders)
    if most_rows:
        mixed = sorted(entries, key=lambda entry: (entry.part not in ("number", "sides"), -_words_width(entry)))
        yield from (plan(mixed, most_rows, _TIGHTEST, stretch) for stretch in _STRETCHES)
    for rows in range(most_rows + 1, len(entries) + 1):
        yield from (plan(order, rows, _SNUG) for order in orders)


def key_marks(entries: Sequence[KeyEntry], width: float, height: float, style: MapStyle) -> tuple[list[Mark], float]:
    """The key in dots, from the origin, and its height. That is more than `height` only if it cannot be less."""
    if not entries:
        return [], -12  # which takes back the gap that is left under a key
    plans = _plans(entries, math.floor(height))
    plan = next((each for each in plans if each.fits(width)), _Plan([entries], _SNUG))
    widths = plan.widths
    gap = min((width - sum(widths)) / max(len(widths) - 1, 1), _MOST_GAP)
    marks: list[Mark] = [Ink(paths.line((0, 0), (width, 0)), line=style["grey"], width=0.6)]
    for index, column in enumerate(plan.columns):
        x = sum(widths[:index]) + index * gap
        for row, entry in enumerate(column):
            marks.append(Group(_entry_marks(entry, plan, style), (x, _UNDER_RULE + row * plan.pitch)))
    return marks, _UNDER_RULE + len(plan.columns[0]) * plan.pitch


def _entry_marks(entry: KeyEntry, plan: _Plan, style: MapStyle) -> list[Mark]:
    title, middle = _title(entry), (plan.pitch - _BETWEEN_ROWS) / 2
    marks: list[Mark] = [
        Group(entry.sample, scale=plan.sample_scale),
        Text(title, (plan.indent, middle), _TYPE, colour=style["ink"], align=0, stretch=plan.stretch),
    ]
    if entry.detail:
        x = plan.indent + plan.stretch * (text_width(title, _TYPE) + _BEFORE_DETAIL)
        marks.append(Text(entry.detail, (x, middle), _TYPE, "italic", style["grey"], align=0, stretch=plan.stretch))
    return marks
