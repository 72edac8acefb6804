"""The March tab: objective penalties on the map."""

from PySide6.QtWidgets import QTabWidget

from jumpline.drawing.gridless_reach import length_marks, outline_marks
from jumpline.drawing.marching import march_marks, order_marks
from jumpline.drawing.marks import Mark
from jumpline.i18n import N_, _
from jumpline.model.played import played
from jumpline.model.view import View
from jumpline.rules.march.moves import coming_objectives, objective_of
from jumpline.rules.play.conditions import is_at
from jumpline.rules.play.table import as_it_stands
from jumpline.ui.canvas.canvas import Canvas
from jumpline.ui.canvas.scene import UNDER_PIECES
from jumpline.ui.canvas.tab import Tab
from jumpline.ui.canvas.tool import Tool
from jumpline.ui.inspector.problems import ProblemsPanel, above_problems
from jumpline.ui.march.panels import MarchRules, UnitPanel, UnitsPanel
from jumpline.ui.march.planner import MarchPlanner
from jumpline.ui.march.tools import CellBrush, GiveObjective, MarchTool
from jumpline.ui.tools.measuring import Tape
from jumpline.ui.tools.painting import PaintSettings


class MarchTab(Tab):
    title = N_("March")
    commands = ("cells",)

    def __init__(self, canvas: Canvas, problems: ProblemsPanel) -> None:
        super().__init__(canvas)
        self.planner = planner = MarchPlanner(self.document)
        self._march, self._order = MarchTool(canvas, planner), GiveObjective(canvas, planner)
        self.tools = ([self._march, self._order], [CellBrush(canvas, PaintSettings())], [Tape(canvas)])
        self.units = self.left = UnitsPanel(planner)
        self.pages = QTabWidget(documentMode=True)
        self.pages.addTab(UnitPanel(planner), _("Unit"))
        self.pages.addTab(MarchRules(self.document), _("Rules"))
        self.right = self._side = above_problems(self.pages)
        self._problems = problems
        self._zoom = 0.0
        self._had_grid: bool | None = None  # while it is hidden here
        planner.dragged.connect(self._draw)
        planner.changed.connect(self._draw_orders)
        planner.changed.connect(self._refresh_tool)
        canvas.moved.connect(self._follow_zoom)

    @property
    def usual_tool(self) -> Tool:
        return self._order if is_at(self.document.view, "orders") else self._march

    def as_shown(self, view: View) -> View:
        """The game as it stands. A unit that is yet to come is shown where it will come on, unless men have landed."""
        game = view.game
        return as_it_stands(view) if game and any(each.dice or each.fates for each in game.units) else played(view)

    def set_active(self, active: bool) -> None:
        super().set_active(active)
        self.planner.set_active(active)
        if active:
            self._problems.move_to(self._side)
        elif self.canvas.layers.cells:
            self.canvas.toggle_layer("cells")

    def _refresh_tool(self) -> None:
        self._follow_grid()
        unit = self.planner.unit if self.planner.march or self.planner.outline else None
        self.canvas.map_scene.nameless = unit.uid if unit else None
        if self.active:
            self.canvas.tool_changed.emit()
            self.canvas.refresh()

    def _follow_grid(self) -> None:
        """Hide the grid while the reach is an outline, and then bring them back."""
        wanted = self.active and self.planner.is_gridless
        if wanted and self._had_grid is None:
            self._had_grid = self.canvas.layers.grid
            self._show_grid(False)
        elif not wanted and self._had_grid is not None:
            self._show_grid(self._had_grid)
            self._had_grid = None

    def _show_grid(self, shown: bool) -> None:
        if self.canvas.layers.grid != shown:
            self.canvas.toggle_layer("grid")

    def _follow_zoom(self) -> None:
        if self.active and not 0.8 < self._zoom / self.canvas.pixel < 1.25:  # numbers come and go with the zoom
            self._draw()

    def _draw(self) -> None:
        self._zoom = self.canvas.pixel
        self.canvas.map_scene.overlay("march", self._reach_marks(), UNDER_PIECES, steady=True)
        move = self.planner.outline
        lengths = list(length_marks(move, self.planner.now.board, self._zoom)) if move else []
        self.canvas.map_scene.overlay("lengths", lengths)  # over the names, which would hide them
        self._draw_orders()

    def _reach_marks(self) -> list[Mark]:
        planner = self.planner
        if planner.outline and planner.wanted:
            goal = planner.wanted.objective
            return outline_marks(planner.outline, goal.at if goal else None)
        return march_marks(planner.march, planner.enemies, self._zoom) if planner.march else []

    def _draw_orders(self) -> None:
        """While orders are given, show where each of the viewer's units is bound, now and once its orders arrive."""
        now = self.planner.now
        units = self.planner.units if self.active and is_at(now, "orders") else []
        orders = [
            (unit.centre, goal.at, turn)
            for unit in units
            for turn, goal in [(None, objective_of(now, unit)), *coming_objectives(now, unit)]
            if unit.centre and goal
        ]
        self.canvas.map_scene.overlay("orders", order_marks(orders, self.canvas.pixel), UNDER_PIECES + 0.5)
