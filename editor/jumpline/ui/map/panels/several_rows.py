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
from jumpline.ui.map.tools.signs import arrow_kinds
from jumpline.ui.widgets.choices import echelon_choice, label_sizes, label_styles, type_choice
from jumpline.ui.widgets.fields import Choice, ColourPicker, Field, Several, Tick, Typed
from jumpline.ui.widgets.form import Row, heading, note, tick


def several_rows(document: Document) -> list[Row]:
    view, things = document.view, document.view.among(document.editable)
    groups = {getattr(each, "group", None) for each in things}
    is_group = len(groups) == 1 and None not in groups
    title = _("A group of {count}") if is_group else _("{count} things selected")
    rows = [heading(title.format(count=len(document.selection)), 1.15)]

    def of(*kinds: type[Entity]) -> list[Any]:
        return [each for each in things if isinstance(each, kinds)]

    def shared(label: str, field: Field, key: str, among: Sequence[Entity], mixed: Any = ...) -> None:
        """`mixed` is shown where they differ, or have no value."""

        def commit(value: Any) -> None:
            document.apply(SetProperty({each.uid for each in among}, key, value))

        if values := {getattr(each, key) for each in among}:
            value = values.pop() if len(values) == 1 else mixed
            rows.append(Row(label, field, mixed if value is None and mixed is not ... else value, commit))

    def references(kind: type[Side | Zone | Division | Objective]) -> Choice:
        return Choice(((None, _("None")), *((each.id, each.title) for each in view.all_of(kind))))

    shapes, units, labels = of(Shape), of(Unit), of(Label)
    stands = [each for each in units if each.is_stand]
    if is_group:
        shared(_("Name"), Typed(live=True), "name", of(Lettered)[:1])
    shared(_("Terrain type"), type_choice(view), "type", shapes)
    shared(_("Own difficulty"), Typed(schema.RATING, _("as its type")), "difficulty", shapes, None)
    shared(_("Width (m)"), Typed(schema.SIZE), "width", [each for each in shapes if each.path], None)
    shared("", Tick(_("Smooth curve")), "smooth", of(Area, Arrow), False)
    shared(
        _("Kind"),
        Choice(tuple((kind, _(title)) for kind, title in UNIT_KINDS.items())),
        "kind",
        [each for each in units if each.positions and not each.jump],
    )
    if stands:
        footprint = Several((_("Frontage"), _("Depth")), schema.SIZE)
        shared(_("Footprint (m)"), footprint, "footprint", stands, stands[0].stand_size(Sizes.of(view.board)))
    shared(_("Facing (°)"), Typed(Heading()), "facing", stands, None)
    shared(_("Size mark"), echelon_choice(), "echelon", stands)
    shared(_("Movement points"), Typed(schema.UNIT.values["mp"], ""), "mp", units, None)
    shared(_("Arrives on turn"), Typed(schema.TURN), "arrives", [each for each in units if not each.jump], None)
    shared(_("Zone"), references(Zone), "zone", units)
    shared(_("Formation"), references(Division), "division", units)
    shared(_("Objective"), references(Objective), "objective", units)
    shared(_("Angle (°)"), Typed(Heading()), "angle", of(Symbol, Label), None)
    shared(_("Size (times)"), Typed(schema.SYMBOL.values["size"]), "size", of(Symbol), None)
    shared(_("Arrow"), arrow_kinds(), "kind", of(Arrow))
    shared(_("Size"), label_sizes(), "size", labels)
    shared(_("Style"), label_styles(), "style", labels)
    shared(_("Colour"), ColourPicker(), "colour", labels, INK)
    if lettered := [each for each in of(Lettered) if each.name or isinstance(each, Named)]:
        shown = all(is_lettered(view, each) for each in lettered)
        uids = {each.uid for each in lettered}
        rows.append(
            tick(_("Show the names on the map"), shown, lambda on: document.apply(SetProperty(uids, "show_name", on)))
        )
    if document.viewer is None:
        shared(_("Side"), references(Side), "side", of(Owned))
        shared("", Tick(_("Secret")), "secret", of(Owned), False)
    hint = _("Click a part again to change it alone.") if is_group else _("Drag any of them to move them all.")
    return [*rows, note(hint)]
