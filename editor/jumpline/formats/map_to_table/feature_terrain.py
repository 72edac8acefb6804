"""What each feature of a map stands for on a table."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import shapely

from jumpline.formats import schema
from jumpline.formats.map_to_table.own_import import own_type, usable_values
from jumpline.formats.map_to_table.tags import SKIP, TagTable, tagged_width
from jumpline.formats.maps.map_data import Feature, MapData, Tags
from jumpline.formats.maps.projection import Window
from jumpline.model.geometry import Geometry

COAST = "natural=coastline"
WAYS = ("road", "track", "causeway", "sunken_road", "railway")
_LAYERS = (
    *("hill", "ridge", "town", "runway", "ditch", "stream", "pond", "river", "sea", "cliff", "embankment", "trench"),
    *("fence", "hedge", "wall", "causeway", "track", "sunken_road", "road", "railway", "ford", "bridge"),
    *("ruin", "bunker", "building"),
)
_SEASONAL = {"river": "stream", "stream": "ditch", "sea": "marsh", "pond": "open"}  # what is left when it is dry
_MODERN = re.compile(
    r"highway=(motorway|trunk|cycleway|raceway|busway|service|\w+_link)|(railway|aeroway|power|leisure|parking)=.*"
    r"|amenity=(parking|fuel)|landuse=(basin|railway)|man_made=(water_tower|mast|communications_tower|storage_tank)"
    r"|building=(garages?|carport|industrial|apartments|retail|commercial|office|supermarket|hangar|warehouse|train_station)"
)


class Meaning(NamedTuple):
    """The terrain that a feature stands for, and the tag that says so."""

    tag: str
    terrain: str = ""
    width: float | None = None
    refusal: str = ""  # why it is skipped, if it is
    way: str = ""  # that a bridge or a ford carries


def is_modern(tags: Tags) -> bool:
    return any(_MODERN.fullmatch(f"{key}={value}") for key, value in tags.items())


def _says(tags: Tags, key: str) -> bool:
    return key in tags and tags[key].lower() not in ("no", "false", "0")


def _is_underground(tags: Tags) -> bool:
    return (_says(tags, "tunnel") and tags["tunnel"] != "building_passage") or tags.get("location") == "underground"


def _meaning(tags: Tags, table: TagTable) -> Meaning:
    tag, rule = table.match(tags)
    if rule is None:
        return Meaning(tag, refusal="unknown")
    if rule.terrain == SKIP:
        return Meaning(tag, refusal="unwanted")
    terrain = rule.terrain
    width = rule.width and tagged_width(tags, rule.width)
    if _is_underground(tags):
        return Meaning(tag, terrain, width, "underground")
    if _says(tags, "intermittent") or _says(tags, "seasonal"):
        terrain = _SEASONAL.get(terrain, terrain)
    if terrain in WAYS:
        for crossing in ("bridge", "ford"):
            if _says(tags, crossing):
                return Meaning(tag, crossing, width, way=terrain)
    if terrain in ("road", "track") and _says(tags, "cutting"):
        terrain = "sunken_road"
    return Meaning(tag, terrain, width)


def meanings_of(feature: Feature, table: TagTable) -> list[Meaning]:
    """What a feature stands for: usually one thing, but a field and the wall round it may be one feature."""
    tags = feature.tags
    if terrain := own_type(tags):
        return [Meaning("", terrain, usable_values(schema.SHAPE, {"width": tags.get("width")}).get("width"))]
    if "jumpline" in tags or isinstance(feature.parts[0], shapely.Point):
        return []
    if "barrier" in tags:
        inside = _meaning({key: value for key, value in tags.items() if key != "barrier"}, table)
        if not inside.refusal:
            boundary = _meaning({"barrier": tags["barrier"]}, table)
            return [inside] if boundary.refusal or inside.width else [inside, boundary]
        tags = {"barrier": tags["barrier"]} | {key: tags[key] for key in ("width", "area") if key in tags}
    return [_meaning(tags, table)]


def is_usable(feature: Feature, table: TagTable) -> bool:
    return any(not each.refusal for each in meanings_of(feature, table))


def _as_meant(part: Geometry, tags: Tags, meant: Meaning) -> Geometry:
    """A closed way as an area, or as a loop such as a roundabout or a field's hedge."""
    is_boundary = meant.tag.startswith("barrier=") and not tags.keys().isdisjoint(
        ("landuse", "natural", "leisure", "amenity")
    )
    is_square = meant.tag == "highway=pedestrian" and tags.get("area") != "no"
    is_area = (tags.get("area") == "yes" or is_square or not meant.width) and not is_boundary
    if isinstance(part, shapely.Polygon):
        loop = meant.tag.startswith(("highway=", "barrier=", "railway=")) and not is_area
        return shapely.LineString(part.exterior) if meant.tag == COAST or loop else part
    filled = meant.tag != COAST and is_area and part.is_closed and len(part.coords) > 3
    return shapely.Polygon(part.coords) if filled else part


def features_in_metres(
    data: MapData, window: Window, tags: TagTable
) -> Iterator[tuple[Feature, Meaning, list[Geometry]]]:
    """Each meaning of each feature, with its parts in metres. They are projected in one call, which is far quicker."""
    meant = [(feature, each) for feature in data.features for each in meanings_of(feature, tags)]
    parts = [_as_meant(part, feature.tags, each) for feature, each in meant for part in feature.parts]
    projected = iter(shapely.transform(parts, window.metres))
    return ((feature, each, [next(projected) for _part in feature.parts]) for feature, each in meant)


def stacking_order(terrain: str) -> int:
    """How high in the stack a terrain type lies, from 0."""
    return _LAYERS.index(terrain) + 1 if terrain in _LAYERS else 0
