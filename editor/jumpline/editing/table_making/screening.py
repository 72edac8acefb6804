"""Closes the lanes of fire between two zones, by standing woods and hills in the way.

The lanes are a sample of the clear lines from one zone to the other. Each round takes a wood or a hill that is still
in the box, or one that carries nothing and screens nothing, and tries it on the free ground that most lanes cross. The
rules of sight then say what is left.
"""

import itertools
import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import shapely

from jumpline.editing.table_making.plots import zone_area
from jumpline.editing.table_making.stock import Stock, role_on_the_map
from jumpline.model.collection import Collection, Piece
from jumpline.model.entities import Shape
from jumpline.model.geometry import Bounds, Floats, Geometry, Point
from jumpline.model.scenario import Scenario
from jumpline.planning.table_verdict import SLIVER, CoverMap
from jumpline.progress import Progress
from jumpline.rules.sight.eyes import eyes_in, lattice_in
from jumpline.rules.sight.fans import seen_by_each
from jumpline.rules.sight.landscape import only_what_hides

_EYES, _ENDS, _RAYS = 14, 120, 480
_MOST_SCREENS = 5
_MOST_LANES, _PLACES = 100, 1500  # that a screen is tried against, and on the whole table
_MOST_PIECES, _MOST_TRIES = 7, 6
_LEAST_GAIN = 0.1  # of the lanes, for which a piece is worth laying
_MOVING = 0.05  # of the lanes, by which a piece that is moved must do better than a spare one
_UNEVEN = 0.4  # the cover's unlikeness from which it matters on which side a wood goes
_CLEARANCE = 0.008  # of the table's mean side, round a screen
_LARGEST = 0.05  # of the table, for a screen


class Screened(NamedTuple):
    scenario: Scenario
    seen: float  # roughly, the share of the more open zone that the other still sees


class Spared(NamedTuple):
    """What screening must leave alone."""

    shapes: frozenset[int] = frozenset()  # by uid; none is moved
    ground: tuple[Geometry, ...] = ()  # none is laid on


class _Screen(NamedTuple):
    piece: Piece
    moved: Shape | None  # the shape that it is now, if none is left in the box


def screened(
    scenario: Scenario, collection: Collection, boxes: tuple[Bounds, Bounds], spared: Spared, progress: Progress
) -> Screened:
    """Closes what lanes it can, until at most a sliver of either zone is seen."""
    lanes, seen = _open_lanes(scenario, boxes)
    for number in range(_MOST_SCREENS):
        progress(number / _MOST_SCREENS)
        if seen < SLIVER / 2 or not (changed := _with_screen(scenario, collection, boxes, lanes, spared)):
            break
        left, still_seen = _open_lanes(changed, boxes)
        if len(left) > (1 - _LEAST_GAIN) * len(lanes):
            break
        scenario, lanes, seen = changed, left, still_seen
    return Screened(scenario, seen)


def _open_lanes(scenario: Scenario, boxes: tuple[Bounds, Bounds]) -> tuple[Floats, float]:
    """Clear lines from the first zone to the second, as rows of two points, and the greater share that is seen."""
    one, other = (zone_area(scenario.board, box) for box in boxes)
    scenario = only_what_hides(scenario, (one | other).convex_hull)
    there, share = _clear_lines(scenario, one, other)
    back, other_share = _clear_lines(scenario, other, one)
    return np.concatenate([there, back[:, ::-1]]), max(share, other_share)


def _clear_lines(scenario: Scenario, one: Geometry, other: Geometry) -> tuple[Floats, float]:
    eyes = [*_corners(one), *eyes_in(scenario, one, _EYES)]
    ends = np.array([*_corners(other), *lattice_in(other, _ENDS)])
    eye, end = np.nonzero(seen_by_each(scenario, eyes, ends[:, 0], ends[:, 1], _RAYS))
    return np.stack([np.array(eyes)[eye], ends[end]], axis=1), len(set(end.tolist())) / len(ends)


def _corners(area: Geometry) -> list[Point]:
    return [(x, y) for x, y in shapely.get_coordinates(area.convex_hull)[1:].tolist()]


def _screens(scenario: Scenario, collection: Collection, between: Geometry, spared: Spared) -> list[_Screen]:
    """The pieces that could be stood in the way: a few of different sizes, the largest first."""
    board, types = scenario.board, collection.types | scenario.types
    stock = Stock(collection, board, types, np.random.RandomState(0))
    items = [each for each in stock.of("hill", "wood") if each.outline is not None and not each.is_tile]
    stock.charge(scenario.terrain)
    tree = shapely.STRtree([each.geometry for each in scenario.terrain])
    is_wood = np.array([role_on_the_map(each, types[each.type]) == "wood" for each in scenario.terrain])

    def is_free(shape: Shape) -> bool:
        """Whether it stands alone, or is a wood at the end of a clump."""
        touched = tree.query(shape.geometry, "intersects")
        return len(touched) == 1 or (len(touched) == 2 and bool(is_wood[touched].all()))

    idle = {
        each.piece: each
        for each in scenario.terrain
        if each.uid not in spared.shapes and not each.geometry.intersects(between)
        if is_free(each) and collection.piece_of(each, board)
    }
    table = board.table_mm(board.width) * board.table_mm(board.height) / 100
    found: dict[tuple[int, str], _Screen] = {}
    for item in sorted(items, key=lambda each: each.left >= 1):  # so that a spare one replaces its like
        if item.area < _LARGEST * table and (item.left >= 1 or item.piece.id in idle):
            moved = None if item.left >= 1 else idle[item.piece.id]
            found[-round(2 * math.log(item.area)), item.role] = _Screen(item.piece, moved)
    return [found[key] for key in sorted(found)][:_MOST_PIECES]


def _with_screen(
    scenario: Scenario, collection: Collection, boxes: tuple[Bounds, Bounds], lanes: Floats, spared: Spared
) -> Scenario | None:
    """The table with the one more screen that stops most lanes, if there is room for any."""
    zones = shapely.union_all([zone_area(scenario.board, box) for box in boxes])
    gap = _Gap(scenario, collection, [zones, *spared.ground], lanes[:: len(lanes) // _MOST_LANES + 1])
    laid = [
        (gap.share_stopped(shape) - _MOVING * bool(moved), shape, moved)
        for piece, moved in _screens(scenario, collection, zones.convex_hull, spared)
        if (shape := gap.stand(piece))
    ]
    gain, shape, moved = max(laid, key=lambda each: each[0], default=(0, None, None))
    if shape is None or gain <= 0:
        return None
    rest = [each for each in scenario.terrain if each is not moved]
    # It goes under all but bare ground, so that it cannot take a river's cell on the grid.
    under = (n for n, each in enumerate(rest, 1) if each.geometry.intersects(shape.geometry))
    rest.insert(max(under, default=0), shape)
    return collection.with_types_in(replace(scenario, terrain=tuple(rest)))


class _Gap:
    """The free ground that some lanes cross."""

    def __init__(self, scenario: Scenario, collection: Collection, barred: list[Geometry], lanes: Floats) -> None:
        board = self._board = scenario.board
        self._collection, self._types = collection, collection.types | scenario.types
        self._lines = shapely.linestrings(lanes)
        self._clearance = _CLEARANCE * math.sqrt(board.width * board.height)
        taken = [*barred, shapely.box(0, 0, board.width, board.height).exterior]
        for shape in scenario.terrain:
            role = role_on_the_map(shape, self._types[shape.type])
            if role == "boundary":  # which keeps a screen out of a hedged pasture
                taken.append(shape.geometry.buffer(2.5 * self._clearance, quad_segs=2))
            elif role != "ground" or shape.piece:
                taken.append(shape.geometry)
        self._taken = shapely.STRtree(taken)
        # As complex numbers, a place divided by a lane says how far along it and how far aside it lies.
        places, starts, ways = _places(scenario), lanes[:, 0] @ (1, 1j), (lanes[:, 1] - lanes[:, 0]) @ (1, 1j)
        along = (places[:, None] @ (1, 1j) - starts) / ways
        asides = np.where((along.real > 0) & (along.real < 1), np.abs(along.imag * np.abs(ways)), math.inf)
        near = asides.min(axis=1) < 10 * self._clearance
        self._places, self._asides = places[near], asides[near]
        nearest = self._taken.query_nearest(shapely.points(self._places), return_distance=True, all_matches=False)
        self._room = nearest[1] - self._clearance
        (x, y), (other_x, other_y) = middles = lanes.mean(axis=0)
        cover = CoverMap(scenario).round_each((x, y), (other_x, other_y))
        nearer = np.linalg.norm(self._places[:, None] - middles, axis=2).argmin(axis=1)
        self._has_more_cover = (nearer == np.argmax(cover)) & (cover.unlikeness > _UNEVEN)
        self._across = round(math.degrees(np.angle(ways.sum())) + 90)

    def stand(self, piece: Piece) -> Shape | None:
        """Lays a piece across as many lanes as there is room for it to cross. A wood favours the barer side."""
        west, north, east, south = self._collection.lay(piece, self._board, (0, 0)).bounds
        short, long = sorted((east - west, south - north))
        crossed = (self._asides < 0.4 * long).sum(axis=1) * (self._room > short / 2)
        if self._types[piece.type].cover:
            crossed = crossed * np.where(self._has_more_cover, 0.5, 1)
        order = np.lexsort((-self._room, -crossed))[: np.count_nonzero(crossed)]
        roomy = order[self._room[order] > long / 2][:1]  # where it is sure to fit, if the better places are too tight
        turns = [self._across + 90 * (south - north > east - west) + each for each in (0, 35, -35, 90)]
        if self._board.cells.on_mat:
            turns = [30 * round(each / 30) for each in turns]
        for (x, y), turn in itertools.product(self._places[[*order[:_MOST_TRIES], *roomy]].tolist(), turns):
            shape = self._collection.lay(piece, self._board, (x, y), turn)
            if not len(self._taken.query(shape.geometry, "dwithin", self._clearance)):
                return shape
        return None

    def share_stopped(self, shape: Shape) -> float:
        """Roughly the share of the lanes that run too far through a shape to be clear."""
        kind = self._types[shape.type]
        depth = 0 if kind.relief else math.inf if kind.visibility is None else kind.visibility
        return float((shapely.length(shapely.intersection(self._lines, shape.geometry)) > depth).mean())


def _places(scenario: Scenario) -> Floats:
    """Where the middle of a screen may go: on a mat, the middles of its cells."""
    board = scenario.board
    if board.cells.on_mat:
        columns, rows = np.indices(board.cells.shape).reshape(2, -1)[:, :: board.columns * board.rows // _PLACES + 1]
        return np.column_stack(board.cells.centres(columns, rows))
    gap = math.sqrt(board.width * board.height / _PLACES)
    x, y = np.meshgrid(np.arange(gap, board.width, gap), np.arange(gap, board.height, gap))
    return np.column_stack([x.ravel(), y.ravel()]).round(1)
