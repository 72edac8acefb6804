"""Splitting terrain, cutting holes in it, and measuring across it."""

import math

import shapely

from jumpline.drawing.marks import Mark
from jumpline.editing import tape
from jumpline.i18n import N_, _
from jumpline.model import measures
from jumpline.model.geometry import Geometry, Polyline, outlined
from jumpline.model.rulings import ruling_of
from jumpline.session.terrain_commands import CutHole, SplitAlong
from jumpline.ui.canvas.pointer import Gesture, Pointer, Remark, highlight_marks
from jumpline.ui.canvas.tool import Tool
from jumpline.ui.map.tools.shaping import Corners
from jumpline.ui.widgets.form import Row, note


class _Cutter(Tool):
    def targets(self) -> set[int]:
        """The selected terrain or, if there is none, all that can be worked on."""
        every = {shape.uid for shape in self.document.workable.terrain}
        return every & self.document.editable or every

    def marks(self) -> list[Mark]:
        return [
            mark
            for shape in self.document.view.terrain
            if shape.uid in self.document.selection
            for mark in highlight_marks(shape.geometry)
        ]


class Split(_Cutter):
    name, icon, shortcut = N_("Split"), "scissors", "K"
    instructions = N_("Draw a line right across terrain to split it. If some terrain is selected, only that is split.")

    def press(self, pointer: Pointer) -> Gesture:
        return Corners(self, pointer, "#00000000", self._split, pointer.pixel)

    def _split(self, line: Polyline) -> None:
        self.document.apply(SplitAlong(self.targets(), line))


class Hole(_Cutter):
    name, icon, shortcut = N_("Hole"), "square-dashed-bottom", "H"
    instructions = N_("Draw round what is to be cut out of the selected terrain, or else of the topmost there.")

    def press(self, pointer: Pointer) -> Gesture:
        return Corners(self, pointer, "#b0ffffff", lambda outline: self._cut(outlined(outline)[0]))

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
    name, icon, shortcut = N_("Measure"), "ruler", "M"
    instructions = N_("Click along a way, or drag, for its length and the movement that it costs.")
    way: Polyline | None = None

    def activate(self) -> None:
        self.way = None

    def reading(self, way: Polyline) -> Remark:
        length, cost = tape.measure(self.document.view, way)
        going = (
            _("It crosses impassable ground or deep water.")
            if math.isinf(cost)
            else _("Movement spent: {cost}").format(cost=measures.number(cost))
        )
        return Remark(ruling_of(self.document.view.board).way_length(way, length), going)

    def options(self) -> list[Row]:
        return [note(" · ".join(self.reading(self.way)[:2]))] if self.way else []

    def press(self, pointer: Pointer) -> Gesture:
        self.way = None
        return _Measuring(self, pointer, "#00000000", lambda way: self.setting("way", way), pointer.pixel)

    def marks(self) -> list[Mark]:
        return highlight_marks(shapely.LineString(self.way.array)) if self.way and len(self.way) > 1 else []


class _Measuring(Corners):
    tool: Tape

    def callout(self) -> Remark:
        return self.tool.reading(Polyline([*self.points, self.pointer.snapped]))
