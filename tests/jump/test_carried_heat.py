"""A picture of the odds that follows a drag without being worked out again."""

import numpy as np
import pytest
import shapely

from jumpline.model.entities import JumpLine
from jumpline.rules.jump.heat import carried, heat_of
from jumpline.rules.jump.odds import jump_odds
from samples import view

FIELD = """
board: {width: 180, height: 120}
wind: {towards: random, force: 2}
sides: [{id: blue}]
units:
  - {id: able, side: blue, kind: paratroops, size: 6}
  - {id: horsa, side: blue, kind: paratroops, size: 6, drop: glider}
"""


def middle_and_spread(heat):
    rows, columns = np.indices(heat.density.shape).reshape(2, -1)
    points, weights = np.stack([columns, rows], 1) * heat.cell + heat.corner, heat.density.ravel()
    return np.average(points, 0, weights), np.cov(points.T, aweights=weights)


@pytest.mark.parametrize("unit", [0, 1])
def test_in_twelve_winds_a_picture_that_is_carried_is_nearly_the_true_one(unit):
    seen = view(FIELD)
    lines = JumpLine(start=(60, 50), heading=90), JumpLine(start=(100, 70), heading=312)
    before, true = (heat_of(jump_odds(seen, seen.units[unit], line)) for line in lines)
    moved = carried(before, true.lines[0])
    (middle, spread), (true_middle, true_spread) = middle_and_spread(moved), middle_and_spread(true)
    assert middle == pytest.approx(true_middle, abs=0.5)
    assert spread == pytest.approx(true_spread, abs=0.1 * true_spread.max())
    ours, theirs = (shapely.Polygon(max(each.outlines[1], key=len)) for each in (moved, true))
    assert (ours & theirs).area > 0.8 * (ours | theirs).area  # the true outline has twelve lobes, which do not turn
