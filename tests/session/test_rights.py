"""Who may give each command of a game, and when."""

import pytest

from games import able_down, activated, begun, mailed, raid, seen_by, step_of, unit
from jumpline.editing import forces
from jumpline.model.entities import JumpLine
from jumpline.model.game import GameResult
from jumpline.model.view import TABLE
from jumpline.problems import InputError
from jumpline.rules.play.rights import RIGHTS, Right
from jumpline.session.dice_commands import Activate, AnswerCapture, ChooseMan, CorrectRoll, Roll, SetSeed
from jumpline.session.figure_commands import MoveFigures, RemoveFigure, SetWounds
from jumpline.session.game_commands import (
    BeginGame,
    BeginWithTheResult,
    EndStep,
    FinishGame,
    KeepTrack,
    PlayByMail,
    Reveal,
)
from jumpline.session.mail import NoteSent
from jumpline.session.march_commands import GiveOrder
from jumpline.session.result_commands import SetHolder, SetResult
from jumpline.session.setup_commands import Deploy, SetLine, SetWind, StayOnTable
from jumpline.session.solo_commands import HaveMenHere, LetJumplineChoose

LINE = JumpLine(start=(1, 2), heading=3)
VIEWERS = {"umpire": None, "table": TABLE, "blue": "blue", "red": "red"}
EVERYONE, UMPIRE, IN_PUBLIC, BLUE, RED = "umpire table blue red", "umpire", "umpire table", "umpire blue", "umpire red"
GAMES = {
    "design": raid,
    "wind": lambda: raid("wind"),
    "lines": lambda: raid("lines"),
    "deploy": lambda: raid("deploy"),
    "orders": begun,
    "jump": lambda: raid("jump"),
    "mid-squad": lambda: with_commands(activated(), Roll((1, 1, 1))),
    "blue's move": able_down,
    "red's move": lambda: with_commands(able_down(), EndStep()),
    "counter": lambda: raid("moves"),
    "over": lambda: with_commands(raid("moves"), FinishGame()),
}
IN_PLAY = list(GAMES)[1:-1]
MOVES = ["blue's move", "red's move", "counter"]


def with_commands(session, *commands):
    for command in commands:
        session.apply(command)
    return session


def moved(session, id):
    return Deploy(forces.with_position(unit(session, id), (40, 30)))


def at(steps, who):
    return dict.fromkeys(steps, who)


# For each command, who may give it at each point of a game.
WHO = {
    "begin": (lambda s: BeginGame("x"), {"design": EVERYONE}),
    "begin with the result": (lambda s: BeginWithTheResult(), {"design": EVERYONE}),
    "wind": (lambda s: SetWind(30.0), {"design": EVERYONE, "wind": IN_PUBLIC, "lines": UMPIRE}),
    "line": (lambda s: SetLine(unit(s, "baker"), LINE), {"design": "umpire table blue", "lines": BLUE}),
    "line for a walker": (lambda s: SetLine(unit(s, "horse"), LINE), {}),
    "deploy": (
        lambda s: moved(s, "picket"),
        at(["lines", "orders", *MOVES], UMPIRE) | {"design": "umpire table red", "deploy": RED},
    ),
    "deploy a late unit": (
        lambda s: moved(s, "patrol"),
        at(["lines", "blue's move"], UMPIRE)
        | at(["deploy", "orders", "red's move"], RED)
        | at(["design", "counter"], "umpire table red"),
    ),
    "deploy the jumpers' own": (
        lambda s: moved(s, "horse"),
        at(["deploy", "orders", *MOVES], UMPIRE) | {"design": "umpire table blue", "lines": BLUE},
    ),
    "deploy a squad": (lambda s: moved(s, "able"), {}),
    "stay on the table": (lambda s: StayOnTable(), {"deploy": RED}),
    "order": (
        lambda s: GiveOrder(unit(s, "picket"), "gate"),
        at(MOVES, UMPIRE) | {"design": "umpire table red", "orders": RED},
    ),
    "order to the enemy's secret objective": (
        lambda s: GiveOrder(unit(s, "horse"), "cache"),
        at(["design", "orders", *MOVES], UMPIRE),
    ),
    "activate": (lambda s: Activate(unit(s, "able")), {"jump": "umpire table blue"}),
    "activate a late squad": (lambda s: Activate(unit(s, "baker")), {}),
    "choose a man": (lambda s: ChooseMan(4), {"mid-squad": IN_PUBLIC}),
    "roll": (lambda s: Roll(), {"mid-squad": IN_PUBLIC}),
    "answer unasked": (lambda s: AnswerCapture(unit(s, "able"), 1, True), {}),
    "correct": (lambda s: CorrectRoll(unit(s, "able"), 1, (2, 2, 2)), at(["mid-squad", *MOVES], IN_PUBLIC)),
    "march": (lambda s: step_of(s, "picket"), {"blue's move": UMPIRE, "red's move": RED, "counter": RED}),
    "move a paratrooper": (
        lambda s: MoveFigures(unit(s, "able"), {4: (9, 9)}),
        {"blue's move": BLUE, "red's move": UMPIRE, "counter": "umpire table blue"},
    ),
    "move a marching unit by hand": (
        lambda s: MoveFigures(unit(s, "picket"), {2: (9, 9)}),
        at(MOVES, UMPIRE) | {"counter": "umpire table red"},
    ),
    "remove": (
        lambda s: RemoveFigure(unit(s, "picket"), 2),
        at(["jump", "mid-squad", *MOVES], EVERYONE) | {"orders": UMPIRE},
    ),
    "wound a secret unit": (
        lambda s: SetWounds(unit(s, "sniper"), 1, 1),
        at(["jump", "mid-squad"], RED) | {"orders": UMPIRE},
    ),
    "reveal what the jump has shown": (lambda s: Reveal(), {}),
    "let Jumpline choose for nobody": (lambda s: LetJumplineChoose(), {}),
    "blue has men here": (lambda s: HaveMenHere("blue", (9, 9)), at(["orders", *MOVES], "umpire table blue")),
    "end the step": (
        lambda s: EndStep(),
        at(["lines", "blue's move"], BLUE)
        | at(["deploy", "red's move"], RED)
        | at(["orders"], "umpire blue red")
        | at(["jump", "counter"], EVERYONE),
    ),
    "end red's part": (lambda s: EndStep(side="red"), at(["deploy", "orders", "red's move"], RED)),
    "keep track": (lambda s: KeepTrack(True), at(["orders", *MOVES], EVERYONE)),
    "finish": (lambda s: FinishGame(), at(IN_PLAY, EVERYONE)),
    "seed": (lambda s: SetSeed(4), at(IN_PLAY, UMPIRE)),
    "go on by mail": (lambda s: PlayByMail(True), at(IN_PLAY, UMPIRE)),
    "send a file": (lambda s: NoteSent("red"), at(IN_PLAY, UMPIRE)),
    "result": (lambda s: SetResult(GameResult(winner="red")), {"over": EVERYONE}),
    "score": (lambda s: SetHolder("gate", "red"), {"over": EVERYONE}),
}


@pytest.mark.parametrize("point", GAMES)
def test_who_may_do_what(point):
    game = GAMES[point]()
    sessions = {name: seen_by(game, viewer) for name, viewer in VIEWERS.items()}
    found = {
        name: " ".join(viewer for viewer, session in sessions.items() if not session.refusal(make(game)))
        for name, (make, _who) in WHO.items()
    }
    assert found == {name: who.get(point, "") for name, (_make, who) in WHO.items()}


def test_every_right_is_in_the_table_and_is_tried_above():
    session = raid()
    assert {getattr(make(session), "right", None) for make, _who in WHO.values()} - {None} == set(RIGHTS) == set(Right)


@pytest.mark.parametrize(
    ("point", "side", "allowed"),
    [
        ("design", "red", ["wind", "deploy", "deploy a late unit", "order"]),
        ("wind", "blue", []),
        ("lines", "blue", ["line", "deploy the jumpers' own"]),
        ("lines", "red", []),
        ("deploy", "blue", []),
        ("deploy", "red", ["deploy", "deploy a late unit"]),
        ("orders", "red", ["deploy a late unit", "order"]),
        ("jump", "blue", []),
        ("mid-squad", "blue", []),
        ("blue's move", "blue", ["move a paratrooper"]),
        ("blue's move", "red", []),
        ("red's move", "red", ["deploy a late unit", "march", "remove"]),
        ("over", "red", []),
    ],
)
def test_a_mailed_file_allows_only_its_sides_part_in_the_step(point, side, allowed):
    game = GAMES[point]()
    theirs = mailed(game, side)
    assert [name for name, (make, _who) in WHO.items() if not theirs.refusal(in_file(make, game, theirs))] == allowed


def in_file(make, game, theirs):
    """Make a command for a side's file, whose units have uids of their own."""
    try:
        return make(theirs)
    except (InputError, TypeError):  # it names a unit, or a place, that the side does not know
        return make(game)


@pytest.mark.parametrize(
    ("point", "viewer", "command", "said"),
    [
        ("design", None, EndStep(), "No game is on. Press Play to begin one."),
        ("wind", TABLE, EndStep(), "Roll the wind first."),
        ("wind", "blue", SetWind(0.0), "That is done in the public view, where every player sees it."),
        ("lines", "red", EndStep(), "It is not your move."),
        ("lines", "blue", SetWind(0.0), "Only the umpire can do that now."),
        ("lines", None, Roll(), "That is not for this step of the game."),
        ("jump", TABLE, Roll(), "Choose the squad that jumps first."),
        ("over", None, EndStep(), "The game is over."),
    ],
)
def test_a_refusal_says_why(point, viewer, command, said):
    assert seen_by(GAMES[point](), viewer).refusal(command) == said
