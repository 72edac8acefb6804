"""Noticing that another program, such as a text editor, has changed or deleted the open file."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from jumpline.formats.decoding import digest_of, read_bytes
from jumpline.i18n import _
from jumpline.problems import InputError
from jumpline.ui.document import Document


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_mtime_ns, found.st_size


def file_digest(path: Path) -> str | None:
    """The digest of a file's bytes, or None if it cannot be read."""
    try:
        return digest_of(read_bytes(path)) if path.is_file() else None
    except (InputError, OSError):
        return None


class FileWatch(QObject):
    """Signals when the open file changes on the disk.

    It polls, because editors that save by renaming, and network drives, defeat the system's own watchers.
    """

    changed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self._stamp: object = None
        self._timer = QTimer(self, interval=700)
        self._timer.timeout.connect(self._look)
        self._timer.start()

    def differs(self) -> bool:
        """Whether the file now holds something else. It also tells the document if its own version is gone."""
        document = self._document
        found = file_digest(document.path) if document.path else None
        document.set_file_lost(document.path is not None and (found is None or found != document.file_digest))
        return found not in (None, document.file_digest)

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Stop watching while we save, which until the document knows of it looks like another program's change."""
        self._timer.stop()
        try:
            yield
        finally:
            self._timer.start()

    def leave_alone(self) -> None:
        """Take the file as it is now to be dealt with, so that only a further change is news."""
        self._stamp = self._document.path and _stamp(self._document.path)

    def look_again(self) -> None:
        """Compare the file's contents at the next look, even if its time and size are the same."""
        self._stamp = ()

    def _look(self) -> None:
        path = self._document.path
        if path and (stamp := _stamp(path)) != self._stamp:
            self._stamp = stamp
            if self.differs():
                self.changed.emit()
            elif stamp is None:
                message = _("“{name}” has been deleted or moved. Your work is still open; save it to keep it.")
                self._document.notice.emit(message.format(name=path.name))
