import numpy as np
import pytest
import shapely

from jumpline.editing import brush
from jumpline.model.ground import terrain_of
from samples import MILL, scenario

CROSSING = """
terrain:
  - {type: river, outline: "80,0 100,0 100,120 80,120"}
  - {type: bridge, path: "70,60 110,60", width: 4}
"""


def types_at(found, x, y):
    terrain = terrain_of(found)
    return np.array([kind.id for kind in terrain.types])[terrain.layers_at(x, y)]


def test_strokes_of_one_terrain_merge_and_others_do_not():
    found = scenario("")
    for type, track in (("woods", [(10, 10), (40, 10)]), ("woods", [(90, 10)]), ("marsh", [(10, 50), (90, 50)])):
        found = brush.paint(found, type, brush.stroke_area(track, 10))
    assert len(found.terrain) == 3
    found = brush.paint(found, "woods", brush.stroke_area([(40, 10), (90, 10)], 10))
    assert sorted(shape.type for shape in found.terrain) == ["marsh", "woods"]


def test_widening_a_river_leaves_its_bridge_on_top():
    found = brush.paint(scenario(CROSSING), "river", brush.stroke_area([(100, 10), (120, 10)], 10))
    assert [shape.type for shape in found.terrain] == ["river", "bridge"]


def test_painting_inside_the_same_terrain_changes_nothing():
    start = scenario(CROSSING)
    assert brush.paint(start, "river", brush.stroke_area([(90, 20)], 5)) == start


@pytest.mark.parametrize("seed", range(12))
def test_a_stroke_changes_the_ground_inside_it_and_nowhere_else(seed):
    random = np.random.default_rng(seed)
    found = scenario(MILL)
    x, y = random.uniform(0, 180, 6000), random.uniform(0, 120, 6000)
    for _stroke in range(12):
        track = [tuple(point) for point in random.uniform((40, 20), (130, 90), (random.integers(1, 4), 2))]
        stroke = brush.stroke_area(track, random.uniform(2, 15))
        type, inside, before = (
            str(random.choice(["river", "woods", "open"])),
            shapely.contains_xy(stroke, x, y),
            types_at(found, x, y),
        )
        found = brush.erase(found, stroke) if type == "open" else brush.paint(found, type, stroke)
        after = types_at(found, x, y)
        assert (after[~inside] == before[~inside]).all()
        assert type == "open" or (after[inside] == type).all()
        assert not any(shape.repaired for shape in found.terrain)


def test_an_eraser_that_covers_a_shape_removes_it_and_one_inside_makes_a_hole():
    start = scenario(CROSSING)
    assert brush.erase(start, shapely.box(0, -5, 180, 125)).terrain == ()
    river = brush.erase(start, shapely.box(85, 10, 95, 20)).terrain[0]
    assert (len(river.holes), river.geometry.area) == (1, 2300)


def test_a_gap_in_a_hedge_leaves_two_paths():
    start = scenario("terrain: [{type: hedge, path: '0,10 100,10', width: 1}]")
    hedges = brush.erase(start, brush.stroke_area([(50, 0), (50, 20)], 10)).terrain
    assert [list(hedge.path) for hedge in hedges] == [[(0, 10), (45.5, 10)], [(54.5, 10), (100, 10)]]
