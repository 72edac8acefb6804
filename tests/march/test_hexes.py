import itertools
import math
import random
from dataclasses import replace

import numpy as np
import pytest
import shapely

from jumpline.checks.scenario_checks import find_problems
from jumpline.editing.hex_paths import along_hexes
from jumpline.editing.snapping import Snap
from jumpline.model.board import Board
from jumpline.model.entities import Objective, Shape, Unit
from jumpline.model.geometry import Polyline
from jumpline.model.view import View
from jumpline.rules.march.cells import grid_of
from jumpline.rules.march.moves import March

KINDS = pytest.mark.parametrize("kind", ["hex_flat", "hex_pointy"])


def literal_centres(board):
    side, found = board.cell / math.sqrt(3), {}
    for line, place in itertools.product(range(60), repeat=2):
        at, cell = (side * (1 + 1.5 * line), board.cell * (place + 0.5 + line % 2 / 2)), (line, place)
        at, cell = (at[::-1], cell[::-1]) if board.grid == "hex_pointy" else (at, cell)
        if board.holds(at):
            found[cell] = at
    return found


@KINDS
@pytest.mark.parametrize("seed", range(4))
def test_hexes_are_those_of_the_rules(kind, seed):
    luck = random.Random(seed)
    board = Board(width=luck.uniform(40, 120), height=luck.uniform(40, 120), cell=luck.uniform(7, 15), grid=kind)
    grid, centres = board.cells, literal_centres(board)
    assert set(zip(*grid.cells_in((0, 0, board.width, board.height)), strict=True)) == set(centres)
    for _point in range(200):
        at = luck.uniform(-20, 140), luck.uniform(-20, 140)
        assert grid.cell_at(at) == min(centres, key=lambda cell: math.dist(centres[cell], at))
    for cell, at in centres.items():
        beside = {each for each, other in centres.items() if math.dist(at, other) == pytest.approx(board.cell)}
        assert {each for each in grid.neighbours(cell) if grid.counts(*each)} == beside
        assert [grid.bearing(cell, each) for each in grid.neighbours(cell)] == list(grid.headings)
        way = [cell, *grid.steps_to(cell, end := luck.choice(list(centres)))]
        assert (way[-1], len(way) - 1) == (end, grid.distance(cell, end))
        assert all(grid.counts(*each) for each in way)
    some = luck.sample(list(centres), len(centres) // 2)
    area = grid.area_of(some)
    assert area.area == pytest.approx(len(some) * board.cell**2 * math.sqrt(3) / 2)
    assert {cell for cell, at in centres.items() if area.contains(shapely.Point(at))} == set(some)


def test_pointy_hexes_march_as_flat_ones_with_x_and_y_exchanged():
    def reach(kind, way):
        river = Shape(type="river", path=Polyline([(70, -5)[::way], (55, 130)[::way]]), width=1)
        unit, aim = Unit(id="u", at=(40, 50)[::way], mp=7, objective="o"), Objective(id="o", at=(10, 115)[::way])
        view = View(board=Board(width=120, height=120, grid=kind), terrain=(river,), objectives=(aim,))
        return {cell[::way]: cost for cell, cost in March.of(view, unit).reach.items()}

    assert len(reach("hex_flat", 1)) > 20
    assert reach("hex_flat", 1) == reach("hex_pointy", -1)


@KINDS
@pytest.mark.parametrize("seed", range(5))
def test_a_river_along_hexsides_keeps_to_them_and_bars_the_way(kind, seed):
    luck, board = random.Random(seed), Board(width=150, height=150, cell=12.7, grid=kind)
    path = along_hexes(board.cells, [(luck.uniform(50, 100), y) for y in (-20, 50, 100, 170)], "sides")
    assert np.hypot(*np.diff(path.array, axis=0).T) == pytest.approx(12.7 / math.sqrt(3))
    unit, aim = Unit(id="u", side="s", at=(6, 70), mp=9, objective="o"), Objective(id="o", at=(145, 70))
    river = Shape(type="river", path=path, width=1)
    view = View(board=board, terrain=(river,), objectives=(aim,), units=(unit,))
    assert March.of(view, unit).turns_needed() is None
    assert not grid_of(view).layers.any()
    assert not [each for each in find_problems(view) if each.subject == river.uid]
    x, y = (path.array[6] + path.array[7]) / 2
    bridge = Shape(type="bridge", outline=Polyline(shapely.Point(x, y).buffer(1).exterior.coords))
    assert March.of(replace(view, terrain=(river, bridge)), unit).turns_needed() > 0
    stream, far = replace(view, terrain=(replace(river, type="stream"),)), replace(unit, mp=99, objective=None)
    goal = board.cell_at((145, 70))
    assert March.of(stream, far).cheapest(goal).cost == March.of(replace(view, terrain=()), far).reach[goal] + 1


@KINDS
def test_a_road_goes_from_centre_to_centre_and_a_move_keeps_things_on_their_hexes(kind):
    board = Board(width=150, height=150, grid=kind)
    path = along_hexes(board.cells, [(12, 14), (110, 60), (90, 130)], "centres")
    assert all(math.dist(at, board.centre_of(board.cell_at(at))) < 1e-5 for at in path)
    assert np.hypot(*np.diff(path.array, axis=0).T) == pytest.approx(10)
    moved = path.moved(Snap.to(board, 1, 0.1).shift((13, 9)))
    assert all(math.dist(at, board.centre_of(board.cell_at(at))) < 1e-5 for at in moved)
    assert moved != path


def test_a_narrow_outline_between_hex_centres_is_reported():
    river = Shape(type="river", outline=Polyline([(44, -5), (45, -5), (45, 125), (44, 125)]))
    unit = Unit(id="u", at=(6, 70), mp=9)
    view = View(board=Board(width=120, height=120, grid="hex_flat"), terrain=(river,), units=(unit,))
    assert any("too narrow for the grid" in each.message for each in find_problems(view))
