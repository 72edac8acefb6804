"""Making and placing sides and units."""

import math
from dataclasses import replace

from jumpline.editing import edits
from jumpline.model.board import Board
from jumpline.model.content import C, Content
from jumpline.model.entities import Entry, JumpLine, Unit
from jumpline.model.geometry import Point, ahead, shifted
from jumpline.model.sizes import Sizes


def places_in_ranks(board: Board, centre: Point, men: int) -> tuple[Point, ...]:
    """Return places for figures in ranks about a point, 3 cm apart on the table."""
    gap = 0.03 * board.scale
    files = men if men <= 5 else max(math.ceil(men / math.ceil(men / 5)), math.isqrt(men))
    ranks = math.ceil(men / files)
    return tuple(
        shifted(centre, ((n % files - (files - 1) / 2) * gap, (n // files - (ranks - 1) / 2) * gap)) for n in range(men)
    )


def place_unit(board: Board, unit: Unit, at: Point) -> Unit:
    """Put a unit on the map: as figures if it is small enough to be a squad, or else as a stand."""
    if 1 < unit.men <= 40 and unit.footprint is None and unit.mp is None:
        return replace(unit, figures=places_in_ranks(board, at, unit.men), size=None)
    return replace(unit, at=at, footprint=unit.footprint or usual_footprint(board))


def usual_footprint(board: Board) -> Point:
    """A stand of 4 × 2 cm, however it comes onto the table."""
    return round(0.04 * board.scale, 6), round(0.02 * board.scale, 6)


def with_position(unit: Unit, at: Point) -> Unit:
    """A unit that is on the map, with its middle moved to a point."""
    x, y = unit.centre or at
    return unit.moved((at[0] - x, at[1] - y))


def with_men(board: Board, unit: Unit, men: int) -> Unit:
    """Give a unit so many men. A squad gains or loses figures; any other unit only changes its size."""
    if not unit.figures:
        return replace(unit, size=men)
    more = (shifted(unit.figures[-1], (0.03 * board.scale * n, 0)) for n in range(1, men - len(unit.figures) + 1))
    return with_figures(unit, (*unit.figures[:men], *more))


def with_figures(unit: Unit, figures: tuple[Point, ...]) -> Unit:
    return replace(unit, figures=figures, size=unit.size and len(figures))


def move_figure(scenario: C, uid: int, figure: int, to: Point) -> C:
    """Move one figure of a unit, counted from 0."""

    def move(unit: Unit) -> list[Unit]:
        return [replace(unit, figures=(*unit.figures[:figure], to, *unit.figures[figure + 1 :]))]

    return edits.substitute(scenario, {uid}, move)


def remove_figure(scenario: C, uid: int, figure: int) -> C:
    """Remove one figure of a unit, counted from 0. The unit goes with its last."""

    def remove(unit: Unit) -> list[Unit]:
        left = unit.figures[:figure] + unit.figures[figure + 1 :]
        return [with_figures(unit, left)] if left else []

    return edits.substitute(scenario, {uid}, remove)


def arriving_through(scenario: Content, unit: Unit, entry: Entry | None) -> Unit:
    """Give a unit an entry. It comes no earlier than that opens, and unless it jumps it stands just inside it."""
    if entry is None:
        return replace(unit, entry=None)
    unit = replace(unit, entry=entry.id, arrives=max(unit.arrives, entry.turn or 1))
    if unit.jumps:
        return unit
    unit = unit if unit.centre else place_unit(scenario.board, unit, entry.middle)
    board, sizes = scenario.board, Sizes.of(scenario.board)
    edge, inwards = board.nearest_edge(entry.middle)
    unit = replace(unit, facing=inwards) if unit.is_stand else unit
    west, north, east, south = unit.footprint_on(sizes).bounds
    depth = (east - west if inwards % 180 else south - north) + 6 * sizes.dot
    before = sum(each.entry == entry.id and each.uid != unit.uid and bool(each.positions) for each in scenario.units)
    x, y = ahead(edge, inwards, 14 * sizes.dot + depth * (before + 0.5))  # in column, behind those who came first
    return unit.moved((round(x - (west + east) / 2, 1), round(y - (north + south) / 2, 1)))


def with_kind(unit: Unit, kind: str) -> Unit:
    unit = replace(unit, kind=kind, starts=None)
    return unit if unit.is_airborne else replace(unit, jump=None, containers=0)


def with_drop(unit: Unit, id: str | None) -> Unit:
    """Give a unit a drop method. One that stood on the table is now aimed at where it stood."""
    line = unit.jump or (JumpLine(start=unit.centre, heading=unit.facing, turn=unit.arrives) if unit.centre else None)
    return replace(unit.unplaced(), drop=id, jump=line).starting(in_the_air=True)
