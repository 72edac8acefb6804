"""What is taken on a map, as upright boxes. A box is west, north, east and south, on an array's last axis."""

import copy
import math
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from jumpline.model.board import Board
from jumpline.model.geometry import Bounds, Flags, Floats, Point

Taken = tuple[Bounds, int]  # a box and its owner; a plain tuple is the quickest to make and to unpack

_NOWHERE: Bounds = (math.inf, 0, 0, 0)
_ACROSS = 16  # buckets along the board's longer side


def boxes_round(centres: ArrayLike, halves: ArrayLike) -> Floats:
    """The boxes with these centres, and these halves of their widths and heights."""
    return np.concatenate([np.subtract(centres, halves), np.add(centres, halves)], -1)


def boxes_along(start: Point, end: Point, thickness: float, count: int) -> list[Bounds]:
    """A chain of `count` boxes, which covers a slanting strip far more tightly than one box would."""
    dx, dy = (end[0] - start[0]) / count, (end[1] - start[1]) / count
    wide = thickness / max(math.hypot(dx, dy), 1e-9)
    across, down = (abs(dx) + abs(dy) * wide) / 2, (abs(dy) + abs(dx) * wide) / 2
    x, y = start[0] + dx / 2, start[1] + dy / 2
    return [(x + dx * n - across, y + dy * n - down, x + dx * n + across, y + dy * n + down) for n in range(count)]


def overlaps(boxes: Floats, others: Floats) -> Flags:
    """Whether each of the boxes (..., 4) overlaps each of the others (n, 4), as (..., n)."""
    each = boxes[..., None, :]
    across = (each[..., 0] < others[:, 2]) & (each[..., 2] > others[:, 0])
    return across & (each[..., 1] < others[:, 3]) & (each[..., 3] > others[:, 1])


def gaps(boxes: Floats, others: Floats) -> Floats:
    """The distance from each of (m, 4) to each of (n, 4)."""
    apart = np.maximum(boxes[:, None, :2] - others[:, 2:], others[:, :2] - boxes[:, None, 2:]).clip(0)
    return np.hypot(apart[..., 0], apart[..., 1])


def gap(box: Bounds, other: Bounds) -> float:
    """The distance between two boxes, which is 0 if they touch."""
    west, north, east, south = box
    left, top, right, bottom = other
    across = max(west - right, left - east, 0)
    down = max(north - bottom, top - south, 0)
    return math.hypot(across, down)


def meets_any(box: Bounds, others: Iterable[Bounds]) -> bool:
    west, north, east, south = box
    return any(
        left <= east and right >= west and top <= south and bottom >= north for left, top, right, bottom in others
    )


def crosses(start: Point, end: Point, box: Bounds) -> bool:
    """Whether a line passes through a box, which it does if it is within both of the box's slabs at once."""
    enter, leave = 0.0, 1.0
    for axis in (0, 1):
        run = end[axis] - start[axis] or 1e-12
        near, far = sorted(((box[axis] - start[axis]) / run, (box[axis + 2] - start[axis]) / run))
        enter, leave = max(enter, near), min(leave, far)
    return enter < leave


class Room:
    """Boxes, each with a number for its owner, in the buckets of a coarse grid.

    It is plain Python: a name meets only a handful of boxes, and numpy would cost more to call than it saved.
    """

    def __init__(self, board: Board) -> None:
        self._size = max(board.width, board.height) / _ACROSS
        self._buckets: list[tuple[Taken, ...]] = [()] * (_ACROSS + 1) ** 2
        self._last_met = _NOWHERE

    def _under(self, box: Bounds) -> tuple[int, ...]:
        size = self._size
        west, north, east, south = box
        return _buckets_under(west // size, north // size, east // size, south // size)

    def take(self, boxes: Iterable[Bounds], owner: int) -> None:
        """Mark boxes as taken by an owner."""
        for box in boxes:
            for index in self._under(box):
                self._buckets[index] += ((box, owner),)

    def release(self, boxes: Iterable[Bounds], owner: int) -> None:
        """Free all that an owner has taken in the buckets under these boxes."""
        self._last_met = _NOWHERE
        for index in {index for box in boxes for index in self._under(box)}:
            self._buckets[index] = tuple((box, other) for box, other in self._buckets[index] if other != owner)

    def copy(self) -> "Room":
        other = copy.copy(self)
        other._buckets = self._buckets.copy()
        return other

    def differences_from(self, other: "Room") -> list[Bounds]:
        """The boxes that only one of the two has."""
        if self._buckets == other._buckets:
            return []
        found: set[Bounds] = set()
        for ours, theirs in zip(self._buckets, other._buckets, strict=True):
            if ours != theirs:
                found.update(box for box, _owner in set(ours) ^ set(theirs))
        return list(found)

    def is_clear(self, boxes: Iterable[Bounds]) -> bool:
        """Whether none of the boxes overlaps one that is taken."""
        size = self._size
        for west, north, east, south in boxes:
            # Spots are tried side by side, so what stopped one often stops the next.
            left, top, right, bottom = self._last_met
            if left < east and right > west and top < south and bottom > north:
                return False
            for index in _buckets_under(west // size, north // size, east // size, south // size):
                for box, _owner in self._buckets[index]:
                    left, top, right, bottom = box
                    if left < east and right > west and top < south and bottom > north:
                        self._last_met = box
                        return False
        return True

    def taken_in(self, bounds: Bounds) -> list[Taken]:
        """The boxes that reach into `bounds`, with their owners. A box may come twice."""
        west, north, east, south = bounds
        found = []
        for index in self._under(bounds):
            for box, owner in self._buckets[index]:
                left, top, right, bottom = box
                if left < east and right > west and top < south and bottom > north:
                    found.append((box, owner))
        return found


@lru_cache(4096)
def _buckets_under(*steps: float) -> tuple[int, ...]:
    west, north, east, south = (int(min(max(each, 0), _ACROSS)) for each in steps)
    return tuple(x * (_ACROSS + 1) + y for x in range(west, east + 1) for y in range(north, south + 1))
