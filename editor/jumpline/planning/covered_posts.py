"""Posts that give up a little of the catch, for cover and a view of the landings.

The search starts from the posts that catch most. Each sentry in turn is lifted, and put where the men whom he would
stop, with what his cover and his view are worth in men, come to most. No move may leave fewer landings in sight than
there were at first. Sight is mutual, so one fan of rays from each of a few landings gives every candidate's view.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from jumpline.model.geometry import Flags, Floats
from jumpline.model.ground import terrain_of
from jumpline.planning.defence import Defence, against_mix, posts_that_catch_most
from jumpline.planning.legal_posts import LegalPosts
from jumpline.planning.likely_landings import fit_landings
from jumpline.planning.matchup import Lines, Matchup, Posts
from jumpline.planning.mixes import Mix
from jumpline.planning.post_gains import CandidateReach, PostGains
from jumpline.planning.quick_drops import QuickDrops
from jumpline.progress import Progress, part_of, unwatched
from jumpline.rules.jump.criteria import InCover
from jumpline.rules.sight.fans import sees_by_fan
from jumpline.rules.sight.lines import Block, blocks_from

COVER_WORTH = 0.25  # men, for the best cover; the least is worth about half as much
VIEW_WORTH = 0.5  # men, for seeing every landing; half as much if comrades see them too
_BEST_COVER = 8
_CANDIDATES, _SOUGHT_AMONG = 1200, 40_000  # in the open and as many in cover; and the points tried for the latter
_DROPS = 3000
_FEW_LANDINGS, _MANY_LANDINGS = 120, 2000  # for the search, and for the figure that is shown
_RAYS = 720
_LEAST_GAIN = 0.01  # men, for which a sentry moves
_LEAST_VIEW = 0.02  # of the landings: a smaller gain is within the sample's error, and not worth a prisoner


class Outlook(NamedTuple):
    """What some posts are like to stand at."""

    in_cover: int  # sentries
    seen: float  # the share of the landings that any of them sees

    def betters(self, other: "Outlook") -> bool:
        """Whether it has more cover, or a view that is plainly wider."""
        return self.in_cover > other.in_cover or self.seen >= other.seen + _LEAST_VIEW


@dataclass(frozen=True)
class Trade:
    """The posts that prefer cover and a view, beside those that catch most."""

    chosen: Defence
    outlook: Outlook
    plain: Defence
    plain_outlook: Outlook


def covered_posts(question: Matchup, mix: Mix[Lines], progress: Progress = unwatched) -> Trade:
    """Find posts against a mix of lines that prefer cover and a view, and what they cost."""
    quick = against_mix(question, mix, part_of(progress, 0, 0.1))
    plain = posts_that_catch_most(quick, mix, part_of(progress, 0.1, 0.6))
    posts = _Search(quick, mix, plain.posts, part_of(progress, 0.6, 0.7)).improve(part_of(progress, 0.7, 0.9))
    landings = fit_landings(question, mix, _MANY_LANDINGS)
    before, after = (_outlook_of(question, each, landings) for each in (plain.posts, posts))
    if not after.betters(before):
        return Trade(plain, before, plain, before)
    return Trade(Defence(posts, *question.mean_odds(mix, posts)), after, plain, before)


def _on_watch(question: Matchup) -> list[int]:
    return sorted(question.on_watch(max(squad.due for squad in question.squads)))


def _outlook_of(question: Matchup, posts: Posts, landings: Floats) -> Outlook:
    manned, hidden = [posts[sentry] for sentry in _on_watch(question)], landings
    for post in manned:
        hidden = hidden[blocks_from(question.scenario, post, hidden) != Block.NOTHING]
    in_cover = InCover(terrain_of(question.scenario)).holds(*np.array(manned, float).reshape(-1, 2).T)
    return Outlook(int(in_cover.sum()), 1 - len(hidden) / len(landings) if len(landings) else 0.0)


class _Search:
    """A sentry's post is given by its place among the candidates, of which the first are the posts to start from."""

    def __init__(self, quick: QuickDrops, mix: Mix[Lines], posts: Posts, progress: Progress) -> None:
        self._question = question = quick.question
        self._legal, self._cover = LegalPosts(question), InCover(terrain_of(question.scenario))
        self._places = list(range(len(posts)))
        landings = fit_landings(question, mix, _FEW_LANDINGS)
        self._candidates = np.vstack([np.array(posts, float), *self._candidates_near(landings)])
        x, y = self._candidates.T
        self._sees: Flags = np.zeros((len(landings), len(x)), bool)  # landings × candidates
        for number, (east, south) in enumerate(landings.tolist()):
            progress(number / len(landings))
            self._sees[number] = sees_by_fan(question.scenario, (east, south), x, y, _RAYS)
        rating = self._cover.ratings(x, y)
        self._cover_worth = np.where(rating > 0, COVER_WORTH * (1 + np.minimum(rating / _BEST_COVER, 1)) / 2, 0)
        self._sample = PostGains(quick, quick.land_mix(mix, _DROPS), CandidateReach(quick, self._candidates, size=1.0))

    def _candidates_near(self, landings: Floats) -> list[Floats]:
        """Return a grid over each zone, and a finer one of its cover, such as hedges, nearest to the landings."""
        found, most = [], _CANDIDATES // max(len(self._legal.zones), 1)
        for zone in self._legal.zones.values():
            fine, _step = self._legal.grid_in(zone, zone.bounds, _SOUGHT_AMONG, 1)
            covered = fine[self._cover.holds(*fine.T)]
            away = np.abs((covered @ (1, 1j))[:, None] - landings @ (1, 1j)).min(axis=1, initial=np.inf)
            found += [self._legal.grid_in(zone, zone.bounds, most, 1)[0], covered[np.argsort(away)[:most]]]
        return found

    @property
    def _posts(self) -> Posts:
        return tuple((x, y) for x, y in self._candidates[self._places].tolist())

    def improve(self, progress: Progress) -> Posts:
        """Move each sentry who may be moved to his best post, twice round, and return all the posts."""
        for sentry, at in enumerate(self._posts):
            self._sample.post(sentry, at)
        seen_at_first = self._in_sight().sum()
        twice_round = [sentry for sentry in _on_watch(self._question) if self._question.sentries[sentry].zone] * 2
        for step, sentry in enumerate(twice_round):
            progress(step / len(twice_round))
            self._sample.post(sentry, None)
            by_others = self._in_sight(but=sentry)
            view = np.where(by_others, VIEW_WORTH / 2, VIEW_WORTH) @ self._sees / max(len(by_others), 1)
            merits = self._sample.gains(sentry) / _DROPS + self._cover_worth + view
            keeps_view = (self._sees | by_others[:, None]).sum(axis=0) >= seen_at_first
            offers = np.where(self._may_stand(sentry) & keeps_view, merits, -np.inf)
            if offers.max() > merits[self._places[sentry]] + _LEAST_GAIN:
                self._places[sentry] = int(offers.argmax())
            self._sample.post(sentry, self._posts[sentry])
        return self._posts

    def _may_stand(self, sentry: int) -> Flags:
        legal, points = self._legal, self._candidates
        return legal.is_standable(legal.zone_of(sentry), points) & legal.has_room(sentry, points, self._posts)

    def _in_sight(self, but: int | None = None) -> Flags:
        """Return whether any sentry, but that one, sees each landing."""
        places = [self._places[sentry] for sentry in _on_watch(self._question) if sentry != but]
        return np.asarray(self._sees[:, places].any(axis=1))
