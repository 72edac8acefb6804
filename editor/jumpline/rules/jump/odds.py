"""The odds of a squad's jump.

Every possible landing is a point of the squad's lattice, so the ground is looked up once for each point. A man's odds
are then the chance that he reaches each place on the line, times the table of what each roll comes to on the ground
that it drifts him to. The number of fit men needs a recurrence, since the men share the line: see `fit_count_of`.
That is the published jump. Any other method has no captor who leaves, so its odds are simply those of its `Flight`.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

import numpy as np

from jumpline.i18n import _
from jumpline.model.content import Content
from jumpline.model.entities import JumpLine, Unit
from jumpline.model.geometry import Floats, Ints, Point
from jumpline.model.ground import Ground
from jumpline.model.rules import clock_heading
from jumpline.problems import InputError
from jumpline.rules.jump.captors import simulate_spared
from jumpline.rules.jump.capture import count_in_reach, pairs_in_reach
from jumpline.rules.jump.criteria import Criterion
from jumpline.rules.jump.dice import FIT, Outcome, jumping_men
from jumpline.rules.jump.lattice import JUMPS, by_step, fit_count_of, offsets
from jumpline.rules.jump.method import Method, Setting
from jumpline.rules.jump.methods import method_of, setting_of
from jumpline.rules.jump.published import PublishedJump
from jumpline.rules.jump.target import Target
from jumpline.rules.jump.unseen_enemy import risk_among

_FEW_PAIRS = 200_000  # of landings and soldiers
_NEVER = 1e-14  # men at one landing, who are not worth a line of sight


@dataclass(frozen=True, eq=False)
class Odds:
    men: Floats  # men × 7 outcomes, in jump order
    fit_count: Floats  # the chance of 0, 1, … n fit men
    x: Floats  # every possible landing
    y: Floats
    landings: Floats  # landings × 7 outcomes: the men expected
    guarded: bool  # placed soldiers are in reach, so a captor's leaving matters
    simulated: bool  # and it has been allowed for
    estimated: bool  # unseen soldiers may be in reach
    averaged: bool  # over the 12 directions of an unrolled wind
    method: Method
    work: float = 0.0  # the men and guards that one simulated jump looks at
    ends: tuple[Point, Point] | None = None  # of the line, as it is drawn

    @property
    def exact(self) -> bool:
        """Whether no figure is simulated or estimated."""
        return not (self.guarded or self.estimated)

    @property
    def expected(self) -> Floats:
        """The men expected, by outcome."""
        return self.men.sum(axis=0)

    @property
    def at_least(self) -> Floats:
        """The chance of at least 0, 1, … n fit men."""
        return self.fit_count[::-1].cumsum()[::-1]

    def score(self, target: Criterion | None = None) -> float:
        """The fit men expected."""
        if target is None:
            return float(self.expected[FIT].sum())
        if isinstance(target, Target):
            return float(self.landings[target.holds(self.x, self.y), FIT].sum())
        fit = self.landings[:, FIT].sum(axis=1)
        some = np.flatnonzero(fit > _NEVER)
        return float(fit[some] @ target.holds(self.x[some], self.y[some]))


def line_of(squad: Unit) -> JumpLine:
    """The squad's jump line. Raises InputError if it has none."""
    if squad.jump is None:
        raise InputError(_("“{unit}” has no jump line yet.").format(unit=squad.title))
    return squad.jump


def jump_odds(
    scenario: Content,
    squad: Unit,
    line: JumpLine,
    *,
    target: Criterion | None = None,
    jumps: int = JUMPS,
    count: bool = True,
    effort: float = math.inf,
) -> Odds:
    """The odds of a squad that jumps first, on that line.

    With `jumps` 0 nothing is simulated, and captors stay at their posts. Without `count`, `fit_count` is empty.
    `effort` caps the simulation's work, as men and guards looked at, by simulating fewer jumps if need be.
    The score is exact only for the `target` that is given here.
    """
    method = method_of(scenario, squad)

    def in_one_wind(wind: float, sample: slice, effort: float) -> Odds:
        setting = setting_of(scenario, squad, squad.due, wind, [target])
        if isinstance(method, PublishedJump) and method.captors_leave:
            return _with_captors_leaving(method, jumping_men(squad), line, setting, sample, count, effort)
        return _with_captors_staying(method, jumping_men(squad), line, setting, count)

    ends = method.drawn_ends(squad, line)
    if scenario.wind.heading is not None or not method.drifts:
        return replace(in_one_wind(scenario.wind.heading or 0.0, slice(0, jumps), effort), ends=ends)
    share = jumps // 12
    winds = [
        in_one_wind(clock_heading(hour), slice(hour * share, (hour + 1) * share), effort / 12) for hour in range(12)
    ]
    return replace(_mean_of(winds), ends=ends)


def _mean_of(winds: list[Odds]) -> Odds:
    return Odds(
        np.mean([each.men for each in winds], axis=0),
        np.mean([each.fit_count for each in winds], axis=0),
        np.concatenate([each.x for each in winds]),
        np.concatenate([each.y for each in winds]),
        np.concatenate([each.landings for each in winds]) / len(winds),
        any(each.guarded for each in winds),
        any(each.simulated for each in winds),
        any(each.estimated for each in winds),
        averaged=True,
        method=winds[0].method,
    )


def container_odds(scenario: Content, squad: Unit, line: JumpLine) -> list[float]:
    """The chance of recovering each of a squad's containers. They go out last, so they change nothing for the men."""
    if not squad.containers:
        return []
    loads = replace(squad, size=squad.places, stands=None, containers=0, cargo=True)
    return jump_odds(scenario, loads, line, count=False).men[squad.figure_count :, Outcome.UNHURT].tolist()


def _with_captors_staying(method: Method, size: int, line: JumpLine, setting: Setting, count: bool) -> Odds:
    flight = method.flight(size, line, setting)
    risk = flight.risk(setting.posts)
    return Odds(
        men=flight.by_man(risk).clip(0, 1),
        fit_count=flight.count(risk, None) if count else np.zeros(0),
        x=flight.x,
        y=flight.y,
        landings=(flight.landings + risk[:, None] * flight.change).clip(0),
        guarded=False,
        simulated=False,
        estimated=bool(flight.estimate.any()),
        averaged=False,
        method=method,
    )


def _with_captors_leaving(
    method: PublishedJump, size: int, line: JumpLine, setting: Setting, jumps: slice, count: bool, effort: float
) -> Odds:
    lattice = method.pattern(size)
    x, y = offsets(lattice.way, line.heading, setting.wind) + np.array(line.start)[:, None]
    grounds = setting.terrain.grounds_at(x, y)
    landings = lattice.expected.reshape(-1, len(Outcome)).take(np.arange(len(x)) * len(Ground) + grounds, axis=0)
    alive = np.flatnonzero(landings[:, Outcome.UNHURT] + landings[:, Outcome.WOUNDED])

    estimate = np.zeros(len(x))
    if setting.crowds:
        estimate[alive] = risk_among(setting.crowds, x[alive], y[alive])
    simulating = jumps.stop > jumps.start
    point, soldier, can_run_out = _find_guards(
        x[alive], y[alive], list(setting.posts), method.reach, lattice.men, named=simulating
    )
    risk = estimate.copy()
    risk[alive[point]] = 1

    landings[:, Outcome.CAPTURED] = (landings[:, Outcome.UNHURT] + landings[:, Outcome.WOUNDED]) * risk
    landings[:, FIT] *= 1 - risk[:, None]
    steps = by_step(lattice, grounds, risk)
    men = lattice.arrives.reshape(lattice.men, -1) @ steps.reshape(-1, len(Outcome))
    guarded = can_run_out and lattice.men > 1
    simulated = guarded and simulating
    fit_count = fit_count_of(lattice, steps[:, :, FIT].sum(axis=2)) if count else np.zeros(0)
    work = 0.0
    if simulated:
        work = lattice.men + float(landings[alive[point], Outcome.CAPTURED].sum())
        jumps = slice(jumps.start, int(min(jumps.stop, jumps.start + effort / work + 1)))
        # Only the men who are spared are simulated, so all the other figures stay exact.
        by_man, by_point, fit_count = simulate_spared(
            lattice, grounds, (alive[point], soldier), estimate, jumps, fit_count
        )
        for table, freed in ((men, by_man), (landings, by_point)):
            table[:, FIT] += freed
            table[:, Outcome.CAPTURED] -= freed.sum(axis=1)
    return Odds(
        men=men.clip(0, 1),
        fit_count=fit_count,
        x=x,
        y=y,
        landings=landings,
        guarded=guarded,
        simulated=simulated,
        estimated=bool(estimate.any()),
        averaged=False,
        method=method,
        work=work,
    )


def _find_guards(
    x: Floats, y: Floats, posts: list[Point], radius: float, men: int, *, named: bool
) -> tuple[Ints, Ints, bool]:
    """Pairs as from `pairs_in_reach`, and whether any landing's guards could all have left.

    Fewer than `men` captors can have left, so only that many guards of a landing matter, and if each has as many, none.
    The soldiers may be left out of the pairs unless they are to be `named`, for the simulation.
    """
    if len(x) * len(posts) > _FEW_PAIRS:
        counts = count_in_reach(x, y, posts, radius)
        can_run_out = bool(((counts > 0) & (counts < men)).any())
        if not (can_run_out and named):
            return np.flatnonzero(counts), np.zeros(0, np.int64), can_run_out
    point, soldier = pairs_in_reach(x, y, posts, radius)
    rank = np.arange(len(point)) - np.searchsorted(point, point)
    return point[rank < men], soldier[rank < men], len(point) > 0
