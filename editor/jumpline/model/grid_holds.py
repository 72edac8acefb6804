"""How a thing keeps to the grid, and which terrain was made for hexes that are no longer under it."""

import math
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from jumpline.model.content import Content
from jumpline.model.entities import Area, Entity, Objective, Symbol, Unit
from jumpline.model.geometry import DIGITS, Floats, Point, bearing
from jumpline.model.grids import Course, Grid
from jumpline.model.terrain_types import TerrainType
from jumpline.model.transform import Transform

# An outline of whole cells; a path through centres or along sides; a piece in the middle of a cell.
Hold: TypeAlias = Literal["cells", "centres", "sides", "middle"]

_ON_SIDES = ("hedge", "wall", "fence", "cliff", "ditch", "wire")
_MOST = 0.7  # of a shape's stretches; the rest may have been cut or dragged by hand
_SIXTH = np.exp(1j * math.pi / 3)  # of a turn
_PROOF = 10  # stretches of one length, before hexes of another size are believed in: a fort may be a hexagon


def usual_course(kind: TerrainType) -> Course:
    """How a path of this terrain keeps to the hexes, until its designer says otherwise."""
    look = kind.look or kind.id
    if look == "ford":
        return "centres"
    return "sides" if kind.water or look in _ON_SIDES else "centres"


def place_of(thing: Entity) -> Point | None:
    """Where a thing stands, if it is of a kind that stands in a cell."""
    return thing.at if isinstance(thing, Unit | Objective | Symbol) else None


def hold_of(thing: Entity, grid: Grid) -> Hold | None:
    """How a thing keeps to the grid. One that was drawn or placed freely does not."""
    if at := place_of(thing):
        return "middle" if grid.are_centres(np.array([at])).all() else None
    if not isinstance(thing, Area):
        return None
    points = _points(thing)
    if len(points) < 2:
        return None
    if grid.are_sides(points).mean() >= _MOST:
        return "sides" if thing.is_path else None if thing.smooth else "cells"
    return "centres" if thing.is_path and _runs_through_centres(points, grid) else None


def _points(area: Area) -> Floats:
    """A path's points, or an outline's with the first again at the end."""
    points = area.polylines[0].array
    return points if area.is_path else np.vstack([points, points[:1]])


def _runs_through_centres(points: Floats, grid: Grid) -> bool:
    """An end may overshoot its centre, as it does where a road was led off the board."""
    points = points.copy()
    for end, before in ((0, 1), (-1, -2)):
        length = math.dist(points[end], points[before])
        if grid.size < length < 2 * grid.size and not grid.are_centres(points[[end]]).all():
            points[end] = points[before] + (points[end] - points[before]) * grid.size / length
    return bool(grid.are_centres(points).all())


class Stray(NamedTuple):
    """A shape that was made for hexes, and is not on the board's."""

    area: Area
    hold: Hold
    home: Transform  # lays the hexes that it was made for on the board's
    stretches: int  # how many show that


def strays(scenario: Content) -> list[Stray]:
    """The terrain and zones that are off their hexes."""
    grid = scenario.board.cells
    if not grid.on_mat:
        return []
    found = [stray for area in (*scenario.terrain, *scenario.zones) if (stray := _as_stray(area, scenario))]

    def is_proved(stray: Stray) -> bool:
        alike = (each for each in found if math.isclose(each.home.scale[0], stray.home.scale[0], rel_tol=0.01))
        return stray.home.scale == (1, 1) or sum(each.stretches for each in alike) >= _PROOF

    return [stray for stray in found if is_proved(stray)]


def _as_stray(area: Area, scenario: Content) -> Stray | None:
    """Hexes show in a shape as stretches of one length, which turn by sixths."""
    grid, points = scenario.board.cells, _points(area)
    if len(points) < (4 if area.is_path else 7) or (area.smooth and not area.is_path):
        return None
    steps = np.diff(points @ (1, 1j))
    lengths = np.abs(steps)
    length = float(np.sort(lengths)[len(lengths) // 2])
    if not grid.size / 10 < length < 10 * grid.size:
        return None
    regular = np.abs(lengths - length) < length / 200
    if regular.sum() < max(3, _MOST * (len(steps) - 2 * area.is_path)):
        return None
    turns = (steps[regular][1:] / steps[regular][:-1])[np.diff(np.flatnonzero(regular)) == 1]
    bends = np.abs(turns.real - _SIXTH.real) < 0.01
    if not bends.any() or (np.abs(turns**6 - 1) > 0.1).any() or not (area.is_path or bends.all()):
        return None
    length = float(lengths[regular].mean())
    hold = _hold_meant(area, scenario, length, always_bends=bool(bends.all()))
    starts, ends = points[:-1][regular], points[1:][regular]
    if hold == "centres":
        is_on = grid.are_centres(starts).all() and math.isclose(length, grid.size, rel_tol=0.01)
    else:
        # A stretch that only joins two corners runs through the hexes between them.
        is_stretched = area.is_path and grid.are_corners(points).all() and not grid.are_sides(points).all()
        is_on = grid.are_sides(points)[regular].all() and not is_stretched
    if is_on or (hold == "centres" and hold_of(area, grid)):
        return None
    return Stray(area, hold, _way_home(starts[0], ends[0], length, hold, grid), int(regular.sum()))


def _side(grid: Grid) -> float:
    return math.dist(*grid.corners[:2])


def _hold_meant(area: Area, scenario: Content, length: float, *, always_bends: bool) -> Hold:
    grid = scenario.board.cells
    if not area.is_path:
        return "cells"
    if not always_bends or math.isclose(length, grid.size, rel_tol=0.005):
        return "centres"
    if math.isclose(length, _side(grid), rel_tol=0.005):
        return "sides"
    return "sides" if usual_course(scenario.types[getattr(area, "type", "road")]) == "sides" else "centres"


def _way_home(start: Floats, end: Floats, length: float, hold: Hold, grid: Grid) -> Transform:
    """The least change that makes one stretch a step between centres, or a side."""
    at, to = (float(start[0]), float(start[1])), (float(end[0]), float(end[1]))
    if hold == "centres":
        ways = [(float(heading), np.zeros(2)) for heading in grid.headings]
    else:
        ways = [(bearing(grid.corners[n], grid.corners[n + 1]), grid.corners[n]) for n in range(len(grid.headings))]
    turns = [((heading - bearing(at, to) + 180) % 360 - 180, corner) for heading, corner in ways]
    turn, corner = min(turns, key=lambda each: abs(each[0]))
    ratio = (grid.size if hold == "centres" else _side(grid)) / length
    ratio = 1 if math.isclose(ratio, 1, rel_tol=0.002) else ratio
    x, y = (-grid.from_centres(np.array([start - corner]))[0]).tolist()
    return Transform(at, (ratio, ratio), round(turn), (x, y), digits=DIGITS)
