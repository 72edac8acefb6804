"""Orders that take time to arrive: when one takes effect, and the objectives once it has."""

import math
from dataclasses import replace

from jumpline.model.content import C, Content
from jumpline.model.entities import Division, Unit
from jumpline.model.game import DelayedOrder


def turn_of_effect(content: Content, given: int | None = None) -> int:
    """The turn on which an order takes effect, if it is given on that turn, or now. The first turn's do at once."""
    first, now = (content.game.first_turn, content.game.turn) if content.game else (1, 1)
    given = given or now
    return given if given <= first else given + content.rules.order_delay


def is_for(order: DelayedOrder, thing: Unit | Division) -> bool:
    return (order.unit if isinstance(thing, Unit) else order.division) == thing.id


def orders_on_the_way(content: Content, thing: Unit | Division | None = None) -> list[DelayedOrder]:
    """The orders that have yet to take effect, the soonest first: all, or those given to that very thing."""
    game = content.game
    coming = (each for each in game.orders if each.turn > game.turn) if game else ()
    return sorted((each for each in coming if thing is None or is_for(each, thing)), key=lambda each: each.turn)


def as_ordered(content: C, by: float = math.inf) -> C:
    """The same, with the objectives that will stand on that turn, or once every order has arrived."""
    orders = content.game.orders if content.game else ()
    due = sorted((each for each in orders if each.turn <= by), key=lambda each: each.turn)
    if not due:
        return content
    for name, objectives in (
        ("units", {each.unit: each.objective for each in due}),
        ("divisions", {each.division: each.objective for each in due}),
    ):
        things = getattr(content, name)
        content = content.with_list(
            name, (replace(each, objective=objectives[each.id]) if each.id in objectives else each for each in things)
        )
    return content
