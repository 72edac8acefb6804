"""The grid that shows a table of units, and beside each row what it will become."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QCursor, QPalette
from PySide6.QtWidgets import QAbstractItemDelegate, QMenu, QStyledItemDelegate, QTableWidget, QTableWidgetItem, QWidget

from jumpline.editing.order_of_battle import describe_strength
from jumpline.editing.table_import import TableImport
from jumpline.formats.forces.tables import Line
from jumpline.formats.forces.words import FIELDS, MAP_FIELDS
from jumpline.i18n import _
from jumpline.ui.files.importing.table_questions import list_meanings
from jumpline.ui.widgets.text import tooltip

_PREVIEW_ROWS = 300  # and as many bad ones
_FAULT = QColor("#ffc9c2")
_MADE_UP = QColor("#ffeeb0")
_ON_MARK = QColor("#000000")


class TablePreview(QTableWidget):
    """Mending a cell, unticking a row or giving a heading its meaning calls `change` with the new reading."""

    editing = Signal(bool)  # a cell has been opened for typing, or closed

    def __init__(self, reading: TableImport, change: Callable[[TableImport], None]) -> None:
        super().__init__()
        self._reading = reading
        self._change = change
        self._shown: list[Line] = []
        self.setWordWrap(False)
        self.setAccessibleName(_("Preview"))
        self.setTabKeyNavigation(False)
        self.horizontalHeader().setMaximumSectionSize(200)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().lineSpacing() + 6)
        self.setItemDelegate(_CellEditors(self))
        self.itemChanged.connect(self._take_change)
        self.horizontalHeader().sectionClicked.connect(self._offer_meanings)
        self.horizontalHeader().setToolTip(_("Click a heading to say what its column holds."))

    def finish_editing(self) -> TableImport:
        """Take in the cell that is being typed in, if any, and return the reading."""
        if editor := self.indexWidget(self.currentIndex()):
            self.commitData(editor)
            self.closeEditor(editor, QAbstractItemDelegate.EndEditHint.NoHint)
        return self._reading

    def show_reading(self, reading: TableImport) -> None:
        seen = {row.number for row in self._shown} if reading.sheet == self._reading.sheet else set()
        self._reading = reading
        faults = {(each.line, each.key) for each in reading.outcome.problems if each.line}
        bad = {line for line, _key in faults}
        titles = {each.row: each.role for each in reading.outcome.outline.titles if each.role in ("side", "formation")}
        rows = [row for row in reading.table.above if row.number in titles]
        rows += [row for row in reading.table.rows if not row.is_hidden]
        kept = seen.union(sorted(bad)[:_PREVIEW_ROWS])
        self._shown = [row for n, row in enumerate(rows) if n < _PREVIEW_ROWS or row.number in kept]
        verdicts = self._list_verdicts() | dict.fromkeys(bad, _("Has a fault"))
        keys = [None, *(str(column.index) for column in reading.table.columns)]
        with QSignalBlocker(self):
            self._show_headers()
            self.clearSpans()
            for down, row in enumerate(self._shown):
                items = self._make_items(row, verdicts.get(row.number))
                for across, (key, item) in enumerate(zip(keys, items, strict=True)):
                    if (row.number, key) in faults or (key is None and row.number in bad):
                        item.setBackground(_FAULT)
                        item.setForeground(_ON_MARK)
                    self.setItem(down, across, item)
                if row.number in titles:
                    self._show_as_title(down, items)
            self.resizeColumnsToContents()
        first_bad = next((down for down, row in enumerate(self._shown) if row.number in bad), None)
        if first_bad is not None:
            self.scrollTo(self.model().index(first_bad, 0))

    def _take_change(self, item: QTableWidgetItem) -> None:
        reading, row = self._reading, self._shown[item.row()].number
        if item.column():
            self._reading = reading.with_cell(row, reading.table.columns[item.column() - 1].index, item.text())
        else:
            self._reading = reading.with_row_toggled(row)
        QTimer.singleShot(0, self, lambda: self._change(self._reading))  # which replaces the item that tells of it

    def _offer_meanings(self, section: int) -> None:
        if not section:
            return
        index = self._reading.table.columns[section - 1].index
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for field, title in list_meanings():
            action = menu.addAction(title, partial(self._give_meaning, index, field))
            action.setCheckable(True)
            action.setChecked(field == self._reading.fields[index])
        menu.popup(QCursor.pos())

    def _give_meaning(self, index: int, field: str | None) -> None:
        self._change(self._reading.with_meaning(index, field))

    def _show_headers(self) -> None:
        fields = self._reading.fields
        titles = [f"{each.title[:20]}\n{_meaning_text(fields[each.index])}" for each in self._reading.table.columns]
        self.setRowCount(len(self._shown))
        self.setColumnCount(len(titles) + 1)
        self.setVerticalHeaderLabels([str(row.number) for row in self._shown])
        self.setHorizontalHeaderLabels([_("Becomes"), *titles])

    def _list_verdicts(self) -> dict[int | None, str]:
        """What each row becomes, by its number. Those that are left out have nothing."""
        outline, added = self._reading.outcome.outline, self._reading.outcome.added
        roles = {"side": _("A side"), "formation": _("A formation")}
        verdicts: dict[int | None, str] = {each.row: roles[each.role] for each in outline.titles if each.role in roles}
        verdicts |= {row: _("Within {name}").format(name=name) for row, name in outline.within.items()}
        for listed in outline.units:
            if unit := added and added.by_row.get(listed.rows[0].number):
                verdicts |= {row.number: _("The same unit") for row in listed.rows}
                verdicts[listed.rows[0].number] = ", ".join(filter(None, (unit.kind_title, describe_strength(unit))))
            elif added and listed.rows[0].number in added.updated:
                verdicts |= {row.number: _("The same unit") for row in listed.rows}
                verdicts[listed.rows[0].number] = _("Differs: will be updated")
        return verdicts | dict.fromkeys(outline.headings, _("Heads those below"))

    def _make_items(self, row: Line, verdict: str | None) -> list[QTableWidgetItem]:
        """A row's verdict and then its cells, which are faint where they are left out or only repeat one above."""
        reading = self._reading
        faint = self.palette().brush(QPalette.ColorRole.PlaceholderText)
        first = QTableWidgetItem(verdict or self._say_why_unused(row.number))
        first.setToolTip(tooltip(first.text()))
        first.setFlags(Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable)
        is_unticked = row.number in reading.unticked_rows
        if is_unticked or (verdict and row.number in reading.outcome.outline.unit_row_numbers):
            first.setFlags(first.flags() | Qt.ItemFlag.ItemIsUserCheckable)
            first.setCheckState(Qt.CheckState.Unchecked if is_unticked else Qt.CheckState.Checked)
        if not verdict:
            first.setForeground(faint)
        items = [first]
        for column in reading.table.columns:
            repeated = reading.outcome.outline.repeated.get((row.number, column.index))
            item = QTableWidgetItem(repeated or row.cell(column.index))
            if repeated or not verdict or reading.fields[column.index] is None:
                item.setForeground(faint)
            if made_up := reading.made_up_cells.get((row.number, column.index)):
                item.setBackground(_MADE_UP)
                item.setForeground(_ON_MARK)
                item.setToolTip(tooltip(_("Nothing is given here, so the unit gets: {value}").format(value=made_up)))
            items.append(item)
        return items

    def _say_why_unused(self, row: int) -> str:
        added = self._reading.outcome.added
        if added and row in added.rows_declined:
            return _("Differs: stays as it is")
        return _("Already there") if row in self._reading.rows_already_there else _("Left out")

    def _show_as_title(self, down: int, items: list[QTableWidgetItem]) -> None:
        """Write a row's one cell in bold across the whole table."""
        for item in items[1:]:
            item.setText("")
            item.setFlags(Qt.ItemFlag.ItemIsEnabled)
        bold = self.font()
        bold.setBold(True)
        items[1].setFont(bold)
        items[1].setText(self._shown[down].filled[0])
        if len(items) > 2:
            self.setSpan(down, 1, 1, len(items) - 1)


class _CellEditors(QStyledItemDelegate):
    """Tells the preview when a cell is opened for typing, for which Qt has no signal."""

    def __init__(self, preview: TablePreview) -> None:
        super().__init__(preview)
        self._editing = preview.editing
        self.closeEditor.connect(lambda: self._editing.emit(False))

    def createEditor(self, parent: QWidget, option: Any, index: Any) -> QWidget:
        self._editing.emit(True)
        return super().createEditor(parent, option, index)


def _meaning_text(field: str | None) -> str:
    if field == "detail" or field in MAP_FIELDS:
        return _("(kept)")
    return f"→ {_(FIELDS[field])}" if field else _("(left out)")
