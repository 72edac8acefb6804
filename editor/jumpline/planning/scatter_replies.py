"""Both sides' replies where no sentry leaves his post: against scatters, gliders and cargo.

One roll may then decide a whole unit, so both sides must spread over very many choices, and a duel that found one
reply at a time would not end. But each squad's score is its own, and is a sum over its `Exposure`. So all its lines
are tried at once, and the best that lie apart are offered together. The defender posts his sentries one by one where
most is at stake, and offers several deployments, each of which favours the ground that those before it left open.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from jumpline.model.entities import JumpLine
from jumpline.model.geometry import Flags, Floats, Point
from jumpline.planning.attacker_replies import AttackerReplies, Deployments
from jumpline.planning.defender_replies import useful_box
from jumpline.planning.exposure import Exposure
from jumpline.planning.legal_posts import LegalPosts
from jumpline.planning.line_arrays import START, as_array, as_line
from jumpline.planning.matchup import Lines, Posts
from jumpline.planning.mixes import Mix, choices_of, weights_of
from jumpline.planning.quick_drops import QuickDrops
from jumpline.progress import Progress, part_of, unwatched

_MOST_LINES, _MOST_SPOTS, _MOST_POSTS = 3000, 3000, 4000  # the first two are shared by squads that differ
_PLANS_AT_ONCE, _DEPLOYMENTS_AT_ONCE = 16, 8
_APART = 0.8  # of a sentry's reach: the least between the starts of lines that are offered together
_LEFT_AT_STAKE = 0.5  # of what one deployment of several covers, for the next
_TIE_BREAK = 0.003  # the weight of all other lines, so that of posts as good against a mix he takes the most useful
_NOTHING = 1e-5  # men; less is the noise of adding and taking away
_CLIMBING_DROPS = 1000


class _Squads:
    """Squads that are alike in all that matters here, and the candidate posts that reach their spots."""

    def __init__(self, places: list[int], exposure: Exposure, posts: Floats) -> None:
        self.places, self.exposure, self._eastings = places, exposure, posts[:, 0].copy()
        self.row_of = {as_line(line): row for row, line in enumerate(exposure.lines)}
        self.covered_by = lru_cache(1000)(exposure.covered_by)
        self._usual_stakes = exposure.stakes.mean(axis=0)
        self.reaches = np.zeros((len(exposure.spots), len(posts)), np.float32)
        for first in range(0, len(posts), 100):
            self.reaches[:, first : first + 100] = exposure.reached_from(posts[first : first + 100]).T

    def posts_near(self, at: Point) -> slice:
        """A run of the posts, which go from west to east, with all that could share a spot with a sentry there."""
        return slice(*self._eastings.searchsorted((at[0] - 2 * self.exposure.reach, at[0] + 2 * self.exposure.reach)))

    def rows(self, plans: Sequence[Lines], place: int) -> list[int]:
        return [self.row_of[lines[place]] for lines in plans]

    def covers(self, deployments: Sequence[Posts]) -> Floats:
        """Deployments × spots: 1 where a sentry reaches."""
        return np.array([self.covered_by(posts) for posts in deployments], np.float32)

    def stakes_of(self, mix: Mix[Lines]) -> Floats:
        """By spot, what they all have at stake there when their lines are drawn from a mix."""
        weights = weights_of(mix).astype(np.float32)
        stakes = [weights @ self.exposure.stakes[self.rows(choices_of(mix), n)] for n in self.places]
        return np.sum(stakes, axis=0) + self._usual_stakes * _TIE_BREAK


class _Catch:
    """What one more sentry would take from some squads, at each candidate post, as others are posted and lifted."""

    def __init__(self, squads: _Squads, stakes: Floats, gains: Floats) -> None:
        self._squads, self._stakes = squads, stakes
        self.gains = gains.copy()
        self.guards = np.zeros(len(stakes), int)  # by spot

    def change(self, at: Point, sentries: int) -> None:
        """Posts a sentry there, or with -1 lifts him."""
        squads = self._squads
        spots = squads.exposure.spots_near(at)
        his_alone = spots[self.guards[spots] == (sentries < 0)]
        self.guards[spots] += sentries
        near = squads.posts_near(at)
        self.gains[near] -= sentries * (self._stakes[his_alone] @ squads.reaches[his_alone, near])


class ScatterReplies:
    """Scores, and finds, plans and deployments. Raises InputError if the sentries have no room in their zones."""

    def __init__(self, quick: QuickDrops, progress: Progress) -> None:
        self._quick, self._question = quick, quick.question
        question = self._question
        self._legal = legal = LegalPosts(question)
        self._packed = legal.pack_tightly()
        most = _MOST_POSTS // max(len(legal.zones), 1)
        grids = [legal.grid_in(zone, useful_box(quick), most, 1)[0] for zone in legal.zones.values()]
        self._posts = np.unique(np.vstack([np.zeros((0, 2)), *grids]), axis=0)
        self._in_zone = {id: legal.is_standable(zone, self._posts) for id, zone in legal.zones.items()}
        self._attacker = AttackerReplies(quick, part_of(progress, 0, 0.4))
        alike: dict[object, list[int]] = {}
        for n, squad in enumerate(question.squads):
            key = (quick.maps[n], quick.patterns[n], question.landing_zones[n], squad.due)
            alike.setdefault(key if n in self._attacker.free else n, []).append(n)
        self._shares = len(alike) ** 0.5
        self._alike: list[_Squads] = []
        for places in alike.values():
            progress(0.4 + 0.6 * len(self._alike) / len(alike))
            self._alike.append(self._expose(places, self._attacker.good_lines(places[0], self._share(_MOST_LINES))))

    def _share(self, most: int) -> int:
        return int(most / self._shares)

    def _expose(self, places: list[int], lines: Floats) -> _Squads:
        return _Squads(places, Exposure(self._question, places[0], lines, self._share(_MOST_SPOTS)), self._posts)

    def _take_in(self, plans: Sequence[Lines]) -> None:
        """Adds any of those plans' lines that were not among the candidates."""
        for n, squads in enumerate(self._alike):
            lines = dict.fromkeys(each[place] for each in plans for place in squads.places)
            if new := [line for line in lines if line not in squads.row_of]:
                self._alike[n] = self._expose(squads.places, np.vstack([squads.exposure.lines, as_array(new)]))

    def scores(self, plans: Sequence[Lines], deployments: Sequence[Posts]) -> Floats:
        """Plans × deployments."""
        self._take_in(plans)
        scores = np.zeros((len(plans), len(deployments)))
        for squads in self._alike:
            covers, exposure = squads.covers(deployments), squads.exposure
            for place in squads.places:
                rows = squads.rows(plans, place)
                scores += exposure.base[rows, None] - exposure.stakes[rows] @ covers.T
        return scores

    def unopposed_lines(self) -> Lines:
        """The best plan with no sentry about."""
        return self._plans_of([[int(each.exposure.base.argmax())] for each in self._alike])[0]

    def _plans_of(self, rows: Sequence[Sequence[int]]) -> list[Lines]:
        """From each of the alike squads' rows, the best first: the plan of their best, of their next, and so on."""
        plans = []
        for rank in range(max(map(len, rows))):
            lines: dict[int, JumpLine] = {}
            for squads, its_rows in zip(self._alike, rows, strict=True):
                lines |= dict.fromkeys(squads.places, as_line(squads.exposure.lines[its_rows[rank % len(its_rows)]]))
            plans.append(tuple(lines[place] for place in range(len(lines))))
        return plans

    def find_plans(self, mix: Mix[Posts], known: Sequence[Lines], climbs: int) -> list[Lines]:
        """Plans that do well against a mix of deployments, the best first.

        Every good aim point is a candidate, but not every line. So three `climbs` first seek more all over the map.
        """
        if climbs > 2:
            self._seek_more_lines(mix, known[0])
        rows = []
        for squads in self._alike:
            exposure = squads.exposure
            risks = weights_of(mix).astype(np.float32) @ squads.covers(choices_of(mix))
            rows.append(_best_apart(exposure, exposure.base - exposure.stakes @ risks))
        return self._plans_of(rows)

    def _seek_more_lines(self, mix: Mix[Posts], best: Lines) -> None:
        for n, squads in enumerate(self._alike):
            squad = squads.places[0]
            if squad in self._attacker.free and self._question.line_length(squad):
                enemy = Deployments(self._quick.tables(choices_of(mix)), weights_of(mix))
                climbed = self._attacker.improve_line(best, squad, enemy, _CLIMBING_DROPS, climbs=3)
                more = as_array(each.lines[squad] for each in climbed), self._attacker.lines_against(squad, enemy)
                self._alike[n] = self._expose(
                    squads.places, np.unique(np.vstack([squads.exposure.lines, *more]), axis=0)
                )

    def find_posts(self, mix: Mix[Lines], polish: int, _variant: int, progress: Progress = unwatched) -> list[Posts]:
        """Deployments that do well against a mix of plans, the best first. With `polish`, each is gone over again."""
        self._take_in(choices_of(mix))
        stakes = [squads.stakes_of(mix) for squads in self._alike]
        gains = [each @ squads.reaches for each, squads in zip(stakes, self._alike, strict=True)]
        found = []
        for done in range(_DEPLOYMENTS_AT_ONCE):
            progress(done / _DEPLOYMENTS_AT_ONCE)
            catches = [_Catch(*each) for each in zip(self._alike, stakes, gains, strict=True)]
            found.append(self._post_one_by_one(catches, passes=1 + max(polish, done == 0)))
            for n, catch in enumerate(catches):
                stakes[n] = np.where(catch.guards, stakes[n] * _LEFT_AT_STAKE, stakes[n])
                gains[n] = gains[n] * _LEFT_AT_STAKE + catch.gains * (1 - _LEFT_AT_STAKE)
        return [found[n] for n in np.argsort(weights_of(mix) @ self.scores(choices_of(mix), found), kind="stable")]

    def _post_one_by_one(self, catches: Sequence[_Catch], passes: int) -> Posts:
        question, legal = self._question, self._legal
        turns = [question.squads[squads.places[0]].due for squads in self._alike]
        watched = [
            [catch for catch, turn in zip(catches, turns, strict=True) if sentry in question.on_watch(turn)]
            for sentry in range(len(question.sentries))
        ]
        posts: list[Point | None] = [None] * len(watched)

        def move(sentry: int, to: Point | None) -> None:
            for catch in watched[sentry]:
                if at := posts[sentry] or to:
                    catch.change(at, 1 if to else -1)
            posts[sentry] = to

        for sentry, at in enumerate(legal.fixed_posts()):
            move(sentry, at)
        movable = [n for n, each in enumerate(question.sentries) if each.zone]
        for sentry in movable * passes:
            move(sentry, None)
            move(sentry, self._best_post(sentry, watched[sentry], posts))
        for sentry in movable:
            posts[sentry] = posts[sentry] or legal.idle_post(sentry, posts)
        return tuple(filter(None, posts)) if all(posts) else self._packed

    def _best_post(self, sentry: int, catches: Sequence[_Catch], posts: Sequence[Point | None]) -> Point | None:
        """Where he would take most, if he could take anything."""
        gains = sum(catch.gains for catch in catches) * self._in_zone[self._legal.zone_of(sentry).id]
        if not len(gains):
            return None
        while gains[best := gains.argmax()] >= _NOTHING:
            if self._legal.has_room(sentry, self._posts[best, None], posts)[0]:
                x, y = self._posts[best].tolist()
                return x, y
            gains[best] = 0
        return None


def _best_apart(exposure: Exposure, scores: Floats) -> list[int]:
    """The rows of the best lines, leaving out any that starts near a better one."""
    starts = exposure.lines[:, START] @ (1, 1j)
    scores = scores + np.random.default_rng(0).random(len(scores)) * 1e-4  # or ties would all go to one corner
    is_left: Flags = np.ones(len(scores), bool)
    rows: list[int] = []
    while is_left.any() and len(rows) < _PLANS_AT_ONCE:
        rows.append(int(np.where(is_left, scores, -np.inf).argmax()))
        is_left &= np.abs(starts - starts[rows[-1]]) > _APART * exposure.reach
    return rows
