"""The tools that draw arrows and entry points."""

import math

from jumpline.drawing.marks import Mark
from jumpline.drawing.pieces import piece_marks
from jumpline.editing import edits
from jumpline.i18n import N_, _
from jumpline.model.board import column_letters
from jumpline.model.entities import Arrow, Entity, Entry
from jumpline.model.entities.signs import ARROW_KINDS
from jumpline.model.geometry import Polyline
from jumpline.model.sizes import Sizes
from jumpline.ui.canvas.pointer import Gesture, Pointer
from jumpline.ui.map.tools.placing import PlacingTool
from jumpline.ui.map.tools.shaping import Corners
from jumpline.ui.widgets.fields import Choice
from jumpline.ui.widgets.form import Row

_FREEHAND = 9  # pixels by which an arrow may leave the track of the hand, so that it is smooth and has few points


def arrow_kinds() -> Choice:
    return Choice(tuple((kind, _(title)) for kind, title in ARROW_KINDS.items()), 10)


class DrawArrow(PlacingTool):
    name, icon, shortcut = N_("Arrow"), "move-up-right", "A"
    instructions = N_("Drag from the tail to the head, or click a few points and double-click the last.")
    kind = "attack"

    def options(self) -> list[Row]:
        return [self.side_row(_("Side")), Row(_("Kind"), arrow_kinds(), self.kind, lambda to: self.setting("kind", to))]

    def marks(self) -> list[Mark]:
        return []

    def arrow(self, path: Polyline) -> Arrow:
        """One that starts at a unit is that unit's side's."""
        view, tail = self.document.view, path[0]
        near = [(math.dist(unit.at, tail), unit.side) for unit in view.units if unit.at]
        far, side = min(near, default=(math.inf, None), key=lambda each: each[0])
        return Arrow(kind=self.kind, path=path, side=side if far < 45 * Sizes.of(view.board).dot else self.side)

    def press(self, pointer: Pointer) -> Gesture:
        return _Course(self, pointer)


class _Course(Corners):
    tool: DrawArrow
    tolerance = _FREEHAND

    def __init__(self, tool: DrawArrow, start: Pointer) -> None:
        super().__init__(tool, start, "", lambda path: tool.deliver(tool.arrow(path), again=start.shift), width=1)

    def marks(self) -> list[Mark]:
        path = Polyline([*self.points, *self.trail_corners(), self.pointer.snapped]).tidied(ring=False)
        return piece_marks(self.tool.document.view, self.tool.arrow(path)) if len(path) > 1 else []


class PlaceEntry(PlacingTool):
    name, icon, shortcut = N_("Entry"), "chevron-right", "N"
    instructions = N_("Click the edge where units come on, or drag along a stretch of it.")

    def options(self) -> list[Row]:
        return [self.side_row(_("Side"))]

    def thing(self, start: Pointer, end: Pointer | None) -> Entity:
        view = self.document.view
        at, inwards = view.board.nearest_edge(start.snapped)
        to = view.board.on_edge(end.snapped, inwards) if end else at
        taken = {each.title for each in view.entries}
        name = next(letters for n in range(len(taken) + 1) if (letters := column_letters(n)) not in taken)
        id = edits.free_id(name, {each.id for each in view.entries})
        return Entry(id=id, name=name, side=self.side, at=at, to=None if to == at else to)
