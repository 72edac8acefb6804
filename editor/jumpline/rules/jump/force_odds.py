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
from typing import NamedTuple, TypeAlias

import numpy as np

from jumpline.model.content import Content
from jumpline.model.entities import JumpLine, Unit
from jumpline.model.geometry import Flags, Floats, Ints, Point
from jumpline.model.ground import Terrain, terrain_of
from jumpline.model.rules import clock_heading
from jumpline.rules.jump.captors import JUMPS, sample_of
from jumpline.rules.jump.dice import AWAY_TURNS, FIT, Outcome
from jumpline.rules.jump.enemy import count_in_reach, enemy_units, in_reach, soldiers
from jumpline.rules.jump.lattice import Lattice, offsets
from jumpline.rules.jump.odds import by_step, fit_count_of, squad_lattice
from jumpline.rules.jump.resolution import nearest_edge
from jumpline.rules.jump.target import Target
from jumpline.rules.jump.unseen_enemy import Crowds, crowds_of, risk_among

Stick: TypeAlias = tuple[Unit, JumpLine]
Aim: TypeAlias = Sequence[Target | None]  # for each squad, where its men count; None is anywhere

_APART = 99_991  # each squad starts so much farther into the sample, so that no two roll alike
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


class Flight:
    """One squad's possible landings, and what is known of them before any soldier is posted."""

    def __init__(self, terrain: Terrain, lattice: Lattice, line: JumpLine, wind: float, crowds: Crowds) -> None:
        self.lattice, self.turn = lattice, line.turn
        self.x, self.y = offsets(lattice.way, line.heading, wind) + np.array(line.start)[:, None]
        self.grounds = terrain.grounds_at(self.x, self.y)
        self.landings = lattice.expected[np.arange(len(self.x)), self.grounds]
        self.fit = self.landings[:, FIT].sum(axis=1)
        self.alive, self.estimate = np.flatnonzero(self.fit), np.zeros(len(self.x))
        self.estimate[self.alive] = risk_among(crowds, self.x[self.alive], self.y[self.alive])
        self._counted: dict[Target | None, Flags] = {None: np.ones(len(self.x), bool)}

    def counted(self, target: Target | None) -> Flags:
        if target not in self._counted and target:
            self._counted[target] = target.holds(self.x, self.y)
        return self._counted[target]


_flight = lru_cache(200)(Flight)


def flight_of(scenario: Content, squad: Unit, line: JumpLine, wind: float) -> Flight:
    unseen = [unit for unit in enemy_units(scenario, squad.side, line.turn) if not unit.positions]
    return _flight(terrain_of(scenario), squad_lattice(scenario, squad), line, wind, crowds_of(scenario, unseen))


@lru_cache(200)
def _risk(flight: Flight, posts: tuple[Point, ...], radius: float) -> Floats:
    risk = flight.estimate.copy()
    risk[flight.alive[count_in_reach(flight.x[flight.alive], flight.y[flight.alive], posts, radius) > 0]] = 1
    return risk


@lru_cache(600)
def _count(flight: Flight, posts: tuple[Point, ...], radius: float, target: Target | None) -> Floats:
    steps = by_step(flight.lattice, flight.grounds, np.where(flight.counted(target), _risk(flight, posts, radius), 1))
    return fit_count_of(flight.lattice, steps[:, :, FIT].sum(axis=2))


def force_odds(
    scenario: Content, sticks: Sequence[Stick], aims: Sequence[Aim] = (), *, jumps: int = JUMPS, count: bool = True
) -> ForceOdds:
    """They jump by turn, and then as given. With `jumps` 0 captors stay at their posts; `count` asks for `counts`."""
    if (wind := scenario.wind.heading) is not None:
        return _in_one_wind(scenario, sticks, aims, wind, np.arange(jumps), count)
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
    radius, aims = scenario.rules.capture_radius, [*aims, [None] * len(sticks)]
    flights = [flight_of(scenario, squad, line, wind) for squad, line in sticks]
    posts = [tuple(each.at for each in soldiers(scenario, squad.side, line.turn)) for squad, line in sticks]
    risks = [_risk(flight, each, radius) for flight, each in zip(flights, posts, strict=True)]
    squads = np.array([flight.landings.sum(axis=0) for flight in flights])
    taken = np.array([risk @ flight.landings[:, FIT] for flight, risk in zip(flights, risks, strict=True)])
    scores = np.array(
        [
            sum(((1 - risks[n]) * flight.fit) @ flight.counted(aim[n]) for n, flight in enumerate(flights))
            for aim in aims
        ]
    )
    counts = [
        reduce(np.convolve, (_count(flight, posts[n], radius, aim[n]) for n, flight in enumerate(flights)))
        for aim in (aims if count else ())
    ]
    men = sum(flight.lattice.men for flight in flights)
    guarded = men > 1 and any((risk > flight.estimate).any() for flight, risk in zip(flights, risks, strict=True))
    if simulated := guarded and len(drops) > 0:
        drops = drops[: _MOST_WORK // (men + max(map(len, posts)))]
        change = _Drops(scenario, sticks, aims, drops, count).walked(flights, risks)
        taken, scores = taken - change.freed, scores + change.scores
        counts = [_corrected(exact, *pair) for exact, pair in zip(counts, change.counts, strict=True)]
    squads[:, FIT] -= taken
    squads[:, Outcome.CAPTURED] = taken.sum(axis=1)
    estimated = any(flight.estimate.any() for flight in flights)
    return ForceOdds(squads.clip(0), scores[:-1].tolist(), counts, guarded, simulated, estimated, False)


def _corrected(exact: Floats, staying: Ints, leaving: Ints) -> Floats:
    """While few drops differ, correcting the exact figures is less noisy than counting afresh."""
    before, after = (np.bincount(men, minlength=len(exact)) / len(men) for men in (staying, leaving))
    count = (exact + after - before).clip(0) if (staying != leaving).mean() < 0.25 else after
    return count / count.sum()


class _Change(NamedTuple):
    freed: Floats  # squads × 2, unhurt and wounded: the men who are not captured after all
    scores: Floats  # by aim
    counts: list[tuple[Ints, Ints]]  # by aim and drop: the men who count if captors stay, and if they leave


class _Drops:
    """Each soldier has two places, his post and his edge. `_there` is drops × places, and its last is never taken."""

    def __init__(
        self, scenario: Content, sticks: Sequence[Stick], aims: Sequence[Aim], drops: Ints, count: bool
    ) -> None:
        self._scenario, self._sticks, self._aims, self._drops, self._count = scenario, sticks, aims, drops, count
        met = (each for squad, line in sticks for each in soldiers(scenario, squad.side, line.turn))
        self._numbers = {key: n for n, key in enumerate(dict.fromkeys((each.unit.uid, each.figure) for each in met))}
        self._there = np.zeros((len(drops), 2 * len(self._numbers) + 1), bool)
        self._there[:, : len(self._numbers)] = True
        self._away: list[tuple[int, Ints, Ints]] = []  # the turn of return, the drops and the soldiers
        self._any_back = False

    def _guards(self, squad: Unit, flight: Flight) -> Ints:
        """By lattice point, the places in reach, nearest first."""
        present, count = soldiers(self._scenario, squad.side, flight.turn), len(self._numbers)
        for _turn, drops, captors in (each for each in self._away if each[0] <= flight.turn):
            self._there[drops, captors + count], self._any_back = True, True
        self._away = [each for each in self._away if each[0] > flight.turn]
        places = {self._numbers[each.unit.uid, each.figure]: each.at for each in present}
        if self._any_back:
            places |= {number + count: nearest_edge(self._scenario.board, at) for number, at in places.items()}
        alive = flight.alive
        point, place = in_reach(
            flight.x[alive], flight.y[alive], list(places.values()), self._scenario.rules.capture_radius
        )
        rank = np.arange(len(point)) - np.searchsorted(point, point)
        kept = (
            rank < 2 * sum(squad.men for squad, _line in self._sticks) + count * self._any_back
        )  # no more can have left
        guards = np.full((len(flight.x), rank[kept].max(initial=0) + 1), -1)
        guards[alive[point[kept]], rank[kept]] = np.array(list(places), int)[place[kept]]
        return guards

    def walked(self, flights: Sequence[Flight], risks: Sequence[Floats]) -> _Change:
        total, luck = len(self._drops), np.random.default_rng(int(self._drops[0]))
        freed, scores = np.zeros((len(flights), 2)), np.zeros(len(self._aims))
        staying, spared = np.zeros((2, len(self._aims) * self._count, total), np.int16)
        for place, n in enumerate(sorted(range(len(flights)), key=lambda n: flights[n].turn)):
            flight, guards = flights[n], self._guards(self._sticks[n][0], flights[n])
            counted, outcomes = np.array([flight.counted(aim[n]) for aim in self._aims]), flight.lattice.table.outcome
            is_guarded, is_posted = guards[:, 0] >= 0, risks[n] > flight.estimate
            drops = (self._drops + place * _APART) % JUMPS
            for rolls, points in zip(*sample_of(flight.lattice), strict=True):
                rolls, points = rolls.take(drops), points.take(drops)
                exposed = np.flatnonzero(is_guarded.take(points))
                exposed = exposed[outcomes[rolls[exposed], flight.grounds[points[exposed]]] <= Outcome.WOUNDED]
                point = points[exposed]
                gained = is_posted[point].astype(int) - self._taken(exposed, guards[point], flight.turn)
                weights = gained * (1 - flight.estimate[point]) / total
                freed[n] += np.bincount(outcomes[rolls[exposed], flight.grounds[point]], weights, 2)
                scores += counted @ np.bincount(point, weights, len(flight.x))
                if self._count:
                    fit = outcomes[rolls, flight.grounds.take(points)] <= Outcome.WOUNDED
                    if flight.estimate.any():
                        fit &= luck.random(total) >= flight.estimate.take(points)
                    staying += (counted & ~is_posted).take(points, axis=1) & fit
                    spared[:, exposed] += (gained * fit[exposed] * counted[:, point]).astype(np.int16)
        return _Change(freed, scores, list(zip(staying, staying + spared, strict=True)))

    def _taken(self, drops: Ints, guards: Ints, turn: int) -> Flags:
        """One man of each of these drops goes to the nearest of his guards who is there."""
        taken, left = np.zeros(len(drops), bool), np.arange(len(drops))
        for nearest in guards.T:
            if not len(left):
                break
            drop, place = drops[left], nearest[left]
            takes = self._there[drop, place]
            self._there[drop[takes], place[takes]], taken[left[takes]] = False, True
            if any(line.turn >= turn + AWAY_TURNS for _squad, line in self._sticks):
                self._away.append((turn + AWAY_TURNS, drop[takes], place[takes] % len(self._numbers)))
            left = left[~takes & (place >= 0)]
        return taken
