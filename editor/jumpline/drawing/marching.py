"""The penalty compass, reach, routes and cell terrain on the map."""

import math
from collections.abc import Iterable, Iterator

import numpy as np
from PySide6.QtCore import QRectF

from jumpline.drawing import paths
from jumpline.drawing.colours import WHITE, Colour, with_opacity
from jumpline.drawing.marks import INK, Ink, Many, Mark, Text, arrow
from jumpline.drawing.style import COLOUR, look_of
from jumpline.i18n import _
from jumpline.model.board import Board
from jumpline.model.geometry import Point, ahead, bearing, shifted
from jumpline.model.grids import Cell
from jumpline.model.measures import number
from jumpline.model.view import View
from jumpline.rules.march.cells import grid_of
from jumpline.rules.march.compass import eighths_between, penalty
from jumpline.rules.march.moves import March, Route

ANGLE_COLOURS, OWN_CELL, FREE_ZONE = COLOUR.scales["angles"], COLOUR["own_cell"], COLOUR["free_zone"]
ENEMY_CELL = COLOUR["enemy_cell"]
_LEGIBLE = 15  # pixels a cell, below which its numbers are left out
_ORDER_GAP = 12  # pixels
_MOST_NUMBERED = 2500  # cells


def march_marks(march: March, enemies: Iterable[Cell], pixel: float) -> list[Mark]:
    """A unit's reach, with each cell's cost and the enemy's cells, its penalty compass, and its free zone."""
    board = march.grid.board
    legible = board.cell / pixel >= _LEGIBLE and len(march.reach) < _MOST_NUMBERED
    marks: list[Mark] = [
        Ink(paths.path_of(board.cells.area_of(march.reach)), with_opacity(WHITE, 0.55), INK, -1.6),
        *_free_zone(march),
        Many(board.cells.outlines([march.start]), OWN_CELL, INK, -1),
        *_compass(march, legible),
    ]
    if held := [cell for cell in enemies if cell in march.reach]:
        marks.append(Many(board.cells.outlines(held), with_opacity(ENEMY_CELL, 0.35), ENEMY_CELL, -3))
    return [*marks, *_costs(march)] if legible else marks


def _compass(march: March, with_penalties: bool) -> Iterator[Mark]:
    board, grid = march.grid.board, march.grid.cells
    towards = march.pull_at(march.start)
    right, down = grid.label_places.penalty
    for cell, way in zip(grid.neighbours(march.start), grid.headings, strict=True):
        if not grid.counts(*cell):
            continue
        eighths = 0 if towards is None else eighths_between(way, towards)
        yield Many(grid.outlines([cell]), with_opacity(ANGLE_COLOURS[eighths], 0.9), INK, -1)
        owed = penalty(way, towards, march.rules)
        if with_penalties and owed:
            at = shifted(board.centre_of(cell), (right * grid.size, down * grid.size))
            yield Text(f"+{number(owed)}", at, 0.33 * grid.size, "bold", align=1)


def _costs(march: March) -> Iterator[Mark]:
    board = march.grid.board
    compass = board.cells.neighbours(march.start)
    for cell, cost in march.reach.items():
        x, y = board.centre_of(cell)
        if cell in compass:  # under its penalty
            y += 0.14 * board.cell
        if cost:
            yield Text(number(cost), (x, y), 0.46 * board.cell)


def _free_zone(march: March) -> list[Mark]:
    board, radius = march.grid.board, march.rules.free_radius
    if march.goal is None:
        return []
    zone = board.cells.area_within(march.goal, radius)
    sight = paths.line(board.centre_of(march.start), board.centre_of(march.goal))
    return [
        Ink(
            paths.path_of(zone),
            with_opacity(FREE_ZONE, 0.1),
            FREE_ZONE,
            -2.2,
            (3, 2),
        ),
        Ink(sight, line=FREE_ZONE, width=-1.5, dashes=(1, 3)),
    ]


def order_marks(orders: Iterable[tuple[Point, Point, int | None]], pixel: float) -> list[Mark]:
    """An arrow from each unit to just short of its objective. That of an order on its way is dark, and has its turn."""
    marks, turns = list[Mark](), dict[tuple[Point, int], Mark]()
    for start, end, turn in orders:
        if math.dist(start, end) > 3 * _ORDER_GAP * pixel:
            tip = ahead(end, bearing(end, start), _ORDER_GAP * pixel)
            marks += arrow(start, tip, INK if turn else FREE_ZONE, (1.4 if turn else 2) * pixel, halo=True)
            if turn:
                middle = ahead(start, bearing(start, end), math.dist(start, end) / 2)
                text = _("from turn {turn}").format(turn=turn)
                turns.setdefault((end, turn), Text(text, middle, 12 * pixel, "bold", halo=True))  # once for a formation
    return [*marks, *turns.values()]


def route_marks(board: Board, route: Route, colour: Colour) -> list[Mark]:
    """A route, as an arrow through its cells' centres."""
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
    grid, cells = grid_of(scenario), scenario.board.cells
    columns, rows = cells.cells_in((window.left(), window.top(), window.right(), window.bottom()))
    fills = [look_of(kind).fill for kind in grid.terrain.types]
    colours, numbers = np.unique(fills, return_inverse=True)
    showing = numbers[grid.layers[rows, columns]]
    marks: list[Mark] = [
        Ink(paths.path_of(cells.area(columns[showing == n], rows[showing == n])), with_opacity(str(colours[n]), 0.86))
        for n in np.unique(showing)
    ]
    for (here, there), layer in grid.side_layers.items():
        if here == there:  # at the grid's edge
            continue
        start, end = (cells.centre_of(cells.cell(each)) for each in (here, there))
        way = bearing(start, end)
        middle = ahead(start, way, cells.size / 2)
        side = paths.line(*(ahead(middle, way + turn, 0.29 * cells.size) for turn in (90, -90)))
        marks.append(Ink(side, line=fills[layer], width=0.14 * cells.size))
    if cells.size * pixels_per_metre >= _LEGIBLE:
        right, down = (share * cells.size for share in cells.label_places.cost)
        costs = grid.costs[rows, columns]
        for cost, x, y in np.stack([costs, *cells.centres(columns, rows)], 1)[costs != 1].tolist():
            text = "×" if math.isinf(cost) else number(cost)
            marks.append(Text(text, (x + right, y + down), 0.36 * cells.size, "bold", align=0))
    return marks
