"""The progress of a background job, with a way to stop it."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QPushButton, QWidget

from jumpline.i18n import _
from jumpline.ui.jobs import Background


class ProgressRow(QWidget):
    stopped = Signal()

    def __init__(self, job: Background) -> None:
        super().__init__()
        self._job, self.bar, stop = job, QProgressBar(), QPushButton(_("Stop"))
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
