"""Unit symbols in the style of APP-6, and how sides are told apart: by colour, tone and shape together."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtGui import QPainterPath

from jumpline.drawing import paths
from jumpline.drawing.marks import INK, WHITE, Colour, Ink, Mark, mixed
from jumpline.model.geometry import Point
from jumpline.model.view import View

SIDE_COLOURS = ("#1f63b5", "#b8281e", "#2e7d4f", "#7a4a9e", "#a86a00", "#1d7f8a")
NEUTRAL = "#5a5248"


@dataclass(frozen=True)
class SideColours:
    colour: Colour
    order: int

    @property
    def is_dark(self) -> bool:
        return self.order % 2 == 1

    @property
    def fill(self) -> Colour:
        return self.colour if self.is_dark else mixed(self.colour, WHITE, 0.62)

    @property
    def ink(self) -> Colour:
        return WHITE if self.is_dark else mixed(self.colour, INK, 0.6)

    @property
    def text(self) -> Colour:
        return mixed(self.colour, INK, 0.3)


def side_colours(scenario: View, side: str | None) -> SideColours:
    for order, each in enumerate(scenario.sides):
        if each.id == side:
            return SideColours(each.colour or SIDE_COLOURS[order % len(SIDE_COLOURS)], order)
    return SideColours(NEUTRAL, 0)


def figure(colours: SideColours, at: Point, radius: float) -> list[Mark]:
    corners, turn = ((24, 0.0), (4, 0.0), (4, 0.5), (3, 0.75))[colours.order % 4]
    angles = (np.arange(corners) + turn) * 2 * math.pi / corners
    reach = radius * (1 if corners > 4 else 1.2)
    outline = paths.polygon(zip(at[0] + reach * np.cos(angles), at[1] + reach * np.sin(angles), strict=True))
    return [
        Ink(outline, line=WHITE, width=radius * 0.55),
        Ink(outline, colours.fill, mixed(colours.colour, INK, 0.6), radius * 0.2),
        Ink(paths.circle(at, radius * 0.26), colours.ink),
    ]


def unit_symbol(kind: str, colours: SideColours, width: float, height: float) -> list[Mark]:
    """Centred on the origin."""
    x, y, pen = width / 2, height / 2, min(width, height) / 14
    frame = paths.box(-x, -y, width, height)
    cross = paths.strokes([[(-x, -y), (x, y)], [(-x, y), (x, -y)]])
    icon, fill = QPainterPath(), None
    if kind in ("infantry", "paratroops"):
        icon = cross
    elif kind == "cavalry":
        icon = paths.line((-x, y), (x, -y))
    elif kind == "artillery":
        icon, fill = paths.circle((0, 0), min(x, y) * 0.36), colours.ink
    elif kind == "armour":
        icon = paths.box(-x * 0.6, -y * 0.45, x * 1.2, y * 0.9, y * 0.45)
    elif kind == "engineers":
        icon = paths.strokes([[(n * x / 2, y / 3), (n * x / 2, -y / 3), (0, -y / 3)] for n in (-1, 0, 1)])
    elif kind == "headquarters":
        icon, fill = paths.box(-x, -y, width, height * 0.3), colours.ink
    if kind == "paratroops":
        icon.moveTo(-x * 0.4, y * 0.85)
        icon.quadTo(-x * 0.2, y * 0.2, 0, y * 0.85)
        icon.quadTo(x * 0.2, y * 0.2, x * 0.4, y * 0.85)
    return [
        Ink(frame, colours.fill, WHITE, pen * 3),
        Ink(icon, fill, colours.ink, pen),
        Ink(frame, line=mixed(colours.colour, INK, 0.7), width=pen * 1.1),
    ]
