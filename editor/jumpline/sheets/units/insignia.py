"""What shows whose a unit is: its symbol in its side's colours, and its formation's colour or pattern."""

import math
from functools import lru_cache

from PySide6.QtGui import QPainterPath

from jumpline.drawing import paths
from jumpline.drawing.colours import WHITE, Colour, mix_colours
from jumpline.drawing.marks import Group, Ink, Mark
from jumpline.drawing.style import style_of
from jumpline.drawing.symbols import SideColours, side_colours, unit_symbol
from jumpline.model.entities import Unit
from jumpline.model.formation_colours import Livery, liveries
from jumpline.model.geometry import Point
from jumpline.model.view import View
from jumpline.sheets.pages import BLACK, GREY

# Each is one repeat of a pattern along a band, in a square of the band's own thickness: its black parts.
_PATTERNS: tuple[tuple[tuple[Point, ...], ...], ...] = (
    (((0, 0), (1, 0), (1, 1), (0, 1)),),  # solid
    (((0, 1), (0.65, 0), (1, 0), (0.35, 1)),),  # slanting
    (((0, 0), (0.5, 0), (0.5, 0.5), (0, 0.5)), ((0.5, 0.5), (1, 0.5), (1, 1), (0.5, 1))),  # checks
    (tuple((0.5 + 0.26 * math.cos(n * math.pi / 6), 0.5 + 0.26 * math.sin(n * math.pi / 6)) for n in range(12)),),
    (((0, 0.33), (1, 0.33), (1, 0.67), (0, 0.67)),),  # a stripe
    (((0, 1), (0.5, 0), (1, 1)),),  # teeth
    (((0.25, 0), (0.75, 0), (0.75, 1), (0.25, 1)),),  # bars
    (((0, 0), (1, 0), (1, 0.3), (0, 0.3)), ((0, 0.7), (1, 0.7), (1, 1), (0, 1))),  # two stripes
    (((0, 0.5), (0.5, 0), (1, 0.5), (0.5, 1)),),  # diamonds
    (((0, 0), (0.3, 0), (0.9, 0.5), (0.3, 1), (0, 1), (0.6, 0.5)),),  # chevrons
)


class Insignia:
    """Draws the signs of one view's units, in its style."""

    def __init__(self, view: View) -> None:
        self.view, self.two_tone = view, style_of(view).two_tone
        self.quiet = BLACK if self.two_tone else GREY  # for lesser words
        self._liveries = liveries(view)

    def symbol(self, unit: Unit, centre: Point, height: float) -> Mark:
        """A unit's symbol, half as wide again as it is high."""
        return Group(_symbol(unit.symbol_name, side_colours(self.view, unit.side), height), centre)

    def tint(self, side: str | None, share: float) -> Colour | None:
        """A side's colour with a share of white. In black and white there is none."""
        return None if self.two_tone else mix_colours(side_colours(self.view, side).colour, WHITE, share)

    def band(self, formation: str | None, side: str | None, corner: Point, size: Point) -> Mark:
        """A band in a formation's colour or pattern. Where there is no formation, it is a tint of the side's colour."""
        livery = self._liveries.get(formation or "")
        if livery and self.two_tone:
            return Group(_patterned_band(livery, size), corner)
        return Ink(paths.box(*corner, *size), livery.colour if livery else self.tint(side, 0.6))


@lru_cache(256)
def _symbol(name: str, colours: SideColours, height: float) -> list[Mark]:
    return unit_symbol(name, colours, 1.5 * height, height, halo=False)


@lru_cache(256)
def _patterned_band(livery: Livery, size: Point) -> list[Mark]:
    """A band of one pattern, or once those are used up, of two: one in each half."""
    thickness, length = sorted(size)
    repeats = 2 * max(round(length / thickness / 2), 1)
    rounds, first = divmod(livery.pattern, len(_PATTERNS))
    halves = _PATTERNS[first], _PATTERNS[(first + rounds) % len(_PATTERNS)]
    path = QPainterPath()
    for repeat in range(repeats):
        for part in halves[2 * repeat // repeats]:
            points = [((repeat + along) * length / repeats, across * thickness) for along, across in part]
            path.addPath(paths.polygon(points if size[0] > size[1] else [(y, x) for x, y in points]))
    return [Ink(path, BLACK), Ink(paths.box(0, 0, *size), line=BLACK, width=0.12)]
