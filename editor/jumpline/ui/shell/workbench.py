"""The window's page for an open scenario: tabs and tools above, and the map between its panels."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QSplitter, QStackedWidget, QTabBar, QVBoxLayout, QWidget

from jumpline.drawing.symbols import side_colours
from jumpline.i18n import _
from jumpline.model.entities import Side
from jumpline.model.view import TABLE
from jumpline.ui.canvas.canvas import Canvas
from jumpline.ui.canvas.rulers import RuledMap
from jumpline.ui.canvas.tab import Tab
from jumpline.ui.shell.offered_tabs import tabs_for_editing, tabs_for_playing
from jumpline.ui.shell.tool_bar import TabTools, labelled_bar
from jumpline.ui.widgets.fields import Choice
from jumpline.ui.widgets.form import Form, Row
from jumpline.ui.widgets.icons import with_icon
from jumpline.ui.widgets.lengths import with_lengths
from jumpline.ui.widgets.text import finish_typing, plain_label

_LEFT_WIDTH = 210  # pixels


class Workbench(QWidget):
    tab_changed = Signal()

    def __init__(self, canvas: Canvas, tabs: Mapping[str, Callable[[], Tab]]) -> None:
        """Lay out the page from `tabs`, which go by their titles.

        Making each only when needed lets the window open sooner.
        """
        super().__init__()
        self._canvas = canvas
        self._document = canvas.document
        self._tabs = tabs
        self.tab = next(iter(tabs.values()))()
        self._insisted: Tab | None = None  # one that a command has led to, though it is not offered
        self.is_editing_a_game = False  # the umpire has left a game, to change its scenario
        self.play_button = with_icon(QPushButton(), "play")
        self.play_button.setFont(plain_label(bold=True).font())
        self._top = QWidget()
        self._splitter = QSplitter(Qt.Orientation.Horizontal, childrenCollapsible=False)
        self.tab_bar = QTabBar(drawBase=False, expanding=False)
        self.tab_bar.setFont(plain_label(bold=True, scale=1.05).font())
        self.tab_bar.setAccessibleName(_("Jobs"))
        self.tools: dict[Tab, TabTools] = {}
        self.common_bar = labelled_bar()
        self.options = Form(across=True)
        self.viewer = Form(across=True)
        self.above_tabs = QVBoxLayout()
        self._banner = plain_label(bold=True)
        self._bars = QStackedWidget()
        self._left = QStackedWidget()
        self._centre = QStackedWidget()
        self._right = QStackedWidget()
        self._map = RuledMap(canvas)
        self._centre.addWidget(self._map)
        for index, title in enumerate(tabs):
            self.tab_bar.addTab(f"  {_(title)}  ")
            QShortcut(QKeySequence(f"Ctrl+{index + 1}"), self, partial(self._show_nth_tab, index))
        self._lay_out()
        self.tab_bar.currentChanged.connect(self._show_tab)
        canvas.tool_changed.connect(self._show_options)
        canvas.tool_changed.connect(self._show_top)
        self._document.changed.connect(self._offer_tabs)
        self._document.changed.connect(self._show_options)
        self._document.changed.connect(self._show_viewer)
        self._show_tab(0)
        self._show_viewer()

    def _lay_out(self) -> None:
        top = QHBoxLayout(self._top)
        tools = QHBoxLayout()
        top.setContentsMargins(4, 2, 6, 0)
        top.setSpacing(14)
        top.addWidget(self.tab_bar)
        top.addWidget(self.options, 1)
        self.options.setMinimumWidth(1)  # it gives way, rather than widen the window
        top.addWidget(self._banner)
        top.addWidget(self.viewer)
        top.addWidget(self.play_button)
        tools.addWidget(self._bars, 1)
        tools.addWidget(self.common_bar)
        splitter = self._splitter
        for index, (stack, least) in enumerate(((self._left, 170), (self._centre, 300), (self._right, 280))):
            stack.setMinimumWidth(least)
            splitter.addWidget(stack)
            splitter.setStretchFactor(index, 1 if stack is self._centre else 0)
        splitter.setSizes([_LEFT_WIDTH, 846, Tab.right_width])
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(2)
        layout.addLayout(self.above_tabs)
        layout.addWidget(self._top)
        layout.addLayout(tools)
        layout.addWidget(splitter, 1)

    @property
    def is_playing(self) -> bool:
        """Whether the editing tools have given way to a game."""
        document = self._document
        return document.viewer == TABLE or (document.view.game is not None and not self.is_editing_a_game)

    @property
    def offers_to_play(self) -> bool:
        """Whether the Play button is wanted. It is also in the public view of a scenario whose game has gone."""
        view = self._document.view
        return not (self.is_playing and view.game) and not view.mailed

    @property
    def _offered(self) -> list[str]:
        return (tabs_for_playing if self.is_playing else tabs_for_editing)(self._document.view)

    def show_first_tab(self) -> None:
        """Go to the tab that the scenario, or its game's step, begins on, and take up its usual tool."""
        self._insisted = None
        self._offer_tabs()
        index = list(self._tabs).index(self._offered[0])
        if index == self.tab_bar.currentIndex():
            self._canvas.usual_tool = self.tab.usual_tool
            self._canvas.use(self.tab.usual_tool)
        self.tab_bar.setCurrentIndex(index)
        self._show_viewer()

    def show_tab(self, tab: Tab) -> None:
        """Go to a tab. One that the scenario does not offer stays in the bar until it is left."""
        index = list(self._tabs).index(tab.title)
        self._insisted = None if tab.title in self._offered else tab
        self.tab_bar.setTabVisible(index, True)
        self.tab_bar.setCurrentIndex(index)

    def _show_nth_tab(self, place: int) -> None:
        """Go to the tab at that place among those in the bar, if there are so many."""
        shown = [index for index in range(self.tab_bar.count()) if self.tab_bar.isTabVisible(index)]
        if place < len(shown):
            self.tab_bar.setCurrentIndex(shown[place])

    @property
    def _in_the_bar(self) -> list[str]:
        return [*self._offered, self.tab.title] if self.tab is self._insisted else self._offered

    def _offer_tabs(self) -> None:
        """Keep in the bar only the tabs that apply. If the one on show does not, go to the first."""
        if self.tab.title not in self._in_the_bar:
            first = list(self._tabs).index(self._offered[0])
            self.tab_bar.setTabVisible(first, True)
            self.tab_bar.setCurrentIndex(first)
        titles = self._in_the_bar
        for index, title in enumerate(self._tabs):
            if self.tab_bar.isTabVisible(index) != (title in titles):
                self.tab_bar.setTabVisible(index, title in titles)
        self.tab_bar.updateGeometry()  # Qt does not, when a tab is shown or hidden
        self._show_top()

    def _show_top(self) -> None:
        """Show the row of tabs and options, unless a bare tab is alone there and no tool with options is taken up."""
        tool = self._canvas.tool
        is_plain = self.tab.is_bare and (tool is self._canvas.usual_tool or not tool.options())
        self._top.setVisible(len(self._in_the_bar) > 1 or not is_plain or self.offers_to_play)

    def every_tab(self) -> list[Tab]:
        """All the tabs in the bar, made now if they have not been yet."""
        return [self._adopt_tab(get()) for title, get in self._tabs.items() if title in self._in_the_bar]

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
        left = self.tab
        tab = self.tab = self._adopt_tab(list(self._tabs.values())[index]())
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
        self._map.show_rulers(not tab.is_bare)
        if tab.right_width != left.right_width:
            beside = _LEFT_WIDTH if tab.left else 0
            self._splitter.setSizes([_LEFT_WIDTH, self.width() - beside - tab.right_width, tab.right_width])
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
        everyone = [(TABLE, _("Everyone"))] if document.viewer == TABLE else []
        viewers = Choice((*everyone, (None, _("Umpire")), *((side.id, side.title) for side in view.sides)), 14)
        tip = _("A side sees only what it may know, here and in everything that you export.")
        self.viewer.show_rows(
            [Row(_("View as"), viewers, document.viewer, document.view_as, tip, enabled=not view.mailed)]
        )
        self.viewer.setVisible(not (self.is_playing and view.game))
        self.play_button.setText(_("Back to the game") if view.game else _("Play"))
        self.play_button.setVisible(self.offers_to_play)
        self._banner.setVisible(view.find(Side, document.viewer) is not None and not self.is_playing)
        if self._banner.isHidden():
            return
        self._banner.setText(_("Enemy secrets hidden"))
        colour = side_colours(view, document.viewer).text
        self._banner.setStyleSheet(
            f"background: {colour}; color: white; border-radius: 4px; padding: 0 8px; margin: 3px 0"
        )
