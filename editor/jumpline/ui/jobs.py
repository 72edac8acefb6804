"""Slow work, off the window's thread. Workers never touch a widget: the window polls them."""

from __future__ import annotations

import gc
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QProgressDialog, QWidget

from jumpline.i18n import _
from jumpline.problems import InputError
from jumpline.progress import Cancelled, Progress
from jumpline.ui.widgets.text import plain_label

R = TypeVar("R")

_workers = ThreadPoolExecutor(4, "jumpline")
_running: set[_Work[Any]] = set()


class _Work(Generic[R]):
    def __init__(self, function: Callable[[Progress], R]) -> None:
        self.share, self.wanted = 0.0, True
        # Python's collector runs on whichever thread allocates, and a widget freed on a worker crashes Qt.
        gc.disable()
        _running.add(self)
        self.future: Future[R] = _workers.submit(function, self.report)

    def report(self, share: float) -> None:
        if not self.wanted:
            raise Cancelled
        self.share = share


def _resume_collecting_if_idle() -> None:
    _running.difference_update([work for work in _running if work.future.done()])
    if not _running:
        gc.enable()


def stop_all() -> None:
    for work in _running:
        work.wanted = False
    wait_for_all()


def wait_for_all() -> None:
    wait([work.future for work in _running if not work.future.cancelled()])
    _resume_collecting_if_idle()


class Background(QObject):
    """Runs one thing at a time. Starting another drops the first, so a stale result never arrives."""

    finished = Signal(object)
    failed = Signal(str)  # with the cause, when the input is at fault
    progressed = Signal(float)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._work: _Work[Any] | None = None
        self._timer = QTimer(self, interval=15)
        self._timer.timeout.connect(self._poll)

    @property
    def busy(self) -> bool:
        return self._work is not None

    def start(self, function: Callable[[Progress], Any]) -> None:
        self.cancel()
        self._work = _Work(function)
        self._timer.start()

    def cancel(self) -> None:
        if self._work:
            self._work.wanted = False
            self._work.future.cancel()
        self._work = None

    def wait(self) -> None:
        """Drop the work, and wait until it has really stopped."""
        futures = [self._work.future] if self._work else []
        self.cancel()
        wait([future for future in futures if not future.cancelled()])

    def _poll(self) -> None:
        _resume_collecting_if_idle()
        work = self._work
        if work is None:
            if not _running:
                self._timer.stop()
        elif not work.future.done():
            self.progressed.emit(work.share)
        else:
            self._work = None
            if isinstance(error := work.future.exception(), InputError):
                self.failed.emit(str(error))
            elif work.wanted:
                self.finished.emit(work.future.result())


def run_with_progress(parent: QWidget, text: str, function: Callable[[Progress], R], *, cancellable: bool = True) -> R:
    """Wait for a result, behind a progress dialog if it is slow. Raises Cancelled, or whatever the work raised."""
    work = _Work(function)
    if not wait([work.future], 0.3).done:
        dialog = QProgressDialog(parent, minimum=0, maximum=0, autoClose=False, autoReset=False)
        dialog.setWindowTitle("Jumpline")
        dialog.setLabel(plain_label(text))
        dialog.setCancelButtonText(_("Cancel") if cancellable else None)  # type: ignore[arg-type]
        dialog.setWindowModality(Qt.WindowModality.WindowModal)

        def poll() -> None:
            if work.future.done():
                dialog.accept()
            elif work.share:
                dialog.setMaximum(100)
                dialog.setValue(min(round(work.share * 100), 99))

        timer = QTimer(dialog, interval=30)
        timer.timeout.connect(poll)
        timer.start()
        dialog.exec()
        timer.stop()
        dialog.deleteLater()
        if cancellable and not work.future.done():
            work.wanted = False
            raise Cancelled
    try:
        return work.future.result()
    finally:
        _resume_collecting_if_idle()
