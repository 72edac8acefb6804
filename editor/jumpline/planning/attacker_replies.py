"""The paratroops' best reply: lines for every squad, against deployments that are drawn from a mix.

Each squad has a pool of good and different lines, found on the landing map with the enemy's ground taken as safe, as
risky, and as very risky. One squad at a time, with the others' lines fixed and their captors gone, the whole pool is
flown in a few drops, its leaders in many, and the best of those climbs to the best whole metre and degree nearby.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from jumpline.model.geometry import Floats
from jumpline.planning.landing_map import FINE, LandingMap, best_of_blocks
from jumpline.planning.legal_lines import may_start, require_starts_in_zone
from jumpline.planning.line_arrays import HEADING, START, angle_between, as_array, as_line, points_along
from jumpline.planning.matchup import Lines
from jumpline.planning.mixes import draw_evenly
from jumpline.planning.quick_drops import Bits, Landings, QuickDrops, side_by_side
from jumpline.progress import Progress, part_of, unwatched
from jumpline.rules.jump.odds import line_of

# Given a squad, its candidate lines, the other squads' lines and the prisoners in all: what each candidate forfeits.
Penalty = Callable[[int, Floats, Lines, Floats], Floats]

_RISKS = (0, 0.3, 0.7)  # of capture on the enemy's ground
_POOL = 450  # lines for each risk
_FINE_BLOCK, _BLOCK, _WIDE_BLOCK = 2, 4, 16  # starts a side; each block offers its best line at each heading
_HEADING_STEP = 10
_FEW_MEN, _FEWEST_DROPS = 2200, 60  # flown on each line of the pool
_LEADERS = 20  # lines that are then flown in earnest
_STRIDES = ((2, 2, 5), (1, 1, 2))  # of a climb, in metres east and south, and degrees
_DROPS_FOR_SHORT_STRIDES = 1000  # with fewer, what a short one gains is lost in the noise
_METRE_ROUND = np.array([(0, 0, 0), (1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0)])
_MOST_STEPS, _LEAST_GAIN = 10, 0.01
# A climb shifts a line in any of eight directions, or turns it either way.
_MOVES = np.array(
    [
        (east, south, turn)
        for east, south, turn in itertools.product((-1, 0, 1), repeat=3)
        if bool(east or south) != bool(turn)
    ],
    float,
)


class Deployments(NamedTuple):
    """The defender's mix, as the quick drop takes it."""

    tables: Bits
    weights: Floats


class Reply(NamedTuple):
    merit: float  # the quick drop's score, less any penalty
    lines: Lines


class _Candidate(NamedTuple):
    merit: float
    line: Floats


class _Pool(NamedTuple):
    lines: Floats
    landings: Landings  # in a few drops


class AttackerReplies:
    """Finds lines against any deployments. A squad is given by its place among the question's squads."""

    def __init__(self, quick: QuickDrops, progress: Progress, *, wide: bool = False, thin: bool = False) -> None:
        """A `wide` pool also has lines that are only safe, for a reply that must keep within limits.

        A `thin` one has only every other heading for each risk, for a duel, whose many replies each climb from it.
        """
        self._quick, self._question = quick, quick.question
        self.free = [n for n, squad in enumerate(self._question.squads) if squad.id not in self._question.pinned]
        self._pools: dict[int, _Pool] = {}
        found: dict[object, Floats] = {}
        for squad in self.free:
            key = (quick.maps[squad], quick.patterns[squad], self._question.landing_zones[squad])
            if key not in found:
                share = len(self._pools) / len(self.free)
                found[key] = self._find_pool(squad, wide, thin, part_of(progress, share, share))
            drops = max(_FEW_MEN // quick.patterns[squad].men, _FEWEST_DROPS)
            self._pools[squad] = _Pool(found[key], quick.land(squad, found[key], drops))

    def _find_pool(self, squad: int, wide: bool, thin: bool, progress: Progress) -> Floats:
        landing_map = self._quick.maps[squad]
        threatened = self._by_cell(landing_map, np.ones(len(self._quick.slot_x))) > 0
        kept_by_block = {_BLOCK: _POOL, _WIDE_BLOCK: 2 * _POOL} if wide else {_BLOCK: _POOL}
        headings = self._headings(squad)
        stride = 2 if thin and len(headings) > 1 and threatened.any() else 1
        kept_by_block = {size: kept // stride for size, kept in kept_by_block.items()}
        found = []
        for n, risk in enumerate(_RISKS if threatened.any() else (0,)):
            risky = landing_map.with_risk(np.where(threatened, risk, 0.0))
            found += self._best_on_map(squad, risky, self._headings(squad, stride, n), kept_by_block, progress)
        pool = self._legal_among(squad, np.vstack(found))
        if not len(pool):  # its zone lies between the map's starts
            starts = require_starts_in_zone(self._question, squad)[:_POOL]
            pool = np.vstack([np.insert(starts, HEADING, each, axis=1) for each in headings])
        return pool

    def _legal_among(self, squad: int, lines: Floats) -> Floats:
        """The nearest lines that the squad can fly, once each, less any that start where it may not."""
        lines = np.unique(self._nearest_flyable(squad, lines), axis=0)
        return lines[may_start(self._question, squad, *lines[:, START].T)]

    def _headings(self, squad: int, stride: int = 1, shift: int = 0) -> list[int]:
        """The headings to try, or one in every `stride` of them."""
        if not self._question.line_length(squad):
            return [0]
        # Along the wind the landings fall in one narrow file, which no neighbouring heading hints at.
        wind = round(self._question.scenario.wind.heading or 0)
        return sorted({*range(0, 360, _HEADING_STEP)[shift % stride :: stride], wind % 360, (wind + 180) % 360})

    def _by_cell(self, landing_map: LandingMap, by_slot: Floats) -> Floats:
        """The mean, over each coarse cell of the map, of a figure that is 0 wherever no sentry could reach."""
        slots = np.stack([self._quick.slot_x[1:], self._quick.slot_y[1:]], 1)
        column, row = ((slots - landing_map.corner) / landing_map.pitch + 0.5).astype(int).T
        rows, columns = landing_map.coarse.shape[1:]
        cells = row.clip(0, rows - 1) * columns + column.clip(0, columns - 1)
        return np.bincount(cells, by_slot[1:], rows * columns).reshape(rows, columns) / FINE**2

    def lines_against(self, squad: int, enemy: Deployments, most: int = _POOL, stride: int = 1) -> Floats:
        """The best lines on the whole map against those deployments, were no captor to leave, at some headings."""
        landing_map = self._quick.maps[squad]
        by_slot = np.einsum("sd,d->s", enemy.tables != 0, enemy.weights) * self._question.methods[squad].enemy_takes
        risky = landing_map.with_risk(self._by_cell(landing_map, by_slot))
        [best] = self._best_on_map(squad, risky, self._headings(squad, stride), {_FINE_BLOCK: most}, unwatched)
        return self._legal_among(squad, best)

    def _best_on_map(
        self,
        squad: int,
        landing_map: LandingMap,
        headings: list[int],
        kept_by_block: dict[int, int],
        progress: Progress,
    ) -> list[Floats]:
        """For each size of block, so many of the best lines that the blocks offer."""
        scenario = self._question.scenario
        most = _POOL // 6 if self._question.line_length(squad) else _POOL
        allowed = may_start(self._question, squad, *np.meshgrid(landing_map.x, landing_map.y))
        offers: dict[int, list[Floats]] = {size: [] for size in kept_by_block}
        for heading in headings:
            progress(0)
            scores = landing_map.score_every_start(self._quick.kernels[squad], heading, scenario.wind.heading or 0)
            scores = np.where(allowed, scores, -np.inf)
            for size in kept_by_block:
                rows, columns = best_of_blocks(scores, size, most)
                x, y = landing_map.x[columns], landing_map.y[rows]
                offers[size].append(np.stack([x, y, np.full(len(x), heading), scores[rows, columns]]))
        found = []
        for size, kept in kept_by_block.items():
            *lines, scores = np.hstack(offers[size])
            if size == _WIDE_BLOCK:
                # Safe lines score much alike. Single precision rounds the FFT's noise off so large a sum, and they tie.
                scores = scores.astype(np.float32) + 1000
            order = np.argsort(-scores, kind="stable")
            order = order[np.isfinite(scores[order])]
            found.append(np.column_stack(lines)[order[:kept]])
        return found

    def _nearest_flyable(self, squad: int, lines: Floats) -> Floats:
        """The nearest lines that the squad's method can fly. An aim point has no heading."""
        starts = self._question.methods[squad].nearest_starts(lines[:, START])
        headings = lines[:, HEADING] if self._question.line_length(squad) else np.zeros(len(lines))
        return np.column_stack([starts, headings])

    def good_lines(self, squad: int, most: int) -> Floats:
        """A squad's pinned line, or else its pool and the `most` aim points that are best with no sentry about."""
        if squad not in self._pools:
            return as_array([line_of(self._question.squads[squad])])
        pool, landing_map = self._pools[squad].lines, self._quick.maps[squad]
        if self._question.line_length(squad):
            return pool
        x, y = (each.ravel() for each in np.meshgrid(landing_map.x, landing_map.y))
        wind = self._question.scenario.wind.heading or 0
        scores = landing_map.score_every_start(self._quick.kernels[squad], 0, wind).ravel()
        some = np.flatnonzero(may_start(self._question, squad, x, y) & (scores > _LEAST_GAIN))
        # Of many starts that are as good, those kept should come from all over.
        some = np.random.default_rng(0).permutation(some)
        some = some[np.argsort(-scores[some].round(2), kind="stable")[:most]]
        more = np.column_stack([x[some], y[some], np.zeros(len(some))])
        return self._legal_among(squad, np.vstack([pool, more]))

    def unopposed_lines(self) -> Lines:
        """The best line of each pool with no sentry about, and each pinned squad's own."""
        lines = []
        for squad, unit in enumerate(self._question.squads):
            if pool := self._pools.get(squad):
                lines.append(as_line(pool.lines[pool.landings.base.argmax()]))
            else:
                lines.append(line_of(unit))
        return tuple(lines)

    def bunched_lines(self, enemy: Deployments, drops: int) -> Lines:
        """Every free squad on one line. That swamps the sentries there, which no squad finds by moving alone."""
        unopposed = self.unopposed_lines()
        if not all(self._question.methods[squad].captors_leave for squad in self.free):
            return unopposed
        pool = np.unique(np.vstack([self._pools[squad].lines for squad in self._one_for_each_zone()]), axis=0)
        for squad in self.free:
            pool = pool[may_start(self._question, squad, *pool[:, START].T)]
        if not len(pool):
            return unopposed
        few_drops = max(_FEW_MEN // self._question.men, _FEWEST_DROPS)
        leaders = self._rank_for_all(pool, enemy, few_drops)[:_LEADERS]
        best = self._rank_for_all(leaders, enemy, drops)[0]
        return tuple(as_line(best) if n in self.free else line for n, line in enumerate(unopposed))

    def _one_for_each_zone(self) -> list[int]:
        return list({self._question.landing_zones[squad]: squad for squad in reversed(self.free)}.values())

    def _rank_for_all(self, lines: Floats, enemy: Deployments, drops: int) -> Floats:
        """The lines, best first, when every free squad flies the same one."""
        quick = self._quick
        which = draw_evenly(enemy.weights, drops)
        present = quick.all_present(drops)
        scores = np.zeros(len(lines))
        for squad in self.free:
            landings = quick.land(squad, lines, drops)
            lost, _prisoners, present = quick.take_prisoners(landings, enemy.tables, which, present)
            scores += landings.base - lost
        return lines[np.argsort(-scores, kind="stable")]

    def _make_judge(
        self, squad: int, lines: Lines, enemy: Deployments, drops: int, penalty: Penalty | None
    ) -> Callable[[Floats, Landings], Floats]:
        """A function that gives the merits of this squad's candidates, when it jumps after all the others."""
        quick = self._quick
        which = draw_evenly(enemy.weights, drops)
        present = quick.all_present(drops)
        others_score = others_taken = 0.0
        for other in range(len(lines)):
            if other != squad:
                landings = quick.land_all(lines, drops)[other]
                lost, prisoners, present = quick.take_prisoners(landings, enemy.tables, which, present)
                others_score = others_score + landings.base[0] - lost[0]
                others_taken += prisoners[0]

        def judge(candidates: Floats, landings: Landings) -> Floats:
            lost, prisoners, _present = quick.take_prisoners(landings, enemy.tables, which, present)
            merits = others_score + landings.base - lost
            if penalty:
                merits -= penalty(squad, candidates, lines, others_taken + prisoners)
            return merits

        return judge

    def improve_line(
        self,
        lines: Lines,
        squad: int,
        enemy: Deployments,
        drops: int,
        *,
        climbs: int = 1,
        penalty: Penalty | None = None,
    ) -> list[Reply]:
        """A few replies that change only that squad's line, the best first. So many of the leaders climb.

        More than two also search the whole map afresh.
        """
        if climbs > 2:
            self._widen_pool(squad, enemy)
        pool = self._pools[squad]
        judge_roughly = self._make_judge(squad, lines, enemy, pool.landings.kinds.shape[1], penalty)
        order = np.argsort(-judge_roughly(pool.lines, pool.landings), kind="stable")
        leaders = np.vstack([as_array([lines[squad]]), pool.lines[order[: _LEADERS * min(climbs, 2)]]])
        judge = self._make_judge(squad, lines, enemy, drops, penalty)

        def merits_of(candidates: Floats) -> Floats:
            return judge(candidates, self._quick.land(squad, candidates, drops))

        found = self._best_unlike(squad, leaders, merits_of(leaders), climbs + 2)
        strides = _STRIDES if drops >= _DROPS_FOR_SHORT_STRIDES else _STRIDES[:1]
        found[:climbs] = [self._climb_from(each, squad, merits_of, list(strides)) for each in found[:climbs]]
        found.sort(key=lambda each: -each.merit)
        before, after = lines[:squad], lines[squad + 1 :]
        return [Reply(merit, (*before, as_line(line), *after)) for merit, line in found]

    def _widen_pool(self, squad: int, enemy: Deployments) -> None:
        """Adds the best lines against those posts, of which the pool knew nothing, and those a metre from each."""
        best = self.lines_against(squad, enemy, 2 * _LEADERS, stride=2)
        pool = self._pools[squad]
        lines = self._legal_among(squad, np.vstack([best + step for step in _METRE_ROUND]))
        landings = self._quick.land(squad, lines, pool.landings.kinds.shape[1])
        self._pools[squad] = _Pool(np.vstack([pool.lines, lines]), side_by_side([pool.landings, landings]))

    def _best_unlike(self, squad: int, lines: Floats, merits: Floats, wanted: int) -> list[_Candidate]:
        """The best few lines, leaving out any that is much like a better one."""
        found: list[_Candidate] = []
        for index in np.argsort(-merits, kind="stable"):
            if len(found) < wanted and all(self._differs(squad, lines[index], each.line) for each in found):
                found.append(_Candidate(float(merits[index]), lines[index]))
        return found

    def _middles(self, squad: int, lines: Floats) -> Floats:
        return points_along(lines, self._question.line_length(squad) / 2)

    def _differs(self, squad: int, line: Floats, other: Floats) -> bool:
        apart = np.hypot(*(self._middles(squad, line) - self._middles(squad, other)))
        return bool(apart > 8 or angle_between(line[HEADING], other[HEADING]) > 25)

    def _climb_from(
        self, best: _Candidate, squad: int, merits_of: Callable[[Floats], Floats], strides: list[tuple[int, int, int]]
    ) -> _Candidate:
        """Steps to the best neighbouring line, by long strides and then short ones, while that gains enough."""
        for _step in range(_MOST_STEPS):
            tried = self._neighbours(squad, best.line, _MOVES * strides[0])
            merits = merits_of(tried)
            gain = merits.max() - best.merit
            if gain > 0:
                best = _Candidate(float(merits.max()), tried[merits.argmax()])
            if gain < _LEAST_GAIN:
                del strides[0]
            if not strides:
                break
        return best

    def _neighbours(self, squad: int, line: Floats, moves: Floats) -> Floats:
        """The line after each move, in whole metres and degrees. A move that is not allowed leaves it where it is.

        It turns about its middle, which keeps the men on much the same ground.
        """
        board = self._question.scenario.board
        tried = line + moves
        tried[:, START] += self._middles(squad, line) + moves[:, START] - self._middles(squad, tried)
        tried = np.rint(tried)
        tried[:, START] = tried[:, START].clip(0, (int(board.width), int(board.height)))
        tried[:, HEADING] %= 360
        tried = self._nearest_flyable(squad, tried + 0.0)  # adding 0 turns -0 into 0
        return np.where(may_start(self._question, squad, *tried[:, START].T)[:, None], tried, line)
