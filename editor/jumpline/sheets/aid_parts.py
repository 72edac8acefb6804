"""What the templates and aids are drawn from: captions, rulers, discs and dials. All are in millimetres."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from jumpline.drawing import paths
from jumpline.drawing.colours import WHITE, Colour
from jumpline.drawing.fonts import Face, text_width
from jumpline.drawing.marks import Ink, Mark, Text
from jumpline.model.geometry import Point
from jumpline.model.measures import number
from jumpline.model.print_options import paper_size
from jumpline.sheets.pages import BLACK, GREY, room_on
from jumpline.sheets.tiling import Art

DIAL_RADIUS = 40.0
DIAL_CENTRE = (DIAL_RADIUS, DIAL_RADIUS)
_RULER_WIDTH, _GLUE_TAB = 20, 9


def fit_text(text: str, at: Point, size: float, room: float, face: Face = "sans", colour: Colour = BLACK) -> Mark:
    """Centres text on a point, in smaller type if it would be wider than `room`."""
    width = text_width(text, size, face)
    return Text(text, at, size * (room / width) if width > room else size, face, colour)


def draw_disc(centre: Point, radius: float, *, grey: bool, inner: float = 0) -> list[Mark]:
    """Draws the disc within which the enemy is too near, with a cross at its centre and any `inner` circle."""
    x, y = centre
    marks: list[Mark] = [Ink(paths.circle(centre, radius), None if grey else "#fbe3ee", BLACK, 0.2)]
    if inner:
        marks.append(Ink(paths.circle(centre, inner), WHITE, BLACK, 0.3))
    cross = paths.strokes([[(x - 2, y), (x + 2, y)], [(x, y - 2), (x, y + 2)]])
    return [*marks, Ink(cross, line=BLACK, width=0.2)]


def draw_dial(marks: Iterable[Mark]) -> Art:
    """Puts a rim round marks that are drawn about `DIAL_CENTRE`."""
    rim = Ink(paths.circle(DIAL_CENTRE, DIAL_RADIUS), line=BLACK, width=0.3)
    return Art.of((2 * DIAL_RADIUS, 2 * DIAL_RADIUS), [rim, *marks])


class RulerTick(NamedTuple):
    """A line on a ruler. One that has a figure is longer."""

    x: float
    figure: float | None


def longest_ruler_strip(paper: str) -> float:
    """The most that goes across the paper beside a strip's tab."""
    return room_on(paper_size(paper))[0] - _GLUE_TAB - 1


def draw_ruler_strip(ticks: Sequence[RulerTick], caption: str, tick_width: float, *, has_tab: bool = True) -> Art:
    """Draws one strip of a ruler, which ends at its last tick. The next strip is glued to its tab."""
    length = ticks[-1].x
    lines = [[(tick.x, 0), (tick.x, 2.5 if tick.figure is None else 6)] for tick in ticks]
    marks: list[Mark] = [
        Ink(paths.box(0, 0, length, _RULER_WIDTH), line=BLACK, width=0.15),
        Ink(paths.strokes(lines), line=BLACK, width=tick_width),
    ]
    inwards = {0: 0.0, length: 1.0}  # the figures at the ends must stay on the strip
    for x, figure in ticks:
        if figure is not None:
            align = inwards.get(x, 0.5)
            marks.append(Text(number(figure, 3), (x + 0.6 - 1.2 * align, 9), 3.4, "bold", BLACK, align))
    marks.append(fit_text(caption, (length / 2, 16), 3.2, length - 2, colour=GREY))
    end = length + _GLUE_TAB
    if has_tab:
        tab = paths.polygon([(length, 0), (end, 3), (end, _RULER_WIDTH - 3), (length, _RULER_WIDTH)])
        marks.append(Ink(tab, line=GREY, width=0.15, dashes=(8, 6)))
    return Art.of((end, _RULER_WIDTH), marks)
