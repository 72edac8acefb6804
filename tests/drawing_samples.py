"""Crowded boards, for the lettering's tests and its benchmark."""

import random

from jumpline.drawing.marks import Group, Text
from jumpline.drawing.whole_map import map_layers
from jumpline.model.board import Board
from jumpline.model.entities import JumpLine, Label, Objective, Shape, Side, Unit, Zone
from jumpline.model.geometry import Polyline
from jumpline.model.map_options import MapOptions
from jumpline.model.view import View

WORDS = ["1/3rd", "Buffs", "Royal Welch", "Fusiliers", "Léger", "HQ", "Mortar", "Section", "Guards", "Río", "Ψαρά"]


def crowded(seed, count, spread=1.0):
    """`count` named things of every kind, in `spread` of the board's width and height, from its corner."""
    dice, board = random.Random(seed), Board(width=1800, height=1200, scale=1000, cell=100)

    def at():
        return round(dice.uniform(0, 1800 * spread), 1), round(dice.uniform(0, 1200 * spread), 1)

    def name():
        return " ".join(dice.sample(WORDS, dice.randint(1, 3)))

    def box(size):
        x, y = at()
        return Polyline([(x, y), (x + size, y), (x + size, y + size * 0.7), (x, y + size * 0.7)])

    def unit(n):
        (x, y), kind = at(), n % 8
        where = {"at": (x, y), "facing": dice.choice((0, 0, 45, 180, 270))}
        if kind == 0:
            where = {"figures": tuple((x + 24 * (k % 3), y + 24 * (k // 3)) for k in range(5))}
        elif n % 40 == 1:
            where = {"size": 10, "jump": JumpLine(start=(x, y), heading=dice.uniform(0, 360))}
        return Unit(id=f"u{n}", name=name(), side="ab"[n % 2], **where)

    few = max(count // 25, 1)
    terrain = [Shape(type="woods", name=name(), outline=box(dice.uniform(30, 300))) for _ in range(few)]
    terrain += [Shape(type="river", name=name(), path=Polyline([at(), at(), at()]), width=30) for _ in range(few)]
    return View(
        board=board,
        sides=(Side(id="a"), Side(id="b")),
        terrain=tuple(terrain),
        zones=tuple(Zone(id=f"z{n}", name=name(), outline=box(300)) for n in range(few)),
        objectives=tuple(Objective(id=f"o{n}", name=name(), at=at()) for n in range(few)),
        labels=(Label(text="To the\ncoast", at=(900, 600), angle=20),),
        units=tuple(unit(n) for n in range(count - 4 * few)),
    )


def titled_map(view, pixels):
    layers, rect = map_layers(view, pixels, MapOptions())
    return [mark for marks in layers.values() for mark in marks], rect


def texts(marks):
    for mark in marks:
        if isinstance(mark, Group):
            yield from texts(mark.marks)
        elif isinstance(mark, Text):
            yield mark
