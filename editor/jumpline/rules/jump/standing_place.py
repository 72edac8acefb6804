"""Where a man stands who lands on the table, or comes back to it."""

import math

import numpy as np

from jumpline.model.board import Board
from jumpline.model.content import Content
from jumpline.model.geometry import EPSILON, Point, ahead
from jumpline.model.ground import terrain_of

_REACHES = (5, 25, 125, 625, 3125)  # metres


def standing_place(scenario: Content, at: Point) -> Point:
    """The nearest spot that is neither deep water nor impassable, to a fiftieth of the distance searched."""
    terrain = terrain_of(scenario)
    if terrain.passable[terrain.layer_at(at)]:
        return at
    for reach in _REACHES:
        east, south = np.mgrid[-50:51, -50:51].reshape(2, -1) * reach / 50
        x, y = at[0] + east, at[1] + south
        apart = np.hypot(east, south)
        fit = np.flatnonzero(
            scenario.board.holds_each(x, y) & terrain.passable[terrain.layers_at(x, y)] & (apart <= reach)
        )
        if len(fit):
            nearest = fit[apart[fit].argmin()]
            return round(float(x[nearest]), 3), round(float(y[nearest]), 3)
    return at


def on_the_board(board: Board, at: Point) -> Point:
    """The nearest point of the board. By some methods a man is fit even where he lands off it."""
    return min(max(at[0], 0.0), board.width), min(max(at[1], 0.0), board.height)


def place_in_unit(scenario: Content, at: Point, number: int) -> Point:
    """Where that man stands, of a unit that lands as one: in a spiral 1 cm apart, where the ground allows."""
    x, y = ahead(at, 137.5 * number, 0.006 * scenario.board.scale * math.sqrt(number - 1))
    terrain = terrain_of(scenario)
    if scenario.board.holds((x, y)) and terrain.passable[terrain.layer_at((x, y))]:
        return round(x, 3), round(y, 3)
    return at


def nearest_edge(board: Board, point: Point) -> Point:
    """The nearest point of the board's edge. Ties go north, east, south, west."""
    x, y = on_the_board(board, point)
    edges = ((y, (x, 0.0)), (board.width - x, (board.width, y)), (board.height - y, (x, board.height)), (x, (0.0, y)))
    least = min(distance for distance, _at in edges)
    return next(at for distance, at in edges if distance <= least + EPSILON)


def exit_point(board: Board, start: Point, on_line: Point, landing: Point) -> Point:
    """Where a stray left the board: the last point of his way that is on it."""
    for begin, end in ((on_line, landing), (start, on_line)):
        last = 1.0
        for a, b, size in zip(begin, end, (board.width, board.height), strict=True):
            if abs(b - a) > EPSILON:
                last = min(last, max(-a / (b - a), (size - a) / (b - a)))
        x, y = (np.array(begin) + np.subtract(end, begin) * max(last, 0)).tolist()
        if board.holds((x, y)):
            return nearest_edge(board, (x, y))
    return nearest_edge(board, landing)
