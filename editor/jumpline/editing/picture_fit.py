"""Fitting the board to a traced picture that has been given its true size."""

from dataclasses import replace
from typing import TypeVar

from jumpline.editing.grid_changes import what_keeps_to_the_grid, with_grid
from jumpline.editing.other_table import TablePlan
from jumpline.editing.reframing import reframe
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
    size, corner = (board.width, board.height), (middle[0] - board.width / 2, middle[1] - board.height / 2)
    if what_keeps_to_the_grid(scenario):
        corner = TablePlan(size).at(scenario.board, corner).corner
    # The old cells might be too many for the new board, so it is framed without them.
    moved = reframe(replace(scenario, board=replace(scenario.board, cell=board.cell)), size, corner)
    return with_grid(replace(moved, board=replace(moved.board, cell=scenario.board.cell)), board)
