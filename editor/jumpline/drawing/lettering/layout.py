"""Placing every name of a map clear of the others, of the pieces and of the board's edge.

Names are placed one at a time, the most important first, and each takes the cheapest free spot among its choices.
Nothing is random, so a map is always lettered the same. A name gets a leader line when it stands off, or lies as near
to another piece as to its own; a leader crosses nothing, and later names keep off it. Buildings and bridges only make a
spot dearer. If a name finds no room, it and the crowd of pieces round it are numbered instead, and listed.
A thing with no room even for a number is listed by its cell.
"""

import itertools
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from jumpline.drawing.lettering import spots
from jumpline.drawing.lettering.names import Name, Wording, blocks_of
from jumpline.drawing.lettering.requests import MANY_SHAPES, AreaRequest, Request, requests_of
from jumpline.drawing.lettering.spots import Spots
from jumpline.drawing.looks import look_of
from jumpline.drawing.pieces import label_boxes
from jumpline.drawing.room import Room, boxes_along, crossings, extent_of, gaps, overlaps
from jumpline.model.board import cell_name
from jumpline.model.entities import KINDS, Layer, Lettered, differing
from jumpline.model.geometry import Bounds, Floats, Point
from jumpline.model.memo import by_identity
from jumpline.model.sizes import Sizes
from jumpline.model.view import View

_LETTERED = [kind.list_name for kind in KINDS if issubclass(kind, Lettered)]
_LEADER, _LANDMARK = 1.2, 4.0  # costs
_NUMBER_GAPS = (0.05,), (0.8, 1.6, 2.6, 3.8)


@dataclass(frozen=True)
class Lettering:
    view: View
    names: dict[int, Name]  # by the uid of the thing
    numbered: tuple[tuple[str, Wording], ...] = ()  # each number or cell, and the name that it stands for

    def thing_at(self, at: Point) -> int | None:
        """The uid of the thing whose name is there."""
        boxes, owners = self._room.near((*at, *at))
        return int(owners[-1]) if len(boxes) else None

    @cached_property
    def _room(self) -> Room:
        room = Room()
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


def lettering_of(view: View) -> Lettering:
    requests = requests_of(view)
    if not requests:
        return Lettering(view, {})
    pinned = {each.thing.uid: _pinned(each, at) for each in requests if (at := each.thing.name_put())}
    loose = [each for each in requests if each.thing.uid not in pinned]
    page, sites = _Page(view, pinned), np.array([each.site for each in loose])
    listed: dict[int, tuple[str, Wording]] = {}
    number = 1
    for request in loose:
        if request.thing.uid in listed or page.place(request, request.choices()):
            continue
        crowd = [each for each in _crowd(request, loose, sites) if each.thing.uid not in listed]
        for each in crowd:
            page.remove(each.thing.uid)
        for each in crowd:
            if page.place_number(each, number):
                listed[each.thing.uid], number = (str(number), each.wording), number + 1
            else:
                listed[each.thing.uid] = cell_name(view.board.cell_at(_middle(each.site))), each.wording
    return Lettering(view, page.names, tuple(listed.values()))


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


def _anywhere(wording: Wording, site: Bounds) -> Spots:
    """For a number in the middle of a crush."""
    steps = np.mgrid[-6:7, -6:7].reshape(2, -1).T * 1.35
    centres = _middle(site) + steps * wording.size
    return spots.level(blocks_of(wording), centres, np.hypot(*steps.T), site)


def _leaders(boxes: Floats, site: Bounds) -> tuple[Floats, Floats]:
    """From the site to each box."""
    ends = np.minimum(np.maximum(_middle(site), boxes[:, :2]), boxes[:, 2:])
    return np.minimum(np.maximum(ends, site[:2]), site[2:]), ends


def _with_leader(name: Name, site: Bounds) -> Name:
    (start,), (end,) = (points.tolist() for points in _leaders(name.boxes, site))
    return replace(name, leader=((start[0], start[1]), (end[0], end[1])))


def _pinned(request: Request, at: Point) -> Name:
    spot = request.pinned(at)
    name = spot.name(0)
    is_far = spot.site and gaps(name.boxes, np.array([spot.site])).min() > 0.6 * name.wording.size
    return _with_leader(name, spot.site) if spot.site and is_far else name


@by_identity(lambda view: (view.terrain, view.terrain_types))
def _landmarks(view: View) -> Room:
    room = Room()
    if len(view.terrain) <= MANY_SHAPES:
        for shape in view.terrain:
            if look_of(view.types[shape.type]).shadow > 2:
                room.take(np.array([shape.bounds]), shape.uid)
    return room


class _Page:
    """The names so far. In its room, a piece is owned by its uid, lettering by minus that, and the frame by 0."""

    def __init__(self, view: View, pinned: dict[int, Name]) -> None:
        self.names: dict[int, Name] = {}
        self._room, self._landmarks, self._board = Room(), _landmarks(view), view.board
        sizes = Sizes.of(view.board)
        for piece in view.on(Layer.PIECE):
            if boxes := piece.boxes(sizes):
                self._room.take(np.array(boxes), piece.uid)
        for label in view.labels:
            self._room.take(label_boxes(view, label), -label.uid)
        # The frame and its letters. A name is thus wholly on the board, or wholly in the margin.
        width, height, band = view.board.width, view.board.height, 20 * sizes.dot
        frame = np.array(
            [
                (0, -band, width, 0),
                (0, height, width, height + band),
                (-band, 0, 0, height),
                (width, 0, width + band, height),
            ]
        )
        self._room.take(frame, 0)
        for uid, name in pinned.items():
            self._put(uid, name)

    def _put(self, uid: int, name: Name) -> None:
        self.names[uid] = name
        self._room.take(name.boxes, -uid)
        if name.leader:
            self._room.take(boxes_along(*name.leader, name.wording.size / 8, 4), -uid)

    def remove(self, uid: int) -> None:
        if self.names.pop(uid, None):
            self._room.release(-uid)

    def place_number(self, request: Request, number: int) -> bool:
        wording = request.wording._replace(text=str(number), face="bold", symbol=None)
        close = (spots.beside(wording, request.site, each) for each in _NUMBER_GAPS)
        return self.place(request, close) or self.place(request, [_anywhere(wording, request.site)], may_cross=True)

    def place(self, request: Request, choices: Iterable[Spots], *, may_cross: bool = False) -> bool:
        for lot in choices:
            if len(lot.costs) and (name := self._best(request, lot, may_cross)):
                self._put(request.thing.uid, name)
                return True
        return False

    def _best(self, request: Request, lot: Spots, may_cross: bool) -> Name | None:
        size, uid, board = request.wording.size, request.thing.uid, self._board
        window = extent_of(lot.boxes.reshape(-1, 4))
        taken, owners = self._room.near(window)
        free = ~overlaps(lot.boxes, taken).any((1, 2)) & (lot.costs < np.inf)
        is_on_board = window[0] >= 0 and window[1] >= 0 and window[2] <= board.width and window[3] <= board.height
        if not is_on_board and board.holds(_middle(request.site)):
            free &= (lot.boxes[:, 0, :2] >= 0).all(1) & (lot.boxes[:, 0, 2:] <= (board.width, board.height)).all(1)
        (indices,) = free.nonzero()
        if not len(indices):
            return None
        boxes, costs = lot.boxes[indices], lot.costs[indices]
        landmarks, theirs = self._landmarks.near(window)
        if len(landmarks):
            costs = costs + _LANDMARK * overlaps(boxes, landmarks[theirs != uid]).any((1, 2))
        if lot.site is None:
            return lot.name(indices[costs.argmin()])
        starts, ends = _leaders(boxes[:, 0], lot.site)
        far = np.hypot(*(ends - starts).T) > 0.6 * size
        if not may_cross and far.any():
            costs = np.where(
                far & crossings(starts, ends, taken[(owners != uid) & (owners != 0)]).any(1), np.inf, costs
            )
        if not may_cross and len(rivals := taken[(owners > 0) & (owners != uid)]):
            # With no leader, a name belongs to whatever it is nearest.
            costs = np.where(~far & (gaps(boxes[:, 0], rivals).min(1) < 0.3 * size), np.inf, costs)
        best = int((costs + _LEADER * far).argmin())
        if costs[best] == np.inf:
            return None
        name = lot.name(indices[best])
        return _with_leader(name, lot.site) if far[best] else name
