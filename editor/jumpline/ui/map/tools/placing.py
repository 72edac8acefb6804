"""The tools that put battalions, objectives, labels and zones on the map."""

import math
from dataclasses import replace
from functools import partial

from jumpline.drawing.colours import with_opacity
from jumpline.drawing.marks import Mark
from jumpline.drawing.symbols import side_colours
from jumpline.editing import edits, forces
from jumpline.editing.unit_placing import following_like
from jumpline.i18n import N_, _
from jumpline.model.entities import Entity, Label, Objective, Zone
from jumpline.model.geometry import Polyline
from jumpline.ui.canvas.pointer import Gesture, Pointer
from jumpline.ui.tools.placing import PlacingTool
from jumpline.ui.tools.placing_units import UnitTool
from jumpline.ui.tools.shaping import Box, DrawPoints
from jumpline.ui.widgets.fields import Choice
from jumpline.ui.widgets.form import Row, tick
from jumpline.ui.widgets.unit_fields import frontage_tip


class PlaceBattalion(UnitTool):
    name = N_("Battalion")
    icon = "rectangle-horizontal"
    shortcut = "U"
    instructions = N_(
        "Click to place a battalion as one stand, or drag the way that it faces. Hold Shift to place several."
    )
    frontage_follows = False

    def more_options(self) -> list[Row]:
        choose = partial(self.set_option, "frontage_follows")
        follows = tick(_("Frontage follows strength"), self.frontage_follows, choose, frontage_tip())
        return [*super().more_options(), follows] if self.pattern.size else super().more_options()

    def thing(self, start: Pointer, end: Pointer | None) -> Entity:
        view, at = self.document.view, start.snap.piece(start.at)
        unit = replace(self.new_unit(_("Battalion {n}")), at=at, facing=end.heading_from(at) if end else 0, mp=8)
        unit = forces.place_unit(view.board, unit, at)
        return following_like(view, unit) if self.frontage_follows and unit.size else unit


class PlaceObjective(PlacingTool):
    name = N_("Objective")
    icon = "star"
    shortcut = "O"
    instructions = N_("Click to place an objective, or drag out its radius.")

    def thing(self, start: Pointer, end: Pointer | None) -> Entity:
        at = start.snap.piece(start.at)
        radius = end.snap.length(math.dist(at, end.at)) if end else 0
        return Objective(
            **edits.new_id_and_name(self.document.view, Objective, _("Objective {n}")), at=at, radius=radius
        )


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
            Row(_("Shape"), shapes, self.boxed, lambda boxed: self.set_option("boxed", boxed)),
        ]

    def marks(self) -> list[Mark]:
        return []

    def press(self, pointer: Pointer) -> Gesture:
        fill = with_opacity(side_colours(self.document.view, self.side).colour, 0.2)
        gesture = Box if self.boxed else DrawPoints
        return gesture(self, pointer, fill, self._add)

    def _add(self, outline: Polyline) -> None:
        names = edits.new_id_and_name(self.document.view, Zone, _("Zone {n}"))
        self.deliver(Zone(**names, side=self.side, outline=outline), again=False)
