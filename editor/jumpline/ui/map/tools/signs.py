"""The tools that draw arrows and entry points."""

import itertools
import math

from jumpline.drawing.marks import Mark
from jumpline.drawing.pieces import piece_marks
from jumpline.editing import edits
from jumpline.i18n import N_, _
from jumpline.model.board import column_letters
from jumpline.model.entities import Arrow, Entity, Entry
from jumpline.model.geometry import Polyline
from jumpline.model.sizes import Sizes
from jumpline.ui.canvas.pointer import Gesture, Pointer
from jumpline.ui.tools.placing import PlacingTool
from jumpline.ui.tools.shaping import DrawPoints
from jumpline.ui.widgets.choices import arrow_kinds
from jumpline.ui.widgets.form import Row

_FREEHAND = 9  # pixels by which an arrow may leave the track of the hand, so that it is smooth and has few points
_AT_A_UNIT = 45  # dots within which an arrow starts at a unit


class DrawArrow(PlacingTool):
    name = N_("Arrow")
    icon = "move-up-right"
    shortcut = "A"
    instructions = N_("Drag from the tail to the head, or click a few points and double-click the last.")
    kind = "attack"

    def options(self) -> list[Row]:
        return [
            self.side_row(_("Side")),
            Row(_("Kind"), arrow_kinds(), self.kind, lambda to: self.set_option("kind", to)),
        ]

    def marks(self) -> list[Mark]:
        return []

    def arrow(self, path: Polyline) -> Arrow:
        """An arrow along a path. One that starts at a unit, or where its jump starts, is that unit's side's."""
        view = self.document.view
        tail = path[0]
        places = [(at, unit.side) for unit in view.units for at in ([unit.jump.start] if unit.jump else unit.positions)]
        distances = ((math.dist(at, tail), side) for at, side in places)
        distance, side = min(distances, default=(math.inf, None), key=lambda each: each[0])
        if distance >= _AT_A_UNIT * Sizes.of(view.board).dot:
            side = self.side
        return Arrow(kind=self.kind, path=path, side=side)

    def press(self, pointer: Pointer) -> Gesture:
        return _ArrowPath(self, pointer)


class _ArrowPath(DrawPoints):
    tool: DrawArrow
    tolerance = _FREEHAND

    def __init__(self, tool: DrawArrow, start: Pointer) -> None:
        super().__init__(tool, start, "", lambda path: tool.deliver(tool.arrow(path), again=start.shift), width=1)

    def marks(self) -> list[Mark]:
        path = Polyline([*self.points, *self.trail_corners(), self.pointer.snapped]).tidied(ring=False)
        return piece_marks(self.tool.document.view, self.tool.arrow(path)) if len(path) > 1 else []


class PlaceEntry(PlacingTool):
    name = N_("Entry")
    icon = "chevron-right"
    shortcut = "N"
    instructions = N_("Click the edge where units come on, or drag along a stretch of it.")

    def options(self) -> list[Row]:
        return [self.side_row(_("Side"))]

    def thing(self, start: Pointer, end: Pointer | None) -> Entity:
        view = self.document.view
        at, inwards = view.board.nearest_edge(start.snapped)
        to = view.board.on_edge(end.snapped, inwards) if end else at
        taken = {each.title for each in view.entries}
        name = next(letters for letters in map(column_letters, itertools.count()) if letters not in taken)
        id = edits.free_id(name, {each.id for each in view.entries})
        return Entry(id=id, name=name, side=self.side, at=at, to=None if to == at else to)
