"""Starting the editor."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings, QSize, Qt, QTimer
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QApplication

from jumpline.drawing.fonts import SANS, load_fonts
from jumpline.ui.window import MainWindow


def dress(application: QApplication) -> None:
    """Fusion follows the system's light or dark theme everywhere, and our own font makes the layout the same."""
    application.setOrganizationName("Jumpline")
    application.setApplicationName("Jumpline")
    application.setStyle("Fusion")
    load_fonts()
    application.setFont(QFont(SANS, max(10, application.font().pointSize())))


def run_editor(path: Path | None, side: str | None) -> int:
    application = QApplication(["jumpline"])
    dress(application)
    window = MainWindow()
    geometry = QSettings().value("geometry")
    if not (isinstance(geometry, QByteArray) and window.restoreGeometry(geometry)):
        room = window.screen().availableSize()
        window.resize(QSize(1500, 920).boundedTo(room))
        if room.width() <= 1500:
            window.setWindowState(Qt.WindowState.WindowMaximized)
    window.show()
    if path:
        QTimer.singleShot(0, lambda: window.files.open_path(path, side))
    return application.exec()
