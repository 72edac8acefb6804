"""The Pieces page. Its contents are made when it is first seen, so that the editor starts no later for them."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QPushButton, QVBoxLayout, QWidget

from jumpline.i18n import N_, _
from jumpline.ui.canvas.canvas import Canvas

if TYPE_CHECKING:
    from jumpline.ui.map.pieces.page import PiecesPage

_COMMANDS = {"can_build": N_("Can I build this?"), "fill_in": N_("Make me a table…")}  # by their ids in the menus


class Library(QWidget):
    """Holds the list of pieces, above the buttons for what can be done with them all."""

    command_wanted = Signal(str)

    def __init__(self, canvas: Canvas) -> None:
        super().__init__()
        self._canvas = canvas
        self._layout = QVBoxLayout(self)
        self._layout.setContentsMargins(2, 2, 2, 2)
        self._layout.setSpacing(3)
        for id, text in _COMMANDS.items():
            button = QPushButton(_(text))
            button.clicked.connect(lambda _checked=False, id=id: self.command_wanted.emit(id))
            self._layout.addWidget(button)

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
