"""A strip that shows what each column of a list of terrain is taken to mean, and lets another meaning be chosen."""

from collections.abc import Mapping

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QFrame, QGridLayout, QScrollArea, QWidget

from jumpline.formats.collection_columns import MEANINGS, Column
from jumpline.i18n import _, cut_short
from jumpline.ui.widgets.text import plain_label

_LETTERS = 26  # of a heading and its sample


class ColumnMeanings(QScrollArea):
    chosen = Signal(str, str)  # a heading, and its meaning

    def __init__(self, columns: Mapping[str, Column]) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self._boxes: dict[str, QComboBox] = {}
        strip = QWidget()
        grid = QGridLayout(strip)
        grid.setContentsMargins(0, 0, 0, 0)
        for place, (heading, column) in enumerate(columns.items()):
            box = self._boxes[heading] = QComboBox()
            box.setAccessibleName(heading)
            for meaning, text in MEANINGS.items():
                box.addItem(_(text), meaning)
            box.activated.connect(self._choose)
            grid.addWidget(plain_label(cut_short(f"{heading}: {column.sample}".removesuffix(": "), _LETTERS)), 0, place)
            grid.addWidget(box, 1, place)
        grid.setColumnStretch(len(columns), 1)
        self.setWidget(strip)
        self.setFixedHeight(strip.sizeHint().height() + self.horizontalScrollBar().sizeHint().height())

    def show_meanings(self, columns: Mapping[str, Column]) -> None:
        for heading in self._boxes.keys() & columns.keys():
            box, font = self._boxes[heading], self.font()
            box.setCurrentIndex(box.findData(columns[heading].meaning))
            font.setItalic(columns[heading].is_guessed)
            box.setFont(font)

    def _choose(self) -> None:
        heading, box = next(each for each in self._boxes.items() if each[1] is self.sender())
        self.chosen.emit(heading, box.currentData())
