"""Barriers that units can cross on the grid, such as a thin river that falls between cell centres."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import shapely

from jumpline.model.entities import Shape
from jumpline.model.geometry import Geometry, bounds_round, polygons_in
from jumpline.model.grids import Cell
from jumpline.progress import Progress
from jumpline.rules.march.cells import CellGrid
from jumpline.rules.march.compass import steps_of

_MOST_STEPS_TRIED = 150  # for one barrier


class BarrierGap(NamedTuple):
    """A cell at which a barrier does not bar the way."""

    barrier: Shape
    cell: Cell
    opened_by: Shape | None  # a later shape that takes the barrier's cell without crossing it


def barrier_gaps(grid: CellGrid, progress: Progress) -> Iterator[BarrierGap]:
    """Finds where units can cross each barrier, giving at most one place for each."""
    terrain, board = grid.terrain, grid.board
    tree, claimed = shapely.STRtree([shape.geometry for shape in terrain.shapes]), set(np.unique(grid.layers).tolist())
    claimed.update(grid.side_layers.values())
    for layer, barrier in enumerate(terrain.shapes, 1):
        if terrain.passable[layer]:
            continue
        progress(layer / len(terrain.shapes))
        over = [
            terrain.shapes[index].geometry
            for index in tree.query(barrier.geometry)
            if index >= layer and terrain.passable[index + 1]
        ]
        showing = barrier.geometry.intersection(shapely.box(0, 0, board.width, board.height)).difference(
            shapely.union_all(over)
        )
        if not showing.area:
            continue
        if gap := _crossing(grid, layer, showing):
            yield gap
        elif layer not in claimed and showing.length > 3 * board.cell:
            inside = showing.representative_point()
            cell = board.cell_at((inside.x, inside.y))
            if np.isfinite(grid.costs[cell[1], cell[0]]):
                yield BarrierGap(barrier, cell, None)


def _crossing(grid: CellGrid, layer: int, showing: Geometry) -> BarrierGap | None:
    """A step that the grid allows from one side of a barrier to the other, with no way over or round it nearby."""
    board, terrain = grid.board, grid.terrain
    for step, cells in enumerate(_steps_touching(grid, showing)):
        if step == _MOST_STEPS_TRIED:
            break
        centres = [board.centre_of(cell) for cell in cells]
        window = shapely.box(*bounds_round(centres, 1.5 * board.cell))
        banks = polygons_in(window.intersection(shapely.box(0, 0, board.width, board.height)).difference(showing))
        if len(banks) < 2 or _bank(grid, cells[0], layer, banks) == _bank(grid, cells[1], layer, banks):
            continue
        for column, row in board.cells.cells_brushed(*cells):
            owner = grid.layers[row, column]
            path = terrain.shapes[layer - 1].path
            if path:
                was_claimed = _box(grid, (column, row)).intersects(shapely.LineString(path.array))
            else:
                was_claimed = showing.intersects(shapely.Point(board.centre_of((column, row))))
            if owner > layer and terrain.passable[owner] and was_claimed:
                return BarrierGap(terrain.shapes[layer - 1], (column, row), terrain.shapes[owner - 1])
        return BarrierGap(terrain.shapes[layer - 1], cells[0], None)
    return None


def _box(grid: CellGrid, cell: Cell) -> Geometry:
    return shapely.Polygon(grid.cells.outlines([cell])[0])


def _bank(grid: CellGrid, cell: Cell, layer: int, banks: Sequence[Geometry]) -> int:
    """A cell that a later path has claimed is on that path's bank, wherever its centre lies."""
    place, owner = shapely.Point(grid.board.centre_of(cell)), grid.layers[cell[1], cell[0]]
    if owner > layer and not (part := grid.terrain.shapes[owner - 1].geometry & _box(grid, cell)).is_empty:
        shares = shapely.area(shapely.intersection(banks, part))
        if shares.any():
            return int(shares.argmax())
    return int(shapely.distance(banks, place).argmin())


def _steps_touching(grid: CellGrid, area: Geometry) -> Iterator[tuple[Cell, Cell]]:
    cells, is_open = grid.cells, np.isfinite(grid.walled_array)
    here = cells.index(*cells.cells_in(area.bounds))
    shapely.prepare(area)
    # A step and its reverse are one crossing. Straight steps come first, as the plainer thing to be told of.
    for _heading, offset, _diagonal, left, right in sorted(steps_of(cells), key=lambda step: step.is_diagonal):
        starts = here[is_open[here] & is_open[here + offset] & (is_open[here + left] | is_open[here + right])]
        if offset > 0 and len(starts):
            ends = [np.stack(cells.centres(*cells.cell(each)), 1) for each in (starts, starts + offset)]
            for start in starts[shapely.dwithin(area, shapely.linestrings(np.stack(ends, 1)), cells.size / 2)].tolist():
                if math.isfinite(grid.side_cost(start, start + offset)):
                    yield cells.cell(start), cells.cell(start + offset)
