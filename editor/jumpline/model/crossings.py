"""Where ways cross water, and what each bridge or ford lies across."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import shapely
from shapely.ops import substring

from jumpline.model.board import Board
from jumpline.model.content import Content
from jumpline.model.entities import Shape
from jumpline.model.geometry import (
    EPSILON,
    NOWHERE,
    Geometry,
    Point,
    Polyline,
    ahead,
    bearing,
    direction,
    grow_box,
    is_dense,
    polygons_in,
)
from jumpline.model.memo import by_identity
from jumpline.model.terrain_types import BUILT_IN, TerrainType

# These are looks, so that an author's own type counts as the built-in one that it is drawn like.
SPANS = ("bridge", "ford")
ROADS = ("road", "track", "sunken_road", "railway")
WAYS = (*ROADS, "causeway")
BUILT_UP = ("building", "town", "ruin", "bunker")
_HOLLOWS = ("ditch", "trench", "cliff", "rocks", "sand", "embankment", "river", "stream", "sea", "pond", "marsh")
_FIELDS = ("woods", "orchard", "vineyard", "crops", "ploughed")
_WIDER = 1.18  # a bridge than its road
_LEAST_ANGLE = 35  # degrees between a bridge and a way that goes under it


def drawn_as(kind: TerrainType) -> str:
    return kind.look or kind.id


def is_water(kind: TerrainType) -> bool:
    return kind.water is not None and drawn_as(kind) not in SPANS


def is_obstacle(kind: TerrainType) -> bool:
    """Whether it is worth a bridge. An author's own type may be anything, such as a gorge or a dry river bed."""
    look = drawn_as(kind)
    is_own = kind.id not in BUILT_IN and look not in (*SPANS, *WAYS, *BUILT_UP, *_FIELDS, "hill")
    return is_water(kind) or look in _HOLLOWS or is_own


class Crossing(NamedTuple):
    """A stretch of a line that lies over something, between two distances along the line."""

    line: shapely.LineString
    start: float
    end: float
    width: float
    over: Geometry

    @property
    def stretch(self) -> Geometry:
        return substring(self.line, self.start, self.end)

    @property
    def middle(self) -> Point:
        return self._at((self.start + self.end) / 2)

    @property
    def heading(self) -> float:
        return bearing(self._at(self.start), self._at(self.end))

    @property
    def goes_through(self) -> bool:
        """Whether the line comes from one bank and goes on from the other."""
        return self.start > EPSILON and self.end < self.line.length - EPSILON

    @property
    def length(self) -> float:
        """From bank to bank for the way's whole width, which is more on a slant."""
        reach = (self.end - self.start) / 2 + self.width
        ends = [ahead(self.middle, self.heading, each) for each in (-reach, reach)]
        strip = shapely.LineString(ends).buffer(self.width / 2, cap_style="flat")
        wet = min(polygons_in(strip & self.over), key=shapely.Point(self.middle).distance, default=None)
        along = np.ptp(shapely.get_coordinates(wet) @ direction(self.heading)) if wet else 0
        return max(float(along), self.end - self.start)

    @property
    def is_bent(self) -> bool:
        """Whether a straight bridge would not do."""
        return len(self.stretch.simplify(self.width / 4).coords) > 2

    def path_over(self, overhang: float) -> Polyline:
        """The line from bank to bank, and so much further on each side."""
        middle, reach = (self.start + self.end) / 2, self.length / 2 + overhang
        line = substring(self.line, max(middle - reach, 0), middle + reach).simplify(self.width / 20)
        return Polyline(shapely.get_coordinates(line).round(3))

    def _at(self, distance: float) -> Point:
        x, y = self.line.interpolate(distance).coords[0]
        return x, y


def spine_of(shape: Shape) -> shapely.LineString:
    """The middle line of a path, or the long axis of an outline."""
    if shape.path:
        return shapely.LineString(shape.course.array)
    corners = shapely.get_coordinates(shapely.oriented_envelope(shape.geometry))[:4]
    middles = (corners + np.roll(corners, 1, axis=0)) / 2
    return shapely.LineString(max(middles[::2], middles[1::2], key=lambda ends: math.dist(*ends)))


def _stretches(line: shapely.LineString, over: Geometry) -> list[tuple[float, float]]:
    parts = shapely.get_parts(line & over)
    found = []
    for part in shapely.get_parts(shapely.line_merge(shapely.MultiLineString([each for each in parts if each.length]))):
        middle = line.project(part.interpolate(0.5, normalized=True))
        found.append((max(middle - part.length / 2, 0), min(middle + part.length / 2, line.length)))
    return sorted(found)


def crossings_along(line: shapely.LineString, width: float, over: Geometry) -> list[Crossing]:
    """Each stretch of a line that lies over an area, in order."""
    if is_dense(over):  # a long coast would be gone through for every road
        near = shapely.clip_by_rect(over, *grow_box(line.bounds, 2 * width + 1))
        over = shapely.make_valid(near, method="structure", keep_collapsed=False)
    return [Crossing(line, start, end, width, over) for start, end in _stretches(line, over)]


def crossings_of(way: Shape, obstacle: Shape) -> list[Crossing]:
    """Each stretch of a way that lies over an obstacle. A way that is painted has no line, so it goes straight over."""
    if way.path:
        return crossings_along(spine_of(way), way.width or 0, obstacle.geometry)
    found = []
    for under in crossings_along(spine_of(obstacle), 0, way.geometry) if obstacle.path else ():
        ends = [ahead(under.middle, under.heading + turn, obstacle.width or 0) for turn in (-90, 90)]
        found += crossings_along(shapely.LineString(ends), under.end - under.start, obstacle.geometry)
    return found


def span_over(crossing: Crossing, type: str) -> Shape:
    """Make a bridge or a ford that fits a crossing. A bridge rests on the banks, and a ford only reaches them."""
    path = crossing.path_over(crossing.width * (0.4 if type == "bridge" else 0.05))
    return Shape(type=type, path=path, width=float(f"{crossing.width * _WIDER:.3g}"))


class Network:
    """A map's ways, obstacles, bridges and fords, indexed by place."""

    def __init__(self, scenario: Content) -> None:
        self.types, self.board = scenario.types, scenario.board
        self.span_types, self.way_types = self._drawn_as(SPANS), self._drawn_as(WAYS)
        self.obstacle_types = {id for id, kind in self.types.items() if is_obstacle(kind)}
        wanted = self.span_types | self.way_types | self.obstacle_types
        self.shapes = [each for each in scenario.terrain if each.type in wanted and not each.geometry.is_empty]
        self.spans = [each for each in self.shapes if each.type in self.span_types]
        self._index = shapely.STRtree([each.geometry for each in self.shapes])

    def _drawn_as(self, looks: Sequence[str]) -> set[str]:
        return {id for id, kind in self.types.items() if drawn_as(kind) in looks}

    def touching(self, geometry: Geometry, types: Collection[str], reach: float = EPSILON) -> list[Shape]:
        """The shapes of these types within reach of a geometry, from the bottom to the top."""
        near = (self.shapes[index] for index in sorted(self._index.query(geometry, "dwithin", reach).tolist()))
        return [each for each in near if each.type in types]

    def crossed_by(self, span: Shape) -> list[Shape]:
        """What a bridge or a ford lies across, with what most needs it first: deep water, then a path, then the top."""
        spine = spine_of(span)
        found = self.touching(spine if span.path else span.geometry, self.obstacle_types)
        found.sort(key=lambda each: (self.types[each.type].water == "deep", each.is_path))
        if drawn_as(self.types[span.type]) == "ford":
            return found[::-1]
        inner = substring(spine, 0.1, 0.9, normalized=True)
        return found[::-1] + [way for way in self.touching(inner, self.way_types) if _goes_under(way, span)]


def _goes_under(way: Shape, span: Shape) -> bool:
    spine = Polyline(spine_of(span).coords)
    heading = bearing(spine[0], spine[-1])
    passes = crossings_of(way, span) if way.path else []
    return any(each.goes_through and abs((each.heading - heading + 90) % 180 - 90) > _LEAST_ANGLE for each in passes)


@by_identity(lambda scenario: (scenario.terrain, scenario.terrain_types, scenario.board))
def network_of(scenario: Content) -> Network:
    """The scenario's network, which is kept while its map stays the same."""
    return Network(scenario)


class Wetting(NamedTuple):
    """A place where a way is in water, with nothing to carry it."""

    way: Shape
    water: Shape
    crossing: Crossing
    at: Point
    is_under: bool  # the water is on top, and so bars the way


def _ground_shape(board: Board) -> Shape:
    corners = shapely.get_coordinates(shapely.box(0, 0, board.width, board.height))[:4]
    return Shape(type=board.ground, outline=Polyline(corners))


def unbridged(scenario: Content, waters: Collection[str], only: Collection[int] | None = None) -> Iterator[Wetting]:
    """Find where ways are in water of these types. With `only`, the way or the water must be among those uids."""
    network, types = network_of(scenario), scenario.types
    ground = _ground_shape(scenario.board)
    wet = [each for each in (ground, *network.shapes) if each.type in waters]
    pairs = [
        (way, water)
        for water in wet
        for way in network.touching(water.geometry, network.way_types)
        if only is None or way.uid in only or water.uid in only
    ]
    if not pairs:
        return
    stack = [each for each in (ground, *scenario.terrain) if not types[each.type].relief]
    levels = {each.uid: level for level, each in enumerate(stack)}
    index = shapely.STRtree([each.geometry for each in stack])

    def covers(shape: Shape, water: Shape) -> bool:
        """Whether it takes the place of the water. Other water that lies on top answers for itself."""
        look = drawn_as(types[shape.type])
        return look in SPANS or (levels[shape.uid] > levels[water.uid] and look not in ROADS)

    for way, water in pairs:
        for crossing in crossings_of(way, water):
            if _is_landing(network, way, crossing):
                continue
            stretch = crossing.stretch
            near = (stack[level] for level in index.query(stretch, "intersects").tolist())
            cover = [each for each in near if covers(each, water)]
            areas = [each.geometry for each in cover]
            bare = (stretch & ground.geometry).difference(shapely.union_all([NOWHERE, *areas]))
            is_spanned = any(drawn_as(types[each.type]) in (*SPANS, "causeway") for each in cover)
            if _is_in_the_water(crossing, bare.length, is_spanned):
                longest = max(shapely.get_parts(bare), key=lambda each: each.length)
                x, y = longest.interpolate(0.5, normalized=True).coords[0]
                yield Wetting(way, water, crossing, (x, y), levels.get(way.uid, 0) < levels[water.uid])


def _is_in_the_water(crossing: Crossing, bare: float, is_spanned: bool) -> bool:
    """Whether the length with nothing to carry it is more than a bridge's short end, or a graze of the bank."""
    length = crossing.end - crossing.start
    depth = crossing.over.boundary.distance(shapely.Point(crossing.middle))
    is_clear_of_the_bank = depth > min(length / 5, crossing.width / 2)
    return is_clear_of_the_bank and bare > min(length / (2 if is_spanned else 6), 1.5 * crossing.width)


def _is_landing(network: Network, way: Shape, crossing: Crossing) -> bool:
    """Whether the way only ends at the water, as at a quay or a ferry, and no other carries on from there."""
    if crossing.goes_through or not way.path or crossing.end - crossing.start > 3 * crossing.width:
        return False
    end = shapely.Point(way.path[0 if crossing.start <= EPSILON else -1])
    return all(each is way for each in network.touching(end, network.way_types, crossing.width / 4))
