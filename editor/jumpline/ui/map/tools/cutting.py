"""Splitting terrain and cutting holes in it."""

from jumpline.drawing.marks import Mark
from jumpline.i18n import N_
from jumpline.model.geometry import Geometry, Polyline, area_inside
from jumpline.session.terrain_commands import CutHole, SplitAlong
from jumpline.ui.canvas.pointer import Gesture, Pointer, highlight_marks
from jumpline.ui.canvas.tool import Tool
from jumpline.ui.tools.shaping import DrawPoints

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
