"""Tools that work for one side, and that place a thing with a click or a drag."""

from contextlib import suppress
from functools import partial

from jumpline.drawing.marks import Mark
from jumpline.drawing.pieces import piece_marks
from jumpline.model.entities import Entity, Side, Zone
from jumpline.model.view import View
from jumpline.problems import InputError
from jumpline.session.edit_commands import Add, AddZone
from jumpline.ui.canvas.pointer import Gesture, Pointer
from jumpline.ui.canvas.tool import Drag, Tool
from jumpline.ui.widgets.fields import Choice
from jumpline.ui.widgets.form import Row


class SidedTool(Tool):
    """A tool that works for one side: the user's choice, or in a side's own view that side alone."""

    chosen_side: str | None = None

    def usual_side(self, view: View) -> str | None:
        """The side until one is chosen: the newest unit's, so that an army can be placed unit after unit."""
        sides = [unit.side for unit in view.units if view.find(Side, unit.side)]
        if sides:
            return sides[-1]
        return view.sides[0].id if view.sides else None

    @property
    def side(self) -> str | None:
        view = self.document.view
        return view.view_of or (self.chosen_side if view.find(Side, self.chosen_side) else self.usual_side(view))

    def side_row(self, label: str) -> Row:
        view = self.document.view
        sides = Choice(tuple((side.id, side.title) for side in view.sides), 14)
        choose = partial(self.set_option, "chosen_side")
        return Row(label, sides, self.side, choose, enabled=view.view_of is None)


class PlacingTool(SidedTool):
    """A click places a thing, and a drag gives it a direction or a size."""

    def thing(self, start: Pointer, end: Pointer | None) -> Entity:
        """What a drag from `start` to `end` would place, or a click if there is no `end`."""
        raise NotImplementedError

    def activate(self) -> None:
        self.document.select(())

    def press(self, pointer: Pointer) -> Gesture:
        return _Place(self, pointer)

    def marks(self) -> list[Mark]:
        pointer = self.canvas.pointer
        return self.preview(pointer, None) if pointer and not self.canvas.gesture else []

    def preview(self, start: Pointer, end: Pointer | None) -> list[Mark]:
        with suppress(InputError):  # the click will say why
            return piece_marks(self.document.view, self.thing(start, end))
        return []

    def deliver(self, thing: Entity, *, again: bool) -> None:
        """Add the thing to the scenario, and put the tool down unless it is wanted `again`."""
        self.document.add(AddZone([thing]) if isinstance(thing, Zone) else Add([thing]))
        if not again:
            self.canvas.use(self.canvas.usual_tool)


class _Place(Drag):
    tool: PlacingTool

    def marks(self) -> list[Mark]:
        return self.tool.preview(self.start, self.end if self.dragged else None)

    def finish(self) -> None:
        try:
            thing = self.tool.thing(self.start, self.end if self.dragged else None)
        except InputError as error:
            self.document.notice.emit(str(error))
        else:
            self.tool.deliver(thing, again=self.start.shift)
