"""Reading back Jumpline's own GeoJSON. Another tool may have moved or changed its features, or dropped its header."""

import itertools
import math
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from typing import Any

import shapely

from jumpline.formats import schema
from jumpline.formats.places.cutting import shapes_of, valid_area
from jumpline.formats.places.map_data import Feature, MapData, Tags, plain
from jumpline.formats.places.projection import Window
from jumpline.formats.places.skipped import Skipped
from jumpline.formats.reading import read_scenario
from jumpline.formats.records import Record
from jumpline.formats.values import Number
from jumpline.i18n import _
from jumpline.model.board import Board
from jumpline.model.content import LISTS, REFERENCES
from jumpline.model.entities import Area, Arrow, Entity, Entry, Label, Named, Objective, Shape, Side, Symbol, Unit, Zone
from jumpline.model.geometry import DIGITS, Geometry, Polyline, polygons_in, rings_of
from jumpline.model.scenario import Scenario
from jumpline.model.terrain_types import BUILT_IN, TerrainType, type_id
from jumpline.model.transform import Transform
from jumpline.problems import InputError

# What each kind of thing is called in the file, and its properties besides `name`, `side` and `secret`.
EXPORTED: dict[type[Entity], tuple[str, tuple[str, ...]]] = {
    Shape: ("terrain", ("width", "level", "group")),
    Zone: ("zone", ("id",)),
    Objective: ("objective", ("id", "radius", "points")),
    Unit: ("unit", ("id", "kind", "men", "facing", "mp", "division", "objective", "arrives")),
    Arrow: ("arrow", ("kind",)),
    Entry: ("entry", ("id", "turn")),
    Symbol: ("symbol", ("kind",)),
    Label: ("label", ("text",)),
}
_SAME = 1e-4  # metres


def usable(record: Record, given: Any) -> dict[str, Any]:
    """The values that a scenario file would accept, since other tools may have changed the export."""
    found = {}
    for key, value in given.items() if isinstance(given, dict) else ():
        if key in record.values and isinstance(value, str | int | float):
            with suppress(ValueError):
                found[key] = record.values[key].parse(plain(value))
    return found


def own_types(data: MapData) -> dict[str, TerrainType]:
    listed = data.header.get("terrain_types")
    types = {
        id: TerrainType(id=id, **usable(schema.TERRAIN_TYPE, ratings))
        for name, ratings in (listed.items() if isinstance(listed, dict) else ())
        if (id := type_id(plain(name)))
    }
    # A GIS keeps the properties of features, but drops the header.
    for feature in data.features:
        if (id := own_type(feature.tags)) and id not in types:
            ratings = usable(schema.TERRAIN_TYPE, feature.tags | {"name": ""})
            types[id] = replace(BUILT_IN.get(id, TerrainType(id=id)), **ratings)
    return types


def own_type(tags: dict[str, str]) -> str:
    return type_id(tags.get("terrain", "")) if tags.get("jumpline") == "terrain" else ""


def own_table(data: MapData) -> tuple[Window, Board] | None:
    try:
        board = Board(**usable(schema.BOARD, data.header["board"]))
        longitude, latitude, bearing = (
            Number(-most, most).parse(str(value))
            for most, value in zip((360, 90, 360), data.header["origin"], strict=True)
        )
    except (LookupError, TypeError, ValueError):
        return None
    if board.fault() or board.ground not in BUILT_IN | own_types(data):
        return None
    return Window(longitude, latitude, bearing, board.width, board.height), board


def is_own_window(data: MapData, window: Window) -> bool:
    own = own_table(data)
    return own is not None and own[0] == window


def geometry_of(thing: Any) -> Geometry:
    if getattr(thing, "path", None):
        return shapely.LineString(thing.course.array)
    if isinstance(thing, Area):
        return thing.geometry
    figures = getattr(thing, "figures", ())
    return shapely.Point(thing.at) if thing.at and not figures else shapely.MultiPoint(figures)


def _stored(data: MapData, window: Window, board: Board) -> Scenario:
    """What the header holds, as it lies in this window."""
    own = own_table(data)
    if own and isinstance(text := data.header.get("scenario"), str):
        with suppress(InputError):
            stored, corner = read_scenario(text).scenario, window.metres(own[0].degrees((0, 0)))[0].round(3).tolist()
            by = Transform(turn=own[0].bearing - window.bearing, shift=(corner[0], corner[1]))
            for name in LISTS.values() if own[0] != window else ():
                stored = stored.with_list(name, (each.transformed(by) for each in getattr(stored, name)))
            return replace(stored, board=board)
    name = plain(given if isinstance(given := data.header.get("name"), str) else data.name)
    return Scenario(name=name, board=board, sides=(Side(id="blue", name=_("Blue")), Side(id="red", name=_("Red"))))


def _in_metres(feature: Feature, window: Window) -> list[Geometry]:
    """What was cut at the 180th meridian is joined again."""
    parts = list(shapely.transform(list(feature.parts), window.metres))
    if len(parts) < 2 or not any(180 in map(abs, each.bounds[::2]) for each in feature.parts) or not parts[0].length:
        return parts
    parts = list(shapely.set_precision(parts, 1e-6))
    whole = (
        shapely.union_all(parts) if parts[0].area else shapely.line_merge(shapely.MultiLineString(parts), directed=True)
    )
    return list(shapely.get_parts(shapely.set_precision(whole, 0).simplify(0.005)))


def _things(kind: type[Entity], tags: Tags, parts: list[Geometry], stored: Any, table: Geometry | None) -> list[Any]:
    """The feature has the last word, where it differs from what the header stored."""
    record, whole = schema.RECORDS[kind], shapely.GeometryCollection(parts)
    keys = (*EXPORTED[kind][1], "name", "side", "secret", *(("show_name", "difficulty") if kind is Shape else ()))
    values = usable(
        record, {key: tags[key] for key in keys if key in tags and tags[key] != plain(getattr(stored, key, ""))}
    )
    if (
        stored
        and (was := geometry_of(stored)).hausdorff_distance(whole) < _SAME
        and (table is None or kind is not Shape)
    ):
        return [replace(stored, **values)]
    values = usable(record, {key: tags[key] for key in keys if key in tags}) if kind is Shape else values
    points = Polyline(shapely.get_coordinates(whole).round(DIGITS))
    if kind is Shape:
        blank = Shape(type=own_type(tags), **{key: value for key, value in values.items() if key != "width"})
        return [each for part in parts for each in shapes_of(blank, part, values.get("width"), table, 0.01)]
    if kind is Zone and (areas := [each for part in polygons_in(whole) for each in polygons_in(valid_area(part))]):
        outline, holes = rings_of(max(areas, key=shapely.area))
        values |= {"outline": outline, "holes": holes, "smooth": False}
    elif kind is Arrow:
        values |= {"path": points.tidied(ring=False), "smooth": False}
    elif kind is Unit and len(points) > 1:
        values |= {"figures": tuple(points)}
    elif stored and kind is not Zone and not was.is_empty:
        stored = stored.moved((points[0][0] - was.centroid.x, points[0][1] - was.centroid.y))
    else:
        values |= {"at": points[0]} | (usable(record, {"size": tags.get("men")}) if kind is Unit else {})
    with suppress(TypeError, ValueError):
        thing = replace(stored, **values) if stored else kind(**values)
        record.check(thing)
        return [thing]
    return []


def own_scenario(data: MapData, window: Window, board: Board, skipped: Skipped) -> Scenario:
    """With whatever came from an export of ours. In its own window that comes back as it was, overhangs and all."""
    scenario, types = _stored(data, window, board), own_types(data)
    table = None if is_own_window(data, window) else shapely.box(0, 0, board.width, board.height)
    for kind, (name, _keys) in EXPORTED.items():
        stored, found = dict(enumerate(scenario.all_of(kind))), list[tuple[float, Any]]()
        for feature in (each for each in data.features if each.tags.get("jumpline") == name):
            parts, number = _in_metres(feature, window), feature.tags.get("number", "")
            if table and not shapely.intersects(table, parts).any():
                skipped["outside", ""] += 1
                continue
            twin = stored.pop(int(number), None) if number.isdecimal() else None
            things = (
                _things(kind, feature.tags, parts, twin, table) if kind is not Shape or own_type(feature.tags) else []
            )
            found += [(int(number) if twin and kind is not Shape else math.inf, each) for each in things]
            skipped += Counter({("broken", ""): not things})
        found += [(n, each) for n, each in stored.items() if geometry_of(each).is_empty]  # which had no feature
        scenario = scenario.with_list(
            kind.list_name, (thing for _place, thing in sorted(found, key=lambda each: each[0]))
        )
    terrain = (
        replace(each, difficulty=None) if each.difficulty == types[each.type].difficulty else each
        for each in scenario.terrain
    )
    declared = {each.id: each for each in scenario.terrain_types}
    declared |= {id: kind for id, kind in types.items() if id in declared or kind != BUILT_IN.get(id)}
    return _made_whole(replace(scenario.with_list("terrain", terrain), terrain_types=tuple(declared.values())))


def _made_whole(scenario: Scenario) -> Scenario:
    """With no id used twice, and no reference to what is not there. Sides are made for those who name one."""
    sides = [id for id in dict.fromkeys(getattr(each, "side", None) for each in scenario.entities()) if id]
    if missing := [Side(id=id) for id in sides if not scenario.find(Side, id)]:
        scenario = scenario.with_list("sides", [*(each for each in scenario.sides if each.id in sides), *missing])
    for kind in (kind for kind in EXPORTED if issubclass(kind, Named)):
        things, ids = list(scenario.all_of(kind)), set[str]()
        for n, thing in enumerate(things):
            id = next(
                each
                for each in itertools.chain([thing.id], (f"{thing.id}-{k}" for k in itertools.count(2)))
                if each not in ids
            )
            lost: dict[str, Any] = {
                key: None
                for key, other in REFERENCES.items()
                if (to := getattr(thing, key, None)) and not scenario.find(other, to)
            }
            things[n], ids = replace(thing, id=id, **lost), ids | {id}
        scenario = scenario.with_list(kind.list_name, things)
    return scenario
