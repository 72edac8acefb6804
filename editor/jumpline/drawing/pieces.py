"""What stands on the map: zones, labels, objectives and units."""

from collections.abc import Callable
from typing import Any

import shapely

from jumpline.drawing import paths
from jumpline.drawing.fonts import elided, text_width
from jumpline.drawing.marks import HALO, INK, WHITE, Group, Ink, Mark, Text, arrow, faded
from jumpline.drawing.symbols import SideColours, figure, side_colours, unit_symbol
from jumpline.drawing.terrain import loose_terrain
from jumpline.drawing.traced import picture_marks
from jumpline.i18n import _
from jumpline.model.entities import Entity, Label, Layer, Objective, Owned, Picture, Shape, Unit, Zone
from jumpline.model.geometry import Geometry, Point, ahead, rough
from jumpline.model.sizes import NAME_DOTS, Sizes
from jumpline.model.view import View


def pieces_of(scenario: View) -> tuple[Entity, ...]:
    """All that is drawn over the terrain, from bottom to top."""
    return scenario.on(Layer.REGION, Layer.PIECE)


def piece_marks(scenario: View, piece: Entity, *, named: bool = True) -> list[Mark]:
    return DRAWERS[type(piece)](scenario, piece, named)


def _colours_and_sizes(scenario: View, piece: Owned) -> tuple[SideColours, Sizes]:
    return side_colours(scenario, piece.side), Sizes.of(scenario.board)


def _label(scenario: View, label: Label, _named: bool) -> list[Mark]:
    return [Text(label.text, label.at, label.height(Sizes.of(scenario.board)), "italic", halo=True, angle=label.angle)]


def _caption(
    scenario: View, piece: Zone | Objective | Unit, at: Point, colour: str, *, symbol: SideColours | None = None
) -> list[Mark]:
    """A name, moved sideways if need be to stay on the board, with its unit's symbol before it."""
    dot = Sizes.of(scenario.board).dot
    size = NAME_DOTS * dot
    text = elided(piece.title, 200 * dot, size, "bold")
    if isinstance(piece, Unit) and piece.arrives > 1:
        text = _("{name} (turn {turn})").format(name=text, turn=piece.arrives)
    if piece.secret:
        text = _("{name} (secret)").format(name=text)
    lead = 21 * dot if symbol else 0
    half = (text_width(text, size, "bold") + lead) / 2
    left = (
        min(max(at[0], half + 3 * dot), scenario.board.width - half - 3 * dot) - half
        if scenario.board.holds(at)
        else at[0] - half
    )
    marks: list[Mark] = [Text(text, (left + lead, at[1]), size, "bold", colour, align=0, halo=True)]
    if symbol and isinstance(piece, Unit):
        marks.append(Group(unit_symbol(piece.kind, symbol, 17 * dot, 11.5 * dot), (left + 8.5 * dot, at[1])))
    return marks


def _zone(scenario: View, zone: Zone, _named: bool) -> list[Mark]:
    colours, sizes = _colours_and_sizes(scenario, zone)
    if zone.geometry.is_empty:
        return []
    outline = paths.traced(rough(zone.geometry, sizes.dot / 4))
    inner: Geometry = rough(zone.geometry, sizes.dot).buffer(-11 * sizes.dot)
    inner = zone.geometry.envelope if inner.is_empty else inner
    top = shapely.shortest_line(inner, shapely.Point(inner.centroid.x, inner.bounds[1] - 2000 * sizes.dot)).coords[0]
    row = inner & shapely.box(inner.bounds[0], top[1], inner.bounds[2], top[1] + 12 * sizes.dot)
    return [
        Ink(outline, faded(colours.colour, 0.06), faded(HALO, 0.6), 3.4 * sizes.dot),
        Ink(outline, line=colours.colour, width=1.6 * sizes.dot, dashes=(5, 3)),
        *_caption(scenario, zone, (top[0] if row.is_empty else row.centroid.x, top[1]), colours.text),
    ]


def _objective(scenario: View, objective: Objective, _named: bool) -> list[Mark]:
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
        *_caption(scenario, objective, objective.name_at(sizes), INK),
    ]


def _unit(scenario: View, unit: Unit, named: bool) -> list[Mark]:
    colours, sizes = _colours_and_sizes(scenario, unit)
    marks: list[Mark] = []
    if unit.jump:
        marks += arrow(unit.jump.start, unit.jump.end(unit.men), colours.colour, 2.4 * sizes.dot, halo=True)
        marks.append(Ink(paths.circle(unit.jump.start, 5 * sizes.dot), WHITE, colours.colour, 2.2 * sizes.dot))
    if named and (at := unit.name_at(sizes)):
        marks += _caption(scenario, unit, at, colours.text, symbol=None if unit.is_stand else colours)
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


# How each kind that is on the map is drawn. The flag is False where a name would be in the way.
DRAWERS: dict[type[Entity], Callable[[View, Any, bool], list[Mark]]] = {
    Picture: lambda scenario, picture, _named: [picture_marks(scenario, picture)],
    Shape: lambda scenario, shape, _named: loose_terrain(scenario.with_list("terrain", [shape])),
    Zone: _zone,
    Label: _label,
    Objective: _objective,
    Unit: _unit,
}
