"""The enemy soldiers who can take a paratrooper prisoner."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from jumpline.model.content import Content
from jumpline.model.entities import Unit
from jumpline.model.geometry import DIGITS, EPSILON, Floats, Ints, Point


class Soldier(NamedTuple):
    unit: Unit
    figure: int
    at: Point


def jump_turn(squad: Unit) -> int:
    return squad.jump.turn if squad.jump else 1


def enemy_units(scenario: Content, side: str | None, turn: int) -> list[Unit]:
    return [unit for unit in scenario.units if unit.side != side and unit.arrives <= turn and not unit.jumps]


def soldiers(scenario: Content, side: str | None, turn: int) -> list[Soldier]:
    """The enemies of `side` whose positions the scenario holds, in file order."""
    return [
        Soldier(unit, figure, at)
        for unit in enemy_units(scenario, side, turn)
        for figure, at in enumerate(unit.positions)
    ]


def in_reach(x: Floats, y: Floats, posts: Sequence[Point], radius: float) -> tuple[Ints, Ints]:
    """Pairs of a landing and a post *less than* the capture radius from it: by landing, then nearest, then first."""
    at = np.array(posts, float).reshape(-1, 2)
    if not len(at):
        return np.zeros(0, np.int64), np.zeros(0, np.int64)
    order = np.argsort(x)
    first, last = np.searchsorted(x, (at[:, 0] - radius, at[:, 0] + radius), sorter=order)
    post = np.repeat(np.arange(len(at)), last - first)
    landing = order[np.arange(len(post)) + (last - (last - first).cumsum())[post]]
    squares = (x[landing] - at[post, 0]) ** 2 + (y[landing] - at[post, 1]) ** 2
    near = np.flatnonzero(squares < max(radius - EPSILON, 0) ** 2)
    near = near[np.lexsort((post[near], np.sqrt(squares[near]).round(DIGITS), landing[near]))]
    return landing[near], post[near]


def captor(landing: Point, present: Sequence[Soldier], radius: float) -> Soldier | None:
    x, y = np.array([landing], float).T
    _landings, posts = in_reach(x, y, [each.at for each in present], radius)
    return present[posts[0]] if len(posts) else None
