"""Every landing is `start + s × heading + w × wind`, for a whole `s` and one of a few dozen drifts `w`.

How likely each such point is depends only on the dice, so it is worked out once for a size of squad.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from jumpline.model.geometry import Floats, Ints, direction
from jumpline.model.ground import Ground
from jumpline.rules.jump.dice import ALL_DICE, FACES, FIT, Outcome, RollTable

JUMPS = 300_000  # 1.96 × √(¼ / JUMPS) = 0.0018, the widest that a 95% interval can be
SAMPLE_SEED = 1944


@dataclass(frozen=True, eq=False)
class Lattice:
    """Every landing of a squad of one size, and its chance. Points are numbered `(s - 1) × drifts + w`."""

    table: RollTable
    men: int
    way: Floats  # 2 × points: metres along the line, and down the wind
    arrives: Floats  # men × length × 10 steps: the chance that he sets out from `s - step`
    expected: Floats  # points × 4 grounds × 7 outcomes: the men expected there, were that the ground

    @property
    def length(self) -> int:
        """The most metres along the line that the last man can reach."""
        return self.men * FACES

    def sampled(self, first: int, drops: int) -> tuple[Ints, Ints]:
        """So many jumps of the fixed sample, as `Pattern.sampled` describes them."""
        rolls, points = (each[:, first : first + drops] for each in sample_of(self))
        hardiness = (self.table.outcome[:, : Ground.DEEP_WATER] <= Outcome.WOUNDED).sum(axis=1)
        return points, hardiness[rolls]


def offsets(way: Floats, heading: float, wind: float) -> Floats:
    """Distances along the line and down the wind, and perhaps east and south, as x and y."""
    return np.array([direction(heading), direction(wind), (1, 0), (0, 1)][: len(way)]).T @ way


@lru_cache(16)
def lattice_of(table: RollTable, men: int) -> Lattice:
    """The lattice of a squad of so many men."""
    length = men * FACES
    arrives = np.zeros((men, length, FACES))
    stands = np.zeros(length + 1)
    stands[0] = 1
    for man in range(men):
        for step in range(1, FACES + 1):
            arrives[man, step - 1 :, step - 1] = stands[: length - step + 1]
        stands = np.concatenate([[0], arrives[man].sum(axis=1) / FACES])
    expected = np.einsum("sd,dwgo->swgo", arrives.sum(axis=0), table.chances)
    way = np.stack(np.meshgrid(np.arange(1.0, length + 1), table.drifts, indexing="ij")).reshape(2, -1)
    return Lattice(table, men, way, arrives, expected.reshape(-1, *expected.shape[2:]).copy())


@lru_cache(4)
def sample_of(lattice: Lattice) -> tuple[Ints, Ints]:
    """The fixed sample of jumps: rolls and lattice points, each men × JUMPS.

    Every line meets the same dice, so lines compare without noise.
    """
    table = lattice.table
    rolls = np.random.default_rng(SAMPLE_SEED).integers(len(ALL_DICE), size=(lattice.men, JUMPS), dtype=np.int16)
    points = np.empty(rolls.shape, np.int32)
    along = np.full(JUMPS, -len(table.drifts), np.int32)
    steps = (table.step * len(table.drifts)).astype(np.int32)
    drifts = table.drift.astype(np.int32)
    for man, roll in enumerate(each.astype(np.intp) for each in rolls):
        along += steps.take(roll)
        np.add(along, drifts.take(roll), out=points[man])
    return rolls, points  # type: ignore[return-value]


def by_step(lattice: Lattice, grounds: Ints, risk: Floats) -> Floats:
    """By s, step and outcome: the chance that a man who sets out from `s - step` rolls that step and ends so."""
    chances = lattice.table.chances.transpose(1, 2, 0, 3).reshape(-1, FACES * len(Outcome))
    where = np.zeros((2, len(grounds) * len(Ground)))
    where[:, np.arange(len(grounds)) * len(Ground) + grounds] = 1 - risk, risk
    free, at_risk = (where.reshape(2, lattice.length, -1) @ chances).reshape(2, lattice.length, FACES, len(Outcome))
    free[:, :, Outcome.CAPTURED] = at_risk[:, :, FIT].sum(axis=2)  # only a fit man can be taken
    at_risk[:, :, FIT] = 0
    return free + at_risk


def fit_count_of(lattice: Lattice, fit: Floats) -> Floats:
    """The chance of 0, 1, … n fit men, where `fit` is the fit outcomes of `by_step`, summed.

    It follows, man by man, the chance of each pair of (the point reached on the line, the fit men so far).
    """
    arrives = np.arange(1, lattice.length + 1)[:, None]
    sets_out = arrives - np.arange(1, FACES + 1) + FACES  # the first rows are padding, before the start
    moves = np.stack([(1 / FACES - fit).clip(0), fit], 1)
    state = np.zeros((FACES + lattice.length + 1, lattice.men + 1))
    state[FACES, 0] = 1
    for far in range(FACES, lattice.length + 1, FACES):
        unfit_and_fit = moves[:far] @ state.take(sets_out[:far], axis=0)
        state[FACES] = 0  # nobody is at the start any longer
        reached = state[FACES + 1 :][:far]
        reached[:] = unfit_and_fit[:, 0]
        reached[:, 1:] += unfit_and_fit[:, 1, :-1]
    return state.sum(axis=0)
