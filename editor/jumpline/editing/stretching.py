"""The points that a box takes from things that it only partly covers, and stretching those things by them."""

from __future__ import annotations

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import shapely

from jumpline.editing import edits
from jumpline.editing.edge_reach import carried_to_the_edges, depths
from jumpline.editing.hex_paths import along_hexes
from jumpline.model.board import Board
from jumpline.model.content import C, Content
from jumpline.model.crossings import SPANS, drawn_as
from jumpline.model.entities import Entity, Layer, Lettered, Shape, Unit
from jumpline.model.geometry import DIGITS, Bounds, Flags, Floats, Point, Polyline, bearing, shifted
from jumpline.model.grids import Course, Grid

_RIGID = (*SPANS, "building", "bunker", "ruin")  # looks that no box pulls out of shape
_LARGE = 0.2  # of the board


@dataclass(frozen=True, eq=False)
class TakenPoints:
    """Points of things that are not themselves selected.

    They are kept for each version of a thing that they were moved through, so that Undo finds them again.
    """

    versions: Mapping[tuple[int, tuple[Polyline, ...]], Floats]
    stretch: bool = True  # whether they go with the selection

    def on(self, scenario: Content) -> dict[int, Floats]:
        """The points in this version of the scenario, by their thing's uid."""
        keys = ((thing.uid, thing.polylines) for thing in scenario.among(uid for uid, _lines in self.versions))
        return {key[0]: self.versions[key] for key in keys if key in self.versions}

    def moved(self, points: Mapping[int, Floats], before: Content, by: Point, after: Content) -> TakenPoints:
        """The same points once a move has made the scenario `after`, and those that it added to reach the edge."""
        versions, board = dict(self.versions), after.board
        old = {thing.uid: _points_of(thing) for thing in before.among(points)}
        for thing in after.among(points):
            own = _points_of(thing)
            stayed = old[thing.uid][~_among(old[thing.uid], points[thing.uid])]
            is_added = ~_among(own, stayed) & (depths(own, board).min(1) <= board.cells.tolerance)
            is_moved = _among(own, (points[thing.uid] + by).round(DIGITS))
            versions[thing.uid, thing.polylines] = own[is_moved | is_added]
        return replace(self, versions=versions)


def _points_of(thing: Entity) -> Floats:
    return np.vstack([polyline.array for polyline in thing.polylines])


def _among(points: Floats, others: Floats) -> Flags:
    return np.isin(points @ (1, 1j), others @ (1, 1j))


def _rigid_types(scenario: Content) -> set[str]:
    return {id for id, kind in scenario.types.items() if drawn_as(kind) in _RIGID}


def take_points(
    scenario: Content, box: Bounds, whole: Collection[int], earlier: Mapping[int, Floats]
) -> TakenPoints | None:
    """Take the points in a box, and any `earlier` ones, of all but the things that are selected `whole`."""
    versions = {}
    rigid = _rigid_types(scenario)
    for thing in scenario.on(Layer.GROUND, Layer.REGION, Layer.PIECE):
        if thing.uid in whole or not thing.polylines:
            continue
        points = _points_of(thing)
        inside = ((points >= box[:2]) & (points <= box[2:])).all(1)
        if thing.uid in earlier:
            inside |= _among(points, earlier[thing.uid])
        if inside.all() if isinstance(thing, Shape) and thing.type in rigid else inside.any():
            versions[thing.uid, thing.polylines] = points[inside]
    if not versions:
        return None
    return TakenPoints(versions, bool(earlier) or _is_meant_to_stretch(scenario.board, box, scenario.among(whole)))


def _is_meant_to_stretch(board: Board, box: Bounds, whole: Sequence[Entity]) -> bool:
    """Whether a box is round a part of the map, and not round some things that stand on it."""
    west, north, east, south = box
    edges_reached = sum((west <= 0, north <= 0, east >= board.width, south >= board.height))
    if not whole or edges_reached >= 3:
        return True
    if not any(isinstance(each, Shape) for each in whole):
        return False
    table = shapely.box(0, 0, board.width, board.height)
    is_large = (shapely.box(*box) & table).area >= _LARGE * table.area
    return is_large or not any(isinstance(each, Unit) for each in whole)


def is_held_at(thing: Entity, taken: Floats, at: Point) -> bool:
    """Whether a place belongs to the part of a thing that is taken: the nearest of its points is."""
    points = _points_of(thing)
    return bool(_among(points, taken)[np.hypot(*(points - at).T).argmin()])


def stretch(scenario: C, whole: Collection[int], points: Mapping[int, Floats], by: Point) -> C:
    """Move a part of the map: some things `whole`, and some points of others, by their uids.

    What kept to the hexes is filled in along them, and terrain that ran off the board still does.
    """
    board, grid, rigid = scenario.board, scenario.board.cells, _rigid_types(scenario)
    old = {each.uid: each for each in scenario.among({*whole, *points}) if isinstance(each, Shape)}

    def carried(shape: Shape) -> list[Shape]:
        return [shape] if shape.type in rigid else carried_to_the_edges(old[shape.uid], shape, by, board, board)

    def stretched(thing: Entity) -> list[Entity]:
        taken = points[thing.uid]
        new = thing.with_polylines([_stretched(thing, each, taken, by, grid) for each in thing.polylines])
        if isinstance(new, Lettered) and (name_at := new.name_put()) and is_held_at(thing, taken, name_at):
            new = new.with_name_put(shifted(name_at, by))
        return [new]

    if not any(by):
        return scenario
    return edits.substitute(edits.substitute(edits.move(scenario, whole, by), points, stretched), old, carried)


def _stretched(thing: Entity, polyline: Polyline, taken: Floats, by: Point, grid: Grid) -> Polyline:
    points, moves = polyline.array, _among(polyline.array, taken)
    moved = Polyline(np.where(moves[:, None], (points + by).round(DIGITS), points))
    if not grid.on_mat or math.dist(by, grid.whole_steps(by)) > grid.size / 100:
        return moved
    stops = list(moved)
    seams = np.flatnonzero(moves[:-1] != moves[1:] if thing.is_path else moves != np.roll(moves, -1)).tolist()
    is_filled = False
    for seam in reversed(seams):
        following = (seam + 1) % len(points)
        if course := _course_between(grid, Polyline(points[[seam, following]])):
            stops[seam + 1 : seam + 1] = list(along_hexes(grid, [moved[seam], moved[following]], course))[1:-1]
            is_filled = True
    if not is_filled:
        return moved
    was_simple = thing.is_path and len(set(polyline)) == len(polyline)
    stops = _without_detours(stops, grid.size / 100, loops=was_simple)
    return Polyline(stops) if len(stops) >= (2 if thing.is_path else 3) else moved


def _course_between(grid: Grid, stretch: Polyline) -> Course | None:
    """How a stretch keeps to the hexes, if it does."""
    if grid.sides_along(stretch):
        return "sides"
    start, end = stretch
    on_centres = all(math.dist(each, grid.nearest_centre(each)) < grid.size / 100 for each in (start, end))
    return "centres" if on_centres and round(bearing(start, end)) % 360 in grid.headings else None


def _without_detours(stops: list[Point], near: float, *, loops: bool) -> list[Point]:
    """Cut out where a line turns straight back and, with `loops`, wherever it comes to a stop again."""
    kept: list[Point] = []
    for stop in stops:
        first = 0 if loops else max(len(kept) - 2, 0)
        again = next((n for n in range(first, len(kept)) if math.dist(kept[n], stop) < near), len(kept))
        kept[again:] = [stop]
    return kept
