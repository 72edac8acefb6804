"""Every landing is `start + s × heading + w × wind`, for a whole `s` and one of a few dozen drifts `w`.

How likely each such point is depends only on the dice, so it is worked out once for a size of squad.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from jumpline.model.geometry import Floats, direction
from jumpline.rules.jump.dice import FACES, RollTable


@dataclass(frozen=True, eq=False)
class Lattice:
    """Points are numbered `(s - 1) × drifts + w`."""

    table: RollTable
    men: int
    way: Floats  # 2 × points: metres along the line, and down the wind
    arrives: Floats  # men × length × 10 steps: the chance that he sets out from `s - step`
    expected: Floats  # points × 4 grounds × 7 outcomes: the men expected there, were that the ground

    @property
    def length(self) -> int:
        return self.men * FACES


def offsets(way: Floats, heading: float, wind: float) -> Floats:
    """Distances along the line and down the wind, as x and y."""
    return np.array([direction(heading), direction(wind)]).T @ way


@lru_cache(16)
def lattice_of(table: RollTable, men: int) -> Lattice:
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
