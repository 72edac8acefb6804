"""A shade's ground as smooth outlines."""

from functools import lru_cache

import numpy as np
import shapely

from jumpline.model.geometry import Geometry, polygons_in
from jumpline.rules.sight.shade import Shade

# Weights along each axis. A cell's own is over half in all, so its middle keeps its verdict.
_OWN, _NEIGHBOUR = 0.74, 0.13
_STRAY = 0.7  # cells by which an outline may be straightened


def seen_area(shade: Shade) -> Geometry:
    """Return the ground that is seen."""
    return _traced(shade, 0.5, 2)


@lru_cache(4)
def dead_area(shade: Shade) -> Geometry:
    """Return the rest of the board."""
    return _traced(shade, -1, 0.5)


def _traced(shade: Shade, low: float, high: float) -> Geometry:
    from contourpy import FillType, contour_generator

    board, (rows, columns) = shade.board, shade.seen.shape
    values = np.pad(shade.seen.astype(float), 2, "edge")
    values = _OWN * values[1:-1] + _NEIGHBOUR * (values[:-2] + values[2:])
    values = _OWN * values[:, 1:-1] + _NEIGHBOUR * (values[:, :-2] + values[:, 2:])
    x = ((np.arange(columns + 2) - 0.5) / columns).clip(0, 1) * board.width
    y = ((np.arange(rows + 2) - 0.5) / rows).clip(0, 1) * board.height
    tracer = contour_generator(x, y, values, fill_type=FillType.ChunkCombinedOffsetOffset)
    (points,), (rings,), (outers,) = tracer.filled(low, high)  # type: ignore[misc]
    if points is None:
        return shapely.MultiPolygon()
    polygons = shapely.from_ragged_array(shapely.GeometryType.POLYGON, points, (np.asarray(rings), np.asarray(outers)))
    area = shapely.MultiPolygon(list(polygons)).simplify(_STRAY * board.width / columns)
    return shapely.MultiPolygon(polygons_in(area))
