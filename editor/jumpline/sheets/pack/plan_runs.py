"""The owner's straight sections that lie end to end, such as a hedge's, joined so that a run of them has one number.

Ends that nearly meet are paired, the straightest joints first, so a run goes on through a junction. Each end is in at
most one pair, so the pairs make chains and rings, which are then walked.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import shapely

from jumpline.model.board import Board
from jumpline.model.entities import Shape
from jumpline.model.geometry import Polyline
from jumpline.model.table_pieces import is_strip

_ALIKE = 1  # millimetres, by which the lengths of sections from one box may differ
_GAP = 5  # millimetres between two ends that meet, besides the width that a corner takes
_SHARPEST = math.cos(math.radians(135))  # of a joint: sections that double back lie side by side


class Run(NamedTuple):
    """A shape, and if it is made of sections, how many and how long each is."""

    shape: Shape
    sections: int = 0
    section_length: float = 0


def join_sections(terrain: Iterable[Shape], board: Board) -> Iterator[Run]:
    """Yield the terrain in its order, with each run of sections as one path."""
    shapes = list(terrain)
    boxes = defaultdict[object, list[int]](list)
    for place, shape in enumerate(shapes):
        if shape.piece and is_strip(shape):
            boxes[shape.piece, shape.piece_name, shape.type, shape.secret].append(place)
    laid = {place: Run(shape) for place, shape in enumerate(shapes)}
    for places in boxes.values():
        sections = [shapes[place] for place in places]
        if _are_sections(sections, board):
            for place in places:
                del laid[place]
            for members, run in _runs(sections, board):
                laid[places[min(members)]] = Run(run, len(members), math.dist(*sections[0].path.array))
    return (laid[place] for place in sorted(laid))


def _are_sections(strips: Sequence[Shape], board: Board) -> bool:
    """Whether a piece's strips are rigid, straight and all alike."""
    if any(len(each.path) != 2 or each.by_length for each in strips):
        return False
    lengths = [board.table_mm(math.dist(*each.path.array)) for each in strips]
    return _ALIKE < max(lengths) <= min(lengths) + _ALIKE


def _runs(sections: Sequence[Shape], board: Board) -> Iterator[tuple[list[int], Shape]]:
    """Yield which sections are in each run, and its shape. Section n has the ends 2n and 2n + 1."""
    ends = np.concatenate([each.path.array for each in sections])
    meets = _joints(sections, ends, board)
    walked: set[int] = set()
    for first in sorted(range(len(ends)), key=meets.__contains__):  # free ends first, so only rings are left
        members, points, end = [], [ends[first]], first
        while end // 2 not in walked:
            walked.add(end // 2)
            members.append(end // 2)
            far = end ^ 1
            end = meets.get(far, far)
            points.append((ends[far] + ends[end]) / 2)
        if members:
            if end == first:
                points[0] = points[-1]
            yield members, replace(sections[min(members)], path=Polyline(np.array(points)), smooth=False)


def _joints(sections: Sequence[Shape], ends: np.ndarray, board: Board) -> dict[int, int]:
    """The end that each end meets, if any."""
    length = math.dist(*ends[:2])
    reach = min((sections[0].width or 0) + _GAP / board.table_mm(1), 0.45 * length)
    outwards = (ends - ends[np.arange(len(ends)) ^ 1]) / length
    points = np.asarray(shapely.points(ends))
    near = shapely.STRtree(points).query(points, "dwithin", reach).T.tolist()
    pairs = sorted((round(float(outwards[a] @ outwards[b]), 2), a, b) for a, b in near if a // 2 < b // 2)
    meets: dict[int, int] = {}
    for facing, a, b in pairs:
        names = {sections[a // 2].name, sections[b // 2].name}
        if -facing >= _SHARPEST and len(names) == 1 and a not in meets and b not in meets:
            meets[a], meets[b] = b, a
    return meets
