"""The gestures that draw an outline or a path, for terrain and zones alike."""

import math
from collections.abc import Callable

import numpy as np
import shapely

from jumpline.drawing import paths
from jumpline.drawing.marks import Ink, Mark
from jumpline.editing.hex_paths import along_hexes, carry_off_the_board
from jumpline.editing.snapping import Snap
from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.curves import curve_through
from jumpline.model.geometry import Point, Polyline, area_inside, band
from jumpline.model.grids import Course
from jumpline.ui.canvas.pointer import ACCENT, Gesture, Pointer, Remark, highlight_marks, knob
from jumpline.ui.canvas.tool import Tool

Deliver = Callable[[Polyline], None]
_OVAL_POINTS = 12  # a curve through so many is an ellipse to the eye


class Box(Gesture):
    """A rectangle or an ellipse, dragged from corner to corner. An ellipse is the points of a smooth curve."""

    def __init__(self, tool: Tool, start: Pointer, fill: str, deliver: Deliver, *, oval: bool = False) -> None:
        self.tool, self.start, self.fill, self.deliver, self.oval = tool, start, fill, deliver, oval
        self.size = (0.0, 0.0)
        self.hint = _("Release to finish. Hold Shift for equal sides; Esc cancels.")

    def move(self, pointer: Pointer) -> None:
        width, height = np.subtract(pointer.snapped, self.start.snapped).tolist()
        if pointer.shift:
            side = max(abs(width), abs(height))
            width = math.copysign(side, width)
            height = math.copysign(side, height)
        self.size = (width, height)

    @property
    def outline(self) -> Polyline:
        if not self.oval:
            return Polyline((self.start.snapped + np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * self.size).round(6))
        angles = np.linspace(0, 2 * math.pi, _OVAL_POINTS, endpoint=False)
        points = self.start.snapped + (np.stack([np.cos(angles), np.sin(angles)], 1) + 1) / 2 * self.size
        radius = max(min(map(abs, self.size)) / 2, 0.001)
        decimals = 2 - math.floor(math.log10(radius))  # three figures of the shorter radius
        return Polyline(points.round(decimals))

    def marks(self) -> list[Mark]:
        border = curve_through(self.outline, ring=True) if self.oval else self.outline
        return highlight_marks(area_inside(border)[0], self.fill)

    def callout(self) -> Remark | None:
        if not any(self.size):
            return None
        board = self.tool.document.view.board
        return Remark("", measures.size_text(board, *map(abs, self.size)))

    def finish(self) -> None:
        if min(map(abs, self.size)) > self.start.pixel:
            self.deliver(self.outline)
        else:
            self.tool.document.notice.emit(_("Hold the button down, and drag from one corner to the opposite one."))


class DrawPoints(Gesture):
    """Points clicked one by one, or drawn freehand with the button held. With a `width` it is a path."""

    tolerance = 1.2  # pixels by which a freehand line may leave the track of the hand
    smooth = False  # whether the points will be those of a curve

    def __init__(self, tool: Tool, start: Pointer, fill: str, deliver: Deliver, width: float | None = None) -> None:
        self.tool, self.fill, self.deliver, self.width = tool, fill, deliver, width
        self.pointer = start
        self.points: list[Point] = [self.place_of(start)]
        self.trail: list[Point] | None = [start.at]  # while the button is down
        self.hint = _("Click the next point. Double-click or Enter finishes, Backspace takes one back, Esc cancels.")

    @property
    def _has_enough_points(self) -> bool:
        return len(set(self.points)) >= (2 if self.width else 3)

    @property
    def _is_freehand(self) -> bool:
        return self.trail is not None and len(self.trail) > 1

    def place_of(self, pointer: Pointer) -> Point:
        """The point that a click there gives."""
        return pointer.snapped

    def press(self, pointer: Pointer) -> None:
        if not self.width and self._has_enough_points and pointer.is_near(self.points[0]):
            self.done = True
        else:
            self.points.append(self.place_of(pointer))
            self.trail = [pointer.at]

    def move(self, pointer: Pointer) -> None:
        self.pointer = pointer
        if self.trail and not pointer.is_near(self.trail[-1], 2 if self._is_freehand else 10):
            self.trail.append(pointer.at)

    def trail_corners(self) -> list[Point]:
        """The few points that stand for the freehand stretch being drawn, less its two ends."""
        if not (self.trail and self._is_freehand):
            return []
        track = shapely.LineString(self.trail).simplify(self.pointer.pixel * self.tolerance)
        return [*map(Snap.free(self.pointer.pixel).point, Polyline(track.coords[1:-1]))]

    def release(self, pointer: Pointer) -> None:
        self.move(pointer)
        if self.trail and self._is_freehand:
            in_one_go = len(self.points) == 1
            self.points += [*self.trail_corners(), self.place_of(pointer)]
            self.done = in_one_go and self._has_enough_points
        self.trail = None

    def confirm(self) -> None:
        self.done = self._has_enough_points

    def step_back(self) -> bool:
        del self.points[-1:]
        return bool(self.points)

    def finish(self) -> None:
        self.deliver(self.line_through(self.points).tidied(ring=not self.width))

    def line_through(self, points: list[Point]) -> Polyline:
        """The line that these points make. A subclass may lead it another way between them."""
        return Polyline(points)

    def marks(self) -> list[Mark]:
        unfinished = self.trail[1:] if self.trail else [self.place_of(self.pointer)]
        polyline = self.line_through([*self.points, *unfinished])
        if self.smooth:
            polyline = curve_through(polyline, ring=not self.width)
        area = band(polyline, self.width) if self.width else area_inside(polyline)[0]
        line = Ink(paths.strokes([polyline.array]), line=ACCENT, width=-1.2)
        return [*highlight_marks(area, self.fill), line, knob(self.points[0], self.pointer.pixel * 0.8)]

    def callout(self) -> Remark | None:
        length = math.dist(self.points[-1], self.place_of(self.pointer))
        return Remark("", measures.length(self.tool.document.view.board, length)) if length and not self.trail else None


class DrawHexPoints(DrawPoints):
    """A path that keeps to the hexes."""

    course: Course = "centres"

    def place_of(self, pointer: Pointer) -> Point:
        # The course does its own snapping. Drawn first to the middle of a side, a click could end at the wrong corner.
        return carry_off_the_board(self.tool.document.view.board.cells, pointer.at, self.course, 4 * pointer.pixel)

    def line_through(self, points: list[Point]) -> Polyline:
        return along_hexes(self.tool.document.view.board.cells, points, self.course)

    @property
    def _has_enough_points(self) -> bool:
        return len(self.line_through(self.points)) > 1
