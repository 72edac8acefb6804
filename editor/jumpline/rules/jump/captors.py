"""The one thing that is simulated: a captor leaves with his prisoner, and so spares a later man.

The exact odds treat every sentry as always at his post, so they overcount capture. This corrects them. One fixed
sample of whole jumps is walked man by man, under a `Watch`. A fit man who lands in reach of soldiers who have all left
is "spared". Only the spared are counted, and moved from captured back to fit, so every figure that no sentry touches
stays exact.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from jumpline.model.geometry import Floats, Ints
from jumpline.rules.jump.capture import NOBODY, Watch, guard_table
from jumpline.rules.jump.dice import Outcome
from jumpline.rules.jump.lattice import SAMPLE_SEED, Lattice, sample_of


class Spared(NamedTuple):
    """Men who land beside a post whose sentry has left, for each jump on average."""

    by_man: Floats  # men × 2: unhurt, wounded
    by_point: Floats  # lattice points × 2
    fit_count: Floats  # men + 1


def simulate_spared(
    lattice: Lattice, grounds: Ints, pairs: tuple[Ints, Ints], estimate: Floats, jumps: slice, fit_count: Floats
) -> Spared:
    """Walks those jumps of the lattice's sample, and counts the men who are spared.

    `pairs` are lattice points and soldiers, as from `pairs_in_reach`. `estimate` is any further risk at each point.
    `fit_count` is exact for captors who never leave. If it is empty, none is worked out.
    """
    near_point, near_soldier = pairs
    without_gaps = (np.bincount(near_soldier) > 0).cumsum() - 1  # soldiers who reach nothing need no place in the watch
    guards = guard_table(near_point, without_gaps[near_soldier], len(grounds), lattice.men)
    is_guarded = guards[0] != NOBODY
    rolls, points = (each[:, jumps] for each in sample_of(lattice))
    total = rolls.shape[1]
    watch = Watch(total, int(guards.max()) + 1)
    outcomes = lattice.table.outcome
    is_fit = (outcomes.T <= Outcome.WOUNDED).ravel()  # by ground, then roll
    grounds = grounds.astype(np.int16)
    by_man, by_point = np.zeros((lattice.men, 2)), np.zeros(len(grounds) * 2)
    fit_men, spared_men = np.zeros((2, total), np.int8)
    luck = np.random.default_rng(SAMPLE_SEED + (jumps.start or 0) + 1)
    for man, (roll, point) in enumerate(zip(rolls, points, strict=True)):
        exposed = np.flatnonzero(is_guarded.take(point))
        exposed = exposed[outcomes[roll[exposed], grounds[point[exposed]]] <= Outcome.WOUNDED]
        spared = exposed[watch.take_prisoners(exposed, point.take(exposed), guards) == NOBODY]
        outcome = outcomes[roll[spared], grounds[point[spared]]]
        stays_free = (1 - estimate[point[spared]]) / total
        by_man[man] = np.bincount(outcome, stays_free, 2)
        by_point += np.bincount(point[spared] * 2 + outcome, stays_free, len(by_point))
        if len(fit_count):
            fit = is_fit.take(grounds.take(point) * len(outcomes) + roll)
            if estimate.any():
                fit &= luck.random(total) >= estimate.take(point)
            spared_men[spared] += fit[spared]
            fit[exposed] = False
            fit_men += fit
    if len(fit_count):
        fit_count = correct_count(fit_count, fit_men, fit_men + spared_men)
    return Spared(by_man, by_point.reshape(-1, 2), fit_count)


def correct_count(exact: Floats, staying: NDArray[np.integer], leaving: NDArray[np.integer]) -> Floats:
    """The chance of 0, 1, … n men once captors leave, from the `exact` chances while they stay.

    `staying` and `leaving` are the men of each simulated drop, walked both ways.
    """
    before, after = (np.bincount(men, minlength=len(exact)) / len(men) for men in (staying, leaving))
    # While few drops differ, correcting the exact figures is less noisy than counting afresh.
    count = (exact + after - before).clip(0) if (staying != leaving).mean() < 0.25 else after
    return count / count.sum()
