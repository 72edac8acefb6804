"""Houses, which face the road and gather at a junction, and farms, which stand round a yard."""

import numpy as np
import shapely

from jumpline.editing.table_making import courses, roads
from jumpline.editing.table_making.courses import Stop
from jumpline.editing.table_making.site import WAYS, Laid, Site, points_of, xy
from jumpline.editing.table_making.stock import Item, Points

_VERGE = 0.8  # cm between a house and its road
_DOORSTEP = 2.5  # cm at most between the end of a lane and its farm


def houses_left(site: Site) -> int:
    return int(sum(each.left for each in site.stock.of("house")))


def _choose(site: Site, count: int, *, with_landmark: bool) -> list[Item]:
    """Some buildings, mostly small and whole. A landmark, such as the church, comes first or not at all."""
    left = {each: each.left for each in site.stock.of("house")}
    chosen = []
    largest = max(left, key=lambda each: each.area, default=None)
    is_landmark = largest is not None and largest.piece.count == 1 and len(left) > 2
    if largest and is_landmark:
        chosen = [largest] if with_landmark and count else []
        if with_landmark or sum(left.values()) > count:
            del left[largest]
    while len(chosen) < count and (items := [each for each in left if left[each] >= 1]):
        weights = [min(left[each], 8) * (0.25 if each.look == "ruin" else 1) / each.area**0.3 for each in items]
        chosen.append(site.one_of(items, weights))
        left[chosen[-1]] -= 1
    return sorted(chosen, key=lambda each: -each.area * site.dice.uniform(0.5, 1) * (1 + 9 * (each is largest)))


def lay_village(site: Site, hub: complex | None, count: int) -> list[Laid]:
    """Lines the roads with houses, outwards from the hub. With no road, they face each other across a green."""
    items = _choose(site, count, with_landmark=count >= 5 or (count >= 3 and site.chance(0.3)))
    return _line_the_roads(site, hub, items)


def _line_the_roads(site: Site, hub: complex | None, items: list[Item]) -> list[Laid]:
    fronts = [(*courses.evenly(points_of(each.spine), 1), each.width) for each in site.lines(*WAYS)]
    if hub is None or not fronts:
        hub, way = (site.barest() + site.inside(0.4, 0.6)) / 2, complex(site.any_way(1)[0])
        fronts = [(*courses.evenly(hub + way * np.array([-60, 60]), 1), 7)]
    at = np.concatenate([np.tile(each, 2) for each, _ways, _width in fronts])
    ways = np.concatenate([np.concatenate([each, -each]) for _at, each, _width in fronts])
    widths = np.concatenate([np.full(2 * len(each), width) for each, _ways, width in fronts])
    laid: list[Laid] = []
    away = np.abs(at - hub)
    for item in items:
        order = np.argsort(away + site.dice.uniform(0, 5, len(at)))[:420]
        back = (widths[order] + item.depth) / 2 + _VERGE + site.dice.uniform(0.1, 0.9)
        places = at[order] + 1j * ways[order] * back, ways[order]
        if site.hexes:
            places = _over_centres(site, item, *places)
        if house := site.place(item, *places, _VERGE, climbs=True, snaps=item.is_tile):
            laid.append(house)
            away = np.where(np.abs(at + 1j * ways * widths - house.at) < item.length / 2 + 2, np.inf, away)
    return laid


def _over_centres(site: Site, item: Item, at: Points, ways: Points) -> tuple[Points, Points]:
    """The places by a road that are abreast of a hex's centre, drawn back only as far as it takes to stand on it."""
    centres, ways = site.on_the_grid(at + 1j * ways * site.hex_step.imag / 2, ways)
    off = (at - centres) / ways
    slide = off.imag.clip(-item.depth / 3, item.depth / 3)
    order = np.argsort((np.abs(off.real) > 0.7) | (np.abs(off.imag - slide) > 2), kind="stable")
    return (centres + 1j * ways * slide)[order], ways[order]


def lay_farm(site: Site, count: int) -> list[Laid]:
    """Lays a farm in bare country: at the end of its own lane, or else beside a road."""
    items = _choose(site, count, with_landmark=False)
    if not items:
        return []
    towards, go_back = site.barest(), site.checkpoint()
    end = roads.lay_lane(site, towards, 0.55 * items[0].length + items[0].depth / 2 + (6 if site.hexes else 2))
    if end and (farm := _round_a_yard(site, end, items)):
        return farm
    go_back()  # or the lane would lead to nothing
    return lay_village(site, _nearest_roadside(site, towards), count)


def _nearest_roadside(site: Site, to: complex) -> complex | None:
    places = [courses.evenly(points_of(each.spine), 4)[0] for each in site.lines(*WAYS)]
    if not places:
        return None
    at: Points = np.concatenate(places)
    return complex(at[(np.abs(at - to) - np.minimum(site.from_edge(at), 25)).argmin()])


def _closing_the_lane(site: Site, end: Stop, item: Item) -> Laid | None:
    """Lays a house against the end of a lane. On hexes it must cover a centre, and may turn its gable to do so."""
    way, gaps = end.way or 1, np.arange(0.3, _DOORSTEP, 0.3)
    for turn, depth in ((1j, item.depth), (1, item.length))[: 2 if site.hexes else 1]:
        at = end.at + way * (depth / 2 + gaps)
        if site.hexes:
            off = (site.on_the_grid(at, at)[0] - at) / (way * turn)
            at = at[(np.abs(off.real) < item.length / 2 - 0.1) & (np.abs(off.imag) < item.depth / 2 - 0.1)]
        if house := site.place(item, at, way * turn, 0.2, snaps=item.is_tile):
            return house if house.area.dwithin(shapely.Point(xy(end.at)), _DOORSTEP) else None
    return None


def _round_a_yard(site: Site, end: Stop, items: list[Item]) -> list[Laid]:
    """The first closes the end of the lane, and the others stand on each side of it."""
    way, side, laid = end.way or 1, site.one_of((1j, -1j)), []
    shifts = np.arange(0, 9, 0.75)
    for number, item in enumerate(items):
        if number == 0:
            house = _closing_the_lane(site, end, item)
            if house is None:
                return []
            if site.hexes:
                return [house, *_line_the_roads(site, end.at, items[1:])]
        else:
            side = -side
            out, back = (each.ravel() for each in np.meshgrid(shifts, shifts))
            at = end.at + way * (side * (item.depth / 2 + 3.5 + out) - item.length / 2 + 1 - back)
            house = site.place(item, at[np.argsort(out + back)], way, _VERGE)
        laid += [house] if house else []
    return laid
