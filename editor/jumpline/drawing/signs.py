"""Arrows, lines, entry points and point symbols, as marks."""

import math
from typing import NamedTuple

import numpy as np
import shapely
from PySide6.QtGui import QPainterPath
from shapely.ops import substring

from jumpline.drawing import paths
from jumpline.drawing.colours import WHITE
from jumpline.drawing.marks import Group, Ink, Mark
from jumpline.drawing.style import COLOUR, MapStyle
from jumpline.drawing.symbols import SideColours
from jumpline.model.board import Board
from jumpline.model.entities import Entry
from jumpline.model.entities.signs import ENTRY_DOTS
from jumpline.model.geometry import Point, Polyline, ahead, bearing, polygons_in


def arrow_marks(kind: str, course: Polyline, colours: SideColours, dot: float) -> list[Mark]:
    """An arrow or a line along a course. The kinds differ in shape, so that a photocopy tells them apart."""
    line = shapely.LineString(shapely.LineString(course.array).simplify(dot / 10).coords)
    if line.length < dot / 100:
        return []
    if kind == "attack":
        return _broad_arrow(line, colours, dot)
    casing = colours.style.washed(WHITE, 0.75)
    if kind in ("line", "boundary"):
        path = paths.path_of(line)
        dashes = (6, 2, 1, 2) if kind == "boundary" else ()
        return [Ink(path, line=casing, width=4.4 * dot), Ink(path, line=colours.text, width=2.2 * dot, dashes=dashes)]
    back = min(15 * dot, line.length * 0.6)
    neck, tip = _point_on(line, line.length - back), _point_on(line, line.length)
    shaft = paths.path_of(substring(line, 0, line.length - back * 0.8))
    heading = bearing(neck, tip)
    head = paths.polygon([tip, ahead(neck, heading + 90, back * 0.45), ahead(neck, heading - 90, back * 0.45)])
    dash = (8.4 * dot, 5 * dot) if kind == "retreat" else ()
    width = (1.5 if colours.is_hollow else 3.2) * dot
    return [
        Ink(shaft, line=casing, width=5.6 * dot),
        Ink(head, line=casing, width=3.4 * dot),
        Ink(shaft, None, colours.colour, width, tuple(each / width for each in dash)),
        Ink(head, WHITE if kind == "retreat" or colours.is_hollow else colours.colour, colours.colour, 1.6 * dot),
    ]


def _point_on(line: shapely.LineString, distance: float) -> Point:
    x, y = line.interpolate(distance).coords[0]
    return x, y


def _broad_arrow(line: shapely.LineString, colours: SideColours, dot: float) -> list[Mark]:
    """A shaft that widens from its tail to its head, made of the hulls of its short stretches."""
    back = min(30 * dot, line.length * 0.55)
    neck, tip = _point_on(line, line.length - back), _point_on(line, line.length)
    heading, half = bearing(neck, tip), back / 4
    stations = shapely.line_interpolate_point(line, np.linspace(0, line.length - back, 60))
    spine = shapely.get_coordinates(stations) @ (1, 1j)
    ways = np.exp(1j * np.angle(np.gradient(spine)))
    ways[-1] = np.exp(1j * math.radians(heading - 90))
    aside = 1j * ways * np.linspace(0.45, 1, len(spine)) * half
    left, right = spine - aside, spine + aside
    corners = np.stack([left[:-1], left[1:], right[1:], right[:-1]], 1)
    stretches = shapely.convex_hull(shapely.multipoints(np.stack([corners.real, corners.imag], -1)))
    barbs = (ahead(ahead(neck, heading, -back / 12), heading + turn, 2.4 * half) for turn in (90, -90))
    whole = shapely.union_all([*np.asarray(stretches), shapely.MultiPoint([tip, *barbs]).convex_hull]).buffer(dot / 20)
    outline = paths.path_of(shapely.MultiPolygon(polygons_in(whole)))
    fill = colours.style.washed(colours.pale(0.12), 0.9)
    casing = 7.2 if colours.style.two_tone else 3.2
    marks: list[Mark] = [Ink(outline, line=colours.style.washed(WHITE, 0.75), width=casing * dot)]
    edge = 1.1
    if colours.is_hollow:  # a shadow and a heavier edge, or it would pass for a road
        marks.append(Ink(outline.translated(1.6 * dot, 1.6 * dot), colours.text, colours.text, dot))
        edge += 0.6
    return [*marks, Ink(outline, fill, colours.text, edge * dot)]


def entry_sign(colours: SideColours) -> list[Mark]:
    """An entry point's arrowhead, in dots, pointing north from the origin."""
    size = ENTRY_DOTS
    head = paths.polygon([(0, -1.25 * size), (size, 0.35 * size), (0, 0), (-size, 0.35 * size)])
    return [Ink(head, line=WHITE, width=3.6), Ink(head, colours.fill, colours.text, 1.3)]


def entry_marks(entry: Entry, board: Board, colours: SideColours, dot: float) -> list[Mark]:
    _point, inwards = board.nearest_edge(entry.middle)
    sign = Group(entry_sign(colours), entry.middle, dot, inwards)
    if not entry.to:
        return [sign]
    stretch = paths.line(entry.at, entry.to)
    return [Ink(stretch, line=WHITE, width=7.5 * dot), Ink(stretch, line=colours.colour, width=5 * dot), sign]


def _lines(*lines: list[Point]) -> QPainterPath:
    path = QPainterPath()
    for line in lines:
        path.addPath(paths.line(*line))
    return path


class _Part(NamedTuple):
    """Of a point symbol, in dots."""

    path: QPainterPath
    fill: str | None = None  # the name of an ink; with none it is a line


def _church() -> list[_Part]:
    return [_Part(paths.box(-6, 0, 12, 12), "ink"), _Part(_lines([(0, 0), (0, -13)], [(-4.5, -8), (4.5, -8)]))]


def _windmill() -> list[_Part]:
    hub = (0, -3)
    sails = (paths.polygon([hub, ahead(hub, n - 13, 12), ahead(hub, n + 13, 12)]) for n in (45, 135, 225, 315))
    body = paths.polygon([(-2.5, -3), (2.5, -3), (4.5, 13), (-4.5, 13)])
    return [_Part(body, "ink"), *(_Part(sail, "paper") for sail in sails)]


def _tower() -> list[_Part]:
    left = [(-7, -12), (-4, -12), (-4, -9), (-1.5, -9), (-1.5, -12)]
    right = [(-x, y) for x, y in reversed(left)]
    walls = paths.polygon([*left, *right, (7, -5), (5, -4), (6, 12), (-6, 12), (-5, -4), (-7, -5)])
    return [_Part(walls, "tower"), _Part(paths.box(-1.5, 6, 3, 6), "ink")]


def _tree() -> list[_Part]:
    crown = shapely.MultiPoint([(0, -7), (-4.5, -3), (4.5, -3), (-3, 0.5), (3, 0.5)]).buffer(5)
    return [_Part(_lines([(0, 4), (0, 12)], [(-4, 12), (6, 12)])), _Part(paths.path_of(crown), "tree")]


def _glider() -> list[_Part]:
    nose_and_wing = [(0, -11), (1.8, -9), (2, -5.5), (14, -4.5), (14, -2), (2, -0.5)]
    half = [*nose_and_wing, (1, 8), (5.5, 9.5), (5.5, 11.5), (0, 11.5)]
    return [_Part(paths.polygon([*half, *((-x, y) for x, y in reversed(half))]), "glider")]


def _wreck() -> list[_Part]:
    cross = _lines([(-11, -11), (11, 11)], [(11, -11), (-11, 11)])
    return [_Part(paths.box(-7, -10, 14, 20, 2), "wreck"), _Part(paths.circle((0, 1), 4), "wreck"), _Part(cross)]


def _gun_pit() -> list[_Part]:
    bank = shapely.Point(0, 1).buffer(11) - shapely.Point(0, 1).buffer(7) - shapely.box(-4, 4, 4, 14)
    barrel = _lines([(0, 1), (0, -13)])
    return [_Part(paths.path_of(bank), "gun_pit"), _Part(barrel), _Part(paths.circle((0, 1), 2.2), "ink")]


_SYMBOLS = {
    "church": _church,
    "windmill": _windmill,
    "tower": _tower,
    "tree": _tree,
    "glider": _glider,
    "wreck": _wreck,
    "gun_pit": _gun_pit,
}


def symbol_sign(kind: str, style: MapStyle = COLOUR) -> list[Mark]:
    """A point symbol, in dots, round the origin."""
    parts = _SYMBOLS[kind]()
    return [
        *(Ink(path, line=WHITE, width=4) for path, _fill in parts),
        *(Ink(path, fill and style[fill], style["ink"], 1.1 if fill else 1.9) for path, fill in parts),
    ]
