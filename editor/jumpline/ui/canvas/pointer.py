"""The pointer, and what answers it. A gesture only previews until it finishes, so a dropped one leaves no trace."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import NamedTuple

import shapely
from PySide6.QtCore import Qt

from jumpline.drawing import paths
from jumpline.drawing.colours import WHITE
from jumpline.drawing.marks import Ink, Mark
from jumpline.editing.snapping import Snap
from jumpline.i18n import _
from jumpline.model.geometry import DENSE, Geometry, Point, bearing
from jumpline.ui.widgets.form import Row

ACCENT = "#0b6fe0"
REACH = 7  # pixels within which the pointer takes hold of something


@dataclass(frozen=True)
class Pointer:
    """Where the mouse is on the map, in metres, with the keys that are held and the snapping that applies."""

    at: Point
    pixel: float  # metres to a screen pixel
    snap: Snap
    shift: bool = False
    ctrl: bool = False
    attracted: Point | None = None  # a vertex or an edge close by

    @property
    def snapped(self) -> Point:
        """The pointer's place, drawn to a shape close by or else to the snapping grid."""
        return self.attracted or self.snap.point(self.at)

    def is_near(self, point: Point, pixels: float = REACH) -> bool:
        return math.dist(self.at, point) <= pixels * self.pixel

    def heading_from(self, point: Point) -> float:
        """The bearing from a point to the pointer.

        In whole degrees, or with Shift in steps of 15. Within 2 pixels of a compass point, it is that point.
        """
        heading = bearing(point, self.at)
        off_compass = math.radians(abs((heading + 22.5) % 45 - 22.5)) * math.dist(point, self.at)  # metres
        if self.shift:
            step = 15
        elif off_compass < 2 * self.pixel:
            step = 45
        else:
            step = 1
        return float(round(heading / step) * step % 360)


class Remark(NamedTuple):
    """What a callout or a toast says, and on what colour."""

    headline: str
    detail: str = ""
    colour: str = "#33383d"


class Gesture:
    """One piece of work with the pointer, from the first press until it is `done`."""

    hint = ""
    done = False

    def press(self, pointer: Pointer) -> None:
        """Answer a further click, in a gesture of several."""

    def move(self, pointer: Pointer) -> None:
        pass

    def release(self, pointer: Pointer) -> None:
        self.move(pointer)
        self.done = True

    def confirm(self) -> None:
        """Answer Enter, a double click or a right click."""

    def step_back(self) -> bool:
        """Answer Backspace. False if the gesture has no step to take back."""
        return False

    def finish(self) -> None:
        """Make the change, once the gesture is `done`."""

    def marks(self) -> list[Mark]:
        """What the gesture draws over the map."""
        return []

    def callout(self) -> Remark | None:
        """What the gesture says beside the pointer."""
        return None


class Handler:
    """What the canvas asks of the tool in hand. This one does nothing."""

    name = ""
    icon = ""
    shortcut = ""
    instructions = ""
    cursor = Qt.CursorShape.CrossCursor

    @property
    def hint(self) -> str:
        """What to do next, for the status bar."""
        return _(self.instructions) if self.instructions else ""

    def activate(self) -> None:
        """Get ready, on being taken up."""

    def wipe(self) -> bool:
        """Take off the map a result that the tool has left there, and return whether there was one."""
        return False

    def options(self) -> list[Row]:
        """The rows shown above the map while the tool is in hand."""
        return []

    def press(self, pointer: Pointer) -> Gesture | None:
        """Answer the left button, and return the gesture that it starts, if any."""
        return None

    def double_click(self, pointer: Pointer) -> bool:
        """Answer a double click, or return False to have it taken as a plain press."""
        return False

    def drop(self, pointer: Pointer) -> None:
        """Take something that was dragged from a list and let go over the map."""

    def key(self, key: int, shift: bool) -> bool:
        """Answer a key, and return whether it was used."""
        return False

    def offers_menu(self, pointer: Pointer) -> bool:
        """Whether a right click here opens the context menu. The tool may first select what is under it."""
        return False

    def cursor_at(self, pointer: Pointer) -> Qt.CursorShape:
        return self.cursor

    def marks(self) -> list[Mark]:
        """What the tool draws over the map."""
        return []

    def callout(self, pointer: Pointer) -> Remark | None:
        """What the tool says beside the pointer, between gestures."""
        return None


def highlight_marks(geometry: Geometry, fill: str | None = None) -> list[Mark]:
    """The outline that marks something as selected or being drawn."""
    path = paths.path_of(geometry)
    if shapely.get_num_coordinates(geometry) > 10 * DENSE:  # only a hairline is quick enough
        return [Ink(path, fill, ACCENT, -1)]
    return [Ink(path, fill, WHITE, -3.5), Ink(path, line=ACCENT, width=-1.6)]


def knob(at: Point, pixel: float, fill: str = WHITE) -> Mark:
    """A round handle, of the same size on the screen at any zoom."""
    return Ink(paths.circle(at, 5.5 * pixel), fill, ACCENT, -1.6)
