"""The commands of the Forces page."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from jumpline.editing import edits, forces, formations
from jumpline.editing.unit_settings import set_for_units, units_of_another_side
from jumpline.i18n import N_, _, few
from jumpline.model.drop_methods import DropMethod
from jumpline.model.entities import Entity
from jumpline.model.formations import detail_headings, formations_above
from jumpline.model.scenario import Scenario
from jumpline.model.view import View
from jumpline.session.command import Effect, command, umpire_only
from jumpline.session.edit import Edit


@command
class Reassign(Edit):
    """Moves units and formations to a side and `under` a formation, ahead of the thing whose uid is `before`."""

    label = N_("Move")
    uids: Collection[int]
    side: str | None
    under: str | None
    before: int | None = None

    def edited(self, view: View) -> View:
        return formations.reassign_forces(view, self.uids, self.side, self.under, self.before)

    def refusal(self, view: View) -> str | None:
        if any(each.uid in self.uids for each in formations_above(view, self.under)):
            return _("A formation cannot be part of itself.")
        return None


@command
class AddForces(Edit):
    label = N_("Add an order of battle")
    things: Sequence[Entity]  # one that is there already is replaced
    public: Sequence[str] = ()  # the columns that every side may now see

    def edited(self, view: View) -> View:
        new = {thing.uid: thing for thing in self.things}
        view = edits.substitute(view, set(new), lambda old: [new.pop(old.uid)])
        return edits.add(replace(view, public_details=(*view.public_details, *self.public)), *new.values())

    def refusal(self, view: View) -> str | None:
        return umpire_only(view) if self.public else None


@command
class SetForUnits(Edit):
    """Changes one of `UNIT_SETTINGS` for those of the units that it fits."""

    label = N_("Change properties")
    uids: Collection[int]
    key: str
    value: Any

    def edited(self, view: View) -> View:
        return set_for_units(view, self.uids, self.key, self.value)

    def applied(self, full: Scenario, view: View) -> Effect:
        after, notice = Edit.applied(self, full, view)
        if names := [unit.title for unit in units_of_another_side(view, self.uids, self.key, self.value)]:
            notice = _("That belongs to another side, so these stay as they were: {names}.").format(names=few(names, 4))
        return Effect(after, notice)


@command
class SetDetail(Edit):
    label = N_("Change properties")
    uids: Collection[int]
    heading: str
    text: str

    def edited(self, view: View) -> View:
        return formations.with_detail(view, self.uids, self.heading, self.text)


@command
class RenameColumn(Edit):
    """Renames or removes a column of details. It runs through every side's units, so it is the umpire's to change."""

    label = N_("Change column")
    old: str
    new: str | None  # None removes it

    def edited(self, view: View) -> View:
        return formations.with_column_renamed(view, self.old, self.new)

    def refusal(self, view: View) -> str | None:
        if self.new != self.old and self.new in detail_headings(view.units):
            return _("There is already a column “{name}”.").format(name=self.new)
        return umpire_only(view)


@command
class SetDropMethod(Edit):
    """Adds or changes a method of the scenario's own, and gives it to some units."""

    label = N_("Change drop method")
    method: DropMethod
    uids: Collection[int]

    def edited(self, view: View) -> View:
        methods = {each.id: each for each in (*view.drop_methods, self.method)}
        view = replace(view, drop_methods=tuple(methods.values()))
        return edits.substitute(view, self.uids, lambda unit: [forces.with_drop(unit, self.method.id)])

    def refusal(self, view: View) -> str | None:
        return umpire_only(view)


@command
class RemoveDropMethod(Edit):
    """Removes a method of the scenario's own. Its units go back to the published jump."""

    label = N_("Delete this method")
    id: str

    def edited(self, view: View) -> View:
        view = replace(view, drop_methods=tuple(each for each in view.drop_methods if each.id != self.id))
        users = {unit.uid for unit in view.units if unit.drop == self.id and self.id not in view.methods}
        return edits.substitute(view, users, lambda unit: [forces.with_drop(unit, None)])

    def refusal(self, view: View) -> str | None:
        return umpire_only(view)
