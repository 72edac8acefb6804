"""The turn on which each side's marching units can first reach each objective."""

import math
from dataclasses import replace
from typing import NamedTuple

from jumpline.model.entities import Objective, Side, Unit
from jumpline.model.view import View
from jumpline.progress import Progress, part_of, unwatched
from jumpline.rules.march.moves import March, can_march, first_move


class Arrival(NamedTuple):
    objective: Objective
    side: Side
    turn: int | None  # None is never
    unit: Unit | None


def first_arrivals(view: View, progress: Progress = unwatched) -> list[Arrival]:
    """Each side's first arrival at each objective, were all its units ordered there.

    Only sides whose movement points the viewer knows are listed.
    """
    marchers = [unit for unit in view.units if can_march(unit)]
    found = []
    for index, objective in enumerate(view.objectives):
        share = index / len(view.objectives)
        for side in view.sides:
            if units := [unit for unit in marchers if unit.side == side.id]:
                found.append(_first_to_arrive(view, objective, side, units, part_of(progress, share, share)))
    return found


def _first_to_arrive(view: View, objective: Objective, side: Side, units: list[Unit], progress: Progress) -> Arrival:
    """The arrival of the quickest of those units. Of those that take as long, the nearest is named."""
    first = Arrival(objective, side, None, None)
    for unit in sorted(units, key=lambda each: math.dist(each.centre or objective.at, objective.at)):
        progress(0)
        needed = March.of(view, replace(unit, objective=objective.id)).turns_needed()
        if needed is None:
            continue
        turn = first_move(view, unit) + max(needed - 1, 0)
        if first.turn is None or turn < first.turn:
            first = Arrival(objective, side, turn, unit)
    return first
