"""Laying a board of another size over a map."""

from dataclasses import replace

from jumpline.editing import edits
from jumpline.formats.maps.projection import Window
from jumpline.i18n import _
from jumpline.model import limits
from jumpline.model.board import Board
from jumpline.model.content import C
from jumpline.model.geometry import Point
from jumpline.model.transform import Transform
from jumpline.model.viewpoints import with_viewpoints_moved
from jumpline.problems import InputError


def resized(board: Board, size: Point) -> Board:
    """The board at another size. Raises InputError if there can be no such board."""
    if not 0.001 <= min(size) <= max(size) <= limits.METRES:
        raise InputError(_("The board cannot be that size."))
    board = replace(board, width=size[0], height=size[1])
    if fault := board.fault():
        raise InputError(fault)
    return board


def reframe(scenario: C, size: Point, corner: Point) -> C:
    """Lay a board of that size with its corner at a point of the old one. What ends up beyond the edge is kept."""
    board, by = resized(scenario.board, size), (-corner[0], -corner[1])
    moved = edits.move(scenario, {thing.uid for thing in scenario.entities()}, by)
    moved = with_viewpoints_moved(moved, Transform(shift=by))
    origin = scenario.origin
    if origin:  # it names the board's centre, which is now another place on the Earth
        old = Window(*origin, scenario.board.width, scenario.board.height)
        origin = old.origin_at((size[0] / 2 + corner[0], size[1] / 2 + corner[1]))
    return replace(moved, board=board, game=scenario.game and scenario.game.moved(by), origin=origin)
