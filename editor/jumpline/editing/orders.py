"""Writing orders into a game, and putting them into effect when their turn comes."""

from dataclasses import replace

from jumpline.editing import game_state
from jumpline.editing.references import without_unused_objectives
from jumpline.model.content import C
from jumpline.model.entities import Division, Unit
from jumpline.model.game import DelayedOrder, Game
from jumpline.model.orders import is_for, turn_of_effect


def with_order(scenario: C, thing: Unit | Division, objective: str | None) -> C:
    """Give a unit or a formation an objective in the game. `thing` is as designed, and None goes back to its own.

    The order replaces any that would arrive with it or after it. One that would change nothing is not kept, so to
    choose the old objective again takes this turn's order back.
    """
    game, turn = scenario.game or Game(), turn_of_effect(scenario)
    unit, division = (thing.id, None) if isinstance(thing, Unit) else (None, thing.id)
    order = DelayedOrder(unit=unit, division=division, objective=objective, turn=turn)
    orders = [each for each in game.orders if not (is_for(each, thing) and each.turn >= turn)]
    earlier = max((each for each in orders if is_for(each, thing)), key=lambda each: each.turn, default=None)
    if turn == game.turn:
        orders.append(order)
    elif (wanted := objective or thing.objective) != (earlier.objective if earlier else _standing(game, thing)):
        orders.append(replace(order, objective=wanted))
    return with_due_orders_in_effect(game_state.with_game(scenario, orders=tuple(orders)))


def _standing(game: Game, thing: Unit | Division) -> str | None:
    states = game.units if isinstance(thing, Unit) else game.divisions
    return next((each.objective for each in states if each.id == thing.id), None) or thing.objective


def with_due_orders_in_effect(scenario: C) -> C:
    """Make each order whose turn has come the standing one, and drop the objectives that no order names any longer."""
    game = scenario.game or Game()
    for order in sorted((each for each in game.orders if each.turn <= game.turn), key=lambda each: each.turn):
        if order.unit:
            scenario = game_state.with_unit(scenario, order.unit, objective=order.objective)
        if order.division:
            scenario = game_state.with_division_objective(scenario, order.division, order.objective)
    coming = tuple(each for each in game.orders if each.turn > game.turn)
    return replace(scenario, game=without_unused_objectives(replace(scenario.game or game, orders=coming)))
