"""Whatever is on the grid stays on it, through every change of the board."""

import math
import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import shapely

from jumpline.checks.scenario_checks import find_problems
from jumpline.editing import edits
from jumpline.editing.hex_paths import along_hexes, carry_off_the_board, middles_of
from jumpline.editing.hexside_fords import fords_on_hexsides
from jumpline.editing.other_table import TablePlan
from jumpline.editing.outlines import pieces
from jumpline.model.board import Board
from jumpline.model.entities import Layer, Shape, Unit
from jumpline.model.game import Game, UnitInPlay
from jumpline.model.geometry import Polyline
from jumpline.model.grid_holds import hold_of, strays
from jumpline.model.scenario import Scenario
from jumpline.model.transform import Transform
from jumpline.problems import InputError
from jumpline.rules.march.cells import grid_of
from jumpline.rules.march.moves import March
from jumpline.session.board_commands import ChangeGrid, ChangeTable, FitBoard, FitToGrid, RescaleGround, ResizeCells
from jumpline.session.edit_commands import Align, Reshape, SetSetting, TurnOrFlip
from jumpline.session.session import Session
from samples import FAULTS, grown, scenario

GRIDS = ("square", "hex_flat", "hex_pointy")
EXAMPLES = sorted((Path(__file__).parents[2] / "scenarios").glob("*.yaml"))


def opened(name):
    return scenario((FAULTS / "maps" / f"{name}.yaml").read_text("utf-8"))


def after(start, command):
    session = Session(start)
    session.apply(command, confirmed=True)
    return session.scenario


def everything(content):
    return {thing.uid for thing in content.on(Layer.GROUND, Layer.REGION, Layer.PIECE)}


def holds(content):
    return {thing.uid: hold_of(thing, content.board.cells) for thing in content.entities()}


def reach(content, unit):
    """What it costs to reach each cell, by the way to it in cells."""
    march, cell = March.of(content, unit), content.board.cell
    return {
        tuple(((np.array(content.board.centre_of(each)) - unit.at) / cell).round(2) + 0): round(cost, 4)
        for each, cost in march.reach.items()
    }


def random_map(dice, kind):
    """A board that is no whole number of cells, with painted cells, a river, a road, and units all over it."""
    cell = dice.choice((10, 12.7, 250))
    board = Board(width=cell * dice.uniform(15, 19), height=cell * dice.uniform(13, 16), cell=cell, grid=kind)
    grid = board.cells
    cells = list(zip(*(each.tolist() for each in grid.cells_in((0, 0, board.width, board.height))), strict=True))
    terrain = [
        shape
        for type in ("woods", "marsh", "sea")
        for shape in pieces(Shape(type=type), grid.area_of(dice.sample(cells, 12)))
    ]
    for type, course, ends in (
        ("river", "sides" if grid.on_mat else "centres", [(dice.random(), 0), (dice.random(), 1)]),
        ("road", "centres", [(0, dice.random()), (1, dice.random())]),
    ):
        stops = [carry_off_the_board(grid, (x * board.width, y * board.height), course, 1) for x, y in ends]
        terrain.append(Shape(type=type, path=along_hexes(grid, stops, course), width=cell / 5))
    units = [Unit(id=f"u{n}", at=board.centre_of(each), mp=3) for n, each in enumerate(dice.sample(cells, 14))]
    return Scenario(board=board, terrain=tuple(terrain), units=tuple(units))


def random_change(dice, content):
    """A command, and how it mirrors the map."""
    board = content.board
    flip = dice.choice(((-1, 1), (1, -1)))
    size = board.width * dice.uniform(0.85, 1.3), board.height * dice.uniform(0.85, 1.3)
    return dice.choice(
        [
            (grown(board, *(dice.choice((0, dice.uniform(-1.5, 4))) * board.cell for _edge in range(4))), (1, 1)),
            (
                ChangeTable(TablePlan(size, (dice.uniform(-2, 2) * board.cell, dice.uniform(-2, 2) * board.cell))),
                (1, 1),
            ),
            (RescaleGround(board.scale * dice.choice((1 / 3, 2 / 3, 15 / 7))), (1, 1)),
            (SetSetting("board.scale", board.scale * 2), (1, 1)),
            (ResizeCells(board.cell * dice.uniform(0.5, 2)), (1, 1)),
            (TurnOrFlip(everything(content), flip), flip),
            (TurnOrFlip(everything(content), turn=180), (-1, -1)),
        ]
    )


def is_clear_of_the_edges(board, unit):
    x, y = unit.at
    return min(x, y, board.width - x, board.height - y) > (unit.mp + 1) * board.cell


@pytest.mark.parametrize("kind", GRIDS)
@pytest.mark.parametrize("seed", range(5))
def test_no_reach_changes_except_at_the_edges_that_moved(kind, seed):
    dice = random.Random(seed)
    before, compared = random_map(dice, kind), 0
    for _step in range(8):
        command, mirror = random_change(dice, before)
        now = after(before, command)
        moves_edges = isinstance(command, ChangeTable | TurnOrFlip)
        assert not strays(now)
        assert [unit.id for unit in now.units] == [unit.id for unit in before.units]
        for old, new in zip(before.units, now.units, strict=True):
            if not (old.at and new.at):
                continue
            assert hold_of(new, now.board.cells)
            if not moves_edges or (is_clear_of_the_edges(before.board, old) and is_clear_of_the_edges(now.board, new)):
                was = {(x * mirror[0] + 0, y * mirror[1] + 0): cost for (x, y), cost in reach(before, old).items()}
                assert reach(now, new) == was
                compared += 1
        before = now
    assert compared


@pytest.mark.parametrize(
    ("kind", "edges", "added"),
    [
        ("square", (14, 3, -26, 30), (10, 10, -30, 30)),
        ("hex_flat", (14, 3, 0, 30), (10, 8.66, 0, 34.64)),
        ("hex_pointy", (14, 3, 8, 30), (17.32, 10, 8.66, 30)),
    ],
)
def test_a_board_grows_by_whole_cells(kind, edges, added):
    board = Board(width=123, height=87, grid=kind)
    assert grown(board, *edges).plan.edges(board) == pytest.approx(added, abs=0.01)


CHANGES = {
    "grow": lambda start: grown(start.board, 30, 0, 0, 30),
    "flip across": lambda start: TurnOrFlip(everything(start), (-1, 1)),
    "flip down": lambda start: TurnOrFlip(everything(start), (1, -1)),
    "turn": lambda start: TurnOrFlip(everything(start), turn=90),
    "frame": lambda start: Reshape(everything(start), Transform((7, 3), (0.9, 0.8)), on_grid=True),
    "align": lambda start: Align(everything(start), 0, 0.5),
    "larger hexes": lambda start: ResizeCells(start.board.cell * 1.27),
    "other hexes": lambda start: ChangeGrid(replace(start.board, cell=start.board.cell * 1.27)),
    "pointy": lambda start: ChangeGrid(start.board.with_grid("hex_pointy")),
    "squeeze": lambda start: ChangeTable(TablePlan((start.board.height, start.board.height), squeezes=True)),
    "picture": lambda start: FitBoard(start.board.magnified_to(start.board.cell * 1.5), (33, 41)),
}


@pytest.mark.parametrize("name", ["hex-grow", "maida"])
@pytest.mark.parametrize("change", CHANGES)
def test_everything_keeps_its_hold_on_the_hexes(name, change):
    start = opened(name)
    now = after(start, CHANGES[change](start))
    assert now != start
    assert {uid: holds(now)[uid] for uid, hold in holds(start).items() if hold} == {
        uid: hold for uid, hold in holds(start).items() if hold
    }
    assert not strays(now)


@pytest.mark.parametrize("change", ["flip across", "flip down", "other hexes", "pointy", "squeeze"])
def test_a_river_still_bars_the_way_from_edge_to_edge(change):
    start = opened("hex-grow")
    now = after(start, CHANGES[change](start))
    whole = March.of(now, replace(now.units[0], mp=99)).reach
    assert len(whole) < 0.6 * np.isfinite(grid_of(now).costs).sum()


@pytest.mark.parametrize("kind", GRIDS[1:])
@pytest.mark.parametrize("change", ["flip across", "flip down", "other hexes"])
def test_paths_that_met_the_edges_still_do(kind, change):
    for seed in range(3):
        start = random_map(random.Random(seed), kind)
        now = after(start, CHANGES[change](start))
        for x, y in (shape.path[end] for shape in now.terrain[-2:] for end in (0, -1)):
            assert min(x, y, now.board.width - x, now.board.height - y) < now.board.cells.near


def test_a_hexside_ford_stays_a_sound_one_through_a_squeeze():
    start = opened("hex-grow")
    start = edits.add(start, *fords_on_hexsides(start, start.types["ford"], [(44, 37.5)], 0.2))
    now = after(start, CHANGES["squeeze"](start))
    assert [cost for sides in grid_of(now).sides.values() for cost in sides.values() if cost < 9] == [1.5, 1.5]
    assert not find_problems(Session(now).view)


@pytest.mark.parametrize("change", ["other hexes", "pointy", "squeeze"])
def test_on_other_hexes_the_bridge_is_on_its_river_and_stands_are_apart_and_dry(change):
    start = opened("maida")
    now = after(start, CHANGES[change](start))
    river, bridge = (next(each for each in now.terrain if each.type == type) for type in ("river", "bridge"))
    assert np.hypot(*(middles_of(river.path) - middles_of(bridge.path)).T).min() < 0.01
    places = [unit.at for unit in now.units if unit.at]
    assert len(set(places)) == len(places) == 17
    assert all(math.isfinite(grid_of(now).costs[now.board.cell_at(at)[::-1]]) for at in places)


@pytest.mark.parametrize(
    ("name", "change"),
    [("valdeolmos", "squeeze"), ("valdeolmos", "other hexes"), ("albuera", "flip down"), ("maida", "flip across")],
)
def test_a_change_brings_no_new_problem(name, change):
    start = opened(name) if name == "maida" else scenario(EXAMPLES[0].with_stem(name).read_text("utf-8"))
    assert find_problems(Session(after(start, CHANGES[change](start))).view) == find_problems(Session(start).view)


@pytest.mark.parametrize("flip", [(-1, 1), (1, -1)])
def test_flipping_twice_puts_things_back(flip):
    start = opened("hex-grow")
    chosen = {start.terrain[1].uid, start.units[0].uid}
    now = after(after(start, TurnOrFlip(chosen, flip)), TurnOrFlip(chosen, flip))
    assert now.units[0].at == pytest.approx(start.units[0].at, abs=1e-3)


def hex_warnings(content):
    return [each.message for each in find_problems(Session(content).view) if "off its hexes" in each.message]


SPOILERS = {
    "moved": lambda start: edits.move(start, everything(start), (start.board.cell * 0.3, start.board.cell * 0.1)),
    "part moved": lambda start: edits.move(start, {start.terrain[1].uid}, (start.board.cell * 0.3, 0)),
    "cell": lambda start: replace(start, board=replace(start.board, cell=start.board.cell * 1.27)),
    "kind": lambda start: replace(start, board=replace(start.board, grid="hex_pointy")),
}


@pytest.mark.parametrize("name", ["hex-grow", "maida"])
@pytest.mark.parametrize("spoiler", SPOILERS)
def test_a_map_that_is_off_is_warned_of_and_fitted(name, spoiler):
    start = opened(name)
    off = SPOILERS[spoiler](start)
    (warning,) = hex_warnings(off)
    assert "Fit to the grid" in warning
    fitted = after(off, FitToGrid())
    assert not hex_warnings(fitted)
    assert all(holds(fitted)[uid] == hold for uid, hold in holds(start).items() if hold)
    if "moved" in spoiler:  # what was drawn freely comes back too
        for old, new in zip(start.terrain, fitted.terrain, strict=True):
            assert new.bounds == pytest.approx(old.bounds, abs=0.01)


def test_one_stray_hex_does_not_move_a_freehand_map():
    start = opened("hex-grow")
    start = edits.update(start, start.terrain[0].uid, path=Polyline([(40, 0), (47, 80)]))
    fitted = after(SPOILERS["part moved"](start), FitToGrid())
    assert (fitted.terrain[0], fitted.units, strays(fitted)) == (start.terrain[0], start.units, [])


def test_a_hexside_river_that_was_stretched_is_fitted():
    start = opened("hex-grow")
    points = start.terrain[0].path.array.copy()
    points[8:, 0] += 2 * start.board.cells.period[0]
    off = edits.update(start, start.terrain[0].uid, path=Polyline(points))
    assert hex_warnings(off)
    assert start.board.cells.are_sides(after(off, FitToGrid()).terrain[0].path.array).all()


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_no_example_is_off_its_hexes_even_laid_on_a_mat(path):
    example = scenario(path.read_text("utf-8"))
    assert not strays(replace(example, board=example.board.with_grid("hex_flat")))


def test_freehand_terrain_on_a_mat_is_left_alone():
    fort = " ".join(
        f"{50 + 3 * math.cos(n * math.pi / 3):.3f},{50 + 3 * math.sin(n * math.pi / 3):.3f}" for n in range(6)
    )
    start = scenario(
        "board: {width: 120, height: 80, grid: hex_flat}\nterrain:\n"
        f"- {{type: bunker, outline: '{fort}'}}\n"
        "- {type: wall, path: '3,3 3,13 3,23 3,33 13,33', width: 1}\n"
        "- {type: trench, path: '0,60 5,65 10,60 15,65 20,60', width: 1}\n"
    )
    assert not hex_warnings(start)
    with pytest.raises(InputError, match="Nothing is off the grid"):
        after(start, FitToGrid())


def test_on_other_squares_a_stand_keeps_to_the_middle_and_terrain_stays():
    start = scenario(
        "board: {width: 120, height: 80}\nterrain: [{type: building, outline: '10,10 20,10 20,20 10,20'}]\n"
        "units: [{id: a, at: [45, 35]}, {id: b, at: [61, 33]}]"
    )
    now = after(start, ChangeGrid(replace(start.board, cell=8)))
    assert (now.terrain, [unit.at for unit in now.units]) == (start.terrain, [(44, 36), (61, 33)])


FARM = """
board: {width: 180, height: 120}
terrain:
  - {type: river, path: "90,-2 90,122", width: 6}
  - {type: bridge, path: "85,60 95,60", width: 4}
  - {type: building, name: Barn, outline: "168,10 180,10 180,18 168,18"}
sides: [{id: blue}]
objectives: [{id: mill, name: Mill, at: [170, 62]}]
entries: [{id: east, at: [180, 30], to: [180, 50]}]
units:
  - {id: a, name: Able, side: blue, at: [15, 55], footprint: [6, 3], mp: 3, objective: mill}
  - {id: b, name: Baker, side: blue, figures: [[60, 60], [63, 60]]}
"""


def test_cropping_loses_no_unit_names_what_falls_outside_and_is_one_step():
    session = Session(start := scenario(FARM))
    _changed, notice = session.apply(ChangeTable(TablePlan((120, 120)).centred(start.board)))
    now = session.scenario
    assert [unit.positions for unit in now.units] == [(), ((30, 60), (33, 60))]
    assert [shape.type for shape in now.terrain] == ["river", "bridge"]
    assert (now.objectives[0].at, list(now.entries[0].ends)) == ((115, 65), [(120, 30), (120, 50)])
    assert all(name in notice for name in ("tray, to be placed again: Able", "edge: Mill", "left out: Barn"))
    session.step(-1)
    assert session.scenario == start


@pytest.mark.parametrize(("keeps", "barn", "bridge", "river"), [(True, 12, 10, 6), (False, 8, 6.667, 4.899)])
def test_squeezing_can_keep_the_size_of_buildings_and_roads(keeps, barn, bridge, river):
    now = after(scenario(FARM), ChangeTable(TablePlan((120, 120), squeezes=True, keeps_sizes=keeps)))
    assert now.terrain[2].bounds == (120 - barn, 10, 120, 18)
    assert shapely.LineString(now.terrain[1].path.array).length == pytest.approx(bridge, abs=0.01)
    assert (now.terrain[0].width, now.units[0].footprint, now.entries[0].at) == (river, (6, 3), (120, 30))
    assert now.units[1].figures == ((39.5, 60), (42.5, 60))


def test_a_game_goes_with_its_board_and_is_never_squeezed_or_left_behind():
    start = opened("hex-grow")
    start = replace(start, game=Game(step="moves", units=(UnitInPlay(id="a", at=start.board.centre_of((1, 1))),)))
    now = after(start, grown(start.board, 10, 0, 0, 17))
    assert now.game.unit("a").at == pytest.approx(now.board.centre_of((3, 2)), abs=1e-5)
    now = after(start, CHANGES["pointy"](start))
    assert now.board.cells.are_centres(np.array([now.game.unit("a").at])).all()
    _changed, notice = Session(start).apply(grown(start.board, 0, 0, 0, -17), confirmed=True)
    assert "off the table: Guards" in notice
    for change in ("squeeze", "larger hexes"):
        with pytest.raises(InputError, match="End the game first"):
            after(start, CHANGES[change](start))
    with pytest.raises(InputError, match="End the game first"):
        after(start, CHANGES["flip across"](start))


CROSSING = """\
board: {width: 1800, height: 1200, scale: 1000, cell: 40}
terrain:
  - {type: river, path: "900,0 940,600 900,1200", width: 50}
  - {type: road, path: "0,580 1800,580", width: 20}
  - {type: bridge, path: "890,580 990,580", width: 24}
objectives: [{id: bridge, at: [940, 580]}, {id: bank, at: [900, 540]}, {id: field, at: [300, 220]}]
units: [{id: column, at: [460, 580], mp: 6}, {id: guns, at: [300, 500], mp: 4}]
"""


def on_large_hexes(start):
    return after(start, ChangeGrid(replace(start.board, grid="hex_flat", cell=100)))


def test_another_grid_takes_nothing_off_its_road_or_into_a_river():
    changed = on_large_hexes(scenario(CROSSING))
    (bridge, bank, field), (column, guns) = changed.objectives, changed.units
    assert (bridge.at, bank.at, column.at) == ((940, 580), (900, 540), (460, 580))
    assert [hold_of(each, changed.board.cells) for each in (field, guns)] == ["middle", "middle"]
    assert after(changed, FitToGrid()).objectives[0].at == (940, 580)


def test_another_grid_leaves_a_unit_on_the_bridge_that_it_has_marched_to():
    start = replace(scenario(CROSSING), game=Game(units=(UnitInPlay(id="guns", at=(940, 580)),)))
    assert on_large_hexes(start).game.unit("guns").at == (940, 580)
