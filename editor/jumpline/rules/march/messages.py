"""Marches in plain words."""

import math

from jumpline.i18n import _, ngettext
from jumpline.model.measures import number
from jumpline.rules.march.moves import March, Route


def turns_text(march: March, turns: int | None) -> str:
    """How soon a unit can reach its objective, in a sentence."""
    if march.objective is None:
        return _("It has no objective, so it pays no penalty.")
    if turns is None:
        return _("It can never reach “{objective}”.").format(objective=march.objective.title)
    if not turns:
        return _("It has reached “{objective}”.").format(objective=march.objective.title)
    text = ngettext(
        "It needs {count} turn to reach “{objective}”.", "It needs {count} turns to reach “{objective}”.", turns
    )
    return text.format(count=turns, objective=march.objective.title)


def too_far_text(march: March, route: Route) -> str:
    """Why a unit cannot pay for a route. It is empty if it can."""
    if march.can_afford(route):
        return ""
    return ngettext("It has only {mp} point.", "It has only {mp} points.", march.mp).format(mp=number(march.mp, 2))


def sum_text(route: Route) -> str:
    """A route's cost, as a sum."""
    if math.isinf(route.cost):
        return _("The way is barred.")
    return _("Terrain {terrain} + penalty {penalty} = {cost}").format(
        terrain=number(route.terrain, 2), penalty=number(route.penalty, 2), cost=number(route.cost, 2)
    )
