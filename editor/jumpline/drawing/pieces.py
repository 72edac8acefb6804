"""What stands on the map: zones, signs, labels, objectives and units."""

from collections.abc import Callable
from typing import Any

import shapely
from PySide6.QtGui import QPainterPath

from jumpline.drawing import paths
from jumpline.drawing.colours import WHITE
from jumpline.drawing.drop_signs import drop_sign
from jumpline.drawing.fonts import LEADING, Face, text_width
from jumpline.drawing.marks import Group, Ink, Mark, Text
from jumpline.drawing.room import boxes_along
from jumpline.drawing.signs import arrow_marks, entry_marks, symbol_sign
from jumpline.drawing.style import style_of
from jumpline.drawing.symbols import (
    SideColours,
    secret_outline,
    side_colours,
    size_marks,
    turned_symbol,
    unit_figure,
)
from jumpline.drawing.terrain import loose_terrain
from jumpline.drawing.traced_pictures import picture_marks
from jumpline.model.entities import (
    Arrow,
    Entity,
    Entry,
    Label,
    Layer,
    Objective,
    Owned,
    Picture,
    Shape,
    Symbol,
    Unit,
    Zone,
)
from jumpline.model.geometry import Bounds, Point, ahead, rough
from jumpline.model.sizes import Sizes
from jumpline.model.view import View
from jumpline.rules.jump.methods import method_of

_ZONE_DASHES = ((3, 3), (8, 3), (4, 1.5, 1, 1.5), (8, 2, 1, 2, 1, 2), (2, 1))  # nobody's, then each side's
_FACES: dict[str, Face] = {"italic": "italic", "plain": "sans", "bold": "bold", "title": "title"}


def pieces_of(scenario: View) -> tuple[Entity, ...]:
    """All that is drawn over the terrain, from bottom to top."""
    return scenario.on(Layer.REGION, Layer.PIECE)


def piece_marks(scenario: View, piece: Entity) -> list[Mark]:
    """A piece as marks, without its name, whose place depends on all the others; see `lettering`."""
    marks = DRAWERS[type(piece)](scenario, piece)
    if marks and isinstance(piece, Owned) and piece.secret and piece.layer is not Layer.GROUND:
        sizes = Sizes.of(scenario.board)
        outline = rough(piece.footprint_on(sizes), sizes.dot).buffer(5 * sizes.dot, quad_segs=4)
        return [*secret_outline(paths.path_of(outline), sizes.dot, style_of(scenario)), *marks]
    return marks


def _colours_and_sizes(scenario: View, piece: Owned) -> tuple[SideColours, Sizes]:
    return side_colours(scenario, piece.side), Sizes.of(scenario.board)


def _label_lines(scenario: View, label: Label) -> list[Text]:
    size = label.height(Sizes.of(scenario.board))
    face, lines = _FACES[label.style], label.lines
    style = style_of(scenario)
    colour = label.colour if label.colour and not style.two_tone else style["ink"]
    places = (ahead(label.at, label.angle, ((len(lines) - 1) / 2 - n) * LEADING * size) for n in range(len(lines)))
    return [
        Text(line, at, size, face, colour, halo=True, angle=label.angle, cleared=style.two_tone)
        for line, at in zip(lines, places, strict=True)
    ]


def label_boxes(scenario: View, label: Label) -> list[Bounds]:
    """The boxes of a label that names must keep off. Only the font can tell them."""
    boxes = []
    for line in _label_lines(scenario, label):
        half = text_width(line.text, line.size, line.face) / 2 + line.size / 5
        start, end = (ahead(line.at, line.angle + 90, way * half) for way in (-1, 1))
        boxes += boxes_along(start, end, 1.2 * line.size, 10 if line.angle % 90 else 1)
    return boxes


def zone_outline(outline: QPainterPath, colours: SideColours, dot: float) -> list[Mark]:
    style = colours.style
    dashes: tuple[float, ...] = (5, 3)
    casing, width = 3.4, 1.6
    if style.two_tone:  # dashes and weight tell the sides apart
        dashes = _ZONE_DASHES[0 if colours.is_neutral else colours.order % 4 + 1]
        casing += 2
        if colours.is_dark:
            width += 1
    return [
        Ink(outline, style.washed(colours.colour, 0.06), style.washed(WHITE, 0.6), casing * dot),
        Ink(outline, line=colours.colour, width=width * dot, dashes=dashes),
    ]


def _zone(scenario: View, zone: Zone) -> list[Mark]:
    colours, sizes = _colours_and_sizes(scenario, zone)
    if zone.geometry.is_empty:
        return []
    return zone_outline(paths.path_of(rough(zone.as_drawn(sizes.grain).geometry, sizes.dot / 4)), colours, sizes.dot)


def objective_sign(colours: SideColours, radius: float, dot: float) -> list[Mark]:
    """An objective's star in its disc, round the origin."""
    star = paths.star(radius * 0.8, radius * 0.33)
    disc = paths.circle((0, 0), radius)
    ground, ink = colours.style["objective"], colours.text
    if colours.style.two_tone and colours.is_dark:
        ground, ink = ink, ground
    return [
        Ink(disc, line=WHITE, width=3.5 * dot),
        Ink(disc, ground, colours.text, 1.4 * dot),
        Ink(star, ground, ink, dot) if colours.is_hollow else Ink(star, ink),
    ]


def _objective(scenario: View, objective: Objective) -> list[Mark]:
    colours, sizes = _colours_and_sizes(scenario, objective)
    dot = sizes.dot
    sign = Group(objective_sign(colours, sizes.objective, dot), objective.at)
    if not objective.radius:
        return [sign]
    ring = paths.circle(objective.at, objective.radius)
    return [
        Ink(ring, line=colours.style.washed(WHITE, 0.6), width=2.8 * dot),
        Ink(ring, line=colours.style["ink"], width=1.1 * dot, dashes=(1.5, 2.5)),
        sign,
    ]


def open_objective_marks(scenario: View, objective: Objective) -> list[Mark]:
    """An objective as an open ring with a small star on its rim, so that what lies under it shows."""
    colours, sizes = _colours_and_sizes(scenario, objective)
    radius, dot = sizes.objective * 1.25, sizes.dot
    ring = paths.circle((0, 0), radius)
    star = Group(objective_sign(colours, 0.42 * radius, 0.5 * dot), ahead((0, 0), 45, 1.3 * radius))
    edges = Ink(ring, line=colours.text, width=2.4 * dot), Ink(ring, line=colours.style["objective"], width=1.3 * dot)
    *round_it, _sign = piece_marks(scenario, objective)
    return [*round_it, Group([*edges, star], objective.at)]


def _front_mark(unit: Unit, colours: SideColours, depth: float, tip: float) -> Mark:
    """What shows which way a stand faces: its echelon's marks, or else a small point."""
    if unit.echelon:
        return Group(size_marks(unit.echelon, colours, tip * 1.3), (0, -depth / 2 - tip * 1.3))
    point = paths.polygon([(-tip, -depth / 2), (0, -depth / 2 - tip), (tip, -depth / 2)])
    return Ink(point, colours.text, WHITE, tip / 5)


def _unit(scenario: View, unit: Unit) -> list[Mark]:
    colours, sizes = _colours_and_sizes(scenario, unit)
    marks = drop_sign(method_of(scenario, unit), unit, unit.jump, colours, sizes.dot) if unit.jump else []
    if at := unit.symbol_at:
        width, depth = unit.stand_size(sizes)
        front = _front_mark(unit, colours, depth, unit.front_size(sizes))
        symbol = turned_symbol(unit.symbol_name, colours, width, depth, unit.facing)
        marks.append(Group([front, symbol], at, angle=unit.facing))
    radius = unit.figure_radius(sizes)
    return [
        *marks,
        *(mark for at in unit.figures_shown(sizes) for mark in unit_figure(unit, colours, at, radius)),
    ]


def _arrow(scenario: View, thing: Arrow) -> list[Mark]:
    colours, sizes = _colours_and_sizes(scenario, thing)
    return arrow_marks(thing.kind, thing.course, colours, sizes.dot)


def _entry(scenario: View, entry: Entry) -> list[Mark]:
    colours, sizes = _colours_and_sizes(scenario, entry)
    return entry_marks(entry, scenario.board, colours, sizes.dot)


def _symbol(scenario: View, symbol: Symbol) -> list[Mark]:
    scale = Sizes.of(scenario.board).dot * symbol.size
    return [Group(symbol_sign(symbol.kind, style_of(scenario)), symbol.at, scale, symbol.angle)]


def capture_circles(scenario: View, posts: list[Point], radius: float) -> list[Mark]:
    """The ground within `radius` of any post, as one shaded area."""
    if not posts or not radius:
        return []
    area = shapely.MultiPoint(posts).buffer(radius, quad_segs=16)
    style = style_of(scenario)
    return [
        Ink(
            paths.path_of(area),
            style.washed(style["capture"], 0.2),
            style["capture"],
            Sizes.of(scenario.board).dot * 1.1,
        )
    ]


# How each kind that is on the map is drawn.
DRAWERS: dict[type[Entity], Callable[[View, Any], list[Mark]]] = {
    Picture: lambda scenario, picture: [picture_marks(scenario, picture)],
    Shape: lambda scenario, shape: loose_terrain(scenario.with_list("terrain", [shape])),
    Zone: _zone,
    Symbol: _symbol,
    Arrow: _arrow,
    Entry: _entry,
    Label: lambda scenario, label: [*_label_lines(scenario, label)],
    Objective: _objective,
    Unit: _unit,
}
