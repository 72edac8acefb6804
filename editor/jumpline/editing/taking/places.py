"""Where the things that are taken go on the board."""

from dataclasses import replace
from itertools import islice

import shapely

from jumpline.editing import edits, other_board, picking
from jumpline.editing.taking.notes import Notes
from jumpline.i18n import _, ngettext
from jumpline.model import measures
from jumpline.model.board import Board
from jumpline.model.content import LISTS, C, Content
from jumpline.model.entities import Entity, Unit
from jumpline.model.geometry import Bounds, Point, bounds_round
from jumpline.model.sizes import Sizes


def is_from_here(view: Content, part: Content) -> bool:
    """Whether a part was copied from this scenario, or from a version of it."""
    return part.name == view.name and other_board.is_same_board(part.board, view.board)


def lies_on_its_twin(view: Content, part: Content) -> bool:
    """Whether a part, left where it is, would hide things that are just like its own."""

    def is_covered(thing: Entity) -> bool:
        footprint = picking.footprint(view, other_board.rescale_thing(thing, part.board, view.board))
        return not footprint.is_empty and any(
            picking.footprint(view, each).equals_exact(footprint, 1e-6) for each in view.all_of(type(thing))
        )

    drawn = (thing for thing in part.entities() if not picking.footprint(part, thing).is_empty)
    return any(map(is_covered, islice(drawn, 5)))


def places_carry_over(view: Content, part: Content) -> bool:
    """Whether units had best keep their places, when the user is not looking at the map to see where they go."""
    return other_board.is_same_board(part.board, view.board) and not lies_on_its_twin(view, part)


def lay_on_board(part: C, board: Board, by: Point, notes: Notes, *, keeps_places: bool) -> C:
    """Give a part its size and place on our table, moved `by` so much, and further if that brings it onto the board.

    A unit that has no place on the board then goes to the tray.
    """
    source = part.board
    sizes = Sizes.of(source)
    strays = {unit.uid for unit in part.units if _is_off(unit, source, sizes)}
    placed = {unit.uid for unit in part.units if other_board.points_of(unit)}
    waiting = strays if keeps_places else placed
    part = edits.substitute(part, waiting, lambda unit: [other_board.put_in_tray(unit, board)])
    is_another_board = not other_board.is_same_board(source, board)
    # On its own board, terrain may hang over the edge as it did. Only units must stay on.
    bounds = _bounds_on_board(part) if is_another_board else _bounds_of_units(part)
    for name in LISTS.values():
        part = part.with_list(name, (other_board.rescale_thing(each, source, board) for each in getattr(part, name)))
    part = replace(part, board=board)
    if bounds:
        west, north, east, south = (each * board.scale / source.scale for each in bounds)
        by = _shift_onto(west, east, board.width, by[0]), _shift_onto(north, south, board.height, by[1])
        if max(east - west - board.width, south - north - board.height) > 0.01:
            size = measures.size_text(board, east - west, south - north)
            notes.add(_("It is larger than this table, so it is centred: {names}."), size)
    part = edits.move(part, {thing.uid for thing in part.entities()}, by)
    sizes = Sizes.of(board)
    fallen = {unit.uid for unit in part.units if _is_off(unit, board, sizes)}
    part = edits.substitute(part, fallen, lambda unit: [other_board.put_in_tray(unit, board)])
    off = (unit.title for unit in part.units if keeps_places and unit.uid in strays | fallen)
    notes.add(_("These would be off the board, so they wait in the tray: {names}."), *off)
    if count := sum(unit.uid not in placed or not keeps_places for unit in part.units):
        text = ngettext("{count} unit waits in the tray.", "{count} units wait in the tray.", count)
        notes.add("{names}", text.format(count=count))
    return _without_what_is_off(part, notes) if is_another_board else part


def _is_off(unit: Unit, board: Board, sizes: Sizes) -> bool:
    if unit.jump and not unit.positions:  # an aircraft may begin its run before it reaches the board
        return not (board.holds(unit.jump.start) or board.holds(unit.line_end(sizes)))
    return not all(map(board.holds, unit.positions))


def _bounds_of_units(part: Content) -> Bounds | None:
    points = [at for unit in part.units for at in other_board.points_of(unit) if part.board.holds(at)]
    return bounds_round(points, 0) if points else None


def _bounds_on_board(part: Content) -> Bounds | None:
    """The rectangle round as much of a part as lies on its own board."""
    bounds = picking.extent(part, list(part.entities()))
    if bounds is None:
        return None
    west, north, east, south = map(float, bounds)
    return max(west, 0), max(north, 0), min(east, part.board.width), min(south, part.board.height)


def _shift_onto(low: float, high: float, span: float, wanted: float) -> float:
    """The shift nearest to that `wanted` which puts a stretch within a span. One that is too long is centred."""
    if high - low > span:
        return round((span - low - high) / 2, 3)
    return round(min(max(wanted, -low), span - high), 6)


def _without_what_is_off(part: C, notes: Notes) -> C:
    """Leave out whatever lies wholly beyond the edge, where it could be neither seen nor used."""
    table = shapely.box(0, 0, part.board.width, part.board.height)
    footprints = ((thing, picking.footprint(part, thing)) for thing in part.entities() if not isinstance(thing, Unit))
    off = [thing for thing, ground in footprints if not (ground.is_empty or ground.intersects(table))]
    notes.add(_("These would be off the board, so they are left out: {names}."), *map(part.title_of, off))
    return edits.substitute(part, {thing.uid for thing in off}, lambda _thing: ())
