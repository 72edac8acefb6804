"""A move on a table with no grid."""

import math
import random

import pytest
import shapely

from jumpline.model.entities import Unit
from jumpline.model.geometry import ahead
from jumpline.rules.march.gridless import GridlessMove
from jumpline.rules.march.moves import March
from samples import view

START = (1550, 1050)


def march_of(terrain="", mp=8, at=START, goal=(1550, 50), grid="square", rules="{}"):
    scenario = view(f"""\
board: {{width: 3000, height: 2000, scale: 2500, cell: 100, grid: {grid}}}
rules: {rules}
objectives: [{{id: goal, at: {list(goal)}}}]
units: [{{id: foot, at: {list(at)}, mp: {mp}, objective: goal}}]
terrain: [{terrain}]
""")
    return March.of(scenario, scenario.require(Unit, "foot"))


def move_of(terrain="", at=START, **others):
    return GridlessMove.of(march_of(terrain, at=at, **others), at)


@pytest.mark.parametrize(("mp", "heading", "step", "cells"), [(8, 180, (0, 1), 2), (12, 90, (1, 0), 6)])
def test_the_published_examples_go_as_far_with_no_grid_as_on_cells(mp, heading, step, cells):
    march = march_of(mp=mp)
    assert GridlessMove.of(march, START).length_on(heading) == pytest.approx(100 * cells)
    assert march.straight((15 + cells * step[0], 10 + cells * step[1])).cost == mp


@pytest.mark.parametrize("grid", ["square", "hex_flat"])
def test_each_penalty_has_its_own_length_whatever_the_boards_grid(grid):
    lengths = [sector.length for sector in move_of(grid=grid).sectors]
    assert lengths == pytest.approx([800, 800, 400, 800 / 3, 200, 800 / 3, 400, 800])


def test_the_sectors_turn_with_the_objectives_true_bearing():
    move = move_of(goal=ahead(START, 10, 900))
    assert [move.penalty_on(way) for way in (77, 78, 122, 123, 168, 302, 303)] == [0, 1, 1, 2, 3, 1, 0]
    assert move.outline.area == pytest.approx(math.pi / 8 * (3 * 800**2 + 2 * 400**2 + 2 * 266.67**2 + 200**2), 0.001)


def test_the_free_zone_is_a_circle():
    assert move_of(goal=(1850, 650)).length_on(217) == pytest.approx(800)
    assert move_of(goal=(1950, 650)).length_on(225) == pytest.approx(200)  # four cells away, but 5.7 cells' widths


@pytest.mark.parametrize(
    ("terrain", "heading", "length"),
    [
        ('{type: woods, outline: "0,0 3000,0 3000,850 0,850"}', 0, 200 + 600 / 2),
        ('{type: woods, outline: "1650,0 3000,0 3000,2000 1650,2000"}', 90, 100 + 600 / 3),
        ('{type: river, path: "0,800 3000,800", width: 2}', 0, 249),
        (
            '{type: river, path: "0,800 3000,800", width: 2}, {type: bridge, path: "1550,790 1550,810", width: 9}',
            0,
            800,
        ),
        ('{type: sea, outline: "1500,1000 1600,1000 1600,1100 1500,1100"}', 0, 800),
    ],
)
def test_ground_slows_or_stops_a_line_exactly_where_it_begins(terrain, heading, length):
    assert move_of(terrain).length_on(heading) == pytest.approx(length)


def test_it_stops_at_the_edge_and_with_no_points_goes_nowhere():
    assert move_of(at=(100, 1050), goal=(100, 50)).length_on(270) == pytest.approx(100)
    assert move_of(mp=0).outline.area == 0


def test_lengths_agree_with_a_walk_in_small_steps():
    chance = random.Random(1)
    shapes = []
    for kind in ("woods", "marsh", "road", "sea") * 3:
        x, y = ahead(START, chance.uniform(0, 360), chance.uniform(200, 600))
        ring = shapely.Point(x, y).buffer(chance.uniform(40, 150), 2).exterior.coords[:-1]
        shapes.append(f'{{type: {kind}, outline: "{" ".join(f"{x:.0f},{y:.0f}" for x, y in ring)}"}}')
    move = move_of(", ".join(shapes))
    for heading in range(3, 360, 11):
        steps = [ahead(START, heading, n + 0.5) for n in range(800)]
        left, gone = 800.0, 0
        for layer in move.terrain.layers_at(*shapely.get_coordinates(shapely.MultiPoint(steps)).T):
            left -= move.terrain.difficulty[layer] + move.penalty_on(heading)
            if left < 0 or not move.terrain.passable[layer]:
                break
            gone += 1
        assert move.length_on(heading) == pytest.approx(gone, abs=3)
