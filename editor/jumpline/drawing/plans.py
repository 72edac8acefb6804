"""Suggested lines and posts, on the map and on paper."""

import math
from collections.abc import Iterable, Sequence

from jumpline.drawing import paths
from jumpline.drawing.colours import WHITE, with_opacity
from jumpline.drawing.marks import INK, Ink, Mark, Text, arrow
from jumpline.model.content import Content
from jumpline.model.entities import JumpLine, Unit
from jumpline.model.geometry import Floats, Point, ahead
from jumpline.rules.jump.methods import method_of

_LONGEST_NAME = 18  # letters in a name tag
_SHORTEST = 32  # dots of an arrow, or it would be lost under its label


def _badge(label: str, at: Point, dot: float) -> list[Mark]:
    half = max(12, 5 * len(label) + 4) * dot
    return [
        Ink(paths.box(at[0] - half, at[1] - 12 * dot, 2 * half, 24 * dot, 12 * dot), INK, WHITE, dot),
        Text(label, at, 18 * dot, "bold", WHITE),
    ]


def _flight(view: Content, squad: Unit, line: JumpLine, dot: float) -> list[Mark]:
    length = math.dist(line.start, method_of(view, squad).line_end(line, squad.figure_count))
    end = ahead(line.start, line.heading, max(length, _SHORTEST * dot))
    return arrow(line.start, end, INK, 2.4 * dot, halo=True) if length else []


def suggested_line(view: Content, squad: Unit, line: JumpLine, label: str, dot: float) -> list[Mark]:
    """A squad's line of flight, with a label at its start."""
    return [*_flight(view, squad, line, dot), *_badge(label, line.start, dot)]


def named_lines(view: Content, squads: Sequence[Unit], lines: Sequence[JumpLine], dot: float) -> list[Mark]:
    """Several squads' lines, each with its squad's name. Squads that start together share a name tag."""
    marks: list[Mark] = []
    names: dict[Point, list[str]] = {}
    for squad, line in zip(squads, lines, strict=True):
        marks += _flight(view, squad, line, dot)
        start = next((at for at in names if math.dist(at, line.start) < 40 * dot), line.start)
        title = squad.title
        names.setdefault(start, []).append(title if len(title) <= _LONGEST_NAME else title[: _LONGEST_NAME - 1] + "…")
    return [*marks, *(mark for at, each in names.items() for mark in _badge(", ".join(each), at, 0.7 * dot))]


def suggested_posts(posts: Sequence[Point], radius: float, dot: float) -> list[Mark]:
    """Posts numbered from 1, each in its circle."""
    circles = (Ink(paths.circle(at, radius), with_opacity(WHITE, 0.45), INK, 1.2 * dot, dashes=(3, 2)) for at in posts)
    return [*circles, *(mark for n, at in enumerate(posts, 1) for mark in _badge(str(n), at, 0.65 * dot))]


def counted_area(rings: Iterable[Floats], dot: float) -> list[Mark]:
    """The dashed border of the ground on which men count."""
    outlines = [paths.strokes([ring]) for ring in rings]
    return [
        *(Ink(each, line=with_opacity(WHITE, 0.7), width=3.4 * dot) for each in outlines),
        *(Ink(each, line=INK, width=1.6 * dot, dashes=(6, 3)) for each in outlines),
    ]
