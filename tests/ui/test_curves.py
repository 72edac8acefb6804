"""Curves are drawn, smoothed and given points in the window."""

import numpy as np
import pytest
import shapely

from samples import BOARD, FAULTS


@pytest.mark.parametrize("depth", [80, 40, 16])
def test_an_ellipse_is_a_curve_with_a_few_handles(app, depth):
    app.open(BOARD)
    app.push("Ellipse")
    app.drag((20, 20), (100, 20 + depth))
    (oval,) = app.scenario.terrain
    assert (oval.smooth, len(oval.outline)) == (True, 12)
    radii = np.hypot(*((shapely.get_coordinates(oval.geometry) - (60, 20 + depth / 2)) / (40, depth / 2)).T)
    assert np.abs(radii - 1).max() < 0.012


def test_a_double_click_on_a_curve_adds_a_point_there(app):
    app.open((FAULTS / "maps/curve.yaml").read_text("utf-8"))
    (road,) = app.scenario.terrain
    on_the_curve = road.course[42]
    assert shapely.LineString(road.path.array).distance(shapely.Point(on_the_curve)) > 2
    app.click(on_the_curve)
    app.double_click(on_the_curve)
    path = app.scenario.terrain[0].path
    assert len(path) == 4
    assert path[2] == pytest.approx(on_the_curve, abs=0.6)


def test_ticking_smooth_curve_keeps_a_rectangle_in_its_box(app):
    app.open(BOARD + "terrain: [{type: woods, outline: '40,20 120,20 120,60 40,60'}]")
    app.click((80, 40))
    app.push("Smooth curve")
    (wood,) = app.scenario.terrain
    assert wood.smooth
    assert wood.bounds == pytest.approx((40, 20, 120, 60), abs=0.05)
