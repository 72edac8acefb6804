"""A small picture of a line of sight from the side."""

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from jumpline.drawing.marks import Mark, antialias, paint
from jumpline.drawing.sightlines import profile_marks
from jumpline.i18n import _
from jumpline.rules.sight.lines import Sightline


class SideView(QWidget):
    def __init__(self, width: int, height: int) -> None:
        super().__init__()
        self.setFixedSize(width, height)
        self.setAccessibleName(_("Side view"))
        self.line: Sightline | None = None
        self._marks: list[Mark] = []

    def show_line(self, line: Sightline | None, eye_height: float = 0.0) -> None:
        self.line = line
        self._marks = profile_marks(line, eye_height, self.width(), self.height()) if line and line.stretches else []
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            antialias(painter)
            paint(painter, self._marks)
