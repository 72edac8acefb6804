"""A game in plain sentences: whose move it is, what to remember, and what was logged."""

from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.entities import Side
from jumpline.model.game import Game, Logged
from jumpline.model.view import Played, View
from jumpline.rules.jump.aftermath import events_by_turn
from jumpline.rules.jump.messages import dice_text, in_words_of
from jumpline.rules.jump.order_of_play import next_to_jump, ready_to_jump
from jumpline.rules.jump.resolution import resolve_game
from jumpline.rules.play.steps import scores, side_to_act


def turn_text(view: View) -> str:
    game = view.game or Game()
    if game.phase == "over":
        return _("The game is over")
    if game.phase == "setup":
        return _("Setting up")
    return (
        _("Turn {turn} of {last}").format(turn=game.turn, last=view.turns)
        if view.turns
        else _("Turn {turn}").format(turn=game.turn)
    )


def whose_move(view: View) -> str:
    side = view.find(Side, side_to_act(view))
    return f"{turn_text(view)} · {side.title}" if side else turn_text(view)


def what_to_do(now: Played) -> str:
    """For the side whose move it is."""
    game = now.game or Game()
    if game.phase == "over":
        if game.held:
            return score_text(now)
        return _("Press Score and report, and say who holds each objective.")
    if game.phase == "orders":
        return _("In private, give each division its objective. Orders stand for the turn.")
    if game.phase == "setup":
        return {
            "wind": _("Settle the wind."),
            "lines": in_words_of(
                now, _("In private, draw each squad’s jump line."), _("In private, choose each unit’s aim point.")
            ),
        }.get(game.stage or "", _("Deploy the defenders."))
    if game.to_act == game.side and (upcoming := next_to_jump(now)):
        return _("Roll for the rest of {unit}.").format(unit=upcoming[0].title)
    if game.to_act == game.side and ready_to_jump(now):
        return in_words_of(
            now,
            _("Activate a squad to jump, or move and remove figures."),
            _("Activate a unit to land, or move and remove figures."),
        )
    if any(unit.mp is not None and unit.side == game.to_act for unit in now.units):
        return _("March each unit that is to move.")
    return _("Move and remove your figures, to match the table.")


def reminders(now: Played) -> list[str]:
    """For this turn."""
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


def score_text(view: View) -> str:
    return " · ".join(f"{side.title}: {measures.number(points)}" for side, points in scores(view))
