"""What it takes to lay the table: a dimensioned plan, and a list of the pieces."""

import math
from collections.abc import Iterator, Sequence
from functools import partial

import shapely

from jumpline.drawing import paths
from jumpline.drawing.colours import WHITE, with_opacity
from jumpline.drawing.fonts import text_width
from jumpline.drawing.grid import cell_names, grid_marks
from jumpline.drawing.marks import Group, Ink, Mark, Text, arrow
from jumpline.drawing.pieces import piece_marks
from jumpline.drawing.room import Room
from jumpline.drawing.style import style_of
from jumpline.drawing.terrain import TerrainArtist
from jumpline.drawing.whole_map import board_rect
from jumpline.model import measures
from jumpline.model.board import Board
from jumpline.model.geometry import Point, square_round
from jumpline.model.rulings import MatRuling, ruling_of
from jumpline.model.table_pieces import is_strip, part_on_board
from jumpline.model.view import View
from jumpline.sheets.blocks import Block, Drawing, Note
from jumpline.sheets.pack.piece_list import pieces_table
from jumpline.sheets.pack.ratings_table import ratings_table
from jumpline.sheets.pages import BLACK

_EDGE, _TYPE = 11.0, 2.5  # millimetres
_RULED_EVERY = 13  # millimetres, or a little more
_MOST_MEASURED = 300  # shapes


def plan_and_pieces(view: View) -> Iterator[Block]:
    """The plan of the table and the list of its pieces with their ratings, if it has any terrain."""
    if not view.terrain:
        return
    yield Drawing(partial(_draw_plan, view), size="column")
    yield Note(ruling_of(view.board).plan_note)
    yield pieces_table(view)
    yield from ratings_table(view)


def _draw_plan(view: View, room: Point) -> tuple[Sequence[Mark], Point]:
    board = view.board
    tallest = min(room[1], 0.75 * room[0])
    scale = min((room[0] - 2 * _EDGE) / board.width, (tallest - 2 * _EDGE) / board.height)
    width, height = board.width * scale, board.height * scale
    terrain = TerrainArtist().marks(view, board_rect(view), 2000 / board.width if style_of(view).two_tone else 0)
    things = [mark for each in (*view.symbols, *view.objectives) for mark in piece_marks(view, each)]
    marks: list[Mark] = [Group([terrain, *things], scale=scale, clip=board_rect(view))]
    marks += _draw_named_cells(view, scale) if board.cells.on_mat else _draw_ruled_lines(view, scale)
    marks.append(Ink(paths.box(0, 0, width, height), line=BLACK, width=0.3))
    marks += _draw_dimension((0, height + 5), (width, height + 5), measures.length(board, board.width), 0)
    marks += _draw_dimension((width + 5, 0), (width + 5, height), measures.length(board, board.height), 90)
    marks += _draw_measures(view, scale)
    return [Group(marks, (_EDGE, _EDGE - 5))], (width + 2 * _EDGE, height + 2 * _EDGE - 3)


def _draw_dimension(start: Point, end: Point, length: str, angle: float) -> list[Mark]:
    """Draws an arrow with two heads, and its length in the middle."""
    middle = ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)
    text = f"  {length}  "
    gap = text_width(text, 3.2, "bold")
    label: list[Mark] = [Ink(paths.box(-gap / 2, -2, gap, 4), WHITE), Text(text, (0, 0), 3.2, "bold", BLACK)]
    return [*arrow(middle, start, BLACK, 0.25), *arrow(middle, end, BLACK, 0.25), Group(label, middle, angle=angle)]


def _figure_above(text: str, x: float) -> Mark:
    return Text(text, (x, -2.8), _TYPE, colour=BLACK)


def _figure_beside(text: str, y: float) -> Mark:
    return Text(text, (-1.5, y), _TYPE, colour=BLACK, align=1)


def _draw_ruled_lines(view: View, scale: float) -> list[Mark]:
    """Rules the plan at round distances on the table, and writes each one at the edge."""
    board = view.board
    width, height = board.width * scale, board.height * scale
    metres = ruling_of(board).round_gap(_RULED_EVERY / scale)
    step = metres * scale
    ink = BLACK if style_of(view).two_tone else with_opacity(BLACK, 0.45)
    marks: list[Mark] = []
    for n in range(1, math.ceil(width / step - 0.3)):
        marks.append(Ink(paths.line((n * step, -1), (n * step, height)), line=ink, width=0.1))
        marks.append(_figure_above(measures.length_figure(board, n * metres, exact=True), n * step))
    for n in range(1, math.ceil(height / step - 0.3)):
        marks.append(Ink(paths.line((-1, n * step), (width, n * step)), line=ink, width=0.1))
        marks.append(_figure_beside(measures.length_figure(board, n * metres, exact=True), n * step))
    return marks


def _draw_named_cells(view: View, scale: float) -> list[Mark]:
    """Draws the mat's cells, with the names of as many columns and rows as can be read."""
    board = view.board
    every = math.ceil(5 / (board.cell * scale))
    columns = (MatRuling(board).tick(n, axis=0) for n in range(0, board.columns, every))
    rows = (MatRuling(board).tick(n, axis=1) for n in range(0, board.rows, every))
    return [
        Group([*grid_marks(view), *cell_names(view)], scale=scale),
        *(_figure_above(name, x * scale) for x, name in columns),
        *(_figure_beside(name, y * scale) for y, name in rows),
    ]


def _points_to_measure(view: View) -> Iterator[tuple[Point, str]]:
    """The points that the plan should measure, each with its label, and the most needed first."""
    ruling = ruling_of(view.board)
    for objective in view.objectives:
        yield objective.at, ruling.plan_label(objective.at)
    if len(view.terrain) <= _MOST_MEASURED:
        for at in _edge_crossings(view):
            yield at, ruling.edge_label(at)
        for at in _middles_of_small_pieces(view):
            yield at, ruling.plan_label(at)
    for symbol in view.symbols:
        yield symbol.at, ruling.plan_label(symbol.at)


def _edge_crossings(view: View) -> Iterator[Point]:
    """Where roads, rivers and the like leave the table."""
    edges = shapely.box(0, 0, view.board.width, view.board.height).exterior
    for shape in view.terrain:
        if shape.path:
            crossings = shapely.LineString(shape.course.array) & edges
            yield from ((x, y) for x, y in shapely.get_coordinates(crossings).tolist())


def _middles_of_small_pieces(view: View) -> Iterator[Point]:
    """The middle of each small piece that covers its own middle, the smallest first."""
    board = view.board
    areas = (part_on_board(shape, board) for shape in view.terrain if not is_strip(shape))
    small = (area for area in areas if 0 < area.area < 0.04 * board.width * board.height)
    for area in sorted(small, key=shapely.area):
        middle = area.centroid
        if area.contains(middle):
            yield middle.x, middle.y


def _draw_measures(view: View, scale: float) -> Iterator[Mark]:
    """Marks points on the plan with their measures: as many as there is room for."""
    width, height = view.board.width * scale, view.board.height * scale
    room = Room(Board(width=width, height=height))
    for at, text in _points_to_measure(view):
        x, y = at[0] * scale, at[1] * scale
        dot = square_round((x, y), 0.5)
        if not view.board.holds(at) or not room.is_clear([dot]):
            continue
        half = text_width(text, _TYPE, "bold") / 2 + 0.4
        for across, down in ((0, 2.4), (0, -2.4), (half + 1, 0), (-half - 1, 0)):
            left, right = x + across - half, x + across + half
            top, bottom = y + down - 1.4, y + down + 1.4
            box = (left, top, right, bottom)
            if left >= 0 and top >= 0 and right <= width and bottom <= height and room.is_clear([box]):
                room.take([box, dot], 0)
                yield Ink(paths.circle((x, y), 0.45), BLACK, WHITE, 0.2)
                yield Text(text, (x + across, y + down), _TYPE, "bold", BLACK, halo=True)
                break
