"""The columns of the Forces table: what each shows for a row, and the command that changes it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from jumpline.editing import forces
from jumpline.formats import schema
from jumpline.formats.values import TEXT, Value
from jumpline.i18n import _
from jumpline.model.entities import UNIT_KINDS, Division, Entry, Objective, Side, Unit
from jumpline.model.formations import detail_total, formations_above
from jumpline.model.measures import number
from jumpline.model.view import View
from jumpline.session.command import Command
from jumpline.session.edit_commands import Replace, SetProperty
from jumpline.session.forces_commands import SetDetail
from jumpline.ui.widgets.choices import MEN

Thing = Side | Division | Unit


class TableCell(NamedTuple):
    text: str = ""
    command: Callable[[Any], Command] | None = None  # without one it cannot be edited
    value: Value = TEXT
    choices: Sequence[tuple[Any, str]] = ()
    may_be_blank: bool = False


@dataclass(frozen=True)
class Column:
    title: str
    cell: Callable[[View, Thing, Sequence[Unit]], TableCell]  # the units are those under the thing
    detail: bool = False


def _setting(thing: Thing, key: str) -> Callable[[Any], Command]:
    return lambda value: SetProperty({thing.uid}, key, value)


def _name(_view: View, thing: Thing, _units: Sequence[Unit]) -> TableCell:
    return TableCell(thing.title, _setting(thing, "name"))


def _kind(_view: View, thing: Thing, _units: Sequence[Unit]) -> TableCell:
    if isinstance(thing, Side):
        return TableCell()
    if isinstance(thing, Division):
        return TableCell(thing.level, _setting(thing, "level"))
    kinds = {kind: _(title) for kind, title in UNIT_KINDS.items()} | {thing.kind: thing.kind_title}
    return TableCell(thing.kind_title, lambda kind: Replace(forces.with_kind(thing, kind)), choices=list(kinds.items()))


def _commander(_view: View, thing: Thing, _units: Sequence[Unit]) -> TableCell:
    return TableCell(thing.commander, _setting(thing, "commander")) if isinstance(thing, Division) else TableCell()


def _men(view: View, thing: Thing, units: Sequence[Unit]) -> TableCell:
    total = str(sum(unit.head_count for unit in units))
    if not isinstance(thing, Unit):
        return TableCell(total)
    return TableCell(
        total, lambda men: Replace(forces.with_strength(view.board, thing, men)), MEN if thing.figures else schema.COUNT
    )


def _mp(_view: View, thing: Thing, _units: Sequence[Unit]) -> TableCell:
    if not isinstance(thing, Unit):
        return TableCell()
    return TableCell(
        "" if thing.mp is None else number(thing.mp, 2),
        _setting(thing, "mp"),
        schema.UNIT.values["mp"],
        may_be_blank=True,
    )


def _arrives(view: View, thing: Thing, _units: Sequence[Unit]) -> TableCell:
    if not isinstance(thing, Unit) or not view.may_edit(thing):
        return TableCell()
    return TableCell(str(thing.arrives), _setting(thing, "arrives"), schema.ARRIVES)


def _entry(view: View, thing: Thing, _units: Sequence[Unit]) -> TableCell:
    if not isinstance(thing, Unit):
        return TableCell()
    entries = {None: ""} | {each.id: each.title for each in view.entries if each.side in (None, thing.side)}
    return TableCell(
        entries.get(thing.entry, thing.entry or ""),
        lambda id: Replace(forces.arriving_through(view, thing, view.find(Entry, id))),
        choices=list(entries.items()),
    )


def _objective(view: View, thing: Thing, _units: Sequence[Unit]) -> TableCell:
    if isinstance(thing, Side):
        return TableCell()
    above = (
        each.objective for each in formations_above(view, thing.division if isinstance(thing, Unit) else thing.parent)
    )
    inherited = view.find(Objective, next(filter(None, above), None))
    titles = {None: f"({inherited.title})" if inherited else ""} | {each.id: each.title for each in view.objectives}
    return TableCell(
        titles.get(thing.objective, thing.objective or ""), _setting(thing, "objective"), choices=list(titles.items())
    )


def _detail(heading: str) -> Column:
    def cell(_view: View, thing: Thing, units: Sequence[Unit]) -> TableCell:
        if isinstance(thing, Unit):
            return TableCell(thing.details.get(heading, ""), lambda text: SetDetail({thing.uid}, heading, text))
        total = detail_total(units, heading)
        return TableCell("" if total is None else number(total, 2))

    return Column(heading, cell, detail=True)


def columns_of(view: View, details: Sequence[str]) -> list[Column]:
    """The columns that apply to this scenario, and then those of the author's own headings."""
    columns = (
        (_("Name"), _name, True),
        (_("Kind"), _kind, True),
        (_("Commander"), _commander, view.divisions),
        (_("Men"), _men, True),
        (_("MP"), _mp, any(unit.mp is not None for unit in view.units)),
        (_("Turn"), _arrives, True),
        (_("Enters at"), _entry, view.entries),
        (_("Objective"), _objective, view.objectives),
    )
    return [*(Column(title, cell) for title, cell, applies in columns if applies), *map(_detail, details)]
