"""The sign for a unit that is yet to come down: a line of flight, or an aim point. Its method says which."""

from collections.abc import Callable
from typing import NamedTuple

from jumpline.drawing import paths
from jumpline.drawing.colours import WHITE
from jumpline.drawing.marks import Ink, Mark, arrow
from jumpline.drawing.symbols import SideColours
from jumpline.model.entities import (
    JumpLine,
    Unit,
)
from jumpline.model.geometry import Point, ahead
from jumpline.rules.jump.method import Method


def _jump_line(start: Point, end: Point, colours: SideColours, dot: float) -> list[Mark]:
    return [
        *arrow(start, end, colours.colour, 2.4 * dot, halo=True),
        Ink(paths.circle(start, 5 * dot), colours.fill if colours.style.two_tone else WHITE, colours.colour, 2.2 * dot),
    ]


def _aim_point(at: Point, colours: SideColours, dot: float) -> list[Mark]:
    sight = paths.strokes([[ahead(at, way, 3.5 * dot), ahead(at, way, 12 * dot)] for way in (0, 90, 180, 270)])
    sight.addPath(paths.circle(at, 8 * dot))
    return [Ink(sight, line=WHITE, width=4.4 * dot), Ink(sight, line=colours.colour, width=2.2 * dot)]


def _line_on_the_map(method: Method, unit: Unit, line: JumpLine, colours: SideColours, dot: float) -> list[Mark]:
    length = method.line_length(unit) * unit.line_stretch
    return _jump_line(line.start, ahead(line.start, line.heading, length), colours, dot)


def _line_in_the_key(colours: SideColours, width: float, height: float) -> list[Mark]:
    return _jump_line((5, height / 2), (width, height / 2), colours, 0.85)


def _aim_on_the_map(method: Method, unit: Unit, line: JumpLine, colours: SideColours, dot: float) -> list[Mark]:
    """The first man's aim point and, if the men are spaced, a dot for each later one."""
    marks: list[Mark] = []
    if method.line_length(unit):
        later = [method.line_end(line, men) for men in range(2, unit.places + 1)]
        marks += arrow(line.start, ahead(later[-1], line.heading, 14 * dot), colours.colour, 2 * dot, halo=True)
        marks += [Ink(paths.circle(at, 3 * dot), WHITE, colours.colour, 1.6 * dot) for at in later]
    return [*marks, *_aim_point(line.start, colours, dot)]


def _aim_in_the_key(colours: SideColours, width: float, height: float) -> list[Mark]:
    return _aim_point((width / 2, height / 2), colours, 0.7)


class _Sign(NamedTuple):
    on_the_map: Callable[[Method, Unit, JumpLine, SideColours, float], list[Mark]]
    in_the_key: Callable[[SideColours, float, float], list[Mark]]


SIGNS = {"line": _Sign(_line_on_the_map, _line_in_the_key), "aim": _Sign(_aim_on_the_map, _aim_in_the_key)}


def drop_sign(method: Method, unit: Unit, line: JumpLine, colours: SideColours, dot: float) -> list[Mark]:
    """Where a unit is to come down, on the map."""
    return SIGNS[method.sign].on_the_map(method, unit, line, colours, dot)


def drop_sample(method: Method, colours: SideColours, width: float, height: float) -> list[Mark]:
    """The method's sign in a box of the key."""
    return SIGNS[method.sign].in_the_key(colours, width, height)
