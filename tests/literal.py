"""The jump rules read literally and slowly, sharing no code with the engine."""

import itertools
import math
from collections import Counter, defaultdict
from functools import cache

import shapely

from literal_sight import literal_block

OUTCOMES = ("unhurt", "wounded", "killed", "drowned", "captured", "returning", "lost")


def _soldiers(scenario, squad):
    """Each soldier who could meet the squad, as (unit's id, figure from 0), with his post."""
    removed = set()
    for unit in scenario.game.units if scenario.game else ():
        removed |= {(unit.id, fate.man - 1) for fate in unit.fates if fate.removed}
    for unit in scenario.units:
        if unit.side != squad.side and unit.due <= squad.due and not unit.jump and not unit.cargo:
            for figure, at in enumerate(unit.positions):
                if (unit.id, figure) not in removed:
                    yield (unit.id, figure), at


def literal_capture(scenario, squad, at, away):
    """Who takes a fit man who lands there, or None; and who is away after that.

    `away` is a frozenset of the soldiers who have ever left, each with the turn on which he is back.
    """
    board, turn, back_on = scenario.board, squad.due, dict(away)
    captor, nearest = None, round(scenario.rules.capture_radius - 1e-6, 6)
    for soldier, (x, y) in _soldiers(scenario, squad):
        post = (x, y)
        if soldier in back_on:
            if turn < back_on[soldier]:
                continue
            edges = [(x, 0), (board.width, y), (x, board.height), (0, y)]
            post = min(edges, key=lambda edge: math.dist(edge, (x, y)))
        distance = round(math.dist(at, post), 6)
        if distance < nearest:
            captor, nearest = soldier, distance
    if captor and not squad.drop:
        back_on[captor] = turn + 2
    return captor, frozenset(back_on.items())


def literal_captors(scenario, landings):
    """The captor of each of one drop's fit men, or None. They are given in order, as (squad, point)."""
    captors, away = [], frozenset()
    for squad, at in landings:
        captor, away = literal_capture(scenario, squad, at, away)
        captors.append(captor)
    return captors


def _rolls(scenario):
    """How many of the 1,000 rolls give each (step, drift, wounds, lower damage die)."""
    rolls, (of_high, of_low) = Counter(), scenario.rules.wind_3
    for step, first, second in itertools.product(range(1, 11), repeat=3):
        high, low, alike = max(first, second), min(first, second), step == first == second
        if step + first + second <= 18:
            wounds, times = (0, 0) if alike else (0, 1)
        else:
            wounds, times = (2, 3) if alike else (1, 2)
        drift_by_force = [low, high, high + low, of_high * high + of_low * low]
        rolls[step, times * drift_by_force[scenario.wind.force], wounds, low] += 1
    return rolls


def literal_ground(scenario, x, y):
    """What a man meets at a point: "clear", "rough", "deep" or "off"."""
    board = scenario.board
    if not (-1e-6 <= x <= board.width + 1e-6 and -1e-6 <= y <= board.height + 1e-6):
        nearest = shapely.shortest_line(shapely.box(0, 0, board.width, board.height), shapely.Point(x, y)).coords[0]
        return "deep" if scenario.rules.water_goes_on and literal_ground(scenario, *nearest) == "deep" else "off"
    kind = scenario.types[board.ground]
    for shape in scenario.terrain:
        if shape.geometry.distance(shapely.Point(x, y)) <= 1e-6:
            kind = kind if scenario.types[shape.type].relief else scenario.types[shape.type]
    if kind.water == "deep":
        return "deep"
    return "rough" if kind.difficulty == 0 or kind.difficulty >= 2 else "clear"


def _outcome_if_alone(rules, ground, wounds):
    if ground == "deep":
        return "drowned"
    if wounds >= rules.wounds_to_kill:
        return "killed"
    if ground == "off":
        return "lost" if wounds else "returning"
    return "wounded" if wounds else "unhurt"


def literal_unseen(scenario, squad, at):
    return all(literal_block(scenario, post, at) for _soldier, post in _soldiers(scenario, squad))


def literal_cover(scenario, _squad, at):
    kinds = [
        scenario.types[shape.type] for shape in scenario.terrain if shape.geometry.distance(shapely.Point(at)) <= 1e-6
    ]
    return bool([scenario.types[scenario.board.ground], *(kind for kind in kinds if not kind.relief)][-1].cover)


def _next_man(scenario, squad, counts):
    """A function from (metres along the line, who is away) to the chance of each (metres, who is away, outcome).

    A fit man at a point that `counts` refuses is put down as lost.
    """
    counts_at = cache(lambda at: counts is None or counts(scenario, squad, at))
    rolls, (start_x, start_y) = _rolls(scenario), squad.jump.start
    heading, wind = math.radians(squad.jump.heading), math.radians(scenario.wind.towards)
    capture = cache(lambda at, away: literal_capture(scenario, squad, at, away))

    @cache
    def landing(along, drift):
        x = start_x + along * math.sin(heading) + drift * math.sin(wind)
        y = start_y - along * math.cos(heading) - drift * math.cos(wind)
        return (x, y), literal_ground(scenario, x, y)

    @cache
    def next_man(along, away):
        results = Counter()
        for (step, drift, wounds, low), count in rolls.items():
            at, ground = landing(along + step, drift)
            outcome = _outcome_if_alone(scenario.rules, ground, wounds + (low if ground == "rough" else 0))
            captor, gone = capture(at, away) if outcome in ("unhurt", "wounded") else (None, away)
            if outcome in ("unhurt", "wounded") and not counts_at(at):
                outcome = "lost"
            results[along + step, gone, "captured" if captor else outcome] += count / 1000
        return results

    return next_man


def literal_odds(scenario, *squads, counts=None):
    """Each man's chances, and the chance of each count of fit men. A captor's leaving is followed exactly."""
    states, men = {(0, frozenset(), 0): 1.0}, []
    for squad in squads:
        next_man = _next_man(scenario, squad, counts)
        for man in range(squad.figure_count):
            following, chances = defaultdict(float), dict.fromkeys(OUTCOMES, 0.0)
            for (along, away, fit), chance in states.items():
                for (reached, gone, outcome), share in next_man(along, away).items():
                    next_sets_out = (
                        reached if man + 1 < squad.figure_count else 0
                    )  # the next squad has a line of its own
                    following[next_sets_out, gone, fit + (outcome in ("unhurt", "wounded"))] += chance * share
                    chances[outcome] += chance * share
            states = following
            men.append(list(chances.values()))
    fit_count = [0.0] * (len(men) + 1)
    for (_along, _away, fit), chance in states.items():
        fit_count[fit] += chance
    return men, fit_count
