"""Edits the selection in place. With nothing selected it edits the terrain or unit in hand, or else the scenario."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QTimer, Signal
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from jumpline.i18n import _
from jumpline.model.entities import Entity, Unit, Zone
from jumpline.model.strength import stands_text, strength_text
from jumpline.model.view import View
from jumpline.ui.canvas.canvas import Canvas
from jumpline.ui.inspector.entity_rows import EntityRows
from jumpline.ui.inspector.kinds import INSPECTIONS
from jumpline.ui.inspector.scenario_rows import scenario_rows, type_rows
from jumpline.ui.inspector.several_rows import several_rows
from jumpline.ui.tools.painting import TerrainTool
from jumpline.ui.tools.placing_units import PlaceUnits, UnitTool
from jumpline.ui.widgets.folds import Fold
from jumpline.ui.widgets.form import Row, ScrollingForm, heading, note
from jumpline.ui.widgets.lengths import with_lengths


class Inspector(ScrollingForm):
    wanted = Signal()  # it is about to take the cursor, and so must be on show

    def __init__(self, canvas: Canvas, away_from_the_map: Sequence[Row] = ()) -> None:
        """Follow the selection. A tab with no map gives the rows to show while nothing is selected."""
        super().__init__()
        self._idle = away_from_the_map
        self._canvas = canvas
        self._document = canvas.document
        canvas.document.replaced.connect(self.form.forget_what_applied)
        for signal in (canvas.tool_changed, canvas.document.changed, canvas.document.selection_changed):
            signal.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        document = self._document
        tool = self._canvas.tool
        if thing := document.single:
            self.form.show_rows(self._fitted(self._rows_of(thing)), thing.uid)
        elif document.selection:
            self.form.show_rows(self._fitted(several_rows(document, self._place)))
        elif self._idle:
            self.form.show_rows(self._idle)
        elif isinstance(tool, UnitTool):
            self.form.show_rows([heading(_("The next unit"), 1.15), *tool.more_options()], tool)
        elif isinstance(tool, TerrainTool):
            self.form.show_rows(type_rows(document, tool.kind), tool.kind.id)
        else:
            self.form.show_rows(with_lengths(scenario_rows(document), document.view.board))

    def _rows_of(self, thing: Entity) -> list[Row]:
        view = self._document.view
        if not view.may_edit(thing):
            return _foreign_rows(view, thing)
        return INSPECTIONS[type(thing)].rows(EntityRows(self._canvas, thing, self._place), thing)

    def _fitted(self, rows: list[Row]) -> list[Row]:
        """The selection's rows, as they suit this tab and this table."""
        if self._idle:  # with no map in sight, there is no use for a button that has you point at it
            rows = [row for row in rows if getattr(row.field, "icon", "") != "crosshair"]
        return with_lengths(rows, self._document.view.board)

    def show_setting(self, label: str) -> None:
        """Show one of the scenario's own settings, with the cursor in it."""
        self.wanted.emit()
        document = self._document
        document.select([])
        self._canvas.use(self._canvas.usual_tool)
        rows = scenario_rows(document)
        place = [row.name for row in rows].index(label)
        sections_above = [row.field.text for row in rows[:place] if isinstance(row.field, Fold)]
        self.form.open_sections(sections_above[-1:])
        self.refresh()
        field = self.form.field(with_lengths(rows, document.view.board)[place].name)
        (field.findChild(QLineEdit) or field).setFocus()
        QTimer.singleShot(50, field, lambda: self.ensureWidgetVisible(field))  # once it has been laid out

    def start_naming(self) -> None:
        """Put the cursor in the first field, ready for a new name."""
        self.wanted.emit()
        entries = [each for each in self.form.findChildren(QWidget) if isinstance(each, QLineEdit | QPlainTextEdit)]
        shown = (each for each in entries if each.isVisible())
        if entry := min(shown, key=lambda each: each.mapTo(self.form, QPoint()).y(), default=None):
            self.ensureWidgetVisible(entry)
            entry.setFocus()
            entry.selectAll()

    def _place(self) -> None:
        self._canvas.use(PlaceUnits(self._canvas))
        self._canvas.setFocus()


def _foreign_rows(view: View, thing: Entity) -> list[Row]:
    """What a side is told of a thing that it may not change."""
    rows = [heading(view.title_of(thing), 1.15)]
    if isinstance(thing, Unit):
        facts = (thing.kind_title, strength_text(thing), stands_text(thing.stands) if thing.stands else "")
        rows.append(note(", ".join(filter(None, facts)) + "."))
        if zone := view.find(Zone, thing.zone):
            rows.append(note(_("Zone: {name}").format(name=zone.title)))
    return [*rows, note(_("It belongs to another side. Only that side or the umpire can change it."))]
