"""A ruler with the dice's points on one edge and the table's unit on the other. It is in millimetres."""

import math

from jumpline.drawing import paths
from jumpline.drawing.marks import Ink, Mark, Text
from jumpline.model.board import MM_IN
from jumpline.model.measures import number, round_step
from jumpline.sheets.aid_parts import fit_text
from jumpline.sheets.pages import BLACK, GREY
from jumpline.sheets.tiling import Art

_WIDTH, _SHORTEST = 20.0, 100.0
_CAPTION_EVERY = 170.0
_TAPE_TICK = {"cm": 0.5, "in": 0.25}


def draw_ruler(point: float, points: float, unit: str, caption: str) -> Art:
    """Draws a ruler of at least so many points, each `point` long. It is one piece, however long."""
    major = round_step(7 / point)  # points between figures
    if point < 100:  # and a die has no half points
        major = max(major, 1)
    minor = next((major / parts for parts in (10, 5, 2) if major / parts >= 1 and major / parts * point >= 0.9), major)
    length = math.ceil(max(points, _SHORTEST / point) / major - 1e-9) * major * point
    marks: list[Mark] = [Ink(paths.box(0, 0, length, _WIDTH), line=BLACK, width=0.15)]
    marks += _draw_edge(length, point, minor, major, 0)
    has_tape = not math.isclose(point, MM_IN[unit])
    if has_tape:
        marks += _draw_edge(length, MM_IN[unit], _TAPE_TICK[unit], 1, _WIDTH, unit)
    count = math.ceil(length / _CAPTION_EVERY)
    room, y = length / count, 10.3 if has_tape else 14
    marks += [fit_text(caption, ((n + 0.5) * room, y), 2.8, room - 2, colour=GREY) for n in range(count)]
    return Art.of((length, _WIDTH), marks)


def _draw_edge(length: float, each: float, minor: float, major: float, y: float, unit: str = "") -> list[Mark]:
    """Draws the ticks and figures along the edge at `y`, of a measure that is `each` long."""
    inwards, every = -1 if y else 1, round(major / minor)
    places = [n * minor * each for n in range(math.floor(length / each / minor + 1e-6) + 1)]
    ticks = [[(x, y), (x, y + inwards * (2.2 if n % every else 4))] for n, x in enumerate(places)]
    marks: list[Mark] = [Ink(paths.strokes(ticks), line=BLACK, width=0.15)]
    for n, x in enumerate(places[::every]):
        figure = number(n * major, 3) if n else f"0 {unit}".strip()
        align = 0 if n == 0 else 1 if x > length - 3 else 0.5  # the figures at the ends must stay on the ruler
        at = (x + 0.6 - 1.2 * align, y + inwards * 6.2)
        marks.append(Text(figure, at, 2.6 if unit else 3.2, "sans" if unit else "bold", BLACK, align))
    return marks
