"""The defender's best reply: where to post the sentries against lines that are drawn from a mix.

Sentries are posted one by one at the candidate post where `PostGains` says that they gain most, and each is then lifted
and posted again. That ignores which of two sentries is nearer, so a thorough reply ends by *polishing*: it tries each
one's best few posts, and the metres round him, in the quick drop itself.
"""

from __future__ import annotations

import itertools

import numpy as np
import shapely

from jumpline.model.geometry import Bounds, Floats, Geometry, Point, grow_box
from jumpline.planning.legal_posts import LegalPosts
from jumpline.planning.matchup import Lines, Posts
from jumpline.planning.mixes import Mix
from jumpline.planning.post_gains import CandidateReach, PostGains
from jumpline.planning.quick_drops import Landings, QuickDrops
from jumpline.progress import Progress, part_of, unwatched

_MOST_CANDIDATES = 1500
_USUAL_STEP = 2  # metres between candidates
_LEADERS = 6  # of each sentry's candidates, which polishing tries
_RANKS_APART = 15  # each variant starts from a candidate so much farther down the ranking
_AROUND = np.array([step for step in itertools.product((-1, 0, 1), repeat=2) if any(step)])


class DefenderReplies:
    """Finds posts against any lines. Raises InputError if the sentries have no room in their zones."""

    def __init__(self, quick: QuickDrops) -> None:
        self._quick = quick
        self._legal = LegalPosts(quick.question)
        self._packed = self._legal.pack_tightly()
        zones = self._legal.zones
        box = useful_box(quick)
        self._step = 1
        grids = [np.zeros((0, 2))]
        for zone in zones.values():
            points, step = self._legal.grid_in(zone, box, _MOST_CANDIDATES // len(zones), _USUAL_STEP)
            grids.append(points)
            self._step = max(self._step, step)
        self._candidates = np.unique(np.vstack(grids), axis=0)
        in_zone = {id: self._legal.is_standable(zone, self._candidates) for id, zone in zones.items()}
        self._allowed = {  # for each sentry who has any candidates
            n: in_zone[each.zone.id]
            for n, each in enumerate(quick.question.sentries)
            if each.zone and in_zone[each.zone.id].any()
        }
        self._reach = CandidateReach(quick, self._candidates, size=max(1.0, self._step / 3))

    def reply_to(
        self, mix: Mix[Lines], drops: int, *, polish: int = 0, variant: int = 0, progress: Progress = unwatched
    ) -> Posts:
        """The best posts that are found against those lines, with at most `polish` passes of polishing.

        Each `variant` starts the first sentry at another good post, and so may end at another answer.
        """
        landings = self._quick.land_mix(mix, drops)
        posts, leaders = self._post_one_by_one(landings, variant, part_of(progress, 0, 0.3))
        for sentry in range(len(posts)):
            if posts[sentry] is None:  # he can take nobody
                posts[sentry] = self._legal.idle_post(sentry, posts)
        found = tuple(filter(None, posts)) if all(posts) else self._packed
        return self._polish_posts(found, landings, leaders, polish, part_of(progress, 0.3, 1))

    def _post_one_by_one(
        self, landings: list[Landings], variant: int, progress: Progress
    ) -> tuple[list[Point | None], dict[int, Floats]]:
        """The posts of those who are fixed or can gain anything, and the latter's best few candidates."""
        sample = PostGains(self._quick, landings, self._reach)
        posts = self._legal.fixed_posts()
        for sentry, at in enumerate(posts):
            sample.post(sentry, at)
        leaders: dict[int, Floats] = {}
        twice_round = [*self._allowed, *self._allowed]
        for step, sentry in enumerate(twice_round):
            progress(step / len(twice_round))
            sample.post(sentry, None)
            may_stand = self._allowed[sentry] & self._legal.has_room(sentry, self._candidates, posts)
            gains = np.where(may_stand, sample.gains(sentry), 0)
            if gains.any():
                ranked = self._candidates[np.argsort(-gains, kind="stable")[: np.count_nonzero(gains)]]
                leaders[sentry] = ranked[:_LEADERS]
                rank = min(variant * _RANKS_APART, len(ranked) - 1) if step == 0 else 0
                x, y = ranked[rank].tolist()
                posts[sentry] = x, y
            sample.post(sentry, posts[sentry])
        return posts, leaders

    def _polish_posts(
        self, posts: Posts, landings: list[Landings], leaders: dict[int, Floats], passes: int, progress: Progress
    ) -> Posts:
        for done in range(passes):
            before = posts
            for place, sentry in enumerate(leaders):
                progress((done + place / len(leaders)) / passes)
                points = [_AROUND + posts[sentry]]
                if done == 0:  # only the first pass looks farther than a metre
                    if self._step > _USUAL_STEP:
                        points.append(_AROUND * (self._step // 2) + posts[sentry])
                    points.append(leaders[sentry])
                posts = self._move_to_best(posts, sentry, np.vstack(points), landings)
            if posts == before:
                break
        return posts

    def _move_to_best(self, posts: Posts, sentry: int, points: Floats, landings: list[Landings]) -> Posts:
        """The posts with one sentry moved to the best of those points that is legal, if it is better."""
        legal = self._legal
        points = points[legal.is_standable(legal.zone_of(sentry), points) & legal.has_room(sentry, points, posts)]
        tried = [posts[sentry], *((x, y) for x, y in points.tolist())]
        best = self._quick.scores(landings, self._quick.tables_with_one_at(posts, sentry, tried)).argmin()
        return (*posts[:sentry], tried[best], *posts[sentry + 1 :])


def useful_box(quick: QuickDrops) -> Bounds:
    """The box outside which a sentry could take nobody who counts."""
    question = quick.question
    board, wind = question.scenario.board, question.scenario.wind.heading or 0
    boxes = []
    for squad, target, kernel in zip(question.squads, question.targets, quick.kernels, strict=True):
        box: Geometry = shapely.box(*target.bounds) if target else shapely.box(0, 0, board.width, board.height)
        if squad.jump and squad.id in question.pinned:
            landings = kernel.offsets(squad.jump.heading, wind).T + squad.jump.start
            box &= shapely.MultiPoint(landings).envelope.buffer(1)
        boxes.append(box)
    return grow_box(tuple(np.nan_to_num(shapely.total_bounds(boxes))), question.reach)
