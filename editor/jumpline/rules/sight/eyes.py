"""The points from which an area looks."""

import math

import numpy as np
import shapely

from jumpline.model.content import Content
from jumpline.model.geometry import Geometry, Point, polygons_in, rough
from jumpline.rules.sight.landscape import landscape_of

_ON_THE_BORDER, _INSIDE = 36, 8  # eyes, for the usual count
USUAL_EYES = _ON_THE_BORDER + _INSIDE
_AT_THE_EDGE = 0.1  # what a metre of border counts for along the board's edge, where it faces nothing


def eyes_in(scenario: Content, area: Geometry, count: int = USUAL_EYES) -> list[Point]:
    """Return about so many points that stand for an area's part on the board, and as many again for its high ground.

    An area sees most from its border and from the brows of its hills, so those have the most points.
    """
    table = shapely.box(0, 0, scenario.board.width, scenario.board.height)
    area = shapely.MultiPolygon(polygons_in(rough(area, 0.01) & table))
    if area.is_empty:
        return []
    share = count / USUAL_EYES
    back = area.boundary & table.boundary
    front = area.boundary - back
    gap = (front.length + _AT_THE_EDGE * back.length) / (_ON_THE_BORDER * share)
    points = [*_along(front, gap), *_along(back, gap / _AT_THE_EDGE), *lattice_in(area, _INSIDE * share)]
    hills = (shape.geometry for shape in landscape_of(scenario).relief if shape.geometry.intersects(area))
    brows = [part for hill in hills for part in polygons_in(rough(hill, 0.01) & area)]
    gap = max(area.length / (_ON_THE_BORDER * share), sum(brow.boundary.length for brow in brows) / count)
    points += (point for brow in sorted(brows, key=shapely.area)[-count:] for point in _along(brow.boundary, gap))
    return list(dict.fromkeys(points))


def _along(border: Geometry, gap: float) -> list[Point]:
    lines = shapely.MultiLineString([part for part in shapely.get_parts(border) if part.length])
    count = max(3, math.ceil(lines.length / gap))
    points = shapely.line_interpolate_point(lines, np.arange(count) / count, normalized=True)
    return [(x, y) for x, y in shapely.get_coordinates(points).tolist()]


def lattice_in(area: Geometry, count: float) -> list[Point]:
    """Return about so many points, spread evenly over an area."""
    west, north, east, south = area.bounds
    gap = max(math.sqrt(area.area / count), max(east - west, south - north) / 100)
    x, y = np.meshgrid(np.arange(west + gap / 2, east, gap), np.arange(north + gap / 2, south, gap))
    inside = shapely.intersects_xy(area, x, y)
    return list(zip(x[inside].tolist(), y[inside].tolist(), strict=True))
