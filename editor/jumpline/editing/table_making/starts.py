"""Where in its zone a unit does best to start."""

import math
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely

from jumpline.model.board import Board
from jumpline.model.content import Content
from jumpline.model.entities import Objective
from jumpline.model.geometry import Geometry, Point
from jumpline.model.grids import Cell
from jumpline.model.ground import terrain_of
from jumpline.rules.march.cells import grid_of
from jumpline.rules.march.moves import March

_STANDING_ROOM = 0.05  # of a cell, or of a zone that is smaller


class Start(NamedTuple):
    at: Point
    turns: int | None  # to the objective; None is never


@lru_cache(64)
def places_in(board: Board, area: Geometry) -> dict[Cell, Point]:
    """A place in each cell that has standing room in an area. It is the cell's middle, if that is inside."""
    columns, rows = board.cells.cells_in(area.bounds)
    cells = np.column_stack([columns, rows])[board.cells.counts(columns, rows)]
    parts = np.asarray(shapely.intersection(shapely.polygons(board.cells.outlines(cells)), area))
    roomy = shapely.area(parts) > _STANDING_ROOM * min(board.cell**2, area.area)
    places = {}
    for (column, row), part in zip(cells[roomy].tolist(), parts[roomy], strict=True):
        x, y = board.centre_of((column, row))
        if not shapely.contains_xy(part, x, y):
            x, y = (round(each, 3) for each in part.representative_point().coords[0])
        places[column, row] = x, y
    return places


def best_start(scenario: Content, area: Geometry, objective: Objective, mp: float) -> Start | None:
    """The place in an area from which a march reaches an objective in the fewest turns, if there is any to stand on.

    One search from all the places at once gives the fewest turns. The first place that matches it is taken, trying
    them from the nearest by the easiest way.
    """
    board, grid, terrain = scenario.board, grid_of(scenario), terrain_of(scenario)
    places = places_in(board, area)
    is_dry = terrain.passable[terrain.layers_at(*np.reshape(list(places.values()), (-1, 2)).T)]
    cells = [cell for cell, dry in zip(places, is_dry, strict=True) if dry and math.isfinite(grid.costs[cell[::-1]])]
    if not cells:
        return None
    march, goal = March(grid, scenario.rules, cells[0], mp, objective), np.zeros(grid.costs.shape, bool)
    goal[board.cell_at(objective.at)[::-1]] = True
    away, turns = march.least_costs(goal), march.turns_from(cells)
    cells.sort(key=lambda cell: (away[cell[::-1]], math.dist(places[cell], objective.at)))
    return Start(places[next(cell for cell in cells if replace(march, start=cell).turns_needed() == turns)], turns)
