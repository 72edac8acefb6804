"""Fields that choose several of their options."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import (
    QCheckBox,
    QGridLayout,
    QListWidget,
    QListWidgetItem,
    QMenu,
    QPushButton,
    QWidget,
    QWidgetAction,
)

from jumpline.ui.widgets.fields import Commit, Field

_KEY = Qt.ItemDataRole.UserRole
_MOST_ROWS = 20


@dataclass(frozen=True)
class Ticks(Field):
    """Tick boxes in two columns. Its value is the keys that are ticked."""

    options: tuple[tuple[str, str], ...]

    def build(self, commit: Commit) -> QWidget:
        holder = QWidget()
        boxes = {key: QCheckBox(text) for key, text in self.options}
        layout = QGridLayout(holder)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(2)
        for index, box in enumerate(boxes.values()):
            layout.addWidget(box, *divmod(index, 2))
            box.clicked.connect(lambda: commit(tuple(key for key, box in boxes.items() if box.isChecked())))
        return holder

    def show(self, widget: QWidget, value: tuple[str, ...]) -> None:
        for box, (key, _text) in zip(widget.findChildren(QCheckBox), self.options, strict=True):
            box.setChecked(key in value)


@dataclass(frozen=True)
class TickMenu(Field):
    """A button that drops a list to tick. It shows the keys that are ticked, and commits one key with its tick."""

    text: str
    options: tuple[tuple[str, str], ...]
    icons: Mapping[str, QIcon] = field(compare=False)

    def build(self, commit: Commit) -> QWidget:
        button = QPushButton(self.text)
        button.setAutoDefault(False)
        entries = QListWidget()
        entries.setIconSize(QSize(24, 16))
        entries.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for key, text in self.options:
            item = QListWidgetItem(self.icons.get(key, QIcon()), text, entries)
            item.setData(_KEY, key)
            item.setCheckState(Qt.CheckState.Unchecked)
        rows = min(len(self.options), _MOST_ROWS)
        entries.setFixedSize(min(entries.sizeHintForColumn(0) + 24, 420), entries.sizeHintForRow(0) * rows + 6)
        entries.itemChanged.connect(lambda item: commit((item.data(_KEY), item.checkState() == Qt.CheckState.Checked)))
        menu = QMenu(button)
        holder = QWidgetAction(menu)
        holder.setDefaultWidget(entries)
        menu.addAction(holder)
        menu.aboutToShow.connect(entries.setFocus)
        button.setMenu(menu)
        return button

    def show(self, widget: QPushButton, value: Collection[str]) -> None:
        (entries,) = widget.findChildren(QListWidget)
        with QSignalBlocker(entries):
            for item in map(entries.item, range(entries.count())):
                item.setCheckState(Qt.CheckState.Checked if item.data(_KEY) in value else Qt.CheckState.Unchecked)
