"""The grid that shows a table of units, and beside each row what it will become."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QTableWidget, QTableWidgetItem

from jumpline.editing.table_import import TableImport
from jumpline.formats.forces.tables import Line
from jumpline.formats.forces.words import FIELDS, MAP_FIELDS
from jumpline.i18n import _
from jumpline.model.measures import number

_PREVIEW_ROWS = 300  # and as many bad ones
_FAULT = QColor("#ffc9c2")
_ON_FAULT = QColor("#000000")


class TablePreview(QTableWidget):
    """Mending a cell, or unticking a row, calls `change` with the new reading of the table."""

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
        self.itemChanged.connect(self._take_change)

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
                        item.setForeground(_ON_FAULT)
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
            reading = reading.with_cell(row, reading.table.columns[item.column() - 1].index, item.text())
        else:
            reading = reading.answered(skipped_rows=set(reading.answers.skipped_rows) ^ {row})
        QTimer.singleShot(0, self, lambda: self._change(reading))  # which replaces the item that tells of its change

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
        for listed in outline.units:
            if unit := added and added.by_row.get(listed.rows[0].number):
                verdicts |= {row.number: _("The same unit") for row in listed.rows}
                verdicts[listed.rows[0].number] = f"{unit.kind_title}, {number(unit.men)}"
        return verdicts | dict.fromkeys(outline.headings, _("Heads those below"))

    def _make_items(self, row: Line, verdict: str | None) -> list[QTableWidgetItem]:
        """A row's verdict and then its cells, which are faint where they are left out or only repeat one above."""
        reading = self._reading
        faint = self.palette().brush(QPalette.ColorRole.PlaceholderText)
        first = QTableWidgetItem(verdict or _("Left out"))
        first.setFlags(Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable)
        is_unticked = row.number in reading.answers.skipped_rows
        if is_unticked or row.number in reading.outcome.outline.unit_row_numbers:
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
            items.append(item)
        return items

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


def _meaning_text(field: str | None) -> str:
    if field == "detail" or field in MAP_FIELDS:
        return _("(kept)")
    return f"→ {_(FIELDS[field])}" if field else _("(left out)")
