"""Whose view a game needs on the screen, and whether the other players must look away from it."""

from typing import NamedTuple

from jumpline.editing import game_state
from jumpline.model.entities import Division, Section, Side
from jumpline.model.game import Game
from jumpline.model.knowledge import is_hidden, lone_player, sides_of_people
from jumpline.model.played import played
from jumpline.model.scenario import Scenario
from jumpline.model.view import TABLE, View
from jumpline.rules.jump.order_of_play import next_to_jump, ready_to_jump, unanswered
from jumpline.rules.play import conditions
from jumpline.session.stepping import whole_game
from jumpline.session.views import view_as


class Screen(NamedTuple):
    viewer: str | None
    is_private: bool  # a handover must come before it


def screen_for_step(full: Scenario) -> Screen:
    """Find the view in which this step is done. It is the public one unless a side must act in its own."""
    game = full.game or Game()
    if full.view_of or game.by_mail or not full.sides:
        return Screen(full.view_of, is_private=False)
    if game.step == "over" and conditions.shows_all_at_the_end(game):
        return Screen(None, is_private=False)
    side = game.waiting[0] if game.waiting else _side_with_secret_squads(full)
    return Screen(side, has_something_to_hide(full, side)) if side else Screen(TABLE, is_private=False)


def _side_with_secret_squads(full: Scenario) -> str | None:
    """Find a side that must be asked in private whether a squad jumps, since the others do not know that it exists."""
    now = whole_game(full)
    if not conditions.is_at(now, "jump") or next_to_jump(now) or unanswered(played(view_as(full, TABLE))):
        return None
    ready = ready_to_jump(now)
    # The squads that everyone knows of go first, so that the laptop changes hands less often.
    return ready[0].side if ready and all(is_hidden(now, squad) for squad in ready) else None


def has_something_to_hide(full: Scenario, side: str) -> bool:
    """Whether a side's map, at this step, shows what another player may not see."""
    game = full.game or Game()
    if side in game.jumpline_plays:
        return True
    if len(sides_of_people(full)) < 2:
        return False
    if game.step in ("lines", "orders") or (game.step == "deploy" and len(game.waiting) > 1):
        return True
    if game.step == "deploy":
        if not conditions.follows_lines(whole_game(full)):
            return True
        full = game_state.with_game(full, revealed=True)  # the lines are locked, and the last deployment is to be shown
    own = view_as(full, side)
    # Even once all its men are found, or the missing handover would say that they were.
    if any(each.id == side for each in conditions.hidden_sides(own)) or any(
        unit.side == side and unit.secret and not unit.jumps for unit in own.units
    ):
        return True
    return conditions.has_units_to_march(played(own)) or _on_the_map(own) != _on_the_map(view_as(full, TABLE))


def _on_the_map(view: View) -> object:
    now = played(view)
    things = {each.uid for each in now.entities() if not isinstance(each, Side | Division | Section)}
    return things, [(unit.positions, unit.jump) for unit in now.units]


def first_viewer(full: Scenario, *, to_play: bool = False) -> str | None:
    """Choose the view in which a file opens. A game for one laptop may be opened by a player, so it shows no secret."""
    if full.game and (lone_player(full) or full.game.step == "over") and conditions.shows_all_at_the_end(full.game):
        return screen_for_step(full).viewer
    is_at_the_laptop = not full.game.by_mail if full.game else to_play
    return TABLE if is_at_the_laptop and full.sides and not full.view_of else full.view_of


def has_secrets_to_count(full: Scenario) -> bool:
    """Whether any unit or objective is missing from the public view, and so from its form for the result."""
    public = view_as(full, TABLE)
    return (len(public.units), len(public.objectives)) != (len(full.units), len(full.objectives))
