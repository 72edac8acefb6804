"""Hedges, walls and fences: round fields, each of which keeps a gate, and along the roads out of a village."""

import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely

from jumpline.editing.table_making import courses
from jumpline.editing.table_making.countries import Country
from jumpline.editing.table_making.lines import band
from jumpline.editing.table_making.site import HAIR, WAYS, Laid, Site, points_of, unit, xy
from jumpline.editing.table_making.stock import Item, Points, reach_of
from jumpline.model.geometry import Geometry, polygons_in
from jumpline.model.grids import Grid

GATE = 4.0  # cm
_GAP = 2.4  # the least that serves as one


class Plot(NamedTuple):
    """A rectangle of ground, with a verge round it for its hedge."""

    at: complex
    way: complex
    size: complex
    verge: float
    is_pasture: bool
    area: Geometry

    @property
    def sides(self) -> list[Points]:
        """The middle lines of its verge. The long ones take in the corners."""
        x, y, half = self.size.real / 2, self.size.imag / 2, self.verge / 2
        x, y, way = (x, y, self.way) if x >= y else (y, x, self.way * 1j)
        long = [np.array([-x - half, x + half]) + 1j * side * (y + half) for side in (-1, 1)]
        short = [side * (x + half) + 1j * np.array([-y, y]) for side in (-1, 1)]
        return [self.at + way * each for each in (*long, *short)]


def choose_kit(site: Site, country: Country) -> list[Item]:
    """One kind of boundary. The likeliest is the country's own, or the one of which most is left."""
    kits = site.stock.kits("boundary")
    weights = [
        min(reach_of(kit), 400) ** 2 * (country.liking if kit[0].look == country.boundary else 1) for kit in kits
    ]
    return site.one_of(kits, weights) if kits else []


def enclose(site: Site, kit: Sequence[Item], plots: Sequence[Plot], most: float, share: float) -> None:
    """Hedges the plots, the pastures first, until so much is used. A plot's gate is towards the nearest road."""
    least = reach_of(kit) - most
    roads = shapely.GeometryCollection([each.area for each in site.lines(*WAYS)])
    if site.hexes and kit[0].length <= 0.7 * site.hexes.size:
        _along_hexsides(site, site.hexes, kit, plots, roads)
        return
    for plot in sorted(plots, key=lambda each: not each.is_pasture):
        if reach_of(kit) <= least and not plot.is_pasture:
            return
        sides = sorted(
            plot.sides, key=lambda side: 0 if roads.is_empty else roads.distance(shapely.Point(xy(side.mean())))
        )
        if not (plot.is_pasture or site.chance(share)):
            sides = sides[: site.one_of((2, 3))]
        # Every plot has its own way in, even if neighbours hedge all its other sides.
        are_hedged = [_is_hedged(site, side) for side in sides]
        shared = list(itertools.compress(sides, are_hedged))
        sides = [side for side, is_hedged in zip(sides, are_hedged, strict=True) if not is_hedged]
        gaps = [not kit[0].bends and _sections_in(kit, abs(end - start))[1] >= _GAP for start, end in sides]
        gate = gaps.index(True) if any(gaps) else 0 if kit[0].bends else _longest(sides)
        for number, side in enumerate(sides):
            _lay_run(site, kit, _up_to_hedges(site, side), has_gate=number == gate)
        for side in shared:
            for rest in _unshared(site, side):
                _lay_run(site, kit, _up_to_hedges(site, rest), has_gate=False)


def _longest(sides: Sequence[Points]) -> int:
    return max(range(len(sides)), key=lambda n: round(abs(sides[n][1] - sides[n][0])), default=0)


def _sections_in(kit: Sequence[Item], room: float) -> tuple[list[Item], float]:
    """The sections that go end to end in a length, and how much of it they leave."""
    items = []
    for item in kit:
        count = int(min(item.left, (room + 0.1) / (item.length + HAIR)))
        items += [item] * count
        room -= count * (item.length + HAIR)
    return items, room


def _is_hedged(site: Site, side: Points) -> bool:
    inner = shapely.LineString(xy(side.mean() + 0.6 * (side - side.mean())))
    return bool(site.near(inner, 0.3, "boundary"))


def _up_to_hedges(site: Site, side: Points) -> Points:
    """A side, less what a hedge across either end takes of it."""
    way = unit(side[1] - side[0])
    inwards = np.array([way, -way])
    crossing = [site.near(end, 0.01, "boundary") for end in np.asarray(shapely.points(xy(side + 0.1 * inwards)))]
    return np.asarray(side + inwards * [max((each.width / 2 + 0.1 for each in found), default=0) for found in crossing])


def _unshared(site: Site, side: Points) -> list[Points]:
    """The ends of a side that a neighbour's hedge does not reach. They stop short, since its gate may be there."""
    length, way = abs(side[1] - side[0]), unit(side[1] - side[0])
    hedges = site.near(shapely.LineString(xy(side)), 0.3, "boundary")
    along = [((points_of(each.area) - side[0]) / way).real for each in hedges if abs((each.way / way).real) > 0.9]
    first, last = min((each.min() for each in along), default=0), max((each.max() for each in along), default=length)
    ends = ((0, first - _GAP), (last + _GAP, length))
    return [side[0] + way * np.array(each) for each in ends if each[1] - each[0] > GATE]


def _lay_run(site: Site, kit: Sequence[Item], side: Points, *, has_gate: bool) -> None:
    """Lays one side. What is left over makes its gate, or else is shared among its joints, where it hardly shows."""
    start, end = side
    length, way = abs(end - start), unit(end - start)
    if kit[0].bends:
        room = length - min(GATE, length / 3) * has_gate
        cut = site.dice.uniform(0.25, 0.75) * room if has_gate else length
        for near, far in ((0, cut), (cut + length - room, length)):
            _lay_length(site, kit, start + way * np.array([near, far]))
        return
    items, spare = _sections_in(kit, length - _GAP * has_gate)
    spare += _GAP * has_gate
    is_shared = not has_gate and spare < _GAP * (len(items) + 1)
    along = 0.0
    for number, item in enumerate(items):
        along += spare / (len(items) + 1) if is_shared else spare * (number == (len(items) + 1) // 2)
        site.place(item, start + way * (along + item.length / 2), way, 0, snaps=False, climbs=True)
        along += item.length + HAIR


def _lay_length(site: Site, kit: Sequence[Item], course: Points) -> None:
    length = courses.distances_along(course)[-1]
    item = max(kit, key=lambda each: each.left)
    if not 2 * item.depth < length < item.left - 0.1:
        return
    area = band(course, item.depth)
    if isinstance(area, shapely.Polygon) and list(
        site.free(points_of(area.exterior)[None], 0, climbs=True, on_tiles=True)
    ):
        site.take_along(item, course)
        site.add(Laid("boundary", area, None, item.depth, complex(course.mean()), unit(course[-1] - course[0])))


def _along_hexsides(site: Site, grid: Grid, kit: Sequence[Item], plots: Sequence[Plot], roads: Geometry) -> None:
    """Hedges the hexes that a patchwork lies on, along their outer sides."""
    if not plots:
        return
    fields = shapely.union_all([each.area for each in plots])
    columns, rows = grid.cells_in(fields.bounds)
    is_under = shapely.dwithin(fields, shapely.points(*grid.centres(columns, rows)), 0.45 * grid.size)
    for part in polygons_in(grid.area(columns[is_under], rows[is_under])) if is_under.any() else ():
        _lay_ring(site, kit, points_of(part.exterior)[:-1], roads)


def _lay_ring(site: Site, kit: Sequence[Item], ring: Points, roads: Geometry) -> None:
    """Hedges each side of a ring that has room, but for the one that is nearest to a road."""
    middles = (ring + np.roll(ring, -1)) / 2
    gate = 0 if roads.is_empty else int(shapely.distance(roads, shapely.points(xy(middles))).argmin())
    ring = np.roll(ring, -gate - 1)
    middles, ways = (ring[1:] + ring[:-1]) / 2, np.exp(1j * np.angle(np.diff(ring)))
    if not kit[0].bends:
        for at, way in zip(middles, ways, strict=True):
            site.place(max(kit, key=lambda each: each.left), at, way, 0, snaps=False)
        return
    half = complex(abs(ring[1] - ring[0]), kit[0].depth) / 2 + 0.3 * kit[0].depth
    box = np.array([half, half.conjugate(), -half, -half.conjugate(), half])
    free = set(site.free(middles[:, None] + ways[:, None] * box, 0, on_tiles=True))
    for is_free, run in itertools.groupby(range(len(middles)), free.__contains__):
        numbers = list(run)[: int(max(each.left for each in kit) / abs(ring[1] - ring[0]) - 0.1)]
        if is_free and len(numbers) > 3:
            _lay_length(site, kit, ring[numbers[0] : numbers[-1] + 2])


def _verges(site: Site, road: Laid, back: float) -> list[Points]:
    """The lines on each side of a road, at least so far from its middle. On hexes, each is a straight on the grid."""
    assert road.spine
    if not site.hexes:
        found = [points_of(road.spine.offset_curve(side * (back + 0.7), quad_segs=2)) for side in (1, -1)]
        return [each for each in found if len(each) > 1]
    back = math.ceil((back + 0.25) / site.hex_step.imag) * site.hex_step.imag
    straights = [np.array(ends) for ends in itertools.pairwise(points_of(road.spine.simplify(0.1)))]
    ways = [unit(end - start) for start, end in straights]
    return [
        site.on_hex_lines(ends + side * way * back, complex(site.rows[np.abs(site.rows - way).argmin()]))
        for ends, way in zip(straights, ways, strict=True)
        for side in (1j, -1j)
        if np.abs(site.rows - way).min() < 0.01
    ]


def line_a_road(site: Site, kit: Sequence[Item], near: complex, length: float, fewest: int = 3) -> None:
    """Lays one unbroken run beside a road, as near to a place as there is room for it."""
    item = max(kit, key=lambda each: each.left * each.length)
    step = 6 if item.bends else item.length + 0.3 * item.depth + 0.1
    wanted = int(min(max(length, 2 * step), item.left * (1 if item.bends else step) - 0.1) / step + 0.01)
    if wanted < (fewest if site.span > 0.8 else 2) or (site.hexes and item.length <= 0.7 * site.hexes.size):
        return
    box = np.array([1 + 1j, 1 - 1j, -1 - 1j, -1 + 1j, 1 + 1j]) / 2
    box = box.real * (step if item.bends else item.length) + 1j * box.imag * item.depth
    runs: list[Points] = []
    for road in site.lines(*WAYS):
        for verge in _verges(site, road, (road.width + item.depth) / 2):
            if courses.distances_along(verge)[-1] < wanted * step:
                continue
            joints, _ways = courses.at_distances(verge, np.arange(1, courses.distances_along(verge)[-1], step))
            middles, ways = (joints[1:] + joints[:-1]) / 2, np.exp(1j * np.angle(np.diff(joints)))
            bare = np.flatnonzero(~site.are_near(middles, 5, "boundary"))
            if len(bare) < wanted:
                continue
            free = {int(bare[n]) for n in site.free(middles[bare, None] + ways[bare, None] * box, 0.2)}
            runs += [joints[n : n + wanted + 1] for n in sorted(free) if free.issuperset(range(n, n + wanted))]
    if not runs:
        return
    run = min(runs, key=lambda each: abs(each.mean() - near))
    if item.bends:
        _lay_length(site, kit, run)
    for start, end in itertools.pairwise(() if item.bends else run):
        site.place(item, (start + end) / 2, unit(end - start), 0, snaps=False)
