"""The shaded ground, against exact lines."""

import numpy as np
import pytest
import shapely

from jumpline.rules.sight.eyes import USUAL_EYES, eyes_in
from jumpline.rules.sight.fans import sees_by_fan
from jumpline.rules.sight.lines import Block, blocks_from
from jumpline.rules.sight.shade import MOVING, SHARP, Fineness, shade_from
from literal_sight import random_map_data, scenario_of


@pytest.mark.parametrize("seed", range(16))
def test_a_point_on_a_ray_is_judged_exactly(seed):
    scenario, pick = scenario_of(random_map_data(seed, shapes=25)), np.random.default_rng(seed)
    eye = tuple(pick.uniform(0, (180, 120)))
    angles = pick.integers(0, 90, 3000) * np.pi / 45
    ends = eye + pick.uniform(0, 150, (3000, 1)) * np.column_stack([np.cos(angles), np.sin(angles)])
    assert (sees_by_fan(scenario, eye, *ends.T, 90) == (blocks_from(scenario, eye, ends) == Block.NOTHING)).all()


@pytest.mark.parametrize("seed", range(5))
def test_the_sharp_shade_agrees_with_exact_lines_on_99_percent_of_the_board(seed):
    scenario, pick = scenario_of(random_map_data(seed, shapes=60)), np.random.default_rng(seed)
    eye, *ends = pick.uniform(0, (180, 120), (6000, 2))
    ends = np.array(ends)
    exact = blocks_from(scenario, tuple(eye), ends) == Block.NOTHING
    shade = shade_from(scenario, [tuple(eye)], SHARP)
    assert (shade.seen_at(*ends.T) == exact).mean() >= 0.99
    assert shade.share == pytest.approx(exact.mean(), abs=0.02)


def test_several_eyes_see_what_any_of_them_sees():
    scenario = scenario_of(random_map_data(3, shapes=60))
    eyes = list(map(tuple, np.random.default_rng(3).uniform(0, (180, 120), (25, 2)).tolist()))  # over one batch
    singly = np.array([shade_from(scenario, [eye], MOVING).seen for eye in eyes])
    together = shade_from(scenario, eyes, MOVING).seen
    assert (together == singly.any(axis=0)).mean() > 0.98
    assert (together & ~singly[:20].any(axis=0)).any()


def test_the_errors_of_many_eyes_do_not_add_up():
    scenario = scenario_of(random_map_data(3, shapes=60))
    eyes = [(1.0, 2.5 + 5 * n) for n in range(24)]
    shade = shade_from(scenario, eyes, Fineness(cells=3000, rays=180))
    seen = np.column_stack(shade.middles())[shade.seen.ravel()]
    truly = np.any([blocks_from(scenario, eye, seen) == Block.NOTHING for eye in eyes], axis=0)
    assert len(seen) > 300
    assert (~truly).sum() < 0.005 * shade.seen.size


def test_a_zones_eyes_face_the_table():
    scenario = scenario_of(random_map_data(3, shapes=0))
    x, _y = np.array(eyes_in(scenario, shapely.box(0, 0, 30, 120))).T
    assert (x == 30).sum() > 5 * (x == 0).sum() > 0
    assert len(eyes_in(scenario, shapely.box(0, 0, 180, 120))) >= USUAL_EYES - 4


@pytest.mark.parametrize("seed", range(4))
def test_the_shade_is_flipped_with_the_board(seed):
    data = random_map_data(seed, shapes=25)
    shade = shade_from(scenario_of(data), [(41.3, 52.7)], MOVING)
    for shape in data["terrain"]:
        key = "path" if "path" in shape else "outline"
        shape[key] = [(180 - x, y) for x, y in shape[key]]
    flipped = shade_from(scenario_of(data), [(180 - 41.3, 52.7)], MOVING)
    assert 0 < shade.share < 1
    assert (flipped.seen[:, ::-1] == shade.seen).mean() > 0.999
