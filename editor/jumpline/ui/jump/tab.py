"""The Jump tab: planning a jump."""

from functools import partial

from PySide6.QtWidgets import QTabWidget

from jumpline.drawing.jumping import heat_marks
from jumpline.drawing.pieces import capture_circles
from jumpline.i18n import N_, _
from jumpline.model.played import played
from jumpline.model.sizes import Sizes
from jumpline.model.view import View
from jumpline.rules.jump.methods import method_of
from jumpline.rules.jump.resolution import at_their_posts
from jumpline.ui.canvas.canvas import Canvas
from jumpline.ui.canvas.scene import OVER_NAMES, UNDER_PIECES
from jumpline.ui.canvas.tab import Tab
from jumpline.ui.canvas.tool import Tool
from jumpline.ui.jump.force_forecast import ForceForecast
from jumpline.ui.jump.hidden_ground import HiddenGround
from jumpline.ui.jump.odds_panel import OddsPanel
from jumpline.ui.jump.plan.page import PlanPage
from jumpline.ui.jump.planner import Planner
from jumpline.ui.jump.rules_panel import JumpRules
from jumpline.ui.jump.shelter_forecast import ShelterForecast
from jumpline.ui.jump.squads_panel import SquadsPanel
from jumpline.ui.jump.tools import DefendTool, LineTool, NewSquad
from jumpline.ui.tools.drop_test import DropTestInPlay
from jumpline.ui.tools.measuring import Tape


class JumpTab(Tab):
    title = N_("Jump")

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self.planner = planner = Planner(self.document)
        self._line = LineTool(canvas, planner)
        self.tools = ([self._line, NewSquad(canvas, planner)], [DropTestInPlay(canvas), Tape(canvas)])
        self.force = ForceForecast(planner)
        self.squads = self.left = SquadsPanel(planner, self.force)
        self.shelter, self.hidden_ground = ShelterForecast(planner), HiddenGround(planner)
        self.odds = OddsPanel(planner, self.force, self.shelter)
        self.plan = PlanPage(planner)
        self._defend = DefendTool(canvas, partial(self.plan.defend.ask, "line"))
        self.pages = self.right = QTabWidget(documentMode=True)
        for page, title in (
            (self.odds, _("Odds")),
            (self.plan, _("Plan")),
            (JumpRules(self.document), _("Rules")),
        ):
            self.pages.addTab(page, title)
        for signal in (
            self.odds.marks_changed,
            self.plan.marks_changed,
            planner.aim.outlined,
            self.hidden_ground.shaded,
        ):
            signal.connect(self._draw)
        self.pages.currentChanged.connect(lambda: self.plan.set_open(self._planning))
        self.plan.marks_changed.connect(self._follow_task)
        planner.changed.connect(self._follow_task)
        self.document.previewed.connect(self._follow_sentry)
        self.document.replaced.connect(self._open_for_viewer)
        planner.changed.connect(self._draw)
        planner.dragged.connect(self._draw_odds)
        planner.slid.connect(self._draw_odds)

    @property
    def usual_tool(self) -> Tool:
        return self._defend if self._defending else self._line

    def as_shown(self, view: View) -> View:
        return self.planner.in_wind(played(view))

    def set_active(self, active: bool) -> None:
        super().set_active(active)
        self.planner.set_active(active)
        self._open_for_viewer()
        self.plan.set_open(self._planning)

    def _open_for_viewer(self) -> None:
        """Begin on a squad for which a game waits. The Odds page has nothing for a defender."""
        if self.active and self.document.view.game:
            self.planner.choose_one_without_a_line()
        if self.active and self.pages.currentWidget() is self.odds and self.planner.force and not self.planner.squad:
            self.pages.setCurrentWidget(self.plan)

    @property
    def _planning(self) -> bool:
        return self.active and self.pages.currentWidget() is self.plan

    @property
    def _defending(self) -> bool:
        return self._planning and self.plan.task is self.plan.defend

    def _follow_sentry(self) -> None:
        if self._defending:
            self.plan.follow_drag()
            self.canvas.map_scene.overlay("plan", self.plan.task.marks_over(), OVER_NAMES)

    def _follow_task(self) -> None:
        if not self.active:
            return
        if self.canvas.usual_tool is not self.usual_tool:
            self.canvas.usual_tool = self.usual_tool
            self.canvas.use(self.usual_tool)
        self.canvas.tool_changed.emit()
        self.canvas.refresh_tool()

    def _draw(self) -> None:
        self._draw_sentries()
        self._draw_plan()
        self._draw_odds()

    def _draw_sentries(self) -> None:
        now, squad = self.planner.now, self.planner.squad
        posts, reach = [], 0.0
        if squad and self.active and not self._defending:
            posts = [each.at for each in at_their_posts(now, squad, [])]
            reach = method_of(now, squad).reach
        self.canvas.map_scene.overlay("sentries", capture_circles(now, posts, reach), UNDER_PIECES - 1, steady=True)

    def _draw_plan(self) -> None:
        scene, now = self.canvas.map_scene, self.planner.now
        counted = self.force.targets if self.active and self.pages.currentWidget() is self.odds else []
        under = self.plan.marks() if self._planning else self.planner.aim.marks(now, counted)
        hidden = self.hidden_ground.marks(self.plan.task.onlookers if self._planning else None)
        scene.veil("hidden ground", list(hidden))
        scene.overlay("search", under, UNDER_PIECES + 0.5, steady=True)
        scene.overlay("plan", self.plan.task.marks_over() if self._planning else [], OVER_NAMES)

    def _draw_odds(self) -> None:
        covered = self._planning and self.plan.task.covers_odds
        forecast = self.planner.forecast if self.active and not covered else None
        marks = heat_marks(forecast.heat, Sizes.of(self.planner.now.board).dot) if forecast else []
        self.canvas.map_scene.overlay("odds", marks, UNDER_PIECES)
