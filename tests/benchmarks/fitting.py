"""python tests/benchmarks/fitting.py: fitting ever larger maps to a club's terrain, and to a hundred times as much."""

import random
import time
from dataclasses import replace
from functools import partial

import jumpline.cli  # noqa: F401 - sets numpy up as the product does

# isort: split
from common import seconds

from jumpline.editing.fitting.fit import MOST_SHAPES, fit_terrain
from jumpline.formats.collection import starter_collection
from jumpline.model.board import Board
from jumpline.model.entities import Shape
from jumpline.model.geometry import Polyline
from jumpline.model.scenario import Scenario

SIZES = {"woods": 35, "building": 10, "crops": 30, "hill": 50, "town": 25, "hedge": 50, "road": 120}


def country(count):
    """A map with as many shapes to the square metre as a crowded game has."""
    dice, side, shapes = random.Random(1), 22 * count**0.5, []
    for _each in range(count):
        type, (x, y) = dice.choice(list(SIZES)), (dice.uniform(0, side) for _each in range(2))
        across, down = (SIZES[type] * dice.uniform(0.4, 1) for _each in range(2))
        if type in ("hedge", "road"):
            shapes.append(
                Shape(type=type, path=Polyline([(x, y), (x + dice.choice((-1, 1)) * across, y + down)]), width=3)
            )
        else:
            corners = [(x, y), (x + across, y), (x + across, y + down), (x, y + down)]
            shapes.append(Shape(type=type, outline=Polyline(corners)))
    return Scenario(board=Board(width=side, height=side), terrain=tuple(shapes))


starter = starter_collection()
huge = replace(starter, pieces=tuple(replace(piece, count=100 * piece.count) for piece in starter.pieces))
baseline = None
for count, name, collection in ((100, "starter", starter), (100, "huge", huge), (MOST_SHAPES, "starter", starter)):
    took = seconds(partial(fit_terrain, country(count), collection), 3, time.process_time)
    baseline = baseline or took
    print(f"{count} shapes, the {name} collection: {took:.2f} s, {took / baseline:.1f} times the first")
