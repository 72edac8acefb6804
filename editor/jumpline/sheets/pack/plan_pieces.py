"""The pieces of the set-up plan, in the order in which they are laid and numbered."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import shapely

from jumpline.drawing.style import look_of
from jumpline.model.entities import Entry, Objective, Shape, Symbol, Zone
from jumpline.model.geometry import EPSILON, Geometry, polygons_in
from jumpline.model.hills import hill_levels
from jumpline.model.sizes import Sizes
from jumpline.model.table_pieces import is_strip, part_on_board
from jumpline.model.view import View
from jumpline.sheets.pack.plan_bridges import drawn_bridges
from jumpline.sheets.pack.plan_runs import join_sections

_MOST_NUMBERS, _MOST_SECRETS, _MOST_PLACES = 200, 50, 50
_CROWD = 70  # pieces, from which those that are smaller than any model share numbers
_TINY = 30  # millimetres on the table
_GROUPED_WITHIN = (100, 150, 200, 300, 450, 600)  # millimetres on the table
_RELIEF, _FLAT, _MARKERS = range(3)  # the stages of laying
_ROLES = ("ground", "town", "water", "way", "crossing", "line", "angular", "house")
_BUILDING_SYMBOLS = ("church", "windmill", "tower")


class Piece(NamedTuple):
    """One thing to put on the table, or a group of neighbours of one kind."""

    thing: Shape | Symbol | Objective | Zone | Entry
    area: Geometry  # what it covers of the board; for a group, with the ground between its members
    course: Geometry | None = None  # the middle of a strip
    members: int = 1
    sections: int = 0  # of a run of the owner's straight sections
    section_length: float = 0

    @property
    def is_owned(self) -> bool:
        """Whether it names a piece in somebody's collection."""
        return isinstance(self.thing, Shape) and bool(self.thing.piece)

    @property
    def kind(self) -> tuple[str, ...]:
        """What it has in common with the others from its box."""
        thing = self.thing
        if isinstance(thing, Shape):
            return thing.list_name, thing.type, thing.piece or "", thing.piece_name
        return thing.list_name, getattr(thing, "kind", "")


class Laying(NamedTuple):
    """All that is on the table, and the pieces and groups that have numbers, from 1."""

    pieces: list[Piece]
    numbered: list[Piece]

    @property
    def unnumbered(self) -> int:
        return len(self.pieces) - sum(piece.members for piece in self.numbered)


def lay_table(view: View) -> Laying:
    """Lists and numbers a view's pieces.

    Secrets, zones and entries come last, so that every reader has the same numbers for the rest.
    """
    pieces = list(_pieces_on_board(view))
    numbered = []
    for secret, most in ((False, _MOST_NUMBERS), (True, _MOST_SECRETS)):
        alike = [piece for piece in pieces if piece.thing.secret == secret]
        groups = _grouped(view, alike, _CROWD, _TINY)
        if len(groups) > most:
            groups = _grouped(view, alike, most, math.inf)
        numbered += _in_laying_order(view, _largest(groups, most))
    places = list(_places(view))
    pieces.sort(key=lambda piece: _stage(view, piece))
    return Laying(pieces + places, numbered + _largest(places, _MOST_PLACES))


def _places(view: View) -> Iterator[Piece]:
    """The zones and entries, which are marked out rather than laid."""
    table = shapely.box(0, 0, view.board.width, view.board.height)
    for zone in view.zones:
        yield from (Piece(zone, part) for part in polygons_in(zone.geometry & table) if part.area > EPSILON)
    yield from (Piece(entry, entry.footprint_on(Sizes.of(view.board))) for entry in view.entries)


def _pieces_on_board(view: View) -> Iterator[Piece]:
    board = view.board
    for shape, sections, length in join_sections((*view.terrain, *drawn_bridges(view)), board):
        area = part_on_board(shape, board)
        if courses := _courses(shape, area, view):
            yield from (Piece(shape, area, course, 1, sections, length) for course in courses)
        else:
            yield from (
                Piece(shape, part, None, 1, sections, length) for part in polygons_in(area) if part.area > EPSILON
            )
    markers: tuple[Symbol | Objective, ...] = (*_symbols_to_lay(view), *view.objectives)
    yield from (Piece(each, each.footprint_on(Sizes.of(board))) for each in markers if board.holds(each.at))


def _symbols_to_lay(view: View) -> Iterator[Symbol]:
    """All but those that only say what one of the owner's buildings is, as a cross on his church does."""
    # Secret ones do not count, or the readers' numbers would differ.
    owned = [shape for shape in view.terrain if shape.piece and not shape.secret]
    houses = [shape.geometry for shape in owned if look_of(view.types[shape.type]).role == "house"]
    for symbol in view.symbols:
        if not (symbol.kind in _BUILDING_SYMBOLS and shapely.intersects(shapely.Point(symbol.at), houses).any()):
            yield symbol


def _courses(shape: Shape, area: Geometry, view: View) -> list[Geometry]:
    """Each stretch of a path that is on the board. One whose middle mostly runs off it is laid as an area."""
    if not shape.width or len(shape.course) < 2 or area.is_empty:
        return []
    box = -EPSILON, -EPSILON, view.board.width + EPSILON, view.board.height + EPSILON
    on_board = shapely.clip_by_rect(shapely.LineString(shape.course.array), *box)
    if on_board.length * shape.width < 0.7 * area.area:
        return []
    return [each for each in shapely.get_parts(on_board) if each.length > 10 * EPSILON]


def is_laid_by_length(piece: Piece) -> bool:
    return piece.course is not None and isinstance(piece.thing, Shape) and is_strip(piece.thing)


def _grouped(view: View, pieces: list[Piece], most: int, largest: float) -> list[Piece]:
    """Joins neighbours of one kind, up to `largest` millimetres across, if there are more than `most` pieces.

    Each group is within one square of the table. The squares grow until that has done what it can.
    """
    if len(pieces) <= most:
        return pieces
    boxes = (shapely.bounds([piece.area for piece in pieces]) * view.board.table_mm(1)).tolist()
    keeps_names = sum(bool(piece.thing.name) for piece in pieces) <= most / 2
    is_apart = [_stands_apart(view, piece) or (keeps_names and bool(piece.thing.name)) for piece in pieces]
    for side in _GROUPED_WITHIN:
        alone, groups = {}, defaultdict[object, list[int]](list)
        for place, (west, north, east, south) in enumerate(boxes):
            size = max(east - west, south - north) if isinstance(pieces[place].thing, Shape) else 0
            if is_apart[place] or size > min(side, largest):
                alone[place] = pieces[place]
            else:
                groups[pieces[place].kind, (west + east) / 2 // side, (north + south) / 2 // side].append(place)
        if len(groups) <= max(most - len(alone), most / 2):
            break
    joined = alone | {places[0]: _as_one([pieces[n] for n in places]) for places in groups.values()}
    return [joined[place] for place in sorted(joined)]


def _stands_apart(view: View, piece: Piece) -> bool:
    if isinstance(piece.thing, Shape):
        return piece.course is not None or view.types[piece.thing.type].relief
    return isinstance(piece.thing, Objective)


def _as_one(group: list[Piece]) -> Piece:
    if len(group) == 1:
        return group[0]
    return Piece(
        group[0].thing, shapely.GeometryCollection([each.area for each in group]).convex_hull, members=len(group)
    )


def _largest(pieces: list[Piece], most: int) -> list[Piece]:
    """The objectives and the largest of the rest, in the same order."""
    by_size = sorted(pieces, key=lambda piece: (not isinstance(piece.thing, Objective), -piece.area.area))
    kept = set(map(id, by_size[:most]))
    return [piece for piece in pieces if id(piece) in kept]


def _in_laying_order(view: View, pieces: Sequence[Piece]) -> list[Piece]:
    """Hills go first and markers last, and like goes with like. But nothing goes before what it lies on."""
    kinds = list(dict.fromkeys(piece.kind for piece in pieces))
    turns = [(*_stage(view, piece), kinds.index(piece.kind)) for piece in pieces]
    flat = [n for n, piece in enumerate(pieces) if turns[n][0] == _FLAT and piece.members == 1]
    areas = [pieces[n].area for n in flat]
    index = shapely.STRtree(areas)
    for place, (upper, area) in enumerate(zip(flat, areas, strict=True)):
        for other in index.query(area).tolist():
            is_later = other < place and turns[flat[other]] > turns[upper]
            if is_later and (area & areas[other]).area > min(area.area, areas[other].area) / 3:
                turns[upper] = turns[flat[other]]
    return [pieces[n] for n in sorted(range(len(pieces)), key=turns.__getitem__)]


def _stage(view: View, piece: Piece) -> tuple[int, int]:
    if not isinstance(piece.thing, Shape):
        return _MARKERS, isinstance(piece.thing, Objective)
    kind = view.types[piece.thing.type]
    if kind.relief:
        return _RELIEF, hill_levels(view).get(piece.thing.uid, 1)
    return _FLAT, _ROLES.index(look_of(kind).role)
