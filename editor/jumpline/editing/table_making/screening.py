"""Closes the lanes of fire between two zones, by shortening the zones and by standing woods and hills in the way.

The lanes are a sample of the clear lines from one zone to the other. Each round first looks for a cut at the zones'
ends that leaves none. Failing that, it takes a wood or a hill that is still in the box, or one that stands alone and
screens nothing, and tries it on the free ground that most lanes cross. The rules of sight then say what is left.
"""

import itertools
import math
from collections.abc import Iterator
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
from jumpline.planning.table_verdict import CoverMap
from jumpline.progress import Progress
from jumpline.rules.sight.eyes import eyes_in
from jumpline.rules.sight.fans import seen_by_each
from jumpline.rules.sight.landscape import only_what_hides

_EYES, _ENDS, _RAYS = 24, 300, 1440
_MOST_SCREENS = 4
_MOST_LANES, _PLACES = 150, 2400  # that a screen is tried against, and on the whole table
_MOST_PIECES, _MOST_TRIES = 8, 6
_LEAST_GAIN = 0.25  # of the lanes, for which a piece is worth laying
_MOVING = 0.05  # of the lanes, by which a piece that is moved must do better than a spare one
_UNEVEN = 0.4  # the cover's unlikeness from which it matters on which side a wood goes
_CUTS = (0.0, 0.1, 0.2, 0.3)  # of a zone's length
_SHORTEST = 0.23  # of the table's mean side, for a zone that has been cut
_CLEARANCE = 0.008  # of the table's mean side, round a screen
_LARGEST = 0.05  # of the table, for a screen


class Screened(NamedTuple):
    scenario: Scenario
    boxes: tuple[Bounds, Bounds]
    lanes: int  # of the sample, that are still open


class Spared(NamedTuple):
    """What screening must leave alone."""

    shapes: frozenset[int] = frozenset()  # by uid; none is moved
    ground: tuple[Geometry, ...] = ()  # none is laid on


class _Screen(NamedTuple):
    piece: Piece
    moved: Shape | None  # the shape that it is now, if none is left in the box


def screened(
    scenario: Scenario,
    collection: Collection,
    boxes: tuple[Bounds, Bounds],
    spared: Spared,
    held: Point | None,
    progress: Progress,
) -> Screened:
    """Closes what lanes it can. The second zone keeps the place `held`."""
    lanes = _open_lanes(scenario, boxes)
    for number in range(_MOST_SCREENS + 1):
        progress(number / (_MOST_SCREENS + 1))
        if len(lanes) and (shorter := _cut_clear(scenario, boxes, lanes, held)):
            boxes, lanes = shorter, _open_lanes(scenario, shorter)
        if not len(lanes) or number == _MOST_SCREENS:
            break
        changed = _with_screen(scenario, collection, boxes, lanes, spared)
        left = _open_lanes(changed, boxes) if changed else lanes
        if not changed or len(left) > (1 - _LEAST_GAIN) * len(lanes):
            break
        scenario, lanes = changed, left
    return Screened(scenario, boxes, len(lanes))


def _open_lanes(scenario: Scenario, boxes: tuple[Bounds, Bounds]) -> Floats:
    """Clear lines from the first zone to the second, as rows of two points."""
    one, other = (zone_area(scenario.board, box) for box in boxes)
    scenario = only_what_hides(scenario, (one | other).convex_hull)
    lanes = _clear_lines(scenario, one, other, _EYES)
    # A last gap is likelier to be found from its other end.
    return lanes if len(lanes) else _clear_lines(scenario, other, one, 2 * _EYES)[:, ::-1]


def _clear_lines(scenario: Scenario, one: Geometry, other: Geometry, count: int) -> Floats:
    eyes = [*_corners(one), *eyes_in(scenario, one, count)]
    ends = np.array([*_corners(other), *eyes_in(scenario, other, _ENDS)])
    eye, end = np.nonzero(seen_by_each(scenario, eyes, ends[:, 0], ends[:, 1], _RAYS))
    return np.stack([np.array(eyes)[eye], ends[end]], axis=1)


def _corners(area: Geometry) -> list[Point]:
    return [(x, y) for x, y in shapely.get_coordinates(area.convex_hull)[1:].tolist()]


def _cuts_of(scenario: Scenario, box: Bounds, held: Point | None) -> Iterator[tuple[float, Bounds]]:
    """The box shortened at either end, with the share that it has lost."""
    yield 0.0, box
    axis = int(box[3] - box[1] > box[2] - box[0])
    length, side = box[axis + 2] - box[axis], math.sqrt(scenario.board.width * scenario.board.height)
    for first, last in itertools.product(_CUTS, repeat=2):
        cut = list(box)
        cut[axis], cut[axis + 2] = box[axis] + first * length, box[axis + 2] - last * length
        keeps = held is None or cut[axis] + length / 5 < held[axis] < cut[axis + 2] - length / 5
        if keeps and 0 < first + last <= max(_CUTS) + 1e-9 and (1 - first - last) * length >= _SHORTEST * side:
            yield first + last, (cut[0], cut[1], cut[2], cut[3])


def _cut_clear(
    scenario: Scenario, boxes: tuple[Bounds, Bounds], lanes: Floats, held: Point | None
) -> tuple[Bounds, Bounds] | None:
    """The longest zones that hold no lane. Unless one is `held`, both lose as much."""
    options = []
    for end, (box, place) in enumerate(zip(boxes, (None, held), strict=True)):
        cuts = [(lost, cut, zone_area(scenario.board, cut)) for lost, cut in _cuts_of(scenario, box, place)]
        options.append(
            [(lost, cut, shapely.intersects_xy(area.buffer(0.01), lanes[:, end])) for lost, cut, area in cuts]
        )
    clear = [
        (lost + other_lost, (cut, other_cut))
        for (lost, cut, holds), (other_lost, other_cut, other_holds) in itertools.product(*options)
        if (held or math.isclose(lost, other_lost)) and not (holds & other_holds).any()
    ]
    return min(clear)[1] if clear else None


def _screens(scenario: Scenario, collection: Collection, between: Geometry, spared: Spared) -> list[_Screen]:
    """The pieces that could be stood in the way: a few of different sizes, the largest first."""
    board, types = scenario.board, collection.types | scenario.types
    stock = Stock(collection, board, types, np.random.RandomState(0))
    items = [each for each in stock.of("hill", "wood") if each.outline is not None and not each.is_tile]
    stock.charge(scenario.terrain)
    tree = shapely.STRtree([each.geometry for each in scenario.terrain])
    idle = {
        each.piece: each
        for each in scenario.terrain
        if each.uid not in spared.shapes and not each.geometry.intersects(between)
        if len(tree.query(each.geometry, "intersects")) == 1 and collection.piece_of(each, board)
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
