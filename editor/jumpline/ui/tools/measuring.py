"""The one ruler: distance, movement, range, cover and the line of sight."""

from functools import cached_property

import shapely

from jumpline.drawing.marks import Mark
from jumpline.drawing.sightlines import sightline_marks, verdict_colour
from jumpline.editing.picking import figure_at
from jumpline.i18n import N_, _
from jumpline.model.geometry import Point, Polyline
from jumpline.ui.canvas.canvas import Canvas
from jumpline.ui.canvas.pointer import REACH, Gesture, Pointer, Remark, highlight_marks, knob
from jumpline.ui.canvas.tool import Tool
from jumpline.ui.tools.ruler_reading import Reading, ReadingCard, read_way
from jumpline.ui.tools.shading import Shading
from jumpline.ui.tools.shaping import DrawPoints
from jumpline.ui.tools.sight_rules import sight_rules_button
from jumpline.ui.widgets.form import Row

_NO_FILL = "#00000000"


class Tape(Tool):
    name = N_("Measure")
    icon = "ruler"
    shortcut = "M"
    instructions = N_("Drag, or click along a way, for its length, the movement that it costs and the line of sight.")
    way: Polyline | None = None

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._reading: Reading | None = None
        self._shows_card = False
        self.shading = Shading(canvas, self)
        canvas.tool_refreshed.connect(self._show_card)

    @cached_property
    def card(self) -> ReadingCard:
        return ReadingCard(self.canvas)

    @property
    def reading(self) -> Reading | None:
        """The reading of the way that is being drawn, or else of the last one."""
        gesture = self.canvas.gesture
        way = gesture.way if isinstance(gesture, _Measuring) else self.way
        if not way or len(set(way)) < 2:
            return None
        view, last = self.document.view, self._reading
        if last is None or last.view is not view or last.way != way:
            self._reading = read_way(view, way)
        return self._reading

    def activate(self) -> None:
        self.way = None

    def wipe(self) -> bool:
        had_line = self.canvas.cancel_gesture() or self.reading is not None
        if had_line:
            self.set_option("way", None)
        return had_line

    def options(self) -> list[Row]:
        return [sight_rules_button(self.document), *self.shading.options()]

    def press(self, pointer: Pointer) -> Gesture:
        self.way = None
        return _Measuring(self, pointer)

    def place_of(self, pointer: Pointer) -> Point:
        """The centre of the figure or the stand under the pointer, or else the pointer's own place."""
        found = figure_at(self.canvas.as_shown(self.document.view), pointer.at, REACH * pointer.pixel)
        return found[1] if found else pointer.snapped

    def marks(self) -> list[Mark]:
        reading = self.reading
        if reading is None:
            return self.shading.marks()
        way = reading.way
        bends = highlight_marks(shapely.LineString(way.array)) if len(way) > 2 else []
        line = sightline_marks(way[0], way[-1], reading.line, reading.blocker, self.canvas.pixel)
        return [*bends, *line, *self.shading.marks()]

    def _show_card(self) -> None:
        reading = self.reading if self.canvas.tool is self else None
        if reading:
            self.card.show_reading(reading, self._ends_text(reading.way))
        elif self._shows_card:
            self.card.clear()
        self._shows_card = reading is not None

    def _ends_text(self, way: Polyline) -> str:
        units = self.canvas.as_shown(self.document.view).units
        first, last = (next((each.title for each in units if at in each.positions), "") for at in (way[0], way[-1]))
        if first and last:
            return _("From {first} to {last}").format(first=first, last=last)
        if first:
            return _("From {unit}").format(unit=first)
        return _("To {unit}").format(unit=last) if last else ""


class _Measuring(DrawPoints):
    tool: Tape
    tolerance = 12  # so that a drag which is meant to be straight is

    def __init__(self, tool: Tape, start: Pointer) -> None:
        super().__init__(tool, start, _NO_FILL, lambda way: tool.set_option("way", way), start.pixel)

    @property
    def way(self) -> Polyline:
        """The way as far as the pointer."""
        return Polyline([*self.points, *self.trail_corners(), self.place_of(self.pointer)]).tidied(ring=False)

    def place_of(self, pointer: Pointer) -> Point:
        return self.tool.place_of(pointer)

    def release(self, pointer: Pointer) -> None:
        super().release(pointer)
        if len(self.points) == 1:  # a first click, which also pins the eye
            self.tool.shading.click(pointer)

    def marks(self) -> list[Mark]:
        return [] if self.tool.reading else [knob(self.points[0], self.pointer.pixel * 0.8)]

    def callout(self) -> Remark | None:
        reading = self.tool.reading
        return Remark(reading.length, colour=verdict_colour(reading.line)) if reading else None
