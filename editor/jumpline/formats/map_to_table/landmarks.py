"""Names and signs: places, peaks, churches and mills, and where roads lead."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import shapely

from jumpline.formats.map_to_table.feature_terrain import is_ford_point, is_modern
from jumpline.formats.map_to_table.guesses import Guesses
from jumpline.formats.map_to_table.label_places import spread_labels
from jumpline.formats.map_to_table.tag_lengths import tagged_height
from jumpline.formats.maps.map_data import Feature, MapData, Skipped, Tags
from jumpline.formats.maps.projection import Window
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
_PEAKS = ("peak", "hill", "volcano")


def sign_of(tags: Tags) -> str | None:
    """The kind of symbol that stands for a feature, if any does."""
    if tags.get("amenity") == "place_of_worship" and tags.get("religion", "christian") == "christian":
        return "church"
    if tags.get("tower:type") in ("communication", "lighting"):
        return None
    return next((sign for key, value in tags.items() if (sign := _SIGNS.get(f"{key}={value}"))), None)


def _label(tags: Tags) -> Label | None:
    """The label of a peak or a place, which has yet to be put there."""
    if tags.get("natural") in _PEAKS and (tags.keys() & {"name", "ele", "ele:ft"}):
        text = " ".join(filter(None, ("▲", tags.get("name"), tagged_height(tags))))
        return Label(text=text, at=(0, 0), size="small", style="plain")
    if "name" in tags and tags.get("place") in _PLACES:
        size, style = _PLACES[tags["place"]]
        return Label(text=tags["name"], at=(0, 0), size=size, style=style)
    return None


def _destinations(roads: Sequence[Feature], window: Window) -> Iterator[Label]:
    """A label for each signposted destination, where its road leaves the table in that direction."""
    edge = shapely.box(0, 0, window.width, window.height).exterior
    above = max(window.width, window.height) / 55
    for road in roads:
        for key, direction in (("destination", 1), ("destination:forward", 1), ("destination:backward", -1)):
            if key not in road.tags:
                continue
            parts = [part for each in roads if _is_same_road(each, road) for part in each.parts]
            exits = shapely.get_coordinates(shapely.intersection(shapely.transform(parts, window.metres), edge))
            points = window.metres(shapely.get_coordinates(road.parts[0]))[::direction]
            ahead = (exits - points[0]) @ (points[-1] - points[0])
            if len(exits) and ahead.max() > 0:
                x, y = exits[ahead.argmax()].tolist()
                place = road.tags[key].split(";")[0].strip()
                yield Label(text=_("to {place}").format(place=place), at=(x, y - above), size="small")


def _is_same_road(way: Feature, other: Feature) -> bool:
    return way is other or any(key in way.tags and way.tags[key] == other.tags.get(key) for key in ("ref", "name"))


def find_landmarks(
    data: MapData, window: Window, board: Board, skipped: Skipped, guesses: Guesses, *, modern: bool
) -> tuple[list[Label], list[Symbol]]:
    """The labels and signs of the map. Points that are of no use are counted in `skipped`."""
    found = _Landmarks(window, board, modern)
    features = [each for each in data.features if "jumpline" not in each.tags]
    for feature in sorted(features, key=lambda each: not _is_point(each)):
        reason = found.add(feature)
        tags = feature.tags
        if reason and _is_point(feature) and not is_ford_point(feature):
            skipped[reason, ""] += 1
        elif not reason and tags.get("natural") in _PEAKS and "ele" in tags and not tagged_height(tags):
            guesses.add("height", f"{tags.get('name', '')} (ele={tags['ele']})".lstrip())
    roads = [each for each in data.features if "highway" in each.tags and (modern or not is_modern(each.tags))]
    destinations = {each.text: each for each in _destinations(roads, window)}
    return spread_labels([*found.labels, *destinations.values()], board, skipped), _with_few_names(found.symbols)


def _is_point(feature: Feature) -> bool:
    return isinstance(feature.parts[0], shapely.Point)


def _with_few_names(symbols: list[Symbol]) -> list[Symbol]:
    """The signs, lettered only if there are so few that their names will not crowd the map."""
    if len(symbols) <= 3:
        return symbols
    return [replace(each, show_name=False) if each.name else each for each in symbols]


class _Landmarks:
    """The labels and signs so far. A place is often mapped twice, as a point and as an area, and is shown once."""

    def __init__(self, window: Window, board: Board, modern: bool) -> None:
        self.labels: list[Label] = []
        self.symbols: list[Symbol] = []
        self._window = window
        self._board = board
        self._modern = modern
        self._dot = Sizes.of(board).dot

    def add(self, feature: Feature) -> str | None:
        """Add a feature's label or sign, or return the reason why it has none."""
        tags = feature.tags
        sign = sign_of(tags)
        label = _label(tags) if _is_point(feature) or "place" in tags else None
        if not (sign or label):
            return "point"
        if not self._modern and is_modern(tags):
            return "modern"
        x, y = self._window.metres(shapely.get_coordinates(feature.parts[0].centroid))[0].round(2).tolist()
        if not self._board.holds((x, y)):
            return "outside"
        if label and not self._is_lettered(label.text, (x, y), _is_point(feature)):
            self.labels.append(replace(label, at=(x, y)))
        elif sign and all(math.dist(each.at, (x, y)) > 22 * self._dot for each in self.symbols):
            self.symbols.append(Symbol(kind=sign, at=(x, y), name=tags.get("name", "")))
        return None

    def _is_lettered(self, text: str, at: Point, is_point: bool) -> bool:
        """Whether the name is on the map already. A point far from its namesake is another place."""
        namesakes = [each for each in self.labels if each.text == text]
        if is_point:
            return any(math.dist(each.at, at) <= 300 * self._dot for each in namesakes)
        return bool(namesakes)
