"""The turn on which each side's marching units can first reach each objective."""

import math
from dataclasses import replace
from typing import NamedTuple

from jumpline.model.entities import Objective, Side, Unit
from jumpline.model.view import View
from jumpline.progress import Progress, unwatched
from jumpline.rules.march.moves import March, can_march, first_move


class Arrival(NamedTuple):
    objective: Objective
    side: Side
    turn: int | None  # None is never
    unit: Unit | None


def first_arrivals(view: View, progress: Progress = unwatched) -> list[Arrival]:
    """Only of the sides whose movement points the viewer knows. Each unit is taken to be ordered there.

    Of units that take as long, the nearest is named.
    """
    marchers, found = [unit for unit in view.units if can_march(unit)], []
    for index, objective in enumerate(view.objectives):
        for side in (side for side in view.sides if any(unit.side == side.id for unit in marchers)):
            turns = []
            for unit in (unit for unit in marchers if unit.side == side.id):
                progress(index / len(view.objectives))
                if (needed := March.of(view, replace(unit, objective=objective.id)).turns_needed()) is not None:
                    turns.append((first_move(view, unit) + max(needed - 1, 0), unit))
            found.append(
                Arrival(
                    objective,
                    side,
                    *min(
                        turns,
                        key=lambda each: (each[0], math.dist(each[1].centre or objective.at, objective.at)),
                        default=(None, None),
                    ),
                )
            )
    return found
