"""Every command, at every step of a game, from every viewer."""

from collections import defaultdict

import pytest

from games import mailed, session_of
from jumpline.model.played import played
from jumpline.model.view import TABLE
from jumpline.session.game_command import GameCommand
from jumpline.session.game_commands import BeginGame
from jumpline.session.session import Applied, Session
from three_sides import SIDES, THREE_SIDES, attempt, every_command, played_on, whole_game

LOSSES = {"RemoveFigure", "SetWounds"}
MOVES = {"MoveFigures", "MarchAlong", "MarchStraight", "Deploy"}
RESULT = {"SetResult", "SetHolder"}
# What each kind of viewer manages at each step, written out apart from the table of rights.
IN_HIS_FILE = {
    "lines": {"SetLine", "Deploy"},
    "deploy": {"Deploy"},
    "orders": {"GiveOrder", "Deploy"},
    "moves": MOVES | LOSSES,
}
ACTING = {
    "lines": {"SetLine", "Deploy", "EndStep", "FinishGame"},
    "deploy": {"Deploy", "StayOnTable", "EndStep", "FinishGame"},
    "orders": {"GiveOrder", "Deploy", "HaveMenHere", "ShowUnit", "EndStep", "KeepTrack", "FinishGame"},
    "moves": MOVES | LOSSES | {"HaveMenHere", "ShowUnit", "EndStep", "KeepTrack", "FinishGame"},
}
WAITING = {
    "lines": {"FinishGame"},
    "deploy": {"FinishGame"},
    "orders": {"HaveMenHere", "ShowUnit", "KeepTrack", "FinishGame"},
    "moves": LOSSES | {"HaveMenHere", "KeepTrack", "FinishGame"},  # the side that waits has nobody hidden
}
TOGETHER = {
    "wind": {"SetWind", "EndStep", "FinishGame"},
    "jump": LOSSES | {"Activate", "HoldBack", "ChooseMan", "Roll", "CorrectRoll", "EndStep", "FinishGame"},
    "over": RESULT,
}


def accepted(session):
    """The names of the commands that change anything. After each, the game must still have a way on."""
    names = set()
    for pick in range(6):
        for command in every_command(played(session.view), pick):
            name, trial = type(command).__name__, Session(session.scenario, session.view.view_of)
            outcome = None if name in names else attempt(trial, command)
            if isinstance(outcome, Applied) and outcome.changed:
                names.add(name)
                if not trial.view.mailed and trial.view.game.step != "over":
                    played_on(trial.scenario)
    return names


def test_every_command_is_among_those_tried():
    def kinds(base):
        return {name for each in base.__subclasses__() for name in (each.__name__, *kinds(each))}

    states = whole_game(by_mail=False, tracked=True)
    tried = {type(each).__name__ for state in states for each in every_command(played(Session(state).view))}
    assert {name for name in kinds(GameCommand) if name[0] != "_"} - tried == {"TakeReply"}


def test_at_one_laptop_each_viewer_can_do_just_what_his_part_is():
    acting, waiting, together = defaultdict(set), defaultdict(set), defaultdict(set)
    for state in whole_game(by_mail=False, tracked=True):
        game = state.game
        if game.turn > 1 and game.step != "over":
            continue
        if not game.waiting:
            together[game.step] |= accepted(Session(state, TABLE))
            continue
        acting[game.step] |= accepted(Session(state, game.waiting[0]))
        if others := [side for side in SIDES if side not in game.waiting]:
            waiting[game.step] |= accepted(Session(state, others[0]))
    assert (acting, waiting, together) == (ACTING, WAITING, TOGETHER)


@pytest.mark.parametrize("is_awaited", [True, False])
def test_a_mailed_file_lets_its_player_do_his_own_step_and_nothing_else(is_awaited):
    found = defaultdict(set)
    for state in whole_game(by_mail=True, tracked=True):
        awaited = state.game.waiting[:1] if state.game.step == "moves" else state.game.waiting
        sides = awaited if is_awaited else [each for each in SIDES if each not in awaited]
        for side in sides[:1] if state.game.turn == 1 else ():
            found[state.game.step] |= accepted(mailed(Session(state), side))
    assert {step: names for step, names in found.items() if names} == (IN_HIS_FILE if is_awaited else {})


def test_until_jumpline_has_chosen_a_player_can_only_let_it_or_give_up():
    session = session_of(THREE_SIDES.replace("random", "180").replace(" zone: yard,", ""), TABLE)
    session.apply(BeginGame("game", jumpline_plays=("red",)))
    assert accepted(session) == {"LetJumplineChoose", "FinishGame"}
