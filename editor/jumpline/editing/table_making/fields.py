"""Patchworks of fields. Each starts square to a road, and grows by laying the next field against one that is there.

A plot is a field piece or, where none is left, a pasture as large as a whole number of hedge sections.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely

from jumpline.editing.table_making import courses, hedges, wilds
from jumpline.editing.table_making.countries import Country
from jumpline.editing.table_making.hedges import Plot
from jumpline.editing.table_making.site import HAIR, WAYS, Laid, Site, points_of, xy
from jumpline.editing.table_making.stock import Item, Points, reach_of

_CORNERS = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j, -1 - 1j]) / 2


class _Places(NamedTuple):
    at: Points
    ways: Points


def lay_fields(site: Site, country: Country, near: complex, count: int, hedging: float) -> int:
    """Lays a patchwork of up to so many fields, with about `hedging` cm of hedges. Returns how many it laid."""
    kit = hedges.choose_kit(site, country)
    verge = (kit[0].depth if kit else 0.6) + 0.3
    plots: list[Plot] = []
    last = None
    for tried in range(count + 4):
        if tried - len(plots) >= 3 and not (plots and country.needs == "boundary"):
            break
        items = site.stock.of("field")
        weights = [min(each.left, 4) * (0.3 if last and each.look == last.look else 1) for each in items]
        pasture = _pasture(site, kit) if kit else 0j
        # A pasture is nothing without its hedge, so it waits until every other plot could have one.
        round_them = sum(1.7 * (each.real + each.imag) for each in (pasture, *(plot.size for plot in plots)))
        round_them += 0.4 * (pasture.real + pasture.imag) + 55 * min(sum(each.left for each in items), 2)
        can_enclose = bool(kit) and min(reach_of(kit), hedging) > round_them
        is_pasture = can_enclose and site.chance(0.3 * country.hedged if len(items) else 1)
        hedged = sum(1.75 * (each.size.real + each.size.imag) for each in plots) + 50
        is_last = country.needs == "boundary" and len(plots) >= 2 and hedged > reach_of(kit) > 0
        if len(plots) == count or is_last or not (items or is_pasture):
            break
        last = None if is_pasture else site.one_of(items, weights)
        size = complex(last.length, last.depth) if last else pasture
        size, turn = (size, 1) if last and last.is_tile else _with_headland(site, kit, size, verge)
        places = _against(site, plots, size, verge) if plots else _by_the_road(site, near, size, verge)
        if (
            plot := _lay_tile(site, last, plots)
            if last and last.is_tile and plots
            else _lay_plot(site, last, size, turn, places, verge, plots)
        ):
            plots.append(plot)
    if kit:
        hedges.enclose(site, kit, plots, hedging, country.hedged)
    return len(plots)


def _pasture(site: Site, kit: Sequence[Item]) -> complex:
    step = 5 if kit[0].bends else kit[0].length
    along, across = (
        max(1, round(site.dice.uniform(*each) * min(site.span, 1.1) / step)) * step for each in ((24, 38), (12, 23))
    )
    return complex(along - kit[0].depth - 0.3 - HAIR, across + hedges.GATE)  # its long sides take in the verge


def _with_headland(site: Site, kit: Sequence[Item], size: complex, verge: float) -> tuple[complex, complex]:
    """The plot for a field, and how the field is turned in it.

    It is a little longer if one more section then closes its side. On hexes, it reaches the next of the grid's lines.
    """
    whole = size + verge * (1 + 1j)
    section = kit[-1].length + HAIR if kit and not kit[0].bends else 0
    if section and (more := -whole.real % section) < 0.3 * section:
        whole += more
    if not site.hexes:
        return whole - verge * (1 + 1j), 1
    step = site.hex_step
    plots = [
        (complex(math.ceil(along / step.real) * step.real, math.ceil(across / step.imag) * step.imag), turn)
        for along, across, turn in ((whole.real, whole.imag, 1 + 0j), (whole.imag, whole.real, 1j))
    ]
    whole, turn = min(plots, key=lambda each: each[0].real * each[0].imag)
    return whole - verge * (1 + 1j), turn


def _by_the_road(site: Site, near: complex, size: complex, verge: float) -> _Places:
    """Places beside a road, and then further out but square to it, with the nearest first."""
    out = near + site.any_way(40) * np.linspace(0, 30, 40)
    roads = site.lines(*WAYS, "river", "stream")
    if not roads:
        return _Places(out, np.full(40, np.exp(1j * site.dice.uniform(-0.4, 0.4))))
    beside, turned = [], []
    for road in roads:
        at, ways = courses.evenly(points_of(road.spine), 4)
        for back in (0.3, 1.5, 3.5):
            for side in (1j, -1j):
                beside.append(at + ways * side * ((road.width + size.imag) / 2 + verge + back))
                turned.append(ways)
    at, ways = np.concatenate(beside), np.concatenate(turned)
    order = np.argsort(np.abs(at - near))[:90]
    order = order[np.abs(at[order] - near) < 26]
    square = ways[np.abs(at - near).argmin()]
    return _Places(np.concatenate([at[order], out]), np.concatenate([ways[order], np.full(40, square)]))


def _against(site: Site, plots: Sequence[Plot], size: complex, verge: float) -> _Places:
    """Places where a field shares a side and a corner with another, with the most compact first."""
    found = []
    for plot in plots:
        for turn, own in ((1, size), (1j, complex(size.imag, size.real)))[: 1 if site.hexes else 2]:
            apart, flush = (plot.size + own) / 2 + verge * (1 + 1j), (plot.size - own) / 2
            for one, other in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
                for by, misfit in (
                    (complex(one * apart.real, other * flush.imag), flush.imag),
                    (complex(other * flush.real, one * apart.imag), flush.real),
                ):
                    found.append((plot.at + by * plot.way, plot.way * turn, abs(misfit)))
    at, ways, misfits = np.array(found).T
    middle = np.mean([each.at for each in plots])
    order = np.argsort(np.abs(at - middle) + 1.5 * misfits.real + site.dice.uniform(0, 8, len(at)))
    return _Places(at[order], ways[order])


def _lay_plot(
    site: Site, item: Item | None, size: complex, turn: complex, places: _Places, verge: float, plots: Sequence[Plot]
) -> Plot | None:
    at, ways = places
    if item and item.is_tile:
        at, ways = site.on_the_grid(at, ways, tile=True)
    elif site.hexes:
        corner = (size + verge * (1 + 1j)) / 2 * site.grain
        at, ways = site.on_hex_lines(at - corner, site.grain) + corner, np.full(len(at), site.grain)
        firsts = np.sort(np.unique(at.round(3), return_index=True)[1])
        at, ways = at[firsts], ways[firsts]
    for plot in plots:  # a headland is not laid, so nothing else would keep it clear
        apart, own = (
            (at - plot.at) / plot.way,
            np.where(np.abs((ways / plot.way).real) > 0.5, size, 1j * size.conjugate()),
        )
        is_clear = (np.abs(xy(apart)) > xy(plot.size + own) / 2).any(axis=1)
        at, ways = at[is_clear], ways[is_clear]
    corners = _CORNERS.real * size.real + 1j * _CORNERS.imag * size.imag
    with_verge = corners + _CORNERS * 2 * (verge - 0.1)
    for n in site.free(at[:, None] + ways[:, None] * with_verge, 0):
        middle, way = complex(at[n]), complex(ways[n])
        pasture = Laid("field", shapely.Polygon(xy(middle + way * corners)), None, size.imag, middle, way)
        if laid := site.place(item, middle, way * turn, 0, snaps=False) if item else site.add(pasture):
            return Plot(middle, way, size, verge, item is None, laid.area)
    return None


def _lay_tile(site: Site, item: Item, plots: Sequence[Plot]) -> Plot | None:
    """Hex tiles need no verge, so they are simply set together."""
    laid = wilds.beside(site, item, [Laid("field", each.area, at=each.at) for each in plots])
    return plots[0]._replace(at=laid.at, way=laid.way, is_pasture=False, area=laid.area) if laid else None


def field_count(site: Site, share: float) -> int:
    """How many fields cover that share of the table."""
    areas = [each.area for each in site.stock.of("field")] or [500]
    return math.ceil(share * site.area / float(np.mean(areas)))
