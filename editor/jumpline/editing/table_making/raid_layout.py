"""Lays out an airborne raid: an objective, its guard and his zone, the wind, and a squad on its best line.

The wind's force and the size of the guard are the levers. A few plain lines show roughly what each setting does to
the drop; the search then finds the likeliest's best middling line, as the Plan page would, and its error corrects the
next choice.
"""

import itertools
import math
import random
from dataclasses import replace

from jumpline.editing.table_making.game_layout import LaidGame, no_room_for_a_game, zone_name
from jumpline.editing.table_making.key_ground import Site, sites_on
from jumpline.editing.table_making.plots import zone_area, zone_for
from jumpline.i18n import _
from jumpline.model.collection import Collection
from jumpline.model.entities import JumpLine, Unit
from jumpline.model.entities.forces import MEAN_STEP
from jumpline.model.geometry import ahead, square_round
from jumpline.model.rules import HOURS, Wind, clock_heading
from jumpline.model.scenario import Scenario
from jumpline.model.unit_kinds import PARATROOPS
from jumpline.model.view import View
from jumpline.planning.caution import Caution
from jumpline.planning.search import best_line
from jumpline.planning.table_verdict import FREE, HOPELESS, drop_of, drop_target, judge_raid
from jumpline.progress import Progress, part_of
from jumpline.rules.jump.target import DEFAULT_WITHIN

_AIM = (HOPELESS + FREE) / 2
_SEARCHES = 2  # each takes a second, and three tables have five
_SQUAD = 10
_GUARDS, _FORCES = (2, 4, 6, 8, 12, 16), (0, 1, 2, 3)
_DRIFTS = (5, 9, 14, 25)  # metres on average, at each of those forces
_USUAL_GUARD = 8
_GALE = 0.06  # of the squad, by which the strongest wind must serve better than another
_GUARDED = 0.14  # of the table's mean side, each way from the objective
_OFF_CENTRE = 5  # a site's worth falls by the square of its way from the middle, as a raid should use the table
_LARGEST_SCALE = 300  # beyond it the published jump's line is too short to lay on the table
_SCATTER = "scatter_2d6"
_NEAR_ENOUGH = 0.07  # of the squad, from the aim
_SEARCH_GAINS = 0.02  # of the squad, over the best plain line


def lay_raid(
    scenario: Scenario, dice: random.Random, progress: Progress, collection: Collection | None = None
) -> LaidGame:
    """Adds a raid to a table. Its objective may be named for a piece in the collection."""
    board = scenario.board

    def appeal(site: Site) -> float:
        aside = math.dist(site.at, (board.width / 2, board.height / 2)) / math.sqrt(board.width * board.height)
        return site.worth - _OFF_CENTRE * aside**2 + dice.uniform(0, 0.3)

    sites = sorted(sites_on(scenario), key=appeal, reverse=True)
    if not sites:
        raise no_room_for_a_game()
    towards, gains, games = clock_heading(dice.choice(HOURS)), _SEARCH_GAINS, list[LaidGame]()
    forces = [*dice.sample(_FORCES[:-1], len(_FORCES) - 1), _FORCES[-1]]
    for number in range(_SEARCHES):
        step = part_of(progress, number / _SEARCHES, (number + 1) / _SEARCHES)
        raid = _raid_on(scenario, sites[min(number, len(sites) - 1)], collection or Collection())
        rough, game = _tuned(raid, towards, forces, _AIM - gains, part_of(step, 0, 0.2))
        squad, guard = game.units
        line = best_line(game, squad, drop_target(game, squad), Caution.MIDDLING, part_of(step, 0.2, 1)).line
        game = replace(game, units=(replace(squad, jump=line), guard))
        games.append(LaidGame(game, verdict := judge_raid(game.recast(View))))
        if verdict.fares_well or not verdict.drop:
            break
        gains = verdict.drop.share - rough
    return min(games, key=lambda each: abs(each.verdict.drop.share - _AIM) if each.verdict.drop else 0)


def _raid_on(scenario: Scenario, site: Site, collection: Collection) -> Scenario:
    board, (raider, defender) = scenario.board, scenario.sides[:2]
    objective = site.objective(scenario, 1, collection)
    west, north, east, south = square_round(site.at, _GUARDED * (board.width * board.height) ** 0.5)
    area = zone_area(board, (max(west, 0), max(north, 0), min(east, board.width), min(south, board.height)))
    zone = zone_for(defender.id, zone_name(defender), area)
    narrow = min(board.width, board.height)
    is_published = board.scale <= _LARGEST_SCALE and narrow >= 2 * DEFAULT_WITHIN
    men = min(round(narrow / MEAN_STEP / 1.5), _SQUAD) if is_published else _SQUAD  # its line must fit well
    squad = Unit(id="raiders", name=_("Raiders"), side=raider.id, kind=PARATROOPS, size=men, objective=objective.id)
    if not is_published:
        squad = replace(squad, drop=_SCATTER)
    guard = Unit(id="guard", name=_("Guard"), side=defender.id, size=_USUAL_GUARD, zone=zone.id)
    victory = _("{raider} wins by holding “{objective}” when the last turn ends. Otherwise {defender} wins.")
    victory = victory.format(raider=raider.title, defender=defender.title, objective=objective.title)
    return replace(scenario, zones=(zone,), objectives=(objective,), units=(squad, guard), turns=6, victory=victory)


def _tuned(raid: Scenario, towards: float, forces: list[int], aim: float, progress: Progress) -> tuple[float, Scenario]:
    """A plain line's score, and the raid with the first wind and the guard that bring it near to the aim."""
    squad, guard = raid.units
    options = []
    for number, force in enumerate(forces):
        progress(number / len(forces))
        windy = replace(raid, wind=Wind(towards=towards, force=force))
        plain = (replace(squad, jump=line) for line in _plain_lines(windy, squad))
        best = max(plain, key=lambda each: drop_of(windy, each).fit)
        for size in _GUARDS:
            game = replace(windy, units=(squad, replace(guard, size=size)))
            share = drop_of(game, best).share
            oddness = 0.004 * abs(size - _USUAL_GUARD) + _GALE * (force == _FORCES[-1])
            options.append((round(abs(share - aim) + oddness, 6), share, game))
        if min(each[0] for each in options) < _NEAR_ENOUGH:
            break
    _miss, share, game = min(options, key=lambda each: each[0])
    return share, game


def _plain_lines(raid: Scenario, squad: Unit) -> list[JumpLine]:
    """Lines that pass over the objective or beside it, laid upwind by about the drift."""
    at = raid.objectives[0].at
    if squad.drop:
        return [JumpLine(start=at, heading=0)]
    middle = ahead(at, raid.wind.heading or 0, -_DRIFTS[raid.wind.force])
    aside, half = drop_target(raid, squad).within / 2, MEAN_STEP * (squad.figure_count + 1) / 2
    return [
        JumpLine(start=ahead(ahead(middle, heading + 90, way * aside), heading, -half), heading=heading)
        for heading, way in itertools.product((0, 45, 90, 135), (-1, 0, 1))
    ]
