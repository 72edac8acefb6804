"""The paratroops' best reply: lines for every squad, against deployments that are drawn from a mix.

Each squad has a pool of good and different lines, found on the landing map with the enemy's ground taken as safe, as
risky, and as very risky. One squad at a time, with the others' lines fixed and their captors gone, the whole pool is
flown in a few drops, its leaders in many, and the best of those climbs to the best whole metre and degree nearby.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from jumpline.model.entities import JumpLine
from jumpline.model.geometry import Floats, Ints
from jumpline.planning.question import Lines
from jumpline.planning.quick_drops import Bits, Landings, QuickDrops, as_array, drawn
from jumpline.progress import Progress
from jumpline.rules.jump.enemy import jump_turn
from jumpline.rules.jump.odds import line_of

# Given a squad, its candidate lines, the other squads' lines and the prisoners in all: what each candidate forfeits.
Penalty = Callable[[int, Floats, Lines, Floats], Floats]

_RISKS, _POOL, _APART, _HEADING_STEP = (0, 0.3, 0.7), 450, 4, 10
_FEW_MEN, _LEADERS = 2200, 20  # men flown on each line of the pool; lines that are then flown in earnest
_MOVES = np.array(
    [step for step in itertools.product((-1, 0, 1), repeat=3) if 0 < np.abs(step).sum() <= 1 + (step[2] == 0)], float
)


@dataclass(frozen=True)
class Enemy:
    tables: Bits
    weights: Sequence[float] | Floats


class Liner:
    def __init__(self, quick: QuickDrops, progress: Progress, *, wide: bool = False) -> None:
        """A `wide` pool also has lines that are only safe, for a reply that must keep within limits."""
        self._quick, self._question = quick, quick.question
        self.free = [n for n, squad in enumerate(self._question.squads) if squad.id not in self._question.pinned]
        self._pools: dict[int, tuple[Floats, Landings]] = {}
        shared: dict[object, Floats] = {}
        for n in self.free:
            pattern = quick.patterns[n]
            if (key := (id(quick.maps[n]), pattern)) not in shared:
                shared[key] = self._pool(n, wide, lambda _share: progress(len(self._pools) / len(self.free)))
            self._pools[n] = shared[key], quick.land(n, shared[key], max(_FEW_MEN // pattern.men, 60))

    def _pool(self, squad: int, wide: bool, progress: Progress) -> Floats:
        quick, scenario = self._quick, self._question.scenario
        map, kernel = quick.maps[squad], quick.kernels[squad]
        threatened = np.zeros(map.coarse.shape[1:])
        at = ((np.stack([quick.slot_y[1:], quick.slot_x[1:]]) - map.corner[::-1, None]) / map.pitch + 0.5).astype(int)
        threatened[tuple(at.clip(0, np.array(threatened.shape)[:, None] - 1))] = 1
        found, headings = [], range(0, 360, _HEADING_STEP if self._length(squad) else 360)
        most = _POOL // 6 if self._length(squad) else _POOL
        on_board = scenario.board.holds_each(*np.meshgrid(map.x, map.y))
        for risk in _RISKS if threatened.any() else (0,):
            risky, lines = map.with_risk(risk * threatened), []
            for heading in headings:
                progress(0)
                scores = np.where(on_board, risky.every_start(kernel, heading, scenario.wind.heading or 0), -1)
                for size in (_APART, 4 * _APART) if wide else (_APART,):
                    rows, columns = _peaks(scores, size, most)
                    lines.append(
                        np.stack(
                            [
                                map.x[columns],
                                map.y[rows],
                                np.full(len(rows), heading),
                                scores[rows, columns] + 1000 * (size > _APART),
                            ],
                            1,
                        )
                    )
            ranked = np.vstack(lines)
            ranked = ranked[np.argsort(-ranked[:, 3], kind="stable")]
            spread = ranked[:, 3] > 500
            found += [
                ranked[~spread & (ranked[:, 3] > -0.5), :3][:_POOL],
                ranked[spread & (ranked[:, 3] > 999.5), :3][: 2 * _POOL],
            ]
        return np.unique(self._allowed(squad, np.vstack(found)), axis=0)

    def _length(self, squad: int) -> float:
        return self._question.methods[squad].length(self._question.squads[squad].men)

    def _allowed(self, squad: int, lines: Floats) -> Floats:
        """The nearest lines that its method can fly."""
        return np.column_stack(
            [self._question.methods[squad].aimed(lines[:, :2]), lines[:, 2] * bool(self._length(squad))]
        )

    def first_lines(self) -> Lines:
        """The best of each pool, with no enemy."""
        return tuple(
            self._line(n, self._pools[n][0][self._pools[n][1].base.argmax()]) if n in self._pools else line_of(squad)
            for n, squad in enumerate(self._question.squads)
        )

    def bunched(self, enemy: Enemy, drops: int) -> Lines:
        """Every free squad on one line. That swamps the sentries there, which no squad finds by moving alone."""
        quick, pool, first = self._quick, self._pools[self.free[0]][0], self.first_lines()
        if not all(self._question.methods[n].captors_leave for n in self.free):
            return first
        for count, kept in ((max(_FEW_MEN // sum(each.men for each in quick.patterns), 60), _LEADERS), (drops, 1)):
            which, there, scores = drawn(enemy.weights, count), quick.everyone(count), np.zeros(len(pool))
            for squad in self.free:
                landings = quick.land(squad, pool, count)
                lost, _prisoners, there = quick.captures(landings, enemy.tables, which, there)
                scores += landings.base - lost
            pool = pool[np.argsort(-scores, kind="stable")[:kept]]
        return tuple(self._line(n, pool[0]) if n in self.free else line for n, line in enumerate(first))

    def _line(self, squad: int, line: Floats) -> JumpLine:
        x, y, heading = line.tolist()
        return JumpLine(start=(x, y), heading=heading, turn=jump_turn(self._question.squads[squad]))

    def _merits(
        self, squad: int, lines: Lines, enemy: Enemy, drops: int, penalty: Penalty | None
    ) -> Callable[[Floats, Landings], Floats]:
        """How to judge this squad's candidates, when it jumps after all the others."""
        quick, which = self._quick, drawn(enemy.weights, drops)
        there, rest, taken = quick.everyone(drops), 0.0, 0.0
        for other, landings in enumerate(quick.flown(lines, drops) if len(lines) > 1 else ()):
            if other != squad:
                lost, prisoners, there = quick.captures(landings, enemy.tables, which, there)
                rest, taken = rest + landings.base[0] - lost[0], taken + prisoners[0]

        def merits(candidates: Floats, landings: Landings) -> Floats:
            lost, prisoners, _there = quick.captures(landings, enemy.tables, which, there)
            return (
                rest + landings.base - lost - (penalty(squad, candidates, lines, taken + prisoners) if penalty else 0)
            )

        return merits

    def improved(
        self, lines: Lines, squad: int, enemy: Enemy, drops: int, *, climbs: int = 1, penalty: Penalty | None = None
    ) -> list[tuple[float, Lines]]:
        """With other lines for one squad, the best first. So many of the leaders climb."""
        pool, flown = self._pools[squad]
        rough = self._merits(squad, lines, enemy, flown.kinds.shape[1], penalty)(pool, flown)
        judge = self._merits(squad, lines, enemy, drops, penalty)

        def merits(candidates: Floats) -> Floats:
            return judge(candidates, self._quick.land(squad, candidates, drops))

        leaders = np.vstack(
            [as_array([lines[squad]]), pool[np.argsort(-rough, kind="stable")[: _LEADERS * min(climbs, 2)]]]
        )
        scores, found = merits(leaders), list[tuple[float, Floats]]()
        for index in np.argsort(-scores, kind="stable"):
            if len(found) < climbs + 2 and all(self._differs(squad, leaders[index], other) for _score, other in found):
                found.append((float(scores[index]), leaders[index]))
        found[:climbs] = [self._climbed(squad, *each, merits) for each in found[:climbs]]
        ranked = sorted(found, key=lambda each: -each[0])
        return [(score, (*lines[:squad], self._line(squad, line), *lines[squad + 1 :])) for score, line in ranked]

    def _middles(self, squad: int, lines: Floats) -> Floats:
        half, headings = self._length(squad) / 2, np.radians(lines[..., 2])
        return lines[..., :2] + half * np.stack([np.sin(headings), -np.cos(headings)], -1)

    def _differs(self, squad: int, line: Floats, other: Floats) -> bool:
        apart = np.hypot(*(self._middles(squad, line) - self._middles(squad, other)))
        return bool(apart > 8 or abs((line[2] - other[2] + 180) % 360 - 180) > 25)

    def _climbed(
        self, squad: int, score: float, line: Floats, merits: Callable[[Floats], Floats]
    ) -> tuple[float, Floats]:
        """It turns about its middle, which keeps the men on much the same ground."""
        board, sizes = self._question.scenario.board, [(2, 2, 5), (1, 1, 2)]
        for _step in range(10):
            moves = _MOVES * sizes[0]
            tried = line + moves
            tried[:, :2] += self._middles(squad, line) + moves[:, :2] - self._middles(squad, tried)
            tried = np.rint(tried).clip((0, 0, -np.inf), (int(board.width), int(board.height), np.inf)) + 0.0
            tried[:, 2] %= 360
            tried = self._allowed(squad, tried)
            scores = merits(tried)
            gain = scores.max() - score
            if gain > 0:
                score, line = float(scores.max()), tried[scores.argmax()]
            if gain < 0.01 and not (sizes := sizes[1:]):
                break
        return score, line


def _peaks(scores: Floats, size: int, most: int) -> tuple[Ints, Ints]:
    """The rows and columns of the best start in each of the best blocks."""
    padded = np.pad(scores, [(0, -side % size) for side in scores.shape], constant_values=-1)
    across = padded.shape[1] // size
    blocks = padded.reshape(-1, size, across, size).swapaxes(1, 2).reshape(-1, size * size)
    best = np.argsort(-blocks.max(axis=1), kind="stable")[:most]
    down, right = np.divmod(blocks[best].argmax(axis=1), size)
    return best // across * size + down, best % across * size + right
