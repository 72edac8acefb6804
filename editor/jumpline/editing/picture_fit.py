"""Fitting the board to a traced picture that has been given its true size."""

from dataclasses import replace
from typing import TypeVar

from jumpline.editing.transforms import grow_board
from jumpline.model.board import Board
from jumpline.model.content import Content
from jumpline.model.entities import Picture
from jumpline.model.geometry import DIGITS, Point, turned_box
from jumpline.model.measures import round_scale
from jumpline.model.sizes import Sizes

_C = TypeVar("_C", bound=Content)
_LEAST_SHARE, _MOST_SHARE = 2 / 3, 1.2  # of the board, between which a picture suits it


def _extent(picture: Picture) -> Point:
    left, top, right, bottom = turned_box(picture.at, *picture.size, picture.angle).bounds
    return right - left, bottom - top


def _share_of(board: Board, size: Point) -> float:
    return max(size[0] / board.width, size[1] / board.height)


def suits_the_board(picture: Picture, board: Board) -> bool:
    """Whether a picture is neither much larger nor much smaller than the board."""
    return _LEAST_SHARE <= _share_of(board, _extent(picture)) <= _MOST_SHARE


def board_to_fit(scenario: Content, picture: Picture) -> Board:
    """The same table, at the round scale that holds the picture. A bare one with no mat is cut to the picture."""
    board, size = scenario.board, _extent(picture)
    scale = round_scale(board.scale * _share_of(board, size))
    ratio = scale / board.scale
    width, height, cell = (round(each * ratio, DIGITS) for each in (board.width, board.height, board.cell))
    others = (thing.footprint_on(Sizes.of(board)) for thing in scenario.entities() if thing.uid != picture.uid)
    if all(each.is_empty for each in others) and not board.cells.on_mat:
        width, height = (max(round(side), 1) for side in size)
    return replace(board, width=width, height=height, cell=cell, scale=scale)


def with_board_round(scenario: _C, board: Board, middle: Point) -> _C:
    """The scenario on another board, whose middle is at that point. Nothing changes its size on the ground."""
    west, north = board.width / 2 - middle[0], board.height / 2 - middle[1]
    east, south = board.width - scenario.board.width - west, board.height - scenario.board.height - north
    return replace(grow_board(scenario, north, east, south, west), board=board)
