"""The tools that put pieces on the map."""

import math
from dataclasses import replace
from functools import partial

from jumpline.drawing.colours import faded
from jumpline.drawing.marks import Mark
from jumpline.drawing.pieces import piece_marks
from jumpline.drawing.symbols import side_colours
from jumpline.editing import edits, forces
from jumpline.formats.values import Number
from jumpline.i18n import N_, _
from jumpline.model import limits
from jumpline.model.entities import PARATROOPS, UNIT_KINDS, Entity, JumpLine, Label, Objective, Side, Unit, Zone
from jumpline.model.geometry import Polyline
from jumpline.model.view import View
from jumpline.session.edit_commands import Add, AddZone, Replace
from jumpline.ui.canvas.pointer import Gesture, Pointer
from jumpline.ui.canvas.tool import Drag, Tool
from jumpline.ui.map.tools.shaping import Box, Corners
from jumpline.ui.widgets.fields import Choice, Typed
from jumpline.ui.widgets.form import Row

MEN = Number(1, limits.JUMPING_MEN, whole=True)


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
        choose = partial(self.setting, "chosen_side")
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


class _UnitTool(PlacingTool):
    kind = "infantry"

    def options(self) -> list[Row]:
        kinds = Choice(tuple((kind, _(title)) for kind, title in UNIT_KINDS.items()), 12)
        return [self.side_row(_("Side")), Row(_("Kind"), kinds, self.kind, lambda kind: self.setting("kind", kind))]

    def new_unit(self, template: str) -> Unit:
        return Unit(**edits.named(self.document.view, Unit, template), side=self.side, kind=self.kind)


class Squad(_UnitTool):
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
        return [*super().options(), Row(_("Men"), Typed(MEN), self.men, lambda men: self.setting("men", men))]

    def thing(self, start: Pointer, end: Pointer | None) -> Entity:
        unit = self.new_unit(_("Squad {n}"))
        at = start.snap.piece(start.at)
        if self.kind == PARATROOPS:
            return replace(unit, size=self.men, jump=JumpLine(start=at, heading=end.heading_from(at) if end else 90))
        return replace(unit, figures=forces.formation(self.document.view.board, at, self.men))


class PlaceBattalion(_UnitTool):
    name = N_("Battalion")
    icon = "rectangle-horizontal"
    shortcut = "U"
    instructions = N_(
        "Click to place a battalion as one stand, or drag the way that it faces. Hold Shift to place several."
    )

    def thing(self, start: Pointer, end: Pointer | None) -> Entity:
        at = start.snap.piece(start.at)
        footprint = forces.usual_footprint(self.document.view.board)
        facing = end.heading_from(at) if end else 0
        return replace(self.new_unit(_("Battalion {n}")), at=at, facing=facing, footprint=footprint, mp=8)


class PlaceUnit(PlacingTool):
    """Places a unit that is in the scenario but not yet on the map."""

    instructions = N_("Click where the unit stands.")
    unit: Unit

    def activate(self) -> None:
        """Keep the selection, which is usually the unit itself."""

    def thing(self, start: Pointer, end: Pointer | None) -> Entity:
        return forces.placed(self.document.view.board, self.unit, start.snap.piece(start.at))

    def deliver(self, thing: Entity, *, again: bool) -> None:
        self.document.apply(Replace(thing, called=_("Place")))
        self.document.select([thing.uid])
        self.canvas.use(self.canvas.usual_tool)


class PlaceObjective(PlacingTool):
    name = N_("Objective")
    icon = "star"
    shortcut = "O"
    instructions = N_("Click to place an objective, or drag out its radius.")

    def thing(self, start: Pointer, end: Pointer | None) -> Entity:
        at = start.snap.piece(start.at)
        radius = end.snap.length(math.dist(at, end.at)) if end else 0
        return Objective(**edits.named(self.document.view, Objective, _("Objective {n}")), at=at, radius=radius)


class PlaceLabel(PlacingTool):
    name = N_("Label")
    icon = "type"
    shortcut = "T"
    instructions = N_("Click to place a label, then type its text on the right.")

    def thing(self, start: Pointer, end: Pointer | None) -> Entity:
        return Label(text=_("Label"), at=start.snapped)

    def deliver(self, thing: Entity, *, again: bool) -> None:
        super().deliver(thing, again=again)
        self.canvas.naming_wanted.emit()


class DrawZone(PlacingTool):
    name = N_("Zone")
    icon = "square-dashed"
    shortcut = "Z"
    instructions = N_("Draw a deployment zone. The side’s units that stand in it are given it.")
    boxed = True

    def options(self) -> list[Row]:
        shapes = Choice(((True, _("Rectangle")), (False, _("Polygon"))), 10)
        return [
            self.side_row(_("Side")),
            Row(_("Shape"), shapes, self.boxed, lambda boxed: self.setting("boxed", boxed)),
        ]

    def marks(self) -> list[Mark]:
        return []

    def press(self, pointer: Pointer) -> Gesture:
        fill = faded(side_colours(self.document.view, self.side).colour, 0.2)
        gesture = Box if self.boxed else Corners
        return gesture(self, pointer, fill, self._add)

    def _add(self, outline: Polyline) -> None:
        names = edits.named(self.document.view, Zone, _("Zone {n}"))
        self.deliver(Zone(**names, side=self.side, outline=outline), again=False)
