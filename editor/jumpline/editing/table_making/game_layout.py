"""Lays out a meeting or an attack: the zones, the objectives and a token unit for each side.

A token stands at its zone's best start for the main objective, so its march is the quickest that its side can make.

On a terrain, some hundreds of pairs of plots are ranked by quick guesses at sight, cover and the marches to the places
worth holding. The best pair is screened, its cover is evened and its marches are judged. While that leaves a fault,
another terrain joins the ranking and the next pair is tried. Only the best game has its sight judged in full. The work
is bounded by counts, never by the clock, so a seed always gives the same game.
"""

import itertools
import math
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import shapely

from jumpline.editing.table_making.even_cover import evened
from jumpline.editing.table_making.key_ground import Site, sites_on
from jumpline.editing.table_making.moving import Spared
from jumpline.editing.table_making.objective_sets import (
    attack_objectives,
    main_objectives,
    meeting_objectives,
    middle_ground,
)
from jumpline.editing.table_making.plots import Plot, Plots, zone_area, zone_for
from jumpline.editing.table_making.screening import HIDDEN, screened
from jumpline.editing.table_making.starts import best_start
from jumpline.i18n import N_, _
from jumpline.model.collection import Collection
from jumpline.model.entities import Side, Unit, Zone
from jumpline.model.geometry import Geometry, Point, bearing
from jumpline.model.scenario import Scenario
from jumpline.model.view import View
from jumpline.planning.table_verdict import (
    CoverMap,
    Verdict,
    are_fair,
    cover_of_sides,
    marches_of,
    sightings_of,
)
from jumpline.problems import InputError
from jumpline.progress import Progress, part_of

_TRIED, _SCREENED, _SHORTLIST, _LONG_LIST = 3, 3, 4, 60  # pairs of plots
_HOPELESS = 2  # a penalty beyond the least, for which a pair's sight is not even guessed
_DEFENDED = 5  # places that an attack may be made on
_LIKE_ZONES = 0.9  # the lesser's area, as a part of the greater's
_WIDE = 0.8  # the penalty for edges as long as the gap, which takes more pieces to screen
_LEAST_GAP = 5  # squares between an attacker and the defence
_TURNS_TO_CROSS = 6  # the table's longer side
_LEAST_MP = 3  # with fewer, a unit could never cross a hedge
_LEAST_TURNS, _TURNS_TO_FIGHT = 6, 4
_UNREACHED = 10.0  # the penalty for an objective to which there is no way
# Whole phrases for the usual sides, since other languages make adjectives of them.
_ZONES = {"Blue": N_("Blue deploys here"), "Red": N_("Red deploys here")}
_VANGUARDS = {"Blue": N_("Blue vanguard"), "Red": N_("Red vanguard")}


class LaidGame(NamedTuple):
    scenario: Scenario
    verdict: Verdict


class _Pairing(NamedTuple):
    penalty: float
    table: Scenario
    plots: tuple[Plot, Plot]
    held: Site | None = None  # by the second side, in an attack


class _Screened(NamedTuple):
    table: Scenario
    seen: float
    areas: list[Geometry]  # of the zones
    held: Site | None
    spared: Spared


class _Tried(NamedTuple):
    game: LaidGame  # with all judged but sight, which is the slow part
    seen: float

    @property
    def badness(self) -> tuple[int, float]:
        """Its faults, where an objective out of reach outweighs all the rest; and then how open its zones are."""
        verdict = self.game.verdict
        unreached = any(None in each.turns for each in verdict.marches)
        return len(verdict.faults) + (self.seen > HIDDEN) + 3 * unreached, self.seen


def lay_battle(
    tables: Iterable[Scenario],
    collection: Collection,
    kind: str,
    dice: random.Random,
    spared: Spared,
    progress: Progress,
) -> LaidGame:
    """Adds a `meeting` or an `attack` to the likeliest of some tables. It may add or move screening pieces."""
    tried: list[_Tried] = []
    left_open: list[_Screened] = []
    for each in _screenings(tables, collection, kind, dice, spared, part_of(progress, 0, 0)):
        if each.seen > HIDDEN:
            left_open.append(each)
        elif played := _played(each, collection, part_of(progress, 0, 0)):
            tried.append(played)
            if not played.badness[0] or len(tried) >= _TRIED:
                break
    if all(each.badness[0] > 1 for each in tried):
        games = (
            _played(each, collection, part_of(progress, 0, 0)) for each in sorted(left_open, key=lambda each: each.seen)
        )
        tried += itertools.islice(filter(None, games), 1)
    if not tried:
        raise no_room_for_a_game()
    table, verdict = min(tried, key=lambda each: each.badness).game
    return LaidGame(table, replace(verdict, sightings=sightings_of(table.recast(View), part_of(progress, 0.6, 1))))


def _screenings(
    tables: Iterable[Scenario],
    collection: Collection,
    kind: str,
    dice: random.Random,
    spared: Spared,
    progress: Progress,
) -> Iterator[_Screened]:
    """Yields the likeliest pair of plots so far after each new terrain, screened, and then the next likeliest."""
    ranked: list[tuple[_Pairing, Plots]] = []
    terrains = iter(tables)
    for _try in range(_SCREENED):
        if table := next(terrains, None):
            plots = Plots(table, progress)
            ranked += ((each, plots) for each in _unlike(_ranked_pairings(table, plots, kind, dice), 4))
            ranked.sort(key=lambda each: each[0].penalty)
        if not ranked:
            continue
        pairing, plots = ranked.pop(0)
        held, (one, other) = pairing.held, map(plots.bounds, pairing.plots)
        fixed = spared._replace(shapes=spared.shapes | {held.shape.uid}) if held and held.shape else spared
        table, seen = screened(pairing.table, collection, (one, other), fixed, progress)
        yield _Screened(table, seen, [zone_area(table.board, box) for box in (one, other)], held, fixed)


def _played(each: _Screened, collection: Collection, progress: Progress) -> _Tried | None:
    table = evened(each.table, collection, each.areas, each.spared)
    game = _with_game(table, collection, each.areas, each.held, progress)
    return _Tried(game, each.seen) if game else None


def zone_name(side: Side) -> str:
    return _named_for(side, _ZONES, _("{side} deploys here"))


def _named_for(side: Side, usual: dict[str, str], other: str) -> str:
    return next((_(name) for title, name in usual.items() if _(title) == side.title), other.format(side=side.title))


def no_room_for_a_game() -> InputError:
    return InputError(_("This table has too little dry ground, or too few cells, for a game. Choose a larger one."))


def _meetings(table: Scenario, plots: Plots) -> Iterator[_Pairing]:
    """Plots of about one size on opposite edges."""
    for edge in (0, 3):
        for one, other in itertools.product(plots.along(edge), plots.along((edge + 2) % 4)):
            if (one.size == other.size or table.board.cells.on_mat) and plots.gap(one, other) > 0:
                less, more = sorted(map(plots.area, (one, other)))  # on a mat, like plots may hold unlike zones
                width = (plots.rows if edge else plots.columns) / plots.gap(one, other)
                penalty = 20 * max(_LIKE_ZONES - less / more, 0) + _WIDE * width - 0.01 * one.size
                yield _Pairing(penalty, table, (one, other))


def _attacks(table: Scenario, plots: Plots, sites: Sequence[Site]) -> Iterator[_Pairing]:
    """A plot on any edge, and one round a place that is worth holding, well away from it."""
    edges = [plot for edge in range(4) for plot in plots.along(edge)[::2]]
    for site in sites[:_DEFENDED]:
        for defence, attack in itertools.product(plots.around(site.at), edges):
            if (gap := plots.gap(attack, defence)) > 0:
                penalty = 0.5 * max(_LEAST_GAP - gap, 0) - site.worth - 0.01 * attack.size - 0.01 * defence.size
                yield _Pairing(penalty, table, (attack, defence), site)


def _ranked_pairings(scenario: Scenario, plots: Plots, kind: str, dice: random.Random) -> list[_Pairing]:
    """The likeliest pairs of plots, the best first. Each test is slower than the last, and is made on fewer."""
    sites, cover = sites_on(scenario), CoverMap(scenario)

    def ranked(pairings: Iterable[_Pairing], penalty: Callable[[_Pairing], float]) -> list[_Pairing]:
        scored = (each._replace(penalty=each.penalty + penalty(each)) for each in pairings)
        return sorted(scored, key=lambda each: each.penalty)

    def for_cover(pairing: _Pairing) -> float:
        return 1.5 * max(cover.round_each(*map(plots.middle, pairing.plots)).unlikeness - 0.9, 0)

    pairings = list(_attacks(scenario, plots, sites) if kind == "attack" else _meetings(scenario, plots))
    if kind == "meeting":  # on a mat, most pairs hold unlike zones
        least = min((each.penalty for each in pairings), default=0)
        pairings = [each for each in pairings if each.penalty < least + _HOPELESS]
    way = -1 if kind == "attack" else 1  # the defence has fewer places to look from
    plots.look_from({each.plots[::way][0] for each in pairings})
    pairings = ranked(pairings, lambda each: 6 * plots.exposure(*each.plots[::way]) + dice.uniform(0, 0.1))
    pairings = ranked(pairings[:_LONG_LIST], for_cover)
    return ranked(itertools.islice(_unlike(pairings, 2), _SHORTLIST), partial(_march_penalty, scenario, plots, sites))


def _march_penalty(scenario: Scenario, plots: Plots, sites: Sequence[Site], pairing: _Pairing) -> float:
    areas = [zone_area(scenario.board, plots.bounds(plot)) for plot in pairing.plots]
    if pairing.held:
        return _UNREACHED * math.isinf(plots.march(areas[0], pairing.held.at))
    return min((penalty for penalty, _site in middle_ground(plots, sites, areas)), default=_UNREACHED)


def _unlike(ranked: Sequence[_Pairing], squares: float) -> Iterator[_Pairing]:
    """The pairings in order, but first only those that differ from every earlier one by more than so many squares."""
    taken: list[_Pairing] = []
    for pairing in ranked:
        if all(math.dist(sum(pairing.plots, ()), sum(each.plots, ())) > squares for each in taken):
            taken.append(pairing)
            yield pairing
    yield from (each for each in ranked if each not in taken)


def _movement_points(scenario: Scenario) -> int:
    board = scenario.board
    return max(_LEAST_MP, round(max(board.width, board.height) / board.cell / _TURNS_TO_CROSS))


def _fairest(
    scenario: Scenario, collection: Collection, areas: Sequence[Geometry], sites: Iterable[Site]
) -> tuple[Site, list[Point]] | None:
    """The first site that is as many turns from each zone, or else the nearest to that; and each zone's best start."""
    found = []
    for site in sites:
        objective = site.objective(scenario, 1, collection)
        starts = [each for area in areas if (each := best_start(scenario, area, objective, _movement_points(scenario)))]
        if len(starts) < len(areas):
            return None
        turns = [max(each.turns, 1) for each in starts if each.turns is not None]
        lead = max(turns) - min(turns) if len(turns) == len(areas) else math.inf
        found.append((lead, site, [each.at for each in starts]))
        if not lead:
            break
    return min(found, key=lambda each: each[0])[1:] if found else None


def _with_game(
    scenario: Scenario, collection: Collection, areas: Sequence[Geometry], held: Site | None, progress: Progress
) -> LaidGame | None:
    """Puts the zones, units and objectives on a table, and judges all but sight. It may have no room for them."""
    if areas[0].intersects(areas[1]):
        return None
    plots, sites = Plots(scenario, progress), sites_on(scenario)
    mains = [held] if held else main_objectives(plots, sites, areas)
    if not (found := _fairest(scenario, collection, areas[:1] if held else areas, mains)):
        return None
    main, starts = found
    if held:
        starts.append(held.at)
        sets = attack_objectives(plots, sites, starts, held)
    else:
        sets = meeting_objectives(plots, sites, starts, shapely.union_all(areas), main)
    manned, tried = _with_forces(scenario, areas, starts, is_attack=held is not None), []
    for chosen in sets:
        objectives = tuple(site.objective(scenario, 1 if n else 2, collection) for n, site in enumerate(chosen))
        units = tuple(replace(unit, objective=objectives[0].id) if unit.mp else unit for unit in manned.units)
        game = replace(manned, objectives=objectives, units=units)
        marches = marches_of(game.recast(View), part_of(progress, 0, 0))
        turns = [turn for each in marches for turn in each.turns]
        game = replace(game, turns=max(_LEAST_TURNS, max(filter(None, turns), default=0) + _TURNS_TO_FIGHT))
        tried.append((not are_fair(marches), None in turns, game, marches))
        if are_fair(marches):
            break
    *_faults, game, marches = min(tried, key=lambda each: each[:2])
    return LaidGame(game, Verdict(game.objectives[0], marches, cover_of_sides(game)))


def _with_forces(
    scenario: Scenario, areas: Sequence[Geometry], starts: Sequence[Point], *, is_attack: bool
) -> Scenario:
    """Gives each side its zone and one unit. A defender's is left for him to place."""
    mp = _movement_points(scenario)
    zones, units = list[Zone](), list[Unit]()
    for side, area, at, enemy in zip(scenario.sides[:2], areas, starts, starts[::-1], strict=True):
        zones.append(zone_for(side.id, zone_name(side), area))
        unit = Unit(id=f"{side.id}-force", side=side.id, size=10, zone=zones[-1].id)
        if is_attack and units:
            units.append(replace(unit, name=_("Defenders")))
        else:
            name = _("Attackers") if is_attack else _named_for(side, _VANGUARDS, _("{side} vanguard"))
            west, north, east, south = area.bounds
            facing = bearing(at, (at[0], enemy[1]) if east - west > south - north else (enemy[0], at[1]))
            units.append(replace(unit, name=name, at=at, facing=facing, mp=mp))
    victory = _("At the end, each side scores the points of the objectives that it holds. The higher score wins.")
    return replace(scenario, zones=tuple(zones), units=tuple(units), victory=victory)
