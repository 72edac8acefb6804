"""Small duels, and their answers by trying everything."""

import itertools
import math

import numpy as np
import shapely

from jumpline.model.entities import JumpLine
from jumpline.planning.matchup import Matchup, jumpers, loads_of, targets_of
from jumpline.planning.matrix_game import solve_matrix_game
from samples import view

YARD = """
board: {width: 30, height: 20}
wind: {towards: 180, force: 0}
terrain: [{type: sea, outline: "24,0 30,0 30,20 24,20"}]
rules: {capture_radius: 3}
sides: [{id: blue}, {id: red}]
zones: [{id: yard, side: red, outline: "12,8 17,8 17,12 12,12"}]
objectives: [{id: well, at: [14, 10]}]
units:
  - {id: able, side: blue, kind: paratroops, size: 2, jump: {start: [6, 10], heading: 90}}
  - {id: picket, side: red, zone: yard, figures: [[12, 8], [17, 12]]}
"""
LONE = YARD.replace("[[12, 8], [17, 12]]", "[[12, 8]]")
WINDY = YARD.replace("towards: 180, force: 0", "towards: random, force: 1").replace("[6, 10]", "[14, 4]")
BAKER = "  - {id: baker, side: blue, kind: paratroops, size: 2, jump: {start: [7, 10], heading: 90}}\n"


# The defender may stand anywhere round the well, so a unit that comes down on its aim point must not be guessed.
FIELD = """
format: 3
board: {width: 120, height: 80}
wind: {towards: 120, force: 2}
sides: [{id: blue}, {id: red}]
zones:
  - {id: field, side: red, outline: "35,15 85,15 85,65 35,65"}
  - {id: strip, side: blue, outline: "62,30 90,30 62,58"}
objectives: [{id: well, at: [60, 40]}]
drop_methods:
  sure: {distance: "0", on_target: 1}
  stick: {distance: d6, on_target: 1/2, spacing: 3}
units:
  - {id: picket, side: red, zone: field, size: 3}
  - {id: able, side: blue, kind: paratroops, size: 4, drop: glider}
"""


def asked(text, side=None, within=7, **details):
    seen = view(text, side)
    squads = jumpers(seen, None) or tuple(loads_of(seen))
    return Matchup(seen, squads, targets_of(seen, squads, "well", within, "straight"), **details)


def every_placement(question):
    zone = question.sentries[0].zone.geometry
    spots = [at for at in itertools.product(range(31), range(21)) if zone.intersects(shapely.Point(at))]
    placements = itertools.combinations(spots, len(question.sentries))
    return [each for each in placements if all(math.dist(*pair) >= 2 for pair in itertools.combinations(each, 2))]


def best_of_every_placement(question, lines):
    leaders = sorted(every_placement(question), key=lambda posts: question.odds(lines, posts, 4000).scores[0])[:8]
    return min(question.odds(lines, posts).scores[0] for posts in leaders)


def value_of_every_pair(question, turn, metres=1):
    """A line is left out only if, with no sentry at all, it scores less than the value of those that are in."""
    starts = itertools.product(range(0, 31, metres), range(0, 21, metres))
    lines = [(JumpLine(start=start, heading=heading),) for start in starts for heading in range(0, 360, turn)]
    nobody, placements = [None] * len(question.sentries), every_placement(question)
    ranked = sorted(((question.odds(each, nobody, 0).scores[0], each) for each in lines), key=lambda each: -each[0])
    table, value = [], 0
    while ranked and ranked[0][0] > value:
        table += [[question.odds(each, posts, 2000).scores[0] for posts in placements] for _score, each in ranked[:100]]
        ranked, (rows, columns) = ranked[100:], solve_matrix_game(np.array(table))
        value = rows @ np.array(table) @ columns
    return value


# A barn and a knoll hide much of the east from the picket. There is cover in the scrub, and along the hedge.
FARM = """
board: {width: 60, height: 40}
wind: {towards: 180, force: 0}
terrain:
  - {type: hill, outline: "26.3,27.3 33.1,27.3 33.1,36.2 26.3,36.2"}
  - {type: building, outline: "22.3,10.2 25.1,10.2 25.1,19.3 22.3,19.3"}
  - {type: scrub, outline: "30.2,8.3 37.4,8.3 37.4,17.2 30.2,17.2"}
  - {type: hedge, outline: "2.5,6.4 18.5,6.4 18.5,7.6 2.5,7.6"}
rules: {capture_radius: 3}
sides: [{id: blue}, {id: red}]
zones: [{id: yard, side: red, outline: "4,5 18,5 18,20 4,20"}]
objectives: [{id: well, at: [34, 14]}]
units:
  - {id: able, side: blue, kind: paratroops, size: 2, jump: {start: [24, 4], heading: 90}}
  - {id: picket, side: red, zone: yard, figures: [[12, 12], [16, 17]]}
"""

# Each man is on target half the time, and otherwise lands off the board.
COINS = """
board: {width: 60, height: 40}
wind: {towards: 180, force: 0}
drop_methods: {pod: {on_target: 1/2, distance: "200"}}
sides: [{id: blue}, {id: red}]
objectives: [{id: well, at: [14, 10]}]
units:
  - {id: able, side: blue, kind: paratroops, size: 4, drop: pod}
"""


# The wind blows down the only dry ground.
CAUSEWAY = """
board: {width: 40, height: 40}
wind: {towards: 180, force: 1}
terrain:
  - {type: sea, outline: "0,0 40,0 40,40 0,40"}
  - {type: bridge, path: "20,0 20,40", width: 3}
sides: [{id: blue}]
units:
  - {id: able, side: blue, kind: paratroops, size: 2, jump: {start: [20, 4], heading: 180}}
"""
