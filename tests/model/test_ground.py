import pytest

from jumpline.model.board import Board, cell_name
from jumpline.model.ground import Ground, terrain_of
from samples import MILL, scenario


@pytest.mark.parametrize(
    ("at", "ground"),
    [
        ((25, 25), Ground.ROUGH),  # on a hole's slanted border
        ((26, 24), Ground.CLEAR),
        ((60.0000005, 20), Ground.ROUGH),
        ((60.00001, 20), Ground.CLEAR),
        ((95, 60), Ground.CLEAR),  # the bridge is later in the file
        ((95, 62.1), Ground.DEEP_WATER),
        ((180.0000005, 120), Ground.CLEAR),
        ((180.00001, 120), Ground.OFF_BOARD),
    ],
)
def test_borders_are_judged_to_a_micrometre(at, ground):
    assert terrain_of(scenario(MILL)).ground_at(at) == ground


def test_a_path_has_flat_ends_and_round_bends():
    terrain = terrain_of(scenario("terrain: [{type: wall, path: '10,10 50,10 50,50', width: 10}]"))
    assert [terrain.ground_at(at) for at in ((10, 14), (9.9, 10), (53.5, 6.5), (54, 6))] == [
        Ground.ROUGH,
        Ground.CLEAR,
    ] * 2


def test_relief_leaves_the_ground_beneath():
    text = "terrain: [{type: woods, outline: '0,0 9,0 9,9'}, {type: hill, outline: '0,0 20,0 20,20'}]"
    assert terrain_of(scenario(text)).ground_at((8, 2)) == Ground.ROUGH


def test_a_bow_tie_keeps_both_lobes_and_a_stray_hole_adds_no_land():
    (shape,) = scenario(
        "terrain: [{type: woods, outline: '0,0 10,10 10,0 0,10', holes: ['20,20 30,20 30,30']}]"
    ).terrain
    assert (shape.geometry.area, shape.repaired) == (50, True)


def test_cells():
    board = Board(width=275, height=24)
    assert (board.columns, board.rows) == (28, 2)
    assert [cell_name(board.cell_at(at)) for at in ((0, 0), (10, 9.99), (275, 24))] == ["A1", "B1", "AB2"]
