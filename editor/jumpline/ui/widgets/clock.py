"""A clock face on which a direction is set."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from jumpline.drawing import paths
from jumpline.drawing.marks import Ink, Mark, Text, antialias, arrow, paint
from jumpline.i18n import _
from jumpline.model.geometry import ahead, bearing
from jumpline.model.rules import clock_heading

_HOUR = 30  # degrees
_RADIUS = 56
_CENTRE = (_RADIUS + 2.0, _RADIUS + 2.0)


class Clock(QWidget):
    chosen = Signal(float)

    def __init__(self) -> None:
        super().__init__()
        self.heading: float | None = None
        self.setFixedSize(2 * _RADIUS + 4, 2 * _RADIUS + 4)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setToolTip(_("Click the hour that the wind blows towards. 12 is north."))

    def show_heading(self, heading: float | None) -> None:
        self.heading = heading
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        palette = self.palette()
        ink = palette.text().color().name()
        accent = palette.highlight().color().name()
        rim = accent if self.hasFocus() else palette.mid().color().name()
        marks: list[Mark] = [Ink(paths.circle(_CENTRE, _RADIUS), palette.base().color().name(), rim, 1.5)]
        for hour in range(1, 13):
            at = ahead(_CENTRE, clock_heading(hour), _RADIUS - 12)
            chosen = self.heading == clock_heading(hour)
            if chosen:
                marks.append(Ink(paths.circle(at, 10), accent))
            marks.append(Text(str(hour), at, 13, "bold", palette.highlightedText().color().name() if chosen else ink))
        if self.heading is None:
            marks.append(Text("?", _CENTRE, 32, "bold", ink))
        else:
            marks += arrow(ahead(_CENTRE, self.heading, -24), ahead(_CENTRE, self.heading, 32), accent, 3.5)
        with QPainter(self) as painter:
            antialias(painter)
            paint(painter, marks)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        heading = bearing(_CENTRE, (event.position().x(), event.position().y()))
        self.show_heading(clock_heading(round(heading / _HOUR)))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self.heading is not None:
            self.chosen.emit(self.heading)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        steps: dict[int, int] = {Qt.Key.Key_Right: 1, Qt.Key.Key_Up: 1, Qt.Key.Key_Left: -1, Qt.Key.Key_Down: -1}
        if event.key() in steps:
            self.chosen.emit(clock_heading(round((self.heading or 0) / _HOUR) + steps[event.key()]))
        else:
            super().keyPressEvent(event)
