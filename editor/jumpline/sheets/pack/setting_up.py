"""What it takes to lay the table: a dimensioned plan, and a list of the pieces."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

import shapely

from jumpline.drawing import paths
from jumpline.drawing.colours import WHITE, faded
from jumpline.drawing.fonts import text_width
from jumpline.drawing.grid import grid_marks
from jumpline.drawing.marks import Group, Ink, Mark, Text, arrow
from jumpline.drawing.pieces import piece_marks
from jumpline.drawing.room import Room
from jumpline.drawing.signs import symbol_sign
from jumpline.drawing.style import style_of
from jumpline.drawing.terrain import TerrainArtist, swatch
from jumpline.drawing.whole_map import board_rect
from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.board import Board, cell_name
from jumpline.model.entities import Shape
from jumpline.model.entities.signs import SYMBOL_KINDS
from jumpline.model.geometry import Geometry, Point, polygons_in, rough, square_round
from jumpline.model.hills import hill_levels
from jumpline.model.rulings import MatRuling, ruling_of
from jumpline.model.sizes import Sizes
from jumpline.model.view import View
from jumpline.sheets.blocks import SIGN, Block, Drawing, Note, Row, Table, spans
from jumpline.sheets.pages import BLACK

_EDGE, _TYPE = 11.0, 2.5  # millimetres
_MOST_SIZES, _MOST_MEASURED, _MOST_TILES = 8, 300, 60


def blocks(view: View) -> Iterator[Block]:
    if not view.terrain:
        return
    ruling = ruling_of(view.board)
    yield Drawing(partial(_plan, view))
    yield Note(ruling.plan_note)
    yield Table([spans(_("Pieces needed")), spans(_("How many")), spans(ruling.sizes_heading)], list(_pieces(view)))


def _on_board(view: View, shape: Shape) -> Geometry:
    return rough(shape.geometry, Sizes.of(view.board).dot) & shapely.box(0, 0, view.board.width, view.board.height)


def _pieces(view: View) -> Iterator[Row]:
    board, levels = view.board, hill_levels(view)
    kinds: dict[tuple[str, int, bool], list[Shape]] = {}
    for shape in view.terrain:
        kinds.setdefault((shape.type, levels.get(shape.uid, 0), shape.secret), []).append(shape)
    for (id, level, secret), shapes in kinds.items():
        lengths, sizes = Counter[str](), Counter[tuple[float, str]]()
        for shape in shapes:
            area = _on_board(view, shape)
            if shape.width and shape.path and id != "bridge":
                lengths[measures.rounded_on_table(board, shape.width)] += round(board.on_table(area.area / shape.width))
                continue
            for part in polygons_in(area):
                a, b, c = shapely.get_coordinates(shapely.oriented_envelope(part))[:3].tolist()
                short, long = sorted((math.dist(a, b), math.dist(b, c)))
                sizes[
                    (
                        measures.parse_number(measures.rounded_on_table(board, long)),
                        f"{measures.rounded_on_table(board, long)} × {measures.rounded_on_table(board, short)}",
                    )
                ] += 1
        lengths, name = +lengths, view.types[id].title
        name = (
            _("{name}, level {level}").format(name=name, level=level)
            if level and len(set(levels.values())) > 1
            else name
        )
        amounts = [str(sizes.total())] * bool(sizes) + [f"{lengths.total()} {board.table_unit}"] * bool(lengths)
        listed = [
            text + (f" ({count})" if count > 1 else "") for (_long, text), count in sorted(sizes.items(), reverse=True)
        ]
        if len(listed) > _MOST_SIZES:
            listed = [_("from {least} to {most}").format(least=min(sizes)[1], most=max(sizes)[1])]
        wide = _("{length} long, {width} wide") if len(lengths) > 1 else _("{width} wide")
        common = lengths.most_common(_MOST_SIZES)
        listed += [wide.format(length=length, width=width) for width, length in common if width != "0"]
        if tiles := ruling_of(board).tiles_of(shapes):
            amounts = [board.cells.words.count(len(tiles)).format(count=len(tiles))]
            listed = [" ".join(map(cell_name, tiles))] if len(tiles) <= _MOST_TILES else listed
        if amounts:
            cells = (_("{name} (secret)").format(name=name) if secret else name, " + ".join(amounts), "; ".join(listed))
            yield Row(list(map(spans, cells)), sign=swatch(view.types[id], *SIGN, 0.16, view))
    for kind, count in Counter(symbol.kind for symbol in view.symbols).items():
        sign = Group(symbol_sign(kind, style_of(view)), (SIGN[0] / 2, SIGN[1] / 2), SIGN[1] / 28)
        yield Row([spans(_(SYMBOL_KINDS[kind])), spans(str(count)), ()], sign=sign)


def _plan(view: View, room: Point) -> tuple[Sequence[Mark], Point]:
    board = view.board
    scale = min((room[0] - 2 * _EDGE) / board.width, (min(room[1], 0.75 * room[0]) - 2 * _EDGE) / board.height)
    width, height = board.width * scale, board.height * scale
    terrain = TerrainArtist().marks(view, board_rect(view), 0 if not style_of(view).two_tone else 2000 / board.width)
    things = [mark for each in (*view.symbols, *view.objectives) for mark in piece_marks(view, each)]
    marks: list[Mark] = [Group([terrain, *things], scale=scale, clip=board_rect(view))]
    marks += _named_cells(view, scale) if board.cells.on_mat else _ruled_lines(view, scale)
    marks.append(Ink(paths.box(0, 0, width, height), line=BLACK, width=0.3))
    for start, end, metres, angle in (
        ((0, height + 5), (width, height + 5), board.width, 0),
        ((width + 5, 0), (width + 5, height), board.height, 90),
    ):
        middle = ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)
        marks += [*arrow(middle, start, BLACK, 0.25), *arrow(middle, end, BLACK, 0.25)]
        text = f"  {measures.table_length(board, metres)}  "
        gap = text_width(text, 3.2, "bold")
        label: list[Mark] = [Ink(paths.box(-gap / 2, -2, gap, 4), WHITE), Text(text, (0, 0), 3.2, "bold", BLACK)]
        marks.append(Group(label, middle, angle=angle))
    marks += _measures(view, scale)
    return [Group(marks, (_EDGE, _EDGE - 5))], (width + 2 * _EDGE, height + 2 * _EDGE - 3)


def _ruled_lines(view: View, scale: float) -> list[Mark]:
    board, marks = view.board, list[Mark]()
    width, height = board.width * scale, board.height * scale
    wanted = board.on_table(13 / scale)
    step = (
        measures.round_length(board, 13 / scale)
        if board.table_unit == "in"
        else measures.round_step(wanted) / board.on_table(1)
    ) * scale
    ink = BLACK if style_of(view).two_tone else faded(BLACK, 0.45)
    for n in range(1, math.ceil(width / step - 0.3)):
        marks.append(Ink(paths.line((n * step, -1), (n * step, height)), line=ink, width=0.1))
        marks.append(Text(measures.rounded_on_table(board, n * step / scale), (n * step, -2.8), _TYPE, colour=BLACK))
    for n in range(1, math.ceil(height / step - 0.3)):
        marks.append(Ink(paths.line((-1, n * step), (width, n * step)), line=ink, width=0.1))
        marks.append(
            Text(measures.rounded_on_table(board, n * step / scale), (-1.5, n * step), _TYPE, colour=BLACK, align=1)
        )
    return marks


def _named_cells(view: View, scale: float) -> list[Mark]:
    board, every = view.board, math.ceil(5 / (view.board.cell * scale))
    columns = (MatRuling(board).tick(n, 0) for n in range(0, board.columns, every))
    rows = (MatRuling(board).tick(n, 1) for n in range(0, board.rows, every))
    return [
        Group(grid_marks(view), scale=scale),
        *(Text(name, (x * scale, -2.8), _TYPE, colour=BLACK) for x, name in columns),
        *(Text(name, (-1.5, y * scale), _TYPE, colour=BLACK, align=1) for y, name in rows),
    ]


def _measured_points(view: View) -> Iterator[tuple[Point, str]]:
    """The most needed first: objectives, where roads and rivers leave the table, and small pieces."""
    board = view.board
    edges = shapely.box(0, 0, board.width, board.height).exterior
    ruling = ruling_of(board)
    yield from ((each.at, ruling.plan_label(each.at)) for each in view.objectives)
    shapes = view.terrain if len(view.terrain) <= _MOST_MEASURED else ()
    for shape in (each for each in shapes if each.path):
        for x, y in shapely.get_coordinates(shapely.LineString(shape.course.array) & edges).tolist():
            yield (x, y), ruling.edge_label((x, y))
    areas = (_on_board(view, each) for each in shapes if not each.path or each.type == "bridge")
    for area in sorted((each for each in areas if 0 < each.area < 0.04 * board.width * board.height), key=shapely.area):
        if area.contains(middle := area.centroid):
            yield (middle.x, middle.y), ruling.plan_label((middle.x, middle.y))
    yield from ((each.at, ruling.plan_label(each.at)) for each in view.symbols)


def _measures(view: View, scale: float) -> Iterator[Mark]:
    """As many as there is room for."""
    width, height = view.board.width * scale, view.board.height * scale
    room = Room(Board(width=width, height=height))
    for at, text in _measured_points(view):
        if not room.is_clear([square_round((at[0] * scale, at[1] * scale), 0.5)]):
            continue
        x, y, half = at[0] * scale, at[1] * scale, text_width(text, _TYPE, "bold") / 2 + 0.4
        for across, down in ((0, 2.4), (0, -2.4), (half + 1, 0), (-half - 1, 0)) if view.board.holds(at) else ():
            box = (x + across - half, y + down - 1.4, x + across + half, y + down + 1.4)
            if min(box[:2]) >= 0 and box[2] <= width and box[3] <= height and room.is_clear([box]):
                room.take([box, (x - 0.5, y - 0.5, x + 0.5, y + 0.5)], 0)
                yield Ink(paths.circle((x, y), 0.45), BLACK, WHITE, 0.2)
                yield Text(text, (x + across, y + down), _TYPE, "bold", BLACK, halo=True)
                break
