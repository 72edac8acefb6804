"""The penalty for each step. Directions are headings in degrees."""

from typing import NamedTuple

from jumpline.model.grids import Cell, Grid
from jumpline.model.rules import Rules


def eighths_between(heading: float, other: float) -> int:
    """Which published angle is nearest: from 0 (the same way) to 4 (straight back)."""
    return round(abs((heading - other + 180) % 360 - 180) / 45)


def pull(grid: Grid, cell: Cell, objective: Cell | None, rules: Rules) -> int | None:
    """The objective's direction from a cell, or None where no penalty is paid."""
    if objective is None or grid.distance(cell, objective) <= rules.free_radius:
        return None
    return grid.bearing(cell, objective)


def penalty(heading: int, towards: int | None, rules: Rules) -> float:
    """The extra points for a step on a heading, with the objective in that direction."""
    return 0.0 if towards is None else rules.penalties[eighths_between(heading, towards)]


class Step(NamedTuple):
    """A step from any cell to a neighbour. Offsets are what it adds to a `Grid.index`."""

    heading: int
    offset: int
    is_diagonal: bool
    left: int  # the offsets of the two cells that a diagonal passes between; for any other step, the cell entered
    right: int


def steps_of(grid: Grid) -> list[Step]:
    """The steps from a cell, clockwise from the top."""
    offsets, steps = grid.offsets, []
    for way, (heading, offset) in enumerate(zip(grid.headings, offsets, strict=True)):
        diagonal = grid.stride(heading) > grid.size
        left, right = (offsets[way - 1], offsets[(way + 1) % len(offsets)]) if diagonal else (offset, offset)
        steps.append(Step(heading, offset, diagonal, left, right))
    return steps


def cheapest_step(grid: Grid, rules: Rules) -> float:
    """The least that a step can cost on ground of difficulty 1."""
    return min(rules.diagonal_cost if step.is_diagonal else 1.0 for step in steps_of(grid))
