"""Cutting lines from one eye wherever they meet a border.

The lines are sorted by their direction. A piece of border can then meet only the run of them that lies between the
directions of its two ends, so the work grows with the number of meetings, not with lines times pieces.
"""

import numpy as np
import shapely

from jumpline.model.geometry import EPSILON, Floats, Geometry, Ints, Point


def borders_of(areas: list[Geometry]) -> Floats:
    """Return the straight pieces of these areas' borders, as rows of two points."""
    points, ring = shapely.get_coordinates(shapely.get_rings(shapely.get_parts(areas)), return_index=True)
    return np.stack([points[:-1], points[1:]], axis=1)[ring[:-1] == ring[1:]]


def cut_into_stretches(borders: Floats, eye: Point, ways: Floats, distances: Floats) -> tuple[Ints, Floats, Floats]:
    """Return the line, the start and the end of each stretch, in order along each line."""
    line, along = _cuts(borders - eye, ways, distances)
    every = np.arange(len(ways))
    line, along = np.concatenate([every, line, every]), np.concatenate([np.zeros(len(ways)), along, distances])
    order = along.argsort()  # and then by line, in small integers, which sort far quicker than `lexsort` does
    order = order[line[order].astype(np.min_scalar_type(len(ways))).argsort(kind="stable")]
    line, along = line[order], along[order]
    is_stretch = (line[:-1] == line[1:]) & (np.diff(along) > EPSILON)
    return line[:-1][is_stretch], along[:-1][is_stretch], along[1:][is_stretch]


def _cuts(borders: Floats, ways: Floats, distances: Floats) -> tuple[Ints, Floats]:
    """Return the line and the distance of each meeting with a border. The eye is at the origin."""
    piece, line = _pairs_that_may_meet(borders, ways)
    way_x, way_y = ways[line].T
    (x0, y0), (x1, y1) = borders[piece, 0].T, borders[piece, 1].T
    aside0, aside1 = way_x * y0 - way_y * x0, way_x * y1 - way_y * x1
    meets = (np.minimum(aside0, aside1) <= EPSILON) & (np.maximum(aside0, aside1) >= -EPSILON)
    # A piece that lies along the line is cut at one end, and the next piece cuts its other.
    is_along = np.abs(aside0 - aside1) <= EPSILON
    share = np.where(is_along, 0, aside0 / np.where(is_along, 1, aside0 - aside1)).clip(0, 1)
    along = way_x * (x0 + share * (x1 - x0)) + way_y * (y0 + share * (y1 - y0))
    meets &= (along > 0) & (along < distances[line])
    return line[meets], along[meets]


def _pairs_that_may_meet(borders: Floats, ways: Floats) -> tuple[Ints, Ints]:
    """Pair each piece of border with the lines whose direction is between those of its ends, or very nearly."""
    directions = np.arctan2(ways[:, 1], ways[:, 0])
    order = np.argsort(directions)
    round_twice = np.concatenate([directions[order] + turn for turn in (-2 * np.pi, 0, 2 * np.pi)])
    first, second = np.arctan2(borders[..., 1], borders[..., 0]).T
    sweep = (second - first + np.pi) % (2 * np.pi) - np.pi
    nearer_end = np.hypot(borders[..., 0], borders[..., 1]).min(axis=1, initial=np.inf)
    doubt = np.minimum(4 * EPSILON / np.maximum(nearer_end, EPSILON), np.pi)
    low = round_twice.searchsorted(first + np.minimum(sweep, 0) - doubt)
    counts = round_twice.searchsorted(first + np.maximum(sweep, 0) + doubt, "right") - low
    piece = np.repeat(np.arange(len(borders)), counts)
    place = np.arange(len(piece)) - np.repeat(counts.cumsum() - counts - low, counts)
    return piece, order[place % len(order)]
