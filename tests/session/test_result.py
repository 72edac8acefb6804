"""The result of a game: what counts as a loss, who is told what, and how it is recorded."""

from dataclasses import replace

import pytest

from games import JUMPED, WINDY, reopened, session_of
from jumpline.checks.scenario_checks import find_problems
from jumpline.editing import edits
from jumpline.editing.references import with_references_followed
from jumpline.formats.scenario_schema import lowest_format
from jumpline.formats.writing import scenario_text
from jumpline.model.entities import Side, Unit
from jumpline.model.game import GameResult, Loss
from jumpline.model.played import played
from jumpline.model.view import PUBLIC
from jumpline.problems import InputError
from jumpline.rules.play import conditions
from jumpline.rules.play.result import losses, result_of, result_with_count, scores, winner_text
from jumpline.session.result_commands import SetHolder, SetResult
from jumpline.session.views import as_file, view_as
from samples import FAULTS, scenario, view

SECRET_OBJECTIVE = (FAULTS / "secret-objective.yaml").read_text("utf-8")
VIEWERS = (None, "blue", "red", PUBLIC)


def ended(result, text=WINDY):
    return f"{text}game: {{result: {result}}}\n"


def lost(seen):
    return {id: (each.dead, each.wounded, each.prisoners) for id, each in losses(played(seen)).items() if each.total}


def points(seen):
    return {side.id: total for side, total in scores(seen)}


@pytest.mark.parametrize("result", ["{}", "{winner: draw}", "{note: Rain, losses: [{unit: able, dead: 1}]}"])
def test_a_game_that_holds_only_a_result_is_over_and_is_saved_in_format_3(result):
    full = scenario(ended(result))
    assert [conditions.is_over(view_as(full, viewer)) for viewer in VIEWERS] == [True] * 4
    assert (reopened(full).game, lowest_format(full)) == (full.game, 3)
    assert not conditions.is_over(view(JUMPED))


def test_a_jump_gives_the_dead_and_the_prisoners():
    assert lost(view(JUMPED)) == {"able": (1, 0, 2)}


FIELD = """\
board: {width: 100, height: 100}
wind: {towards: 180, force: 0}
terrain: [{type: woods, outline: "0,40 100,40 100,60 0,60"}]
sides: [{id: blue}, {id: red}]
units:
  - {id: stick, side: blue, kind: paratroops, size: 3, containers: 1, jump: {start: [10, 50], heading: 90}}
  - {id: edge, side: blue, kind: paratroops, size: 2, jump: {start: [99, 10], heading: 90}}
  - {id: crates, side: blue, cargo: true, size: 1, jump: {start: [99, 20], heading: 90}}
  - {id: guard, side: red, figures: [[5, 95], [10, 95], [15, 95]]}
  - {id: battalion, side: red, size: 600, at: [80, 90]}
game:
  units:
"""


@pytest.mark.parametrize(
    ("state", "expected"),
    [
        ('{id: stick, dice: "5,1,6 5,4,6"}', (1, 1, 0)),  # in the wood, by the lower damage die
        ('{id: stick, dice: "5,4,6 5,4,6 5,4,6 5,4,6"}', (3, 0, 0)),  # the container is no man
        ('{id: stick, dice: "5,1,6", fates: [{man: 1, wounds: 1}]}', (0, 1, 0)),
        ('{id: stick, dice: "5,1,6", fates: [{man: 1, removed: true}]}', (1, 0, 0)),
        ('{id: stick, dice: "5,4,6", fates: [{man: 1, removed: true}]}', (1, 0, 0)),
        ('{id: stick, dice: "5,1,6", captured: [1], fates: [{man: 1, removed: true}]}', (0, 0, 1)),
        ('{id: edge, dice: "5,2,3 10,10,10"}', (1, 0, 0)),  # one strays, and one is lost
        ('{id: crates, dice: "10,10,10"}', None),
        ("{id: guard, fates: [{man: 1, removed: true}, {man: 2, wounds: 2}, {man: 3, at: [1, 1]}]}", (1, 1, 0)),
        ("{id: battalion, fates: [{man: 1, removed: true}]}", (600, 0, 0)),
    ],
)
def test_each_man_is_one_kind_of_loss_at_most(state, expected):
    assert next(iter(lost(view(f"{FIELD}    - {state}\n")).values()), None) == expected


def test_what_is_stated_for_a_unit_replaces_what_was_tracked():
    text = JUMPED + "    - {id: picket, fates: [{man: 2, removed: true}]}\n"
    assert lost(view(text + "  result: {losses: [{unit: able, wounded: 1}]}")) == {
        "able": (0, 1, 0),
        "picket": (1, 0, 0),
    }
    assert lost(view(text + "  result: {losses: [{unit: able}, {unit: picket}]}")) == {}


@pytest.mark.parametrize("viewer", VIEWERS)
def test_every_viewer_gets_one_score_and_no_winner_is_made_of_it(viewer):
    seen = view(SECRET_OBJECTIVE, viewer)
    assert (points(seen), winner_text(seen)) == ({"blue": 1, "red": 5}, "")


def test_a_sides_file_gives_the_result_but_no_secret():
    result = "  result: {winner: red, note: Close, losses: [{unit: sniper, dead: 1}, {unit: picket, wounded: 2}]}\n"
    text, _kept = scenario_text(as_file(view(SECRET_OBJECTIVE + result, "blue")))
    assert not any(word in text for word in ("SECRET", "cache", "sniper", "[5, 5]"))
    for seen in (view(text), view(text, "blue"), view(text, PUBLIC)):
        assert (points(seen), winner_text(seen)) == ({"blue": 1, "red": 5}, "Winner: Garrison")
        assert (result_of(seen).note, lost(seen)) == ("Close", {"picket": (0, 2, 0)})


def test_losses_that_were_tracked_out_of_sight_are_told_at_the_end():
    text = WINDY + "game:\n  units: [{id: picket, fates: [{man: 2, removed: true}]}]\n"
    assert lost(view(text, "blue")) == {}
    assert [lost(view(text + "  result: {}", viewer)) for viewer in VIEWERS] == [{"picket": (1, 0, 0)}] * 4


def test_the_enemys_orders_are_told_at_the_end_but_never_a_secret_objectives_place():
    text = WINDY + (
        "game:\n  turn: 2\n  revealed: true\n  past:\n    - turn: 1\n      revealed: true\n      units:\n"
        "        - {id: picket, at: [30, 30], came_from: [20, 20], towards: [105, 65]}\n"
        "        - {id: patrol, at: [40, 40], towards: [5, 5]}\n"
    )

    def told(text, viewer):
        return [(each.came_from, each.towards) for each in view(text, viewer).game.past[0].units]

    assert told(text, "red") == [((20, 20), (105, 65)), (None, (5, 5))]
    assert told(text, "blue") == [(None, None), (None, None)]
    assert told(text + "  result: {}", "blue") == [((20, 20), (105, 65)), (None, None)]


def test_a_result_follows_renames_and_removals():
    before = scenario(ended("{winner: red, losses: [{unit: able, dead: 1}, {unit: horse, dead: 1}]}"))
    after = edits.update(before, before.require(Side, "red").uid, id="grey")
    after = edits.update(after, before.require(Unit, "able").uid, id="alpha")
    after = replace(after, units=tuple(each for each in after.units if each.id != "horse"))
    assert with_references_followed(before, after).game.result == GameResult(
        winner="grey", losses=(Loss(unit="alpha", dead=1),)
    )
    assert with_references_followed(before, replace(before, sides=before.sides[:1])).game.result.winner is None


@pytest.mark.parametrize(
    ("result", "message"),
    [
        ("{winner: bleu}", "There is no side “bleu”"),
        ("{losses: [{unit: abel, dead: 1}]}", "There is no unit “abel”"),
        ("{losses: [{unit: able, dead: 2, wounded: 2, prisoners: 1}]}", "has 4 men, but its dead, wounded and"),
        ("{losses: [{unit: able}, {unit: able, dead: 1}]}", "given twice"),
    ],
)
def test_check_finds_a_result_that_cannot_be(result, message):
    (error,) = (each for each in find_problems(view(ended(result))) if each.severity == "error")
    assert message in error.message


def test_a_result_is_recorded_only_once_the_game_is_over():
    session = session_of(JUMPED)
    assert session.refusal(SetResult(GameResult(winner="blue")))
    assert session.refusal(SetHolder("gate", "blue"))


@pytest.mark.parametrize(
    ("result", "message"),
    [
        (GameResult(winner="green"), "no side"),
        (GameResult(losses=(Loss(unit="sniper", dead=1),)), "no unit"),
        (GameResult(losses=(Loss(unit="able", dead=5),)), "has 4 men"),
        (GameResult(losses=(Loss(unit="able", dead=-1),)), "0"),
    ],
)
def test_a_result_that_cannot_be_is_refused(result, message):
    session = session_of(ended("{}"), "blue")
    with pytest.raises(InputError, match=message):
        session.apply(SetResult(result))


def test_a_side_keeps_the_losses_of_units_that_it_cannot_see():
    session = session_of(ended("{losses: [{unit: sniper, dead: 1}, {unit: horse, dead: 1}]}"), "blue")
    session.apply(SetResult(GameResult(winner="draw", losses=(Loss(unit="able", dead=4),))))
    assert session.scenario.game.result == GameResult(
        winner="draw", losses=(Loss(unit="able", dead=4), Loss(unit="sniper", dead=1))
    )


def test_wrong_losses_can_be_put_right_one_by_one():
    session = session_of(ended("{losses: [{unit: able, dead: 9}, {unit: baker, dead: 9}]}"))
    session.apply(SetResult(GameResult(losses=(Loss(unit="able", dead=1), Loss(unit="baker", dead=9)))))
    assert lost(session.view) == {"able": (1, 0, 0), "baker": (9, 0, 0)}


def test_the_prisoners_of_a_lost_battalion_come_out_of_its_dead():
    text = "board: {width: 99, height: 99}\nunits: [{id: a, at: [5, 5], size: 600}]\n"
    now = played(view(text + "game: {step: over, units: [{id: a, fates: [{man: 1, removed: true}]}]}"))
    [loss] = result_with_count(now, "a", "prisoners", 150).losses
    assert (loss.dead, loss.prisoners) == (450, 150)
