"""The row of tools of one tab."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QToolBar

from jumpline.i18n import _
from jumpline.ui.canvas.tab import Tab
from jumpline.ui.canvas.tool import Tool
from jumpline.ui.widgets.icons import with_icon
from jumpline.ui.widgets.text import finish_typing, tooltip


def labelled_bar() -> QToolBar:
    """An empty tool bar that puts each name under its icon."""
    bar = QToolBar(iconSize=QSize(22, 22), toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
    bar.setStyleSheet("QToolBar { border: none } QToolButton { min-width: 46px }")
    return bar


class TabTools:
    """A tab's tool bar, with an action for each tool. The one in hand is shown pressed."""

    def __init__(self, tab: Tab) -> None:
        self._canvas = tab.canvas
        self.bar = labelled_bar()
        self.actions: dict[Tool, QAction] = {}
        for group in tab.tools:
            if self.actions:
                self.bar.addSeparator()
            for tool in group:
                self.bar.addAction(self._make_action(tool))
        self.bar.addActions(list(tab.actions))
        tab.canvas.tool_changed.connect(self._show_current)
        tab.document.changed.connect(self._show_those_that_apply)
        self._show_those_that_apply()

    def _make_action(self, tool: Tool) -> QAction:
        action = self.actions[tool] = with_icon(QAction(_(tool.name), self.bar, checkable=True), tool.icon)
        action.setShortcut(QKeySequence(tool.shortcut))
        action.setToolTip(tooltip(f"{_(tool.name)} ({tool.shortcut}). {tool.hint}"))
        action.triggered.connect(lambda: self._take_up(tool))
        return action

    def _take_up(self, tool: Tool) -> None:
        finish_typing()
        self._canvas.use(tool)
        self._canvas.setFocus()

    def _show_those_that_apply(self) -> None:
        for tool, action in self.actions.items():
            action.setVisible(tool.applies)
            if tool is self._canvas.tool and not tool.applies:
                self._canvas.use(self._canvas.usual_tool)

    def _show_current(self) -> None:
        for tool, action in self.actions.items():
            action.setChecked(tool is self._canvas.tool)
