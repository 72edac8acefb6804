"""Unit symbols in the style of APP-6, and how sides are told apart: by colour, tone and shape together."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtGui import QPainterPath

from jumpline.drawing import paths
from jumpline.drawing.colours import WHITE, Colour, mixed
from jumpline.drawing.marks import Ink, Mark
from jumpline.drawing.style import COLOUR, MapStyle, style_of
from jumpline.model.entities.forces import ECHELONS, symbol_kind
from jumpline.model.geometry import Point, ahead
from jumpline.model.view import View


@dataclass(frozen=True)
class SideColours:
    colour: Colour
    order: int
    blocks: bool = False
    style: MapStyle = COLOUR
    is_neutral: bool = False

    @property
    def is_dark(self) -> bool:
        return self.order % 2 == 1

    @property
    def is_hollow(self) -> bool:
        """With no colour to tell them by, the signs of the light sides are drawn hollow."""
        return self.style.two_tone and not (self.is_dark or self.is_neutral)

    def pale(self, share: float) -> Colour:
        if self.is_dark:
            return self.colour
        return WHITE if self.style.two_tone else mixed(self.colour, WHITE, share)

    def deep(self, share: float) -> Colour:
        return self.style.tinted(self.colour, "ink", share)

    @property
    def fill(self) -> Colour:
        return self.pale(0.62)

    @property
    def ink(self) -> Colour:
        return WHITE if self.is_dark else self.deep(0.6)

    @property
    def text(self) -> Colour:
        return self.deep(0.3)


def side_colours(scenario: View, side: str | None) -> SideColours:
    style = style_of(scenario)
    usual = style.scales["sides"]
    for order, each in enumerate(scenario.sides):
        if each.id == side:
            own = None if style.two_tone else each.colour
            return SideColours(own or usual[order % len(usual)], order, each.blocks, style)
    return SideColours(style["neutral"], 0, style=style, is_neutral=True)


def figure(colours: SideColours, at: Point, radius: float) -> list[Mark]:
    corners, turn = ((24, 0.0), (4, 0.0), (4, 0.5), (3, 0.75))[colours.order % 4]
    angles = (np.arange(corners) + turn) * 2 * math.pi / corners
    reach = radius * (1 if corners > 4 else 1.2)
    outline = paths.polygon(zip(at[0] + reach * np.cos(angles), at[1] + reach * np.sin(angles), strict=True))
    return [
        Ink(outline, line=WHITE, width=radius * 0.55),
        Ink(outline, colours.fill, colours.deep(0.6), radius * 0.2),
        Ink(paths.circle(at, radius * 0.26), colours.ink),
    ]


def secret_outline(outline: QPainterPath, dot: float, style: MapStyle) -> list[Mark]:
    return [
        Ink(outline, line=style.washed(WHITE, 0.8), width=3.2 * dot),
        Ink(outline, line=style["secret"], width=1.7 * dot, dashes=(1.4, 1.4)),
    ]


def _barrel(x: float, y: float, foot: float) -> QPainterPath:
    path = paths.line((0, foot), (0, -y * 0.7))
    path.addPath(paths.line((-x * 0.2, -y * 0.3), (0, -y * 0.7), (x * 0.2, -y * 0.3)))
    return path


def size_marks(echelon: str, colours: SideColours, size: float) -> list[Mark]:
    """One to three dots, bars or crosses, `size` high and centred on the origin."""
    sign, count = divmod(list(ECHELONS).index(echelon), 3)
    path, half = QPainterPath(), size / 2
    for x in (np.arange(count + 1) - count / 2) * size * (0.95, 0.65, 1.15)[sign]:
        if sign == 0:
            path.addPath(paths.circle((x, 0), size / 5))
        else:
            lean = half * 0.8 * (sign - 1)
            path.addPath(paths.strokes([[(x - way * lean, -half), (x + way * lean, half)] for way in (-1, 1)]))
    return [Ink(path, line=WHITE, width=size * 0.6), Ink(path, colours.text, colours.text, size / 4.2)]


def unit_symbol(kind: str, colours: SideColours, width: float, height: float) -> list[Mark]:
    """Centred on the origin."""
    x, y, pen = width / 2, height / 2, min(width, height) / 14
    frame = paths.box(-x, -y, width, height)
    cross = paths.strokes([[(-x, -y), (x, y)], [(-x, y), (x, -y)]])
    icon, fill, kind = QPainterPath(), None, symbol_kind(kind)
    if colours.blocks:
        if kind == "cavalry" and colours.style.two_tone:  # half black would be either side's
            icon, pen = paths.line((-x, y), (x, -y)), 1.8 * pen
        elif kind == "cavalry":
            icon, fill = paths.polygon([(-x, y), (x, -y), (x, y)]), colours.ink
        elif kind == "artillery":
            icon, fill = paths.circle((0, 0), min(x, y) * 0.45), colours.ink
        elif kind == "headquarters":
            icon, fill = (
                paths.polygon(ahead((0, 0), n * 36, min(x, y) * (0.3 if n % 2 else 0.7)) for n in range(10)),
                colours.ink,
            )
    elif kind in ("infantry", "paratroops", "glider"):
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
    elif kind == "machine_gun":
        icon = _barrel(x, y, y * 0.65)
        icon.addPath(paths.line((-x * 0.22, y * 0.65), (x * 0.22, y * 0.65)))
    elif kind == "mortar":
        icon = _barrel(x, y, y * 0.25)
        icon.addPath(paths.circle((0, y * 0.48), y * 0.23))
    elif kind == "anti_tank":
        icon = paths.line((-x, y), (0, -y), (x, y))
    elif kind == "vehicle":
        icon = paths.circle((0, 0), min(x, y) * 0.62)
        icon.addPath(
            paths.strokes([[ahead((0, 0), turn, way * min(x, y) * 0.62) for way in (-1, 1)] for turn in (0, 60, 120)])
        )
    if kind == "glider" and not colours.blocks:
        icon.addPath(paths.line((-x * 0.42, y * 0.68), (x * 0.42, y * 0.68)))
    if kind == "paratroops" and not colours.blocks:
        icon.moveTo(-x * 0.4, y * 0.85)
        icon.quadTo(-x * 0.2, y * 0.2, 0, y * 0.85)
        icon.quadTo(x * 0.2, y * 0.2, x * 0.4, y * 0.85)
    tabs = colours.order // 2 * colours.style.two_tone  # two tones tell only two sides apart
    return [
        Ink(frame, colours.fill, WHITE, pen * 3),
        Ink(icon, fill, colours.ink, pen),
        Ink(frame, line=colours.deep(0.7), width=min(width, height) / 14 * (1.6 if colours.style.two_tone else 1.1)),
        *(Ink(paths.box(x - (n + 1) * 4 * pen, y + pen, 3 * pen, 3 * pen), colours.colour) for n in range(tabs)),
    ]
