"""The Pieces page. Its contents are made when it is first seen, so that the editor starts no later for them."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from jumpline.ui.canvas.canvas import Canvas

if TYPE_CHECKING:
    from jumpline.ui.map.pieces.page import PiecesPage


class Library(QWidget):
    """Holds the list of pieces, above the buttons for what can be done with them all."""

    def __init__(self, canvas: Canvas) -> None:
        super().__init__()
        self._canvas = canvas
        self._layout = QVBoxLayout(self)
        self._layout.setContentsMargins(2, 2, 2, 2)
        self._layout.setSpacing(3)

    @cached_property
    def page(self) -> "PiecesPage":
        from jumpline.ui.map.pieces.page import PiecesPage

        page = PiecesPage(self._canvas)
        self._layout.insertWidget(0, page, 1)
        return page

    def showEvent(self, event: QShowEvent) -> None:
        self.page.show()

    def save_selection(self) -> None:
        self.page.save_selection()
