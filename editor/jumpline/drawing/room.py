"""What is taken on a map, as upright boxes. A box is west, north, east and south, on an array's last axis."""

import numpy as np
from numpy.typing import ArrayLike

from jumpline.model.geometry import Bounds, Flags, Floats

_NONE = np.zeros((0, 4)), np.zeros(0)


def boxes_round(centres: ArrayLike, halves: ArrayLike) -> Floats:
    return np.concatenate([np.subtract(centres, halves), np.add(centres, halves)], -1)


def boxes_along(start: ArrayLike, end: ArrayLike, thickness: float, count: int) -> Floats:
    """A chain that covers a slanting strip far more tightly than one box would: (..., count, 4)."""
    start, run = np.asarray(start, float)[..., None, :], np.subtract(end, start)[..., None, :]
    across = np.abs(run[..., ::-1]) / np.hypot(run[..., :1], run[..., 1:]).clip(1e-9)
    middles = start + run * ((np.arange(count) + 0.5) / count)[:, None]
    return boxes_round(middles, np.abs(run) / count / 2 + across * thickness / 2)


def extent_of(boxes: Floats) -> Bounds:
    (west, north), (east, south) = boxes[:, :2].min(0).tolist(), boxes[:, 2:].max(0).tolist()
    return west, north, east, south


def overlaps(boxes: Floats, others: Floats) -> Flags:
    """Each of (..., 4) against each of (n, 4): (..., n)."""
    each = boxes[..., None, :]
    across = (each[..., 0] < others[:, 2]) & (each[..., 2] > others[:, 0])
    return across & (each[..., 1] < others[:, 3]) & (each[..., 3] > others[:, 1])


def gaps(boxes: Floats, others: Floats) -> Floats:
    """The distance from each of (m, 4) to each of (n, 4)."""
    apart = np.maximum(boxes[:, None, :2] - others[:, 2:], others[:, :2] - boxes[:, None, 2:]).clip(0)
    return np.hypot(apart[..., 0], apart[..., 1])


def crossings(starts: Floats, ends: Floats, others: Floats) -> Flags:
    """Which of m lines pass through which of n boxes: they do if they are within both of a box's slabs at once."""
    run = np.where(ends == starts, 1e-12, ends - starts)[:, None]
    near, far = (others[:, :2] - starts[:, None]) / run, (others[:, 2:] - starts[:, None]) / run
    enter, leave = np.minimum(near, far), np.maximum(near, far)
    return np.maximum(enter[..., 0], enter[..., 1]).clip(0) < np.minimum(leave[..., 0], leave[..., 1]).clip(None, 1)


class Room:
    """Boxes, each with a number for its owner."""

    def __init__(self) -> None:
        self._columns, self._count = np.empty((5, 256)), 0

    def take(self, boxes: Floats, owner: int) -> None:
        start, self._count = self._count, self._count + len(boxes)
        if self._count > self._columns.shape[1]:
            self._columns = np.hstack([self._columns, np.empty((5, self._count))])
        self._columns[:4, start : self._count], self._columns[4, start : self._count] = boxes.T, owner

    def release(self, owner: int) -> None:
        self._columns[0, : self._count][self._columns[4, : self._count] == owner] = np.inf

    def near(self, bounds: Bounds) -> tuple[Floats, Floats]:
        """The boxes that reach into `bounds`, and their owners."""
        if not self._count:
            return _NONE
        columns = self._columns[:, : self._count]
        inside = (
            (columns[0] < bounds[2]) & (columns[2] > bounds[0]) & (columns[1] < bounds[3]) & (columns[3] > bounds[1])
        )
        found = columns.compress(inside, 1)
        return found[:4].T, found[4]
