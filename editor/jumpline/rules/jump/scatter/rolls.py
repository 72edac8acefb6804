"""A drop method's dice as game metres and chances, before any map."""

import itertools
import math
from collections import Counter
from collections.abc import Iterator
from functools import cached_property, lru_cache

import numpy as np

from jumpline.model.board import Board
from jumpline.model.drop_methods import DropMethod
from jumpline.model.geometry import Floats, Ints
from jumpline.model.ground import Ground
from jumpline.rules.jump.dice import FIT, Outcome, cargo_outcome
from jumpline.rules.jump.lattice import SAMPLE_SEED

ENEMY = len(Ground)  # the row of the table after those of the four grounds
_POINTS_ON_WIDEST_RING = 96
_PRIMES = [n for n in range(2, 420) if all(n % each for each in range(2, n))]  # two for each of the most men


class ScatterDice:
    """A method's dice, as metres and chances.

    `radii` are the distances that it can scatter, from the least, with their `chances`; `still` is that of none.

    `rows` holds the outcome on each face, for each ground and then for the enemy. `table` is rows × 7 chances.
    """

    def __init__(self, data: DropMethod, board: Board, force: int, cargo: bool) -> None:
        unit, scatters = data.unit_on(board), 1 - float(data.on_target)
        totals = {total: scatters * chance for total, chance in data.distance.chances.items() if total and scatters}
        self.radii, self.chances = np.array(list(totals), float) * unit, np.array(list(totals.values()))
        self.still = float(data.on_target) + scatters * data.distance.chances.get(0, 0)
        self.unit = unit
        self.spacing = data.spacing * unit
        self.drift = data.downwind[force] * unit
        self.radius = data.radius * unit
        self.one_roll = data.each == "unit"
        steps = board.cells.headings
        first = (
            steps[0] if data.directions == len(steps) else 0
        )  # with as many directions as the grid, they are its own
        self.headings = [first + 360 * n / data.directions for n in range(data.directions)] if data.directions else []
        table = data.outcomes
        faces = (table.clear, table.rough, table.deep_water, table.off_board, table.enemy)
        self.rows = [[Outcome[key.upper()] for key in row] for row in faces]
        if cargo:
            self.rows = [list(map(cargo_outcome, row)) for row in self.rows]
        self.table = np.array([np.bincount(row, minlength=len(Outcome)) / len(row) for row in self.rows])
        self.dice = sorted({len(row) for row in self.rows} - {1})  # the faces of each die that the table reads

    @property
    def farthest(self) -> float:
        return float(self.radii.max(initial=0))

    @cached_property
    def points(self) -> tuple[Floats, Floats]:
        """Landings east and south of the aim, and their chances. Rings, for any direction, are only dotted."""
        places, chances = [np.zeros((2, 1))], [np.array([self.still])]
        for radius, chance in zip(self.radii, self.chances, strict=True):
            widest = _POINTS_ON_WIDEST_RING / (3 if self.spacing else 1)  # the men of a stick fill each other's gaps
            count = max(round(widest * radius / self.farthest / max(len(self.radii) / 24, 1)), 8)
            angles = np.radians(self.headings or (np.arange(count) + 0.5) * 360 / count)
            places.append(radius * np.stack([np.sin(angles), -np.cos(angles)]))
            chances.append(np.full(len(angles), chance / len(angles)))
        possible = np.concatenate(chances) > 0
        return np.hstack(places)[:, possible], np.concatenate(chances)[possible]

    def fates(self) -> Iterator[tuple[float, Floats]]:
        """Each way in which the table's dice can fall, with its chance: 1 for each row on which a man is then fit."""
        ways = []
        for die in self.dice:
            fit = ([len(row) == die and row[face] <= Outcome.WOUNDED for row in self.rows] for face in range(die))
            ways.append([(count / die, rows) for rows, count in Counter(map(tuple, fit)).items()])
        always = [len(row) == 1 and row[0] <= Outcome.WOUNDED for row in self.rows]
        for fall in itertools.product(*ways):
            yield (
                math.prod(chance for chance, _rows in fall),
                np.any([always, *(rows for _chance, rows in fall)], axis=0).astype(np.float64),
            )


class ScatterPattern:
    """Where a squad may scatter to, from any aim.

    Points run through one man's spread, and then the next's. Men with no spacing share theirs.
    """

    def __init__(self, dice: ScatterDice, men: int) -> None:
        self._dice, self.men, (places, self._chances) = dice, men, dice.points
        self._aims = men if dice.spacing else 1
        along = np.repeat(np.arange(self._aims) * dice.spacing, len(self._chances))
        self.way = np.vstack([along, np.full(len(along), dice.drift), np.tile(places, self._aims)])
        self.expected = np.tile(self._chances, self._aims)[:, None, None] * dice.table[:ENEMY] * men / self._aims

    def sampled(self, first: int, drops: int) -> tuple[Ints, Ints]:
        luck, rolls = np.random.default_rng(SAMPLE_SEED + first), 1 if self._dice.one_roll else self.men
        # Steps of an irrational size cover the chances more evenly than random draws, over any run of drops.
        steps = np.sqrt(_PRIMES[: 2 * rolls]).reshape(2, rolls, 1)
        where, die = (luck.random((2, rolls, 1)) + steps * np.arange(drops)) % 1
        points = self._chances[:-1].cumsum().searchsorted(where)
        points = points + np.arange(self._aims)[:, None] * len(self._chances)
        fit = self._dice.table[:, FIT].sum(axis=1)
        hardiness = np.where(die < fit[Ground.ROUGH], 2, die < fit[Ground.CLEAR])
        return points, np.broadcast_to(hardiness, points.shape)


scatter_dice = lru_cache(32)(ScatterDice)
scatter_pattern = lru_cache(16)(ScatterPattern)
