"""The Jump tab: planning a jump, and playing it."""

from functools import partial

from PySide6.QtWidgets import QTabWidget

from jumpline.drawing.jumping import heat_marks, jump_marks
from jumpline.drawing.pieces import capture_circles
from jumpline.i18n import N_, _
from jumpline.model.played import played
from jumpline.model.sizes import Sizes
from jumpline.model.view import View
from jumpline.rules.jump.methods import method_of
from jumpline.rules.jump.resolution import Man, at_their_posts
from jumpline.rules.play.table import as_it_stands, where_they_fell
from jumpline.ui.canvas.canvas import Canvas
from jumpline.ui.canvas.scene import OVER_PIECES, UNDER_PIECES
from jumpline.ui.canvas.tab import Tab
from jumpline.ui.canvas.tool import Tool
from jumpline.ui.jump.figure_tool import FigureTool
from jumpline.ui.jump.force_forecast import ForceForecast
from jumpline.ui.jump.game_panel import GamePanel
from jumpline.ui.jump.odds_panel import OddsPanel
from jumpline.ui.jump.plan.page import PlanPage
from jumpline.ui.jump.planner import Planner
from jumpline.ui.jump.rules_panel import JumpRules
from jumpline.ui.jump.scatter_entry import ScatterArrow
from jumpline.ui.jump.squads_panel import SquadsPanel
from jumpline.ui.jump.tools import DefendTool, DeployTool, LineTool, NewSquad
from jumpline.ui.tools.drop_test import DropTestInPlay


class JumpTab(Tab):
    title = N_("Jump")

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self.planner = planner = Planner(self.document)
        self._line, self._deploy = LineTool(canvas, planner), DeployTool(canvas)
        self._figures = FigureTool(canvas)
        self.tools = ([self._line, NewSquad(canvas, planner)], [DropTestInPlay(canvas)])
        self.force = ForceForecast(planner)
        self.squads = self.left = SquadsPanel(planner, self.force)
        self.odds = OddsPanel(planner, self.force)
        self.plan = PlanPage(planner)
        self.game = GamePanel(planner, self._deploy)
        self._arrow = ScatterArrow(canvas, self.game.dice.scatter)
        self._defend = DefendTool(canvas, partial(self.plan.defend.ask, "line"))
        self.pages = self.right = QTabWidget(documentMode=True)
        for page, title in (
            (self.odds, _("Odds")),
            (self.plan, _("Plan")),
            (self.game, _("Play")),
            (JumpRules(self.document), _("Rules")),
        ):
            self.pages.addTab(page, title)
        for signal in (self.odds.marks_changed, self.plan.marks_changed, self.game.marks_changed, planner.aim.outlined):
            signal.connect(self._draw)
        self.pages.currentChanged.connect(lambda: self.plan.set_open(self._planning))
        self.plan.marks_changed.connect(self._follow_stage)
        self.game.marks_changed.connect(self._follow_stage)
        self.document.previewed.connect(self._follow_sentry)
        self.document.replaced.connect(self._open_for_viewer)
        planner.dragged.connect(self._draw_odds)

    @property
    def usual_tool(self) -> Tool:
        if self._defending:
            return self._defend
        game = self.document.view.game
        if self.game.dice.wants_arrow:
            return self._arrow
        if game and game.phase in ("moves", "over"):
            return self._figures
        deploying = game and game.stage == "deploy" and not game.enemy_on_table and self.document.viewer != game.side
        return self._deploy if deploying else self._line

    def as_shown(self, view: View) -> View:
        return as_it_stands(view) if view.game and view.game.phase and view.game.revealed else played(view)

    def take_focus(self) -> None:
        self.game.form.take_focus()

    def set_active(self, active: bool) -> None:
        super().set_active(active)
        self.planner.set_active(active)
        self._open_for_viewer()
        self.plan.set_open(self._planning)

    def _open_for_viewer(self) -> None:
        """The Odds page has nothing for a defender."""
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
            self.canvas.map_scene.overlay("plan", self.plan.task.marks_over(), OVER_PIECES - 1)

    def _follow_stage(self) -> None:
        if not self.active:
            return
        if self.canvas.usual_tool is not self.usual_tool:
            self._deploy.waiting = None
            self.canvas.usual_tool = self.usual_tool
            self.canvas.use(self.usual_tool)
        self.canvas.tool_changed.emit()
        self.canvas.refresh_tool()

    @property
    def _shows_results(self) -> bool:
        game = self.document.view.game
        return game is not None and game.revealed and self.pages.currentWidget() is self.game

    def _draw(self) -> None:
        men = self.game.dice.men if self.active and self._shows_results else []
        self._draw_sentries(men)
        self._draw_landings(men)
        self._draw_plan()
        self._draw_odds()

    def _draw_sentries(self, men: list[Man]) -> None:
        now, squad = self.planner.now, self.planner.squad
        posts, reach = [], 0.0
        if squad and self.active and not self._defending:
            posts = [each.at for each in at_their_posts(now, squad, men)]
            reach = method_of(now, squad).reach
        self.canvas.map_scene.overlay("sentries", capture_circles(now, posts, reach), UNDER_PIECES - 1, steady=True)

    def _draw_landings(self, men: list[Man]) -> None:
        now = self.planner.now
        if now.game and now.game.phase:  # earlier turns' men are figures by now
            men = where_they_fell(now, (man for man in men if man.turn == now.game.turn))
        current = self.game.dice.current if self.game.dice.current in men else None
        marks = jump_marks(men, Sizes.of(now.board).dot, current) if men else []
        self.canvas.map_scene.overlay("jump", marks, OVER_PIECES - 1)

    def _draw_plan(self) -> None:
        scene, now = self.canvas.map_scene, self.planner.now
        counted = self.force.targets if self.active and self.pages.currentWidget() is self.odds else []
        under = self.plan.marks() if self._planning else self.planner.aim.marks(now, counted)
        scene.overlay("search", under, UNDER_PIECES + 0.5, steady=True)
        scene.overlay("plan", self.plan.task.marks_over() if self._planning else [], OVER_PIECES - 1)

    def _draw_odds(self) -> None:
        covered = self._shows_results or (self._planning and self.plan.task.covers_odds)
        forecast = self.planner.forecast if self.active and not covered else None
        marks = heat_marks(forecast.heat, Sizes.of(self.planner.now.board).dot) if forecast else []
        self.canvas.map_scene.overlay("odds", marks, UNDER_PIECES)
