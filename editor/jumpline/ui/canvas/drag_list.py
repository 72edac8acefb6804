"""A list whose rows can be dragged onto the map."""

from PySide6.QtCore import QMimeData, QSize, Qt, Signal
from PySide6.QtGui import QDrag
from PySide6.QtWidgets import QListWidget

# The drag carries no data. Pressing a row takes up a tool, which previews the thing at its true size and places it.
IN_HAND = "application/x-jumpline-in-hand"


class DragList(QListWidget):
    taken = Signal(int)  # a row, by the mouse or by Enter

    def __init__(self, name: str, icon_size: QSize) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setIconSize(icon_size)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setDragEnabled(True)
        for signal in (self.pressed, self.activated):
            signal.connect(lambda index: self.taken.emit(index.row()))

    def startDrag(self, actions: Qt.DropAction) -> None:
        drag = QDrag(self)
        data = QMimeData()
        data.setData(IN_HAND, b"1")
        drag.setMimeData(data)
        drag.exec(Qt.DropAction.CopyAction)
