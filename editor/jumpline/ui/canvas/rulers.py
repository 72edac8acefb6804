"""Rulers in game metres along the top and the left of the map."""

import math

from PySide6.QtCore import QEvent, QLineF, QPointF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPalette, QPixmap
from PySide6.QtWidgets import QGridLayout, QWidget

from jumpline.drawing.furniture import round_step
from jumpline.model.geometry import Point
from jumpline.model.measures import number
from jumpline.ui.canvas.canvas import Canvas
from jumpline.ui.widgets.text import plain_label

_DEPTH = 18


class Ruler(QWidget):
    def __init__(self, canvas: Canvas, axis: int) -> None:
        super().__init__()
        self._canvas, self._axis = canvas, axis
        (self.setFixedWidth if axis else self.setFixedHeight)(_DEPTH)
        self._marker = QWidget(self)
        self._marker.setBackgroundRole(QPalette.ColorRole.Highlight)
        self._marker.setAutoFillBackground(True)
        self._marker.hide()
        self._scale: QPixmap | None = None  # kept, because the marker moves over it on every frame
        canvas.moved.connect(self._outdate)
        canvas.pointed.connect(self._follow)

    def _outdate(self) -> None:
        self._scale = None
        self.update()

    def _follow(self, at: Point | None) -> None:
        self._marker.setVisible(at is not None)
        if at:
            place = self._canvas.to_screen(at).toPoint()
            self._marker.setGeometry(*((0, place.y() - 1, _DEPTH, 2) if self._axis else (place.x() - 1, 0, 2, _DEPTH)))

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
        pixel, length = self._canvas.pixel, self.height() if self._axis else self.width()
        first, step = self._canvas.to_metres(QPointF())[self._axis], round_step(44 * pixel) / 5
        ticks = range(math.floor(first / step), math.ceil((first + length * pixel) / step))
        with QPainter(scale) as painter:
            painter.setPen(self.palette().windowText().color())
            font = self.font()
            font.setPixelSize(11)
            painter.setFont(font)
            way = -1 if self._axis else 1  # the left ruler is the top one, turned to read upwards
            painter.rotate(-90 * self._axis)
            for tick in ticks:
                if tick % 5 == 0:
                    painter.drawText(QPointF(way * (tick * step - first) / pixel + 3, 11), number(tick * step, 3))
            painter.setPen(self.palette().placeholderText().color())
            places = ((round(way * (tick * step - first) / pixel), _DEPTH - 4 if tick % 5 else 3) for tick in ticks)
            painter.drawLines([QLineF(x, top, x, _DEPTH) for x, top in places])


def with_rulers(canvas: Canvas) -> QWidget:
    holder = QWidget()
    layout = QGridLayout(holder)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(0)
    layout.addWidget(plain_label("m", scale=0.85), 0, 0, Qt.AlignmentFlag.AlignCenter)
    layout.addWidget(Ruler(canvas, 0), 0, 1)
    layout.addWidget(Ruler(canvas, 1), 1, 0)
    layout.addWidget(canvas, 1, 1)
    return holder
