"""Where the parts of a piece meet, and the marks by which they are joined."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import shapely

from jumpline.drawing import paths
from jumpline.drawing.colours import WHITE
from jumpline.drawing.fonts import text_width
from jumpline.drawing.marks import Group, Ink, Mark, Text
from jumpline.model.geometry import Geometry, Point
from jumpline.sheets.cutouts.splitting import Part
from jumpline.sheets.pages import BLACK

_SHORTEST = 6.0  # millimetres; parts that share less only touch at a corner, and the others hold them
_TWO_CROSSES = 30.0
_LABEL_SIZE = 3.2


class Joint(NamedTuple):
    """A straight line, across or down, that two parts share."""

    parts: tuple[int, int]
    start: Point
    end: Point


class JointEdge(NamedTuple):
    """A joint as one of its two parts has it."""

    joint: Joint
    part: int
    number: int
    partner: str  # the sheet that has the other edge, if it is another


def joints_of(parts: Sequence[Part]) -> Iterator[Joint]:
    """Every joint among the parts of one piece, in the parts' order."""
    shapes = [part.own for part in parts]
    pairs = shapely.STRtree(shapes).query(shapes, "dwithin", 1e-6).T.tolist()
    for first, second in sorted(pair for pair in pairs if pair[0] < pair[1]):
        for start, end in _shared_lines(shapes[first], shapes[second]):
            yield Joint((first, second), start, end)


def _shared_lines(first: Geometry, second: Geometry) -> Iterator[tuple[Point, Point]]:
    # A hair's overlap is found surely, where rounding could part two edges that should coincide.
    for strip in shapely.get_parts(first.buffer(1e-4, join_style="mitre") & second):
        left, top, right, bottom = strip.bounds
        if max(right - left, bottom - top) >= _SHORTEST:
            yield (left, top), (right, bottom)


def draw_joint(edge: JointEdge) -> list[Mark]:
    """Draws a dashed line, crosses on that, and the label on the part's side. White edges show them on any ground."""
    joint = edge.joint
    (left, top), (right, bottom) = joint.start, joint.end
    width, height = right - left, bottom - top
    is_long, is_upright = width + height >= _TWO_CROSSES, height > width
    seam = paths.line(joint.start, joint.end)
    marks: list[Mark] = [Ink(seam, line=WHITE, width=0.7), Ink(seam, line=BLACK, width=0.3, dashes=(7, 5))]
    for share in (0.15, 0.85) if is_long else (0.5,):
        x, y = left + share * width, top + share * height
        cross = paths.strokes([[(x - 3, y), (x + 3, y)], [(x, y - 3), (x, y + 3)]])
        for colour, thickness in ((WHITE, 0.6), (BLACK, 0.15)):
            marks += [Ink(path, line=colour, width=thickness) for path in (paths.circle((x, y), 1.8), cross)]
    inwards = (3.2 if is_long else 5.5) * (-1 if edge.part == joint.parts[0] else 1)  # the first is left, or above
    x, y = left + width / 2, top + height / 2
    at = (x + inwards, y) if is_upright else (x, y + inwards)
    return [*marks, Group(_draw_label(edge.number, edge.partner if is_long else ""), at, angle=-90 * is_upright)]


def _draw_label(number: int, partner: str) -> list[Mark]:
    """Draws a label about the origin. The number is underlined, since a part may lie any way up and 6 is like 9."""
    label = f"[{number}] {partner}".strip()
    whole, start, end = (text_width(text, _LABEL_SIZE, "bold") for text in (label, "[", f"[{number}"))
    y = 0.48 * _LABEL_SIZE
    underline = Ink(paths.line((start - whole / 2, y), (end - whole / 2, y)), line=BLACK, width=0.3)
    return [Text(label, (0, 0), _LABEL_SIZE, "bold", BLACK, cleared=True), underline]
