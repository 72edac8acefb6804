"""OpenStreetMap's packed files, which may hold a whole province. Only what is near the box is kept."""

from array import array
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import osmium

from jumpline.formats.file_kinds import Part
from jumpline.formats.places.map_data import MapData, Tags, tidy_tags
from jumpline.formats.places.osm import Elements, as_map_data, is_area_relation
from jumpline.i18n import _
from jumpline.model.geometry import Bounds, Point, grown
from jumpline.problems import file_error
from jumpline.progress import Progress, part_of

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


def exported_box(part: Part) -> Bounds | None:
    with _reading(part) as file:
        box = osmium.FileProcessor(file, osmium.osm.NOTHING).header.box()
    return (
        (box.bottom_left.lon, box.bottom_left.lat, box.top_right.lon, box.top_right.lat)
        if box.valid() and box.size()
        else None
    )


def settlements(part: Part, progress: Progress) -> list[Settlement]:
    """The largest first."""
    found = []
    with _reading(part) as file:
        node: Any
        for node in osmium.FileProcessor(file, osmium.osm.NODE).with_filter(osmium.filter.KeyFilter("place")):
            progress(0)
            if (tags := _tags(node)).get("place") in _RANKS and "name" in tags and node.location.valid():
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


def read_pbf(part: Part, box: Bounds | None, progress: Progress) -> MapData:
    """Osmium gives each way its points. A first pass finds the relations, since they come after their ways."""
    elements, factory = Elements(box=exported_box(part)), osmium.geom.WKBFactory()
    west, south, east, north = grown(box, _MARGIN) if box else (-180, -90, 180, 90)
    west, east = (west, east) if west < east else (-180, 180)
    with _reading(part) as file:
        relations = list(_relations(file, part_of(progress, 0, 0.05)))
        members, lines = {id for _tags, ways in relations for _role, id in ways}, dict[int, Any]()
        thing: Any
        things = osmium.FileProcessor(file, osmium.osm.NODE | osmium.osm.WAY).with_locations()
        landmarks = osmium.filter.KeyFilter("place", "natural", "man_made", "building", "amenity", "historic")
        landmarks.enable_for(osmium.osm.NODE)
        for count, thing in enumerate(things.with_filter(landmarks)):
            if not count % 2000:
                progress(min(0.05 + count * _BYTES_A_WAY / len(part.data), 0.9))
            if thing.is_node():
                if thing.location.valid() and west <= thing.lon <= east and south <= thing.lat <= north:
                    elements.points.append((_tags(thing), (thing.lon, thing.lat)))
                continue
            try:  # as plain numbers, since most ways are only looked at and passed over
                flat = array("d", bytes.fromhex(factory.create_linestring(thing)[_WKB_HEAD:]))
            except (osmium.InvalidLocationError, RuntimeError):
                flat = array("d", (n for each in thing.nodes if each.location.valid() for n in (each.lon, each.lat)))
            if len(flat) > 2:
                if members and thing.id in members:
                    lines[thing.id] = np.array(flat).reshape(-1, 2)
                xs, ys = flat[::2], flat[1::2]
                if min(xs) <= east and max(xs) >= west and min(ys) <= north and max(ys) >= south:
                    elements.add_way(thing.id, _tags(thing), list(zip(xs, ys, strict=True)))
    for tags, ways in relations:
        if known := [id for _role, id in ways if id in lines]:
            points = np.vstack([lines[id] for id in known])
            if (points.min(axis=0) <= (east, north)).all() and (points.max(axis=0) >= (west, south)).all():
                elements.relations.append((tags, ways))
                for id in known:
                    elements.add_way(id, {}, list(map(tuple, lines[id].tolist())))
    exported, elements.box = elements.box, box or elements.box
    return replace(as_map_data(elements, part_of(progress, 0.9, 1)), box=exported)
