"""The penalty compass, reach, routes and cell terrain on the map."""

import math
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise

import numpy as np
import shapely
from PySide6.QtCore import QRectF

from jumpline.drawing import paths
from jumpline.drawing.colours import WHITE, Colour, faded
from jumpline.drawing.marks import INK, Ink, Many, Mark, Text, arrow
from jumpline.drawing.style import COLOUR, look_of
from jumpline.model.board import Board, Cell
from jumpline.model.geometry import Floats, Geometry
from jumpline.model.measures import number
from jumpline.model.view import View
from jumpline.rules.march.cells import grid_of
from jumpline.rules.march.compass import STEPS, eighths_between, penalty
from jumpline.rules.march.moves import March, Route

ANGLE_COLOURS, OWN_CELL, FREE_ZONE = COLOUR.scales["angles"], COLOUR["own_cell"], COLOUR["free_zone"]
_SQUARE = [(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)]
_LEGIBLE = 15  # pixels a cell, below which its numbers are left out


def squares(board: Board, cells: Iterable[Cell]) -> Floats:
    return paths.stamped(_SQUARE, np.array(list(cells), float).reshape(-1, 2) * board.cell, board.cell)


def march_marks(march: March, pixel: float) -> list[Mark]:
    board, size, towards = march.grid.board, march.grid.board.cell, march.pull_at(march.start)
    legible = size / pixel >= _LEGIBLE and len(march.reach) < 2500
    area = _area_of(march.reach)
    outline = paths.traced(shapely.transform(area, lambda points: points * size))
    marks: list[Mark] = [Ink(outline, faded(WHITE, 0.55), INK, -1.6), *_free_zone(march)]
    marks.append(Many(squares(board, [march.start]), OWN_CELL, INK, -1))
    compass = {(march.start[0] + dx, march.start[1] + dy): way for way, (dx, dy) in enumerate(STEPS)}
    for cell, way in compass.items():
        if 0 <= cell[0] < board.columns and 0 <= cell[1] < board.rows:
            marks.append(
                Many(
                    squares(board, [cell]),
                    faded(ANGLE_COLOURS[0 if towards is None else eighths_between(way, towards)], 0.9),
                    INK,
                    -1,
                )
            )
            if legible and (owed := penalty(way, towards, march.rules)):
                marks.append(
                    Text(
                        f"+{number(owed)}",
                        ((cell[0] + 0.95) * size, (cell[1] + 0.19) * size),
                        0.33 * size,
                        "bold",
                        align=1,
                    )
                )
    for cell, cost in march.reach.items() if legible else ():
        x, y = board.centre_of(cell)
        if cost:
            marks.append(Text(number(cost), (x, y + 0.14 * size * (cell in compass)), 0.46 * size))
    return marks


def _area_of(cells: Iterable[Cell]) -> Geometry:
    """In cells. It is joined from runs along the rows, since a long reach has far too many squares."""
    column, row = np.array(sorted(cells, key=lambda cell: cell[::-1])).T
    first = np.flatnonzero((np.diff(row, prepend=-1) != 0) | (np.diff(column, prepend=-9) != 1))
    last = np.append(first[1:], len(row)) - 1
    return shapely.union_all(shapely.box(column[first], row[first], column[last] + 1, row[first] + 1))


def _free_zone(march: March) -> list[Mark]:
    board, radius = march.grid.board, march.rules.free_radius
    if march.goal is None:
        return []
    (column, row), size = march.goal, board.cell
    zone = shapely.box(column - radius, row - radius, column + radius + 1, row + radius + 1) & shapely.box(
        0, 0, board.columns, board.rows
    )
    bearing = paths.line(board.centre_of(march.start), board.centre_of(march.goal))
    return [
        Ink(
            paths.traced(shapely.transform(zone, lambda points: points * size)),
            faded(FREE_ZONE, 0.1),
            FREE_ZONE,
            -2.2,
            (3, 2),
        ),
        Ink(bearing, line=FREE_ZONE, width=-1.5, dashes=(1, 3)),
    ]


def route_marks(board: Board, route: Route, colour: Colour) -> list[Mark]:
    points, width = [board.centre_of(cell) for cell in route.cells], board.cell * 0.085
    if len(points) < 2:
        return []
    way = paths.line(*points[:-1])
    return [
        Ink(way, line=WHITE, width=2 * width),
        *arrow(points[-2], points[-1], colour, width, halo=True),
        Ink(way, line=colour, width=width),
    ]


def cell_terrain(scenario: View, window: QRectF, pixels_per_metre: float) -> list[Mark]:
    """Each cell in the colour of the terrain that it counts as, with its cost."""
    grid, board = grid_of(scenario), scenario.board
    (west, north), (east, south) = (
        board.cell_at((corner.x(), corner.y())) for corner in (window.topLeft(), window.bottomRight())
    )
    runs: dict[Colour, list[list[tuple[float, float]]]] = defaultdict(list)
    words: list[Mark] = []
    for row in range(north, south + 1):
        layers = grid.layers[row, west : east + 1]
        edges = (np.flatnonzero(np.diff(layers, prepend=-1, append=-1)) + west).tolist()
        for first, last in pairwise(edges):
            corners = [(first, row), (last, row), (last, row + 1), (first, row + 1), (first, row)]
            runs[look_of(grid.terrain.types[grid.layers[row, first]]).fill].append(
                [(x * board.cell, y * board.cell) for x, y in corners]
            )
        for column in range(west, east + 1) if board.cell * pixels_per_metre >= _LEGIBLE else ():
            if (cost := grid.costs[row, column]) != 1:
                text = "×" if math.isinf(cost) else number(cost)
                words.append(
                    Text(
                        text,
                        ((column + 0.08) * board.cell, (row + 0.8) * board.cell),
                        0.36 * board.cell,
                        "bold",
                        align=0,
                    )
                )
    return [*(Many(np.array(boxes), faded(colour, 0.86)) for colour, boxes in runs.items()), *words]
