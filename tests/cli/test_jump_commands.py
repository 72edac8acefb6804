from pathlib import Path

import pytest

from samples import EXAMPLES

RIVER = EXAMPLES / "river.yaml"
SHARED_SENTRY = """
board: {width: 100, height: 50}
wind: {towards: random, force: 0}
sides: [{id: blue}, {id: red}]
units:
  - {id: third, side: blue, kind: paratroops, size: 1, jump: {start: [49, 1], heading: 90, turn: 3}}
  - {id: first, side: blue, kind: paratroops, size: 1, jump: {start: [49, 20], heading: 90}}
  - {id: second, side: blue, kind: paratroops, size: 1, jump: {start: [49, 20], heading: 90, turn: 2}}
  - {id: idle, side: blue, kind: paratroops, size: 1}
  - {id: sentry, side: red, at: [50, 20]}
"""


@pytest.fixture
def shared(cli):
    Path("a.yaml").write_text(SHARED_SENTRY)
    return "a.yaml"


def test_squads_jump_by_turn_and_a_captor_comes_back_at_the_edge(cli, shared):
    result = cli("jump", shared, "--all", "--wind", 0, "--dice", "1,1,1 1,1,1 1,1,1", "--json")
    men = result.json["men"]
    assert [(man["unit"], man["outcome"]) for man in men] == [
        ("first", "captured"),
        ("second", "unhurt"),
        ("third", "captured"),
    ]
    assert men[0]["captor"]["returns"] == {"turn": 3, "at": [50, 0]}
    assert "“idle” has no jump line" in result.err


def test_a_seed_gives_the_same_dice_and_wind_in_every_release(cli, shared):
    men = cli("jump", RIVER, "--unit", "able", "--seed", 7, "--json").json["men"]
    assert [man["dice"] for man in men[:3]] == [[4, 1, 1], [1, 2, 9], [5, 5, 8]]
    assert cli("jump", shared, "--unit", "first", "--seed", 7, "--json").json["wind"]["towards"] == 210


def test_a_zero_is_a_ten(cli):
    assert cli("jump", RIVER, "--unit", "able", "--dice", "0,0,1", "--json").json["men"][0]["dice"] == [10, 10, 1]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["jump", "--unit", "first", "--wind", 0, "--dice", "1,2,11"], "Roll 1, “1,2,11”"),
        (["jump", "--unit", "first", "--wind", 0, "--dice", "1,2"], "three dice"),
        (["jump", "--unit", "first", "--wind", 0, "--dice", "1,2,3 1,2,3"], "1 man, but there are 2 rolls"),
        (["jump", "--unit", "first", "--dice", "1,2,3"], "--wind"),
        (["plan", "--unit", "first"], "--wind"),
        (["jump", "--unit", "idle", "--seed", 1], "no jump line"),
        (["odds", "--unit", "idle"], "--start and --heading"),
        (["odds", "--unit", "frist"], "Did you mean “first”?"),
        (["plan", "--unit", "first", "--wind", 0, "--objective", "x"], "no objective"),
    ],
)
def test_bad_input_gets_a_clear_message(cli, shared, arguments, words):
    result = cli(arguments[0], shared, *arguments[1:], "--json")
    assert (result.status, result.out) == (1, "")
    assert words in result.err


def test_odds_say_that_a_random_wind_is_averaged_and_take_a_negative_start(cli, shared):
    result = cli("odds", shared, "--unit", "idle", "--start", "-10,25", "--heading", 90)
    assert "12 directions are averaged" in result.out


def test_plan_agrees_with_odds(cli):
    best = cli("plan", RIVER, "--unit", "baker", "--json").json["lines"][0]
    odds = cli(
        "odds",
        RIVER,
        "--unit",
        "baker",
        "--start",
        "{},{}".format(*best["start"]),
        "--heading",
        best["heading"],
        "--json",
    ).json
    assert best["score"] == pytest.approx(odds["expected"]["unhurt"] + odds["expected"]["wounded"], abs=1e-9)
