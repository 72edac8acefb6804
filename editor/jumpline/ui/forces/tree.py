"""The table of sides, formations and units. It shows the view, and turns typing and dragging into commands."""

from collections.abc import Sequence
from typing import cast

from PySide6.QtCore import QAbstractItemModel, QModelIndex, QSignalBlocker, QSize, Qt, QTimer
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import (
    QComboBox,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from jumpline.i18n import _
from jumpline.model.entities import Side, Unit
from jumpline.model.formations import branches, detail_headings
from jumpline.session.forces_commands import Reassign
from jumpline.ui.document import Document
from jumpline.ui.forces.columns import Column, TableCell, Thing, columns_of
from jumpline.ui.map.panels.kinds import INSPECTIONS
from jumpline.ui.widgets.icons import icon
from jumpline.ui.widgets.points_table import Index
from jumpline.ui.widgets.text import plain_label, tooltip

_Flag, _Drop, _Move = Qt.ItemFlag, QTreeWidget.DropIndicatorPosition, QTreeWidget.CursorAction
_UID = Qt.ItemDataRole.UserRole
_NO_SIDE = Side(id="")


class ForcesTree(QTreeWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self.setAlternatingRowColors(True)
        self.setUniformRowHeights(True)
        self.setExpandsOnDoubleClick(False)
        self._document = document
        self.columns: list[Column] = []
        self.empty_columns: list[str] = []  # a column is saved only once some unit has text in it
        self.items: dict[int, QTreeWidgetItem] = {}
        self._lines: dict[int, tuple[Thing, Sequence[Unit]]] = {}
        self._shape: object = None
        self._folded: set[int] = set()
        self.setAccessibleName(_("Forces"))
        self.setIconSize(QSize(26, 16))
        self.setItemDelegate(_Editors(self))
        self.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self.setDragDropMode(QTreeWidget.DragDropMode.DragDrop)
        self.setEditTriggers(self.editTriggers() | QTreeWidget.EditTrigger.AnyKeyPressed)
        self.setTabKeyNavigation(False)
        self.header().setSectionsMovable(False)
        self.header().setStretchLastSection(False)
        self.header().setMaximumSectionSize(420)
        self.itemSelectionChanged.connect(lambda: document.select(self._chosen() - {_NO_SIDE.uid}))
        self.itemCollapsed.connect(lambda item: self._folded.add(item.data(0, _UID)))
        self.itemExpanded.connect(lambda item: self._folded.discard(item.data(0, _UID)))

    def _chosen(self) -> set[int]:
        return {item.data(0, _UID) for item in self.selectedItems()}

    def thing_of(self, item: QTreeWidgetItem) -> Thing:
        return self._lines[item.data(0, _UID)][0]

    def cell(self, uid: int, column: int) -> TableCell:
        view, (thing, units) = self._document.view, self._lines[uid]
        cell = self.columns[column].cell(view, thing, units)
        return (
            cell
            if view.may_edit(thing) and thing is not _NO_SIDE
            else TableCell(cell.text or _("No side") * (not column))
        )

    def refresh(self) -> None:
        view, lines = self._document.view, list[tuple[Thing, int, Sequence[Unit]]]()
        for side in (*view.sides, _NO_SIDE):
            tree = branches(view, side.id or None)
            if tree or side.id:
                lines.append((side, 0, [each.thing for each in tree if isinstance(each.thing, Unit)]))
                lines += [(thing, depth + 1, units) for thing, depth, units in tree]
        before, self._lines = self._lines, {thing.uid: (thing, units) for thing, _depth, units in lines}
        self.columns = columns_of(view, list(dict.fromkeys([*detail_headings(view.units), *self.empty_columns])))
        titles = [each.title for each in self.columns]
        shape = (titles, view.view_of, [(thing.uid, depth) for thing, depth, _units in lines])
        with QSignalBlocker(self):
            if is_new := shape != self._shape:
                self._shape = shape
                self._rebuild(titles, lines)
            for uid, item in self.items.items():
                thing = self._lines[uid][0]
                if is_new or before[uid][0] is not thing or isinstance(thing, Side):
                    item.setIcon(0, INSPECTIONS[type(thing)].icon(view, thing))
                for index in range(len(titles)):
                    item.setText(index, self.cell(uid, index).text)
        for index, column in enumerate(self.columns):
            if column.detail:
                is_public = column.title in view.public_details
                self.headerItem().setIcon(index, icon("eye" if is_public else "eye-off"))
                tip = _("Every side sees this column.") if is_public else _("Each side sees only its own units’ text.")
                self.headerItem().setToolTip(index, tooltip(f"{tip} {_('Click the heading to change it.')}"))
            if is_new or self.sizeHintForColumn(index) > self.columnWidth(index):
                self.resizeColumnToContents(index)
                self.setColumnWidth(index, self.columnWidth(index) + 14)
        self.follow_selection()

    def _rebuild(self, titles: list[str], lines: list[tuple[Thing, int, Sequence[Unit]]]) -> None:
        scrolled, bold = self.verticalScrollBar().value(), plain_label(bold=True).font()
        self.clear()
        self.setHeaderItem(QTreeWidgetItem(titles))
        self.items, parents = {}, [self.invisibleRootItem()]
        for thing, depth, _units in lines:
            item = self.items[thing.uid] = QTreeWidgetItem(parents[depth])
            parents[depth + 1 :] = [item]
            item.setData(0, _UID, thing.uid)
            item.setSizeHint(1, QSize(110, 24))
            flags = item.flags() | _Flag.ItemIsEditable
            if isinstance(thing, Side) or not self._document.view.may_edit(thing):
                flags &= ~_Flag.ItemIsDragEnabled
            item.setFlags(flags & ~_Flag.ItemIsDropEnabled if isinstance(thing, Unit) else flags)
            item.setExpanded(thing.uid not in self._folded)
            for column in () if isinstance(thing, Unit) else range(len(titles)):
                item.setFont(column, bold)
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)

    def moveCursor(self, action: QTreeWidget.CursorAction, modifiers: Qt.KeyboardModifier) -> QModelIndex:
        """As in a spreadsheet, Tab goes along the row."""
        way, here = {_Move.MoveNext: 1, _Move.MovePrevious: -1}.get(action), self.currentIndex()
        if way is None or not here.isValid():
            return super().moveCursor(action, modifiers)
        others = range(here.column() + way, len(self.columns) if way > 0 else -1, way)
        uid = here.siblingAtColumn(0).data(_UID)
        return here.siblingAtColumn(next((n for n in others if self.cell(uid, n).command), -1))

    def follow_selection(self) -> None:
        wanted = self._document.selection.intersection(self.items)
        if wanted != self._chosen() - {_NO_SIDE.uid}:
            with QSignalBlocker(self):
                self.clearSelection()
                for uid in sorted(wanted)[:1]:
                    self.setCurrentItem(self.items[uid])
                for uid in wanted:
                    self.items[uid].setSelected(True)

    def place_at(self, item: QTreeWidgetItem, *, inside: bool) -> tuple[str | None, str | None]:
        """The side and the formation of what would be put in a row, or beside it."""
        holder = top = (item.parent() or item) if not inside or isinstance(self.thing_of(item), Unit) else item
        while above := top.parent():
            top = above
        return self.thing_of(top).id or None, None if holder is top else self.thing_of(holder).id

    def dropEvent(self, event: QDropEvent) -> None:
        item, where = self.itemAt(event.position().toPoint()), self.dropIndicatorPosition()
        if item and self.selectedItems():
            side, under = self.place_at(item, inside=where == _Drop.OnItem)
            ahead = item if where == _Drop.AboveItem else self.itemBelow(item) if where == _Drop.BelowItem else None
            before = ahead.data(0, _UID) if ahead and ahead.parent() is item.parent() else None
            command = Reassign(self._chosen(), side, under, before)
            QTimer.singleShot(0, self, lambda: self._document.apply(command))  # the drag must end before its rows go
        event.setDropAction(Qt.DropAction.CopyAction)  # or Qt would remove the rows itself
        event.accept()
        self.setState(QTreeWidget.State.NoState)
        self.viewport().update()

    def commit(self, uid: int, column: int, typed: str | int) -> None:
        """`typed` is the text, or the index of a choice."""
        cell = self.cell(uid, column) if uid in self._lines and column < len(self.columns) else TableCell()
        if cell.command is None or typed == cell.text:
            return
        try:
            if isinstance(typed, int):
                value = cell.choices[typed][0]
            else:
                value = None if cell.may_be_blank and not typed else cell.value.parse(typed)
        except ValueError as error:
            self._document.notice.emit(str(error))
        else:
            self._document.apply(cell.command(value))


class _Editors(QStyledItemDelegate):
    def __init__(self, tree: ForcesTree) -> None:
        super().__init__(tree)
        self._tree = tree

    def _cell(self, index: Index) -> TableCell:
        return self._tree.cell(index.sibling(index.row(), 0).data(_UID), index.column())

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        cell = self._cell(index)
        if cell.command is None:
            return cast(QWidget, None)
        if not cell.choices:
            return QLineEdit(parent)
        combo = QComboBox(parent)
        combo.addItems([text for _value, text in cell.choices])
        combo.activated.connect(lambda: self.commitData.emit(combo))
        combo.activated.connect(lambda: self.closeEditor.emit(combo))
        QTimer.singleShot(0, combo, combo.showPopup)
        return combo

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        editor.setProperty("currentText" if isinstance(editor, QComboBox) else "text", self._cell(index).text)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        uid, column = index.sibling(index.row(), 0).data(_UID), index.column()
        typed = editor.currentIndex() if isinstance(editor, QComboBox) else editor.property("text").strip()
        if not isinstance(editor, QComboBox) or editor.currentText() != self._cell(index).text:
            QTimer.singleShot(0, self, lambda: self._tree.commit(uid, column, typed))
