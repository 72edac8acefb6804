"""Paper, and pages of marks in millimetres."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRectF

from jumpline.drawing import paths
from jumpline.drawing.fonts import elide_text, text_width, wrap_text
from jumpline.drawing.marks import Ink, Mark, Text
from jumpline.i18n import _
from jumpline.model.board import MM_IN
from jumpline.model.geometry import Geometry, Point

MARGIN = 10.0  # which any printer can reach
FOOT = 13.0  # kept for the check bar
BLACK, GREY = "#000000", "#555555"
_NOTE_SIZE, _NOTE_LINE = 2.6, 3.1


@dataclass(frozen=True)
class Page:
    """One side of a sheet. Its marks are made only when it is shown or written, so that counting pages is instant."""

    size: Point
    draw: Callable[[], Sequence[Mark]]
    warnings: tuple[str, ...] = ()  # for whoever prints it
    cuts: tuple[Geometry, ...] = ()  # the polygons to be cut out of it, for a machine

    @property
    def rect(self) -> QRectF:
        return QRectF(0, 0, *self.size)


def turn_paper(size: Point) -> Point:
    """The same paper, lying the other way."""
    return size[1], size[0]


def room_on(size: Point) -> Point:
    """What is left of a true-scale sheet for its picture."""
    return size[0] - 2 * MARGIN, size[1] - 2 * MARGIN - FOOT


def _note_lines(notes: Sequence[str], size: Point, corner: Point) -> list[str]:
    return wrap_text(" ".join(notes), room_on(size)[0] - corner[0], _NOTE_SIZE, "sans") if notes else []


def room_above(notes: Sequence[str], size: Point, corner: Point = (0, 0)) -> Point:
    """What is left of a sheet above its notes, and above a `corner` of that size which is kept free on their right.

    The foot has room for one line of notes.
    """
    across, down = room_on(size)
    return across, down - max(_NOTE_LINE * (len(_note_lines(notes, size, corner)) - 1), corner[1] - FOOT, 0)


def margin_notes(notes: Sequence[str], size: Point, corner: Point = (0, 0)) -> list[Mark]:
    """Instructions, just above a sheet's check bar."""
    lines = _note_lines(notes, size, corner)
    first = size[1] - MARGIN - 10 - _NOTE_LINE * (len(lines) - 1)
    return [
        Text(line, (MARGIN, first + _NOTE_LINE * n), _NOTE_SIZE, colour=BLACK, align=0) for n, line in enumerate(lines)
    ]


def true_scale_foot(size: Point, title: str, label: str = "", unit: str = "cm", corner: Point = (0, 0)) -> list[Mark]:
    """The 100 mm check bar, with one of 4 inches for a table in that `unit`, and what the sheet is."""
    right = size[0] - MARGIN - corner[0]
    y = size[1] - MARGIN - 6.5
    bars = _check_bar(y, 2, 10, 10)
    how = _("This bar must measure 100 mm. Print at actual size, not “fit to page”.")
    if unit == "in":
        bars = [*_check_bar(y - 1.2, 1, MM_IN["in"], 4), *_check_bar(y + 0.4, 2, 10, 10)]
        how = _("The bars must measure 4 in (top) and 100 mm. Print at actual size, not “fit to page”.")
    room = right - MARGIN - text_width(how, 2.9, "sans") - 4
    return [
        *bars,
        Text(how, (MARGIN, y + 4.7), 2.9, colour=BLACK, align=0),
        Text(label, (right, y), 4, "bold", BLACK, align=1),
        Text(elide_text(title, room, 2.9), (right, y + 4.7), 2.9, colour=GREY, align=1),
    ]


def _check_bar(y: float, height: float, step: float, steps: int) -> list[Mark]:
    return [
        Ink(paths.box(MARGIN, y, step * steps, height), line=BLACK, width=0.1),
        *(Ink(paths.box(MARGIN + step * n, y, step, height), BLACK) for n in range(0, steps, 2)),
    ]
