"""The ground and its terrain, as marks."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator

import shapely
from PySide6.QtCore import QRectF

from jumpline.drawing import paths
from jumpline.drawing.colours import Colour
from jumpline.drawing.marks import Group, Ink, Mark
from jumpline.drawing.network import Network
from jumpline.drawing.relief import ReliefArtist
from jumpline.drawing.shape_marks import Detail, Setting, ShapeMarks
from jumpline.drawing.stacking import overlapping, stacked_marks
from jumpline.drawing.style import COLOUR, Look, MapStyle, look_of, pattern_number, style_of
from jumpline.drawing.traced_pictures import can_be_shown, picture_marks
from jumpline.i18n import N_
from jumpline.model.board import Board
from jumpline.model.entities import Shape
from jumpline.model.geometry import (
    Bounds,
    Polyline,
    grow_box,
)
from jumpline.model.ground import difficulty_of
from jumpline.model.sizes import Sizes
from jumpline.model.terrain_types import TerrainType
from jumpline.model.view import View

OVERHANG = 14  # grains by which a shape's symbols and shadow may pass its border
_FINEST_TEXTURE = 0.22  # pixels to a grain; below this, symbols would be only noise

_LEAST_GRAINS, _LEAST_PIXELS = (
    20,
    34,
)  # a shape that is smaller than both has no room for a texture: a tree is 17 grains
_LEAST_BUILT_PIXELS = 8
_MOST_LAYERS = 12  # times that the shapes' boxes may cover the board, before the lowest count as buried
_CROWD, _FINEST_IN_A_CROWD = 400, 1.0  # on screen, a map of more shapes than this is sketched until it is seen close up

RATINGS = (N_("1 or less"), N_("under 2"), N_("2: wounds"), N_("3 or more: wounds"), N_("impassable"), N_("deep water"))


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


class TerrainArtist:
    """Draws terrain, and keeps the marks of shapes from one drawing to the next."""

    def __init__(self, *, on_screen: bool = False, with_levels: bool = True) -> None:
        self._on_screen = on_screen
        self._kept: dict[int, ShapeMarks] = {}
        self._made_for: object = None
        self.dragging = False  # junctions and villages then wait until the drag is over
        self._ground = Shape(type="")
        self._network = Network(1, None)
        self._relief = ReliefArtist(with_levels=with_levels)

    def marks(self, scenario: View, window: QRectF, pixels_per_metre: float, *, by_difficulty: bool = False) -> Mark:
        """What shows in `window`, cut off at the board's edge."""
        seen = self._shapes_in(scenario, window)
        clip = QRectF(0, 0, scenario.board.width, scenario.board.height)
        secrets = Group([mark for each in seen if each.shape.secret for mark in each.secret_marks], clip=clip)
        if by_difficulty:
            return Group([*_by_difficulty(seen), secrets], clip=clip)
        detail = _detail(scenario, pixels_per_metre, on_screen=self._on_screen)
        for each in itertools.filterfalse(detail.is_sketched, seen[1:]):
            each.see_at(pixels_per_metre or math.inf)
            if not (self.dragging and each.is_placed):
                each.join(self._network.joined(each.shape))
        ground = Group(list(stacked_marks(seen[:1], detail._replace(sketches_small=False))), clip=clip)
        relief = self._relief.marks(
            scenario, window, pixels_per_metre, detail.textured_from if detail.sketches_small else 0
        )
        shapes = [*stacked_marks(seen[1:], detail), *relief]
        return Group([ground, self._pictures(scenario, clip), Group(shapes, clip=clip), secrets])

    def _pictures(self, scenario: View, clip: QRectF) -> Mark:
        if self._on_screen:  # there a picture shows beyond the board, so that it can be moved into place
            return Group([picture_marks(scenario, each) for each in scenario.pictures])
        printed = (each for each in scenario.pictures if each.printed and can_be_shown(scenario, each))
        return Group([picture_marks(scenario, each) for each in printed], clip=clip)

    def _shapes_in(self, scenario: View, window: QRectF) -> list[ShapeMarks]:
        """The ground, and then each shape that may show in the window."""
        board = scenario.board
        sizes = Sizes.of(board)
        grain = sizes.texture
        made_for = (board, scenario.style, scenario.terrain_types)
        is_mostly_stale = len(self._kept) > 2 * len(scenario.terrain) + 100
        if made_for != self._made_for or is_mostly_stale:
            self._kept, self._made_for = {}, made_for
            self._network = Network(grain, _around(board, 0))
            self._ground = Shape(type=board.ground, outline=_corners(_around(board, 20 * grain)))
        self._network.show(scenario)
        in_sight = grow_box((window.left(), window.top(), window.right(), window.bottom()), OVERHANG * grain)
        setting = Setting(style_of(scenario), grain, _around(board, 30 * grain), relief_apart=True, rim=30 * grain)
        shapes = overlapping(in_sight, (self._ground, *scenario.terrain))
        return [self._marks_for(shape, scenario, setting) for shape in shapes]

    def _marks_for(self, shape: Shape, scenario: View, setting: Setting) -> ShapeMarks:
        kind = scenario.types[shape.type]
        marks = self._kept.get(shape.uid)
        if marks is None or marks.shape is not shape or marks.kind is not kind:
            earlier = marks
            marks = self._kept[shape.uid] = ShapeMarks(shape, kind, setting, pattern_number(scenario, kind))
            if self.dragging and earlier:
                marks.follow(earlier, self._network.alone(shape))
        return marks


def _detail(scenario: View, pixels_per_metre: float, *, on_screen: bool) -> Detail:
    """Decide by its size in the picture whether a shape has a texture. Only the screen spares a crowd of them."""
    sizes, is_crowded = Sizes.of(scenario.board), len(scenario.terrain) > _CROWD
    is_too_fine = sizes.texture * pixels_per_metre < _FINEST_TEXTURE
    # By the plain grain, or a large board's coarser textures would be drawn for thousands of shapes.
    if is_too_fine or (on_screen and is_crowded and sizes.grain * pixels_per_metre < _FINEST_IN_A_CROWD):
        return Detail(math.inf, math.inf, is_crowded)
    least = min(_LEAST_GRAINS * sizes.texture, _LEAST_PIXELS / pixels_per_metre)
    buried = _buried(scenario) if is_crowded and not on_screen else frozenset()
    return Detail(least, min(least, _LEAST_BUILT_PIXELS / pixels_per_metre), is_crowded, buried)


def _buried(scenario: View) -> frozenset[int]:
    """The uids of the areas that lie under so many layers of others that a texture would be wasted on them."""
    board = scenario.board
    room = _MOST_LAYERS * board.width * board.height
    areas = [shape for shape in reversed(scenario.terrain) if not shape.path]
    for place, shape in enumerate(areas):
        west, north, east, south = shape.bounds
        room -= min(east - west, board.width) * min(south - north, board.height)
        if room < 0:
            return frozenset(each.uid for each in areas[place:] if not scenario.types[each.type].relief)
    return frozenset()


def _corners(bounds: Bounds) -> Polyline:
    return Polyline(shapely.box(*bounds).exterior.coords[:4])


def _around(board: Board, margin: float) -> Bounds:
    return -margin, -margin, board.width + margin, board.height + margin


def _by_difficulty(seen: list[ShapeMarks]) -> Iterator[Mark]:
    for index, each in enumerate(seen):
        is_ground = index == 0
        if is_ground or not each.kind.relief:
            colour = difficulty_colour(difficulty_of(each.shape, each.kind), each.kind, each.style)
            yield Ink(each.path, colour, each.style["rating_edge"], each.pen_width(each.grain * 0.6))


def loose_terrain(scenario: View) -> list[Mark]:
    """Shapes alone, with no ground and no board's edge."""
    grain, style = Sizes.of(scenario.board).grain, style_of(scenario)
    shapes = [
        ShapeMarks(each, scenario.types[each.type], Setting(style, grain, each.bounds)) for each in scenario.terrain
    ]
    network = Network(grain, None)
    network.show(scenario)
    for each in shapes:
        each.join(network.joined(each.shape))
    return list(stacked_marks(shapes, Detail()))


def _sample_shape(kind: TerrainType, look: Look, width: float, height: float, grain: float, view: View | None) -> Shape:
    """A strip, an oval or a box: as the type is drawn on this map, or else as it usually is."""
    as_paths = {each.is_path for each in view.terrain if each.type == kind.id} if view else set()
    is_ring = look.texture == "trench" and as_paths == {False}
    if look.path_width and not is_ring and (look.path_width < 40 or (look.role == "water" and True in as_paths)):
        inset = 7 * grain if look.shadow > 2 else -grain
        path = Polyline([(inset, height / 2), (width - inset, height / 2)])
        return Shape(type=kind.id, path=path, width=min(look.path_width * grain, height * 0.55))
    if kind.relief or is_ring:
        oval = shapely.Point(0, 0).buffer(0.46, quad_segs=6)
        return Shape(type=kind.id, outline=Polyline((shapely.get_coordinates(oval)[:-1] + 0.5) * (width, height)))
    shows_border = look.shadow or look.texture in ("ruin", "minefield", "waterlines")
    inset = height * 0.2 if shows_border else -8 * grain
    return Shape(type=kind.id, outline=_corners((inset, inset, width - inset, height - inset)))


def swatch(kind: TerrainType, width: float, height: float, grain: float, view: View | None = None) -> Mark:
    """A sample of a terrain type, with its corner at the origin."""
    style = style_of(view) if view else COLOUR
    shape = _sample_shape(kind, look_of(kind, style), width, height, grain, view)
    setting = Setting(style, grain, (-width, -height, 2 * width, 2 * height))
    shape_marks = ShapeMarks(shape, kind, setting, pattern=pattern_number(view, kind) if view else 0)
    frame = paths.box(0, 0, width, height)
    sample = [Ink(frame, style.looks["open"].fill), *stacked_marks([shape_marks], Detail())]
    marks: list[Mark] = [
        Group(sample, clip=QRectF(0, 0, width, height)),
        Ink(frame, line=style["sample_frame"], width=0.8 * grain),
    ]
    return Group(marks)
