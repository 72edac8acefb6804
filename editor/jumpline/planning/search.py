"""Finding the best jump lines: every start and heading on a raster, then the best of them in the odds engine.

First, every start is scored at every fifth degree on the coarse raster, and each block of starts offers its best line.
Second, the leaders, and some that cover other ground, climb to the steadiest whole metre and degree nearby on the fine
raster. Last, the finalists and their mislaid neighbours are scored by the odds engine, which alone decides the order.
Throughout, a line's merit is its score less what the `Caution` makes of its losses.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
import shapely

from jumpline.i18n import _
from jumpline.model.content import Content
from jumpline.model.entities import JumpLine, Objective, Unit, Zone
from jumpline.model.geometry import EPSILON, Bounds, Flags, Floats, Point, ahead, grow_box
from jumpline.model.rules import FORCES, Wind, clock_heading
from jumpline.planning.caution import Caution, best_for_each, men_lost, shirking, wipeout_chance
from jumpline.planning.landing_map import Kernel, LandingMap, best_of_blocks
from jumpline.planning.line_arrays import angle_between
from jumpline.planning.loss_map import LossMap
from jumpline.problems import InputError
from jumpline.progress import Progress, part_of, unwatched
from jumpline.rules.jump.criteria import Criterion, area_of, roughened
from jumpline.rules.jump.lattice import JUMPS
from jumpline.rules.jump.methods import method_of, pattern_of
from jumpline.rules.jump.odds import jump_odds
from jumpline.rules.jump.target import Target

NEAR_EQUAL = 0.02  # men: the most that is given up to land closer
_HEADING_STEP = 5
_BLOCK = 8  # starts a side; each block offers its best line at each heading
_NEARBY, _TURN = 2, 2  # starts and degrees either way, in refining
_ORDINARY_WORK = 25  # men and guards in one jump; a squad of 10 among a picket has about 15
_EFFORT = 100 * JUMPS  # past this, fewer jumps are simulated
_SLIP = 2  # degrees by which a mislaid line is turned; or else it is moved half a metre
_SLIPS = ((0.5, 0, 0), (-0.5, 0, 0), (0, 0.5, 0), (0, -0.5, 0), (0, 0, _SLIP), (0, 0, -_SLIP))
_COMPARED = 3  # lines that each caution puts forward, whichever is the player's, so that all get the same answers
_LEAST_GAIN = 0.005  # men, for which refining moves on
_SHIRKS = 0.2  # the share of a squad by which the engine may find a line to fall short, as the raster errs
_BARELY, _CLEARLY, _WIDELY = 0.3, 1, 1.2  # how far lines must differ, as shares of 15 m or 35°


@dataclass(frozen=True)
class Found:
    """A line that was found, with the odds engine's scores."""

    line: JumpLine
    score: float
    steady: float  # the mean score of this line and six slightly mislaid ones
    expected: Floats = field(compare=False)  # the men, by outcome
    steady_lost: float  # the mean of the men lost on those seven lines
    wipeout: float  # its `wipeout_chance`
    best_for: Caution | None = None  # where lines for each caution are compared

    def merit(self, caution: Caution) -> float:
        return caution.merit(self.steady, self.steady_lost)


@dataclass(frozen=True, eq=False)
class Plan:
    """One squad's best lines, and a raster of how good each start is."""

    lines: list[Found]  # the best first
    corner: Point  # the first start of `best`
    pitch: float  # metres between its starts
    best: Floats  # by row and column, roughly the best score from each start; NaN where none is allowed


class _Guess(NamedTuple):
    merit: float  # the raster's score, less a little for landing far off
    column: int
    row: int
    heading: int


def score_line(scenario: Content, squad: Unit, line: JumpLine, target: Criterion | None) -> Found:
    """A line with its score and its steady score, from the odds engine."""
    odds = jump_odds(scenario, squad, line, target=target, count=False, effort=_EFFORT)
    score, expected = odds.score(target), odds.expected
    wipeout = wipeout_chance(scenario, squad, line, expected)
    if not odds.method.length(squad.figure_count):  # an aim point is put down by eye, with no ruler to slip
        return Found(line, round(score, 12), round(score, 12), expected, round(men_lost(expected), 12), wipeout)
    # The mislaid lines' sight comes from a raster, which is taken to err as much as it does for the line itself.
    target = roughened(target)
    jumps = JUMPS
    if odds.work > _ORDINARY_WORK:  # the mislaid lines are taken to spare as many men as the line itself does
        jumps, odds = 0, jump_odds(scenario, squad, line, jumps=0, count=False)
    spared, saved = score - odds.score(target), men_lost(odds.expected) - men_lost(expected)
    scores, lost = [score], [men_lost(expected)]
    x, y = line.start
    for east, south, turn in _SLIPS:
        mislaid = replace(line, start=(x + east, y + south), heading=line.heading + turn)
        odds = jump_odds(scenario, squad, mislaid, target=target, jumps=jumps, count=False, effort=_EFFORT)
        scores.append(odds.score(target) + spared)
        lost.append(men_lost(odds.expected) - saved)
    steady, steady_lost = (round(sum(each) / len(each), 12) for each in (scores, lost))
    return Found(line, round(score, 12), steady, expected, steady_lost, wipeout)


def best_lines(
    scenario: Content,
    squad: Unit,
    target: Criterion | None = None,
    zone: Zone | None = None,
    progress: Progress = unwatched,
    *,
    caution: Caution = Caution.BOLD,
    compare: bool = False,
) -> Plan:
    """Up to five really different lines, in whole metres and degrees, the best for that caution first.

    With `compare`, the first is followed by the best for each other caution, where that is worth offering.
    """
    if scenario.wind.heading is None and method_of(scenario, squad).drifts:
        raise InputError(_("The wind is not rolled yet. Say which way it blows to search for a line."))
    cautions = [caution, *caution.others] if compare else [caution]
    search = _Search(scenario, squad, target, zone, part_of(progress, 0, 0.25), cautions)
    return search.plan(scenario, 5, part_of(progress, 0.25, 1))


def best_line(scenario: Content, squad: Unit, target: Criterion, caution: Caution, progress: Progress) -> Found:
    """The best of the lines that one caution puts forward when plans are compared, in a wind that is known."""
    search = _Search(scenario, squad, target, None, part_of(progress, 0, 0.25), [caution])
    return search.plan(scenario, _COMPARED, part_of(progress, 0.25, 1)).lines[0]


def wind_table(
    scenario: Content,
    squad: Unit,
    target: Criterion | None = None,
    zone: Zone | None = None,
    progress: Progress = unwatched,
    *,
    caution: Caution = Caution.BOLD,
) -> dict[Wind, Found]:
    """The best line under each of the 12 clock directions and 4 forces."""
    winds = [Wind(towards=clock_heading(hour), force=force) for hour in range(1, 13) for force in range(len(FORCES))]
    search = _Search(scenario, squad, target, zone, part_of(progress, 0, 0.02), [caution])
    found: dict[Wind, Found] = {}
    for n, wind in enumerate(winds):
        windy = replace(scenario, wind=wind)
        first_of_its_force = replace(winds[0], force=wind.force)
        if first_of_its_force in found and not method_of(windy, squad).drifts:
            found[wind] = found[first_of_its_force]
        else:
            step = part_of(progress, 0.02 + 0.98 * n / len(winds), 0.02 + 0.98 * (n + 1) / len(winds))
            found[wind] = search.plan(windy, 1, step).lines[0]
    return found


class _Search:
    """The search for one squad's lines. Its landing map serves for every wind."""

    def __init__(
        self,
        scenario: Content,
        squad: Unit,
        target: Criterion | None,
        zone: Zone | None,
        progress: Progress,
        cautions: Sequence[Caution] = (Caution.BOLD,),
    ) -> None:
        """The first of the `cautions` is the player's. Any others are searched for only to compare."""
        self.squad, self.target, self.cautions = squad, target, cautions
        self.method = method_of(scenario, squad)
        self.length = self.method.length(squad.figure_count)
        self.map = LandingMap(scenario, squad, target, window_of(scenario, squad, area_of(target), zone), progress)
        self.allowed = self._allowed_starts(scenario, zone)
        if not self.allowed.any():
            raise InputError(_("No start in that zone is on the board and within reach."))
        counts_losses = any(each.value for each in cautions)
        self.losses = LossMap(scenario, squad, self.map, part_of(progress, 1, 1)) if counts_losses else None
        self._most = 0.0  # roughly the best score in the present wind, where losses count
        self.goal, self.far = _goal_of(scenario, squad, area_of(target))

    def _allowed_starts(self, scenario: Content, zone: Zone | None) -> Flags:
        """By row and column: on the board, in the zone, and the nearest to a place at which the method can aim."""
        x, y = np.meshgrid(self.map.x, self.map.y)
        starts = np.stack([x.ravel(), y.ravel()], 1)
        can_aim = (np.abs(self.method.nearest_starts(starts) - starts) <= self.map.pitch / 2 + EPSILON).all(axis=1)
        allowed = scenario.board.holds_each(x, y) & can_aim.reshape(x.shape)
        return allowed & zone.holds(x, y) if zone else allowed

    def _distance_cost(self, x: Floats, y: Floats) -> Floats:
        """What landing round these points costs in merit, for being far from the goal."""
        distance = np.hypot(x - self.goal[0], y - self.goal[1])
        return NEAR_EQUAL * distance / (distance + self.far)

    def plan(self, scenario: Content, wanted: int, progress: Progress) -> Plan:
        """So many of the best lines, in that scenario's wind."""
        wind = scenario.wind.heading or 0.0
        kernel = Kernel.of(pattern_of(scenario, self.squad))
        if self.losses:
            self.losses.follow_wind(scenario)
            self._most = self._rough_best_score(kernel, wind, part_of(progress, 0, 0))
        best, guesses = self._score_everywhere(kernel, wind, part_of(progress, 0, 0.4))
        first, *others = self.cautions
        finalists: list[_Guess] = []
        from_each = min(wanted, _COMPARED) if others else wanted
        for n, caution in enumerate(self.cautions):
            step = part_of(progress, 0.4 + 0.4 * n / len(guesses), 0.4 + 0.4 * (n + 1) / len(guesses))
            finalists += self._choose_finalists(kernel, wind, guesses[caution], from_each, caution, step)
        found: dict[_Guess, Found] = {}
        scored: dict[JumpLine, Found] = {}
        for index, guess in enumerate(finalists):
            progress(0.8 + 0.2 * index / len(finalists))
            line = self._line_of(guess)
            each = scored[line] = scored.get(line) or score_line(scenario, self.squad, line, self.target)
            cost = self._distance_cost(*(line.start + kernel.centre(guess.heading, wind)))
            found[guess._replace(merit=each.merit(first) - float(cost))] = each
        ranked = sorted(found, reverse=True)
        ranked = [
            guess for guess in ranked if shirking(np.array(found[guess].score), self._most, 1) < _SHIRKS
        ] or ranked

        def merit(guess: _Guess, caution: Caution) -> float:
            """The guess's own merit is for the first caution, and allows for landing far off."""
            return guess.merit - found[guess].merit(first) + found[guess].merit(caution)

        offered = best_for_each(ranked, first, merit) if others else {}
        ranked = list(dict.fromkeys([*offered.values(), *ranked]))
        # A line that scores a hair more, but lands farther off, has lost to the first and is not offered above it.
        ranked = [guess for guess in ranked if found[guess].merit(first) <= found[ranked[0]].merit(first)]
        rest = [found[guess] for guess in self._first_unlike(ranked, wanted, _CLEARLY) if guess not in offered.values()]
        rest.sort(key=lambda each: -each.merit(first))
        lines = [*(replace(found[guess], best_for=caution) for caution, guess in offered.items()), *rest][:wanted]
        return Plan(lines, (self.map.x[0], self.map.y[0]), self.map.pitch, np.where(self.allowed, best, np.nan))

    def _choose_finalists(
        self, kernel: Kernel, wind: float, guesses: list[_Guess], wanted: int, caution: Caution, progress: Progress
    ) -> list[_Guess]:
        """Refines the best guesses, and returns those that are worth the odds engine's time."""
        # The leaders are refined even when they are alike; the rest are there to be different.
        leaders = self._first_unlike(guesses, wanted + 4, _BARELY)
        others = self._first_unlike(guesses, 2 * wanted + 1, _WIDELY)
        starts = dict.fromkeys([*leaders, *others])
        refined = set()
        for index, guess in enumerate(starts):
            progress(index / len(starts))
            refined.add(self._refine_guess(kernel, wind, guess, caution))
        ranked = sorted(refined, reverse=True)
        spare = 1 if wanted > 1 else 0
        return list(dict.fromkeys([*ranked[: 1 + spare], *self._first_unlike(ranked, wanted + spare, _CLEARLY)]))

    def _line_of(self, guess: _Guess) -> JumpLine:
        x, y = self.method.nearest_starts(np.array([[self.map.x[guess.column], self.map.y[guess.row]]], float))[
            0
        ].tolist()
        return JumpLine(start=(x, y), heading=float(guess.heading if self.length else 0))

    def _headings(self, wind: float) -> list[int]:
        """The headings at which every start is tried."""
        if not self.length:
            return [0]
        step = _HEADING_STEP * self.method.heading_stride
        # Along the wind the landings fall in one narrow file, which no neighbouring heading hints at.
        return sorted({*range(0, 360, step), round(wind) % 360, round(wind + 180) % 360})

    def _rough_best_score(self, kernel: Kernel, wind: float, progress: Progress) -> float:
        """The best score at every third heading."""
        best = 0.0
        for heading in self._headings(wind)[::3]:
            progress(0)
            best = max(best, float(self.map.score_every_start(kernel, heading, wind)[self.allowed].max()))
        return best

    def _score_everywhere(
        self, kernel: Kernel, wind: float, progress: Progress
    ) -> tuple[Floats, dict[Caution, list[_Guess]]]:
        """Each start's best score at any heading, and for each caution the best blocks' lines, the best first."""
        barred = np.where(self.allowed, 0, np.inf).astype(np.float32)
        best = np.zeros(self.allowed.shape)
        guesses: dict[Caution, list[_Guess]] = {caution: [] for caution in self.cautions}
        for heading in self._headings(wind):
            progress(heading / 360)
            scores = self.map.score_every_start(kernel, heading, wind)
            np.maximum(best, scores, out=best)
            dx, dy = kernel.centre(heading, wind)
            x, y = (self.map.x + dx).astype(np.float32), (self.map.y + dy).astype(np.float32)
            bold = scores - self._distance_cost(x, y[:, None]) - barred
            lost = shirking(scores, self._most, self.squad.figure_count)
            if self.losses:
                lost = lost + self.losses.from_every_start(heading, wind)
            for caution, offers in guesses.items():
                merit = (bold - caution.value * lost).astype(np.float32)
                peaks = best_of_blocks(merit, _BLOCK, 16 if self.length else 400)
                for row, column in np.transpose(peaks).tolist():
                    if np.isfinite(merit[row, column]):
                        offers.append(_Guess(float(merit[row, column]), column, row, heading))
        return best, {caution: sorted(offers, reverse=True) for caution, offers in guesses.items()}

    def _merits_around(
        self, kernel: Kernel, wind: float, guess: _Guess, caution: Caution, headings: list[int]
    ) -> Floats:
        """By heading, row and column, the merits at the half steps near a guess."""
        half_steps = 2 * _NEARBY + 1
        scores = self.map.score_around(kernel, guess.column, guess.row, half_steps, headings, wind)
        if self.losses and caution.value:
            lost = self.losses.around(guess.column, guess.row, half_steps, headings, wind)
            scores -= caution.value * (lost + shirking(scores, self._most, self.squad.figure_count))
        return scores

    def _steady_scores(self, kernel: Kernel, wind: float, guess: _Guess, caution: Caution) -> tuple[list[int], Floats]:
        """The headings near a guess, and by heading, row and column the steady merits of the starts near it."""
        if not self.length:
            return [0], self._merits_around(kernel, wind, guess, caution, [0])[:, 1::2, 1::2]
        most_turn = _TURN + _SLIP
        headings = [(guess.heading + turn) % 360 for turn in range(-most_turn, most_turn + 1)]
        scores = self._merits_around(kernel, wind, guess, caution, headings)
        # Rows and columns go by half steps, so the starts themselves are the odd ones.
        on, before, after = slice(1, None, 2), slice(0, -1, 2), slice(2, None, 2)
        level, left, right = slice(_SLIP, -_SLIP), slice(0, -2 * _SLIP), slice(2 * _SLIP, None)
        turned = scores[left, on, on] + scores[level, on, on] + scores[right, on, on]
        moved = (
            scores[level, on, before] + scores[level, on, after] + scores[level, before, on] + scores[level, after, on]
        )
        return headings[level], (turned + moved) / (len(_SLIPS) + 1)

    def _refine_guess(self, kernel: Kernel, wind: float, guess: _Guess, caution: Caution) -> _Guess:
        """The steadiest line near a guess, moving on while that lies at the edge of what was tried."""
        steps = np.arange(-_NEARBY, _NEARBY + 1)
        rows, columns = self.allowed.shape
        for _attempt in range(3):
            headings, steady = self._steady_scores(kernel, wind, guess, caution)
            column, row = guess.column + steps, (guess.row + steps)[:, None]
            inside = (column >= 0) & (column < columns) & (row >= 0) & (row < rows)
            column, row = column.clip(0, columns - 1), row.clip(0, rows - 1)
            dx, dy = np.array([kernel.centre(heading, wind) for heading in headings]).T[:, :, None, None]
            merit = steady - self._distance_cost(self.map.x[column] + dx, self.map.y[row] + dy)
            merit = np.where(inside & self.allowed[row, column], merit, -np.inf)
            turn, down, across = (int(each) for each in np.unravel_index(merit.argmax(), merit.shape))
            gain = merit.max() - merit[len(headings) // 2, _NEARBY, _NEARBY]
            guess = _Guess(float(merit.max()), int(column[across]), int(row[down, 0]), headings[turn])
            turned_fully = self.length and turn in (0, 2 * _TURN)
            moved_fully = down in (0, 2 * _NEARBY) or across in (0, 2 * _NEARBY)
            if gain < _LEAST_GAIN or not (turned_fully or moved_fully):
                break
        return guess

    def _first_unlike(self, guesses: Iterable[_Guess], wanted: int, apart: float) -> list[_Guess]:
        """The first few guesses that cover different ground, by `_BARELY`, `_CLEARLY` or `_WIDELY`."""
        least_distance = max(15, 2 * self.method.grain) * apart
        kept: list[tuple[_Guess, Point]] = []
        for guess in guesses:
            middle = ahead(self._line_of(guess).start, guess.heading, (self.length + self.method.step) / 2)
            if all(
                math.dist(middle, other_middle) > least_distance
                or _headings_differ(guess.heading, other.heading, apart)
                for other, other_middle in kept
            ):
                kept.append((guess, middle))
                if len(kept) == wanted:
                    break
        return [guess for guess, _middle in kept]


def _headings_differ(heading: int, other: int, apart: float) -> bool:
    """Whether lines at those headings cross steeply enough. A line flown the other way is only barely different."""
    turn = angle_between(heading, other)
    if turn > 90 and apart == _BARELY:
        return True
    return min(turn, 180 - turn) > 35 * apart


def _goal_of(scenario: Content, squad: Unit, target: Target | None) -> tuple[Point, float]:
    """The point that decides between equal lines, and the distance from it that costs half of `NEAR_EQUAL`."""
    if target:
        return target.at, max(target.within, 10)
    board = scenario.board
    objective = scenario.find(Objective, squad.objective) or next(iter(scenario.objectives), None)
    goal = objective.at if objective else (board.width / 2, board.height / 2)
    return goal, math.hypot(board.width, board.height) / 2


def window_of(scenario: Content, squad: Unit, target: Target | None, zone: Zone | None) -> Bounds:
    """The part of the board that matters, which on a huge board keeps the raster fine."""
    reach = method_of(scenario, squad).farthest(squad.figure_count)
    board = shapely.box(0, 0, scenario.board.width, scenario.board.height)
    if zone:
        focus = zone.geometry.envelope.buffer(reach).envelope
    elif target:
        focus = shapely.box(*grow_box(target.bounds, reach))
    else:
        return board.bounds
    return (board & focus).bounds if board.intersects(focus) else board.bounds
