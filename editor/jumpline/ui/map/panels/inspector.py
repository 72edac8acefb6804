"""Edits the selection in place. With nothing selected it edits the terrain type in hand, or else the scenario."""

from PySide6.QtWidgets import QLineEdit

from jumpline.model.entities import Unit
from jumpline.ui.canvas.canvas import Canvas
from jumpline.ui.map.panels.entity_rows import EntityRows, several_rows
from jumpline.ui.map.panels.scenario_rows import scenario_rows, type_rows
from jumpline.ui.map.tools.placing import PlaceUnit
from jumpline.ui.map.tools.terrain import TerrainTool
from jumpline.ui.widgets.form import ScrollingForm


class Inspector(ScrollingForm):
    def __init__(self, canvas: Canvas) -> None:
        super().__init__()
        self._canvas, self._document = canvas, canvas.document
        for signal in (canvas.tool_changed, canvas.document.changed, canvas.document.selection_changed):
            signal.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        document, tool = self._document, self._canvas.tool
        if thing := document.single:
            self.form.show_rows(EntityRows(self._canvas, thing, self._place).rows(), thing.uid)
        elif document.selection:
            self.form.show_rows(several_rows(document))
        elif isinstance(tool, TerrainTool):
            self.form.show_rows(type_rows(document, tool.kind), tool.kind.id)
        else:
            self.form.show_rows(scenario_rows(document))

    def start_naming(self) -> None:
        """Put the cursor in the first field, ready for a new name."""
        if entry := next((each for each in self.form.findChildren(QLineEdit) if each.isVisible()), None):
            self.ensureWidgetVisible(entry)
            entry.setFocus()
            entry.selectAll()

    def _place(self, unit: Unit) -> None:
        tool = PlaceUnit(self._canvas)
        tool.unit = unit
        self._canvas.use(tool)
        self._canvas.setFocus()
