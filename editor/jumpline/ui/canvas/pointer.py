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
    at: Point
    pixel: float  # metres to a screen pixel
    snap: Snap
    shift: bool = False
    ctrl: bool = False
    attracted: Point | None = None  # a vertex or an edge close by

    @property
    def snapped(self) -> Point:
        return self.attracted or self.snap.point(self.at)

    def is_near(self, point: Point, pixels: float = REACH) -> bool:
        return math.dist(self.at, point) <= pixels * self.pixel

    def heading_from(self, point: Point) -> float:
        """In whole degrees, or with Shift in steps of 15. Within 2 pixels of a compass point, it is that point."""
        heading = bearing(point, self.at)
        aside = math.radians(abs((heading + 22.5) % 45 - 22.5)) * math.dist(point, self.at)
        step = 15 if self.shift else 45 if aside < 2 * self.pixel else 1
        return float(round(heading / step) * step % 360)


class Remark(NamedTuple):
    headline: str
    detail: str = ""
    colour: str = "#33383d"


class Gesture:
    hint = ""
    done = False

    def press(self, pointer: Pointer) -> None:
        """A further click, in a gesture of several."""

    def move(self, pointer: Pointer) -> None:
        pass

    def release(self, pointer: Pointer) -> None:
        self.move(pointer)
        self.done = True

    def confirm(self) -> None:
        """Enter, a double click or a right click."""

    def step_back(self) -> bool:
        """Backspace. False if the gesture has no step to take back."""
        return False

    def finish(self) -> None:
        pass

    def marks(self) -> list[Mark]:
        return []

    def callout(self) -> Remark | None:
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
        pass

    def options(self) -> list[Row]:
        return []

    def press(self, pointer: Pointer) -> Gesture | None:
        return None

    def double_click(self, pointer: Pointer) -> bool:
        """False to have it taken as a plain press."""
        return False

    def drop(self, pointer: Pointer) -> None:
        """Something dragged from a list has been let go over the map."""

    def key(self, key: int, shift: bool) -> bool:
        return False

    def offers_menu(self, pointer: Pointer) -> bool:
        return False

    def cursor_at(self, pointer: Pointer) -> Qt.CursorShape:
        return self.cursor

    def marks(self) -> list[Mark]:
        return []

    def callout(self, pointer: Pointer) -> Remark | None:
        return None


def highlighted(geometry: Geometry, fill: str | None = None) -> list[Mark]:
    path = paths.traced(geometry)
    if shapely.get_num_coordinates(geometry) > 10 * DENSE:  # only a hairline is quick enough
        return [Ink(path, fill, ACCENT, -1)]
    return [Ink(path, fill, WHITE, -3.5), Ink(path, line=ACCENT, width=-1.6)]


def knob(at: Point, pixel: float, fill: str = WHITE) -> Mark:
    return Ink(paths.circle(at, 5.5 * pixel), fill, ACCENT, -1.6)
