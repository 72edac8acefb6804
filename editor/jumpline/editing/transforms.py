"""Turning, resizing, flipping and aligning things."""

import math
from collections.abc import Collection

import numpy as np

from jumpline.editing import edits, picking
from jumpline.editing.losses import edge_losses
from jumpline.editing.regridding import Change, carry, holds_in
from jumpline.i18n import _
from jumpline.model.board import Board
from jumpline.model.content import C, Content
from jumpline.model.entities import Entity, Layer
from jumpline.model.geometry import DIGITS, Bounds, Point
from jumpline.model.grid_holds import hold_of
from jumpline.model.transform import Transform
from jumpline.problems import InputError

_SPANNING = 0.8  # of the board each way, from which all the terrain is the whole map


def transform(scenario: C, uids: Collection[int], by: Transform) -> C:
    return edits.substitute(scenario, uids, lambda thing: [thing.transformed(by)])


def transform_on_grid(scenario: C, uids: Collection[int], by: Transform, *, whole: bool = False) -> C:
    """Transform things so that those on the grid stay on it. All move together, by as little more as that needs."""
    things = scenario.among(uids)
    holds = holds_in(scenario, things)
    if not (holds or _is_everything(scenario, uids)):
        return transform(scenario, uids, by)
    return carry(scenario, things, _change_on_grid(scenario.board, by, whole=whole), holds)


def _change_on_grid(board: Board, by: Transform, *, whole: bool) -> Change:
    exact = by._replace(digits=DIGITS)
    centre = exact.point(board.cells.nearest_centre(by.about))
    x, y = (by.shift - board.cells.from_centres(np.array([centre]))[0]).tolist()
    change = Change(board, board, exact._replace(shift=(x, y)), whole)
    return change if change.keeps_cells else Change(board, board, by, whole)


def _is_everything(scenario: Content, uids: Collection[int]) -> bool:
    """Whether these are a map's terrain and its units. Units then keep their ground only if it keeps its cells."""
    placed = [unit for unit in scenario.units if unit.positions]
    return bool(scenario.terrain and placed) and all(each.uid in uids for each in (*scenario.terrain, *placed))


def _spans_the_board(scenario: Content, uids: Collection[int], bounds: Bounds) -> bool:
    """Whether these are all the terrain, and reach across most of the board."""
    size = np.array([scenario.board.width, scenario.board.height])
    spans = (np.minimum(bounds[2:], size) - np.maximum(bounds[:2], 0) >= _SPANNING * size).all()
    return bool(spans) and all(each.uid in uids for each in scenario.on(Layer.GROUND))


def transform_about_centre(scenario: C, uids: Collection[int], scale: Point = (1, 1), turn: float = 0) -> C:
    """Flip or turn things about the middle of them all, or the whole map about the board's, keeping to the grid."""
    change = _about_centre(scenario, uids, scale, turn)
    return transform_on_grid(scenario, uids, change.by, whole=change.whole) if change else scenario


def losses_about_centre(before: Content, after: Content, uids: Collection[int], scale: Point, turn: float) -> list[str]:
    """Notes of what `transform_about_centre` had to move, or lost, at the edges."""
    change = _about_centre(before, uids, scale, turn)
    if not change:
        return []
    if holds_in(before, before.among(uids)) or _is_everything(before, uids):
        change = _change_on_grid(before.board, change.by, whole=change.whole)
        if not change.keeps_cells:
            return []
    return edge_losses(before, after, uids, change.by)


def _about_centre(scenario: Content, uids: Collection[int], scale: Point, turn: float) -> Change | None:
    board, things = scenario.board, scenario.among(uids)
    bounds = picking.extent(scenario, things)
    if bounds is None:
        return None
    whole = _is_everything(scenario, uids) or _spans_the_board(scenario, uids, bounds)
    if whole and scenario.game and scenario.game.units:
        raise InputError(_("End the game first: its moves and jumps would not turn with the map."))
    west, north, east, south = (0, 0, board.width, board.height) if whole else bounds
    middle = (west + east) / 2, (north + south) / 2
    if math.prod(scale) < 0 and (holds_in(scenario, things) or _is_everything(scenario, uids)):
        middle = board.cells.mirror_near(middle)
    return Change(board, board, Transform(middle, scale, turn), whole=whole and not turn % 180)


def align(scenario: C, uids: Collection[int], axis: int, share: float) -> C:
    """Line things up with each other, or one thing with the board, by moving them along x (axis 0) or y (axis 1).

    `share` is 0 for the west or north edges, ½ for the middles, and 1 for the east or south edges.
    """
    grid = scenario.board.cells
    whole = (
        picking.extent(scenario, scenario.among(uids))
        if len(uids) > 1
        else (0, 0, scenario.board.width, scenario.board.height)
    )

    def aligned(thing: Entity) -> list[Entity]:
        own = picking.extent(scenario, [thing])
        if own is None or whole is None:
            return [thing]
        gap = (whole[axis] - own[axis]) * (1 - share) + (whole[axis + 2] - own[axis + 2]) * share
        if grid.on_mat and hold_of(thing, grid):
            gap = round(gap / grid.period[axis]) * grid.period[axis]
        return [thing.moved((0, gap) if axis else (gap, 0))]

    return edits.substitute(scenario, uids, aligned)
