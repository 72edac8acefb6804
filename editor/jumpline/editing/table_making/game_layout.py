"""Lays out a meeting or an attack: the zones, the objectives and a token unit for each side.

Some hundreds of pairs of plots are ranked by quick guesses at sight, cover and the marches to the places worth
holding. The best few are screened from each other and judged in full, in turn, until one fares well. The work is
bounded by counts, never by the clock, so a seed always gives the same game.
"""

import itertools
import math
import random
from collections.abc import Collection as Uids
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import shapely

from jumpline.editing.table_making.key_ground import Site, sites_on
from jumpline.editing.table_making.plots import Plot, Plots, muster_point, zone_area, zone_for
from jumpline.editing.table_making.screening import Screened, screened
from jumpline.i18n import _
from jumpline.model.collection import Collection
from jumpline.model.entities import Unit, Zone
from jumpline.model.geometry import Geometry, Point, bearing
from jumpline.model.ground import terrain_of
from jumpline.model.scenario import Scenario
from jumpline.model.view import View
from jumpline.planning.table_verdict import CoverMap, Verdict, are_fair, cover_of_sides, marches_of, sightings_of
from jumpline.problems import InputError
from jumpline.progress import Progress, part_of

_TRIED, _SHORTLIST = 4, 40  # pairs of plots
_DEFENDED = 6  # places that an attack may be made on
_SETS_TRIED = 4  # of objectives
_LEAST_GAP = 5  # squares between an attacker and the defence
_APART = 0.2  # of the table's mean side, between objectives
_TURNS_TO_CROSS = 6  # the table's longer side
_LEAST_MP = 3  # with fewer, a unit could never cross a hedge
_LEAST_TURNS, _TURNS_TO_FIGHT = 6, 4
_UNREACHED = 10.0  # the penalty for an objective to which there is no way


class LaidGame(NamedTuple):
    scenario: Scenario
    verdict: Verdict


class _Pairing(NamedTuple):
    penalty: float
    plots: tuple[Plot, Plot]
    held: Site | None = None  # by the second side, in an attack


class _Tried(NamedTuple):
    game: LaidGame  # its sight is judged only if all else is well, since that is the slow part
    lanes: int

    @property
    def badness(self) -> tuple[int, int]:
        """Its faults, where an objective out of reach outweighs all the rest; and then how open its zones are."""
        verdict = self.game.verdict
        unreached = any(None in each.turns for each in verdict.marches)
        return len(verdict.faults) + bool(self.lanes) + 3 * unreached, self.lanes


def lay_battle(
    scenario: Scenario, collection: Collection, kind: str, dice: random.Random, kept: Uids[int], progress: Progress
) -> LaidGame:
    """Adds a `meeting` or an `attack` to a table. It may add or move a screening piece, but none that is `kept`."""
    plots, sites = Plots(scenario, part_of(progress, 0, 0)), sites_on(scenario)
    cover = CoverMap(scenario)
    pairings = _attacks(plots, sites) if kind == "attack" else _meetings(plots)
    ranked = sorted(
        (
            each._replace(penalty=each.penalty + _penalty(plots, cover, each) + dice.uniform(0, 0.1))
            for each in pairings
        ),
        key=lambda each: each.penalty,
    )
    ranked = sorted(ranked[:_SHORTLIST], key=lambda each: each.penalty + _march_penalty(scenario, plots, sites, each))
    tried: list[_Tried] = []
    for number, pairing in enumerate(itertools.islice(_unlike(ranked), _TRIED)):
        step = part_of(progress, 0.2 + 0.7 * number / _TRIED, 0.2 + 0.7 * (number + 1) / _TRIED)
        held, (one, other) = pairing.held, map(plots.bounds, pairing.plots)
        fixed = {*kept, *([held.shape.uid] if held and held.shape else [])}
        table = screened(scenario, collection, (one, other), fixed, held and held.at, part_of(step, 0, 0.5))
        if (game := _with_game(table, held, part_of(step, 0.5, 0.5))) is None:
            continue
        if game.verdict.fares_well and not table.lanes:
            game = _with_sight_judged(game, part_of(step, 0.5, 1))
            if game.verdict.fares_well:
                return game
        tried.append(_Tried(game, table.lanes))
    if not tried:
        raise no_room_for_a_game()
    best = min(tried, key=lambda each: each.badness).game
    return best if best.verdict.sightings else _with_sight_judged(best, part_of(progress, 0.9, 1))


def _with_sight_judged(game: LaidGame, progress: Progress) -> LaidGame:
    sightings = sightings_of(game.scenario.recast(View), progress)
    return game._replace(verdict=replace(game.verdict, sightings=sightings))


def no_room_for_a_game() -> InputError:
    return InputError(_("There is too little dry ground on this table for a game. Choose a larger table, or no game."))


def _meetings(plots: Plots) -> Iterator[_Pairing]:
    """Plots of one size on opposite edges."""
    for edge in (0, 3):
        for one, other in itertools.product(plots.along(edge), plots.along((edge + 2) % 4)):
            if one.size == other.size and plots.gap(one, other) > 0:
                yield _Pairing(-0.03 * one.size, (one, other))


def _attacks(plots: Plots, sites: Sequence[Site]) -> Iterator[_Pairing]:
    """A plot on any edge, and one round a place that is worth holding, well away from it."""
    edges = [plot for edge in range(4) for plot in plots.along(edge)[::2]]
    for site in sites[:_DEFENDED]:
        for defence, attack in itertools.product(plots.around(site.at), edges):
            if (gap := plots.gap(attack, defence)) > 0:
                penalty = 0.5 * max(_LEAST_GAP - gap, 0) - site.worth - 0.02 * attack.size - 0.01 * defence.size
                yield _Pairing(penalty, (attack, defence), site)


def _penalty(plots: Plots, cover: CoverMap, pairing: _Pairing) -> float:
    """For clear lines between the plots, and for unlike cover round them."""
    one, other = pairing.plots
    sight = plots.sight(other, one) if pairing.held else plots.sight(one, other)
    unlikeness = cover.round_each(plots.middle(one), plots.middle(other)).unlikeness
    return 2.5 * math.sqrt(sight) + 1.5 * max(unlikeness - 0.7, 0)


def _march_penalty(scenario: Scenario, plots: Plots, sites: Sequence[Site], pairing: _Pairing) -> float:
    starts = [muster_point(scenario, shapely.box(*plots.bounds(plot))) for plot in pairing.plots]
    if pairing.held:
        return _UNREACHED * math.isinf(plots.march(starts[0], pairing.held.at))
    zones = shapely.union_all([shapely.box(*plots.bounds(plot)) for plot in pairing.plots])
    return min((penalty for penalty, _site in _middle_ground(plots, sites, starts, zones)), default=_UNREACHED)


def _unlike(ranked: Sequence[_Pairing]) -> Iterator[_Pairing]:
    """The pairings in order, but first only those that are not nearly the same as an earlier one."""
    taken: list[_Pairing] = []
    for pairing in ranked:
        if all(math.dist(sum(pairing.plots, ()), sum(each.plots, ())) > 3 for each in taken):
            taken.append(pairing)
            yield pairing
    yield from (each for each in ranked if each not in taken)


def _leads(plots: Plots, sites: Sequence[Site], starts: Sequence[Point], zones: Geometry) -> dict[Site, float]:
    """For each site outside the zones that both sides can reach, how much farther the second has to go."""
    free = (site for site in sites if not shapely.intersects_xy(zones, *site.at))
    leads = {site: plots.march(starts[1], site.at) - plots.march(starts[0], site.at) for site in free}
    return {site: lead for site, lead in leads.items() if math.isfinite(lead)}


def _middle_ground(
    plots: Plots, sites: Sequence[Site], starts: Sequence[Point], zones: Geometry
) -> list[tuple[float, Site]]:
    """The sites that could be a meeting's main objective, each with its penalty, the best first."""
    board = plots.board
    middle, side = (board.width / 2, board.height / 2), math.sqrt(board.width * board.height)
    scored = (
        (3 * abs(lead) + math.dist(site.at, middle) / side - site.worth, site)
        for site, lead in _leads(plots, sites, starts, zones).items()
    )
    return sorted(scored, key=lambda each: each[0])


def _stand_apart(plots: Plots, sites: Sequence[Site], least: float = _APART) -> bool:
    gap = least * math.sqrt(plots.board.width * plots.board.height)
    return all(math.dist(a.at, b.at) > gap and not a.is_like(b) for a, b in itertools.combinations(sites, 2))


def _meeting_objectives(
    plots: Plots, sites: Sequence[Site], starts: Sequence[Point], zones: Geometry
) -> Iterator[list[Site]]:
    """Sets of objectives, the likeliest first: one between the sides, and perhaps two more that balance each other."""
    leads = _leads(plots, [each for each in sites if each.worth > 0], starts, zones)
    for _penalty, main in _middle_ground(plots, sites, starts, zones)[:_SETS_TRIED]:
        pairs = [pair for pair in itertools.combinations(leads, 2) if _stand_apart(plots, [main, *pair])]
        pairs.sort(key=lambda pair: 4 * abs(sum(leads[each] for each in pair)) - sum(each.worth for each in pair))
        yield from ([main, *pair] for pair in pairs[:2])
        yield [main]


def _attack_objectives(
    plots: Plots, sites: Sequence[Site], starts: Sequence[Point], held: Site
) -> Iterator[list[Site]]:
    """The place that is held, with up to two more on the defender's side of the table; and then that place alone."""
    chosen = [held]
    for site in sites:
        is_the_defenders = math.dist(site.at, held.at) < 0.8 * math.dist(site.at, starts[0])
        if site.worth > 0.3 and is_the_defenders and math.isfinite(plots.march(starts[0], site.at)):
            chosen += [site] if len(chosen) < 3 and _stand_apart(plots, [*chosen, site]) else []
    yield chosen
    yield [held]


def _with_game(table: Screened, held: Site | None, progress: Progress) -> LaidGame | None:
    """Puts the zones, units and objectives on a table, and judges all but sight. It may have no room for them."""
    scenario, board = table.scenario, table.scenario.board
    areas = [zone_area(board, box) for box in table.boxes]
    starts = [muster_point(scenario, area) for area in areas]
    terrain = terrain_of(scenario)
    if not all(terrain.passable[terrain.layer_at(at)] for at in starts) or areas[0].intersects(areas[1]):
        return None
    scenario = _with_forces(scenario, areas, starts, is_attack=held is not None)
    plots, sites = Plots(scenario, part_of(progress, 0, 0)), sites_on(scenario)
    if held:
        sets = _attack_objectives(plots, sites, starts, held)
    else:
        sets = _meeting_objectives(plots, sites, starts, shapely.union_all(areas))
    tried = []
    for chosen in sets:
        objectives = tuple(site.objective(scenario, 1 if n else 2) for n, site in enumerate(chosen))
        units = tuple(replace(unit, objective=objectives[0].id) if unit.mp else unit for unit in scenario.units)
        game = replace(scenario, objectives=objectives, units=units)
        marches = marches_of(game.recast(View), part_of(progress, 0, 0))
        turns = [turn for each in marches for turn in each.turns]
        game = replace(game, turns=max(_LEAST_TURNS, max(filter(None, turns), default=0) + _TURNS_TO_FIGHT))
        tried.append((not are_fair(marches), None in turns, game, marches))
        if are_fair(marches):
            break
    if not tried:
        return None
    *_faults, game, marches = min(tried, key=lambda each: each[:2])
    return LaidGame(game, Verdict(game.objectives[0], marches, cover_of_sides(game)))


def _with_forces(
    scenario: Scenario, areas: Sequence[Geometry], starts: Sequence[Point], *, is_attack: bool
) -> Scenario:
    """Gives each side its zone and one unit. A defender's is left for him to place."""
    board = scenario.board
    mp = max(_LEAST_MP, round(max(board.width, board.height) / board.cell / _TURNS_TO_CROSS))
    zones, units = list[Zone](), list[Unit]()
    for side, area, at, enemy in zip(scenario.sides[:2], areas, starts, starts[::-1], strict=True):
        zones.append(zone_for(side.id, _("{side} deploys here").format(side=side.title), area))
        unit = Unit(id=f"{side.id}-force", side=side.id, size=10, zone=zones[-1].id)
        if is_attack and units:
            units.append(replace(unit, name=_("Defenders")))
        else:
            name = _("Attackers") if is_attack else _("{side} vanguard").format(side=side.title)
            facing = min(board.cells.headings, key=lambda way: abs((way - bearing(at, enemy) + 180) % 360 - 180))
            units.append(replace(unit, name=name, at=at, facing=facing, mp=mp))
    victory = _("At the end, each side scores the points of the objectives that it holds. The higher score wins.")
    return replace(scenario, zones=tuple(zones), units=tuple(units), victory=victory)
