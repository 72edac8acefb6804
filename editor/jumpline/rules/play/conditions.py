"""The conditions on a game's state that commands and the window ask about, each named once."""

from jumpline.model.entities import Side
from jumpline.model.game import Game, Step
from jumpline.model.knowledge import enemy_knows, lone_player, sides_of_people
from jumpline.model.played import played
from jumpline.model.view import TABLE, Played, View
from jumpline.rules.jump.order_of_play import next_to_jump, ready_to_jump, unanswered
from jumpline.rules.play.rights import Right, may


def is_at(view: View, *steps: Step) -> bool:
    """Whether there is a game, and it is at one of these steps."""
    return view.game is not None and view.game.step in steps


def is_setting_up(view: View) -> bool:
    return is_at(view, "wind", "choice", "lines", "deploy")


def is_over(view: View) -> bool:
    return is_at(view, "over")


def is_umpiring_by_mail(view: View) -> bool:
    return view.view_of is None and view.game is not None and view.game.by_mail and not is_over(view)


def hidden_sides(view: View) -> list[Side]:
    """List the sides whose units are still hidden now that play has begun. Against Jumpline, only its own count."""
    game = view.game
    if game is None or not is_at(view, "orders", "moves") or len(view.sides) < 2:
        return []
    sides = [side for side in view.sides if side.deployment != "open"]
    if game.revealed:
        return [side for side in sides if side.id in game.hiding and _may_have_units_on_foot(view, side)]
    return [side for side in sides if side.id != lone_player(view)]


def _may_have_units_on_foot(view: View, side: Side) -> bool:
    on_foot = (unit for unit in played(view).units if unit.side == side.id and not unit.jumps)
    return any(on_foot) or not enemy_knows(view, side.id, "forces")


def has_hidden_sides(view: View) -> bool:
    return bool(hidden_sides(view))


def is_before_all_players(view: View) -> bool:
    """Whether this is the public view, with several people at the laptop."""
    return view.view_of == TABLE and not (view.game or Game()).by_mail and len(sides_of_people(view)) > 1


def is_first_look_from_hiding(view: View, side: Side) -> bool:
    """Whether a look would be a hidden side's first in front of its enemy."""
    looks = (each for each in (view.game or Game()).log if each.what == "men_here" and not each.only_for)
    return is_before_all_players(view) and side in hidden_sides(view) and all(each.side != side.title for each in looks)


def shows_all_at_the_end(game: Game) -> bool:
    """Whether Jumpline has kept the secrets in place of an umpire, so that the players are to see that it was fair."""
    return not game.by_mail and (bool(game.jumpline_plays) or any(each.what == "men_here" for each in game.log))


def ending_shows_secrets(view: View) -> bool:
    """Whether ending the game may show the players hidden units. It tells nothing of whether any are left."""
    game = view.game or Game()
    return not game.by_mail and (has_hidden_sides(view) or shows_all_at_the_end(game))


def follows_lines(view: View) -> bool:
    """Whether the deployment is against a jump, and so is shown when it is done. Any other stays hidden."""
    return (view.game or Game()).wind is not None or any(unit.jumps for unit in view.units)


def is_mid_jump(now: Played) -> bool:
    """Whether a squad has men still to roll for, or the table has yet to say who is captured."""
    return is_at(now, "jump") and bool(next_to_jump(now) or unanswered(now))


def has_squads_to_jump(now: Played) -> bool:
    """Whether anyone whose turn has come is still in the air."""
    return is_mid_jump(now) or (is_at(now, "jump") and bool(ready_to_jump(now)))


def has_lines_to_draw(now: Played) -> bool:
    return may(now, Right.DRAW_LINES) and any(unit.jumps and now.may_edit(unit) for unit in now.units)


def has_units_to_march(now: Played) -> bool:
    """Whether the viewer has orders to give, or units to march, on this map."""
    if now.game is None or now.game.counter_only or not is_at(now, "orders", "moves"):
        return False
    has_leave = may(now, Right.GIVE_ORDERS) or may(now, Right.MOVE)
    return has_leave and any(unit.mp is not None and now.may_edit(unit) for unit in now.units)


def has_figures_to_move(now: Played) -> bool:
    """Whether the viewer has units that are moved by hand, and not marched."""
    by_hand = (unit for unit in now.units if unit.mp is None or not unit.positions)
    return may(now, Right.MOVE) and any(map(now.may_edit, by_hand))
