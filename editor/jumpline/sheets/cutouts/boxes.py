"""Packing boxes of any sizes on sheets, each of which may stand upright or lie on its side.

The boxes go in from the largest down, each on the first sheet that has room for it. A sheet keeps its largest empty
rectangles, which overlap, and a box takes the topmost of those that hold it. No one habit of turning boxes and sheets
is always best, so several are tried.
"""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from jumpline.model.geometry import Bounds, Point

GAP = 3.0  # millimetres between boxes, for the scissors
NEARLY_BLANK = 0.2  # of a sheet's room
_SPARSE = 0.35  # a sheet with less takes what others can spare
_HAIR = 1e-6


class Box(NamedTuple):
    """Something to pack."""

    size: Point
    area: float  # of what is drawn in it


class Place(NamedTuple):
    """Where a box lies in its sheet's room."""

    box: int  # its place in the list
    at: Point
    is_turned: bool


@dataclass
class Sheet:
    """A sheet's room, and what lies in it."""

    room: Point
    places: list[Place]
    empty: list[Bounds]
    fullness: float = 0.0  # the share of its room that is drawn on
    largest: float = math.inf  # the area of its largest empty rectangle


def fits(size: Point, room: Point) -> bool:
    """Whether a box goes in a room without being turned."""
    return size[0] <= room[0] + _HAIR and size[1] <= room[1] + _HAIR


def pack_boxes(boxes: Sequence[Box], rooms: Sequence[Point]) -> list[Sheet]:
    """Packs boxes, each of which fits one of the rooms, on as few sheets as it finds, and fills out any sparse one."""
    order = sorted(range(len(boxes)), key=lambda n: -round(boxes[n].size[0] * boxes[n].size[1], 3))
    least = sum(width * height for (width, height), _area in boxes) / max(across * down for across, down in rooms)
    tries = []
    for habit, first_rooms in itertools.product(("upright", "wide", "tall"), (rooms, rooms[::-1])):
        tries.append(_pack_in_order(boxes, order, first_rooms, habit))
        if len(tries[-1]) < least + 1:  # none can do better
            break
    sheets = min(tries, key=len)
    for sheet in sheets:
        if sheet.fullness < _SPARSE:
            _fill_out(sheet, sheets, boxes, rooms)
    return sheets


def _pack_in_order(boxes: Sequence[Box], order: Sequence[int], rooms: Sequence[Point], habit: str) -> list[Sheet]:
    sheets: list[Sheet] = []
    for index in order:
        box = boxes[index]
        width, height = box.size
        turns_first = {"upright": False, "wide": height > width, "tall": width > height}[habit]
        turns = (turns_first, not turns_first)
        roomy = [sheet for sheet in sheets if sheet.largest + 1 > width * height]
        if not any(_put(sheet, index, box, turned) for sheet in roomy for turned in turns):
            fresh = ((Sheet(room, [], [(0, 0, *room)]), turned) for turned in turns for room in rooms)
            sheets.append(next(sheet for sheet, turned in fresh if _put(sheet, index, box, turned)))
    return sheets


def _put(sheet: Sheet, index: int, box: Box, is_turned: bool) -> bool:
    """Lays a box on a sheet, and says whether there was room."""
    width, height = box.size[::-1] if is_turned else box.size
    corners = [
        (top, left) for left, top, right, bottom in sheet.empty if fits((width, height), (right - left, bottom - top))
    ]
    if not corners:
        return False
    y, x = min(corners)
    sheet.places.append(Place(index, (x, y), is_turned))
    sheet.fullness += box.area / (sheet.room[0] * sheet.room[1])
    sheet.empty = _left_empty(sheet.empty, (x - GAP, y - GAP, x + width + GAP, y + height + GAP))
    sheet.largest = max(((right - left) * (bottom - top) for left, top, right, bottom in sheet.empty), default=0)
    return True


def _left_empty(empty: Sequence[Bounds], taken: Bounds) -> list[Bounds]:
    """The largest rectangles that are still empty."""
    west, north, east, south = taken
    left_over = set()
    for each in empty:
        left, top, right, bottom = each
        if west >= right or east <= left or north >= bottom or south <= top:
            left_over.add(each)
            continue
        sides = (
            (left, top, west, bottom),
            (east, top, right, bottom),
            (left, top, right, north),
            (left, south, right, bottom),
        )
        left_over.update(side for side in sides if side[2] - side[0] > 1 and side[3] - side[1] > 1)
    return [a for a in left_over if not any(a is not b and _holds(b, a) for b in left_over)]


def _holds(outer: Bounds, inner: Bounds) -> bool:
    return outer[0] <= inner[0] and outer[1] <= inner[1] and outer[2] >= inner[2] and outer[3] >= inner[3]


def _fill_out(bare: Sheet, sheets: Sequence[Sheet], boxes: Sequence[Box], rooms: Sequence[Point]) -> None:
    """Moves boxes to a sparse sheet from those that can spare them, the largest first."""
    others = [(sheet, place) for sheet in sheets if sheet is not bare for place in sheet.places]
    for sheet, place in sorted(others, key=lambda each: -boxes[each[1].box].area):
        share = boxes[place.box].area / (sheet.room[0] * sheet.room[1])
        if bare.fullness >= _SPARSE or sheet.fullness - share <= bare.fullness:
            continue
        together = [place.box, *(each.box for each in bare.places)]
        for first_rooms, habit in itertools.product((rooms, rooms[::-1]), ("upright", "wide", "tall")):
            fuller, *more = _pack_in_order(boxes, together, first_rooms, habit)
            if not more:
                bare.room, bare.places, bare.empty, bare.fullness = fuller.room, fuller.places, [], fuller.fullness
                sheet.places.remove(place)
                sheet.fullness -= share
                break
