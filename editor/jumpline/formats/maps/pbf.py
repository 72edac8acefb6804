"""OpenStreetMap's packed files, which may hold a whole province. Only what is near the box is kept."""

import itertools
from array import array
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

import osmium
import shapely

from jumpline.formats.archives import Part
from jumpline.formats.maps.map_data import Feature, MapData, MapRequest, Tags, tidy_tags
from jumpline.formats.maps.osm import Elements, as_map_data, is_area_relation
from jumpline.formats.maps.projection import Window
from jumpline.formats.maps.settlements import Settlement, settlements_among
from jumpline.i18n import _
from jumpline.model.geometry import Bounds, Point, grow_box
from jumpline.problems import Problem, file_error
from jumpline.progress import Progress, part_of

_WHOLE_PBF = 3_000_000  # bytes; of a larger one, only one place is read
_ROUND_A_PLACE = 4000  # metres
_BYTES_A_WAY = 60  # roughly, for the progress bar
_MARGIN = 0.01  # degrees
_WKB_HEAD = 18  # hex digits before the first point


class _Course(NamedTuple):
    """Where a way runs."""

    flat: Sequence[float]  # longitudes and latitudes by turns, since most ways are only looked at and passed over
    with_gaps: list[Any] | None = None  # its places, with the ids of the nodes that the file lacks

    @property
    def points(self) -> list[Any]:
        return self.with_gaps or list(zip(self.flat[::2], self.flat[1::2], strict=True))


@contextmanager
def _reading(part: Part) -> Iterator[Any]:
    try:
        yield osmium.io.FileBuffer(part.data, "pbf")
    except (RuntimeError, UnicodeDecodeError) as error:
        raise file_error(part.path, _("This .pbf file is damaged or cut short. Download it again.")) from error


def _tags(thing: Any) -> Tags:
    return tidy_tags((each.k, each.v) for each in thing.tags)


def _exported_box(part: Part) -> Bounds | None:
    with _reading(part) as file:
        box = osmium.FileProcessor(file, osmium.osm.NOTHING).header.box()
    if not (box.valid() and box.size()):
        return None
    return box.bottom_left.lon, box.bottom_left.lat, box.top_right.lon, box.top_right.lat


def _settlements(part: Part, progress: Progress) -> list[Settlement]:
    found = []
    with _reading(part) as file:
        node: Any
        for node in osmium.FileProcessor(file, osmium.osm.NODE).with_filter(osmium.filter.KeyFilter("place")):
            progress(0)
            if node.location.valid():
                found.append(Feature(_tags(node), (shapely.Point(node.lon, node.lat),)))
    return settlements_among(found)


def read_pbf(part: Part, request: MapRequest, progress: Progress) -> MapData:
    """Read a .pbf near the requested box. With no box, a large one is read only round a place. Raises InputError."""
    if request.box or len(part.data) <= _WHOLE_PBF:
        return _read_box(part, request.box, progress)
    places = _settlements(part, part_of(progress, 0, 0.1))
    if not places:
        raise file_error(
            part.path, _("This file is too large to read whole, and names no town or village. Give a box with --bbox.")
        )
    place = places[request.choose_place([each.name for each in places])]
    corners = [(-_ROUND_A_PLACE, -_ROUND_A_PLACE), (_ROUND_A_PLACE, _ROUND_A_PLACE)]
    (west, north), (east, south) = Window(*place.at).degrees(corners).tolist()
    data = _read_box(part, (west, south, east, north), part_of(progress, 0.1, 1))
    note = _("This file is large, so only the land round {place} was read.").format(place=place.name)
    return replace(data, name=place.name, box=None, focus=place.at, warnings=[Problem(note, "warning", str(part.path))])


def _read_box(part: Part, box: Bounds | None, progress: Progress) -> MapData:
    exported = _exported_box(part)
    west, south, east, north = grow_box(box, _MARGIN) if box else (-180, -90, 180, 90)
    if west >= east:  # it crosses the 180th meridian
        west, east = -180, 180
    elements = Elements(box=box or exported)
    with _reading(part) as file:
        _Reader(file, elements, (west, south, east, north), progress).read(len(part.data) / _BYTES_A_WAY)
    return replace(as_map_data(elements, part.path, part_of(progress, 0.9, 1)), box=exported)


class _Reader:
    """Gathers the elements that reach the box `near`. Each kind has its own pass, so they may come in any order."""

    def __init__(self, file: Any, elements: Elements, near: Bounds, progress: Progress) -> None:
        self._file = file
        self._elements = elements
        self._near = near
        self._progress = progress
        self._factory = osmium.geom.WKBFactory()
        self._index = osmium.index.create_map("flex_mem")
        self._locations = osmium.NodeLocationsForWays(self._index)
        self._locations.ignore_errors()

    def read(self, likely_ways: float) -> None:
        relations = list(self._area_relations())
        self._add_points()
        members = {id for _tags, ways in relations for _role, id in ways}
        outlines = self._add_ways(members, likely_ways)
        for tags, ways in relations:
            self._add_relation(tags, ways, outlines)

    def _each(self, kind: Any, *filters: Any) -> Iterator[Any]:
        things = osmium.FileProcessor(self._file, kind)
        for each in filters:
            things.with_filter(each)
        return iter(things)

    def _area_relations(self) -> Iterator[tuple[Tags, list[tuple[str, Any]]]]:
        for relation in self._each(osmium.osm.RELATION):
            self._progress(0)
            if relation.tags.get("type") in ("multipolygon", "boundary") and is_area_relation(tags := _tags(relation)):
                yield tags, [(each.role, each.ref) for each in relation.members if each.type == "w"]
            else:
                self._elements.skipped["relation", ""] += 1

    def _add_points(self) -> None:
        """Add the tagged nodes. On the way, osmium notes the places of all."""
        west, south, east, north = self._near
        for count, node in enumerate(self._each(osmium.osm.NODE, self._locations, osmium.filter.EmptyTagFilter())):
            if count % 2000 == 0:
                self._progress(0.05)
            place = node.location
            if not place.valid():
                self._elements.skipped["broken", ""] += 1
            elif west <= place.lon <= east and south <= place.lat <= north:
                self._elements.add_point(_tags(node), (place.lon, place.lat))
            else:
                self._elements.skipped["outside", ""] += 1

    def _add_ways(self, members: set[int], likely_ways: float) -> dict[int, _Course]:
        """Add the ways that are near. Returns the courses of the `members`, wherever they lie."""
        outlines = {}
        filters = () if self._ways_hold_their_places() else (self._locations,)
        for count, way in enumerate(self._each(osmium.osm.WAY, *filters)):
            if count % 2000 == 0:
                self._progress(min(0.1 + count / likely_ways, 0.9))
            course = self._course(way)
            if way.id in members:
                outlines[way.id] = course
            if not course.flat or self._reaches([course]):
                self._elements.add_way(way.id, _tags(way), course.points)
            elif len(way.tags):
                self._elements.skipped["outside", ""] += 1
        return outlines

    def _ways_hold_their_places(self) -> bool:
        header = osmium.FileProcessor(self._file, osmium.osm.NOTHING).header
        features = (header.get(f"pbf_optional_feature_{n}") for n in itertools.count())
        return "LocationsOnWays" in itertools.takewhile(bool, features)

    def _course(self, way: Any) -> _Course:
        try:
            return _Course(array("d", bytes.fromhex(self._factory.create_linestring(way)[_WKB_HEAD:])))
        except (osmium.InvalidLocationError, RuntimeError):
            places = [self._place_of(node) for node in way.nodes]
            flat = array("d", (number for place in places if place for number in place))
            return _Course(flat, [place or node.ref for place, node in zip(places, way.nodes, strict=True)])

    def _place_of(self, node: Any) -> Point | None:
        if node.location.valid():
            return node.lon, node.lat
        return self._unsent_nodes.get(node.ref) if node.ref < 0 else None

    @cached_property
    def _unsent_nodes(self) -> dict[int, Point]:
        """The places of nodes that were drawn in an editor and never uploaded. Osmium keeps no negative ids."""
        found = {}
        for count, node in enumerate(self._each(osmium.osm.NODE)):
            if count % 2000 == 0:
                self._progress(0.1)
            if node.id < 0 and node.location.valid():
                found[node.id] = node.lon, node.lat
        return found

    def _reaches(self, courses: Sequence[_Course]) -> bool:
        """Whether the box round some ways meets the box that is wanted."""
        west, south, east, north = self._near
        flat = courses[0].flat if len(courses) == 1 else [number for each in courses for number in each.flat]
        xs, ys = flat[::2], flat[1::2]
        return bool(xs) and min(xs) <= east and max(xs) >= west and min(ys) <= north and max(ys) >= south

    def _add_relation(self, tags: Tags, ways: list[tuple[str, Any]], outlines: dict[int, _Course]) -> None:
        """Add a relation with all of its ways, if together they are near."""
        known = {id: outlines[id] for _role, id in ways if id in outlines}
        if known and not self._reaches(list(known.values())):
            self._elements.skipped["outside", ""] += 1
            return
        self._elements.relations.append((tags, ways))
        for id, course in known.items():
            self._elements.add_way(id, {}, course.points)
