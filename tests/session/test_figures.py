"""Figures in a game: where they stand, and how they are moved, wounded and removed."""

import pytest

from games import (
    ON_FOOT,
    WINDY,
    able_down,
    activated,
    begun,
    log_of,
    on_to,
    outcomes,
    reopened,
    seen_by,
    standing,
    unit,
)
from jumpline.checks.scenario_checks import find_problems
from jumpline.model.entities import Unit
from jumpline.model.played import played
from jumpline.model.view import PUBLIC
from jumpline.rules.jump.resolution import resolve_game
from jumpline.rules.jump.standing_place import standing_place
from jumpline.rules.play.reminders import reminders
from jumpline.rules.play.table import as_it_stands, at_the_end_of, on_the_table, where_they_fell
from jumpline.session.dice_commands import (
    Roll,
)
from jumpline.session.figure_commands import MoveFigures, RemoveFigure, SetWounds
from jumpline.session.game_commands import EndStep
from jumpline.session.session import Session
from samples import view

STRAYING = WINDY.replace("start: [30, 40], heading: 90", "start: [1, 10], heading: 270")


def wounds_of(session, id):
    return {each.man: each.wounds for each in on_the_table(played(session.view)) if each.unit.id == id}


def test_a_player_moves_and_removes_his_figures():
    session = on_to(begun(ON_FOOT), 1, "moves", "red")
    red, picket = seen_by(session, "red"), unit(session, "picket")
    assert red.refusal(MoveFigures(picket, {1: (-9, 9)})) == "That is off the table."
    assert red.refusal(MoveFigures(unit(session, "patrol"), {1: (9, 9)})) == "That figure is not on the table."
    for command in (
        MoveFigures(picket, {1: (9, 9)}),
        RemoveFigure(picket, 2),
        MoveFigures(unit(session, "sniper"), {1: (7, 7)}),
    ):
        red.apply(command)
    assert (standing(red, "picket"), unit(red, "picket").at, standing(red, "sniper")) == (
        {1: (9, 9)},
        None,
        {1: (7, 7)},
    )
    assert (log_of(red), list(find_problems(red.view))) == ([], []), "a removed man is no fault"
    assert red.refusal(RemoveFigure(picket, 2)) == "That figure is not on the table."


def test_a_whole_squad_moves_as_one_step():
    session = activated(WINDY.replace("[30, 40]", "[90, 10]"))
    for command in (*[Roll((2, 2, 2))] * 4, EndStep()):
        session.apply(command)
    before = standing(session, "able")
    move = MoveFigures(unit(session, "able"), {man: (x, y + 5) for man, (x, y) in before.items()})
    shown = move.previewed(session.view)
    session.apply(move)
    assert (len(before), standing(session, "able"), shown) == (4, move.to, session.view)
    session.step(-1)
    assert standing(session, "able") == before


def test_a_paratrooper_stands_where_he_fell_until_he_is_moved():
    session = able_down()
    men = resolve_game(played(session.view))
    assert standing(session, "able") == {4: men[3].at}
    shown = as_it_stands(session.view).require(Unit, "able")
    assert (shown.figures, shown.strength, shown.jump) == ((men[3].at,), 1, None)
    session.apply(MoveFigures(unit(session, "able"), {4: (9, 9)}))
    assert standing(seen_by(session, "red"), "able") == {4: (9, 9)}
    assert where_they_fell(session.view, men) == men[:3]


def test_a_stray_is_back_on_the_turn_of_his_return_and_can_be_wounded():
    session = activated(STRAYING)
    for _man in range(4):
        session.apply(Roll((2, 2, 2)))
    turn = resolve_game(played(session.view))[-1].returns.turn
    wound = SetWounds(unit(session, "able"), 4, 1)
    assert 4 not in standing(on_to(session, turn - 1, "moves", "red"), "able")
    assert session.refusal(wound) == "That figure is not on the table."
    assert 4 in standing(on_to(session, turn, "moves", "blue"), "able")
    session.apply(wound)
    assert wounds_of(session, "able")[4] == 1
    assert as_it_stands(session.view).require(Unit, "able").strength == 4


def test_wounds_add_to_those_of_the_landing_which_cannot_be_taken_away():
    session = activated(WINDY.replace("[30, 40]", "[72, 40]") + "rules: {wounds_to_kill: 4}\n")
    for command in (*[Roll((2, 9, 1))] * 4, EndStep()):
        session.apply(command)
    able, landed_with = unit(session, "able"), wounds_of(session, "able")[1]
    assert landed_with == 1, "he came down in the woods"
    for wanted, has in ((2, 2), (3, 3), (2, 2), (0, 1)):
        assert session.apply(SetWounds(able, 1, wanted)) == (True, None)
        assert wounds_of(seen_by(session, "red"), "able")[1] == has
    session.apply(SetWounds(able, 1, 2))
    session.apply(MoveFigures(able, {1: (9, 9)}))
    assert wounds_of(Session(reopened(session.scenario)), "able")[1] == 2
    assert session.apply(SetWounds(able, 1, 4)).notice == "His wounds kill him."
    assert 1 not in standing(session, "able")


@pytest.mark.parametrize(("turn", "fire", "shot"), [(1, "true", 1), (2, "true", 0), (1, "false", 0)])
def test_only_a_man_removed_in_the_turn_of_his_jump_was_shot_on_the_descent(turn, fire, shot):
    session = on_to(able_down(f"{WINDY}rules: {{fire_on_descent: {fire}}}\n"), turn, "moves", "blue")
    session.apply(RemoveFigure(unit(session, "able"), 4))
    assert (standing(session, "able"), len(log_of(session))) == ({}, shot)


def test_each_past_turn_shows_the_table_as_it_ended():
    session = begun(ON_FOOT)
    for turn in (1, 2):
        on_to(session, turn, "moves", "red").apply(MoveFigures(unit(session, "picket"), {1: (turn, 9)}))
    on_to(session, 3, "moves", "red")
    for viewer in ("blue", "red"):
        view = session.played_view(viewer)
        assert [at_the_end_of(view, turn).require(Unit, "picket").figures[0] for turn in (1, 2)] == [(1, 9), (2, 9)]
    assert as_it_stands(session.view).require(Unit, "patrol").arrives == 1, "or it would be drawn as yet to come"


def test_a_captor_is_away_for_two_turns_and_the_past_remembers_it():
    session = able_down()
    assert standing(session, "picket") == {2: (60, 50)}
    on_to(session, 3, "orders", "red")
    assert standing(session, "picket") == {1: (0, 42), 2: (60, 50)}
    assert any("comes back" in each for each in reminders(played(session.view)))
    assert at_the_end_of(session.view, 2).require(Unit, "picket").figures == ((60, 50),)
    for side in ("blue", PUBLIC):
        seen = session.played_view(side)
        assert not any(each.id == "sniper" for turn in seen.game.past for each in turn.units)
        assert as_it_stands(seen).require(Unit, "picket").figures == ((0, 42), (60, 50))


def test_a_captor_who_is_back_moves_from_where_he_returned():
    session = on_to(able_down(ON_FOOT), 3, "moves", "red")
    before = outcomes(session.view)
    session.apply(MoveFigures(unit(session, "picket"), {1: (4, 42), 2: (62, 50)}))
    assert (standing(session, "picket"), outcomes(session.view)) == ({1: (4, 42), 2: (62, 50)}, before)


def test_a_place_of_return_in_deep_water_moves_to_the_bank():
    seen = view('board: {width: 100, height: 50}\nterrain: [{type: sea, outline: "40,0 60,0 60,50 40,50"}]')
    assert standing_place(seen, (43, 0)) == pytest.approx((40, 0), abs=0.15)
    assert standing_place(seen, (10, 0)) == (10, 0)
