"""A game in plain sentences: whose move it is, what to remember, and what was logged."""

from jumpline.i18n import _
from jumpline.model.entities import Side
from jumpline.model.game import Game, Logged
from jumpline.model.view import Played, View
from jumpline.rules.jump.aftermath import events_by_turn
from jumpline.rules.jump.messages import dice_text
from jumpline.rules.jump.methods import game_words
from jumpline.rules.jump.order_of_play import next_to_jump
from jumpline.rules.jump.resolution import resolve_game
from jumpline.rules.play import conditions
from jumpline.rules.play.result import score_text
from jumpline.rules.play.steps import side_to_act


def turn_text(view: View) -> str:
    """Say how far the game has come, as in "Turn 2 of 6"."""
    if conditions.is_over(view):
        return _("The game is over")
    if conditions.is_setting_up(view):
        return _("Setting up")
    turn = (view.game or Game()).turn
    if view.turns:
        return _("Turn {turn} of {last}").format(turn=turn, last=view.turns)
    return _("Turn {turn}").format(turn=turn)


def whose_move(view: View) -> str:
    side = view.find(Side, side_to_act(view))
    return f"{turn_text(view)} · {side.title}" if side else turn_text(view)


def what_to_do(now: Played) -> str:
    """Tell the viewer what is wanted of him next."""
    if conditions.is_waiting(now):
        return _("It is not your move.")
    if conditions.is_over(now):
        if (now.game or Game()).held:
            return score_text(now)
        return _("Press Score and report, and say who holds each objective.")
    if now.mailed:
        task = _task_in_turns(now) if conditions.is_in_turns(now) else _task_in_free_play(now)
        return f"{task} {_('Then save this file, and send it back.')}"
    if conditions.is_in_turns(now):
        return _task_in_turns(now)
    return _("Jumpline will take the sides through the game, turn by turn.")


def _task_in_free_play(now: Played) -> str:
    if conditions.is_deploying(now):
        return _("Deploy the defenders.")
    if conditions.has_lines_to_draw(now):
        return _("In private, draw each squad’s jump line.")
    return _("Move and remove your figures, to match the table.")


def _task_in_setting_up(now: Played) -> str:
    stage = (now.game or Game()).stage
    if stage == "wind":
        return _("Settle the wind.")
    if stage == "lines":
        return game_words(now).draw_in_private
    return _("Deploy the defenders.")


def _task_in_turns(now: Played) -> str:
    game = now.game or Game()
    if conditions.is_setting_up(now):
        return _task_in_setting_up(now)
    if conditions.is_time_for_orders(now):
        return _("In private, give each division its objective. Orders stand for the turn.")
    if conditions.has_men_to_jump(now):
        if upcoming := next_to_jump(now):
            return _("Roll for the rest of {unit}.").format(unit=upcoming.squad.title)
        return game_words(now).activate_or_move
    if any(unit.mp is not None and unit.side == game.to_act for unit in now.units):
        return _("March each unit that is to move.")
    return _("Move and remove your figures, to match the table.")


def reminders(now: Played) -> list[str]:
    """List what happens this turn: who arrives, and what follows from the jump."""
    turn = (now.game or Game()).turn
    come = (
        unit
        for unit in now.units
        if unit.arrives == turn > 1 and not unit.jumps and (unit.positions or now.may_edit(unit))
    )
    return [
        *(_("{unit} arrives.").format(unit=unit.title) for unit in come),
        *events_by_turn(now, resolve_game(now)).get(turn, []),
    ]


def logged_text(entry: Logged) -> str:
    """Word an entry of the game's log."""
    text = {
        "take_back": _("Turn {turn}: the roll {old} of {unit}, man {n}, was taken back."),
        "correction": _("Turn {turn}: the roll {old} of {unit}, man {n}, was changed to {new}."),
        "seed": _("Turn {turn}: the umpire changed the dice seed."),
        "shot": _("Turn {turn}: {unit}, man {n}, was hit by fire on the descent."),
    }[entry.what]
    if entry.man is None and entry.dice:
        text = (
            _("Turn {turn}: the roll {old} of {unit} was taken back.")
            if entry.what == "take_back"
            else _("Turn {turn}: the roll {old} of {unit} was changed to {new}.")
        )
    old, new, *_rest = (*map(dice_text, entry.dice), "", "")
    return text.format(turn=entry.turn, unit=entry.squad, n=entry.man, old=old, new=new)
