"""The table of sides, formations and units. It shows the view, and turns typing and dragging into commands."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from operator import getitem
from typing import Any, NamedTuple, cast

from PySide6.QtCore import (
    QAbstractItemModel,
    QEvent,
    QItemSelectionModel,
    QModelIndex,
    QSignalBlocker,
    QSize,
    Qt,
    QTimer,
)
from PySide6.QtGui import QDropEvent, QMouseEvent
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
from jumpline.model.view import View
from jumpline.session.forces_commands import Reassign
from jumpline.ui.document import Document
from jumpline.ui.forces.columns import Column, TableCell, Thing, columns_of
from jumpline.ui.inspector.kinds import INSPECTIONS
from jumpline.ui.widgets.fields import Choice, Combo, OpenChoice, Typed
from jumpline.ui.widgets.icons import icon
from jumpline.ui.widgets.points_table import Index
from jumpline.ui.widgets.text import plain_label, tooltip

_Flag, _Drop, _Move = Qt.ItemFlag, QTreeWidget.DropIndicatorPosition, QTreeWidget.CursorAction
_Hint = QStyledItemDelegate.EndEditHint
_UID = Qt.ItemDataRole.UserRole
_NO_SIDE = Side(id="")


class _Line(NamedTuple):
    thing: Thing
    depth: int
    units: Sequence[Unit]  # all that are under it


def _lines_of(view: View) -> list[_Line]:
    lines = []
    for side in (*view.sides, _NO_SIDE):
        tree = branches(view, side.id or None)
        if tree or side.id:
            lines.append(_Line(side, 0, [each.thing for each in tree if isinstance(each.thing, Unit)]))
            lines += [_Line(thing, depth + 1, units) for thing, depth, units in tree]
    return lines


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
        self._lines: dict[int, _Line] = {}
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
        return self._lines[item.data(0, _UID)].thing

    def cell(self, uid: int, column: int) -> TableCell:
        """What a thing's cell in a column shows, and how it is changed if the viewer may change it."""
        view = self._document.view
        thing, _depth, units = self._lines[uid]
        cell = self.columns[column].cell(view, thing, units)
        if thing is _NO_SIDE and column == 0:
            return TableCell(cell.text or _("No side"))
        if thing is _NO_SIDE or not view.may_edit(thing):
            return TableCell(cell.text)
        return cell

    def refresh(self) -> None:
        """Shows the view, keeping the rows unless their number, order or depth has changed."""
        view = self._document.view
        lines = _lines_of(view)
        self._lines = {line.thing.uid: line for line in lines}
        self.columns = columns_of(view, list(dict.fromkeys([*detail_headings(view.units), *self.empty_columns])))
        titles = [each.title for each in self.columns]
        shape = (titles, view.view_of, [(line.thing.uid, line.depth) for line in lines])
        is_new = shape != self._shape
        with QSignalBlocker(self):
            if is_new:
                self._shape = shape
                self._rebuild(titles, lines)
            for uid, item in self.items.items():
                thing = self._lines[uid].thing
                picture = INSPECTIONS[type(thing)].icon(view, thing)
                if picture.cacheKey() != item.icon(0).cacheKey():
                    item.setIcon(0, picture)
                for index in range(len(titles)):
                    item.setText(index, self.cell(uid, index).text)
        self._refresh_headings(is_new)
        self.follow_selection()

    def _refresh_headings(self, is_new: bool) -> None:
        for index, column in enumerate(self.columns):
            if column.detail:
                is_public = column.title in self._document.view.public_details
                self.headerItem().setIcon(index, icon("eye" if is_public else "eye-off"))
                tip = _("Every side sees this column.") if is_public else _("Each side sees only its own units’ text.")
                self.headerItem().setToolTip(index, tooltip(f"{tip} {_('Click the heading to change it.')}"))
            if is_new or self.sizeHintForColumn(index) > self.columnWidth(index):
                self.resizeColumnToContents(index)
                self.setColumnWidth(index, self.columnWidth(index) + 14)

    def _rebuild(self, titles: list[str], lines: list[_Line]) -> None:
        scrolled, bold = self.verticalScrollBar().value(), plain_label(bold=True).font()
        self.clear()
        self.setHeaderItem(QTreeWidgetItem(titles))
        self.items, parents = {}, [self.invisibleRootItem()]
        for thing, depth, _units in lines:
            item = self.items[thing.uid] = QTreeWidgetItem(parents[depth])
            parents[depth + 1 :] = [item]
            item.setData(0, _UID, thing.uid)
            flags = item.flags() | _Flag.ItemIsEditable
            if isinstance(thing, Side) or not self._document.view.may_edit(thing):
                flags &= ~_Flag.ItemIsDragEnabled
            if isinstance(thing, Unit):
                flags &= ~_Flag.ItemIsDropEnabled
            else:
                for column in range(len(titles)):
                    item.setFont(column, bold)
            item.setFlags(flags)
            item.setExpanded(thing.uid not in self._folded)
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

    def selectionCommand(self, index: Index, event: QEvent | None = None) -> QItemSelectionModel.SelectionFlag:
        """A plain click on a cell of a selected row, other than its name, keeps the rest selected to be edited too."""
        is_plain_click = isinstance(event, QMouseEvent) and not event.modifiers()
        if is_plain_click and index.column() > 0 and self.selectionModel().isSelected(index):
            return QItemSelectionModel.SelectionFlag.NoUpdate
        return super().selectionCommand(index, event)

    def closeEditor(self, editor: QWidget, hint: QStyledItemDelegate.EndEditHint) -> None:
        """Tab goes on to the next cell with the same rows selected."""
        selection = self._document.selection
        super().closeEditor(editor, hint)
        if hint in (_Hint.EditNextItem, _Hint.EditPreviousItem):
            self._document.select(selection)

    def follow_selection(self) -> None:
        wanted = self._document.selection.intersection(self.items)
        if wanted != self._chosen() - {_NO_SIDE.uid}:
            with QSignalBlocker(self):
                self.clearSelection()
                if wanted and self.currentIndex().siblingAtColumn(0).data(_UID) not in wanted:
                    self.setCurrentItem(self.items[min(wanted)])
                for uid in wanted:
                    self.items[uid].setSelected(True)

    def place_at(self, item: QTreeWidgetItem, *, inside: bool) -> tuple[str | None, str | None]:
        """The side and the formation of what would be put in a row, or beside it."""
        goes_inside = inside and not isinstance(self.thing_of(item), Unit)
        holder = item if goes_inside else item.parent() or item
        top = holder
        while above := top.parent():
            top = above
        return self.thing_of(top).id or None, None if holder is top else self.thing_of(holder).id

    def dropEvent(self, event: QDropEvent) -> None:
        item, where = self.itemAt(event.position().toPoint()), self.dropIndicatorPosition()
        if item and self.selectedItems():
            side, under = self.place_at(item, inside=where == _Drop.OnItem)
            ahead = {_Drop.AboveItem: item, _Drop.BelowItem: self.itemBelow(item)}.get(where)
            before = ahead.data(0, _UID) if ahead and ahead.parent() is item.parent() else None
            command = Reassign(self._chosen(), side, under, before)
            QTimer.singleShot(0, self, lambda: self._document.apply(command))  # the drag must end before its rows go
        event.setDropAction(Qt.DropAction.CopyAction)  # or Qt would remove the rows itself
        event.accept()
        self.setState(QTreeWidget.State.NoState)
        self.viewport().update()

    def rows_edited_with(self, uid: int) -> set[int]:
        """The uids of the rows that change when a cell of this one does: the selected ones, if it is among them."""
        chosen = self._chosen() - {_NO_SIDE.uid}
        return (
            {each for each in chosen if self._document.view.may_edit(self._lines[each].thing)}
            if uid in chosen
            else {uid}
        )

    def commit(self, cell: TableCell, uids: Collection[int], read: Callable[[], Any]) -> None:
        """Give some rows what was entered in a cell. `read` returns that value, or raises ValueError."""
        assert cell.command
        try:
            value = read()
        except ValueError as error:
            self._document.notice.emit(str(error))
        else:
            self._document.apply(cell.command(uids, value))


def _parse(field: Typed, text: str) -> Any:
    return None if not text and field.blank is not None else field.value.parse(text)


class _Editors(QStyledItemDelegate):
    """Edits a cell with its field. One that is opened and left untouched changes nothing."""

    def __init__(self, tree: ForcesTree) -> None:
        super().__init__(tree)
        self._tree = tree

    def _cell(self, index: Index) -> TableCell:
        return self._tree.cell(_uid_at(index), index.column())

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        """Rows have room for an editor, and so has the column of kinds."""
        return super().sizeHint(option, index).expandedTo(QSize(110 if index.column() == 1 else 0, 24))

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        cell = self._cell(index)
        if cell.command is None:
            return cast(QWidget, None)
        field = cell.field()
        if isinstance(field, Typed):
            return QLineEdit(parent)

        def choose() -> None:
            combo.setProperty("chosen", True)
            self.commitData.emit(combo)
            self.closeEditor.emit(combo)

        combo = Combo()
        combo.setParent(parent)
        field.fill(combo)
        combo.activated.connect(choose)
        if not isinstance(field, OpenChoice):
            QTimer.singleShot(0, combo, combo.showPopup)
        return combo

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        text = self._cell(index).text
        if isinstance(editor, QComboBox):
            editor.setCurrentIndex(editor.findText(text))
        if entry := _entry_of(editor):
            entry.setText(text)
            entry.selectAll()

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        cell, entry = self._cell(index), _entry_of(editor)
        field = cell.field()
        read: Callable[[], Any]
        if isinstance(editor, QComboBox) and isinstance(field, Choice) and editor.property("chosen"):
            read = partial(getitem, [value for value, _text in field.options], editor.currentData())
        elif entry and entry.isModified():
            read = partial(
                _parse, field.typed if isinstance(field, OpenChoice) else cast(Typed, field), entry.text().strip()
            )
        else:
            return
        uids = self._tree.rows_edited_with(_uid_at(index))
        QTimer.singleShot(0, self, lambda: self._tree.commit(cell, uids, read))


def _uid_at(index: Index) -> int:
    return index.sibling(index.row(), 0).data(_UID)


def _entry_of(editor: QWidget) -> QLineEdit | None:
    return editor.lineEdit() if isinstance(editor, QComboBox) else cast(QLineEdit, editor)
