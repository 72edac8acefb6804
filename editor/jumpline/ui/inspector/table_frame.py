"""A picture of the map, with the frame of another table to drag over it."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen, QTransform
from PySide6.QtWidgets import QWidget

from jumpline.i18n import _
from jumpline.model.geometry import Point
from jumpline.ui.canvas.pointer import ACCENT
from jumpline.ui.keys import ARROWS

_MARGIN = 16  # pixels


class TableFrame(QWidget):
    moved = Signal(object)  # with the corner that the frame is wanted at, in metres

    def __init__(self, step: Point) -> None:
        """`step` is how far an arrow key moves the frame, across and down."""
        super().__init__()
        self.image = QImage()
        self._step = step
        self._map, self._frame = QRectF(0, 0, 1, 1), QRectF()
        self._drag: tuple[QTransform, QPointF] | None = None  # the view is held still, and where the frame was taken
        self.setMinimumSize(480, 360)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(_("Map"))

    def show_map(self, image: QImage, size: Point) -> None:
        self.image, self._map = image, QRectF(0, 0, *size)
        self.update()

    def show_frame(self, frame: QRectF) -> None:
        """Show the new table. With an empty rectangle there is no frame."""
        self._frame = frame
        self.setCursor(Qt.CursorShape.ArrowCursor if frame.isEmpty() else Qt.CursorShape.SizeAllCursor)
        self.update()

    @property
    def view(self) -> QTransform:
        """From metres to pixels."""
        if self._drag:
            return self._drag[0]
        whole = self._map | self._frame
        zoom = min((self.width() - 2 * _MARGIN) / whole.width(), (self.height() - 2 * _MARGIN) / whole.height())
        offset = QRectF(self.rect()).center() - whole.center() * zoom
        return QTransform(zoom, 0, 0, zoom, offset.x(), offset.y())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self._frame.isEmpty():
            self._drag = self.view, self.view.inverted()[0].map(event.position()) - self._frame.topLeft()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._drag:
            view, grip = self._drag
            self.moved.emit((view.inverted()[0].map(event.position()) - grip).toTuple())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._drag = None
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ARROWS or self._frame.isEmpty():
            super().keyPressEvent(event)
            return
        right, down = ARROWS[event.key()]
        self.moved.emit((self._frame.left() + right * self._step[0], self._frame.top() + down * self._step[1]))

    def paintEvent(self, event: QPaintEvent) -> None:
        picture, frame = self.view.mapRect(self._map), self.view.mapRect(self._frame)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.fillRect(frame, QColor("white"))
            painter.drawImage(picture, self.image)
            if self.image.isNull():
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, _("Drawing the map…"))
            if not frame.isEmpty():
                lost = QPainterPath()
                lost.addRect(picture)
                lost.addRect(frame & picture)
                painter.fillPath(lost, QColor(40, 40, 40, 130))
                painter.setPen(QPen(QColor(ACCENT), 2))
                painter.drawRect(frame)
