"""What to do with a man who has landed, in type that can be read standing at the table."""

from dataclasses import dataclass

from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QFrame, QLabel, QVBoxLayout, QWidget

from jumpline.ui.widgets.fields import Commit, Field
from jumpline.ui.widgets.text import plain_label


@dataclass(frozen=True)
class Instruction(Field):
    """Its value is a title, and the lines that a tape follows."""

    def build(self, commit: Commit) -> QWidget:
        box = QFrame(frameShape=QFrame.Shape.StyledPanel)
        box.setAutoFillBackground(True)
        box.setBackgroundRole(QPalette.ColorRole.Base)
        title, lines = plain_label(wrap=True, bold=True, scale=1.25), plain_label(wrap=True, bold=True, scale=1.75)
        lines.setMinimumHeight(3 * lines.fontMetrics().lineSpacing())  # so that what is below stays still
        layout = QVBoxLayout(box)
        layout.setContentsMargins(8, 6, 4, 6)
        layout.addWidget(title)
        layout.addWidget(lines, 1)
        return box

    def show(self, widget: QWidget, value: tuple[str, list[str]]) -> None:
        title, lines = widget.findChildren(QLabel)
        title.setText(value[0])
        lines.setText("\n".join(value[1]))
