"""The window's pages and parts, which its menu commands act on."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMainWindow, QStackedWidget

from jumpline.i18n import N_
from jumpline.ui.canvas.canvas import Canvas
from jumpline.ui.document import Document
from jumpline.ui.files.autosave import Autosave
from jumpline.ui.files.file_commands import FileCommands
from jumpline.ui.map.edit_commands import EditCommands
from jumpline.ui.map.tab import MapTab
from jumpline.ui.shell.handover import HandoverPage
from jumpline.ui.shell.playing import Playing
from jumpline.ui.shell.start_page import StartPage
from jumpline.ui.shell.status_bar import StatusBar
from jumpline.ui.shell.workbench import Workbench

if TYPE_CHECKING:
    from jumpline.ui.forces.tab import ForcesTab
    from jumpline.ui.jump.tab import JumpTab
    from jumpline.ui.march.tab import MarchTab
    from jumpline.ui.play.tab import ResultTab, TableTab
    from jumpline.ui.print.tab import PrintTab


class WindowParts(QMainWindow):
    """The main window without its menus. Every tab but the Map is made when it is first used."""

    language_saved = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.document = Document(self)
        self.canvas = Canvas(self.document)
        self.files = FileCommands(self, self.document)
        self.edits = EditCommands(self.canvas)
        self.autosave = Autosave(self.document)
        self.status = StatusBar(self.canvas)
        self.map_tab = MapTab(self.canvas)
        self.start_page = StartPage()
        self.handover_page = HandoverPage()
        self.workbench = Workbench(
            self.canvas,
            {
                N_("Map"): lambda: self.map_tab,
                N_("Forces"): lambda: self.forces_tab,
                N_("Table"): lambda: self.table_tab,
                N_("Result"): lambda: self.result_tab,
                N_("Jump"): lambda: self.jump_tab,
                N_("March"): lambda: self.march_tab,
                N_("Print"): lambda: self.print_tab,
            },
        )
        self.playing = Playing(self.workbench, self.document, self.files.save, self._show_print_tab)
        self._pages = QStackedWidget()
        for page in (self.start_page, self.workbench, self.handover_page):
            self._pages.addWidget(page)

    @cached_property
    def forces_tab(self) -> ForcesTab:
        from jumpline.ui.forces.tab import ForcesTab

        return ForcesTab(self.canvas)

    @cached_property
    def jump_tab(self) -> JumpTab:
        from jumpline.ui.jump.tab import JumpTab

        return JumpTab(self.canvas)

    @cached_property
    def march_tab(self) -> MarchTab:
        from jumpline.ui.march.tab import MarchTab

        return MarchTab(self.canvas, self.map_tab.problems)

    @cached_property
    def print_tab(self) -> PrintTab:
        from jumpline.ui.print.tab import PrintTab

        return PrintTab(self.canvas)

    @cached_property
    def table_tab(self) -> TableTab:
        from jumpline.ui.play.tab import TableTab

        return TableTab(self.canvas)

    @cached_property
    def result_tab(self) -> ResultTab:
        from jumpline.ui.play.tab import ResultTab

        return ResultTab(self.canvas)

    def play(self) -> None:
        """Play the open scenario. With none, ask for one."""
        if self.has_scenario:
            self.playing.play()
        else:
            self.files.open(to_play=True)

    @property
    def has_scenario(self) -> bool:
        """Whether a scenario is on show: not the start page, nor the handover screen."""
        return self._pages.currentWidget() is self.workbench

    @property
    def at_start(self) -> bool:
        return self._pages.currentWidget() is self.start_page

    def _show_print_tab(self) -> None:
        self.workbench.show_tab(self.print_tab)

    def show_printing(self) -> None:
        """Go to the Print tab, or print if it is on show. With no scenario, offer the templates."""
        if self.has_scenario and self.workbench.tab is self.print_tab:
            self.print_tab.panel.print()
        elif self.has_scenario:
            self._show_print_tab()
        else:
            from jumpline.ui.print.print_panel import TemplatesDialog

            TemplatesDialog(self).open()
