"""Roads: one from edge to edge, others that branch from it, and lanes that end at farms."""

import cmath
import math
from collections.abc import Sequence

import numpy as np
import shapely

from jumpline.editing.table_making import courses, lines, outlets
from jumpline.editing.table_making.countries import Country
from jumpline.editing.table_making.courses import Stop, backwards, exit_towards
from jumpline.editing.table_making.site import WATERS, WAYS, Laid, Site, points_of, unit, xy
from jumpline.editing.table_making.stock import Item, Role, reach_of
from jumpline.editing.table_making.waters import TRIES, across, leaving, straight_across


def lay_roads(site: Site, country: Country, side_roads: int) -> complex | None:
    """Lays the roads, and returns the place where houses should gather, if there is any road."""
    _carry_on_kept_roads(site, country)
    kept = int(sum(each.length for each in site.all_of(*WAYS)) / (110 * site.span) + 0.6)
    if not kept:
        _lay_main_road(site, country)
    if not site.lines(*WAYS):
        return None
    hub = _choose_hub(site)
    has_junction = False
    for number in range(side_roads - max(kept - 1, 0)):
        is_at_the_hub = number == 0 or (number == 1 and site.chance(0.45))
        roles: tuple[Role, ...] = WAYS if number == 0 or (is_at_the_hub and site.chance(0.6)) else WAYS[::-1]
        start = _lay_side_road(site, country, roles, hub if is_at_the_hub else None)
        if start is not None and not has_junction:
            hub, has_junction = start, True
    return hub


def _kits(site: Site, roles: Sequence[Role]) -> list[list[Item]]:
    return [kit for role in roles for kit in site.stock.kits(role)[:2]]


def _lay_main_road(site: Site, country: Country) -> None:
    """It goes over a kept bridge and past kept houses if it can, and failing that it still tries to cross the river."""
    waters = site.all_of(*WATERS)
    for kit in _kits(site, WAYS):
        bridges = [Stop(each.at, each.way) for each in site.all_of("span")]
        fronts = _fronts_of_houses(site, kit[0].depth)
        for attempt in range(2 * TRIES if bridges or fronts else 0):
            wanted = (bridges, fronts, fronts) if attempt < TRIES / 2 else (bridges, fronts)
            places = [site.one_of(each) for each in wanted if each]
            if _try_road(
                site, country, kit, _through(site, places if attempt < TRIES else [site.one_of(places)]), loose=True
            ):
                return
        for attempt in range(2 * TRIES):
            stops = straight_across(site) if attempt == TRIES else across(site, attempt / TRIES)
            if waters and attempt < TRIES / 2 and _misses_the_crossing(site, stops, waters[0]):
                continue
            if _try_road(site, country, kit, stops, loose=attempt > TRIES * 0.75):
                return


def _fronts_of_houses(site: Site, width: float) -> list[Stop]:
    """The places beside kept houses where a road of this width has room to pass."""
    fronts = [
        Stop(house.at + house.way * side * ((house.width + width) / 2 + 1.4), house.way)
        for house in site.all_of("house")[:40]
        for side in (1j, -1j)
    ]
    things = [each.area for each in site.laid if each.role != "hill"]
    strips = (lines.band(at + (way or 1) * np.array([-8, 8]), width) for at, way in fronts)
    return [front for front, strip in zip(fronts, strips, strict=True) if not shapely.intersects(strip, things).any()]


def _misses_the_crossing(site: Site, stops: Sequence[Stop], water: Laid) -> bool:
    line = shapely.LineString(xy([each.at for each in stops]))
    return bool(lines.spans_for(site, water.width)) and not line.intersects(water.area)


def _through(site: Site, places: Sequence[Stop]) -> list[Stop]:
    """Stops from edge to edge by way of these places, each of which may be passed in either direction."""
    flow = places[-1].at - places[0].at or places[0].way or 1
    ordered = sorted(set(places), key=lambda each: ((each.at / flow).real, (each.at / flow).imag))
    stops = [each if (flow / (each.way or 1)).real > 0 else backwards(each) for each in ordered]
    return [backwards(leaving(site, backwards(stops[0]))), *stops, leaving(site, stops[-1])]


def _try_road(site: Site, country: Country, kit: Sequence[Item], stops: Sequence[Stop], *, loose: bool) -> Laid | None:
    wave = max(site.dice.uniform(40, 60) * site.span, 6 * kit[0].depth)
    sway = 0.04 if site.hexes else 0.11 * country.sway * (1.3 if kit[0].role == "track" else 1)
    route = _squared_to_the_water(site, courses.winding(site, stops, sway, wave), kit[0])
    return lines.try_line(site, kit, route, loose=loose) if route else None


def _squared_to_the_water(site: Site, stops: list[Stop], item: Item) -> list[Stop] | None:
    """The stops with a straight run over each water that they cross, at a bridge that is there or where one fits."""
    for water in site.near(shapely.LineString(xy([each.at for each in stops])), 0, *WATERS):
        line = shapely.LineString(xy([each.at for each in stops]))
        if not line.intersects(water.area):
            continue
        near = complex(points_of(line & water.area)[:2].mean())
        spare = [each for each in site.near(water.area, 0, "span") if not site.near(each.area, 0, *WAYS)]
        if any(each.way and each.at == span.at for each in stops for span in spare):
            continue
        if span := min(
            (each for each in spare if abs(each.at - near) < 30), key=lambda s: abs(s.at - near), default=None
        ):
            middle, way = span.at, span.way
        elif lines.spans_for(site, water.width / 2) and (wet := lines.straight_over(site, water, near)) is not None:
            middle, way = complex(wet.mean()), unit(wet[1] - wet[0])
        else:
            return None
        reach = water.width / 2 + max(5, site.hexes.size if site.hexes else 0)
        where = line.project(shapely.Point(xy(near)))
        along = courses.distances_along(np.array([each.at for each in stops]))
        clear = [abs(each.at - middle) > reach + (1 if each.way else 4) * item.depth for each in stops]
        clear[0] = clear[-1] = True
        before = [each for each, at, stays in zip(stops, along, clear, strict=True) if stays and at < where]
        after = [each for each, at, stays in zip(stops, along, clear, strict=True) if stays and at >= where]
        if not (before and after):
            return None
        way *= math.copysign(1, ((after[0].at - before[-1].at) / way).real)
        stops = [*before, Stop(middle - way * reach, way), Stop(middle + way * reach, way), *after]
    return stops


def _roadside(site: Site) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Places along every road, with its direction and its width at each. On hexes they are its centres."""
    found = []
    for road in site.lines(*WAYS):
        at, ways = courses.evenly(points_of(road.spine), 3)
        if site.hexes:
            centres, _ways = site.on_the_grid(at, ways)
            at = np.where(shapely.dwithin(road.spine, shapely.points(xy(centres)), 0.1), centres, at)
        found.append((at, ways, np.full(len(at), road.width)))
    at, ways, widths = (np.concatenate(each) for each in zip(*found, strict=True))
    return at, ways, widths


def _choose_hub(site: Site) -> complex:
    """A place on a road with room round it: by kept houses, or else near a bridge or towards the middle."""
    at, _ways, _widths = _roadside(site)
    score = np.minimum(site.from_edge(at), 40 * site.span) + site.dice.uniform(0, 10 * site.span, len(at))
    for water in sorted(site.all_of(*WATERS), key=lambda each: -each.area.area)[:2]:
        score -= 0.7 * np.abs(shapely.distance(shapely.points(xy(at)), water.area) - 26 * site.span)
    if houses := site.all_of("house"):
        score -= 2 * np.abs(at[:, None] - [each.at for each in houses]).mean(axis=1)
    return complex(at[score.argmax()])


def _turning_off(site: Site, kit: Sequence[Item], near: complex, spread: float, side: complex) -> Stop:
    """The start of a branch, about so far from a place, on the side of the road that is towards another."""
    at, ways, widths = _roadside(site)
    n = int((np.abs(at - near) + site.dice.uniform(0, spread, len(at))).argmin())
    out = ways[n] * (1j if ((side - at[n]) / ways[n]).imag > 0 else -1j)
    if not kit[0].bends:
        return Stop(at[n] + out * (widths[n] / 2 - 0.3), out)
    return Stop(at[n], out * cmath.rect(1, site.dice.uniform(-0.45, 0.45)))


def _lay_side_road(site: Site, country: Country, roles: Sequence[Role], hub: complex | None) -> complex | None:
    """Lays a road from another to the edge, through bare country or over a bridge that has none. Returns its start."""
    for kit in _kits(site, roles):
        for attempt in range(TRIES // 2):
            towards = site.barest() if attempt < 8 else site.inside(0, 1)
            start = _turning_off(site, kit, towards if hub is None else hub, 1 + 2 * attempt * site.span, towards)
            end = exit_towards(site, start.at, unit(unit(towards - start.at) + 1.2 * (start.way or 1)))
            exits = np.concatenate([points_of(each.spine)[[0, -1]] for each in site.lines(*WAYS)])
            is_worth_it = np.abs(np.append(exits, start.at) - end.at).min() > 42 * site.span
            is_worth_it &= site.from_edge(start.at) > 22 * site.span
            if is_worth_it and _try_road(site, country, kit, [start, end], loose=False):
                return start.at
    return None


def lay_lane(site: Site, towards: complex, room: float) -> Stop | None:
    """Lays a lane from the nearest road or edge towards a place, if it leaves `room` at its end. Returns that end."""
    for kit in _kits(site, WAYS[::-1] if not site.stock.owns("track") or not site.lines(*WAYS) else ("track",)):
        for attempt in range(10):
            if site.lines(*WAYS):
                start = _turning_off(site, kit, towards, 4 + 4 * attempt, towards)
                if site.from_edge(start.at) < 12 * site.span:
                    continue
            else:
                start = backwards(exit_towards(site, towards, complex(site.any_way(1)[0])))
            way = unit(unit(towards - start.at) + (start.way or 1))
            length = min(abs(towards - start.at), site.dice.uniform(24, 42) * site.span, reach_of(kit) * 0.85)
            end = start.at + way * length
            yard = shapely.Point(xy(end + way * room / 3))
            if length < 3 * kit[0].depth or site.from_edge(end + way * room / 3) < room:
                continue
            if site.near(yard, room):
                continue
            if (lane := lines.try_line(site, kit, [start, Stop(end, unit(2 * way - (start.way or 1)))])) and lane.spine:
                before, last = points_of(lane.spine)[-2:]
                return Stop(last, unit(last - before))
    return None


def _carry_on_kept_roads(site: Site, country: Country) -> None:
    """Takes each loose end of a kept road on to the edge."""
    for road, start in lines.loose_ends(site, WAYS)[:6]:
        for kit in _kits(site, (road.role,))[:1]:
            for attempt in range(TRIES // 2):
                if _try_road(site, country, kit, [start, leaving(site, start, 0.4 + attempt / 20)], loose=True):
                    break
            else:
                outlets.carry_on(site, road, start)
