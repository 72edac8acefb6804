"""The jump rules read literally and slowly, sharing no code with the engine."""

import itertools
import math
from collections import Counter, defaultdict
from functools import cache

import shapely

OUTCOMES = ("unhurt", "wounded", "killed", "drowned", "captured", "returning", "lost")


def literal_odds(scenario, squad):
    """Each man's chances, and the chance of each count of fit men. A captor's leaving is followed exactly."""
    rules, board, line, wind = scenario.rules, scenario.board, squad.jump, scenario.wind
    enemies = [
        unit for unit in scenario.units if unit.side != squad.side and unit.arrives <= line.turn and not unit.jump
    ]
    posts = [at for unit in enemies for at in unit.positions]

    @cache
    def landing(along, drift):
        x = line.start[0] + along * math.sin(math.radians(line.heading)) + drift * math.sin(math.radians(wind.towards))
        y = line.start[1] - along * math.cos(math.radians(line.heading)) - drift * math.cos(math.radians(wind.towards))
        if not (-1e-6 <= x <= board.width + 1e-6 and -1e-6 <= y <= board.height + 1e-6):
            return "off", []
        kind = scenario.types[board.ground]
        for shape in scenario.terrain:
            if shape.geometry.distance(shapely.Point(x, y)) <= 1e-6:
                kind = scenario.types[shape.type]
        near = sorted((round(math.dist((x, y), at), 6), index) for index, at in enumerate(posts))
        ground = (
            "deep" if kind.water == "deep" else "rough" if kind.difficulty == 0 or kind.difficulty >= 2 else "clear"
        )
        return ground, [index for distance, index in near if distance < rules.capture_radius - 1e-6]

    @cache
    def one_man(along, away):
        results = Counter()
        for step, first, second in itertools.product(range(1, 11), repeat=3):
            high, low, alike = max(first, second), min(first, second), step == first == second
            wounds, times = (
                ((0, 0) if alike else (0, 1)) if step + first + second <= 18 else ((2, 3) if alike else (1, 2))
            )
            ground, near = landing(
                along + step,
                times * [low, high, high + low, rules.wind_3[0] * high + rules.wind_3[1] * low][wind.force],
            )
            wounds += low if ground == "rough" else 0
            captors = [index for index in near if index not in away][:1]
            if ground == "deep":
                outcome = "drowned"
            elif wounds >= rules.wounds_to_kill:
                outcome = "killed"
            elif ground == "off":
                outcome = "lost" if wounds else "returning"
            else:
                outcome = "captured" if captors else "wounded" if wounds else "unhurt"
            results[along + step, away.union(captors) if outcome == "captured" else away, outcome] += 0.001
        return results

    states, men = {(0, frozenset(), 0): 1.0}, []
    for _man in range(squad.men):
        following, chances = defaultdict(float), dict.fromkeys(OUTCOMES, 0.0)
        for (along, away, fit), chance in states.items():
            for (reached, gone, outcome), share in one_man(along, away).items():
                following[reached, gone, fit + (outcome in ("unhurt", "wounded"))] += chance * share
                chances[outcome] += chance * share
        states = following
        men.append(list(chances.values()))
    return men, [sum(chance for state, chance in states.items() if state[2] == fit) for fit in range(squad.men + 1)]
