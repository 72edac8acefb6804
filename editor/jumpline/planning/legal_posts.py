"""Where a sentry may be posted: on a whole metre of passable ground in his zone, with room beside the others."""

import math
from collections.abc import Sequence

import numpy as np
import shapely

from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.entities import Zone
from jumpline.model.geometry import EPSILON, Bounds, Flags, Floats, Point, grow_box
from jumpline.model.ground import terrain_of
from jumpline.planning.matchup import Matchup, Posts
from jumpline.problems import InputError

SPACING = 2.0  # metres between posts
_MOST_SPARE = 5000  # points of a zone, among which a sentry who can take nobody is stood


class LegalPosts:
    """A sentry is given by his place among the question's. In a list of posts, one who is not posted yet has None."""

    def __init__(self, question: Matchup) -> None:
        self._sentries, self._together = question.sentries, question.together
        self._terrain = terrain_of(question.scenario)
        self.zones = {each.zone.id: each.zone for each in self._sentries if each.zone}
        self._spare: dict[str, Floats] = {}
        for id, zone in self.zones.items():
            self._spare[id], _step = self.grid_in(zone, zone.bounds, _MOST_SPARE, 1)

    def zone_of(self, sentry: int) -> Zone:
        """The zone of a sentry who may be moved."""
        zone = self._sentries[sentry].zone
        assert zone
        return zone

    def fixed_posts(self) -> list[Point | None]:
        """The posts of those who may not be moved."""
        return [None if each.zone else each.at for each in self._sentries]

    def is_standable(self, zone: Zone, points: Floats) -> Flags:
        """Whether each point is in the zone, on the board and passable."""
        x, y = points.T
        terrain = self._terrain
        return zone.holds(x, y) & terrain.board.holds_each(x, y) & terrain.passable[terrain.layers_at(x, y)]

    def grid_in(self, zone: Zone, box: Bounds, most: int, usual_step: int) -> tuple[Floats, int]:
        """A grid of standable points in the zone's part of a box, and its step in whole metres.

        The step is 1 in a small area, and more than the usual where there would be over `most` points.
        """
        board = self._terrain.board
        area = zone.geometry & shapely.box(*box) & shapely.box(0, 0, board.width, board.height)
        if area.is_empty:
            return np.zeros((0, 2)), 1
        step = 1
        if area.area >= most / 3:
            size = max(area.area, area.envelope.area / 200)  # the grid is laid over the whole envelope first
            step = max(usual_step, math.ceil(math.sqrt(size / most)))
        west, north, east, south = grow_box(area.bounds, EPSILON)
        grid = np.mgrid[math.ceil(west) : math.floor(east) + 1 : step, math.ceil(north) : math.floor(south) + 1 : step]
        points = grid.reshape(2, -1).T.astype(float)
        return points[self.is_standable(zone, points)], step

    def has_room(self, sentry: int, points: Floats, posts: Sequence[Point | None]) -> Flags:
        """Whether at each point he is far enough from all the others, and near enough to those of his own unit."""
        others = [n for n, at in enumerate(posts) if at and n != sentry]
        if not others:
            return np.ones(len(points), bool)
        apart = np.abs((points @ (1, 1j))[:, None] - np.array([posts[n] for n in others]) @ (1, 1j))
        comrades = [self._sentries[n].unit is self._sentries[sentry].unit for n in others]
        is_together = (apart[:, comrades] <= (self._together or math.inf) + EPSILON).all(axis=1)
        return (apart >= SPACING - EPSILON).all(axis=1) & is_together

    def _spare_points(self, sentry: int, posts: Sequence[Point | None]) -> Floats:
        points = self._spare[self.zone_of(sentry).id]
        return points[self.has_room(sentry, points, posts)]

    def idle_post(self, sentry: int, posts: Sequence[Point | None]) -> Point | None:
        """The free post nearest to where he stands, or else to the middle of his zone. None if there is no room."""
        points = self._spare_points(sentry, posts)
        if not len(points):
            return None
        wanted = self._sentries[sentry].at or points.mean(axis=0)
        x, y = points[np.hypot(*(points - wanted).T).argmin()].tolist()
        return x, y

    def _first_free_post(self, sentry: int, posts: Sequence[Point | None]) -> Point | None:
        points = self._spare_points(sentry, posts)
        if not len(points):
            return None
        x, y = points[0].tolist()
        return x, y

    def pack_tightly(self) -> Posts:
        """Posts everyone as tightly as they go, the smallest zones first. Raises InputError if there is no room."""
        posts = self.fixed_posts()
        movable = (n for n, each in enumerate(self._sentries) if each.zone)
        for sentry in sorted(movable, key=lambda n: self.zone_of(n).geometry.area):
            if self._together and self._sentries[sentry].figure == 0:  # in a corner the rest might not fit round him
                posts[sentry] = self.idle_post(sentry, posts)
            else:
                posts[sentry] = self._first_free_post(sentry, posts)
            if posts[sentry] is None:
                raise InputError(self._no_room_text(sentry))
        return tuple(filter(None, posts))

    def _no_room_text(self, sentry: int) -> str:
        if self._together:
            message = _("There is no room for “{unit}” in “{zone}” with its men so close together.")
        else:
            message = _("There is no room for “{unit}” in “{zone}”: its men stand {gap} apart, on passable ground.")
        gap = measures.length(self._terrain.board, SPACING)
        return message.format(gap=gap, unit=self._sentries[sentry].unit.title, zone=self.zone_of(sentry).title)
