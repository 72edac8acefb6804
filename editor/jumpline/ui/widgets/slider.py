"""A slider between two named ends."""

from dataclasses import dataclass

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QSlider, QWidget

from jumpline.ui.widgets.fields import Commit, Field, side_by_side
from jumpline.ui.widgets.text import plain_label


@dataclass(frozen=True)
class Slider(Field):
    """A slider whose value is from 0 to 1, in tenths."""

    low: str
    high: str

    @property
    def text(self) -> str:
        return f"{self.low} – {self.high}"

    def build(self, commit: Commit) -> QWidget:
        slider = QSlider(Qt.Orientation.Horizontal, tickPosition=QSlider.TickPosition.TicksBelow, tickInterval=1)
        slider.setRange(0, 10)
        slider.setPageStep(2)
        slider.valueChanged.connect(lambda value: commit(value / 10))
        holder = side_by_side(plain_label(self.low), slider, plain_label(self.high))
        holder.setFocusProxy(slider)
        return holder

    def show(self, widget: QWidget, value: float) -> None:
        slider = widget.findChildren(QSlider)[0]
        with QSignalBlocker(slider):
            slider.setValue(round(value * 10))
