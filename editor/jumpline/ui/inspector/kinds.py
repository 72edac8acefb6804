"""How each kind of thing appears in the inspector and in the list of contents."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from PySide6.QtGui import QIcon

from jumpline.drawing import paths
from jumpline.drawing.colours import with_opacity
from jumpline.drawing.marks import INK, Group, Ink, Mark
from jumpline.drawing.signs import symbol_sign
from jumpline.drawing.symbols import figure, side_colours
from jumpline.formats import schema
from jumpline.formats.values import Heading, Number
from jumpline.i18n import N_, _
from jumpline.model import measures
from jumpline.model.entities import (
    Arrow,
    Division,
    Entity,
    Entry,
    Label,
    Objective,
    Picture,
    Section,
    Shape,
    Side,
    Symbol,
    Unit,
    Zone,
)
from jumpline.model.entities.signs import SYMBOL_KINDS
from jumpline.model.formation_colours import chosen_colour
from jumpline.model.hills import hill_levels
from jumpline.model.view import View
from jumpline.ui.inspector.entity_rows import EntityRows
from jumpline.ui.inspector.formation_rows import division_rows
from jumpline.ui.inspector.scenario_rows import type_rows
from jumpline.ui.inspector.side_rows import side_rows
from jumpline.ui.inspector.unit_rows import one_unit_rows
from jumpline.ui.story.opening import story_rows
from jumpline.ui.tools import tracing
from jumpline.ui.tools.calibrating import Calibrate
from jumpline.ui.widgets.choices import arrow_kinds, label_sizes, label_styles, type_choice
from jumpline.ui.widgets.fields import Choice, ColourPicker, TextArea, Typed
from jumpline.ui.widgets.form import Row, button, heading, note, section, tick
from jumpline.ui.widgets.icons import icon, marks_icon, swatch_icon
from jumpline.ui.widgets.unit_fields import symbol_icon


def _shape(form: EntityRows, shape: Shape) -> list[Row]:
    kind = form.view.types[shape.type]
    rows = [*form.title(_("Terrain")), form.row(_("Type"), type_choice(form.view), "type")]
    if shape.piece:
        rows.append(note(_("Stands for your piece “{name}”.").format(name=shape.piece_name or kind.title)))
    if not kind.relief or shape.difficulty is not None:
        own = Typed(schema.RATING, _("{value}, as its type").format(value=measures.number(kind.difficulty, 2)))
        rows.append(form.row(_("Own difficulty"), own, "difficulty", _("For this shape only.")))
    if shape.path:
        rows.append(form.row(_("Width (m)"), Typed(schema.SIZE), "width"))
    level = hill_levels(form.view).get(shape.uid) if kind.relief else None
    if level:
        automatic = _("{level}, automatic").format(level=level)
        rows.append(form.row(_("Level"), Typed(schema.SHAPE.values["level"], automatic), "level"))
    rows += form.points(shape)
    if owner := form.owner(shape):
        rows += [section(_("Side and secrecy"), applies=shape.side or shape.secret), *owner]
    _heading, *of_its_type = type_rows(form.document, kind)
    return [*rows, section(_("Terrain type: {name}").format(name=kind.title)), *of_its_type]


def _zone(form: EntityRows, zone: Zone) -> list[Row]:
    return [*form.title(_("Deployment zone")), *form.owner(zone), *form.points(zone), *form.id(zone)]


def _objective(form: EntityRows, objective: Objective) -> list[Row]:
    return [
        *form.title(_("Objective")),
        *form.position(objective.at),
        form.row(_("Radius (m)"), Typed(schema.AMOUNT), "radius"),
        form.row(_("Victory points"), Typed(Number(), _("none")), "points"),
        *form.owner(objective),
        *form.id(objective),
    ]


def _arrow(form: EntityRows, arrow: Arrow) -> list[Row]:
    return [
        *form.title(_("Arrow")),
        form.row(_("Kind"), arrow_kinds(), "kind"),
        *form.owner(arrow),
        *form.points(arrow),
    ]


def _entry(form: EntityRows, entry: Entry) -> list[Row]:
    through = ", ".join(unit.title for unit in form.view.units if unit.entry == entry.id)
    return [
        *form.title(_("Entry point")),
        form.row(_("Opens on turn"), Typed(schema.TURN, _("any")), "turn"),
        *form.position(entry.at),
        *form.owner(entry),
        note(through or _("To bring a unit on here, select the unit and choose this under “Enters at”.")),
        *form.id(entry),
    ]


def _symbol(form: EntityRows, symbol: Symbol) -> list[Row]:
    return [
        *form.title(_("Symbol")),
        form.row(_("Kind"), Choice(tuple((kind, _(title)) for kind, title in SYMBOL_KINDS.items())), "kind"),
        form.row(_("Angle (°)"), Typed(Heading()), "angle"),
        form.row(_("Size (times)"), Typed(schema.SYMBOL.values["size"]), "size"),
        *form.position(symbol.at),
        *form.owner(symbol),
    ]


def _label(form: EntityRows, label: Label) -> list[Row]:
    set_text = form.setter("text")

    def write(text: str) -> None:
        if text:  # it keeps its old text while the box is empty, on the way to a new one
            set_text(text)

    return [
        heading(_("Label"), 1.15),
        Row(_("Text"), TextArea(2), label.text, write, wide=True),
        form.row(_("Size"), label_sizes(), "size"),
        form.row(_("Style"), label_styles(), "style"),
        Row(_("Colour"), ColourPicker(), label.colour or INK, form.setter("colour")),
        form.row(_("Angle (°)"), Typed(Heading()), "angle"),
        *form.position(label.at),
        *form.owner(label),
    ]


def _picture(form: EntityRows, picture: Picture) -> list[Row]:
    def resize(width: float) -> None:
        old_width, old_height = picture.size
        height = max(round(width * old_height / old_width, 3), 0.001)
        form.replace_with(replace(picture, size=(width, height)))

    placing = [
        button(_("Calibrate with two points"), lambda: form.canvas.use(Calibrate(form.canvas)), "ruler"),
        Row(_("Width (m)"), Typed(schema.SIZE), picture.size[0], resize),
        form.row(_("Angle (°)"), Typed(Heading()), "angle"),
        *form.position(picture.at),
    ]
    return [
        *form.title(_("Traced picture")),
        *(replace(row, enabled=not picture.locked) for row in placing),
        Row(
            _("Strength (%)"),
            Typed(Number(0, 100)),
            round(picture.opacity * 100, 2),
            lambda percent: form.replace_with(replace(picture, opacity=percent / 100)),
        ),
        tick(
            _("Locked"),
            picture.locked,
            form.setter("locked"),
            _("Clicks pass through it. Select it again in the list."),
        ),
        tick(_("Show in the umpire’s prints"), picture.printed, form.setter("printed")),
        button(_("Choose another file…"), lambda: tracing.relink(form.canvas, picture)),
    ]


def _symbol_icon(marks: list[Mark]) -> QIcon:
    return marks_icon([Group(marks, (13, 8))], 26, 16)


def _section(rows: EntityRows, own: Section) -> list[Row]:
    return [heading(own.title), *story_rows(rows.document, own.uid)]


def _side_icon(view: View, side: Side) -> QIcon:
    return _symbol_icon(figure(side_colours(view, side.id), (0, 0), 5.5))


def _unit_icon(view: View, unit: Unit) -> QIcon:
    return symbol_icon(unit.symbol_name, side_colours(view, unit.side))


def _formation_icon(view: View, formation: Division) -> QIcon:
    return symbol_icon("headquarters", side_colours(view, formation.side), chosen_colour(view, formation))


def _zone_icon(view: View, zone: Zone) -> QIcon:
    colour = side_colours(view, zone.side).colour
    return _symbol_icon([Ink(paths.box(-10, -6, 20, 12), with_opacity(colour, 0.2), colour, 1.4, (2, 1))])


class Inspection(NamedTuple):
    """How one kind appears in the list of contents, and its rows in the inspector."""

    heading: str  # over its group in the list of contents
    icon: Callable[[View, Any], QIcon]
    rows: Callable[[EntityRows, Any], list[Row]]


# In the order of the list of contents.
INSPECTIONS: dict[type[Entity], Inspection] = {
    Side: Inspection(N_("Sides"), _side_icon, side_rows),
    Unit: Inspection(N_("Units"), _unit_icon, one_unit_rows),
    Division: Inspection(N_("Formations"), _formation_icon, division_rows),
    Objective: Inspection(N_("Objectives"), lambda _view, _objective: icon("star"), _objective),
    Zone: Inspection(N_("Deployment zones"), _zone_icon, _zone),
    Entry: Inspection(N_("Entry points"), lambda _view, _entry: icon("chevron-right"), _entry),
    Arrow: Inspection(N_("Arrows and lines"), lambda _view, _arrow: icon("move-up-right"), _arrow),
    Symbol: Inspection(
        N_("Symbols"), lambda _view, symbol: _symbol_icon([Group(symbol_sign(symbol.kind), scale=0.55)]), _symbol
    ),
    Label: Inspection(N_("Labels"), lambda _view, _label: icon("type"), _label),
    Section: Inspection(N_("Sections"), lambda _view, _section: icon("file-text"), _section),
    Shape: Inspection(N_("Terrain, top first"), lambda view, shape: swatch_icon(view.types[shape.type]), _shape),
    Picture: Inspection(N_("Pictures"), lambda _view, _picture: icon("image"), _picture),
}
