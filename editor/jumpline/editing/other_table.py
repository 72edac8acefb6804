"""Moving a scenario to a table of another size, by cropping or extending it, or by squeezing or stretching it."""

import math
from dataclasses import dataclass, replace
from typing import Generic, NamedTuple, Self

import numpy as np
import shapely

from jumpline.editing import edits
from jumpline.editing.edge_reach import carried_to_the_edges
from jumpline.editing.grid_changes import refuse_in_a_game, what_keeps_to_the_grid, without_origin
from jumpline.editing.losses import naming, shrunken_terrain
from jumpline.editing.other_board import points_of, put_in_tray
from jumpline.editing.reframing import reframe, resized
from jumpline.editing.regridding import Change, carry
from jumpline.i18n import _
from jumpline.model.board import Board
from jumpline.model.content import C, Content
from jumpline.model.crossings import WAYS, drawn_as, is_water
from jumpline.model.entities import Entity, Entry, Layer, Objective, Shape, Unit
from jumpline.model.entities.base import E, Place
from jumpline.model.geometry import Bounds, Point, Polyline, bounds_round, shifted
from jumpline.model.grid_holds import hold_of
from jumpline.model.measures import rounded_percent
from jumpline.model.played import played
from jumpline.model.sizes import Sizes
from jumpline.model.transform import Transform
from jumpline.model.view import View

Edges = tuple[float, float, float, float]  # north, east, south and west
_BUILT = ("building", "bunker", "ruin")
_SPANS = ("bridge", "ford", "causeway")


@dataclass(frozen=True)
class TablePlan:
    """Another table, in game metres, and how the map gets onto it."""

    size: Point
    corner: Point = (0.0, 0.0)  # in cropping, where its north-west corner lies on the old board
    squeezes: bool = False
    keeps_sizes: bool = True  # in squeezing: of buildings, and the widths of paths

    def edges(self, board: Board) -> Edges:
        """What cropping adds at each edge. A negative amount is taken away."""
        west, north = shifted((0, 0), (-self.corner[0], -self.corner[1]))
        east, south = shifted(self.size, (-board.width - west, -board.height - north))
        return north, east, south, west

    def at(self, board: Board, corner: Point) -> Self:
        """The plan with its corner as near to a point as leaves everything in its cell."""
        x, y = (round(each / step) * step for each, step in zip(corner, board.cells.period, strict=True))
        return replace(self, corner=shifted((x, y), (0, 0)))

    def centred(self, board: Board) -> Self:
        return self.at(board, ((board.width - self.size[0]) / 2, (board.height - self.size[1]) / 2))

    def with_edge(self, board: Board, edge: int, amount: float) -> Self:
        """The plan with so much added at one of its `edges`, rounded to whole cells, and to one step at least."""
        (across, down), (far_across, far_down) = board.cells.period, board.cells.pitch
        step = (down, far_across, far_down, across)[edge]
        edges = list(self.edges(board))
        edges[edge] = math.copysign(max(round(abs(amount) / step), 1) * step, amount) if amount else 0
        north, east, south, west = edges
        size = shifted((board.width, board.height), (west + east, north + south))
        return replace(self, size=size, corner=shifted((0, 0), (-west, -north)))


class Moved(NamedTuple, Generic[C]):
    scenario: C
    notes: list[str]  # what the user should know of it


def move_to_table(scenario: C, plan: TablePlan) -> Moved[C]:
    """Put a scenario on another table. Raises InputError if there can be no such board."""
    if plan.squeezes:
        return _squeeze(scenario, plan)
    plan = plan.at(scenario.board, plan.corner)
    after = _with_ways_and_water_carried_on(scenario, reframe(scenario, plan.size, plan.corner), plan)
    return _tidy_edges(scenario, after, plan.corner)


def _with_ways_and_water_carried_on(before: Content, after: C, plan: TablePlan) -> C:
    """Carry the roads, rivers and sea that ran off an edge across what is added there."""
    if max(plan.edges(before.board)) <= 0:
        return after
    types = {id for id, kind in before.types.items() if is_water(kind) or drawn_as(kind) in WAYS}
    old, by = {each.uid: each for each in before.terrain if each.type in types}, (-plan.corner[0], -plan.corner[1])
    return edits.substitute(
        after, old, lambda new: carried_to_the_edges(old[new.uid], new, by, before.board, after.board)
    )


def _tidy_edges(before: Content, after: C, corner: Point) -> Moved[C]:
    """Bring entries to the new edges, and deal with what has fallen outside them."""
    board, old = after.board, {each.uid: each for each in before.entries}
    after = edits.substitute(after, old, lambda entry: [_entry_on_edge(old[entry.uid], entry, before.board, board)])
    was_outside = {each.uid for each in _outside(before)}
    fallen = [each for each in _outside(after) if each.uid not in was_outside]
    if after.game:
        stay = _("A game is in progress, so these stay where they are, off the table: {names}.")
        return Moved(after, naming(after, stay, fallen))
    units = [each for each in fallen if isinstance(each, Unit)]
    objectives = [each for each in fallen if isinstance(each, Objective)]
    gone = [each for each in fallen if not isinstance(each, Unit | Objective)]
    notes = [
        *naming(after, _("These go to the tray, to be placed again: {names}."), units),
        *naming(after, _("These objectives come in to the edge: {names}."), objectives),
        *naming(after, _("These fall outside, and are left out: {names}."), gone),
    ]
    after = edits.substitute(after, {each.uid for each in units}, lambda unit: [put_in_tray(unit, board)])
    after = edits.substitute(
        after,
        {each.uid for each in objectives},
        lambda each: [replace(each, at=board.centre_of(board.cell_at(each.at)))],
    )
    after = edits.remove(after, {each.uid for each in gone})
    lost_names = {
        each.uid
        for each in after.entities()
        if isinstance(each, Place) and each.name_at and not board.holds(each.name_at)
        if before.board.holds(shifted(each.name_at, corner))
    }
    return Moved(edits.substitute(after, lost_names, lambda each: [each.with_name_put(None)]), notes)


def _entry_on_edge(old: Entry, entry: Entry, old_board: Board, board: Board) -> Entry:
    """An entry keeps to the edge that it was on. One inside the board moves only if it would fall off."""
    point, inwards = old_board.nearest_edge(old.middle)
    if math.dist(point, old.middle) > old_board.cell / 2:
        if board.holds(entry.middle):
            return entry
        _point, inwards = board.nearest_edge(entry.middle)
    at, to = board.on_edge(entry.at, inwards), entry.to and board.on_edge(entry.to, inwards)
    return replace(entry, at=at, to=None if to == at else to, name_at=entry.name_at if at == entry.at else None)


def _outside(scenario: Content) -> list[Entity]:
    """The things that are off the board. A unit is if any of it is, as a game has it."""
    board, sizes = scenario.board, Sizes.of(scenario.board)
    table = shapely.box(0, 0, board.width, board.height).buffer(-min(board.cells.near, board.width / 9))
    shapely.prepare(table)

    def is_outside(thing: Entity) -> bool:
        if isinstance(thing, Unit):
            return not all(map(board.holds, points_of(thing))) or _is_in_a_part_cell(thing, board)
        if isinstance(thing, Entry):
            return False
        if at := thing.anchor() or getattr(thing, "at", None):
            return not board.holds(at)
        return not table.intersects(thing.footprint_on(sizes))

    things = (played(scenario.recast(View)) if scenario.game else scenario).on(Layer.GROUND, Layer.REGION, Layer.PIECE)
    return [thing for thing in things if is_outside(thing)]


def _is_in_a_part_cell(unit: Unit, board: Board) -> bool:
    """Whether it stands in the middle of a cell that the edge has put out of play."""
    if not (unit.at and hold_of(unit, board.cells)):
        return False
    return math.dist(unit.at, board.centre_of(board.cell_at(unit.at))) > board.cell / 2


def _squeeze(scenario: C, plan: TablePlan) -> Moved[C]:
    old, board = scenario.board, resized(scenario.board, plan.size)
    if board == old:
        return Moved(scenario, [])
    refuse_in_a_game(scenario)
    by = Transform(scale=(board.width / old.width, board.height / old.height))
    holds = what_keeps_to_the_grid(scenario)

    def squeezed(thing: Entity) -> Entity:
        if isinstance(thing, Unit):
            return _squeezed_unit(thing, by, board)
        if not isinstance(thing, Shape):
            return thing.transformed(by)
        if not plan.keeps_sizes:
            return thing.transformed(by._replace(widths=math.sqrt(math.prod(by.scale))))
        kind = scenario.types[thing.type]
        if thing.uid not in holds and (kind.look or kind.id) in _BUILT:
            return _kept_whole(thing, thing.bounds, by, board)
        if thing.uid not in holds and (kind.look or kind.id) in _SPANS:
            return _still_spanning(thing, by, board)
        return thing.transformed(by)

    after = carry(scenario, scenario.entities(), Change(old, board, by, whole=True), holds, squeezed)
    shares = {"across": rounded_percent(by.scale[0]), "down": rounded_percent(by.scale[1])}
    notes = [_("Distances become {across} of what they were across the table, and {down} down it.").format(**shares)]
    if holds:
        notes.append(_("What was on the grid is laid on the nearest cells."))
        notes += shrunken_terrain(scenario, after)
    if scenario.pictures and not math.isclose(*by.scale, rel_tol=0.01):
        notes.append(_("A traced picture keeps its proportions, so it no longer matches."))
    return Moved(without_origin(after), notes)


def _kept_whole(thing: E, bounds: Bounds, by: Transform, board: Board) -> E:
    """Move a thing to where its middle goes, but not so that it hangs further over an edge than squeezing would."""
    low, high = np.array(bounds).reshape(2, 2)
    least, most = by.polyline(Polyline([low, high])).array
    shift = (least + most - low - high) / 2
    shift = np.maximum(
        np.minimum(shift, np.maximum(most, (board.width, board.height)) - high), np.minimum(least, 0) - low
    )
    x, y = shift.round(3).tolist()
    return thing.moved((x, y))


def _squeezed_unit(unit: Unit, by: Transform, board: Board) -> Unit:
    """Bases do not shrink, so a squad that stands together keeps its ranks. A picket is squeezed with the ground."""
    if unit.figures and not unit.jump:
        west, north, east, south = bounds = bounds_round(unit.figures, 0)
        if max(east - west, south - north) < min(board.width, board.height) / 8:
            return _kept_whole(unit, bounds, by, board)
    return unit.transformed(by)


def _still_spanning(span: Shape, by: Transform, board: Board) -> Shape:
    """A river keeps its width, so what crosses it turns with its road but grows no shorter."""
    if not span.path:
        return _kept_whole(span, span.bounds, by, board)
    new = span.transformed(by)
    ratio = math.dist(span.path[0], span.path[-1]) / (math.dist(new.path[0], new.path[-1]) or math.inf)
    x, y = ((new.path.array[0] + new.path.array[-1]) / 2).tolist()
    keeps_length = ratio > (0 if span.piece else 1)  # a model bridge grows no longer either
    return new.transformed(Transform((x, y), (ratio, ratio))) if keeps_length else new
