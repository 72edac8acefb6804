"""The one list of rows for units. One unit and several get the same, but for where a single one stands."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from jumpline.editing.unit_settings import with_line
from jumpline.formats import schema
from jumpline.formats.values import Heading, Number
from jumpline.i18n import _, cut_short
from jumpline.model import limits
from jumpline.model.entities import Owned, Unit
from jumpline.model.formations import detail_headings
from jumpline.model.geometry import Point, Polyline
from jumpline.model.strength import measure_title
from jumpline.rules.jump.methods import method_of
from jumpline.session.edit_commands import PlaceFigure, SetProperty
from jumpline.session.forces_commands import SetDetail
from jumpline.ui.inspector.drop_rows import cargo_rows, drop_rows
from jumpline.ui.inspector.entity_rows import EntityRows, jump_line_rows
from jumpline.ui.inspector.shared_rows import UnitRows, owner_rows
from jumpline.ui.widgets import unit_fields
from jumpline.ui.widgets.choices import echelon_choice
from jumpline.ui.widgets.fields import MIXED, SeveralNumbers, TextArea, Typed, shared
from jumpline.ui.widgets.form import Row, button, section
from jumpline.ui.widgets.lengths import base_length
from jumpline.ui.widgets.points_table import PointsTable

_DENSITY = Number(least=0.01, most=10_000)


def one_unit_rows(form: EntityRows, unit: Unit) -> list[Row]:
    rows = unit_rows(UnitRows(form.document, [unit]), form.place, where=_position_rows(form, unit))
    return [*form.title(_("Unit")), *rows, *_figure_rows(form, unit), *form.id(unit)]


def unit_rows(
    form: UnitRows, place: Callable[[], None], *, where: Sequence[Row] = (), others: Sequence[Owned] = ()
) -> list[Row]:
    """The rows for one unit or many. `where` are a single one's position, and `others` change sides with them."""
    return [
        *_strength_rows(form),
        *owner_rows(form.document, [*form.units, *others]),
        section(_("On the map"), applies=True),
        *_jump_rows(form),
        *_place_rows(form, place),
        *where,
        *_heading_rows(form),
        *_showing_rows(form),
        *_take_off_rows(form),
        *_order_rows(form),
        *_detail_rows(form),
    ]


def _strength_rows(form: UnitRows) -> list[Row]:
    view = form.view
    label = _("Loads") if all(unit.cargo for unit in form.units) else _("Strength")
    return [
        *form.row(_("Kind"), unit_fields.kind_choice(view), "kind", unit_fields.kind_tip()),
        *form.row(_("Symbol"), unit_fields.symbol_choice(view, form.units[0].side), "symbol"),
        *form.row(label, Typed(schema.STRENGTH), "size", unit_fields.strength_tip()),
        *form.row(_("Counted in"), unit_fields.measure_choice(view), "counted_in", _("Choose, or type your own word.")),
        *form.row(_("Stands"), unit_fields.stands_field(), "stands", unit_fields.stands_tip()),
    ]


def _jump_rows(form: UnitRows) -> list[Row]:
    """The rows that say whether they come from the air, and how."""
    with_lines = (unit if unit.jump else with_line(unit, (0, 0)) for unit in form.fitting("jump"))
    text = shared(method_of(form.view, unit).words.has_line for unit in with_lines)
    on_the_ground = _("They deploy like any other unit, and can take prisoners.")
    return [
        *form.tick(_("Has a line or an aim point") if text is MIXED else text, "jump"),
        *form.tick(_("Starts on the ground"), "starts", on_the_ground),
        *drop_rows(form),
        *cargo_rows(form),
    ]


def _heading_rows(form: UnitRows) -> list[Row]:
    with_length = [unit for unit in form.fitting("heading") if method_of(form.view, unit).line_length(unit)]
    return UnitRows(form.document, with_length).row(_("Heading (°)"), Typed(Heading()), "heading")


def _showing_rows(form: UnitRows) -> list[Row]:
    def resize(to: Point) -> None:
        form.set("footprint", tuple(None if each is MIXED else each for each in to))

    rows = form.row(_("Shown as"), unit_fields.showing_choice(), "shown_as")
    if footprints := form.values("footprint"):
        length = base_length(form.view.board)
        label, field = f"{_('Footprint')} ({length.unit})", SeveralNumbers((_("Frontage"), _("Depth")), length)
        rows.append(Row(label, field, tuple(map(shared, zip(*footprints, strict=True))), resize))
    return [
        *rows,
        *form.tick(_("Frontage follows strength"), "frontage_each", unit_fields.frontage_tip()),
        *_density_rows(form),
        *form.row(_("Facing (°)"), Typed(Heading()), "facing"),
        *form.row(_("Size mark"), echelon_choice(), "echelon"),
    ]


def _density_rows(form: UnitRows) -> list[Row]:
    """For each thing counted, how many stand on a length of front."""
    following = form.fitting("density")
    label = _("{men} to an inch") if form.view.board.table_unit == "in" else _("{men} to a cm")
    rows = []
    for measure in dict.fromkeys(unit.counted_in for unit in following):
        alike = UnitRows(form.document, [unit for unit in following if unit.counted_in == measure])
        rows += alike.row(label.format(men=cut_short(measure_title(measure), 20)), Typed(_DENSITY), "density")
    return rows


def _place_rows(form: UnitRows, place: Callable[[], None]) -> list[Row]:
    return [button(_("Place on the map"), place, "crosshair")] if any(unit.is_waiting for unit in form.units) else []


def _take_off_rows(form: UnitRows) -> list[Row]:
    text, tip = _("Take off the map"), _("It stays in the scenario, for its player to deploy.")
    return [button(text, partial(form.set, "at", None, text), tip=tip)] if form.fitting("at") else []


def _order_rows(form: UnitRows) -> list[Row]:
    units = form.units
    has_orders = any(
        unit.at
        or unit.zone
        or unit.entry
        or unit.division
        or unit.objective
        or unit.mp
        or unit.jumps
        or unit.arrives != 1
        for unit in units
    )
    sides = {None, *(unit.side for unit in units)}
    no_objective = _("Its formation’s") if all(unit.division for unit in units) else _("None")
    return [
        section(_("Orders"), applies=has_orders or any(zone.side in sides for zone in form.view.zones)),
        *form.reference(_("Zone"), "zone", _("Anywhere")),
        *form.reference(_("Enters at"), "entry", _("None")),
        *form.row(_("Arrives on turn"), Typed(schema.ARRIVES), "arrives", _("A turn, or dice such as 1d6+2.")),
        *form.row(_("Movement points"), Typed(schema.UNIT.values["mp"], _("none")), "mp"),
        *form.reference(_("Formation"), "division", _("None")),
        *form.reference(_("Objective"), "objective", no_objective),
    ]


def _detail_rows(form: UnitRows) -> list[Row]:
    units = form.units
    squads = [unit for unit in units if unit.roster or 1 < unit.figure_count <= limits.JUMPING_MEN]

    def write(heading: str, text: str) -> None:
        form.document.apply(SetDetail({unit.uid for unit in units}, heading, text))

    def name_the_men(text: str) -> None:
        names = tuple(line.strip() for line in text.splitlines())
        form.document.apply(SetProperty({unit.uid for unit in squads}, "roster", names))

    sides = {unit.side for unit in units}
    rows = []
    for heading in detail_headings(each for each in form.view.units if each.side in sides):
        text = shared(unit.details.get(heading, "") for unit in units)
        rows.append(
            Row(cut_short(heading, 80), Typed(), text, partial(write, heading), heading, wide=len(heading) > 14)
        )
    if squads:
        names = shared("\n".join(unit.roster) for unit in squads)
        tip = _("One on each line, in the order that they jump or stand.")
        rows.append(Row(_("Men’s names or roles"), TextArea(3), names, name_the_men, tip, wide=True))
    if not rows:
        return []
    return [section(_("Details"), applies=any(unit.details or unit.roster for unit in units)), *rows]


def _position_rows(form: EntityRows, unit: Unit) -> list[Row]:
    """The rows for where a unit's line starts, and for where it or its selected figure stands."""
    rows = jump_line_rows(form.view, unit, unit.jump, form.setter("jump"))[:1] if unit.jump else []
    figure = form.document.part
    if isinstance(figure, int) and figure < len(unit.figures):

        def move(to: Point) -> None:
            form.document.apply(PlaceFigure(unit, figure, to))

        return [*rows, Row(_("Figure {n} (m)").format(n=figure + 1), SeveralNumbers(), unit.figures[figure], move)]
    return [*rows, *form.position(unit.centre)] if unit.centre else rows


def _figure_rows(form: EntityRows, unit: Unit) -> list[Row]:
    def move(places: Polyline) -> None:
        form.replace_with(replace(unit, figures=tuple(places)))

    if not unit.figures:
        return []
    table = Row(_("Figures"), PointsTable(len(unit.figures)), Polyline(unit.figures), move, wide=True)
    return [section(_("Each man’s place")), table]
