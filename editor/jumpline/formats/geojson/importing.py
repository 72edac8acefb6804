"""A scenario from map data, a window on it and a tag table."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import shapely

from jumpline.formats import schema
from jumpline.formats.geojson import cutting
from jumpline.formats.geojson.own import own_table, own_type, own_types, usable
from jumpline.formats.geojson.projection import Window
from jumpline.formats.geojson.reading import Feature, MapData, plain
from jumpline.formats.geojson.skipped import Skipped, sentences
from jumpline.formats.geojson.tags import SKIP, TagTable, tagged_width
from jumpline.i18n import _
from jumpline.model import limits
from jumpline.model.board import Board
from jumpline.model.entities import Shape, Side, new_uid
from jumpline.model.geometry import DIGITS, Geometry, Polyline, polygons_in, rings_of
from jumpline.model.scenario import Scenario
from jumpline.model.terrain_types import BUILT_IN
from jumpline.problems import InputError
from jumpline.progress import Progress, unwatched

COAST = "natural=coastline"
_LAYERS = (
    "stream",
    "river",
    "sea",
    "cliff",
    "hedge",
    "wall",
    "causeway",
    "track",
    "road",
    "ford",
    "bridge",
    "building",
)
_WAYS = ("road", "track", "causeway")
_DETAIL = 0.0005  # metres on the table: finer bends would not show


class Imported(NamedTuple):
    scenario: Scenario
    skipped: Skipped


class Meaning(NamedTuple):
    tag: str
    terrain: str = ""
    width: float | None = None
    refusal: str = ""  # why it is skipped, if it is


def meaning(feature: Feature, table: TagTable) -> Meaning:
    tags = feature.tags
    if terrain := own_type(tags):
        return Meaning("", terrain, usable(schema.SHAPE, {"width": tags.get("width")}).get("width"))
    tag, rule = table.match(tags)
    if rule is None or rule.terrain == SKIP:
        return Meaning(tag, refusal="unwanted" if rule else "unknown")

    def has(key: str) -> bool:
        return tags.get(key, "no").lower() not in ("no", "false", "0")

    if (has("tunnel") and tags["tunnel"] != "building_passage") or tags.get("location") == "underground":
        return Meaning(tag, refusal="underground")
    crossing = next((key for key in ("bridge", "ford") if rule.terrain in _WAYS and has(key)), None)
    return Meaning(tag, crossing or rule.terrain, rule.width and tagged_width(tags, rule.width))


def as_meant(part: Geometry, feature: Feature, meant: Meaning) -> Geometry:
    """Tools must guess whether a closed way is an area or a loop, such as a roundabout or a field's hedge."""
    if isinstance(part, shapely.Polygon):
        loop = meant.tag.startswith(("highway=", "barrier=", "railway=")) and feature.tags.get("area") != "yes"
        return shapely.LineString(part.exterior) if meant.tag == COAST or (loop and meant.width) else part
    filled = meant.tag != COAST and (not meant.width or feature.tags.get("area") == "yes")
    return shapely.Polygon(part.coords) if filled and part.is_closed and len(part.coords) > 3 else part


def laid_out(data: MapData, window: Window, tags: TagTable) -> Iterator[tuple[Feature, Meaning, list[Geometry]]]:
    """Each feature with its parts in metres. They are projected in one call, which is many times quicker."""
    meanings = [(feature, meaning(feature, tags)) for feature in data.features]
    parts = [as_meant(part, feature, meant) for feature, meant in meanings for part in feature.parts]
    projected = iter(shapely.transform(parts, window.metres))
    return ((feature, meant, [next(projected) for _part in feature.parts]) for feature, meant in meanings)


def layer(terrain: str) -> int:
    return _LAYERS.index(terrain) + 1 if terrain in _LAYERS else 0


def whole_window(data: MapData, table: TagTable, bearing: float = 0.0) -> Window:
    """The window that holds all of the usable terrain, or failing that all of the data."""
    features = [each for each in data.features if not meaning(each, table).refusal] or data.features
    if not features:
        raise no_terrain(data.skipped)
    points = shapely.get_coordinates([part for each in features for part in each.parts])
    longitudes = (points[:, 0] - points[0, 0] + 180) % 360 - 180 + points[0, 0]  # in one piece across 180°
    box = Window.around(longitudes.min(), points[:, 1].min(), longitudes.max(), points[:, 1].max(), bearing)
    metres = box.metres(points)
    low, high = metres.min(axis=0), metres.max(axis=0)
    longitude, latitude = box.degrees((low + high) / 2)[0].round(7).tolist()
    width, height = np.maximum(np.ceil(high - low), 20).tolist()
    return Window(longitude, latitude, bearing, width, height)


def busiest(data: MapData, table: TagTable, whole: Window, width: float, height: float) -> Window:
    """A window of this size where most features are. A few long roads can pull the data's centre out of town."""
    window = replace(whole, width=width, height=height)
    parts = [each.parts[0] for each in data.features if not meaning(each, table).refusal]
    if not parts or (whole.width <= width * 1.01 and whole.height <= height * 1.01):
        return window
    degrees = shapely.get_coordinates(shapely.centroid(parts))
    points = whole.metres(degrees)
    best = np.abs(points - np.median(points, axis=0)).sum(axis=1).argmin()
    longitude, latitude = degrees[best].round(7).tolist()
    return replace(window, longitude=longitude, latitude=latitude)


def no_terrain(skipped: Skipped) -> InputError:
    return InputError("\n".join([_("There is no usable terrain here."), *sentences(skipped)]))


def imported(data: MapData, window: Window, board: Board, tags: TagTable, progress: Progress = unwatched) -> Imported:
    """Raises InputError if nothing usable lies in the window."""
    table, tolerance = shapely.box(0, 0, board.width, board.height), min(_DETAIL * board.scale, 25)
    skipped, types = data.skipped.copy(), own_types(data)
    own = own_table(data)
    whole = own is not None and own[0] == window  # an export comes back as it was, overhangs and all
    stack: list[tuple[tuple[int, float], Shape]] = []
    coasts = []
    for count, (feature, meant, parts) in enumerate(laid_out(data, window, tags)):
        progress(count / len(data.features))
        ours = bool(own_type(feature.tags))
        if not (ours and whole):
            parts = [part for part in parts if _touches(part, table, meant.width)]
        if not parts or meant.refusal:
            skipped[(meant.refusal, meant.tag) if parts else ("outside", "")] += 1
            continue
        if meant.tag == COAST:
            coasts += [(meant.terrain, part) for part in parts]
            continue
        blank = Shape(type=meant.terrain, name=feature.tags.get("name", ""))
        if ours:
            rated = usable(schema.SHAPE, {"difficulty": feature.tags.get("difficulty")}).get("difficulty")
            blank = replace(blank, difficulty=None if rated == types[meant.terrain].difficulty else rated)
        before = len(stack)
        for part in parts:
            # By its whole size, so that a forest that only clips a corner still lies beneath its clearing.
            order = (-1, 0.0) if ours else (layer(meant.terrain), -(part.area or meant.width or 0))
            shapes = _shapes(blank, part, meant.width, None if ours and whole else table, tolerance)
            stack += [(order, shape) for shape in shapes]
        if len(stack) == before:
            skipped["small" if meant.width or any(part.area for part in parts) else "no_width", meant.tag] += 1
    if coasts:
        terrain = coasts[0][0]
        faces = cutting.sea_beside([part.simplify(tolerance) for _terrain, part in coasts], table)
        if not faces:
            skipped["coast", ""] += len(coasts)
        for face in faces:
            stack += [
                ((layer(terrain), 0), each) for each in _shapes(Shape(type=terrain), face, None, table, tolerance)
            ]
    if not stack and not whole:
        raise no_terrain(skipped)
    if len(stack) > limits.SHAPES:
        raise InputError(_("A map can have at most {limit} shapes.").format(limit=limits.SHAPES))
    origin = (window.longitude, window.latitude, window.bearing)
    scenario = Scenario(
        name=plain(name if isinstance(name := data.header.get("name"), str) else data.name),
        credit="; ".join(data.credits),
        origin=origin if any(origin) else None,
        board=board,
        terrain_types=tuple(kind for kind in types.values() if kind != BUILT_IN.get(kind.id)),
        terrain=tuple(shape for _order, shape in sorted(stack, key=lambda each: each[0])),
        sides=(Side(id="blue", name=_("Blue")), Side(id="red", name=_("Red"))),
    )
    return Imported(scenario, skipped)


def _touches(part: Geometry, table: Geometry, width: float | None) -> bool:
    return part.distance(table) <= (width or 0) / 2


def _shapes(blank: Shape, part: Geometry, width: float | None, table: Geometry | None, tolerance: float) -> list[Shape]:
    def like(**geometry: Any) -> Shape:
        return replace(blank, uid=new_uid(), **geometry)

    if part.geom_type == "Polygon":
        areas = polygons_in(cutting.valid_area(part)) if table is None else cutting.cut_area(part, table, tolerance)
        return [like(outline=outline, holes=holes) for outline, holes in map(rings_of, areas) if len(outline) > 2]
    if not width:
        return []
    if table is None:
        path = Polyline(shapely.get_coordinates(part).round(DIGITS)).tidied(ring=False)
        return [like(path=path, width=width)] if len(path) > 1 else []
    return [like(path=path, width=width) for path in cutting.cut_line(part, width, table, tolerance)]
