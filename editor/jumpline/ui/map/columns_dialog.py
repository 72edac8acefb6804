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
_PREVIEW_ROWS = 300  # and every bad one
_FAULT, _ON_FAULT = QColor("#ffc9c2"), QColor("#000000")


class ColumnsDialog(QDialog):
    def __init__(self, parent: QWidget, view: View, sheets: Sheets) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Order of battle"))
        self._view, self._sheets, self._side, self._all = view, sheets, usual_side(view), False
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
        layout, top = QVBoxLayout(self), QHBoxLayout()
        top.addWidget(self._questions)
        top.addWidget(self.preview, 1)
        layout.addLayout(top, 1)
        layout.addWidget(self.report)
        layout.addWidget(buttons)
        self._add.setDefault(True)
        self.resize(1180, 620)
        self._open_sheet(only_sheet_of_units(sheets) or max(sheets, key=lambda name: len(sheets[name])))

    def _open_sheet(self, name: str, headed: bool | None = None) -> None:
        self._sheet, self._skipped, self._unreadable = name, set[int](), ""
        try:
            self._table = table_of(self._sheets[name], headed=headed, known=known_names(self._view))
        except InputError as error:
            self._table, self._unreadable = Table(None, (), (), False), str(error)
        self._fields, self._no_units = self._table.guesses, set[int]()  # totals and the like
        self._refresh()

    def _set(self, name: str, value: object) -> None:
        setattr(self, name, value)
        self._refresh()

    def _choose(self, index: int, field: str | None) -> None:
        """A meaning that only one column can have moves from the column that had it."""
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
        faults: set[tuple[int | None, str | None]] = set()
        try:
            if self._unreadable:
                raise InputError(self._unreadable)
            found = read_units(self._table, self._fields, self._skipped)
            self.added, self._no_units = (
                add_forces(self._view, found, self._side),
                {row.number for row in found.skipped},
            )
        except InputError as error:
            self.added, faults = None, {(each.line, each.key) for each in error.problems if each.line}
            row = _("Row {row}: {message}")
            lines = [row.format(row=p.line, message=p.message) if p.line else p.message for p in error.problems]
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
        table, rows = self._table, list[Row]()
        if len(self._sheets) > 1:
            rows.append(
                Row(
                    _("Sheet"),
                    Choice(tuple(zip(self._sheets, self._sheets, strict=True))),
                    self._sheet,
                    self._open_sheet,
                )
            )
        meanings = Choice((*((field, _(title)) for field, title in FIELDS.items()), (None, _("Leave it out"))))
        if asked := [column for column in table.columns if self._all or not column.clear]:
            rows.append(heading(_("What do these columns hold?")))
        for column in asked:
            cells = few((cell[:24] for row in table.rows if (cell := row.cell(column.index))), 4)
            choose = partial(self._choose, column.index)
            rows += [Row(column.title[:20], meanings, self._fields[column.index], choose), note(cells)]
        if "side" not in self._fields.values() and not self._view.view_of and self._view.sides:
            sides = Choice(tuple((side.id, side.title) for side in self._view.sides))
            rows.append(Row(_("The units join"), sides, self._side, partial(self._set, "_side")))
        if sum(column.clear and column.field != "detail" for column in table.columns) < 2:
            rows.append(
                tick(
                    _("The first row holds headings"), table.header is not None, partial(self._open_sheet, self._sheet)
                )
            )
        return [*rows, tick(_("Ask about every column"), self._all, partial(self._set, "_all"))]

    def _show_preview(self, faults: set[tuple[int | None, str | None]]) -> None:
        columns, preview, bad = self._table.columns, self.preview, {line for line, _key in faults}
        kept = bad | self._skipped | {row.number for row in self._shown}
        rows = self._shown = [row for n, row in enumerate(self._table.rows) if n < _PREVIEW_ROWS or row.number in kept]
        fields = [self._fields[column.index] for column in columns]
        preview.setRowCount(len(rows))
        preview.setColumnCount(len(columns) + 1)
        preview.setVerticalHeaderLabels([str(row.number) for row in rows])
        meanings = [
            _("(kept)") if field == "detail" else _(FIELDS[field]) if field else _("(left out)") for field in fields
        ]
        titles = (f"{column.title[:20]}\n{text}" for column, text in zip(columns, meanings, strict=True))
        preview.setHorizontalHeaderLabels([_("Take"), *titles])
        left_out = self._skipped | self._no_units
        faint, first = self.palette().brush(QPalette.ColorGroup.Disabled, QPalette.ColorRole.Text), None
        for down, row in enumerate(rows):
            items = [QTableWidgetItem(text) for text in ("", *(row.cell(column.index) for column in columns))]
            items[0].setFlags(items[0].flags() & ~Qt.ItemFlag.ItemIsEditable)
            items[0].setCheckState(Qt.CheckState.Unchecked if row.number in left_out else Qt.CheckState.Checked)
            for across, item in enumerate(items):
                if (row.number, str(columns[across - 1].index)) in faults if across else row.number in bad:
                    item.setBackground(_FAULT)
                    item.setForeground(_ON_FAULT)
                    first = first or item
                elif across and (fields[across - 1] is None or row.number in left_out):
                    item.setForeground(faint)
                preview.setItem(down, across, item)
        preview.resizeColumnsToContents()
        if first:
            preview.scrollToItem(first)
