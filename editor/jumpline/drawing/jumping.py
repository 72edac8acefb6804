"""Odds and jumps on the map."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage

from jumpline.drawing import paths
from jumpline.drawing.marks import HALO, INK, WHITE, Colour, Group, Ink, Mark, Picture, Text, arrow, faded
from jumpline.model.geometry import Floats, Point
from jumpline.rules.jump.dice import Outcome
from jumpline.rules.jump.heat import SHARES, Heat
from jumpline.rules.jump.resolution import Man

HEAT_INK = "#4a1486"
OUTCOME_COLOURS = {
    Outcome.UNHURT: "#2e8b4f",
    Outcome.WOUNDED: "#c28a00",
    Outcome.KILLED: "#d42a1e",
    Outcome.DROWNED: "#1a4fc4",
    Outcome.CAPTURED: "#c2188f",
    Outcome.RETURNING: "#6f7782",
    Outcome.LOST: "#7a5236",
}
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


def outcome_signs(outcome: Outcome, at: Floats, radii: Floats | float, edge: float) -> Mark:
    shape = _SHAPES[outcome]
    return Ink(paths.strokes(paths.stamped([*shape, shape[0]], at, radii)), OUTCOME_COLOURS[outcome], WHITE, edge)


def _ramp(*stops: tuple[float, Colour]) -> NDArray[np.uint32]:
    """256 colours, and then a clear one."""
    places = [place for place, _colour in stops]
    channels = np.array(
        [[(colour := QColor(name)).alpha(), colour.red(), colour.green(), colour.blue()] for _place, name in stops]
    )
    alpha, red, green, blue = (np.interp(np.linspace(0, 1, 256), places, each).astype(np.uint32) for each in channels.T)
    return np.append(alpha << 24 | red << 16 | green << 8 | blue, 0).astype(np.uint32)


_HEAT = _ramp((0, "#00b48be0"), (0.08, "#40a575db"), (0.35, "#808a4fd0"), (1, "#c04a1486"))
_SCORES = _ramp((0, "#c8352a5e"), (0.35, "#b82f6f8e"), (0.7, "#b045b07c"), (1, "#d0fdf05a"))


def _picture(values: Floats, colours: NDArray[np.uint32], corner: Point, cell: float) -> Mark:
    """Values from 0 to 1; NaN is left clear."""
    pixels = colours[np.where(np.isnan(values), 256, values.clip(0, 1) * 255).astype(int)]
    rows, columns = values.shape
    image = QImage(pixels.tobytes(), columns, rows, QImage.Format.Format_ARGB32)
    rect = QRectF(corner[0] - cell / 2, corner[1] - cell / 2, columns * cell, rows * cell)
    return Picture(image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied), rect)


@cache
def _tag(text: str) -> list[Mark]:
    return [Ink(paths.box(-15, -8, 30, 16, 4), HEAT_INK), Text(text, (0, 0), 12, "bold", WHITE)]


def heat_marks(heat: Heat, dot: float, pen: float = -1) -> list[Mark]:
    marks = [_picture(heat.density, _HEAT, heat.corner, heat.cell)]
    for share, lines in zip(SHARES, heat.outlines, strict=True):
        marks += [Ink(paths.strokes([line]), line=WHITE if share < 0.9 else HEAT_INK, width=pen) for line in lines]
    for outcome, dangers in heat.dangers.items():
        marks.append(outcome_signs(outcome, dangers[:, :2], np.sqrt(dangers[:, 2]).clip(0.1, 0.3) * 24 * dot, pen))
    for share, lines in zip(SHARES, heat.outlines, strict=True):
        if lines:
            longest = max(lines, key=len)
            x, y = longest[longest[:, 1].argmax() if share > 0.5 else longest[:, 1].argmin()]
            marks.append(Group(_tag(f"{share:.0%}"), (x, y), dot))
    return marks


def score_map(best: Floats, corner: Point, pitch: float) -> tuple[Mark, float, float]:
    """The best score from each start, and the scores at the two ends of its colours."""
    high = float(np.nanmax(best))
    low = max(min(float(np.nanpercentile(best, 10)), high - 0.5), 0)
    return _picture((best - low) / max(high - low, 1e-9), _SCORES, corner, pitch), low, high


def jump_marks(men: Sequence[Man], dot: float, current: Man | None = None) -> list[Mark]:
    """Each man's way along the line and down the wind, and what became of him."""
    marks: list[Mark] = []
    for man in men:
        marks.append(Ink(paths.line(man.set_out, man.on_line, man.at), line=faded(INK, 0.6), width=0.9 * dot))
        marks.append(Ink(paths.circle(man.on_line, 2 * dot), WHITE, INK, 0.7 * dot))
    if current:
        marks += arrow(current.set_out, current.on_line, INK, 2 * dot, halo=True)
        if current.at != current.on_line:
            marks += arrow(current.on_line, current.at, HEAT_INK, 2 * dot, halo=True)
        marks.append(Ink(paths.circle(current.at, 13 * dot), faded(HALO, 0.5), HEAT_INK, 1.6 * dot))
    for man in men:
        if man.captor:
            marks.append(
                Ink(paths.line(man.at, man.captor.soldier.at), line=OUTCOME_COLOURS[Outcome.CAPTURED], width=2 * dot)
            )
        marks.append(outcome_signs(man.outcome, np.array([man.at]), 6.5 * dot, 1.2 * dot))
        marks.append(
            Text(str(man.number), (man.at[0] + 8 * dot, man.at[1] - 9 * dot), 12.5 * dot, "bold", align=0, halo=True)
        )
    return marks
