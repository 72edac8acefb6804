"""Noticing that another program, such as a text editor, has changed the open file."""

import hashlib
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_mtime_ns, found.st_size


def _digest(path: Path) -> bytes | None:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").digest()
    except OSError:
        return None


class FileWatch(QObject):
    """It polls, because editors that save by renaming, and network drives, defeat the system's own watchers."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.path: Path | None = None
        self._stamp: tuple[int, int] | None = None
        self._digest: bytes | None = None
        self._timer = QTimer(self, interval=700)
        self._timer.timeout.connect(self._look)
        self._timer.start()

    def follow(self, path: Path | None) -> None:
        """Take the file as it is now for the one that is open."""
        self.path = path
        self._stamp, self._digest = (_stamp(path), _digest(path)) if path else (None, None)

    def differs(self) -> bool:
        return self.path is not None and _digest(self.path) not in (None, self._digest)

    def look_again(self) -> None:
        """The change could not be dealt with just now."""
        self._stamp = None

    def _look(self) -> None:
        if self.path and (stamp := _stamp(self.path)) != self._stamp:
            self._stamp = stamp
            if self.differs():
                self.changed.emit()
