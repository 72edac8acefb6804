"""The defender's best reply: where to post the sentries against lines that are drawn from a mix.

A sentry takes at most one man: the first still free who lands in his circle. So for every candidate post at once, one
bit each, a sample of drops shows how often he would take a man who counts. Sentries are posted one by one where they
gain most, and each is then lifted and posted again. That ignores which of two sentries is nearer, so a thorough reply
ends by trying each one's best few posts, and the metres round him, in the quick drop itself.
Against a scatter he does not leave, and so takes every man who lands in his circle.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence

import numpy as np
import shapely

from jumpline.i18n import _
from jumpline.model.entities import Zone
from jumpline.model.geometry import EPSILON, Bounds, Flags, Floats, Geometry, Ints, Point, grown
from jumpline.model.ground import terrain_of
from jumpline.planning.question import Lines, Posts
from jumpline.planning.quick_drops import WHOLE, Bits, Landings, QuickDrops
from jumpline.problems import InputError
from jumpline.progress import Progress, unwatched

SPACING = 2.0  # metres between posts
_MOST_CANDIDATES, _MOST_SPARE = 1500, 5000
_AROUND = np.array([step for step in itertools.product((-1, 0, 1), repeat=2) if any(step)])


class Poster:
    def __init__(self, quick: QuickDrops) -> None:
        self._quick, self._question = quick, quick.question
        self._sentries, self._terrain = quick.question.sentries, terrain_of(quick.question.scenario)
        zones = {each.zone.id: each.zone for each in self._sentries if each.zone}
        self._spare = {id: self._legal_points(zone, zone.bounds, _MOST_SPARE, 1)[0] for id, zone in zones.items()}
        useful = [
            self._legal_points(zone, self._useful_box(), _MOST_CANDIDATES // len(zones), 2) for zone in zones.values()
        ]
        self._step = max((step for _points, step in useful), default=1)
        self._points = np.unique(np.vstack([np.zeros((0, 2)), *(points for points, _step in useful)]), axis=0)
        self._allowed = {id: self._is_legal(zone, self._points) for id, zone in zones.items()}
        # Slots are lumped by the metre, or more coarsely among sparse candidates. Row 0 is for those that none reaches.
        size = max(1.0, self._step / 3)
        lumps, self._lump = np.unique(
            np.rint(quick.slot_x / size) + 1j * np.rint(quick.slot_y / size), return_inverse=True
        )
        posts = (self._points @ (1, 1j)).astype(np.complex64)
        parts = np.array_split((lumps * size).astype(np.complex64), 1 + len(lumps) // 1000)
        self._reaches = np.vstack([np.packbits(np.abs(part[:, None] - posts) < quick.radius, axis=1) for part in parts])
        self._packed = self._packed_posts()

    def _useful_box(self) -> Bounds:
        """Elsewhere a sentry could take nobody who counts."""
        question, boxes = self._question, []
        for squad, target, kernel in zip(question.squads, question.targets, self._quick.kernels, strict=True):
            box: Geometry = (
                shapely.box(*target.bounds)
                if target
                else shapely.box(0, 0, question.scenario.board.width, question.scenario.board.height)
            )
            if squad.jump and squad.id in question.pinned:
                box &= shapely.MultiPoint(
                    kernel.offsets(squad.jump.heading, question.scenario.wind.heading or 0).T + squad.jump.start
                ).envelope.buffer(1)
            boxes.append(box)
        return grown(tuple(np.nan_to_num(shapely.total_bounds(boxes))), self._quick.radius)

    def _is_legal(self, zone: Zone, points: Floats) -> Flags:
        x, y = points.T
        return (
            zone.holds(x, y)
            & self._terrain.board.holds_each(x, y)
            & self._terrain.passable[self._terrain.layers_at(x, y)]
        )

    def _legal_points(self, zone: Zone, box: Bounds, most: int, step: int) -> tuple[Floats, int]:
        """Whole metres, `step` apart or as that many need; and the step."""
        board = self._terrain.board
        area = zone.geometry & shapely.box(*box) & shapely.box(0, 0, board.width, board.height)
        if area.is_empty:
            return np.zeros((0, 2)), 1
        step = (
            1
            if area.area < most / 3
            else max(step, math.ceil(math.sqrt(max(area.area, area.envelope.area / 200) / most)))
        )
        west, north, east, south = grown(area.bounds, EPSILON)
        grid = np.mgrid[math.ceil(west) : math.floor(east) + 1 : step, math.ceil(north) : math.floor(south) + 1 : step]
        points = grid.reshape(2, -1).T.astype(float)
        return points[self._is_legal(zone, points)], step

    def _has_room(self, number: int, points: Floats, posts: Sequence[Point | None]) -> Flags:
        others = [n for n, at in enumerate(posts) if at and n != number]
        if not others:
            return np.ones(len(points), bool)
        apart = np.abs((points @ (1, 1j))[:, None] - np.array([posts[n] for n in others]) @ (1, 1j))
        fellows = [self._sentries[n].unit is self._sentries[number].unit for n in others]
        close = (apart[:, fellows] <= (self._question.together or math.inf) + EPSILON).all(axis=1)
        return (apart >= SPACING - EPSILON).all(axis=1) & close

    def _spare_post(self, number: int, posts: Sequence[Point | None]) -> Point | None:
        """For one who can take nobody: as near as may be to where he stands, or else to the middle of his zone."""
        sentry = self._sentries[number]
        assert sentry.zone
        points = self._spare[sentry.zone.id]
        points = points[self._has_room(number, points, posts)]
        if not len(points):
            return None
        x, y = points[np.hypot(*(points - (sentry.at or points.mean(axis=0))).T).argmin()].tolist()
        return x, y

    def _packed_posts(self) -> Posts:
        """As tightly as they go, which shows whether there is room. Raises InputError if there is not."""
        posts = [None if each.zone else each.at for each in self._sentries]
        for number, sentry in sorted(
            enumerate(self._sentries), key=lambda each: each[1].zone.geometry.area if each[1].zone else 0
        ):
            if sentry.zone:
                points = self._spare[sentry.zone.id]
                points = points[self._has_room(number, points, posts)]
                posts[number] = (points[0, 0].item(), points[0, 1].item()) if len(points) else None
                if self._question.together and sentry.figure == 0:  # in a corner the rest might not fit round him
                    posts[number] = self._spare_post(number, posts)
                if posts[number] is None:
                    message = (
                        _("There is no room for “{unit}” in “{zone}” with its men so close together.")
                        if self._question.together
                        else _(
                            "There is no room for “{unit}” in “{zone}”: its men stand 2 m apart, on passable ground."
                        )
                    )
                    raise InputError(message.format(unit=sentry.unit.title, zone=sentry.zone.title))
        return tuple(filter(None, posts))

    def reply(
        self,
        mix: Sequence[tuple[float, Lines]],
        drops: int,
        *,
        polish: int = 0,
        first: int = 0,
        progress: Progress = unwatched,
    ) -> Posts:
        """`first` begins at another of the good posts, for another answer. `polish` is the most thorough passes."""
        pooled = self._quick.pooled(mix, drops)
        sample = _Sample(self._quick, pooled, self._lump, self._reaches, len(self._points))
        posts = [None if each.zone else each.at for each in self._sentries]
        for number, at in enumerate(posts):
            sample.post(number, at)
        movable = [n for n, each in enumerate(self._sentries) if each.zone and self._allowed[each.zone.id].any()]
        best: dict[int, Floats] = {}
        for step, number in enumerate(movable * 2):
            progress(0.3 * step / len(movable) / 2)
            sample.post(number, None)
            gains = np.where(self._may_stand(number, posts), sample.gains(number), 0)
            if gains.any():
                order = np.argsort(-gains, kind="stable")[: np.count_nonzero(gains)]
                best[number] = self._points[order[:6]]
                x, y = self._points[order[min(first * 15, len(order) - 1) if not step else 0]].tolist()
                posts[number] = x, y
            sample.post(number, posts[number])
        for number in (n for n, at in enumerate(posts) if at is None):
            posts[number] = self._spare_post(number, posts)
        found = tuple(filter(None, posts)) if all(posts) else self._packed
        return self._polished(found, pooled, best, polish, progress)

    def _may_stand(self, number: int, posts: Sequence[Point | None]) -> Flags:
        zone = self._sentries[number].zone
        assert zone
        return self._allowed[zone.id] & self._has_room(number, self._points, posts)

    def _polished(
        self, posts: Posts, pooled: list[Landings], best: dict[int, Floats], passes: int, progress: Progress
    ) -> Posts:
        for done in range(passes):
            before = posts
            for place, (number, points) in enumerate(best.items()):
                progress(0.3 + 0.7 * (done + place / len(best)) / passes)
                zone, at = self._sentries[number].zone, posts[number]
                assert zone
                steps = _AROUND if done or self._step <= 2 else np.vstack([_AROUND, _AROUND * (self._step // 2)])
                points = np.vstack([steps + at, points[: 0 if done else None]])
                points = points[self._is_legal(zone, points) & self._has_room(number, points, posts)]
                tried = [posts, *((*posts[:number], (x, y), *posts[number + 1 :]) for x, y in points.tolist())]
                posts = tried[int(self._quick.outcome(pooled, self._quick.tables(tried))[0].argmin())]
            if posts == before:
                break
        return posts


class _Sample:
    """Men × drops: who lands where, and who is still free."""

    def __init__(self, quick: QuickDrops, pooled: list[Landings], lump: Ints, reaches: Bits, candidates: int) -> None:
        slots = np.vstack([each.slots[each.kinds, 0] for each in pooled])
        self._counts = np.vstack([each.worths[each.kinds, 0] for each in pooled]) > WHOLE / 4
        self._x, self._y, self._lumps = quick.slot_x[slots], quick.slot_y[slots], lump[slots]
        self._turns = np.concatenate([[each.turn] * len(each.kinds) for each in pooled])
        self._leave = np.concatenate([[each.captors_leave] * len(each.kinds) for each in pooled])
        self._men = np.concatenate([[each.men_each] * len(each.kinds) for each in pooled])
        self._quick, self._reaches, self._candidates = quick, reaches, candidates
        self._free, self._prisoners = slots > 0, dict[int, Flags]()

    def _exposed(self, number: int) -> Flags:
        return self._free & (self._turns >= self._quick.question.sentries[number].unit.arrives)[:, None]

    def post(self, number: int, at: Point | None) -> None:
        self._free |= self._prisoners.pop(number, False)
        if at:
            leave = self._leave[:, None]
            near = self._exposed(number) & ((self._x - at[0]) ** 2 + (self._y - at[1]) ** 2 < self._quick.radius**2)
            self._prisoners[number] = near & (((near & leave).cumsum(axis=0, dtype=np.uint8) == 1) | ~leave)
            self._free &= ~self._prisoners[number]

    def gains(self, number: int) -> Floats:
        """By candidate: in how many drops he would take a man who counts."""
        busy, gained = np.zeros((2, self._free.shape[1], self._reaches.shape[1]), np.uint8)
        exposed, leave = self._lumps * self._exposed(number), self._leave
        for lumps, counts in zip(exposed[leave], self._counts[leave], strict=True):
            reach = self._reaches.take(lumps, axis=0)
            gained |= reach & ~busy & -counts.view(np.uint8)[:, None]
            busy |= reach
        gains = np.unpackbits(gained, axis=1, count=self._candidates).sum(axis=0, dtype=np.int16)
        if leave.all():
            return gains
        men = np.bincount(exposed[~leave].ravel(), (self._counts * self._men[:, None])[~leave].ravel())
        some = np.flatnonzero(men)
        return gains + men[some].astype(np.float32) @ np.unpackbits(self._reaches[some], axis=1, count=self._candidates)
