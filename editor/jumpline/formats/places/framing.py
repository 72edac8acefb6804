"""Which part of the data goes on the table, when the user has not said."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
import shapely

from jumpline.formats.maps.map_data import Feature, MapData
from jumpline.formats.maps.projection import Window
from jumpline.formats.places.meanings import is_usable
from jumpline.formats.places.skipped import no_terrain
from jumpline.formats.places.tags import TagTable
from jumpline.model.geometry import Floats

_NEIGHBOURS = 200  # metres between houses of one settlement
_FEWEST_HOUSES = 6


def _around(points: Floats, bearing: float, margin: float = 0) -> Window:
    longitudes = (points[:, 0] - points[0, 0] + 180) % 360 - 180 + points[0, 0]  # in one piece across 180°
    box = Window.around(longitudes.min(), points[:, 1].min(), longitudes.max(), points[:, 1].max(), bearing)
    metres = box.metres(points)
    low, high = metres.min(axis=0) - margin, metres.max(axis=0) + margin
    longitude, latitude = box.degrees((low + high) / 2)[0].round(7).tolist()
    width, height = np.maximum(np.ceil(high - low), 20).tolist()
    return Window(longitude, latitude, bearing, width, height)


def _points(features: Iterable[Feature]) -> Floats:
    return shapely.get_coordinates([part for each in features for part in each.parts])


def whole_window(data: MapData, table: TagTable, bearing: float = 0.0) -> Window:
    """The window that holds all of the usable terrain, or failing that all of the data."""
    features = [each for each in data.features if is_usable(each, table)] or data.features
    if features:
        return _around(_points(features), bearing)
    if data.heights:
        return replace(Window.around(*data.heights[0].box), bearing=bearing)
    raise no_terrain(data.skipped)


def _settlement(data: MapData, whole: Window) -> Floats:
    """A corner of each house of the largest group of them."""
    houses = [shapely.get_coordinates(each.parts[0])[0] for each in data.features if "building" in each.tags]
    if len(houses) < _FEWEST_HOUSES:
        return np.zeros((0, 2))
    x, y = whole.metres(houses).T
    columns, rows = np.unique(np.stack([x, y]) // _NEIGHBOURS, axis=1)
    groups = shapely.get_parts(shapely.union_all(shapely.box(columns - 0.1, rows - 0.1, columns + 1.1, rows + 1.1)))
    house, group = shapely.STRtree(groups).query(shapely.points(x / _NEIGHBOURS, y / _NEIGHBOURS), "intersects")
    return np.array(houses)[house[group == np.bincount(group).argmax()]]


def _with_the_sea(points: Floats, coasts: Sequence[Feature], bearing: float) -> Floats:
    """And a place out at sea, if the coast is near."""
    window = _around(points, bearing)
    land, size = shapely.box(0, 0, window.width, window.height), max(window.width, window.height)
    coast = shapely.union_all(shapely.transform([part for each in coasts for part in each.parts], window.metres))
    shore = shapely.get_coordinates(shapely.shortest_line(land.centroid, coast))[1]
    if land.distance(coast) > max(size, 400):
        return points
    return np.vstack([points, window.degrees(shore + np.array([(-1, -1), (1, 1)]) * max(size / 6, 30))])


def usual_window(data: MapData, table: TagTable, bearing: float = 0.0) -> Window:
    """The box that was exported; or else the settlement, if roads and coasts run on far beyond it; or else all."""
    if data.focus or not data.features:
        place = data.focus or (data.heights[0].summit if data.heights else None)
        if place:
            return Window(round(place[0], 7), round(place[1], 7), bearing, 4500, 3000)
    if data.box and max((box := Window.around(*data.box, bearing)).width, box.height) < 30_000:
        return box
    whole, coasts = (
        whole_window(data, table, bearing),
        [each for each in data.features if each.tags.get("natural") == "coastline"],
    )
    points, margin = _points(each for each in data.features if each not in coasts and is_usable(each, table)), 0.0
    if not len(points):
        return whole
    land = _around(points, bearing)
    if len(houses := _settlement(data, whole)):
        village = _around(houses, bearing)
        if max(land.width, land.height) > 2 * max(village.width, village.height) + 600:
            points, margin = houses, max(village.width, village.height) / 8 + 50
    return _around(_with_the_sea(points, coasts, bearing) if coasts else points, bearing, margin)


def busiest(data: MapData, table: TagTable, whole: Window, width: float, height: float) -> Window:
    """A window of this size where most features are. A few long roads can pull the data's centre out of town."""
    window = replace(whole, width=width, height=height)
    parts = [each.parts[0] for each in data.features if is_usable(each, table)]
    if not parts or (whole.width <= width * 1.01 and whole.height <= height * 1.01):
        return window
    degrees = shapely.get_coordinates(shapely.centroid(parts))
    points = whole.metres(degrees)
    best = np.abs(points - np.median(points, axis=0)).sum(axis=1).argmin()
    longitude, latitude = degrees[best].round(7).tolist()
    return replace(window, longitude=longitude, latitude=latitude)


def moved_into(window: Window, box: Window) -> Window:
    """Moved no more than it takes to lie in the box."""
    half = np.minimum((window.width, window.height), (box.width, box.height)) / 2
    centre = box.metres((window.longitude, window.latitude))[0].clip(half, (box.width, box.height) - half)
    longitude, latitude = box.degrees(centre)[0].round(7).tolist()
    return replace(window, longitude=longitude, latitude=latitude)
