"""The wings of a building whose corners are square, such as a church or a farm in an L, so that each can have a roof.

Lines through the corners cut the plan into a few cells. The wings are the largest rectangles of cells that together
cover it. They overlap where they meet, as roofs do.
"""

from itertools import combinations, product

import numpy as np
import shapely

from jumpline.model.geometry import Floats, Geometry

_MOST_CORNERS = 12
_SLACK = 0.02  # of the building's breadth, by which a wall may be out of square

Oblong = tuple[Floats, Floats, Floats]  # its centre, and half of its long and its short side


def wings_of(area: Geometry) -> list[Oblong]:
    """The wings from the narrowest to the widest, which has the highest roof. There are none unless all is square."""
    if not isinstance(area, shapely.Polygon) or not 6 < shapely.get_num_coordinates(area) <= _MOST_CORNERS + 2:
        return []
    walls = np.vstack([np.diff(ring.coords, axis=0) for ring in (area.exterior, *area.interiors)])
    x, y = max(walls, key=np.linalg.norm) / np.hypot(*walls.T).max()
    frame = np.array([(x, y), (-y, x)])
    points = shapely.get_coordinates(area) @ frame.T
    slack = _SLACK * np.ptp(points, axis=0).min()
    if np.abs(walls @ frame.T).min(axis=1).max() > slack:
        return []
    xs, ys = (each[np.diff(each, prepend=-np.inf) > slack] for each in np.sort(points.T))
    middles = np.stack(np.meshgrid(xs[1:] + xs[:-1], ys[1:] + ys[:-1], indexing="ij"), -1) / 2 @ frame
    inside = shapely.contains_xy(area, middles[..., 0], middles[..., 1])
    spans = product(combinations(range(len(xs)), 2), combinations(range(len(ys)), 2))
    whole = [((xs[e] - xs[w]) * (ys[s] - ys[n]), w, e, n, s) for (w, e), (n, s) in spans if inside[w:e, n:s].all()]
    wings = []
    for _size, w, e, n, s in sorted(whole, reverse=True):
        if inside[w:e, n:s].any():
            inside[w:e, n:s] = False
            short, long = sorted((frame[0] * (xs[e] - xs[w]), frame[1] * (ys[s] - ys[n])), key=np.linalg.norm)
            wings.append((np.array([xs[w] + xs[e], ys[n] + ys[s]]) / 2 @ frame, long / 2, short / 2))
    return sorted(wings, key=lambda wing: float(np.linalg.norm(wing[2])))
