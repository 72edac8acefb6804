"""The shaded ground, against exact lines."""

import numpy as np
import pytest

from jumpline.rules.sight.fans import sees_by_fan
from jumpline.rules.sight.lines import Block, blocks_from
from jumpline.rules.sight.shade import MOVING, SHARP, shade_from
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
    scenario, eyes = scenario_of(random_map_data(3)), [(12, 12), (170, 100)]
    first, second, both = (shade_from(scenario, each, MOVING).seen for each in (eyes[:1], eyes[1:], eyes))
    assert (both == (first | second)).all()
    assert both.sum() > max(first.sum(), second.sum())
