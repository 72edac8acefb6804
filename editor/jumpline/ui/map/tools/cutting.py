"""Splitting terrain, cutting holes in it, and measuring across it."""

import math

import shapely

from jumpline.drawing.marks import Mark
from jumpline.editing import tape
from jumpline.i18n import N_, _
from jumpline.model import measures
from jumpline.model.geometry import Geometry, Polyline, area_inside
from jumpline.model.rulings import ruling_of
from jumpline.session.terrain_commands import CutHole, SplitAlong
from jumpline.ui.canvas.pointer import Gesture, Pointer, Remark, highlight_marks
from jumpline.ui.canvas.tool import Tool
from jumpline.ui.tools.shaping import DrawPoints
from jumpline.ui.widgets.form import Row, note

_NO_FILL = "#00000000"


class _Cutter(Tool):
    def targets(self) -> set[int]:
        """The selected terrain or, if there is none, all that can be worked on."""
        every = {shape.uid for shape in self.document.workable.terrain}
        return every & self.document.editable or every

    def marks(self) -> list[Mark]:
        selected = (shape for shape in self.document.view.terrain if shape.uid in self.document.selection)
        return [mark for shape in selected for mark in highlight_marks(shape.geometry)]


class SplitTerrain(_Cutter):
    name = N_("Split")
    icon = "scissors"
    shortcut = "K"
    instructions = N_("Draw a line right across terrain to split it. If some terrain is selected, only that is split.")

    def press(self, pointer: Pointer) -> Gesture:
        return DrawPoints(self, pointer, _NO_FILL, self._split, pointer.pixel)

    def _split(self, line: Polyline) -> None:
        self.document.apply(SplitAlong(self.targets(), line))


class DrawHole(_Cutter):
    name = N_("Hole")
    icon = "square-dashed-bottom"
    shortcut = "H"
    instructions = N_("Draw round what is to be cut out of the selected terrain, or else of the topmost there.")

    def press(self, pointer: Pointer) -> Gesture:
        return DrawPoints(self, pointer, "#b0ffffff", lambda outline: self._cut(area_inside(outline)[0]))

    def _cut(self, area: Geometry) -> None:
        targets = self.targets()
        hit = [
            shape.uid
            for shape in self.document.view.terrain
            if shape.uid in targets and shape.geometry.intersects(area)
        ]
        chosen = hit if targets <= self.document.selection else hit[-1:]
        self.document.apply(CutHole(chosen, area))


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
