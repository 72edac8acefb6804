"""Odds and jumps on the map."""

from collections.abc import Sequence
from functools import cache

import numpy as np
import shapely
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage

from jumpline.drawing import paths
from jumpline.drawing.colours import WHITE, Colour, with_opacity
from jumpline.drawing.marks import INK, PAPER, Group, Ink, Mark, Picture, Text, arrow
from jumpline.drawing.style import COLOUR, MapStyle
from jumpline.model import measures
from jumpline.model.geometry import Floats, Geometry, Point, ahead
from jumpline.model.measures import number, round_step
from jumpline.rules.jump.dice import Outcome
from jumpline.rules.jump.heat import SHARES, Heat, heat_among
from jumpline.rules.jump.messages import men_to_tell_of, name_in_squad
from jumpline.rules.jump.resolution import Man
from jumpline.rules.jump.scatter.method import Scatter

HEAT_INK = COLOUR["heat"]
OUTCOME_COLOURS = dict(zip(Outcome, COLOUR.scales["outcomes"], strict=True))
_TAG_GAP = 36  # dots from a tag's middle to a jump line with its handles, or to the other tag
_NAME_GAP = 90  # and to the line's start, beside which the squad is named
_LEAST_GAP = 12  # any nearer, and a tag would lie on the line
_LEAST_TAGGED = 45  # dots across an outline; any fewer, as at a battle's scale, and its tag would hide it
_ROOMY = 100  # dots across a heat map; any fewer, and its danger signs shrink with it
_ROUND = [(np.cos(angle), np.sin(angle)) for angle in np.arange(12) * np.pi / 6]
_PLUS = [
    (x * a - y * b, x * b + y * a)
    for a, b in ((1, 0), (0, 1), (-1, 0), (0, -1))
    for x, y in ((1.15, -0.4), (1.15, 0.4), (0.4, 0.4))
]
# Each outcome has its own shape, so that colour is never all that tells them apart.
_SHAPES = {
    Outcome.UNHURT: _ROUND,
    Outcome.WOUNDED: _PLUS,
    Outcome.KILLED: [(0.72 * (x - y), 0.72 * (x + y)) for x, y in _PLUS],
    Outcome.DROWNED: [(-1.15, -0.85), (1.15, -0.85), (0, 1.2)],
    Outcome.CAPTURED: [(-0.85, -0.85), (0.85, -0.85), (0.85, 0.85), (-0.85, 0.85)],
    Outcome.RETURNING: [(0, -1.2), (1.1, 0), (0, 1.2), (-1.1, 0)],
    Outcome.LOST: [(-1.15, 0.85), (0, -1.2), (1.15, 0.85)],
}


def outcome_signs(outcome: Outcome, at: Floats, radii: Floats | float, edge: float, style: MapStyle = COLOUR) -> Mark:
    """An outcome's own shape and colour, at each of the points."""
    shape, colour = _SHAPES[outcome], style.scales["outcomes"][list(Outcome).index(outcome)]
    return Ink(paths.strokes(paths.stamp_outline([*shape, shape[0]], at, radii)), colour, WHITE, edge)


@cache
def _ramp(colours: tuple[Colour, ...], places: tuple[float, ...]) -> NDArray[np.uint32]:
    """256 colours, and then a clear one."""
    channels = np.array([[each.alpha(), each.red(), each.green(), each.blue()] for each in map(QColor, colours)])
    alpha, red, green, blue = (np.interp(np.linspace(0, 1, 256), places, each).astype(np.uint32) for each in channels.T)
    return np.append(alpha << 24 | red << 16 | green << 8 | blue, np.uint32(0))


def _picture(values: Floats, colours: NDArray[np.uint32], corner: Point, cell: float) -> Mark:
    """Values from 0 to 1; NaN is left clear."""
    pixels = colours[np.where(np.isnan(values), 256, values.clip(0, 1) * 255).astype(int)]
    rows, columns = values.shape
    image = QImage(pixels.tobytes(), columns, rows, QImage.Format.Format_ARGB32)
    rect = QRectF(corner[0] - cell / 2, corner[1] - cell / 2, columns * cell, rows * cell)
    return Picture(image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied), rect)


@cache
def _tag(text: str, ink: Colour) -> list[Mark]:
    return [Ink(paths.box(-15, -8, 30, 16, 4), ink), Text(text, (0, 0), 12, "bold", WHITE)]


def heat_marks(heat: Heat, dot: float, pen: float = -1, style: MapStyle = COLOUR) -> list[Mark]:
    """Where a squad comes down: the shading, its 50% and 90% outlines, and signs on the dangers."""
    marks = [_picture(heat.density, _ramp(style.scales["heat"], (0, 0.08, 0.35, 1)), heat.corner, heat.cell)]
    for share, lines in zip(SHARES, heat.outlines, strict=True):
        marks += [Ink(paths.strokes([line]), line=WHITE if share < 0.9 else style["heat"], width=pen) for line in lines]
    span = max(heat.density.shape) * heat.cell / dot
    sign = 24 * dot * min(max(span / _ROOMY, 0.25), 1)
    for outcome, dangers in heat.dangers.items():
        marks.append(outcome_signs(outcome, dangers[:, :2], np.sqrt(dangers[:, 2]).clip(0.1, 0.3) * sign, pen, style))
    return [*marks, *_tags(heat, dot, style)]


def _tags(heat: Heat, dot: float, style: MapStyle) -> list[Mark]:
    """Each outline's share, on the outline, where that hides neither it nor a line."""
    marks: list[Mark] = []
    taken: list[tuple[Geometry, float]] = [(shapely.LineString(ends), _TAG_GAP * dot) for ends in heat.lines]
    taken += [(shapely.Point(start), _NAME_GAP * dot) for start, _tip in heat.lines]
    for share, lines in zip(SHARES, heat.outlines, strict=True):
        outline = max(lines, key=len, default=None)
        if outline is None or np.ptp(outline, axis=0).max() < _LEAST_TAGGED * dot:
            continue
        at = _tag_place(outline, taken, lowest=share > 0.5)
        if all(thing.distance(shapely.Point(at)) > _LEAST_GAP * dot for thing, _gap in taken):
            taken.append((shapely.Point(at), _TAG_GAP * dot))
            marks.append(Group(_tag(measures.rounded_percent(share, 0), style["heat"]), at, dot))
    return marks


def _tag_place(outline: Floats, taken: Sequence[tuple[Geometry, float]], *, lowest: bool) -> Point:
    """The highest or lowest point of an outline that keeps its gap from each thing, or else the least crowded."""
    points = shapely.points(outline)
    room = np.ones(len(outline))
    for thing, gap in taken:
        room = np.minimum(room, shapely.distance(points, thing) / gap)
    clearest = outline[room == room.max()]
    x, y = clearest[clearest[:, 1].argmax() if lowest else clearest[:, 1].argmin()]
    return x, y


def score_map(best: Floats, corner: Point, pitch: float) -> tuple[Mark, float, float]:
    """The best score from each start, and the scores at the two ends of its colours."""
    high = float(np.nanmax(best))
    low = max(min(float(np.nanpercentile(best, 10)), high - 0.5), 0)
    return (
        _picture(
            (best - low) / max(high - low, 1e-9), _ramp(COLOUR.scales["scores"], (0, 0.35, 0.7, 1)), corner, pitch
        ),
        low,
        high,
    )


def _number(man: Man) -> str:
    if man.method.cargo:
        return name_in_squad(man)
    return "" if man.method.as_one else str(man.number)


def jump_marks(men: Sequence[Man], dot: float, current: Man | None = None) -> list[Mark]:
    """Each man's way along the line and down the wind, and what became of him."""
    marks, men = list[Mark](), men_to_tell_of(men)
    for man in men:
        if man.method.radius:
            marks.append(Ink(paths.circle(man.at, man.method.radius), with_opacity(WHITE, 0.5), INK, dot))
        marks.append(Ink(paths.line(man.set_out, man.on_line, man.at), line=with_opacity(INK, 0.6), width=0.9 * dot))
        marks.append(Ink(paths.circle(man.on_line, 2 * dot), WHITE, INK, 0.7 * dot))
    if current:
        if current.set_out != current.on_line:
            marks += arrow(current.set_out, current.on_line, INK, 2 * dot, halo=True)
        if current.at != current.on_line:
            marks += arrow(current.on_line, current.at, HEAT_INK, 2 * dot, halo=True)
        marks.append(Ink(paths.circle(current.at, 13 * dot), with_opacity(WHITE, 0.5), HEAT_INK, 1.6 * dot))
    for man in men:
        if man.captor:
            marks.append(
                Ink(paths.line(man.at, man.captor.soldier.at), line=OUTCOME_COLOURS[Outcome.CAPTURED], width=2 * dot)
            )
        marks.append(outcome_signs(man.outcome, np.array([man.at]), 6.5 * dot, 1.2 * dot))
        marks.append(
            Text(_number(man), (man.at[0] + 8 * dot, man.at[1] - 9 * dot), 12.5 * dot, "bold", align=0, halo=True)
        )
    return marks


def spread_marks(method: Scatter, wind: float, side: float) -> list[Mark]:
    """One man's landings round his aim point, in a square, with rings to measure them by."""
    (places, chances), dice = method.dice.points, method.dice
    landings, far = np.zeros((len(chances), len(Outcome))), max(dice.farthest + dice.drift + dice.radius, dice.unit)
    landings[:, Outcome.UNHURT], scale = chances, 0.43 * side / far
    heat = heat_among(places + np.array(ahead((0, 0), wind, dice.drift))[:, None], landings, method)
    marks: list[Mark] = [
        Ink(paths.box(-side / 2, -side / 2, side, side), PAPER),
        Group(heat_marks(heat, 1 / scale), scale=scale),
    ]
    step = round_step(far / dice.unit / 4)
    for length in np.arange(1, far / dice.unit / step + 1e-6) * step:
        radius = float(length * dice.unit * scale)
        marks.append(Ink(paths.circle((0, 0), radius), line=with_opacity(INK, 0.35), width=0.8, dashes=(4, 4)))
        marks.append(Text(number(length, 2), (radius, 0), 12, halo=True))
    marks.append(Ink(paths.strokes([[(-7, 0), (7, 0)], [(0, -7), (0, 7)]]), line=INK, width=1.6))
    marks.append(Ink(paths.circle(ahead((0, 0), wind, dice.drift * scale), dice.radius * scale), line=INK, width=1))
    return [Group(marks, (side / 2, side / 2), clip=QRectF(-side / 2, -side / 2, side, side))]
