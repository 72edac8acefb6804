"""Carrying terrain that ran off the board on to the edge again, once it or the edge has moved."""

import math
from collections.abc import Sequence

import numpy as np
import shapely

from jumpline.editing.hex_paths import along_hexes, carry_off_the_board
from jumpline.editing.outlines import pieces
from jumpline.model.board import Board
from jumpline.model.entities import Shape
from jumpline.model.geometry import DIGITS, Floats, Point, Polyline
from jumpline.model.grid_holds import Hold, hold_of

_OUTWARDS = np.array([(-1, 0), (0, -1), (1, 0), (0, 1)])  # at the west, north, east and south edges
_HEAD_ON = math.cos(math.radians(55))  # a path that is more aslant would run far along the edge


def depths(points: Floats, board: Board) -> Floats:
    """How far inside the west, north, east and south edges each point is."""
    return np.concatenate([points, (board.width, board.height) - points], axis=-1)


def carried_to_the_edges(old: Shape, new: Shape, by: Point, old_board: Board, board: Board) -> list[Shape]:
    """Make `new` reach the edges that `old` ran off. It is `old` with some or all of its points moved `by`."""
    was = depths(old.polylines[0].array, old_board)
    at_edge = was <= board.cells.tolerance
    if not at_edge.any() or at_edge.all(0).any():  # what lies wholly on an edge does not run off it
        return [new]
    hold = hold_of(new, board.cells) if board.cells.on_mat else None
    if hold == "cells":
        return _with_cells_to_the_edges(old, new, by, old_board, board)
    if not new.is_path:
        line = _pushed_out(new.outline, was, board) if len(new.outline) == len(was) else new.outline
        return [new if line == new.outline else new.with_polylines([line, *new.holes])]
    stops = _led_off(list(new.path), was[-1], board, hold)
    line = Polyline(_led_off(stops[::-1], was[0], board, hold)[::-1])
    return [new if line == new.path else new.with_polylines([line])]


def _led_off(stops: list[Point], was: Floats, board: Board, hold: Hold | None) -> list[Point]:
    """Lead a path's last point as far past the edge as it `was`: in its own direction, or else straight there."""
    grid, end, edge = board.cells, np.array(stops[-1]), int(was.argmin())
    now = depths(end, board)
    if was[edge] > grid.tolerance or now.min() <= grid.tolerance:
        return stops
    way = (end - stops[-2]) / (math.dist(end, stops[-2]) or 1)
    if hold == "sides" or way @ _OUTWARDS[edge] < _HEAD_ON:  # hexsides zigzag, so the last shows no direction
        way = _OUTWARDS[edge]
    closing = _OUTWARDS @ way
    reach = ((now - was[edge])[closing > 0] / closing[closing > 0]).min()  # a corner may bring another edge first
    x, y = (end + way * reach).round(DIGITS).tolist()
    if hold == "centres" or hold == "sides":
        beyond = carry_off_the_board(grid, (x, y), hold, grid.near)
        return [*stops, *list(along_hexes(grid, [stops[-1], beyond], hold))[1:]]
    # One that was led off before only grows longer, or each nudge would add a point.
    return [*(stops[:-1] if len(stops) > 2 and _in_line([*stops[-3:], (x, y)]) else stops), (x, y)]


def _in_line(points: Sequence[Point] | Floats) -> bool:
    return len(shapely.LineString(points).simplify(0.001).coords) == 2


def _pushed_out(outline: Polyline, was: Floats, board: Board) -> Polyline:
    """Put each stretch of an outline that lay along an edge as far past it as it `was`. The rest keeps its shape."""
    points, tolerance = outline.array, board.cells.tolerance
    for edge, outwards in enumerate(_OUTWARDS):
        at_edge, now = was[:, edge] <= tolerance, depths(points, board)[:, edge]
        before, after = np.roll(at_edge, 1), np.roll(at_edge, -1)
        along = at_edge & (before | after)
        if not (along & (now > tolerance)).any():
            continue
        pushed = (points + np.outer(np.maximum(now - was[:, edge], 0), outwards)).round(DIGITS)
        kept: list[tuple[int, Floats]] = []
        for n, point in enumerate(points):
            if not along[n] or (pushed[n] == point).all():
                kept.append((n, point))
                continue
            if not before[n] and not _in_line([points[n - 1], point, pushed[n]]):
                kept.append((n, point))
            kept.append((n, pushed[n]))
            if not after[n] and not _in_line([pushed[n], point, points[(n + 1) % len(points)]]):
                kept.append((n, point))
        points, was = np.array([point for _n, point in kept]), was[[n for n, _point in kept]]
    return Polyline(points)


def _with_cells_to_the_edges(old: Shape, new: Shape, by: Point, old_board: Board, board: Board) -> list[Shape]:
    """Add to painted hexes those between them and the edge that they lay along."""
    near, table = board.cells.near, shapely.box(0, 0, board.width, board.height)
    grid, corner = board.cells.spread_over(table.buffer(board.cell).bounds)
    columns, rows = np.indices(grid.shape).reshape(2, -1)
    centres = np.column_stack(grid.centres(columns, rows)) + corner
    inset = 0.3 * board.cell  # past the notches between the hexes at an edge
    on_old = np.clip(centres - by, inset, (old_board.width - inset, old_board.height - inset))
    wanted = (
        (depths(centres - by, old_board).min(1) < near)
        & (depths(centres, board).min(1) > near - board.cell / 2)
        & shapely.intersects_xy(old.geometry, *on_old.T)
        & shapely.intersects_xy(new.geometry.buffer(near), *(on_old + by).T)
        & ~shapely.intersects_xy(new.geometry, *centres.T)
    )
    if not wanted.any():
        return [new]
    added = shapely.transform(grid.area(columns[wanted], rows[wanted]), lambda points: points + corner)
    return pieces(new, new.geometry | shapely.snap(added, new.geometry, near))
