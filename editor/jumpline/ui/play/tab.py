"""The two tabs of a game: the table while it is played, and then the result."""

from PySide6.QtWidgets import QApplication, QLineEdit, QVBoxLayout, QWidget

from jumpline.drawing.figures import figure_marks
from jumpline.drawing.jumping import jump_marks
from jumpline.drawing.marks import Mark
from jumpline.i18n import N_, _
from jumpline.model.game import Game
from jumpline.model.played import played
from jumpline.model.sizes import Sizes
from jumpline.model.view import Played, View
from jumpline.rules.jump.messages import readings
from jumpline.rules.jump.resolution import resolve_game
from jumpline.rules.play import conditions
from jumpline.rules.play.recap import table_now
from jumpline.rules.play.table import on_the_table, where_they_fell
from jumpline.ui.canvas.canvas import Canvas
from jumpline.ui.canvas.scene import OVER_PIECES
from jumpline.ui.canvas.tab import Tab
from jumpline.ui.canvas.tool import Tool
from jumpline.ui.play import setup_rows, turn_rows
from jumpline.ui.play.dice_rows import DiceRows
from jumpline.ui.play.figure_tool import FigureTool
from jumpline.ui.play.hidden_units import ambusher_rows, found_marks, reveal_rows
from jumpline.ui.play.looking import LookTool, found_rows, look_marks, look_rows
from jumpline.ui.play.mail import Postbox
from jumpline.ui.play.result_panel import ResultPanel
from jumpline.ui.play.scatter_entry import ScatterArrow
from jumpline.ui.tools.deploying import DeployTool
from jumpline.ui.widgets.form import Form, Row, ScrollingForm, note, section


class TableTab(Tab):
    """The map as large as it can be, beside one panel for the step in hand."""

    title = N_("Table")
    is_bare = True
    right_width = 330

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self.panel, self._foot, self.right = ScrollingForm(), Form(), QWidget()
        self._foot.setContentsMargins(8, 4, 8, 8)
        column = QVBoxLayout(self.right)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.panel, 1)
        column.addWidget(self._foot)
        self.dice = DiceRows(self.document, self._refresh)
        self._postbox = Postbox(canvas, self.document)
        self._deploy, self._figures = DeployTool(canvas), FigureTool(canvas)
        self._look = LookTool(canvas)
        self._arrow, self._onlooker = ScatterArrow(canvas, self.dice.scatter), Tool(canvas)
        self.document.replaced.connect(lambda: self.panel.verticalScrollBar().setValue(0))
        self.document.changed.connect(self._follow_game)
        self.document.previewed.connect(self._draw)
        canvas.tool_changed.connect(self._show_rows)

    @property
    def usual_tool(self) -> Tool:
        view = self.document.view
        if conditions.is_at(view, "deploy"):
            return self._deploy
        if self.dice.wants_arrow:
            return self._arrow
        return self._onlooker if conditions.is_setting_up(view) else self._figures

    def as_shown(self, view: View) -> View:
        return played(view) if conditions.is_setting_up(view) else table_now(view)

    def take_focus(self) -> None:
        self.panel.form.take_focus()

    def set_active(self, active: bool) -> None:
        super().set_active(active)
        self._follow_game()

    def _follow_game(self) -> None:
        if self.active:
            self.dice.follow_game()
        self._refresh()

    def _refresh(self) -> None:
        self._show_rows()
        self._draw()
        if self.active and self.canvas.usual_tool is not self.usual_tool:
            self.canvas.usual_tool = self.usual_tool
            self.canvas.use(self.usual_tool)
        self.canvas.refresh_tool()

    def _show_rows(self) -> None:
        now = played(self.document.view)
        self.dice.wants_arrow = False
        rows = self._rows(now) if self.active and now.game else []
        was_typing = isinstance(QApplication.focusWidget(), QLineEdit)
        self.panel.form.show_rows(rows)
        foot = reveal_rows(self.canvas, self.document)  # far from the buttons that are pressed every turn
        self._foot.show_rows(foot)
        self._foot.setVisible(bool(foot))
        if any(row.focus for row in rows):
            if not isinstance(QApplication.focusWidget(), QLineEdit):
                self.take_focus()
        elif was_typing and self.active:
            self.canvas.setFocus()  # or what is typed after a squad's last man would press a button

    def _rows(self, now: Played) -> list[Row]:
        document, step = self.document, (now.game or Game()).step
        if step == "wind":
            rows = setup_rows.wind_rows(document)
        elif step == "jump":
            chosen = turn_rows.figure_rows(document, self._figures.chosen)
            rows = [*chosen, *self.dice.jump_rows(), note(" ".join(readings(now)))]
        elif conditions.is_umpiring_by_mail(now) and conditions.is_setting_up(now):
            rows = self._postbox.rows()
        elif step == "deploy":
            rows = setup_rows.deployment_rows(document, self._deploy)
        else:
            rows = [] if step in ("choice", "lines") else self._turn_rows(now)
        return [*rows, *turn_rows.log_rows(now)]

    def _turn_rows(self, now: Played) -> list[Row]:
        """The rows of a turn. Nothing that comes and goes stands above “I have men here”, so that it keeps still."""
        document, tool = self.document, self._figures
        looks, is_looked_for = look_rows(self._look), conditions.has_hidden_sides(now)
        rows = [*turn_rows.counter_rows(document), *(looks if is_looked_for else [])]
        rows += [*turn_rows.figure_rows(document, tool.chosen), *turn_rows.turn_notes(now)]
        if not (now.game or Game()).counter_only:
            rows += [*setup_rows.placing_rows(document, tool), note(tool.hint if tool.waiting else "")]
        rows += [*turn_rows.reminder_rows(now), *self._postbox.rows(), *ambusher_rows(self.canvas, document)]
        rows += [*([] if is_looked_for else looks), *found_rows(now), *turn_rows.head_count_rows(now)]
        if self.dice.men:
            rows += [section(_("This turn’s landings")), *self.dice.landed_rows()]
        return [*rows, *turn_rows.special_rules_rows(now)]

    def _draw(self) -> None:
        now = played(self.document.shown)
        marks = self._marks(now) if self.active and now.game and not conditions.is_setting_up(now) else []
        self.canvas.map_scene.overlay("jump", marks, OVER_PIECES - 1)

    def _marks(self, now: Played) -> list[Mark]:
        """The landings while the jump is in mind. After it, those who keep track see numbers and wounds instead."""
        game, dot = now.game or Game(), Sizes.of(now.board).dot
        if game.step == "jump" or game.counter_only:
            men = where_they_fell(now, (man for man in resolve_game(now) if man.turn == game.turn))
        else:
            men = []
        drawn = {(man.squad.uid, man.number) for man in men}
        figures = (each for each in on_the_table(now) if (each.unit.uid, each.man) not in drawn)
        named = {each.unit for each in game.seen} | {unit.id for unit in now.units if unit.jumps}
        numbered = (each for each in figures if each.unit.id in named or each.wounds or not game.counter_only)
        current = self.dice.current if game.step == "jump" and self.dice.current in men else None
        return [*look_marks(now, dot), *found_marks(now), *figure_marks(numbered, dot), *jump_marks(men, dot, current)]


class ResultTab(Tab):
    """The form for the result, beside the table as the game left it."""

    title = N_("Result")
    is_bare = True
    right_width = 460

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self.panel = self.right = ResultPanel(self.document)

    def as_shown(self, view: View) -> View:
        return table_now(view)
