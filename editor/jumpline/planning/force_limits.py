"""The player's limits on a plan for the whole force, and what lines forfeit for passing them or losing men."""

from __future__ import annotations

import itertools
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
import shapely

from jumpline.model.geometry import EPSILON, Floats
from jumpline.planning.caution import LOSSES, Caution, shirking
from jumpline.planning.line_arrays import START, as_array, points_along
from jumpline.planning.loss_map import LossMap
from jumpline.planning.matchup import Lines, Matchup
from jumpline.planning.quick_drops import QuickDrops
from jumpline.progress import Progress, unwatched
from jumpline.rules.jump.dice import Outcome
from jumpline.rules.jump.force_odds import ForceOdds

_FORFEIT = 30  # men of score, for each man or each 10 m by which a limit is passed
_MARGIN, _MOST_SLACK = 0.003, 0.15  # men
_POOL_SIZE = 300  # lines; only a squad's pool has more, and it is asked for again and again


@dataclass(frozen=True)
class Limits:
    apart: float = 0.0  # metres between any two lines
    most: Mapping[Outcome, float] = field(default_factory=dict)  # men expected, of the whole force

    def excess(self, odds: ForceOdds) -> dict[Outcome, float]:
        """The men by which those odds pass each cap that they do pass."""
        over = {outcome: odds.expected[outcome] - most for outcome, most in self.most.items()}
        return {outcome: men for outcome, men in over.items() if men > 1e-9}

    def is_spaced(self, question: Matchup, lines: Lines) -> bool:
        """Whether every two lines lie far enough apart. Two pinned lines are the player's own affair."""
        segments = each_segment(question, lines)
        is_pinned = [squad.id in question.pinned for squad in question.squads]
        return all(
            shapely.distance(segments[one], segments[other]) >= self.apart - EPSILON
            for one, other in itertools.combinations(range(len(lines)), 2)
            if not (is_pinned[one] and is_pinned[other])
        )


def segments_of(lines: Floats, lengths: Floats | float) -> Floats:
    """An array of lines of those lengths, as shapely's. An aim point is given a length too small to matter."""
    starts = lines[:, START]
    ends = starts + (points_along(lines, 1) - starts) * (np.reshape(lengths, (-1, 1)) + EPSILON)
    return np.asarray(shapely.linestrings(np.stack([starts, ends], 1)))


def each_segment(question: Matchup, lines: Lines) -> Floats:
    """Each squad's line, as shapely's."""
    return segments_of(as_array(lines), np.array([question.line_length(squad) for squad in range(len(lines))]))


class Forfeits:
    """The `Penalty` for passing the limits, and for the men lost.

    It judges losses roughly, and is corrected from the engine by `tighten`.
    """

    def __init__(self, quick: QuickDrops, limits: Limits, progress: Progress = unwatched) -> None:
        self.caution = Caution.BOLD
        self.best_scores: dict[int, float] = {}  # by squad, with no sentry about
        self._quick, self._limits, self._question, self._progress = quick, limits, quick.question, progress
        self._slack = dict.fromkeys(limits.most, 0.0)
        self._maps: dict[object, LossMap] = {}
        self._known: dict[tuple[LossMap, bytes], Floats] = {}

    def tighten(self, excess: Mapping[Outcome, float]) -> None:
        """Lowers the caps that the engine found a plan to pass, by as many men."""
        for outcome, men in excess.items():
            self._slack[outcome] = min(self._slack[outcome] + men + _MARGIN, _MOST_SLACK)

    def __call__(self, squad: int, candidates: Floats, lines: Lines, prisoners: Floats) -> Floats:
        question, limits = self._question, self._limits
        others = [n for n in range(len(lines)) if n != squad]
        over = np.zeros(len(candidates))
        if limits.apart and others:
            theirs = each_segment(question, lines)[others]
            ours = segments_of(candidates, question.line_length(squad))
            near, other = shapely.STRtree(theirs).query(ours, "dwithin", limits.apart - EPSILON)
            # To be too near at all costs as much as a metre more.
            np.add.at(over, near, (limits.apart - shapely.distance(ours[near], theirs[other])) / 10 + 0.1)
        if not (limits.most or self.caution.value):
            return _FORFEIT * over
        costs = self._costs(squad, candidates) + sum(self._costs(n, as_array([lines[n]])) for n in others)
        costs[:, Outcome.CAPTURED] += prisoners
        for outcome, most in limits.most.items():
            over += (costs[:, outcome] + self._slack[outcome] - most).clip(0)
        return _FORFEIT * over + self._price(squad, candidates, costs)

    def alone(self, squad: int, lines: Floats) -> Floats:
        """What each of those lines forfeits for its own losses. Under a cap, each man of that kind counts in full."""
        if not (self._limits.most or self.caution.value):
            return np.zeros(len(lines))
        costs = self._costs(squad, lines)
        capped = costs[:, list(self._limits.most)].sum(axis=1)
        return _FORFEIT * capped + self._price(squad, lines, costs)

    def _price(self, squad: int, lines: Floats, costs: Floats) -> Floats:
        """What the caution makes of those costs, and of that squad's shirking on each line."""
        lost = costs[:, LOSSES].sum(axis=1)
        if self.caution.value and squad in self.best_scores:
            men = self._question.squads[squad].figure_count
            lost += shirking(self._quick.land(squad, lines, 1).base, self.best_scores[squad], men)
        return self.caution.value * lost

    def _costs(self, squad: int, lines: Floats) -> Floats:
        """The men expected, as lines × outcomes, before any placed sentry takes anyone."""
        losses = self._loss_map(squad)
        key = losses, lines.tobytes()
        if key in self._known:
            return self._known[key]
        costs = losses.on_lines(lines, self._question.scenario.wind.heading or 0)
        if len(lines) == 1 or len(lines) > _POOL_SIZE:
            self._known[key] = costs
        return costs

    def _loss_map(self, squad: int) -> LossMap:
        question, starts = self._question, self._quick.maps[squad]
        key = starts, self._quick.patterns[squad]
        if key not in self._maps:
            bare = question.with_posts([None] * len(question.sentries))
            self._maps[key] = LossMap(bare, question.squads[squad], starts, self._progress, wide=True)
        return self._maps[key]
