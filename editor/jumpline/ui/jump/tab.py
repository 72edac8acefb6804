"""The Jump tab: planning a jump, and playing it."""

from PySide6.QtWidgets import QTabWidget

from jumpline.drawing.jumping import heat_marks, jump_marks
from jumpline.drawing.pieces import capture_circles
from jumpline.i18n import N_, _
from jumpline.model.played import played
from jumpline.model.sizes import Sizes
from jumpline.model.view import View
from jumpline.rules.jump.resolution import at_their_posts
from jumpline.ui.canvas.canvas import Canvas
from jumpline.ui.canvas.scene import OVER_PIECES, UNDER_PIECES
from jumpline.ui.canvas.tab import Tab
from jumpline.ui.canvas.tool import Tool
from jumpline.ui.jump.game_panel import GamePanel
from jumpline.ui.jump.odds_panel import OddsPanel
from jumpline.ui.jump.planner import Planner
from jumpline.ui.jump.rules_panel import JumpRules
from jumpline.ui.jump.search_panel import SearchPanel
from jumpline.ui.jump.squads_panel import SquadsPanel
from jumpline.ui.jump.tools import DeployTool, LineTool, NewSquad
from jumpline.ui.map.tools.drop_test import DropTestInPlay


class JumpTab(Tab):
    title = N_("Jump")

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self.planner = planner = Planner(self.document)
        self._line, self._deploy = LineTool(canvas, planner), DeployTool(canvas)
        self.tools = ([self._line, NewSquad(canvas, planner)], [DropTestInPlay(canvas)])
        self.squads = self.left = SquadsPanel(planner)
        self.odds, self.search, self.game = OddsPanel(planner), SearchPanel(planner), GamePanel(planner, self._deploy)
        self.pages = self.right = QTabWidget(documentMode=True)
        for page, title in (
            (self.odds, _("Odds")),
            (self.search, _("Best line")),
            (self.game, _("Play")),
            (JumpRules(self.document), _("Rules")),
        ):
            self.pages.addTab(page, title)
        for signal in (self.pages.currentChanged, self.search.marks_changed, self.game.marks_changed):
            signal.connect(self._draw)
        planner.dragged.connect(self._draw_odds)
        planner.changed.connect(self._follow_stage)

    @property
    def usual_tool(self) -> Tool:
        game = self.document.view.game
        deploying = game and game.stage == "deploy" and not game.enemy_on_table and self.document.viewer != game.side
        return self._deploy if deploying else self._line

    def as_shown(self, view: View) -> View:
        return played(view)

    def take_focus(self) -> None:
        self.game.form.take_focus()

    def set_active(self, active: bool) -> None:
        super().set_active(active)
        self.planner.set_active(active)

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
        scene, now, squad = self.canvas.map_scene, self.planner.now, self.planner.squad
        men = self.game.dice.men if self.active and self._shows_results else []
        posts = [each.at for each in at_their_posts(now, squad, men)] if squad and self.active else []
        scene.overlay("sentries", capture_circles(now, posts), UNDER_PIECES - 1, steady=True)
        over = jump_marks(men, Sizes.of(now.board).dot, self.game.dice.current) if men else []
        scene.overlay("jump", over, OVER_PIECES - 1)
        searching = self.active and self.pages.currentWidget() is self.search
        scene.overlay("search", self.search.marks() if searching else [], UNDER_PIECES + 0.5)
        self._draw_odds()

    def _draw_odds(self) -> None:
        covered = self._shows_results or (self.pages.currentWidget() is self.search and self.search.shows_map)
        forecast = self.planner.forecast if self.active and not covered else None
        marks = heat_marks(forecast.heat, Sizes.of(self.planner.now.board).dot) if forecast else []
        self.canvas.map_scene.overlay("odds", marks, UNDER_PIECES)
