"""The March tab: objective penalties on the map."""

from PySide6.QtWidgets import QTabWidget

from jumpline.drawing.marching import march_marks
from jumpline.i18n import N_, _
from jumpline.model.played import played
from jumpline.model.scenario import Scenario
from jumpline.ui.canvas.canvas import Canvas
from jumpline.ui.canvas.scene import UNDER_PIECES
from jumpline.ui.marching.marcher import Marcher
from jumpline.ui.marching.panels import MarchRules, UnitPanel, UnitsPanel
from jumpline.ui.marching.tools import CellBrush, GiveObjective, MarchTool
from jumpline.ui.panels.problems import ProblemsPanel, above_problems
from jumpline.ui.tabs.tab import Tab
from jumpline.ui.tools.terrain import Paint


class MarchTab(Tab):
    title = N_("March")
    commands = ("cells",)

    def __init__(self, canvas: Canvas, problems: ProblemsPanel) -> None:
        super().__init__(canvas)
        self.marcher = marcher = Marcher(self.document)
        self.tools = ([MarchTool(canvas, marcher), GiveObjective(canvas, marcher)], [CellBrush(canvas, Paint())])
        self.units = self.left = UnitsPanel(marcher)
        self.pages = QTabWidget(documentMode=True)
        self.pages.addTab(UnitPanel(marcher), _("Unit"))
        self.pages.addTab(MarchRules(self.document), _("Rules"))
        self.right = self._side = above_problems(self.pages)
        self._problems = problems
        self._zoom = 0.0
        marcher.dragged.connect(self._draw)
        marcher.changed.connect(self._refresh_tool)
        canvas.moved.connect(self._follow_zoom)

    def lens(self, view: Scenario) -> Scenario:
        return played(view)

    def set_active(self, active: bool) -> None:
        super().set_active(active)
        self.marcher.set_active(active)
        if active:
            self._problems.move_to(self._side)
        elif self.canvas.layers.cells:
            self.canvas.toggle_layer("cells")

    def _refresh_tool(self) -> None:
        unit = self.marcher.unit if self.marcher.march else None
        self.canvas.map_scene.nameless = unit.uid if unit else None
        if self.active:
            self.canvas.tool_changed.emit()
            self.canvas.refresh()

    def _follow_zoom(self) -> None:
        if self.active and not 0.8 < self._zoom / self.canvas.pixel < 1.25:  # numbers come and go with the zoom
            self._draw()

    def _draw(self) -> None:
        march, self._zoom = self.marcher.march, self.canvas.pixel
        self.canvas.map_scene.overlay(
            "march", march_marks(march, self._zoom) if march else [], UNDER_PIECES, steady=True
        )
