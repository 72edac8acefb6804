"""What is drawn is what is tested, and hills can be counted."""

import numpy as np
import pytest
import shapely

from jumpline.editing import booleans
from jumpline.formats.reading import read_scenario
from jumpline.formats.writing import scenario_text
from jumpline.model.curves import curve_through
from jumpline.model.geometry import Polyline
from jumpline.model.hills import hill_levels
from jumpline.session.views import view_as
from samples import BOARD

SQUARE = "40,20 100,20 100,80 40,80"


def scenario_in(text):
    return read_scenario(text).scenario


@pytest.mark.parametrize("ring", [False, True])
def test_a_curve_passes_through_its_points_without_a_corner(ring):
    dice = np.random.default_rng(1)
    for _ in range(30):
        angles = np.arange(6) + dice.uniform(0, 0.5, 6)
        points = Polyline((np.stack([np.cos(angles), np.sin(angles)], 1) * dice.uniform(40, 60, (6, 1))).round(2))
        curve = curve_through(points, ring=ring)
        assert set(points) <= set(curve)
        assert np.abs(np.angle(np.diff(curve.array @ (1, 1j))[1:] / np.diff(curve.array @ (1, 1j))[:-1])).max() < 0.5


def test_the_rules_use_the_curve_and_the_file_keeps_the_points():
    scenario = scenario_in(f"{BOARD}terrain: [{{type: sea, smooth: true, outline: '{SQUARE}'}}]")
    (lake,) = scenario.terrain
    assert lake.holds(np.array([70.0, 70.0]), np.array([14.0, 10.0])).tolist() == [True, False]
    assert lake.bounds == pytest.approx((32.5, 12.5, 107.5, 87.5))
    assert SQUARE in scenario_text(scenario)[0]


def test_cutting_a_curve_leaves_the_ground_as_it_was():
    scenario = scenario_in(f"{BOARD}terrain: [{{type: river, smooth: true, width: 6, path: '10,10 90,70 170,10'}}]")
    (river,) = scenario.terrain
    halves = booleans._split(river, shapely.LineString([(60, 0), (60, 120)]))
    assert [half.smooth for half in halves] == [False, False]
    assert shapely.union_all([half.geometry for half in halves]).symmetric_difference(river.geometry).area < 1


def test_a_hill_on_a_hill_is_the_next_level_in_whatever_order_they_were_drawn():
    scenario = scenario_in(f"""{BOARD}terrain:
      - {{type: hill, outline: "60,40 70,40 70,50"}}
      - {{type: hill, outline: "{SQUARE}"}}
      - {{type: hill, outline: "50,30 90,30 90,70 50,70"}}
      - {{type: hill, outline: "95,20 150,20 150,60 95,60"}}
      - {{type: hill, level: 4, outline: "10,90 40,90 40,115 10,115"}}
      - {{type: hill, outline: "20,95 30,95 30,105"}}
      - {{type: ridge, outline: "150,90 170,90 170,110"}}""")
    assert [hill_levels(scenario).get(shape.uid) for shape in scenario.terrain] == [3, 1, 2, 1, 4, 5, None]


def test_the_ratings_of_a_secret_minefield_do_not_give_it_away():
    scenario = scenario_in(f"""{BOARD}sides: [{{id: b}}, {{id: r}}]
terrain_types: {{minefield: {{difficulty: 9}}}}
terrain: [{{type: minefield, outline: "{SQUARE}", side: r, secret: true}}]
entries: [{{id: a, at: [0, 9], side: r, secret: true}}, {{id: b, at: [0, 50], side: r}}]
arrows: [{{path: "1,1 9,9", side: r, secret: true}}]
units: [{{id: u, side: r, size: 3, entry: b}}]""")
    view = view_as(scenario, "b")
    assert (view.terrain_types, view.arrows, len(view.entries), view.units[0].entry) == ((), (), 1, None)
