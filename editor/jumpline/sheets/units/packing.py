"""Packing pieces edge to edge on sheets, so that neighbours share a cut."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from jumpline.model.geometry import Point

_HAIR = 1e-6
_APART = 10.0  # millimetres between batches, which is more than a printer's two sides are ever out by


class Slot(NamedTuple):
    """A piece's box on a sheet. In one that `is_turned`, the piece lies on its side."""

    x: float
    y: float
    width: float
    height: float
    is_turned: bool = False

    def turned_sheet(self) -> "Slot":
        return Slot(self.y, self.x, self.height, self.width, not self.is_turned)


Sheet = dict[int, Slot]  # by each piece's place in the list


def fits(size: Point, room: Point) -> bool:
    """Whether a piece goes on a sheet, one way or the other."""
    return all(side <= most + _HAIR for side, most in zip(sorted(size), sorted(room), strict=True))


def pack(sizes: Sequence[Point], room: Point) -> list[Sheet]:
    """Place pieces of one height, each of which `fits`, on the fewest sheets. They are turned only to save one."""
    if len(set(sizes)) == 1:
        return _pack_alike(sizes[0], len(sizes), room)
    ways = []
    if all(width <= room[0] + _HAIR and height <= room[1] + _HAIR for width, height in sizes):
        ways.append(_pack_rows(sizes, room))
    if all(width <= room[1] + _HAIR and height <= room[0] + _HAIR for width, height in sizes):
        sheets = _pack_rows(sizes, (room[1], room[0]))
        ways.append([{index: slot.turned_sheet() for index, slot in sheet.items()} for sheet in sheets])
    return min(ways, key=len)


def pack_apart(batches: Sequence[Sequence[Point]], room: Point) -> list[Sheet]:
    """Pack batches so that none touches another. Each starts below the last, if its first sheetful fits there."""
    sheets: list[Sheet] = []
    count = 0
    for sizes in batches:
        own = [{count + index: slot for index, slot in sheet.items()} for sheet in pack(sizes, room)]
        if sheets and (top := _bottom(sheets[-1]) + _APART) + _bottom(own[0]) <= room[1] + _HAIR:
            sheets[-1] |= {index: slot._replace(y=slot.y + top) for index, slot in own.pop(0).items()}
        sheets += own
        count += len(sizes)
    return sheets


def _bottom(sheet: Sheet) -> float:
    return max(slot.y + slot.height for slot in sheet.values())


def _shares(count: int, most: int) -> Iterator[range]:
    """Deal things out to sheets. If the last would be nearly blank, the last two share alike."""
    ends = [*range(0, count, most), count]
    if len(ends) > 2 and count - ends[-2] < most / 4:
        ends[-2] = math.ceil((ends[-3] + count) / 2)
    return map(range, ends, ends[1:])


def _pack_alike(size: Point, count: int, room: Point) -> list[Sheet]:
    layouts = [slots for slots in _layouts(size, room) if slots]
    slots = min(layouts, key=lambda each: math.ceil(count / len(each)))
    return [dict(zip(share, slots, strict=False)) for share in _shares(count, len(slots))]


def _layouts(size: Point, room: Point) -> Iterator[list[Slot]]:
    """Each way to fill a sheet, the easiest to cut first: one block, and then one with a turned block by it."""
    across, down = room
    upright, turned = Slot(0, 0, *size), Slot(0, 0, size[1], size[0], True)
    yield _block(upright, room)
    yield _block(turned, room)
    for first, second in ((upright, turned), (turned, upright)):
        # To give up more than a few rows gains next to nothing.
        for rows in range(_count(down, first.height), 0, -1)[:4]:
            y = rows * first.height
            yield _block(first, (across, y)) + _block(second._replace(y=y), room)
        for columns in range(_count(across, first.width), 0, -1)[:4]:
            x = columns * first.width
            yield _block(first, (x, down)) + _block(second._replace(x=x), room)


def _count(length: float, each: float) -> int:
    return math.floor(length / each + _HAIR)


def _block(first: Slot, end: Point) -> list[Slot]:
    """Rows of slots like the first, as far as the corner `end`."""
    return [
        Slot(first.x + column * first.width, first.y + row * first.height, *first[2:])
        for row in range(_count(end[1] - first.y, first.height))
        for column in range(_count(end[0] - first.x, first.width))
    ]


def _pack_rows(sizes: Sequence[Point], room: Point) -> list[Sheet]:
    """Put each piece in the first row that has room for it."""
    height = sizes[0][1]
    used: list[float] = []
    rows: list[dict[int, float]] = []
    for index, (width, _height) in enumerate(sizes):
        row = next((row for row, x in enumerate(used) if x + width <= room[0] + _HAIR), len(rows))
        if row == len(rows):
            used.append(0)
            rows.append({})
        rows[row][index] = used[row]
        used[row] += width
    return [
        {index: Slot(x, (row - share.start) * height, *sizes[index]) for row in share for index, x in rows[row].items()}
        for share in _shares(len(rows), _count(room[1], height))
    ]
