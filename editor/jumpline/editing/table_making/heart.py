"""What a country is named for, set in the middle of the table before the rest takes the room.

A small box has enough for one such place and no more, so this is what tells its countries apart.
"""

import numpy as np

from jumpline.editing.table_making import courses, fields, hedges, wilds
from jumpline.editing.table_making.countries import Country
from jumpline.editing.table_making.site import WAYS, Site, points_of
from jumpline.editing.table_making.stock import reach_of


def lay_heart(site: Site, country: Country, share: float) -> None:
    """Lays a forest, a ridge or a pass, or a patchwork by a hedged lane, unless one was kept."""
    area = 0.13 * share * min(site.area, 30_000) * site.dice.uniform(0.85, 1.2)
    if country.needs == "wood":
        wilds.lay_around(
            site, "wood", _place(site, astride=site.chance(0.3 if site.hexes else 0.6)), area - site.covered_by("wood")
        )
    elif country.needs == "hill":
        at = _place(site, astride=site.chance(0.5))
        wilds.top_hills(site, wilds.lay_around(site, "hill", at, area - site.covered_by("hill")), 0.9)
    elif country.needs in ("field", "boundary") and site.covered_by("field") < area:
        hedging = sum(reach_of(kit) for kit in site.stock.kits("boundary"))
        owned = int(sum(each.left for each in site.stock.of("field")))
        count = min(max(fields.field_count(site, 1.2 * area / site.area), 2), 8)
        go_back = site.checkpoint()
        for attempt in range(4):
            go_back()
            at = _place(site, astride=False, luck=0.15 + 0.15 * attempt)
            if fields.lay_fields(site, country, at, count, hedging) >= max(2, min(count, owned) // 2 - attempt // 2):
                break
        if country.needs == "boundary" and (kit := hedges.choose_kit(site, country)):
            hedges.line_a_road(site, kit, at, 60 * min(site.span, 1), fewest=2)


def _place(site: Site, *, astride: bool, luck: float = 0.15) -> complex:
    """A place near the middle with room round it: on a road, with room on both sides, or else beside one."""
    reach, roads = 20 * min(site.span, 1), site.lines(*WAYS)
    if not roads:
        return site.barest()
    at, ways = np.concatenate([courses.evenly(points_of(each.spine), 6) for each in roads], axis=1)
    sides = at + ways * reach * np.array([[1j], [-1j]])
    room = site.bareness[np.abs(sides[..., None] - site.spots).argmin(axis=-1)]
    places, room = (at, room.min(axis=0)) if astride else (sides.ravel(), room.ravel())
    return complex(places[(room * site.centrality(places) ** 2 * site.dice.uniform(1 - luck, 1, len(room))).argmax()])
