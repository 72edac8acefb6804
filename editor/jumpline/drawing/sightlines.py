"""A line of sight, on the map and seen from the side."""

from itertools import groupby

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainterPath

from jumpline.drawing import paths
from jumpline.drawing.colours import WHITE, Colour, mix_colours, with_opacity
from jumpline.drawing.marks import INK, Group, Ink, Mark
from jumpline.drawing.style import COLOUR, Look, look_of
from jumpline.model.entities import Shape
from jumpline.model.geometry import DENSE, Point, rough
from jumpline.rules.sight.lines import Block, Sightline

CLEAR, BLOCKED = COLOUR["sight_clear"], COLOUR["sight_blocked"]
_MARGIN, _SOIL, _SKY = 14, 7, 8  # pixels beside the men, under the lowest ground and over the highest top
_LEAST_LEVELS = 1.25  # that a profile shows
_CROWN = 13  # pixels across a tree


def verdict_colour(line: Sightline) -> Colour:
    return CLEAR if line.seen else BLOCKED


def sightline_marks(start: Point, end: Point, line: Sightline, blocker: Shape | None, pixel: float) -> list[Mark]:
    """Draw a line on the map, with a cross where it is blocked and an outline round what blocks it."""
    marks: list[Mark] = []
    if blocker:
        outline = paths.path_of(rough(blocker.geometry, pixel))
        width = -2 if outline.elementCount() < DENSE else -1  # only a hairline is quick enough on a dense one
        marks.append(Ink(outline, with_opacity(BLOCKED, 0.14), BLOCKED, width))
    marks += [Ink(paths.line(start, end), line=WHITE, width=-5.5), *_ray(start, end, line, 2.6)]
    marks += [Ink(paths.circle(start, 4.5 * pixel), CLEAR, WHITE, -1.5)]
    marks += [Ink(paths.circle(end, 4.5 * pixel), WHITE, verdict_colour(line), -2.2)]
    return marks if line.seen else [*marks, _cross(_stop(start, end, line), 8 * pixel)]


def _stop(start: Point, end: Point, line: Sightline) -> Point:
    """Where the named block is, on a drawing of the line between these points."""
    return _along(start, end, line, line.distance if line.blocked_at is None else line.blocked_at)


def _along(start: Point, end: Point, line: Sightline, metres: float) -> Point:
    share = metres / line.distance if line.distance else 1
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _ray(start: Point, end: Point, line: Sightline, pixels: float) -> list[Mark]:
    stop = _along(start, end, line, line.clear_for)
    seen = Ink(paths.line(start, stop), line=CLEAR, width=-pixels)
    return [seen] if line.seen else [seen, Ink(paths.line(stop, end), line=BLOCKED, width=-pixels, dashes=(2, 1.6))]


def _cross(at: Point, radius: float) -> Mark:
    arms = paths.strokes([[(-0.4, -0.4), (0.4, 0.4)], [(-0.4, 0.4), (0.4, -0.4)]])
    return Group([Ink(paths.circle((0, 0), 1), BLOCKED, WHITE, 0.18), Ink(arms, line=WHITE, width=0.24)], at, radius)


class _Frame:
    """Places distances along a line, and levels, in a picture."""

    def __init__(self, line: Sightline, width: float, height: float) -> None:
        self.width, self.height = width, height
        self.lowest = min(each.ground for each in line.stretches)
        highest = max(*line.heights, *(each.top for each in line.stretches), self.lowest + _LEAST_LEVELS)
        self._across = (width - 2 * _MARGIN) / line.distance
        self._up = (height - _SOIL - _SKY) / (highest - self.lowest)

    def x(self, distance: float) -> float:
        return _MARGIN + distance * self._across

    def y(self, level: float) -> float:
        return self.height - _SOIL - (level - self.lowest) * self._up


def profile_marks(line: Sightline, eye_height: float, width: float, height: float) -> list[Mark]:
    """Draw a line of some length from the side, in a box of pixels: the ground, what stands on it, and the two men."""
    frame = _Frame(line, width, height)
    start, end = (frame.x(0), frame.y(line.heights[0])), (frame.x(line.distance), frame.y(line.heights[1]))
    feet = [frame.y(each - eye_height) for each in line.heights]
    marks: list[Mark] = [Ink(paths.box(0, 0, width, height), COLOUR["sky"]), *_terrain(line, frame)]
    marks += _ground(line, frame, feet)
    if line.block == Block.RANGE:
        dark = _stop(start, end, line)[0]
        marks.append(Ink(paths.box(dark, 0, width - dark, height), COLOUR["dead_ground"]))
    marks += [Ink(paths.line(start, end), line=with_opacity(WHITE, 0.7), width=4), *_ray(start, end, line, 2)]
    marks += [*_man(start, feet[0], INK), *_man(end, feet[1], INK if line.seen else BLOCKED)]
    if not line.seen:
        marks.append(_cross(_stop(start, end, line), 6.5))
    return [Group(marks, clip=QRectF(0, 0, width, height))]


def _ground(line: Sightline, frame: _Frame, feet: list[float]) -> list[Mark]:
    steps = [(frame.x(at), frame.y(each.ground)) for each in line.stretches for at in (each.start, each.end)]
    first, last = steps[0][0], steps[-1][0]
    surface = [(-1, feet[0]), (first, feet[0]), *steps, (last, feet[1]), (frame.width + 1, feet[1])]
    soil = paths.polygon([*surface, (frame.width + 1, frame.height), (-1, frame.height)])
    return [Ink(soil, COLOUR["soil"]), Ink(paths.line(*surface), line=COLOUR["contour"], width=1.3)]


def _terrain(line: Sightline, frame: _Frame) -> list[Mark]:
    marks: list[Mark] = []
    for (kind, ground, top), run in groupby(line.stretches, lambda each: (each.kind, each.ground, each.top)):
        if top > ground:
            stretches, look = list(run), look_of(kind)
            left, right = frame.x(stretches[0].start), frame.x(stretches[-1].end)
            width = max(right - left, 3)  # or a hedge would not show
            box = QRectF((left + right - width) / 2, frame.y(top), width, frame.y(ground) - frame.y(top))
            marks.append(Ink(_silhouette(look, box), look.fill, mix_colours(look.edge, INK, 0.25), 1))
    return marks


def _silhouette(look: Look, box: QRectF) -> QPainterPath:
    """The side of some terrain: a row of crowns if it grows, and otherwise a block."""
    if look.texture not in ("woods", "orchard", "hedge", "vineyard"):
        return paths.box(box.x(), box.y(), box.width(), box.height())
    count = max(1, round(box.width() / _CROWN))
    across = box.width() / count
    rise = min(across / 2, box.height() / 2)
    path = QPainterPath(box.bottomLeft())
    path.setFillRule(Qt.FillRule.WindingFill)
    for index in range(count):
        path.arcTo(box.x() + index * across, box.y(), across, 2 * rise, 180, -180)
    path.lineTo(box.bottomRight())
    path.closeSubpath()
    return path


def _man(eye: Point, feet: float, colour: Colour) -> list[Mark]:
    x, y = eye
    hip, shoulder = y + (feet - y) * 0.58, y + (feet - y) * 0.26
    spread = min(3.5, (feet - y) / 3)
    body = paths.line((x, y), (x, hip), (x - spread, feet), (x, hip), (x + spread, feet))
    body.addPath(paths.line((x - spread, hip), (x, shoulder), (x + spread, hip)))
    return [Ink(body, line=colour, width=1.7), Ink(paths.circle(eye, 3), colour)]
