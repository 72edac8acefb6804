"""GeoJSON files as a plain list of tagged areas and lines, still in longitude and latitude."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import shapely

from jumpline.formats.decoding import read_text
from jumpline.formats.geojson.skipped import Skipped
from jumpline.i18n import _
from jumpline.model import limits
from jumpline.model.geometry import Floats, Geometry
from jumpline.problems import InputError, Problem
from jumpline.progress import Progress, unwatched

OSM_CREDIT = "© OpenStreetMap contributors, ODbL 1.0"
OSM_KEYS = ("building", "highway", "railway", "waterway", "natural", "landuse", "leisure", "barrier", "man_made")
_SINGLE = ("point", "linestring", "polygon")
_TYPES = ("featurecollection", "feature", "geometrycollection", *_SINGLE, *("multi" + each for each in _SINGLE))
_HSTORE = re.compile(r'"((?:[^"\\]|\\.)*+)"\s*=>\s*"((?:[^"\\]|\\.)*+)"')


@dataclass(frozen=True)
class Feature:
    tags: dict[str, str]
    parts: tuple[Geometry, ...]  # polygons and lines


@dataclass
class MapData:
    name: str = ""
    features: list[Feature] = field(default_factory=list)
    credits: list[str] = field(default_factory=list)
    skipped: Skipped = field(default_factory=Counter)
    header: dict[str, Any] = field(default_factory=dict)  # the board and ratings, if Jumpline wrote the file
    warnings: list[Problem] = field(default_factory=list)
    guessed: dict[Path, str] = field(default_factory=dict)  # the encodings of files that are not Unicode


class _Projected(Exception):
    pass


def read_maps(paths: Sequence[Path], progress: Progress = unwatched, encoding: str | None = None) -> MapData:
    data = MapData(paths[0].stem)
    earlier: set[object] = set()
    for index, path in enumerate(paths):
        decoded = read_text(path, encoding)
        roots = _documents(path, decoded.text)
        data.warnings += decoded.warnings
        data.guessed |= {path: decoded.encoding} if decoded.guessed and decoded.encoding else {}
        entries = [entry for root in roots for entry in _entries(root)]
        found, projected = [], 0
        for count, entry in enumerate(entries):
            progress((index + count / len(entries)) / len(paths))
            try:
                if feature := _feature(entry, data.skipped):
                    found.append(feature)
            except _Projected:
                projected += 1
                data.skipped["broken", ""] += 1
        if projected > len(found):
            message = _(
                "The coordinates are not longitude and latitude: they seem to be projected, or in the wrong order. "
                "Export the map again in WGS 84 (EPSG:4326)."
            )
            raise InputError(Problem(message, file=str(path)))
        # Neighbouring downloads both hold whatever crosses their common edge.
        keys = [(frozenset(each.tags.items()), each.parts) for each in found] if len(paths) > 1 else []
        fresh = [each for each, key in zip(found, keys, strict=True) if key not in earlier] if keys else found
        earlier.update(keys)
        data.skipped += Counter({("repeated", ""): len(found) - len(fresh)})
        data.features += fresh
        if (credit := _credit(roots[0], found)) and credit not in data.credits:
            data.credits.append(credit)
        if not data.header and isinstance(header := roots[0].get("jumpline"), dict):
            data.header = header
    return data


def _documents(path: Path, text: str) -> list[dict[str, Any]]:
    """Usually one, but osmium and ogr2ogr can also write a feature on each line."""
    text = text.replace("\x1e", " ").replace("\xa0", " ").replace("\r\n", "\n").replace("\r", "\n")
    if text.lstrip().startswith("```"):
        text = re.sub(r"(?m)^```.*", "", text)

    def refusal(message: str, line: int | None = None) -> InputError:
        return InputError(Problem(message, file=str(path), line=line))

    if text.lstrip().startswith("<"):
        raise refusal(_("This is XML, not GeoJSON. Export the map as GeoJSON, for example from overpass-turbo.eu."))
    decoder, roots, at = json.JSONDecoder(strict=False), list[Any](), 0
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
    if not any(_type_of(root) in _TYPES for root in roots):
        if roots and isinstance(roots[0], dict) and "elements" in roots[0]:
            raise refusal(_("This is raw Overpass data. In Overpass Turbo, choose Export and then GeoJSON."))
        raise refusal(_("This is not GeoJSON: it has no features and no geometry."))
    return [root for root in roots if isinstance(root, dict)]


def _type_of(value: object) -> str:
    kind = value.get("type") if isinstance(value, dict) else None
    return kind.strip().lower() if isinstance(kind, str) else ""


def _entries(root: dict[str, Any]) -> list[Any]:
    if _type_of(root) != "featurecollection":
        return [root]
    return features if isinstance(features := root.get("features"), list) else []


def _feature(entry: Any, skipped: Skipped) -> Feature | None:
    if not isinstance(entry, dict):
        entry = {}
    geometry = entry if "coordinates" in entry or "geometries" in entry else entry.get("geometry")
    tags = _tags(entry)
    reason = "no_geometry"
    if tags.get("jumpline", "terrain") != "terrain":
        reason = "not_terrain"
    elif geometry:
        try:
            found = list(_parts(geometry, 0))
        except (ValueError, TypeError, LookupError, OverflowError):
            found, reason = [], "broken"
        if parts := tuple(part for part in found if part is not None):
            return Feature(tags, parts)
        reason = "point" if found else reason
    skipped[reason, ""] += 1
    return None


def _parts(geometry: Any, depth: int) -> Iterator[Geometry | None]:
    """None stands for a point."""
    kind = _type_of(geometry)
    if depth > limits.NESTING or kind not in _TYPES[2:]:
        raise ValueError(kind)
    if kind == "geometrycollection":
        for each in filter(None, geometry["geometries"]):
            yield from _parts(each, depth + 1)
        return
    for each in filter(None, geometry["coordinates"] if kind.startswith("multi") else [geometry["coordinates"]]):
        if kind.endswith("point"):
            _positions([each], 1)
            yield None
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
    tags = {
        key.strip().lower(): text
        for key, value in found.items()
        if isinstance(value, str | int | float) and (text := plain(value))
    }
    # Some tools put every area under one key, as in landuse=natural_wood.
    key, _join, value = tags.get("landuse", "").partition("_")
    if value and key in (*OSM_KEYS, "amenity"):
        del tags["landuse"]
        tags.setdefault(key, value)
    return tags


def plain(value: object) -> str:
    """On one line, and without anything that a scenario file could not hold."""
    text = unicodedata.normalize("NFC", " ".join(str(value).split()))
    # Persian names and emoji need the two joiners.
    return text if text.isprintable() else "".join(c for c in text if c.isprintable() or c in "\u200c\u200d")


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
