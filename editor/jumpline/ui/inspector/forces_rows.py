"""The inspector's rows for units."""

from dataclasses import replace
from functools import partial

from jumpline.editing import forces
from jumpline.formats import schema
from jumpline.formats.values import Heading
from jumpline.i18n import _, cut_short
from jumpline.model import limits
from jumpline.model.entities import (
    UNIT_KINDS,
    Entry,
    JumpLine,
    Unit,
)
from jumpline.model.formations import detail_headings
from jumpline.model.geometry import Point, Polyline
from jumpline.model.sizes import Sizes
from jumpline.rules.jump.methods import method_of
from jumpline.session.edit_commands import PlaceFigure
from jumpline.session.forces_commands import SetDetail
from jumpline.ui.inspector.drop_rows import cargo_rows, drop_rows
from jumpline.ui.inspector.entity_rows import EntityRows, jump_line_rows
from jumpline.ui.widgets.choices import MEN, echelon_choice
from jumpline.ui.widgets.fields import Choice, SeveralNumbers, TextArea, Typed
from jumpline.ui.widgets.form import Row, button, section, tick
from jumpline.ui.widgets.points_table import PointsTable


def unit_rows(form: EntityRows, unit: Unit) -> list[Row]:
    kinds = {kind: _(title) for kind, title in UNIT_KINDS.items()}
    kinds.setdefault(unit.kind, unit.kind)

    count = Typed(MEN if unit.figures or unit.jumps else schema.COUNT)
    return [
        *form.title(_("Unit")),
        Row(
            _("Kind"),
            Choice(tuple(kinds.items())),
            unit.kind,
            lambda kind: form.replace_with(forces.with_kind(unit, kind)),
        ),
        Row(
            _count_label(unit),
            count,
            unit.strength,
            lambda men: form.replace_with(forces.with_strength(form.view.board, unit, men)),
        ),
        *form.owner(unit),
        section(_("On the map"), applies=True),
        *_jump_rows(form, unit),
        *_position_rows(form, unit),
        *_order_rows(form, unit),
        *_detail_rows(form, unit),
        *_figure_rows(form, unit),
        *form.id(unit),
    ]


def _count_label(unit: Unit) -> str:
    if unit.cargo:
        return _("Loads")
    return _("Size") if unit.at else _("Men")


def _order_rows(form: EntityRows, unit: Unit) -> list[Row]:
    def enter(id: str | None) -> None:
        form.replace_with(forces.arriving_through(form.view, unit, form.view.find(Entry, id)))

    has_orders = unit.at or unit.zone or unit.entry or unit.division or unit.objective or unit.mp
    rows = [
        section(_("Orders"), applies=has_orders or any(zone.side in (None, unit.side) for zone in form.view.zones)),
        form.reference(_("Zone"), "zone", _("Anywhere")),
    ]
    if unit.entry or (form.view.entries and not unit.jumps):
        rows.append(replace(form.reference(_("Enters at"), "entry", _("None")), commit=enter))
    rows.append(form.row(_("Arrives on turn"), Typed(schema.ARRIVES), "arrives"))
    return [
        *rows,
        form.row(_("Movement points"), Typed(schema.UNIT.values["mp"], _("none")), "mp"),
        form.reference(_("Formation"), "division", _("None")),
        form.reference(_("Objective"), "objective", _("Its formation’s") if unit.division else _("None")),
    ]


def _detail_rows(form: EntityRows, unit: Unit) -> list[Row]:
    def write(heading: str, text: str) -> None:
        form.document.apply(SetDetail({unit.uid}, heading, text))

    def name_the_men(text: str) -> None:
        form.setter("roster")(tuple(line.strip() for line in text.splitlines()))

    fellows = (each for each in form.view.units if each.side == unit.side)
    rows = [
        Row(cut_short(each, 80), Typed(), unit.details.get(each, ""), partial(write, each), each, wide=len(each) > 14)
        for each in detail_headings(fellows)
    ]
    if unit.roster or 1 < unit.figure_count <= limits.JUMPING_MEN:
        tip = _("One on each line, in the order that they jump or stand.")
        rows.append(Row(_("Men’s names or roles"), TextArea(3), "\n".join(unit.roster), name_the_men, tip, wide=True))
    if not rows:
        return []
    return [section(_("Details"), applies=unit.details or unit.roster), *rows]


def _figure_rows(form: EntityRows, unit: Unit) -> list[Row]:
    def move(places: Polyline) -> None:
        form.replace_with(replace(unit, figures=tuple(places)))

    if not unit.figures:
        return []
    table = Row(_("Figures"), PointsTable(len(unit.figures)), Polyline(unit.figures), move, wide=True)
    return [section(_("Each man’s place")), table]


def _jump_rows(form: EntityRows, unit: Unit) -> list[Row]:
    """The rows that say whether a unit comes from the air, and how."""

    def start_on_the_ground(on: bool) -> None:
        form.replace_with(unit.starting(in_the_air=not on))

    rows = []
    if unit.is_airborne or unit.kind == "glider" or unit.jump:
        rows.append(_jump_line_tick(form, unit))
    if unit.is_airborne and not (unit.jump or unit.positions):
        tip = _("They deploy like any other unit, and can take prisoners.")
        rows.append(tick(_("Starts on the ground"), not unit.jumps, start_on_the_ground, tip))
    if unit.jumps:
        rows += [*drop_rows(form.document, unit), *cargo_rows(form.document, unit)]
    if unit.jump:
        rows += jump_line_rows(form.view, unit, unit.jump, form.setter("jump"))
    return rows


def _jump_line_tick(form: EntityRows, unit: Unit) -> Row:
    board = form.view.board
    line = JumpLine(start=unit.centre or (board.width / 4, board.height / 2), heading=90)
    jumping = replace(unit.unplaced(), jump=line, starts=None)
    if unit.kind == "glider" and not unit.drop:
        jumping = replace(jumping, drop="glider")
    walking = replace(unit, jump=None)
    text = method_of(form.view, jumping).words.has_line
    return tick(text, unit.jump is not None, lambda on: form.replace_with(jumping if on else walking))


def _position_rows(form: EntityRows, unit: Unit) -> list[Row]:
    """The rows for where a unit or its selected figure stands, or else a button that places it."""
    if unit.centre is None:
        return [] if unit.jump else [button(_("Place on the map"), lambda: form.place(unit), "crosshair")]
    figure = form.document.part
    if isinstance(figure, int) and figure < len(unit.figures):

        def move(to: Point) -> None:
            form.document.apply(PlaceFigure(unit, figure, to))

        rows = [Row(_("Figure {n} (m)").format(n=figure + 1), SeveralNumbers(), unit.figures[figure], move)]
    else:
        rows = form.position(unit.centre)
    if not unit.figures:
        footprint = SeveralNumbers((_("Frontage"), _("Depth")), schema.SIZE)
        rows += [
            Row(_("Footprint (m)"), footprint, unit.stand_size(Sizes.of(form.view.board)), form.setter("footprint")),
            form.row(_("Facing (°)"), Typed(Heading()), "facing"),
            form.row(_("Size mark"), echelon_choice(), "echelon"),
        ]
    tip = _("It stays in the scenario, for its player to deploy.")
    return [*rows, button(_("Take off the map"), lambda: form.replace_with(unit.unplaced()), tip=tip)]
