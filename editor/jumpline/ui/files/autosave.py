"""Copies of unsaved work, in generations, apart from the user's file."""

from __future__ import annotations

import json
import os
import shutil
import time
import uuid
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QLockFile, QObject, QTimer

from jumpline.formats.output import write_output
from jumpline.i18n import _
from jumpline.problems import InputError
from jumpline.session.session import Snapshot
from jumpline.ui.document import Document
from jumpline.ui.jobs import Background
from jumpline.ui.widgets.file_dialogs import data_folder
from jumpline.ui.widgets.text import finish_typing

_DELAY_MS = 5000
_NEWEST_KEPT = 5
_OLDER_KEPT = 12  # besides the newest
_OLDER_APART = 300  # seconds


class Note(NamedTuple):
    """What is known of some unsaved work. If its note is damaged, nothing is, and the work is still offered."""

    title: str | None = None
    path: str | None = None
    viewer: str | None = None
    file_digest: str | None = None  # of that file, as the work knew it

    @classmethod
    def of(cls, document: Document) -> Note:
        path = str(document.path.absolute()) if document.path else None
        return cls(document.view.title, path, document.viewer, document.file_digest)


class AutosaveStore:
    """One window's folder of generations. Its lock shows whether that window is still running."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._note = folder / "unsaved.json"
        self._saved = folder / "saved"
        self._lock = QLockFile(f"{folder}.lock")
        self._lock.setStaleLockTime(0)  # stale only when its process has gone

    def claim(self) -> bool:
        """Lock the folder for this window. Returns False if a running one has it."""
        return self._lock.tryLock(0)

    def release(self) -> None:
        self._lock.unlock()

    def generations(self) -> list[Path]:
        """The kept versions, newest first. Each is named by its time in milliseconds."""
        return sorted((path for path in self.folder.glob("*.yaml") if path.stem.isdigit()), reverse=True)

    def unsaved(self) -> Note | None:
        """The note on the unsaved work. None if there is no work, or it was saved afterwards."""
        if self._saved.exists() or not self.generations():
            return None
        with suppress(OSError, ValueError, RecursionError):
            found = json.loads(self._note.read_bytes())
            if isinstance(found, dict):
                return Note(**{key: found[key] for key in Note._fields if isinstance(found.get(key), str)})
        return Note()

    def keep(self, snapshot: Snapshot, note: Note) -> None:
        """Write a new generation, and drop those no longer wanted. Raises InputError."""
        with suppress(OSError):  # the write reports it
            self.folder.mkdir(mode=0o700, exist_ok=True)  # the file itself may be private
            self._saved.unlink(missing_ok=True)
        newest = max((int(each.stem) for each in self.generations()), default=0)
        snapshot.write_alone(self.folder / f"{max(time.time_ns() // 10**6, newest + 1):015}.yaml")
        write_output(self._note, json.dumps(note._asdict()).encode())
        self._thin_out()

    def _thin_out(self) -> None:
        older = self.generations()[_NEWEST_KEPT:]
        earliest_in_period = {int(each.stem) // 1000 // _OLDER_APART: each for each in older}
        for each in set(older) - set(list(earliest_in_period.values())[:_OLDER_KEPT]):
            with suppress(OSError):
                each.unlink()

    def mark_saved(self) -> None:
        with suppress(OSError):
            self._saved.touch()

    def empty(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)


def claim_abandoned_stores() -> list[AutosaveStore]:
    """The stores of windows that stopped with work unsaved, claimed for this one. Others that are left go."""
    found = []
    for store in (AutosaveStore(folder) for folder in sorted(data_folder("autosave").glob("*/"))):
        if os.path.isdir(store.folder) and store.claim():  # noqa: PTH112
            if store.unsaved():
                found.append(store)
            else:
                store.empty()
                store.release()
    return found


class Autosave(QObject):
    """Keeps a version of the open work a few seconds after it changes."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self._warned = False
        self.store = self._new_store()
        self.job = Background(self)
        self.timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self.timer.timeout.connect(self.save_now)
        self.job.finished.connect(self._note_change)
        self.job.failed.connect(self._warn)
        self._kept: Snapshot | None = None
        for signal in (document.changed, document.saved):
            signal.connect(self._note_change)

    @staticmethod
    def _new_store() -> AutosaveStore:
        store = AutosaveStore(data_folder("autosave") / uuid.uuid4().hex)
        store.claim()
        return store

    def _note_change(self) -> None:
        if not self._document.modified:
            self.store.mark_saved()
            self._kept = None
        elif not self.timer.isActive() and self._document.snapshot() != self._kept:  # steady work must not put it off
            self.timer.start()

    def save_now(self) -> None:
        document, store = self._document, self.store
        if document.modified and not self.job.busy:  # a busy job looks again when it ends
            self._kept = document.snapshot()
            work = (self._kept, Note.of(document))
            self.job.start(lambda _progress: store.keep(*work))

    def flush(self) -> None:
        """Keep the work at once, since the program is about to be stopped with no chance to ask about it."""
        finish_typing()
        self.job.wait()
        self._kept = self._document.snapshot()
        if not self._document.modified:
            self.store.mark_saved()
            return
        try:
            self.store.keep(self._kept, Note.of(self._document))
        except InputError as error:
            self._warn(str(error))

    def _warn(self, reason: str) -> None:
        if not self._warned:
            self._document.notice.emit(_("Autosave is not working, so save often. {reason}").format(reason=reason))
        self._warned = True

    def start_afresh(self, *, store: AutosaveStore | None = None) -> None:
        """Drop the versions of a scenario that was saved or given up. `store` holds work that was recovered."""
        self.close()
        self.store = store or self._new_store()
        self._kept = None
        self._note_change()

    def close(self) -> None:
        self.timer.stop()
        self.job.wait()
        self.store.empty()
        self.store.release()
