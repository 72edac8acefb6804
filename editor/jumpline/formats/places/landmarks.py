"""Names and signs: places, peaks, churches and mills, and where roads lead."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import shapely

from jumpline.formats.maps.map_data import Feature, MapData, Skipped, Tags
from jumpline.formats.maps.projection import Window
from jumpline.formats.places.meanings import is_modern
from jumpline.i18n import _
from jumpline.model.board import Board
from jumpline.model.entities import Label, Symbol
from jumpline.model.geometry import Point
from jumpline.model.sizes import Sizes

_PLACES: dict[str, tuple[Any, Any]] = {
    **dict.fromkeys(("city", "town"), ("large", "title")),
    "village": ("large", "bold"),
    **dict.fromkeys(("hamlet", "suburb"), ("medium", "bold")),
    **dict.fromkeys(("locality", "farm", "isolated_dwelling", "islet"), ("small", "italic")),
}
_SIGNS = {
    **dict.fromkeys(("building=church", "building=chapel", "building=cathedral"), "church"),
    **dict.fromkeys(("man_made=tower", "man_made=water_tower", "man_made=lighthouse", "historic=tower"), "tower"),
    **dict.fromkeys(("man_made=windmill", "building=windmill"), "windmill"),
    "historic=wreck": "wreck",
    "denotation=landmark": "tree",
}
_DOTS_A_LETTER = {"small": 6.5, "medium": 8.5, "large": 12}


def sign_of(tags: Tags) -> str | None:
    if tags.get("amenity") == "place_of_worship" and tags.get("religion", "christian") == "christian":
        return "church"
    if tags.get("tower:type") in ("communication", "lighting"):
        return None
    return next((sign for key, value in tags.items() if (sign := _SIGNS.get(f"{key}={value}"))), None)


def _label(tags: Tags, at: Point) -> Label | None:
    if tags.get("natural") in ("peak", "hill", "volcano") and (tags.keys() & {"name", "ele"}):
        height = re.match(r"-?\d+", tags.get("ele", ""))
        text = " ".join(filter(None, ("▲", tags.get("name"), height and f"{height[0]} m")))
        return Label(text=text, at=at, size="small", style="plain")
    if "name" in tags and tags.get("place") in _PLACES:
        size, style = _PLACES[tags["place"]]
        return Label(text=tags["name"], at=at, size=size, style=style)
    return None


def _inside(label: Label, board: Board) -> Label:
    """Moved in until all of it is on the board."""
    dot = Sizes.of(board).dot
    across = min((len(label.text) * _DOTS_A_LETTER[label.size] / 2 + 6) * dot, board.width / 2)
    x, y = np.clip(label.at, (across, 14 * dot), (board.width - across, board.height - 14 * dot)).round(2).tolist()
    return replace(label, at=(x, y))


def _destinations(roads: Sequence[Feature], window: Window) -> Iterator[Label]:
    """A way's destination lies where its road, of whatever ways, leaves the table in that direction."""
    edge = shapely.box(0, 0, window.width, window.height).exterior
    for road in roads:
        for key, way in (("destination", 1), ("destination:forward", 1), ("destination:backward", -1)):
            if key not in road.tags:
                continue
            same = (
                each
                for each in roads
                if each is road or any(each.tags.get(tag, 0) == road.tags.get(tag) for tag in ("ref", "name"))
            )
            lines = shapely.transform([part for each in same for part in each.parts], window.metres)
            points = window.metres(shapely.get_coordinates(road.parts[0]))[::way]
            exits, onward = shapely.get_coordinates(shapely.intersection(lines, edge)), points[-1] - points[0]
            if len(exits) and (ahead := (exits - points[0]) @ onward).max() > 0:
                x, y = exits[ahead.argmax()].tolist()
                place = road.tags[key].split(";")[0].strip()
                yield Label(
                    text=_("to {place}").format(place=place),
                    at=(x, y - max(window.width, window.height) / 55),
                    size="small",
                )


def landmarks(
    data: MapData, window: Window, board: Board, skipped: Skipped, *, modern: bool
) -> tuple[list[Label], list[Symbol]]:
    """Points that are of no use are counted in `skipped`."""
    labels, symbols, dot = list[Label](), list[Symbol](), Sizes.of(board).dot
    for feature in sorted(data.features, key=lambda each: not isinstance(each.parts[0], shapely.Point)):
        tags, is_point = feature.tags, isinstance(feature.parts[0], shapely.Point)
        if "jumpline" in tags:
            continue
        sign, label = sign_of(tags), _label(tags, (0, 0)) if is_point or "place" in tags else None
        reason = "point" if not (sign or label) else "modern" if is_modern(tags) and not modern else ""
        if not reason:
            x, y = window.metres(shapely.get_coordinates(feature.parts[0].centroid))[0].round(2).tolist()
            if not board.holds((x, y)):
                reason = "outside"
            elif label and all(
                each.text != label.text or (is_point and math.dist(each.at, (x, y)) > 300 * dot) for each in labels
            ):
                labels.append(_inside(replace(label, at=(x, y)), board))
            elif sign and all(math.dist(each.at, (x, y)) > 22 * dot for each in symbols):
                symbols.append(Symbol(kind=sign, at=(x, y), name=tags.get("name", "")))
        if reason and is_point:
            skipped[reason, ""] += 1
    roads = [each for each in data.features if "highway" in each.tags and (modern or not is_modern(each.tags))]
    labels += {each.text: _inside(each, board) for each in _destinations(roads, window)}.values()
    return labels, symbols
