"""What can be set for many things at once. Each row acts on those that it fits."""

from collections.abc import Sequence
from typing import Any

from jumpline.drawing.lettering.requests import is_lettered
from jumpline.drawing.marks import INK
from jumpline.formats import schema
from jumpline.formats.values import Heading
from jumpline.i18n import _
from jumpline.model.entities import (
    UNIT_KINDS,
    Area,
    Arrow,
    Division,
    Entity,
    Label,
    Lettered,
    Named,
    Objective,
    Owned,
    Shape,
    Side,
    Symbol,
    Unit,
    Zone,
)
from jumpline.model.sizes import Sizes
from jumpline.session.edit_commands import SetProperty
from jumpline.ui.document import Document
from jumpline.ui.widgets.choices import arrow_kinds, echelon_choice, label_sizes, label_styles, type_choice
from jumpline.ui.widgets.fields import Choice, ColourPicker, Field, SeveralNumbers, TickBox, Typed
from jumpline.ui.widgets.form import Row, heading, note, tick

_NOTHING = object()  # no option of a choice, not even its "None"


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

    def add(self, label: str, field: Field, key: str, among: Sequence[Entity], mixed: Any = _NOTHING) -> None:
        """Add a row, if there is anything for it to act on. `mixed` is shown where they differ, or have no value."""

        def commit(value: Any) -> None:
            self.document.apply(SetProperty({each.uid for each in among}, key, value))

        values = {getattr(each, key) for each in among}
        if not values:
            return
        value = values.pop() if len(values) == 1 else mixed
        if value is None and mixed is not _NOTHING:
            value = mixed
        self.rows.append(Row(label, field, value, commit))

    def references(self, kind: type[Side | Zone | Division | Objective]) -> Choice:
        """A choice among the scenario's things of a kind."""
        return Choice(((None, _("None")), *((each.id, each.title) for each in self.view.all_of(kind))))


def several_rows(document: Document) -> list[Row]:
    """The inspector's rows for a selection of more than one thing."""
    form = _SharedRows(document)
    groups = {getattr(each, "group", None) for each in form.things}
    is_group = len(groups) == 1 and None not in groups
    if is_group:
        form.add(_("Name"), Typed(live=True), "name", form.of(Lettered)[:1])
    _add_shape_rows(form)
    _add_unit_rows(form)
    _add_sign_rows(form)
    _add_names_row(form)
    if document.viewer is None:
        form.add(_("Side"), form.references(Side), "side", form.of(Owned))
        form.add("", TickBox(_("Secret")), "secret", form.of(Owned), mixed=False)
    title = _("A group of {count}") if is_group else _("{count} things selected")
    hint = _("Click a part again to change it alone.") if is_group else _("Drag any of them to move them all.")
    return [heading(title.format(count=len(document.selection)), 1.15), *form.rows, note(hint)]


def _add_shape_rows(form: _SharedRows) -> None:
    shapes = form.of(Shape)
    form.add(_("Terrain type"), type_choice(form.view), "type", shapes)
    form.add(_("Own difficulty"), Typed(schema.RATING, _("as its type")), "difficulty", shapes, mixed=None)
    form.add(_("Width (m)"), Typed(schema.SIZE), "width", [each for each in shapes if each.path], mixed=None)
    form.add("", TickBox(_("Smooth curve")), "smooth", form.of(Area, Arrow), mixed=False)


def _add_unit_rows(form: _SharedRows) -> None:
    units = form.of(Unit)
    stands = [each for each in units if each.is_stand]
    without_line = [each for each in units if not each.jump]
    kinds = Choice(tuple((kind, _(title)) for kind, title in UNIT_KINDS.items()))
    form.add(_("Kind"), kinds, "kind", [each for each in without_line if each.positions])
    if stands:
        footprint = SeveralNumbers((_("Frontage"), _("Depth")), schema.SIZE)
        size = stands[0].stand_size(Sizes.of(form.view.board))
        form.add(_("Footprint (m)"), footprint, "footprint", stands, mixed=size)
    form.add(_("Facing (°)"), Typed(Heading()), "facing", stands, mixed=None)
    form.add(_("Size mark"), echelon_choice(), "echelon", stands)
    form.add(_("Movement points"), Typed(schema.UNIT.values["mp"], ""), "mp", units, mixed=None)
    form.add(_("Arrives on turn"), Typed(schema.TURN), "arrives", without_line, mixed=None)
    form.add(_("Zone"), form.references(Zone), "zone", units)
    form.add(_("Formation"), form.references(Division), "division", units)
    form.add(_("Objective"), form.references(Objective), "objective", units)


def _add_sign_rows(form: _SharedRows) -> None:
    labels = form.of(Label)
    form.add(_("Angle (°)"), Typed(Heading()), "angle", form.of(Symbol, Label), mixed=None)
    form.add(_("Size (times)"), Typed(schema.SYMBOL.values["size"]), "size", form.of(Symbol), mixed=None)
    form.add(_("Arrow"), arrow_kinds(), "kind", form.of(Arrow))
    form.add(_("Size"), label_sizes(), "size", labels)
    form.add(_("Style"), label_styles(), "style", labels)
    form.add(_("Colour"), ColourPicker(), "colour", labels, mixed=INK)


def _add_names_row(form: _SharedRows) -> None:
    named = [each for each in form.of(Lettered) if each.name or isinstance(each, Named)]

    def show_names(on: bool) -> None:
        form.document.apply(SetProperty({each.uid for each in named}, "show_name", on))

    if named:
        shown = all(is_lettered(form.view, each) for each in named)
        form.rows.append(tick(_("Show the names on the map"), shown, show_names))
