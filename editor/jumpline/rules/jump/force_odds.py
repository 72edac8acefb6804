"""The odds of several squads that jump in order and share the enemy's soldiers.

While every sentry stays at his post, squads do not affect each other. Each one's exact odds are then those of `odds`,
and the force's counts are their convolution. One fixed sample of whole drops corrects that for captors who leave, and
who may be back at the table's edge when a late squad jumps. Each drop is walked both ways, and only the difference is
used.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce

import numpy as np

from jumpline.model.content import Content
from jumpline.model.geometry import Floats, Ints, Point
from jumpline.model.rules import clock_heading
from jumpline.rules.jump.dice import FIT, Outcome, jumping_men
from jumpline.rules.jump.lattice import JUMPS
from jumpline.rules.jump.method import Flight
from jumpline.rules.jump.methods import method_of, setting_of
from jumpline.rules.jump.shared_sentries import Aim, Drops, Stick
from jumpline.rules.jump.target import Target

_MOST_WORK = 40_000_000  # men and soldiers in all the drops


@dataclass(frozen=True, eq=False)
class ForceOdds:
    squads: Floats  # squads × 7 outcomes: the men expected
    scores: list[float]  # for each aim
    counts: list[Floats]  # for each aim, and last for all fit men: the chance that 0, 1, … n count
    guarded: bool
    simulated: bool
    estimated: bool
    averaged: bool

    @property
    def exact(self) -> bool:
        return not (self.guarded or self.estimated)

    @property
    def expected(self) -> Floats:
        return self.squads.sum(axis=0)

    @property
    def fit_count(self) -> Floats:
        return self.counts[-1]


def at_least(count: Floats) -> Floats:
    return count[::-1].cumsum()[::-1]


@lru_cache(200)
def _risk(flight: Flight, posts: tuple[Point, ...]) -> Floats:
    return flight.risk(posts)


@lru_cache(600)
def _count(flight: Flight, posts: tuple[Point, ...], target: Target | None) -> Floats:
    return flight.count(_risk(flight, posts), target)


def force_odds(
    scenario: Content, sticks: Sequence[Stick], aims: Sequence[Aim] = (), *, jumps: int = JUMPS, count: bool = True
) -> ForceOdds:
    """They jump by turn, and then as given. With `jumps` 0 captors stay at their posts; `count` asks for `counts`."""
    if scenario.wind.heading is not None or not any(method_of(scenario, squad).drifts for squad, _line in sticks):
        return _in_one_wind(scenario, sticks, aims, scenario.wind.heading or 0.0, np.arange(jumps), count)
    shares = np.arange(jumps // 12 * 12).reshape(12, -1)
    winds = [_in_one_wind(scenario, sticks, aims, clock_heading(hour), shares[hour], count) for hour in range(12)]
    return ForceOdds(
        np.mean([each.squads for each in winds], axis=0),
        np.mean([each.scores for each in winds], axis=0).tolist(),
        list(np.mean([each.counts for each in winds], axis=0)),
        any(each.guarded for each in winds),
        any(each.simulated for each in winds),
        any(each.estimated for each in winds),
        averaged=True,
    )


def _in_one_wind(
    scenario: Content, sticks: Sequence[Stick], aims: Sequence[Aim], wind: float, drops: Ints, count: bool
) -> ForceOdds:
    aims, methods = [*aims, [None] * len(sticks)], [method_of(scenario, squad) for squad, _line in sticks]
    flights, posts, risks, guarded = list[Flight](), list[tuple[Point, ...]](), list[Floats](), False
    squads, scores = np.zeros((len(sticks), len(Outcome))), np.zeros(len(aims))
    for n, ((squad, line), method) in enumerate(zip(sticks, methods, strict=True)):
        setting = setting_of(scenario, squad, line.turn, wind, (aim[n] for aim in aims))
        flight = method.flight(jumping_men(squad), line, setting)
        risk = _risk(flight, setting.posts)
        flights, posts, risks = [*flights, flight], [*posts, setting.posts], [*risks, risk]
        squads[n] = flight.landings.sum(axis=0) + risk @ flight.change
        fit = (flight.landings[:, FIT] + risk[:, None] * flight.change[:, FIT]).sum(axis=1)
        scores += [fit @ flight.counted(aim[n]) for aim in aims]
        guarded |= method.captors_leave and bool((risk > flight.estimate).any())
    counts = [
        reduce(np.convolve, (_count(flight, posts[n], aim[n]) for n, flight in enumerate(flights)))
        for aim in (aims if count else ())
    ]
    men = sum(flight.men for flight in flights)
    guarded = guarded and men > 1
    if simulated := guarded and len(drops) > 0:
        drops = drops[: _MOST_WORK // (men + max(map(len, posts)))]
        change = Drops(scenario, sticks, aims, drops, count).walked(flights, risks)
        squads, scores = squads + change.squads, scores + change.scores
        counts = [_corrected(exact, *pair) for exact, pair in zip(counts, change.counts, strict=True)]
    estimated = any(flight.estimate.any() for flight in flights)
    return ForceOdds(squads.clip(0), scores[:-1].tolist(), counts, guarded, simulated, estimated, False)


def _corrected(exact: Floats, staying: Ints, leaving: Ints) -> Floats:
    """While few drops differ, correcting the exact figures is less noisy than counting afresh."""
    before, after = (np.bincount(men, minlength=len(exact)) / len(men) for men in (staying, leaving))
    count = (exact + after - before).clip(0) if (staying != leaving).mean() < 0.25 else after
    return count / count.sum()
