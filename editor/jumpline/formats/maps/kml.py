"""KML from Google Earth. What its author drew has no tags, so its name, or its folder's, says what it is."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from xml.etree.ElementTree import Element, TreeBuilder

import shapely

from jumpline.formats.maps.map_data import OSM_KEYS, Feature, MapData, Tags, plain, tidy_tags
from jumpline.formats.maps.xml_reading import read_xml
from jumpline.model.geometry import Geometry, Point
from jumpline.progress import Progress

# The first that is found in a name decides. Each is matched from the start of a word, without accents.
_WORDS = (
    ("bridge puente", "man_made=bridge"),
    ("rail ferrocarril", "railway=rail"),
    ("road street lane carretera calle", "highway=road"),
    ("track trail camino senda", "highway=track"),
    ("hedge seto", "barrier=hedge"),
    ("wall muro tapia", "barrier=wall"),
    ("fence valla cerca", "barrier=fence"),
    ("church iglesia ermita", "building=church"),
    ("house building barn farmhouse casa edificio granero", "building=yes"),
    ("wood forest copse bosque pinar", "natural=wood"),
    ("orchard olivar huert frutal", "landuse=orchard"),
    ("vineyard vinedo vina", "landuse=vineyard"),
    ("field crop campo cultivo", "landuse=farmland"),
    ("marsh swamp pantano marisma", "natural=wetland"),
    ("stream brook creek arroyo", "waterway=stream"),
    ("river canal rio", "waterway=river"),
    ("lake pond sea lago laguna mar", "natural=water"),
    ("hill colina cerro loma", "natural=hill"),
    ("village town pueblo aldea", "kml=town"),
)
_UNNAMED = re.compile(r"(?i)untitled|sin t[ií]tulo")


def _text(element: Element, name: str) -> str:
    return plain(element.findtext(name) or "")


def _guess(names: Iterable[str]) -> Tags:
    for name in names:
        bare = unicodedata.normalize("NFKD", name.casefold()).encode("ascii", "ignore").decode()
        for words, tag in _WORDS:
            if re.search(rf"\b({words.replace(' ', '|')})(s|es|a|o|way|land)?\b", bare):
                return dict([tag.split("=")])
    return {}


def _points(element: Element | None, least: int) -> list[Point]:
    text = re.sub(r"\s*,\s*", ",", element.findtext(".//coordinates") or "") if element is not None else ""
    points = [(float(x), float(y)) for x, y, *_height in (each.split(",") for each in text.split())]
    if len(points) < least or not all(abs(x) <= 360 and abs(y) <= 90 for x, y in points):
        raise ValueError(least)
    return points


def _parts(element: Element) -> Iterator[Geometry]:
    for each in element:
        if each.tag == "MultiGeometry":
            yield from _parts(each)
        elif each.tag == "Polygon":
            holes = [_points(ring, 3) for ring in each.findall("innerBoundaryIs/LinearRing")]
            yield shapely.Polygon(_points(each.find("outerBoundaryIs"), 3), holes)
        elif each.tag in ("LineString", "LinearRing"):
            yield shapely.LineString(_points(each, 2))
        elif each.tag == "Point":
            yield shapely.Point(_points(each, 1)[0])


def _feature(mark: Element, folders: Sequence[str]) -> Feature:
    parts = tuple(_parts(mark))
    name = _text(mark, "name")
    given = [(each.get("name", ""), each.findtext("value")) for each in mark.iter("Data")]
    tags = tidy_tags([*given, *((each.get("name", ""), each.text) for each in mark.iter("SimpleData"))])
    if name and not _UNNAMED.search(name):
        tags.setdefault("name", name)
    if parts and tags.keys().isdisjoint((*OSM_KEYS, "place")):
        tags |= _tags_to_suit(parts[0], _guess([name, *reversed(folders)]))
    return Feature(tags, parts)


def _tags_to_suit(geometry: Geometry, guess: Tags) -> Tags:
    """The tags of a pin, a line or an area, given what its name suggests."""
    if isinstance(geometry, shapely.Point):
        if guess == {"building": "church"}:
            return guess
        return {"place": "village" if "kml" in guess else "locality"}
    if not isinstance(geometry, shapely.Polygon):
        return guess or {"kml": "line"}
    if "barrier" in guess:  # it runs round the area
        return guess
    return (guess or {"kml": "area"}) | {"area": "yes"}


def _walk(element: Element, folders: tuple[str, ...], data: MapData) -> None:
    for each in element:
        if each.tag == "Placemark":
            try:
                feature = _feature(each, folders)
            except ValueError:
                data.skipped["broken", ""] += 1
                continue
            if feature.parts:
                data.features.append(feature)
            else:
                data.skipped["no_geometry", ""] += 1
        elif each.tag in ("GroundOverlay", "NetworkLink"):
            data.skipped["linked", ""] += 1
        else:
            _walk(each, (*folders, _text(each, "name")) if each.tag == "Folder" else folders, data)


def read_kml(text: str, path: Path, progress: Progress) -> MapData:
    """Read the placemarks of a KML document. Raises InputError."""
    tree = TreeBuilder()
    data = MapData()

    def start(name: str, attributes: dict[str, str]) -> None:
        tree.start(name.rpartition(":")[2], attributes)  # many files use a prefix that they never declare

    def end(name: str) -> None:
        tree.end(name.rpartition(":")[2])

    read_xml(text, path, start, end, tree.data, progress)
    _walk(tree.close(), (), data)
    return data
