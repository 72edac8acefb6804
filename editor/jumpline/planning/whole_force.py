"""Lines for all squads at once, against the enemy as he is known to stand, within the player's limits.

Each squad's own best lines make a few starting plans. From each, one squad at a time takes its best reply to the
others' lines, less what it forfeits for passing a limit. The odds engine then says whether the plan is within them.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

import numpy as np

from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.entities import JumpLine
from jumpline.planning.attacker_replies import AttackerReplies, Deployments
from jumpline.planning.force_limits import Forfeits, Limits
from jumpline.planning.line_arrays import angle_between
from jumpline.planning.matchup import Lines, Matchup
from jumpline.planning.quick_drops import QuickDrops
from jumpline.planning.search import best_lines
from jumpline.problems import InputError
from jumpline.progress import Progress, part_of, unwatched
from jumpline.rules.jump.dice import Outcome
from jumpline.rules.jump.force_odds import ForceOdds

COSTS = (Outcome.DROWNED, Outcome.KILLED, Outcome.CAPTURED)
_DROPS = 3000
_WANTED = 3  # plans
_PASSES = (2, 1, 1)  # over all the squads, in each attempt to come within the limits


@dataclass(frozen=True)
class ForcePlan:
    lines: Lines
    odds: ForceOdds

    @property
    def score(self) -> float:
        return self.odds.scores[0]


def best_plans(
    question: Matchup,
    limits: Limits,
    progress: Progress = unwatched,
    report: Callable[[list[ForcePlan]], None] | None = None,
) -> list[ForcePlan]:
    """Up to three different plans, the best first. Raises InputError if none is found within the limits.

    `report` is given the best so far, now and then.
    """
    search = _ForceSearch(replace(question, posting=False), limits, part_of(progress, 0, 0.25))
    starts = search.starting_plans(part_of(progress, 0.25, 0.55))
    for index, lines in enumerate(starts):
        if report and search.within_limits():
            report(_best_unlike(search.within_limits()))
        share = 0.55 + 0.45 * index / len(starts)
        search.improve_plan(lines, index, part_of(progress, share, share))
    if not search.within_limits():
        nearest = min(search.spaced.values(), key=lambda plan: sum(limits.excess(plan.odds).values()), default=None)
        raise InputError(_none_found_text(nearest))
    return _best_unlike(search.within_limits())


class _ForceSearch:
    """`spaced` gathers every plan tried whose lines lie far enough apart."""

    def __init__(self, question: Matchup, limits: Limits, progress: Progress) -> None:
        self._question, self._limits = question, limits
        quick = QuickDrops(question, part_of(progress, 0, 0.4))
        self._attacker = AttackerReplies(quick, part_of(progress, 0.4, 1), wide=bool(limits.most or limits.apart))
        self._posts = question.standing_posts
        self._enemy = Deployments(quick.tables([self._posts]), np.ones(1))
        self._forfeits = Forfeits(quick, limits)
        self.spaced: dict[Lines, ForcePlan] = {}

    def within_limits(self) -> list[ForcePlan]:
        return [plan for plan in self.spaced.values() if not self._limits.excess(plan.odds)]

    def starting_plans(self, progress: Progress) -> list[Lines]:
        """Each squad's best line when it jumps alone, then each one's second best, and so on."""
        question = self._question
        options = [[line] for line in self._attacker.unopposed_lines()]  # a pinned squad has only its own
        alone: dict[object, list[JumpLine]] = {}
        for n in self._attacker.free:
            squad, target = question.squads[n], question.criteria[n]
            key = (squad.figure_count, squad.drop, squad.due, target)
            if key not in alone:
                step = part_of(progress, n / len(options), (n + 1) / len(options))
                alone[key] = [each.line for each in best_lines(question.scenario, squad, target, None, step).lines]
            options[n] = alone[key]
        return [tuple(each[min(rank, len(each) - 1)] for each in options) for rank in range(_WANTED + 1)]

    def improve_plan(self, lines: Lines, shift: int, progress: Progress) -> None:
        """Tries a plan, and those that it leads to. Each `shift` has another squad choose first."""
        self._try_plan(lines)
        squads = np.roll(self._attacker.free, shift).tolist()
        for passes in _PASSES:
            for squad in squads * passes:
                progress(0)
                lines = self._attacker.improve_line(lines, squad, self._enemy, _DROPS, penalty=self._forfeits)[0].lines
            excess = self._limits.excess(self._try_plan(lines).odds)
            if not excess:
                break
            self._forfeits.tighten(excess)

    def _try_plan(self, lines: Lines) -> ForcePlan:
        plan = ForcePlan(lines, self._question.odds(lines, self._posts))
        if self._limits.is_spaced(self._question, lines):
            self.spaced[lines] = plan
        return plan


def _best_unlike(plans: Iterable[ForcePlan]) -> list[ForcePlan]:
    """The best few plans, leaving out any that is much like a better one."""
    kept: list[ForcePlan] = []
    for plan in sorted(plans, key=lambda plan: -plan.score):
        if all(_differ(plan.lines, other.lines) for other in kept):
            kept.append(plan)
    return kept[:_WANTED]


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
