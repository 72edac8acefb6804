"""Carrying things through a change so that whatever was on the grid is on it afterwards."""

import math
from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import shapely
from shapely import affinity

from jumpline.editing import edits
from jumpline.editing.bridges import with_crossings_followed
from jumpline.editing.hex_paths import along_hexes, carry_off_the_board, middles_of, path_on_side
from jumpline.editing.outlines import pieces
from jumpline.model import limits
from jumpline.model.board import Board
from jumpline.model.content import C, Content
from jumpline.model.entities import Area, Entity, Entry, Shape, Unit
from jumpline.model.geometry import (
    DIGITS,
    Flags,
    Floats,
    Geometry,
    Point,
    Polyline,
    ahead,
    polygons_in,
    rings_of,
    square_round,
)
from jumpline.model.grid_holds import Hold, hold_of, place_of
from jumpline.model.grids import Course, Grid
from jumpline.model.ground import Terrain, terrain_of
from jumpline.model.transform import Transform
from jumpline.model.viewpoints import with_viewpoints_moved

_ASIDE = np.array([3e-4, 7e-4])  # of a cell, so that a centre on the border of two shapes falls in only one
_SEARCH = 3  # cells, within which a stand looks for room and a bridge for its river


@dataclass(frozen=True)
class Change:
    """A transform from one board to another, which may be the same."""

    old: Board
    new: Board
    by: Transform = Transform()
    whole: bool = False  # it takes the whole map, so terrain that met an edge goes on meeting it
    lays_afresh: bool = False  # the things are not on the old board's cells, whatever their holds say

    @property
    def keeps_cells(self) -> bool:
        """Whether it takes every cell to a cell."""
        old, new = self.old.cells, self.new.cells
        outlines = (self.by.polyline(Polyline(each)).array for each in old.outlines([(0, 0), (9, 9)]))
        same_size = math.isclose(old.size * abs(self.by.scale[0]), new.size, rel_tol=1e-4)
        return same_size and not self.lays_afresh and all(new.are_sides(each).all() for each in outlines)


def holds_in(scenario: Content, things: Iterable[Entity]) -> dict[int, Hold]:
    """How each of these things keeps to the grid, by uid, for those that do."""
    return {thing.uid: hold for thing in things if (hold := hold_of(thing, scenario.board.cells))}


def carry(
    scenario: C,
    things: Iterable[Entity],
    change: Change,
    holds: Mapping[int, Hold],
    move: Callable[[Entity], Entity] | None = None,
) -> C:
    """Put the scenario on the new board, with these things transformed, and those with a hold laid on its grid.

    `move` stands in for the transform where some things are to keep their size.
    """
    before = {thing.uid: thing for thing in things}
    keeps_cells = change.keeps_cells
    moved = edits.substitute(scenario, before, lambda old: [move(old) if move else old.transformed(change.by)])
    moved = replace(moved, board=change.new)
    if change.whole or all(thing.uid in before for thing in scenario.entities()):
        moved = with_viewpoints_moved(moved, change.by)

    ends = [each.path[end] for each in moved.terrain if holds.get(each.uid) == "centres" for end in (0, -1)]

    def laid(new: Entity) -> list[Any]:
        old, hold = before[new.uid], holds.get(new.uid)
        if isinstance(old, Entry) and isinstance(new, Entry):
            return [_entry_on_edge(old, new, change)]
        if not (isinstance(old, Area) and isinstance(new, Area)):
            return [new]
        if hold == "cells" and change.new.cells.on_mat and (change.whole or not keeps_cells):
            is_sea = isinstance(new, Shape) and scenario.types[new.type].water == "deep"
            return [new] if keeps_cells and not is_sea else _laid_on_cells(new, change, keeps_cells=keeps_cells)
        if not (isinstance(old, Shape) and isinstance(new, Shape) and old.path):
            return [new]
        course: Course = hold if hold in ("centres", "sides") and hold in change.new.cells.courses else "free"
        path = new.path if keeps_cells or course == "free" else _laid_along(new.path, change.new.cells, course, ends)
        return [replace(new, path=_led_to_edges(old.path, path, course, change))]

    after = edits.substitute(moved, before, laid)
    if change.new.cells.on_mat and not keeps_cells:
        after = _with_spans_on_their_sides(scenario, with_crossings_followed(moved, after, locked=holds), holds, change)
    return _with_pieces_in_cells(scenario, after, holds, change)


def _depth(board: Board, at: Point) -> float:
    """How far a point is inside the board's edge."""
    return min(at[0], at[1], board.width - at[0], board.height - at[1])


def _entry_on_edge(old: Entry, new: Entry, change: Change) -> Entry:
    """An entry that was on an edge, and is left near one, goes onto it."""
    board = change.new
    if abs(_depth(change.old, old.middle)) > change.old.cells.near or abs(_depth(board, new.middle)) > 2 * board.cell:
        return new
    _point, inwards = board.nearest_edge(new.middle)
    return replace(new, at=board.on_edge(new.at, inwards), to=new.to and board.on_edge(new.to, inwards))


def _laid_on_cells(area: Area, change: Change, *, keeps_cells: bool) -> list[Any]:
    """The area as the whole cells whose centres it covers. None of it vanishes: a speck takes one cell."""
    nearest_edge = min(_depth(change.new, area.bounds[:2]), _depth(change.new, area.bounds[2:]))
    if keeps_cells and nearest_edge > 3 * change.new.cell:
        return [area]
    grid, corner = change.new.cells.spread_over(area.bounds)
    if math.prod(grid.shape) > 2 * limits.CELLS or area.geometry.is_empty:
        return [area]
    cells = np.stack(grid.cells_in((0, 0, grid.width, grid.height)), 1)
    centres = np.stack(grid.centres(*cells.T), 1) + corner
    covered = area.holds(*(centres + _ASIDE * grid.size).T)
    if keeps_cells:
        inside = covered | _cut_off_by(area, centres, change)
    else:
        inside = _covered_to_the_edges(area, centres, covered, change) if change.whole else covered
    if keeps_cells and (inside == covered).all():
        return [area]
    if not inside.any():
        inside[np.hypot(*(centres - area.geometry.representative_point().coords[0]).T).argmin()] = True

    def ground() -> Geometry:
        return affinity.translate(grid.area(*cells[inside].T), *corner)

    if isinstance(area, Shape):
        return [*pieces(area, ground())]
    if len(polygons_in(ground())) > 1:  # units refer to a zone, so it must stay in one piece
        inside |= shapely.intersects(area.geometry, shapely.polygons(grid.outlines(cells) + corner))
    outline, holes = rings_of(max(polygons_in(ground()), key=lambda each: each.area))
    return [replace(area, outline=outline, holes=holes)]


def _cut_off_by(sea: Area, centres: Floats, change: Change) -> Flags:
    """Which cells have come into play from beyond the edge with only this sea beside them, and so are no land."""

    def in_play(points: Floats, grid: Grid) -> Flags:
        return np.hypot(*(np.stack(grid.centres(*grid.cells_at(*points.T)), 1) - points).T) < grid.near

    def was_in_play(points: Floats) -> Flags:
        return in_play(change.by.undone(points), change.old.cells)

    grid = change.new.cells
    beside = [centres + ahead((0, 0), heading, grid.size) for heading in grid.headings]
    known, wet = np.array([was_in_play(each) for each in beside]), np.array([sea.holds(*each.T) for each in beside])
    return in_play(centres, grid) & ~was_in_play(centres) & known.any(axis=0) & (wet | ~known).all(axis=0)


def _covered_to_the_edges(area: Area, centres: Floats, covered: Flags, change: Change) -> Flags:
    """A cell in play takes after the nearest that was in play, so that no strip of land opens behind a sea."""

    def nearest_in_play(grid: Grid, points: Floats) -> Floats:
        return np.stack(grid.centres(*grid.cells_at(*points.T)), 1)

    grid = change.new.cells
    in_play = np.hypot(*(nearest_in_play(grid, centres) - centres).T) < grid.near
    sources = nearest_in_play(change.old.cells, change.by.undone(centres + _ASIDE * grid.size))
    return np.where(in_play, area.holds(*change.by.polyline(Polyline(sources)).array.T), covered)


def _laid_along(path: Polyline, grid: Grid, course: Course, junctions: list[Point]) -> Polyline:
    laid = along_hexes(grid, path, course)
    if len(laid) > 1:
        return _without_hairpins(laid, grid, junctions) if course == "centres" else laid
    way = path.array[1] - path.array[0]
    x, y = (laid.array[0] + way * 2 * grid.size / max(np.hypot(*way), grid.near)).tolist()
    longer = along_hexes(grid, [laid[0], (x, y)], course)
    return Polyline(longer.array[:2]) if len(longer) > 1 else path


def _without_hairpins(path: Polyline, grid: Grid, junctions: list[Point]) -> Polyline:
    """Leave out each hex between two that are neighbours, unless another path ends in it."""
    stops: list[Point] = []
    reach = math.hypot(*grid.corners[0])
    for stop in path:
        while len(stops) > 1 and grid.near < math.dist(stops[-2], stop) < grid.size + grid.near:
            if any(math.dist(stops[-1], each) < reach for each in junctions):
                break
            stops.pop()
        stops.append(stop)
    return Polyline(stops)


def _led_to_edges(old: Polyline, path: Polyline, course: Course, change: Change) -> Polyline:
    """The path with no gap left, for troops to slip through, at an end that met the edge."""
    board, grid = change.new, change.new.cells
    for _end in range(2):
        old, path = Polyline(old.array[::-1]), Polyline(path.array[::-1])
        is_short = grid.near < _depth(board, path[-1]) < 1.5 * grid.size
        met_edge = _depth(change.old, old[-1]) <= change.old.cells.near or (
            change.whole
            and course == "centres"
            and len(old) > 2
            and _depth(change.old, old[-1]) < change.old.cell / 2.1
        )  # a road that ends in a hex which the edge cuts is seen to reach the edge
        if is_short and met_edge and (change.whole or course != "free"):
            edge, _inwards = board.nearest_edge(path[-1])
            if course == "free":
                path = Polyline([*path, edge])
            else:
                on = along_hexes(grid, [path[-2], path[-1], carry_off_the_board(grid, edge, course, grid.size)], course)
                path = Polyline([*path.array[:-2], *on.array]) if len(on) > 1 else path
    return path


def _with_spans_on_their_sides(before: Content, after: C, holds: Mapping[int, Hold], change: Change) -> C:
    """Put each bridge or ford of one hexside back on its river, and where a road crosses if one did."""

    def middles(scenario: Content, hold: Hold, spans: set[int]) -> Floats:
        paths = [each.path for each in scenario.terrain if holds.get(each.uid) == hold and each.uid not in spans]
        return np.vstack(
            [np.zeros((0, 2, 2)), *(np.stack([middles_of(p), np.diff(p.array, axis=0)], 1) for p in paths)]
        )

    def meet(these: Floats, those: Floats, grid: Grid) -> Any:
        return (np.linalg.norm(these[:, None] - those[None, :, 0], axis=2) < 3 * grid.near).any(axis=1)

    spans = {each.uid for each in before.terrain if len(each.path) == 2 and each.uid in holds}
    old_sides, old_roads = middles(before, "sides", spans), middles(before, "centres", spans)
    sides, grid = middles(after, "sides", spans), change.new.cells
    has_road = meet(sides[:, 0], middles(after, "centres", spans), grid)
    for span in (each for each in before.terrain if each.uid in spans):
        was = middles_of(span.path)
        if len(sides) and meet(was, old_sides, change.old.cells).all():
            distances = np.hypot(*(sides[:, 0] - change.by.polyline(Polyline(was)).array).T)
            if meet(was, old_roads, change.old.cells).all():
                distances -= has_road * _SEARCH * grid.size
            middle, way = sides[distances.argmin()]
            after = edits.update(
                after, span.uid, path=path_on_side(grid, middle, way, across=holds[span.uid] != "sides")
            )
    return after


def would_lose_its_ground(ground: Terrain, at: Point, holds: Container[int]) -> bool:
    """Whether a piece is on freely drawn terrain, such as a road or a bridge, that misses the middle of its cell."""
    board = ground.board
    here, there = ground.layer_at(at), ground.layer_at(board.centre_of(board.cell_at(at)))
    is_on_a_free_shape = here > 0 and ground.shapes[here - 1].uid not in holds
    return is_on_a_free_shape and bool(ground.passable[here]) and ground.types[here] != ground.types[there]


def middle_if_passable(ground: Terrain, at: Point) -> Point:
    """The middle of a point's cell, or the point itself if only that can be stood on."""
    middle = ground.board.centre_of(ground.board.cell_at(at))
    return at if ground.passable[ground.layer_at(at)] and not ground.passable[ground.layer_at(middle)] else middle


def _with_pieces_in_cells(before: Content, after: C, holds: Mapping[int, Hold], change: Change) -> C:
    """Put pieces in the middles of cells. Stands that were apart stay apart.

    None goes into water that it was not in, or off the freely drawn terrain that it was on.
    """
    grid, old_grid = change.new.cells, change.old.cells
    uids = [uid for uid, hold in holds.items() if hold == "middle"]
    was = {thing.uid: at for thing in before.among(uids) if (at := place_of(thing))}
    now = [(thing, at) for thing in after.among(uids) if (at := place_of(thing))]
    old_ground, ground = terrain_of(before), terrain_of(after)
    taken: dict[Point, Point] = {}  # each centre that has a stand, and the centre that it came from
    places: dict[int, Point] = {}

    def off_centre(at: Point) -> float:
        return math.dist(at, change.new.centre_of(grid.cell_at(at)))

    staying = {
        thing.uid
        for thing, at in now
        if change.whole
        and off_centre(at) > grid.near
        and change.new.holds(at)
        and would_lose_its_ground(ground, at, holds)
    }
    for thing, at in sorted(now, key=lambda each: (each[0].uid not in staying, off_centre(each[1]))):
        if not change.old.holds(was[thing.uid]) or _depth(change.new, at) < -1.5 * grid.size:
            places[thing.uid] = grid.nearest_centre(at)
            continue
        middle, source = change.new.centre_of(grid.cell_at(at)), old_grid.nearest_centre(was[thing.uid])
        is_stand = isinstance(thing, Unit)
        keeps_dry = old_ground.passable[old_ground.layer_at(was[thing.uid])] and off_centre(at) > grid.near
        if thing.uid in staying:
            places[thing.uid] = at
        elif is_stand or (keeps_dry and not ground.passable[ground.layer_at(at)]):
            cells = np.stack(grid.centres(*grid.cells_in(square_round(at, _SEARCH * grid.size))), 1).round(DIGITS)
            cells = cells[np.hypot(*(cells - at).T).argsort(kind="stable")]
            if keeps_dry:
                cells = cells[ground.passable[ground.layers_at(*cells.T)]]
            free = (each for each in Polyline(cells) if not is_stand or taken.get(each, source) == source)
            places[thing.uid] = next(free, middle_if_passable(ground, at))
        else:
            places[thing.uid] = middle_if_passable(ground, at) if keeps_dry else middle
        if is_stand:
            taken[middle if thing.uid in staying else places[thing.uid]] = source
    return edits.substitute(after, places, lambda thing: [replace(thing, at=places[thing.uid])])
