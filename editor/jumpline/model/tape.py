"""Lines and posts as points that a tape can find. All are measured from the table's top left corner.

A line is its start and one more point, over which a ruler is laid. That point is near the line's end, but far enough
off to fix the heading, and on the table: so it is behind the start if the line leaves the table at once. Of the
tape's marks thereabouts, it is the one that bends the line least. A start that is off the table is measured along
the line from where that meets the edge.
"""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.board import Board, cell_name
from jumpline.model.entities import JumpLine
from jumpline.model.geometry import EPSILON, Point, ahead

# In marks of the tape
_GOOD_GAP, _LEAST_GAP = 20, 10  # between the two points
_MARKS_TRIED = 5


class TapeLine(NamedTuple):
    """A line in words: where it starts, and which way it runs."""

    start: str
    way: str


class _TwoPoints(NamedTuple):
    anchor: Point  # the start, or where the line meets the edge
    along: float  # the metres from the start on to the anchor
    second: Point
    is_behind: bool = False


def point_text(board: Board, point: Point) -> str:
    """Where a post or an aim point is, such as "42 cm from the west edge, 31 cm from the north edge"."""
    return measures.from_edges(board, point, measures.TOP_LEFT)


def short_point_text(board: Board, point: Point) -> str:
    """The same where there is little room, as "(42, 31)", or on a mat "C4 (42, 31)". `short_key` explains it."""
    pair = f"({measures.in_a_row(measures.tape_figure(board, each) for each in point)})"
    return f"{cell_name(board.cell_at(point))} {pair}" if measures.in_cell(board, point) else pair


def short_key(board: Board) -> str:
    """How a short point is read."""
    left, _right, top, _bottom = measures.edge_names(board)
    text = _("(10, 20) is 10 {unit} from the {across} edge and 20 {unit} from the {down} edge.")
    return text.format(unit=board.table_unit, across=left, down=top)


def short_line_text(board: Board, line: JumpLine, length: float) -> str:
    """A line or an aim point where there is little room, such as "(42, 31) towards (60, 35)"."""
    if not length:
        return short_point_text(board, line.start)
    points = _two_points(board, line, length)
    start = short_point_text(board, points.anchor)
    if points.along:
        text = _("{distance} before {place}") if points.along > 0 else _("{distance} past {place}")
        start = text.format(distance=_distance_text(board, points.along), place=start)
    text = _("{start} away from {place}") if points.is_behind else _("{start} towards {place}")
    return text.format(start=start, place=short_point_text(board, points.second))


def line_text(board: Board, line: JumpLine, length: float) -> str:
    """A line as two points, in a sentence; or, if it has no length, the one at which it aims."""
    if not length:
        return _("Aim {place}.").format(place=point_text(board, line.start))
    return _("Start {start}; fly {way}.").format(**tape_line(board, line, length)._asdict())


def tape_line(board: Board, line: JumpLine, length: float, place: Callable[[Point], str] | None = None) -> TapeLine:
    """A line of that length as two points. `place` words each, if they are to be measured from other edges."""
    place = place or partial(point_text, board)
    points = _two_points(board, line, length)
    start = place(points.anchor)
    if points.along:
        text = _("off the table, {distance} before the point {place}")
        if points.along < 0:
            text = _("off the table, {distance} past the point {place}")
        start = text.format(distance=_distance_text(board, points.along), place=start)
    way = _("straight away from the point {place}") if points.is_behind else _("towards the point {place}")
    return TapeLine(start, way.format(place=place(points.second)))


def _distance_text(board: Board, metres: float) -> str:
    return f"{measures.tape_figure(board, abs(metres))} {board.table_unit}"


def _two_points(board: Board, line: JumpLine, length: float) -> _TwoPoints:
    mark = measures.tape_step(board)
    first, last = _crossing(board, line)
    if last - first < _LEAST_GAP * mark / 2:  # it misses the table, or only clips a corner
        return _TwoPoints(line.start, 0, ahead(line.start, line.heading, max(length, _GOOD_GAP * mark)))
    along = min(max(first, 0), last)
    anchor = ahead(line.start, line.heading, along)
    in_front, behind = last - along, along - first
    is_behind = in_front < min(_LEAST_GAP * mark, behind)
    if is_behind:
        second = _truest_mark(board, anchor, line.heading + 180, min(_GOOD_GAP * mark, behind))
    else:
        second = _truest_mark(board, anchor, line.heading, min(max(length - along, _GOOD_GAP * mark), in_front))
    return _TwoPoints(anchor, along if abs(along) >= mark / 2 else 0, second, is_behind)


def _crossing(board: Board, line: JumpLine) -> tuple[float, float]:
    """The metres from the start at which the endless line comes onto the table and leaves it."""
    first, last = -math.inf, math.inf
    for at, pace, side in zip(line.start, ahead((0, 0), line.heading, 1), (board.width, board.height), strict=True):
        if abs(pace) > EPSILON:
            near, far = sorted((-at / pace, (side - at) / pace))
            first, last = max(first, near), min(last, far)
        elif not -EPSILON <= at <= side + EPSILON:
            return 0, 0
    return first, last


def _truest_mark(board: Board, anchor: Point, heading: float, gap: float) -> Point:
    """The point of whole marks, about `gap` along a heading, that best gives that heading from the taped anchor."""
    mark = measures.tape_step(board)
    x, y = origin = measures.on_the_tape(board, anchor)
    east, south = ahead((0, 0), heading, 1)
    gaps = (gap - n * mark for n in range(_MARKS_TRIED) if n * mark <= gap / 2)
    points = (measures.on_the_tape(board, ahead(origin, heading, each)) for each in gaps)
    return min(
        filter(board.holds, points),
        key=lambda to: round(abs((to[0] - x) * south - (to[1] - y) * east) / math.dist(origin, to), 6),
        default=ahead(anchor, heading, gap),
    )
