"""Measure, on the tabs of a game that have no tool bar."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QToolButton

from jumpline.i18n import _
from jumpline.ui.canvas.canvas import Canvas
from jumpline.ui.tools.measuring import Tape
from jumpline.ui.widgets.icons import with_icon
from jumpline.ui.widgets.text import finish_typing, tooltip


class RulerButton(QToolButton):
    """Takes the ruler up, and puts it down again."""

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self._canvas, self._tape = canvas, Tape(canvas)
        action = with_icon(QAction(_(Tape.name), self, checkable=True), Tape.icon)
        action.setShortcut(QKeySequence(Tape.shortcut))
        action.setToolTip(tooltip(f"{_(Tape.name)} ({Tape.shortcut}). {self._tape.hint}"))
        action.triggered.connect(self._take_up)
        self.setDefaultAction(action)
        canvas.tool_changed.connect(self._follow_the_tool)

    def _take_up(self, wanted: bool) -> None:
        finish_typing()
        self._canvas.use(self._tape if wanted else self._canvas.usual_tool)
        self._canvas.setFocus()

    def _follow_the_tool(self) -> None:
        self.defaultAction().setChecked(self._canvas.tool is self._tape)
