"""Rulers along the top and the left of the map: in the table's centimetres or inches, or in hexes."""

from PySide6.QtCore import QEvent, QLineF, QPointF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPalette, QPixmap
from PySide6.QtWidgets import QGridLayout, QWidget

from jumpline.model.geometry import Point
from jumpline.model.rulings import Ruling, ruling_of
from jumpline.ui.canvas.canvas import Canvas
from jumpline.ui.widgets.text import plain_label

_DEPTH = 18  # pixels
_X, _Y = 0, 1  # axes


def _ruling(canvas: Canvas) -> Ruling:
    """The board's own ruling, or the tape's while the grid is hidden."""
    board = canvas.document.view.board
    return ruling_of(board) if canvas.layers.grid else Ruling(board)


class Ruler(QWidget):
    """The scale along one edge of the map, with a marker that follows the pointer."""

    def __init__(self, canvas: Canvas, axis: int) -> None:
        super().__init__()
        self._canvas, self._axis = canvas, axis
        if axis == _X:
            self.setFixedHeight(_DEPTH)
        else:
            self.setFixedWidth(_DEPTH)
        self._marker = QWidget(self)
        self._marker.setBackgroundRole(QPalette.ColorRole.Highlight)
        self._marker.setAutoFillBackground(True)
        self._marker.hide()
        self._scale: QPixmap | None = None  # kept, because the marker moves over it on every frame
        canvas.moved.connect(self._outdate)
        self._ruling = _ruling(canvas)
        canvas.document.changed.connect(self._follow_ruling)
        canvas.tool_changed.connect(self._follow_ruling)  # which a change of layers signals
        canvas.pointed.connect(self._follow)

    def _follow_ruling(self) -> None:
        if self._ruling != (ruling := _ruling(self._canvas)):
            self._ruling = ruling
            self._outdate()

    def _outdate(self) -> None:
        self._scale = None
        self.update()

    def _follow(self, at: Point | None) -> None:
        self._marker.setVisible(at is not None)
        if at:
            place = self._canvas.to_screen(at).toPoint()
            if self._axis == _X:
                self._marker.setGeometry(place.x() - 1, 0, 2, _DEPTH)
            else:
                self._marker.setGeometry(0, place.y() - 1, _DEPTH, 2)

    def changeEvent(self, event: QEvent) -> None:
        self._outdate()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._scale is None or self._scale.size() != self.size() * self.devicePixelRatioF():
            self._scale = QPixmap(self.size() * self.devicePixelRatioF())
            self._scale.setDevicePixelRatio(self.devicePixelRatioF())
            self._scale.fill(self.palette().window().color())
            self._draw(self._scale)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._scale)

    def _draw(self, scale: QPixmap) -> None:
        pixel = self._canvas.pixel
        length = self.width() if self._axis == _X else self.height()
        first = self._canvas.to_metres(QPointF())[self._axis]
        span = (first, first + length * pixel)
        ticks = self._ruling.ticks(span, pixel, self._axis)
        way = 1 if self._axis == _X else -1  # the left ruler is the top one, turned to read upwards
        places = [(round(way * (metres - first) / pixel), text) for metres, text in ticks]
        with QPainter(scale) as painter:
            painter.setPen(self.palette().windowText().color())
            font = self.font()
            font.setPixelSize(11)
            painter.setFont(font)
            if self._axis == _Y:
                painter.rotate(-90)
            for x, text in places:
                painter.drawText(QPointF(x + 3, 11), text)
            painter.setPen(self.palette().placeholderText().color())
            painter.drawLines([QLineF(x, 3 if text else _DEPTH - 4, x, _DEPTH) for x, text in places])


class RuledMap(QWidget):
    """The canvas between its two rulers."""

    def __init__(self, canvas: Canvas) -> None:
        super().__init__()
        unit = plain_label("cm", scale=0.85)
        for changed in (canvas.document.changed, canvas.tool_changed):
            changed.connect(lambda: unit.setText(_ruling(canvas).unit))
        top, left = Ruler(canvas, _X), Ruler(canvas, _Y)
        self._rulers = (unit, top, left)
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(unit, 0, 0, Qt.AlignmentFlag.AlignCenter)
        layout.addWidget(top, 0, 1)
        layout.addWidget(left, 1, 0)
        layout.addWidget(canvas, 1, 1)

    def show_rulers(self, wanted: bool) -> None:
        for widget in self._rulers:
            widget.setVisible(wanted)
