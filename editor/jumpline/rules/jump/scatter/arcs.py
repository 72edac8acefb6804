"""Where rings round an aim point cross straight edges and circles.

Each function gives pairs: a ring, numbered `aim × len(radii) + radius`, and a heading from its aim in degrees. A cut
too many does no harm, so anything within a hair of a ring cuts it. That also keeps the middle of an arc off a point
that only touches something. Points are worked as complex numbers, `x + yj`, so that a division turns the axes.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from jumpline.model.geometry import Floats, Ints

Cuts: TypeAlias = tuple[Ints, Floats]
_HAIR = 1e-5


def _rings_between(radii: Floats, nearest: Floats, farthest: Floats) -> tuple[Ints, Ints]:
    """For aims × things, each thing's flat index with each of the sorted radii that it spans."""
    first = radii.searchsorted(nearest.ravel() - _HAIR)
    counts = (radii.searchsorted(farthest.ravel() + _HAIR) - first).clip(0)
    pair = np.repeat(np.arange(len(first)), counts)
    return pair, np.arange(len(pair)) + (first - counts.cumsum() + counts)[pair]


def _headings(points: NDArray[np.complex128]) -> Floats:
    return np.degrees(np.arctan2(points.real, -points.imag)) % 360


def edge_cuts(aims: Floats, radii: Floats, edges: Floats) -> Cuts:
    """Where rings cross straight edges. `edges` is edges × 2 ends × 2 coordinates."""
    start, end = (edges @ (1, 1j)).T
    length = np.abs(end - start)
    along = (end - start) / length
    seen = (start - (aims @ (1, 1j))[:, None]) / along  # the start, in axes along and across the edge
    nearest = np.hypot(seen.imag, np.clip(0, seen.real, seen.real + length))
    pair, radius = _rings_between(radii, nearest, np.maximum(np.abs(seen), np.abs(seen + length)))
    aim, edge = np.divmod(pair, len(edges))
    seen = seen.ravel()[pair]
    places = np.sqrt((radii[radius] ** 2 - seen.imag**2).clip(0)) * np.array([[1], [-1]])
    on_edge = (places >= seen.real - _HAIR) & (places <= seen.real + length[edge] + _HAIR)
    rings = np.broadcast_to(aim * len(radii) + radius, places.shape)
    return rings[on_edge], _headings(((places + 1j * seen.imag) * along[edge])[on_edge])


def _circle_cuts(aims: Floats, radii: Floats, centres: Floats, size: float) -> tuple[Ints, Floats, Ints]:
    """The pairs of `circle_cuts`, and whose circle each cut is."""
    seen = centres @ (1, 1j) - (aims @ (1, 1j))[:, None]
    pair, radius = _rings_between(radii, np.abs(np.abs(seen) - size), np.abs(seen) + size)
    seen, ring = seen.ravel()[pair], radii[radius]
    aim, circle = np.divmod(pair, max(len(centres), 1))
    cosine = (ring**2 + np.abs(seen) ** 2 - size**2) / np.maximum(2 * ring * np.abs(seen), 1e-12)
    aside = np.degrees(np.arccos(cosine.clip(-1, 1))) * np.array([[1], [-1]])
    return np.tile(aim * len(radii) + radius, 2), ((_headings(seen) + aside) % 360).ravel(), np.tile(circle, 2)


def circle_cuts(aims: Floats, radii: Floats, centres: Floats, size: float) -> Cuts:
    """Where rings cross the circles of radius `size` round those centres."""
    rings, headings, _circles = _circle_cuts(aims, radii, centres, size)
    return rings, headings


def outline_cuts(aims: Floats, radii: Floats, edges: Floats, gap: float) -> list[Cuts]:
    """Where rings pass `gap` outside outlines: beside an edge, or round a corner. See `edges_of`."""
    if not gap:
        return [edge_cuts(aims, radii, edges[:, 1:])]
    steps = np.diff(edges, axis=1)
    before, along = (steps / np.linalg.norm(steps, axis=2, keepdims=True)).transpose(1, 0, 2)
    ring, heading, corner = _circle_cuts(aims, radii, edges[:, 1], gap)
    aim, radius = np.divmod(ring, len(radii))
    angles = np.radians(heading)
    out = aims[aim] + (radii[radius] * np.stack([np.sin(angles), -np.cos(angles)])).T - edges[corner, 1]
    past_edge_before = (out * before[corner]).sum(axis=1) >= -100 * _HAIR
    short_of_next_edge = (out * along[corner]).sum(axis=1) <= 100 * _HAIR
    round_corner = past_edge_before & short_of_next_edge
    beside = edges[:, 1:] + (along[:, ::-1] * (gap, -gap))[:, None]
    return [edge_cuts(aims, radii, beside), (ring[round_corner], heading[round_corner])]
