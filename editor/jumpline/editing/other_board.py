"""Carrying things from one board to another, so that they keep their size on the table."""

import math
from dataclasses import replace

from jumpline.editing import forces
from jumpline.model.board import Board
from jumpline.model.entities import Unit
from jumpline.model.entities.base import E
from jumpline.model.geometry import Point
from jumpline.model.transform import Transform


def is_same_board(first: Board, second: Board) -> bool:
    """Whether two boards have one size and scale, so that a place on one is a place on the other."""
    pairs = ((first.width, second.width), (first.height, second.height), (first.scale, second.scale))
    return all(math.isclose(*pair, abs_tol=0.001) for pair in pairs)


def rescale_thing(thing: E, source: Board, board: Board) -> E:
    """Give a thing the size on the table, and the distance from its north-west corner, that it had on `source`."""
    ratio = board.scale / source.scale
    return thing if ratio == 1 else thing.transformed(Transform(scale=(ratio, ratio), widths=ratio))


def points_of(unit: Unit) -> tuple[Point, ...]:
    """Where a unit's figures or its stand are, or else where its jump starts. One in the tray has none."""
    return unit.positions or ((unit.jump.start,) if unit.jump else ())


def put_in_tray(unit: Unit, board: Board) -> Unit:
    """Take away a unit's place and its jump line. When it is placed on `board`, it will be shown as it was."""
    waiting = replace(unit.unplaced(), jump=None).starting(in_the_air=unit.jumps)
    if unit.stands or (unit.is_stand and not unit.size):  # it never said how many men it has
        waiting = replace(waiting, size=unit.size, stands=unit.stands or 1)
    shown_as = forces.usual_showing(board, unit)
    return waiting if forces.usual_showing(board, waiting) == shown_as else replace(waiting, shown_as=shown_as)
