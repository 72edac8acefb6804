"""python tests/benchmarks/made_terrain.py: laying out a table's terrain, for twelve seeds of each country."""

import statistics
import time
from dataclasses import replace
from functools import partial

from common import seconds

from jumpline.checks.scenario_checks import find_problems
from jumpline.editing.table_making.terrain import COUNTRIES, make_terrain
from jumpline.formats.collection import starter_collection
from jumpline.model.board import Board
from jumpline.model.scenario import new_scenario
from jumpline.session.views import view_as

starter, usual = starter_collection(), Board(width=180, height=120)
many = tuple(replace(each, id=f"{each.id}-{n}") for n in range(170) for each in starter.pieces)


def check(shapes):
    terrain = tuple(replace(each) for each in shapes)  # with nothing cached
    find_problems(view_as(replace(new_scenario("", usual), terrain=terrain), None))


baseline = seconds(partial(check, make_terrain(starter, usual, country="river").shapes), 21, time.process_time)
print(f"checking one such table: {baseline * 1000:.1f} ms")
for name, (collection, board) in {
    "180 x 120 cm": (starter, usual),
    "on 10 cm hexes": (starter, replace(usual, grid="hex_flat")),
    "12 x 6 ft": (starter, Board(width=365.76, height=182.88)),
    f"from {len(many)} kinds of piece": (replace(starter, pieces=many), usual),
}.items():
    times = [
        seconds(partial(make_terrain, collection, board, country=country, seed=seed), 1, time.process_time)
        for country in COUNTRIES
        for seed in range(1, 13)
    ]
    median = statistics.median(times)
    print(f"{name}: {median * 1000:.0f} ms, {median / baseline:.1f} of that; the slowest {max(times) * 1000:.0f} ms")
