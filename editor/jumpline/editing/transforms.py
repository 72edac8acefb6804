"""Turning, resizing, flipping and aligning things, and resizing the board."""

from collections.abc import Collection
from dataclasses import replace

from jumpline.editing import edits, picking
from jumpline.formats.maps.projection import Window
from jumpline.i18n import _
from jumpline.model import limits
from jumpline.model.content import C
from jumpline.model.entities import Entity
from jumpline.model.geometry import DIGITS, Point, shifted
from jumpline.model.transform import Transform
from jumpline.problems import InputError


def transform(scenario: C, uids: Collection[int], by: Transform) -> C:
    return edits.substitute(scenario, uids, lambda thing: [thing.transformed(by)])


def transform_about_centre(scenario: C, uids: Collection[int], scale: Point = (1, 1), turn: float = 0) -> C:
    """Scale and turn things about the middle of them all."""
    bounds = picking.extent(scenario, scenario.among(uids))
    if bounds is None:
        return scenario
    west, north, east, south = bounds
    return transform(scenario, uids, Transform(((west + east) / 2, (north + south) / 2), scale, turn))


def align(scenario: C, uids: Collection[int], axis: int, share: float) -> C:
    """Line things up with each other, or one thing with the board, by moving them along x (axis 0) or y (axis 1).

    `share` is 0 for the west or north edges, ½ for the middles, and 1 for the east or south edges.
    """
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
        return [thing.moved((0, gap) if axis else (gap, 0))]

    return edits.substitute(scenario, uids, aligned)


def grow_board(scenario: C, north: float, east: float, south: float, west: float) -> C:
    """Add metres at each edge, or with negative amounts take them off. What ends up beyond the edge is kept."""
    width, height = shifted((scenario.board.width, scenario.board.height), (west + east, north + south))
    if not 0.001 <= min(width, height) <= max(width, height) <= limits.METRES:
        raise InputError(_("The board cannot be that size."))
    by = (west, north)

    grown = edits.move(scenario, {thing.uid for thing in scenario.entities()}, by)
    origin = scenario.origin
    if origin:  # it names the board's centre, which is now another place on the Earth
        old = Window(*origin, scenario.board.width, scenario.board.height)
        origin = old.origin_at((width / 2 - west, height / 2 - north))
    game = scenario.game and scenario.game.moved(by)
    return replace(grown, board=replace(scenario.board, width=width, height=height), game=game, origin=origin)


def rescale_ground(scenario: C, scale: float) -> C:
    """Another ground scale on the same table: everything keeps its size and place there, so every distance changes."""
    if scenario.game:
        raise InputError(_("End the game first: its positions are in metres."))
    board, ratio = scenario.board, scale / scenario.board.scale
    width, height, cell = (round(each * ratio, DIGITS) for each in (board.width, board.height, board.cell))
    scaled = transform(
        scenario, {thing.uid for thing in scenario.entities()}, Transform(scale=(ratio, ratio), widths=ratio)
    )
    return replace(scaled, board=replace(board, width=width, height=height, cell=cell, scale=scale), origin=None)
