"""The capture rule: who can take a paratrooper prisoner, from how far, which soldier does, and when he is back.

The resolution of a jump, the odds and the planners all call these. The planners' two forms on bits cannot call
`take_prisoners`, and a test holds each to the rule instead; docs/methods.md lists them.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from jumpline.model.board import Board
from jumpline.model.content import Content
from jumpline.model.entities import Unit
from jumpline.model.geometry import EPSILON, Flags, Floats, Ints, Point
from jumpline.model.played import is_removed
from jumpline.rules.jump.dice import AWAY_TURNS
from jumpline.rules.jump.standing_place import nearest_edge

NOBODY = -1  # in place of a soldier's number


class Soldier(NamedTuple):
    unit: Unit
    figure: int  # from 0
    at: Point


class Return(NamedTuple):
    """When and where a captor or a stray comes back to the table."""

    turn: int
    at: Point


def enemy_units(scenario: Content, side: str | None, turn: int) -> list[Unit]:
    """The units whose soldiers can capture a man of `side` on that turn, whether or not they are placed."""
    others = (unit for unit in scenario.units if unit.side != side and not unit.cargo)
    return [unit for unit in others if unit.due <= turn and not unit.jumps]


def soldiers(scenario: Content, side: str | None, turn: int) -> list[Soldier]:
    """The enemies of `side` whose positions the scenario holds, in file order."""
    return [
        Soldier(unit, figure, at)
        for unit in enemy_units(scenario, side, turn)
        for figure, at in enumerate(unit.positions)
        if not is_removed(scenario, unit, figure)
    ]


def is_in_reach(squared_distances: NDArray[Any], radius: float) -> Flags:
    """Whether a soldier so far away can take a man: he must be *less than* the radius from him, to a micrometre."""
    return squared_distances < max(radius - EPSILON, 0) ** 2


def pairs_in_reach(x: Floats, y: Floats, posts: Sequence[Point], radius: float) -> tuple[Ints, Ints]:
    """Each landing with each post in reach of it, as two arrays of indices.

    They are sorted by landing, and then by who has first claim on the man: the nearest, and of those the first.
    """
    at = np.array(posts, float).reshape(-1, 2)
    if not len(at):
        return np.zeros(0, np.int64), np.zeros(0, np.int64)
    # Only the landings in a post's own strip, from west to east, are measured.
    order = np.argsort(x)
    first, last = np.searchsorted(x, (at[:, 0] - radius, at[:, 0] + radius), sorter=order)
    in_strip = last - first
    post = np.repeat(np.arange(len(at)), in_strip)
    landing = order[np.arange(len(post)) + (last - in_strip.cumsum())[post]]
    squares = (x[landing] - at[post, 0]) ** 2 + (y[landing] - at[post, 1]) ** 2
    near = np.flatnonzero(is_in_reach(squares, radius))
    # One key, of landing and micrometres. The pairs are already in the order of their posts, which settles ties.
    micrometres = np.rint(np.sqrt(squares[near]) / EPSILON).astype(np.int64)
    near = near[np.argsort(landing[near] << 32 | micrometres, kind="stable")]
    return landing[near], post[near]


def count_in_reach(x: Floats, y: Floats, posts: Sequence[Point], radius: float) -> Ints:
    """How many posts are in reach of each landing. Unlike `pairs_in_reach`, it takes no more memory when many are."""
    order = np.argsort(x)
    x, y = x[order], y[order]
    counts = np.zeros(len(x), np.int64)
    for post_x, post_y in posts:
        strip = slice(*x.searchsorted((post_x - radius, post_x + radius)))
        counts[strip] += is_in_reach((x[strip] - post_x) ** 2 + (y[strip] - post_y) ** 2, radius)
    counts[order] = counts.copy()
    return counts


def captor(landing: Point, present: Sequence[Soldier], radius: float) -> Soldier | None:
    """The soldier who takes a man who lands there, if any does."""
    x, y = np.array([landing], float).T
    _landings, posts = pairs_in_reach(x, y, [each.at for each in present], radius)
    return present[posts[0]] if len(posts) else None


def captor_return(board: Board, post: Point, turn: int) -> Return:
    """When and where a soldier comes back, who leaves that post with a prisoner on that turn."""
    return Return(turn + AWAY_TURNS, nearest_edge(board, post))


def guard_table(landing: Ints, soldier: Ints, landings: int, most: int) -> Ints:
    """The pairs of `pairs_in_reach` as ranks × landings: each landing's first `most` soldiers, padded with NOBODY."""
    rank = np.arange(len(landing)) - np.searchsorted(landing, landing)
    kept = rank < most
    guards = np.full((rank[kept].max(initial=0) + 1, landings), NOBODY)
    guards[rank[kept], landing[kept]] = soldier[kept]
    return guards


class Watch:
    """Which soldiers are at their posts, in each of many drops that are walked side by side, man by man."""

    def __init__(self, drops: int, soldiers: int) -> None:
        self.present = np.ones((drops, soldiers + 1), bool)
        self.present[:, NOBODY] = False

    def take_prisoners(self, drops: Ints, landings: Ints, guards: Ints, *, captors_leave: bool = True) -> Ints:
        """One man lands in each of these drops. Returns his captor, the first of his guards who is present, or NOBODY.

        `guards` is a `guard_table`, and `landings` are its columns.
        """
        captors = np.full(len(drops), NOBODY)
        # A flat index is much the quicker. By it NOBODY is the last column of the row before, which is as empty.
        present, rows = self.present.ravel(), drops * self.present.shape[1]
        free = np.arange(len(drops))
        for rank in guards:
            soldier = rank.take(landings)
            cells = rows + soldier
            takes = present.take(cells)
            taken = np.flatnonzero(takes)
            captors[free.take(taken)] = soldier.take(taken)
            if captors_leave:
                present[cells.take(taken)] = False
            left = np.flatnonzero(~takes & (soldier != NOBODY))
            if not len(left):
                break
            free, rows, landings = free.take(left), rows.take(left), landings.take(left)
        return captors
