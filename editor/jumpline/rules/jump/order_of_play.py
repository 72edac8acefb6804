"""Who jumps next in a game, and what must be asked at the table first."""

from typing import NamedTuple

from jumpline.model.entities import Unit
from jumpline.model.game import Game
from jumpline.model.view import Played
from jumpline.rules.jump.capture import enemy_units, jump_turn
from jumpline.rules.jump.resolution import Man, in_jump_order


class Upcoming(NamedTuple):
    squad: Unit
    gone: int  # how many of its men have jumped


def next_to_jump(now: Played) -> Upcoming | None:
    """Find the squad whose man jumps next. In a game in turns, it must have been activated or have begun to jump."""
    game = now.game or Game()
    for squad in in_jump_order(now):
        gone = len(game.unit(squad.id).dice)
        may_jump = game.phase is None or squad.id in game.activated or gone > 0
        if may_jump and game.side in (None, squad.side) and gone < squad.places:
            return Upcoming(squad, gone)
    return None


def ready_to_jump(now: Played) -> list[Unit]:
    """The squads that their player may activate."""
    game = now.game or Game()
    due = (squad for squad in in_jump_order(now) if squad.side == game.side and jump_turn(squad) <= game.turn)
    return [squad for squad in due if squad.id not in game.activated and not game.unit(squad.id).dice]


def needs_answer(now: Played, man: Man) -> bool:
    """Whether only the real table can say if a soldier is beside him."""
    game = now.game or Game()
    state = game.unit(man.squad.id)
    unplaced = any(not unit.positions for unit in enemy_units(now, man.squad.side, min(man.turn, game.turn)))
    exposed = man.method.is_exposed(man.ground, man.outcome) and not (man.near_enemy or man.follows)
    return exposed and unplaced and man.number not in state.captured + state.free


def without_lines(now: Played, side: str | None) -> list[Unit]:
    """List a side's squads that have no jump line yet."""
    return [unit for unit in now.units if unit.side == side and unit.jumps and not unit.jump]
