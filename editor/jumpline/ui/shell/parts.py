"""The window's pages and parts, which its menu commands act on."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMainWindow, QStackedWidget

from jumpline.ui.canvas.canvas import Canvas
from jumpline.ui.document import Document
from jumpline.ui.files.autosave import Autosave
from jumpline.ui.files.file_commands import FileCommands
from jumpline.ui.jump.tab import JumpTab
from jumpline.ui.map.edit_commands import EditCommands
from jumpline.ui.map.tab import MapTab
from jumpline.ui.march.tab import MarchTab
from jumpline.ui.print.print_panel import TemplatesDialog
from jumpline.ui.print.tab import PrintTab
from jumpline.ui.shell.handover import HandoverPage
from jumpline.ui.shell.start_page import StartPage
from jumpline.ui.shell.status_bar import StatusBar
from jumpline.ui.shell.workbench import Workbench


class WindowParts(QMainWindow):
    language_saved = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.document = Document(self)
        self.canvas = Canvas(self.document)
        self.files, self.edits = FileCommands(self, self.document), EditCommands(self.canvas)
        self.autosave = Autosave(self.document)
        self.status = StatusBar(self.canvas)
        self.map_tab = MapTab(self.canvas)
        self.jump_tab, self.march_tab = JumpTab(self.canvas), MarchTab(self.canvas, self.map_tab.problems)
        self.print_tab = PrintTab(self.canvas)
        self.start_page, self.handover_page = StartPage(), HandoverPage()
        self.workbench = Workbench(self.canvas, [self.map_tab, self.jump_tab, self.march_tab, self.print_tab])
        self._pages = QStackedWidget()
        for page in (self.start_page, self.workbench, self.handover_page):
            self._pages.addWidget(page)

    @property
    def has_scenario(self) -> bool:
        return self._pages.currentWidget() is self.workbench

    @property
    def at_start(self) -> bool:
        return self._pages.currentWidget() is self.start_page

    def show_printing(self) -> None:
        if self.has_scenario:
            self.workbench.show_tab(self.print_tab)
        else:
            TemplatesDialog(self).open()
