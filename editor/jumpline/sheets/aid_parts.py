"""What the templates and aids are drawn from: captions, discs and dials. All are in millimetres."""

from collections.abc import Iterable

import shapely

from jumpline.drawing import paths
from jumpline.drawing.colours import WHITE, Colour
from jumpline.drawing.fonts import Face, text_width
from jumpline.drawing.marks import Ink, Mark, Text
from jumpline.model.geometry import Geometry, Point
from jumpline.sheets.pages import BLACK
from jumpline.sheets.tiling import Art

DIAL_RADIUS = 40.0
DIAL_CENTRE = (DIAL_RADIUS, DIAL_RADIUS)
_LEAST_WORDED = 12.0  # the radius of a disc that has room for its name


def fit_text(text: str, at: Point, size: float, room: float, face: Face = "sans", colour: Colour = BLACK) -> Mark:
    """Centres text on a point, in smaller type if it would be wider than `room`."""
    width = text_width(text, size, face)
    return Text(text, at, size * (room / width) if width > room else size, face, colour)


def round_edge(radius: float) -> Geometry:
    """The outline of a round piece, true to a hundredth of a millimetre."""
    return shapely.Point(radius, radius).buffer(radius, quad_segs=max(16, round(6 * radius**0.5)))


def draw_disc(radius: float, name: str, note: str, *, grey: bool, inner: float = 0) -> Art:
    """Draws the disc within which the enemy is too near, with a cross at its centre and any `inner` circle."""
    centre, arm = (radius, radius), min(2, radius / 2)
    marks: list[Mark] = [Ink(paths.circle(centre, radius), None if grey else "#fbe3ee", BLACK, 0.2)]
    if inner:
        marks.append(Ink(paths.circle(centre, inner), WHITE, BLACK, 0.3))
    cross = [[(radius - arm, radius), (radius + arm, radius)], [(radius, radius - arm), (radius, radius + arm)]]
    marks.append(Ink(paths.strokes(cross), line=BLACK, width=0.2))
    if radius >= _LEAST_WORDED:
        marks.append(fit_text(name, (radius, (1.7 if inner else 1.45) * radius), min(5, radius / 4), radius, "bold"))
    return Art.of((2 * radius, 2 * radius), marks, round_edge(radius), [f"{name}. {note}"])


def draw_dial(marks: Iterable[Mark]) -> Art:
    """Puts a rim round marks that are drawn about `DIAL_CENTRE`."""
    rim = Ink(paths.circle(DIAL_CENTRE, DIAL_RADIUS), line=BLACK, width=0.3)
    return Art.of((2 * DIAL_RADIUS, 2 * DIAL_RADIUS), [rim, *marks], round_edge(DIAL_RADIUS))
