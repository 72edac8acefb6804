"""The rows that the inspector's forms are put together from."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from jumpline.drawing.lettering.requests import is_lettered
from jumpline.formats import schema
from jumpline.formats.values import Heading
from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.content import REFERENCES
from jumpline.model.entities import (
    Area,
    Arrow,
    Entity,
    JumpLine,
    Lettered,
    Named,
    Owned,
    Unit,
)
from jumpline.model.geometry import Point
from jumpline.model.rulings import ruling_of
from jumpline.model.transform import Transform
from jumpline.model.view import View
from jumpline.rules.jump.methods import method_of
from jumpline.session.edit_commands import ChangeId, Replace, SetProperty
from jumpline.ui.canvas.canvas import Canvas
from jumpline.ui.inspector.shared_rows import owner_rows
from jumpline.ui.widgets.fields import Choice, Field, SeveralNumbers, TextArea, Typed
from jumpline.ui.widgets.form import Row, button, heading, note, section, tick
from jumpline.ui.widgets.points_table import PointsTable


class EntityRows:
    """Makes rows that edit one thing. `place` takes up the tool that puts a unit on the map."""

    def __init__(self, canvas: Canvas, thing: Entity, place: Callable[[], None]) -> None:
        self.canvas, self.thing, self.place = canvas, thing, place
        self.document = canvas.document
        self.view = canvas.document.view

    def replace_with(self, thing: Entity) -> None:
        """Replace the thing with a changed copy of it."""
        self.document.apply(Replace(thing))

    def setter(self, key: str) -> Callable[[Any], object]:
        """A function that sets one of the thing's properties."""
        return lambda value: self.document.apply(SetProperty({self.thing.uid}, key, value))

    def row(self, label: str, field: Field, key: str, tip: str = "") -> Row:
        """A row that shows and sets one of the thing's properties."""
        return Row(label, field, getattr(self.thing, key), self.setter(key), tip, wide=isinstance(field, TextArea))

    def reference(self, label: str, key: str, nothing: str) -> Row:
        """A row that chooses which other thing a property names. `nothing` is the text for none."""
        side = getattr(self.thing, "side", None)
        current = getattr(self.thing, key)

        def may_be_chosen(other: Named) -> bool:
            is_friendly = getattr(other, "side", None) in (None, side)
            return other.uid != self.thing.uid and (is_friendly or key == "objective" or other.id == current)

        options = [(each.id, each.title) for each in self.view.all_of(REFERENCES[key]) if may_be_chosen(each)]
        if current and current not in dict(options):
            options.append((current, _("{id} (missing)").format(id=current)))
        return self.row(label, Choice(((None, nothing), *options)), key)

    def title(self, kind: str) -> list[Row]:
        """The form's heading, and the rows for the thing's name."""
        rows = [heading(kind, 1.15), self.row(_("Name"), Typed(live=True), "name")]
        thing = self.thing
        return [*rows, *self._lettering(thing)] if isinstance(thing, Lettered) else rows

    def _lettering(self, thing: Lettered) -> list[Row]:
        shown = is_lettered(self.view, thing)
        usual = is_lettered(self.view, replace(thing, show_name=None))
        has_name = bool(thing.name) or isinstance(thing, Named)

        def show(on: bool) -> None:
            self.setter("show_name")(None if on == usual else on)

        tip = _("Drag a name on the map to put it where you like.")
        rows = [tick(_("Show the name on the map"), shown, show, tip, enabled=has_name)]
        if thing.name_put() and shown:
            rows.append(button(_("Place the name automatically"), lambda: self.replace_with(thing.with_name_put(None))))
        return rows

    def side(self) -> list[Row]:
        """The row for whose it is, which only the umpire gets."""
        return [] if self.view.view_of else [self.reference(_("Side"), "side", _("None"))]

    def owner(self, thing: Owned) -> list[Row]:
        return owner_rows(self.document, [thing])

    def id(self, thing: Named) -> list[Row]:
        """The section with the thing's id."""

        def rename(id: str) -> None:
            self.document.apply(ChangeId(thing, id))

        tip = _("What the file and the command line call it.")
        return [
            section(_("In the file")),
            Row(_("Id"), Typed(), thing.id, rename, tip, enabled=self.view.view_of is None),
        ]

    def position(self, at: Point) -> list[Row]:
        """The row for a point of the thing, by which it is moved, and a note of where that is on the table."""
        return [self._position_row(at, _("Position (m)")), note(ruling_of(self.view.board).map_place(at))]

    def _position_row(self, at: Point, label: str) -> Row:
        shown = (round(at[0], 2), round(at[1], 2))

        def move(to: Point) -> None:
            # A coordinate that was not retyped keeps the decimals that are not shown.
            dx, dy = (0 if new == old else new - exact for new, old, exact in zip(to, shown, at, strict=True))
            self.replace_with(self.thing.moved((dx, dy)))

        return Row(label, SeveralNumbers(), shown, move)

    def points(self, area: Area | Arrow) -> list[Row]:
        """The rows for an outline or a path: its size, its smoothing, its place and each point."""
        polylines = area.polylines
        west, north, east, south = area.bounds
        sides = (round(east - west, 2), round(south - north, 2))

        def resize(to: Point) -> None:
            across, down = (new / old if old else 1 for new, old in zip(to, sides, strict=True))
            self.replace_with(area.transformed(Transform((west, north), (across, down))))

        size = measures.size_text(self.view.board, east - west, south - north)
        return [
            Row(_("Size (m)"), SeveralNumbers((_("Width"), _("Depth")), schema.SIZE), sides, resize),
            note(size),
            tick(
                _("Smooth curve"),
                area.smooth,
                self.setter("smooth"),
                _("Through its points, which you can still drag."),
            ),
            section(_("Position and points")),
            self._position_row((west, north), _("Top left (m)")),
            Row(
                _("Points"),
                PointsTable(min(len(polylines[0]), 4)),
                polylines[0],
                lambda polyline: self.replace_with(area.with_polylines([polyline, *polylines[1:]])),
                wide=True,
            ),
        ]


def _rounded(point: Point) -> Point:
    return round(point[0], 2), round(point[1], 2)


def jump_line_rows(
    view: View, unit: Unit, line: JumpLine, commit: Callable[[JumpLine], object], shown_start: Point | None = None
) -> list[Row]:
    """The rows for a unit's start, which may be shown rounded, and its heading if that matters."""
    start = _rounded(shown_start or line.start)

    def change(key: str) -> Callable[[Any], object]:
        return lambda value: commit(replace(line, **{key: value}))

    def move_start(to: Point) -> None:
        # A figure that was not retyped keeps its exact value, which may be a hex's centre.
        typed = zip(to, start, line.start, strict=True)
        x, y = (exact if new == shown else new for new, shown, exact in typed)
        commit(replace(line, start=(x, y)))

    method = method_of(view, unit)
    rows = [Row(method.words.start_label, SeveralNumbers(), start, move_start)]
    if method.line_length(unit):
        rows.append(Row(_("Heading (°)"), Typed(Heading()), line.heading, change("heading")))
    return rows
