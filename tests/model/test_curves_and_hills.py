"""What is drawn is what is tested, and hills can be counted."""

import numpy as np
import pytest
import shapely
from shapely import affinity

from jumpline.editing import booleans, picking
from jumpline.editing.curving import with_smoothness
from jumpline.formats.reading import read_file, read_scenario
from jumpline.formats.writing import scenario_text
from jumpline.model.curves import curve_through
from jumpline.model.entities import Shape
from jumpline.model.geometry import Polyline, turned_box
from jumpline.model.hills import hill_levels
from jumpline.session.views import view_as
from samples import BOARD, FAULTS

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


def sharpest_turn(points):
    steps = np.diff(np.asarray(points) @ (1, 1j))
    return np.degrees(np.abs(np.angle(steps[1:] / steps[:-1]))).max()


def test_an_ellipse_saved_as_a_polygon_is_drawn_round_and_tested_as_it_was():
    pits = [each for each in read_file(FAULTS / "maps/maleme.yaml").scenario.terrain if each.type == "aa-pit"]
    assert len(pits) == 4
    for pit in pits:
        drawn = pit.as_drawn(2.7).geometry
        assert sharpest_turn(drawn.exterior.coords) < 4 < 11 < sharpest_turn(pit.geometry.exterior.coords)
        assert drawn.hausdorff_distance(pit.geometry) < 0.3


def test_a_path_is_drawn_within_a_hair_of_its_points_and_keeps_its_ends_and_corners():
    road = Shape(type="road", path=Polyline([(0, 0), (50, 0), (100, 20), (150, 15), (150, 80)]), width=4)
    drawn = road.as_drawn(0.2).course
    assert {(0, 0), (150, 15), (150, 80)} <= set(drawn)
    assert sharpest_turn(drawn.array[:-1]) < 4
    assert 0.19 < shapely.LineString(drawn.array).distance(shapely.Point(50, 0)) < 0.201


def test_houses_and_hexes_keep_their_corners():
    house = Shape(type="building", outline=Polyline([(0, 0), (10, 0), (20, 2), (20, 10), (0, 10)]))
    wood = next(each for each in read_file(FAULTS / "maps/maida.yaml").scenario.terrain if each.type == "woods")
    assert len(wood.outline) > 12
    assert all(each.as_drawn(1) is each for each in (house, wood))


@pytest.mark.parametrize("size", [(60, 60), (100, 10)])
@pytest.mark.parametrize("angle", [0, 30])
def test_a_smoothed_rectangle_keeps_its_size_and_comes_back(size, angle):
    box = turned_box((90, 60), *size, angle)
    wood = Shape(type="woods", outline=Polyline(box.exterior.coords[:4]))
    curve = with_smoothness(wood, True)
    upright = affinity.rotate(curve.geometry, -angle, (90, 60))
    assert upright.bounds == pytest.approx(turned_box((90, 60), *size, 0).bounds, abs=0.05)
    assert curve.geometry.area > 0.75 * box.area
    assert with_smoothness(curve, False).geometry.hausdorff_distance(box) < 0.05


def test_smoothing_moves_no_point_of_a_path_or_of_an_outline_that_is_round_already():
    hill = Shape(type="hill", outline=Polyline(shapely.Point(50, 50).buffer(20, quad_segs=3).exterior.coords[:-1]))
    road = Shape(type="road", path=Polyline([(0, 0), (50, 0), (50, 50)]), width=2)
    assert [with_smoothness(each, True).polylines for each in (hill, road)] == [hill.polylines, road.polylines]


def test_each_stretch_of_a_curve_is_the_edge_between_its_own_points():
    lake = Shape(type="sea", smooth=True, outline=Polyline([(40, 20), (100, 20), (100, 20), (100, 80), (40, 80)]))
    bulges = [(70, 12.5), (107.5, 50), (70, 87.5), (32.5, 50)]
    assert [picking.edge_at(lake, at, 0.5).point for at in bulges] == [1, 3, 4, 5]
    assert picking.edge_at(lake, (70, 50), 0.5) is None


def test_a_point_snaps_to_a_curve_and_not_to_its_chord():
    scenario = scenario_in(f"{BOARD}terrain: [{{type: sea, smooth: true, outline: '{SQUARE}'}}]")
    assert picking.nearest_outline_point(scenario, (70, 12), 1) == pytest.approx((70, 12.5), abs=0.05)
    assert picking.nearest_outline_point(scenario, (70, 20.2), 1) is None
