"""Changing the grid or the scale under a map, and fitting a map to its grid."""

import math
from collections import Counter
from dataclasses import replace

import numpy as np

from jumpline.editing import edits
from jumpline.editing.reframing import reframe
from jumpline.editing.regridding import Change, carry, holds_in, middle_if_passable, would_lose_its_ground
from jumpline.i18n import _
from jumpline.model.board import Board
from jumpline.model.content import C, Content
from jumpline.model.entities import Entity, Objective, Unit
from jumpline.model.game import UnitInPlay
from jumpline.model.geometry import DIGITS, Point
from jumpline.model.grid_holds import Hold, Stray, hold_of, place_of, strays
from jumpline.model.ground import terrain_of
from jumpline.model.transform import Transform
from jumpline.model.viewpoints import with_viewpoints_moved
from jumpline.problems import InputError


def refuse_in_a_game(scenario: Content) -> None:
    """Raise InputError if a game would have to change its distances."""
    if scenario.game:
        raise InputError(_("End the game first: its positions are in metres."))


def without_origin(scenario: C) -> C:
    """The scenario as one that no longer lies true on the Earth. Its north stays."""
    if not scenario.origin:
        return scenario
    return replace(scenario, origin=None, board=replace(scenario.board, north=scenario.north or None))


def _magnify(scenario: C, cell: float, *, stands_too: bool) -> C:
    """Make the map and its cells larger or smaller together."""
    refuse_in_a_game(scenario)
    board = scenario.board.magnified_to(cell)
    ratio = board.cell / scenario.board.cell
    by = Transform(scale=(ratio, ratio), widths=ratio, digits=DIGITS)

    def magnified(thing: Entity) -> list[Entity]:
        return [thing.transformed(by if stands_too or not isinstance(thing, Unit) else by._replace(widths=1))]

    scaled = edits.substitute(scenario, {thing.uid for thing in scenario.entities()}, magnified)
    return without_origin(replace(with_viewpoints_moved(scaled, by), board=board))


def rescale_ground(scenario: C, scale: float) -> C:
    """Another ground scale on the same table: everything keeps its size and place there, so every distance changes."""
    scaled = _magnify(scenario, scenario.board.cell * scale / scenario.board.scale, stands_too=True)
    return replace(scaled, board=replace(scaled.board, scale=scale))


def resize_cells(scenario: C, cell: float) -> C:
    """The same map, cell for cell, on cells of another size, and so on another table. Stands keep their size."""
    return _magnify(scenario, cell, stands_too=False)


def what_keeps_to_the_grid(scenario: Content) -> dict[int, Hold]:
    """The things that another grid would have to take over. Terrain keeps only to the cells of a mat."""
    things = (each for each in scenario.entities() if scenario.board.cells.on_mat or place_of(each))
    return holds_in(scenario, things)


def with_grid(scenario: C, board: Board) -> C:
    """The same table with another grid, and with whatever kept to the old one laid on the nearest cells of the new."""
    if fault := board.fault():
        raise InputError(fault)
    old = scenario.board
    holds = what_keeps_to_the_grid(scenario)
    after = carry(scenario, scenario.among(holds), Change(old, board, whole=True), holds)
    if not after.game:
        return after

    ground = terrain_of(after)

    def centred(at: Point | None) -> Point | None:
        if at and old.cells.are_centres(np.array([at])).all() and not would_lose_its_ground(ground, at, holds):
            return middle_if_passable(ground, at)
        return at

    def followed(state: UnitInPlay) -> UnitInPlay:
        return replace(state, at=centred(state.at), came_from=centred(state.came_from))

    return replace(after, game=replace(after.game, units=tuple(map(followed, after.game.units))))


def fit_to_grid(scenario: C) -> C:
    """Put terrain that is off its hexes back on them, and stands and objectives in the middles of their cells.

    A map that is off as a whole moves as a whole, so that what was drawn freely keeps its place in it.
    """
    board, found = scenario.board, strays(scenario)
    if found and _is_only_shifted(found[0], board):
        holds, held = _fellows_of(found[0], scenario), holds_in(scenario, scenario.entities())
        if len(holds) > len(held) and set(held.values()) <= {"middle"}:
            x, y = found[0].home.shift
            framed = reframe(scenario, (board.width, board.height), (-x, -y))
            moved = carry(scenario, scenario.entities(), Change(board, board, Transform(shift=(x, y))), holds)
            scenario = replace(moved, game=framed.game, origin=framed.origin)
            found = strays(scenario)
    done: set[int] = set()
    for stray in (each for each in found if each.area.uid not in done):
        holds = _fellows_of(stray, scenario)
        done |= set(holds)
        is_shifted = _is_only_shifted(stray, board)
        change = Change(board, board, stray.home) if is_shifted else Change(board, board, lays_afresh=True)
        scenario = carry(scenario, scenario.among(holds), change, holds)
    return _with_lone_pieces_centred(scenario)


def _is_only_shifted(stray: Stray, board: Board) -> bool:
    return stray.home.only_shifts and math.hypot(*stray.home.shift) > board.cells.near


def _fellows_of(stray: Stray, scenario: Content) -> dict[int, Hold]:
    """All that keeps to the same lost hexes as a stray."""
    grid = scenario.board.cells
    off = (thing for thing in scenario.entities() if not hold_of(thing, grid))
    holds = {thing.uid: hold for thing in off if (hold := hold_of(thing.transformed(stray.home), grid))}
    return holds | {stray.area.uid: stray.hold}


def _with_lone_pieces_centred(scenario: C) -> C:
    """Stands that share a cell were put side by side on purpose, and stay."""
    board, ground = scenario.board, terrain_of(scenario)
    stands = Counter(board.cell_at(unit.at) for unit in scenario.units if unit.at)
    places = {}
    pieces: list[Unit | Objective] = [*scenario.units, *scenario.objectives]
    for thing in pieces:
        if thing.at and board.holds(thing.at) and not hold_of(thing, board.cells):
            cell = board.cell_at(thing.at)
            centre = board.centre_of(cell)
            if not isinstance(thing, Unit):
                places[thing.uid] = middle_if_passable(ground, thing.at)
            elif stands[cell] == 1 and ground.passable[ground.layer_at(centre)]:
                places[thing.uid] = centre
    return edits.substitute(scenario, places, lambda thing: [replace(thing, at=places[thing.uid])])
