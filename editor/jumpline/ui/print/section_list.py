"""A list of a pack's sections, in which they are ticked, dragged into order and renamed in place."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QModelIndex, QPersistentModelIndex, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPen
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyledItemDelegate, QStyleOptionViewItem

from jumpline.i18n import _
from jumpline.model.pack_sections import PackSection

_NAME, _BEGINS_PAGE = Qt.ItemDataRole.UserRole, Qt.ItemDataRole.UserRole + 1
_STEPS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}  # with Alt
_OWN_KEYS = (Qt.Key.Key_F2, Qt.Key.Key_Delete)


class _PageBreaks(QStyledItemDelegate):
    """Draws a dashed line over each section that begins a page."""

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        super().paint(painter, option, index)
        if index.data(_BEGINS_PAGE):
            painter.save()
            painter.setPen(QPen(option.palette.text(), 1, Qt.PenStyle.DashLine))
            painter.drawLine(option.rect.topLeft(), option.rect.topRight())
            painter.restore()


class SectionList(QListWidget):
    chosen = Signal(object)  # the names that are ticked, in order
    renamed = Signal(str, str)  # a name, and its new title
    removal_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._sections: dict[str, PackSection] = {}
        self.hidden: tuple[str, ...] = ()
        self.setAccessibleName(_("Sections"))
        self.setToolTip(_("Drag them into order. Double-click one to rename it."))
        self.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setItemDelegate(_PageBreaks(self))
        self.itemChanged.connect(self._report_change)
        self.model().rowsMoved.connect(lambda: QTimer.singleShot(0, self, self._report_ticks))

    @property
    def current(self) -> PackSection | None:
        return self._sections.get(self.currentItem().data(_NAME)) if self.currentRow() >= 0 else None

    def pick(self, name: str) -> None:
        self.setCurrentRow(self._names().index(name))

    def rename_current(self) -> None:
        self.setFocus()
        self.editItem(self.currentItem())

    def show_sections(self, sections: Sequence[PackSection]) -> None:
        """Show these sections. One that is unticked keeps its row, so that ticking it again puts it back."""
        before, picked = self._names(), self.current
        self._sections = {each.name: each for each in sections}
        kept = [name for name in before if name in self._sections and not self._sections[name].is_printed]
        names = [name for name in self._sections if name not in kept]
        for name in kept:
            names.insert(before.index(name), name)
        with QSignalBlocker(self):
            while self.count() > len(names):
                self.takeItem(self.count() - 1)
            while self.count() < len(names):
                item = QListWidgetItem(self)
                item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
            for row, name in enumerate(names):
                self._show_section(self.item(row), self._sections[name])
            if picked and picked.name in names:
                self.setCurrentRow(-1 if picked.name in self.hidden else names.index(picked.name))

    def _show_section(self, item: QListWidgetItem, section: PackSection) -> None:
        item.setData(_NAME, section.name)
        item.setData(_BEGINS_PAGE, section.begins_page and section.is_printed)
        item.setText(section.title)
        item.setHidden(section.name in self.hidden)
        item.setCheckState(Qt.CheckState.Checked if section.is_printed else Qt.CheckState.Unchecked)

    def _names(self) -> list[str]:
        return [self.item(row).data(_NAME) for row in range(self.count())]

    def _report_change(self, item: QListWidgetItem) -> None:
        section = self._sections[item.data(_NAME)]
        if item.text() != section.title:
            self.renamed.emit(section.name, item.text())
        else:
            self._report_ticks()

    def _report_ticks(self) -> None:
        items = map(self.item, range(self.count()))
        self.chosen.emit(tuple(item.data(_NAME) for item in items if item.checkState() == Qt.CheckState.Checked))

    def _step(self, by: int) -> None:
        row = self.currentRow()
        to = row + by
        while 0 <= to < self.count() and self.item(to).isHidden():
            to += by
        if row >= 0 and 0 <= to < self.count():
            self.insertItem(to, self.takeItem(row))
            self.setCurrentRow(to)
            self._report_ticks()

    def event(self, event: QEvent) -> bool:
        """Keep from the window's menus the keys that act on a section here."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride and event.key() in _OWN_KEYS:
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.AltModifier and event.key() in _STEPS:
            self._step(_STEPS[event.key()])
        elif event.key() == Qt.Key.Key_Delete:
            self.removal_wanted.emit()
        else:
            super().keyPressEvent(event)
