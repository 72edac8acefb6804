"""KML as Google Earth shows it. What its author drew has no tags, so its name, or its folder's, says what it is."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from xml.etree.ElementTree import Element, TreeBuilder

import shapely

from jumpline.formats.maps.kml_names import LINE_TAGS, tag_for
from jumpline.formats.maps.map_data import OSM_KEYS, Feature, MapData, Tags, parts_by_kind, plain, tidy_tags
from jumpline.formats.maps.xml_reading import read_xml
from jumpline.model.geometry import Geometry, Point
from jumpline.progress import Progress

_UNNAMED = re.compile(r"(?i)untitled|sin t[ií]tulo")
_SHOWN = ("Placemark", "GroundOverlay", "NetworkLink", "ScreenOverlay", "PhotoOverlay")
_NOT_SHOWN = ("Tour", "NetworkLinkControl")  # these hold changes to placemarks
_READ = frozenset((*_SHOWN, "name", "visibility", "coordinates", "coord", "value", "SimpleData", "href"))
_NEARLY_CLOSED = 0.2  # the gap between a path's ends, as a share of its length
_LARGEST_BUILDING = 10_000  # square metres
_METRES_A_DEGREE = 111_200


def read_kml(
    text: str, path: Path, progress: Progress, follow: Callable[[str], bool] = lambda address: False
) -> MapData:
    """Read the ticked placemarks of a KML document. Raises InputError.

    `follow` is given the address of each link, and says whether that document will be read too.
    """
    data = MapData()
    for element, folders, is_ticked in _things_in(_parse(text, path, progress), (), is_ticked=True):
        if not is_ticked:
            data.skipped["hidden", _name_of(element)] += 1
        elif element.tag == "Placemark":
            _add_placemark(data, element, folders)
        elif element.tag == "GroundOverlay":
            data.skipped["overlay", _name_of(element)] += 1
        elif not (element.tag == "NetworkLink" and follow((element.findtext("*/href") or "").strip())):
            data.skipped["linked", ""] += 1
    return data


def _parse(text: str, path: Path, progress: Progress) -> Element:
    """The document's tree, without the styles, views and other elements that would only fill memory."""
    tree = TreeBuilder()
    opened: list[Element] = []

    def start(name: str, attributes: dict[str, str]) -> None:
        opened.append(tree.start(name.rpartition(":")[2], attributes))  # many files use a prefix they never declare

    def end(_name: str) -> None:
        element = tree.end(opened.pop().tag)
        if opened and not len(element) and element.tag not in _READ:
            del opened[-1][-1]

    read_xml(text, path, start, end, tree.data, progress)
    return tree.close()


def _things_in(
    element: Element, folders: tuple[str, ...], *, is_ticked: bool
) -> Iterator[tuple[Element, tuple[str, ...], bool]]:
    """Each placemark, overlay and link, with its folders' names, innermost first, and whether all are ticked."""
    is_ticked = is_ticked and _text(element, "visibility").lower() not in ("0", "false")
    if element.tag in _SHOWN:
        yield element, folders, is_ticked
    elif element.tag not in _NOT_SHOWN:
        if element.tag == "Folder":
            folders = (_text(element, "name"), *folders)
        for each in element:
            yield from _things_in(each, folders, is_ticked=is_ticked)


def _text(element: Element, name: str) -> str:
    return plain(element.findtext(name) or "")


def _name_of(element: Element) -> str:
    """The name that its author gave it. Google Earth's own "Untitled Polygon" is none."""
    name = _text(element, "name")
    return "" if _UNNAMED.search(name) else name


def _add_placemark(data: MapData, mark: Element, folders: Sequence[str]) -> None:
    try:
        parts = list(_parts(mark))
    except ValueError:
        data.skipped["broken", ""] += 1
        return
    if not parts:
        data.skipped["no_geometry", ""] += 1
        return
    name = _name_of(mark)
    given = [(each.get("name", ""), each.findtext("value")) for each in mark.iter("Data")]
    tags = tidy_tags([*given, *((each.get("name", ""), each.text) for each in mark.iter("SimpleData"))])
    if name:
        tags.setdefault("name", name)
    shapes = [each for each in parts if not isinstance(each, shapely.Point)]  # a shape's pin only holds its name
    for alike in parts_by_kind(shapes or parts):
        if tags.keys().isdisjoint((*OSM_KEYS, "place")):
            data.features.append(_guessed_feature(tags, alike, [name, *folders]))
        else:
            data.features.append(Feature(tags, alike))


def _parts(element: Element) -> Iterator[Geometry]:
    for each in element:
        if each.tag in ("MultiGeometry", "MultiTrack"):
            yield from _parts(each)
        elif each.tag == "Polygon":
            holes = [_points(ring, 3) for ring in each.findall("innerBoundaryIs/LinearRing")]
            yield shapely.Polygon(_points(each.find("outerBoundaryIs"), 3), holes)
        elif each.tag in ("LineString", "LinearRing", "Track"):
            yield shapely.LineString(_points(each, 2))
        elif each.tag == "Point":
            yield shapely.Point(_points(each, 1)[0])


def _points(element: Element | None, least: int) -> list[Point]:
    if element is None:
        raise ValueError(least)
    if element.tag == "Track":
        places = [each.text.split() for each in element.iter("coord") if each.text]
    else:
        text = " ".join((element.findtext(".//coordinates") or "").split())
        places = [each.split(",") for each in text.replace(" ,", ",").replace(", ", ",").split()]
    # With more than three numbers, a place has decimal commas, or runs into the next.
    points = [(float(x), float(y)) for x, y, *height in places if len(list(filter(None, height))) <= 1]
    if len(points) < max(least, len(places)) or not all(abs(x) <= 360 and abs(y) <= 90 for x, y in points):
        raise ValueError(least)
    return points


def _guessed_feature(tags: Tags, parts: tuple[Geometry, ...], names: Sequence[str]) -> Feature:
    """A pin, some lines or some areas, with the tags that their names suggest."""
    first = parts[0]
    is_line = isinstance(first, shapely.LineString)
    tag = tag_for(names, is_open_line=is_line and not _is_nearly_closed(first))
    if isinstance(first, shapely.Point):
        if tag == "building=church":
            return Feature(tags | {"building": "church"}, parts)
        return Feature(tags | {"place": "village" if tag == "kml=town" else "locality"}, parts)
    if is_line and tag and tag not in LINE_TAGS:  # an area, drawn with the tool for paths
        parts = tuple(shapely.Polygon(each.coords) if _is_nearly_closed(each) else each for each in parts)
    if tag in ("building=yes", "building=church") and _square_metres(parts[0]) > _LARGEST_BUILDING:
        tag = "kml=town"
    key, value = (tag or ("kml=line" if is_line else "kml=area")).split("=")
    guessed = {key: value}
    if not is_line and key != "barrier":  # which runs round the area
        guessed["area"] = "yes"
    return Feature(tags | guessed, parts, "named" if tag else "unnamed")


def _is_nearly_closed(line: Geometry) -> bool:
    points = shapely.get_coordinates(line)
    return len(points) > 3 and math.dist(points[0], points[-1]) <= _NEARLY_CLOSED * line.length


def _square_metres(area: Geometry) -> float:
    _west, south, _east, _north = area.bounds
    return area.area * _METRES_A_DEGREE**2 * math.cos(math.radians(south))
