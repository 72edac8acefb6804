"""The ticks on the set-up plan that show where the owner's rigid sections of road, river, hedge or wall meet.

Each end of a straight, a curve or a junction is a line across its way. Two ends that face each other share one tick,
midway between them. An end that only butts against another line has its own, and a free end has none.
"""

from collections.abc import Iterator

import numpy as np
import shapely

from jumpline.drawing import paths
from jumpline.drawing.colours import WHITE
from jumpline.drawing.marks import Ink, Mark
from jumpline.model.entities import Shape
from jumpline.model.table_pieces import is_strip
from jumpline.model.view import View
from jumpline.model.way_pieces import is_way, way_of
from jumpline.sheets.pages import BLACK

_GAP = 5  # millimetres on the table, between pieces that meet
_OVERHANG = 0.9  # millimetres on the paper, so that a tick shows on a thin hedge
_OPEN_SIDES = {"tee": (0, 3, 6), "cross": (2, 5, 8, 11), "curve45": (8, 17), "curve90": (8, 17)}  # of an outline


def joint_marks(view: View, scale: float) -> list[Mark]:
    """The ticks, in millimetres."""
    ticks = []
    for start, end in joints(view):
        overhang = (end - start) / np.linalg.norm(end - start) * _OVERHANG
        ticks.append((start * scale - overhang, end * scale + overhang))
    if not ticks:
        return []
    path = paths.strokes(ticks)
    return [Ink(path, line=WHITE, width=0.55), Ink(path, line=BLACK, width=0.2)]


def joints(view: View) -> Iterator[np.ndarray]:
    """Yield the line across each joint on the board, in metres."""
    lines = [each for each in view.terrain if is_strip(each) or (each.piece and is_way(view.types[each.type]))]
    ends = [(place, end) for place, shape in enumerate(lines) for end in _ends(shape)]
    if not ends:
        return
    gap = _GAP / view.board.table_mm(1)
    middles = np.asarray(shapely.points([end.mean(axis=0) for _place, end in ends]))
    near_ends, near_lines = shapely.STRtree(middles), shapely.STRtree([each.geometry for each in lines])
    done: set[int] = set()
    for n, (place, end) in enumerate(ends):
        if n in done or not view.board.holds((middles[n].x, middles[n].y)):
            continue
        across, kind = end[1] - end[0], lines[place].type
        near = sorted(near_ends.query(middles[n], "dwithin", gap + np.linalg.norm(across)).tolist())
        others = [m for m in near if m not in done and ends[m][0] != place and lines[ends[m][0]].type == kind]
        if others:
            partner = max(others, key=lambda m: abs(across @ (ends[m][1][1] - ends[m][1][0])))  # the straightest
            done |= {n, partner}
            yield (end + _aligned(ends[partner][1], end)) / 2
        elif any(m != place and lines[m].type == kind for m in near_lines.query(middles[n], "dwithin", gap)):
            done.add(n)
            yield end


def _aligned(other: np.ndarray, end: np.ndarray) -> np.ndarray:
    """Another end, pointing as this does. Ends run clockwise round their pieces, so two that meet are opposed."""
    is_doubling_back = (end[1] - end[0]) @ (other[1] - other[0]) > 0.5 * np.sum((end[1] - end[0]) ** 2)
    return other if is_doubling_back else other[::-1]


def _ends(shape: Shape) -> list[np.ndarray]:
    """The lines across a rigid piece where others may join it."""
    if not shape.piece or shape.by_length:
        return []
    if not shape.is_path:
        way, ring = way_of(shape.outline), shape.outline.array
        return [ring[[side, (side + 1) % len(ring)]] for side in _OPEN_SIDES[way.form]] if way else []
    if len(shape.path) != 2 or not shape.width:
        return []
    start, end = shape.path.array
    if not (length := np.linalg.norm(end - start)):
        return []
    half = (end - start)[::-1] * (-1, 1) / length * shape.width / 2
    return [np.array([start + half, start - half]), np.array([end - half, end + half])]
