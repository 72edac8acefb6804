"""A turn's map, drawn in the background and fitted to its place."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from jumpline.model.view import View
from jumpline.sheets.turn_pictures import turn_picture
from jumpline.ui.jobs import Background

WIDTH = 1800  # pixels


class TurnPicture(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.image = QImage()
        self.job = Background(self)
        self.showing: tuple[View, int] | None = None
        self.job.finished.connect(self._show)
        self.setMinimumSize(400, 300)

    def show_turn(self, view: View, turn: int) -> None:
        if (view, turn) != self.showing:
            self.showing = view, turn
            self.job.start(lambda _progress: turn_picture(view, turn, WIDTH))

    def _show(self, image: QImage) -> None:
        self.image = image
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        place = QRectF(self.rect())
        place.setSize(self.image.size().scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio))
        place.moveCenter(QRectF(self.rect()).center())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(place, self.image)
