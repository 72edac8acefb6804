"""The order in which the marks of terrain are laid down."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator

from jumpline.drawing.marks import Mark
from jumpline.drawing.shape_marks import Detail, ShapeMarks
from jumpline.model.entities import Shape
from jumpline.model.geometry import Bounds


def _joining_key(marks: ShapeMarks) -> int | str:
    """Houses that touch stay separate houses; anything else joins its like."""
    return marks.shape.uid if marks.look.shadow > 3 else marks.kind.id


def stacked_marks(seen: list[ShapeMarks], detail: Detail) -> Iterator[Mark]:
    """The shapes' marks from bottom to top. Each run of like shapes has all its edges under all its bodies."""
    earlier: dict[int | str, list[Shape]] = {}
    for key, group in itertools.groupby(seen, lambda each: None if detail.is_sketched(each) else _joining_key(each)):
        if key is None:
            for each in group:
                yield each.sketch
                yield from detail.stand_in_for(each)
            continue
        alike = list(group)
        before = earlier.setdefault(key, [])
        for each in alike:
            yield from each.shadow_and_edge(overlapping(each.shape.bounds, before[-400:]))
        before += [each.shape for each in alike if each.shape.path and each.look.opacity == 1]
        yield from (mark for each in alike for mark in each.body)
        yield from (mark for each in alike for mark in detail.texture_of(each))


def overlapping(bounds: Bounds, shapes: Iterable[Shape]) -> tuple[Shape, ...]:
    west, north, east, south = bounds
    found = []
    for shape in shapes:
        left, top, right, bottom = shape.bounds
        if left <= east and right >= west and top <= south and bottom >= north:
            found.append(shape)
    return tuple(found)
