"""The one table of who may do what at each step of a game. Every command, the window and mail go by it."""

from enum import Enum, auto

from jumpline.i18n import _
from jumpline.model.entities import Unit
from jumpline.model.game import STEPS, Step
from jumpline.model.knowledge import is_jumplines, lone_player
from jumpline.model.view import TABLE, View
from jumpline.rules.play.steps import sides_to_act


class Right(Enum):
    """A kind of thing that is done in a game."""

    SET_WIND = auto()
    LET_JUMPLINE_CHOOSE = auto()
    DRAW_LINES = auto()
    DEPLOY = auto()
    STAY_ON_TABLE = auto()
    GIVE_ORDERS = auto()
    ACTIVATE = auto()
    ROLL = auto()
    CORRECT = auto()
    MOVE = auto()
    TAKE_LOSSES = auto()
    LOOK = auto()
    REVEAL = auto()
    END_STEP = auto()
    KEEP_TRACK = auto()
    FINISH = auto()
    GIVE_RESULT = auto()
    RUN_THE_GAME = auto()


class Who(Enum):
    """Who has a right at a step. The umpire has each that anyone has."""

    ACTING = auto()  # the side whose step it is; anybody, if the step is everybody's
    IN_PUBLIC = auto()  # the players together, where all of them see it done
    ANYBODY = auto()
    UMPIRE = auto()


_IN_PLAY = STEPS[:-1]
RIGHTS: dict[Right, dict[Step, Who]] = {
    Right.SET_WIND: {"wind": Who.IN_PUBLIC, "lines": Who.UMPIRE, "jump": Who.IN_PUBLIC},
    Right.LET_JUMPLINE_CHOOSE: {"choice": Who.ANYBODY},
    Right.DRAW_LINES: {"lines": Who.ACTING},
    Right.DEPLOY: {"lines": Who.ACTING, "deploy": Who.ACTING, "orders": Who.ACTING, "moves": Who.ACTING},
    Right.STAY_ON_TABLE: {"deploy": Who.ACTING},
    Right.GIVE_ORDERS: {"orders": Who.ACTING, "moves": Who.UMPIRE},
    Right.ACTIVATE: {"jump": Who.ANYBODY},
    Right.ROLL: {"jump": Who.IN_PUBLIC},
    Right.CORRECT: {"jump": Who.IN_PUBLIC, "moves": Who.IN_PUBLIC},
    Right.MOVE: {"moves": Who.ACTING},
    Right.TAKE_LOSSES: {"orders": Who.UMPIRE, "jump": Who.ANYBODY, "moves": Who.ANYBODY},
    Right.LOOK: {"orders": Who.ANYBODY, "moves": Who.ANYBODY},
    Right.REVEAL: {"orders": Who.IN_PUBLIC, "moves": Who.IN_PUBLIC},
    Right.END_STEP: {step: Who.ACTING for step in _IN_PLAY if step != "choice"},
    Right.KEEP_TRACK: {"orders": Who.ANYBODY, "moves": Who.ANYBODY},
    Right.FINISH: dict.fromkeys(_IN_PLAY, Who.ANYBODY),
    Right.GIVE_RESULT: {"over": Who.ANYBODY},
    Right.RUN_THE_GAME: dict.fromkeys(_IN_PLAY, Who.UMPIRE),
}
# What a player does in a file that was mailed to him. All else is done in the umpire's.
BY_MAIL = frozenset({Right.DRAW_LINES, Right.DEPLOY, Right.GIVE_ORDERS, Right.MOVE, Right.TAKE_LOSSES})


def why_not(view: View, right: Right) -> str | None:
    """Say why the viewer lacks a right at this step, if he does."""
    game = view.game
    if game is None:
        return _("No game is on. Press Play to begin one.")
    who = RIGHTS[right].get(game.step)
    if who is None:
        return _("The game is over.") if game.step == "over" else _("That is not for this step of the game.")
    if view.mailed and not (right in BY_MAIL and view.view_of in sides_to_act(view)):
        return _("The game goes on in the umpire’s file.")
    return None if view.view_of is None else _why_not_a_player(view, who)


def _why_not_a_player(view: View, who: Who) -> str | None:
    if who is Who.UMPIRE:
        return _("Only the umpire can do that now.")
    if who is Who.IN_PUBLIC and view.view_of not in (TABLE, lone_player(view)):
        return _("That is done in the public view, where every player sees it.")
    acting = sides_to_act(view)
    if who is Who.ACTING and acting and view.view_of not in acting:
        return _("It is not your move.")
    return None


def may(view: View, right: Right) -> bool:
    return why_not(view, right) is None


def commands_unit(view: View, unit: Unit) -> bool:
    """Whether the viewer gives this unit its orders. The players together handle every unit that they see."""
    return view.view_of == TABLE or view.may_edit(unit)


def handles_unit(view: View, unit: Unit) -> bool:
    """Whether the viewer moves this unit's figures and throws its dice, as he does for Jumpline's once he sees them."""
    return commands_unit(view, unit) or (is_jumplines(view, unit) and not view.mailed)
