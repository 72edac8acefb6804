"""What stands on the map: zones, labels, objectives and units."""

from collections.abc import Callable
from typing import Any

import numpy as np
import shapely

from jumpline.drawing import paths
from jumpline.drawing.fonts import LEADING, Face, text_width
from jumpline.drawing.lettering.room import boxes_along
from jumpline.drawing.marks import HALO, INK, WHITE, Group, Ink, Mark, Text, arrow, faded
from jumpline.drawing.symbols import SideColours, figure, side_colours, unit_symbol
from jumpline.drawing.terrain import loose_terrain
from jumpline.drawing.traced import picture_marks
from jumpline.model.entities import Entity, Label, Layer, Objective, Owned, Picture, Shape, Unit, Zone
from jumpline.model.geometry import Floats, Point, ahead, rough
from jumpline.model.sizes import Sizes
from jumpline.model.view import View

_FACES: dict[str, Face] = {"italic": "italic", "plain": "sans", "bold": "bold", "title": "title"}


def pieces_of(scenario: View) -> tuple[Entity, ...]:
    """All that is drawn over the terrain, from bottom to top."""
    return scenario.on(Layer.REGION, Layer.PIECE)


def piece_marks(scenario: View, piece: Entity) -> list[Mark]:
    """Without its name, whose place depends on all the others; see `lettering`."""
    return DRAWERS[type(piece)](scenario, piece)


def _colours_and_sizes(scenario: View, piece: Owned) -> tuple[SideColours, Sizes]:
    return side_colours(scenario, piece.side), Sizes.of(scenario.board)


def _label_lines(scenario: View, label: Label) -> list[Text]:
    size, face, lines = label.height(Sizes.of(scenario.board)), _FACES[label.style], label.lines
    places = (ahead(label.at, label.angle, ((len(lines) - 1) / 2 - n) * LEADING * size) for n in range(len(lines)))
    return [
        Text(line, at, size, face, label.colour or INK, halo=True, angle=label.angle)
        for line, at in zip(lines, places, strict=True)
    ]


def label_boxes(scenario: View, label: Label) -> Floats:
    """What names must keep off. Only the font can tell."""
    boxes = [np.zeros((0, 4))]
    for line in _label_lines(scenario, label):
        half = text_width(line.text, line.size, line.face) / 2 + line.size / 5
        start, end = (ahead(line.at, line.angle + 90, way * half) for way in (-1, 1))
        boxes.append(boxes_along(start, end, 1.2 * line.size, 10 if line.angle % 90 else 1))
    return np.vstack(boxes)


def _zone(scenario: View, zone: Zone) -> list[Mark]:
    colours, sizes = _colours_and_sizes(scenario, zone)
    if zone.geometry.is_empty:
        return []
    outline = paths.traced(rough(zone.geometry, sizes.dot / 4))
    return [
        Ink(outline, faded(colours.colour, 0.06), faded(HALO, 0.6), 3.4 * sizes.dot),
        Ink(outline, line=colours.colour, width=1.6 * sizes.dot, dashes=(5, 3)),
    ]


def _objective(scenario: View, objective: Objective) -> list[Mark]:
    colours, sizes = _colours_and_sizes(scenario, objective)
    at, radius, dot = objective.at, sizes.objective, sizes.dot
    marks: list[Mark] = []
    if objective.radius:
        ring = paths.circle(at, objective.radius)
        marks += [
            Ink(ring, line=faded(HALO, 0.6), width=2.8 * dot),
            Ink(ring, line=INK, width=1.1 * dot, dashes=(1.5, 2.5)),
        ]
    star = paths.polygon(ahead(at, n * 36, radius * (0.33 if n % 2 else 0.8)) for n in range(10))
    return [
        *marks,
        Ink(paths.circle(at, radius), line=WHITE, width=3.5 * dot),
        Ink(paths.circle(at, radius), "#f7c531", colours.text, 1.4 * dot),
        Ink(star, colours.text),
    ]


def _unit(scenario: View, unit: Unit) -> list[Mark]:
    colours, sizes = _colours_and_sizes(scenario, unit)
    marks: list[Mark] = []
    if unit.jump:
        marks += arrow(unit.jump.start, unit.jump.end(unit.men), colours.colour, 2.4 * sizes.dot, halo=True)
        marks.append(Ink(paths.circle(unit.jump.start, 5 * sizes.dot), WHITE, colours.colour, 2.2 * sizes.dot))
    if unit.at and unit.is_stand:
        width, depth = unit.stand_size(sizes)
        tip = min(width, depth) * 0.3
        front = paths.polygon([(-tip, -depth / 2), (0, -depth / 2 - tip), (tip, -depth / 2)])
        stand = [Ink(front, colours.text, WHITE, tip / 5), *unit_symbol(unit.kind, colours, width, depth)]
        marks.append(Group(stand, unit.at, angle=unit.facing))
    return [*marks, *(mark for at in unit.figures for mark in figure(colours, at, sizes.figure))]


def capture_circles(scenario: View, posts: list[Point]) -> list[Mark]:
    if not posts or not scenario.rules.capture_radius:
        return []
    area = shapely.MultiPoint(posts).buffer(scenario.rules.capture_radius, quad_segs=16)
    return [Ink(paths.traced(area), "#38c2185b", "#a3134c", Sizes.of(scenario.board).dot * 1.1)]


# How each kind that is on the map is drawn.
DRAWERS: dict[type[Entity], Callable[[View, Any], list[Mark]]] = {
    Picture: lambda scenario, picture: [picture_marks(scenario, picture)],
    Shape: lambda scenario, shape: loose_terrain(scenario.with_list("terrain", [shape])),
    Zone: _zone,
    Label: lambda scenario, label: [*_label_lines(scenario, label)],
    Objective: _objective,
    Unit: _unit,
}
