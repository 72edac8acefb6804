"""Turning an outline into a curve through its points, and back, at the size that it has."""

from dataclasses import replace

import numpy as np
import shapely

from jumpline.model.curves import curve_through
from jumpline.model.entities import Area, Arrow
from jumpline.model.geometry import DIGITS, EPSILON, Floats, Polyline

_SWOLLEN = 1.08  # a curve that is less than so many times its outline's size leaves the points where they are
_ROUNDS = 6  # moving the points changes the curve's bulge, so the fit is repeated


def with_smoothness(thing: Area | Arrow, smooth: bool) -> Area | Arrow:
    """The thing as a curve, or with straight sides. An outline keeps its length and breadth.

    A curve through a rectangle's corners bulges far beyond its sides, so the points are drawn in, or let out again.
    """
    changed = replace(thing, smooth=smooth)
    if thing.is_path or thing.smooth == smooth or not isinstance(thing, Area) or thing.geometry.is_empty:
        return changed
    axes = _axes_of(thing.outline)
    lines = [each.array @ axes.T for each in thing.polylines]
    plain, curved = (_box_of(lines[0], smooth=each) for each in (False, True))
    if np.ptp(plain, axis=0).min() < EPSILON or (np.ptp(curved, axis=0) / np.ptp(plain, axis=0)).max() < _SWOLLEN:
        return changed
    wanted = plain if smooth else curved
    for _round in range(_ROUNDS):
        now = _box_of(lines[0], smooth=smooth)
        lines = [(each - now[0]) * np.ptp(wanted, axis=0) / np.ptp(now, axis=0) + wanted[0] for each in lines]
    decimals = min(3 - int(np.floor(np.log10(np.ptp(wanted, axis=0).min()))), DIGITS)  # four figures of its breadth
    return changed.with_polylines([Polyline((each @ axes).round(max(decimals, 2))) for each in lines])


def _axes_of(outline: Polyline) -> Floats:
    """The unit vectors along and across the smallest rectangle that holds an outline."""
    first, second = shapely.get_coordinates(shapely.oriented_envelope(shapely.MultiPoint(outline.array)))[:2]
    x, y = (second - first) / np.hypot(*(second - first))
    return np.array([(x, y), (-y, x)])


def _box_of(points: Floats, *, smooth: bool) -> Floats:
    """The least and the greatest coordinates of an outline, or of the curve through it."""
    border = curve_through(Polyline(points), ring=True).array if smooth else points
    return np.array([border.min(0), border.max(0)])
