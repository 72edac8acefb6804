"""The enemy soldiers who can take a paratrooper prisoner."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from jumpline.model.entities import Unit
from jumpline.model.geometry import DIGITS, EPSILON, Floats, Point
from jumpline.model.scenario import Scenario


class Soldier(NamedTuple):
    unit: Unit
    figure: int
    at: Point


def jump_turn(squad: Unit) -> int:
    return squad.jump.turn if squad.jump else 1


def enemy_units(scenario: Scenario, side: str | None, turn: int) -> list[Unit]:
    return [unit for unit in scenario.units if unit.side != side and unit.arrives <= turn and not unit.jumps]


def soldiers(scenario: Scenario, side: str | None, turn: int) -> list[Soldier]:
    """The enemies of `side` whose positions the scenario holds, in file order."""
    return [
        Soldier(unit, figure, at)
        for unit in enemy_units(scenario, side, turn)
        for figure, at in enumerate(unit.positions)
    ]


def distances_in_reach(x: Floats, y: Floats, posts: Sequence[Point], radius: float) -> Floats:
    """From each landing (rows) to each post (columns); infinite unless it is *less than* the capture radius."""
    at = np.array(posts, float).reshape(-1, 2)
    distances = np.hypot(x[:, None] - at[:, 0], y[:, None] - at[:, 1])
    return np.where(distances < radius - EPSILON, distances.round(DIGITS), np.inf)


def captor(landing: Point, present: Sequence[Soldier], radius: float) -> Soldier | None:
    """The nearest soldier in reach; of two as near, the first in the file."""
    x, y = np.array([landing], float).T
    distances = distances_in_reach(x, y, [each.at for each in present], radius)[0]
    return present[int(distances.argmin())] if np.isfinite(distances).any() else None
