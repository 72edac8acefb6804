"""Which things on a map want a name, and where each would like it."""

import copy
import itertools
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from operator import attrgetter

import numpy as np
import shapely

from jumpline.drawing.lettering import names, spots
from jumpline.drawing.lettering.names import Wording, blocks_of
from jumpline.drawing.lettering.spots import Spots
from jumpline.drawing.room import overlaps
from jumpline.drawing.style import look_name, look_of
from jumpline.model.entities import Arrow, Entry, Label, Lettered, Objective, Shape, Symbol, Unit, Zone
from jumpline.model.geometry import Bounds, Geometry, Point, Polyline, grown, polygons_in, rough, square_round
from jumpline.model.memo import by_identity
from jumpline.model.sizes import Sizes
from jumpline.model.stock_names import stock_names
from jumpline.model.view import View

MOST_NAMES = 500  # more could not be read, and would slow every edit
MANY_SHAPES = 1000  # on a map of more, what lies under a name is too small to matter
_WORKS = ("trench", "wire", "ruin", "minefield")
_CLOSE, _STANDING_OFF = (0.1,), (1.0, 2.0, 3.2)


@dataclass(frozen=True)
class Request:
    """For a name beside a piece."""

    thing: Lettered
    wording: Wording
    site: Bounds

    @cached_property
    def reach(self) -> Bounds:
        """Nothing outside this has any bearing on where the name goes."""
        return grown(self.site, 2 * blocks_of(self.wording)[0].half[0] + 6 * self.wording.size)

    def choices(self) -> Iterator[Spots]:
        """Each lot is tried only if there is no room in the one before. They are kept for the next edit."""
        return copy.copy(self._kept_lots)

    @cached_property
    def _kept_lots(self) -> Iterator[Spots]:
        return itertools.tee(self._lots(), 1)[0]

    def _lots(self) -> Iterator[Spots]:
        yield spots.beside(self.wording, self.site, _CLOSE)
        yield spots.beside(self.wording, self.site, _STANDING_OFF)

    def pinned(self, at: Point) -> Spots:
        return spots.level(blocks_of(self.wording)[:1], np.array([at]), np.zeros(1), self.site)


@dataclass(frozen=True)
class AreaRequest(Request):
    area: shapely.Polygon  # its largest part on the board
    path: Polyline | None = None
    at_the_top: bool = False  # a zone's name leaves the middle to its units
    under: tuple[Shape, ...] = ()  # the terrain that may be painted over it

    @cached_property
    def reach(self) -> Bounds:
        beside = self._course[1] if self._course else 0
        return grown(self.area.bounds, beside + 2 * blocks_of(self.wording)[0].half[0] + 7 * self.wording.size)

    @cached_property
    def _course(self) -> tuple[shapely.LineString, float] | None:
        """The centre line and width of a path, or of an outline that is nearly a strip."""
        if self.path:
            line = shapely.LineString(self.path.array).simplify(self.wording.size / 8)
            parts = shapely.get_parts(shapely.clip_by_rect(line, *self.area.bounds))
            longest = max(parts, key=attrgetter("length"), default=None)
            return longest and (longest, self.area.area / longest.length)
        corners = shapely.get_coordinates(shapely.oriented_envelope(self.area))
        short, long = sorted((corners[1] - corners[0], corners[2] - corners[1]), key=lambda side: math.hypot(*side))
        middle, width, length = (corners[0] + corners[2]) / 2, math.hypot(*short), math.hypot(*long)
        is_strip = length > 3 * width and self.area.area > 0.7 * length * width
        return (shapely.LineString([middle - long / 2, middle + long / 2]), width) if is_strip else None

    def _lots(self) -> Iterator[Spots]:
        size, (west, north, east, south) = self.wording.size, self.area.bounds
        best = cache(lambda: (self.area.centroid.x, north + size) if self.at_the_top else self._middle)
        if not self.path:
            yield spots.inside(self.wording, self.area, best(), wholly=True)
        if self._course:
            yield from spots.along(self.wording, *self._course)
        is_large = min(east - west, south - north) > 5 * size
        if is_large:
            yield spots.inside(self.wording, self.area, best(), wholly=False)
        yield from super()._lots()

    @property
    def _middle(self) -> Point:
        """Its centre, unless that is close to its border."""
        centre, (west, north, east, south) = self.area.centroid, self.area.bounds
        depth = self.area.boundary.distance(centre) if self.area.contains(centre) else 0
        if depth > 0.3 * min(east - west, south - north):  # no circle that fits could be much larger
            return centre.x, centre.y
        (x, y), rim = shapely.maximum_inscribed_circle(self.area, self.wording.size / 4).coords
        return (centre.x, centre.y) if depth > 0.6 * math.dist((x, y), rim) else (x, y)

    def pinned(self, at: Point) -> Spots:
        size, point = self.wording.size, shapely.Point(at)
        is_near = self.area.dwithin(point, 2 * size)
        if is_near and self.path and self._course:
            for found in spots.along(self.wording, *self._course, at):
                if found.ranked and math.dist(found.name(0).at, at) < size:
                    return found
        x, y = shapely.shortest_line(self.area, point).coords[0]
        return super().pinned(at)._replace(site=None if is_near else (x, y, x, y))


@by_identity(lambda view: (view.labels, view.objectives))
def _written(view: View) -> dict[str, shapely.MultiPoint]:
    """Where labels and objectives already say each text."""
    found: dict[str, list[Point]] = {}
    things: list[Label | Objective] = [*view.labels, *view.objectives]
    for thing in things:
        found.setdefault(view.title_of(thing).casefold(), []).append(thing.at)
    return {text: shapely.MultiPoint(points) for text, points in found.items()}


def is_lettered(view: View, thing: Lettered) -> bool:
    """Left to itself, terrain is not lettered as a mere "House", nor with what is already written beside it."""
    if thing.show_name is not None or not isinstance(thing, Shape):
        return thing.show_name is not False
    if thing.name in stock_names():
        return False
    twins = _written(view).get(thing.name.casefold())
    return twins is None or not shapely.dwithin(thing.geometry, twins, 60 * Sizes.of(view.board).dot)


@by_identity(lambda view: (view.terrain_types,))
def landmark_types(view: View) -> set[str]:
    """Buildings, bridges and field works, which a name had better not cover."""
    return {id for id, kind in view.types.items() if look_of(kind).shadow > 2 or look_name(kind) in _WORKS}


@by_identity(lambda view: (view.terrain, view.terrain_types))
def _painted_over(view: View) -> dict[int, tuple[Shape, ...]]:
    """By the uid of each named outline, the later shapes that may hide part of it."""
    shapes = view.terrain if len(view.terrain) <= MANY_SHAPES else ()
    named = [n for n, shape in enumerate(shapes) if shape.name and shape.name not in stock_names() and not shape.path]
    if not named:
        return {}
    boxes = np.array([shape.bounds for shape in shapes])
    hiding = {id for id, kind in view.types.items() if not kind.relief} - landmark_types(view)
    meets = overlaps(boxes[named], boxes) & (np.arange(len(shapes)) > np.array(named)[:, None])
    return {
        shapes[n].uid: tuple(each for each in itertools.compress(shapes, row) if each.type in hiding)
        for n, row in zip(named, meets.tolist(), strict=True)
    }


def _in_sight(shape: Shape, over: tuple[Shape, ...], finest: float) -> Geometry:
    """Less the terrain that is painted over it, where its name would seem to be that terrain's."""
    whole = rough(shape.geometry, finest)
    rest = whole - shapely.union_all([rough(each.geometry, finest) for each in over]) if over else whole
    return rest if rest.area > 0.1 * whole.area else whole


def _for_area(
    view: View, area: Lettered, wording: Wording, whole: Geometry, path: Polyline | None = None
) -> AreaRequest | None:
    board, is_zone = view.board, isinstance(area, Zone)
    parts = polygons_in(whole & shapely.box(0, 0, board.width, board.height)) or (polygons_in(whole) if is_zone else [])
    if not parts:
        return None
    part = max(parts, key=attrgetter("area"))
    west, north, east, south = site = part.bounds
    if part.area < 0.5 * (east - west) * (south - north):  # its box would say little of where it is
        x, y = part.representative_point().coords[0]
        site = square_round((x, y), wording.size / 2)
    return AreaRequest(area, wording, site, part, path, is_zone)


def _request(view: View, thing: Lettered, over: tuple[Shape, ...], sizes: Sizes) -> Request | None:
    match thing:
        case Objective():
            return Request(thing, names.objective_wording(view, thing, sizes), thing.boxes(sizes)[0])
        case Entry():
            return Request(thing, names.entry_wording(view, thing, sizes), thing.boxes(sizes)[0])
        case Unit() if site := thing.name_site(sizes):
            return Request(thing, names.unit_wording(view, thing, sizes), site)
        case Zone():
            return _for_area(view, thing, names.sign_wording(view, thing, sizes), rough(thing.geometry, sizes.dot))
        case Arrow():
            return _for_area(
                view, thing, names.sign_wording(view, thing, sizes), thing.footprint_on(sizes), thing.course
            )
        case Symbol():
            return Request(thing, names.symbol_wording(view, thing, sizes), thing.boxes(sizes)[0])
        case Shape():
            wording = names.terrain_wording(view, thing, sizes)
            request = _for_area(view, thing, wording, _in_sight(thing, over, sizes.dot), thing.course)
            return request and replace(request, under=over)
    return None


def requests_of(view: View, only: frozenset[int] | None = None, earlier: Mapping[int, Request] = {}) -> list[Request]:
    """The most important first. `earlier` ones, by uid, are used again for what has not changed."""
    sizes, found = Sizes.of(view.board), list[Request]()
    named = filter(attrgetter("name"), itertools.chain(view.arrows, view.symbols, view.terrain))
    painted_over = _painted_over(view)
    things: Iterator[Lettered] = itertools.chain(view.objectives, view.entries, view.units, view.zones, named)
    for thing in things:
        if len(found) < MOST_NAMES and (only is None or thing.uid in only) and is_lettered(view, thing):
            over, request = painted_over.get(thing.uid, ()), earlier.get(thing.uid)
            if request is None or request.thing is not thing or getattr(request, "under", ()) != over:
                request = _request(view, thing, over, sizes)
            if request:
                found.append(request)
    return found
