"""The exact odds of a scatter.

With any direction, each distance is a ring round the aim point. What a landing meets can change only where the ring
crosses an edge of terrain or of the board (moved out by the disc's radius), a shore that goes on beyond the board, a
soldier's circle, or the circle in which men count. So each ring is cut at all those places, each arc is judged at one
point, and it takes its share of the ring's chance by its length. Rings are cut every few degrees too, which changes no
sum, but gives the heat map its points and follows what has no sharp edge: the unseen enemy, and distances on foot.
Where cover or sight is asked about, they are cut at the border of every shape, or at the edges of the shadows.

Men who share one roll but not one aim point stand or fall together, so each one's rings are cut wherever any one's are.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely

from jumpline.model.entities import JumpLine
from jumpline.model.geometry import Bounds, Flags, Floats, Ints, ahead, bounds_round, direction
from jumpline.model.ground import Ground
from jumpline.rules.jump.criteria import Criterion, InCover, Unseen, area_of
from jumpline.rules.jump.dice import FIT
from jumpline.rules.jump.method import Flight, Method, Setting
from jumpline.rules.jump.scatter.arcs import Cuts, circle_cuts, edge_cuts, outline_cuts
from jumpline.rules.jump.scatter.discs import hazards_of
from jumpline.rules.jump.scatter.rolls import ENEMY, ScatterDice
from jumpline.rules.jump.unseen_enemy import risk_among

_OFF_CENTRE = 0.4829  # where an arc is judged: not at its middle, where round numbers tend to put a corner
_SIGHT_LINES = 8000  # from each post, among which the edges of shadows are sought
_SHADOW_EDGE = 0.02  # degrees, to which each is found


class _Arcs(NamedTuple):
    x: Floats  # of the point at which each is judged
    y: Floats
    aim: Ints
    chance: Floats


class ScatterFlight(Flight):
    """A scatter's possible landings on one line.

    `_aim` says whose aim point each landing is round, and `_chance` is that man's chance of it.
    """

    def __init__(self, method: Method, dice: ScatterDice, men: int, line: JumpLine, setting: Setting) -> None:
        super().__init__(men, method.reach)
        self._dice, self._setting = dice, setting
        along = np.arange(men if dice.spacing else 1)[:, None] * dice.spacing
        aims = along * direction(line.heading) + ahead(line.start, setting.wind, dice.drift)
        self._aims = aims
        if not method.lands_on_arcs:
            places, chances = dice.points
            self._aim = np.repeat(np.arange(len(aims)), len(chances))
            self._chance = np.tile(chances, len(aims))
            self.x, self.y = aims[self._aim].T + np.tile(places, len(aims))
            self.grounds = method.grounds_at(setting.terrain, self.x, self.y)
        else:
            self._cut_rings(method)
        men_there = self._chance[:, None] * men / len(aims)
        self.landings = men_there * dice.table[self.grounds]
        self.alive = np.flatnonzero(self.grounds <= Ground.ROUGH)
        self.change = np.zeros(self.landings.shape)
        self.change[self.alive] = (men_there * dice.table[ENEMY] - self.landings)[self.alive]
        self.estimate = np.zeros(len(self.x))
        self.estimate[self.alive] = risk_among(setting.crowds, self.x[self.alive], self.y[self.alive])

    def _arc_starts(self, cuts: Iterable[Cuts], rings: int) -> Floats:
        """Where arcs start, sorted, as `ring × 360 + heading`."""
        starts = np.concatenate([np.arange(rings) * 360.0, *(ring * 360 + heading for ring, heading in cuts)])
        starts = np.unique(starts.round(9)).astype(float)
        return starts[starts < rings * 360]

    def _arcs(self, starts: Floats) -> _Arcs:
        radii = self._dice.radii
        ring = (starts // 360).astype(int)
        widths = np.diff(starts, append=len(self._aims) * len(radii) * 360)
        aim, radius = np.divmod(ring, len(radii))
        angles = np.radians(starts - ring * 360 + _OFF_CENTRE * widths)
        x, y = self._aims[aim].T + radii[radius] * np.stack([np.sin(angles), -np.cos(angles)])
        return _Arcs(x, y, aim, self._dice.chances[radius] * widths / 360)

    def _terrain_cuts(self, box: Bounds) -> list[Cuts]:
        """Where the ground may change along the rings, which lie within a box."""
        hazards, radii, radius = hazards_of(self._setting.terrain), self._dice.radii, self._dice.radius
        cuts = outline_cuts(self._aims, radii, hazards.edges_in(box), radius)
        if len(shores := hazards.shores_in(box, radius)):
            cuts.append(edge_cuts(self._aims, radii, shores))
        return cuts

    def _cover_cuts(self, cover: InCover, box: Bounds) -> Cuts:
        """Where the rings, which lie within a box, cross the border of any shape or of the board."""
        terrain = cover.terrain
        areas = [terrain.shapes[index].geometry for index in terrain.touching(*box)]
        areas.append(shapely.box(0, 0, terrain.board.width, terrain.board.height))
        points, ring = shapely.get_coordinates(shapely.get_rings(shapely.get_parts(areas)), return_index=True)
        is_edge = (ring[:-1] == ring[1:]) & (points[:-1] != points[1:]).any(axis=1)
        return edge_cuts(self._aims, self._dice.radii, np.stack([points[:-1], points[1:]], 1)[is_edge])

    def _shadow_cuts(self, unseen: Unseen) -> Cuts:
        """Cuts at short steps round the rings, and at each shadow's edge, which is found by halving its step."""
        radii = self._dice.radii
        rings = len(self._aims) * len(radii)
        steps = int(np.clip(_SIGHT_LINES // rings, 72, 720))
        ring, heading = np.repeat(np.arange(rings), steps), np.tile(np.arange(steps) * 360 / steps, rings)
        if unseen.roughly or not unseen.onlookers.posts:
            return ring, heading

        def is_hidden(ring: Ints, heading: Floats) -> Flags:
            aim, radius = np.divmod(ring, len(radii))
            angles = np.radians(heading)
            x, y = self._aims[aim].T + radii[radius] * np.stack([np.sin(angles), -np.cos(angles)])
            return unseen.onlookers.hidden_from_posts(x, y)

        hidden = is_hidden(ring, heading)
        changes = np.flatnonzero(hidden != np.roll(hidden.reshape(rings, steps), -1, axis=1).ravel())
        edge, width = heading[changes], 360 / steps
        while width > _SHADOW_EDGE and len(changes):
            width /= 2
            edge += width * (is_hidden(ring[changes], edge + width) == hidden[changes])
        sparse = slice(None) if unseen.onlookers.crowds else slice(0)  # only an estimate changes between edges
        return np.append(ring[sparse], ring[changes]), np.append(heading[sparse], edge + width / 2)

    def _cut_rings(self, method: Method) -> None:
        """Makes one landing of each arc, for a scatter in any direction."""
        dice, setting, aims, radii = self._dice, self._setting, self._aims, self._dice.radii
        rings = len(aims) * len(radii)
        box = bounds_round(aims.tolist(), dice.farthest + dice.radius + 1)
        terrain = self._arc_starts(self._terrain_cuts(box), rings)
        cuts = [circle_cuts(aims, radii, np.array(setting.posts, float).reshape(-1, 2), self.reach)]
        areas = list(filter(None, map(area_of, setting.targets)))
        cuts += [circle_cuts(aims, radii, np.array([each.at], float), each.within) for each in areas]
        cuts += [self._shadow_cuts(each) for each in setting.targets if isinstance(each, Unseen)]
        cuts += [self._cover_cuts(each, box) for each in setting.targets if isinstance(each, InCover)]
        parts = 360 if any(each.terrain for each in areas) else int(np.clip(2400 // rings, 12, 72))
        cuts.append((np.repeat(np.arange(rings), parts), np.tile(np.arange(parts) * 360 / parts, rings)))
        starts = np.union1d(terrain, self._arc_starts(cuts, rings))
        if dice.one_roll and len(aims) > 1:
            shared = np.unique((starts % (len(radii) * 360)).round(9))
            starts = (np.arange(len(aims))[:, None] * len(radii) * 360 + shared).ravel()
        # The ground is looked up once for each stretch of terrain, and its arcs share that.
        stretches = self._arcs(terrain)
        judged_x, judged_y = np.append(stretches.x, aims[:, 0]), np.append(stretches.y, aims[:, 1])
        grounds, at_aims = np.split(method.grounds_at(setting.terrain, judged_x, judged_y), [len(terrain)])
        x, y, aim, chance = self._arcs(starts)
        grounds = grounds[terrain.searchsorted(starts + 1e-8) - 1]
        # The landing with no scatter goes before each aim point's arcs.
        firsts = aim.searchsorted(np.arange(len(aims)))
        self.x, self.y = np.insert(x, firsts, aims[:, 0]), np.insert(y, firsts, aims[:, 1])
        self._aim = np.insert(aim, firsts, np.arange(len(aims)))
        self._chance = np.insert(chance, firsts, dice.still)
        self.grounds = np.insert(grounds, firsts, at_aims)

    def by_man(self, risk: Floats) -> Floats:
        outcomes = (self.landings + risk[:, None] * self.change) * len(self._aims) / self.men
        by_aim = np.add.reduceat(outcomes, self._aim.searchsorted(np.arange(len(self._aims))))
        return by_aim.repeat(self.men // len(self._aims), axis=0)

    def _fit_chance(self, by_row: Floats, risk: Floats, target: Criterion | None) -> Floats:
        """By landing, the chance that he is fit and counts, from that chance on each row of the table."""
        return (by_row[self.grounds] * (1 - risk) + by_row[ENEMY] * risk) * self.counted(target)

    def count(self, risk: Floats, target: Criterion | None) -> Floats:
        aims = len(self._aims)
        if not self._dice.one_roll:
            each = np.bincount(
                self._aim, self._chance * self._fit_chance(self._dice.table[:, FIT].sum(axis=1), risk, target)
            )
            return _count_fit(each.astype(float).repeat(self.men // aims)[:, None])[:, 0]
        count = np.zeros(self.men + 1)
        for share, rows in self._dice.fates():
            fit = self._fit_chance(rows, risk, target).reshape(aims, -1)
            chance = self._chance[: len(self.x) // aims]
            sure = ((fit == 0) | (fit == 1)).all(axis=0)
            by_aims = np.bincount(fit[:, sure].sum(axis=0).astype(int), chance[sure], aims + 1)
            count[:: self.men // aims] += share * (by_aims + _count_fit(fit[:, ~sure]) @ chance[~sure])
        return count

    def sample_men(self, luck: np.random.Generator, drops: int) -> Iterator[tuple[Ints, Floats]]:
        """For each man in turn, by drop: his landing, and a number that stands for the table's die."""
        firsts = self._aim.searchsorted(np.arange(len(self._aims) + 1))
        for man in range(self.men):
            if man == 0 or not self._dice.one_roll:
                where, die = luck.random((2, drops))
            aim = man % len(self._aims)
            first, last = firsts[aim], firsts[aim + 1]
            yield first + self._chance[first : last - 1].cumsum().searchsorted(where), die

    def is_fit(self, points: Ints, die: Floats, near_enemy: Flags) -> Flags:
        """Whether a man of `sample_men` is fit, in each drop."""
        return die < self._dice.table[:, FIT].sum(axis=1)[np.where(near_enemy, ENEMY, self.grounds[points])]


def _count_fit(fit: Floats) -> Floats:
    """From men × cases, each man's own chance: for each case, the chance that 0, 1, … n are fit."""
    count = np.zeros((len(fit) + 1, fit.shape[1]))
    count[0] = 1
    for chance in fit:
        count[1:] = count[1:] * (1 - chance) + count[:-1] * chance
        count[0] *= 1 - chance
    return count.clip(0)


scatter_flight = lru_cache(200)(ScatterFlight)
