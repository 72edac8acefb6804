"""The preview of an order of battle, in which columns are given their meaning, and bad cells are mended."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QHBoxLayout,
    QPlainTextEdit,
    QTableWidget,
    QTableWidgetItem,
    QVBoxLayout,
    QWidget,
)

from jumpline.editing.order_of_battle import AddedForces, add_forces, known_names, usual_side
from jumpline.formats.forces.columns import Table, only_sheet_of_units, table_of
from jumpline.formats.forces.reading import read_units
from jumpline.formats.forces.tables import Line
from jumpline.formats.forces.words import FIELDS, REPEATABLE
from jumpline.i18n import _, few, ngettext
from jumpline.model.view import View
from jumpline.problems import InputError
from jumpline.ui.widgets.fields import Choice
from jumpline.ui.widgets.form import Row, ScrollingForm, heading, note, tick

Sheets = Mapping[str, Sequence[Line]]
_Faults = set[tuple[int | None, str | None]]  # each a row's number, and its column's index as text
_PREVIEW_ROWS = 300  # and every bad one
_FAULT = QColor("#ffc9c2")
_ON_FAULT = QColor("#000000")


class ColumnsDialog(QDialog):
    """Shows how a table will be read. `added` is the result, or None while some cell is bad."""

    def __init__(self, parent: QWidget, view: View, sheets: Sheets) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Order of battle"))
        self._view = view
        self._sheets = sheets
        self._side = usual_side(view)
        self._ask_all = False
        self._shown: list[Line] = []
        self.added: AddedForces | None = None
        self._questions = ScrollingForm()
        self._questions.setFixedWidth(320)
        self.preview = QTableWidget()
        self.preview.setWordWrap(False)
        self.preview.setAccessibleName(_("Preview"))
        self.preview.setTabKeyNavigation(False)
        self.preview.horizontalHeader().setMaximumSectionSize(240)
        self.preview.itemChanged.connect(self._take_change)
        self.report = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.report.setAccessibleName(_("Report"))
        self.report.setFixedHeight(self.fontMetrics().lineSpacing() * 6 + 12)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self._add = buttons.addButton(_("Add the units"), QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        top = QHBoxLayout()
        top.addWidget(self._questions)
        top.addWidget(self.preview, 1)
        layout.addLayout(top, 1)
        layout.addWidget(self.report)
        layout.addWidget(buttons)
        self._add.setDefault(True)
        self.resize(1180, 620)
        self._open_sheet(only_sheet_of_units(sheets) or max(sheets, key=lambda name: len(sheets[name])))

    def _open_sheet(self, name: str, headed: bool | None = None) -> None:
        self._sheet = name
        self._skipped: set[int] = set()  # the rows that the user has unticked
        self._unreadable = ""
        try:
            self._table = table_of(self._sheets[name], headed=headed, known=known_names(self._view))
        except InputError as error:
            self._table = Table(None, (), (), False)
            self._unreadable = str(error)
        self._fields = self._table.guesses
        self._no_units: set[int] = set()  # the rows of totals and the like
        self._refresh()

    def _set(self, name: str, value: object) -> None:
        setattr(self, name, value)
        self._refresh()

    def _choose(self, index: int, field: str | None) -> None:
        """Give a column a meaning. One that only one column can have moves from the column that had it."""
        moves = field is not None and field not in REPEATABLE
        others = {n: "detail" if moves and old == field else old for n, old in self._fields.items()}
        self._set("_fields", others | {index: field})

    def _take_change(self, item: QTableWidgetItem) -> None:
        number = self._shown[item.row()].number
        if item.column():
            self._table = self._table.with_cell(number, self._table.columns[item.column() - 1].index, item.text())
        else:
            self._skipped ^= {number}
        QTimer.singleShot(0, self, self._refresh)  # which replaces the item that is telling of its change

    def _refresh(self) -> None:
        faults: _Faults = set()
        try:
            if self._unreadable:
                raise InputError(self._unreadable)
            found = read_units(self._table, self._fields, self._skipped)
            self.added = add_forces(self._view, found, self._side)
            self._no_units = {row.number for row in found.skipped}
        except InputError as error:
            self.added = None
            faults = {(each.line, each.key) for each in error.problems if each.line}
            row = _("Row {row}: {message}")
            lines = [
                row.format(row=each.line, message=each.message) if each.line else each.message
                for each in error.problems
            ]
            if faults:
                lines.insert(0, _("Double-click a red cell to mend it, or untick its row. Your file is not changed."))
        else:
            count = len(self.added.units)
            ready = ngettext("{count} unit is ready.", "{count} units are ready.", count)
            lines = [ready.format(count=count), *self.added.notes]
        self.report.setPlainText("\n".join(lines))
        self._add.setEnabled(self.added is not None)
        self._questions.form.show_rows(self._rows())
        with QSignalBlocker(self.preview):
            self._show_preview(faults)

    def _rows(self) -> list[Row]:
        table = self._table
        rows = []
        if len(self._sheets) > 1:
            sheets = Choice(tuple((name, name) for name in self._sheets))
            rows.append(Row(_("Sheet"), sheets, self._sheet, self._open_sheet))
        rows += self._column_rows()
        if "side" not in self._fields.values() and not self._view.view_of and self._view.sides:
            sides = Choice(tuple((side.id, side.title) for side in self._view.sides))
            rows.append(Row(_("The units join"), sides, self._side, partial(self._set, "_side")))
        recognised = [column for column in table.columns if column.clear and column.field != "detail"]
        if len(recognised) < 2:
            read_again = partial(self._open_sheet, self._sheet)
            rows.append(tick(_("The first row holds headings"), table.header is not None, read_again))
        return [*rows, tick(_("Ask about every column"), self._ask_all, partial(self._set, "_ask_all"))]

    def _column_rows(self) -> list[Row]:
        """A question for each column whose meaning is in doubt, with a few of its cells."""
        asked = [column for column in self._table.columns if self._ask_all or not column.clear]
        if not asked:
            return []
        meanings = Choice((*((field, _(title)) for field, title in FIELDS.items()), (None, _("Leave it out"))))
        rows = [heading(_("What do these columns hold?"))]
        for column in asked:
            cells = (row.cell(column.index) for row in self._table.rows)
            sample = few((cell[:24] for cell in cells if cell), 4)
            choose = partial(self._choose, column.index)
            rows += [Row(column.title[:20], meanings, self._fields[column.index], choose), note(sample)]
        return rows

    def _show_preview(self, faults: _Faults) -> None:
        bad = {line for line, _key in faults}
        kept = bad | self._skipped | {row.number for row in self._shown}
        self._shown = [row for n, row in enumerate(self._table.rows) if n < _PREVIEW_ROWS or row.number in kept]
        self._show_headers()
        first_fault = None
        for down, row in enumerate(self._shown):
            for across, item in enumerate(self._items_of(row)):
                if across == 0:
                    is_fault = row.number in bad
                else:
                    is_fault = (row.number, str(self._table.columns[across - 1].index)) in faults
                if is_fault:
                    item.setBackground(_FAULT)
                    item.setForeground(_ON_FAULT)
                    first_fault = first_fault or item
                self.preview.setItem(down, across, item)
        self.preview.resizeColumnsToContents()
        if first_fault:
            self.preview.scrollToItem(first_fault)

    def _show_headers(self) -> None:
        titles = [f"{each.title[:20]}\n{_meaning_text(self._fields[each.index])}" for each in self._table.columns]
        self.preview.setRowCount(len(self._shown))
        self.preview.setColumnCount(len(titles) + 1)
        self.preview.setVerticalHeaderLabels([str(row.number) for row in self._shown])
        self.preview.setHorizontalHeaderLabels([_("Take"), *titles])

    def _items_of(self, row: Line) -> list[QTableWidgetItem]:
        """A row's tick box and then its cells, which are faint where they will be left out."""
        left_out = row.number in self._skipped or row.number in self._no_units
        faint = self.palette().brush(QPalette.ColorGroup.Disabled, QPalette.ColorRole.Text)
        box = QTableWidgetItem("")
        box.setFlags(box.flags() & ~Qt.ItemFlag.ItemIsEditable)
        box.setCheckState(Qt.CheckState.Unchecked if left_out else Qt.CheckState.Checked)
        items = [box]
        for column in self._table.columns:
            item = QTableWidgetItem(row.cell(column.index))
            if left_out or self._fields[column.index] is None:
                item.setForeground(faint)
            items.append(item)
        return items


def _meaning_text(field: str | None) -> str:
    if field == "detail":
        return _("(kept)")
    return _(FIELDS[field]) if field else _("(left out)")
