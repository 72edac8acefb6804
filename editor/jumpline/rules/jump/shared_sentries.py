"""Whole drops of several squads, walked man by man, to see what it changes that captors leave their posts."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias, cast

import numpy as np

from jumpline.model.content import Content
from jumpline.model.entities import JumpLine, Unit
from jumpline.model.geometry import Flags, Floats, Ints
from jumpline.rules.jump.dice import AWAY_TURNS, FIT, Outcome
from jumpline.rules.jump.enemy import in_reach, soldiers
from jumpline.rules.jump.lattice import JUMPS, sample_of
from jumpline.rules.jump.method import Flight
from jumpline.rules.jump.published import JumpFlight
from jumpline.rules.jump.resolution import nearest_edge
from jumpline.rules.jump.scatter.flight import ScatterFlight
from jumpline.rules.jump.target import Target

Stick: TypeAlias = tuple[Unit, JumpLine]
Aim: TypeAlias = Sequence[Target | None]  # for each squad, where its men count; None is anywhere
_APART = 99_991  # each squad starts so much farther into the sample, so that no two roll alike


class Change(NamedTuple):
    squads: Floats  # squads × 7 outcomes: the men to add
    scores: Floats  # by aim
    counts: list[tuple[Ints, Ints]]  # by aim and drop: the men who count if captors stay, and if they leave


class Drops:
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
        self._luck, self._scores = np.random.default_rng(int(drops[0])), np.zeros(len(aims))
        self._staying, self._spared = np.zeros((2, len(aims) * count, len(drops)), np.int16)

    def _guards(self, squad: Unit, turn: int, flight: Flight) -> Ints:
        """By lattice point, the places in reach, nearest first."""
        present, count = soldiers(self._scenario, squad.side, turn), len(self._numbers)
        for _turn, drops, captors in (each for each in self._away if each[0] <= turn):
            self._there[drops, captors + count], self._any_back = True, True
        self._away = [each for each in self._away if each[0] > turn]
        places = {self._numbers[each.unit.uid, each.figure]: each.at for each in present}
        if self._any_back:
            places |= {number + count: nearest_edge(self._scenario.board, at) for number, at in places.items()}
        alive = flight.alive
        point, place = in_reach(flight.x[alive], flight.y[alive], list(places.values()), flight.reach)
        rank = np.arange(len(point)) - np.searchsorted(point, point)
        kept = (
            rank < 2 * sum(squad.men for squad, _line in self._sticks) + count * self._any_back
        )  # no more can have left
        guards = np.full((len(flight.x), rank[kept].max(initial=0) + 1), -1)
        guards[alive[point[kept]], rank[kept]] = np.array(list(places), int)[place[kept]]
        return guards

    def walked(self, flights: Sequence[Flight], risks: Sequence[Floats]) -> Change:
        squads = np.zeros((len(flights), len(Outcome)))
        for place, n in enumerate(sorted(range(len(flights)), key=lambda n: self._sticks[n][1].turn)):
            flight, (squad, line) = flights[n], self._sticks[n]
            guards, is_posted = self._guards(squad, line.turn, flight), risks[n] > flight.estimate
            counted = np.array([flight.counted(aim[n]) for aim in self._aims])
            if isinstance(flight, JumpFlight):
                drops = (self._drops + place * _APART) % JUMPS
                squads[n] = self._jump(flight, guards, is_posted, counted, drops, line.turn)
            else:
                squads[n] = self._scatter(cast(ScatterFlight, flight), guards, is_posted, counted)
        return Change(squads, self._scores, list(zip(self._staying, self._staying + self._spared, strict=True)))

    def _jump(
        self, flight: JumpFlight, guards: Ints, is_posted: Flags, counted: Flags, drops: Ints, turn: int
    ) -> Floats:
        outcomes, is_guarded, change = flight.lattice.table.outcome, guards[:, 0] >= 0, np.zeros(len(Outcome))
        for rolls, points in zip(*sample_of(flight.lattice), strict=True):
            rolls, points = rolls.take(drops), points.take(drops)
            exposed = np.flatnonzero(is_guarded.take(points))
            exposed = exposed[outcomes[rolls[exposed], flight.grounds[points[exposed]]] <= Outcome.WOUNDED]
            point = points[exposed]
            gained = is_posted[point].astype(int) - self._taken(exposed, guards[point], turn)
            weights = gained * (1 - flight.estimate[point]) / len(drops)
            change[FIT] += np.bincount(outcomes[rolls[exposed], flight.grounds[point]], weights, 2)
            self._scores += counted @ np.bincount(point, weights, len(flight.x))
            if self._count:
                fit = outcomes[rolls, flight.grounds.take(points)] <= Outcome.WOUNDED
                if flight.estimate.any():
                    fit &= self._luck.random(len(drops)) >= flight.estimate.take(points)
                self._staying += (counted & ~is_posted).take(points, axis=1) & fit
                self._spared[:, exposed] += (gained * fit[exposed] * counted[:, point]).astype(np.int16)
        change[Outcome.CAPTURED] = -change.sum()
        return change

    def _scatter(self, flight: ScatterFlight, guards: Ints, is_posted: Flags, counted: Flags) -> Floats:
        """It takes no soldier away, but meets only those whom the parachutists before it have left."""
        total, spared = len(self._drops), np.zeros(len(flight.x))
        for points, die in flight.sampled(self._luck, total):
            posted, met = is_posted[points], np.take_along_axis(self._there, guards[points], axis=1).any(axis=1)
            spared += np.bincount(points, posted.astype(int) - met, len(spared)) * (1 - flight.estimate) / total
            if self._count:
                unseen, counts = self._luck.random(total) < flight.estimate[points], counted[:, points].astype(np.int16)
                before, after = (flight.is_fit(points, die, near | unseen) * counts for near in (posted, met))
                self._staying += before
                self._spared += after - before
        change = -flight.change * (spared / np.maximum(flight.landings.sum(axis=1), 1e-300))[:, None]
        self._scores += counted @ change[:, FIT].sum(axis=1)
        return change.sum(axis=0)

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
