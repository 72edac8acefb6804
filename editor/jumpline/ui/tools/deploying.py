"""Putting units where they stand before the jump."""

from dataclasses import replace

from PySide6.QtCore import Qt

from jumpline.editing import edits, forces, picking
from jumpline.i18n import _
from jumpline.model.entities import Entity, Unit
from jumpline.model.geometry import shifted
from jumpline.model.played import played
from jumpline.session.command import Command
from jumpline.session.setup_commands import Deploy
from jumpline.ui.canvas.pointer import REACH, Gesture, Pointer
from jumpline.ui.canvas.tool import Drag, Tool


def _stands(thing: Entity) -> bool:
    return isinstance(thing, Unit) and bool(thing.positions)


class DeployTool(Tool):
    """Places and moves the defenders. In a game their places go into it, so the designer's set-up stays as it was."""

    cursor = Qt.CursorShape.ArrowCursor
    waiting: Unit | None = None  # a unit with no position yet, which the next click places

    def activate(self) -> None:
        self.waiting = None

    @property
    def hint(self) -> str:
        if self.waiting:
            return _("Click where {unit} stands.").format(unit=self.waiting.title)
        now = played(self.document.view)
        placed = [unit for unit in now.units if unit.positions and now.may_edit(unit)]
        if any(unit.figures for unit in placed):
            hint = _("Drag a figure to move it, or a unit’s name to move it all.")
        else:
            hint = _("Drag a unit to move it.") if placed else ""
        if any(unit.is_block and unit.mp is not None for unit in placed):
            hint += " " + _("A unit that has movement points is one piece, and is found whole.")
        return hint

    def press(self, pointer: Pointer) -> Gesture | None:
        if self.waiting is None:
            return self.take_hold(pointer)
        unit = forces.place_unit(self.document.view.board, self.waiting, pointer.snap.piece(pointer.at))
        self.set_option("waiting", None)
        self.document.apply(Deploy(unit))
        return None

    def take_hold(self, pointer: Pointer) -> Gesture | None:
        """Begin to drag the figure, the stand or the name under the pointer."""
        now = played(self.document.view)
        held, figure = self.unit_named_at(pointer), None
        # Only they can be held, so a line or a label that crosses one must not take the click.
        standing = edits.substitute(now, {each.uid for each in now.entities() if not _stands(each)}, lambda _thing: ())
        picked = picking.pick(standing, pointer.at, pointer.pixel * REACH)
        if picked and isinstance(picked.thing, Unit):
            held, figure = picked.thing, picked.figure
        if held and held.positions and now.may_edit(held):
            return _DeployDrag(self, pointer, held, figure)
        return None

    def unit_named_at(self, pointer: Pointer) -> Unit | None:
        uid = self.canvas.map_scene.named_at(pointer.at)
        return next((unit for unit in played(self.document.view).units if unit.uid == uid), None)


class _DeployDrag(Drag):
    def __init__(self, tool: Tool, start: Pointer, unit: Unit, figure: int | None) -> None:
        super().__init__(tool, start)
        self.unit, self.figure = unit, figure

    def command(self) -> Command:
        if self.figure is None:
            return Deploy(self.unit.moved(self.end.snap.shift(self.moved_by)))
        figures = list(self.unit.figures)
        figures[self.figure] = self.end.snap.piece(shifted(figures[self.figure], self.moved_by))
        return Deploy(replace(self.unit, figures=tuple(figures)))
