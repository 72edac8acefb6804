import math
from dataclasses import replace

import numpy as np
import pytest

from jumpline.checks.scenario_checks import find_problems
from jumpline.formats.reading import read_file
from jumpline.model.entities import Objective, Shape, Unit
from jumpline.model.geometry import Polyline
from jumpline.model.rules import Rules
from jumpline.rules.march.cells import grid_of
from jumpline.rules.march.moves import March
from samples import EXAMPLES, scenario, view

PLAIN = read_file(EXAMPLES / "plain.yaml").scenario


def cells_in_a_line(unit, step):
    march = March.of(PLAIN, PLAIN.require(Unit, unit))
    return max(n for n in range(1, 15) if march.can_afford(march.straight((20 + n * step[0], 20 + n * step[1]))))


def test_published_infantry_with_8_points_withdraws_2_cells():
    assert cells_in_a_line("foot", (-1, 0)) == 2


def test_published_cavalry_with_12_points_turns_90_degrees_and_moves_6():
    assert cells_in_a_line("horse", (0, 1)) == 6


def test_the_cheapest_route_may_zigzag():
    march = March.of(PLAIN, PLAIN.units[0])
    route = march.cheapest((18, 20))
    assert (route.terrain, route.penalty, march.straight((18, 20)).cost) == (2, 4, 8)


def test_a_path_claims_the_cells_that_it_runs_in_but_not_those_whose_corner_it_touches():
    found = scenario(
        "board: {width: 40, height: 40}\nterrain: [{type: river, path: '0,0 20,20 20,30 55,30', width: 1}]"
    )
    assert np.argwhere(np.isinf(grid_of(found).costs.T)).tolist() == [[0, 0], [1, 1], [2, 2], [2, 3], [3, 3]]


@pytest.mark.parametrize("seed", range(10))
def test_turns_needed_agrees_with_trying_every_move(seed):
    random = np.random.default_rng(seed)
    shapes = [
        Shape(
            type=str(random.choice(["woods", "river", "marsh"])), path=Polyline(random.uniform(0, 120, (2, 2))), width=3
        )
        for _n in range(6)
    ]
    found = replace(
        scenario("board: {width: 120, height: 120}"),
        terrain=tuple(shapes),
        rules=Rules(free_radius=1, bearing=("start", "each_step")[seed % 2], diagonal_cost=1.5 if seed % 3 else 1),
        objectives=(Objective(id="o", at=(105, 15), radius=12),),
    )
    march = March.of(found, Unit(id="u", at=(5, 115), mp=int(random.integers(2, 7)), objective="o"))
    seen, fresh, turns = {march.start}, {march.start}, 0
    while fresh and not any(math.dist(found.board.centre_of(cell), (105, 15)) <= 12 for cell in fresh):
        fresh = {cell for start in fresh for cell in replace(march, start=start).reach} - seen
        seen, turns = seen | fresh, turns + 1
    assert march.turns_needed() == (turns if fresh else None)
    assert all(march.cheapest(cell).cost == cost for cell, cost in march.reach.items())


def problems(terrain, extra=""):
    forces = "sides: [{id: a}]\nobjectives: [{id: o, at: [175, 55]}]\n"
    forces += "units: [{id: u, side: a, at: [5, 55], mp: 4, objective: o, arrives: 2}]"
    return [each.message for each in find_problems(view(f"terrain: [{terrain}]\n{forces}\n{extra}"))]


RIVER = "{type: river, path: '92,0 92,120', width: 3}"
BRIDGE = "{type: bridge, path: '88,55 96,55', width: 3}"


@pytest.mark.parametrize(
    ("terrain", "extra", "words"),
    [
        (RIVER, "", "can never reach"),
        (f"{RIVER}, {BRIDGE}", "turns: 5", "before turn 6"),
        ("{type: river, outline: '91,0 93,0 93,120 91,120'}", "", "too narrow for the grid"),
        (f"{RIVER}, {{type: road, path: '98,0 98,120', width: 2}}", "", "“Road” takes its cell J"),
    ],
)
def test_what_spoils_a_march_is_reported(terrain, extra, words):
    (message,) = problems(terrain, extra)
    assert words in message


def test_a_bridge_and_a_lake_are_no_leaks():
    assert problems(f"{RIVER}, {BRIDGE}, {{type: sea, outline: '20,10 52,14 47,43 22,38'}}", "turns: 6") == []
