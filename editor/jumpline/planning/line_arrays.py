"""Very many jump lines at once, as an array whose rows are the start's x, its y and the heading."""

from collections.abc import Iterable

import numpy as np

from jumpline.model.entities import JumpLine
from jumpline.model.geometry import Floats

START, HEADING = slice(0, 2), 2  # the columns


def as_array(lines: Iterable[JumpLine]) -> Floats:
    return np.array([(*line.start, line.heading) for line in lines], float)


def as_line(row: Floats) -> JumpLine:
    x, y, heading = row.tolist()
    return JumpLine(start=(x, y), heading=heading)


def points_along(lines: Floats, distance: float) -> Floats:
    """The point so far along each line, or along the one line that is given."""
    headings = np.radians(lines[..., HEADING])
    return lines[..., START] + distance * np.stack([np.sin(headings), -np.cos(headings)], -1)


def angle_between(heading: float, other: float) -> float:
    """The lesser turn from one heading to the other, from 0 to 180 degrees."""
    return abs((heading - other + 180) % 360 - 180)
