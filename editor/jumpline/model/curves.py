"""Smooth curves through a few points, and rounded bends for a line of many."""

import math

import numpy as np

from jumpline.model.geometry import DENSE, DIGITS, EPSILON, Polyline

_STEPS = 32  # straight pieces from one point to the next
_FACET = math.radians(3)  # a turn that the eye does not see
_CORNER = math.radians(44)  # a sharper turn is meant: an octagon and a hex keep theirs


def curve_through(polyline: Polyline, *, ring: bool) -> Polyline:
    """A smooth curve through the points, as a polyline.

    It is a centripetal Catmull-Rom spline: it passes through every point, and makes no loop between two close ones.

    Each stretch is a cubic whose end slopes come from the neighbouring points, weighted by the square roots of the
    distances to them. A run of very many points is smooth enough as it is.
    """
    points = polyline.tidied(ring=ring).array
    steps = min(_STEPS, DENSE // max(len(points), 1))
    if len(points) < 3 or steps < 2:
        return polyline
    if ring:
        padded = np.vstack([points[-1:], points, points[:2]])
    else:
        padded = np.vstack([2 * points[0] - points[1], points, 2 * points[-1] - points[-2]])
    chords = np.diff(padded, axis=0)
    spans = np.sqrt(np.hypot(*chords.T))[:, None]
    speeds = chords / spans
    slopes = (speeds[:-1] * spans[1:] + speeds[1:] * spans[:-1]) / (spans[:-1] + spans[1:])  # at each point
    t = (np.arange(steps) / steps)[:, None, None]
    ends = (1 + 2 * t) * (1 - t) ** 2 * padded[1:-2] + t**2 * (3 - 2 * t) * padded[2:-1]
    found = ends + spans[1:-1] * (t * (1 - t) ** 2 * slopes[:-1] + t**2 * (t - 1) * slopes[1:])
    found = found.transpose(1, 0, 2).reshape(-1, 2)
    return Polyline((found if ring else np.vstack([found, points[-1:]])).round(DIGITS))


def with_bends_rounded(polyline: Polyline, hair: float, *, ring: bool) -> Polyline:
    """The line with each gentle bend made a curve that strays at most `hair` from it. Corners and ends stay.

    A bend becomes a parabola that touches its two sides, at most half way along each, so a run of bends is one curve.
    Returns `polyline` itself if there is nothing to round.
    """
    if not 3 <= len(polyline) <= DENSE:
        return polyline
    points = polyline.tidied(ring=ring).array @ (1, 1j)
    back, on = np.roll(points, 1) - points, np.roll(points, -1) - points
    turns = np.abs(np.angle(-on * back.conj()))
    is_bend = (turns > _FACET) & (turns < _CORNER)
    if not ring:
        is_bend[[0, -1]] = False
    if not is_bend.any():
        return polyline
    facet = max(_FACET, turns[is_bend].sum() / DENSE)  # a long line gets few more points
    counts = np.where(is_bend, np.ceil(turns / facet).astype(int) + 1, 1)
    reach = np.where(is_bend, 2 * hair / np.sin(turns.clip(_FACET) / 2), 0)
    back, on = (side * np.minimum(0.5, reach / np.abs(side).clip(EPSILON)) for side in (back, on))
    owners = np.repeat(np.arange(len(points)), counts)
    t = (np.arange(len(owners)) - (counts.cumsum() - counts)[owners]) / (counts - 1).clip(1)[owners]
    found = points[owners] + (1 - t) ** 2 * back[owners] + t**2 * on[owners]
    return Polyline(np.stack([found.real, found.imag], 1).round(DIGITS)).tidied(ring=ring)
