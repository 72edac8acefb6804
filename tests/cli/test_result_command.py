"""`result`, and which of the game and the design an export shows."""

import json
from pathlib import Path

import pytest

from games import JUMPED, WINDY
from samples import FAULTS

ENDED = (FAULTS / "secret-objective.yaml").read_text("utf-8") + (
    "  result: {winner: blue, note: Close, losses: [{unit: able, dead: 1, prisoners: 2}, {unit: sniper, dead: 1}]}\n"
)
ABLE = {"unit": "able", "dead": 1, "wounded": 0, "prisoners": 2}


@pytest.fixture
def result(cli):
    def run(text, *flags):
        Path("a.yaml").write_text(text, "utf-8")
        return cli("result", "a.yaml", *flags)

    return run


@pytest.mark.parametrize(
    ("flags", "sees_the_sniper"), [("", True), ("--side red", True), ("--side blue", False), ("--public", False)]
)
def test_every_viewer_gets_the_same_winner_and_score(result, flags, sees_the_sniper):
    sniper = {"unit": "sniper", "dead": 1, "wounded": 0, "prisoners": 0}
    assert result(ENDED, "--json", *flags.split()).json == {
        "over": True,
        "winner": "blue",
        "note": "Close",
        "score": {"blue": 1, "red": 5},
        "losses": [ABLE, sniper] if sees_the_sniper else [ABLE],
    }


def test_a_sides_exported_file_gives_it_too(result, cli):
    seen = result(ENDED, "--json", "--side", "blue").json
    cli("export", "a.yaml", "--side", "blue", "-o", "blue.yaml")
    assert cli("result", "blue.yaml", "--json").json == seen


def test_the_table_has_each_sides_totals(result):
    lines = [" ".join(line.split()) for line in result(ENDED).out.splitlines() if line]
    assert lines[:6] == [
        *("Winner: Airborne", "Close", "Airborne: 1 · Garrison: 5"),
        *("Unit Men Dead Wounded Prisoners", "Airborne 7 1 0 2", "Able 4 1 0 2"),
    ]


@pytest.mark.parametrize(("text", "losses", "warning"), [(JUMPED, [ABLE], "not over"), (WINDY, [], "No game")])
def test_before_the_end_there_is_no_winner_but_a_warning(result, text, losses, warning):
    answer = result(text, "--json")
    assert answer.json == {"over": False, "winner": None, "note": "", "score": {"blue": 0, "red": 0}, "losses": losses}
    assert (answer.status, warning in answer.err) == (0, True)


@pytest.mark.parametrize(
    ("stated", "message"),
    [
        ("{losses: [{unit: able, dead: 5}]}", "has 4 men"),
        ("{losses: [{unit: horse, dead: 50}]}", "give it a size"),
        ("{losses: [{unit: able, dead: -1}]}", "dead: "),
        ("{losses: [{unit: able, deed: 1}]}", "Did you mean “dead”"),
        ("{winner: bleu}", "Did you mean “blue”"),
    ],
)
def test_a_result_that_cannot_be_is_an_error(result, stated, message):
    answer = result(f"{WINDY}game: {{result: {stated}}}")
    assert (answer.status, message in answer.err) == (1, True)


@pytest.mark.parametrize("own", ["We won", "{winner: Napoleon}", "{losses: heavy}", "{note: Fun, mvp: Ann}"])
def test_an_older_files_own_key_of_that_name_ends_no_game(result, own):
    answer = result(f"format: 2\n{WINDY}game: {{turn: 2, result: {own}}}", "--json")
    assert (answer.status, answer.json["over"], "has no effect" in answer.err) == (0, False, True)


def test_a_side_and_the_public_cannot_both_ask(result):
    assert result(ENDED, "--side", "blue", "--public").status == 2


def test_an_export_shows_either_the_design_or_the_game(cli):
    def features(text, *flags):
        Path("a.yaml").write_text(text, "utf-8")
        assert cli("export", "a.yaml", "--side", "blue", "-o", "a.geojson", *flags).status == 0
        return json.loads(Path("a.geojson").read_text("utf-8"))["features"]

    moved = JUMPED + "    - {id: picket, figures: [[31, 42], [20, 25]]}\n"
    assert features(moved) == features(WINDY)
    assert features(moved, "--played") != features(JUMPED, "--played")


def test_guns_have_a_table_of_their_own(result):
    text = JUMPED.replace("at: [38, 38]", "size: 4, counted_in: guns, at: [38, 38]")
    said = result(text + "  result: {losses: [{unit: sniper, wounded: 1}]}\n").out
    lines = [" ".join(line.split()) for line in said.splitlines()]
    assert lines[-3:] == ["Unit Guns Destroyed Damaged Captured", "Garrison: guns 4 0 1 0", "SECRET sniper 4 0 1 0"]
