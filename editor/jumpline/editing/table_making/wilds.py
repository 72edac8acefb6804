"""Hills, woods, marshes and rough ground. Each comes in clumps, grown by setting one piece against another."""

import math
from collections.abc import Sequence

import numpy as np
import shapely

from jumpline.editing.table_making import courses
from jumpline.editing.table_making.site import WATERS, WAYS, Laid, Site, points_of, xy
from jumpline.editing.table_making.stock import Item, Points, Role

_CLOSE = 0.15  # cm between the pieces of a clump
_TRIES = 96
_MOST_PIECES = {"wood": 9, "hill": 3, "rough": 2}  # in a clump


def _choose(site: Site, role: Role, most: float, *, large: bool) -> Item | None:
    """A piece of at most about that area. If all are larger, the smallest."""
    items = site.stock.of(role)
    items = [each for each in items if each.area <= 1.3 * most] or sorted(items, key=lambda each: each.area)[:1]
    weights = [min(each.left, 4) * each.area ** (1.5 if large else 0.7) for each in items]
    return site.one_of(items, weights) if items else None


def lay_clump(site: Site, role: Role, near: complex, area: float) -> list[Laid]:
    """Lays pieces that touch, near a place, until they cover about that area."""
    clump: list[Laid] = []
    most, failures = area * (1.6 if role == "hill" else 1), 0  # one good hill is better than two knolls
    grain = complex(site.any_way(1)[0])
    while (
        failures < 3
        and len(clump) < _MOST_PIECES[role]
        and (item := _choose(site, role, most, large=not clump or role == "hill"))
    ):
        if clump and (item.area > 1.7 * area or (role == "hill" and item.area < clump[0].area.area / 3)):
            break
        if clump:
            laid = beside(site, item, clump, grain if role == "hill" else None)
        else:
            at = near + site.any_way(_TRIES) * np.linspace(0, 0.5 * item.length + 12 + 10 * failures, _TRIES)
            laid = site.place(item, at, site.any_way(_TRIES), 1.5, climbs=role != "hill" and role != "wet")
        if laid:
            clump.append(laid)
            grain = clump[0].way
            failures += len(clump) > 1 and len(site.near(laid.area, 2, role)) < 2  # hexes have held it apart
            area -= item.area
            most = min(most, area)
        else:
            most, failures = min(most, item.area / 2), failures + 1
    return clump


def lay_around(site: Site, role: Role, at: complex, area: float) -> list[Laid]:
    """Packs pieces round a place until they cover about that area. If it is on a road, they stand on both sides."""
    clump: list[Laid] = []
    most = area
    for _piece in range(_MOST_PIECES[role] + 3):
        item = _choose(site, role, most, large=len(clump) < 2 or role == "hill") if area > 0 else None
        if not item:
            break
        if clump and role == "hill" and item.area < clump[0].area.area / 2.5:
            continue  # a knoll is better on top
        is_astride = len(clump) == 1 and site.near(shapely.Point(xy(at)), 0, *WAYS)
        if not clump or is_astride:
            laid = _nearest(site, item, 2 * at - clump[0].at if clump else at, None)
        else:
            laid = beside(site, item, clump, clump[0].way if role == "hill" else None) or _nearest(site, item, at, None)
        if laid:
            clump.append(laid)
            area -= item.area
        most = min(most, max(area, item.area / 2) if laid else item.area / 2)
    return clump


def _nearest(site: Site, item: Item, to: complex, grain: complex | None, reach: float = 0) -> Laid | None:
    """Lays a piece as near to a place as it has room, trying every hex or every few cm, turned every way."""
    reach += 0.5 * item.length + 14
    steps = np.linspace(-reach, reach, 19)
    at = np.unique(site.on_the_grid(to + (steps + 1j * steps[:, None]).ravel(), np.ones(1, complex))[0].round(6))
    at = site.clear_of_all(at, 0.4 * item.depth)
    spread = (at - to) / (grain or 1)
    at = at[np.argsort(np.hypot(spread.real * (0.5 if grain else 1), spread.imag))[:16]]
    ways = (grain or site.any_way(1)) * np.exp(1j * np.pi / 6 * np.array([0, 1, -1, 2, -2, 3]))
    return site.place(item, np.repeat(at, 6), np.tile(ways, len(at)), _CLOSE / 2)


def beside(site: Site, item: Item, others: Sequence[Laid], grain: complex | None = None) -> Laid | None:
    """Lays a piece against one of the others. With a `grain`, they make a range that runs that way."""
    assert item.outline is not None
    if site.hexes and not item.is_tile and item.role != "rough":
        reach = math.sqrt(sum(each.area.area for each in others)) / 2
        return _nearest(site, item, complex(np.mean([each.at for each in others])), grain, reach)
    count = _TRIES if site.hexes else _TRIES // 2  # on hexes, most are moved too near
    towards, ways = site.any_way(count), site.any_way(count)
    if grain:
        ways = grain * np.exp(1j * site.dice.normal(0, 0.5, count))
    at = np.empty(count, complex)
    whose = site.dice.randint(len(others), size=count)
    for number, other in enumerate(others):
        own = whose == number
        at[own] = _touching(points_of(other.area), item.outline * ways[own, None], towards[own])
    at, ways = site.on_the_grid(at, ways, tile=item.is_tile)
    spread = (at - np.mean([each.at for each in others])) / (grain or 1)
    order = np.argsort(np.hypot(spread.real * (0.4 if grain else 1), spread.imag) * site.dice.uniform(0.7, 1, count))
    at, ways = at[order], ways[order]
    if site.hexes:  # the nearest centre may be too near
        at, ways = np.concatenate([at, at + towards[order] * site.hexes.size / 2]), np.tile(ways, 2)
    return site.place(item, at, ways, _CLOSE / 2, climbs=item.role in ("wood", "rough"))


def _touching(fixed: Points, outlines: Points, towards: Points) -> Points:
    """Where each outline goes so that its last point in one direction meets the fixed one's first."""
    outer = fixed[(fixed / towards[:, None]).real.argmax(axis=1)]
    inner = outlines[np.arange(len(outlines)), (outlines / towards[:, None]).real.argmin(axis=1)]
    return np.asarray(outer - inner + towards * _CLOSE)


def lay_on(site: Site, hill: Laid, items: Sequence[Item]) -> Laid | None:
    """Lays the largest of these pieces that goes wholly on a hill with some slope showing, a little off its middle."""
    fitting = [each for each in items if each.area < 0.55 * hill.area.area and each.depth < hill.width]
    for item in sorted(fitting, key=lambda each: -each.area * site.dice.uniform(0.5, 1))[:2]:
        aside = site.any_way(24) * np.linspace(0.3, 0, 24) * (hill.width - item.depth)
        ways = hill.way * np.exp(1j * site.dice.normal(0, 0.3, 24) * np.linspace(1, 0, 24))
        if laid := site.place(item, hill.at + (1.5 * aside.real + 1j * aside.imag) * hill.way, ways, 0.3, climbs=True):
            return laid
    return None


def top_hills(site: Site, hills: Sequence[Laid], stacking: float) -> None:
    """Gives each hill a chance of a further level, and failing that of a wood or rocks."""
    for hill in hills:
        top = hill
        for _level in range(2):
            if site.chance(stacking) and (higher := lay_on(site, top, site.stock.of("hill"))):
                top = higher
        if site.chance(0.5 if top is hill else 0.2):
            lay_on(site, top, [each for each in site.stock.of("wood", "rough") if each.area < 0.25 * top.area.area])


def lay_marsh(site: Site) -> None:
    """Lays a marsh on a bank, if there is water; or else a pond or a marsh in bare country."""
    items, waters = site.stock.of("wet"), site.lines(*WATERS)
    if not items:
        return
    item = site.one_of(items, [3 if (each.look == "marsh") == bool(waters) else 1 for each in items])
    if not waters or item.look != "marsh":
        at = site.barest() + site.any_way(24) * np.linspace(0, 20, 24)
        site.place(item, at, site.any_way(24), 3)
        return
    water = site.one_of(waters)
    at, ways = courses.evenly(points_of(water.spine), 3)
    at, ways = np.tile(at, 2), np.concatenate([ways, -ways])
    crossings = [each.at for each in site.all_of("span", "house", *WAYS)]
    room = np.abs(at[:, None] - crossings).min(axis=1) if crossings else np.ones(len(at))
    order = np.argsort(-room * site.dice.uniform(0.3, 1, len(at)))
    back = (water.width + item.depth) / 2 + np.array([[0.2], [1.0], [2.5]])
    site.place(item, (at + 1j * ways * back)[:, order].ravel(), np.tile(ways[order], 3), 0.05)
