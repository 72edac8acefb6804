"""Which landings count towards a score."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import numpy as np

from jumpline.model import measures
from jumpline.model.board import Board
from jumpline.model.content import Content
from jumpline.model.geometry import DIGITS, EPSILON, Bounds, Flags, Floats, Point, square_round
from jumpline.model.ground import Terrain, terrain_of
from jumpline.rules.jump.walking import WalkingCosts

DEFAULT_WITHIN = 30.0
Measure = Literal["straight", "walk"]


def usual_within(board: Board) -> float:
    """The distance that the window offers at first: the default, made a round figure if it is shown in inches."""
    if board.table_unit != "in":
        return DEFAULT_WITHIN
    inches = measures.parse_number(measures.length_figure(board, DEFAULT_WITHIN))
    return round(inches / board.on_table(1), DIGITS) or DEFAULT_WITHIN


@dataclass(frozen=True)
class Target:
    """Only men who land at most `within` metres from `at` count: on foot over the `terrain`, if that is given."""

    at: Point
    within: float
    terrain: Terrain | None = None

    @classmethod
    def of(cls, scenario: Content, at: Point, within: float, by: Measure) -> "Target":
        """The target round a point, measured straight or on foot over the scenario's terrain."""
        return cls(at, within, terrain_of(scenario) if by == "walk" else None)

    def holds(self, x: Floats, y: Floats) -> Flags:
        """Whether a man counts at each of those landings."""
        if self.terrain:
            return _walking(self.terrain, self.at, self.within).at(x, y) <= self.within + EPSILON
        return np.hypot(x - self.at[0], y - self.at[1]) <= self.within + EPSILON

    @property
    def bounds(self) -> Bounds:
        if self.terrain:
            walk = _walking(self.terrain, self.at, self.within)
            return walk.xs[0], walk.ys[0], walk.xs[-1], walk.ys[-1]
        return square_round(self.at, self.within)

    def outlines(self) -> list[Floats]:
        """The rings round the area that counts."""
        if not self.terrain:
            angles = np.linspace(0, 2 * np.pi, 97)
            return [self.at + self.within * np.stack([np.cos(angles), np.sin(angles)], 1)]
        from contourpy import LineType, contour_generator

        walk = _walking(self.terrain, self.at, self.within)
        xs, ys = (np.pad(each, 1, "edge") for each in (walk.xs, walk.ys))
        too_far = 2 * self.within + 1  # a border of this closes the rings
        costs = np.pad(np.minimum(walk.costs, too_far), 1, constant_values=too_far)
        tracer = contour_generator(xs, ys, costs, line_type=LineType.Separate)
        return [np.asarray(ring) for ring in tracer.lines(self.within)]


_walking = lru_cache(40)(WalkingCosts)
