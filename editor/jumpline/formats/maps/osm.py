"""OpenStreetMap's own data: nodes, ways and relations, from XML or from Overpass's JSON."""

import itertools
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import shapely

from jumpline.formats.maps.map_data import OSM_CREDIT, Feature, MapData, Tags, box_round_both, tidy_tags
from jumpline.formats.maps.multipolygons import assemble_area
from jumpline.formats.maps.xml_reading import read_xml
from jumpline.model.geometry import Bounds, Geometry, Point, polygons_in
from jumpline.progress import Progress, part_of

_DULL = frozenset(("created_by", "source", "fixme", "note"))


@dataclass
class Elements:
    """The nodes, ways and relations of a file. A way's points are nodes' ids, or places where the file gives those."""

    nodes: dict[Any, Point] = field(default_factory=dict)
    points: list[tuple[Tags, Point]] = field(default_factory=list)
    ways: dict[Any, tuple[Tags, list[Any]]] = field(default_factory=dict)
    relations: list[tuple[Tags, list[tuple[str, Any]]]] = field(default_factory=list)  # each member's role and way
    box: Bounds | None = None
    broken: int = 0

    def add_node(self, id: object, given: Mapping[str, Any], tags: Tags) -> None:
        if at := _place(given):
            self.nodes[id] = at
            if tags.keys() - _DULL:
                self.points.append((tags, at))
        else:
            self.broken += 1

    def add_way(self, id: object, tags: Tags, points: list[Any]) -> None:
        """Add a way. Overpass may give it again, bare, as a relation's member, so it keeps any tags that it had."""
        if not tags and id in self.ways:
            tags, _points = self.ways[id]
        self.ways[id] = tags, points

    def lines_of(self, id: object, *, is_area: bool = False) -> list[Geometry]:
        """A way's lines. Where nodes are missing, a line is broken, and an area goes straight on."""
        _tags, refs = self.ways.get(id, ({}, []))
        places = [each if isinstance(each, tuple) else self.nodes.get(each) for each in refs]
        if is_area and None in places:
            known = list(filter(None, places))
            if len(known) > 2 and refs[0] == refs[-1]:
                return [shapely.LineString([*known, known[0]])]
        runs = (list(filter(None, run)) for is_known, run in itertools.groupby(places, bool) if is_known)
        return [shapely.LineString(run) for run in runs if len(run) > 1]


def _place(given: Mapping[str, Any]) -> Point | None:
    with suppress(KeyError, TypeError, ValueError):
        longitude, latitude = float(given["lon"]), float(given["lat"])
        return (longitude, latitude) if abs(longitude) <= 180 and abs(latitude) <= 90 else None
    return None


def _box(given: Mapping[str, Any]) -> Bounds | None:
    low, high = (_place({"lon": given.get(end + "lon"), "lat": given.get(end + "lat")}) for end in ("min", "max"))
    return (*low, *high) if low and high and low[0] != high[0] and low[1] < high[1] else None


def is_area_relation(tags: Tags) -> bool:
    return tags.get("type") == "multipolygon" and "boundary" not in tags


def as_map_data(elements: Elements, progress: Progress) -> MapData:
    """Make a feature of each tagged node, way and area relation."""
    data = MapData(credits=[OSM_CREDIT], box=elements.box)
    data.skipped += Counter({("broken", ""): elements.broken})
    data.features = [Feature(tags, (shapely.Point(at),)) for tags, at in elements.points]

    def add(tags: Tags, parts: Sequence[Geometry]) -> None:
        if parts:
            data.features.append(Feature(tags, tuple(parts)))
        else:
            data.skipped["no_geometry", ""] += 1

    for count, (id, (tags, _refs)) in enumerate(elements.ways.items()):
        progress(count / len(elements.ways))
        if tags.keys() - _DULL:
            is_area = tags.keys().isdisjoint(("highway", "railway", "barrier")) and tags.get("natural") != "coastline"
            add(tags, elements.lines_of(id, is_area=is_area))
    houses = [each.parts[0].centroid for each in data.features if "building" in each.tags] if elements.relations else []
    for tags, members in elements.relations:
        if is_area_relation(tags):
            add(tags | {"area": "yes"}, _areas_of_relation(elements, tags, members, houses))
    return data


def _areas_of_relation(
    elements: Elements, tags: Tags, members: list[tuple[str, Any]], houses: Sequence[Geometry]
) -> Sequence[Geometry]:
    outer = [line for role, id in members if role != "inner" for line in elements.lines_of(id)]
    inner = [line for role, id in members if role == "inner" for line in elements.lines_of(id)]
    is_built_up = "place" in tags or tags.get("landuse") == "residential"
    return polygons_in(assemble_area(outer, inner, elements.box, [] if is_built_up else houses))


def read_osm_xml(text: str, path: Path, progress: Progress) -> MapData:
    """Read an .osm file. Raises InputError."""
    elements = Elements()
    # Of the node, way or relation that is open:
    tags: list[tuple[str, object]] = []
    refs: list[Any] = []
    members: list[tuple[str, Any]] = []
    opened: dict[str, str] = {}
    member: dict[str, str] = {}

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal opened, tags, refs, members, member
        if name == "nd":
            place = _place(attributes) if "lat" in attributes else None
            refs.append(place or attributes.get("ref"))
        elif name == "tag":
            tags.append((attributes.get("k", ""), attributes.get("v")))
        elif name in ("node", "way", "relation"):
            opened, tags, refs, members = attributes, [], [], []
        elif name == "member":
            member, refs = attributes, []
        elif name == "bounds" and not opened:
            elements.box = box_round_both(elements.box, _box(attributes))

    def end(name: str) -> None:
        if opened.get("action") == "delete" or opened.get("visible") == "false":
            return
        if name == "node":
            elements.add_node(opened.get("id"), opened, tidy_tags(tags) if tags else {})
        elif name == "way":
            elements.add_way(opened.get("id"), tidy_tags(tags), refs)
        elif name == "member" and member.get("type") == "way":
            members.append((member.get("role", ""), member.get("ref")))
            if refs:
                elements.add_way(member.get("ref"), {}, refs)
        elif name == "relation":
            elements.relations.append((tidy_tags(tags), members))

    read_xml(text, path, start, end, None, part_of(progress, 0, 0.7))
    return as_map_data(elements, part_of(progress, 0.7, 1))


def read_overpass(root: dict[str, Any], progress: Progress) -> MapData:
    """Read the JSON of the Overpass service. An element that is not as it should be is counted as broken."""
    elements = Elements()
    if isinstance(root["elements"], list):
        for each in root["elements"]:
            try:
                _add_overpass_element(elements, each)
            except (AttributeError, LookupError, TypeError):
                elements.broken += 1
    return as_map_data(elements, progress)


def _add_overpass_element(elements: Elements, element: dict[str, Any]) -> None:
    tags = tidy_tags(element.get("tags", {}).items())
    id = str(element.get("id"))
    match element["type"]:
        case "node":
            elements.add_node(id, element, tags)
        case "way" if "center" in element and "geometry" not in element:
            elements.add_node(None, element["center"], tags)
        case "way":
            elements.add_way(id, tags, _overpass_points(element))
        case "relation":
            ways = [way for way in element.get("members", ()) if way["type"] == "way"]
            for way in ways:
                if "geometry" in way:
                    elements.add_way(str(way["ref"]), {}, _overpass_points(way))
            elements.relations.append((tags, [(str(way.get("role")), str(way["ref"])) for way in ways]))


def _overpass_points(way: dict[str, Any]) -> list[Any]:
    if "geometry" in way:
        return [each and _place(each) for each in way["geometry"]]
    return list(map(str, way.get("nodes", ())))
