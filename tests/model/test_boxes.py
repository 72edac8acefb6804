"""Finding the points in each box, against a plain comparison."""

import numpy as np
import pytest

from jumpline.model.boxes import points_in_boxes


@pytest.mark.parametrize(("count", "spread"), [(5, 100), (400, 100), (400, 20), (400, 0)])
def test_every_box_gets_just_its_own_points_edges_and_all(count, spread):
    pick = np.random.default_rng(count + spread)
    corners = pick.integers(-10, 100, (count, 2))
    boxes = np.hstack([corners, corners + pick.integers(0, 40, (count, 2))]).astype(float)
    x, y = pick.integers(30 - spread // 2, 31 + spread // 2, (2, 60)).astype(float)
    inside = [np.flatnonzero((x >= w) & (x <= e) & (y >= n) & (y <= s)).tolist() for w, n, e, s in boxes]
    expected = [(index, points) for index, points in enumerate(inside) if points][::-1]
    assert expected
    assert [(index, sorted(points)) for index, points in points_in_boxes(boxes, x, y)] == expected
