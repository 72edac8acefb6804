"""Reading back what Jumpline's own export says about its board and ratings."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from jumpline.formats import schema
from jumpline.formats.geojson.projection import Window
from jumpline.formats.geojson.reading import MapData, plain
from jumpline.formats.records import Record
from jumpline.formats.values import Number
from jumpline.model.board import Board
from jumpline.model.terrain_types import BUILT_IN, TerrainType, type_id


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
    return type_id(tags.get("terrain", "")) if "jumpline" in tags else ""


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
