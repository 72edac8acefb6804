"""The enemy soldiers who can take a paratrooper prisoner."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from jumpline.model.content import Content
from jumpline.model.entities import Unit
from jumpline.model.game import Game
from jumpline.model.geometry import EPSILON, Floats, Ints, Point


class Soldier(NamedTuple):
    unit: Unit
    figure: int
    at: Point


def jump_turn(squad: Unit) -> int:
    return squad.jump.turn if squad.jump else 1


def enemy_units(scenario: Content, side: str | None, turn: int) -> list[Unit]:
    others = (unit for unit in scenario.units if unit.side != side and not unit.cargo)
    return [unit for unit in others if unit.arrives <= turn and not unit.jumps]


def soldiers(scenario: Content, side: str | None, turn: int) -> list[Soldier]:
    """The enemies of `side` whose positions the scenario holds, in file order."""
    game = scenario.game or Game()
    return [
        Soldier(unit, figure, at)
        for unit in enemy_units(scenario, side, turn)
        for figure, at in enumerate(unit.positions)
        if not (game.units and game.unit(unit.id).fate_of(figure + 1).removed)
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
    # One key, of landing and micrometres. The pairs are already in the order of their posts, which settles ties.
    near = near[
        np.argsort(landing[near] << 32 | np.rint(np.sqrt(squares[near]) / EPSILON).astype(np.int64), kind="stable")
    ]
    return landing[near], post[near]


def captor(landing: Point, present: Sequence[Soldier], radius: float) -> Soldier | None:
    x, y = np.array([landing], float).T
    _landings, posts = in_reach(x, y, [each.at for each in present], radius)
    return present[posts[0]] if len(posts) else None


def count_in_reach(x: Floats, y: Floats, posts: Sequence[Point], radius: float) -> Ints:
    """How many posts are in reach of each landing. Unlike `in_reach`, it takes no more memory when many are."""
    order, counts = np.argsort(x), np.zeros(len(x), np.int64)
    x, y, limit = x[order], y[order], max(radius - EPSILON, 0) ** 2
    for post_x, post_y in posts:
        near = slice(*x.searchsorted((post_x - radius, post_x + radius)))
        counts[near] += (x[near] - post_x) ** 2 + (y[near] - post_y) ** 2 < limit
    counts[order] = counts.copy()
    return counts
