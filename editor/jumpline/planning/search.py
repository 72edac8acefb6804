"""Finding the best jump lines: every start and heading on a raster, then the best of them in the odds engine.

First, every start is scored at every fifth degree on the coarse raster, and each block of starts offers its best line.
Second, the leaders, and some that cover other ground, climb to the steadiest whole metre and degree nearby on the fine
raster. Last, the finalists and their mislaid neighbours are scored by the odds engine, which alone decides the order.
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import shapely

from jumpline.i18n import _
from jumpline.model.content import Content
from jumpline.model.entities import JumpLine, Objective, Unit, Zone
from jumpline.model.geometry import EPSILON, Bounds, Floats, Point, ahead, grown
from jumpline.model.rules import FORCES, Wind, clock_heading
from jumpline.planning.landing_map import Kernel, LandingMap
from jumpline.problems import InputError
from jumpline.progress import Progress, part_of, unwatched
from jumpline.rules.jump.enemy import jump_turn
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
_SLIPS = ((0, 0, 0), (0.5, 0, 0), (-0.5, 0, 0), (0, 0.5, 0), (0, -0.5, 0), (0, 0, 2), (0, 0, -2))


@dataclass(frozen=True)
class Found:
    line: JumpLine
    score: float
    steady: float  # the mean score of this line and six slightly mislaid ones


@dataclass(frozen=True, eq=False)
class Plan:
    lines: list[Found]
    corner: Point
    pitch: float
    best: Floats  # by row and column, roughly the best score from each start; NaN where none is allowed


class _Guess(NamedTuple):
    merit: float  # the raster's score, less a little for landing far off
    column: int
    row: int
    heading: int


def measured(scenario: Content, squad: Unit, line: JumpLine, target: Target | None) -> Found:
    (x, y), heading = line.start, line.heading
    slipped = (replace(line, start=(x + dx, y + dy), heading=heading + turn) for dx, dy, turn in _SLIPS[1:])
    odds = jump_odds(scenario, squad, line, target=target, count=False, effort=_EFFORT)
    if not odds.method.length(squad.men):  # an aim point is put down by eye, with no ruler to slip
        return Found(line, round(odds.score(target), 12), round(odds.score(target), 12))
    # With very many men or guards, the mislaid lines are taken to spare as many men as the line itself does.
    jumps = JUMPS if odds.work <= _ORDINARY_WORK else 0
    spared = 0 if jumps else odds.score(target) - jump_odds(scenario, squad, line, jumps=0, count=False).score(target)
    others = (
        jump_odds(scenario, squad, each, target=target, jumps=jumps, count=False, effort=_EFFORT) for each in slipped
    )
    scores = [odds.score(target), *(each.score(target) + spared for each in others)]
    return Found(line, round(scores[0], 12), round(sum(scores) / len(scores), 12))


def best_lines(
    scenario: Content,
    squad: Unit,
    target: Target | None = None,
    zone: Zone | None = None,
    progress: Progress = unwatched,
) -> Plan:
    """Up to five really different lines, in whole metres and degrees, best `steady` first."""
    if scenario.wind.heading is None and method_of(scenario, squad).drifts:
        raise InputError(_("The wind is not rolled yet. Say which way it blows to search for a line."))
    search = _Search(scenario, squad, target, zone, part_of(progress, 0, 0.25))
    return search.plan(scenario, 5, part_of(progress, 0.25, 1))


def wind_table(
    scenario: Content,
    squad: Unit,
    target: Target | None = None,
    zone: Zone | None = None,
    progress: Progress = unwatched,
) -> dict[Wind, Found]:
    """The best line under each of the 12 clock directions and 4 forces."""
    winds = [Wind(towards=clock_heading(hour), force=force) for hour in range(1, 13) for force in range(len(FORCES))]
    search = _Search(scenario, squad, target, zone, part_of(progress, 0, 0.02))
    found: dict[Wind, Found] = {}
    for n, wind in enumerate(winds):
        windy, calm = replace(scenario, wind=wind), replace(winds[0], force=wind.force)
        if calm in found and not method_of(windy, squad).drifts:
            found[wind] = found[calm]
        else:
            found[wind] = search.plan(
                windy, 1, part_of(progress, 0.02 + 0.98 * n / 48, 0.02 + 0.98 * (n + 1) / 48)
            ).lines[0]
    return found


class _Search:
    def __init__(
        self, scenario: Content, squad: Unit, target: Target | None, zone: Zone | None, progress: Progress
    ) -> None:
        self.squad, self.target, board = squad, target, scenario.board
        self.map = LandingMap(scenario, squad, target, window_of(scenario, squad, target, zone), progress)
        x, y = np.meshgrid(self.map.x, self.map.y)
        self.allowed = board.holds_each(x, y)
        self.method = method_of(scenario, squad)
        self.length = self.method.length(squad.men)
        starts = np.stack([x.ravel(), y.ravel()], 1)
        self.allowed &= (
            (np.abs(self.method.aimed(starts) - starts) <= self.map.pitch / 2 + EPSILON).all(axis=1).reshape(x.shape)
        )
        if zone:
            self.allowed &= zone.holds(x, y)
        if not self.allowed.any():
            raise InputError(_("No start in that zone is on the board and within reach."))
        own = scenario.find(Objective, squad.objective) or next(iter(scenario.objectives), None)
        self.goal = target.at if target else own.at if own else (board.width / 2, board.height / 2)
        self.far = max(target.within, 10) if target else math.hypot(board.width, board.height) / 2

    def _lateness(self, x: Floats, y: Floats) -> Floats:
        """What landing round these points costs in merit, for being far from the goal."""
        distance = np.hypot(x - self.goal[0], y - self.goal[1])
        return NEAR_EQUAL * distance / (distance + self.far)

    def plan(self, scenario: Content, wanted: int, progress: Progress) -> Plan:
        wind, kernel = scenario.wind.heading or 0.0, Kernel.of(pattern_of(scenario, self.squad))
        best, guesses = self._everywhere(kernel, wind, part_of(progress, 0, 0.5))
        # The leaders are refined even when they are alike; the rest are there to be different.
        starts = dict.fromkeys([*self._unlike(guesses, 4 + wanted, 0.3), *self._unlike(guesses, 2 * wanted + 1, 1.2)])
        refined = []
        for index, guess in enumerate(starts):
            progress(0.5 + 0.3 * index / len(starts))
            refined.append(self._refined(kernel, wind, guess))
        refined = sorted(set(refined), reverse=True)
        finalists = list(
            dict.fromkeys([*refined[: 2 if wanted > 1 else 1], *self._unlike(refined, wanted + (wanted > 1), 1)])
        )
        merits = {}
        for index, guess in enumerate(finalists):
            progress(0.8 + 0.2 * index / len(finalists))
            found = measured(scenario, self.squad, self._line(guess), self.target)
            lateness = self._lateness(*(found.line.start + kernel.centre(guess.heading, wind)))
            merits[guess._replace(merit=found.steady - float(lateness))] = found
        ranked = sorted(merits, reverse=True)
        # A line that scores a hair more, but lands farther off, has lost to the first and is not offered above it.
        ranked = [guess for guess in ranked if merits[guess].steady <= merits[ranked[0]].steady]
        lines = sorted((merits[guess] for guess in self._unlike(ranked, wanted, 1)), key=lambda found: -found.steady)
        return Plan(lines, (self.map.x[0], self.map.y[0]), self.map.pitch, np.where(self.allowed, best, np.nan))

    def _line(self, guess: _Guess) -> JumpLine:
        x, y = self.method.aimed(np.array([[self.map.x[guess.column], self.map.y[guess.row]]], float))[0].tolist()
        return JumpLine(start=(x, y), heading=float(guess.heading if self.length else 0), turn=jump_turn(self.squad))

    def _everywhere(self, kernel: Kernel, wind: float, progress: Progress) -> tuple[Floats, list[_Guess]]:
        rows, columns = self.allowed.shape
        best, guesses = np.zeros((rows, columns)), []
        merit = np.full((-(-rows // _BLOCK) * _BLOCK, -(-columns // _BLOCK) * _BLOCK), -np.inf, np.float32)
        barred = np.where(self.allowed, 0, np.inf).astype(np.float32)
        # Along the wind the landings fall in one narrow file, which no neighbouring heading hints at.
        step = _HEADING_STEP * (2 if self.squad.drop else 1)  # a scatter blurs the heading more
        for heading in (
            sorted({*range(0, 360, step), round(wind) % 360, round(wind + 180) % 360}) if self.length else [0]
        ):
            progress(heading / 360)
            scores, (dx, dy) = self.map.every_start(kernel, heading, wind), kernel.centre(heading, wind)
            np.maximum(best, scores, out=best)
            x, y = (self.map.x + dx).astype(np.float32), (self.map.y + dy).astype(np.float32)
            merit[:rows, :columns] = scores - self._lateness(x, y[:, None]) - barred
            blocks = merit.reshape(-1, _BLOCK, merit.shape[1] // _BLOCK, _BLOCK).swapaxes(1, 2).reshape(-1, _BLOCK**2)
            peaks = blocks.max(axis=1)
            for block in np.argsort(-peaks)[: 16 if self.length else 400].tolist():
                (row, column), (down, across) = (
                    divmod(block, merit.shape[1] // _BLOCK),
                    divmod(int(blocks[block].argmax()), _BLOCK),
                )
                if np.isfinite(peaks[block]):
                    guesses.append(_Guess(float(peaks[block]), column * _BLOCK + across, row * _BLOCK + down, heading))
        return best, sorted(guesses, reverse=True)

    def _refined(self, kernel: Kernel, wind: float, guess: _Guess) -> _Guess:
        """The steadiest line near a guess, moving on while that lies at the edge of what was tried."""
        steps, (rows, columns) = np.arange(-_NEARBY, _NEARBY + 1), self.allowed.shape
        for _attempt in range(3):
            headings = [(guess.heading + turn) % 360 if self.length else 0 for turn in range(-_TURN - 2, _TURN + 3)]
            scores = self.map.around(
                kernel, guess.column, guess.row, 2 * _NEARBY + 1, headings if self.length else [0], wind
            )
            scores = np.broadcast_to(scores, (len(headings), *scores.shape[1:]))
            whole, level = scores[:, 1::2, 1::2], scores[2:-2]
            slipped = level[:, 1::2, :-1:2] + level[:, 1::2, 2::2] + level[:, :-1:2, 1::2] + level[:, 2::2, 1::2]
            steady = (whole[:-4] + whole[2:-2] + whole[4:] + slipped) / len(_SLIPS) if self.length else whole[2:-2]
            column, row = guess.column + steps, (guess.row + steps)[:, None]
            inside = (column >= 0) & (column < columns) & (row >= 0) & (row < rows)
            column, row = column.clip(0, columns - 1), row.clip(0, rows - 1)
            dx, dy = np.array([kernel.centre(heading, wind) for heading in headings[2:-2]]).T[:, :, None, None]
            merit = np.where(
                inside & self.allowed[row, column],
                steady - self._lateness(self.map.x[column] + dx, self.map.y[row] + dy),
                -np.inf,
            )
            turn, down, across = (int(each) for each in np.unravel_index(merit.argmax(), merit.shape))
            gain = merit.max() - merit[_TURN, _NEARBY, _NEARBY]
            guess = _Guess(float(merit.max()), int(column[across]), int(row[down, 0]), headings[turn + 2])
            if gain < 0.005 or (
                (turn % (2 * _TURN) or not self.length) and down % (2 * _NEARBY) and across % (2 * _NEARBY)
            ):
                break
        return guess

    def _unlike(self, guesses: Iterable[_Guess], wanted: int, apart: float) -> list[_Guess]:
        """The first few that cover different ground. A line flown the other way is not different."""
        kept: list[tuple[_Guess, Point]] = []
        for guess in guesses:
            middle = ahead(self._line(guess).start, guess.heading, (self.length + self.method.step) / 2)
            if all(
                math.dist(middle, other_middle) > max(15, 2 * self.method.grain) * apart
                or abs((guess.heading - other.heading + 90) % 180 - 90) > 35 * apart
                or (apart < 0.5 and abs((guess.heading - other.heading + 180) % 360 - 180) > 90)
                for other, other_middle in kept
            ):
                kept.append((guess, middle))
                if len(kept) == wanted:
                    break
        return [guess for guess, _middle in kept]


def window_of(scenario: Content, squad: Unit, target: Target | None, zone: Zone | None) -> Bounds:
    """The part of the board that matters, which on a huge board keeps the raster fine."""
    reach = method_of(scenario, squad).farthest(squad.men)
    window = shapely.box(0, 0, scenario.board.width, scenario.board.height)
    focus = (
        zone.geometry.envelope.buffer(reach)
        if zone
        else shapely.box(*grown(target.bounds, reach))
        if target
        else window
    )
    return (window & focus.envelope).bounds if window.intersects(focus.envelope) else window.bounds
