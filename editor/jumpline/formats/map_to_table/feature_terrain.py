"""What each feature of a map stands for on a table."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import shapely

from jumpline.formats import schema
from jumpline.formats.map_to_table.own_import import own_type, usable_values
from jumpline.formats.map_to_table.tag_lengths import tagged_width
from jumpline.formats.map_to_table.tags import SKIP, TagTable
from jumpline.formats.maps.map_data import OSM_KEYS, Feature, MapData, Tags
from jumpline.formats.maps.projection import Window
from jumpline.model.geometry import Geometry

COAST = "natural=coastline"
WAYS = ("road", "track", "causeway", "sunken_road", "railway")
WATERS = ("river", "stream", "sea", "pond")
_BUILDINGS = ("building", "ruin", "bunker")
_BANKS = ("embankment", "causeway")
_SHOULDERS = 4.0  # metres by which a bank is wider than the way on it
_KIND_KEYS = frozenset((*OSM_KEYS, "amenity", "military", "historic", "water", "basin", "place", "hazard"))
# What a closed way is, if it has a width and no `area` tag.
_AREAS_IF_CLOSED = (
    "highway=pedestrian",
    "man_made=bridge",
    "man_made=pier",
    "man_made=breakwater",
    "aeroway=runway",
    "kml=ford",
)
_LOOPS_IF_CLOSED = (
    "highway=",
    "barrier=",
    "railway=",
    "man_made=embankment",
    "man_made=dyke",
    "natural=tree_row",
    "natural=cliff",
)
_LAYERS = (
    *("hill", "ridge", "town", "runway", "ditch", "stream", "pond", "river", "sea", "cliff", "embankment", "trench"),
    *("fence", "hedge", "wall", "causeway", "track", "sunken_road", "road", "railway", "ford", "bridge"),
    *("ruin", "bunker", "building"),
)
_SEASONAL = {"river": "stream", "stream": "ditch", "sea": "marsh", "pond": "open"}  # what is left when it is dry
_MODERN = re.compile(
    r"highway=(motorway|trunk|cycleway|raceway|busway|service|\w+_link)|(railway|aeroway|power|parking)=.*"
    r"|leisure=(?!nature_reserve).*"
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
    doubts_width: bool = False  # the feature gives one that could not be used
    is_under_a_way: bool = False
    is_named: bool = True  # of a feature's several meanings, one has its name
    shares_with: tuple[str, ...] = ()  # the keys of the others


def is_modern(tags: Tags) -> bool:
    return any(_MODERN.fullmatch(f"{key}={value}") for key, value in tags.items())


def _says(tags: Tags, key: str) -> bool:
    return key in tags and tags[key].lower() not in ("no", "false", "0")


def is_modern_as(tags: Tags, meant: Meaning) -> bool:
    """Whether a feature is modern in one of its meanings. A street is not, for the railway that runs along it."""
    return meant.tag != COAST and is_modern({key: tags[key] for key in tags if key not in meant.shares_with})


def is_ford_point(feature: Feature) -> bool:
    tags = feature.tags
    is_ford = _says(tags, "ford") or tags.get("highway") == "ford"
    return is_ford and isinstance(feature.parts[0], shapely.Point) and "jumpline" not in tags


def _is_underground(tags: Tags) -> bool:
    """Whether it lies out of sight. A low `layer` does not say so, since every stream under a bridge may have one."""
    if _says(tags, "tunnel") and tags["tunnel"] != "building_passage":
        return True
    if tags.get("location") in ("underground", "underwater") or tags.get("parking") == "underground":
        return True
    is_below = any(re.fullmatch(r"-\d+(; ?-\d+)*", tags[key]) for key in ("layer", "level") if key in tags)
    is_indoors = _says(tags, "indoor") or (tags.get("amenity") == "parking" and tags.get("parking") != "surface")
    return is_below and is_indoors


def _meaning(tags: Tags, table: TagTable) -> Meaning:
    tag, rule = table.match(tags)
    if rule is None:
        return Meaning(tag, refusal="unknown")
    if rule.terrain == SKIP:
        return Meaning(tag, refusal="unwanted")
    terrain = rule.terrain
    if tag == COAST:
        return Meaning(tag, terrain)
    given = rule.width and tagged_width(tags, rule.width)
    meant = Meaning(tag, terrain, given or rule.width, doubts_width=bool(rule.width and "width" in tags and not given))
    if _is_underground(tags):
        return meant._replace(refusal="underground")
    if _says(tags, "intermittent") or _says(tags, "seasonal"):
        terrain = _SEASONAL.get(terrain, terrain)
    if terrain in WAYS:
        for crossing in ("bridge", "ford"):
            if _says(tags, crossing) or tags.get("highway") == crossing:
                return meant._replace(terrain=crossing, way=terrain)
    if terrain in ("road", "track") and _says(tags, "cutting"):
        terrain = "sunken_road"
    return meant._replace(terrain=terrain)


def meanings_of(feature: Feature, table: TagTable) -> list[Meaning]:
    """What a feature stands for. It may be several things: a field and its wall, a road on a dyke, a quay and a coast.

    The table's first row decides. Then that tag is set aside, to see whether the others say something more.
    """
    tags = feature.tags
    if terrain := own_type(tags):
        return [Meaning("", terrain, usable_values(schema.SHAPE, {"width": tags.get("width")}).get("width"))]
    if "jumpline" in tags or isinstance(feature.parts[0], shapely.Point):
        return []
    found = [_meaning(tags, table)]
    kinds = {key: value for key, value in tags.items() if key in _KIND_KEYS}
    key = _key_of(found[0])
    if len(kinds) < 2 or key not in kinds:  # a user's row for another key, such as `surface`, decides alone
        return found
    rest = {name: value for name, value in tags.items() if name != "width"}
    while key in rest and key in kinds:
        del rest[key]
        meant = _meaning(rest, table)
        key = _key_of(meant)
        if key in kinds and table.has_row_for(meant.tag) and _is_another_thing(meant, found, feature):
            found.append(meant)
    return _fitted_together(found) if len(found) > 1 else found


def _key_of(meant: Meaning) -> str:
    return meant.tag.partition("=")[0]


def _is_another_thing(meant: Meaning, earlier: list[Meaning], feature: Feature) -> bool:
    """Whether a further meaning adds to the earlier ones, and is not merely another word for one of them."""
    if meant.refusal:
        return False
    if meant.tag == COAST:
        return True
    terrains = {each.terrain for each in earlier if each.tag != COAST}
    if meant.terrain in terrains or (meant.terrain in WATERS and not terrains.isdisjoint(WATERS)):
        return False
    if not meant.width:  # the ground is of one kind, and only what is closed has any
        part = feature.parts[0]
        is_closed = isinstance(part, shapely.Polygon) or part.is_closed
        return is_closed and all(each.width or each.tag == COAST for each in earlier)
    if _key_of(meant) == "barrier":  # along a road or a stream it would lie unseen
        return not any(each.width and each.terrain in (*WAYS, *WATERS) for each in earlier)
    return terrains.isdisjoint(_BUILDINGS)


def _fitted_together(meanings: list[Meaning]) -> list[Meaning]:
    """Several meanings of one feature, with its name on one of them, and any bank wide enough for the way on it."""
    drawn = [each for each in meanings if not each.refusal and each.tag != COAST]
    owners = [each for each in meanings if not each.width and each.tag != COAST] or drawn
    way = max((each.width or 0 for each in drawn if each.terrain in WAYS and each.terrain not in _BANKS), default=0)
    fitted = []
    for meant in meanings:
        others = tuple(_key_of(each) for each in meanings if each is not meant and not each.refusal)
        each = meant._replace(is_named=meant in owners[:1], shares_with=others)
        if way and each.width and each.terrain in _BANKS:
            each = each._replace(width=max(each.width, way + _SHOULDERS), is_under_a_way=True)
        fitted.append(each)
    return fitted


def is_usable(feature: Feature, table: TagTable) -> bool:
    return any(not each.refusal for each in meanings_of(feature, table))


def _as_meant(part: Geometry, tags: Tags, meant: Meaning) -> Geometry:
    """A closed way as an area, or as a loop such as a roundabout or a field's hedge.

    One file gives it as a line and another as a polygon, so its tags decide wherever they can.
    """
    is_area = meant.tag != COAST and _is_area(tags, meant)
    if isinstance(part, shapely.Polygon):
        is_loop = meant.tag == COAST or (not is_area and meant.tag.startswith(_LOOPS_IF_CLOSED))
        return shapely.LineString(part.exterior) if is_loop else part
    return shapely.Polygon(part.coords) if is_area and part.is_closed and len(part.coords) > 3 else part


def _is_area(tags: Tags, meant: Meaning) -> bool:
    if not meant.width:
        return True
    is_edge = meant.tag.startswith(_LOOPS_IF_CLOSED) and not meant.tag.startswith("highway=")
    if is_edge and not tags.keys().isdisjoint(
        {"landuse", "natural", "leisure", "amenity", "building"} - {_key_of(meant)}
    ):
        return False  # an `area` tag is about what it encloses
    if tags.get("area") in ("yes", "no"):
        return tags["area"] == "yes"
    is_water = meant.terrain in WATERS and tags.get("natural") == "water"
    return is_water or meant.tag in _AREAS_IF_CLOSED or tags.get("type") == "multipolygon"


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
