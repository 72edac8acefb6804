"""The texture of a town block: houses that face the streets, lanes where there are no streets, and gardens behind."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from jumpline.drawing.marks import Ink, Many, Mark
from jumpline.drawing.patch import Patch, Strip, noise
from jumpline.drawing.paths import path_of, stamp_outline
from jumpline.drawing.textures import BUSH
from jumpline.model.geometry import Flags, Floats, Geometry, Ints, polygons_in

# Sizes are in paces. A pace is a grain, or more where a house would otherwise be smaller than a real one.
FRONTAGE = 26  # the furthest from a street that a house still faces it
_SERVED = 25  # ground that is further than this from a street needs a lane
_LANE = 3.6
_MOST_HOUSES, _MOST_LANES = 1500, 150
_BOX = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)], float)


class _Plots(NamedTuple):
    """Rectangles, by their centres and two half-sides: along the street, and away from it."""

    at: Floats
    along: Floats
    back: Floats

    def outlines(self, corners: Floats = _BOX) -> Floats:
        return self.at[:, None] + corners[:, :1] * self.along[:, None] + corners[:, 1:] * self.back[:, None]

    def polygons(self, margin: float = 1) -> NDArray[np.object_]:
        return np.asarray(shapely.polygons(self.outlines(_BOX * margin)))

    def only(self, chosen: Flags | Ints) -> _Plots:
        return _Plots(*(each[chosen] for each in self))


def _together(plots: Iterable[_Plots]) -> _Plots:
    return _Plots(*(np.vstack(each) for each in zip(*plots, strict=True)))


def town(patch: Patch) -> list[Mark]:
    pace = max(min(max(patch.grain, 0.9 * patch.metre), patch.depth * patch.grain / 9), 0.45 * patch.grain)
    pace = max(pace, math.sqrt(patch.area.area / _MOST_HOUSES) / 18)
    lanes = _lanes(patch, pace)
    streets = [*patch.streets, *lanes]
    paving = shapely.union_all([each.spine.buffer(each.width / 2, quad_segs=4) for each in streets])
    free = patch.area.buffer(-0.5 * pace, quad_segs=2) - (paving | patch.taken).buffer(0.5 * pace + patch.grain / 2, 2)
    shapely.prepare(free)
    houses = _houses(patch, patch.streets, free, pace, FRONTAGE)  # those on the real streets come first
    houses = _apart(_together([houses, _houses(patch, lanes, free, pace, 3)]), 1.06)
    paved = path_of(shapely.MultiPolygon(polygons_in(paving & patch.area)))
    return [
        *_gardens(patch, houses, free, pace),
        Ink(paved, patch.light(0.6), patch.dark(0.3), 0.45 * patch.grain),
        *_roofs(patch, houses, pace),
    ]


def _lanes(patch: Patch, pace: float) -> list[Strip]:
    """Lanes that branch from the streets, and from each other, until no ground is far from one."""
    spots = patch.scatter(5 * pace / patch.grain, 4 * pace / patch.grain, 0)
    spots = spots[~shapely.intersects_xy(patch.taken, *spots.T)]
    points = np.asarray(shapely.points(spots))
    far: Floats = np.full(len(spots), np.inf)
    streets = [each for each in patch.streets if each.spine.distance(patch.area) < each.width / 2 + FRONTAGE * pace]
    for street in streets:
        kerb = max(street.width / 2, street.spine.distance(patch.area))
        far = np.minimum(far, shapely.distance(street.spine, points) - kerb)
    lanes: list[Strip] = []
    for street in streets:  # one that stops at the block goes on as a lane
        for line in (street.spine, street.spine.reverse()):
            before, tip = shapely.get_coordinates(shapely.line_interpolate_point(line, [-pace, line.length]))
            onwards = shapely.LineString([tip, tip + (tip - before) * 60])
            others = shapely.MultiLineString([each.spine for each in streets if each is not street])
            is_free = not shapely.dwithin(others, onwards, street.width)
            if is_free and street.width and (onwards & patch.area).length > 10 * pace:
                lanes.append(Strip(_winding(tip, tip + (tip - before) * 60, pace), _LANE * pace))
                far = np.minimum(far, shapely.distance(lanes[-1].spine, points))
    if not streets:
        centre, long, _short = patch.axes
        middle = centre if patch.area.contains(shapely.Point(centre)) else patch.area.representative_point().coords[0]
        lanes.append(Strip(patch.spine or _winding(middle - 2 * long, middle + 2 * long, pace), _LANE * pace))
        far = np.minimum(far, shapely.distance(lanes[0].spine, points))
    while (far > _SERVED * pace).sum() > 3 and len(lanes) < _MOST_LANES:
        wanting = np.flatnonzero(far > _SERVED * pace)
        # Towards the middle of the nearest ground that wants one, so that there is room for houses on both hands.
        first = spots[wanting[far[wanting].argmin()]]
        cluster = wanting[np.hypot(*(spots[wanting] - first).T) < 42 * pace]
        goal = cluster[np.hypot(*(spots[cluster] - spots[cluster].mean(0)).T).argmin()]
        known = shapely.MultiLineString([each.spine for each in (*streets, *lanes)])
        start = shapely.get_coordinates(shapely.shortest_line(known, points[goal]))[0]
        way = (spots[goal] - start) / math.dist(spots[goal], start)
        ahead = spots[goal] + np.outer(np.arange(1, 30) * 4 * pace, way)
        stops = ~shapely.intersects_xy(patch.area, *ahead.T) | shapely.dwithin(known, shapely.points(ahead), 2 * pace)
        lanes.append(Strip(_winding(start, ahead[stops.argmax() if stops.any() else -1], pace), _LANE * pace))
        far = np.minimum(far, shapely.distance(lanes[-1].spine, points))
    return lanes


def _winding(start: Floats, end: Floats, pace: float) -> shapely.LineString:
    """A line that bends a little between its ends."""
    length = math.dist(start, end)
    shares = np.linspace(0, 1, min(int(length / (4 * pace)), 200) + 3)
    phase = 6 * noise(np.round((end - start)[None] / pace))[0]
    aside = 2.4 * pace * np.sin(shares * length / (13 * pace) + phase) * np.sin(shares * math.pi)
    return shapely.LineString(
        start + np.outer(shares, end - start) + np.outer(aside / length, (end - start)[::-1] * (1, -1))
    )


def _houses(patch: Patch, streets: Sequence[Strip], free: Geometry, pace: float, furthest: float) -> _Plots:
    """A row on each hand of each street. Where a house will not fit, it stands further back, or is a cottage."""
    reach = shapely.box(*patch.area.bounds).buffer(FRONTAGE * pace, join_style="mitre")
    rows = [
        _row(part, side * street.width / 2, pace, patch.grain)
        for street in streets
        for part in shapely.get_parts(street.spine & reach.buffer(street.width / 2, join_style="mitre"))
        if part.length > 4 * pace
        for side in (-1, 1)
    ]
    if not rows:
        return _Plots(*np.zeros((3, 0, 2)))
    fronts, along, back = _together(rows)
    away = back / np.hypot(*back.T)[:, None]
    setbacks = np.arange(0, furthest, 1.5)
    tries, costs = [], []
    for size, shift in ((1, 0), (0.72, 0), (0.62, 0.7), (0.62, -0.7)):
        at = (fronts + back * size + along * shift)[:, None] + away[:, None] * setbacks[:, None] * pace
        corners = at[:, :, None] + _Plots(0 * fronts, along * size, back * size).outlines()[:, None, :4]
        fits = np.asarray(np.all(shapely.intersects_xy(free, corners[..., 0], corners[..., 1]), axis=2))
        which = np.flatnonzero(fits.any(1))
        nearest = fits[which].argmax(1)
        tries.append(_Plots(at[which, nearest], along[which] * size, back[which] * size))
        costs.append(setbacks[nearest] + (1 - size) * 30)
    plots = _together(tries).only(np.argsort(np.concatenate(costs), kind="stable"))
    return _apart(plots.only(np.asarray(shapely.contains(free, plots.polygons()))), 1.06)


def _row(street: shapely.LineString, aside: float, pace: float, grain: float) -> _Plots:
    """Houses of mixed sizes, some wall to wall and some gable to the street, each by the middle of its front."""
    count = int(street.length / (7 * pace)) + 1
    seeds = np.stack([np.arange(count), np.full(count, round(street.length / pace) * math.copysign(1, aside))], 1)
    gabled = noise(seeds, 1) > 0.72
    fronts = np.where(gabled, 5.4 + 1.2 * noise(seeds), 7 + 5 * noise(seeds)) * pace
    depths = np.where(gabled, 8 + 2.5 * noise(seeds, 2), 5.2 + 1.6 * noise(seeds, 2)) * pace
    gaps = np.where(noise(seeds, 3) > 0.6, 2.8, 1.0) * pace
    run = (fronts + gaps).cumsum() - fronts / 2
    on = run < street.length
    behind, ahead = (
        shapely.get_coordinates(shapely.line_interpolate_point(street, (run[on] + step).clip(0)))
        for step in (-pace, pace)
    )
    along = (ahead - behind) / np.hypot(*(ahead - behind).T).clip(1e-12)[:, None]
    away = along[:, ::-1] * (-1, 1) * math.copysign(1, aside)
    kerb = abs(aside) + grain / 2 + (0.8 + 1.1 * noise(seeds[on], 4) ** 2) * pace
    return _Plots(
        (ahead + behind) / 2 + away * kerb[:, None], along * fronts[on, None] / 2, away * depths[on, None] / 2
    )


def _apart(plots: _Plots, margin: float) -> _Plots:
    """The plots, without any that touches an earlier one."""
    shapes = plots.polygons(margin)
    tree = shapely.STRtree(shapes)
    kept = np.ones(len(shapes), np.bool_)
    for index, shape in enumerate(shapes):
        if kept[index]:
            kept[tree.query(shape, "intersects")] = False
            kept[index] = True
    return plots.only(kept)


def _gardens(patch: Patch, houses: _Plots, free: Geometry, pace: float) -> list[Mark]:
    """A walled plot behind each house, as long as there is room for, and trees on the ground that is left."""
    built = shapely.STRtree(houses.polygons())
    away = houses.back / np.hypot(*houses.back.T)[:, None]
    tries = []
    for length in (7, 5, 3.4, 2):
        back = away * (length * pace * (0.85 + 0.3 * noise(houses.at / pace)))[:, None]
        plots = _Plots(houses.at + houses.back + back, houses.along, back)
        shapes = plots.polygons(0.95)
        fits = shapely.contains(free, shapes)
        fits[built.query(shapes, "intersects")[0]] = False
        tries.append(plots.only(fits))
    gardens = _apart(_together(tries), 0.95)
    green = noise(gardens.at / pace, 1) > 0.3
    trees = patch.scatter(8 * pace / patch.grain, 0, 1)
    crowns = shapely.buffer(shapely.points(trees), 2.4 * pace, quad_segs=2)
    fits = shapely.contains(free, crowns) & (noise(trees / pace) > 0.45)
    fits[built.query(crowns, "intersects")[0]] = False
    wall, grain = patch.dark(0.35), max(patch.grain, pace / 3)
    return [
        Many(gardens.only(green).outlines(), patch.tint("orchard", 0.3), wall, 0.4 * grain),
        Many(gardens.only(~green).outlines(), patch.light(0.3), wall, 0.4 * grain),
        Many(
            stamp_outline(BUSH, trees[fits], (1.6 + 0.7 * noise(trees[fits] / pace, 1)) * pace),
            patch.tint("orchard", 0.8),
            patch.tint("leaf_edge", 0.6),
            0.4 * grain,
        ),
    ]


def _roofs(patch: Patch, houses: _Plots, pace: float) -> list[Mark]:
    """Each has a ridge along its length, and its slope to the south-east in shade."""
    gabled = (np.hypot(*houses.back.T) > np.hypot(*houses.along.T))[:, None]
    ridge, slope = np.where(gabled, houses.back, houses.along), np.where(gabled, houses.along, houses.back)
    roofs = _Plots(houses.at, ridge, np.where(slope.sum(1, keepdims=True) > 0, slope, -slope))
    outlines, edge, grain = roofs.outlines(), patch.dark(0.75), max(patch.grain, pace / 3)
    if patch.style.two_tone:
        if pace < 1.8 * patch.grain:
            return [Many(outlines, edge)]
        # Larger ones in solid black would be taken for units.
        tiles = [roofs.outlines(np.array([(x, 0), (x, 1)])) for x in np.linspace(-0.8, 0.8, 9)]
        lines = np.vstack([roofs.outlines(np.array([(-1, 0), (1, 0)])), *tiles])
        return [Many(outlines, patch.colour, edge, 1.1 * grain), Many(lines, line=edge, width=0.6 * grain)]
    lit = patch.tint("tile", 0.68)
    return [
        Many(outlines + 0.8 * pace, patch.style["shadow"]),
        Many(outlines, lit),
        Many(roofs.outlines(np.maximum(_BOX, (-1, 0))), patch.tint("dark", 0.25, patch.tint("tile", 0.9))),
        Many(outlines, line=edge, width=0.55 * grain),
    ]
