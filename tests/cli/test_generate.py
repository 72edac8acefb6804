"""`generate`, as a command and in Python."""

from pathlib import Path

import pytest

import jumpline
from jumpline.formats.reading import read_file

BOXES = Path(__file__).parents[1] / "collections"
SMALL, LARGE = BOXES / "small-box.yaml", BOXES / "large-box.yaml"
DRAWN = """
board: {width: 90, height: 90}
sides: [{id: axis}]
terrain: [{type: minefield, side: axis, secret: true, outline: "10,10 30,10 30,20 10,20"}]
labels: [{text: Here, at: [5, 5]}]
"""


def test_the_command_and_python_make_the_same_table_and_it_passes_check(cli):
    flags = "--table", "90x90", "--country", "hills", "--game", "raid", "--seed", 4
    answer = cli("generate", "--collection", SMALL, *flags, "-o", "a.yaml", "--json").json
    made = jumpline.generate(SMALL, table="90x90", country="hills", game="raid", seed=4)
    jumpline.save(made.pop("scenario"), "b.yaml")
    assert answer == {"output": "a.yaml", **made}
    table = read_file(Path("a.yaml")).scenario
    assert table == read_file(Path("b.yaml")).scenario
    assert {shape.piece for shape in table.terrain} == set(answer["used"])
    assert cli("check", "a.yaml").err == ""
    odds = cli("odds", "a.yaml", "--unit", "raiders", "--each", "--by", "walk", "--json").json
    assert f"men land fit, {odds['score']:.1f} of them within 30 m" in answer["sentence"]


@pytest.mark.parametrize(
    ("flags", "board"),
    [
        (["--collection", LARGE, "--table", "36x24"], (91.44, 60.96, 100, 10.16, "in")),
        (["--table", "3×2 ft", "--scale", "1500", "--grid", "hex_flat"], (1371.6, 914.4, 1500, 190.5, "in")),
        (["--collection", LARGE, "--table", "60,5x60cm", "--cell", "5"], (60.5, 60, 100, 5, "cm")),
    ],
)
def test_the_table_is_in_the_collections_measure_unless_it_says(cli, flags, board):
    result = cli("generate", *flags, "-o", "a.yaml")
    made = read_file(Path("a.yaml")).scenario.board
    assert (made.width, made.height, made.scale, made.cell, made.table_unit) == board
    assert "longest lane of fire" in result.out


def test_a_kept_map_gives_its_board_and_terrain_and_says_what_is_left_out(cli):
    Path("drawn.yaml").write_text(DRAWN, "utf-8")
    result = cli("generate", "--keep", "drawn.yaml", "--table", "180x120", "-o", "a.yaml")
    drawn, made = (read_file(Path(name)).scenario for name in ("drawn.yaml", "a.yaml"))
    assert made.board == drawn.board
    assert drawn.terrain[0] in made.terrain
    assert [side.id for side in made.sides] == ["axis", "blue"]
    assert "--table was not used" in result.err
    assert "Only the terrain" in result.err
    assert cli("generate", "--keep", "drawn.yaml", "-o", "drawn.yaml").status == 2
    assert Path("drawn.yaml").read_text("utf-8") == DRAWN


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--table", "big"], "is not a table’s size"),
        (["--table", "1..2x60"], "is not a table’s size"),
        (["--table", "6ftx48in"], "is not a table’s size"),
        (["--table", "6x4"], "Each side must be from 20 to 2000 cm"),
        (["--cell", "0.01"], "Use larger cells"),
        (["--cell", "100"], "Use smaller cells"),
        (["--country", "moon"], "farmland"),
    ],
)
def test_a_table_that_cannot_be_is_refused_with_the_cause(cli, flags, cause):
    result = cli("generate", *flags, "-o", "a.yaml")
    assert (result.status, Path("a.yaml").exists()) == (2, False)
    assert cause in result.err


def test_python_refuses_an_unknown_game():
    with pytest.raises(jumpline.InputError, match="meeting, attack, raid"):
        jumpline.generate(game="siege")
