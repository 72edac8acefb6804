"""The ways to split a piece into parts that each fit a sheet.

The piece is turned, and sliced into rows. Each row is then sliced by itself, from where the piece begins in that row
to where it ends, so that the parts lie like bricks and no part is spent on an empty corner. The slices are either as
large as a sheet allows, which leaves a remnant to share a sheet, or all alike.
"""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import shapely
from shapely import affinity

from jumpline.model.geometry import Bounds, Geometry, Point, grow_box, polygons_in
from jumpline.sheets.cutouts.boxes import Box, fits
from jumpline.sheets.tiling import OVERLAP

_ANGLES = (0, 180, 90, 270, 45, 135, 30, 60, 120, 150, 15, 75, 105, 165)
_SPECK = 0.01  # square millimetres


class Part(NamedTuple):
    """What one sheet holds of a piece. It is measured on the turned piece."""

    own: Geometry  # up to the middle of each joint, so that the parts make up the piece exactly
    window: Bounds  # what is printed, with the overlaps

    @property
    def box(self) -> Box:
        left, top, right, bottom = self.window
        return Box((right - left, bottom - top), self.own.area)


class Split(NamedTuple):
    """A piece, turned clockwise about the origin by `angle`, as parts."""

    angle: float
    parts: Sequence[Part]

    @property
    def is_slanted(self) -> bool:
        return self.angle % 90 != 0


def as_whole(outline: Geometry, angle: float = 0) -> Split:
    """A piece as one part."""
    piece = affinity.rotate(outline, angle, (0, 0))
    return Split(angle, [Part(piece, piece.bounds)])


def fits_squarely(outline: Geometry, rooms: Sequence[Point]) -> bool:
    """Whether a piece goes whole in one of the rooms, upright or on its side."""
    left, top, right, bottom = outline.bounds
    width, height = right - left, bottom - top
    return any(fits((width, height), room) or fits((height, width), room) for room in rooms)


def ways_to_split(outline: Geometry, rooms: Sequence[Point], *, slanted: bool = True) -> list[Split]:
    """The different ways to print a piece. One that fits a sheet squarely is always left whole."""
    if fits_squarely(outline, rooms):
        return [as_whole(outline)]
    rooms = [*rooms, *((down, across) for across, down in rooms)]
    turned = {angle: affinity.rotate(outline, angle, (0, 0)) for angle in _ANGLES if slanted or angle % 90 == 0}
    ways: dict[tuple[Point, ...], Split] = {}
    for (angle, piece), (_across, down), even_rows in itertools.product(turned.items(), rooms, (True, False)):
        rows = _slices(piece.bounds[1], piece.bounds[3], down, even=even_rows)
        for even_columns in (True, False):
            parts = [part for row in rows for part in _parts_of_row(piece, row, rooms, even=even_columns)]
            sizes = sorted((round(min(part.box.size)), round(max(part.box.size))) for part in parts)
            ways.setdefault(tuple(sizes), Split(angle, parts))
    return list(ways.values())


def _slices(start: float, end: float, room: float, *, even: bool) -> list[Point]:
    """Divides a span at the middles of its joints, so that each slice fits the room with its overlaps."""
    count = max(1, math.ceil((end - start - OVERLAP) / (room - OVERLAP) - 1e-9))
    step = (end - start - OVERLAP) / count if even else room - OVERLAP
    joints = [start + OVERLAP / 2 + n * step for n in range(1, count)]
    if joints:  # a remnant must be wide enough to handle
        joints[-1] = min(joints[-1], end - 1.5 * OVERLAP)
    return list(itertools.pairwise([start, *joints, end]))


def _parts_of_row(piece: Geometry, row: Point, rooms: Sequence[Point], *, even: bool) -> Iterator[Part]:
    top, bottom = row
    west, _north, east, _south = piece.bounds
    left, upper, right, lower = (piece & shapely.box(west, top - OVERLAP / 2, east, bottom + OVERLAP / 2)).bounds
    widest = max(across for across, down in rooms if fits((0, lower - upper), (across, down)))
    for start, end in _slices(left, right, widest, even=even):
        own = shapely.MultiPolygon(polygons_in(piece & shapely.box(start, top, end, bottom)))
        if own.area > _SPECK:
            yield Part(own, (piece & shapely.box(*grow_box(own.bounds, OVERLAP / 2))).bounds)
