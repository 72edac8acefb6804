"""Placing every name of a map clear of the others, of the pieces and of the board's edge.

Names are placed one at a time, the most important first, and each takes the cheapest free spot among its choices.
Nothing is random, so a map is always lettered the same. A name gets a leader line when it stands off, or lies as near
to another piece as to its own; a leader crosses nothing, and later names keep off it. Buildings and the like only make
a spot dearer. If a name finds no room, it and the crowd of pieces round it are numbered instead, and listed. A thing
with no room even for a number is listed by its cell.
"""

import itertools
import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

import numpy as np

from jumpline.drawing.lettering import spots
from jumpline.drawing.lettering.names import Name, Wording
from jumpline.drawing.lettering.requests import MANY_SHAPES, AreaRequest, Request, landmark_types, requests_of
from jumpline.drawing.lettering.spots import Spots
from jumpline.drawing.pieces import label_boxes
from jumpline.drawing.room import Room, boxes_along, crosses, gap, gaps, meets_any
from jumpline.model.board import Board, cell_name
from jumpline.model.entities import KINDS, Layer, Lettered, Shape, differing
from jumpline.model.geometry import Bounds, Floats, Point, bounds_round, grown
from jumpline.model.memo import by_identity
from jumpline.model.sizes import Sizes
from jumpline.model.view import View

_LETTERED = [kind.list_name for kind in KINDS if issubclass(kind, Lettered)]
_PIECES = [kind.list_name for kind in KINDS if kind.layer is Layer.PIECE]
_LEADER, _LANDMARK = 1.2, 4.0  # costs
_NUMBER_GAPS = (0.05,), (0.8, 1.6, 2.6, 3.8)


@dataclass(frozen=True)
class Lettering:
    view: View
    names: dict[int, Name]  # by the uid of the thing
    numbered: tuple[tuple[str, Wording], ...] = ()  # each number or cell, and the name that it stands for
    page: "_Page | None" = field(default=None, compare=False, repr=False)  # kept for the next edit

    def thing_at(self, at: Point) -> int | None:
        """The uid of the thing whose name is there."""
        return next((each[4] for each in self._room.near((*at, *at))), None)

    @cached_property
    def _room(self) -> Room:
        room = Room(self.view.board)
        for uid, name in self.names.items():
            room.take(name.boxes, uid)
        return room

    def following(self, view: View) -> "Lettering":
        """During a drag: the names of what has changed go along with it, and all others keep still."""
        if view is self.view or not self.names:
            return self
        changed = frozenset(
            thing.uid for name in _LETTERED for thing in differing(getattr(self.view, name), getattr(view, name))[1]
        ).intersection(self.names)
        if not changed:
            return self
        names = dict(self.names)
        before = {request.thing.uid: request.site for request in requests_of(self.view, changed)}
        for request in requests_of(view, changed):
            uid = request.thing.uid
            if at := request.thing.name_put():
                names[uid] = _pinned(request, at)
            else:
                x, y = np.subtract(request.site, before.get(uid, request.site)).reshape(2, 2).mean(0).tolist()
                names[uid] = names[uid].moved((x, y))
        return replace(self, names=names)


def _setting(view: View) -> tuple[object, ...]:
    return view.board, view.sides, view.terrain_types, view.style


def lettering_of(view: View, earlier: Lettering | None = None) -> Lettering:
    """`earlier`, of the version before an edit, only saves time: the result is the same without it."""
    before = earlier.page if earlier and _setting(earlier.view) == _setting(view) else None
    requests = requests_of(view, earlier={each.thing.uid: each for each in before.requests} if before else {})
    if not requests:
        return Lettering(view, {})
    pinned = {each.thing.uid: _pinned(each, at) for each in requests if (at := each.thing.name_put())}
    loose = [each for each in requests if each.thing.uid not in pinned]
    page, sites = _Page(view, requests, pinned, before), np.array([each.site for each in loose])
    listed: dict[int, tuple[str, Wording]] = {}
    number = 1
    for request in loose:
        if request.thing.uid in listed or page.place_name(request):
            continue
        crowd = [each for each in _crowd(request, loose, sites) if each.thing.uid not in listed]
        for each in crowd:
            page.remove(each.thing.uid)
        for each in crowd:
            if page.place_number(each, number):
                listed[each.thing.uid], number = (str(number), each.wording), number + 1
            else:
                listed[each.thing.uid] = cell_name(view.board.cell_at(_middle(each.site))), each.wording
    return Lettering(view, page.names, tuple(listed.values()), page)


def _middle(site: Bounds) -> Point:
    return (site[0] + site[2]) / 2, (site[1] + site[3]) / 2


def _crowd(request: Request, others: list[Request], sites: Floats) -> list[Request]:
    """It, and the pieces of its kind that are linked to it by gaps too small for a line of type."""
    if isinstance(request, AreaRequest):
        return [request]
    alike = np.array([type(each.thing) is type(request.thing) for each in others])
    found, newest = np.zeros(len(others), bool), np.array([request.site])
    while len(newest):
        linked = (gaps(newest, sites) < 1.5 * request.wording.size).any(0) & alike & ~found
        found, newest = found | linked, sites[linked]
    return list(itertools.compress(others, found))


def _leader(box: Bounds, site: Bounds) -> tuple[Point, Point]:
    """From the site to a name's box."""
    west, north, east, south = site
    x, y = min(max((west + east) / 2, box[0]), box[2]), min(max((north + south) / 2, box[1]), box[3])
    return (min(max(x, west), east), min(max(y, north), south)), (x, y)


def _pinned(request: Request, at: Point) -> Name:
    spot = request.spot_at(at)
    name = spot.name(0)
    is_far = spot.site and gap(name.boxes[0], spot.site) > 0.6 * name.wording.size
    return replace(name, leader=_leader(name.boxes[0], spot.site)) if spot.site and is_far else name


def _landmarks(view: View) -> Room:
    if len(view.terrain) > MANY_SHAPES:
        return Room(view.board)
    tall = landmark_types(view)
    return _room_of(
        view.board, tuple((box, shape.uid) for shape in view.terrain if shape.type in tall for box in _boxes_of(shape))
    )


def _boxes_of(shape: Shape) -> list[Bounds]:
    if not 0 < len(shape.path) < 30 or shape.type == "bridge":
        return [shape.bounds]
    return [box for ends in itertools.pairwise(shape.path) for box in boxes_along(*ends, shape.width or 0, 3)]


@lru_cache(2)
def _room_of(board: Board, boxes: tuple[tuple[Bounds, int], ...]) -> Room:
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
    width, height, band = view.board.width, view.board.height, 20 * sizes.dot
    room.take([(0, -band, width, 0), (0, height, width, height + band)], 0)
    room.take([(-band, 0, 0, height), (width, 0, width + band, height)], 0)
    return room


def _covered_by(name: Name) -> tuple[Bounds, ...]:
    if not name.leader:
        return name.boxes
    return (*name.boxes, *boxes_along(*name.leader, name.wording.size / 8, 4))


class _Page:
    """The names so far. In its room, a piece is owned by its uid, lettering by minus that, and the frame by 0."""

    def __init__(self, view: View, requests: list[Request], pinned: dict[int, Name], before: "_Page | None") -> None:
        self.requests, self.names, self._board = requests, dict[int, Name](), view.board
        self._room, self._landmarks = _pieces_and_frame(view).copy(), _landmarks(view)
        for uid, name in pinned.items():
            self._put(uid, name)
        # Up to the first crowd, a name stays as it was on the page before unless something within its reach changed.
        self._at_first = self._room.copy()
        self._steps: list[tuple[Request, Name | None]] = []
        self._earlier_steps = before._steps if before else []
        self._changed = (
            [*self._at_first.unlike(before._at_first), *self._landmarks.unlike(before._landmarks)] if before else []
        )

    def _put(self, uid: int, name: Name | None) -> bool:
        if name:
            self.names[uid] = name
            self._room.take(_covered_by(name), -uid)
        return name is not None

    def remove(self, uid: int) -> None:
        if name := self.names.pop(uid, None):
            self._room.release(_covered_by(name), -uid)

    def place_name(self, request: Request) -> bool:
        uid, step = request.thing.uid, len(self._steps)
        is_before_crowds = not self._steps or self._steps[-1][1] is not None
        earlier, old = (
            self._earlier_steps[step] if is_before_crowds and step < len(self._earlier_steps) else (None, None)
        )
        if earlier is request and not meets_any(request.reach, self._changed):
            name = old
        else:
            name = self._first(request, request.choices())
            if earlier and (name != old or earlier.thing.uid != uid):
                self._changed += [box for each in (old, name) if each for box in _covered_by(each)]
        if is_before_crowds:
            self._steps.append((request, name))
        return self._put(uid, name)

    def place_number(self, request: Request, number: int) -> bool:
        wording = request.wording._replace(text=str(number), face="bold", symbol=None)
        close = self._first(request, (spots.beside(wording, request.site, each) for each in _NUMBER_GAPS))
        return self._put(request.thing.uid, close or self._best(request, spots.anywhere(wording, request.site), True))

    def _first(self, request: Request, lots: Iterable[Spots]) -> Name | None:
        return next(filter(None, (self._best(request, lot, False) for lot in lots)), None)

    def _best(self, request: Request, lot: Spots, may_cross: bool) -> Name | None:
        """Spots come cheapest first and can only get dearer, so the search stops at the first that could not win."""
        size, uid, is_clear = request.wording.size, request.thing.uid, self._room.is_clear
        board = self._board if self._board.holds(_middle(request.site)) else None
        least, best, best_leader = math.inf, None, None
        for plain_cost, index in lot.ranked:
            if plain_cost >= least:
                break
            boxes = lot.boxes(index)
            if not is_clear(boxes):
                continue
            west, north, east, south = boxes[0]
            if board and (west < 0 or north < 0 or east > board.width or south > board.height):
                continue
            leader = _leader(boxes[0], lot.site) if lot.site else None
            leader = leader if leader and math.dist(*leader) > 0.6 * size else None
            if leader and plain_cost + _LEADER >= least:
                continue
            if lot.site and not may_cross and self._misleads(uid, boxes[0], leader, size):
                continue
            on_landmark = any(each[4] != uid for box in boxes for each in self._landmarks.near(box))
            if (cost := plain_cost + _LANDMARK * on_landmark + _LEADER * bool(leader)) < least:
                least, best, best_leader = cost, index, leader
        if best is None:
            return None
        return replace(lot.name(best), leader=best_leader) if best_leader else lot.name(best)

    def _misleads(self, uid: int, box: Bounds, leader: tuple[Point, Point] | None, size: float) -> bool:
        if leader:
            others = self._room.near(bounds_round(leader, 0))
            return any(other[4] not in (uid, 0) and crosses(*leader, other[:4]) for other in others)
        # With no leader, a name belongs to whatever it is nearest.
        clear = 0.3 * size
        others = self._room.near(grown(box, clear))
        return any(0 < other[4] != uid and gap(box, other[:4]) < clear for other in others)
