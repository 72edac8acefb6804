"""Starting the editor."""

import signal
import socket
import sys
from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, QLibraryInfo, QObject, QSize, QSocketNotifier, Qt, QTimer, QTranslator
from PySide6.QtGui import QFileOpenEvent, QFont
from PySide6.QtWidgets import QApplication

from jumpline.drawing.fonts import SANS, load_fonts
from jumpline.i18n import language, preferred_language, use_language
from jumpline.ui import jobs
from jumpline.ui.files import recovery
from jumpline.ui.shell.window import MainWindow
from jumpline.ui.widgets.settings import setting


def apply_style(application: QApplication) -> None:
    """Give the application its name, style and font.

    Fusion follows the system's light or dark theme everywhere, and our own font makes the layout the same.
    """
    application.setOrganizationName("Jumpline")
    application.setApplicationName("Jumpline")
    application.setDesktopFileName("jumpline")
    application.setStyle("Fusion")
    load_fonts()
    application.setFont(QFont(SANS, max(10, application.font().pointSize())))


def translate_qt(application: QApplication) -> QTranslator:
    """Install the translation of Qt's own words: standard buttons, file dialogs and the names of keys."""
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
        if sys.platform == "darwin":
            application.installEventFilter(self)
        application.commitDataRequest.connect(lambda _manager: self.window.autosave.flush())  # logging out
        self.window: MainWindow = self._new_window(setting("geometry", QByteArray()))

    def _new_window(self, geometry: object) -> MainWindow:
        window = MainWindow()
        if not (isinstance(geometry, QByteArray) and window.restoreGeometry(geometry)):
            room = window.screen().availableSize()
            window.resize(QSize(1500, 920).boundedTo(room))
            if room.width() <= 1500 or room.height() <= 960:  # the title bar needs room too
                window.setWindowState(Qt.WindowState.WindowMaximized)
        window.show()
        recovery.catch_errors(window, window.canvas, window.autosave)
        window.language_saved.connect(self._follow_language, Qt.ConnectionType.QueuedConnection)
        return window

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Open a file that Finder sends, which comes as an event and not as an argument."""
        if isinstance(event, QFileOpenEvent) and event.file():
            self._open_when_free(Path(event.file()))
            return True
        return False

    def _open_when_free(self, path: Path) -> None:
        """Open a file once no dialog is open, such as the one that offers recovery at the start."""

        def try_now() -> None:
            if QApplication.activeModalWidget():
                self._open_when_free(path)
            else:
                self.window.take_files([path])

        QTimer.singleShot(200, self, try_now)

    def stop_on_signals(self) -> None:
        """Quit when the system asks. Nobody is there to answer a question, so the work is left to be recovered."""
        # Python runs a handler only between its own instructions. The socket wakes it while Qt is idle.
        self._sockets = socket.socketpair()
        reading, writing = self._sockets
        writing.setblocking(False)
        signal.set_wakeup_fd(writing.fileno())
        QSocketNotifier(reading.fileno(), QSocketNotifier.Type.Read, self).activated.connect(self._stop)
        for name in ("SIGTERM", "SIGINT", "SIGHUP"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), lambda _number, _frame: None)

    def _stop(self) -> None:
        reading, _writing = self._sockets
        number = reading.recv(16)[0]  # the signal's
        self.window.autosave.flush()
        jobs.stop_all()
        self._application.exit(128 + number)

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
    """Run the editor until it quits, and return the exit status. `path` is opened as `side` sees it."""
    application = QApplication(["jumpline"])
    apply_style(application)
    editor = Editor(application)
    recovery.log_crashes()
    editor.stop_on_signals()

    def begin() -> None:
        window = editor.window
        if not recovery.offer_recovery(window, window.files, window.autosave) and path:
            window.files.open_path(path, side)

    QTimer.singleShot(0, begin)
    return application.exec()
