"""OpenStreetMap's packed files, which may hold a whole province. Only what is near the box is kept."""

from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import osmium

from jumpline.formats.archives import Part
from jumpline.formats.maps.map_data import MapData, MapRequest, Tags, tidy_tags
from jumpline.formats.maps.osm import Elements, as_map_data, is_area_relation
from jumpline.formats.maps.projection import Window
from jumpline.i18n import _
from jumpline.model.geometry import Bounds, Floats, Point, grow_box
from jumpline.problems import Problem, file_error
from jumpline.progress import Progress, part_of

_WHOLE_PBF = 3_000_000  # bytes; of a larger one, only one place is read
_ROUND_A_PLACE = 4000  # metres
_RANKS = ("city", "town", "village", "hamlet")
_BYTES_A_WAY = 60  # roughly, for the progress bar
_MARGIN = 0.01  # degrees
_WKB_HEAD = 18  # hex digits before the first point


class Settlement(NamedTuple):
    name: str
    at: Point


@contextmanager
def _reading(part: Part) -> Iterator[Any]:
    try:
        yield osmium.io.FileBuffer(part.data, "pbf")
    except RuntimeError as error:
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
    """The named towns and villages, the largest first."""
    found = []
    with _reading(part) as file:
        node: Any
        for node in osmium.FileProcessor(file, osmium.osm.NODE).with_filter(osmium.filter.KeyFilter("place")):
            progress(0)
            tags = _tags(node)
            if tags.get("place") in _RANKS and "name" in tags and node.location.valid():
                people = int(tags["population"]) if tags.get("population", "").isdecimal() else 0
                found.append((_RANKS.index(tags["place"]), -people, Settlement(tags["name"], (node.lon, node.lat))))
    return [settlement for _rank, _people, settlement in sorted(found)]


def _relations(file: Any, progress: Progress) -> Iterator[tuple[Tags, list[tuple[str, Any]]]]:
    relation: Any
    for relation in osmium.FileProcessor(file, osmium.osm.RELATION).with_filter(
        osmium.filter.TagFilter(("type", "multipolygon"))
    ):
        progress(0)
        if is_area_relation(tags := _tags(relation)):
            yield tags, [(each.role, each.ref) for each in relation.members if each.type == "w"]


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
    """Osmium gives each way its points. A first pass finds the relations, since they come after their ways."""
    exported = _exported_box(part)
    elements = Elements(box=box or exported)
    west, south, east, north = grow_box(box, _MARGIN) if box else (-180, -90, 180, 90)
    if west >= east:  # it crosses the 180th meridian
        west, east = -180, 180
    near = west, south, east, north
    with _reading(part) as file:
        relations = list(_relations(file, part_of(progress, 0, 0.05)))
        members = {id for _tags, ways in relations for _role, id in ways}
        things = _nodes_and_ways(file)
        lines = _add_things(elements, things, near, members, lambda count: progress(_share_read(count, part)))
    for tags, ways in relations:
        _add_relation(elements, tags, ways, lines, near)
    return replace(as_map_data(elements, part_of(progress, 0.9, 1)), box=exported)


def _share_read(count: int, part: Part) -> float:
    return min(0.05 + count * _BYTES_A_WAY / len(part.data), 0.9)


def _nodes_and_ways(file: Any) -> Iterable[Any]:
    """Every way, and the nodes that may be landmarks."""
    landmarks = osmium.filter.KeyFilter("place", "natural", "man_made", "building", "amenity", "historic")
    landmarks.enable_for(osmium.osm.NODE)
    return osmium.FileProcessor(file, osmium.osm.NODE | osmium.osm.WAY).with_locations().with_filter(landmarks)


def _add_things(
    elements: Elements, things: Iterable[Any], near: Bounds, members: set[int], counted: Callable[[int], None]
) -> dict[int, Floats]:
    """Add the nodes and ways that reach the box `near`. Returns the points of the `members`, wherever they lie."""
    west, south, east, north = near
    factory = osmium.geom.WKBFactory()
    lines = {}
    for count, thing in enumerate(things):
        if count % 2000 == 0:
            counted(count)
        if thing.is_node():
            if thing.location.valid() and west <= thing.lon <= east and south <= thing.lat <= north:
                elements.points.append((_tags(thing), (thing.lon, thing.lat)))
            continue
        flat = _coordinates(thing, factory)
        if len(flat) <= 2:
            continue
        if members and thing.id in members:
            lines[thing.id] = np.array(flat).reshape(-1, 2)
        xs, ys = flat[::2], flat[1::2]
        if min(xs) <= east and max(xs) >= west and min(ys) <= north and max(ys) >= south:
            elements.add_way(thing.id, _tags(thing), list(zip(xs, ys, strict=True)))
    return lines


def _coordinates(way: Any, factory: Any) -> Sequence[float]:
    """Longitudes and latitudes by turns. They are plain numbers, since most ways are only looked at and passed over."""
    try:
        return array("d", bytes.fromhex(factory.create_linestring(way)[_WKB_HEAD:]))
    except (osmium.InvalidLocationError, RuntimeError):
        return array("d", (n for each in way.nodes if each.location.valid() for n in (each.lon, each.lat)))


def _add_relation(
    elements: Elements, tags: Tags, ways: list[tuple[str, Any]], lines: dict[int, Floats], near: Bounds
) -> None:
    """Add a relation with all of its ways, if together they reach the box `near`."""
    west, south, east, north = near
    known = [id for _role, id in ways if id in lines]
    if not known:
        return
    points = np.vstack([lines[id] for id in known])
    if (points.min(axis=0) <= (east, north)).all() and (points.max(axis=0) >= (west, south)).all():
        elements.relations.append((tags, ways))
        for id in known:
            elements.add_way(id, {}, list(map(tuple, lines[id].tolist())))
