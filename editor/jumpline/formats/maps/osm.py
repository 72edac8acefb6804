"""OpenStreetMap's own data: nodes, ways and relations, from XML or from Overpass's JSON."""

import itertools
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import shapely

from jumpline.formats.maps.map_data import OSM_CREDIT, Feature, MapData, Skipped, Tags, box_round_both, tidy_tags
from jumpline.formats.maps.multipolygons import assemble_area, is_whole_outline
from jumpline.formats.maps.server_errors import errors_in_json, pass_on
from jumpline.formats.maps.xml_reading import read_xml
from jumpline.model.geometry import Bounds, Geometry, Point, polygons_in
from jumpline.progress import Progress, part_of

_DULL = frozenset(("created_by", "source", "fixme", "note"))
_GROUND_KEYS = ("natural", "landuse", "waterway", "building")


@dataclass
class Elements:
    """The nodes, ways and relations of a file. A way's points are nodes' ids, or places where the file gives those."""

    nodes: dict[Any, Point] = field(default_factory=dict)
    points: list[tuple[Tags, Point]] = field(default_factory=list)
    ways: dict[Any, tuple[Tags, list[Any]]] = field(default_factory=dict)
    relations: list[tuple[Tags, list[tuple[str, Any]]]] = field(default_factory=list)  # each member's role and way
    box: Bounds | None = None
    skipped: Skipped = field(default_factory=Counter)
    errors: list[str] = field(default_factory=list)  # in the server's words

    def add_node(self, id: object, given: Mapping[str, Any], tags: Tags) -> None:
        if at := _place(given):
            self.nodes[id] = at
            self.add_point(tags, at)
        else:
            self.skipped["broken", ""] += 1

    def add_point(self, tags: Tags, at: Point) -> None:
        if tags.keys() - _DULL:
            self.points.append((tags, at))

    def add_way(self, id: object, tags: Tags, points: list[Any]) -> None:
        """Add a way. Overpass may give it again, bare, as a relation's member, so it keeps any tags that it had."""
        if not tags and id in self.ways:
            tags, _points = self.ways[id]
        self.ways[id] = tags, points

    def places_of(self, id: object) -> list[Point | None]:
        """A way's points, with None for each node that the file lacks."""
        _tags, refs = self.ways.get(id, ({}, []))
        return [each if isinstance(each, tuple) else self.nodes.get(each) for each in refs]

    def lines_of(self, id: object, *, is_area: bool = False) -> list[Geometry]:
        """A way's lines. Where nodes are missing, a line is broken, and an area goes straight on."""
        _tags, refs = self.ways.get(id, ({}, []))
        places = self.places_of(id)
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
    """Whether a relation is a piece of ground. A boundary is, if it is also a forest, a lake or the like."""
    if tags.get("type") == "boundary" or "boundary" in tags:
        return tags.get("type") in ("multipolygon", "boundary") and not tags.keys().isdisjoint(_GROUND_KEYS)
    return tags.get("type") == "multipolygon"


def as_map_data(elements: Elements, path: Path, progress: Progress) -> MapData:
    """Make a feature of each tagged node, way and area relation. Raises InputError if a server sent only an error."""
    data = MapData(credits=[OSM_CREDIT], box=elements.box, skipped=elements.skipped.copy())
    data.features = [Feature(tags, (shapely.Point(at),)) for tags, at in elements.points]

    def add(feature: Feature) -> None:
        if feature.parts:
            data.features.append(feature)
        else:
            data.skipped["no_geometry", ""] += 1

    members = {id for _tags, ways in elements.relations for _role, id in ways}
    for count, (id, (tags, _refs)) in enumerate(elements.ways.items()):
        progress(count / len(elements.ways))
        if tags.keys() - _DULL:
            add(_feature_of_way(elements, id, tags))
        elif id not in members:
            data.skipped["untagged", ""] += 1
    houses = [each.parts[0].centroid for each in data.features if "building" in each.tags] if elements.relations else []
    for tags, ways in elements.relations:
        if is_area_relation(tags):
            add(_feature_of_relation(elements, tags, ways, houses))
        else:
            data.skipped["relation", ""] += 1
    data.warnings = pass_on(elements.errors, path, has_data=bool(data.features))
    return data


def _feature_of_way(elements: Elements, id: object, tags: Tags) -> Feature:
    is_area = tags.keys().isdisjoint(("highway", "railway", "barrier")) and tags.get("natural") != "coastline"
    guess = "gap" if None in elements.places_of(id) else ""
    return Feature(tags, tuple(elements.lines_of(id, is_area=is_area)), guess)


def _feature_of_relation(
    elements: Elements, tags: Tags, members: list[tuple[str, Any]], houses: Sequence[Geometry]
) -> Feature:
    outer = [line for role, id in members if role != "inner" for line in elements.lines_of(id)]
    inner = [line for role, id in members if role == "inner" for line in elements.lines_of(id)]
    is_built_up = "place" in tags or tags.get("landuse") == "residential"
    area = assemble_area(outer, inner, elements.box, [] if is_built_up else houses)
    return Feature(tags | {"area": "yes"}, tuple(polygons_in(area)), "" if is_whole_outline(outer) else "outline")


def read_osm_xml(text: str, path: Path, progress: Progress) -> MapData:
    """Read an .osm file. Raises InputError."""
    reader = _XmlReader()
    read_xml(text, path, reader.start, reader.end, reader.words, part_of(progress, 0, 0.7))
    return as_map_data(reader.elements, path, part_of(progress, 0.7, 1))


class _XmlReader:
    """Gathers elements from the XML parser's events."""

    def __init__(self) -> None:
        self.elements = Elements()
        self._message: list[str] | None = None  # the words of the server's remark or error that is open
        self._open({})

    def _open(self, attributes: dict[str, str]) -> None:
        """Begin a node, a way or a relation."""
        self._opened = attributes
        self._tags: list[tuple[str, object]] = []
        self._refs: list[Any] = []
        self._members: list[tuple[str, Any]] = []
        self._member: dict[str, str] = {}
        self._centre: dict[str, str] = {}

    def start(self, name: str, attributes: dict[str, str]) -> None:
        if name == "nd":
            place = _place(attributes) if "lat" in attributes else None
            self._refs.append(place or attributes.get("ref"))
        elif name == "tag":
            self._tags.append((attributes.get("k", ""), attributes.get("v")))
        elif name in ("node", "way", "relation"):
            self._open(attributes)
        elif name == "member":
            self._member, self._refs = attributes, []
        elif name == "center":
            self._centre = attributes
        elif name == "bounds" and not self._opened:
            self.elements.box = box_round_both(self.elements.box, _box(attributes))
        elif name in ("remark", "error"):
            self._message = []

    def words(self, text: str) -> None:
        if self._message is not None:
            self._message.append(text)

    def end(self, name: str) -> None:
        elements, id = self.elements, self._opened.get("id")
        if name in ("remark", "error"):
            elements.errors.append("".join(self._message or ()))
            self._message = None
        elif self._opened.get("action") == "delete" or self._opened.get("visible") == "false":
            return
        elif name == "node":
            elements.add_node(id, self._opened, tidy_tags(self._tags) if self._tags else {})
        elif name == "way" and self._centre:
            elements.add_node(f"way {id}", self._centre, tidy_tags(self._tags))
        elif name == "way":
            elements.add_way(id, tidy_tags(self._tags), self._refs)
        elif name == "member" and self._member.get("type") == "way":
            self._members.append((self._member.get("role", ""), self._member.get("ref")))
            if self._refs:
                elements.add_way(self._member.get("ref"), {}, self._refs)
        elif name == "relation":
            elements.relations.append((tidy_tags(self._tags), self._members))


def read_overpass(root: dict[str, Any], path: Path, progress: Progress) -> MapData:
    """Read the JSON of Overpass or of OpenStreetMap. An element that is not as it should be is counted as broken."""
    elements = Elements(errors=errors_in_json(root))
    if isinstance(bounds := root.get("bounds"), dict):
        elements.box = _box(bounds)
    if isinstance(root["elements"], list):
        for each in root["elements"]:
            try:
                if "error" in each:
                    elements.errors += errors_in_json(each)
                else:
                    _add_overpass_element(elements, each)
            except (AttributeError, LookupError, TypeError):
                elements.skipped["broken", ""] += 1
    return as_map_data(elements, path, progress)


def _add_overpass_element(elements: Elements, element: dict[str, Any]) -> None:
    tags = tidy_tags(element.get("tags", {}).items())
    id = str(element.get("id"))
    match _type_of(element):
        case "node":
            elements.add_node(id, element, tags)
        case "way" if "center" in element and "geometry" not in element:
            elements.add_node(None, element["center"], tags)
        case "way":
            elements.add_way(id, tags, _overpass_points(element))
        case "relation":
            ways = [way for way in element.get("members", ()) if _type_of(way) == "way"]
            for way in ways:
                if "geometry" in way:
                    elements.add_way(str(way["ref"]), {}, _overpass_points(way))
            elements.relations.append((tags, [(str(way.get("role")), str(way["ref"])) for way in ways]))
        case "area":
            elements.skipped["relation", ""] += 1
        case _:
            elements.skipped["no_geometry", ""] += 1


def _type_of(element: dict[str, Any]) -> str:
    return element["type"].strip().lower()


def _overpass_points(way: dict[str, Any]) -> list[Any]:
    if "geometry" in way:
        return [each and _place(each) for each in way["geometry"]]
    return list(map(str, way.get("nodes", ())))
