"""A page as it will print."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QHBoxLayout, QToolButton, QVBoxLayout, QWidget

from jumpline.drawing.colours import WHITE, mix_colours
from jumpline.i18n import _
from jumpline.sheets.pages import Page
from jumpline.sheets.pictures import render_marks
from jumpline.ui.jobs import Background
from jumpline.ui.widgets.icons import with_icon
from jumpline.ui.widgets.text import plain_label

_NOTCH = 120
_CLOSER = 3  # times larger


class _Paper(QWidget):
    resized = Signal()
    image: QImage | None = None
    message = ""
    _closer_at: QPointF | None = None  # the point that is magnified, which follows the pointer

    def __init__(self) -> None:
        super().__init__(mouseTracking=True)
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
    def __init__(self) -> None:
        super().__init__()
        self.pages: list[Page] = []
        self.index = self._rolled = 0
        self.paper, self.job, self._counter = _Paper(), Background(self), plain_label()
        self._buttons = {
            step: with_icon(QToolButton(), icon) for step, icon in ((-1, "chevron-left"), (1, "chevron-right"))
        }
        row = QHBoxLayout()
        row.addStretch(1)
        for widget in (self._buttons[-1], self._counter, self._buttons[1]):
            row.addWidget(widget)
        row.addStretch(1)
        for step, name in ((-1, _("Previous sheet")), (1, _("Next sheet"))):
            self._buttons[step].setAccessibleName(name)
            self._buttons[step].setToolTip(name)
            self._buttons[step].clicked.connect(lambda _checked=False, step=step: self._turn(step))
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 2)
        layout.addWidget(self.paper, 1)
        layout.addLayout(row)
        self.paper.resized.connect(self._render)
        self.job.finished.connect(self._show)

    def show_pages(self, pages: list[Page], message: str = "") -> None:
        """Shows these pages, keeping the reader's place, or the message if there are none."""
        self.pages = pages
        self.index = min(self.index, max(len(pages) - 1, 0))
        self.paper.message = message
        self._render()

    def _turn(self, step: int) -> None:
        if 0 <= self.index + step < len(self.pages):
            self.index += step
            self._render()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._rolled += event.angleDelta().y()  # a touchpad sends many small steps
        if abs(self._rolled) >= _NOTCH:
            self._turn(-1 if self._rolled > 0 else 1)
            self._rolled = 0

    def _render(self) -> None:
        self._counter.setText(
            _("Sheet {n} of {count}").format(n=self.index + 1, count=len(self.pages)) if self.pages else ""
        )
        for step, button in self._buttons.items():
            button.setEnabled(0 <= self.index + step < len(self.pages))
        if not self.pages:
            self.job.cancel()
            self._show(None)
            return
        page = self.pages[self.index]
        fitting = min(self.paper.width() - 20, (self.paper.height() - 20) * page.size[0] / page.size[1])
        width = round(
            max(fitting, 100) * (1 + self.paper.zoom)
        )  # finer than it is shown, so that it is sharp when scaled
        self.job.start(lambda _progress: render_marks(page.draw(), page.rect, width, WHITE))

    def _show(self, image: QImage | None) -> None:
        self.paper.image = image
        self.paper.update()
