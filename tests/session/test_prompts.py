"""What the bar tells each viewer to do, and what its button says."""

import pytest

from games import ON_FOOT, RAID, able_down, activated, begun, mailed, on_to, raid, seen_by, unit
from jumpline.model.played import played
from jumpline.model.view import TABLE
from jumpline.rules.play import conditions, messages
from jumpline.session.dice_commands import (
    Activate,
    Roll,
)


def told(session, viewer):
    now = played(seen_by(session, viewer).view)
    return messages.whose_move(now), messages.what_to_do(now), messages.going_on_text(now)


def test_in_setting_up():
    assert told(raid("wind"), TABLE)[:2] == ("Setting up", "Settle the wind, with every player watching.")
    whose, task, button = told(raid("lines"), "blue")
    assert (whose, "jump line" in task, "Lock" in button) == ("Setting up · Airborne", True, True)
    assert told(raid("lines"), "red")[1] == "Waiting for the secret plan of the jump: Airborne."
    whose, task, button = told(raid("deploy"), "red")
    assert (whose, task, "Reveal" in button) == ("Setting up · Garrison", "Put your units where they stand.", True)
    assert told(raid("deploy"), TABLE)[1] == "Waiting for the deployment: Garrison."


def test_the_squads_that_have_no_line_are_named():
    session = raid("lines", text=RAID.replace(", jump: {start: [20, 60], heading: 90, turn: 2}", ""))
    assert told(session, "blue")[1].endswith("Still without a line: Baker.")


def test_through_a_tracked_turn_to_the_result():
    session = begun(ON_FOOT + "turns: 2\n")
    whose, task, button = told(session, "blue")
    assert (whose, "its objective" in task, button) == ("Turn 1 of 2 · Airborne", True, "Done")
    assert told(session, "red")[1] == "Waiting for the orders: Airborne."
    assert told(on_to(session, 1, "jump", None), TABLE) == (
        "Turn 1 of 2",
        "Beside the map, choose who comes down next.",
        "Nobody comes this turn",
    )
    for command in (Activate(unit(session, "able")), Roll(whole_squad=True)):
        session.apply(command)
    assert told(session, TABLE)[2] == "Play on"
    whose, task, button = told(on_to(session, 1, "moves", "blue"), "blue")
    assert ("marches to" in task, button) == (True, "Done")
    assert told(session, "red")[1] == "Waiting for the moves: Airborne."
    whose, task, button = told(on_to(session, 1, "moves", "red"), "red")
    assert (whose, task.startswith("Drag a figure"), button) == ("Turn 1 of 2 · Garrison", True, "Next turn")
    assert told(on_to(session, 2, "moves", "red"), "red")[2] == "End the game"
    whose, task, button = told(on_to(session, 2, "over", None), TABLE)
    assert (whose, task.startswith("Say who won")) == ("The game is over", True)


def test_with_only_a_counter():
    assert told(raid("moves"), TABLE) == ("Turn 1", "Play this turn on the table.", "Next turn")


def test_by_mail_the_umpire_waits_and_the_player_is_told_to_send_his_file_back():
    session = begun(by_mail=True)
    assert told(session, None)[1] == "Waiting for the orders: Garrison, Airborne."
    assert told(mailed(session, "blue"), "blue")[1].endswith("still stand. Then save this file, and send it back.")
    assert told(mailed(raid("deploy"), "blue"), "blue")[1] == "There is nothing for you to do in this file."


@pytest.mark.parametrize(
    ("make", "viewer", "holding"),
    [
        (lambda: raid("lines"), "blue", "is_setting_up has_lines_to_draw"),
        (lambda: raid("lines"), "red", "is_setting_up"),
        (lambda: begun(ON_FOOT), "blue", "has_units_to_march"),
        (lambda: begun(ON_FOOT, by_mail=True), None, "is_umpiring_by_mail has_units_to_march"),
        (lambda: raid("jump"), TABLE, "has_squads_to_jump"),
        (activated, TABLE, "is_mid_jump has_squads_to_jump"),
        (lambda: raid("rolled"), TABLE, ""),
        (able_down, "blue", "has_units_to_march has_figures_to_move"),
        (able_down, "red", ""),
        (lambda: on_to(able_down(ON_FOOT), 1, "moves", "red"), "red", "has_figures_to_move"),
    ],
)
def test_the_conditions_that_choose_the_windows_tools(make, viewer, holding):
    now = played(seen_by(make(), viewer).view)
    names = (
        "is_setting_up is_over is_umpiring_by_mail is_mid_jump has_squads_to_jump has_lines_to_draw"
        " has_units_to_march has_figures_to_move"
    )
    assert [name for name in names.split() if getattr(conditions, name)(now)] == holding.split()
