"""The pieces of a finished table that a game may add or move, and the room that there is for them."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import shapely

from jumpline.editing.table_making.site import points_of, xy
from jumpline.editing.table_making.stock import Points, Role, Stock, role_on_the_map
from jumpline.model.collection import Collection, Piece
from jumpline.model.entities import Shape
from jumpline.model.geometry import Floats, Geometry, Ints
from jumpline.model.scenario import Scenario

_PLACES = 1500  # on the whole table
_CLEARANCE = 0.004  # of the table's mean side, round a piece
_LARGEST = 0.075  # of the table, for a piece
_BATCH, _MOST_TRIES = 40, 240


class Spared(NamedTuple):
    """What a game must leave alone."""

    shapes: frozenset[int] = frozenset()  # by uid; none is moved
    ground: tuple[Geometry, ...] = ()  # none is laid on


class Movable(NamedTuple):
    """A piece, with the hills that are stacked on it."""

    pieces: tuple[Piece, ...]
    role: Role
    outline: Points  # in metres, round its middle
    shapes: tuple[Shape, ...] = ()  # what it is and carries on the table; nothing, if it is in the box

    @property
    def area(self) -> float:
        return float(shapely.Polygon(xy(self.outline)).area)

    @property
    def radii(self) -> Floats:
        """Half its width and half its height."""
        return np.asarray(np.ptp(xy(self.outline), axis=0) / 2)

    def touches(self, area: Geometry) -> bool:
        return any(each.geometry.intersects(area) for each in self.shapes)


def movables(table: Scenario, collection: Collection, spared: Spared, *roles: Role) -> list[Movable]:
    """Those in the box, and then those on the table that stand alone or at the end of a clump of woods."""
    board, types, shapes = table.board, collection.types | table.types, table.terrain
    stock = Stock(collection, board, types, np.random.RandomState(0))
    largest = _LARGEST * board.table_mm(board.width) * board.table_mm(board.height) / 100
    items = [each for each in stock.of(*roles) if each.outline is not None and not each.is_tile and each.area < largest]
    stock.charge(shapes)
    kinds = {
        item.piece.id: Movable(
            (item.piece,), item.role, points_of(collection.lay(item.piece, board, (0, 0)).geometry.convex_hull)
        )
        for item in items
    }
    found = [kinds[item.piece.id] for item in items for _copy in range(int(min(item.left, 4)))]
    tree = shapely.STRtree([each.geometry for each in shapes])
    for shape in shapes:
        if shape.piece not in kinds or not collection.piece_of(shape, board):
            continue
        kind = kinds[shape.piece]
        others = [shapes[n] for n in sorted(tree.query(shape.geometry, "intersects")) if shapes[n] is not shape]
        if kind.role == "wood" and [role_on_the_map(each, types[each.type]) for each in others] == ["wood"]:
            others = []
        is_free = all(each.piece and shape.geometry.contains(each.geometry) for each in others)
        if is_free and spared.shapes.isdisjoint(each.uid for each in (shape, *others)):
            tops = (collection.piece_of(each, board) for each in others if types[each.type].relief)
            found.append(kind._replace(pieces=(*kind.pieces, *filter(None, tops)), shapes=(shape, *others)))
    return found


def without(table: Scenario, lifted: Iterable[Movable]) -> Scenario:
    uids = {shape.uid for each in lifted for shape in each.shapes}
    return replace(table, terrain=tuple(each for each in table.terrain if each.uid not in uids))


def with_shapes(table: Scenario, collection: Collection, shapes: Sequence[Shape]) -> Scenario:
    """Puts shapes under all but bare ground, so that they cannot take a river's cell on the grid."""
    rest = table.terrain
    under = max((n for n, each in enumerate(rest, 1) if each.geometry.intersects(shapes[0].geometry)), default=0)
    return collection.with_types_in(replace(table, terrain=(*rest[:under], *shapes, *rest[under:])))


def places_on(table: Scenario) -> Points:
    """Where the middle of a piece may go: on a mat, the middles of its cells."""
    board = table.board
    if board.cells.on_mat:
        columns, rows = np.indices(board.cells.shape).reshape(2, -1)[:, :: board.columns * board.rows // _PLACES + 1]
        x, y = board.cells.centres(columns, rows)
        return np.asarray(x + 1j * y)[board.holds_each(x, y)]
    gap = math.sqrt(board.width * board.height / _PLACES)
    return (np.arange(gap, board.width, gap) + 1j * np.arange(gap, board.height, gap)[:, None]).ravel().round(1)


class Room:
    """The free ground of a table, round some places."""

    turns = np.arange(0, 180, 30)  # which run with any grid

    def __init__(self, table: Scenario, collection: Collection, barred: Iterable[Geometry], places: Points) -> None:
        board = table.board
        self._board, self._collection, self._all_places = board, collection, places
        self._clearance = _CLEARANCE * math.sqrt(board.width * board.height)
        self._barred = [*barred, shapely.box(0, 0, board.width, board.height).exterior]
        self._points, self._away = np.asarray(shapely.points(xy(places))), np.full(len(places), np.inf)
        self._nearest = np.zeros(len(places), np.int64)  # the key of the ground that is so far away
        self._grounds: dict[int, Geometry] = {}  # by uid, and below 0 for what is barred
        self.follow(table)

    def follow(self, table: Scenario) -> None:
        """Catches up with pieces that were laid or lifted. Only what they change is measured again."""
        types, was = self._collection.types | table.types, self._grounds
        now = self._grounds = dict(enumerate(self._barred, -len(self._barred)))
        for shape in table.terrain:
            role = role_on_the_map(shape, types[shape.type])
            if shape.uid in was:
                now[shape.uid] = was[shape.uid]
            elif role == "boundary":  # which keeps a piece out of a hedged pasture
                now[shape.uid] = shape.geometry.buffer(3 * self._clearance, quad_segs=1)
            elif role != "ground" or shape.piece:
                now[shape.uid] = shape.geometry
        freed = np.isin(self._nearest, list(was.keys() - now.keys())) | (not was)
        self._away[freed] = np.inf
        self._measure(now, np.flatnonzero(freed))
        self._measure({uid: each for uid, each in now.items() if uid not in was}, np.flatnonzero(~freed))
        self._taken = shapely.STRtree(list(now.values()))
        is_free = self._away > self._clearance
        self.places, self.radii = self._all_places[is_free], self._away[is_free] - self._clearance

    def _measure(self, grounds: dict[int, Geometry], places: Ints) -> None:
        """Notes for some places, by their numbers, any of these grounds that is nearer than the nearest so far."""
        tree = shapely.STRtree(list(grounds.values()))
        (place, ground), away = tree.query_nearest(self._points[places], return_distance=True, all_matches=False)
        is_nearer = away < self._away[places[place]]
        changed = places[place[is_nearer]]
        self._away[changed], self._nearest[changed] = away[is_nearer], np.array(list(grounds))[ground[is_nearer]]

    def holds(self, shape: Shape) -> bool:
        return not len(self._taken.query(shape.geometry, "intersects"))

    def best_for(self, movable: Movable, scores: Floats) -> tuple[float, int, int] | None:
        """The best score above 0 where a piece fits, with its turn and its place. There is a row for each turn."""
        scores = scores * (self.radii > movable.radii.min())
        order = np.argsort(-scores, axis=None, kind="stable")[: np.count_nonzero(scores > 0)]
        roomy = order[self.radii[order % len(self.radii)] > np.abs(movable.outline).max()][:1]  # it is sure to fit
        order = np.concatenate([order[:_MOST_TRIES], roomy])
        grown = shapely.Polygon(xy(movable.outline)).buffer(self._clearance, quad_segs=2).simplify(self._clearance / 3)
        for start in range(0, len(order), _BATCH):
            turn, place = np.divmod(order[start : start + _BATCH], len(self.places))
            ways = np.exp(1j * np.radians(self.turns[turn]))
            outlines = shapely.polygons(xy(self.places[place, None] + ways[:, None] * points_of(grown)))
            for n in np.delete(np.arange(len(turn)), self._taken.query(outlines, "intersects")[0])[:1]:
                return float(scores[turn[n], place[n]]), int(turn[n]), int(place[n])
        return None

    def lay(self, movable: Movable, turn: int, place: int) -> list[Shape]:
        """Its shapes at a place. A hill that would overhang the one below goes back in the box."""
        at, shapes = complex(self.places[place]), list[Shape]()
        for piece in movable.pieces:
            shape = self._collection.lay(piece, self._board, (at.real, at.imag), int(self.turns[turn]))
            if not shapes or shapes[-1].geometry.contains(shape.geometry):
                shapes.append(shape)
        return shapes
