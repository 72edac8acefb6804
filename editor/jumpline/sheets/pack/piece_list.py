"""The list that says what each numbered piece is and where it goes, and the total of what to bring."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import shapely
from shapely.ops import substring

from jumpline.drawing.style import look_of
from jumpline.model import measures
from jumpline.model.board import MM_IN, Board, cell_name
from jumpline.model.entities import Entity, Entry, Objective, Shape, Side, Symbol, Zone
from jumpline.model.geometry import Geometry, Point
from jumpline.model.grid_holds import hold_of
from jumpline.model.grids import Cell
from jumpline.model.hills import hill_levels
from jumpline.model.mat_placings import banks_of, cells_along, cells_under, name_runs
from jumpline.model.placings import Line, Patch, own_size, place_area, place_line, upright_patch
from jumpline.model.view import View
from jumpline.model.way_pieces import way_of
from jumpline.model.wording import has_words, joined, say
from jumpline.sheets.blocks import Row, Table, spans
from jumpline.sheets.pack.plan_figures import in_ranges, list_cell, unbroken
from jumpline.sheets.pack.plan_pieces import Piece, is_laid_by_length
from jumpline.sheets.worded_blocks import headed_columns

_FLAT_ROLES = ("ground", "town", "water", "way")  # for which cloth or tape will do
_RUNS_IN_A_CELL = 2  # more go under the row
_MOST_RUNS = 150  # of one piece
_LEAST_FIGURE = 0.1  # of a size: no tape shows less
_SHORT = 250  # millimetres on the table: so short a piece is laid as well to the nearest five degrees


class _Told(NamedTuple):
    """What a row says of a piece's size and place."""

    size: str
    where: str
    remark: str = ""


def what_to_bring(
    view: View, pieces: Iterable[Piece], numbered: Iterable[tuple[int, Piece]], *, has_boxes: bool
) -> str:
    """How many pieces of each kind there are, or what length, such as "Woods, 3 pieces; Road, 230 cm.".

    If the map `has_boxes`, each kind has its numbers on the plan, and a length is the whole centimetres or inches that
    are enough, as fitting says what is short.
    """
    counts, lengths, titles = Counter[str](), defaultdict[str, float](float), dict[str, None]()
    for piece in pieces:
        if isinstance(piece.thing, Shape | Symbol) and (title := _kind_title(view, piece)):
            titles[title] = None
            if piece.course is not None and is_laid_by_length(piece):
                lengths[title] += view.board.table_mm(piece.course.length)
            else:
                counts[title] += 1
    numbers = defaultdict[str, list[int]](list)
    for number, piece in numbered if has_boxes else ():
        numbers[_kind_title(view, piece)].append(number)
    totals = []
    for title in titles:
        if title in lengths:
            unit = MM_IN[view.board.table_unit]
            mm = math.ceil(round(lengths[title] / unit, 3)) * unit if has_boxes else lengths[title]
            length = measures.length(view.board, mm / view.board.table_mm(1))
            totals.append(f"{title}, {length}")
        if title in counts:
            totals.append(_times(title, counts[title]))
        if numbers[title]:
            listed = say("piece.numbers", numbers=in_ranges(numbers[title], _span))
            totals[-1] = joined(totals[-1], listed.replace(" ", "\u00a0", 1))
    return unbroken("; ".join(totals)) + "." if totals else ""


def _span(first: int, last: int) -> str:
    """A run of numbers in words, since a line may break after a dash."""
    return say("piece.number_run", first=first, last=last) or f"{first}–{last}"


def _times(title: str, count: int) -> str:
    return say("piece.count", name=title, count=count) or title


def pieces_table(view: View, pieces: Sequence[Piece], *, has_boxes: bool) -> Iterator[Table]:
    """A row for each number on the plan. If the map `has_boxes`, terrain that is not from them is marked."""
    has_levels = len(set(hill_levels(view).values()) - {1}) > 0
    tell = _by_cells if view.board.cells.on_mat else _by_tape
    head = [spans(say(f"setup.column.{name}")) for name in ("number", "piece", "size", "where")]
    rows = []
    for number, piece in enumerate(pieces, 1):
        size, where, remark = tell(view.board, piece)
        if piece.thing.secret:
            remark = joined(say("piece.secret"), remark)
        title = list_cell(_title(view, piece, has_levels=has_levels))
        if has_boxes and (lack := _lack(view, piece)):
            title = (*title, *spans(f" {lack}", bold=True))
        cells = [spans(str(number), bold=True), title, list_cell(size), list_cell(where)]
        rows.append(Row(cells, remark=list_cell(remark), is_numbered=True))
    return headed_columns(Table(head, rows))


def _lack(view: View, piece: Piece) -> str:
    """What is said of terrain that none of the owner's pieces stands for."""
    if piece.is_owned or not isinstance(piece.thing, Shape):
        return ""
    kind = view.types[piece.thing.type]
    is_flat = not kind.relief and look_of(kind).role in _FLAT_ROLES
    return say("piece.cloth") if is_flat else say("piece.lacking")


def _kind_title(view: View, piece: Piece) -> str:
    match piece.thing:
        case Shape(type=kind, piece=owned, piece_name=name):
            return (owned and name) or view.types[kind].title
        case Symbol(kind=kind):
            return say(f"symbol.{kind}")
        case Zone():
            return say("piece.zone")
        case Entry():
            return say("piece.entry")
    return say("piece.objective")


def _title(view: View, piece: Piece, *, has_levels: bool) -> str:
    thing, title = piece.thing, _kind_title(view, piece)
    name = thing.title if isinstance(thing, Objective | Zone | Entry) else thing.name
    if piece.members == 1 and has_words(name, title):
        title, name = (title if name.casefold() == title.casefold() else name), ""
    if has_levels and (level := hill_levels(view).get(thing.uid)):
        title = say("piece.level", name=title, level=level) or title
    if piece.sections > 1:
        title = _times(title, piece.sections)
    title = _times(title, piece.members) if piece.members > 1 else joined(title, name, by=": ")
    if isinstance(thing, Zone | Entry) and (side := view.find(Side, thing.side)) and not has_words(title, side.title):
        title = f"{title} – {side.title}"
    return joined(title, say("secret")) if thing.secret else title


def _by_tape(board: Board, piece: Piece) -> _Told:
    thing = piece.thing
    if piece.members > 1:
        return _tell_patch(board, upright_patch(piece.area))
    if isinstance(thing, Entry):
        start = _point(board, thing.at)
        return _Told("", _from_and_to(start, _point(board, thing.to)) if thing.to else start)
    if isinstance(thing, Symbol | Objective):
        return _tell_marker(board, thing, _point(board, thing.at))
    if piece.course is not None and isinstance(thing, Shape):
        line = place_line(piece.course, thing.width or 0, board)
        told = _tell_line(board, line)
        if not piece.is_owned:
            return told
        is_one = piece.sections == 1 or not (piece.sections or is_laid_by_length(piece))
        along = (measures.piece_figure if is_one else measures.length_figure)(board, line.length)
        across = measures.piece_figure(board, line.width)
        return told._replace(size=f"{along}\u00a0×\u00a0{across}")
    patch = place_area(piece.area, board, rigid=piece.is_owned)
    told = _tell_patch(board, patch)
    if piece.is_owned and isinstance(thing, Shape) and thing.outline:
        is_upright = patch.heading is None and patch.size[0] < patch.size[1]
        # He has the piece in his hand, so needs no corners; but which way a bend or a junction leads does matter.
        remark = told.remark if way_of(thing.outline) else ""
        return _Told(owned_size(board, thing, is_upright=is_upright), told.where, remark)
    return told


def owned_size(board: Board, shape: Shape, *, is_upright: bool = False) -> str:
    """The size of the owner's piece that an area stands for. If it `is_upright`, the width comes first."""
    sides, is_oval = own_size(shape.outline)
    figures = [measures.piece_figure(board, side) for side in (sorted(sides) if is_upright else sides)]
    size = "\u00a0×\u00a0".join(figures)
    if not is_oval:
        return size
    return (say("piece.round", size=figures[0]) if figures[0] == figures[1] else say("piece.oval", size=size)) or size


def _point(board: Board, point: Point) -> str:
    return f"({measures.in_a_row(measures.tape_figure(board, each) for each in point)})".replace(" ", "\u00a0")


def _points(board: Board, points: Iterable[Point]) -> str:
    return ", ".join(_point(board, each) for each in points)


def _size(board: Board, *sides: float) -> str:
    least = _LEAST_FIGURE / board.on_table(1)
    return "\u00a0×\u00a0".join(measures.length_figure(board, max(side, least)) for side in sides)


def _tell_marker(board: Board, marker: Symbol | Objective, where: str) -> _Told:
    if isinstance(marker, Objective):
        return _Told(say("piece.radius", length=_size(board, marker.radius)) if marker.radius else "", where)
    if degrees := round(marker.angle / 5) * 5 % 360:
        return _Told("", say("piece.facing", place=where, degrees=degrees) or where)
    return _Told("", where)


def _from_and_to(start: str, end: str) -> str:
    return say("piece.from_to", start=start, end=end)


def _tell_line(board: Board, line: Line) -> _Told:
    start, *bends, end = line.points
    phrase = "piece.roughly_via" if line.is_rough else "piece.via"
    remark = say(phrase, places=_points(board, bends)) if bends else ""
    first, last = _point(board, start), _point(board, end)
    where = say("piece.loop", place=first) if first == last and bends else _from_and_to(first, last)
    return _Told(_size(board, line.length, line.width), where, remark)


def _tell_patch(board: Board, patch: Patch) -> _Told:
    size = _size(board, *patch.size)
    if patch.is_oval:
        across, down = (_size(board, side) for side in patch.size)
        size = (say("piece.round", size=across) if across == down else say("piece.oval", size=size)) or size
    remarks = []
    if patch.rings:
        outline, *holes = (_points(board, ring) for ring in patch.rings)
        remarks.append(say("piece.rough_outline" if patch.is_rough else "piece.outline", places=outline))
        remarks += [say("piece.gap", places=hole) for hole in holes]
    return _Told(size, _place_of_patch(board, patch), joined(*remarks))


def _place_of_patch(board: Board, patch: Patch) -> str:
    """Its middle and angle, or else the edges that it lies against."""
    if patch.heading is not None:
        step = 5 if board.table_mm(patch.size[0]) < _SHORT else 1
        degrees = round(patch.heading / step) * step % 180
        middle = _point(board, patch.middle)
        return say("piece.angle", place=middle, degrees=degrees) or middle
    touched = [
        name if touches else ""
        for name, touches in zip(measures.edge_names(board), patch.edges_touched(board), strict=True)
    ]
    sides, ends = ([name for name in pair if name] for pair in (touched[:2], touched[2:]))
    if len(sides) == len(ends) == 2:
        return say("piece.edge_to_edge")
    if len(sides) == len(ends) == 1:
        return say("piece.corner", across=sides[0], down=ends[0])
    if sides and ends:
        return say("piece.along_edge", edge=min(sides, ends, key=len)[0])
    if sides or ends:
        along = measures.tape_figure(board, patch.middle[1 if sides else 0])
        return say("piece.on_edge", distance=along, edge=(sides or ends)[0])
    return _point(board, patch.middle)


def _by_cells(board: Board, piece: Piece) -> _Told:
    """Names a piece's cells. One that does not keep to them is placed with the tape as well."""
    thing, grid = piece.thing, board.cells
    taped = _by_tape(board, piece)
    hold = hold_of(thing, grid) if piece.members == 1 else None
    if isinstance(thing, Entry):
        ends = [cell_name(board.cell_at(end)) for end in thing.ends]
        told = _Told("", _from_and_to(*ends) if thing.to else ends[0])
    elif isinstance(thing, Symbol | Objective) and piece.members == 1:
        told = _tell_marker(board, thing, cell_name(board.cell_at(thing.at)))
    elif piece.course is None:
        cells = cells_under(piece.area, grid)
        counted = grid.words.count(len(cells)).format(count=len(cells))
        size = say("piece.hexes", hexes=counted) if hold else taped.size
        told = _tell_cells(size, cells)
    elif hold == "sides" and all(banks := banks_of(_unsmoothed(piece.course, thing), grid)):
        told = _tell_banks(taped.size, *banks)
    else:
        hold = None if hold == "sides" else hold  # along the mat's rim, it has only one bank
        told = _tell_course(taped.size, cells_along(piece.course, grid))
    if hold:
        return told
    remarks = told.remark, say("piece.by_tape", place=taped.where), taped.remark
    return told._replace(remark=joined(*remarks))


def _unsmoothed(course: Geometry, shape: Entity) -> Geometry:
    """The straight stretches for which a part of a path's curve stands."""
    whole = shapely.LineString(shape.polylines[0].array)
    if course.is_closed:
        return whole
    start, end = (whole.project(shapely.Point(each)) for each in shapely.get_coordinates(course)[[0, -1]])
    return substring(whole, start, end)


def _tell_cells(size: str, cells: list[Cell]) -> _Told:
    by_rows = sorted(cells, key=lambda cell: cell[::-1])
    runs = min(name_runs(cells), name_runs(by_rows), key=len)
    if len(runs) <= _RUNS_IN_A_CELL:
        return _Told(size, ", ".join(runs))
    where = say("piece.about_hex", hex=cell_name(cells[len(cells) // 2]))
    return _Told(size, where, say("piece.in_hexes", hexes=_listed(runs)))


def _tell_course(size: str, cells: list[Cell]) -> _Told:
    runs = name_runs(cells)
    if len(runs) <= _RUNS_IN_A_CELL:
        return _Told(size, ", ".join(runs))
    where = _from_and_to(cell_name(cells[0]), cell_name(cells[-1]))
    return _Told(size, where, say("piece.through_hexes", hexes=_listed(runs)))


def _tell_banks(size: str, left: list[Cell], right: list[Cell]) -> _Told:
    start, end = (f"{cell_name(left[n])}/{cell_name(right[n])}" for n in (0, -1))
    if start == end and len(left) == len(right) == 1:
        return _Told(size, start)
    where = _from_and_to(start, end)
    return _Told(size, where, say("piece.hexsides", left=_listed(name_runs(left)), right=_listed(name_runs(right))))


def _listed(names: list[str]) -> str:
    text = ", ".join(names[:_MOST_RUNS])
    return say("piece.more_hexes", hexes=text) or text if len(names) > _MOST_RUNS else text
