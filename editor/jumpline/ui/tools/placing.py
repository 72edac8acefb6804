"""Tools that work for one side, and that place a thing with a click or a drag."""

from dataclasses import replace
from functools import partial

from jumpline.drawing.marks import Mark
from jumpline.drawing.pieces import piece_marks
from jumpline.editing import edits, forces
from jumpline.i18n import N_, _
from jumpline.model.entities import PARATROOPS, UNIT_KINDS, Entity, JumpLine, Side, Unit, Zone
from jumpline.model.view import View
from jumpline.session.edit_commands import Add, AddZone, Replace
from jumpline.ui.canvas.pointer import Gesture, Pointer
from jumpline.ui.canvas.tool import Drag, Tool
from jumpline.ui.widgets.choices import MEN
from jumpline.ui.widgets.fields import Choice, Typed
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
        return piece_marks(self.document.view, self.thing(pointer, None)) if pointer and not self.canvas.gesture else []

    def deliver(self, thing: Entity, *, again: bool) -> None:
        """Add the thing to the scenario, and put the tool down unless it is wanted `again`."""
        self.document.add(AddZone([thing]) if isinstance(thing, Zone) else Add([thing]))
        if not again:
            self.canvas.use(self.canvas.usual_tool)


class _Place(Drag):
    tool: PlacingTool

    @property
    def thing(self) -> Entity:
        return self.tool.thing(self.start, self.end if self.dragged else None)

    def marks(self) -> list[Mark]:
        return piece_marks(self.document.view, self.thing)

    def finish(self) -> None:
        self.tool.deliver(self.thing, again=self.start.shift)


class UnitTool(PlacingTool):
    kind = "infantry"

    def options(self) -> list[Row]:
        kinds = Choice(tuple((kind, _(title)) for kind, title in UNIT_KINDS.items()), 12)
        return [self.side_row(_("Side")), Row(_("Kind"), kinds, self.kind, lambda kind: self.set_option("kind", kind))]

    def new_unit(self, template: str) -> Unit:
        return Unit(**edits.new_id_and_name(self.document.view, Unit, template), side=self.side, kind=self.kind)


class PlaceSquad(UnitTool):
    name = N_("Squad")
    icon = "users"
    shortcut = "S"
    men = 5

    @property
    def hint(self) -> str:
        if self.kind == PARATROOPS:
            return _("Drag from where the jump starts, in the direction that the aircraft flies.")
        return _("Click to place a squad of single figures. Hold Shift to place several squads.")

    def options(self) -> list[Row]:
        return [*super().options(), Row(_("Men"), Typed(MEN), self.men, lambda men: self.set_option("men", men))]

    def thing(self, start: Pointer, end: Pointer | None) -> Entity:
        unit = self.new_unit(_("Squad {n}"))
        at = start.snap.piece(start.at)
        if self.kind == PARATROOPS:
            return replace(unit, size=self.men, jump=JumpLine(start=at, heading=end.heading_from(at) if end else 90))
        return replace(unit, figures=forces.places_in_ranks(self.document.view.board, at, self.men))


class PlaceUnit(PlacingTool):
    """Places a unit that is in the scenario but not yet on the map."""

    instructions = N_("Click where the unit stands.")
    unit: Unit

    def activate(self) -> None:
        """Keep the selection, which is usually the unit itself."""

    def thing(self, start: Pointer, end: Pointer | None) -> Entity:
        return forces.place_unit(self.document.view.board, self.unit, start.snap.piece(start.at))

    def deliver(self, thing: Entity, *, again: bool) -> None:
        self.document.apply(Replace(thing, called=_("Place")))
        self.document.select([thing.uid])
        self.canvas.use(self.canvas.usual_tool)
