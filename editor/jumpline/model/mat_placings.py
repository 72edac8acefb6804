"""Where a piece goes on a mat, by the names of its cells."""

import math
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise

import numpy as np
import shapely

from jumpline.model.board import cell_name
from jumpline.model.geometry import Floats, Geometry
from jumpline.model.grids import Cell, Grid

_SAMPLES = 8  # to a cell, along a line
_MOST_SAMPLES = 20_000


def cells_under(area: Geometry, grid: Grid) -> list[Cell]:
    """The cells whose centres an area covers, by columns; or else the one that it stands in."""
    columns, rows = grid.cells_in(area.bounds)
    covered = shapely.intersects_xy(area, *grid.centres(columns, rows))
    cells = sorted(zip(columns[covered].tolist(), rows[covered].tolist(), strict=True))
    return cells or _cells_at(shapely.get_coordinates(area.point_on_surface()), grid)


def cells_along(course: Geometry, grid: Grid) -> list[Cell]:
    """The cells through which a line runs, in its order."""
    count = min(round(_SAMPLES * course.length / grid.size) + 2, _MOST_SAMPLES)
    places = shapely.line_interpolate_point([course], (np.arange(count) + 0.5) / count, normalized=True)
    return [cell for cell, _same in groupby(_cells_at(shapely.get_coordinates(places), grid))]


def banks_of(course: Geometry, grid: Grid) -> tuple[list[Cell], list[Cell]]:
    """The cells on the left and on the right of a line that keeps to their sides, in its order."""
    left, right = list[Cell](), list[Cell]()
    for start, end in pairwise(shapely.get_coordinates(course)):
        across, down = end - start
        if (length := np.hypot(across, down)) < grid.size / 4:
            continue
        aside = np.array([down, -across]) / length * grid.size / 2
        for bank, (x, y) in ((left, (start + end) / 2 + aside), (right, (start + end) / 2 - aside)):
            cell = grid.cell_at((x, y))
            is_on_mat = math.dist(grid.centre_of(cell), (x, y)) < grid.size / 2
            if is_on_mat and cell not in bank[-1:]:
                bank.append(cell)
    return left, right


def _cells_at(points: Floats, grid: Grid) -> list[Cell]:
    columns, rows = grid.cells_at(*points.T)
    return list(zip(columns.tolist(), rows.tolist(), strict=True))


def name_runs(cells: Iterable[Cell]) -> list[str]:
    """Names cells in their order, with those that follow one another in a column or a row as one run: "C4–C7"."""
    runs: list[list[Cell]] = []
    for cell in cells:
        if runs and _goes_on(runs[-1], cell):
            runs[-1].append(cell)
        else:
            runs.append([cell])
    return ["–".join(map(cell_name, dict.fromkeys((run[0], run[-1])))) for run in runs]


def _goes_on(run: Sequence[Cell], cell: Cell) -> bool:
    steps = {(after[0] - before[0], after[1] - before[1]) for before, after in pairwise([*run[-2:], cell])}
    return len(steps) == 1 and steps <= {(0, 1), (0, -1), (1, 0), (-1, 0)}
