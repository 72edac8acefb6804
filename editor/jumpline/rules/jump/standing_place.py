"""Where a man who comes back to the table can stand."""

import math

import numpy as np

from jumpline.model.board import Board
from jumpline.model.content import Content
from jumpline.model.geometry import Point, ahead
from jumpline.model.ground import terrain_of

_REACHES = (5, 25, 125, 625, 3125)  # metres


def standing_place(scenario: Content, at: Point) -> Point:
    """The nearest spot that is neither deep water nor impassable, to a fiftieth of the distance searched."""
    terrain = terrain_of(scenario)
    if terrain.passable[terrain.layer_at(at)]:
        return at
    for reach in _REACHES:
        east, south = np.mgrid[-50:51, -50:51].reshape(2, -1) * reach / 50
        x, y, apart = at[0] + east, at[1] + south, np.hypot(east, south)
        fit = np.flatnonzero(
            scenario.board.holds_each(x, y) & terrain.passable[terrain.layers_at(x, y)] & (apart <= reach)
        )
        if len(fit):
            nearest = fit[apart[fit].argmin()]
            return round(float(x[nearest]), 3), round(float(y[nearest]), 3)
    return at


def on_the_board(board: Board, at: Point) -> Point:
    """For a method by which a man is fit even off the board."""
    return min(max(at[0], 0.0), board.width), min(max(at[1], 0.0), board.height)


def place_in_unit(scenario: Content, at: Point, number: int) -> Point:
    """Men who land as one stand in a spiral round that point, 1 cm apart on the table, where the ground allows."""
    x, y = ahead(at, 137.5 * number, 0.006 * scenario.board.scale * math.sqrt(number - 1))
    terrain = terrain_of(scenario)
    return (
        (round(x, 3), round(y, 3))
        if scenario.board.holds((x, y)) and terrain.passable[terrain.layer_at((x, y))]
        else at
    )
