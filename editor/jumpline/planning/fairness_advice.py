"""The search for the one change that brings a contest nearest to even.

Each move of the search plays one change in one wind. A change's chance over all winds is estimated from those that it
has been played in, with a doubt that shrinks to nothing as they are added. The levers are taken in turn. Bisection
finds the two steps between which a lever crosses an even chance, and while either may be even it is given another wind.
That may show it to lie on the other side, and then the bisection goes on. If no lever has an even step, those that
may beat the best so far are played out. The next move follows from the trials alone, so a search can be taken up again.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from jumpline.planning.fairness import EVEN, Fairness
from jumpline.planning.fairness_changes import Change, levers_of
from jumpline.problems import InputError
from jumpline.progress import Progress, part_of, unwatched

_AS_GOOD_AS_EVEN = 0.03  # the figures cannot tell a smaller difference
_LEAST_GAIN = 0.02
_DOUBT_OF_ONE_WIND = 0.12  # how far an estimate near even may be out
_PATIENCE = 36  # games, after which the search settles for any change that helps, or a better need


class Trial(NamedTuple):
    """A change, and the chance with it."""

    change: Change
    chance: float  # an estimate, unless `fairness` is whole
    fairness: Fairness

    @property
    def miss(self) -> float:
        return abs(self.chance - EVEN)

    @property
    def least_miss(self) -> float:
        """The nearest to even that it may yet prove to be."""
        played, winds = len(self.fairness.plays), len(self.fairness.contest.winds)
        unknown = (winds - played) / (played * max(winds - 1, 1))  # the variance of a sample's mean, to that of one
        return self.miss - _DOUBT_OF_ONE_WIND * math.sqrt(unknown * 4 * self.chance * (1 - self.chance))


class Advice(NamedTuple):
    """The change to offer. Until the search is over, that may be a need that has been played in no wind."""

    best: Trial | None  # None if nothing that was tried is nearer to even
    tried: Sequence[Trial] = ()
    is_final: bool = True


def is_even(fairness: Fairness) -> bool:
    """Whether it is so near to even that no change could be shown to be nearer."""
    return abs(fairness.chance - EVEN) <= _AS_GOOD_AS_EVEN


def advise(
    fairness: Fairness,
    progress: Progress = unwatched,
    report: Callable[[Advice], None] | None = None,
    tried: Sequence[Trial] = (),
) -> Advice:
    """Find the change that brings a contest nearest to even, going on from any `tried`. The best so far is reported."""
    if is_even(fairness):
        return Advice(None)
    search = _Search(fairness, tried)
    half_way = len(fairness.plays) + 3  # in games. Their number is not known, so each takes a share of what is left
    while change := search.next_change():
        if report:
            report(Advice(search.best or search.guess_at_need(), search.tried, is_final=False))
        start, end = (1 - 0.5 ** (games / half_way) for games in (search.games, search.games + 1))
        search.play(change, part_of(progress, start, end))
    return Advice(search.best, search.tried)


class _Search:
    """The trials so far, and what they say should be played next."""

    def __init__(self, fairness: Fairness, tried: Sequence[Trial]) -> None:
        self._now = fairness
        *self._other_levers, self._needs = levers_of(fairness)
        self._trials = {each.change: each for each in tried}
        self._no_room: set[Change] = set()

    @property
    def tried(self) -> list[Trial]:
        return list(self._trials.values())

    @property
    def games(self) -> int:
        return sum(len(each.fairness.plays) for each in self.tried)

    @property
    def best(self) -> Trial | None:
        """Of the changes played in every wind, the nearest to even. A later one must be clearly nearer."""
        best = None
        for trial in self.tried:
            if trial.fairness.is_whole and trial.miss <= self._to_beat(best):
                best = trial
        return best

    def _to_beat(self, best: Trial | None) -> float:
        return max(abs((best or self._now).chance - EVEN) - _LEAST_GAIN, _AS_GOOD_AS_EVEN)

    def guess_at_need(self) -> Trial | None:
        """The need that is nearest to even if both sides play as they do now, if that helps. It costs no game."""
        if not self._needs:
            return None
        step = _most_even_need(self._needs, self._now)
        guess = Trial(step, float(self._now.at_least[step.after]), Fairness(step.made_in(self._now.contest), {}))
        return guess if guess.miss <= self._to_beat(None) else None

    def next_change(self) -> Change | None:
        """The change to play in one more wind, or None if the search is over."""
        best = self.best
        if best and is_even(best.fairness):
            return None
        levers = [*self._other_levers, self._needs]
        if self.games >= _PATIENCE:
            levers = [self._needs] if best else [self._needs, *self._other_levers]
        for lever in levers:
            untried, ends = self._crossing(lever)
            # Bisection is cheap, so it is only put off for a step that looks even as it stands.
            hopeful = [each for each in ends if (each.miss if untried else each.least_miss) <= _AS_GOOD_AS_EVEN]
            if change := _nearest_unfinished(hopeful) or self._step_among(untried):
                return change
        ends = [each for lever in levers for each in self._crossing(lever)[1]]
        return _nearest_unfinished([each for each in ends if each.least_miss <= self._to_beat(best)])

    def _crossing(self, lever: Sequence[Change]) -> tuple[Sequence[Change], list[Trial]]:
        """The untried steps among which a lever crosses even, and the trials on either side of them."""
        end = next((n for n, step in enumerate(lever) if self._goes_too_far(step)), len(lever))
        first = max((n + 1 for n in range(end) if lever[n] in self._trials), default=0)
        ends = [self._trials[step] for step in lever[max(first - 1, 0) : end + 1] if step in self._trials]
        return lever[first:end], ends

    def _goes_too_far(self, step: Change) -> bool:
        trial = self._trials.get(step)
        return (trial.chance > EVEN) != (self._now.chance > EVEN) if trial else step in self._no_room

    def _step_among(self, steps: Sequence[Change]) -> Change | None:
        """The middle step; or the need that looks most even, as both sides played for the last that was tried."""
        if not steps:
            return None
        if steps[0].what != "need":
            return steps[len(steps) // 2]
        played = [self._now, *(each.fairness for each in self.tried if each.change.what == "need")]
        return _most_even_need(steps, played[-1])

    def play(self, change: Change, progress: Progress) -> None:
        """Play a change in one more wind, and suppose that it moves the others alike. The first is a typical wind."""
        now = self._now
        leads = {wind: play.chance - now.chance for wind, play in now.plays.items()}
        try:
            before = self._trials[change].fairness if change in self._trials else None
            contest, plays = (before.contest, before.plays) if before else (change.made_in(now.contest), {})
            winds = [wind for wind in contest.winds if wind not in plays]
            wind = winds[0] if plays else min(winds, key=lambda each: abs(leads.get(each, 0)))
            played = Fairness(contest, {**plays, wind: contest.play_in(wind, progress)})
        except InputError:  # there is no room for so many
            self._no_room.add(change)
            self._trials.pop(change, None)
            return
        lead = 0 if played.is_whole else np.mean([leads.get(each, 0) for each in played.plays])
        self._trials[change] = Trial(change, float(np.clip(played.chance - lead, 0, 1)), played)


def _most_even_need(steps: Sequence[Change], played: Fairness) -> Change:
    """The need that is nearest to even as both sides `played`. Of several that are all but even, the first."""
    curve = played.at_least
    return min(steps, key=lambda step: max(abs(curve[step.after] - EVEN), _LEAST_GAIN))


def _nearest_unfinished(trials: Sequence[Trial]) -> Change | None:
    """Of those with winds still to play, the change that looks nearest to even."""
    unfinished = [each for each in trials if not each.fairness.is_whole]
    return min(unfinished, key=lambda each: each.miss).change if unfinished else None
