"""Reading back Jumpline's own GeoJSON. Another tool may have moved or changed its features, or dropped its header."""

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from operator import itemgetter
from typing import Any

import shapely

from jumpline.formats import schema
from jumpline.formats.map_to_table.cutting import shapes_of
from jumpline.formats.maps.map_data import Feature, MapData, Skipped, Tags, plain
from jumpline.formats.maps.projection import Window
from jumpline.formats.own_geojson.features import EXPORTED, geometry_of, points_of
from jumpline.formats.reading import read_scenario
from jumpline.formats.records import Record
from jumpline.formats.values import Number
from jumpline.model.board import Board
from jumpline.model.content import LISTS, REFERENCES
from jumpline.model.entities import Entity, Named, Shape, Side, Unit
from jumpline.model.geometry import Geometry
from jumpline.model.scenario import Scenario, new_scenario
from jumpline.model.terrain_types import BUILT_IN, TerrainType, type_id
from jumpline.model.transform import Transform
from jumpline.problems import InputError

_SAME = 1e-4  # metres


def usable_values(record: Record, given: Any) -> dict[str, Any]:
    """The values that a scenario file would accept, since other tools may have changed the export."""
    if not isinstance(given, dict):
        return {}
    found = {}
    for key, value in given.items():
        if key in record.values and isinstance(value, str | int | float):
            with suppress(ValueError):
                found[key] = record.values[key].parse(plain(value))
    return found


def own_types(data: MapData) -> dict[str, TerrainType]:
    """The terrain types of an export, by id, from its header or else from its features."""
    types = {}
    listed = data.header.get("terrain_types")
    if isinstance(listed, dict):
        for name, ratings in listed.items():
            if id := type_id(plain(name)):
                types[id] = TerrainType(id=id, **usable_values(schema.TERRAIN_TYPE, ratings))
    # A GIS keeps the properties of features, but drops the header.
    for feature in data.features:
        id = own_type(feature.tags)
        if id and id not in types:
            ratings = usable_values(schema.TERRAIN_TYPE, feature.tags | {"name": ""})
            types[id] = replace(BUILT_IN.get(id, TerrainType(id=id)), **ratings)
    return types


def own_type(tags: dict[str, str]) -> str:
    """The id of a feature's terrain type if it is terrain that we exported, or else ""."""
    return type_id(tags.get("terrain", "")) if tags.get("jumpline") == "terrain" else ""


def own_table(data: MapData) -> tuple[Window, Board] | None:
    """The window and the board that an export's header gives, unless it is missing or spoilt."""
    try:
        board = Board(**usable_values(schema.BOARD, data.header["board"]))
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
    """Whether the data is an export of ours that was made through this very window."""
    own = own_table(data)
    return own is not None and own[0] == window


def _header_scenario(data: MapData, window: Window, board: Board) -> Scenario:
    """What the header holds, as it lies in this window. With no usable header, an empty scenario."""
    own = own_table(data)
    text = data.header.get("scenario")
    if own and isinstance(text, str):
        own_window, _own_board = own
        with suppress(InputError):
            return replace(_move_to_window(read_scenario(text).scenario, own_window, window), board=board)
    name = data.header.get("name")
    return new_scenario(plain(name if isinstance(name, str) else data.name), board)


def _move_to_window(scenario: Scenario, old: Window, new: Window) -> Scenario:
    if old == new:
        return scenario
    x, y = new.metres(old.degrees((0, 0)))[0].round(3).tolist()
    by = Transform(turn=old.bearing - new.bearing, shift=(x, y))
    for name in LISTS.values():
        scenario = scenario.with_list(name, (each.transformed(by) for each in getattr(scenario, name)))
    return scenario


def _parts_in_metres(feature: Feature, window: Window) -> list[Geometry]:
    """A feature's parts on the board. What was cut at the 180th meridian is joined again."""
    parts = list(shapely.transform(list(feature.parts), window.metres))
    if len(parts) < 2 or not any(map(_ends_at_180, feature.parts)) or not parts[0].length:
        return parts
    parts = list(shapely.set_precision(parts, 1e-6))
    if parts[0].area:
        whole = shapely.union_all(parts)
    else:
        whole = shapely.line_merge(shapely.MultiLineString(parts), directed=True)
    return list(shapely.get_parts(shapely.set_precision(whole, 0).simplify(0.005)))


def _ends_at_180(part: Geometry) -> bool:
    west, _north, east, _south = part.bounds
    return 180 in (abs(west), abs(east))


def _changed_values(kind: type[Entity], keys: tuple[str, ...], tags: Tags, stored: Entity | None) -> dict[str, Any]:
    """The feature's properties that differ from what the header stored."""
    changed = {key: tags[key] for key in keys if key in tags and tags[key] != plain(getattr(stored, key, ""))}
    return usable_values(schema.RECORDS[kind], changed)


def _lies_as_stored(stored: Entity, parts: list[Geometry]) -> bool:
    return geometry_of(stored).hausdorff_distance(shapely.GeometryCollection(parts)) < _SAME


def _read_terrain(tags: Tags, parts: list[Geometry], stored: Entity | None, table: Geometry | None) -> list[Entity]:
    """The shapes of a feature, cut to the `table` if there is one."""
    if not own_type(tags):
        return []
    keys = (*EXPORTED[Shape].keys, "show_name", "difficulty")
    if stored and table is None and _lies_as_stored(stored, parts):
        return [replace(stored, **_changed_values(Shape, keys, tags, stored))]
    values = usable_values(schema.RECORDS[Shape], {key: tags[key] for key in keys if key in tags})
    width = values.pop("width", None)
    blank = Shape(type=own_type(tags), **values)
    return [shape for part in parts for shape in shapes_of(blank, part, width, table, 0.01)]


def _read_piece(kind: type[Entity], tags: Tags, parts: list[Geometry], stored: Entity | None) -> list[Entity]:
    """The thing of a feature that is not terrain, or nothing if a scenario could not hold it."""
    values = _changed_values(kind, EXPORTED[kind].keys, tags, stored)
    if stored and _lies_as_stored(stored, parts):
        return [replace(stored, **values)]
    record, whole = schema.RECORDS[kind], shapely.GeometryCollection(parts)
    x, y = points_of(whole)[0]
    with suppress(TypeError, ValueError):
        if form := EXPORTED[kind].read_form(whole):
            values |= form
        elif stored and not geometry_of(stored).is_empty:
            was = geometry_of(stored).centroid
            stored = stored.moved((x - was.x, y - was.y))
        else:
            values["at"] = (x, y)
            if kind is Unit:
                values |= usable_values(record, {"size": tags.get("men")})
        thing = replace(stored, **values) if stored else kind(**values)
        record.check(thing)
        return [thing]
    return []


def _read_kind(
    kind: type[Entity], data: MapData, header: Scenario, window: Window, table: Geometry | None, skipped: Skipped
) -> list[Entity]:
    """All the things of one kind. Where a feature differs from what the header stored, it has the last word.

    Terrain keeps the order of its features, since the header holds only some of it. The rest keep the header's.
    """
    unmatched = dict(enumerate(header.all_of(kind)))
    placed: list[tuple[float, Entity]] = []
    for feature in data.features:
        if feature.tags.get("jumpline") != EXPORTED[kind].name:
            continue
        parts = _parts_in_metres(feature, window)
        if table and not shapely.intersects(table, parts).any():
            skipped["outside", ""] += 1
            continue
        number = feature.tags.get("number", "")
        stored = unmatched.pop(int(number), None) if number.isdecimal() else None
        if kind is Shape:
            things, place = _read_terrain(feature.tags, parts, stored, table), math.inf
        else:
            things, place = _read_piece(kind, feature.tags, parts, stored), int(number) if stored else math.inf
        placed += [(place, thing) for thing in things]
        if not things:
            skipped["broken", ""] += 1
    placed += [(n, thing) for n, thing in unmatched.items() if geometry_of(thing).is_empty]  # these never had a feature
    return [thing for _place, thing in sorted(placed, key=itemgetter(0))]


def own_scenario(data: MapData, window: Window, board: Board, skipped: Skipped) -> Scenario:
    """The scenario of whatever in the data came from an export of ours.

    In its own window that comes back as it was, overhangs and all. In another it is cut to the board.
    """
    scenario = _header_scenario(data, window, board)
    table = None if is_own_window(data, window) else shapely.box(0, 0, board.width, board.height)
    for kind in EXPORTED:
        scenario = scenario.with_list(kind.list_name, _read_kind(kind, data, scenario, window, table, skipped))
    scenario = _add_missing_sides(_declare_types(scenario, own_types(data)))
    for kind in EXPORTED:
        if issubclass(kind, Named):
            scenario = scenario.with_list(kind.list_name, _mend_ids(scenario, scenario.all_of(kind)))
    return scenario


def _declare_types(scenario: Scenario, types: dict[str, TerrainType]) -> Scenario:
    """Declare the types that are not built in, and leave a shape its own difficulty only if that is not its type's."""
    terrain = (
        replace(each, difficulty=None) if each.difficulty == types[each.type].difficulty else each
        for each in scenario.terrain
    )
    declared = {each.id: each for each in scenario.terrain_types}
    declared |= {id: kind for id, kind in types.items() if id in declared or kind != BUILT_IN.get(id)}
    return replace(scenario.with_list("terrain", terrain), terrain_types=tuple(declared.values()))


def _add_missing_sides(scenario: Scenario) -> Scenario:
    """Make the sides that things name and the header lacks. They take the place of any that nothing names."""
    named = [id for id in dict.fromkeys(getattr(each, "side", None) for each in scenario.entities()) if id]
    missing = [Side.new(id=id) for id in named if not scenario.find(Side, id)]
    if not missing:
        return scenario
    return scenario.with_list("sides", [*(each for each in scenario.sides if each.id in named), *missing])


def _mend_ids(scenario: Scenario, things: Iterable[Named]) -> Iterator[Named]:
    """The things with no id used twice, and no reference to what is not there."""
    taken: set[str] = set()
    for thing in things:
        id, copies = thing.id, 1
        while id in taken:
            copies += 1
            id = f"{thing.id}-{copies}"
        taken.add(id)
        dangling: dict[str, Any] = {}
        for key, kind in REFERENCES.items():
            target = getattr(thing, key, None)
            if target and not scenario.find(kind, target):
                dangling[key] = None
        yield replace(thing, id=id, **dangling)
