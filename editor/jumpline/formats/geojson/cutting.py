"""Cutting real outlines and lines down to a table."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
import shapely

from jumpline.model.geometry import Geometry, Polyline, outlined, polygons_in


def valid_area(polygon: Geometry) -> Geometry:
    if polygon.is_valid:
        return polygon
    outline, *holes = (Polyline(shapely.get_coordinates(ring)) for ring in shapely.get_rings(polygon))
    return outlined(outline, holes)[0]


def cut_area(area: Geometry, table: Geometry, tolerance: float) -> list[Geometry]:
    # Snapping to centimetres, unlike rounding, cannot make an outline cross itself.
    simple = valid_area(area).simplify(tolerance).intersection(table)
    parts = (shapely.set_precision(each, 0.01) for each in polygons_in(simple))
    return [each for part in parts for each in polygons_in(part) if each.area >= (2 * tolerance) ** 2]


def cut_line(line: Geometry, width: float, table: Geometry, tolerance: float) -> Iterator[Polyline]:
    # A path has flat ends, so it runs a little past the edge: or a slanting river would leave a dry corner there.
    room = _grown(table, width / 2)
    line = line.simplify(min(tolerance, width / 4))
    for part in [line] if room.covers(line) else _lines_in(line.intersection(room)):
        path = Polyline(shapely.get_coordinates(part).round(2)).tidied(ring=False)
        if len(path) > 1 and part.distance(table) < width / 2:
            yield path


@lru_cache(64)
def _grown(table: Geometry, by: float) -> Geometry:
    return table.buffer(by, join_style="mitre")


def _lines_in(geometry: Geometry) -> list[Geometry]:
    lines = [part for part in shapely.get_parts(geometry) if part.length]
    return list(shapely.get_parts(shapely.line_merge(shapely.MultiLineString(lines), directed=True))) if lines else []


def sea_beside(coasts: list[Geometry], table: Geometry) -> list[Geometry]:
    """OpenStreetMap has no outline for the sea, only coastlines that have the water on their right."""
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
