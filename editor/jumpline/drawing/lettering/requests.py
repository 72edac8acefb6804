"""Which things on a map want a name, and where each would like it."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter

import numpy as np
import shapely

from jumpline.drawing.lettering import names, spots
from jumpline.drawing.lettering.names import Wording, blocks_of
from jumpline.drawing.lettering.spots import Spots
from jumpline.drawing.room import overlaps
from jumpline.model.entities import Area, Label, Lettered, Objective, Shape, places_of
from jumpline.model.geometry import Bounds, Floats, Geometry, Point, Polyline, polygons_in, rough
from jumpline.model.memo import by_identity
from jumpline.model.sizes import Sizes
from jumpline.model.stock_names import stock_names
from jumpline.model.view import View

MOST_NAMES = 500  # more could not be read, and would slow every edit
MANY_SHAPES = 1000  # on a map of more, what lies under a name is too small to matter
_CLOSE, _STANDING_OFF = (0.1,), (1.0, 2.0, 3.2)


@dataclass(frozen=True)
class Request:
    """For a name beside a piece."""

    thing: Lettered
    wording: Wording
    site: Bounds

    def choices(self) -> Iterator[Spots]:
        """Each lot is tried only if there is no room in the one before."""
        yield spots.beside(self.wording, self.site, _CLOSE)
        yield spots.beside(self.wording, self.site, _STANDING_OFF)

    def pinned(self, at: Point) -> Spots:
        return spots.level(blocks_of(self.wording)[:1], np.array([at]), np.zeros(1), self.site)


@dataclass(frozen=True)
class AreaRequest(Request):
    area: shapely.Polygon  # its largest part on the board
    path: Polyline | None = None
    at_the_top: bool = False  # a zone's name leaves the middle to its units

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

    def choices(self) -> Iterator[Spots]:
        size, (west, north, east, south) = self.wording.size, self.area.bounds
        best = (self.area.centroid.x, north + size) if self.at_the_top else self._middle
        if not self.path:
            yield spots.inside(self.wording, self.area, best, wholly=True)
        if self._course:
            yield from spots.along(self.wording, *self._course)
        is_large = min(east - west, south - north) > 5 * size
        if is_large:
            yield spots.inside(self.wording, self.area, best, wholly=False)
        yield from super().choices()

    @property
    def _middle(self) -> Point:
        """Its centre, unless that is close to its border."""
        (x, y), rim = shapely.maximum_inscribed_circle(self.area, self.wording.size / 4).coords
        centre = self.area.centroid
        is_deep = self.area.contains(centre) and self.area.boundary.distance(centre) > 0.6 * math.dist((x, y), rim)
        return (centre.x, centre.y) if is_deep else (x, y)

    def pinned(self, at: Point) -> Spots:
        size, point = self.wording.size, shapely.Point(at)
        is_near = self.area.dwithin(point, 2 * size)
        if is_near and self.path and self._course:
            for found in spots.along(self.wording, *self._course, at):
                if math.dist(found.name(0).at, at) < size and found.costs[0] < math.inf:
                    return found
        x, y = shapely.shortest_line(self.area, point).coords[0]
        return super().pinned(at)._replace(site=None if is_near else (x, y, x, y))


@by_identity(lambda view: (view.labels, view.objectives))
def _written(view: View) -> dict[str, list[Point]]:
    """Where labels and objectives already say each text."""
    found: dict[str, list[Point]] = {}
    things: list[Label | Objective] = [*view.labels, *view.objectives]
    for thing in things:
        found.setdefault(view.title_of(thing).casefold(), []).append(thing.at)
    return found


def is_lettered(view: View, thing: Lettered) -> bool:
    """Left to itself, terrain is not lettered as a mere "House", nor with what is already written beside it."""
    if thing.show_name is not None or not isinstance(thing, Shape):
        return thing.show_name is not False
    twins, reach = _written(view).get(thing.name.casefold()), 60 * Sizes.of(view.board).dot
    return thing.name not in stock_names() and not (twins and thing.geometry.dwithin(shapely.MultiPoint(twins), reach))


@by_identity(lambda view: (view.terrain,))
def _boxes_of_terrain(view: View) -> Floats:
    return np.array([shape.bounds for shape in view.terrain])


def _in_sight(view: View, area: Area, finest: float) -> Geometry:
    """Less the terrain that is painted over it, where its name would seem to be that terrain's."""
    whole = rough(area.geometry, finest)
    if area.is_path or len(view.terrain) > MANY_SHAPES:
        return whole
    place = places_of(view.terrain, {area.uid})[0] + 1
    over = itertools.compress(view.terrain[place:], overlaps(np.array(area.bounds), _boxes_of_terrain(view)[place:]))
    rest = whole - shapely.union_all(
        [rough(each.geometry, finest) for each in over if not view.types[each.type].relief]
    )
    return rest if rest.area > 0.1 * whole.area else whole


def requests_of(view: View, only: frozenset[int] | None = None) -> list[Request]:
    """The most important first."""
    sizes, board = Sizes.of(view.board), shapely.box(0, 0, view.board.width, view.board.height)
    found: list[Request] = []

    def wanted(thing: Lettered) -> bool:
        return len(found) < MOST_NAMES and (only is None or thing.uid in only) and is_lettered(view, thing)

    def add_area(
        area: Lettered, wording: Wording, whole: Geometry, path: Polyline | None = None, *, at_the_top: bool = False
    ) -> None:
        if parts := polygons_in(whole & board) or (polygons_in(whole) if at_the_top else []):
            part = max(parts, key=attrgetter("area"))
            west, north, east, south = site = part.bounds
            if part.area < 0.5 * (east - west) * (south - north):  # its box would say little of where it is
                x, y = part.representative_point().coords[0]
                site = (x - wording.size / 2, y - wording.size / 2, x + wording.size / 2, y + wording.size / 2)
            found.append(AreaRequest(area, wording, site, part, path, at_the_top))

    for objective in filter(wanted, view.objectives):
        found.append(Request(objective, names.objective_wording(view, objective, sizes), objective.boxes(sizes)[0]))
    for entry in filter(wanted, view.entries):
        found.append(Request(entry, names.entry_wording(view, entry, sizes), entry.boxes(sizes)[0]))
    for unit in filter(wanted, view.units):
        if site := unit.name_site(sizes):
            found.append(Request(unit, names.unit_wording(view, unit, sizes), site))
    for zone in filter(wanted, view.zones):
        add_area(zone, names.sign_wording(view, zone, sizes), rough(zone.geometry, sizes.dot), at_the_top=True)
    for arrow in filter(wanted, filter(attrgetter("name"), view.arrows)):
        add_area(arrow, names.sign_wording(view, arrow, sizes), arrow.footprint_on(sizes), arrow.course)
    for symbol in filter(wanted, filter(attrgetter("name"), view.symbols)):
        found.append(Request(symbol, names.symbol_wording(view, symbol, sizes), symbol.boxes(sizes)[0]))
    for shape in filter(wanted, filter(attrgetter("name"), view.terrain)):
        add_area(shape, names.terrain_wording(view, shape, sizes), _in_sight(view, shape, sizes.dot), shape.course)
    return found
