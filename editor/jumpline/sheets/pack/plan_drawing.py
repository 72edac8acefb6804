"""The set-up plan: the map without its forces, between rulers, with a number on each piece."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import shapely

from jumpline.drawing import paths
from jumpline.drawing.colours import with_opacity
from jumpline.drawing.fonts import elide_text, text_width
from jumpline.drawing.grid import grid_marks
from jumpline.drawing.lettering.hex_names import legible_hex_names
from jumpline.drawing.marks import Group, Ink, Mark, Text
from jumpline.drawing.pieces import open_objective_marks, piece_marks
from jumpline.drawing.style import style_of
from jumpline.drawing.terrain import TerrainArtist
from jumpline.drawing.whole_map import board_rect
from jumpline.model import measures
from jumpline.model.entities import Objective, Shape, Zone
from jumpline.model.geometry import EPSILON, Point
from jumpline.model.rulings import Tick, ruling_of
from jumpline.model.sizes import Sizes
from jumpline.model.view import View
from jumpline.sheets.map_pictures import LEGIBLE_DOT, MOST_MAGNIFIED
from jumpline.sheets.pack.plan_joints import joint_marks
from jumpline.sheets.pack.plan_numbers import number_marks
from jumpline.sheets.pack.plan_pieces import Piece
from jumpline.sheets.pages import BLACK

# In millimetres.
_LEFT, _TOP, _RIGHT, _BOTTOM = 6.5, 9.5, 2.5, 1.5
_TITLE, _FIGURES = 3.2, 2.3
_LONG_TICK, _SHORT_TICK = 1.3, 0.7
_RULER_PIXEL = 0.17  # which spaces the rulers' figures as the screen's are
_DETAIL = 2300  # it has the detail of a picture so many pixels long
_CROWD = 1500  # shapes, among which the smallest are only outlined, since that is far quicker


def draw_plan(view: View, pieces: Sequence[Piece], title: str, room: Point) -> tuple[list[Mark], Point]:
    """Returns the plan in millimetres, as large as the room allows, and its size."""
    board = view.board
    inside = room[0] - _LEFT - _RIGHT, room[1] - _TOP - _BOTTOM
    scale = min(inside[0] / board.width, inside[1] / board.height)
    plan = board.width * scale, board.height * scale
    view = _with_legible_signs(view, scale)
    numbers, (width, height) = number_marks([_as_drawn(piece, view) for piece in pieces], scale, plan, inside)
    size = measures.size_text(board, board.width, board.height)
    size_width = text_width(size, _TITLE, "sans") + 3
    title = elide_text(title, inside[0] - size_width, _TITLE, "bold")
    width = max(width, text_width(title, _TITLE, "bold") + size_width)
    marks = [
        Group(_ground(view), scale=scale, clip=board_rect(view)),
        *_rulers(view, scale),
        *joint_marks(view, scale),
        Ink(paths.box(0, 0, *plan), line=BLACK, width=0.3),
        *numbers,
        Text(title, (0, 2 - _TOP), _TITLE, "bold", BLACK, align=0),
        Text(size, (width, 2 - _TOP), _TITLE, colour=BLACK, align=1),
    ]
    return [Group(marks, (_LEFT, _TOP))], (_LEFT + width + _RIGHT, _TOP + height + _BOTTOM)


def _with_legible_signs(view: View, scale: float) -> View:
    magnified = min(max(LEGIBLE_DOT / (Sizes.of(view.board).dot * scale), 1), MOST_MAGNIFIED)
    return replace(view, board=replace(view.board, magnified=magnified))


def _as_drawn(piece: Piece, view: View) -> Piece:
    if isinstance(piece.thing, Shape) or piece.members > 1:
        return piece
    sizes = Sizes.of(view.board)
    if isinstance(piece.thing, Zone):  # only its border, or it would hide what is inside
        border = shapely.LineString(shapely.get_exterior_ring(piece.area))
        return piece._replace(area=border.buffer(2 * sizes.dot), course=border)
    area = piece.thing.footprint_on(sizes)
    if isinstance(piece.thing, Objective):  # numbers keep clear of its ring and star
        area = area.buffer(0.8 * sizes.objective)
    return piece._replace(area=area)


def _ground(view: View) -> list[Mark]:
    """The terrain, zones, symbols, objectives and entries, in metres; and a mat's cells."""
    detail = _DETAIL if len(view.terrain) < _CROWD else _DETAIL / 3
    terrain = TerrainArtist(with_levels=False)  # which would be taken for the pieces' numbers
    marks = [terrain.marks(view, board_rect(view), detail / max(view.board.width, view.board.height))]
    if view.board.cells.on_mat:
        marks += [*grid_marks(view), *legible_hex_names(view)]
    marks += [mark for each in (*view.zones, *view.symbols, *view.entries) for mark in piece_marks(view, each)]
    return [*marks, *(mark for each in view.objectives for mark in open_objective_marks(view, each))]


def _ticks(view: View, scale: float, axis: int) -> list[Tick]:
    span = view.board.height if axis else view.board.width
    ticks = ruling_of(view.board).ticks((0, span * 1.001), _RULER_PIXEL / scale, axis)
    return [tick for tick in ticks if tick.metres <= span + EPSILON]


def _rulers(view: View, scale: float) -> Iterator[Mark]:
    """Ticks on all four edges, with figures at the top and left. Without a mat, lines join the figured ones."""
    width, height = view.board.width * scale, view.board.height * scale
    ticks, lines = [], []
    for axis, far in enumerate((height, width)):
        for metres, text in _ticks(view, scale, axis):
            along, reach = metres * scale, _LONG_TICK if text else _SHORT_TICK
            ticks += [_across(axis, along, -reach, 0), _across(axis, along, far, far + reach)]
            if text:
                lines.append(_across(axis, along, 0, far))
                at, align = ((-reach - 0.5, along), 1) if axis else ((along, -reach - 1.5), 0.5)
                yield Text(text, at, _FIGURES, colour=BLACK, align=align)
    if ticks:
        yield Ink(paths.strokes(ticks), line=BLACK, width=0.15)
    if lines and not view.board.cells.on_mat:
        if style_of(view).two_tone:  # whole lines would be taken for terrain
            yield Ink(paths.strokes(lines), line=BLACK, width=0.1, dashes=(2, 8))
        else:
            yield Ink(paths.strokes(lines), line=with_opacity(BLACK, 0.35), width=0.1)


def _across(axis: int, along: float, start: float, end: float) -> tuple[Point, Point]:
    """A line at right angles to a ruler."""
    return ((start, along), (end, along)) if axis else ((along, start), (along, end))
