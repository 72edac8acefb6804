"""The one way to begin a game in the window, and the ways to end one early."""

import secrets

from PySide6.QtWidgets import QWidget

from jumpline.i18n import _, few
from jumpline.model.played import played
from jumpline.model.view import TABLE, Played
from jumpline.problems import InputError
from jumpline.rules.jump.dice import new_seed
from jumpline.rules.jump.order_of_play import still_in_the_air
from jumpline.rules.play import conditions
from jumpline.rules.play.steps import is_last_turn
from jumpline.session.command import Together
from jumpline.session.game_commands import BeginGame, ClearGame, FinishGame
from jumpline.session.solo_commands import LetJumplineChoose
from jumpline.ui.document import Document
from jumpline.ui.play.who_plays import ask_who_plays
from jumpline.ui.widgets.text import ask_to_choose, ask_to_confirm, show_error

_BY_MAIL, _ALONE = 1, 2  # their places among the answers


def begin_game(parent: QWidget, document: Document) -> None:
    """Ask how the game is to be played, and begin it, in place of any that is on."""
    view, id = document.view, secrets.token_hex(4)
    clearing = [ClearGame()] if view.game else []
    if refusal := document.refusal(Together([*clearing, BeginGame(id)])):
        show_error(parent, _("The game cannot begin."), InputError(refusal))
        return
    question = _("How will you play “{name}”?").format(name=view.title)
    if view.game:
        question += "\n" + _("The game that is on will be cleared.")
    ways = [
        _("At one laptop"),
        _("With an umpire, by mail"),
        *([_("Against Jumpline…")] if len(view.sides) > 1 else []),
    ]
    answer = ask_to_choose(parent, question, *ways, risky=bool(view.game))
    if answer is None:
        return
    jumpline_plays = ask_who_plays(parent, view) if answer == _ALONE else ()
    if jumpline_plays is None:
        return
    by_mail = answer == _BY_MAIL
    document.look_as(None if by_mail or not view.sides else TABLE)
    beginning = BeginGame(id, by_mail, new_seed(), jumpline_plays)
    document.apply(Together([*clearing, beginning], called=_("Begin the game")))
    let_jumpline_choose(document)


def let_jumpline_choose(document: Document) -> None:
    """Have Jumpline make its secret choice, if the game has come to that. If it is cancelled, the game waits there."""
    if conditions.is_at(document.view, "choice"):
        document.apply(LetJumplineChoose(new_seed()))


def skip_to_the_result(parent: QWidget, document: Document) -> None:
    """End the game here. It asks first, unless this is the last turn and nothing is cut short or given away."""
    now = played(document.view)
    is_plain = now.game and now.game.counter_only and not (conditions.has_squads_to_jump(now) or still_in_the_air(now))
    if is_plain and is_last_turn(now) and not (conditions.is_setting_up(now) or conditions.ending_shows_secrets(now)):
        document.apply(FinishGame())
    else:
        offer_to_end_the_game(parent, document)


def offer_to_end_the_game(parent: QWidget, document: Document) -> None:
    if agrees_to_end(parent, played(document.view)):
        document.apply(FinishGame())


def agrees_to_end(parent: QWidget, now: Played) -> bool:
    """Ask whether to end the game, saying what that would give away or cut short."""
    question, shows_secrets = _("End the game here, and give its result?"), conditions.ending_shows_secrets(now)
    if shows_secrets:
        question += "\n" + _("Any units that are still hidden will be shown.")
    if squads := [each.title for each in still_in_the_air(now)]:
        question += "\n" + _("These have not come down, so enter their losses yourself: {units}.").format(
            units=few(squads)
        )
    return ask_to_confirm(parent, question, _("End the game"), risky=shows_secrets)
