"""Unit symbols in the style of APP-6, and how sides are told apart: by colour, tone and shape together."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtGui import QPainterPath

from jumpline.drawing import paths
from jumpline.drawing.colours import WHITE, Colour, mix_colours
from jumpline.drawing.marks import Group, Ink, Mark
from jumpline.drawing.style import COLOUR, MapStyle, style_of
from jumpline.drawing.unit_icons import DIAGONALS, icon_of
from jumpline.model.entities import Unit
from jumpline.model.geometry import Point
from jumpline.model.unit_kinds import ECHELONS
from jumpline.model.view import View

# Dots, bars and crosses: how far apart they stand, and how far their strokes lean. A dot has no strokes.
_ECHELON_SIGNS = ((0.95, None), (0.65, 0.0), (1.15, 0.8))
# A disc, a diamond, a square and a triangle: their corners, and by what share of a side they are turned.
_FIGURE_SHAPES = ((24, 0.0), (4, 0.0), (4, 0.5), (3, 0.75))
_NARROWEST_DIAGONAL = 0.45  # in a panel, with its two ends, a stand's slash would read as a Z
_FILLED_SHAPES = (0.9, 2.05)  # a frame whose width is within these times its height is filled by its icon


@dataclass(frozen=True)
class SideColours:
    """How one side's things are coloured in a style. `order` is its place among the sides."""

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
        """Whether its signs are drawn hollow, as the light sides' are where there is no colour to tell them by."""
        return self.style.two_tone and not (self.is_dark or self.is_neutral)

    def pale(self, share: float) -> Colour:
        """The colour with a share of white. A dark side's stays as it is."""
        if self.is_dark:
            return self.colour
        return WHITE if self.style.two_tone else mix_colours(self.colour, WHITE, share)

    def deep(self, share: float) -> Colour:
        """The colour with a share of ink."""
        return self.style.tinted(self.colour, "ink", share)

    @property
    def fill(self) -> Colour:
        return self.pale(0.9 if self.is_neutral else 0.62)

    @property
    def ink(self) -> Colour:
        """The colour of what is drawn on its `fill`."""
        return WHITE if self.is_dark else self.deep(0.6)

    @property
    def text(self) -> Colour:
        return self.deep(0.3)


def side_colours(scenario: View, side: str | None) -> SideColours:
    """The colours of the side with this id, or neutral ones if there is no such side."""
    style = style_of(scenario)
    usual = style.scales["sides"]
    for order, each in enumerate(scenario.sides):
        if each.id == side:
            own = None if style.two_tone else each.colour
            return SideColours(own or usual[order % len(usual)], order, each.blocks, style)
    return SideColours(style["neutral"], 0, style=style, is_neutral=True)


def figure(colours: SideColours, at: Point, radius: float) -> list[Mark]:
    """One man, in his side's shape and colours."""
    corners, turn = _FIGURE_SHAPES[colours.order % len(_FIGURE_SHAPES)]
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


def size_marks(echelon: str, colours: SideColours, size: float) -> list[Mark]:
    """The one to three dots, bars or crosses that show an echelon, `size` high and centred on the origin."""
    sign, extra = divmod(list(ECHELONS).index(echelon), 3)
    spacing, lean = _ECHELON_SIGNS[sign]
    path, half = QPainterPath(), size / 2
    for x in (np.arange(extra + 1) - extra / 2) * size * spacing:
        if lean is None:
            path.addPath(paths.circle((x, 0), size / 5))
        else:
            reach = half * lean
            path.addPath(paths.strokes([[(x - way * reach, -half), (x + way * reach, half)] for way in (-1, 1)]))
    return [Ink(path, line=WHITE, width=size * 0.6), Ink(path, colours.text, colours.text, size / 4.2)]


def unit_symbol(symbol: str, colours: SideColours, width: float, height: float, *, halo: bool = True) -> list[Mark]:
    """A unit's frame with the icon of its `symbol_name`, centred on the origin.

    In a long frame the icon keeps its proportions, in a panel at the middle.
    """
    x, y = width / 2, height / 2
    two_tone = colours.style.two_tone
    icon = icon_of(symbol, blocks=colours.blocks, two_tone=two_tone)
    usual_pen = min(width, height) / 14
    pen = icon.weight * usual_pen
    frame = paths.box(-x, -y, width, height)
    narrowest = _NARROWEST_DIAGONAL if symbol in DIAGONALS else _FILLED_SHAPES[0]
    fills_frame = icon.spans or narrowest * y <= x <= _FILLED_SHAPES[1] * y
    panel = (x, y) if fills_frame else (min(x, 1.5 * y), min(x / 1.2, y))
    ends = paths.box(-panel[0], -panel[1], 2 * panel[0], 2 * panel[1])
    tabs = colours.order // 2 if two_tone else 0  # two tones tell only two sides apart
    return [
        Ink(frame, line=WHITE if halo else None, width=usual_pen * 3),
        Ink(frame, colours.fill),
        *([] if fills_frame else [Ink(ends, line=colours.ink, width=0.7 * pen)]),
        Ink(icon.path(*panel), colours.ink if icon.is_filled else None, colours.ink, pen),
        *([Ink(icon.solid(*panel), colours.ink, colours.ink, pen)] if icon.solid else []),
        Ink(frame, line=colours.deep(0.7), width=usual_pen * (1.6 if two_tone else 1.1)),
        *(Ink(paths.box(x - (n + 1) * 4 * pen, y + pen, 3 * pen, 3 * pen), colours.colour) for n in range(tabs)),
    ]


def turned_symbol(symbol: str, colours: SideColours, frontage: float, depth: float, facing: float) -> Mark:
    """A symbol that is to be turned to `facing`, with its icon turned back by quarters to stay nearly upright."""
    quarters = round(facing / 90)
    width, height = (depth, frontage) if quarters % 2 else (frontage, depth)
    return Group(unit_symbol(symbol, colours, width, height), angle=-90 * quarters)


def unit_figure(unit: Unit, colours: SideColours, at: Point, radius: float) -> list[Mark]:
    """One of a unit's figures. The stands of a unit that is shown as a symbol each get a small one."""
    if unit.shown_as == "symbol":
        return [Group(unit_symbol(unit.symbol_name, colours, 2.6 * radius, 1.8 * radius), at)]
    return figure(colours, at, radius)
