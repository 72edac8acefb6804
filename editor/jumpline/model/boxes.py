"""Which points lie in each of many boxes."""

from collections.abc import Iterator

import numpy as np

from jumpline.model.geometry import Floats, Ints

_MANY = 100  # boxes
_CELLS = 255  # along each side


def points_in_boxes(boxes: Floats, x: Floats, y: Floats) -> Iterator[tuple[int, Ints]]:
    """Yield the place of each box that holds any of the points, the last box first, with the places of those points.

    A box is a row of west, north, east and south. The points are sorted by x, so each box need look only at the slice
    of them that it spans.
    """
    if not len(x) or not len(boxes):
        return
    wests, norths, easts, souths = boxes.T
    near = np.flatnonzero((wests <= x.max()) & (easts >= x.min()) & (norths <= y.max()) & (souths >= y.min()))
    if len(near) > _MANY:
        near = near[_may_hold_points(boxes[near], x, y)]
    order = np.argsort(x)
    sorted_x, sorted_y = x[order], y[order]
    spans = np.column_stack([sorted_x.searchsorted(wests[near]), sorted_x.searchsorted(easts[near], "right")])
    for index, (first, last) in zip(near[::-1].tolist(), spans[::-1].tolist(), strict=True):
        span = sorted_y[first:last]
        inside = order[first:last][(span >= norths[index]) & (span <= souths[index])]
        if len(inside):
            yield index, inside


def _may_hold_points(boxes: Floats, x: Floats, y: Floats) -> Ints:
    """Return the places of the boxes that touch a cell with a point in it, by a summed-area table of a coarse grid."""

    def cells(values: Floats, among: Floats) -> Ints:
        size = max(float(np.ptp(among)), 1.0) / _CELLS
        return np.asarray(((values - among.min()) / size).clip(0, _CELLS).astype(int))

    taken = np.zeros((_CELLS + 2, _CELLS + 2), np.int32)
    taken[cells(x, x) + 1, cells(y, y) + 1] = 1
    sums = taken.cumsum(axis=0).cumsum(axis=1)
    (west, east), (north, south) = cells(boxes[:, ::2].T, x), cells(boxes[:, 1::2].T, y)
    return np.flatnonzero(sums[east + 1, south + 1] - sums[west, south + 1] - sums[east + 1, north] + sums[west, north])
