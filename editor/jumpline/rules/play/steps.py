"""The order of play. In each turn every side with marching divisions gives its orders, and then every side moves."""

from typing import NamedTuple

from jumpline.model.game import Game, Phase
from jumpline.model.view import View


class Step(NamedTuple):
    phase: Phase
    side: str | None


def steps_of_a_turn(view: View) -> list[Step]:
    """List a turn's steps in order, with the paratroops first. `view` is the umpire's."""
    game = view.game or Game()
    sides = sorted((side.id for side in view.sides), key=lambda id: id != game.side)
    marching = {unit.side for unit in view.units if unit.mp is not None}
    orders = [Step("orders", id) for id in sides if id in marching]
    moves = [Step("moves", id) for id in sides] or [Step("moves", None)]
    return orders + moves


def place_in_game(view: View) -> object:
    """Return a value that changes whenever the game goes on to another step."""
    game = view.game or Game()
    return game.turn, game.phase, game.stage, game.to_act


def side_to_act(view: View) -> str | None:
    """Return the id of the side that the game is waiting for, if any."""
    game = view.game or Game()
    if game.phase != "setup":
        return game.to_act
    enemies = [side.id for side in view.sides if side.id != game.side]
    if game.stage == "deploy" and enemies and not game.enemy_on_table:
        return view.view_of if view.view_of in enemies else enemies[0]
    return game.side


def is_last_turn(view: View) -> bool:
    return view.game is not None and view.turns is not None and view.game.turn >= view.turns
