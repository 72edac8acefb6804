"""Deploying a side at random among good posts: in cover, with a view of what matters, and apart from one another."""

import math
import random
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
import shapely

from jumpline.model.entities import Entry, Unit, Zone
from jumpline.model.geometry import Flags, Floats, Geometry, Point, bearing, polygons_in
from jumpline.model.ground import terrain_of
from jumpline.model.knowledge import is_lying_hidden
from jumpline.model.sizes import Sizes
from jumpline.model.view import Played, View
from jumpline.progress import Progress
from jumpline.rules.sight.eyes import eyes_in
from jumpline.rules.sight.fans import sees_by_fan

_SPOTS = 600  # that are tried in an area
_MOST_WATCHED, _RAYS = 24, 360
# Cover and view each score from 0 to 1.
_CROWDING = 1.0  # lost by a post on top of another unit's
_WET = 1.5  # lost by a post in a marsh or a stream, whatever cover it gives
_EXPOSED = 3.0  # lost by a hidden unit out of dry cover: more than any view or elbow room makes up for
_CHANCE = 0.12  # a post that scores so much less is chosen about a third as often
_GAP = 0.03  # metres of the table between figures

Formed = Callable[[Unit], Unit]  # puts a unit that has no place anywhere on the map, as its figures or as one stand


def at_good_posts(
    now: Played, side: str, posted: Sequence[Unit], formed: Formed, luck: random.Random, progress: Progress
) -> list[Unit]:
    """Place each of a side's units on foot that is free to choose, but for those that are `posted` already.

    One with no zone stays where the designer put it, and one that comes later by an entry is left to that.
    """
    field, done = _Field(now, side, np.random.default_rng(luck.getrandbits(64))), {unit.uid for unit in posted}
    units = [unit for unit in now.units if unit.side == side and not unit.jumps and unit.uid not in done]
    free = [unit for unit in units if is_free(now, unit)]
    for unit in (*posted, *(unit for unit in units if not is_free(now, unit))):
        field.occupy(unit)
    luck.shuffle(free)  # or the first in the file would always have the best post
    placed = []
    for number, unit in enumerate(free):
        progress(number / len(free))
        if at_post := field.post(unit if unit.positions else formed(unit)):
            field.occupy(at_post)
            placed.append(at_post)
    return placed


def is_free(now: View, unit: Unit) -> bool:
    """Whether Jumpline may choose where a unit on foot stands."""
    if now.find(Entry, unit.entry) and (unit.positions or unit.due > 1):
        return False
    return now.find(Zone, unit.zone) is not None or not unit.positions


def _watched(now: Played, side: str) -> list[Point]:
    """List the places that a side wants to see: the objectives, and where the enemy stands or may come from."""
    places = [each.at for each in now.objectives]
    places += [each.middle for each in now.entries if each.side != side]
    enemy = [at for zone in now.zones if zone.side not in (None, side) for at in eyes_in(now, zone.geometry, 6)]
    enemy += [unit.centre for unit in now.units if unit.side != side and unit.centre]
    places = places[:_MOST_WATCHED] + enemy[:: math.ceil(2 * len(enemy) / _MOST_WATCHED) or 1]
    return places or [(now.board.width / 2, now.board.height / 2)]


class _Field:
    """The ground as one side rates it, and where its units have been put so far."""

    def __init__(self, now: Played, side: str, luck: np.random.Generator) -> None:
        self._now, self._side, self._luck = now, side, luck
        self._terrain, self._sizes = terrain_of(now), Sizes.of(now.board)
        self._cover = np.array([kind.cover or 0 for kind in self._terrain.types], float)
        self._is_wet = np.array([kind.water is not None for kind in self._terrain.types])
        self._watched = _watched(now, side)
        self._taken: list[tuple[Point, float]] = []  # each piece, with its radius
        self._rated: dict[Geometry, tuple[Floats, Floats]] = {}

    def _radius(self, unit: Unit) -> float:
        return math.hypot(*unit.stand_size(self._sizes)) / 2 if unit.is_stand else 0.49 * _GAP * self._now.board.scale

    def occupy(self, unit: Unit) -> None:
        self._taken += [(at, self._radius(unit)) for at in unit.positions]

    def post(self, unit: Unit) -> Unit | None:
        """Return the unit at a good post, or None if it has no ground to stand on."""
        board, area = self._now.board, self._area_of(unit)
        spots, scores = self._rated[area] = self._rated.get(area) or self._rate(area)
        if not len(spots):
            return None
        room = self._room_at(spots) - self._radius(unit)
        crowding = _CROWDING * np.exp(-room.clip(0) / max(math.sqrt(area.area) / 6, 1)) + 10 * (room < 0)
        scores = scores - self._exposure(unit, spots)
        best = spots[np.argmax(scores - crowding + self._luck.gumbel(0, _CHANCE, len(spots)))]
        at: Point = (float(best[0]), float(best[1]))
        if not unit.is_stand:
            return replace(unit, figures=self._figures_round(at, unit, area))
        centre = board.centre_of(board.cell_at(at))
        has_room = self._room_at(np.array([centre]))[0] >= self._radius(unit)
        cover_here, cover_there = self._dry_cover(np.array([at, centre]))
        is_as_good = has_room and cover_there >= cover_here and self._is_legal(area, np.array([centre]))[0]
        if unit.mp is not None and is_as_good:  # it marches by cells
            at = centre
        middle = np.mean(self._watched, axis=0)
        return replace(unit, at=at, facing=float(round(bearing(at, (middle[0], middle[1]))) % 360))

    def _dry_cover(self, points: Floats) -> Floats:
        """Return the cover at each point. Water has less than none."""
        layers = self._terrain.layers_at(*points.T)
        return np.where(self._is_wet[layers], -1.0, self._cover[layers])

    def _exposure(self, unit: Unit, points: Floats) -> Floats:
        """Return what each point loses by leaving a hidden unit in the open."""
        return np.where(self._dry_cover(points) > 0, 0.0, _EXPOSED * is_lying_hidden(self._now, unit))

    def _area_of(self, unit: Unit) -> Geometry:
        """Its zone; or else the ground by its entry, its side's zones, or all that is not in the enemy's."""
        now = self._now
        if zone := now.find(Zone, unit.zone):
            return zone.geometry
        if entry := now.find(Entry, unit.entry):
            return shapely.Point(entry.middle).buffer(5 * _GAP * now.board.scale)
        if own := [zone.geometry for zone in now.zones if zone.side == self._side]:
            return shapely.union_all(own)
        table = shapely.box(0, 0, now.board.width, now.board.height)
        rest = table - shapely.union_all([zone.geometry for zone in now.zones if zone.side])
        return rest if rest.area else table

    def _is_legal(self, area: Geometry, points: Floats) -> Flags:
        x, y = points.T
        is_passable = self._terrain.passable[self._terrain.layers_at(x, y)]
        return shapely.intersects_xy(area, x, y) & self._now.board.holds_each(x, y) & is_passable

    def _rate(self, area: Geometry) -> tuple[Floats, Floats]:
        """Return some legal spots in an area, with a score for each."""
        ground = shapely.MultiPolygon(polygons_in(self._terrain.passable_part(area)))
        if ground.is_empty:
            return np.zeros((0, 2)), np.zeros(0)
        west, north, east, south = ground.bounds
        tries = min(int(_SPOTS * ground.envelope.area / ground.area), 100 * _SPOTS)
        spots = self._luck.uniform((west, north), (east, south), (tries, 2)).round(1)
        spots = np.vstack([spots, self._spots_in_cover(ground)])
        spots = spots[self._is_legal(area, spots)]
        return spots, self._scores(spots) if len(spots) else np.zeros(0)

    def _spots_in_cover(self, ground: Geometry) -> Floats:
        """Return a spot in each piece of cover, since random ones may all miss a hut."""
        kinds = {kind.id for kind in self._terrain.types if kind.cover}
        shapes = np.array([shape.geometry for shape in self._now.terrain if shape.type in kinds], object)
        shapes = self._luck.permutation(shapes[shapely.intersects(shapes, ground)])[:_SPOTS]
        spots: Floats = shapely.get_coordinates(shapely.point_on_surface(shapely.intersection(shapes, ground)))
        return spots.round(2)

    def _scores(self, spots: Floats) -> Floats:
        x, y = spots.T
        layers = self._terrain.layers_at(x, y)
        cover = self._cover[layers]
        view = np.sum([sees_by_fan(self._now, eye, x, y, _RAYS) for eye in self._watched], axis=0)  # sight is mutual
        scores: Floats = np.sqrt(cover.clip(0) / max(cover.max(), 1)) + view / max(view.max(), 1)
        scores -= _WET * self._is_wet[layers]
        return scores

    def _room_at(self, spots: Floats) -> Floats:
        """Return the metres from each spot to the nearest piece that is placed."""
        room = np.full(len(spots), np.inf)
        for at, radius in self._taken:
            room = np.minimum(room, np.hypot(*(spots - at).T) - radius)
        return room

    def _figures_round(self, leader: Point, unit: Unit, area: Geometry) -> tuple[Point, ...]:
        """Return places for a squad, in the best cover near its leader. In a small area they close up."""
        count, gap = len(unit.figures), _GAP * self._now.board.scale
        reach = math.ceil(math.sqrt(count)) + 2
        steps = np.mgrid[-reach : reach + 1, -reach : reach + 1].reshape(2, -1).T
        for closer in (1, 2, 4, 8):
            places = (leader + steps * gap / closer).round(2)
            is_legal = self._is_legal(area, places)
            if is_legal.sum() >= count:
                break
        places, away = places[is_legal], np.hypot(*steps[is_legal].T)
        layers = self._terrain.layers_at(*places.T)
        cover = self._cover[layers]
        scores = cover / max(cover.max(), 1) - away / reach - 10 * (self._room_at(places) < self._radius(unit))
        scores -= _WET * self._is_wet[layers] + self._exposure(unit, places)
        best = np.argsort(-scores - self._luck.gumbel(0, _CHANCE, len(places)))
        return tuple((x, y) for x, y in places[np.resize(best[:count], count)].tolist())
