"""OpenStreetMap's own data: nodes, ways and relations, from XML or from Overpass's JSON."""

import itertools
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import shapely

from jumpline.formats.places.map_data import OSM_CREDIT, Feature, MapData, Tags, tidy_tags
from jumpline.formats.places.multipolygons import assembled
from jumpline.formats.places.xml_reading import read_xml
from jumpline.model.geometry import Bounds, Geometry, Point, polygons_in
from jumpline.progress import Progress, part_of

_DULL = frozenset(("created_by", "source", "fixme", "note"))


@dataclass
class Elements:
    """A way's points are nodes' ids, or places where the file gives those."""

    nodes: dict[Any, Point] = field(default_factory=dict)
    points: list[tuple[Tags, Point]] = field(default_factory=list)
    ways: dict[Any, tuple[Tags, list[Any]]] = field(default_factory=dict)
    relations: list[tuple[Tags, list[tuple[str, Any]]]] = field(default_factory=list)  # each member's role and way
    box: Bounds | None = None
    broken: int = 0

    def add_node(self, id: object, given: Mapping[str, Any], tags: Tags) -> None:
        if at := _place(given):
            self.nodes[id] = at
            self.points += [(tags, at)] if tags.keys() - _DULL else []
        else:
            self.broken += 1

    def add_way(self, id: object, tags: Tags, points: list[Any]) -> None:
        """Overpass may give a way again, bare, as a relation's member."""
        self.ways[id] = tags or self.ways.get(id, ({}, []))[0], points

    def lines_of(self, id: object, *, is_area: bool = False) -> list[Geometry]:
        """Where nodes are missing, a line is broken, and an area goes straight on."""
        refs = self.ways[id][1] if id in self.ways else []
        places = [each if isinstance(each, tuple) else self.nodes.get(each) for each in refs]
        if is_area and None in places and len(known := list(filter(None, places))) > 2 and refs[0] == refs[-1]:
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
    data = MapData(credits=[OSM_CREDIT], box=elements.box)
    data.skipped += Counter({("broken", ""): elements.broken})
    data.features = [Feature(tags, (shapely.Point(at),)) for tags, at in elements.points]
    for count, (id, (tags, _refs)) in enumerate(elements.ways.items()):
        progress(count / len(elements.ways))
        if tags.keys() - _DULL:
            is_area = tags.keys().isdisjoint(("highway", "railway", "barrier")) and tags.get("natural") != "coastline"
            if lines := elements.lines_of(id, is_area=is_area):
                data.features.append(Feature(tags, tuple(lines)))
            else:
                data.skipped["no_geometry", ""] += 1
    houses = [each.parts[0].centroid for each in data.features if "building" in each.tags] if elements.relations else []
    for tags, members in elements.relations:
        if is_area_relation(tags):
            outer, inner = (
                [line for role, id in members if (role == "inner") == is_hole for line in elements.lines_of(id)]
                for is_hole in (False, True)
            )
            if parts := polygons_in(
                assembled(
                    outer,
                    inner,
                    elements.box,
                    [] if "place" in tags or tags.get("landuse") == "residential" else houses,
                )
            ):
                data.features.append(Feature(tags | {"area": "yes"}, tuple(parts)))
            else:
                data.skipped["no_geometry", ""] += 1
    return data


def read_osm_xml(text: str, path: Path, progress: Progress) -> MapData:
    elements, tags, refs, members = Elements(), list[tuple[str, object]](), list[Any](), list[tuple[str, Any]]()
    opened: dict[str, str] = {}
    member: dict[str, str] = {}

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal opened, tags, refs, members, member
        if name == "nd":
            refs.append((_place(attributes) if "lat" in attributes else None) or attributes.get("ref"))
        elif name == "tag":
            tags.append((attributes.get("k", ""), attributes.get("v")))
        elif name in ("node", "way", "relation"):
            opened, tags, refs, members = attributes, [], [], []
        elif name == "member":
            member, refs = attributes, []
        elif name == "bounds" and not opened:
            elements.box = joined(elements.box, _box(attributes))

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
    elements = Elements()

    def points_of(way: dict[str, Any]) -> list[Any]:
        return (
            [each and _place(each) for each in way["geometry"]]
            if "geometry" in way
            else list(map(str, way.get("nodes", ())))
        )

    for each in root["elements"] if isinstance(root["elements"], list) else ():
        try:
            tags, id = tidy_tags(each.get("tags", {}).items()), str(each.get("id"))
            if each["type"] == "node":
                elements.add_node(id, each, tags)
            elif each["type"] == "way" and "center" in each and "geometry" not in each:
                elements.add_node(None, each["center"], tags)
            elif each["type"] == "way":
                elements.add_way(id, tags, points_of(each))
            elif each["type"] == "relation":
                ways = [way for way in each.get("members", ()) if way["type"] == "way"]
                for way in (way for way in ways if "geometry" in way):
                    elements.add_way(str(way["ref"]), {}, points_of(way))
                elements.relations.append((tags, [(str(way.get("role")), str(way["ref"])) for way in ways]))
        except (AttributeError, LookupError, TypeError):
            elements.broken += 1
    return as_map_data(elements, progress)


def joined(box: Bounds | None, other: Bounds | None) -> Bounds | None:
    if box and other:
        return min(box[0], other[0]), min(box[1], other[1]), max(box[2], other[2]), max(box[3], other[3])
    return box or other
