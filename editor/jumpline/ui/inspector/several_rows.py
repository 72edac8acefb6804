"""What can be set for many things at once. Each row acts on those that it fits."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from jumpline.drawing.lettering.requests import is_lettered
from jumpline.drawing.marks import INK
from jumpline.formats import schema
from jumpline.formats.values import Heading
from jumpline.i18n import _, ngettext
from jumpline.model.entities import (
    Area,
    Arrow,
    Division,
    Entity,
    Label,
    Lettered,
    Named,
    Owned,
    Shape,
    Side,
    Symbol,
    Unit,
)
from jumpline.model.formations import units_meant
from jumpline.session.edit_commands import SetProperty
from jumpline.ui.document import Document
from jumpline.ui.inspector.shared_rows import UnitRows, owner_rows, property_rows
from jumpline.ui.inspector.unit_rows import unit_rows
from jumpline.ui.widgets.choices import arrow_kinds, label_sizes, label_styles, type_choice
from jumpline.ui.widgets.fields import ColourPicker, Field, TickBox, Typed, shared
from jumpline.ui.widgets.form import Row, heading, note, tick


class _SharedRows:
    """Gathers rows that each set one property of several things."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.view = document.view
        self.things = document.view.among(document.editable)
        self.rows: list[Row] = []

    def of(self, *kinds: type[Entity]) -> list[Any]:
        """The selected things of these kinds."""
        return [each for each in self.things if isinstance(each, kinds)]

    def add(self, label: str, field: Field, key: str, among: Sequence[Entity]) -> None:
        """Add a row, if there is anything for it to act on."""
        self.rows += property_rows(self.document, label, field, key, among)


def several_rows(document: Document, place: Callable[[], None]) -> list[Row]:
    """The inspector's rows for a selection of more than one thing. `place` takes up the tool that places units."""
    form = _SharedRows(document)
    groups = {getattr(each, "group", None) for each in form.things}
    is_group = len(groups) == 1 and None not in groups
    if is_group:
        form.add(_("Name"), Typed(live=True), "name", form.of(Lettered)[:1])
    _add_shape_rows(form)
    _add_sign_rows(form)
    _add_names_row(form)
    units = units_meant(form.view, document.editable)
    others = [each for each in form.of(Owned) if not isinstance(each, Unit)]
    form.rows += unit_rows(UnitRows(document, units), place, others=others) if units else owner_rows(document, others)
    count = len(document.selection)
    if is_group:
        title, hint = _("A group of {count}").format(count=count), _("Click a part again to change it alone.")
    elif units and len(form.of(Unit, Division, Side)) == count:
        title, hint = ngettext("{n} unit", "{n} units", len(units)).format(n=len(units)), ""
    else:
        title, hint = _("{count} things selected").format(count=count), _("Drag any of them to move them all.")
    return [heading(title, 1.15), note(hint), *form.rows]


def _add_shape_rows(form: _SharedRows) -> None:
    shapes = form.of(Shape)
    form.add(_("Terrain type"), type_choice(form.view), "type", shapes)
    form.add(_("Own difficulty"), Typed(schema.RATING, _("as its type")), "difficulty", shapes)
    form.add(_("Width (m)"), Typed(schema.SIZE), "width", [each for each in shapes if each.path])
    form.add("", TickBox(_("Smooth curve")), "smooth", form.of(Area, Arrow))


def _add_sign_rows(form: _SharedRows) -> None:
    labels = form.of(Label)
    form.add(_("Angle (°)"), Typed(Heading()), "angle", form.of(Symbol, Label))
    form.add(_("Size (times)"), Typed(schema.SYMBOL.values["size"]), "size", form.of(Symbol))
    form.add(_("Arrow"), arrow_kinds(), "kind", form.of(Arrow))
    form.add(_("Size"), label_sizes(), "size", labels)
    form.add(_("Style"), label_styles(), "style", labels)
    for row in property_rows(form.document, _("Colour"), ColourPicker(), "colour", labels):
        form.rows.append(replace(row, value=row.value if isinstance(row.value, str) else INK))


def _add_names_row(form: _SharedRows) -> None:
    named = [each for each in form.of(Lettered) if each.name or isinstance(each, Named)]

    def show_names(on: bool) -> None:
        form.document.apply(SetProperty({each.uid for each in named}, "show_name", on))

    if named:
        shown = shared(is_lettered(form.view, each) for each in named)
        form.rows.append(tick(_("Show the names on the map"), shown, show_names))
