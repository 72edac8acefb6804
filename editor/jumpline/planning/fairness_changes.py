"""The changes that a designer may make to a contest.

A *lever* is one thing that he may change, as a list of ever larger steps that help the weaker side.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from jumpline.model import limits
from jumpline.model.entities import Unit
from jumpline.model.geometry import Point
from jumpline.model.rules import FORCES
from jumpline.planning.fairness import EVEN, Contest, Fairness
from jumpline.planning.legal_posts import LegalPosts
from jumpline.planning.matchup import Matchup
from jumpline.planning.what_if import nearest_to_the_aim

_MORE_SENTRIES = 7  # the most that are added, unless that would not double the unit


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


def levers_of(fairness: Fairness) -> list[list[Change]]:
    """The levers, those first that disturb a scenario least. The last is the need. Any may be empty."""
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
    """Each need whose chance differs from that of the one before, as both sides now play."""
    curve, now = fairness.at_least, fairness.contest.need
    needs = _steps(now, way, 1, len(curve) - 1)
    return [Change("need", now, need) for need in needs if abs(curve[need] - curve[need - way]) > 1e-6]
