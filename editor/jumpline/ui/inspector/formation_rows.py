"""The inspector's rows for a formation."""

from jumpline.i18n import _, few, ngettext
from jumpline.model.entities import Division
from jumpline.model.formation_colours import liveries
from jumpline.model.formations import units_meant
from jumpline.ui.inspector.entity_rows import EntityRows
from jumpline.ui.widgets.fields import ColourPicker, Typed
from jumpline.ui.widgets.form import Row, button, note


def division_rows(form: EntityRows, division: Division) -> list[Row]:
    members = [unit.title for unit in form.view.units if unit.division == division.id]
    members += [each.title for each in form.view.divisions if each.parent == division.id]
    return [
        *form.title(_("Formation")),
        form.row(_("Called a"), Typed(live=True), "level", _("Your own word for it, such as Brigade or Kampfgruppe.")),
        form.row(_("Commander"), Typed(live=True), "commander"),
        *form.side(),
        form.reference(_("Part of"), "parent", _("None")),
        form.reference(_("Objective"), "objective", _("Its formation’s") if division.parent else _("None")),
        *_colour_rows(form, division),
        note(few(members, 12) or _("To put units in it, drag them onto it on the Forces tab.")),
        *select_units_rows(form),
        *form.id(division),
    ]


def select_units_rows(form: EntityRows) -> list[Row]:
    """The button that selects a formation's or a side's units, so that they can be changed together."""
    uids = [unit.uid for unit in units_meant(form.view, {form.thing.uid})]
    text = ngettext("Select its {n} unit", "Select its {n} units", len(uids)).format(n=len(uids))
    return [button(text, lambda: form.document.select(uids), tip=_("To change them all at once."))] if uids else []


def _colour_rows(form: EntityRows, division: Division) -> list[Row]:
    paint = form.setter("colour")
    tip = _("On its base labels, counters and cards, and on those of the formations under it.")
    rows = [Row(_("Colour"), ColourPicker(), liveries(form.view)[division.id].colour, paint, tip)]
    if division.colour:
        rows.append(button(_("Choose its colour automatically"), lambda: paint(None)))
    return rows
