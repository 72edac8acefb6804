"""Lines and posts as points that a tape can find. All are measured from the table's top left corner.

A line is its start and one more point, over which a ruler is laid. That point is near the line's end, but far enough
off to fix the heading, and on the table: so it is behind the start if the line leaves the table at once. Of the
tape's marks thereabouts, it is the one that bends the line least. A start that is off the table is measured along
the line from where that meets the edge.
"""

import math
from typing import NamedTuple

from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.board import Board
from jumpline.model.entities import JumpLine
from jumpline.model.geometry import EPSILON, Point, ahead

# In marks of the tape
_GOOD_GAP, _LEAST_GAP = 20, 10  # between the two points
_MARKS_TRIED = 5


class TapeLine(NamedTuple):
    """A line in words: where it starts, and which way it runs."""

    start: str
    way: str


def point_text(board: Board, point: Point) -> str:
    """Where a post or an aim point is, such as "42 cm from the west edge, 31 cm from the north edge"."""
    return measures.from_edges(board, point, measures.TOP_LEFT)


def line_text(board: Board, line: JumpLine, length: float) -> str:
    """A line as two points, in a sentence; or, if it has no length, the one at which it aims."""
    if not length:
        return _("Aim {place}.").format(place=point_text(board, line.start))
    return _("Start {start}; fly {way}.").format(**tape_line(board, line, length)._asdict())


def tape_line(board: Board, line: JumpLine, length: float) -> TapeLine:
    """A line of that length as two points."""
    mark = measures.tape_step(board)
    first, last = _crossing(board, line)
    if last - first < _LEAST_GAP * mark / 2:  # it misses the table, or only clips a corner
        tip = ahead(line.start, line.heading, max(length, _GOOD_GAP * mark))
        return TapeLine(point_text(board, line.start), _towards(board, tip))
    along = min(max(first, 0), last)
    anchor = ahead(line.start, line.heading, along)
    start = point_text(board, anchor)
    if measures.tape_figure(board, abs(along)) != "0":
        text = _("off the table, {distance} before the point {place}")
        if along < 0:
            text = _("off the table, {distance} past the point {place}")
        start = text.format(distance=f"{measures.tape_figure(board, abs(along))} {board.table_unit}", place=start)
    in_front, behind = last - along, along - first
    if in_front >= min(_LEAST_GAP * mark, behind):
        gap = min(max(length - along, _GOOD_GAP * mark), in_front)
        return TapeLine(start, _towards(board, _truest_mark(board, anchor, line.heading, gap)))
    back = _truest_mark(board, anchor, line.heading + 180, min(_GOOD_GAP * mark, behind))
    return TapeLine(start, _("straight away from the point {place}").format(place=point_text(board, back)))


def _towards(board: Board, point: Point) -> str:
    return _("towards the point {place}").format(place=point_text(board, point))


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
