"""The game for a chance where both sides spread over too many choices for the odds engine, as against most scatters.

No sentry leaves his post, so squads do not affect each other, and `Exposure` gives each one's share of men who count,
for all pairs of choices at once. A squad on one roll is taken to arrive whole or not at all, and any other man by man,
each with that share as his chance. That is exact for a squad with one aim point. The distribution of the force's sum
is then the product of the squads' Fourier transforms. Replies are the duel's, and also new pairings of the squads'
lines, since two gliders that share an aim point have the same average as two that do not, but another chance.
"""

import random
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from jumpline.model.geometry import Floats
from jumpline.planning.duel import Duel
from jumpline.planning.duel_table import DuelTable
from jumpline.planning.exposure import Exposure
from jumpline.planning.line_arrays import as_array
from jumpline.planning.matchup import Lines, Matchup, Posts
from jumpline.planning.matrix_game import spread_mixes
from jumpline.planning.mixes import Mix, choices_of, drawn_from, mix_of, weights_among
from jumpline.progress import Progress, part_of

_MOST_ROUNDS, _MOST_SPOTS = 8, 3000
_PAIRINGS = 150  # offered in each round


def solve_widely(duel: Duel, table: DuelTable, need: int, close: float, progress: Progress) -> Duel:
    """A duel whose mixes are played for the chance that `need` men count. Its figures are chances, and rough."""
    luck = random.Random(0)
    rows, columns = list(table.plans), list(table.deployments)
    plans, deployments = duel.plans, duel.deployments
    found = []
    for done in range(_MOST_ROUNDS):
        table.add(deployments=choices_of(deployments))
        rows = list(dict.fromkeys([*rows, *table.find_plans(deployments), *_pairings(plans, luck)]))
        columns = list(dict.fromkeys([*columns, *table.find_posts(plans, polish=1)]))
        step = part_of(progress, done / _MOST_ROUNDS, (done + 1) / _MOST_ROUNDS)
        chances = chance_table(duel.question, need, rows, columns, step)
        row_weights, column_weights = weights_among(plans, rows), weights_among(deployments, columns)
        by_posts, high = row_weights @ chances, (chances @ column_weights).max()
        value = float(np.dot(by_posts, column_weights))
        found.append(Duel(duel.question, plans, deployments, value, by_posts.min(), high))
        if high - by_posts.min() <= close:
            break
        row_weights, column_weights = spread_mixes(chances)
        plans, deployments = mix_of(row_weights, rows), mix_of(column_weights, columns)
    return min(found, key=lambda each: each.high - each.low)


def _pairings(plans: Mix[Lines], luck: random.Random) -> list[Lines]:
    """Plans in which each squad's line is drawn from the mix by itself."""
    squads = range(len(plans[0][1]))
    return [tuple(drawn_from(plans, luck)[squad] for squad in squads) for _each in range(_PAIRINGS)]


def chance_table(
    question: Matchup, need: int, plans: Sequence[Lines], deployments: Sequence[Posts], progress: Progress
) -> Floats:
    """Plans × deployments: the chance that at least `need` men count."""
    shares = [_shares(question, squad, plans, deployments) for squad in range(len(question.squads))]
    # Counting in lots of men that always arrive together keeps the transform short.
    lots = [
        squad.figure_count if each.one_roll else 1
        for squad, each in zip(question.squads, question.methods, strict=True)
    ]
    lot = int(np.gcd.reduce(lots))
    counts = np.arange(question.men // lot + 1)
    enough = np.fft.rfft(counts * lot >= need) / len(counts)
    enough[1 : (len(counts) + 1) // 2] *= 2  # for the terms that mirror these
    chances = np.zeros((len(plans), len(deployments)))
    for term, weight in enumerate(enough):
        progress(term / len(enough))
        product = np.full(chances.shape, weight, np.complex64)
        for squad, share, men in zip(question.squads, shares, lots, strict=True):
            turn = np.complex64(np.exp(2j * np.pi * term * (men // lot) / len(counts)))
            product *= (1 + share * (turn - 1)) ** (squad.figure_count // men)
        chances += product.real
    return chances.clip(0, 1)


def _shares(question: Matchup, squad: int, plans: Sequence[Lines], deployments: Sequence[Posts]) -> NDArray[np.float32]:
    """Plans × deployments: the share of one squad's men who are expected to count."""
    lines, row = np.unique(as_array(each[squad] for each in plans), axis=0, return_inverse=True)
    exposure = Exposure(question, squad, lines, _MOST_SPOTS)
    covers = np.array([exposure.covered_by(posts) for posts in deployments], np.float32)
    men = exposure.base[:, None] - exposure.stakes @ covers.T
    return (men / question.squads[squad].figure_count).clip(0, 1).astype(np.float32)[row.ravel()]
