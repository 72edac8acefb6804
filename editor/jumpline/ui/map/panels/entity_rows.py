"""The inspector's rows for each kind of thing."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from jumpline.drawing.symbols import side_colours
from jumpline.editing import edits, forces
from jumpline.editing.side_edits import may_edit
from jumpline.formats import schema
from jumpline.formats.values import Heading, Number, Value
from jumpline.i18n import _, ngettext
from jumpline.model import measures
from jumpline.model.entities import (
    PARATROOPS,
    UNIT_KINDS,
    Area,
    Division,
    Entity,
    JumpLine,
    Label,
    Named,
    Objective,
    Owned,
    Picture,
    Shape,
    Side,
    Unit,
    Zone,
)
from jumpline.model.geometry import Point, Polyline
from jumpline.model.scenario import REFERENCES
from jumpline.model.sizes import Sizes
from jumpline.model.transform import Transform
from jumpline.ui.canvas.canvas import Canvas
from jumpline.ui.document import Document
from jumpline.ui.map import tracing
from jumpline.ui.map.panels.scenario_rows import type_choice, type_rows
from jumpline.ui.map.tools.placing import MEN
from jumpline.ui.widgets.fields import Choice, ColourPicker, Field, Several, TextArea, Typed
from jumpline.ui.widgets.form import Row, button, heading, note, tick
from jumpline.ui.widgets.points_table import PointsTable


class _NotEmpty(Value):
    def parse(self, text: str) -> str:
        if not text:
            raise ValueError(_("This cannot be empty."))
        return text


_NOT_EMPTY = _NotEmpty()


class EntityRows:
    def __init__(self, canvas: Canvas, thing: Entity, place: Callable[[Unit], None]) -> None:
        self.canvas, self.thing, self.place = canvas, thing, place
        self.document, self.view = canvas.document, canvas.document.view

    def rows(self) -> list[Row]:
        thing: Any = self.thing
        if not may_edit(self.view, thing):
            return self._foreign(thing)
        builders: dict[type, Callable[[Any], list[Row]]] = {
            Shape: self._shape,
            Zone: self._zone,
            Objective: self._objective,
            Label: self._label,
            Side: self._side,
            Division: self._division,
            Unit: self._unit,
            Picture: self._picture,
        }
        return builders[type(thing)](thing)

    def _become(self, thing: Entity) -> None:
        self.document.edit(
            _("Change properties"), lambda view: edits.substitute(view, {thing.uid}, lambda _old: [thing])
        )

    def _setter(self, key: str) -> Callable[[Any], object]:
        return lambda value: self.document.update(_("Change properties"), self.thing, **{key: value})

    def _row(self, label: str, field: Field, key: str, tip: str = "") -> Row:
        return Row(label, field, getattr(self.thing, key), self._setter(key), tip, wide=isinstance(field, TextArea))

    def _reference(self, label: str, key: str, nothing: str) -> Row:
        side, current = getattr(self.thing, "side", None), getattr(self.thing, key)
        options = [
            (each.id, each.title)
            for each in self.view.all_of(REFERENCES[key])
            if key == "objective" or getattr(each, "side", None) in (None, side) or each.id == current
        ]
        if current and current not in dict(options):
            options.append((current, _("{id} (missing)").format(id=current)))
        return self._row(label, Choice(((None, nothing), *options)), key)

    def _title(self, kind: str) -> list[Row]:
        return [heading(kind, 1.15), self._row(_("Name"), Typed(), "name")]

    def _owner(self, thing: Owned) -> list[Row]:
        if self.view.view_of:
            return []
        tip = _("Only its own side sees it. With no side, only the umpire does.")
        return [
            self._reference(_("Side"), "side", _("None")),
            tick(_("Secret"), thing.secret, self._setter("secret"), tip),
        ]

    def _id(self, thing: Named) -> list[Row]:
        def rename(id: str) -> None:
            self.document.edit(_("Change id"), lambda view: edits.rename(view, thing, id))

        tip = _("What the file and the command line call it.")
        return [Row(_("Id"), Typed(), thing.id, rename, tip, enabled=self.view.view_of is None)]

    def _position(self, at: Point, label: str | None = None) -> list[Row]:
        def move(to: Point) -> None:
            dx, dy = (0 if new == old else new - exact for new, old, exact in zip(to, shown, at, strict=True))
            self._become(self.thing.moved((dx, dy)))

        shown = (round(at[0], 2), round(at[1], 2))
        return [Row(label or _("Position (m)"), Several(), shown, move), note(measures.position(self.view.board, at))]

    def _points(self, area: Area) -> list[Row]:
        polylines = area.polylines
        west, north, east, south = area.bounds
        sides = (round(east - west, 2), round(south - north, 2))

        def resize(to: Point) -> None:
            across, down = (new / old if old else 1 for new, old in zip(to, sides, strict=True))
            self._become(area.transformed(Transform((west, north), (across, down))))

        size = " × ".join(measures.length(self.view.board, side) for side in (east - west, south - north))
        return [
            *self._position((west, north), _("Top left (m)"))[:1],
            Row(_("Size (m)"), Several((_("Width"), _("Depth")), schema.SIZE), sides, resize),
            note(size),
            Row(
                _("Points"),
                PointsTable(min(len(polylines[0]), 4)),
                polylines[0],
                lambda polyline: self._become(area.with_polylines([polyline, *polylines[1:]])),
                wide=True,
            ),
        ]

    def _shape(self, shape: Shape) -> list[Row]:
        kind = self.view.types[shape.type]
        own = Typed(schema.RATING, _("{value}, as its type").format(value=measures.number(kind.difficulty, 2)))
        return [
            *self._title(_("Terrain")),
            self._row(_("Type"), type_choice(self.view), "type"),
            *(
                []
                if kind.relief and shape.difficulty is None
                else [self._row(_("Own difficulty"), own, "difficulty", _("For this shape only."))]
            ),
            *([self._row(_("Width (m)"), Typed(schema.SIZE), "width")] if shape.path else []),
            *self._points(shape),
            *self._owner(shape),
            *type_rows(self.document, kind),
        ]

    def _zone(self, zone: Zone) -> list[Row]:
        return [*self._title(_("Deployment zone")), *self._owner(zone), *self._points(zone), *self._id(zone)]

    def _objective(self, objective: Objective) -> list[Row]:
        return [
            *self._title(_("Objective")),
            *self._position(objective.at),
            self._row(_("Radius (m)"), Typed(schema.AMOUNT), "radius"),
            self._row(_("Victory points"), Typed(Number(), _("none")), "points"),
            *self._owner(objective),
            *self._id(objective),
        ]

    def _label(self, label: Label) -> list[Row]:
        sizes = Choice((("small", _("Small")), ("medium", _("Medium")), ("large", _("Large"))))
        return [
            heading(_("Label"), 1.15),
            self._row(_("Text"), Typed(_NOT_EMPTY), "text"),
            self._row(_("Size"), sizes, "size"),
            self._row(_("Angle (°)"), Typed(Heading()), "angle"),
            *self._position(label.at),
            *self._owner(label),
        ]

    def _picture(self, picture: Picture) -> list[Row]:
        def resize(width: float) -> None:
            self._become(
                replace(picture, size=(width, max(round(width * picture.size[1] / picture.size[0], 3), 0.001)))
            )

        placing = [
            button(_("Calibrate with two points"), lambda: self.canvas.use(tracing.Calibrate(self.canvas)), "ruler"),
            Row(_("Width (m)"), Typed(schema.SIZE), picture.size[0], resize),
            self._row(_("Angle (°)"), Typed(Heading()), "angle"),
            *self._position(picture.at),
        ]
        return [
            *self._title(_("Traced picture")),
            *(replace(row, enabled=not picture.locked) for row in placing),
            Row(
                _("Strength (%)"),
                Typed(Number(0, 100)),
                round(picture.opacity * 100, 2),
                lambda percent: self._become(replace(picture, opacity=percent / 100)),
            ),
            tick(
                _("Locked"),
                picture.locked,
                self._setter("locked"),
                _("Clicks pass through it. Select it again in the list."),
            ),
            tick(_("Show in the umpire’s prints"), picture.printed, self._setter("printed")),
            button(_("Choose another file…"), lambda: tracing.relink(self.canvas, picture)),
        ]

    def _side(self, side: Side) -> list[Row]:
        deployments = Choice((("hidden", _("Hidden from the enemy")), ("open", _("Open to all"))))
        return [
            *self._title(_("Side")),
            Row(_("Colour"), ColourPicker(), side_colours(self.view, side.id).colour, self._setter("colour")),
            self._row(_("Deployment"), deployments, "deployment"),
            self._row(_("Briefing"), TextArea(8), "briefing", _("Only this side and the umpire see it.")),
            *self._id(side),
        ]

    def _division(self, division: Division) -> list[Row]:
        members = [unit.title for unit in self.view.units if unit.division == division.id]
        return [
            *self._title(_("Division")),
            *self._owner(division)[:1],
            self._reference(_("Objective"), "objective", _("None")),
            note(", ".join(members) or _("To put a unit in this division, select the unit and choose the division.")),
            *self._id(division),
        ]

    def _unit(self, unit: Unit) -> list[Row]:
        kinds = {kind: _(title) for kind, title in UNIT_KINDS.items()}
        kinds.setdefault(unit.kind, unit.kind)
        count = Typed(MEN if unit.figures or unit.jumps else schema.COUNT)
        return [
            *self._title(_("Unit")),
            Row(
                _("Kind"),
                Choice(tuple(kinds.items())),
                unit.kind,
                lambda kind: self._become(replace(unit, kind=kind, jump=unit.jump if kind == PARATROOPS else None)),
            ),
            Row(
                _("Size") if unit.at else _("Men"),
                count,
                unit.men,
                lambda men: self._become(forces.with_men(self.view.board, unit, men)),
            ),
            *self._owner(unit),
            *self._whereabouts(unit),
            heading(_("Orders")),
            self._reference(_("Zone"), "zone", _("Anywhere")),
            *([] if unit.jump else [self._row(_("Arrives on turn"), Typed(schema.TURN), "arrives")]),
            self._row(_("Movement points"), Typed(schema.UNIT.values["mp"], _("none")), "mp"),
            self._reference(_("Division"), "division", _("None")),
            self._reference(_("Objective"), "objective", _("Its division’s") if unit.division else _("None")),
            *self._id(unit),
        ]

    def _whereabouts(self, unit: Unit) -> list[Row]:
        rows = [heading(_("On the map"))]
        if unit.kind == PARATROOPS or unit.jump:
            line = JumpLine(start=unit.centre or (self.view.board.width / 4, self.view.board.height / 2), heading=90)
            jumping, walking = replace(forces.unplaced(unit), jump=line), replace(unit, jump=None)
            rows.append(
                tick(_("Has a jump line"), unit.jump is not None, lambda on: self._become(jumping if on else walking))
            )
        if unit.jump:
            rows += jump_line_rows(unit.jump, self._setter("jump"))
        if unit.centre is None:
            return rows if unit.jump else [*rows, button(_("Place on the map"), lambda: self.place(unit), "crosshair")]
        if isinstance(figure := self.document.part, int) and figure < len(unit.figures):

            def move(to: Point) -> None:
                self.document.edit(_("Move"), lambda view: forces.move_figure(view, unit, figure, to))

            rows.append(Row(_("Figure {n} (m)").format(n=figure + 1), Several(), unit.figures[figure], move))
        else:
            rows += self._position(unit.centre)
        if unit.figures:
            rows.append(
                Row(
                    _("Figures"),
                    PointsTable(len(unit.figures)),
                    Polyline(unit.figures),
                    lambda polyline: self._become(replace(unit, figures=tuple(polyline))),
                    wide=True,
                )
            )
        else:
            footprint = Several((_("Frontage"), _("Depth")), schema.SIZE)
            rows.append(
                Row(
                    _("Footprint (m)"), footprint, unit.stand_size(Sizes.of(self.view.board)), self._setter("footprint")
                )
            )
            rows.append(self._row(_("Facing (°)"), Typed(Heading()), "facing"))
        tip = _("It stays in the scenario, for its player to deploy.")
        return [*rows, button(_("Take off the map"), lambda: self._become(forces.unplaced(unit)), tip=tip)]

    def _foreign(self, thing: Entity) -> list[Row]:
        rows = [heading(self.view.title_of(thing), 1.15)]
        if isinstance(thing, Unit):
            rows.append(
                note(
                    ngettext("{kind}, {men} man.", "{kind}, {men} men.", thing.men).format(
                        kind=thing.kind_title, men=thing.men
                    )
                )
            )
            if zone := self.view.find(Zone, thing.zone):
                rows.append(note(_("Zone: {name}").format(name=zone.title)))
        return [*rows, note(_("It belongs to another side. Only that side or the umpire can change it."))]


def jump_line_rows(line: JumpLine, commit: Callable[[JumpLine], object]) -> list[Row]:
    return [
        Row(_("Start (m)"), Several(), line.start, lambda start: commit(replace(line, start=start))),
        Row(_("Heading (°)"), Typed(Heading()), line.heading, lambda value: commit(replace(line, heading=value))),
        Row(_("Jumps on turn"), Typed(schema.TURN), line.turn, lambda turn: commit(replace(line, turn=turn))),
    ]


def several_rows(document: Document) -> list[Row]:
    """What can be set for many things at once; each row acts on those that it fits."""
    things = document.view.among(document.editable)
    rows = [heading(_("{count} things selected").format(count=len(document.selection)), 1.15)]

    def shared(label: str, field: Field, key: str, among: list[Any]) -> None:
        def commit(value: Any) -> None:
            uids = {each.uid for each in among}
            document.edit(
                _("Change properties"),
                lambda view: edits.substitute(view, uids, lambda each: [replace(each, **{key: value})]),
            )

        if values := {getattr(each, key) for each in among}:
            rows.append(Row(label, field, values.pop() if len(values) == 1 else ..., commit))

    units = [each for each in things if isinstance(each, Unit)]
    shared(_("Terrain type"), type_choice(document.view), "type", [each for each in things if isinstance(each, Shape)])
    for label, key in ((_("Side"), "side"), (_("Zone"), "zone"), (_("Division"), "division")):
        if key != "side" or document.viewer is None:
            options = ((None, _("None")), *((each.id, each.title) for each in document.view.all_of(REFERENCES[key])))
            shared(label, Choice(options), key, units)
    return [*rows, note(_("Drag any of them to move them all."))]
