"""Who takes a side's orders, where each is bound, and what is on its way to it."""

from typing import NamedTuple

from jumpline.model.entities import Division, Objective, Unit
from jumpline.model.formations import branches, formations_above
from jumpline.model.orders import orders_on_the_way
from jumpline.model.view import Played
from jumpline.rules.play.table import is_destroyed


class StandingOrder(NamedTuple):
    """The orders of a formation, or of a unit that does not follow one's."""

    thing: Division | Unit
    depth: int  # in the order of battle
    objective: Objective | None
    follows: Division | None  # the formation above it whose objective that is
    changes: tuple[tuple[int, Objective | None], ...]  # each with the turn on which it takes effect


def known_objectives(now: Played, side: str | None) -> list[Objective]:
    """The objectives that may be named on a side's own paper."""
    return [each for each in now.objectives if (each.is_known_to(side) if side else not each.secret)]


def standing_orders(now: Played, side: str | None) -> list[StandingOrder]:
    """A side's orders, as in its order of battle. They name nothing that it may not know, even in the umpire's view."""
    known: dict[str | None, Objective] = {each.id: each for each in known_objectives(now, side)}
    found = []
    for thing, depth, units in branches(now, side):
        coming = (each for each in orders_on_the_way(now, thing) if each.objective in (None, *known))
        changes = tuple((each.turn, known.get(each.objective)) for each in coming)
        above = formations_above(now, thing.division if isinstance(thing, Unit) else thing.parent)
        own = known.get(thing.objective)
        is_led = isinstance(thing, Unit) and above and not (own or changes)
        if is_led or not any(_takes_orders(now, unit) for unit in units):
            continue
        follows = None if own else next((each for each in above if each.objective in known), None)
        found.append(StandingOrder(thing, depth, known[follows.objective] if follows else own, follows, changes))
    return found


def _takes_orders(now: Played, unit: Unit) -> bool:
    """Paratroops do not, unless they march."""
    return (unit.mp is not None or not unit.jumps) and not is_destroyed(now, unit)
