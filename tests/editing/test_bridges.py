import math
import random
from dataclasses import replace

import numpy as np
import pytest

from jumpline.checks.terrain_checks import terrain_problems
from jumpline.editing import picking, stretching
from jumpline.model.geometry import Polyline, bearing
from jumpline.model.transform import Transform
from jumpline.session.edit_commands import Move, Remove, Replace, Reshape, SetProperty
from jumpline.session.session import Session
from samples import FAULTS, scenario

TOWN = """
sides: [{id: a}, {id: b}]
terrain:
  - {type: river, path: "90,-50 90,170", width: 12}
  - {type: road, path: "-50,60 230,60", width: 4}
  - {type: bridge, name: Old bridge, name_at: [90, 50], path: "80,60 100,60", width: 5}
  - {type: ford, path: "83,20 97,20", width: 6}
objectives: [{id: bridge, at: [92, 60]}, {id: farm, at: [120, 60]}]
"""
RIVER, ROAD, BRIDGE, FORD = range(4)


@pytest.fixture
def town():
    return Session(scenario(TOWN))


def uids(session, *places):
    return {session.view.terrain[place].uid for place in places}


def path(session, place):
    return list(session.view.terrain[place].path)


def redraw(session, place, *points):
    session.apply(Replace(replace(session.view.terrain[place], path=Polyline(points))))


def test_a_bridge_follows_its_road_with_its_name_and_objective_in_one_step(town):
    before = town.scenario
    town.apply(Move(uids(town, ROAD), (7, 25)))
    assert path(town, BRIDGE) == [(80, 85), (100, 85)]
    assert town.view.terrain[BRIDGE].name_at == (90, 75)
    assert [each.at for each in town.view.objectives] == [(92, 85), (120, 60)]
    town.step(-1)
    assert town.scenario == before


def test_a_bridge_keeps_to_its_road_and_a_lone_ford_to_its_river(town):
    town.apply(Move(uids(town, RIVER), (30, 10)))
    assert path(town, BRIDGE) == [(110, 60), (130, 60)]
    assert path(town, FORD) == [(113, 30), (127, 30)]


def test_a_river_that_is_cut_short_leaves_its_ford(town):
    redraw(town, RIVER, (90, -50), (90, 100))
    assert path(town, FORD) == [(83, 20), (97, 20)]


def test_a_bridge_turns_and_lengthens_with_a_slanting_road(town):
    redraw(town, ROAD, (30, 0), (150, 120))
    start, end = path(town, BRIDGE)
    assert bearing(start, end) == pytest.approx(135)
    assert math.dist(start, end) == pytest.approx(12 * math.sqrt(2) + 4 + 8, abs=0.01)


def test_a_bridge_lengthens_with_a_wider_river(town):
    town.apply(SetProperty(uids(town, RIVER), "width", 30))
    assert path(town, BRIDGE) == [(71, 60), (109, 60)]


def test_a_bridge_that_is_dragged_with_its_road_stays_on_the_river(town):
    town.apply(Move(uids(town, ROAD, BRIDGE), (40, 10)))
    assert path(town, BRIDGE) == [(80, 70), (100, 70)]


def test_a_bridge_that_is_turned_with_everything_is_turned_once(town):
    town.apply(Reshape(uids(town, RIVER, ROAD, BRIDGE), Transform((80, 60), turn=90)))
    assert path(town, BRIDGE) == [(80, 60), (80, 80)]
    assert town.view.objectives[0].at == (80, 72)


def test_a_bridge_can_be_moved_alone(town):
    town.apply(Move(uids(town, BRIDGE), (0, 30)))
    assert path(town, BRIDGE) == [(80, 90), (100, 90)]


def test_a_bridge_whose_crossing_is_gone_stays_and_is_reported(town):
    town.apply(Remove(uids(town, FORD)))
    redraw(town, RIVER, (-20, 100), (200, 100))
    assert path(town, BRIDGE) == [(80, 60), (100, 60)]
    (problem,) = terrain_problems(town.view)
    assert problem.message.startswith("Old bridge: It crosses nothing")


def test_a_bridge_does_not_jump_to_another_crossing_of_the_same_road(town):
    redraw(town, ROAD, (0, 60), (150, 60), (150, 100), (0, 100))
    redraw(town, ROAD, (120, 60), (150, 60), (150, 100), (0, 100))
    assert path(town, BRIDGE) == [(80, 60), (100, 60)]


def test_a_bridge_passes_to_the_next_length_of_its_river():
    lengths = '"90,-50 90,80", width: 12}\n  - {type: river, path: "90,80 90,170"'
    session = Session(scenario(TOWN.replace('"90,-50 90,170"', lengths)))
    session.apply(Move(uids(session, 2), (0, 40)))
    assert path(session, 3) == [(80, 100), (100, 100)]


def test_a_bridge_passes_to_the_next_length_of_its_road():
    lengths = '"-50,60 110,60", width: 4}\n  - {type: road, path: "110,60 230,60"'
    session = Session(scenario(TOWN.replace('"-50,60 230,60"', lengths)))
    session.apply(Move(uids(session, RIVER), (50, 0)))
    assert path(session, 3) == [(130, 60), (150, 60)]


def test_a_bridge_bends_with_its_road_and_straightens_again(town):
    redraw(town, ROAD, (0, 60), (90, 60), (90, 75), (180, 75))
    assert path(town, BRIDGE)[1:-1] == [(90, 60), (90, 75)]
    redraw(town, ROAD, (0, 90), (180, 90))
    assert path(town, BRIDGE) == [(80, 90), (100, 90)]


def test_a_locked_bridge_stays(town):
    town.apply(Move(uids(town, ROAD), (0, 25)).with_locked(uids(town, BRIDGE)))
    assert path(town, BRIDGE) == [(80, 60), (100, 60)]
    assert town.view.objectives[0].at == (92, 60)


def test_a_side_does_not_move_an_objective_that_is_hidden_from_it():
    session = Session(scenario(TOWN.replace("at: [92, 60]", "at: [92, 60], side: b, secret: true")))
    session.look_as("a")
    session.apply(Move(uids(session, ROAD), (0, 25)))
    assert path(session, BRIDGE) == [(80, 85), (100, 85)]
    assert session.scenario.objectives[0].at == (92, 60)


def is_on_the_hexes(shape, grid):
    line = shape.path or Polyline([*shape.outline, shape.outline[0]])
    if shape.type in ("road", "bridge"):
        steps = np.hypot(*np.diff(line.array, axis=0).T)
        return np.allclose(steps, grid.size) and all(math.dist(at, grid.nearest_centre(at)) < 0.01 for at in line)
    return len(grid.sides_along(line)) == len(line) - 1


@pytest.mark.parametrize("seed", range(25))
def test_any_part_of_maida_moves_and_stays_on_its_hexes(seed):
    session = Session.open(FAULTS / "maps" / "maida.yaml")
    view, chance = session.view, random.Random(seed)
    grid = view.board.cells
    box = (chance.uniform(500, 4000), -500, 5000, chance.choice([1800, 3500]))
    whole = {each.uid for each in picking.things_within(view, box)}
    points = stretching.take_points(view, box, whole, {}).on(view)
    by = grid.whole_steps((chance.uniform(-500, 500), chance.uniform(-500, 500)))
    (free_hill,) = (each for each in view.terrain if not is_on_the_hexes(each, grid))
    session.apply(Move(whole, by, points))
    off = [each.type for each in session.view.terrain if not is_on_the_hexes(each, grid)]
    assert set(off) == {free_hill.type}
