"""A scenario as GeoJSON, with its ratings as properties."""

import json
from collections.abc import Iterator
from dataclasses import asdict, replace
from typing import Any

import numpy as np
import shapely
from shapely import affinity

from jumpline.formats import emit, schema
from jumpline.formats.maps.projection import Window
from jumpline.formats.markdown import without_comments
from jumpline.formats.own_geojson.features import EXPORTED
from jumpline.formats.scenario_schema import SCENARIO
from jumpline.formats.story import with_story_changed
from jumpline.model.entities import Entity, Shape, Unit
from jumpline.model.geometry import Geometry
from jumpline.model.ground import difficulty_of
from jumpline.model.scenario import FORMAT, Scenario
from jumpline.model.terrain_types import TerrainType
from jumpline.model.view import PUBLIC, PUBLISHED, View

_DECIMALS = 13  # far finer than a map needs, but positions then come back exactly


def geojson_bytes(view: View) -> bytes:
    """Write a view as GeoJSON, a feature to a line.

    Its header holds all that features' properties cannot say. A feature's `number` finds it there.
    """
    origin = view.origin or (0.0, 0.0, 0.0)
    window = Window(*origin, view.board.width, view.board.height)
    detailed = [each for each in view.terrain if each.smooth or each.name_at]
    stored = replace(
        view.recast(Scenario),
        format=FORMAT,
        terrain=tuple(detailed),
        pictures=(),
        game=None,
        view_of=None if view.view_of in (PUBLIC, PUBLISHED) else view.view_of,
    )
    if view.view_of is not None:
        stored = with_story_changed(stored, without_comments)
    header = {
        "name": view.name,
        "board": asdict(view.board),
        "origin": origin,
        "terrain_types": {kind.id: _without_blanks(_ratings(kind) | {"name": kind.name}) for kind in view.types_in_use},
        "scenario": emit.document(SCENARIO.data(stored)),
    }
    head = _without_blanks(
        {"type": "FeatureCollection", "name": view.name, "attribution": view.credit, "jumpline": header}
    )
    lines = ",\n".join(json.dumps(each, ensure_ascii=False) for each in _features(view, stored, window))
    return f'{json.dumps(head, ensure_ascii=False)[:-1]}, "features": [\n{lines}\n]}}\n'.encode()


def _features(view: View, stored: Scenario, window: Window) -> Iterator[dict[str, Any]]:
    for kind, exported in EXPORTED.items():
        numbers = {each.uid: n for n, each in enumerate(stored.all_of(kind))}
        for thing in view.all_of(kind):
            geometry = exported.geometry(thing)
            if not geometry.is_empty:
                properties = {"jumpline": exported.name, "number": numbers.get(thing.uid), **_properties(view, thing)}
                outline = shapely.geometry.mapping(shapely.orient_polygons(_on_the_earth(geometry, window)))
                yield {"type": "Feature", "properties": _without_blanks(properties), "geometry": outline}


def _properties(view: View, thing: Entity) -> dict[str, Any]:
    properties = {key: getattr(thing, key) for key in EXPORTED[type(thing)].keys}
    if isinstance(thing, Unit):
        properties["men"] = thing.strength  # whatever it is counted in, since the key is released
        properties["arrives"] = schema.ARRIVES.data(thing.arrives)
    if isinstance(thing, Shape):
        kind = view.types[thing.type]
        properties |= {"terrain": kind.id, **_ratings(kind), "difficulty": difficulty_of(thing, kind)}
        if thing.show_name is not None:
            properties["show_name"] = "yes" if thing.show_name else "no"
    return properties


def _on_the_earth(geometry: Geometry, window: Window) -> Geometry:
    """A geometry in degrees. What crosses the 180th meridian is cut there, as RFC 7946 asks."""
    placed = shapely.transform(geometry, lambda points: window.degrees(points).round(_DECIMALS))
    least, _south, most, _north = placed.bounds
    if most - least < 180 or not placed.length:
        return placed
    whole = shapely.transform(placed, lambda points: points + np.where(points[:, :1] < 0, (360, 0), (0, 0)))
    west, east = (whole & shapely.box(side, -90, side + 180, 90) for side in (0, 180))
    parts = shapely.get_parts([west, affinity.translate(east, -360)])
    if placed.area:
        return shapely.MultiPolygon([each for each in parts if each.area])
    return shapely.MultiLineString([each for each in parts if each.length])


def _without_blanks(values: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value not in (None, "") and value is not False}


def _ratings(kind: TerrainType) -> dict[str, Any]:
    return {key: value for key, value in asdict(kind).items() if key not in ("id", "name")}
