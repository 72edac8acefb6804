"""The player's limits on a plan for the whole force, and what lines forfeit for passing them."""

from __future__ import annotations

import itertools
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
import shapely

from jumpline.model.geometry import EPSILON, Floats
from jumpline.model.ground import Ground
from jumpline.planning.landing_map import FINE
from jumpline.planning.line_arrays import START, as_array, points_along
from jumpline.planning.matchup import Lines, Matchup
from jumpline.planning.quick_drops import QuickDrops
from jumpline.rules.jump.dice import FIT, Outcome
from jumpline.rules.jump.force_odds import ForceOdds
from jumpline.rules.jump.unseen_enemy import crowds_of, risk_among

_FORFEIT = 30  # men of score, for each man or each 10 m by which a limit is passed
_MARGIN, _MOST_SLACK = 0.003, 0.15  # men
_LINES_AT_ONCE = 100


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
        segments = _each_segment(question, lines)
        is_pinned = [squad.id in question.pinned for squad in question.squads]
        return all(
            shapely.distance(segments[one], segments[other]) >= self.apart - EPSILON
            for one, other in itertools.combinations(range(len(lines)), 2)
            if not (is_pinned[one] and is_pinned[other])
        )


def _segments(question: Matchup, squad: int, lines: Floats) -> Floats:
    """An array of that squad's lines, as shapely's. An aim point is given a length too small to matter."""
    ends = points_along(lines, question.line_length(squad) + EPSILON)
    return np.asarray(shapely.linestrings(np.stack([lines[:, START], ends], 1)))


def _each_segment(question: Matchup, lines: Lines) -> Floats:
    return np.concatenate([_segments(question, squad, as_array([line])) for squad, line in enumerate(lines)])


class Forfeits:
    """The `Penalty` for passing the limits. It judges losses roughly, and is corrected from the engine by `tighten`."""

    def __init__(self, quick: QuickDrops, limits: Limits) -> None:
        self._quick, self._limits, self._question = quick, limits, quick.question
        self._slack = dict.fromkeys(limits.most, 0.0)
        self._risks: dict[tuple[int, float], Floats] = {}
        self._pool_costs: dict[int, tuple[Floats, Floats]] = {}  # by squad: its pool of lines, and their costs

    def tighten(self, excess: Mapping[Outcome, float]) -> None:
        """Lowers the caps that the engine found a plan to pass, by as many men."""
        for outcome, men in excess.items():
            self._slack[outcome] = min(self._slack[outcome] + men + _MARGIN, _MOST_SLACK)

    def __call__(self, squad: int, candidates: Floats, lines: Lines, prisoners: Floats) -> Floats:
        question, limits = self._question, self._limits
        others = [n for n in range(len(lines)) if n != squad]
        over = np.zeros(len(candidates))
        if limits.apart and others:
            theirs = _each_segment(question, lines)[others]
            gaps = shapely.distance(_segments(question, squad, candidates)[:, None], theirs)
            # To be too near at all costs as much as a metre more.
            over += ((limits.apart - gaps).clip(0) / 10 + 0.1 * (gaps < limits.apart - EPSILON)).sum(axis=1)
        if limits.most:
            costs = self._costs(squad, candidates) + sum(self._costs(n, as_array([lines[n]])) for n in others)
            costs[:, Outcome.CAPTURED] += prisoners
            for outcome, most in limits.most.items():
                over += (costs[:, outcome] + self._slack[outcome] - most).clip(0)
        return _FORFEIT * over

    def _costs(self, squad: int, lines: Floats) -> Floats:
        """The men expected, as lines × outcomes, before any placed sentry takes anyone."""
        pool, costs = self._pool_costs.get(squad, (None, None))
        if costs is not None and pool is lines:
            return costs
        parts = np.array_split(lines, 1 + len(lines) // _LINES_AT_ONCE)
        costs = np.vstack([self._costs_of_few(squad, part) for part in parts])
        if len(lines) > _LINES_AT_ONCE:  # only the pool is so long, and it is asked for again and again
            self._pool_costs[squad] = lines, costs
        return costs

    def _costs_of_few(self, squad: int, lines: Floats) -> Floats:
        pattern = self._quick.patterns[squad]
        expected = pattern.expected.astype(np.float32)
        nodes = self._quick.raster.nodes(pattern.way, lines)
        grounds = self._quick.grounds[squad].take(nodes)
        risk = self._unseen_risk(squad).take(nodes) if Outcome.CAPTURED in self._limits.most else np.float32(0)
        costs = np.zeros((len(lines), len(Outcome)))
        for ground in Ground:
            here = (grounds == ground).astype(np.float32)
            costs += here.T @ expected[:, ground]
            costs[:, Outcome.CAPTURED] += (here * risk).T @ expected[:, ground, FIT].sum(axis=1)
        return costs

    def _unseen_risk(self, squad: int) -> Floats:
        """By node, the chance of capture by the unseen enemy."""
        unit, landing_map = self._question.squads[squad], self._quick.maps[squad]
        turn, reach = unit.due, self._question.methods[squad].reach
        if (turn, reach) not in self._risks:
            xs, ys = (np.append(each, each[-1] + landing_map.pitch) for each in (landing_map.x, landing_map.y))
            x, y = np.meshgrid(xs, ys)
            crowds = crowds_of(self._question.scenario, unit.side, turn, reach)
            risk = risk_among(crowds, x.ravel(), y.ravel()).reshape(x.shape).astype(np.float32)
            self._risks[turn, reach] = np.append(risk.repeat(FINE, 0).repeat(FINE, 1), np.float32(0))
        return self._risks[turn, reach]
