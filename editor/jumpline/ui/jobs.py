"""Slow work, off the window's thread. Workers never touch a widget: they report through queued signals."""

from __future__ import annotations

import gc
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import cache
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, QTimerEvent, Signal
from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QProgressDialog, QPushButton, QWidget

from jumpline.i18n import _
from jumpline.problems import InputError
from jumpline.progress import Cancelled, Progress
from jumpline.ui.widgets.text import plain_label

R = TypeVar("R")

_workers = ThreadPoolExecutor(4, "jumpline")
_QUEUED = Qt.ConnectionType.QueuedConnection
_COLLECT_MS = 500
_YOUNGEST = 0  # of the collector's generations
_running: set[_Work[Any]] = set()


class _Relay(QObject):
    """Lives in the window's thread, where it hears from workers and collects the garbage.

    Python's collector runs on whichever thread happens to allocate, and a widget freed on a worker crashes Qt. So its
    own trigger is turned off, and a timer applies the same thresholds here.
    """

    progressed = Signal(object)  # a _Work
    ended = Signal(object)
    reported = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._thresholds = gc.get_threshold()
        gc.set_threshold(0)
        self.ended.connect(self._forget, _QUEUED)
        self.startTimer(_COLLECT_MS)

    def _forget(self, work: _Work[Any]) -> None:
        _running.discard(work)

    def timerEvent(self, event: QTimerEvent) -> None:
        counts = zip(gc.get_count(), self._thresholds, strict=True)
        due = [generation for generation, (count, most) in enumerate(counts) if count > most]
        if _YOUNGEST in due:
            gc.collect(max(due))


@cache
def _relay() -> _Relay:
    return _Relay()


class _Work(Generic[R]):
    def __init__(self, function: Callable[[Progress], R]) -> None:
        self.share = 0.0
        self.wanted = True
        self._relay = _relay()
        _running.add(self)
        self.future: Future[R] = _workers.submit(function, self.report)
        self.future.add_done_callback(lambda _future: self._relay.ended.emit(self))
        self._relay.progressed.emit(self)

    def report(self, share: float) -> None:
        if not self.wanted:
            raise Cancelled
        if abs(share - self.share) >= 0.01:  # some work reports thousands of times a second
            self.share = share
            self._relay.progressed.emit(self)


def stop_all() -> None:
    """Cancel all background work, and wait until it has stopped."""
    for work in _running:
        work.wanted = False
    wait_for_all()


def wait_for_all() -> None:
    wait([work.future for work in _running if not work.future.cancelled()])


class Background(QObject):
    """Runs one thing at a time. Starting another drops the first, so a stale result never arrives."""

    finished = Signal(object)
    failed = Signal(str)  # with the cause, when the input is at fault
    progressed = Signal(float)
    reported = Signal(object)  # an answer so far

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._reports = deque[object]()
        self._work: _Work[Any] | None = None
        _relay().progressed.connect(self._advance, _QUEUED)
        _relay().ended.connect(self._end, _QUEUED)
        _relay().reported.connect(self._pass_on_reports, _QUEUED)

    @property
    def busy(self) -> bool:
        return self._work is not None

    def start(self, function: Callable[[Progress], Any]) -> None:
        self.cancel()
        self._work = _Work(function)

    def start_reporting(self, function: Callable[[Progress, Callable[[Any], None]], Any]) -> None:
        """Start a function that is also given a way to report an answer so far."""
        reports = deque[object]()

        def report(answer: object) -> None:
            reports.append(answer)
            _relay().reported.emit()

        self.start(lambda progress: function(progress, report))
        self._reports = reports

    def _pass_on_reports(self) -> None:
        while self._reports:
            self.reported.emit(self._reports.popleft())

    def cancel(self) -> None:
        self._reports = deque()
        if self._work:
            self._work.wanted = False
            self._work.future.cancel()
        self._work = None

    def wait(self) -> None:
        """Drop the work, and wait until it has really stopped."""
        futures = [self._work.future] if self._work else []
        self.cancel()
        wait([future for future in futures if not future.cancelled()])

    def _advance(self, work: _Work[Any]) -> None:
        if work is self._work:
            self.progressed.emit(work.share)

    def _end(self, work: _Work[Any]) -> None:
        if work is self._work:
            self._pass_on_reports()
        if work is self._work:  # asked again, since whoever heard a report may have started other work
            self._work = None
            if isinstance(error := work.future.exception(), InputError):
                self.failed.emit(str(error))
            elif work.wanted:
                self.finished.emit(work.future.result())


class _Waiting(QProgressDialog):
    def __init__(self, parent: QWidget | None, text: str, work: _Work[Any], *, cancellable: bool) -> None:
        super().__init__(parent, minimum=0, maximum=0, autoClose=False, autoReset=False)
        self._work = work
        self.setWindowTitle("Jumpline")
        self.setLabel(plain_label(text))
        self.setCancelButtonText(_("Cancel") if cancellable else None)  # type: ignore[arg-type]
        self.setWindowModality(Qt.WindowModality.WindowModal)
        for signal in (_relay().progressed, _relay().ended):
            signal.connect(self._follow, _QUEUED)
        QTimer.singleShot(0, self, self._follow)  # it may have ended before the signals were connected

    def _follow(self, _work: object = None) -> None:
        if self._work.future.done():
            self.accept()
        elif self._work.share:
            self.setMaximum(100)
            self.setValue(min(round(self._work.share * 100), 99))


def run_with_progress(
    parent: QWidget | None, text: str, function: Callable[[Progress], R], *, cancellable: bool = True
) -> R:
    """Wait for a result, behind a progress dialog if it is slow. Raises Cancelled, or whatever the work raised."""
    work = _Work(function)
    if not wait([work.future], 0.3).done:
        dialog = _Waiting(parent, text, work, cancellable=cancellable)
        dialog.exec()
        dialog.deleteLater()
        if cancellable and not work.future.done():
            work.wanted = False
            raise Cancelled
    return work.future.result()


class ProgressRow(QWidget):
    """The progress of a background job, with a way to stop it."""

    stopped = Signal()

    def __init__(self, job: Background) -> None:
        super().__init__()
        self._job = job
        self.bar = QProgressBar()
        stop = QPushButton(_("Stop"))
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.bar)
        layout.addWidget(stop)
        stop.clicked.connect(self.stop)
        job.progressed.connect(self._advance)
        job.finished.connect(self.hide)
        job.failed.connect(self.hide)
        self.hide()

    def _advance(self, share: float) -> None:
        self.bar.setValue(round(share * 100))
        self.show()

    def stop(self) -> None:
        self._job.cancel()
        self.hide()
        self.stopped.emit()
