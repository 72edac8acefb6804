"""Placing every name of a map clear of the others, of the pieces and of the board's edge.

Names are placed one at a time, the most important first, and each takes the cheapest free spot among its choices.
Nothing is random, so a map is always lettered the same. A name gets a leader line when it stands off, or lies as near
to another piece as to its own; a leader crosses nothing, and later names keep off it. Buildings and zones' borders only
make a spot dearer. If a name finds no room, it and the crowd of pieces round it are numbered instead, and listed. A
thing with no room even for a number is listed by its cell.
"""

import itertools
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
import shapely

from jumpline.drawing.lettering import spots
from jumpline.drawing.lettering.names import Name, Wording
from jumpline.drawing.lettering.requests import MANY_SHAPES, AreaRequest, Request, landmark_types, requests_of
from jumpline.drawing.lettering.spots import Spots
from jumpline.drawing.pieces import label_boxes
from jumpline.drawing.room import Room, Taken, boxes_along, crosses, gap, gaps, meets_any
from jumpline.model.board import Board, cell_name
from jumpline.model.entities import KINDS, Layer, Lettered, Shape, changed_things
from jumpline.model.geometry import Bounds, Floats, Point, Polyline, bounds_round, grow_box, polygons_in, rough
from jumpline.model.memo import by_identity
from jumpline.model.sizes import Sizes
from jumpline.model.view import View

_LETTERED = [kind.list_name for kind in KINDS if issubclass(kind, Lettered)]
_PIECES = [kind.list_name for kind in KINDS if kind.layer is Layer.PIECE]
_LEADER_COST = 1.2
_LANDMARK_COST = 4.0
_BORDER_COST = 1.5  # of lying across a zone's border
_NUMBER_GAPS = (0.05,), (0.8, 1.6, 2.6, 3.8)
_MOST_BORDERS = 50  # more zones than this leave no ground between them to prefer
_FRAME = 0  # its number as an owner of room

Leader = tuple[Point, Point]  # from a thing to its name


@dataclass(frozen=True)
class Lettering:
    """The names of one view, in their places."""

    view: View
    names: dict[int, Name]  # by the uid of the thing
    numbered: tuple[tuple[str, Wording], ...] = ()  # each number or cell, and the name that it stands for
    page: "_Page | None" = field(default=None, compare=False, repr=False)  # kept for the next edit

    def thing_at(self, at: Point) -> int | None:
        """The uid of the thing whose name is there."""
        return next((uid for _box, uid in self._room.taken_in((*at, *at))), None)

    def is_clear(self, box: Bounds) -> bool:
        """Whether a box is free of pieces, labels and names."""
        pieces = _pieces_and_frame(self.view).taken_in(box)
        return all(owner == _FRAME for _box, owner in pieces) and self._room.is_clear([box])

    @cached_property
    def _room(self) -> Room:
        room = Room(self.view.board)
        for uid, name in self.names.items():
            room.take(name.boxes, uid)
        return room

    def following(self, view: View) -> "Lettering":
        """The lettering during a drag: the names of what has changed go along with it, and all others keep still."""
        if view is self.view or not self.names:
            return self
        changed = _changed_uids(self.view, view).intersection(self.names)
        if not changed:
            return self
        names = dict(self.names)
        before = {request.thing.uid: request.site for request in requests_of(self.view, changed)}
        for request in requests_of(view, changed):
            uid = request.thing.uid
            if at := request.thing.name_put():
                names[uid] = _pinned_name(request, at)
            else:
                x, y = np.subtract(request.site, before.get(uid, request.site)).reshape(2, 2).mean(0).tolist()
                names[uid] = names[uid].moved((x, y))
        return replace(self, names=names)


def _changed_uids(old: View, new: View) -> frozenset[int]:
    changed: list[Lettered] = []
    for name in _LETTERED:
        _went, came = changed_things(getattr(old, name), getattr(new, name))
        changed += came
    return frozenset(thing.uid for thing in changed)


def _setting(view: View) -> tuple[object, ...]:
    """What bears on every name at once."""
    return view.board, view.sides, view.terrain_types, view.style


def lettering_of(view: View, earlier: Lettering | None = None, *, clear_of: Sequence[Bounds] = ()) -> Lettering:
    """Place every name of a view, clear of any other signs in the boxes `clear_of`.

    `earlier`, of the version before an edit, only saves time: the result is the same without it.
    """
    before = earlier.page if earlier and _setting(earlier.view) == _setting(view) else None
    requests = requests_of(view, earlier={each.thing.uid: each for each in before.requests} if before else {})
    if not requests:
        return Lettering(view, {})
    pinned, loose = {}, []
    for request in requests:
        if at := request.thing.name_put():
            pinned[request.thing.uid] = _pinned_name(request, at)
        else:
            loose.append(request)
    page = _Page(view, requests, pinned, before, clear_of)
    numbered = _place_or_number(page, loose, view.board)
    return Lettering(view, page.names, numbered, page)


def _place_or_number(page: "_Page", requests: list[Request], board: Board) -> tuple[tuple[str, Wording], ...]:
    """Put each name on the page, or else number it and its crowd. Returns the list of what was numbered."""
    sites = np.array([each.site for each in requests])
    listed: dict[int, tuple[str, Wording]] = {}
    number = 1
    for request in requests:
        if request.thing.uid in listed or page.place_name(request):
            continue
        crowd = [each for each in _crowd(request, requests, sites) if each.thing.uid not in listed]
        for each in crowd:
            page.remove(each.thing.uid)
        for each in crowd:
            if page.place_number(each, number):
                listed[each.thing.uid] = str(number), each.wording
                number += 1
            else:
                listed[each.thing.uid] = cell_name(board.cell_at(_middle(each.site))), each.wording
    return tuple(listed.values())


def _middle(site: Bounds) -> Point:
    west, north, east, south = site
    return (west + east) / 2, (north + south) / 2


def _crowd(request: Request, others: list[Request], sites: Floats) -> list[Request]:
    """A piece, and those of its kind that are linked to it by gaps too small for a line of type."""
    if isinstance(request, AreaRequest):
        return [request]
    alike = np.array([type(each.thing) is type(request.thing) for each in others])
    found = np.zeros(len(others), bool)
    newest = np.array([request.site])
    while len(newest):
        linked = (gaps(newest, sites) < 1.5 * request.wording.size).any(0) & alike & ~found
        found |= linked
        newest = sites[linked]
    return list(itertools.compress(others, found))


def _leader(box: Bounds, site: Bounds) -> Leader:
    """The line from the site to a name's box."""
    west, north, east, south = site
    left, top, right, bottom = box
    x = min(max((west + east) / 2, left), right)
    y = min(max((north + south) / 2, top), bottom)
    return (min(max(x, west), east), min(max(y, north), south)), (x, y)


def _pinned_name(request: Request, at: Point) -> Name:
    spot = request.spot_at(at)
    name = spot.name(0)
    if spot.site and gap(name.boxes[0], spot.site) > 0.6 * name.wording.size:
        return replace(name, leader=_leader(name.boxes[0], spot.site))
    return name


def _landmarks(view: View) -> Room:
    """What a name had better not cover. A shape is owned by its uid, and a zone's border by minus that."""
    types = landmark_types(view) if len(view.terrain) <= MANY_SHAPES else ()
    taken = tuple((box, shape.uid) for shape in view.terrain if shape.type in types for box in _boxes_of(shape))
    return _room_of(view.board, taken + _zone_borders(view))


@by_identity(lambda view: (view.board, view.zones))
def _zone_borders(view: View) -> tuple[Taken, ...]:
    dot = Sizes.of(view.board).dot
    taken: list[Taken] = []
    for zone in view.zones[:_MOST_BORDERS]:
        border = rough(zone.geometry, dot).simplify(2 * dot)
        for ring in shapely.get_rings(polygons_in(border)):
            for start, end in itertools.pairwise(Polyline(ring.coords)):
                slant = min(abs(end[0] - start[0]), abs(end[1] - start[1]))
                count = min(int(slant / (10 * dot)) + 1, 40)
                taken += [(box, -zone.uid) for box in boxes_along(start, end, dot, count)]
    return tuple(taken)


def _boxes_of(shape: Shape) -> list[Bounds]:
    if not 0 < len(shape.path) < 30 or shape.type == "bridge":
        return [shape.bounds]
    return [box for ends in itertools.pairwise(shape.path) for box in boxes_along(*ends, shape.width or 0, 3)]


@lru_cache(2)
def _room_of(board: Board, boxes: tuple[Taken, ...]) -> Room:
    room = Room(board)
    for box, owner in boxes:
        room.take([box], owner)
    return room


@by_identity(lambda view: (view.board, *(getattr(view, name) for name in _PIECES)))
def _pieces_and_frame(view: View) -> Room:
    room, sizes = Room(view.board), Sizes.of(view.board)
    for piece in view.on(Layer.PIECE):
        room.take(piece.boxes(sizes), piece.uid)
    for label in view.labels:
        room.take(label_boxes(view, label), -label.uid)
    # The frame and its letters. A name is thus wholly on the board, or wholly in the margin.
    width, height = view.board.width, view.board.height
    band = 20 * sizes.dot
    room.take([(0, -band, width, 0), (0, height, width, height + band)], _FRAME)
    room.take([(-band, 0, 0, height), (width, 0, width + band, height)], _FRAME)
    return room


def _covered_by(name: Name) -> tuple[Bounds, ...]:
    if not name.leader:
        return name.boxes
    return (*name.boxes, *boxes_along(*name.leader, name.wording.size / 8, 4))


class _Step(NamedTuple):
    """A request, and what came of it."""

    request: Request
    name: Name | None


class _Page:
    """The names so far. In its room, a piece is owned by its uid, and lettering by minus that.

    Up to the first crowd, a name stays as it was on the page `before`, unless something within its reach changed.
    """

    def __init__(
        self,
        view: View,
        requests: list[Request],
        pinned: dict[int, Name],
        before: "_Page | None",
        signs: Sequence[Bounds],
    ) -> None:
        self.requests = requests
        self.names: dict[int, Name] = {}
        self._board = view.board
        self._arrows = {each.uid for each in view.arrows}
        self._room = _pieces_and_frame(view).copy()
        for box in signs:
            self._room.take([box], _FRAME)
        self._landmarks = _landmarks(view)
        for uid, name in pinned.items():
            self._put(uid, name)
        self._room_at_first = self._room.copy()
        self._steps: list[_Step] = []
        self._earlier_steps: list[_Step] = []
        self._changed: list[Bounds] = []
        if before:
            self._earlier_steps = before._steps
            self._changed += self._room_at_first.differences_from(before._room_at_first)
            self._changed += self._landmarks.differences_from(before._landmarks)

    def _put(self, uid: int, name: Name | None) -> bool:
        if name:
            self.names[uid] = name
            self._room.take(_covered_by(name), -uid)
        return name is not None

    def remove(self, uid: int) -> None:
        if name := self.names.pop(uid, None):
            self._room.release(_covered_by(name), -uid)

    def place_name(self, request: Request) -> bool:
        """Put a name in its best spot, and say whether there was one."""
        if self._steps and self._steps[-1].name is None:  # past the first crowd, the page before tells nothing
            name = self._first_fit(request, request.choices())
        else:
            name = self._reuse_or_fit(request)
            self._steps.append(_Step(request, name))
        return self._put(request.thing.uid, name)

    def _reuse_or_fit(self, request: Request) -> Name | None:
        step = len(self._steps)
        if step >= len(self._earlier_steps):
            return self._first_fit(request, request.choices())
        earlier = self._earlier_steps[step]
        if earlier.request is request and not meets_any(request.reach, self._changed):
            return earlier.name
        name = self._first_fit(request, request.choices())
        if name != earlier.name or earlier.request.thing.uid != request.thing.uid:
            self._changed += [box for each in (earlier.name, name) if each for box in _covered_by(each)]
        return name

    def place_number(self, request: Request, number: int) -> bool:
        """Put a number in place of a name, and say whether there was room."""
        wording = request.wording._replace(text=str(number), face="bold", symbol=None)
        name = self._first_fit(request, (spots.beside(wording, request.site, each) for each in _NUMBER_GAPS))
        if name is None:
            name = self._best_fit(request, spots.anywhere(wording, request.site), may_mislead=True)
        return self._put(request.thing.uid, name)

    def _first_fit(self, request: Request, lots: Iterable[Spots]) -> Name | None:
        """The best spot in the first lot that has one."""
        return next(filter(None, (self._best_fit(request, lot) for lot in lots)), None)

    def _best_fit(self, request: Request, lot: Spots, *, may_mislead: bool = False) -> Name | None:
        """The name in the cheapest free spot of a lot.

        Spots come cheapest first and can only get dearer, so the search stops at the first that could not win.
        """
        size, uid = request.wording.size, request.thing.uid
        is_clear = self._room.is_clear
        stays_on_board = self._board.holds(_middle(request.site))
        own = self._own_pieces(request)
        least = math.inf
        best: tuple[int, Leader | None] | None = None
        for plain_cost, index in lot.ranked:
            if plain_cost >= least:
                break
            boxes = lot.boxes(index)
            if not is_clear(boxes) or (stays_on_board and self._leaves_board(boxes[0])):
                continue
            leader = _leader_if_needed(boxes[0], lot.site, size)
            leader_cost = _LEADER_COST if leader else 0
            if plain_cost + leader_cost >= least:
                continue
            if lot.site and not may_mislead and self._misleads(own, boxes[0], leader, size):
                continue
            cost = plain_cost + self._landmark_cost(uid, boxes) + leader_cost
            if cost < least:
                least, best = cost, (index, leader)
        return _name_in(lot, *best) if best else None

    def _leaves_board(self, box: Bounds) -> bool:
        west, north, east, south = box
        return west < 0 or north < 0 or east > self._board.width or south > self._board.height

    def _landmark_cost(self, uid: int, boxes: Iterable[Bounds]) -> float:
        """What it costs to cover a building or the like, or a zone's border. A thing's own name may cover it."""
        cost = 0.0
        for box in boxes:
            for _landmark, owner in self._landmarks.taken_in(box):
                if abs(owner) != uid:
                    if owner > 0:
                        return _LANDMARK_COST
                    cost = _BORDER_COST
        return cost

    def _own_pieces(self, request: Request) -> set[int]:
        """A thing, and the arrows that touch it: its name cannot keep away from those, and is not taken for theirs."""
        if not self._arrows or isinstance(request, AreaRequest):
            return {request.thing.uid}
        near = self._room.taken_in(request.site)
        return {request.thing.uid, *(owner for _box, owner in near if owner in self._arrows)}

    def _misleads(self, own: set[int], box: Bounds, leader: Leader | None, size: float) -> bool:
        """Whether a name there would seem to be another thing's."""
        if leader:
            others = self._room.taken_in(bounds_round(leader, 0))
            return any(owner != _FRAME and owner not in own and crosses(*leader, other) for other, owner in others)
        # With no leader, a name belongs to whatever piece it is nearest.
        clear = 0.3 * size
        others = self._room.taken_in(grow_box(box, clear))
        return any(owner > 0 and owner not in own and gap(box, other) < clear for other, owner in others)


def _leader_if_needed(box: Bounds, site: Bounds | None, size: float) -> Leader | None:
    if site is None:
        return None
    leader = _leader(box, site)
    return leader if math.dist(*leader) > 0.6 * size else None


def _name_in(lot: Spots, index: int, leader: Leader | None) -> Name:
    name = lot.name(index)
    return replace(name, leader=leader) if leader else name
