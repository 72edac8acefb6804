"""Who jumps next in a game, and what must be asked at the table first."""

from typing import NamedTuple

import shapely

from jumpline.model.entities import Unit, Zone
from jumpline.model.game import Game
from jumpline.model.knowledge import is_jumplines, is_lying_hidden
from jumpline.model.view import Played
from jumpline.rules.jump.capture import enemy_units
from jumpline.rules.jump.resolution import Man, in_jump_order, resolve_game


class Upcoming(NamedTuple):
    squad: Unit
    gone: int  # how many of its men have jumped


def next_to_jump(now: Played) -> Upcoming | None:
    """Find the squad whose man jumps next: one that has been activated, or has begun to jump."""
    game = now.game or Game()
    for squad in in_jump_order(now):
        gone = len(game.unit(squad.id).dice)
        if (squad.id in game.activated or gone > 0) and gone < squad.places:
            return Upcoming(squad, gone)
    return None


def ready_to_jump(now: Played) -> list[Unit]:
    """List the squads that may be activated. Another side's squad may have a line that the viewer does not know."""
    game = now.game or Game()

    def is_due(squad: Unit) -> bool:
        has_line = squad.jump is not None or (squad.jumps and not now.may_edit(squad))
        return has_line and squad.due <= game.turn

    return [squad for squad in now.units if is_due(squad) and not has_begun_to_jump(game, squad)]


def still_in_the_air(now: Played) -> list[Unit]:
    """List the squads that have men or loads yet to come down."""
    game = now.game or Game()
    return [unit for unit in now.units if unit.jumps and len(game.unit(unit.id).dice) < unit.places]


def has_begun_to_jump(game: Game, squad: Unit) -> bool:
    return squad.id in game.activated or bool(game.unit(squad.id).dice)


def needs_answer(now: Played, man: Man) -> bool:
    """Whether only the real table can say if a soldier is beside him."""
    game = now.game or Game()
    state = game.unit(man.squad.id)
    is_settled = man.near_enemy or man.follows or man.number in state.captured + state.free
    if is_settled or man.turn != game.turn or not man.method.is_exposed(man.ground, man.outcome):
        return False
    return any(_may_be_in_reach(now, game, unit, man) for unit in enemy_units(now, man.squad.side, man.turn))


def _may_be_in_reach(now: Played, game: Game, unit: Unit, man: Man) -> bool:
    """Whether an enemy unit could have a soldier beside a man that the map does not show."""
    if is_jumplines(now, unit) and is_lying_hidden(now, unit) and not game.men_seen(unit.id):
        return False  # only Jumpline knows where it is
    if not game.knows_places_on(man.turn):
        return True
    if unit.positions:
        return False
    zone = now.find(Zone, unit.zone)
    has_had_a_move = man.turn > max(unit.due, game.first_turn)
    return zone is None or has_had_a_move or zone.geometry.distance(shapely.Point(man.at)) < man.method.reach


def unanswered(now: Played) -> Man | None:
    """Find the first man about whom the table has still to be asked."""
    return next((man for man in resolve_game(now) if needs_answer(now, man)), None)


def without_lines(now: Played, side: str | None) -> list[Unit]:
    """List a side's squads that have no jump line yet."""
    return [unit for unit in now.units if unit.side == side and unit.jumps and not unit.jump]
