"""Whole drops of several squads, walked man by man, to see what it changes that captors leave their posts."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias, cast

import numpy as np

from jumpline.model.content import Content
from jumpline.model.entities import JumpLine, Unit
from jumpline.model.geometry import Flags, Floats, Ints, Point
from jumpline.rules.jump.capture import NOBODY, Watch, captor_return, guard_table, pairs_in_reach, soldiers
from jumpline.rules.jump.criteria import Criterion
from jumpline.rules.jump.dice import FIT, Outcome
from jumpline.rules.jump.lattice import JUMPS, sample_of
from jumpline.rules.jump.method import Flight
from jumpline.rules.jump.published import JumpFlight
from jumpline.rules.jump.scatter.flight import ScatterFlight

Stick: TypeAlias = tuple[Unit, JumpLine]  # a squad, and the line that it flies
Aim: TypeAlias = Sequence[Criterion | None]  # for each squad, which of its men count; None is all
_APART = 99_991  # each squad starts so much farther into the sample, so that no two roll alike


class Change(NamedTuple):
    """What must be added to the odds that hold while captors stay at their posts."""

    squads: Floats  # squads × 7 outcomes: the men to add
    scores: Floats  # by aim
    counts: list[tuple[Ints, Ints]]  # by aim and drop: the men who count if captors stay, and if they leave


class _Away(NamedTuple):
    """Captors who have left, one in each of some drops."""

    back_on: Ints  # the turn
    drops: Ints
    soldiers: Ints


class _Guarded(NamedTuple):
    """What one squad meets, by landing."""

    guards: Ints  # a `guard_table` of places
    is_posted: Flags  # whether a soldier would be in reach, had none ever left
    counted: Flags | Floats  # aims × landings: whether a man counts there, or the chance of it


class SampledDrops:
    """A fixed sample of drops of the whole force.

    Each soldier has two *places* in the watch: first come all the posts, and then the spots on the edge to which each
    would come back.
    """

    def __init__(
        self, scenario: Content, sticks: Sequence[Stick], aims: Sequence[Aim], drops: Ints, count: bool
    ) -> None:
        self._scenario, self._sticks, self._aims, self._drops, self._count = scenario, sticks, aims, drops, count
        met = (each for squad, _line in sticks for each in soldiers(scenario, squad.side, squad.due))
        posts = {(each.unit.uid, each.figure): each.at for each in met}
        self._numbers = {key: number for number, key in enumerate(posts)}
        self._posts = list(posts.values())
        self._watch = Watch(len(drops), 2 * len(posts))
        self._watch.present[:, len(posts) :] = False
        self._away: list[_Away] = []
        self._edges: list[Point] = []  # by soldier, where he comes back
        self._any_back = False
        self._luck = np.random.default_rng(int(drops[0]))
        self._sight_luck = np.random.default_rng((int(drops[0]), 1))  # apart, so that it changes no other figure
        self._scores = np.zeros(len(aims))
        self._staying, self._spared = np.zeros((2, len(aims) if count else 0, len(drops)), np.int16)

    def walk(self, flights: Sequence[Flight], risks: Sequence[Floats]) -> Change:
        """Lands each stick's flight, in order of turn. `risks` are theirs while no captor leaves. Call it only once."""
        squads = np.zeros((len(flights), len(Outcome)))
        turns = [squad.due for squad, _line in self._sticks]
        for place, n in enumerate(np.argsort(turns, kind="stable").tolist()):
            flight, (squad, _line) = flights[n], self._sticks[n]
            self._bring_back(squad.due)
            met = _Guarded(
                self._guards(squad, squad.due, flight),
                is_posted=risks[n] > flight.estimate,
                counted=np.array([flight.counted(aim[n]) for aim in self._aims]),
            )
            if isinstance(flight, JumpFlight):
                squads[n] = self._walk_jump(flight, met, (self._drops + place * _APART) % JUMPS, squad.due)
            else:
                squads[n] = self._walk_scatter(cast(ScatterFlight, flight), met)
        return Change(squads, self._scores, list(zip(self._staying, self._staying + self._spared, strict=True)))

    def _bring_back(self, turn: int) -> None:
        """Stands the captors who are due by that turn at their places on the edge."""
        still_away = []
        for away in self._away:
            due = away.back_on <= turn
            self._watch.present[away.drops[due], away.soldiers[due] + len(self._posts)] = True
            self._any_back |= bool(due.any())
            still_away.append(_Away(*(each[~due] for each in away)))
        self._away = still_away

    def _guards(self, squad: Unit, turn: int, flight: Flight) -> Ints:
        """The `guard_table` of the places in reach of each of the flight's landings."""
        present = soldiers(self._scenario, squad.side, turn)
        places = {self._numbers[each.unit.uid, each.figure]: each.at for each in present}
        # A landing's further guards cannot matter.
        most_empty = 2 * sum(each.figure_count for each, _line in self._sticks)
        if self._any_back:
            places |= {number + len(self._posts): self._edges[number] for number in places}
            most_empty += len(self._posts)
        alive = flight.alive
        point, place = pairs_in_reach(flight.x[alive], flight.y[alive], list(places.values()), flight.reach)
        return guard_table(alive[point], np.array(list(places), int)[place], len(flight.x), most_empty)

    def _walk_jump(self, flight: JumpFlight, met: _Guarded, drops: Ints, turn: int) -> Floats:
        """Lands a squad whose captors leave, with those drops of its sample. Returns the men to add, by outcome."""
        outcomes = flight.lattice.table.outcome
        is_guarded = met.guards[0] != NOBODY
        back_on = self._plan_returns(turn)
        change = np.zeros(len(Outcome))
        for rolls, points in zip(*sample_of(flight.lattice), strict=True):
            rolls, points = rolls.take(drops), points.take(drops)
            exposed = np.flatnonzero(is_guarded.take(points))
            exposed = exposed[outcomes[rolls[exposed], flight.grounds[points[exposed]]] <= Outcome.WOUNDED]
            point = points[exposed]
            places = self._watch.take_prisoners(exposed, point, met.guards)
            taken = places != NOBODY
            if back_on is not None:
                captors = places[taken] % len(self._posts)
                self._away.append(_Away(back_on[captors], exposed[taken], captors))
            gained = met.is_posted[point].astype(int) - taken  # 1 if he is spared, -1 if taken at the edge
            weights = gained * (1 - flight.estimate[point]) / len(drops)
            change[FIT] += np.bincount(outcomes[rolls[exposed], flight.grounds[point]], weights, 2)
            self._scores += met.counted @ np.bincount(point, weights, len(flight.x))
            if self._count:
                fit = outcomes[rolls, flight.grounds.take(points)] <= Outcome.WOUNDED
                if flight.estimate.any():
                    fit &= self._luck.random(len(drops)) >= flight.estimate.take(points)
                counts = self._who_counts(met, points)
                self._staying += counts & (fit & ~met.is_posted.take(points))
                self._spared[:, exposed] += (gained * fit[exposed] * counts[:, exposed]).astype(np.int16)
        change[Outcome.CAPTURED] = -change.sum()
        return change

    def _who_counts(self, met: _Guarded, points: Ints) -> Flags:
        """By aim and drop, whether a man who lands at those points counts. A mere chance of it is rolled for."""
        counted = met.counted.take(points, axis=1)
        if counted.dtype == bool:
            return cast(Flags, counted)
        return self._sight_luck.random(len(points)) < counted

    def _plan_returns(self, turn: int) -> Ints | None:
        """By soldier, the turn on which he is back if he leaves on this one. None if no squad jumps so late."""
        last_turn = max(squad.due for squad, _line in self._sticks)
        if last_turn == turn:
            return None
        returns = [captor_return(self._scenario.board, post, turn) for post in self._posts]
        self._edges = [each.at for each in returns]
        back_on = np.array([each.turn for each in returns])
        return back_on if (back_on <= last_turn).any() else None

    def _walk_scatter(self, flight: ScatterFlight, met: _Guarded) -> Floats:
        """Lands a squad that takes no soldier away, among those who are left. Returns the men to add, by outcome."""
        total = len(self._drops)
        every_drop = np.arange(total)
        spared = np.zeros(len(flight.x))
        for points, die in flight.sample_men(self._luck, total):
            posted = met.is_posted[points]
            taken = self._watch.take_prisoners(every_drop, points, met.guards, captors_leave=False) != NOBODY
            spared += np.bincount(points, posted.astype(int) - taken, len(spared)) * (1 - flight.estimate) / total
            if self._count:
                unseen = self._luck.random(total) < flight.estimate[points]
                counts = self._who_counts(met, points).astype(np.int16)
                before = flight.is_fit(points, die, posted | unseen) * counts
                after = flight.is_fit(points, die, taken | unseen) * counts
                self._staying += before
                self._spared += after - before
        change = -flight.change * (spared / np.maximum(flight.landings.sum(axis=1), 1e-300))[:, None]
        self._scores += met.counted @ change[:, FIT].sum(axis=1)
        return change.sum(axis=0)
