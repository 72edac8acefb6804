"""The one change that brings a contest nearest to even.

A *lever* is one thing that a designer may change, as a list of ever larger steps that help the weaker side. Bisection
finds where each lever crosses an even chance. With a random wind a step is only tried in one typical wind, and its
chance over all is estimated from that. The best step is then played in every wind, so that no estimate is ever offered.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import numpy as np

from jumpline.model import limits
from jumpline.model.entities import Unit
from jumpline.model.geometry import Point
from jumpline.model.rules import FORCES
from jumpline.planning.fairness import EVEN, Contest, Fairness, judge
from jumpline.planning.legal_posts import LegalPosts
from jumpline.planning.matchup import Matchup
from jumpline.planning.what_if import nearest_to_the_aim
from jumpline.problems import InputError
from jumpline.progress import Progress, part_of, unwatched

_AS_GOOD_AS_EVEN = 0.03  # the figures cannot tell a smaller difference
_LEAST_GAIN = 0.02
_MORE_SENTRIES = 7  # the most that are added, unless that would not double the unit
_MOST_CONFIRMED = 2


@dataclass(frozen=True)
class Change:
    """One number of a contest, made another."""

    what: Literal["sentries", "force", "jumpers", "need"]
    before: int
    after: int
    unit: Unit | None = None  # whose sentries or jumpers

    def made_in(self, contest: Contest) -> Contest:
        """The contest with this change. Raises InputError if there is no room for it."""
        question, scenario = contest.question, contest.question.scenario
        if self.what == "need":
            return replace(contest, need=self.after)
        if self.what == "force":
            scenario = replace(scenario, wind=replace(scenario.wind, force=self.after))
            return replace(contest, question=replace(question, scenario=scenario))
        return replace(contest, question=_with_unit(question, self.unit_in(question)))

    def unit_in(self, question: Matchup) -> Unit:
        """The question's unit with its new strength. If it is on the map, any new figures stand in its zone."""
        assert self.unit
        old = question.scenario.require(Unit, self.unit.id)
        size: int | None = self.after
        if old.stands:  # each stand keeps its men
            size = old.size and max(round(old.size * self.after / old.stands), self.after)
        unit = replace(old, size=size, stands=old.stands and self.after, at=None, figures=())
        if old.jumps or not old.positions:
            return unit
        return replace(unit, figures=_figures(_with_unit(question, unit), unit, old.positions))


def _with_unit(question: Matchup, unit: Unit) -> Matchup:
    def swapped(units: Sequence[Unit]) -> tuple[Unit, ...]:
        return tuple(unit if each.id == unit.id else each for each in units)

    scenario = question.scenario.with_list("units", swapped(question.scenario.units))
    return replace(question, scenario=scenario, squads=swapped(question.squads))


def _figures(question: Matchup, unit: Unit, kept: Sequence[Point]) -> tuple[Point, ...]:
    """Places for a unit that the question has off the map: those `kept`, and free posts for the rest."""
    legal = LegalPosts(question)
    packed = legal.pack_tightly()  # raises InputError if there is no room
    posts = [each.at for each in question.sentries]
    own = [n for n, each in enumerate(question.sentries) if each.unit.id == unit.id]
    for figure, n in enumerate(own):
        posts[n] = kept[figure] if figure < len(kept) else legal.idle_post(n, posts) or packed[n]
    return tuple(filter(None, (posts[n] for n in own)))


class Trial(NamedTuple):
    """A change, and the chance with it."""

    change: Change
    chance: float  # an estimate, unless `fairness` is whole
    fairness: Fairness

    @property
    def miss(self) -> float:
        return abs(self.chance - EVEN)


class Advice(NamedTuple):
    best: Trial | None  # None if nothing that was tried is nearer to even
    tried: Sequence[Trial] = ()


def is_even(fairness: Fairness) -> bool:
    """Whether it is so near to even that no change could be shown to be nearer."""
    return abs(fairness.chance - EVEN) <= _AS_GOOD_AS_EVEN


def advise(fairness: Fairness, progress: Progress = unwatched) -> Advice:
    """Find the change that brings a contest nearest to even. The search ends early if one makes it even."""
    if is_even(fairness):
        return Advice(None)
    search_share = 0.5 if len(fairness.plays) > 1 else 1
    tried = _search(fairness, part_of(progress, 0, search_share))
    to_beat = abs(fairness.chance - EVEN) - _LEAST_GAIN
    best, start = None, search_share
    for n in sorted(range(len(tried)), key=lambda n: tried[n].miss)[:_MOST_CONFIRMED]:
        if tried[n].miss >= to_beat:
            break
        change, _estimate, sample = tried[n]
        end = start + 0.8 * (1 - start)
        whole = judge(sample.contest, part_of(progress, start, end), played=sample.plays)
        tried[n], start = Trial(change, whole.chance, whole), end
        if tried[n].miss < to_beat:
            best, to_beat = tried[n], tried[n].miss - _LEAST_GAIN
    return Advice(best, tried)


def _search(fairness: Fairness, progress: Progress) -> list[Trial]:
    tried: list[Trial] = []
    levers = [each for each in _levers(fairness) if each]
    for done, lever in enumerate(levers):
        for trial in _bisect(fairness, lever, part_of(progress, done / len(levers), (done + 1) / len(levers))):
            tried.append(trial)
            if trial.miss <= _AS_GOOD_AS_EVEN:
                return tried
    return tried


def _bisect(fairness: Fairness, lever: Sequence[Change], progress: Progress) -> Iterator[Trial]:
    """Try steps until those on both sides of an even chance are known, or the last is known to fall short."""
    first, end, most = 0, len(lever), len(lever).bit_length()
    for done in range(most):
        if first == end:
            return
        middle = (first + end) // 2
        try:
            trial = _try(fairness, lever[middle], part_of(progress, done / most, (done + 1) / most))
        except InputError:  # there is no room for so many
            end = middle
            continue
        yield trial
        if (trial.chance > EVEN) == (fairness.chance > EVEN):
            first = middle + 1
        else:
            end = middle


def _try(fairness: Fairness, change: Change, progress: Progress) -> Trial:
    """Play a change in the wind whose chance is nearest to that of all, and suppose that the others move alike."""
    contest = change.made_in(fairness.contest)
    typical = min(fairness.plays, key=lambda wind: abs(fairness.plays[wind].chance - fairness.chance))
    wind = typical if typical in contest.winds else contest.winds[0]
    sample = Fairness(contest, {wind: contest.play_in(wind, progress)})
    offset = 0 if sample.is_whole else fairness.chance - fairness.plays[typical].chance
    return Trial(change, float(np.clip(sample.chance + offset, 0, 1)), sample)


def _levers(fairness: Fairness) -> list[list[Change]]:
    """The levers, those first that disturb a scenario least."""
    contest = fairness.contest
    harder = 1 if fairness.chance > EVEN else -1  # for the paratroops
    return [
        _sentry_steps(contest.question, harder),
        _force_steps(contest.question, harder),
        _jumper_steps(contest, -harder),
        _need_steps(fairness, harder),
    ]


def _steps(before: int, way: int, least: int, most: int) -> range:
    """Numbers ever farther from `before`, up or down, within those limits."""
    return range(before + way, most + 1 if way > 0 else least - 1, way)


def _sentry_steps(question: Matchup, way: int) -> list[Change]:
    """For the unit whose zone is nearest to the aim, among those in which every figure is a sentry."""
    sentries = [
        each
        for each in question.sentries
        if each.zone
        and not each.unit.is_block
        and each.unit.soldier_count == each.unit.figure_count <= limits.JUMPING_MEN
    ]
    if not sentries:
        return []
    unit = nearest_to_the_aim(question, sentries)
    now = unit.figure_count
    most = min(now + max(now, _MORE_SENTRIES), limits.JUMPING_MEN)
    return [Change("sentries", now, count, unit) for count in _steps(now, way, 1, most)]


def _force_steps(question: Matchup, way: int) -> list[Change]:
    if not any(replace(method, force=len(FORCES) - 1).drifts for method in question.methods):
        return []
    now = question.scenario.wind.force
    return [Change("force", now, force) for force in _steps(now, way, 0, len(FORCES) - 1)]


def _jumper_steps(contest: Contest, way: int) -> list[Change]:
    """For the largest squad: down to half of it, or up to twice."""
    squad = max(contest.question.squads, key=lambda each: each.figure_count)
    now = squad.figure_count
    least = max((now + 1) // 2, now - (contest.question.men - contest.need))
    most = min(2 * now, limits.JUMPING_MEN - squad.containers)
    return [Change("jumpers", now, count, squad) for count in _steps(now, way, least, most)]


def _need_steps(fairness: Fairness, way: int) -> list[Change]:
    """The two needs between which the chance would cross even, if both sides played as they do now."""
    curve = np.mean([each.at_least for each in fairness.plays.values()], axis=0)
    now, last_likely = fairness.contest.need, int(np.flatnonzero(curve >= EVEN)[-1])
    needs = (last_likely, last_likely + 1)[::way]
    return [
        Change("need", now, need) for need in needs if 0 < need < len(curve) and abs(curve[need] - curve[now]) > 1e-6
    ]
