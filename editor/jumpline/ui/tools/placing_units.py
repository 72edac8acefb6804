"""The tools that make a new unit on the map, and that place the units which wait in the tray."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from jumpline.drawing.marks import Mark
from jumpline.drawing.pieces import piece_marks
from jumpline.editing import edits, forces
from jumpline.editing.unit_placing import place_new_squad, place_units
from jumpline.editing.unit_settings import UNIT_SETTINGS
from jumpline.formats import schema
from jumpline.i18n import N_, _
from jumpline.model.entities import Entity, Unit
from jumpline.model.entities.forces import MEN
from jumpline.model.formations import units_meant
from jumpline.model.strength import strength_text
from jumpline.problems import InputError
from jumpline.session.forces_commands import AddForces
from jumpline.ui.canvas.canvas import Canvas
from jumpline.ui.canvas.pointer import Gesture, Pointer
from jumpline.ui.canvas.tool import Drag, Tool
from jumpline.ui.tools.placing import PlacingTool
from jumpline.ui.widgets import unit_fields
from jumpline.ui.widgets.fields import Field, Typed
from jumpline.ui.widgets.form import Row


class UnitTool(PlacingTool):
    """Makes units that are like its `pattern`, which its options change as the inspector would."""

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._patterns: dict[int | None, Unit] = {}  # by usual size, so that a company does not follow into a skirmish

    def usual_pattern(self) -> Unit:
        """The pattern until an option is changed."""
        return Unit(id="")

    @property
    def pattern(self) -> Unit:
        usual = self.usual_pattern()
        return self._patterns.get(usual.size, usual)

    @pattern.setter
    def pattern(self, pattern: Unit) -> None:
        self._patterns[self.usual_pattern().size] = pattern

    def options(self) -> list[Row]:
        kinds = unit_fields.kind_choice(self.document.view, 14)
        return [
            self.side_row(_("Side")),
            self.row(_("Kind"), kinds, "kind", unit_fields.kind_tip()),
            self.strength_row(),
        ]

    def more_options(self) -> list[Row]:
        """The options for which there is no room above the map. The inspector shows them."""
        symbols = unit_fields.symbol_choice(self.document.view, self.side)
        return [self.row(_("Symbol"), symbols, "symbol"), self.stands_row()]

    def strength_row(self) -> Row:
        row = replace(self.row(_("Strength"), Typed(schema.STRENGTH), "size", unit_fields.strength_tip()), width=84)
        return row if self.pattern.counted_in == MEN else replace(row, value=strength_text(self.pattern))

    def stands_row(self) -> Row:
        return self.row(_("Stands"), unit_fields.stands_field(), "stands", unit_fields.stands_tip())

    def row(self, label: str, field: Field, key: str, tip: str = "") -> Row:
        view, setting = self.document.view, UNIT_SETTINGS[key]

        def change(value: Any) -> None:
            (pattern,) = setting.change(view, [self.pattern], value)
            if key == "size":  # a number alone is men here, since the field shows any other word
                pattern = replace(pattern, counted_in=value[1] or MEN)
            self.set_option("pattern", replace(pattern, size=pattern.size or None))

        return Row(label, field, setting.value(view, self.pattern), change, tip)

    def new_unit(self, template: str) -> Unit:
        keys = {
            key: getattr(self.pattern, key) for key in ("kind", "symbol", "size", "counted_in", "stands", "shown_as")
        }
        return Unit(**edits.new_id_and_name(self.document.view, Unit, template), side=self.side, **keys)


class PlaceSquad(UnitTool):
    name = N_("Squad")
    icon = "users"
    shortcut = "S"

    def usual_pattern(self) -> Unit:
        return Unit(id="", size=forces.new_unit(self.document.view.board)["size"])

    @property
    def showing(self) -> str:
        return self.pattern.shown_as or ("figures" if forces.is_skirmish(self.document.view.board) else "symbol")

    @property
    def hint(self) -> str:
        if self.pattern.jumps:
            return _("Drag from where the jump starts, in the direction that the aircraft flies.")
        if self.showing == "symbol":
            return _("Click to place a squad as one stand. Hold Shift to place several squads.")
        return _("Click to place a squad of single figures. Hold Shift to place several squads.")

    def more_options(self) -> list[Row]:
        showing = replace(self.row(_("Shown as"), unit_fields.showing_choice(), "shown_as"), value=self.showing)
        return super().more_options() if self.pattern.jumps else [*super().more_options(), showing]

    def thing(self, start: Pointer, end: Pointer | None) -> Entity:
        at = start.snap.piece(start.at)
        heading = end.heading_from(at) if end else None
        return place_new_squad(self.document.view.board, self.new_unit(_("Squad {n}")), at, heading)


class PlaceUnits(Tool):
    """Places the selected units that are not yet on the map, side by side."""

    jumping = False  # those that start in the air get lines, and not positions

    @property
    def units(self) -> list[Unit]:
        view = self.document.view
        return [unit for unit in units_meant(view, self.document.selection) if unit.is_waiting and view.may_edit(unit)]

    @property
    def hint(self) -> str:
        units = self.units
        if self.jumping and any(unit.jumps for unit in units):
            return _("Drag from where the jump starts, in the direction that the aircraft flies.")
        if len(units) > 1:
            return _("Click where the units stand, or drag the way that they face.")
        return _("Click where the unit stands.")

    def placed(self, start: Pointer, end: Pointer | None, *, jumping: bool) -> list[Unit]:
        """The units as a drag from `start` to `end` would place them, or a click. Raises InputError."""
        at = start.snap.piece(start.at)
        heading = end.heading_from(at) if end else None
        return place_units(self.document.view.board, self.units, at, heading, start.snap.piece, jumping=jumping)

    def preview(self, start: Pointer, end: Pointer | None) -> list[Mark]:
        with suppress(InputError):  # the click will say why
            units = self.placed(start, end, jumping=self.jumping)
            return [mark for unit in units for mark in piece_marks(self.document.view, unit)]
        return []

    def marks(self) -> list[Mark]:
        pointer = self.canvas.pointer
        return self.preview(pointer, None) if pointer and not self.canvas.gesture else []

    def press(self, pointer: Pointer) -> Gesture:
        return _PlaceUnits(self, pointer)

    def drop(self, pointer: Pointer) -> None:
        self.deliver(pointer, None, jumping=self.jumping)

    def deliver(self, start: Pointer, end: Pointer | None, *, jumping: bool) -> None:
        try:
            self.document.apply(AddForces(self.placed(start, end, jumping=jumping), called=_("Place")))
        except InputError as error:
            self.document.notice.emit(str(error))
        self.canvas.use(self.canvas.usual_tool)


class _PlaceUnits(Drag):
    tool: PlaceUnits

    def marks(self) -> list[Mark]:
        return self.tool.preview(self.start, self.end if self.dragged else None)

    def finish(self) -> None:
        self.tool.deliver(self.start, self.end if self.dragged else None, jumping=self.tool.jumping)
