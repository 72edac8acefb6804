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
from typing import NamedTuple

import numpy as np

from jumpline.model.content import Content
from jumpline.model.geometry import Floats, Ints, Point
from jumpline.model.rules import clock_heading
from jumpline.rules.jump.captors import correct_count
from jumpline.rules.jump.criteria import Criterion
from jumpline.rules.jump.dice import FIT, Outcome, jumping_men
from jumpline.rules.jump.lattice import JUMPS
from jumpline.rules.jump.method import Flight
from jumpline.rules.jump.methods import method_of, setting_of
from jumpline.rules.jump.shared_sentries import Aim, SampledDrops, Stick

_MOST_WORK = 40_000_000  # men and soldiers in all the drops


@dataclass(frozen=True, eq=False)
class ForceOdds:
    squads: Floats  # squads × 7 outcomes: the men expected
    scores: list[float]  # for each aim
    counts: list[Floats]  # for each aim, and last for all fit men: the chance that 0, 1, … n count
    guarded: bool  # this and the next three are as in `Odds`
    simulated: bool
    estimated: bool
    averaged: bool

    @property
    def exact(self) -> bool:
        """Whether no figure is simulated or estimated."""
        return not (self.guarded or self.estimated)

    @property
    def expected(self) -> Floats:
        """The men expected of the whole force, by outcome."""
        return self.squads.sum(axis=0)

    @property
    def fit_count(self) -> Floats:
        """The chance of 0, 1, … n fit men, wherever they land."""
        return self.counts[-1]


class _Flown(NamedTuple):
    """One squad on its line, while every sentry stays at his post."""

    flight: Flight
    posts: tuple[Point, ...]
    risk: Floats
    guarded: bool  # a soldier in reach would leave with his prisoner


def at_least(count: Floats) -> Floats:
    """The chance of at least 0, 1, … n, from the chance of exactly so many."""
    return count[::-1].cumsum()[::-1]


@lru_cache(200)
def _risk(flight: Flight, posts: tuple[Point, ...]) -> Floats:
    return flight.risk(posts)


@lru_cache(600)
def _count(flight: Flight, posts: tuple[Point, ...], target: Criterion | None) -> Floats:
    return flight.count(_risk(flight, posts), target)


def force_odds(
    scenario: Content, sticks: Sequence[Stick], aims: Sequence[Aim] = (), *, jumps: int = JUMPS, count: bool = True
) -> ForceOdds:
    """The odds of squads that jump by turn, and then in the order given.

    With `jumps` 0 captors stay at their posts. Without `count`, `counts` is empty.
    """
    if scenario.wind.heading is not None or not any(method_of(scenario, squad).drifts for squad, _line in sticks):
        return _odds_in_one_wind(scenario, sticks, aims, scenario.wind.heading or 0.0, np.arange(jumps), count)
    shares = np.arange(jumps // 12 * 12).reshape(12, -1)
    winds = [_odds_in_one_wind(scenario, sticks, aims, clock_heading(hour), shares[hour], count) for hour in range(12)]
    return ForceOdds(
        np.mean([each.squads for each in winds], axis=0),
        np.mean([each.scores for each in winds], axis=0).tolist(),
        list(np.mean([each.counts for each in winds], axis=0)),
        any(each.guarded for each in winds),
        any(each.simulated for each in winds),
        any(each.estimated for each in winds),
        averaged=True,
    )


def _fly(scenario: Content, stick: Stick, wind: float, targets: Sequence[Criterion | None]) -> _Flown:
    squad, line = stick
    method = method_of(scenario, squad)
    setting = setting_of(scenario, squad, squad.due, wind, targets)
    flight = method.flight(jumping_men(squad), line, setting)
    risk = _risk(flight, setting.posts)
    return _Flown(flight, setting.posts, risk, method.captors_leave and bool((risk > flight.estimate).any()))


def _exact_odds(flown: Sequence[_Flown], aims: Sequence[Aim], count: bool) -> tuple[Floats, Floats, list[Floats]]:
    """The `squads`, `scores` and `counts` of `ForceOdds`, were no captor to leave."""
    squads, scores = np.zeros((len(flown), len(Outcome))), np.zeros(len(aims))
    for n, (flight, _posts, risk, _guarded) in enumerate(flown):
        squads[n] = flight.landings.sum(axis=0) + risk @ flight.change
        fit = (flight.landings[:, FIT] + risk[:, None] * flight.change[:, FIT]).sum(axis=1)
        scores += [fit @ flight.counted(aim[n]) for aim in aims]
    counts = []
    if count:
        for aim in aims:
            by_squad = (_count(each.flight, each.posts, aim[n]) for n, each in enumerate(flown))
            counts.append(reduce(np.convolve, by_squad))
    return squads, scores, counts


def _odds_in_one_wind(
    scenario: Content, sticks: Sequence[Stick], aims: Sequence[Aim], wind: float, drops: Ints, count: bool
) -> ForceOdds:
    aims = [*aims, [None] * len(sticks)]  # the last counts every fit man
    flown = [_fly(scenario, stick, wind, [aim[n] for aim in aims]) for n, stick in enumerate(sticks)]
    squads, scores, counts = _exact_odds(flown, aims, count)
    flights = [each.flight for each in flown]
    men = sum(flight.men for flight in flights)
    guarded = men > 1 and any(each.guarded for each in flown)
    simulated = guarded and len(drops) > 0
    if simulated:
        drops = drops[: _MOST_WORK // (men + max(len(each.posts) for each in flown))]
        change = SampledDrops(scenario, sticks, aims, drops, count).walk(flights, [each.risk for each in flown])
        squads, scores = squads + change.squads, scores + change.scores
        counts = [correct_count(exact, *pair) for exact, pair in zip(counts, change.counts, strict=True)]
    estimated = any(flight.estimate.any() for flight in flights)
    return ForceOdds(squads.clip(0), scores[:-1].tolist(), counts, guarded, simulated, estimated, averaged=False)
