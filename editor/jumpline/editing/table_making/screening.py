"""Closes the lanes of fire between two zones, by standing woods and hills in the way.

The lanes are a sample of the clear lines from one zone to the other. Hills are first lifted out of the zones, as they
see over any screen. Then, one after another, the piece that stops most lanes is stood on the free ground where it does
so, taking each for an ellipse. The rules of sight say what is left, and that is screened in its turn. If spare and idle
pieces are not enough, those that already stand between the zones are lifted too, and it starts again.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely

from jumpline.editing.table_making.moving import Movable, Room, Spared, movables, places_on, with_shapes, without
from jumpline.editing.table_making.plots import zone_area
from jumpline.editing.table_making.site import xy
from jumpline.model.collection import Collection
from jumpline.model.geometry import Bounds, Floats, Geometry, Point
from jumpline.model.scenario import Scenario
from jumpline.model.terrain_types import TerrainType
from jumpline.planning.table_verdict import SLIVER, CoverMap
from jumpline.progress import Progress
from jumpline.rules.sight.eyes import eyes_in, lattice_in
from jumpline.rules.sight.fans import seen_by_each
from jumpline.rules.sight.landscape import only_what_hides

HIDDEN = SLIVER / 5  # by this rough look, which sees less than the survey does
_EYES, _ENDS, _RAYS = 18, 120, 480
_FIRST_EYES = 10  # which find lanes enough while most are open
_WIDE_OPEN = 0.4  # the share seen from which spare pieces alone will not do
_MOST_LOOKS, _SCREENS_A_LOOK = 2, 5
_MOST_LANES = 100  # that a screen is tried against
_LEAST_GAIN = 0.04  # of the lanes, for which a piece is worth laying
_MOVING = 0.9  # what a gain counts for, if a piece must be moved for it
_UNEVEN = 0.6  # the cover's unlikeness from which it matters on which side a wood goes


class Screened(NamedTuple):
    scenario: Scenario
    seen: float  # roughly, the share of the more open zone that the other still sees


def screened(
    scenario: Scenario, collection: Collection, boxes: tuple[Bounds, Bounds], spared: Spared, progress: Progress
) -> Screened:
    """Closes what lanes it can, until at most a sliver of either zone is seen."""
    one, other = (zone_area(scenario.board, box) for box in boxes)
    zones = one | other
    between, barred = zones.convex_hull, [zones, *spared.ground]
    lanes, seen = _open_lanes(scenario, boxes)
    best = Screened(scenario, seen)
    if not seen:
        return best
    pieces = movables(scenario, collection, spared, "hill", "wood", "rough")
    scrub = [each for each in pieces if each.role == "rough" and each.touches(between - zones)]  # it only takes room
    tall = [each for each in pieces if each.role != "rough"]
    idle = [each for each in tall if not each.touches(between)]
    in_the_way = [each for each in tall if each.touches(between)]
    lookouts = [each for each in in_the_way if each.role == "hill" and each.touches(zones)]
    lifts = [lookouts, in_the_way] if seen < _WIDE_OPEN and len(in_the_way) > len(lookouts) else [in_the_way]
    for lifted in lifts:
        if lifted and best.seen < HIDDEN:  # a glimpse is not worth rebuilding for
            break
        table, hand = without(scenario, [*lifted, *scrub]), [*lifted, *idle]
        if lifted:
            lanes, _share = _clear_lines(only_what_hides(table, between), one, other, _FIRST_EYES)
            seen = 1
            if not len(lanes):
                lanes, seen = _open_lanes(table, boxes)
        for look in range(_MOST_LOOKS):
            progress(look / _MOST_LOOKS)
            if not seen or (changed := _with_screens(table, collection, hand, lanes, barred)) is table:
                break
            table = changed
            lanes, seen = _open_lanes(table, boxes)
        if seen < best.seen:
            unused = [each for each in lifted if any(each is left for left in hand)]
            best = Screened(_put_back(table, collection, [*unused, *scrub], zones, spared), seen)
    return best


def _open_lanes(scenario: Scenario, boxes: tuple[Bounds, Bounds]) -> tuple[Floats, float]:
    """Clear lines from the first zone to the second, as rows of two points, and the greater share that is seen."""
    one, other = (zone_area(scenario.board, box) for box in boxes)
    scenario = only_what_hides(scenario, (one | other).convex_hull)
    there, share = _clear_lines(scenario, one, other)
    if share > _WIDE_OPEN:  # there are lanes enough to go on with
        return there, share
    back, other_share = _clear_lines(scenario, other, one)
    return np.concatenate([there, back[:, ::-1]]), max(share, other_share)


def _clear_lines(scenario: Scenario, one: Geometry, other: Geometry, count: int = _EYES) -> tuple[Floats, float]:
    eyes = [*_corners(one), *eyes_in(scenario, one, count)]
    ends = np.array([*_corners(other), *lattice_in(other, _ENDS)])
    eye, end = np.nonzero(seen_by_each(scenario, eyes, ends[:, 0], ends[:, 1], _RAYS))
    return np.stack([np.array(eyes)[eye], ends[end]], axis=1), len(set(end.tolist())) / len(ends)


def _corners(area: Geometry) -> list[Point]:
    return [(x, y) for x, y in shapely.get_coordinates(area.convex_hull.simplify(0.02 * area.length))[1:].tolist()]


def _put_back(
    table: Scenario, collection: Collection, unused: Sequence[Movable], zones: Geometry, spared: Spared
) -> Scenario:
    """Returns lifted pieces to where they were, if that is still free. A hill that was in a zone goes nearby."""
    for movable in unused:
        was, places = movable.shapes[0], places_on(table)
        middle = complex(*was.geometry.centroid.coords[0])
        places = places[np.abs(places - middle) < 4 * movable.radii.max()]
        room = Room(table, collection, [*spared.ground, *[zones] * (movable.role == "hill")], places)
        nearness = 1 / (1 + np.abs(room.places - middle))
        if room.holds(was):
            table = with_shapes(table, collection, movable.shapes)
        elif best := room.best_for(movable, np.tile(nearness, (len(room.turns), 1))):
            table = with_shapes(table, collection, room.lay(movable, *best[1:]))
    return table


def _with_screens(
    table: Scenario, collection: Collection, hand: list[Movable], lanes: Floats, barred: Sequence[Geometry]
) -> Scenario:
    """Stands a few pieces across some lanes, and takes them out of the hand."""
    lanes = lanes[np.random.RandomState(0).permutation(len(lanes))[:_MOST_LANES]]
    least, types = _LEAST_GAIN * len(lanes), collection.types | table.types
    places, middles = places_on(table), lanes.mean(axis=0) @ (1, 1j)
    crossed = shapely.MultiPoint(lanes.reshape(-1, 2)).convex_hull
    places = places[shapely.dwithin(crossed, shapely.points(xy(places)), 0.06 * abs(middles[1] - middles[0]))]
    room = Room(table, collection, barred, places)
    for _screen in range(_SCREENS_A_LOOK):
        if not (hand and len(lanes)):
            break
        room.follow(table)
        # As complex numbers, a place divided by a lane says how far along it and how far aside it lies.
        starts, ways = lanes[:, 0] @ (1, 1j), (lanes[:, 1] - lanes[:, 0]) @ (1, 1j)
        along = (room.places[:, None] - starts) / ways
        asides = np.where((along.real > 0) & (along.real < 1), np.abs(along.imag * np.abs(ways)), np.inf)
        cover = CoverMap(table).round_each(*((each.real, each.imag) for each in middles))
        is_richer = np.abs(room.places[:, None] - middles).argmin(axis=1) == np.argmax(cover)
        found: list[tuple[tuple[float, int, int], Movable, Floats]] = []
        for movable in {each.pieces[0].id: each for each in reversed(hand)}.values():
            kind = types[movable.pieces[0].type]
            reach = _reach_of(movable, kind, np.angle(ways) - np.radians(room.turns)[:, None])
            scores = (asides < reach[:, None]).sum(axis=2) * (_MOVING if movable.shapes else 1.0)
            if kind.cover and cover.unlikeness > _UNEVEN:
                scores *= np.where(is_richer, 0.5, 1)
            to_beat = max([least, *(each[0][0] for each in found)])
            if best := room.best_for(movable, scores * (scores >= to_beat)):
                found.append((best, movable, reach))
        if not found:
            break
        (_gain, turn, place), movable, reach = max(found, key=lambda each: (each[0][0], -each[1].area))
        hand.pop(next(n for n, each in enumerate(hand) if each is movable))
        table = with_shapes(without(table, [movable]), collection, room.lay(movable, turn, place))
        lanes = lanes[asides[place] >= reach[turn]]
    return table


def _reach_of(movable: Movable, kind: TerrainType, angles: Floats) -> Floats:
    """How far from its middle an ellipse of its size stops lines that run at these angles to it."""
    depth = 0 if kind.relief else np.inf if kind.visibility is None else kind.visibility
    wide, high = movable.radii
    half = np.hypot(wide * np.sin(angles), high * np.cos(angles))
    return np.asarray(half * np.sqrt(np.maximum(0.95 - (depth * half / (2 * wide * high)) ** 2, 0)))
