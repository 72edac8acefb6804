"""A building with square corners is roofed wing by wing."""

import pytest
import shapely
from shapely import affinity

from jumpline.drawing.patch import Patch
from jumpline.drawing.textures import roof
from jumpline.drawing.wings import wings_of

CHURCH = shapely.box(0, 2, 6, 7) | shapely.box(6, 0, 22, 9)
FARM = shapely.box(0, 0, 12, 5) | shapely.box(0, 0, 4, 9)
YARD = shapely.box(0, 0, 20, 16) - shapely.box(5, 4, 15, 12)


@pytest.mark.parametrize("turn", [0, 33, 200])
@pytest.mark.parametrize(("plan", "breadths"), [(CHURCH, [5, 9]), (FARM, [4, 5]), (YARD, [4, 4, 5, 5])])
def test_the_wings_cover_just_the_building_and_the_widest_is_on_top(plan, breadths, turn):
    plan = affinity.rotate(plan.simplify(0), turn)
    wings = wings_of(plan)
    boxes = [shapely.Polygon([at - a - b, at + a - b, at + a + b, at - a + b]) for at, a, b in wings]
    assert (shapely.union_all(boxes, grid_size=1e-6) ^ plan).area < 0.01
    assert [2 * (short @ short) ** 0.5 for _at, _long, short in wings] == pytest.approx(breadths)


def test_only_a_square_plan_has_wings_and_any_other_keeps_its_flat_roof():
    slanting = affinity.skew(FARM, 20)
    assert wings_of(slanting) == []
    assert [len(roof(Patch(each.simplify(0), "#c08060", 0.1))) for each in (slanting, FARM)] == [1, 6]
