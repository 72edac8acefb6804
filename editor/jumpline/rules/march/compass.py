"""The eight directions, and the penalty for each. Direction 0 is north, and the rest follow clockwise."""

from jumpline.model.board import Cell
from jumpline.model.geometry import bearing
from jumpline.model.rules import Rules

STEPS: tuple[Cell, ...] = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))


def eighths_between(direction: int, other: int) -> int:
    """From 0 (the same way) to 4 (straight back)."""
    return abs((direction - other + 4) % 8 - 4)


def pull(cell: Cell, objective: Cell | None, rules: Rules) -> int | None:
    """The objective's direction from a cell, or None where no penalty is paid."""
    if objective is None or max(abs(cell[0] - objective[0]), abs(cell[1] - objective[1])) <= rules.free_radius:
        return None
    return round(bearing(cell, objective) / 45) % 8


def penalty(direction: int, towards: int | None, rules: Rules) -> float:
    return 0.0 if towards is None else rules.penalties[eighths_between(direction, towards)]


def step_factor(direction: int, rules: Rules) -> float:
    return rules.diagonal_cost if direction % 2 else 1.0
