"""The exact odds of a scatter.

With any direction, each distance is a ring round the aim point. What a landing meets can change only where the ring
crosses an edge of terrain or of the board (moved out by the disc's radius), a soldier's circle, or the circle in which
men count. So each ring is cut at all those places, each arc is judged at one point, and it takes its share of the
ring's chance by its length. Rings are cut every few degrees too, which changes no sum, but gives the heat map its
points and follows what has no sharp edge: the unseen enemy, and distances on foot.

Men who share one roll but not one aim point stand or fall together, so each one's rings are cut wherever any one's are.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache

import numpy as np

from jumpline.model.entities import JumpLine
from jumpline.model.geometry import Flags, Floats, Ints, ahead, bounds_round, direction
from jumpline.model.ground import Ground
from jumpline.rules.jump.dice import FIT
from jumpline.rules.jump.method import Flight, Method, Setting
from jumpline.rules.jump.scatter.arcs import Cuts, circle_cuts, outline_cuts
from jumpline.rules.jump.scatter.discs import hazards_of
from jumpline.rules.jump.scatter.rolls import ENEMY, ScatterDice
from jumpline.rules.jump.target import Target
from jumpline.rules.jump.unseen_enemy import risk_among

_OFF_CENTRE = 0.4829  # where an arc is judged: not at its middle, where round numbers tend to put a corner


class ScatterFlight(Flight):
    """`_aim` says whose aim point each landing is round, and `_chance` is that man's chance of it."""

    def __init__(self, method: Method, dice: ScatterDice, men: int, line: JumpLine, setting: Setting) -> None:
        super().__init__(men, method.reach)
        self._dice, self._setting = dice, setting
        along = np.arange(men if dice.spacing else 1)[:, None] * dice.spacing
        aims = self._aims = along * direction(line.heading) + ahead(line.start, setting.wind, dice.drift)
        if dice.headings or not len(dice.radii):
            places, chances = dice.points
            self._aim, self._chance = np.repeat(np.arange(len(aims)), len(chances)), np.tile(chances, len(aims))
            self.x, self.y = aims[self._aim].T + np.tile(places, len(aims))
            self.grounds = method.grounds_at(setting.terrain, self.x, self.y)
        else:
            self._cut_rings(method)
        men_there = self._chance[:, None] * men / len(aims)
        self.landings, self.alive = men_there * dice.table[self.grounds], np.flatnonzero(self.grounds <= Ground.ROUGH)
        self.change, self.estimate = np.zeros(self.landings.shape), np.zeros(len(self.x))
        self.change[self.alive] = (men_there * dice.table[ENEMY] - self.landings)[self.alive]
        self.estimate[self.alive] = risk_among(setting.crowds, self.x[self.alive], self.y[self.alive])

    def _starts(self, cuts: Iterable[Cuts], rings: int) -> Floats:
        """Where arcs start, sorted, as `ring × 360 + heading`."""
        starts = np.concatenate([np.arange(rings) * 360.0, *(ring * 360 + heading for ring, heading in cuts)])
        starts = np.unique(starts.round(9)).astype(float)
        return starts[starts < rings * 360]

    def _points(self, starts: Floats) -> tuple[Floats, Floats, Ints, Floats]:
        """Each arc's x, y, aim point and chance."""
        radii, ring = self._dice.radii, (starts // 360).astype(int)
        widths, (aim, radius) = np.diff(starts, append=len(self._aims) * len(radii) * 360), np.divmod(ring, len(radii))
        angles = np.radians(starts - ring * 360 + _OFF_CENTRE * widths)
        x, y = self._aims[aim].T + radii[radius] * np.stack([np.sin(angles), -np.cos(angles)])
        return x, y, aim, self._dice.chances[radius] * widths / 360

    def _cut_rings(self, method: Method) -> None:
        dice, setting, aims, radii = self._dice, self._setting, self._aims, self._dice.radii
        rings, box = len(aims) * len(radii), bounds_round(aims.tolist(), dice.farthest + dice.radius + 1)
        terrain = self._starts(outline_cuts(aims, radii, hazards_of(setting.terrain).edges_in(box), dice.radius), rings)
        cuts = [circle_cuts(aims, radii, np.array(setting.posts, float).reshape(-1, 2), self.reach)]
        cuts += [circle_cuts(aims, radii, np.array([each.at], float), each.within) for each in setting.targets]
        parts = 360 if any(each.terrain for each in setting.targets) else int(np.clip(2400 // rings, 12, 72))
        cuts.append((np.repeat(np.arange(rings), parts), np.tile(np.arange(parts) * 360 / parts, rings)))
        starts = np.union1d(terrain, self._starts(cuts, rings))
        if dice.one_roll and len(aims) > 1:
            shared = np.unique((starts % (len(radii) * 360)).round(9))
            starts = (np.arange(len(aims))[:, None] * len(radii) * 360 + shared).ravel()
        grounds = method.grounds_at(setting.terrain, *self._points(terrain)[:2])
        x, y, aim, chance = self._points(starts)
        grounds = grounds[terrain.searchsorted(starts + 1e-8) - 1]
        # The landing with no scatter goes before each aim point's arcs.
        firsts = aim.searchsorted(np.arange(len(aims)))
        self.x, self.y = np.insert(x, firsts, aims[:, 0]), np.insert(y, firsts, aims[:, 1])
        self._aim, self._chance = np.insert(aim, firsts, np.arange(len(aims))), np.insert(chance, firsts, dice.still)
        self.grounds = np.insert(grounds, firsts, method.grounds_at(setting.terrain, *aims.T))

    def by_man(self, risk: Floats) -> Floats:
        outcomes = (self.landings + risk[:, None] * self.change) * len(self._aims) / self.men
        by_aim = np.add.reduceat(outcomes, self._aim.searchsorted(np.arange(len(self._aims))))
        return by_aim.repeat(self.men // len(self._aims), axis=0)

    def _fit(self, by_row: Floats, risk: Floats, target: Target | None) -> Floats:
        return (by_row[self.grounds] * (1 - risk) + by_row[ENEMY] * risk) * self.counted(target)

    def count(self, risk: Floats, target: Target | None) -> Floats:
        aims, count = len(self._aims), np.zeros(self.men + 1)
        if not self._dice.one_roll:
            each = np.bincount(self._aim, self._chance * self._fit(self._dice.table[:, FIT].sum(axis=1), risk, target))
            return _how_many(each.astype(float).repeat(self.men // aims)[:, None])[:, 0]
        for share, rows in self._dice.fates():
            fit, chance = self._fit(rows, risk, target).reshape(aims, -1), self._chance[: len(self.x) // aims]
            sure = ((fit == 0) | (fit == 1)).all(axis=0)
            by_aims = np.bincount(fit[:, sure].sum(axis=0).astype(int), chance[sure], aims + 1)
            count[:: self.men // aims] += share * (by_aims + _how_many(fit[:, ~sure]) @ chance[~sure])
        return count

    def sampled(self, luck: np.random.Generator, drops: int) -> Iterator[tuple[Ints, Floats]]:
        """For each man in turn, by drop: his landing, and a number that stands for the table's die."""
        firsts = self._aim.searchsorted(np.arange(len(self._aims) + 1))
        for man in range(self.men):
            if not (man and self._dice.one_roll):
                where, die = luck.random((2, drops))
            first, last = firsts[man % len(self._aims) :][:2]
            yield first + self._chance[first : last - 1].cumsum().searchsorted(where), die

    def is_fit(self, points: Ints, die: Floats, near_enemy: Flags) -> Flags:
        return die < self._dice.table[:, FIT].sum(axis=1)[np.where(near_enemy, ENEMY, self.grounds[points])]


def _how_many(fit: Floats) -> Floats:
    """From men × cases, each man's own chance: for each case, the chance that 0, 1, … n are fit."""
    count = np.zeros((len(fit) + 1, fit.shape[1]))
    count[0] = 1
    for chance in fit:
        count[1:], count[0] = count[1:] * (1 - chance) + count[:-1] * chance, count[0] * (1 - chance)
    return count.clip(0)


scatter_flight = lru_cache(200)(ScatterFlight)
