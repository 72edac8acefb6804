"""The conditions on a game's state that commands and the window ask about, each named once."""

from jumpline.model.view import Played, View
from jumpline.rules.jump.order_of_play import next_to_jump, ready_to_jump
from jumpline.rules.play.steps import side_to_act


def is_in_turns(view: View) -> bool:
    """Whether there is a game with an order of play, as against free play or no game."""
    return view.game is not None and view.game.phase is not None


def is_setting_up(view: View) -> bool:
    """Whether a game in turns is still at its wind, lines or deployment."""
    return view.game is not None and view.game.phase == "setup"


def is_time_for_orders(view: View) -> bool:
    return view.game is not None and view.game.phase == "orders"


def is_time_for_moves(view: View) -> bool:
    return view.game is not None and view.game.phase == "moves"


def is_mid_turn(view: View) -> bool:
    return is_time_for_orders(view) or is_time_for_moves(view)


def is_over(view: View) -> bool:
    return view.game is not None and (view.game.phase == "over" or view.game.result is not None)


def is_deploying(view: View) -> bool:
    """Whether the lines are locked, and the defenders are yet to be revealed."""
    return view.game is not None and view.game.stage == "deploy"


def is_briefing_due(view: View) -> bool:
    """Whether a side still wants its briefing in front of it, as it does until the first turn ends."""
    return view.game is None or (view.game.turn == 1 and not is_over(view))


def is_waiting(view: View) -> bool:
    """Whether the viewer must wait for another side to act."""
    return is_in_turns(view) and not is_over(view) and not view.acts_for(side_to_act(view))


def is_paratroops_move(view: View) -> bool:
    return view.game is None or view.game.to_act == view.game.side


def has_lines_to_draw(now: Played) -> bool:
    """Whether the viewer has paratroops whose lines are not yet locked."""
    is_locked = now.game is not None and now.game.locked
    return not is_locked and any(unit.jumps and now.may_edit(unit) for unit in now.units)


def has_men_to_jump(now: Played) -> bool:
    """Whether the side whose move it is has a squad in the air, or one that it may activate."""
    return is_paratroops_move(now) and bool(next_to_jump(now) or ready_to_jump(now))


def has_units_to_march(now: Played) -> bool:
    """Whether the viewer has units with movement points whose move it is."""
    to_act = now.game.to_act if now.game else None
    return any(unit.mp is not None and now.may_edit(unit) and to_act in (None, unit.side) for unit in now.units)


def is_marching_step(now: Played) -> bool:
    """Whether what the viewer has to do next is to give orders or to march, and not to jump."""
    if is_time_for_orders(now):
        return True
    if is_setting_up(now) or has_men_to_jump(now):
        return False
    return has_units_to_march(now) and (is_in_turns(now) or not now.has_jump)
