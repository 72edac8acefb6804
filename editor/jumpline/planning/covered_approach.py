"""The best covered approach to an objective: the way on foot that spends least in the enemy's sight.

The enemy is every other side, looking from its placed figures and from the zones of the rest. A metre in its sight
costs 1 in the open, and less in cover: half at a cover of 4. Every metre also costs a tenth of its difficulty, so a way
goes up to ten metres round to save one in sight. The very edge of dead ground costs a little, to keep a way inside it.

The footpaths are flooded once from the objective, by that price and again by length alone for the direct way. A way
from any spot is then only read back, and straightened wherever a straight line is passable and no dearer.
"""

import math
from collections.abc import Callable
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np
import shapely

from jumpline.i18n import _
from jumpline.model.entities import Objective, Side
from jumpline.model.geometry import EPSILON, Floats, Point
from jumpline.model.ground import terrain_of
from jumpline.model.view import View
from jumpline.planning.footpaths import Footpaths, lines_from
from jumpline.planning.kept_sight import kept_shade, without_latecomers
from jumpline.problems import InputError
from jumpline.progress import Progress, part_of, unwatched
from jumpline.rules.sight.watchers import eyes_of, zones_watched_from

_MOVEMENT = 0.1
_HALVING_COVER = 4
_EDGE = 0.25  # of a seen metre's price
_SAMPLES = 3  # to a step of the footpaths
_SLACK = 1.005  # by which a straight line may be dearer, since both prices are sampled


class Way(NamedTuple):
    """A way on foot. Lengths are in metres."""

    points: list[Point]
    length: float
    seen: float  # in the enemy's sight
    seen_in_cover: float  # the part of that which has cover
    seen_parts: list[list[Point]]


class Approach(NamedTuple):
    covered: Way
    direct: Way


class _Flood(NamedTuple):
    price: Callable[[Floats], Floats]  # of each of some lines
    spent: Floats
    onward: list[int]


class Approaches:
    """One side's ways to one objective, from anywhere. It is slow to make and quick to ask."""

    def __init__(self, view: View, objective: Objective, side: Side, progress: Progress = unwatched) -> None:
        view = without_latecomers(view)
        self.objective, self.side = objective, side
        self._board, self._terrain = view.board, terrain_of(view)
        enemies = [each for each in view.sides if each.id != side.id]
        self.eyes = [eye for enemy in enemies for eye in eyes_of(view, enemy, closely=True)]
        zones = [zone for enemy in enemies for zone in zones_watched_from(view, enemy)]
        self.shade = kept_shade(view, self.eyes, zones, part_of(progress, 0, 0.6))
        self._covers = np.array([max(kind.cover or 0, 0) for kind in self._terrain.types])
        self._prices = self._price_cells()
        self._paths = Footpaths(self._terrain, part_of(progress, 0.6, 0.7))
        self._goals, self._last_points = self._find_goals()
        self._covered = self._flood(self._price_lines, part_of(progress, 0.7, 0.85))
        self._direct = self._flood(_lengths_of, part_of(progress, 0.85, 1))

    def from_spot(self, start: Point) -> Approach:
        """Return the covered way and the direct one. Raises InputError if there is none."""
        if not self._board.holds(start):
            raise InputError(_("That spot is off the table."))
        if not self._terrain.passable[self._terrain.layer_at(start)]:
            raise InputError(_("Nobody can stand on that spot."))
        if math.dist(start, self.objective.at) <= self.objective.radius:
            raise InputError(_("That spot is already at “{objective}”.").format(objective=self.objective.title))
        return Approach(*(self._measure(self._read_back(flood, start)) for flood in (self._covered, self._direct)))

    def _price_cells(self) -> Floats:
        """Return the price of a metre in each cell of the shade."""
        seen, terrain = self.shade.seen, self._terrain
        layers = terrain.layers_at(*self.shade.middles()).reshape(seen.shape)
        padded = np.pad(seen, 1, "edge")
        beside = padded[:-2, 1:-1] | padded[2:, 1:-1] | padded[1:-1, :-2] | padded[1:-1, 2:]
        danger = np.maximum(seen, _EDGE * beside) / (1 + self._covers[layers] / _HALVING_COVER)
        # A way may brush a cell whose middle is barred. The footpaths keep it out of the barrier itself.
        return np.asarray(danger + _MOVEMENT * np.where(terrain.passable, terrain.difficulty, 1)[layers])

    def _price_lines(self, lines: Floats) -> Floats:
        lengths = _lengths_of(lines)
        counts = np.ceil(lengths * _SAMPLES / self._paths.step + EPSILON).astype(int)
        line = np.repeat(np.arange(len(lines)), counts)
        shares = (np.arange(len(line)) - (counts.cumsum() - counts)[line] + 0.5) / counts[line]
        x, y = (lines[line, 0] + shares[:, None] * (lines[:, 1] - lines[:, 0])[line]).T
        rows, columns = self._prices.shape
        row = (y * (rows / self._board.height)).astype(int).clip(0, rows - 1)
        column = (x * (columns / self._board.width)).astype(int).clip(0, columns - 1)
        return np.asarray(np.bincount(line, self._prices[row, column], len(lines)) * lengths / counts)

    def _find_goals(self) -> tuple[list[int], list[Point]]:
        """Return the nodes at which a way ends, and the objective's own point if it goes on to that.

        An objective that nobody can stand on is reached at the nearest ground.
        """
        paths, at = self._paths, self.objective.at
        apart = np.where(paths.is_open, np.hypot(*(paths.nodes - at).T), np.inf)
        if self.objective.radius < paths.step and self._board.holds(at) and len(beside := paths.nodes_beside(at)):
            return beside.tolist(), [at]
        within = max(self.objective.radius, apart.min() + paths.step * (apart.min() > self.objective.radius))
        return np.flatnonzero(paths.is_open & (apart <= within)).tolist(), []

    def _flood(self, price: Callable[[Floats], Floats], progress: Progress) -> _Flood:
        paths, costs = self._paths, np.zeros(len(self._goals))
        for last in self._last_points:
            costs = price(lines_from(last, paths.nodes[self._goals]))
        goals = dict(zip(self._goals, costs.tolist(), strict=True))
        return _Flood(price, *paths.flood(price(paths.nodes[paths.links]), goals, progress))

    def _read_back(self, flood: _Flood, start: Point) -> Floats:
        paths = self._paths
        beside = paths.nodes_beside(start)
        costs = flood.spent[beside] + flood.price(lines_from(start, paths.nodes[beside]))
        if not np.isfinite(costs).any():
            message = _("There is no way on foot from that spot to “{objective}”.")
            raise InputError(message.format(objective=self.objective.title))
        nodes = [int(beside[costs.argmin()])]
        while flood.onward[nodes[-1]] >= 0:
            nodes.append(flood.onward[nodes[-1]])
        return self._straighten(np.vstack([start, paths.nodes[nodes], *self._last_points]), flood.price)

    def _straighten(self, points: Floats, price: Callable[[Floats], Floats]) -> Floats:
        so_far = np.concatenate([[0], price(np.stack([points[:-1], points[1:]], axis=1)).cumsum()])
        kept = [0]
        while (here := kept[-1]) < len(points) - 1:
            lines = lines_from(points[here], points[here + 1 :])
            will_do = (price(lines) <= _SLACK * (so_far[here + 1 :] - so_far[here])) & self._paths.are_passable(lines)
            kept.append(here + 1 + int(np.flatnonzero(will_do).max(initial=0)))
        return points[kept]

    def _measure(self, points: Floats) -> Way:
        legs = (
            np.linspace(start, end, int(np.hypot(*(end - start)) * _SAMPLES / self._paths.step) + 1, endpoint=False)
            for start, end in pairwise(points)
        )
        fine = np.vstack([*legs, points[-1]])
        lengths, (x, y) = np.hypot(*np.diff(fine, axis=0).T), ((fine[:-1] + fine[1:]) / 2).T
        seen = self.shade.seen_at(x, y)
        in_cover = seen & (self._covers[self._terrain.layers_at(x, y)] > 0)
        runs = (list(run) for is_seen, run in groupby(range(len(seen)), seen.tolist().__getitem__) if is_seen)
        parts = [_as_points(fine[run[0] : run[-1] + 2]) for run in runs]
        length, in_sight, covered = (float(each.sum()) for each in (lengths, lengths[seen], lengths[in_cover]))
        return Way(_as_points(points), length, in_sight, covered, parts)


def usual_attacker(view: View, objective: Objective) -> Side | None:
    """Return the side that is looking, or else the one whose zones and units are farthest from the objective."""

    def distance(side: Side) -> float:
        zones = (zone.geometry.distance(shapely.Point(objective.at)) for zone in zones_watched_from(view, side))
        figures = (math.dist(at, objective.at) for unit in view.units if unit.side == side.id for at in unit.positions)
        return float(min((*zones, *figures), default=math.inf))

    return view.find(Side, view.view_of) or max(view.sides, key=distance, default=None)


def _lengths_of(lines: Floats) -> Floats:
    return np.asarray(np.hypot(*(lines[:, 1] - lines[:, 0]).T))


def _as_points(rows: Floats) -> list[Point]:
    return [(x, y) for x, y in rows.tolist()]
