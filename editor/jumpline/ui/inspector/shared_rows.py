"""Rows that show what one thing or several have, and set it for them all as one undo step."""

from collections.abc import Sequence
from typing import Any

from jumpline.editing.unit_settings import UNIT_SETTINGS, may_have
from jumpline.i18n import _
from jumpline.model.content import REFERENCES
from jumpline.model.entities import Entity, Owned, Unit
from jumpline.model.view import View
from jumpline.session.edit_commands import SetProperty
from jumpline.session.forces_commands import SetForUnits
from jumpline.ui.document import Document
from jumpline.ui.widgets.fields import Choice, Field, TickBox, shared
from jumpline.ui.widgets.form import Row


def property_rows(
    document: Document, label: str, field: Field, key: str, among: Sequence[Entity], tip: str = ""
) -> list[Row]:
    """The row that sets one property of some things, if there are any."""

    def commit(value: Any) -> None:
        document.apply(SetProperty({each.uid for each in among}, key, value))

    return [Row(label, field, shared(getattr(each, key) for each in among), commit, tip)] if among else []


def owner_rows(document: Document, things: Sequence[Owned]) -> list[Row]:
    """The rows for whose they are and whether they are secret, which only the umpire gets."""
    if document.viewer:
        return []
    sides = _with_missing({None: _("None")} | {side.id: side.title for side in document.view.sides}, things, "side")
    tip = _("Only its own side sees it. With no side, only the umpire does.")
    return [
        *property_rows(document, _("Side"), sides, "side", things),
        *property_rows(document, "", TickBox(_("Secret")), "secret", things, tip),
    ]


def reference_choice(view: View, units: Sequence[Unit], key: str, nothing: str) -> Choice:
    """A choice of the zones, entries, formations or objectives that any of these units has or may have."""
    one_of_each_side = {unit.side: unit for unit in units}.values()
    held = {getattr(unit, key) for unit in units}
    titles: dict[str | None, str] = {None: nothing}
    for each in view.all_of(REFERENCES[key]):
        if each.id in held or any(may_have(unit, key, getattr(each, "side", None)) for unit in one_of_each_side):
            titles[each.id] = each.title
    return _with_missing(titles, units, key)


def _with_missing(titles: dict[str | None, str], things: Sequence[Entity], key: str) -> Choice:
    missing = {id: _("{id} (missing)").format(id=id) for each in things if (id := getattr(each, key)) not in titles}
    return Choice(tuple((titles | missing).items()))


class UnitRows:
    """Makes rows for `UNIT_SETTINGS`. Each acts on the units that it fits, and is left out if there are none."""

    def __init__(self, document: Document, units: Sequence[Unit], *, enabled: bool = True) -> None:
        self.document, self.view, self.units, self.enabled = document, document.view, units, enabled

    def fitting(self, key: str) -> list[Unit]:
        return [unit for unit in self.units if UNIT_SETTINGS[key].fits(self.view, unit)]

    def values(self, key: str) -> list[Any]:
        return [UNIT_SETTINGS[key].value(self.view, unit) for unit in self.fitting(key)]

    def set(self, key: str, value: Any, called: str = "") -> None:
        self.document.apply(SetForUnits({unit.uid for unit in self.units}, key, value, called=called))

    def row(self, label: str, field: Field, key: str, tip: str = "") -> list[Row]:
        values = self.values(key)
        if not values:
            return []
        return [Row(label, field, shared(values), lambda value: self.set(key, value), tip, self.enabled)]

    def tick(self, text: str, key: str, tip: str = "") -> list[Row]:
        return self.row("", TickBox(text), key, tip)

    def reference(self, label: str, key: str, nothing: str) -> list[Row]:
        return self.row(label, reference_choice(self.view, self.units, key, nothing), key)
