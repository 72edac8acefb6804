"""A map that is drawn in the background, as sharp as its place on the screen."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from jumpline.model.view import View
from jumpline.sheets.turn_pictures import turn_picture
from jumpline.ui.jobs import Background

_SETTLE_MS = 150


class MapPicture(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.image = QImage()
        self.job = Background(self)
        self.showing: tuple[View, int] | None = None
        self._draw: Callable[[int], QImage] | None = None
        self._settling = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settling.timeout.connect(self._redraw)
        self.job.finished.connect(self._show)
        self.setMinimumSize(400, 300)

    def show_drawing(self, draw: Callable[[int], QImage]) -> None:
        """Show what a function draws, given a width in pixels. It is called on another thread."""
        self._draw = draw
        self._redraw()

    def show_turn(self, view: View, turn: int) -> None:
        if (view, turn) != self.showing:
            self.showing = view, turn
            self.show_drawing(lambda width: turn_picture(view, turn, width))

    def _redraw(self) -> None:
        draw, width = self._draw, round(self.width() * self.devicePixelRatioF())
        if draw and self.isVisible():
            self.job.start(lambda _progress: draw(width))

    def _show(self, image: QImage) -> None:
        self.image = image
        self.update()

    def showEvent(self, event: QShowEvent) -> None:
        self._redraw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._settling.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        place = QRectF(self.rect())
        place.setSize(self.image.size().scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio))
        place.moveCenter(QRectF(self.rect()).center())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(place, self.image)
