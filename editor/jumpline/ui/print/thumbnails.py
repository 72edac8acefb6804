"""Small pictures of all the pages, from which one is picked."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QIcon, QImage, QPixmap, QResizeEvent
from PySide6.QtWidgets import QFrame, QListWidget, QListWidgetItem, QStyle

from jumpline.drawing.colours import WHITE
from jumpline.i18n import _
from jumpline.progress import Progress
from jumpline.sheets.pages import Page
from jumpline.sheets.pictures import render_marks
from jumpline.ui.jobs import Background

_PICTURE = QSize(92, 130)
_CELL = QSize(104, 156)


class Thumbnails(QListWidget):
    """Only those in sight are drawn. Each keeps its old picture until its new one is ready."""

    def __init__(self) -> None:
        super().__init__()
        self._pages: Sequence[Page] = ()
        self._drawn: set[int] = set()
        self.job = Background(self)
        self.setAccessibleName(_("Sheets"))
        self.setViewMode(QListWidget.ViewMode.IconMode)
        self.setMovement(QListWidget.Movement.Static)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setStyleSheet("QListWidget { background: palette(window) }")
        self.setIconSize(_PICTURE)
        self.setGridSize(_CELL)
        self.job.reported.connect(self._show_picture)
        self.verticalScrollBar().valueChanged.connect(self.draw_those_in_sight)

    def set_columns(self, count: int) -> None:
        bar = self.style().pixelMetric(QStyle.PixelMetric.PM_ScrollBarExtent)
        self.setFixedWidth(count * _CELL.width() + bar + 4)

    def show_pages(self, pages: Sequence[Page], index: int) -> None:
        """List these pages, with one picked. They are not drawn until `draw_those_in_sight`."""
        self.job.cancel()
        self._pages, self._drawn = pages, set()
        with QSignalBlocker(self):
            while self.count() > len(pages):
                self.takeItem(self.count() - 1)
            while self.count() < len(pages):
                item = QListWidgetItem(str(self.count() + 1))
                item.setSizeHint(_CELL - QSize(4, 4))
                item.setTextAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom)
                self.addItem(item)
            if self.currentRow() != index:
                self.setCurrentRow(index)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.draw_those_in_sight()

    def draw_those_in_sight(self) -> None:
        if not self.isVisible():
            return
        room, ratio = self.viewport().rect(), self.devicePixelRatioF()
        wanted = {
            row: page
            for row, page in enumerate(self._pages)
            if row not in self._drawn and self.visualItemRect(self.item(row)).intersects(room)
        }

        def draw(progress: Progress, report: Callable[[tuple[int, QImage]], None]) -> None:
            for done, (row, page) in enumerate(wanted.items()):
                progress(done / len(wanted))
                width = min(_PICTURE.width(), _PICTURE.height() * page.size[0] / page.size[1])
                report((row, render_marks(page.draw(), page.rect, round(2 * ratio * width), WHITE)))

        if wanted:
            self.job.start_reporting(draw)

    def _show_picture(self, drawn: tuple[int, QImage]) -> None:
        row, image = drawn
        pixmap = QPixmap.fromImage(image)
        picture = QIcon(pixmap)
        picture.addPixmap(pixmap, QIcon.Mode.Selected)  # or the highlight would tint it
        self.item(row).setIcon(picture)
        self._drawn.add(row)
