"""Smooth curves through a few points."""

import numpy as np

from jumpline.model.geometry import DENSE, DIGITS, Polyline

_STEPS = 32  # straight pieces from one point to the next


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
