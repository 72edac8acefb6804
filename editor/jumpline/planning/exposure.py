"""What many lines risk from sentries who never leave their posts, as one matrix.

Against a scatter, or cargo, a sentry takes all that lands in his reach. So a line's score is its score with no sentry,
less a fixed *stake* for each *spot* that some sentry reaches, and needs no dice. Spots are the landings of all the
lines, rounded so that there are not too many. Those at which many men land, such as the aim point itself, are rounded
least, since a few centimetres there decide a whole unit's fate.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from jumpline.model.geometry import Flags, Floats, Ints, Point, grow_box
from jumpline.model.ground import Ground
from jumpline.planning.landing_map import likely_points
from jumpline.planning.line_arrays import HEADING, START
from jumpline.planning.matchup import Matchup
from jumpline.rules.jump.capture import is_in_reach
from jumpline.rules.jump.criteria import roughened
from jumpline.rules.jump.dice import FIT
from jumpline.rules.jump.lattice import offsets
from jumpline.rules.jump.methods import pattern_of, setting_of
from jumpline.rules.jump.unseen_enemy import risk_among

_HEAVY = 0.02  # the share of the men at one point, from which it is rounded least
_EXACT, _JUDGED = 1e-3, 0.5  # metres, to which heavy landings and light ones are rounded to look up their ground
_MOST_JUDGED = 80_000
_SPOTS_IN_REACH = 6  # light ones, from a sentry to the end of his reach


class Exposure:
    """One squad's `lines`. `base` is each one's score with no sentry, and `stakes` is lines × spots."""

    def __init__(self, question: Matchup, squad: int, lines: Floats, most_spots: int) -> None:
        self._question, self._squad = question, squad
        self.lines, self.reach = lines, question.methods[squad].reach
        pattern = pattern_of(question.scenario, question.squads[squad])
        men = pattern.expected[:, Ground.CLEAR].sum(axis=1)
        likely = likely_points(pattern)
        is_heavy = men[likely] > _HEAVY * pattern.men
        self.base = np.zeros(len(lines))
        spots, stakes = [], []
        for points, heavy in ((likely[is_heavy], True), (likely[~is_heavy], False)):
            places, place = _rounded(self._landings(pattern.way[:, points]), _EXACT if heavy else _JUDGED, _MOST_JUDGED)
            grounds, counts, risks = self._judge(places, roughly=not heavy)
            fit = pattern.expected[points][:, :, FIT].sum(axis=2)[np.arange(len(points)), grounds[place]]
            fit_in_reach = men[points] * (1 - question.methods[squad].enemy_takes)
            at_stake = (fit - fit_in_reach) * (counts * (1 - risks))[place]
            self.base += at_stake.sum(axis=1) + counts[place] @ fit_in_reach
            exposed = np.flatnonzero((counts > 0) & self._may_be_reached(places))
            size = _EXACT if heavy else max(self.reach / _SPOTS_IN_REACH, _JUDGED)
            lumps, lump = _rounded(places[exposed], size, most_spots)
            spot = np.full(len(places), len(lumps))  # the last stands for all that no sentry could reach
            spot[exposed] = lump
            spots.append(lumps)
            stakes.append(_summed_by_spot(at_stake, spot[place], len(lumps) + 1)[:, :-1])
        self.spots, self.stakes = np.concatenate(spots), np.hstack(stakes)
        self._x, self._y = self.spots.real.copy(), self.spots.imag.copy()
        self._near: dict[Point, Ints] = {}

    def _landings(self, way: Floats) -> NDArray[np.complex128]:
        """Lines × points: where each point of a pattern falls, as `x + yj`."""
        headings, heading = np.unique(self.lines[:, HEADING], return_inverse=True)
        wind = self._question.scenario.wind.heading or 0
        from_start = np.array([(1, 1j) @ offsets(way, each, wind) for each in headings.tolist()])
        return np.asarray(from_start[heading] + (self.lines[:, START] @ (1, 1j))[:, None])

    def _judge(self, places: NDArray[np.complex128], *, roughly: bool) -> tuple[Ints, Floats, Floats]:
        """At each place: the ground, the chance that a fit man counts, and that of an unseen enemy in reach."""
        question, unit = self._question, self._question.squads[self._squad]
        method, criterion = question.methods[self._squad], roughened(question.criteria[self._squad])
        setting = setting_of(question.with_posts([None] * len(question.sentries)), unit, unit.due, 0)
        x, y = places.real, places.imag
        grounds = method.grounds_at(setting.terrain, x, y, roughly=roughly)
        safe = np.flatnonzero(grounds <= Ground.ROUGH)
        counts, risks = np.zeros((2, len(places)))
        counts[safe] = criterion.holds(x[safe], y[safe]) if criterion else 1
        risks[safe] = risk_among(setting.crowds, x[safe], y[safe])
        return grounds, counts, risks

    def _may_be_reached(self, places: NDArray[np.complex128]) -> Flags:
        near = np.zeros(len(places), bool)
        for west, north, east, south in {grow_box(each.bounds, self.reach) for each in self._question.sentries}:
            near |= (places.real >= west) & (places.real <= east) & (places.imag >= north) & (places.imag <= south)
        return near

    def reached_from(self, posts: Floats) -> Flags:
        """Posts × spots: whether a sentry there reaches it."""
        return is_in_reach((posts[:, :1] - self._x) ** 2 + (posts[:, 1:] - self._y) ** 2, self.reach)

    def spots_near(self, post: Point) -> Ints:
        """The spots that a sentry there reaches."""
        if post not in self._near:
            self._near[post] = np.flatnonzero(self.reached_from(np.array([post])))
        return self._near[post]

    def covered_by(self, posts: Iterable[Point]) -> Flags:
        """By spot, whether any of the question's sentries, at those posts, reaches it on the squad's turn."""
        on_watch = self._question.on_watch(self._question.squads[self._squad].due)
        covered = np.zeros(len(self.spots), bool)
        for sentry, at in enumerate(posts):
            covered[self.spots_near(at)] |= sentry in on_watch
        return covered


def _rounded(points: NDArray[np.complex128], size: float, most: int) -> tuple[NDArray[np.complex128], Ints]:
    """The middles of the groups of points that share a square, and each point's group.

    The squares are of that size, or as much larger as keeps them to `most`.
    """
    flat = points.ravel()
    while True:
        column, row = (np.rint(each / size).astype(np.int64) for each in (flat.real, flat.imag))
        column, row = column - column.min(initial=0), row - row.min(initial=0)
        squares = column * (row.max(initial=0) + 1) + row
        if squares.max(initial=0) < 4 * len(squares):  # counting is then quicker than sorting
            counts = np.bincount(squares)
            group, counts = ((counts > 0).cumsum() - 1)[squares], counts[counts > 0]
        else:
            _unlike, group, counts = np.unique(squares, return_inverse=True, return_counts=True)
        if len(counts) <= most:
            sums = np.bincount(group, flat.real) + 1j * np.bincount(group, flat.imag)
            return np.asarray(sums / counts, complex), group.reshape(points.shape)
        size = max(size * 1.4, _JUDGED / 2)


def _summed_by_spot(values: Floats, spot: Ints, spots: int) -> NDArray[np.float32]:
    """From lines × points, the sums as lines × spots."""
    cells = spot + np.arange(len(spot))[:, None] * spots
    return np.bincount(cells.ravel(), values.ravel(), len(spot) * spots).astype(np.float32).reshape(-1, spots)
