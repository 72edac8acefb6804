"""A quick, rough drop, for trying very many lines against very many deployments. It only finds candidates.

The board is a raster of nodes, a quarter of a metre apart. Those that a sentry could ever reach are numbered from 1 as
*slots*; a landing anywhere else, or of a man who is not fit, has slot 0. A deployment is then a *table*: for each slot,
one bit for every sentry in reach, and above those the bit of the nearest. A fixed sample of dice is flown, man by man,
with one word for the sentries who are still at their posts, so a capture is a few operations on bits, done for every
drop and every line at once. A man whose nearest sentry has left goes to any other, and no captor comes back.
Against a scatter no sentry leaves, and one row of dice may stand for all the men of a unit.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from jumpline.model.entities import JumpLine
from jumpline.model.geometry import EPSILON, Bounds, Floats, Ints, grown, square_round
from jumpline.model.ground import Ground, terrain_of
from jumpline.planning.landing_map import FINE, Kernel, LandingMap
from jumpline.planning.question import Lines, Posts, Question
from jumpline.planning.search import window_of
from jumpline.progress import Progress, part_of
from jumpline.rules.jump.enemy import jump_turn
from jumpline.rules.jump.method import Method
from jumpline.rules.jump.methods import pattern_of

Bits = NDArray[Any]
WHOLE = 100  # the worth of a man who surely counts
_MOST_BITS = 32  # more sentries than this share bits, and so leave together


class Landings(NamedTuple):
    """Of one squad on several lines. Landings that are alike are one *kind*."""

    base: Floats  # by line: the score with no sentry
    slots: NDArray[np.int32]  # kinds × lines
    worths: NDArray[np.uint8]  # kinds × lines
    kinds: Ints  # rolls × drops
    turn: int
    men_each: int  # for each roll
    captors_leave: bool


class _Dice(NamedTuple):
    way: Floats  # by kind, as a pattern's
    hardiness: Ints  # by kind: he is fit on any ground below this
    kinds: Ints  # men × drops


def as_array(lines: Iterable[JumpLine]) -> Floats:
    return np.array([(*line.start, line.heading) for line in lines], float)


class QuickDrops:
    def __init__(self, question: Question, progress: Progress) -> None:
        self.question, scenario = question, question.scenario
        self._wind, self.radius = np.radians(scenario.wind.heading or 0), question.reach
        bare = question.with_posts([None] * len(question.sentries))
        aims = list(zip(question.squads, question.targets, strict=True))
        window = shapely.total_bounds(
            [shapely.box(*window_of(scenario, squad, target, None)) for squad, target in aims]
        )
        maps: dict[object, LandingMap] = {}
        for n, (squad, target) in enumerate(aims):
            if (
                key := (
                    tuple(unit.arrives <= jump_turn(squad) for unit in bare.units if not unit.jumps),
                    target,
                    question.methods[n],
                )
            ) not in maps:
                maps[key] = LandingMap(
                    bare, squad, target, tuple(window), part_of(progress, n / len(aims), (n + 1) / len(aims))
                )
            maps[n] = maps[key]
        self.maps = [maps[n] for n in range(len(aims))]
        self.patterns = [pattern_of(scenario, squad) for squad in question.squads]
        self.kernels = [Kernel.of(pattern) for pattern in self.patterns]
        self._step = self.maps[0].pitch / FINE
        self._corner, self._shape = self.maps[0].corner - FINE // 2 * self._step, self.maps[0].worth.shape[1:]
        self._xs, self._ys = (self._corner[axis] + self._step * np.arange(self._shape[1 - axis]) for axis in (0, 1))
        grounds = {
            method.radius: self._grounds(method) for method in {each.radius: each for each in question.methods}.values()
        }
        self.grounds = [grounds[method.radius] for method in question.methods]
        worths = {
            id(each): np.append(np.rint(each.worth.sum(axis=0) * WHOLE), 0).astype(np.uint8) for each in self.maps
        }
        self._worths = [worths[id(each)] for each in self.maps]
        self._number_slots()
        self._bits = min(max(len(question.sentries), 1), _MOST_BITS)
        self.word = np.uint16 if self._bits <= 8 else np.uint32 if self._bits <= 16 else np.uint64
        self._dice = lru_cache(None)(self._roll)
        self.table = lru_cache(120)(self._table)
        self.flown = lru_cache(400)(self._flown)

    def _grounds(self, method: Method) -> NDArray[np.int8]:
        """Each raster has one more node at its end, for all that is outside it."""
        terrain = terrain_of(self.question.scenario)
        rows = (
            method.grounds_at(terrain, *(each.ravel() for each in np.meshgrid(self._xs, ys)), roughly=True)
            for ys in np.array_split(self._ys, 1 + len(self._xs) * len(self._ys) // 200_000)
        )
        return np.concatenate([*(row.astype(np.int8) for row in rows), np.array([Ground.OFF_BOARD], np.int8)])

    def _patch(self, box: Bounds) -> tuple[slice, slice]:
        columns, rows = self._xs.searchsorted(box[::2]), self._ys.searchsorted(box[1::2])
        return slice(*rows.tolist()), slice(*columns.tolist())

    def _number_slots(self) -> None:
        near = np.zeros(self._shape, bool)
        for sentry in self.question.sentries:
            if box := sentry.zone.bounds if sentry.zone else sentry.at and square_round(sentry.at, 0):
                near[self._patch(grown(box, self.radius + self._step))] = True
        self._slots = np.append(np.where(near, near.cumsum().reshape(self._shape), 0), 0).astype(np.int32)
        rows, columns = near.nonzero()
        self.slot_x, self.slot_y = (
            np.append(-1e9, each).astype(np.float32) for each in (self._xs[columns], self._ys[rows])
        )

    def _roll(self, squad: int, drops: int) -> _Dice:
        points, hardiness = self.patterns[squad].sampled(squad * 9000, drops)
        unlike, kinds = np.unique(points * 3 + hardiness, return_inverse=True)
        return _Dice(
            self.patterns[squad].way[:, unlike // 3], (unlike % 3).astype(np.int8), kinds.reshape(points.shape)
        )

    def nodes(self, way: Floats, lines: Floats) -> Ints:
        """Points × lines."""
        along, down, *aside = (way / self._step).astype(np.float32)[:, :, None]
        headings, (x, y) = (
            np.radians(lines[:, 2]),
            ((lines[:, :2] - self._corner) / self._step + 0.5).T.astype(np.float32),
        )
        x, y = (x + aside[0], y + aside[1]) if aside else (x, y)
        column = np.floor(
            x + along * np.sin(headings).astype(np.float32) + down * np.float32(np.sin(self._wind))
        ).astype(np.int32)
        row = np.floor(y - along * np.cos(headings).astype(np.float32) - down * np.float32(np.cos(self._wind))).astype(
            np.int32
        )
        inside = (column.view(np.uint32) < self._shape[1]) & (row.view(np.uint32) < self._shape[0])
        return np.where(inside, row * self._shape[1] + column, -1)

    def land(self, squad: int, lines: Floats, drops: int) -> Landings:
        """`lines` is lines × (x, y, heading)."""
        dice, kernel, worths = self._dice(squad, drops), self.kernels[squad], self._worths[squad]
        nodes = self.nodes(kernel.way, lines)
        worth, is_rough = worths.take(nodes).astype(np.float32), self.grounds[squad].take(nodes) == Ground.ROUGH
        fit = kernel.fit.astype(np.float32) / WHOLE
        base = fit[0] @ worth + (fit[1] - fit[0]) @ (worth * is_rough)
        nodes = self.nodes(dice.way, lines)
        slots = self._slots.take(nodes) * (self.grounds[squad].take(nodes) < dice.hardiness[:, None])
        unit, method, lost = self.question.squads[squad], self.question.methods[squad], worths.take(nodes)
        lost = lost if method.captors_leave else (lost * method.enemy_takes).astype(np.uint8)
        return Landings(
            base.astype(float),
            slots,
            lost,
            dice.kinds,
            jump_turn(unit),
            unit.men // len(dice.kinds),
            method.captors_leave,
        )

    def _flown(self, lines: Lines, drops: int) -> list[Landings]:
        return [self.land(squad, as_array([line]), drops) for squad, line in enumerate(lines)]

    def _table(self, posts: Posts) -> Bits:
        table, nearest = np.zeros(len(self.slot_x), self.word), np.full(len(self.slot_x), np.inf, np.float32)
        grid, low = self._slots[:-1].reshape(self._shape), self.word((1 << self._bits) - 1)
        for number, (x, y) in enumerate(posts):
            rows, columns = self._patch(square_round((x, y), self.radius))
            apart = (self._xs[columns] - x) ** 2 + (self._ys[rows, None] - y) ** 2
            inside = (apart < max(self.radius - EPSILON, 0) ** 2) & (grid[rows, columns] > 0)
            slots, apart, bit = grid[rows, columns][inside], apart[inside], 1 << number % self._bits
            table[slots] |= self.word(bit)
            closer = apart < nearest[slots]
            slots = slots[closer]
            nearest[slots], table[slots] = apart[closer], table[slots] & low | self.word(bit << self._bits)
        return table

    def tables(self, deployments: Sequence[Posts]) -> Bits:
        """Slots × deployments."""
        return np.stack([self.table(posts) for posts in deployments], 1)

    def everyone(self, drops: int) -> Bits:
        return np.full((drops, 1), (1 << self._bits) - 1, self.word)

    def captures(
        self, landings: Landings, tables: Bits, which: Ints | None, there: Bits
    ) -> tuple[Floats, Floats, Bits]:
        """By line: the score that is lost, and the prisoners; and by drop and line, the sentries who are left.

        `which` gives each drop its deployment. Without it there is one line, and each deployment takes a line's place.
        """
        sentries = enumerate(self.question.sentries)
        come = self.word(
            sum({1 << number % self._bits for number, each in sentries if each.unit.arrives <= landings.turn})
        )
        if which is None:
            by_kind = tables.take(landings.slots[:, 0], axis=0) & (come | come << self.word(self._bits))
        else:
            by_kind, offsets = landings.slots * np.int32(tables.shape[1]), which[:, None].astype(np.int32)
        shape = (len(there), by_kind.shape[1])
        lost, there, first = np.zeros(shape, np.uint16), np.broadcast_to(there, shape).copy(), there
        taken = np.zeros(shape, np.uint8)
        for kinds in landings.kinds:
            reach = by_kind.take(kinds, axis=0) if which is None else tables.take(by_kind.take(kinds, axis=0) + offsets)
            nearest = reach >> self._bits & there & come
            others = reach & there & come
            captor = nearest | (others & -others) * (nearest == 0)
            if landings.captors_leave:
                there ^= captor
            else:
                taken += captor != 0
            lost += landings.worths.take(kinds, axis=0) * (captor != 0)
        taken += np.bitwise_count(there ^ first)
        return lost.mean(axis=0) * landings.men_each / WHOLE, taken.mean(axis=0) * landings.men_each, there

    def pooled(self, mix: Sequence[tuple[float, Lines]], drops: int) -> list[Landings]:
        """Each squad's landings, as if on one line, when each drop flies lines that are drawn from a mix."""
        which, found = drawn([weight for weight, _lines in mix], drops), []
        for squad in range(len(self.patterns)):
            parts = [self.flown(lines, drops)[squad] for _weight, lines in mix]
            kinds = parts[0].kinds + which * len(parts[0].slots)
            base = np.array([sum(weight * part.base[0] for (weight, _lines), part in zip(mix, parts, strict=True))])
            slots, worths = np.vstack([part.slots for part in parts]), np.vstack([part.worths for part in parts])
            found.append(
                Landings(
                    base,
                    slots.take(kinds.ravel(), axis=0),
                    worths.take(kinds.ravel(), axis=0),
                    np.arange(kinds.size).reshape(kinds.shape),
                    parts[0].turn,
                    parts[0].men_each,
                    parts[0].captors_leave,
                )
            )
        return found

    def outcome(self, squads: Sequence[Landings], tables: Bits) -> tuple[Floats, Floats]:
        """The score and the prisoners, against each deployment."""
        (score, taken), there = np.zeros((2, tables.shape[1])), self.everyone(squads[0].kinds.shape[1])
        for landings in squads:
            lost, prisoners, there = self.captures(landings, tables, None, there)
            score, taken = score + landings.base - lost, taken + prisoners
        return score, taken


def drawn(weights: Sequence[float] | Floats, count: int) -> Ints:
    """`count` indices, as nearly in those proportions as can be."""
    return np.searchsorted(np.cumsum(weights) / np.sum(weights), (np.arange(count) + 0.5) / count)
