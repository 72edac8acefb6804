from pathlib import Path

import pytest

from jumpline.rules.march.enemies import enemy_cells, enemy_warning
from jumpline.rules.play.table import as_it_stands
from samples import view

FIELD = """
board: {width: 100, height: 50, cell: 10}
sides: [{id: blue}, {id: red, deployment: open}]
units:
  - {id: foot, side: blue, at: [5, 5], mp: 4}
  - {id: friend, side: blue, at: [15, 15]}
  - {id: picket, side: red, figures: [[22, 5], [24, 5], [35, 5]]}
  - {id: guns, side: red, at: [35, 5]}
  - {id: relief, side: red, at: [15, 25], arrives: 2}
  - {id: ambush, side: red, at: [5, 25], secret: true}
  - {id: far, side: red, at: [95, 45]}
"""


def enemies(text, side):
    known = view(text, side)
    return enemy_cells(as_it_stands(known), known.units[0])


def test_only_enemies_who_are_known_and_on_the_table_count():
    known = {(2, 0): ["picket"], (3, 0): ["picket", "guns"], (9, 4): ["far"]}
    assert enemies(FIELD, "blue") == known
    assert enemies(FIELD, None) == known | {(0, 2): ["ambush"]}


def test_the_game_moves_removes_and_brings_on_enemies():
    game = "game: {turn: 2, units: [{id: guns, at: [45, 5]}, {id: picket, fates: [{man: 3, removed: true}]}]}"
    assert enemies(FIELD + game, "blue") == {(2, 0): ["picket"], (4, 0): ["guns"], (1, 2): ["relief"], (9, 4): ["far"]}


@pytest.mark.parametrize(
    ("columns", "said"),
    [
        ((0, 1), ""),
        ((3, 4), ""),
        ((1, 2, 3), "This route ends in D1, which the enemy holds: picket, guns."),
        ((1, 2, 3, 4), "This route crosses C1, which the enemy holds: picket."),
    ],
)
def test_a_route_is_warned_of_where_it_ends_or_else_of_the_first_enemy_on_the_way(columns, said):
    assert enemy_warning(enemies(FIELD, "blue"), [(column, 0) for column in columns]) == said


def test_the_command_lists_the_enemy_in_reach(cli):
    Path("a.yaml").write_text(FIELD)
    said = cli("reach", "a.yaml", "--unit", "foot", "--side", "blue").out
    assert [line for line in said.splitlines() if "enemy" in line] == [
        "The enemy holds C1: picket.",
        "The enemy holds D1: picket, guns.",
    ]
