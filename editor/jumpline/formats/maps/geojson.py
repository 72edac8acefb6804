"""GeoJSON files as map data."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import shapely

from jumpline.formats.maps.geojson_crs import foreign_crs
from jumpline.formats.maps.map_data import (
    OSM_CREDIT,
    OSM_KEYS,
    Feature,
    MapData,
    Skipped,
    parts_by_kind,
    plain,
    tidy_tags,
)
from jumpline.formats.maps.server_errors import errors_in_json, pass_on
from jumpline.i18n import _
from jumpline.model import limits
from jumpline.model.geometry import Floats, Geometry
from jumpline.problems import InputError, Problem, file_error
from jumpline.progress import Progress

_SINGLE = ("point", "linestring", "polygon")
_GEOMETRIES = ("geometrycollection", *_SINGLE, *("multi" + each for each in _SINGLE))
_TYPES = ("featurecollection", "feature", *_GEOMETRIES)
_HSTORE = re.compile(r'"((?:[^"\\]|\\.)*+)"\s*=>\s*"((?:[^"\\]|\\.)*+)"')


class _Projected(Exception):
    """A position is beyond the range of longitude and latitude."""


def read_geojson(roots: list[dict[str, Any]], path: Path, progress: Progress) -> MapData:
    """Read the features of some GeoJSON documents. Raises InputError."""
    entries = [entry for root in roots for entry in _entries(root)]
    is_geojson = any(_type_of(root) in _TYPES for root in roots)
    errors = errors_in_json(roots[0]) if roots else []
    data = MapData(warnings=pass_on(errors, path, has_data=is_geojson and bool(entries)))
    if not is_geojson:
        raise file_error(path, _("This is not GeoJSON: it has no features and no geometry."))
    _refuse_foreign_crs([*roots, *entries], path)
    projected = 0
    for count, entry in enumerate(entries):
        progress(count / len(entries))
        try:
            data.features += _features(entry, data.skipped)
        except _Projected:
            projected += 1
            data.skipped["broken", ""] += 1
    if projected > len(data.features):
        message = _(
            "The coordinates are not longitude and latitude: they seem to be projected, or in the wrong order. "
            "Export the map again in WGS 84 (EPSG:4326)."
        )
        raise file_error(path, message)
    data.features = _without_twin_outlines(data.features)
    if credit := _credit(roots[0], data.features):
        data.credits = [credit]
    if isinstance(header := roots[0].get("jumpline"), dict):
        data.header = header
    return data


def _refuse_foreign_crs(objects: list[Any], path: Path) -> None:
    """Raise InputError if a document, a feature or its geometry names a system other than WGS 84."""
    geometries = [each.get("geometry") for each in objects if isinstance(each, dict)]
    for each in (*objects, *geometries):
        if isinstance(each, dict) and (name := foreign_crs(each.get("crs"))):
            message = _(
                "The coordinates are in {system}, which is projected or on another datum. "
                "Export the map again in WGS 84 (EPSG:4326)."
            )
            raise file_error(path, message.format(system=name))


def _without_twin_outlines(features: list[Feature]) -> list[Feature]:
    """The features, less the closed lines that are also given as areas. Osmium exports each closed way as both."""

    def likeness(feature: Feature) -> object:
        return frozenset(feature.tags.items()), feature.parts[0].bounds, round(feature.parts[0].length, 9)

    areas = {likeness(each) for each in features if isinstance(each.parts[0], shapely.Polygon)}
    return [
        each
        for each in features
        if not (
            isinstance(each.parts[0], shapely.LineString) and "jumpline" not in each.tags and likeness(each) in areas
        )
    ]


def json_documents(path: Path, text: str) -> list[dict[str, Any]]:
    """The JSON objects in a text: usually one, but osmium and ogr2ogr can write a feature on each line."""
    text = text.replace("\x1e", " ").replace("\xa0", " ").replace("\r\n", "\n").replace("\r", "\n")
    if text.lstrip().startswith("```"):
        text = re.sub(r"(?m)^```.*", "", text)

    def refusal(message: str, line: int | None = None) -> InputError:
        return InputError(Problem(message, file=str(path), line=line))

    decoder = json.JSONDecoder(strict=False)
    roots: list[Any] = []
    at = 0
    more = re.compile(r"\S")
    try:
        while start := more.search(text, at):
            root, at = decoder.raw_decode(text, start.start())
            roots += root if isinstance(root, list) else [root]
    except json.JSONDecodeError as error:
        message = _("This is not valid JSON at column {column}. Look for a stray comma, a comment or a missing end.")
        raise refusal(message.format(column=error.colno), error.lineno) from error
    except (RecursionError, ValueError) as error:
        raise refusal(_("The file is nested too deeply, or has a number too long, to be GeoJSON.")) from error
    return [root for root in roots if isinstance(root, dict)]


def _type_of(value: object) -> str:
    kind = value.get("type") if isinstance(value, dict) else None
    return kind.strip().lower() if isinstance(kind, str) else ""


def _entries(root: dict[str, Any]) -> list[Any]:
    if _type_of(root) != "featurecollection":
        return [root]
    features = root.get("features")
    return features if isinstance(features, list) else []


def _features(entry: Any, skipped: Skipped) -> list[Feature]:
    if not isinstance(entry, dict):
        entry = {}
    geometry = entry if "coordinates" in entry or "geometries" in entry else entry.get("geometry")
    tags = _tags(entry)
    reason = "no_geometry"
    if geometry:
        try:
            found = list(_parts(geometry, 0))
        except (ValueError, TypeError, LookupError, OverflowError):
            found, reason = [], "broken"
        if found:
            groups = [tuple(found)] if "jumpline" in tags else parts_by_kind(found)
            return [Feature(tags, parts) for parts in groups]
    skipped[reason, ""] += 1
    return []


def _parts(geometry: Any, depth: int) -> Iterator[Geometry]:
    kind = _type_of(geometry)
    if depth > limits.NESTING or kind not in _GEOMETRIES:
        raise ValueError(kind)
    if kind == "geometrycollection":
        for each in filter(None, geometry["geometries"]):
            yield from _parts(each, depth + 1)
        return
    members = geometry["coordinates"] if kind.startswith("multi") else [geometry["coordinates"]]
    for each in filter(None, members):
        if kind.endswith("point"):
            yield shapely.Point(_positions([each], 1)[0])
        elif kind.endswith("linestring"):
            yield shapely.LineString(_positions(each, 2))
        else:
            yield shapely.Polygon(_positions(each[0], 3), [_positions(hole, 3) for hole in each[1:] if len(hole) > 2])


def _positions(positions: Any, least: int) -> Floats:
    points = np.array([each[:2] for each in positions], float)
    if points.ndim != 2 or points.shape[1] != 2 or len(points) < least or not np.isfinite(points).all():
        raise ValueError(least)
    if (np.abs(points) > (360, 90)).any():
        raise _Projected
    return points


def _tags(entry: dict[str, Any]) -> dict[str, str]:
    properties = entry.get("properties")
    found = {"id": entry.get("id")} | (properties if isinstance(properties, dict) else {})
    for key in ("tags", "other_tags", "all_tags"):
        if isinstance(inner := found.pop(key, None), str):
            inner = {name: re.sub(r"\\(.)", r"\1", value) for name, value in _HSTORE.findall(inner)}
        if isinstance(inner, dict):
            found |= inner
    tags = tidy_tags(found.items())
    # Some tools put every area under one key, as in landuse=natural_wood.
    key, _join, value = tags.get("landuse", "").partition("_")
    if value and key in (*OSM_KEYS, "amenity"):
        del tags["landuse"]
        tags.setdefault(key, value)
    return tags


def _credit(root: dict[str, Any], features: list[Feature]) -> str:
    texts = (root.get(key) for key in ("copyright", "attribution", "credit", "license", "licence"))
    stated = "; ".join(plain(text) for text in texts if isinstance(text, str) and text.strip())
    if "jumpline" in root:
        return stated
    if "openstreetmap" in stated.lower():
        return stated if "contributors" in stated else OSM_CREDIT
    # Most tools drop the notice, but OpenStreetMap's ids and tags give its data away.
    ids = ("id", "@id", "osm_id", "osm_way_id", "full_id")
    from_osm = any(
        not each.tags.keys().isdisjoint(ids) and not each.tags.keys().isdisjoint(OSM_KEYS) for each in features
    )
    return stated or (OSM_CREDIT if from_osm else "")
