"""Which of the places worth holding make a game's objectives, given where the two sides start."""

import itertools
import math
from collections.abc import Iterator, Sequence

import shapely

from jumpline.editing.table_making.key_ground import Site
from jumpline.editing.table_making.plots import Plots
from jumpline.model.geometry import Geometry, Point

_MAINS_TRIED = 10  # for one that both sides reach on the same turn
_ON_THE_WAY = (0.5, 0.44, 0.56, 0.38, 0.62)  # from one zone to the other
_APART = 0.2  # of the table's mean side, between objectives


def _leads(plots: Plots, sites: Sequence[Site], starts: Sequence[Geometry], zones: Geometry) -> dict[Site, float]:
    """For each site outside the zones that both sides can reach, how much farther the second has to go."""
    free = (site for site in sites if not shapely.intersects_xy(zones, *site.at))
    leads = {site: plots.march(starts[1], site.at) - plots.march(starts[0], site.at) for site in free}
    return {site: lead for site, lead in leads.items() if math.isfinite(lead)}


def middle_ground(plots: Plots, sites: Sequence[Site], areas: Sequence[Geometry]) -> list[tuple[float, Site]]:
    """The sites that could be a meeting's main objective between two zones, each with its penalty, the best first."""
    board = plots.board
    middle, side = (board.width / 2, board.height / 2), math.sqrt(board.width * board.height)
    scored = (
        (5 * abs(lead) + math.dist(site.at, middle) / side - 2 * site.worth, site)
        for site, lead in _leads(plots, sites, areas, shapely.union_all(areas)).items()
    )
    return sorted(scored, key=lambda each: each[0])


def main_objectives(plots: Plots, sites: Sequence[Site], areas: Sequence[Geometry]) -> list[Site]:
    """The likeliest main objectives of a meeting; and in case none is fair, bare ground between the zones."""
    board, way = plots.board, shapely.LineString([area.centroid for area in areas])
    places = (way.interpolate(share, normalized=True).coords[0] for share in _ON_THE_WAY)
    bare = [Site("open", at, 0, None) for x, y in places if plots.is_open(at := board.centre_of(board.cell_at((x, y))))]
    return [site for some in (sites, bare) for _penalty, site in middle_ground(plots, some, areas)[:_MAINS_TRIED]]


def _stand_apart(plots: Plots, sites: Sequence[Site]) -> bool:
    gap = _APART * math.sqrt(plots.board.width * plots.board.height)
    return all(math.dist(a.at, b.at) > gap and not a.is_like(b) for a, b in itertools.combinations(sites, 2))


def meeting_objectives(
    plots: Plots, sites: Sequence[Site], starts: Sequence[Point], zones: Geometry, main: Site
) -> Iterator[list[Site]]:
    """The main objective with two more that balance each other, if there are such; and then that one alone."""
    leads = _leads(plots, [each for each in sites if each.worth > 0], [shapely.Point(at) for at in starts], zones)
    pairs = [pair for pair in itertools.combinations(leads, 2) if _stand_apart(plots, [main, *pair])]
    pairs.sort(key=lambda pair: 4 * abs(sum(leads[each] for each in pair)) - sum(each.worth for each in pair))
    yield from ([main, *pair] for pair in pairs[:2])
    yield [main]


def attack_objectives(plots: Plots, sites: Sequence[Site], starts: Sequence[Point], held: Site) -> Iterator[list[Site]]:
    """The place that is held, with up to two more on the defender's side of the table; and then that place alone."""
    chosen, start = [held], shapely.Point(starts[0])
    for site in sites:
        is_the_defenders = math.dist(site.at, held.at) < 0.8 * math.dist(site.at, starts[0])
        if site.worth > 0.3 and is_the_defenders and math.isfinite(plots.march(start, site.at)):
            chosen += [site] if len(chosen) < 3 and _stand_apart(plots, [*chosen, site]) else []
    yield chosen
    yield [held]
