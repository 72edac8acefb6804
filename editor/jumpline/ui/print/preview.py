"""The pages as they will print."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QHBoxLayout, QWidget

from jumpline.drawing.colours import WHITE, mix_colours
from jumpline.i18n import _
from jumpline.sheets.pages import Page
from jumpline.sheets.pictures import render_marks
from jumpline.ui.jobs import Background
from jumpline.ui.print.thumbnails import Thumbnails

_NOTCH = 120
_CLOSER = 3  # times larger
_ROOM_FOR_TWO_COLUMNS = 760  # of thumbnails, in pixels


class _Paper(QWidget):
    resized = Signal()
    image: QImage | None = None
    message = ""
    _closer_at: QPointF | None = None  # the point that is magnified, which follows the pointer

    def __init__(self) -> None:
        super().__init__(mouseTracking=True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setToolTip(_("Click to look closer, and again to see the whole sheet."))

    @property
    def zoom(self) -> int:
        return 1 if self._closer_at is None else _CLOSER

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._closer_at = event.position() if self._closer_at is None and self.image is not None else None
        self.update()
        self.resized.emit()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._closer_at is not None:
            self._closer_at = event.position()
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(mix_colours(self.palette().window().color().name(), "#6f6f6f", 0.3)))
            if self.image is None:
                painter.drawText(
                    self.rect().adjusted(60, 0, -60, 0),
                    Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap,
                    self.message,
                )
                return
            size = self.image.size().scaled(self.width() - 20, self.height() - 20, Qt.AspectRatioMode.KeepAspectRatio)
            place = QRectF(
                (self.width() - size.width()) // 2, (self.height() - size.height()) // 2, size.width(), size.height()
            )
            if self._closer_at is not None:
                painter.translate(self._closer_at * (1 - _CLOSER))
                painter.scale(_CLOSER, _CLOSER)
            painter.fillRect(place.translated(3, 3), QColor(0, 0, 0, 60))
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(place, self.image)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.resized.emit()


class Preview(QWidget):
    """One page, large, beside thumbnails of them all. A picture stays on show until the next is ready."""

    def __init__(self) -> None:
        super().__init__()
        self.pages: list[Page] = []
        self._place = self._rolled = 0
        self.paper, self.thumbnails, self._job = _Paper(), Thumbnails(), Background(self)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self.thumbnails)
        layout.addWidget(self.paper, 1)
        self.thumbnails.hide()
        self.thumbnails.currentRowChanged.connect(self._turn_to)
        self.paper.resized.connect(self._render)
        self._job.finished.connect(self._show)

    @property
    def index(self) -> int:
        """The page on show. The reader's place outlasts a spell with fewer pages, or none."""
        return min(self._place, max(len(self.pages) - 1, 0))

    @property
    def busy(self) -> bool:
        return self._job.busy or self.thumbnails.job.busy

    def show_pages(self, pages: list[Page], message: str = "") -> None:
        """Show these pages, keeping the reader's place, or the message if there are none."""
        self.pages = pages
        self.paper.message = message
        self.thumbnails.show_pages(pages, self.index)
        self.thumbnails.setVisible(len(pages) > 1)
        self._render()

    def start_afresh(self, message: str) -> None:
        """Forget the pages and the reader's place."""
        self._place = 0
        self.show_pages([], message)

    def _turn_to(self, index: int) -> None:
        if 0 <= index < len(self.pages):
            self._place = index
            self._render()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.thumbnails.set_columns(2 if self.width() >= _ROOM_FOR_TWO_COLUMNS else 1)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.thumbnails.underMouse():  # it has been scrolled to its end
            return
        self._rolled += event.angleDelta().y()  # a touchpad sends many small steps
        if abs(self._rolled) >= _NOTCH:
            index = self.index + (-1 if self._rolled > 0 else 1)
            self._rolled = 0
            if 0 <= index < len(self.pages):
                self.thumbnails.setCurrentRow(index)

    def _render(self) -> None:
        if not self.pages:
            self._job.cancel()
            self._show(None)
            return
        page = self.pages[self.index]
        fitting = min(self.paper.width() - 20, (self.paper.height() - 20) * page.size[0] / page.size[1])
        fineness = max(
            1 + self.paper.zoom, self.paper.zoom * self.devicePixelRatioF()
        )  # so that it is sharp when scaled
        width = round(max(fitting, 100) * fineness)
        self._job.start(lambda _progress: render_marks(page.draw(), page.rect, width, WHITE))

    def _show(self, image: QImage | None) -> None:
        self.paper.image = image
        self.paper.update()
        self.thumbnails.draw_those_in_sight()
