"""Which part of the data goes on the table, when the user has not said."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
import shapely

from jumpline.formats.map_to_table.board_size import board_for, fitting_scale
from jumpline.formats.map_to_table.feature_terrain import is_usable
from jumpline.formats.map_to_table.skipped import no_terrain_error
from jumpline.formats.map_to_table.tags import TagTable
from jumpline.formats.maps.map_data import Feature, MapData
from jumpline.formats.maps.projection import Window
from jumpline.model.board import Board
from jumpline.model.geometry import EPSILON, Bounds, Floats, Point

_NEIGHBOURS = 200  # metres between houses of one settlement
_FEWEST_HOUSES = 6
_LARGEST_FIRST_SCALE = 2500  # that of a battle; a whole county would make a poor first table
_WIDEST_BOX = 30_000  # metres; a wider export is a region, and no battlefield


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
    raise no_terrain_error(data.skipped)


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
    """The points, and a place out at sea if the coast is near."""
    window = _around(points, bearing)
    land = shapely.box(0, 0, window.width, window.height)
    size = max(window.width, window.height)
    coast = shapely.union_all(shapely.transform([part for each in coasts for part in each.parts], window.metres))
    shore = shapely.get_coordinates(shapely.shortest_line(land.centroid, coast))[1]
    if land.distance(coast) > max(size, 400):
        return points
    return np.vstack([points, window.degrees(shore + np.array([(-1, -1), (1, 1)]) * max(size / 6, 30))])


def usual_window(data: MapData, table: TagTable, bearing: float = 0.0) -> Window:
    """The place that was chosen; or else the box that was exported; or else the settlement, if roads and coasts run
    on far beyond it; or else all.
    """
    if data.focus:
        is_in_box = data.box and shapely.box(*data.box).intersects(shapely.Point(data.focus))
        return _window_at(data.focus, data.box if is_in_box else None, bearing)
    if _is_heights_alone(data):
        return _window_at(data.heights[0].summit, data.heights[0].inner_box, bearing)
    if data.box:
        box = Window.around(*data.box, bearing)
        if max(box.width, box.height) < _WIDEST_BOX:
            return box
    return _window_on_the_land(data, table, bearing)


def _is_heights_alone(data: MapData) -> bool:
    return bool(data.heights) and not data.features


def _window_at(place: Point, bounds: Bounds | None, bearing: float) -> Window:
    """A battlefield round a place, kept within the bounds of the data."""
    longitude, latitude = place
    window = Window(round(longitude, 7), round(latitude, 7), bearing, 4500, 3000)
    if not bounds:
        return window
    box = Window.around(*bounds, bearing)
    window = replace(window, width=min(window.width, box.width), height=min(window.height, box.height))
    return _window_moved_into(window, box)


def _window_on_the_land(data: MapData, table: TagTable, bearing: float) -> Window:
    whole = whole_window(data, table, bearing)
    coasts = [each for each in data.features if each.tags.get("natural") == "coastline"]
    points = _points(each for each in data.features if each not in coasts and is_usable(each, table))
    if not len(points):
        return whole
    margin = 0.0
    land = _around(points, bearing)
    houses = _settlement(data, whole)
    if len(houses):
        village = _around(houses, bearing)
        if max(land.width, land.height) > 2 * max(village.width, village.height) + 600:
            points = houses
            margin = max(village.width, village.height) / 8 + 50
    if coasts:
        points = _with_the_sea(points, coasts, bearing)
    return _around(points, bearing, margin)


def first_table(data: MapData, table: TagTable, usual: Window) -> tuple[Window, Board]:
    """A table of 180 × 120 cm for the user to start from, on the busiest part of the `usual` window."""
    if _is_heights_alone(data):
        return _table_on_heights(data.heights[0].summit, usual)
    scale = min(fitting_scale(usual.width, usual.height), _LARGEST_FIRST_SCALE)
    must_fit_box = data.box and scale < _LARGEST_FIRST_SCALE  # all of the table should have ground on it
    if must_fit_box:
        scale = max(min(usual.width / 1.8, usual.height / 1.2) // 50 * 50, 100)
    width, height = round(1.8 * scale), round(1.2 * scale)
    if data.focus:
        window = replace(usual, width=width, height=height)
    else:
        window = _busiest_window(data, table, usual, width, height)
        if must_fit_box:
            window = _window_moved_into(window, usual)
    return window, board_for(window, scale)


def _table_on_heights(summit: Point, usual: Window) -> tuple[Window, Board]:
    """The table that shows most of the `usual` window without passing its edges, as near the summit as may be."""
    most = min(usual.width / 1.8, usual.height / 1.2) + EPSILON
    scale = most // 50 * 50 or max(most // 1, 1)
    window = Window(*summit, usual.bearing, round(1.8 * scale, 3), round(1.2 * scale, 3))
    window = _window_moved_into(window, usual)
    return window, board_for(window, scale)


def _busiest_window(data: MapData, table: TagTable, whole: Window, width: float, height: float) -> Window:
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


def _window_moved_into(window: Window, box: Window) -> Window:
    """The window, moved no more than it takes to lie in the box."""
    half = np.minimum((window.width, window.height), (box.width, box.height)) / 2
    centre = box.metres((window.longitude, window.latitude))[0].clip(half, (box.width, box.height) - half)
    longitude, latitude = box.degrees(centre)[0].round(7).tolist()
    return replace(window, longitude=longitude, latitude=latitude)
