"""Bridges and fords that follow their crossings, and those that a new road or river needs."""

import math
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import shapely

from jumpline.editing import edits
from jumpline.model.content import C, Content
from jumpline.model.crossings import (
    WAYS,
    Crossing,
    Network,
    Wetting,
    crossings_along,
    crossings_of,
    drawn_as,
    is_water,
    network_of,
    spine_of,
    unbridged,
)
from jumpline.model.entities import Entity, Shape, changed_things
from jumpline.model.geometry import DIGITS, Floats, Point, Polyline, ahead, bearing, direction, grow_box, shifted
from jumpline.model.grids import Grid
from jumpline.model.memo import by_identity
from jumpline.model.transform import Transform

_SAME = 1e-3  # metres
_MOST_GROWTH = 6  # a way that is in the water for so many times as long runs along it, and no longer crosses it


class _Seat(NamedTuple):
    """Where a bridge sits, which way it points, and how much it must span."""

    at: Point
    heading: float
    length: float
    crossing: Crossing | None = None

    @classmethod
    def on(cls, crossing: Crossing) -> "_Seat":
        return cls(crossing.middle, crossing.heading, crossing.length, crossing)

    def is_at(self, other: "_Seat") -> bool:
        turn = abs((self.heading - other.heading + 90) % 180 - 90)
        return math.dist(self.at, other.at) < _SAME and abs(self.length - other.length) < _SAME and turn < 0.01


class _Site(NamedTuple):
    """What a bridge or a ford crosses, and the way that runs over it, if one does."""

    obstacle: Shape
    way: Shape | None
    crossing: Crossing
    is_approached: bool  # some way leads to it


class _Sites:
    """The sites of one version of a map, each found when it is first wanted: a drag asks again on every move."""

    def __init__(self, network: Network) -> None:
        self.network = network
        self.index = shapely.STRtree([span.geometry for span in network.spans])
        self._found: dict[int, _Site | None] = {}

    def of(self, span: Shape) -> _Site | None:
        if span.uid not in self._found:
            self._found[span.uid] = self._find(span)
        return self._found[span.uid]

    def _find(self, span: Shape) -> _Site | None:
        crossed = self.network.crossed_by(span)
        spine = spine_of(span)
        ways = self.network.touching(span.geometry, self.network.way_types, spine.length / 10)
        for obstacle in crossed:
            sites = [
                _Site(obstacle, way, crossing, True)
                for way in ways
                if way is not obstacle
                for crossing in crossings_of(way, obstacle)
                if crossing.goes_through and shapely.intersects_xy(span.geometry, *crossing.middle)
            ]
            if sites:
                return min(sites, key=lambda each: spine.distance(shapely.Point(each.crossing.middle)))
        for obstacle in crossed:
            line = _carried_on(spine, math.hypot(self.network.board.width, self.network.board.height))
            for crossing in crossings_along(line, span.width or spine.length / 4, obstacle.geometry):
                if shapely.intersects_xy(span.geometry, *crossing.middle):
                    return _Site(obstacle, None, crossing, any(way is not obstacle for way in ways))
        return None


@by_identity(lambda scenario: (scenario.terrain, scenario.terrain_types, scenario.board))
def _sites_of(scenario: Content) -> _Sites:
    return _Sites(network_of(scenario))


def _carried_on(line: shapely.LineString, by: float) -> shapely.LineString:
    (x, y), (far_x, far_y) = line.coords[0], line.coords[-1]
    heading = bearing((x, y), (far_x, far_y))
    return shapely.LineString([ahead((x, y), heading, -by), ahead((far_x, far_y), heading, by)])


def with_crossings_followed(before: C, after: C, locked: Collection[int] = ()) -> C:
    """Move each bridge and ford whose crossing an edit has moved, with its name and the objectives on it.

    One whose crossing is gone stays where it is, and so does whatever is `locked`.
    """
    old, new = changed_things(before.terrain, after.terrain)
    if not old or not new or before.board != after.board:
        return after
    sites = _sites_of(before)
    network = sites.network
    now = {shape.uid: shape for shape in new}
    carrying = network.way_types | network.obstacle_types
    reshaped = [each.geometry for each in old if each.type in carrying and each.uid in now]
    if not reshaped or not network.spans:
        return after
    gone = {shape.uid for shape in old} - now.keys()
    changes: dict[int, Entity] = {}
    for index in np.unique(sites.index.query(reshaped)[1]).tolist():
        span = network.spans[index]
        site = None if span.uid in gone or span.uid in locked else sites.of(span)
        if site and not gone & {site.obstacle.uid, site.way and site.way.uid}:
            changes |= _followers(before, after, span, site, now)
    return edits.substitute(after, changes.keys() - set(locked), lambda thing: [changes[thing.uid]])


def _followers(
    before: Content, after: Content, span: Shape, site: _Site, now: Mapping[int, Shape]
) -> dict[int, Entity]:
    """The new versions of a bridge and of the objectives on it, by uid. `now` holds the shapes that were edited."""
    edited = now.get(span.uid, span)
    was_moved = edited.polylines != span.polylines
    by = _shift_of(span, edited)
    standing = [each for each in before.objectives if shapely.intersects_xy(span.geometry, *each.at)]
    if by and all(_went_with(span, by, each, now.get(each.uid, each)) for each in (site.obstacle, site.way) if each):
        return {each.uid: each.moved(by) for each in standing if any(by) and each in after.objectives}
    if was_moved and site.way is None:
        return {}
    old, new = _Seat.on(site.crossing), _new_seat(before, site, now)
    if new is None or new.length > _MOST_GROWTH * max(old.length, site.crossing.width):
        return {}
    keeps_its_place = _share_spanned(edited, new) > _share_spanned(span, old) - 0.02 if was_moved else old.is_at(new)
    grid = before.board.cells
    changes: dict[int, Entity] = {} if keeps_its_place else {span.uid: _reseated(span, edited, old, new, grid)}
    for objective in standing:
        current = after.entity(objective.uid)
        if current and not old.is_at(new) and (current is objective or not keeps_its_place):
            to = Polyline(_carried(np.array([objective.at]), span, old, new, grid))[0]
            changes[objective.uid] = objective.moved(shifted(to, (-objective.at[0], -objective.at[1])))
    return changes


def _shift_of(old: Shape, new: Shape) -> Point | None:
    """How far a shape has moved, if that is all that has happened to it."""
    first, second = old.polylines[0].array, new.polylines[0].array
    if first.shape != second.shape or (old.width, old.smooth, len(old.holes)) != (
        new.width,
        new.smooth,
        len(new.holes),
    ):
        return None
    steps = second - first
    return Polyline(steps[0].round(DIGITS - 2))[0] if np.ptp(steps, axis=0).max() < _SAME else None


def _went_with(span: Shape, by: Point, old: Shape, new: Shape) -> bool:
    """Whether the part of a shape that is near a bridge has moved just as that has, or like it not at all."""
    if old is new:
        return not any(by)
    west, north, east, south = grow_box(span.bounds, old.width or 1)

    def points_near(shape: Shape, x: float, y: float) -> Floats:
        whole = spine_of(shape) if shape.path else shape.geometry
        return shapely.get_coordinates(shapely.clip_by_rect(whole, west + x, north + y, east + x, south + y)) - (x, y)

    was, now = points_near(old, 0, 0), points_near(new, *by)
    return old.width == new.width and was.shape == now.shape and bool(np.abs(was - now).max(initial=0) < _SAME)


def _new_seat(before: Content, site: _Site, now: Mapping[int, Shape]) -> _Seat | None:
    """Where the crossing is after the edit, if it is anywhere."""
    obstacle = now.get(site.obstacle.uid, site.obstacle)
    if obstacle.geometry.is_empty:
        return None
    if not site.is_approached and (seat := _seat_on_the_same_reach(site, obstacle)):
        return seat
    way = site.way and now.get(site.way.uid, site.way)

    def crossings(way: Shape | None, over: Shape) -> list[Crossing]:
        line, width = site.crossing.line, site.crossing.width
        found = crossings_of(way, over) if way else crossings_along(line, width, over.geometry)
        return [each for each in found if each.goes_through]

    found = _matching(site.crossing, crossings(site.way, site.obstacle), crossings(way, obstacle), in_order=True)
    if found is None:  # rivers and roads are often drawn in several lengths, and it may now be on the next
        network = network_of(before)
        waters = {id for id, kind in before.types.items() if is_water(kind) and drawn_as(kind) != "marsh"}
        near = site.crossing.width / 4
        pairs = [(site.way, each) for each in network.touching(site.obstacle.geometry, waters, near)]
        if site.way:
            joined = network.touching(spine_of(site.way).boundary, {site.way.type}, near)
            pairs += [(each, site.obstacle) for each in joined if each is not site.way]
        olds = [crossing for pair in pairs for crossing in crossings(*pair)]
        edited = [(road and now.get(road.uid, road), now.get(over.uid, over)) for road, over in pairs]
        found = _matching(site.crossing, olds, [crossing for pair in edited for crossing in crossings(*pair)])
    return _Seat.on(found) if found else None


def _matching(
    crossing: Crossing, olds: list[Crossing], news: list[Crossing], *, in_order: bool = False
) -> Crossing | None:
    """Which of the new crossings one of the old has become. A way may cross a river many times."""
    was, now = [each.middle for each in olds], [each.middle for each in news]
    own = crossing.middle

    def is_among(at: Point, places: list[Point]) -> bool:
        return any(math.dist(at, each) < _SAME for each in places)

    if is_among(own, now):
        return min(news, key=lambda each: math.dist(each.middle, own))
    left = [at for at in was if not is_among(at, now)]
    came = [each for each, at in zip(news, now, strict=True) if not is_among(at, was)]
    if not came or own not in left:
        return None
    if in_order and len(came) == len(left):
        return came[left.index(own)]
    nearest = min(came, key=lambda each: math.dist(each.middle, own))
    return nearest if min(left, key=lambda at: math.dist(at, nearest.middle)) == own else None


def _seat_on_the_same_reach(site: _Site, obstacle: Shape) -> _Seat | None:
    """Where a ford that no road leads to goes: with its own part of the river."""
    old = _Seat.on(site.crossing)
    if by := _shift_of(site.obstacle, obstacle):
        return _Seat(shifted(old.at, by), old.heading, old.length)
    if not obstacle.path or len(obstacle.course) != len(site.obstacle.course):
        return None
    aside = [spine_of(each).distance(shapely.Point(old.at)) for each in (site.obstacle, obstacle)]
    if math.isclose(aside[0], aside[1], abs_tol=_SAME):  # the river still runs there, though it may have been cut short
        return None
    was, now = (each.course.array @ (1, 1j) for each in (site.obstacle, obstacle))
    along = spine_of(site.obstacle).project(shapely.Point(old.at))
    reach = min(int(np.abs(np.diff(was)).cumsum().searchsorted(along)), len(was) - 2)
    old_step, step = was[reach + 1] - was[reach], now[reach + 1] - now[reach]
    if not (old_step and step):
        return None
    share = (complex(*old.at) - was[reach]) / old_step
    at = now[reach] + share.real * step + share.imag * 1j * step * abs(old_step / step)
    length = old.length * (obstacle.width or 1) / (site.obstacle.width or 1)
    return _Seat((at.real, at.imag), old.heading + math.degrees(np.angle(step / old_step)), length)


def _share_spanned(span: Shape, seat: _Seat) -> float:
    line = shapely.LineString([ahead(seat.at, seat.heading, side * seat.length / 2) for side in (-1, 1)])
    return float((line & span.geometry).length / line.length)


def _carried(points: Floats, span: Shape, old: _Seat, new: _Seat, grid: Grid) -> Floats:
    """Take points of a bridge to its new seat. It keeps its overhang, and an end at a hex's centre stays at one."""
    was, now = (complex(*direction(heading)) for heading in (old.heading, new.heading))
    length = max(np.ptp(span.polylines[0].array @ direction(old.heading)), _SAME)
    growth = max(length + new.length - old.length, min(length, new.length)) / length
    local = ((points - old.at) @ (1, 1j)) / was
    moved = (local.real * growth + local.imag * 1j) * now + complex(*new.at)
    found = np.stack([moved.real, moved.imag], 1).round(3)
    for index, point in enumerate(points.tolist() if grid.on_mat else ()):
        if math.dist(point, grid.nearest_centre(point)) < grid.size / 100:
            found[index] = np.round(grid.nearest_centre(tuple(found[index])), DIGITS)
    return found


def _reseated(span: Shape, edited: Shape, old: _Seat, new: _Seat, grid: Grid) -> Shape:
    if span.piece:  # a model bridge cannot stretch
        by = Transform(old.at, turn=new.heading - old.heading, shift=shifted(new.at, (-old.at[0], -old.at[1])))
        seated = span.transformed(by)
        return replace(edited.with_polylines(seated.polylines), name_at=seated.name_at)
    polylines = [Polyline(_carried(each.array, span, old, new, grid)) for each in span.polylines]
    if span.path and old.crossing and new.crossing and (old.crossing.is_bent or new.crossing.is_bent):
        overhang = max(spine_of(span).length - old.length, 0)
        polylines = [new.crossing.path_over(overhang / 2)]
    name_at = span.name_at and shifted(span.name_at, (new.at[0] - old.at[0], new.at[1] - old.at[1]))
    seated = replace(edited.with_polylines(polylines), name_at=name_at)
    return edited if seated.geometry.is_empty else seated


def crossings_to_offer(scenario: Content, uids: Collection[int]) -> list[Wetting]:
    """Where shapes that have just been drawn make a way cross a river or a stream, with no bridge or ford."""
    kinds = [scenario.types[each.type] for each in scenario.terrain if each.uid in uids]
    if not any(is_water(kind) or drawn_as(kind) in WAYS for kind in kinds):
        return []
    waters = {
        id
        for id, kind in scenario.types.items()
        if is_water(kind) and (kind.water == "deep" or drawn_as(kind) in ("river", "stream"))
    }
    return [each for each in unbridged(scenario, waters, uids) if each.crossing.goes_through]
