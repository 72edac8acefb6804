"""A move on a table with no grid: one straight line, paid for by its true length.

Each cell's length of the line costs the difficulty of the ground under it, plus the penalty of the published angle
nearest to the line's. The outline joins the ends of lines a degree apart. Each line is cut wherever it meets a border
of the terrain, so its length is exact and the narrowest wall stops it.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import shapely

from jumpline.model.board import Board
from jumpline.model.geometry import EPSILON, Floats, Geometry, Point, bearing
from jumpline.model.grids import Cell
from jumpline.model.ground import Terrain
from jumpline.model.rules import Rules
from jumpline.rules.march.compass import eighths_between
from jumpline.rules.march.moves import March
from jumpline.rules.sight.cutting import borders_of, cut_into_stretches

ANGLES = range(0, 360, 45)  # the middles of the sectors, clockwise from the objective's direction
_ACROSS_A_SECTOR = np.linspace(-22.5, 22.5, 46)


class Sector(NamedTuple):
    """An eighth of a reach, in which every line pays the same penalty."""

    heading: float  # of its middle
    eighths: int  # of a turn, from the objective's direction; 0 where no penalty is paid
    penalty: float
    length: float  # along its middle
    area: shapely.Polygon


@dataclass(frozen=True)
class GridlessMove:
    """One unit's move from one point. All its lengths are in the unit of `cell`."""

    start: Point
    mp: float
    cell: float  # the length that a point buys on plain ground
    rules: Rules
    towards: float | None  # the objective's bearing, or None where no penalty is paid
    terrain: Terrain | None = None  # with none, the ground is plain and has no edge

    @classmethod
    def of(cls, march: March, start: Point) -> GridlessMove:
        """The same unit's move with no cells, from the very point at which it stands."""
        cell, goal = march.grid.board.cell, march.objective
        is_pulled = goal and math.dist(start, goal.at) > march.rules.free_radius * cell + EPSILON
        towards = bearing(start, goal.at) if goal and is_pulled else None
        return cls(start, march.mp, cell, march.rules, towards, march.grid.terrain)

    def penalty_on(self, heading: float) -> float:
        """The extra points for each cell's length on that heading."""
        return 0.0 if self.towards is None else self.rules.penalties[eighths_between(heading, self.towards)]

    def length_on(self, heading: float) -> float:
        """How far it can go on that heading."""
        return float(self._lengths(np.array([heading], float), np.array([self.penalty_on(heading)]))[0])

    def reaches(self, point: Point) -> bool:
        return math.dist(self.start, point) <= self.length_on(bearing(self.start, point)) + EPSILON

    @cached_property
    def sectors(self) -> list[Sector]:
        """The reach, clockwise from the sector that faces the objective."""
        middles = np.array(ANGLES, float) + (self.towards or 0)
        penalties = [self.penalty_on(middle) for middle in middles.tolist()]
        headings = middles[:, None] + np.append(_ACROSS_A_SECTOR, 0)
        lengths = self._lengths(headings.ravel(), np.repeat(penalties, headings.shape[1])).reshape(headings.shape)
        ends = self.start + _ways(headings) * lengths[..., None]
        return [
            Sector(
                float(middles[n] % 360),
                0 if self.towards is None else eighths_between(angle, 0),
                penalties[n],
                float(lengths[n, -1]),
                shapely.Polygon([self.start, *ends[n, :-1]]),
            )
            for n, angle in enumerate(ANGLES)
        ]

    @cached_property
    def outline(self) -> Geometry:
        """All that it can reach."""
        return shapely.Polygon([end for each in self.sectors for end in each.area.exterior.coords[1:-1]])

    def _lengths(self, headings: Floats, penalties: Floats) -> Floats:
        purse = self.mp * self.cell
        if self.terrain is None:
            return purse / (1 + penalties)
        ways, board = _ways(headings), self.terrain.board
        cheapest = self.terrain.difficulty[self.terrain.passable].min(initial=1)
        farthest = np.minimum(purse / (cheapest + penalties), math.hypot(board.width, board.height))
        line, near, far = cut_into_stretches(self._borders(self.terrain, farthest.max()), self.start, ways, farthest)
        x, y = (self.start + ways[line] * ((near + far) / 2)[:, None]).T
        layers = self.terrain.layers_at(x, y)
        rates = np.where(self.terrain.passable[layers], self.terrain.difficulty[layers], math.inf)
        first = line.searchsorted(line)  # of the stretches of each one's line

        def sum_before(values: Floats) -> Floats:
            """For each stretch, the sum over the earlier ones of its line."""
            sums = np.cumsum(values) - values
            return sums - sums[first]

        # Ground that cannot be entered can still be left, as if it were plain.
        rates[np.isinf(rates) & (sum_before(np.isfinite(rates).astype(float)) == 0)] = 1
        is_barred = np.isinf(rates) | ~board.holds_each(x, y)
        rates = np.where(is_barred, 1, rates) + penalties[line]
        gone = ((purse - sum_before(rates * (far - near))) / rates).clip(0, far - near)
        gone[is_barred | (sum_before(is_barred.astype(float)) > 0)] = 0
        return np.bincount(line, gone, len(headings)).astype(float)

    def _borders(self, terrain: Terrain, within: float) -> Floats:
        x, y = self.start
        near = terrain.touching(x - within, y - within, x + within, y + within)
        edge = shapely.box(0, 0, terrain.board.width, terrain.board.height)
        return borders_of([edge, *(terrain.shapes[index].geometry for index in near)])


def cells_on_the_line(board: Board, start: Point, end: Point) -> list[Cell]:
    """The cells that a straight move passes, from its first to its last, by which to warn of the enemy."""
    first = board.cell_at(start)
    return [first, *board.cells.steps_to(first, board.cell_at(end))]


def _ways(headings: Floats) -> Floats:
    radians = np.radians(headings)
    return np.stack([np.sin(radians), -np.cos(radians)], axis=-1)
