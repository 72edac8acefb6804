"""Starting the editor."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QLibraryInfo, QObject, QSettings, QSize, Qt, QTimer, QTranslator
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QApplication

from jumpline.drawing.fonts import SANS, load_fonts
from jumpline.i18n import language, preferred_language, use_language
from jumpline.ui.files import recovery
from jumpline.ui.shell.window import MainWindow


def apply_style(application: QApplication) -> None:
    """Fusion follows the system's light or dark theme everywhere, and our own font makes the layout the same."""
    application.setOrganizationName("Jumpline")
    application.setApplicationName("Jumpline")
    application.setDesktopFileName("jumpline")
    application.setStyle("Fusion")
    load_fonts()
    application.setFont(QFont(SANS, max(10, application.font().pointSize())))


def translate_qt(application: QApplication) -> QTranslator:
    """Qt has words of its own: standard buttons, file dialogs and the names of keys."""
    translator = QTranslator(application)
    folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    if language() != "en" and translator.load(f"qtbase_{language()}", folder):
        application.installTranslator(translator)
    return translator


class Editor(QObject):
    """Owns the window, and builds it again in a newly chosen language if no scenario is open."""

    def __init__(self, application: QApplication) -> None:
        super().__init__(application)
        self._application = application
        self._translator = translate_qt(application)
        self.window = self._new_window(QSettings().value("geometry"))

    def _new_window(self, geometry: object) -> MainWindow:
        window = MainWindow()
        if not (isinstance(geometry, QByteArray) and window.restoreGeometry(geometry)):
            room = window.screen().availableSize()
            window.resize(QSize(1500, 920).boundedTo(room))
            if room.width() <= 1500:
                window.setWindowState(Qt.WindowState.WindowMaximized)
        window.show()
        recovery.catch_errors(window, window.canvas, window.autosave)
        window.language_saved.connect(self._follow_language, Qt.ConnectionType.QueuedConnection)
        return window

    def _follow_language(self) -> None:
        old = self.window
        if old.at_start and preferred_language() != language():
            use_language(preferred_language())
            self._application.removeTranslator(self._translator)
            self._translator = translate_qt(self._application)
            self.window = self._new_window(old.saveGeometry())  # first, since closing the last window would quit
            old.close()
            old.deleteLater()


def run_editor(path: Path | None, side: str | None) -> int:
    application = QApplication(["jumpline"])
    apply_style(application)
    editor = Editor(application)
    recovery.log_crashes()

    def begin() -> None:
        window = editor.window
        if not recovery.offer_recovery(window, window.files, window.autosave) and path:
            window.files.open_path(path, side)

    QTimer.singleShot(0, begin)
    return application.exec()
