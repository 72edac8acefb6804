"""Suggested lines and posts, on the map and on paper."""

import math
from collections.abc import Iterable, Sequence

import numpy as np
from PySide6.QtCore import QRectF

from jumpline.drawing import paths
from jumpline.drawing.colours import WHITE, with_opacity
from jumpline.drawing.marks import INK, Ink, Mark, Text, arrow
from jumpline.model.content import Content
from jumpline.model.entities import JumpLine, Unit
from jumpline.model.geometry import Floats, Point, ahead
from jumpline.rules.jump.methods import method_of

_LONGEST_NAME = 18  # letters in a name tag
_ROOM = 28  # dots between the middles of two numbers
_SHORTEST = 32  # dots of an arrow, or it would be lost under its label
_RING = 6  # dots, the radius of an aim point
_TAG = 0.7  # a name tag's share of a badge's size
_SIDES = ((0, 0), (-1, 0), (1, 0), (0, 1), (0, -1), (-1, 1), (1, 1), (-1, -1), (1, -1))


def _half_width(label: str) -> float:
    return max(12, 5 * len(label) + 4)


def _badge(label: str, at: Point, dot: float) -> list[Mark]:
    half = _half_width(label) * dot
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


def numbered_lines(view: Content, squad: Unit, lines: Sequence[JumpLine], dot: float) -> list[Mark]:
    """Lines that one squad might fly, numbered from 1, less the one that it has.

    A number slides along its line until it is clear of the others, and of the squad's own start. With no room there,
    as at an aim point, it steps aside on a stalk.
    """
    flights: list[Mark] = []
    badges: list[Mark] = []
    taken, room = [squad.jump.start] if squad.jump else [], _ROOM * dot
    length = method_of(view, squad).length(squad.figure_count)
    for number, line in enumerate(lines, 1):
        if line == squad.jump:
            continue
        along = [ahead(line.start, line.heading, n * room / 2) for n in range(max(int(2 * length / room) - 2, 1))]
        aside = [ahead(line.start, line.heading + turn, n * room) for n in (1.2, 2.4) for turn in range(45, 360, 45)]
        at = next((spot for spot in (*along, *aside) if all(math.dist(spot, each) >= room for each in taken)), along[0])
        taken.append(at)
        flights += _flight(view, squad, line, dot)
        if at != along[0]:
            flights.append(Ink(paths.circle(line.start, 3.5 * dot), INK, WHITE, dot))
        if at not in along:
            flights.append(Ink(paths.line(line.start, at), line=INK, width=1.2 * dot))
        badges += _badge(str(number), at, dot)
    return [*flights, *badges]


def named_lines(view: Content, squads: Sequence[Unit], lines: Sequence[JumpLine], dot: float) -> list[Mark]:
    """Several squads' lines, each with its squad's name. Lines that start together share a name tag.

    An aim point is a ring with its tag beside it, and no tag is put over a ring if there is room elsewhere.
    """
    marks: list[Mark] = []
    starts: dict[Point, list[str]] = {}
    aims: dict[Point, list[str]] = {}
    for squad, line in zip(squads, lines, strict=True):
        flight = _flight(view, squad, line, dot)
        marks += flight
        names, near = (starts, 40 * dot) if flight else (aims, _RING * dot)
        start = next((at for at in names if math.dist(at, line.start) < near), line.start)
        title = squad.title
        names.setdefault(start, []).append(title if len(title) <= _LONGEST_NAME else title[: _LONGEST_NAME - 1] + "…")
    taken = [_box_round(at, _RING * dot, _RING * dot) for at in aims]
    tags: list[Mark] = []
    for at, each in [*starts.items(), *aims.items()]:
        label = ", ".join(each)
        box = _clear_box(at, _half_width(label) * _TAG * dot, dot, taken)
        taken.append(box)
        middle = box.center().x(), box.center().y()
        if not box.contains(*at):
            marks.append(Ink(paths.strokes([np.array([at, middle])]), line=INK, width=1.2 * dot))
        tags += _badge(label, middle, _TAG * dot)
    return [*marks, *tags, *(mark for at in aims for mark in _ring(at, dot))]


def _ring(at: Point, dot: float) -> list[Mark]:
    return [Ink(paths.circle(at, 0.8 * _RING * dot), WHITE, INK, 1.6 * dot), Ink(paths.circle(at, 1.6 * dot), INK)]


def _box_round(at: Point, across: float, down: float) -> QRectF:
    return QRectF(at[0] - across, at[1] - down, 2 * across, 2 * down)


def _clear_box(at: Point, half: float, dot: float, taken: Sequence[QRectF]) -> QRectF:
    """The box for a tag: on its point, or else on whichever side of it is least taken."""
    box = _box_round(at, half, 12 * _TAG * dot)
    across, down = (side / 2 + (_RING + 2) * dot for side in (box.width(), box.height()))

    def overlap(place: QRectF) -> float:
        return sum(part.width() * part.height() for part in map(place.intersected, taken))

    return min((box.translated(x * across, y * down) for x, y in _SIDES), key=overlap)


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
