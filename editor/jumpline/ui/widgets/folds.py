"""The heading of a section of a form, which opens and shuts it."""

from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QToolButton, QWidget

from jumpline.ui.widgets.fields import Commit, Field
from jumpline.ui.widgets.text import menu_text, plain_label


@dataclass(frozen=True)
class Fold(Field):
    """A section's heading. Its value is whether the section is open."""

    text: str

    def build(self, commit: Commit) -> QWidget:
        button = QToolButton(autoRaise=True, toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        button.setObjectName("fold")
        button.setText(menu_text(self.text))
        button.setFont(plain_label(bold=True).font())
        button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        button.clicked.connect(lambda: commit(button.arrowType() != Qt.ArrowType.DownArrow))
        return button

    def show(self, widget: Any, value: bool) -> None:
        widget.setArrowType(Qt.ArrowType.DownArrow if value else Qt.ArrowType.RightArrow)
