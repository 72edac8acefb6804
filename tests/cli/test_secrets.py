"""What `--side` tells, and what it keeps back."""

from pathlib import Path

import pytest

import jumpline
from games import RAID, raid, unit
from jumpline.model.played import played
from jumpline.rules.jump.order_of_play import needs_answer
from jumpline.session.dice_commands import Activate, Roll
from jumpline.session.game_commands import BeginGame, EndStep
from jumpline.session.results import results_of
from jumpline.session.session import Session
from jumpline.session.setup_commands import StayOnTable
from samples import BOARD, FAULTS

SIDES = BOARD + "sides: [{id: b}, {id: r}]\n"


def test_hidden_paratroops_on_the_ground_are_estimated_like_infantry(cli):
    cli("export", FAULTS / "ground-paras.yaml", "--side", "b", "-o", "b.yaml")
    for arguments in ((FAULTS / "ground-paras.yaml", "--side", "b"), ("b.yaml",)):
        odds = cli("odds", *arguments, "--unit", "a", "--json").json
        assert (round(odds["expected"]["captured"], 2), odds["exact"], odds["estimated"]) == (3.69, False, True)
    assert Path("b.yaml").read_text().startswith("format: 2")


def test_the_real_table_game_asks_about_paratroops_on_the_ground():
    session = Session.open(FAULTS / "ground-paras.yaml")
    for command in (BeginGame("x"), EndStep(), StayOnTable(), EndStep(), Activate(unit(session, "a")), Roll((1, 1, 1))):
        session.apply(command)
    session.look_as("b")
    assert needs_answer(played(session.view), *results_of(session.view).values())


@pytest.mark.parametrize("side", ["blue", "red"])
def test_a_flown_squad_is_replayed_in_each_view_and_from_each_file(cli, side):
    raid("rolled").snapshot().write(Path("game.yaml"))
    cli("export", "game.yaml", "--side", side, "-o", "mine.yaml")
    runs = [("game.yaml",), ("game.yaml", "--side", side), ("mine.yaml",)]
    true, *seen = (
        [(man["dice"], man["at"], man["outcome"]) for man in cli("jump", *each, "--all", "--json").json["men"]]
        for each in runs
    )
    assert (len(true), seen) == (4, [true, true])
    assert (cli("odds", "mine.yaml", "--unit", "baker").status == 0) == (side == "blue")
    assert cli("odds", "mine.yaml", "--unit", "able").status == 0


def test_another_wind_is_not_bound_by_what_men_met_in_the_real_one(cli):
    raid("rolled").snapshot().write(Path("game.yaml"))
    third = [
        cli("jump", "game.yaml", "--side", "blue", "--all", "--json", "--wind", wind).json["men"][2]["outcome"]
        for wind in (180, 90)
    ]
    assert third == ["drowned", "unhurt"]


def test_an_unknown_key_is_warned_of_by_its_line(cli):
    result = cli("export", FAULTS / "hidden-key.yaml", "--side", "b", "-o", "b.yaml")
    assert (result.status, "hidden-key.yaml:4: warning" in result.err, "“hidden”" in result.err) == (0, True, False)


@pytest.mark.parametrize(
    "text",
    [
        "units:\n  - {id: t, name: Tiger, side: r, secret: true}",
        "units:\n  - {id: t, side: r, size: 1, Tiger: 1, secert: true}",
        "units:\n  - {id: a, side: b, size: 1}\n  - {id: t, side: r, size: Tiger}",
        "units:\n  [{id: a, side: b, size: 1}, {id: t, side: r, size: Tiger}]",
        "units:\n  - id: t\n    side: r\n    size: Tiger",
        "terrain_types: {tigers: {}}\nterrain: [{type: tiger_, side: b, outline: '0,0 1,1 0,1'}]",
        "units:\n  - *Tiger",
        "units:\n  - {id: t, name: Tiger, side: r, at: [-5, 0]}",
        "units:\n  - {id: t, side: r, size: 1, objective: tiger}",
    ],
)
def test_a_fault_in_something_hidden_is_given_by_its_line_alone(cli, text):
    Path("x.yaml").write_text(SIDES + text)
    true, seen = (cli("check", "x.yaml", "--json", *side) for side in ((), ("--side", "b")))
    assert "tiger" in true.err.lower()
    assert seen.status == (cli("odds", "x.yaml", "--side", "b", "--unit", "t").err.count("There is a mistake") > 0)
    assert "tiger" not in (seen.out + seen.err).lower()
    assert {each["line"] for each in seen.json["problems"]} == {each["line"] for each in true.json["problems"]}


def test_the_python_api_is_as_discreet():
    with pytest.raises(jumpline.InputError, match=r"secret-error.yaml:4: error: There is a mistake here"):
        jumpline.load(FAULTS / "secret-error.yaml", side="b")


def test_a_side_is_told_of_its_own_faults_and_the_settings_in_full(cli):
    Path("x.yaml").write_text(SIDES + "wind: {force: gale}\nunits:\n  - {id: a, side: b, size: many}")
    said = cli("check", "x.yaml", "--side", "b").err
    assert "“gale”" in said and "“many”" in said


def test_a_side_is_not_warned_that_it_stands_on_something_hidden(cli):
    Path("x.yaml").write_text(RAID.replace("at: [5, 75]", "at: [45, 40]"))
    assert (cli("check", "x.yaml").status, cli("check", "x.yaml", "--side", "blue").err) == (1, "")


@pytest.mark.parametrize(
    ("text", "severity", "cause"),
    [
        ((FAULTS / "too-many-dice.yaml").read_text(), "error", "10 men, but there are 13 rolls"),
        ((FAULTS / "huge-squad-in-game.yaml").read_text(), "error", "at most 40 men"),
        (RAID + "game: {wind: 0, units: [{id: horse, dice: '1,1,1'}]}", "error", "no jump line"),
        (RAID + "game: {units: [{id: able, dice: '1,1,1'}]}", "error", "wind is not rolled"),
        (RAID + "game: {wind: 0, units: [{id: able, dice: '1,1,1', free: [2]}]}", "warning", "has not jumped"),
    ],
    ids=range(5),
)
def test_check_finds_what_is_wrong_in_a_game(cli, text, severity, cause):
    Path("x.yaml").write_text(text)
    (problem,) = cli("check", "x.yaml", "--json").json["problems"]
    assert (problem["severity"], cause in problem["message"]) == (severity, True)


def test_a_public_export_gives_only_the_line_of_a_hidden_formations_fault(cli):
    result = cli("export", FAULTS / "public-error.yaml", "--public", "-o", "x.svg")
    assert (result.status, "public-error.yaml:3: error" in result.err, "Tiger" in result.err) == (1, True, False)


HIDDEN_FAULTS = [
    "divisions: [{id: t, name: SECRET, side: r, parent: t}]",
    "divisions: [{id: t, side: r, objective: SECRET}]",
    "objectives: [{id: o, side: r, secret: true, at: [SECRET, 1]}]",
    "objectives: [{id: o, side: r, secret: true, at: [1, 1], SECRET: 1}]",
    "objectives: [{id: SECRET, side: r, secret: true, at: [1, 1]}, {id: SECRET, side: r, secret: true, at: [2, 2]}]",
    "terrain: [{type: SECRET, side: r, secret: true, outline: '0,0 9,0 9,9'}]",
    "terrain: [{type: woods, name: SECRET, side: r, secret: true, outline: '0,0 9,9 9,0 0,9'}]",
    "game: {units: [{id: SECRET, moved: 1}]}",
    "notes: *SECRET",
]
AS_A_PLAYER = [
    "export --public -o x.geojson",
    "export --public --played -o x.csv",
    "export --side b -o x.yaml",
    "check --side b",
    "odds --side b --unit a",
    "reach --side b --unit f",
    "sight --side b --unit f",
    "template --side b --kind compass -o x.pdf",
    "template --side b --kind cards -o x.pdf",
]


@pytest.mark.parametrize("fault", HIDDEN_FAULTS)
def test_no_error_or_warning_names_what_is_hidden(cli, fault):
    Path("a.yaml").write_text(
        f"{SIDES}units:\n"
        "  - {id: a, side: b, kind: paratroops, size: 1, jump: {start: [9, 9], heading: 90}}\n"
        f"  - {{id: f, side: b, at: [9, 9], mp: 1}}\n{fault}\n"
    )
    assert "SECRET" in cli("check", "a.yaml").err, "the umpire is told"
    for line in AS_A_PLAYER:
        command, *flags = line.split()
        result = cli(command, "a.yaml", *flags)
        assert ("a.yaml:" in result.err, "SECRET" in result.out + result.err) == (True, False), line


def test_a_public_export_names_a_fault_in_what_everyone_sees(cli):
    Path("a.yaml").write_text(SIDES + "terrain: [{type: woods, name: Copse, outline: '0,0 9,9 9,0 0,9'}]")
    result = cli("export", "a.yaml", "--public", "-o", "x.geojson")
    assert (result.status, "Copse: Its outline crosses itself" in result.err) == (0, True)
