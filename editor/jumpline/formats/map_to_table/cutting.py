"""Cutting real outlines and lines down to a table."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np
import shapely

from jumpline.formats.maps.areas import valid_area
from jumpline.model.entities import Shape, new_uid
from jumpline.model.geometry import DIGITS, Geometry, Polyline, band, polygons_in, rings_of

_POLYGON = shapely.GeometryType.POLYGON


def cut_area(area: Geometry, table: Geometry, tolerance: float) -> list[Geometry]:
    """The parts of an area that lie on the table, simplified, without those too small to show."""
    # Snapping to centimetres, unlike rounding, cannot make an outline cross itself.
    simple = valid_area(area).simplify(tolerance).intersection(table)
    parts = (shapely.set_precision(each, 0.01) for each in polygons_in(simple))
    return [each for part in parts for each in polygons_in(part) if each.area >= (2 * tolerance) ** 2]


def plain_outlines(parts: list[Geometry], table: Geometry, tolerance: float) -> dict[int, Polyline]:
    """The outlines that need no mending or cutting, like most houses', by their place in `parts`.

    They are all done at once, which is far quicker.
    """
    every = np.array(parts, dtype=object)
    places = np.flatnonzero((shapely.get_type_id(every) == _POLYGON) & (shapely.get_num_interior_rings(every) == 0))
    places = places[shapely.is_valid(every[places])]
    simple = shapely.transform(shapely.simplify(every[places], tolerance), lambda points: points.round(2))
    low, high = np.hsplit(shapely.bounds(simple), 2)
    inside = (low >= 0).all(axis=1) & (high <= table.bounds[2:]).all(axis=1)
    kept = inside & shapely.is_valid(simple) & (shapely.area(simple) >= (2 * tolerance) ** 2)
    rings = np.split(shapely.get_coordinates(simple[kept]), np.cumsum(shapely.get_num_coordinates(simple[kept])))
    return {place: Polyline(ring).tidied(ring=True) for place, ring in zip(places[kept].tolist(), rings, strict=False)}


def cut_line(line: Geometry, width: float, table: Geometry, tolerance: float) -> Iterator[Polyline]:
    """The stretches of a line that show on the table, simplified."""
    # A path has flat ends, so it runs a little past the edge: or a slanting river would leave a dry corner there.
    room = _grown(table, width / 2)
    line = line.simplify(min(tolerance, width / 4))
    parts = [line] if room.covers(line) else _lines_in(line.intersection(room))
    for part in parts:
        path = Polyline(shapely.get_coordinates(part).round(2)).tidied(ring=False)
        if len(path) > 1 and (part.intersects(table) or (band(path, width) & table).area > width**2 / 100):
            yield path


@lru_cache(64)
def _grown(table: Geometry, by: float) -> Geometry:
    return table.buffer(by, join_style="mitre")


def _lines_in(geometry: Geometry) -> list[Geometry]:
    lines = [part for part in shapely.get_parts(geometry) if part.length]
    return list(shapely.get_parts(shapely.line_merge(shapely.MultiLineString(lines), directed=True))) if lines else []


def sea_beside(coasts: list[Geometry], table: Geometry) -> list[Geometry]:
    """The parts of the table that are sea.

    OpenStreetMap has no outline for it, only coastlines that have the water on their right. So the table is cut along
    them, and each part is probed just to either side of the coast.
    """
    faces = shapely.get_parts(shapely.polygonize([shapely.union_all([*coasts, table.boundary])]))
    probes = []
    for coast in coasts:
        for part in _lines_in(coast.intersection(table)):
            points = shapely.get_coordinates(part)
            steps = np.diff(points, axis=0)
            probes.append(points[:-1] + steps / 2 + steps[:, ::-1] * (-1e-4, 1e-4))
            probes.append(points[:-1] + steps / 2 - steps[:, ::-1] * (-1e-4, 1e-4))
    if not probes:
        return []
    wet, dry = np.vstack(probes[::2]), np.vstack(probes[1::2])
    shapely.prepare(faces)
    # A line that ends on the table has the same face on both sides, and must not flood it.
    return [face for face in faces if shapely.contains_xy(face, wet).sum() > 2 * shapely.contains_xy(face, dry).sum()]


def parts_within(part: Geometry, room: Geometry) -> list[Geometry]:
    """The pieces of an area or a line that lie in `room`."""
    if isinstance(part, shapely.Polygon):
        return list(polygons_in(valid_area(part) & room))
    if not room.covers(part):
        return _lines_in(part & room)
    return [part] if part.length else []


def shapes_of(
    blank: Shape, part: Geometry, width: float | None, table: Geometry | None, tolerance: float
) -> list[Shape]:
    """Shapes like `blank`, cut down to the table if one is given."""

    def like(**geometry: Any) -> Shape:
        return replace(blank, uid=new_uid(), **geometry)

    if polygons := polygons_in(part):
        areas: list[Geometry] = []
        for polygon in polygons:
            areas += polygons_in(valid_area(polygon)) if table is None else cut_area(polygon, table, tolerance)
        return [like(outline=outline, holes=holes) for outline, holes in map(rings_of, areas) if len(outline) > 2]
    if not width:
        return []
    if table is None:
        path = Polyline(shapely.get_coordinates(part).round(DIGITS)).tidied(ring=False)
        return [like(path=path, width=width)] if len(path) > 1 else []
    return [like(path=path, width=width) for path in cut_line(part, width, table, tolerance)]
