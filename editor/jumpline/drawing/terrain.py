"""The ground and its terrain, as marks."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

import shapely
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainterPath

from jumpline.drawing import engraving, paths, textures, works
from jumpline.drawing.colours import Colour, faded
from jumpline.drawing.marks import Group, Ink, Mark, Text
from jumpline.drawing.patch import Patch
from jumpline.drawing.style import COLOUR, MapStyle, look_of, monogram, style_of
from jumpline.drawing.symbols import secret_outline
from jumpline.drawing.traced import picture_marks
from jumpline.i18n import N_
from jumpline.model.board import Board
from jumpline.model.entities import Shape
from jumpline.model.geometry import DENSE, Bounds, Polyline, grown, is_dense, polygons_in, rough, thinned
from jumpline.model.ground import difficulty_of
from jumpline.model.hills import hill_levels
from jumpline.model.sizes import Sizes
from jumpline.model.terrain_types import TerrainType
from jumpline.model.view import View

OVERHANG = 14  # grains by which a shape's symbols and shadow may pass its border
_FINEST_TEXTURE = 0.22  # pixels to a grain; below this, symbols would be only noise

_CROWD, _FINEST_IN_A_CROWD = 400, 1.0  # a map of more shapes than this is sketched until it is seen close up

RATINGS = (N_("1 or less"), N_("under 2"), N_("2: wounds"), N_("3 or more: wounds"), N_("impassable"), N_("deep water"))
_TEXTURES: dict[str, Callable[[Patch], list[Mark]]] = vars(textures) | vars(works) | vars(engraving)


def difficulty_colour(difficulty: float, kind: TerrainType, style: MapStyle = COLOUR) -> Colour:
    colours = style.scales["difficulty"]
    if kind.water == "deep" or not difficulty:
        return colours[5 if kind.water == "deep" else 4]
    return colours[(difficulty > 1) + (difficulty >= 2) + (difficulty >= 3)]


class _Setting(NamedTuple):
    """What a shape is drawn in."""

    style: MapStyle
    grain: float
    limit: Bounds  # no symbols are wanted beyond it
    dot: float = 0


class _Drawn:
    """One shape's marks. Each part is made when it is first seen."""

    def __init__(self, shape: Shape, kind: TerrainType, setting: _Setting, level: int = 0, letters: str = "") -> None:
        self.shape, self.kind, self.level, self.letters = shape, kind, level, letters
        self.style, self.grain, self.limit, self.dot = setting
        self.look = look_of(kind, self.style)
        self._under: tuple[tuple[Shape, ...], list[Mark]] | None = None

    @cached_property
    def path(self) -> QPainterPath:
        return paths.traced(self.shape.geometry)

    @cached_property
    def sketch(self) -> Mark:
        """A plain outline is filled as it stands, which spares a big map the building of its geometry."""
        shape = self.shape
        path = paths.ring(shape.outline.array) if shape.is_plain else self.path
        return Ink(path, faded(self.look.fill, self.look.opacity), self.look.edge, -1)

    def pen_width(self, width: float) -> float:
        """A hairline round a long and very jagged outline, which Qt would take minutes to stroke with a wide pen."""
        geometry = self.shape.geometry
        if not is_dense(geometry):
            return width
        jaggedness = max(geometry.length / geometry.envelope.length, 1)
        return 0 if shapely.get_num_coordinates(geometry) * jaggedness > 50 * DENSE else width

    def under(self, joins: tuple[Shape, ...]) -> list[Mark]:
        """Drawn before the bodies of its like, so that roads join and waters run together.

        Its edge stops at `joins`, those of its like that were drawn earlier, with other terrain in between.
        """
        if self._under is None or self._under[0] != joins:
            look, marks, edge = self.look, list[Mark](), self.path
            if look.shadow:
                marks.append(
                    Ink(edge.translated(look.shadow * self.grain, look.shadow * self.grain), self.style["shadow"])
                )
            if joins:
                edge = paths.traced(self.shape.geometry.boundary - shapely.union_all([each.geometry for each in joins]))
            width = look.edge_width * self.grain * (2 if look.opacity == 1 else 1)
            self._under = (
                joins,
                [*marks, Ink(edge, line=look.edge, width=self.pen_width(width), dashes=look.edge_dashes)],
            )
        return self._under[1]

    @cached_property
    def secret_marks(self) -> list[Mark]:
        outline = rough(self.shape.geometry, self.grain).buffer(4 * self.grain, quad_segs=4)
        return secret_outline(paths.traced(outline), self.grain, self.style)

    @cached_property
    def body(self) -> Mark:
        return Ink(self.path, faded(self.look.fill, self.look.opacity))

    @cached_property
    def texture(self) -> list[Mark]:
        shape = self.shape
        if self.look.texture is None and not self.letters:
            return []
        area, (west, north, east, south), limit = rough(shape.geometry, self.grain / 2), shape.bounds, self.limit
        if west < limit[0] or north < limit[1] or east > limit[2] or south > limit[3]:
            area = shapely.MultiPolygon(polygons_in(area & shapely.box(*limit)))
        if area.area < self.grain**2:
            return []
        spine = (
            shapely.LineString(
                thinned([shape.course.array], self.grain / 2)[0] if len(shape.course) > DENSE else shape.course.array
            )
            if shape.path
            else None
        )
        inner = grown(self.limit, -30 * self.grain - 12 * self.dot)
        patch = Patch(
            area, self.look.fill, self.grain, spine, shape.width or 0, self.level, 12 * self.dot, inner, self.style
        )
        marks = _TEXTURES[self.look.texture](patch) if self.look.texture else []
        return [*marks, *engraving.lettered(patch, self.letters)] if self.letters else marks


class TerrainArtist:
    """Keeps the marks of shapes from one drawing to the next."""

    def __init__(self, *, on_screen: bool = False) -> None:
        self._on_screen = on_screen
        self._drawn: dict[int, _Drawn] = {}
        self._made_for: object = None
        self._ground = Shape(type="")

    def marks(self, scenario: View, window: QRectF, pixels_per_metre: float, *, by_difficulty: bool = False) -> Mark:
        """What shows in `window`, cut off at the board's edge."""
        board = scenario.board
        sizes = Sizes.of(board)
        grain = sizes.texture
        if (made_for := (board, scenario.style, scenario.terrain_types)) != self._made_for or len(
            self._drawn
        ) > 2 * len(scenario.terrain) + 100:
            self._drawn, self._made_for = {}, made_for
            self._ground = Shape(
                type=board.ground, outline=Polyline(shapely.box(*_around(board, 20 * grain)).exterior.coords[:4])
            )
        margin = OVERHANG * grain
        in_sight = (window.left() - margin, window.top() - margin, window.right() + margin, window.bottom() + margin)
        setting = _Setting(style_of(scenario), grain, _around(board, 30 * grain), sizes.dot)
        seen = [
            self._drawn_for(shape, scenario, setting)
            for shape in _overlapping(in_sight, (self._ground, *scenario.terrain))
        ]
        clip, crowded = QRectF(0, 0, board.width, board.height), len(scenario.terrain) > _CROWD
        if crowded:  # by the plain grain, or a large board's coarser textures would be drawn for thousands of shapes
            textured = sizes.grain * pixels_per_metre >= _FINEST_IN_A_CROWD
        else:
            textured = grain * pixels_per_metre >= _FINEST_TEXTURE
        secrets = Group([mark for each in seen if each.shape.secret for mark in each.secret_marks], clip=clip)
        if by_difficulty:
            return Group([*_by_difficulty(seen), secrets], clip=clip)
        traced = [picture_marks(scenario, each) for each in scenario.pictures if self._on_screen or each.printed]
        ground = Group(list(_pictured(seen[:1], textured)), clip=clip)
        shapes = Group(
            [each.sketch for each in seen[1:]] if crowded and not textured else list(_pictured(seen[1:], textured)),
            clip=clip,
        )
        # On screen a picture shows beyond the board, so that it can be moved into place.
        return Group([ground, Group(traced, clip=None if self._on_screen else clip), shapes, secrets])

    def _drawn_for(self, shape: Shape, scenario: View, setting: _Setting) -> _Drawn:
        drawn, kind = self._drawn.get(shape.uid), scenario.types[shape.type]
        level = hill_levels(scenario).get(shape.uid, 0) if kind.relief else 0
        if drawn is None or drawn.shape is not shape or drawn.kind is not kind or drawn.level != level:
            drawn = self._drawn[shape.uid] = _Drawn(shape, kind, setting, level, monogram(scenario, kind))
        return drawn


def _around(board: Board, margin: float) -> Bounds:
    return -margin, -margin, board.width + margin, board.height + margin


def _pictured(seen: list[_Drawn], textured: bool) -> Iterator[Mark]:
    # Houses that touch stay separate houses; anything else joins its like.
    earlier: dict[int | str, list[Shape]] = {}
    for key, group in itertools.groupby(seen, lambda each: each.shape.uid if each.look.shadow > 3 else each.kind.id):
        alike, before = list(group), earlier.setdefault(key, [])
        yield from (mark for each in alike for mark in each.under(_overlapping(each.shape.bounds, before[-_CROWD:])))
        before += [each.shape for each in alike if each.shape.path and each.look.opacity == 1]
        yield from (each.body for each in alike)
        if textured:
            yield from (mark for each in alike for mark in each.texture)


def _overlapping(bounds: Bounds, shapes: Iterable[Shape]) -> tuple[Shape, ...]:
    west, north, east, south = bounds
    return tuple(
        each
        for each in shapes
        if (box := each.bounds)[0] <= east and box[2] >= west and box[1] <= south and box[3] >= north
    )


def _by_difficulty(seen: list[_Drawn]) -> Iterator[Mark]:
    for index, each in enumerate(seen):
        if not each.kind.relief or not index:
            colour = difficulty_colour(difficulty_of(each.shape, each.kind), each.kind, each.style)
            yield Ink(each.path, colour, each.style["rating_edge"], each.pen_width(each.grain * 0.6))


def loose_terrain(scenario: View) -> list[Mark]:
    """Shapes alone, with no ground and no board's edge."""
    grain = Sizes.of(scenario.board).grain
    return list(
        _pictured(
            [
                _Drawn(each, scenario.types[each.type], _Setting(style_of(scenario), grain, each.bounds))
                for each in scenario.terrain
            ],
            True,
        )
    )


def swatch(kind: TerrainType, width: float, height: float, grain: float, view: View | None = None) -> Mark:
    """A sample of a terrain type, with its corner at the origin."""
    style = style_of(view) if view else COLOUR
    look = look_of(kind, style)
    if look.path_width and look.path_width < 40:
        inset = 7 * grain if look.shadow > 2 else -grain
        path = Polyline([(inset, height / 2), (width - inset, height / 2)])
        shape = Shape(type=kind.id, path=path, width=min(look.path_width * grain, height * 0.55))
    elif kind.relief:
        oval = shapely.Point(0, 0).buffer(0.46, quad_segs=6)
        shape = Shape(type=kind.id, outline=Polyline((shapely.get_coordinates(oval)[:-1] + 0.5) * (width, height)))
    else:
        inset = height * 0.2 if look.shadow or look.texture in ("ruin", "minefield", "waterlines") else -8 * grain
        shape = Shape(
            type=kind.id, outline=Polyline(shapely.box(inset, inset, width - inset, height - inset).exterior.coords[:4])
        )
    drawn = _Drawn(shape, kind, _Setting(style, grain, (-width, -height, 2 * width, 2 * height)))
    letters = monogram(view, kind) if view else ""
    frame = paths.box(0, 0, width, height)
    sample = Group([Ink(frame, style.looks["open"].fill), *_pictured([drawn], True)], clip=QRectF(0, 0, width, height))
    named = [Text(letters, (width / 2, height / 2), height / 2, "serif", style["ink"], halo=True)] if letters else []
    return Group([sample, Ink(frame, line=style["sample_frame"], width=0.8 * grain), *named])
