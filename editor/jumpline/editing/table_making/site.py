"""A table while it is being laid: what lies on it, where there is room, and where it is bare.

It works in centimetres on the table, so a seed gives the same table at any scale. A place is a complex number,
x + yj, and a direction is one of length 1.
"""

import cmath
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar, get_args

import numpy as np
import shapely

from jumpline.editing.table_making.stock import LINES, Item, Points, Role, Stock, role_on_the_map
from jumpline.model.board import Board, grid_of_kind
from jumpline.model.collection import Collection
from jumpline.model.crossings import spine_of
from jumpline.model.entities import Shape
from jumpline.model.geometry import DIGITS, Flags, Floats, Geometry, Polyline, rough
from jumpline.model.terrain_types import TerrainType

T = TypeVar("T")
WATERS: tuple[Role, ...] = ("river", "stream")
WAYS: tuple[Role, ...] = ("road", "track")
HAIR = 0.02  # left between pieces that abut, so that rounding makes no overlap
_USUAL_AREA = 180 * 120
_SPOTS = 600  # at which bareness is measured
_BATCH = 24
_MOST_LINES = 24


def xy(points: Any) -> Floats:
    return np.array(points, complex, order="C")[..., None].view(float)


def points_of(geometry: Any) -> Points:
    return np.asarray(shapely.get_coordinates(geometry) @ (1, 1j))


def unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 1


@dataclass(eq=False)
class Laid:
    """Something on the table. A road or a river of many sections is one of these."""

    role: Role
    area: Geometry
    spine: shapely.LineString | None = None
    width: float = 0
    at: complex = 0
    way: complex = 1
    is_kept: bool = False
    is_piece: bool = True  # and not drawn by hand
    is_tile: bool = False

    @cached_property
    def length(self) -> float:
        return self.spine.length if self.spine else 0


class Site:
    """A table, the boxes beside it, and the dice."""

    def __init__(
        self, collection: Collection, board: Board, types: Mapping[str, TerrainType], dice: np.random.RandomState
    ) -> None:
        self.collection, self.board, self.types, self.dice = collection, board, types, dice
        self.stock = Stock(collection, board, types, dice)
        self.metres = board.scale / 100  # to a centimetre
        self.width, self.height = board.width / self.metres, board.height / self.metres
        self.area = self.width * self.height
        self.tables = self.area / _USUAL_AREA
        self.span = min(math.sqrt(self.tables), 1.5)  # by which distances between things are multiplied
        grid = grid_of_kind(board.grid, board.cell / self.metres, self.width, self.height)
        self.hexes = grid if grid.on_mat else None
        self.laid: list[Laid] = []
        self.shapes: list[tuple[Role, Shape]] = []
        self.notes: list[str] = []
        self._index: shapely.STRtree | None = None
        across, down = (
            np.linspace(0, side, max(3, min(_SPOTS, round(side * math.sqrt(_SPOTS / self.area)))) + 2)[1:-1]
            for side in (self.width, self.height)
        )
        self.spots: Points = (across + 1j * down[:, None]).ravel()
        self.bareness: Floats = 1.3 * self.from_edge(self.spots) + 5 * self.span

    def chance(self, chance: float) -> bool:
        return bool(self.dice.random_sample() < chance)

    def about(self, amount: float) -> int:
        """A whole number that is this much on average."""
        return int(amount + self.dice.random_sample())

    def one_of(self, things: Sequence[T], weights: Sequence[float] | None = None) -> T:
        chances = None if weights is None else np.divide(weights, sum(weights))
        return things[int(self.dice.choice(len(things), p=chances))]

    def any_way(self, count: int) -> Points:
        return np.exp(1j * self.dice.uniform(0, math.tau, count))

    def inside(self, low: float, high: float) -> complex:
        """A place between these shares of the width and of the height."""
        x, y = self.dice.uniform(low, high, 2)
        return complex(x * self.width, y * self.height)

    def from_edge(self, points: Any) -> Floats:
        x, y = np.real(points), np.imag(points)
        return np.asarray(np.minimum(np.minimum(x, self.width - x), np.minimum(y, self.height - y)))

    def all_of(self, *roles: Role) -> list[Laid]:
        return [each for each in self.laid if each.role in roles]

    def near(self, geometry: Any, reach: float, *roles: Role) -> list[Laid]:
        """What lies within reach of a geometry: of these roles, or of any."""
        found = (self.laid[n] for n in sorted(self._tree().query(geometry, "dwithin", reach).tolist()))
        return [each for each in found if not roles or each.role in roles]

    def lines(self, *roles: Role) -> list[Laid]:
        """The roads or waters that have a course. Of a drawn map's hundreds, only the longest shape the rest."""
        found = [each for each in self.all_of(*roles) if each.spine is not None]
        return sorted(found, key=lambda each: -each.length)[:_MOST_LINES]

    def _tree(self) -> shapely.STRtree:
        self._index = self._index or shapely.STRtree([each.area for each in self.laid])
        return self._index

    def checkpoint(self) -> Callable[[], None]:
        """A function that puts back in the boxes all that is laid from now on."""
        laid, shapes, bareness = len(self.laid), len(self.shapes), self.bareness
        left = [(item, item.left) for item in self.stock.of(*get_args(Role))]

        def go_back() -> None:
            del self.laid[laid:], self.shapes[shapes:]
            self.bareness, self._index = bareness, None
            for item, amount in left:
                item.left = amount

        return go_back

    def covered_by(self, *roles: Role) -> float:
        return sum(each.area.area for each in self.all_of(*roles))

    def centrality(self, points: Points) -> Floats:
        """1 in the middle of the table, falling to about a half in its corners."""
        off = (points.real / self.width - 0.5) ** 2 + (points.imag / self.height - 0.5) ** 2
        return np.asarray(1 / (1 + 2.2 * off))

    def barest(self, among: Flags | None = None) -> complex:
        """One of the places that are furthest from everything, and rather in the middle than in a corner."""
        score = self.bareness * self.centrality(self.spots) ** 0.5 * self.dice.uniform(0.8, 1, len(self.spots))
        return complex(self.spots[(score if among is None else score * among).argmax()])

    def give_up_on(self, at: complex) -> None:
        """Stops a place from counting as bare, since nothing would go there."""
        self.bareness = np.minimum(self.bareness, np.abs(self.spots - at) + 0.4 * self.bareness)

    def keep(self, shape: Shape) -> None:
        role = role_on_the_map(shape, self.types[shape.type])
        area = shapely.transform(rough(shape.geometry, 0.001), lambda points: points / self.metres)
        if role == "ground" and not shape.piece:
            return
        spine = shapely.transform(spine_of(shape), lambda points: points / self.metres)
        start, end = points_of(spine)[[0, -1]]
        is_line = role == "span" or (role in LINES and (shape.is_path or bool(shape.piece)))
        width = area.area / max(spine.length, HAIR)
        laid = Laid(role, area, spine if is_line else None, width, (start + end) / 2, unit(end - start))
        self.add(replace(laid, is_kept=True, is_piece=bool(shape.piece)))

    def leave_clear(self, ground: Geometry) -> None:
        """Lets nothing be laid on some ground, given in metres."""
        area = shapely.transform(ground, lambda points: points / self.metres)
        self.add(Laid("other", area, None, 0, complex(points_of(area.centroid)[0]), 1, True))

    def add(self, laid: Laid) -> Laid:
        """Takes up room, and makes the ground round it less bare. A road does little for that."""
        self.laid.append(laid)
        self._index = None
        if (laid.role in (*WATERS, *WAYS, "railway") or laid.is_kept) and laid.area.length > 30:
            away = shapely.distance(shapely.points(xy(self.spots)), laid.area.simplify(1, preserve_topology=False))
        else:
            own, spots = (points_of(laid.area) - laid.at) / laid.way, (self.spots - laid.at) / laid.way
            away = np.hypot(*np.maximum(np.abs(xy(spots)) - 0.9 * np.abs(xy(own)).max(0), 0).T)
        extra = {"road": 9, "track": 9, "railway": 9, "river": 6, "stream": 8, "boundary": 3}.get(laid.role, 0)
        self.bareness = np.fmin(self.bareness, away + extra * self.span)
        return laid

    @cached_property
    def rows(self) -> Points:
        """The six directions in which hexes lie in rows."""
        assert self.hexes
        return np.asarray(-1j * np.exp(1j * np.radians(self.hexes.headings)))

    @cached_property
    def grain(self) -> complex:
        """The row of hexes with which all fields lie: the one that the roads follow most."""
        steps = np.concatenate([[1], *(np.diff(points_of(each.spine)) for each in self.lines(*WAYS))])
        along = (np.abs(steps) * np.cos(np.angle(steps / self.rows[:3, None])) ** 8).sum(axis=1)
        return complex(self.rows[along.argmax()])

    def on_hex_lines(self, at: Any, way: complex) -> Points:
        """The nearest places where a straight line along a row, and one across it, both keep to the hexes.

        Along a row, such lines go through the centres or halve the hexsides between two rows. Across it, they go
        along hexsides and through centres by turns.
        """
        origin, step = self.on_the_grid(np.zeros(1, complex), self.rows[:1])[0][0], self.hex_step
        own = (at - origin) / way
        own = np.round(own.real / step.real) * step.real + 1j * np.round(own.imag / step.imag) * step.imag
        return np.asarray(origin + own * way)

    @property
    def hex_step(self) -> complex:
        """How far apart those lines are, along a row and across it."""
        assert self.hexes
        return self.hexes.size * complex(1 / 2, math.sqrt(3) / 4)

    def are_near(self, at: Points, reach: float, role: Role) -> Flags:
        """Whether each place is within reach of something of a role."""
        own, other = self._tree().query(shapely.points(xy(at)), "dwithin", reach)
        found = np.zeros(len(at), bool)
        found[own[np.array([self.laid[n].role == role for n in other], bool)]] = True
        return found

    def clear_of_all(self, at: Points, reach: float) -> Points:
        """Those of these places that are so far from the edge and from everything."""
        at = at[self.from_edge(at) >= reach]
        return np.delete(at, self._tree().query(shapely.points(xy(at)), "dwithin", reach)[0])

    def on_the_grid(self, at: Points, ways: Points, *, tile: bool = False) -> tuple[Points, Points]:
        """On hexes, the nearest centres, and the nearest directions that run with the grid."""
        if not self.hexes:
            return at, ways
        step = math.pi / (3 if tile else 6)
        return at - self.hexes.from_centres(xy(at)) @ (1, 1j), np.exp(1j * step * np.round(np.angle(ways) / step))

    def free(self, outlines: Points, gap: float, *, climbs: bool = False, on_tiles: bool = False) -> Iterator[int]:
        """The numbers of the outlines that are on the table and clear of all else. What `climbs` may be on a hill.

        A hedge along hexsides is `on_tiles`, since it stands on the rims of those on each side.
        """
        inside = np.flatnonzero(self.from_edge(outlines).min(axis=1) >= HAIR / 2)
        index = self._tree()
        for start in range(0, len(inside), _BATCH):
            batch = inside[start : start + _BATCH]
            polygons = np.asarray(shapely.polygons(xy(outlines[batch])))
            own, other = index.query(polygons, "dwithin", gap) if gap else index.query(polygons, "intersects")
            blocks = np.array([not (on_tiles and self.laid[n].is_tile) for n in other], bool)
            if climbs and (on := blocks & np.array([self.laid[n].role == "hill" for n in other], bool)).any():
                blocks[on] = ~shapely.contains(index.geometries[other[on]], polygons[own[on]])
            yield from np.delete(batch, own[blocks]).tolist()

    def place(
        self, item: Item, at: Any, ways: Any, gap: float, *, climbs: bool = False, snaps: bool = True
    ) -> Laid | None:
        """Lays a rigid piece at the first of these places where it has room."""
        assert item.outline is not None
        at, ways = np.broadcast_arrays(np.atleast_1d(at), ways)
        if item.left < 1 or not len(at):
            return None
        if snaps:
            at, ways = self.on_the_grid(at, ways, tile=item.is_tile)
        outline = item.outline
        if item.is_tile:  # tiles abut
            outline, gap = points_of(shapely.Polygon(xy(outline)).buffer(-HAIR, join_style="mitre")), 0
        for n in self.free(at[:, None] + ways[:, None] * outline, gap, climbs=climbs, on_tiles=item.role == "boundary"):
            area = shapely.Polygon(xy(at[n] + ways[n] * item.outline))
            self.take(item, complex(at[n]), complex(ways[n]))
            return self.add(
                Laid(item.role, area, None, item.depth, complex(at[n]), complex(ways[n]), is_tile=item.is_tile)
            )
        return None

    def take(self, item: Item, at: complex, way: complex) -> None:
        """Takes a rigid piece from the box, and makes its shape."""
        item.left -= 1
        middle, turn = (at + item.shift * way) * self.metres, math.degrees(cmath.phase(way * item.turn))
        self.shapes.append((item.role, self.collection.lay(item.piece, self.board, (middle.real, middle.imag), turn)))

    def take_along(self, item: Item, course: Points) -> None:
        """Takes a length from the box, and makes its shape."""
        item.left -= float(np.abs(np.diff(course)).sum()) + HAIR / 4
        path = Polyline((xy(course) * self.metres).round(DIGITS if self.hexes else 3))
        self.shapes.append((item.role, self.collection.lay_along(item.piece, self.board, path)))
