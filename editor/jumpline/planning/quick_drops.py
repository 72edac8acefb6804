"""A quick, rough drop, for trying very many lines against very many deployments. It only finds candidates.

The board is a `NodeRaster`. The nodes that a sentry could ever reach are numbered from 1 as *slots*; a landing anywhere
else, or of a man who is not fit, has slot 0. A deployment is then a *table*: for each slot, one bit for every sentry in
reach, and above those the bit of the nearest. A fixed sample of dice is flown, man by man, with one word for the
sentries who are still at their posts, so a capture is a few operations on bits, done for every drop and every line at
once. A man whose nearest sentry has left goes to any other, and no captor comes back.
Against a scatter no sentry leaves, and one row of dice may stand for all the men of a unit.
"""

from __future__ import annotations

import weakref
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from jumpline.model.geometry import Floats, Ints, Point, grow_box, square_round
from jumpline.model.ground import Ground, terrain_of
from jumpline.planning.landing_map import Kernel, LandingMap
from jumpline.planning.line_arrays import as_array
from jumpline.planning.matchup import Lines, Matchup, Posts
from jumpline.planning.mixes import Mix, draw_evenly, weights_of
from jumpline.planning.node_raster import NodeRaster
from jumpline.planning.search import window_of
from jumpline.progress import Progress, part_of
from jumpline.rules.jump.capture import enemy_units, is_in_reach
from jumpline.rules.jump.methods import pattern_of

Bits = NDArray[Any]  # of unsigned words, as wide as the sentries need
WHOLE = 100  # the worth of a man who surely counts
_MOST_BITS = 32  # more sentries than this share bits, and so leave together
_APART = 9000  # each squad starts so much farther into the sample, so that no two roll alike
_HARDINESSES = 3  # fit nowhere, on clear ground, or on rough too
_FAR_AWAY = -1e9  # where slot 0 lies


class Landings(NamedTuple):
    """Where one squad comes down, on each of several lines. Landings that are alike are one *kind*."""

    base: Floats  # by line: the score with no sentry
    slots: NDArray[np.int32]  # kinds × lines
    worths: NDArray[np.uint8]  # kinds × lines: what is lost if he is taken
    kinds: Ints  # rolls × drops
    turn: int
    men_each: int  # for each roll
    captors_leave: bool


def side_by_side(parts: Sequence[Landings]) -> Landings:
    """One squad's landings on all those parts' lines. They must have the same dice."""
    return parts[0]._replace(
        base=np.hstack([part.base for part in parts]),
        slots=np.hstack([part.slots for part in parts]),
        worths=np.hstack([part.worths for part in parts]),
    )


class Captures(NamedTuple):
    """What the sentries do to one squad."""

    lost: Floats  # by line: the score
    prisoners: Floats  # by line
    present: Bits  # drops × lines: the sentries who are still at their posts


class _Dice(NamedTuple):
    way: Floats  # by kind, as a pattern's
    hardiness: Ints  # by kind: he is fit on any ground below this
    kinds: Ints  # rolls × drops


class QuickDrops:
    """The quick drop for one question. A squad is given by its place among the question's squads."""

    def __init__(self, question: Matchup, progress: Progress) -> None:
        self.question = question
        self.maps = _landing_maps(question, progress)
        self.patterns = [pattern_of(question.scenario, squad) for squad in question.squads]
        self.kernels = [Kernel.of(pattern) for pattern in self.patterns]
        self.raster = NodeRaster(self.maps[0], question.scenario.wind.heading or 0)
        self.grounds = self._grounds_by_squad()
        self._worths = self._worths_by_squad()
        self._number_slots()
        self._bits = min(max(len(question.sentries), 1), _MOST_BITS)
        self._word = _word_for(2 * self._bits)
        weak = weakref.proxy(self)  # or the caches would keep these large arrays until the collector next ran
        self._sample_dice = lru_cache(None)(partial(QuickDrops._roll_dice, weak))
        self._reach_of = lru_cache(500)(partial(QuickDrops._find_reach, weak))
        self._table_of = lru_cache(120)(partial(QuickDrops._make_table, weak))
        self.land_all = lru_cache(400)(partial(QuickDrops._land_all, weak))

    def _grounds_by_squad(self) -> list[NDArray[np.int8]]:
        methods, terrain = self.question.methods, terrain_of(self.question.scenario)
        by_radius = {method.radius: method for method in methods}
        grounds = {radius: self.raster.grounds(method, terrain) for radius, method in by_radius.items()}
        return [grounds[method.radius] for method in methods]

    def _worths_by_squad(self) -> list[NDArray[np.uint8]]:
        by_map = {
            each: np.append(np.rint(each.worth.sum(axis=0) * WHOLE).astype(np.uint8), np.uint8(0))
            for each in set(self.maps)
        }
        return [by_map[each] for each in self.maps]

    def _number_slots(self) -> None:
        raster = self.raster
        near = np.zeros(raster.shape, bool)
        for sentry in self.question.sentries:
            near[raster.patch(grow_box(sentry.bounds, self.question.reach + raster.step))] = True
        self._slots = np.append(np.where(near, near.cumsum().reshape(raster.shape), 0), 0).astype(np.int32)
        rows, columns = near.nonzero()
        self.slot_x = np.append(_FAR_AWAY, raster.xs[columns]).astype(np.float32)
        self.slot_y = np.append(_FAR_AWAY, raster.ys[rows]).astype(np.float32)

    def _roll_dice(self, squad: int, drops: int) -> _Dice:
        pattern = self.patterns[squad]
        points, hardiness = pattern.sampled(squad * _APART, drops)
        unlike, kinds = np.unique(points * _HARDINESSES + hardiness, return_inverse=True)
        point_of_kind, hardiness_of_kind = np.divmod(unlike, _HARDINESSES)
        return _Dice(pattern.way[:, point_of_kind], hardiness_of_kind.astype(np.int8), kinds.reshape(points.shape))

    def land(self, squad: int, lines: Floats, drops: int) -> Landings:
        """Flies one squad on each of an array of lines, with the same dice."""
        unit, method = self.question.squads[squad], self.question.methods[squad]
        dice = self._sample_dice(squad, drops)
        nodes = self.raster.nodes(dice.way, lines)
        is_fit = self.grounds[squad].take(nodes) < dice.hardiness[:, None]
        worths = self._worths[squad].take(nodes)
        if not method.captors_leave:
            worths = (worths * method.enemy_takes).astype(np.uint8)
        return Landings(
            base=self._unopposed_scores(squad, lines),
            slots=self._slots.take(nodes) * is_fit,
            worths=worths,
            kinds=dice.kinds,
            turn=unit.due,
            men_each=unit.figure_count // len(dice.kinds),
            captors_leave=method.captors_leave,
        )

    def _unopposed_scores(self, squad: int, lines: Floats) -> Floats:
        """Each line's score with no sentry. It is summed over the kernel, and so has none of the sample's noise."""
        kernel = self.kernels[squad]
        nodes = self.raster.nodes(kernel.way, lines)
        worth = self._worths[squad].take(nodes).astype(np.float32)
        is_rough = self.grounds[squad].take(nodes) == Ground.ROUGH
        on_clear, on_rough = kernel.fit.astype(np.float32) / WHOLE
        return (on_clear @ worth + (on_rough - on_clear) @ (worth * is_rough)).astype(float)

    def _land_all(self, lines: Lines, drops: int) -> list[Landings]:
        """Flies each squad on its own line."""
        return [self.land(squad, as_array([line]), drops) for squad, line in enumerate(lines)]

    def land_plans(self, plans: Sequence[Lines], drops: int) -> list[Landings]:
        """Each squad's landings on its line of each plan."""
        return [side_by_side(parts) for parts in zip(*(self.land_all(lines, drops) for lines in plans), strict=True)]

    def land_mix(self, mix: Mix[Lines], drops: int) -> list[Landings]:
        """Each squad's landings, as if on one line, when each drop flies lines that are drawn from a mix."""
        weights = weights_of(mix)
        which = draw_evenly(weights, drops)
        by_plan = [self.land_all(lines, drops) for _weight, lines in mix]
        found = []
        for parts in zip(*by_plan, strict=True):
            first = parts[0]
            kinds = first.kinds + which * len(first.slots)  # rows of all the plans' arrays, one after another
            found.append(
                first._replace(
                    base=sum(weight * part.base for weight, part in zip(weights, parts, strict=True)),
                    slots=np.vstack([part.slots for part in parts]).take(kinds.ravel(), axis=0),
                    worths=np.vstack([part.worths for part in parts]).take(kinds.ravel(), axis=0),
                    kinds=np.arange(kinds.size).reshape(kinds.shape),
                )
            )
        return found

    def _bit_of(self, sentry: int) -> int:
        return 1 << (sentry % self._bits)

    def _find_reach(self, post: Point) -> tuple[Ints, Floats]:
        """The slots in reach of a post, and the squares of their distances from it."""
        raster, reach = self.raster, self.question.reach
        rows, columns = raster.patch(square_round(post, reach))
        slots = self._slots[:-1].reshape(raster.shape)[rows, columns]
        squares = (raster.xs[columns] - post[0]) ** 2 + (raster.ys[rows, None] - post[1]) ** 2
        inside = is_in_reach(squares, reach) & (slots > 0)
        return slots[inside].astype(np.intp), squares[inside]

    def _post(self, sentry: int, at: Point, table: Bits, nearest: Floats) -> tuple[Ints, Floats]:
        """Adds a sentry to a table, whose others are the squares `nearest` away. Returns what then is."""
        slots, squares = self._reach_of(at)
        words, others = table.take(slots) | self._word(self._bit_of(sentry)), nearest.take(slots)
        as_nearest = (words & self._word((1 << self._bits) - 1)) | self._word(self._bit_of(sentry) << self._bits)
        table[slots] = np.where(squares < others, as_nearest, words)
        return slots, np.minimum(squares, others)

    def _table_without(self, posts: Posts, absent: int | None) -> tuple[Bits, Floats]:
        """The table of all but one sentry, and by slot the square of the distance to the nearest of them."""
        table = np.zeros(len(self.slot_x), self._word)
        nearest = np.full(len(self.slot_x), np.inf)
        for sentry, at in enumerate(posts):
            if sentry != absent:
                slots, squares = self._post(sentry, at, table, nearest)
                nearest[slots] = squares
        return table, nearest

    def _make_table(self, posts: Posts) -> Bits:
        return self._table_without(posts, None)[0]

    def tables_with_one_at(self, posts: Posts, sentry: int, points: Sequence[Point]) -> Bits:
        """The `tables` of one deployment, with one of its sentries at each of those points in turn."""
        table, nearest = self._table_without(posts, sentry)
        tables = np.tile(table, (len(points), 1))
        for at, each in zip(points, tables, strict=True):
            self._post(sentry, at, each, nearest)
        return tables.T

    def tables(self, deployments: Sequence[Posts]) -> Bits:
        """The deployments' tables, as slots × deployments. Each is whole in memory, which is quicker."""
        return np.array([self._table_of(posts) for posts in deployments]).T

    def all_present(self, drops: int) -> Bits:
        """The sentries of each drop before anyone jumps."""
        return np.full((drops, 1), (1 << self._bits) - 1, self._word)

    def take_prisoners(self, landings: Landings, tables: Bits, which: Ints | None, present: Bits) -> Captures:
        """Walks one squad's men past the sentries who are `present`.

        `which` gives each drop its deployment. Without it there is one deployment, or else one line and each
        deployment takes a line's place.
        """
        on_watch = self._word(sum({self._bit_of(number) for number in self.question.on_watch(landings.turn)}))
        if which is None:
            by_kind = np.ascontiguousarray(np.hstack(tuple(tables.T.take(landings.slots, axis=1))))
        else:  # too many to look up beforehand, so these are only slots
            by_kind, flat = landings.slots, tables.T.ravel()
            firsts = (which * len(tables))[:, None]
        shape = (len(present), by_kind.shape[1])
        able = np.broadcast_to(present & on_watch, shape).copy()
        lost, taken = np.zeros(shape, np.uint16), np.zeros(shape, np.uint8)
        for kinds in landings.kinds:
            in_reach = by_kind.take(kinds, axis=0)
            if which is not None:
                in_reach = flat.take(in_reach + firsts)
            nearest = (in_reach >> self._bits) & able
            others = in_reach & able
            first_other = others & -others  # the lowest bit
            captor = nearest | first_other * (nearest == 0)
            is_taken = captor != 0
            if landings.captors_leave:
                able ^= captor
            else:
                taken += is_taken
            lost += landings.worths.take(kinds, axis=0) * is_taken
        gone = (present & on_watch) ^ able
        taken += np.bitwise_count(gone)
        men = landings.men_each
        return Captures(lost.mean(axis=0) * men / WHOLE, taken.mean(axis=0) * men, present ^ gone)

    def scores(self, squads: Sequence[Landings], deployments: Bits) -> Floats:
        """The score of squads that jump in that order: on one plan against many `tables`, or on many against one."""
        scores = np.zeros(deployments.shape[1])
        present = self.all_present(squads[0].kinds.shape[1])
        for landings in squads:
            lost, _prisoners, present = self.take_prisoners(landings, deployments, None, present)
            scores = scores + landings.base - lost
        return scores


def _landing_maps(question: Matchup, progress: Progress) -> list[LandingMap]:
    """Each squad's map with no sentry on it, all of one window. Squads for which it would be the same share one."""
    bare = question.with_posts([None] * len(question.sentries))
    aims = list(zip(question.squads, question.targets, question.landing_zones, strict=True))
    windows = [shapely.box(*window_of(question.scenario, *aim)) for aim in aims]
    window = tuple(shapely.total_bounds(windows))
    made: dict[object, LandingMap] = {}
    maps = []
    for n, (squad, target) in enumerate(zip(question.squads, question.criteria, strict=True)):
        unseen = tuple(unit.uid for unit in enemy_units(bare, squad.side, squad.due))
        key = (unseen, target, question.methods[n])
        if key not in made:
            made[key] = LandingMap(bare, squad, target, window, part_of(progress, n / len(aims), (n + 1) / len(aims)))
        maps.append(made[key])
    return maps


def _word_for(bits: int) -> type[np.unsignedinteger[Any]]:
    if bits <= 16:
        return np.uint16
    return np.uint32 if bits <= 32 else np.uint64
