"""Lays out a meeting or an attack: the zones, the objectives and a token unit for each side.

Some hundreds of pairs of plots are ranked by quick guesses at sight, cover and the marches to the places worth
holding. The best few are screened from each other and judged in full, in turn, until one fares well. The work is
bounded by counts, never by the clock, so a seed always gives the same game.
"""

import itertools
import math
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import shapely

from jumpline.editing.table_making.key_ground import Site, sites_on
from jumpline.editing.table_making.objective_sets import attack_objectives, meeting_objectives, middle_ground
from jumpline.editing.table_making.plots import Plot, Plots, muster_point, zone_area, zone_for
from jumpline.editing.table_making.screening import Screened, Spared, screened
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

_TRIED, _SHORTLIST, _LONG_LIST = 5, 30, 500  # pairs of plots
_MOST_SURVEYS = 2
_DEFENDED = 8  # places that an attack may be made on
_LEAST_GAP = 5  # squares between an attacker and the defence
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
    scenario: Scenario, collection: Collection, kind: str, dice: random.Random, spared: Spared, progress: Progress
) -> LaidGame:
    """Adds a `meeting` or an `attack` to a table. It may add or move a screening piece."""
    plots = Plots(scenario, part_of(progress, 0, 0))
    ranked = _ranked_pairings(scenario, plots, kind, dice)
    tried: list[_Tried] = []
    for number, pairing in enumerate(itertools.islice(_unlike(ranked, 4), _TRIED)):
        step = part_of(progress, 0.2 + 0.7 * number / _TRIED, 0.2 + 0.7 * (number + 1) / _TRIED)
        held, (one, other) = pairing.held, map(plots.bounds, pairing.plots)
        fixed = spared._replace(shapes=spared.shapes | {held.shape.uid}) if held and held.shape else spared
        table = screened(scenario, collection, (one, other), fixed, held and held.at, part_of(step, 0, 0.5))
        if (game := _with_game(table, held, part_of(step, 0.5, 0.5))) is None:
            continue
        if game.verdict.fares_well and not table.lanes:
            game = _with_sight_judged(game, part_of(step, 0.5, 1))
            if game.verdict.fares_well:
                return game
        tried.append(_Tried(game, table.lanes))
        if sum(bool(each.game.verdict.sightings) for each in tried) == _MOST_SURVEYS:
            break
    if not tried:
        raise no_room_for_a_game()
    best = min(tried, key=lambda each: each.badness).game
    return best if best.verdict.sightings else _with_sight_judged(best, part_of(progress, 0.9, 1))


def _with_sight_judged(game: LaidGame, progress: Progress) -> LaidGame:
    sightings = sightings_of(game.scenario.recast(View), progress)
    return game._replace(verdict=replace(game.verdict, sightings=sightings))


def no_room_for_a_game() -> InputError:
    return InputError(_("This table has too little dry ground, or too few cells, for a game. Choose a larger one."))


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


def _ranked_pairings(scenario: Scenario, plots: Plots, kind: str, dice: random.Random) -> list[_Pairing]:
    """The likeliest pairs of plots, the best first. Each test is slower than the last, and is made on fewer."""
    sites, cover = sites_on(scenario), CoverMap(scenario)

    def ranked(pairings: Iterable[_Pairing], penalty: Callable[[_Pairing], float]) -> list[_Pairing]:
        scored = (each._replace(penalty=each.penalty + penalty(each)) for each in pairings)
        return sorted(scored, key=lambda each: each.penalty)

    def for_sight(pairing: _Pairing) -> float:
        one, other = pairing.plots[::-1] if pairing.held else pairing.plots  # the defence has fewer places to look from
        return 4 * math.sqrt(plots.sight(one, other)) + dice.uniform(0, 0.1)

    def for_cover(pairing: _Pairing) -> float:
        return 2 * max(cover.round_each(*map(plots.middle, pairing.plots)).unlikeness - 0.65, 0)

    pairings = ranked(_attacks(plots, sites) if kind == "attack" else _meetings(plots), for_sight)
    pairings = ranked(pairings[:_LONG_LIST], for_cover)
    return ranked(itertools.islice(_unlike(pairings, 2), _SHORTLIST), partial(_march_penalty, scenario, plots, sites))


def _march_penalty(scenario: Scenario, plots: Plots, sites: Sequence[Site], pairing: _Pairing) -> float:
    starts = [muster_point(scenario, shapely.box(*plots.bounds(plot))) for plot in pairing.plots]
    if pairing.held:
        return _UNREACHED * math.isinf(plots.march(starts[0], pairing.held.at))
    zones = shapely.union_all([shapely.box(*plots.bounds(plot)) for plot in pairing.plots])
    return min((penalty for penalty, _site in middle_ground(plots, sites, starts, zones)), default=_UNREACHED)


def _unlike(ranked: Sequence[_Pairing], squares: float) -> Iterator[_Pairing]:
    """The pairings in order, but first only those that differ from every earlier one by more than so many squares."""
    taken: list[_Pairing] = []
    for pairing in ranked:
        if all(math.dist(sum(pairing.plots, ()), sum(each.plots, ())) > squares for each in taken):
            taken.append(pairing)
            yield pairing
    yield from (each for each in ranked if each not in taken)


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
        sets = attack_objectives(plots, sites, starts, held)
    else:
        sets = meeting_objectives(plots, sites, starts, shapely.union_all(areas))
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
            west, north, east, south = area.bounds
            facing = bearing(at, (at[0], enemy[1]) if east - west > south - north else (enemy[0], at[1]))
            units.append(replace(unit, name=name, at=at, facing=facing, mp=mp))
    victory = _("At the end, each side scores the points of the objectives that it holds. The higher score wins.")
    return replace(scenario, zones=tuple(zones), units=tuple(units), victory=victory)
