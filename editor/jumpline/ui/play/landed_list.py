"""The list of the men who have landed this turn."""

from dataclasses import dataclass

from PySide6.QtCore import QSignalBlocker, QSize, Qt, QTimer
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from jumpline.rules.jump.messages import dice_text, man_title, outcome_name
from jumpline.rules.jump.resolution import Man
from jumpline.ui.widgets.fields import Commit, Field
from jumpline.ui.widgets.outcome_signs import sign


@dataclass(frozen=True)
class LandedList(Field):
    """Its value is the men and the place of the chosen one, which it keeps in sight. It commits a place."""

    def build(self, commit: Commit) -> QWidget:
        landed = QListWidget()
        landed.setIconSize(QSize(14, 14))
        landed.setFixedHeight(130)
        landed.setTextElideMode(Qt.TextElideMode.ElideLeft)
        landed.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        landed.currentRowChanged.connect(commit)
        return landed

    def show(self, widget: QListWidget, value: tuple[list[Man], int]) -> None:
        men, current = value
        texts = [f"{man_title(man)} ({dice_text(man.dice)}): {outcome_name(man)}" for man in men]
        with QSignalBlocker(widget):
            if texts != [widget.item(row).text() for row in range(widget.count())]:
                widget.clear()
                for man, text in zip(men, texts, strict=True):
                    widget.addItem(QListWidgetItem(QPixmap.fromImage(sign(man.outcome)), text))
            widget.setCurrentRow(current)
        QTimer.singleShot(0, widget, lambda: widget.scrollTo(widget.currentIndex()))  # once it has its size
