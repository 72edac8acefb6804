"""The columns of the Forces table: what each shows for a row, and the command that changes it for some rows."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from jumpline.editing.unit_settings import UNIT_SETTINGS
from jumpline.formats import schema
from jumpline.i18n import _
from jumpline.model.arrival import arrival_text
from jumpline.model.entities import UNIT_KINDS, Division, Entry, Objective, Side, Unit
from jumpline.model.entities.forces import MEN
from jumpline.model.formations import detail_total, formations_above, units_meant
from jumpline.model.knowledge import enemy_knows
from jumpline.model.measures import number, number_to_edit
from jumpline.model.strength import strength_text, total_text
from jumpline.model.view import View
from jumpline.session.command import Command
from jumpline.session.edit_commands import SetProperty
from jumpline.session.forces_commands import SetDetail, SetForUnits
from jumpline.ui.inspector.shared_rows import reference_choice
from jumpline.ui.widgets import unit_fields
from jumpline.ui.widgets.fields import Choice, Typed
from jumpline.ui.widgets.lengths import base_length

Thing = Side | Division | Unit
_Setter = Callable[[Collection[int], Any], Command]  # from the uids of the chosen rows, and a value


class TableCell(NamedTuple):
    text: str = ""
    command: _Setter | None = None  # without one it cannot be edited
    field: Callable[[], Typed | Choice] = Typed  # made only when it is edited


@dataclass(frozen=True)
class Column:
    title: str
    cell: Callable[[View, Thing, Sequence[Unit]], TableCell]  # the units are those under the thing
    detail: bool = False


def _units_of(view: View, uids: Collection[int]) -> set[int]:
    return {unit.uid for unit in units_meant(view, uids) if view.may_edit(unit)}


def _for_units(view: View, key: str) -> _Setter:
    return lambda uids, value: SetForUnits(_units_of(view, uids), key, value)


def _for_formations(view: View, key: str) -> _Setter:
    return lambda uids, value: SetProperty({each.uid for each in view.divisions if each.uid in uids}, key, value)


def _setting(
    key: str, field: Callable[[View, Sequence[Unit]], Typed | Choice], text: Callable[[View, Any], str]
) -> Callable[[View, Thing, Sequence[Unit]], TableCell]:
    """The cells for one of `UNIT_SETTINGS`. A formation's or a side's is empty, and sets it for all of its units."""
    setting = UNIT_SETTINGS[key]

    def cell(view: View, thing: Thing, units: Sequence[Unit]) -> TableCell:
        if not any(setting.fits(view, unit) for unit in units):
            return TableCell()
        shown = text(view, setting.value(view, thing)) if isinstance(thing, Unit) else ""
        return TableCell(shown, _for_units(view, key), lambda: field(view, units))

    return cell


def _name(_view: View, thing: Thing, _units: Sequence[Unit]) -> TableCell:
    return TableCell(thing.title, lambda _uids, name: SetProperty({thing.uid}, "name", name))


def _kind(view: View, thing: Thing, _units: Sequence[Unit]) -> TableCell:
    if isinstance(thing, Side):
        return TableCell()
    if isinstance(thing, Division):
        return TableCell(thing.level, _for_formations(view, "level"))
    return TableCell(thing.kind_title, _for_units(view, "kind"), lambda: unit_fields.kind_choice(view))


def _commander(view: View, thing: Thing, _units: Sequence[Unit]) -> TableCell:
    return (
        TableCell(thing.commander, _for_formations(view, "commander")) if isinstance(thing, Division) else TableCell()
    )


def _strength(view: View) -> Column:
    """While all are men it is a column of men. Otherwise each cell says what it counts."""
    are_men = all(unit.counted_in == MEN for unit in view.units)

    def cell(view: View, thing: Thing, units: Sequence[Unit]) -> TableCell:
        if not isinstance(thing, Unit):
            return TableCell(total_text(units, bare_men=are_men))
        text = strength_text(thing) if thing.cargo else total_text(units, bare_men=are_men)
        return TableCell(text, _for_units(view, "size"), lambda: Typed(schema.STRENGTH))

    return Column(_("Men") if are_men else _("Strength"), cell)


def _stands(view: View, thing: Thing, units: Sequence[Unit]) -> TableCell:
    if not isinstance(thing, Unit):
        return TableCell(str(sum(unit.stands or 0 for unit in units) or ""))
    return TableCell(str(thing.stands or ""), _for_units(view, "stands"), unit_fields.stands_field)


def _frontage(view: View) -> Column:
    length = base_length(view.board)
    setting = UNIT_SETTINGS["footprint"]

    def cell(view: View, thing: Thing, _units: Sequence[Unit]) -> TableCell:
        if not (isinstance(thing, Unit) and view.may_edit(thing) and setting.fits(view, thing)):
            return TableCell()
        text = number_to_edit(round(length.shown(setting.value(view, thing)[0]), 2))
        resize = _for_units(view, "footprint")
        return TableCell(text, lambda uids, frontage: resize(uids, (frontage, None)), lambda: Typed(length))

    return Column(f"{_('Frontage')} ({length.unit})", cell)


def _symbol_title(symbol: str) -> str:
    return _(UNIT_KINDS[symbol]) if symbol in UNIT_KINDS else _("Empty frame")


def _entry_title(view: View, id: str | None) -> str:
    entry = view.find(Entry, id)
    return entry.title if entry else id or ""


_symbol = _setting(
    "symbol",
    lambda view, units: unit_fields.symbol_choice(view, units[0].side),
    lambda _view, symbol: _symbol_title(symbol),
)
_showing = _setting(
    "shown_as",
    lambda _view, _units: unit_fields.showing_choice(),
    lambda _view, shown_as: dict(unit_fields.showing_choice().options)[shown_as],
)
_mp = _setting(
    "mp",
    lambda _view, _units: Typed(schema.UNIT.values["mp"], ""),
    lambda _view, mp: "" if mp is None else number(mp, 2),
)
_turn = _setting("arrives", lambda _view, _units: Typed(schema.ARRIVES), lambda _view, arrives: arrival_text(arrives))
_entry = _setting("entry", lambda view, units: reference_choice(view, units, "entry", ""), _entry_title)


def _arrives(view: View, thing: Thing, units: Sequence[Unit]) -> TableCell:
    """A unit's turn, if the viewer knows it. In a game, that is what its dice gave."""
    cell = _turn(view, thing, units) if view.may_edit(thing) else TableCell()
    if isinstance(thing, Unit) and (view.may_edit(thing) or enemy_knows(view, thing.side, "arrivals")):
        return cell._replace(text=arrival_text(view.arrival_of(thing)))
    return cell


def _objective(view: View, thing: Thing, _units: Sequence[Unit]) -> TableCell:
    def aim(uids: Collection[int], id: str | None) -> Command:
        return SetProperty({each.uid for each in view.among(uids) if not isinstance(each, Side)}, "objective", id)

    if isinstance(thing, Side):
        return TableCell()
    above = (
        each.objective for each in formations_above(view, thing.division if isinstance(thing, Unit) else thing.parent)
    )
    inherited = view.find(Objective, next(filter(None, above), None))
    titles = {None: f"({inherited.title})" if inherited else ""} | {each.id: each.title for each in view.objectives}
    return TableCell(titles.get(thing.objective, thing.objective or ""), aim, lambda: Choice(tuple(titles.items())))


def _detail(heading: str) -> Column:
    def cell(view: View, thing: Thing, units: Sequence[Unit]) -> TableCell:
        def write(uids: Collection[int], text: str) -> Command:
            return SetDetail(_units_of(view, uids), heading, text)

        if isinstance(thing, Unit):
            return TableCell(thing.details.get(heading, ""), write)
        total = detail_total(units, heading)
        return TableCell("", write if units else None) if total is None else TableCell(number(total, 2))

    return Column(heading, cell, detail=True)


def columns_of(view: View, details: Sequence[str]) -> list[Column]:
    """The columns that apply to this scenario, and then those of the author's own headings."""
    units, showing = view.units, UNIT_SETTINGS["shown_as"]
    ways_shown = {showing.value(view, unit) for unit in units if showing.fits(view, unit)}
    columns = (
        (Column(_("Name"), _name), True),
        (Column(_("Kind"), _kind), True),
        (Column(_("Symbol"), _symbol), any(_symbol_title(unit.symbol_name) != unit.kind_title for unit in units)),
        (Column(_("Commander"), _commander), view.divisions),
        (_strength(view), True),
        (Column(_("Stands"), _stands), any(unit.stands for unit in units)),
        (Column(_("Shown as"), _showing), len(ways_shown) > 1),
        (_frontage(view), any(unit.frontage_each for unit in units)),
        (Column(_("MP"), _mp), any(unit.mp is not None for unit in units)),
        (Column(_("Turn"), _arrives), True),
        (Column(_("Enters at"), _entry), view.entries),
        (Column(_("Objective"), _objective), view.objectives),
    )
    return [*(column for column, applies in columns if applies), *map(_detail, details)]
