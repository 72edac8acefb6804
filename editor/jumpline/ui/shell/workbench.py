"""The window's page for an open scenario: tabs and tools above, and the map between its panels."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QHBoxLayout, QSplitter, QStackedWidget, QTabBar, QVBoxLayout, QWidget

from jumpline.drawing.symbols import side_colours
from jumpline.i18n import _
from jumpline.model.entities import Side
from jumpline.model.view import View
from jumpline.ui.canvas.canvas import Canvas
from jumpline.ui.canvas.rulers import with_rulers
from jumpline.ui.canvas.tab import Tab
from jumpline.ui.shell.tool_bar import TabTools, labelled_bar
from jumpline.ui.widgets.fields import Choice
from jumpline.ui.widgets.form import Form, Row
from jumpline.ui.widgets.lengths import with_lengths
from jumpline.ui.widgets.text import finish_typing, plain_label


class TabOffer(NamedTuple):
    """How to get a tab, and whether a scenario has any use for it."""

    get: Callable[[], Tab]
    applies: Callable[[View], bool] = lambda _view: True


class Workbench(QWidget):
    tab_changed = Signal()

    def __init__(self, canvas: Canvas, tabs: Mapping[str, TabOffer]) -> None:
        """Lay out the page from `tabs`, which go by their titles.

        Making each only when needed lets the window open sooner.
        """
        super().__init__()
        self._canvas = canvas
        self._document = canvas.document
        self._tabs = tabs
        self.tab = next(iter(tabs.values())).get()
        self._insisted: Tab | None = None  # one that a game has led to, though the scenario does not offer it
        self.tab_bar = QTabBar(drawBase=False, expanding=False)
        self.tab_bar.setFont(plain_label(bold=True, scale=1.05).font())
        self.tab_bar.setAccessibleName(_("Jobs"))
        self.tools: dict[Tab, TabTools] = {}
        self.common_bar = labelled_bar()
        self.options = Form(across=True)
        self.viewer = Form(across=True)
        self.above_map = QVBoxLayout()
        self._banner = plain_label(bold=True)
        self._bars = QStackedWidget()
        self._left = QStackedWidget()
        self._centre = QStackedWidget()
        self._right = QStackedWidget()
        self._map = with_rulers(canvas)
        self._centre.addWidget(self._map)
        for index, title in enumerate(tabs):
            self.tab_bar.addTab(f"  {_(title)}  ")
            QShortcut(QKeySequence(f"Ctrl+{index + 1}"), self, partial(self._show_nth_tab, index))
        self._lay_out()
        self.tab_bar.currentChanged.connect(self._show_tab)
        canvas.tool_changed.connect(self._show_options)
        self._document.changed.connect(self._offer_tabs)
        self._document.changed.connect(self._show_options)
        self._document.changed.connect(self._show_viewer)
        self._show_tab(0)
        self._show_viewer()

    def _lay_out(self) -> None:
        top = QHBoxLayout()
        tools = QHBoxLayout()
        top.setContentsMargins(4, 2, 0, 0)
        top.setSpacing(14)
        top.addWidget(self.tab_bar)
        top.addWidget(self.options, 1)
        self.options.setMinimumWidth(1)  # it gives way, rather than widen the window
        top.addWidget(self._banner)
        top.addWidget(self.viewer)
        tools.addWidget(self._bars, 1)
        tools.addWidget(self.common_bar)
        splitter = QSplitter(Qt.Orientation.Horizontal, childrenCollapsible=False)
        for index, (stack, least) in enumerate(((self._left, 170), (self._centre, 300), (self._right, 280))):
            stack.setMinimumWidth(least)
            splitter.addWidget(stack)
            splitter.setStretchFactor(index, 1 if stack is self._centre else 0)
        splitter.setSizes([210, 846, 306])
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(2)
        layout.addLayout(top)
        layout.addLayout(tools)
        layout.addLayout(self.above_map)
        layout.addWidget(splitter, 1)

    def show_tab(self, tab: Tab) -> None:
        """Go to a tab. One that the scenario does not offer stays in the bar until it is left."""
        index = list(self._tabs).index(tab.title)
        self._insisted = None if self._tabs[tab.title].applies(self._document.view) else tab
        self.tab_bar.setTabVisible(index, True)
        self.tab_bar.setCurrentIndex(index)

    def _show_nth_tab(self, place: int) -> None:
        """Go to the tab at that place among those in the bar, if there are so many."""
        shown = [index for index in range(self.tab_bar.count()) if self.tab_bar.isTabVisible(index)]
        if place < len(shown):
            self.tab_bar.setCurrentIndex(shown[place])

    def _is_offered(self, title: str) -> bool:
        is_insisted = self.tab is self._insisted and title == self.tab.title
        return is_insisted or self._tabs[title].applies(self._document.view)

    def _offer_tabs(self) -> None:
        """Keep in the bar only the tabs that apply. If the one on show does not, go to the first."""
        if not self._is_offered(self.tab.title):
            self.tab_bar.setCurrentIndex(0)
        for index, title in enumerate(self._tabs):
            if self.tab_bar.isTabVisible(index) != self._is_offered(title):
                self.tab_bar.setTabVisible(index, self._is_offered(title))
                self.tab_bar.updateGeometry()

    def every_tab(self) -> list[Tab]:
        """All the tabs in the bar, made now if they have not been yet."""
        return [self._adopt_tab(each.get()) for title, each in self._tabs.items() if self._is_offered(title)]

    def _adopt_tab(self, tab: Tab) -> Tab:
        """Give a tab's tools and panels their places, the first time that it is seen."""
        if tab in self.tools:
            return tab
        self.tools[tab] = TabTools(tab)
        for stack, widget in (
            (self._bars, self.tools[tab].bar),
            (self._left, tab.left),
            (self._centre, tab.centre),
            (self._right, tab.right),
        ):
            if widget:
                stack.addWidget(widget)
        return tab

    def _show_tab(self, index: int) -> None:
        finish_typing()
        canvas = self._canvas
        canvas.cancel_gesture()
        self.tab.set_active(False)
        tab = self.tab = self._adopt_tab(list(self._tabs.values())[index].get())
        self._offer_tabs()
        self._bars.setCurrentWidget(self.tools[tab].bar)
        has_bar = tab.tools or tab.actions
        for widget, wanted in (
            (self._left, tab.left),
            (self._right, tab.right),
            (self._bars, has_bar),
            (self.common_bar, has_bar),
        ):
            widget.setVisible(bool(wanted))
        for stack, page in ((self._left, tab.left), (self._centre, tab.centre or self._map), (self._right, tab.right)):
            if page:
                stack.setCurrentWidget(page)
        canvas.as_shown = tab.as_shown
        canvas.usual_tool = tab.usual_tool
        tab.set_active(True)
        canvas.use(canvas.usual_tool)
        canvas.refresh()
        self.tab_changed.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:  # from a panel that had no use for it
            self._canvas.escape()
        else:
            super().keyPressEvent(event)

    def _show_options(self) -> None:
        self.options.show_rows(with_lengths(self._canvas.tool.options(), self._canvas.document.view.board))

    def _show_viewer(self) -> None:
        document = self._document
        view = self._document.view
        viewers = Choice(((None, _("Umpire")), *((side.id, side.title) for side in view.sides)), 14)
        tip = _("A side sees only what it may know, here and in everything that you export.")
        self.viewer.show_rows(
            [Row(_("View as"), viewers, document.viewer, document.view_as, tip, enabled=not view.mailed)]
        )
        self._banner.setVisible(view.find(Side, document.viewer) is not None)
        if self._banner.isHidden():
            return
        self._banner.setText(_("Enemy secrets hidden"))
        colour = side_colours(view, document.viewer).text
        self._banner.setStyleSheet(
            f"background: {colour}; color: white; border-radius: 4px; padding: 0 8px; margin: 3px 0"
        )
