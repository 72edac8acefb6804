"""The ground and its terrain, as marks."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

import shapely
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainterPath

from jumpline.drawing import built_textures, line_textures, paths, textures
from jumpline.drawing.colours import Colour, with_opacity
from jumpline.drawing.marks import Group, Ink, Mark, Text
from jumpline.drawing.patch import Patch
from jumpline.drawing.style import COLOUR, Look, MapStyle, look_of, monogram, style_of
from jumpline.drawing.symbols import secret_outline
from jumpline.drawing.traced_pictures import picture_marks
from jumpline.i18n import N_
from jumpline.model.board import Board
from jumpline.model.entities import Shape
from jumpline.model.geometry import (
    DENSE,
    Bounds,
    Geometry,
    Polyline,
    grow_box,
    is_dense,
    polygons_in,
    rough,
    thin_lines,
)
from jumpline.model.ground import difficulty_of
from jumpline.model.hills import hill_levels
from jumpline.model.sizes import Sizes
from jumpline.model.terrain_types import TerrainType
from jumpline.model.view import View

OVERHANG = 14  # grains by which a shape's symbols and shadow may pass its border
_FINEST_TEXTURE = 0.22  # pixels to a grain; below this, symbols would be only noise

_CROWD, _FINEST_IN_A_CROWD = 400, 1.0  # a map of more shapes than this is sketched until it is seen close up

RATINGS = (N_("1 or less"), N_("under 2"), N_("2: wounds"), N_("3 or more: wounds"), N_("impassable"), N_("deep water"))
_TEXTURES: dict[str, Callable[[Patch], list[Mark]]] = vars(textures) | vars(built_textures) | vars(line_textures)


def difficulty_colour(difficulty: float, kind: TerrainType, style: MapStyle = COLOUR) -> Colour:
    """The colour of ground on a map that is coloured by difficulty; `RATINGS` words the grades."""
    easy, slow, wounding, worst, impassable, deep = style.scales["difficulty"]
    if kind.water == "deep":
        return deep
    if not difficulty:
        return impassable
    if difficulty >= 3:
        return worst
    if difficulty >= 2:
        return wounding
    return slow if difficulty > 1 else easy


class _Setting(NamedTuple):
    """What a shape is drawn in."""

    style: MapStyle
    grain: float
    limit: Bounds  # no symbols are wanted beyond it
    dot: float = 0


class _ShapeMarks:
    """One shape's marks. Each part is made when it is first seen."""

    def __init__(self, shape: Shape, kind: TerrainType, setting: _Setting, level: int = 0, letters: str = "") -> None:
        self.shape, self.kind, self.level, self.letters = shape, kind, level, letters
        self.style, self.grain, self.limit, self.dot = setting
        self.look = look_of(kind, self.style)
        self._joins: tuple[Shape, ...] | None = None
        self._shadow_and_edge: list[Mark] = []

    @cached_property
    def path(self) -> QPainterPath:
        return paths.path_of(self.shape.geometry)

    @cached_property
    def sketch(self) -> Mark:
        """The shape with no texture. A plain outline is filled as it stands, which spares building its geometry."""
        shape = self.shape
        path = paths.ring(shape.outline.array) if shape.is_plain else self.path
        return Ink(path, with_opacity(self.look.fill, self.look.opacity), self.look.edge, -1)

    def pen_width(self, width: float) -> float:
        """`width`, or a hairline for a long and very jagged outline, which a wide pen would take minutes over."""
        geometry = self.shape.geometry
        if not is_dense(geometry):
            return width
        jaggedness = max(geometry.length / geometry.envelope.length, 1)
        return 0 if shapely.get_num_coordinates(geometry) * jaggedness > 50 * DENSE else width

    def shadow_and_edge(self, joins: tuple[Shape, ...]) -> list[Mark]:
        """Its shadow and edge, drawn before the bodies of its like, so that roads join and waters run together.

        Its edge stops at `joins`, those of its like that were drawn earlier, with other terrain in between.
        """
        if self._joins != joins:
            look, edge = self.look, self.path
            marks: list[Mark] = []
            if look.shadow:
                offset = look.shadow * self.grain
                marks.append(Ink(edge.translated(offset, offset), self.style["shadow"]))
            if joins:
                edge = paths.path_of(
                    self.shape.geometry.boundary - shapely.union_all([each.geometry for each in joins])
                )
            width = look.edge_width * self.grain * (2 if look.opacity == 1 else 1)  # a solid body hides half of it
            marks.append(Ink(edge, line=look.edge, width=self.pen_width(width), dashes=look.edge_dashes))
            self._joins, self._shadow_and_edge = joins, marks
        return self._shadow_and_edge

    @cached_property
    def secret_marks(self) -> list[Mark]:
        outline = rough(self.shape.geometry, self.grain).buffer(4 * self.grain, quad_segs=4)
        return secret_outline(paths.path_of(outline), self.grain, self.style)

    @cached_property
    def body(self) -> Mark:
        return Ink(self.path, with_opacity(self.look.fill, self.look.opacity))

    @cached_property
    def texture(self) -> list[Mark]:
        if self.look.texture is None and not self.letters:
            return []
        area = self._area_to_texture()
        if area.area < self.grain**2:
            return []
        patch = Patch(
            area,
            self.look.fill,
            self.grain,
            spine=self._spine(),
            width=self.shape.width or 0,
            level=self.level,
            type_size=12 * self.dot,
            window=grow_box(self.limit, -30 * self.grain - 12 * self.dot),
            style=self.style,
        )
        marks = _TEXTURES[self.look.texture](patch) if self.look.texture else []
        return [*marks, *line_textures.monograms(patch, self.letters)] if self.letters else marks

    def _area_to_texture(self) -> Geometry:
        area = rough(self.shape.geometry, self.grain / 2)
        west, north, east, south = self.shape.bounds
        left, top, right, bottom = self.limit
        if west < left or north < top or east > right or south > bottom:
            return shapely.MultiPolygon(polygons_in(area & shapely.box(*self.limit)))
        return area

    def _spine(self) -> shapely.LineString | None:
        if not self.shape.path:
            return None
        points = self.shape.course.array
        return shapely.LineString(thin_lines([points], self.grain / 2)[0] if len(points) > DENSE else points)


class TerrainArtist:
    """Draws terrain, and keeps the marks of shapes from one drawing to the next."""

    def __init__(self, *, on_screen: bool = False) -> None:
        self._on_screen = on_screen
        self._kept: dict[int, _ShapeMarks] = {}
        self._made_for: object = None
        self._ground = Shape(type="")

    def marks(self, scenario: View, window: QRectF, pixels_per_metre: float, *, by_difficulty: bool = False) -> Mark:
        """What shows in `window`, cut off at the board's edge."""
        seen = self._shapes_in(scenario, window)
        clip = QRectF(0, 0, scenario.board.width, scenario.board.height)
        secrets = Group([mark for each in seen if each.shape.secret for mark in each.secret_marks], clip=clip)
        if by_difficulty:
            return Group([*_by_difficulty(seen), secrets], clip=clip)
        textured = _shows_textures(scenario, pixels_per_metre)
        ground = Group(list(_stacked_marks(seen[:1], textured)), clip=clip)
        if len(scenario.terrain) > _CROWD and not textured:
            shapes = [each.sketch for each in seen[1:]]
        else:
            shapes = list(_stacked_marks(seen[1:], textured))
        return Group([ground, self._pictures(scenario, clip), Group(shapes, clip=clip), secrets])

    def _pictures(self, scenario: View, clip: QRectF) -> Mark:
        if self._on_screen:  # there a picture shows beyond the board, so that it can be moved into place
            return Group([picture_marks(scenario, each) for each in scenario.pictures])
        return Group([picture_marks(scenario, each) for each in scenario.pictures if each.printed], clip=clip)

    def _shapes_in(self, scenario: View, window: QRectF) -> list[_ShapeMarks]:
        """The ground, and then each shape that may show in the window."""
        board = scenario.board
        sizes = Sizes.of(board)
        grain = sizes.texture
        made_for = (board, scenario.style, scenario.terrain_types)
        is_mostly_stale = len(self._kept) > 2 * len(scenario.terrain) + 100
        if made_for != self._made_for or is_mostly_stale:
            self._kept, self._made_for = {}, made_for
            self._ground = Shape(type=board.ground, outline=_corners(_around(board, 20 * grain)))
        in_sight = grow_box((window.left(), window.top(), window.right(), window.bottom()), OVERHANG * grain)
        setting = _Setting(style_of(scenario), grain, _around(board, 30 * grain), sizes.dot)
        shapes = _overlapping(in_sight, (self._ground, *scenario.terrain))
        return [self._marks_for(shape, scenario, setting) for shape in shapes]

    def _marks_for(self, shape: Shape, scenario: View, setting: _Setting) -> _ShapeMarks:
        kind = scenario.types[shape.type]
        level = hill_levels(scenario).get(shape.uid, 0) if kind.relief else 0
        marks = self._kept.get(shape.uid)
        if marks is None or marks.shape is not shape or marks.kind is not kind or marks.level != level:
            marks = self._kept[shape.uid] = _ShapeMarks(shape, kind, setting, level, monogram(scenario, kind))
        return marks


def _shows_textures(scenario: View, pixels_per_metre: float) -> bool:
    sizes = Sizes.of(scenario.board)
    if len(scenario.terrain) > _CROWD:
        # By the plain grain, or a large board's coarser textures would be drawn for thousands of shapes.
        return sizes.grain * pixels_per_metre >= _FINEST_IN_A_CROWD
    return sizes.texture * pixels_per_metre >= _FINEST_TEXTURE


def _corners(bounds: Bounds) -> Polyline:
    return Polyline(shapely.box(*bounds).exterior.coords[:4])


def _around(board: Board, margin: float) -> Bounds:
    return -margin, -margin, board.width + margin, board.height + margin


def _joining_key(marks: _ShapeMarks) -> int | str:
    """Houses that touch stay separate houses; anything else joins its like."""
    return marks.shape.uid if marks.look.shadow > 3 else marks.kind.id


def _stacked_marks(seen: list[_ShapeMarks], textured: bool) -> Iterator[Mark]:
    """The shapes' marks from bottom to top. Each run of like shapes has all its edges under all its bodies."""
    earlier: dict[int | str, list[Shape]] = {}
    for key, group in itertools.groupby(seen, _joining_key):
        alike = list(group)
        before = earlier.setdefault(key, [])
        for each in alike:
            yield from each.shadow_and_edge(_overlapping(each.shape.bounds, before[-_CROWD:]))
        before += [each.shape for each in alike if each.shape.path and each.look.opacity == 1]
        yield from (each.body for each in alike)
        if textured:
            yield from (mark for each in alike for mark in each.texture)


def _overlapping(bounds: Bounds, shapes: Iterable[Shape]) -> tuple[Shape, ...]:
    west, north, east, south = bounds
    found = []
    for shape in shapes:
        left, top, right, bottom = shape.bounds
        if left <= east and right >= west and top <= south and bottom >= north:
            found.append(shape)
    return tuple(found)


def _by_difficulty(seen: list[_ShapeMarks]) -> Iterator[Mark]:
    for index, each in enumerate(seen):
        is_ground = index == 0
        if is_ground or not each.kind.relief:
            colour = difficulty_colour(difficulty_of(each.shape, each.kind), each.kind, each.style)
            yield Ink(each.path, colour, each.style["rating_edge"], each.pen_width(each.grain * 0.6))


def loose_terrain(scenario: View) -> list[Mark]:
    """Shapes alone, with no ground and no board's edge."""
    grain, style = Sizes.of(scenario.board).grain, style_of(scenario)
    shapes = [
        _ShapeMarks(each, scenario.types[each.type], _Setting(style, grain, each.bounds)) for each in scenario.terrain
    ]
    return list(_stacked_marks(shapes, textured=True))


def _sample_shape(kind: TerrainType, look: Look, width: float, height: float, grain: float) -> Shape:
    """A strip, an oval or a box, as the type is usually drawn."""
    if look.path_width and look.path_width < 40:
        inset = 7 * grain if look.shadow > 2 else -grain
        path = Polyline([(inset, height / 2), (width - inset, height / 2)])
        return Shape(type=kind.id, path=path, width=min(look.path_width * grain, height * 0.55))
    if kind.relief:
        oval = shapely.Point(0, 0).buffer(0.46, quad_segs=6)
        return Shape(type=kind.id, outline=Polyline((shapely.get_coordinates(oval)[:-1] + 0.5) * (width, height)))
    shows_border = look.shadow or look.texture in ("ruin", "minefield", "waterlines")
    inset = height * 0.2 if shows_border else -8 * grain
    return Shape(type=kind.id, outline=_corners((inset, inset, width - inset, height - inset)))


def swatch(kind: TerrainType, width: float, height: float, grain: float, view: View | None = None) -> Mark:
    """A sample of a terrain type, with its corner at the origin."""
    style = style_of(view) if view else COLOUR
    shape = _sample_shape(kind, look_of(kind, style), width, height, grain)
    shape_marks = _ShapeMarks(shape, kind, _Setting(style, grain, (-width, -height, 2 * width, 2 * height)))
    frame = paths.box(0, 0, width, height)
    sample = [Ink(frame, style.looks["open"].fill), *_stacked_marks([shape_marks], textured=True)]
    marks: list[Mark] = [
        Group(sample, clip=QRectF(0, 0, width, height)),
        Ink(frame, line=style["sample_frame"], width=0.8 * grain),
    ]
    letters = monogram(view, kind) if view else ""
    if letters:
        marks.append(Text(letters, (width / 2, height / 2), height / 2, "serif", style["ink"], halo=True))
    return Group(marks)
