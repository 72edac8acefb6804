"""Lines for all squads at once, against the enemy as he is known to stand, within the player's limits."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace

import numpy as np
import shapely

from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.entities import JumpLine
from jumpline.model.geometry import EPSILON, Floats
from jumpline.model.ground import Ground
from jumpline.planning.landing_map import FINE
from jumpline.planning.lining import Enemy, Liner
from jumpline.planning.question import Lines, Question
from jumpline.planning.quick_drops import QuickDrops, as_array
from jumpline.planning.search import Found, best_lines
from jumpline.problems import InputError
from jumpline.progress import Progress, part_of, unwatched
from jumpline.rules.jump.dice import FIT, Outcome
from jumpline.rules.jump.enemy import jump_turn
from jumpline.rules.jump.force_odds import ForceOdds
from jumpline.rules.jump.unseen_enemy import crowds_of, risk_among

COSTS = (Outcome.DROWNED, Outcome.KILLED, Outcome.CAPTURED)
_DROPS, _WANTED = 3000, 3
_FORFEIT = 30  # men of score, for each man or metre by which a limit is passed


@dataclass(frozen=True)
class Limits:
    apart: float = 0.0  # metres between any two lines
    most: Mapping[Outcome, float] = field(default_factory=dict)  # men expected, of the whole force


@dataclass(frozen=True)
class ForcePlan:
    lines: Lines
    odds: ForceOdds

    @property
    def score(self) -> float:
        return self.odds.scores[0]


def _segments(question: Question, squad: int, lines: Floats) -> Floats:
    headings, length = np.radians(lines[:, 2]), question.methods[squad].length(question.squads[squad].men) + EPSILON
    ends = lines[:, :2] + length * np.stack([np.sin(headings), -np.cos(headings)], 1)
    return np.asarray(shapely.linestrings(np.stack([lines[:, :2], ends], 1)))


class _Forfeits:
    """What candidate lines lose for passing the limits, judged roughly; `slack` corrects that from the engine."""

    def __init__(self, quick: QuickDrops, limits: Limits) -> None:
        self._quick, self._limits, self._question = quick, limits, quick.question
        self.slack = dict.fromkeys(limits.most, 0.0)
        self._risks: dict[tuple[int, float], Floats] = {}
        self._pool_costs: dict[int, tuple[Floats, Floats]] = {}

    def _risk(self, squad: int) -> Floats:
        """Of capture by the unseen enemy, at each node."""
        scenario, unit, map = self._question.scenario, self._question.squads[squad], self._quick.maps[squad]
        if (key := (jump_turn(unit), self._question.methods[squad].reach)) not in self._risks:
            x, y = np.meshgrid(*(np.append(each, each[-1] + map.pitch) for each in (map.x, map.y)))
            risk = (
                risk_among(crowds_of(scenario, unit.side, *key), x.ravel(), y.ravel())
                .reshape(x.shape)
                .astype(np.float32)
            )
            self._risks[key] = np.append(risk.repeat(FINE, 0).repeat(FINE, 1), np.float32(0))
        return self._risks[key]

    def _costs(self, squad: int, lines: Floats) -> Floats:
        """Lines × outcomes, before any placed sentry takes anyone."""
        if self._pool_costs.get(squad, (None,))[0] is lines:
            return self._pool_costs[squad][1]
        pattern, parts = self._quick.patterns[squad], []
        expected = pattern.expected.astype(np.float32)
        for some in np.array_split(lines, 1 + len(lines) // 100):
            nodes = self._quick.nodes(pattern.way, some)
            grounds, part = self._quick.grounds[squad].take(nodes), np.zeros((len(some), len(Outcome)))
            risk = self._risk(squad).take(nodes) if Outcome.CAPTURED in self._limits.most else np.float32(0)
            for ground in Ground:
                here = (grounds == ground).astype(np.float32)
                part += here.T @ expected[:, ground]
                part[:, Outcome.CAPTURED] += (here * risk).T @ expected[:, ground, FIT].sum(axis=1)
            parts.append(part)
        if len(lines) > 100:
            self._pool_costs[squad] = lines, np.vstack(parts)
        return np.vstack(parts)

    def __call__(self, squad: int, candidates: Floats, lines: Lines, prisoners: Floats) -> Floats:
        question, limits, over = self._question, self._limits, np.zeros(len(candidates))
        others = [n for n in range(len(lines)) if n != squad]
        if limits.apart and others:
            theirs = np.concatenate([_segments(question, n, as_array([lines[n]])) for n in others])
            gaps = shapely.distance(_segments(question, squad, candidates)[:, None], theirs)
            over += ((limits.apart - gaps).clip(0) / 10 + 0.1 * (gaps < limits.apart - EPSILON)).sum(axis=1)
        if limits.most:
            costs = self._costs(squad, candidates) + sum(self._costs(n, as_array([lines[n]])) for n in others)
            costs[:, Outcome.CAPTURED] += prisoners
            for outcome, most in limits.most.items():
                over += (costs[:, outcome] + self.slack[outcome] - most).clip(0)
        return _FORFEIT * over


def _is_spaced(question: Question, lines: Lines, apart: float) -> bool:
    """Two pinned lines are the player's own affair."""
    return all(
        shapely.distance(*(_segments(question, n, as_array([lines[n]]))[0] for n in pair)) >= apart - EPSILON
        for pair in itertools.combinations(range(len(lines)), 2)
        if not all(question.squads[n].id in question.pinned for n in pair)
    )


def _starts(question: Question, liner: Liner, progress: Progress) -> list[Lines]:
    """Each squad's own best lines, found as if it jumped alone."""
    alone: dict[object, list[Found]] = {}
    options = []
    for n, (squad, target, line) in enumerate(zip(question.squads, question.targets, liner.first_lines(), strict=True)):
        key = (squad.men, squad.drop, jump_turn(squad), target)
        if n in liner.free and key not in alone:
            step = part_of(progress, n / len(question.squads), (n + 1) / len(question.squads))
            alone[key] = best_lines(question.scenario, squad, target, None, step).lines
        options.append([each.line for each in alone[key]] if n in liner.free else [line])
    return [tuple(each[min(rank, len(each) - 1)] for each in options) for rank in range(_WANTED + 1)]


def best_plans(
    question: Question,
    limits: Limits,
    progress: Progress = unwatched,
    report: Callable[[list[ForcePlan]], None] | None = None,
) -> list[ForcePlan]:
    """Up to three, the best first. Raises InputError if none is found within the limits."""
    question = replace(question, posting=False)
    quick = QuickDrops(question, part_of(progress, 0, 0.1))
    liner = Liner(quick, part_of(progress, 0.1, 0.25), wide=bool(limits.most or limits.apart))
    posts = tuple(filter(None, (sentry.at for sentry in question.sentries)))
    enemy, forfeits = Enemy(quick.tables([posts]), [1.0]), _Forfeits(quick, limits)
    starts, found, nearest = _starts(question, liner, part_of(progress, 0.25, 0.55)), dict[Lines, ForcePlan](), []

    def excess(plan: ForcePlan) -> dict[Outcome, float]:
        return {
            outcome: over
            for outcome, most in limits.most.items()
            if (over := plan.odds.expected[outcome] - most) > 1e-9
        }

    def offer(lines: Lines) -> ForcePlan:
        plan = ForcePlan(lines, question.odds(lines, posts))
        if _is_spaced(question, lines, limits.apart):
            nearest.append(plan)
            found.update({} if excess(plan) else {lines: plan})
        return plan

    for index, lines in enumerate(starts):
        if report and found:
            report(_best_unlike(found.values()))
        offer(lines)
        for attempt in range(3):
            for squad in np.roll(liner.free, index).tolist() * (2 if not attempt else 1):
                progress(0.55 + 0.45 * index / len(starts))
                lines = liner.improved(lines, squad, enemy, _DROPS, penalty=forfeits)[0][1]
            if not (over := excess(offer(lines))):
                break
            forfeits.slack |= {
                outcome: min(forfeits.slack[outcome] + men + 0.003, 0.15) for outcome, men in over.items()
            }
    if not found:
        raise InputError(_none_found(min(nearest, key=lambda plan: sum(excess(plan).values()), default=None)))
    return _best_unlike(found.values())


def _best_unlike(plans: Iterable[ForcePlan]) -> list[ForcePlan]:
    kept: list[ForcePlan] = []
    for plan in sorted(plans, key=lambda plan: -plan.score):
        if all(_differ(plan.lines, other.lines) for other in kept):
            kept.append(plan)
    return kept[:_WANTED]


def _differ(ours: Lines, theirs: Lines) -> bool:
    """The same lines, flown by other squads, are the same plan."""

    def alike(one: JumpLine, other: JumpLine) -> bool:
        return math.dist(one.start, other.start) < 8 and abs((one.heading - other.heading + 180) % 360 - 180) < 15

    return not all(any(alike(one, other) for other in theirs) for one in ours)


def _none_found(nearest: ForcePlan | None) -> str:
    if nearest is None:
        return _("No lines were found that lie so far apart. Try a smaller distance.")
    message = _(
        "No lines were found within those limits. The nearest lose {drowned} drowned, {killed} killed and "
        "{captured} captured."
    )
    return message.format(**{outcome.key: measures.fixed(nearest.odds.expected[outcome], 2) for outcome in COSTS})
