"""Which things on a map want a name, and where each would like it."""

import copy
import itertools
import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np
import shapely

from jumpline.drawing.lettering import names, spots
from jumpline.drawing.lettering.names import Wording, blocks_of
from jumpline.drawing.lettering.spots import Spots
from jumpline.drawing.room import overlaps
from jumpline.drawing.style import look_name, look_of
from jumpline.model.entities import (
    Arrow,
    Division,
    Entity,
    Entry,
    Label,
    Lettered,
    Named,
    Objective,
    Picture,
    Section,
    Shape,
    Side,
    Symbol,
    Unit,
    Zone,
)
from jumpline.model.geometry import Bounds, Geometry, Point, Polyline, grow_box, polygons_in, rough, square_round
from jumpline.model.memo import by_identity
from jumpline.model.sizes import Sizes
from jumpline.model.stock_names import stock_names
from jumpline.model.view import View

MOST_NAMES = 500  # more could not be read, and would slow every edit
MANY_SHAPES = 1000  # on a map of more, what lies under a name is too small to matter
_FIELD_WORKS = ("trench", "wire", "ruin", "minefield")
# Gaps between a thing and its name, in heights of the type.
_CLOSE = (0.1,)
_STANDING_OFF = (1.0, 2.0, 3.2)


@dataclass(frozen=True)
class Request:
    """A name that wants a place beside a piece, whose box is `site`."""

    thing: Lettered
    wording: Wording
    site: Bounds
    covered_by: tuple[Shape, ...] = field(default=(), kw_only=True)  # the terrain that may be painted over it

    @cached_property
    def reach(self) -> Bounds:
        """The box outside which nothing has any bearing on where the name goes."""
        return grow_box(self.site, 2 * blocks_of(self.wording)[0].half[0] + 6 * self.wording.size)

    def choices(self) -> Iterator[Spots]:
        """The lots of spots to try, each only if there is no room in the one before.

        They are worked out when first asked for, and kept for the next edit.
        """
        return copy.copy(self._kept_lots)

    @cached_property
    def _kept_lots(self) -> Iterator[Spots]:
        return itertools.tee(self._lots(), 1)[0]

    def _lots(self) -> Iterator[Spots]:
        yield spots.beside(self.wording, self.site, _CLOSE)
        yield spots.beside(self.wording, self.site, _STANDING_OFF)

    def spot_at(self, at: Point) -> Spots:
        """The one spot for a name that the author has put at a point."""
        return spots.level(blocks_of(self.wording)[:1], np.array([at]), np.zeros(1), self.site)


class _Course(NamedTuple):
    line: shapely.LineString
    width: float


@dataclass(frozen=True)
class AreaRequest(Request):
    """A name that wants a place inside an area or along a path, and failing that beside it."""

    area: shapely.Polygon  # its largest part on the board
    path: Polyline | None = None
    at_the_top: bool = False  # a zone's name leaves the middle to its units

    @cached_property
    def reach(self) -> Bounds:
        beside = self._course.width if self._course else 0
        return grow_box(
            self.area.bounds,
            beside + 2 * blocks_of(self.wording)[0].half[0] + (20 if self.path else 7) * self.wording.size,
        )

    @cached_property
    def _course(self) -> _Course | None:
        """The centre line and width of a path, or of an outline that is nearly a strip."""
        if self.path:
            line = shapely.LineString(self.path.array).simplify(self.wording.size / 8)
            parts = shapely.get_parts(shapely.clip_by_rect(line, *self.area.bounds))
            longest = max(parts, key=attrgetter("length"), default=None)
            return _Course(longest, self.area.area / longest.length) if longest else None
        corners = shapely.get_coordinates(shapely.oriented_envelope(self.area))
        short, long = sorted((corners[1] - corners[0], corners[2] - corners[1]), key=lambda side: math.hypot(*side))
        middle = (corners[0] + corners[2]) / 2
        width, length = math.hypot(*short), math.hypot(*long)
        is_strip = length > 3 * width and self.area.area > 0.7 * length * width
        return _Course(shapely.LineString([middle - long / 2, middle + long / 2]), width) if is_strip else None

    def _lots(self) -> Iterator[Spots]:
        size = self.wording.size
        west, north, east, south = self.area.bounds
        if not self.path:
            yield spots.inside(self.wording, self.area, self._best_point, wholly=True)
        yield from self._lots_along()
        is_large = min(east - west, south - north) > 5 * size
        if is_large:
            yield spots.inside(self.wording, self.area, self._best_point, wholly=False)
        yield from super()._lots()

    def _lots_along(self, at: Point | None = None) -> Iterator[Spots]:
        """Along its course; or, if that winds too tightly for words, beside the belt of its bends."""
        if self._course:
            yield from spots.along(self.wording, *self._course, at)
            if self.path:
                yield from spots.along(self.wording, *self._trend, at, may_cover=False)

    @cached_property
    def _trend(self) -> _Course:
        assert self._course
        return _Course(*spots.trend_of(*self._course, self.wording.size))

    @cached_property
    def _best_point(self) -> Point:
        """Where the name would most like to be: at the top, or else at the centre, unless that is near the border."""
        centre = self.area.centroid
        west, north, east, south = self.area.bounds
        if self.at_the_top:
            return centre.x, north + self.wording.size
        depth = self.area.boundary.distance(centre) if self.area.contains(centre) else 0
        if depth > 0.3 * min(east - west, south - north):  # no circle that fits could be much larger
            return centre.x, centre.y
        (x, y), rim = shapely.maximum_inscribed_circle(self.area, self.wording.size / 4).coords
        return (centre.x, centre.y) if depth > 0.6 * math.dist((x, y), rim) else (x, y)

    def spot_at(self, at: Point) -> Spots:
        size, point = self.wording.size, shapely.Point(at)
        is_near = self.area.dwithin(point, 2 * size)
        if is_near and self.path:
            for found in self._lots_along(at):
                if found.ranked and math.dist(found.name(0).at, at) < size:
                    return found
        x, y = shapely.shortest_line(self.area, point).coords[0]
        return super().spot_at(at)._replace(site=None if is_near else (x, y, x, y))


@by_identity(lambda view: (view.labels, view.objectives))
def _texts_on_the_map(view: View) -> dict[str, shapely.MultiPoint]:
    """Where labels and objectives already say each text."""
    found: dict[str, list[Point]] = {}
    things: list[Label | Objective] = [*view.labels, *view.objectives]
    for thing in things:
        found.setdefault(view.title_of(thing).casefold(), []).append(thing.at)
    return {text: shapely.MultiPoint(points) for text, points in found.items()}


def is_lettered(view: View, thing: Lettered) -> bool:
    """Whether a thing's name is to be written on the map.

    Left to itself, terrain is not lettered as a mere "House", nor with what is already written beside it.
    """
    if thing.show_name is not None or not isinstance(thing, Shape):
        return thing.show_name is not False
    if thing.name in stock_names():
        return False
    twins = _texts_on_the_map(view).get(thing.name.casefold())
    return twins is None or not shapely.dwithin(thing.geometry, twins, 60 * Sizes.of(view.board).dot)


@by_identity(lambda view: (view.terrain_types,))
def landmark_types(view: View) -> set[str]:
    """Buildings, bridges and field works, which a name had better not cover."""
    return {id for id, kind in view.types.items() if look_of(kind).shadow > 2 or look_name(kind) in _FIELD_WORKS}


def _is_named_outline(shape: Shape) -> bool:
    return bool(shape.name) and shape.name not in stock_names() and not shape.path


@by_identity(lambda view: (view.terrain, view.terrain_types))
def _painted_over(view: View) -> dict[int, tuple[Shape, ...]]:
    """By the uid of each named outline, the later shapes that may hide part of it."""
    shapes = view.terrain
    if len(shapes) > MANY_SHAPES:
        return {}
    named = [n for n, shape in enumerate(shapes) if _is_named_outline(shape)]
    if not named:
        return {}
    boxes = np.array([shape.bounds for shape in shapes])
    hiding = {id for id, kind in view.types.items() if not kind.relief} - landmark_types(view)
    meets = overlaps(boxes[named], boxes) & (np.arange(len(shapes)) > np.array(named)[:, None])
    return {
        shapes[n].uid: tuple(each for each in itertools.compress(shapes, row) if each.type in hiding)
        for n, row in zip(named, meets.tolist(), strict=True)
    }


def _uncovered_part(shape: Shape, over: tuple[Shape, ...], finest: float) -> Geometry:
    """A shape less the terrain that is painted over it, where its name would seem to be that terrain's."""
    whole = rough(shape.geometry, finest)
    rest = whole - shapely.union_all([rough(each.geometry, finest) for each in over]) if over else whole
    return rest if rest.area > 0.1 * whole.area else whole


def _for_area(
    thing: Lettered, wording: Wording, parts: list[shapely.Polygon], path: Polyline | None = None
) -> AreaRequest | None:
    """A request for the largest of a thing's parts, if it has any."""
    if not parts:
        return None
    part = max(parts, key=attrgetter("area"))
    site = part.bounds
    west, north, east, south = site
    if part.area < 0.5 * (east - west) * (south - north):  # its box would say little of where it is
        x, y = part.representative_point().coords[0]
        site = square_round((x, y), wording.size / 2)
    return AreaRequest(thing, wording, site, part, path)


def _parts_on_board(view: View, area: Geometry) -> list[shapely.Polygon]:
    return polygons_in(area & shapely.box(0, 0, view.board.width, view.board.height))


def _for_objective(view: View, objective: Objective, sizes: Sizes) -> Request:
    return Request(objective, names.objective_wording(view, objective, sizes), objective.boxes(sizes)[0])


def _for_entry(view: View, entry: Entry, sizes: Sizes) -> Request:
    return Request(entry, names.entry_wording(view, entry, sizes), entry.boxes(sizes)[0])


def _for_unit(view: View, unit: Unit, sizes: Sizes) -> Request | None:
    site = unit.name_site(sizes)
    return Request(unit, names.unit_wording(view, unit, sizes), site) if site else None


def _for_zone(view: View, zone: Zone, sizes: Sizes) -> Request | None:
    area = rough(zone.geometry, sizes.dot)
    parts = _parts_on_board(view, area) or polygons_in(area)  # a zone may lie wholly in the margin
    request = _for_area(zone, names.sign_wording(view, zone, sizes), parts)
    return replace(request, at_the_top=True) if request else None


def _for_arrow(view: View, arrow: Arrow, sizes: Sizes) -> Request | None:
    parts = _parts_on_board(view, arrow.footprint_on(sizes))
    return _for_area(arrow, names.sign_wording(view, arrow, sizes), parts, arrow.course)


def _for_symbol(view: View, symbol: Symbol, sizes: Sizes) -> Request:
    return Request(symbol, names.symbol_wording(view, symbol, sizes), symbol.boxes(sizes)[0])


def _for_shape(view: View, shape: Shape, sizes: Sizes) -> Request | None:
    over = _painted_over(view).get(shape.uid, ())
    parts = _parts_on_board(view, _uncovered_part(shape, over, sizes.dot))
    request = _for_area(shape, names.terrain_wording(view, shape, sizes), parts, shape.course)
    return replace(request, covered_by=over) if request else None


# How each kind asks for its name, the most important first. A thing that does not show gets no request.
NAMERS: dict[type[Lettered], Callable[[View, Any, Sizes], Request | None]] = {
    Objective: _for_objective,
    Entry: _for_entry,
    Unit: _for_unit,
    Zone: _for_zone,
    Arrow: _for_arrow,
    Symbol: _for_symbol,
    Shape: _for_shape,
}
# Every other kind, and why.
NOT_NAMED: dict[type[Entity], str] = {
    Side: "it is not on the map",
    Division: "it is not on the map",
    Section: "it is not on the map",
    Picture: "it is only traced over",
    Label: "its text is all that there is of it, and its drawer writes that",
}


def _things_with_names(view: View) -> Iterator[Lettered]:
    for kind in NAMERS:
        things = view.all_of(kind)
        yield from things if issubclass(kind, Named) else filter(attrgetter("name"), things)  # an id will do for a name


def requests_of(view: View, only: frozenset[int] | None = None, earlier: Mapping[int, Request] = {}) -> list[Request]:
    """The requests for a map's names, the most important first.

    `only` limits them to some uids. `earlier` ones, by uid, are used again for what has not changed.
    """
    sizes = Sizes.of(view.board)
    painted_over = _painted_over(view)
    found: list[Request] = []
    for thing in _things_with_names(view):
        if len(found) == MOST_NAMES:
            break
        if (only is None or thing.uid in only) and is_lettered(view, thing):
            request = earlier.get(thing.uid)
            if request is None or request.thing is not thing or request.covered_by != painted_over.get(thing.uid, ()):
                request = NAMERS[type(thing)](view, thing, sizes)
            if request:
                found.append(request)
    return found
