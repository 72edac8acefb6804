"""The pieces of model terrain that it takes to lay a map on a table.

Only what is on the board counts. A road, a river or the like is a strip, which is laid by the length. Anything else,
bridges included, is one piece for each of its separate parts.
"""

import math
from collections.abc import Iterable
from typing import NamedTuple

import shapely

from jumpline.model.board import Board
from jumpline.model.entities import Shape
from jumpline.model.geometry import Geometry, polygons_in, rough
from jumpline.model.sizes import Sizes

_STRIP_SECTION = 300  # millimetres on the table


class Strip(NamedTuple):
    """A run of road or the like, in metres."""

    length: float
    width: float


class TablePieces(NamedTuple):
    """What some terrain is laid with."""

    areas: list[shapely.Polygon]
    strips: list[Strip]


def is_strip(shape: Shape) -> bool:
    """Whether it is laid by the length."""
    return shape.is_path and shape.type != "bridge"


def part_on_board(shape: Shape, board: Board) -> Geometry:
    """As much of a shape as lies on the board, with no more points than can be seen."""
    area = rough(shape.geometry, Sizes.of(board).dot)
    if _is_wholly_on(board, shape):  # cutting each of a town's houses would be most of the work
        return area
    return area & shapely.box(0, 0, board.width, board.height)


def _is_wholly_on(board: Board, shape: Shape) -> bool:
    west, north, east, south = shape.bounds
    return west >= 0 and north >= 0 and east <= board.width and south <= board.height


def table_pieces(terrain: Iterable[Shape], board: Board) -> TablePieces:
    """Sorts terrain into the areas and the strips that lay it."""
    pieces = TablePieces([], [])
    for shape in terrain:
        if shape.width and is_strip(shape):
            pieces.strips.append(Strip(part_on_board(shape, board).area / shape.width, shape.width))
        else:
            pieces.areas.extend(polygons_in(part_on_board(shape, board)))
    return pieces


def count_pieces(terrain: Iterable[Shape], board: Board) -> int:
    """How many pieces there are in all, if strips come in lengths of 30 cm."""
    areas, strips = table_pieces(terrain, board)
    # To the millimetre, so that rounding errors add no section to a strip of just 30 cm.
    return len(areas) + sum(math.ceil(round(board.table_mm(strip.length)) / _STRIP_SECTION) for strip in strips)
