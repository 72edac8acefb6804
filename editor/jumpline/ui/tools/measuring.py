"""The one ruler."""

import math

import shapely

from jumpline.drawing.marks import Mark
from jumpline.editing import tape
from jumpline.i18n import N_, _
from jumpline.model import measures
from jumpline.model.geometry import Polyline
from jumpline.model.rulings import ruling_of
from jumpline.ui.canvas.pointer import Gesture, Pointer, Remark, highlight_marks
from jumpline.ui.canvas.tool import Tool
from jumpline.ui.tools.shaping import DrawPoints
from jumpline.ui.widgets.form import Row, note

_NO_FILL = "#00000000"


class Tape(Tool):
    name = N_("Measure")
    icon = "ruler"
    shortcut = "M"
    instructions = N_("Click along a way, or drag, for its length and the movement that it costs.")
    way: Polyline | None = None

    def activate(self) -> None:
        self.way = None

    def reading(self, way: Polyline) -> Remark:
        """A way's length, what that stands for, and the movement that it costs."""
        length, cost = tape.measure(self.document.view, way)
        if math.isinf(cost):
            going = _("It crosses impassable ground or deep water.")
        else:
            going = _("Movement spent: {cost}").format(cost=measures.number(cost))
        real = _("{metres} m on the ground.").format(metres=measures.number(length, 1 if length < 100 else 0))
        return Remark(ruling_of(self.document.view.board).way_length(way, length), f"{real} {going}")

    def options(self) -> list[Row]:
        if not self.way:
            return []
        reading = self.reading(self.way)
        return [note(f"{reading.headline} · {reading.detail}")]

    def press(self, pointer: Pointer) -> Gesture:
        self.way = None
        return _Measuring(self, pointer, _NO_FILL, lambda way: self.set_option("way", way), pointer.pixel)

    def marks(self) -> list[Mark]:
        return highlight_marks(shapely.LineString(self.way.array)) if self.way and len(self.way) > 1 else []


class _Measuring(DrawPoints):
    tool: Tape

    def callout(self) -> Remark:
        return self.tool.reading(Polyline([*self.points, self.pointer.snapped]))
