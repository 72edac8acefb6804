"""The one thing that is simulated: a captor leaves with his prisoner, and so spares a later man.

The exact odds treat every sentry as always at his post, so they overcount capture. This corrects them. One fixed
sample of whole jumps is walked man by man, with a table of who is away in each (jumps × soldiers). A fit man who lands
in reach of soldiers is taken by the nearest who is still there; if all have left, he is "spared". Only the spared are
counted, and moved from captured back to fit, so every figure that no sentry touches stays exact.
"""

from typing import NamedTuple

import numpy as np

from jumpline.model.geometry import Floats, Ints
from jumpline.rules.jump.dice import Outcome
from jumpline.rules.jump.lattice import SAMPLE_SEED, Lattice, sample_of


class Spared(NamedTuple):
    """Men who land beside a post whose sentry has left, for each jump on average."""

    by_man: Floats  # men × 2: unhurt, wounded
    by_point: Floats  # lattice points × 2
    fit_count: Floats  # men + 1


def spared(
    lattice: Lattice, grounds: Ints, pairs: tuple[Ints, Ints], estimate: Floats, jumps: slice, fit_count: Floats
) -> Spared:
    """`pairs` are lattice points and the soldiers in reach of them, nearest first. `estimate` is any further risk.

    `fit_count` is exact for captors who never leave. If it is empty, none is worked out.
    """
    guards = _guards(pairs, len(grounds))
    rolls, points = (each[:, jumps] for each in sample_of(lattice))
    total, guarded = rolls.shape[1], guards[:, 0] >= 0
    outcomes = lattice.table.outcome
    is_fit, grounds = (outcomes.T <= Outcome.WOUNDED).ravel(), grounds.astype(np.int16)  # by ground, then roll
    away = np.zeros((total, guards.max() + 2), bool)
    away[:, -1] = True  # where the padding in `guards` points
    by_man, by_point = np.zeros((lattice.men, 2)), np.zeros(len(grounds) * 2)
    fit_men, spared_men = np.zeros((2, total), np.int8)
    chance = np.random.default_rng(SAMPLE_SEED + (jumps.start or 0) + 1)
    for man, (roll, point) in enumerate(zip(rolls, points, strict=True)):
        left = np.flatnonzero(guarded.take(point))
        exposed = left = left[outcomes[roll[left], grounds[point[left]]] <= Outcome.WOUNDED]
        freed: list[Ints] = []
        for nearest in guards.T:
            if not len(left):
                break
            soldier = nearest[point[left]]
            takes = ~away[left, soldier]
            away[left[takes], soldier[takes]] = True
            freed.append(left[soldier < 0])  # he has no more guards
            left = left[~takes & (soldier >= 0)]
        left = np.concatenate([left, *freed])
        outcome, stays_free = outcomes[roll[left], grounds[point[left]]], (1 - estimate[point[left]]) / total
        by_man[man] = np.bincount(outcome, stays_free, 2)
        by_point += np.bincount(point[left] * 2 + outcome, stays_free, len(by_point))
        if len(fit_count):
            fit = is_fit.take(grounds.take(point) * len(outcomes) + roll)
            if estimate.any():
                fit &= chance.random(total) >= estimate.take(point)
            spared_men[left] += fit[left]
            fit[exposed] = False
            fit_men += fit
    if len(fit_count):
        before, after = (np.bincount(men, minlength=lattice.men + 1) / total for men in (fit_men, fit_men + spared_men))
        # While few jumps spare anyone, correcting the exact figures is less noisy than counting afresh.
        fit_count = (fit_count + after - before).clip(0) if (spared_men > 0).mean() < 0.25 else after
        fit_count /= fit_count.sum()
    return Spared(by_man, by_point.reshape(-1, 2), fit_count)


def _guards(pairs: tuple[Ints, Ints], points: int) -> Ints:
    """Points × the most soldiers at any: the soldiers in reach of each, nearest first, padded with -1."""
    point, soldier = pairs
    rank = np.arange(len(point)) - np.searchsorted(point, point)
    guards = np.full((points, rank.max() + 1), -1)
    guards[point, rank] = (np.bincount(soldier) > 0).cumsum()[soldier] - 1  # numbered without gaps
    return guards
