"""The main window, which gives its parts their menus and connects them."""

from pathlib import Path

from PySide6.QtCore import QEvent, QSettings, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QApplication

from jumpline.model.view import TABLE
from jumpline.ui import jobs
from jumpline.ui.shell import language, opened_pictures
from jumpline.ui.shell.command_search import CommandSearch
from jumpline.ui.shell.dropped_files import take_files
from jumpline.ui.shell.latin_keys import as_latin
from jumpline.ui.shell.menus import Menus
from jumpline.ui.shell.parts import WindowParts
from jumpline.ui.tools import tracing
from jumpline.ui.widgets import file_dialogs
from jumpline.ui.widgets.icons import follow_theme, icon
from jumpline.ui.widgets.text import finish_typing

_COMMON_TOOLS = ("difficulty", "fit", None, "undo", "redo", "save")


class MainWindow(WindowParts):
    def __init__(self) -> None:
        super().__init__()
        self.menus = Menus(self)
        self.search = CommandSearch(self)
        self.menuBar().setCornerWidget(self.search)
        for id in _COMMON_TOOLS:
            if id:
                self.workbench.common_bar.addAction(self.menus.actions[id])
            else:
                self.workbench.common_bar.addSeparator()
        self.setCentralWidget(self._pages)
        self.setStatusBar(self.status)
        self.setWindowIcon(icon("jumpline"))
        self.setAcceptDrops(True)
        self._connect()
        self._show_start_page()

    def _connect(self) -> None:
        document = self.document
        self.start_page.new_button.clicked.connect(self.files.new)
        self.start_page.open_button.clicked.connect(lambda: self.files.open())
        self.start_page.file_chosen.connect(self.files.open_path)
        self.start_page.play_chosen.connect(self._open_to_play)
        self.start_page.map_button.clicked.connect(lambda: self.files.new_from_map())
        self.start_page.table_button.clicked.connect(self.menus.actions["make_table"].trigger)
        self.start_page.print_button.clicked.connect(self.show_printing)
        self.start_page.language_chosen.connect(lambda code: language.keep_language(self, code))
        self.handover_page.ready.clicked.connect(self._uncover)
        self.handover_page.back.clicked.connect(self._go_back)
        document.handover.connect(self._cover)
        self.files.opened.connect(self.autosave.start_afresh)  # first, since what follows may wait on a dialog
        self.files.opened.connect(self.playing.start_afresh)
        self.files.opened.connect(self._show_workbench)
        self.files.opened.connect(lambda: tracing.offer_to_relink(self.canvas))
        self.files.opened_to_play.connect(self._begin_playing)
        self.files.picture_opened.connect(lambda path: opened_pictures.offer_to_trace(self, path))
        self.files.table_opened.connect(lambda path: self.take_files([path]))
        self.files.overlays_left.connect(lambda path: opened_pictures.offer_overlays(self, path))
        self.files.closed.connect(self.autosave.start_afresh)
        self.files.closed.connect(self._show_start_page)
        self.map_tab.library.command_wanted.connect(lambda id: self.menus.actions[id].trigger())
        self.canvas.menu_wanted.connect(self.menus.context.popup)
        for signal in (
            document.changed,
            document.saved,
            document.selection_changed,
            self.canvas.gesture_changed,
            self.workbench.tab_changed,
            self.canvas.tool_changed,
        ):
            signal.connect(self._show_state)
        self.workbench.tab_changed.connect(self._add_tab_commands)

    def _add_tab_commands(self) -> None:
        tab = self.workbench.tab
        self.workbench.tools[tab].bar.addActions([self.menus.actions[id] for id in tab.commands])
        for id in ("difficulty", "fit"):
            self.workbench.common_bar.widgetForAction(self.menus.actions[id]).setEnabled(tab.centre is None)

    def _show_start_page(self) -> None:
        self.start_page.show_recent(file_dialogs.recent_files())
        self._pages.setCurrentWidget(self.start_page)
        self._show_state()

    def _show_workbench(self) -> None:
        self._pages.setCurrentWidget(self.workbench)
        self._show_state()
        self.canvas.fit()
        self.canvas.setFocus()
        self.workbench.tab.take_focus()

    def _open_to_play(self, path: Path | None) -> None:
        if path:
            self.files.open_path(path, to_play=True)
        else:
            self.files.open(to_play=True)

    def _begin_playing(self) -> None:
        """Begin the game for which a file was opened. Without one it is closed: editing would show its secrets."""
        if not self.document.view.mailed:
            self.playing.play()
        if self.document.viewer == TABLE and self.document.view.game is None:
            self.files.close()

    def _cover(self, viewer: str | None) -> None:
        self.handover_page.ask_for(viewer, self.document.view)
        self._pages.setCurrentWidget(self.handover_page)
        self.handover_page.setFocus()
        self._show_state()

    def _uncover(self) -> None:
        self.document.look_as(self.handover_page.viewer)
        self._show_workbench()

    def _go_back(self) -> None:
        self.playing.stay_in_the_game()
        self._show_workbench()

    def _show_state(self) -> None:
        document, tab = self.document, self.workbench.tab
        self.setWindowTitle(self._title())
        self.setWindowModified(document.modified)
        self.status.setVisible(self.has_scenario and tab.centre is None and not tab.is_bare)
        self.menus.refresh()

    def _title(self) -> str:
        """The window's title. Qt shows unsaved changes at "[*]", so one in a name is doubled."""
        if not self.has_scenario:
            return "Jumpline[*]"
        name = self.document.view.title
        if self.document.path:
            name += f" ({self.document.path.name})"
        return f"{name.replace('[*]', '[*][*]')}[*] – Jumpline"

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if latin := as_latin(event):  # nothing had a use for it as it was
            QApplication.sendEvent(QApplication.focusWidget() or self, latin)
        else:
            super().keyPressEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            follow_theme(self)
        super().changeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        QTimer.singleShot(0, self, lambda: self.take_files(paths))  # a dialog must not hold up the program that dropped

    def take_files(self, paths: list[Path]) -> None:
        """Open or bring in files that were dropped on the window or sent by the system."""
        take_files(self, paths)

    def closeEvent(self, event: QCloseEvent) -> None:
        finish_typing()
        self.canvas.cancel_gesture()
        if not self.files.may_let_go():
            event.ignore()
            return
        QSettings().setValue("geometry", self.saveGeometry())
        self.autosave.close()
        jobs.stop_all()
