"""Putting new units on the map, and several at once, side by side."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain

from jumpline.editing import forces, frontages, jumping_stands
from jumpline.model import limits
from jumpline.model.board import Board
from jumpline.model.content import Content
from jumpline.model.entities import JumpLine, Unit
from jumpline.model.geometry import Point, ahead, in_ranks
from jumpline.model.sizes import Sizes

_GAP = 0.04  # metres of table between two units, which leaves room for their names


def places_abreast(board: Board, centre: Point, heading: float, groups: Sequence[int], each: Point) -> list[Point]:
    """Return places in ranks about a point, facing a heading, for groups of so many things of that frontage and depth.

    Several are moved, and if need be closed up, to stay on the board.
    """
    if sum(groups) <= 1:
        return [centre] * sum(groups)
    across, back = (length + _GAP * board.scale for length in each)
    places = [
        ahead(ahead(centre, heading + 90, file * across), heading + 180, rank * back)
        for file, rank in _files_and_ranks(groups)
    ]
    xs, ys = zip(*places, strict=True)
    margin = max(across, back) / 2
    return list(zip(_kept_within(xs, board.width, margin), _kept_within(ys, board.height, margin), strict=True))


def _files_and_ranks(groups: Sequence[int]) -> list[Point]:
    """Each thing's file and rank, from the middle. A group that does not fit in the rest of a rank starts the next."""
    files = max(len({file for file, _rank in in_ranks((0, 0), count, 1)}) for count in (sum(groups), *groups))
    places: list[int] = []
    for count in groups:
        first = places[-1] + 1 if places else 0
        if first % files + count > files:
            first += -first % files
        places += range(first, first + count)
    last_file, last_rank = max(place % files for place in places), places[-1] // files
    return [(place % files - last_file / 2, place // files - last_rank / 2) for place in places]


def _kept_within(values: Sequence[float], length: float, margin: float) -> list[float]:
    margin = min(margin, length / 4)
    least, span = min(values), max(values) - min(values)
    room = min(span, length - 2 * margin)
    start = min(max(least, margin), length - margin - room)
    return [round(start + (value - least) * (room / span if span else 1), 2) for value in values]


def place_units(
    board: Board,
    units: Sequence[Unit],
    at: Point,
    heading: float | None,
    snap: Callable[[Point], Point],
    *,
    jumping: bool,
) -> list[Unit]:
    """Put units on the map about a point, by formations. If they are `jumping`, those in the air get lines."""

    def place(unit: Unit, at: Point) -> Unit:
        if jumping and unit.jumps:
            return replace(unit, jump=JumpLine(start=at, heading=90 if heading is None else heading))
        placed = forces.place_unit(board, unit, at)
        return replace(placed, facing=heading) if placed.at and heading is not None else placed

    if len(units) <= 1:
        return [place(unit, at) for unit in units]
    trials = [place(unit, at) for unit in units]
    frontages, depths = zip(*(_room_for(unit, Sizes.of(board)) for unit in trials), strict=True)
    first = trials[0]
    facing = first.jump.heading if first.jump else first.facing
    formations: dict[tuple[str | None, str | None], list[Unit]] = {}
    for unit in units:
        formations.setdefault((unit.side, unit.division), []).append(unit)
    counts = [len(each) for each in formations.values()]
    places = places_abreast(board, at, facing if heading is None else heading, counts, (max(frontages), max(depths)))
    snapped = [snap(each) for each in places]
    if len(set(snapped)) == len(snapped):  # a coarse grid must not pile them up
        places = snapped
    return [place(unit, each) for unit, each in zip(chain(*formations.values()), places, strict=True)]


def place_new_squad(board: Board, unit: Unit, at: Point, heading: float | None) -> Unit:
    """Put a new squad on the map. Unless it says, it is figures in a skirmish, and in a battle one stand."""
    is_skirmish = forces.is_skirmish(board)
    if unit.jumps and not (is_skirmish or unit.stands or unit.strength > limits.JUMPING_MEN):
        unit = replace(unit, stands=1)
    shown_as = unit.shown_as or ("figures" if is_skirmish else "symbol")
    unit = replace(jumping_stands.with_stands_to_jump(unit), shown_as=shown_as)
    (placed,) = place_units(board, [unit], at, heading, lambda place: place, jumping=True)
    return placed if placed.is_stand else replace(placed, shown_as=None)  # its figures or its line say so


def following_like(content: Content, unit: Unit) -> Unit:
    """Make a new stand's frontage follow its strength, with as much ground for each man as the last of its like has."""
    alike = (
        each
        for each in reversed(content.units)
        if (each.symbol_name, each.counted_in) == (unit.symbol_name, unit.counted_in)
    )
    if each := next(filter(None, (other.frontage_each for other in alike)), None):
        return replace(unit, frontage_each=each)
    return frontages.with_frontage_following(content.board, [unit], on=True)[0]


def _room_for(unit: Unit, sizes: Sizes) -> Point:
    """The frontage and depth that a unit takes up on the map."""
    if unit.is_stand:
        return unit.stand_size(sizes)
    if unit.jump:
        return 0, math.dist(unit.jump.start, unit.line_end(sizes))
    west, north, east, south = unit.footprint_on(sizes).bounds
    return (max(east - west, south - north),) * 2
