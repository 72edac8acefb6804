"""A new kind of grid or of drop is whole, or one of these fails."""

from dataclasses import fields, replace

import pytest

from games import session_of
from jumpline.drawing.drop_signs import SIGNS
from jumpline.drawing.grid import grid_marks
from jumpline.drawing.pieces import piece_marks
from jumpline.editing.snapping import Snap, snap_steps
from jumpline.model.board import Board
from jumpline.model.entities import JumpLine, Unit
from jumpline.model.game import ScatterRoll, UnitInPlay
from jumpline.model.geometry import Polyline
from jumpline.model.grids import GRIDS, Grid
from jumpline.model.played import played
from jumpline.model.rulings import ruling_of
from jumpline.model.view import View
from jumpline.rules.jump.aftermath import events_by_turn
from jumpline.rules.jump.drop import drop_at, verdict
from jumpline.rules.jump.drop_words import jump_words, landing_words
from jumpline.rules.jump.messages import landing_story, readings
from jumpline.rules.jump.method import Method
from jumpline.rules.jump.methods import game_words, method_named
from jumpline.rules.jump.resolution import resolve
from jumpline.sheets.drop_aids import AIDS

SQUARES = Board(width=100, height=80)
HEXES = replace(SQUARES, grid="hex_flat")


def unanswered(kind, base):
    """The questions that the base leaves to its kinds, and that this one has not answered."""
    functions = {name: getattr(each, "fget", each) for name, each in vars(base).items()}
    asked = [name for name, each in functions.items() if "NotImplementedError" in names_used_by(each)]
    assert asked
    return [name for name in asked if getattr(kind, name) is getattr(base, name)]


def names_used_by(function):
    return function.__code__.co_names if hasattr(function, "__code__") else ()


@pytest.mark.parametrize("name", GRIDS)
def test_every_grid_answers_and_draws(name):
    board = replace(SQUARES, grid=name)
    assert unanswered(type(board.cells), Grid) == []
    assert board.cells.usual_drop in View(board=board).methods
    assert board.cells.usual_snap in snap_steps(board)
    assert all(getattr(board.cells.words, each.name) for each in fields(board.cells.words))
    for style in ("colour", "line"):
        assert grid_marks(View(board=board, style=style))


def test_every_method_answers_prints_and_is_entered(app):
    kinds = set(Method.__subclasses__())
    app.open("board: {width: 100, height: 80}")
    assert set(AIDS) == set(app.window.table_tab.dice.entries) == kinds
    assert {kind.sign for kind in kinds} <= set(SIGNS)
    assert [unanswered(kind, Method) for kind in kinds] == [[]] * len(kinds)


def test_a_game_is_called_a_landing_only_if_nobody_jumps():
    stick = Unit(id="a", size=2, jump=JumpLine(start=(9, 9), heading=0))
    glider = replace(stick, id="b", drop="glider")
    pod = replace(stick, id="c", drop="scatter_d6")
    words = [game_words(View(board=SQUARES, units=units)) for units in ((), (stick, glider), (glider, pod))]
    assert words == [jump_words(), jump_words(), landing_words()]


def test_places_are_measured_on_squares_and_named_on_hexes():
    way = Polyline([(6, 5), (6, 35)])
    tape, mat = ruling_of(SQUARES), ruling_of(HEXES)
    assert tape.map_place((6, 75)) == "A8 · 6 cm from the west edge, 75 cm from the north edge"
    assert mat.map_place((6, 75)) == "in hex A8, 6 cm from the west edge, 75 cm from the north edge"
    assert tape.map_place((-6, 35)) == "6 cm beyond the west edge, 35 cm from the north edge"
    assert (tape.way_length(way, 30), mat.way_length(way, 30)) == ("30 cm", "30 cm · 3 hexes")
    assert [tick for tick in tape.ticks((0, 25), 0.2, 0) if tick.text] == [(0, "0"), (10, "10"), (20, "20")]
    battle = ruling_of(replace(SQUARES, scale=2500))
    assert [tick for tick in battle.ticks((0, 600), 5, 0) if tick.text] == [(0, "0"), (250, "10"), (500, "20")]
    assert [tick.text for tick in mat.ticks((0, 25), 0.2, 0)] == ["A", "B", "C"]
    assert mat.ticks((0, 15), 0.2, 1) == [(5, "1"), (15, "2")]


@pytest.mark.parametrize("grid", ["hex_flat", "hex_pointy"])
@pytest.mark.parametrize("size", [(182.88, 121.92), (121.92, 182.88), (170, 130), (130, 170)])
@pytest.mark.parametrize("axis", [0, 1])
def test_a_ruler_names_every_column_and_row_of_hexes(grid, size, axis):
    board = Board(width=size[0], height=size[1], cell=12.7, grid=grid)
    mat = ruling_of(board)
    assert mat.ticks((-40, 260), 0.2, axis) == [mat.tick(n, axis) for n in range(board.cells.shape[axis])]


def test_whole_squares_round_a_point_and_whole_hexes_attract_it():
    squares, hexes = (Snap.to(board, 1, 0.1) for board in (SQUARES, HEXES))
    assert squares.point((13, 26)) == (10, 30)
    assert hexes.point((6.1, 9.7)) == (5.773503, 10)  # the middle of a side
    assert hexes.point((7.4, 7.6)) == (7.5, 7.5)


def test_an_arrow_key_keeps_a_thing_on_its_cells():
    assert SQUARES.cells.arrow_step((1, 0)) == (10, 0)
    assert HEXES.cells.arrow_step((0, 1)) == pytest.approx((0, 10))
    assert HEXES.cells.arrow_step((1, 0)) == pytest.approx((17.3205, 0), abs=1e-4)


def test_squares_that_become_hexes_take_a_mat_s_size():
    inches = replace(SQUARES, table_unit="in", cell=2.54)
    assert inches.with_grid("hex_pointy").cell == 12.7
    assert replace(HEXES, cell=7).with_grid("hex_pointy").cell == replace(HEXES, cell=7).with_grid("square").cell == 7


DROPS = """\
board: {width: 100, height: 80, grid: hex_pointy}
wind: {towards: 90, force: 3}
drop_methods:
  stick: {spacing: 10, distance: d6}
  six: {distance: d6, directions: 6}
terrain: [{type: woods, outline: "0,60 100,60 100,80 0,80"}]
sides: [{id: blue}, {id: red}]
units:
  - {id: paras, side: blue, kind: paratroops, size: 1, jump: {start: [10, 70], heading: 90}}
  - {id: stores, side: blue, cargo: true, size: 1, jump: {start: [10, 30], heading: 90}}
  - {id: stick, side: blue, drop: stick, size: 3, jump: {start: [50, 10], heading: 90}}
  - {id: six, side: blue, drop: six, size: 1, jump: {start: [50, 40], heading: 90}}
  - {id: picket, side: red, figures: [[50, 12]]}
"""


@pytest.fixture
def drops():
    return played(session_of(DROPS).view)


def told_after(view, id, dice):
    """What each man's dice did, and what is to be remembered on each turn."""
    men = resolve(view, [(view.require(Unit, id), UnitInPlay(id=id, dice=(dice,)))])
    return landing_story(view, men[0]), events_by_turn(view, men)


def test_the_published_jump_tells_of_wounds_fire_and_morale(drops):
    story, events = told_after(drops, "paras", (3, 2, 1))
    assert story.endswith("Woods, difficulty 2. He has 1 wound.")
    assert events[1][:2] == [
        "paras jumps: 1 man of 1 is fit. He is a veteran.",
        "Wounded in paras: man 1 has 1 wound.",
    ]
    assert "dispersed fire" in events[1][2]
    assert sorted(events) == [1, 4]


def test_a_scatter_has_no_captor_to_come_back(drops):
    story, events = told_after(drops, "stick", ScatterRoll(1, 180))
    assert story.endswith("The enemy is too near. Captured.")
    assert events == {1: ["stick lands: no man is fit."]}


def test_each_method_gives_its_own_verdict(drops):
    verdicts = [verdict(drops, drop_at(drops, (50, 11), "blue", drop=id))[0] for id in (None, "stick")]
    assert verdicts == ["Captured", "Near the enemy"]


def test_only_men_who_make_the_published_jump_have_our_readings(drops):
    counts = [len(readings(drops, [drops.require(Unit, id)])) for id in ("paras", "stores", "stick")]
    assert counts == [2, 0, 0]


def test_six_directions_are_those_of_the_hexes(drops):
    assert method_named(drops, "six").dice.headings == [30, 90, 150, 210, 270, 330]


def test_spaced_men_are_drawn_along_their_line(drops):
    spaced, alone = (piece_marks(drops, drops.require(Unit, id)) for id in ("stick", "six"))
    assert max(mark.bounds().right() for mark in spaced) > 70  # where the third man is aimed
    assert max(mark.bounds().right() for mark in alone) < 55


def test_the_half_wheel_s_compasses_lie_on_cells_and_clear_of_each_other():
    assert [HEXES.cells.steps_on_every_bearing(least) for least in (4, 7, 8)] == [6, 8, 8]
    assert SQUARES.cells.steps_on_every_bearing(5) == 5
