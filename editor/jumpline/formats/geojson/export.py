"""A scenario as GeoJSON, with its ratings as properties."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

import shapely

from jumpline.formats.geojson.projection import Window
from jumpline.model.entities import Area, Shape
from jumpline.model.geometry import Geometry
from jumpline.model.ground import difficulty_of
from jumpline.model.terrain_types import TerrainType
from jumpline.model.view import View

_DECIMALS = 13  # far finer than a map needs, but positions then come back exactly


def geojson_bytes(view: View) -> bytes:
    origin = view.origin or (0.0, 0.0, 0.0)
    window = Window(*origin, view.board.width, view.board.height)
    header = {
        "name": view.name,
        "board": asdict(view.board),
        "origin": origin,
        "terrain_types": {kind.id: _stated(_ratings(kind) | {"name": kind.name}) for kind in view.types_in_use},
    }
    features = []
    for geometry, properties in _things(view):
        if not geometry.is_empty:
            placed = shapely.transform(geometry, lambda points: window.degrees(points).round(_DECIMALS))
            outline = shapely.geometry.mapping(shapely.orient_polygons(placed))
            features.append({"type": "Feature", "properties": _stated(properties), "geometry": outline})
    head = _stated({"type": "FeatureCollection", "name": view.name, "attribution": view.credit, "jumpline": header})
    lines = ",\n".join(json.dumps(each, ensure_ascii=False) for each in features)
    return f'{json.dumps(head, ensure_ascii=False)[:-1]}, "features": [\n{lines}\n]}}\n'.encode()


def _stated(values: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value not in (None, "") and value is not False}


def _ratings(kind: TerrainType) -> dict[str, Any]:
    return {key: value for key, value in asdict(kind).items() if key not in ("id", "name")}


def _outline(area: Area) -> Geometry:
    return shapely.LineString(area.course.array) if isinstance(area, Shape) and area.path else area.geometry


def _things(view: View) -> Iterator[tuple[Geometry, dict[str, Any]]]:
    def told(kind: str, thing: object, *keys: str) -> dict[str, Any]:
        return {"jumpline": kind} | {key: getattr(thing, key) for key in (*keys, "name", "side", "secret")}

    for shape in view.terrain:
        kind = view.types[shape.type]
        ratings = {"terrain": kind.id, **_ratings(kind), "difficulty": difficulty_of(shape, kind)}
        yield _outline(shape), told("terrain", shape, "width") | ratings
    for zone in view.zones:
        yield _outline(zone), told("zone", zone, "id")
    for objective in view.objectives:
        yield shapely.Point(objective.at), told("objective", objective, "id", "radius", "points")
    for unit in view.units:
        where = shapely.Point(unit.at) if unit.at and not unit.figures else shapely.MultiPoint(unit.figures)
        yield where, told("unit", unit, "id", "kind", "men", "facing", "mp", "division", "objective", "arrives")
