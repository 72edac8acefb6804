"""Lays out a table's terrain from a collection, so that it looks like a place.

It goes in the order in which a landscape is made. Water comes first, then roads, which cross it squarely, then houses
along the roads, and what the country is named for in the middle. The rest is shared among hills, patchworks of fields
and clumps of woods: whichever is furthest behind its country's share goes next, to the barest place. Last, any wide
bare ground gets what is left.
"""

import math
import zlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple, get_args

import numpy as np
import shapely

from jumpline.editing.table_making import fields, heart, hedges, houses, lines, outlets, railways, roads, waters, wilds
from jumpline.editing.table_making.countries import COUNTRIES, CROWDINGS, Country
from jumpline.editing.table_making.site import WATERS, WAYS, Site
from jumpline.editing.table_making.stock import Role, reach_of, role_on_the_map
from jumpline.i18n import N_, _
from jumpline.model import measures
from jumpline.model.board import Board
from jumpline.model.collection import Collection, by_hand_note
from jumpline.model.entities import Shape
from jumpline.model.geometry import Geometry
from jumpline.model.terrain_types import TerrainType
from jumpline.problems import InputError

__all__ = ["COUNTRIES", "CROWDINGS", "MadeTerrain", "make_terrain"]

_LAYERS: tuple[Role, ...] = get_args(Role)  # from the bottom to the top
_BARE = 21  # cm from everything, on an ordinary table
_MOST_TABLES = 6  # a floor gets no more than so many tables' worth of houses and clumps
_CROWDED_OUT = N_("No room was found for the pieces that make “{country}”. Try another seed, or a larger table.")
_LACKING: dict[Role, str] = {
    "field": N_("There are no fields on this table, since the collection has none that fit."),
    "house": N_("There is no village on this table, since the collection has no buildings that fit."),
    "river": N_("There is no river on this table, since the collection has none that can run from edge to edge."),
    "hill": N_("There are no hills on this table, since the collection has none that fit."),
    "wood": N_("There are no woods on this table, since the collection has none that fit."),
    "boundary": N_("There are no hedges on this table, since the collection has none that fit."),
}


class MadeTerrain(NamedTuple):
    shapes: tuple[Shape, ...]  # from the bottom to the top, with those that were kept
    notes: tuple[str, ...]  # what could not be done, as sentences


def make_terrain(
    collection: Collection,
    board: Board,
    *,
    country: str = "farmland",
    crowding: str = "normal",
    seed: int = 1,
    kept: Iterable[Shape] = (),
    types: Iterable[TerrainType] = (),
    clear: Iterable[Geometry] = (),
) -> MadeTerrain:
    """Lays out terrain round what is `kept`, which stays as it is. `types` are those that its scenario declares.

    Nothing is laid on the `clear` ground. Raises InputError if there is nothing that could be laid.
    """
    for id, known in ((country, COUNTRIES), (crowding, CROWDINGS)):
        if id not in known:
            raise InputError(_("“{word}” is not one of: {words}.").format(word=id, words=", ".join(known)))
    kept = tuple(kept)
    kinds = {each.type: TerrainType(id=each.type) for each in kept} | collection.types | {k.id: k for k in types}
    site = Site(collection, board, kinds, np.random.RandomState(zlib.crc32(f"{country} {seed}".encode())))
    for ground in clear:
        site.leave_clear(ground)
    _start_from(site, [each for each in kept if not each.geometry.is_empty])
    land, share = COUNTRIES[country], CROWDINGS[crowding].share
    _lay_water(site, land)
    _settle(site, land, share)
    _fill_the_country(site, land, share)
    if not site.shapes and not kept:
        raise InputError(_why_empty(site))
    _note_what_is_lacking(site, land, share)
    return MadeTerrain(_stacked(site, kept), tuple(dict.fromkeys(site.notes)))


def _start_from(site: Site, kept: Sequence[Shape]) -> None:
    for shape in kept:
        site.keep(shape)
    if short := site.stock.charge(kept):
        each_type = _("{type}, short by {length}")
        lacks = (each_type.format(type=site.types[id].title, length=_in_words(site, cm)) for id, cm in short.items())
        message = _("The collection has too little to build what is already drawn: {lacks}.")
        site.notes.append(message.format(lacks="; ".join(lacks)))
    waters.finish_kept_water(site)
    if waters.dry_spans(site):
        site.notes.append(_("A bridge or ford that was kept has no water under it."))
    if ends := lines.loose_ends(site, ("river",)):
        site.notes.append(_why_it_stops(site, outlets.length_lacking(site, ends)))
    if not waters.bridge_kept_ways(site):
        site.notes.append(_("A road that was kept crosses water where no bridge or ford in the collection fits."))


def _why_it_stops(site: Site, lacking: float) -> str:
    if lacking <= 0:
        return _(
            "A river that was kept stops in open country, since something is in its way or no section fits the gap."
        )
    return _(
        "A river that was kept stops in open country. To reach the edge, the collection is short of river by {length}."
    ).format(length=_in_words(site, lacking))


def _in_words(site: Site, length: float) -> str:
    return measures.length(site.board, math.ceil(length - 0.01) * site.metres)


def _lay_water(site: Site, country: Country) -> None:
    if site.all_of(*WATERS) or waters.dry_spans(site):
        return
    if site.chance(country.river):
        if waters.lay_river(site, "river"):
            return
        if waters.lay_river(site, "stream") and country.needs == "river":
            site.notes.append(_("A stream stands in for the river."))
    elif site.chance(country.stream * (1 if site.stock.owns("stream") else 0.5)) and site.span > 0.6:
        role: Role = "stream" if site.stock.owns("stream") else "river"
        if any(lines.spans_for(site, kit[0].depth) for kit in site.stock.kits(role)):
            waters.lay_river(site, role)


def _settle(site: Site, country: Country, share: float) -> None:
    """Lays the roads, the village, the country's heart and the farms. The village has first call on the houses."""
    tables = min(site.tables, _MOST_TABLES)
    fewest, most = country.side_roads
    side_roads = site.about(site.dice.uniform(fewest, most) * min(tables**0.6, tables * 1.4, 2) * share**0.3)
    if site.hexes and country.needs == "boundary":  # slanting roads leave wedges, in which no patchwork fits
        side_roads = min(side_roads, math.ceil(site.tables))
    hub = roads.lay_roads(site, country, side_roads)
    if country.needs == "river" and site.chance(country.stream) and not any(w.is_kept for w in site.all_of(*WATERS)):
        waters.lay_tributary(site)
    waters.add_crossings(site)
    railways.lay_railway(site, hub)
    wanted = max(2, round(country.houses * tables**0.6 * share**0.8 * site.dice.uniform(0.8, 1.25)))
    kept = len(site.all_of("house"))
    if hub is None and not kept and site.stock.of("house") and site.stock.of(*WAYS):
        houses.lay_farm(site, wanted)  # there is too little road to cross the table, so it ends at the houses
    else:
        houses.lay_village(site, hub, wanted - kept)
    heart.lay_heart(site, country, share)
    for _farm in range(site.about(country.farms * tables * share) - max(kept - wanted, 0) // 2):
        if houses.houses_left(site) >= 2:
            houses.lay_farm(site, site.one_of((2, 3, 3)))


def _fill_the_country(site: Site, country: Country, share: float) -> None:
    shares: dict[Role, float] = {"hill": country.hills, "field": country.fields, "wood": country.woods}
    wanted = {role: each * share * site.area * site.dice.uniform(0.75, 1.25) for role, each in shares.items()}
    failures = dict.fromkeys(wanted, 0)
    for _clump in range(round(8 + 10 * min(site.tables, _MOST_TABLES))):
        done = {role: site.covered_by(role) / area for role, area in wanted.items() if failures[role] < 3}
        behind = [role for role in done if done[role] < 0.85]
        if not behind:
            break
        role = min(behind, key=lambda each: (done[each] + 0.15) / (1.6 if each == country.needs else 1))
        failures[role] += not _lay_clump(site, country, role, wanted[role] * (1 - done[role]), wanted["field"])
    for _marsh in range(site.about(country.marshes * min(site.tables, 2) * share) - len(site.all_of("wet"))):
        wilds.lay_marsh(site)
    _fill_bare_ground(site, country, share)
    _roughen(site, country.rough * share * site.area)
    runs = site.about(2 * country.hedged * share * min(site.tables, 3))
    for _run in range(max(runs, 2 * (country.needs == "boundary"))):
        if kit := hedges.choose_kit(site, country):
            hedges.line_a_road(site, kit, site.barest(), site.dice.uniform(45, 70) * min(site.span, 1))


def _lay_clump(site: Site, country: Country, role: Role, area: float, farmed: float) -> bool:
    """Lays a clump of at most that area in the barest place. Few pieces make small clumps, so that they go round."""
    near = site.barest()
    owned = sum(each.area * each.left for each in site.stock.of(role))
    usual = min(site.area, 30_000) * site.dice.uniform(0.6, 1.3) * (0.1 if role == country.needs else 0.05)
    before = len(site.shapes)
    if role == "field":
        area = min(area, 1.8 * usual)
        hedging = sum(reach_of(kit) for kit in site.stock.kits("boundary"))
        rest = max(farmed - site.covered_by("field"), area)
        count = min(max(fields.field_count(site, area / site.area), 2), 8)
        fields.lay_fields(site, country, near, count, hedging * max(area / rest, 0.7))
    elif role == "hill":
        hills = wilds.lay_clump(site, role, near, min(area, usual, owned * site.dice.uniform(0.3, 0.6)))
        wilds.top_hills(site, hills, 0.9 if country.needs == "hill" else 0.45)
    else:
        wilds.lay_clump(site, role, near, min(area, usual, owned * site.dice.uniform(0.4, 0.8)))
    if len(site.shapes) == before and (owned or role == "field"):
        site.give_up_on(near)
    return len(site.shapes) > before


def _fill_bare_ground(site: Site, country: Country, share: float) -> None:
    liking: dict[Role, float] = {"wood": country.woods, "hill": country.hills, "field": country.fields, "rough": 0.02}
    for _clump in range(round(4 + 6 * min(site.tables, _MOST_TABLES))):
        bare = float(site.bareness.max())
        roles = [role for role in liking if site.stock.of(role)] or ["field"]
        if bare < _BARE * max(site.span, 0.7) / share**0.6:
            return
        _lay_clump(site, country, site.one_of(roles, [liking[each] for each in roles]), 1.3 * bare**2, 0)


def _roughen(site: Site, area: float) -> None:
    """Sets scrub and rocks at the skirts of woods and hills, where they do not look dropped."""
    hosts = site.all_of("wood", "hill")
    for _piece in range(12):
        items = site.stock.of("rough")
        if not (hosts and items) or site.covered_by("rough") >= area:
            return
        item = site.one_of(items)
        liked = "hill" if item.look == "rocks" else "wood"
        wilds.beside(site, item, [site.one_of(hosts, [5 if each.role == liked else 1 for each in hosts])])


def _why_empty(site: Site) -> str:
    if not any(each.owned for each in site.collection.pieces):
        return _("The collection is empty. Add some pieces to it, or use the starter terrain.")
    if site.stock.too_large:
        return _("The pieces in the collection are too large for this table. Choose a larger table.")
    return _("Nothing in the collection makes a landscape on this table. Add woods, hills, fields or buildings to it.")


def _note_what_is_lacking(site: Site, country: Country, share: float) -> None:
    roles = WATERS if country.needs == "river" else (country.needs,)
    if not site.all_of(*roles):
        is_crowded_out = site.stock.owns(*roles) and country.needs != "river"
        site.notes.append(_(_CROWDED_OUT if is_crowded_out else _LACKING[country.needs]).format(country=country.title))
    elif site.stock.too_large - set(roles) and len(site.shapes) < 4:
        site.notes.append(_("Some pieces are too large for this table, and were left in the box."))
    if site.stock.by_hand:
        site.notes.append(by_hand_note(site.stock.by_hand))
    if site.all_of("river") and not site.all_of("span"):
        site.notes.append(_("The river has no crossing, since no bridge or ford in the collection spans it."))
    if site.covered_by(*_LAYERS) < 0.1 * share * site.area and not site.stock.of("wood", "hill", "field"):
        site.notes.append(_("The collection is small for this table, so much of it is open ground."))


def _shares_a_cell_with_water(site: Site, shape: Shape) -> bool:
    """Whether it may. If it lay above the water, it would take the cell, and units could march over."""
    area = shapely.transform(shape.geometry, lambda points: points / site.metres)
    return bool(site.near(area, 1.5 * site.board.cell / site.metres, *WATERS))


def _stacked(site: Site, kept: Sequence[Shape]) -> tuple[Shape, ...]:
    """The kept shapes in their own order, with each new one just above the last that belongs under it."""
    layers = [_LAYERS.index(role_on_the_map(each, site.types[each.type])) for each in kept]
    last = {
        role: max((n for n, layer in enumerate(layers) if layer <= _LAYERS.index(role)), default=-1) for role in _LAYERS
    }
    placed = [((n, -1), shape) for n, shape in enumerate(kept)]
    for own, shape in site.shapes:
        role = "wet" if own == "boundary" and _shares_a_cell_with_water(site, shape) else own
        placed.append(((last[role], _LAYERS.index(role)), shape))
    return tuple(shape for _place, shape in sorted(placed, key=lambda each: each[0]))
