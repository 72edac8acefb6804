"""The penalty for each step. Directions are headings in degrees."""

from jumpline.model.grids import Cell, Grid
from jumpline.model.rules import Rules


def eighths_between(heading: int, other: int) -> int:
    """Which published angle is nearest: from 0 (the same way) to 4 (straight back)."""
    return round(abs((heading - other + 180) % 360 - 180) / 45)


def pull(grid: Grid, cell: Cell, objective: Cell | None, rules: Rules) -> int | None:
    """The objective's direction from a cell, or None where no penalty is paid."""
    if objective is None or grid.distance(cell, objective) <= rules.free_radius:
        return None
    return grid.bearing(cell, objective)


def penalty(heading: int, towards: int | None, rules: Rules) -> float:
    return 0.0 if towards is None else rules.penalties[eighths_between(heading, towards)]


def steps_of(grid: Grid) -> list[tuple[int, int, bool, int, int]]:
    """Each step's heading and offset, whether it is a diagonal, and the offsets of the two cells it passes between.

    Only a diagonal passes between two; for any other step, both are the cell entered.
    """
    offsets, steps = grid.offsets, []
    for way, (heading, offset) in enumerate(zip(grid.headings, offsets, strict=True)):
        diagonal = grid.stride(heading) > grid.size
        left, right = (offsets[way - 1], offsets[(way + 1) % len(offsets)]) if diagonal else (offset, offset)
        steps.append((heading, offset, diagonal, left, right))
    return steps


def cheapest_step(grid: Grid, rules: Rules) -> float:
    """On ground of difficulty 1."""
    return 1.0 if grid.is_hex else min(1.0, rules.diagonal_cost)
