"""Whose view each step needs at one laptop, and how often the others must look away."""

import pytest

from games import RAID, begun, log_of, mailed, play_step, raid, seen_by, session_of, unit
from jumpline.assets import shipped
from jumpline.model.played import played
from jumpline.model.view import TABLE
from jumpline.rules.jump.order_of_play import unanswered
from jumpline.session.dice_commands import Activate, Roll
from jumpline.session.game_commands import BeginGame, FinishGame, KeepTrack
from jumpline.session.screens import Screen, first_viewer
from jumpline.session.session import Session
from samples import FAULTS

OPEN = """\
turns: 3
board: {width: 120, height: 80}
sides: [{id: blue, deployment: open}, {id: red, deployment: open}]
units: [{id: a, side: blue, figures: [[5, 5], [7, 5]]}, {id: b, side: red, at: [90, 50]}]
"""
PUBLIC_SCREEN = Screen(TABLE, is_private=False)


def handovers(session, *, tracked):
    """Play a whole game as the window does, and list the turn, step and viewer of each handover."""
    session.look_as(TABLE)
    session.apply(BeginGame("x"))
    found = []
    for _step in range(200):
        game, screen = session.scenario.game, session.screen_for_step()
        if game.step == "over":
            assert (screen, game.log) == (PUBLIC_SCREEN, ())
            return found
        if screen.is_private and screen.viewer != session.view.view_of:
            found.append((game.turn, game.step, screen.viewer))
        session.look_as(screen.viewer)
        if tracked and game.counter_only and game.step == "moves":
            session.apply(KeepTrack(True))
        else:
            play_step(session)
    raise AssertionError("The game never ended.")


def test_quatre_bras_needs_no_handover_with_a_counter_and_two_a_turn_if_it_is_marched_on_the_map():
    counted, tracked = (
        handovers(Session.open(shipped("scenarios", "quatre-bras.yaml")), tracked=each) for each in (False, True)
    )
    assert counted == []
    assert len(tracked) == 25  # in 12 turns, of which the first has one more
    assert [each[1:] for each in tracked if each[0] == 2] == [("orders", "allied"), ("moves", "french")]


@pytest.mark.parametrize("tracked", [False, True])
def test_an_open_scenario_needs_no_handover(tracked):
    assert handovers(session_of(OPEN), tracked=tracked) == []


@pytest.mark.parametrize("tracked", [False, True])
def test_a_plain_jump_needs_one_handover_for_its_lines(tracked):
    assert handovers(Session.open(FAULTS / "mail.yaml"), tracked=tracked) == [(1, "lines", "blue")]


def test_a_defender_with_secrets_deploys_in_private():
    assert handovers(session_of(RAID + "turns: 3\n"), tracked=False) == [(1, "lines", "blue"), (1, "deploy", "red")]


def test_of_two_defenders_the_first_deploys_in_private():
    session = session_of((FAULTS / "three-mail.yaml").read_text("utf-8") + "turns: 1\n")
    assert handovers(session, tracked=False) == [(1, "lines", "blue"), (1, "deploy", "red")]


def test_only_the_side_with_a_secret_unit_moves_in_private():
    session = session_of(OPEN.replace("at: [90, 50]", "at: [90, 50], secret: true"))
    assert handovers(session, tracked=True) == [(turn, "moves", "red") for turn in (1, 2, 3)]


def test_a_secret_squad_is_activated_in_private_after_the_others_and_rolled_in_public():
    session = raid("jump", text=RAID.replace("name: Baker,", "secret: true,").replace(", turn: 2", ""))
    assert session.screen_for_step() == PUBLIC_SCREEN
    for command in (Activate(unit(session, "able")), Roll(whole_squad=True)):
        session.apply(command)
    assert session.screen_for_step() == Screen("blue", is_private=True)
    session.apply(Activate(unit(session, "baker")))
    assert session.screen_for_step() == PUBLIC_SCREEN


def test_a_secret_defender_off_the_map_does_not_keep_a_secret_squad_from_being_asked():
    text = RAID.replace("name: Baker,", "secret: true,").replace(", turn: 2", "").replace("at: [38, 38]", "size: 1")
    session = raid("rolled", TABLE, text)
    assert unanswered(played(session.view)) is None
    assert session.screen_for_step() == Screen("blue", is_private=True)


def test_a_handover_comes_before_a_view_with_something_to_hide():
    session = raid("deploy", "red")
    assert [session.needs_handover(each) for each in ("blue", None, "red", TABLE)] == [True, True, False, False]
    assert not raid(viewer="red").needs_handover("blue")
    assert not begun(by_mail=True).needs_handover("blue")
    assert not seen_by(begun(OPEN), TABLE).needs_handover("blue")


def test_opening_the_umpires_view_in_front_of_the_players_is_logged():
    session = raid("lines", "blue")
    session.look_as(TABLE)
    assert log_of(session) == []
    session.look_as(None)
    assert log_of(session) == ["Turn 1: the umpire’s view, which shows every secret, was opened."]
    assert session.undo_label is None


def test_the_umpires_view_is_not_logged_by_mail_or_after_the_end():
    by_mail, over = begun(by_mail=True), raid("moves")
    over.apply(FinishGame())
    for session in (by_mail, over):
        session.look_as("blue")
        session.look_as(None)
        assert log_of(session) == []


def test_a_file_opens_in_the_view_that_gives_nothing_away():
    files = (raid(), raid("lines"), begun(by_mail=True), mailed(begun(), "red"))
    assert [first_viewer(each.scenario) for each in files] == [None, TABLE, None, "red"]
    assert first_viewer(raid().scenario, to_play=True) == TABLE
    assert [each.screen_for_step() for each in files[2:]] == [Screen(None, False), Screen("red", False)]


def test_the_public_form_for_the_result_says_when_secrets_are_missing_from_it():
    secret, open_ = raid("moves", TABLE), seen_by(begun(OPEN), TABLE)
    assert not secret.hides_part_of_the_result()
    for session in (secret, open_):
        session.apply(FinishGame())
    assert (secret.hides_part_of_the_result(), open_.hides_part_of_the_result()) == (True, False)


def test_lines_are_drawn_in_private_though_none_is_yet_on_the_map():
    session = session_of(OPEN.replace("units: [", "units: [{id: p, side: blue, kind: paratroops, size: 2}, "))
    session.apply(BeginGame("x"))
    assert session.screen_for_step() == Screen("blue", is_private=True)
