"""Rulers in game metres along the top and the left of the map."""

import math

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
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
        self._pointer: Point | None = None
        (self.setFixedWidth if axis else self.setFixedHeight)(_DEPTH)
        canvas.moved.connect(self.update)
        canvas.pointed.connect(self._follow)

    def _follow(self, at: Point | None) -> None:
        self._pointer = at
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        pixel, length = self._canvas.pixel, self.height() if self._axis else self.width()
        first, step = self._canvas.to_metres(QPointF())[self._axis], round_step(44 * pixel) / 5
        ticks = range(math.floor(first / step), math.ceil((first + length * pixel) / step))
        with QPainter(self) as painter:
            font = painter.font()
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
            if self._pointer:
                x = way * (self._pointer[self._axis] - first) / pixel
                painter.setPen(QPen(self.palette().highlight(), 2))
                painter.drawLine(QLineF(x, 0, x, _DEPTH))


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
