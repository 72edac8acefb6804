"""Lines for all squads at once, against the enemy as he is known to stand, within the player's limits.

Each squad's own best lines make a few starting plans. From each, one squad at a time takes its best reply to the
others' lines, less what it forfeits for passing a limit and for the men that it loses. The odds engine then says
whether the plan is within the limits. Where lines must lie apart, a plan in parallel lanes is one of the starts.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

import numpy as np

from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.entities import JumpLine
from jumpline.model.geometry import Floats
from jumpline.planning.attacker_replies import AttackerReplies, Deployments
from jumpline.planning.caution import Caution, best_for_each, men_lost, wipeout_chance
from jumpline.planning.force_limits import Forfeits, Limits
from jumpline.planning.lanes import plan_in_lanes
from jumpline.planning.line_arrays import angle_between, as_array
from jumpline.planning.matchup import Lines, Matchup
from jumpline.planning.quick_drops import QuickDrops
from jumpline.planning.search import Found, best_lines
from jumpline.planning.slips import slip_loss
from jumpline.problems import InputError
from jumpline.progress import Progress, part_of, unwatched
from jumpline.rules.jump.dice import Outcome
from jumpline.rules.jump.force_odds import ForceOdds

COSTS = (Outcome.DROWNED, Outcome.KILLED, Outcome.CAPTURED)
_DROPS = 3000
_WANTED = 3  # plans
_FEW_SQUADS = 10  # more than this seldom get apart by stepping aside, and take long to try
_PASSES = (2, 1, 1)  # over all the squads, in each attempt to come within the limits


@dataclass(frozen=True)
class ForcePlan:
    lines: Lines
    odds: ForceOdds
    wipeouts: tuple[float, ...]  # for each squad, its `wipeout_chance`
    best_for: Caution | None = None  # where plans for each caution are compared
    slips: tuple[float, ...] = ()  # for each squad, its `slip_loss`, once the plan is offered

    @property
    def score(self) -> float:
        return self.odds.scores[0]

    def merit(self, caution: Caution) -> float:
        return caution.merit(self.score, men_lost(self.odds.expected))


def best_plans(
    question: Matchup,
    limits: Limits,
    progress: Progress = unwatched,
    report: Callable[[list[ForcePlan]], None] | None = None,
    *,
    caution: Caution = Caution.BOLD,
    compare: bool = False,
) -> list[ForcePlan]:
    """Up to three different plans, the best for that caution first. Raises InputError if none is within the limits.

    With `compare`, the first is followed only by the best for each other caution, where that is worth offering, so none
    beats another on both men and losses. The search is then the same whichever caution comes first.
    `report` is given the best so far, now and then.
    """
    search = _ForceSearch(replace(question, posting=False), limits, caution, compare, part_of(progress, 0, 0.25))
    search.find_own_lines(part_of(progress, 0.25, 0.55))
    if compare:
        attempts = [(each, rank) for rank in range(2) for each in Caution]
    else:
        attempts = [(caution, rank) for rank in range(_WANTED + 1)]
    for index, (each, rank) in enumerate(attempts):
        if report and (so_far := search.offered()):
            report(so_far)
        share = 0.55 + 0.45 * index / len(attempts)
        search.attempt(each, rank, part_of(progress, share, share))
    if plans := search.offered():
        return plans
    nearest = min(search.spaced.values(), key=lambda plan: sum(limits.excess(plan.odds).values()), default=None)
    raise InputError(_none_found_text(nearest))


class _ForceSearch:
    """`spaced` gathers every plan tried whose lines lie far enough apart."""

    def __init__(self, question: Matchup, limits: Limits, caution: Caution, compare: bool, progress: Progress) -> None:
        self._question, self._limits, self._caution, self._compare = question, limits, caution, compare
        self._quick = quick = QuickDrops(question, part_of(progress, 0, 0.4))
        is_wide = bool(limits.most or limits.apart or caution.value or compare)
        self._attacker = AttackerReplies(quick, part_of(progress, 0.4, 1), wide=is_wide)
        self._posts = question.standing_posts
        self._enemy = Deployments(quick.tables([self._posts]), np.ones(1))
        self._drops = _DROPS if self._posts else 1  # the dice only decide whom a sentry takes
        self._forfeits = Forfeits(quick, limits, lambda _share: self._progress(0))
        self._progress = progress
        for n, line in enumerate(self._attacker.unopposed_lines()):
            self._forfeits.best_scores[n] = float(quick.land(n, as_array([line]), 1).base[0])
        self._own: dict[int, list[Found]] = {}
        self._slip_loss = cache(partial(slip_loss, question.scenario))
        self.spaced: dict[Lines, ForcePlan] = {}

    def offered(self) -> list[ForcePlan]:
        """The plans to offer, of those so far."""
        squads = self._question.squads
        return [replace(plan, slips=tuple(map(self._slip_loss, squads, plan.lines))) for plan in self._best_so_far()]

    def _best_so_far(self) -> list[ForcePlan]:
        plans = [plan for plan in self.spaced.values() if not self._limits.excess(plan.odds)]
        plans.sort(key=lambda plan: -plan.merit(self._caution))
        if plans and self._compare:
            best = best_for_each(plans, self._caution, ForcePlan.merit)
            return [replace(plan, best_for=caution) for caution, plan in best.items()]
        kept: list[ForcePlan] = []
        for plan in plans:
            if all(_differ(plan.lines, other.lines) for other in kept):
                kept.append(plan)
        return kept[:_WANTED]

    def find_own_lines(self, progress: Progress) -> None:
        """Finds each free squad's best lines when it jumps alone."""
        question, caution = self._question, Caution.MIDDLING if self._compare else self._caution
        alone: dict[object, list[Found]] = {}
        for n in self._attacker.free:
            squad, target, zone = question.squads[n], question.criteria[n], question.landing_zones[n]
            key = (squad.figure_count, squad.drop, squad.due, target, zone)
            if key not in alone:
                step = part_of(progress, n / len(question.squads), (n + 1) / len(question.squads))
                try:
                    alone[key] = best_lines(
                        question.scenario, squad, target, zone, step, caution=caution, compare=self._compare
                    ).lines
                except InputError:  # its zone lies between the search's starts, but the pool has lines in it
                    alone[key] = []
            self._own[n] = alone[key]

    def attempt(self, caution: Caution, rank: int, progress: Progress) -> None:
        """Looks for that caution's plans, starting from each squad's own line of that rank."""
        self._forfeits.caution, self._progress = caution, progress
        lines = list(self._attacker.unopposed_lines())  # a pinned squad has only its own
        for n, found in self._own.items():
            if ranked := sorted(found, key=lambda each: -each.merit(caution)):
                lines[n] = ranked[min(rank, len(ranked) - 1)].line
        wished = tuple(lines)
        are_many, lanes = len(self._own) > _FEW_SQUADS, None
        if (rank == 0 or are_many) and not self._limits.is_spaced(self._question, wished):
            lanes = plan_in_lanes(self._question, wished, self._limits.apart, self._merits_alone, progress)
        if lanes:
            self._improve_plan(lanes, rank, _PASSES[1:] if are_many else _PASSES)
        if not (lanes and are_many):
            self._improve_plan(wished, rank, _PASSES)

    def _merits_alone(self, squad: int, lines: Floats) -> Floats:
        return self._quick.land(squad, lines, 1).base - self._forfeits.alone(squad, lines)

    def _improve_plan(self, lines: Lines, shift: int, rounds: Sequence[int]) -> None:
        """Tries a plan, and those that it leads to. Each `shift` has another squad choose first."""
        self._try_plan(lines)
        squads = np.roll(self._attacker.free, shift).tolist()
        for passes in rounds:
            for squad in squads * passes:
                self._progress(0)
                replies = self._attacker.improve_line(lines, squad, self._enemy, self._drops, penalty=self._forfeits)
                lines = replies[0].lines
            excess = self._limits.excess(self._try_plan(lines).odds)
            if not excess:
                break
            self._forfeits.tighten(excess)

    def _try_plan(self, lines: Lines) -> ForcePlan:
        plan = self.spaced.get(lines) or self._judge_plan(lines)
        if self._limits.is_spaced(self._question, lines):
            self.spaced[lines] = plan
        return plan

    def _judge_plan(self, lines: Lines) -> ForcePlan:
        question = self._question
        odds = question.odds(lines, self._posts)
        sticks = zip(question.squads, lines, odds.squads, strict=True)
        return ForcePlan(lines, odds, tuple(wipeout_chance(question.scenario, *each) for each in sticks))


def _differ(ours: Lines, theirs: Lines) -> bool:
    """Whether two plans are really different. The same lines, flown by other squads, are the same plan."""

    def alike(one: JumpLine, other: JumpLine) -> bool:
        return math.dist(one.start, other.start) < 8 and angle_between(one.heading, other.heading) < 15

    return not all(any(alike(one, other) for other in theirs) for one in ours)


def _none_found_text(nearest: ForcePlan | None) -> str:
    if nearest is None:
        return _("No lines were found that lie so far apart. Try a smaller distance.")
    message = _(
        "No lines were found within those limits. The nearest lose {drowned} drowned, {killed} killed and "
        "{captured} captured."
    )
    return message.format(**{outcome.key: measures.fixed(nearest.odds.expected[outcome], 2) for outcome in COSTS})
