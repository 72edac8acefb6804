"""Bringing in an order of battle, with a dialog only when something about the table has to be asked."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtGui import QPalette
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

from jumpline.editing.order_of_battle import AddedForces, add_forces, few, usual_side
from jumpline.formats.decoding import read_text
from jumpline.formats.force_words import FIELDS
from jumpline.formats.order_of_battle import Column, Table, read_table, read_units
from jumpline.i18n import _, ngettext
from jumpline.model.view import View
from jumpline.problems import InputError
from jumpline.progress import Cancelled
from jumpline.session.edit_commands import Add
from jumpline.ui.document import Document
from jumpline.ui.widgets import file_dialogs
from jumpline.ui.widgets.encoding_dialog import confirm_encoding
from jumpline.ui.widgets.fields import Choice
from jumpline.ui.widgets.form import Row, ScrollingForm, heading, note, tick
from jumpline.ui.widgets.text import show_error, with_its_line

TABLES = (".csv", ".tsv", ".txt")
_WORKBOOKS = (".xlsx", ".xls", ".ods", ".numbers")
_PREVIEW_ROWS = 300


def open_order_of_battle(parent: QWidget, document: Document, path: Path | None = None) -> None:
    paths = [path] if path else file_dialogs.ask_to_open(parent, _("Open an order of battle"), _("Tables"), TABLES)
    for each in paths:
        try:
            if each.suffix.lower() in _WORKBOOKS:
                raise InputError(_("Save the sheet as CSV first, or copy its cells and paste them here."))
            decoded = read_text(each)
            if decoded.guessed and decoded.encoding:
                decoded = read_text(each, confirm_encoding(parent, each, decoded.encoding))
            table = read_table(decoded.text)
        except Cancelled:
            pass
        except InputError as error:
            show_error(parent, _("“{name}” cannot be opened.").format(name=each.name), error)
        else:
            _bring_in(parent, document, decoded.text, table, [*map(with_its_line, decoded.warnings)])


def paste_order_of_battle(parent: QWidget, document: Document, text: str) -> bool:
    """False, having said nothing, if the text is not a table."""
    try:
        table = read_table(text)
    except InputError as error:
        if "\t" not in text.strip():
            return False
        show_error(parent, _("The table cannot be pasted."), error)  # tabs come from a spreadsheet
        return True
    if table.convincing:
        _bring_in(parent, document, text, table)
    return table.convincing


def _bring_in(parent: QWidget, document: Document, text: str, table: Table, warnings: Sequence[str] = ()) -> None:
    try:
        result = add_forces(document.view, read_units(table, table.guesses)) if table.clear else None
    except InputError:
        result = None  # the dialog lists the faults beside the table
    if result is None:
        dialog = ColumnsDialog(parent, document.view, text, table)
        result = dialog.added if dialog.exec() == QDialog.DialogCode.Accepted else None
        dialog.deleteLater()
    if result and document.apply(Add(result.things, called=_("Add an order of battle"))):
        count = len(result.units)
        added = ngettext("Added {count} unit.", "Added {count} units.", count).format(count=count)
        document.notice.emit(" ".join([added, *warnings, *result.notes]))


class ColumnsDialog(QDialog):
    def __init__(self, parent: QWidget, view: View, text: str, table: Table) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Order of battle"))
        self._view, self._text, self._table, self._fields = view, text, table, table.guesses
        self._side, self._all = usual_side(view), False
        self._ask_about_headings = sum(column.clear for column in table.columns) < 2
        self.added: AddedForces | None = None
        self._questions = ScrollingForm()
        self._questions.setFixedWidth(300)
        self.preview = QTableWidget()
        self.preview.setWordWrap(False)
        self.preview.setAccessibleName(_("Preview"))
        self.preview.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.preview.setTabKeyNavigation(False)
        self.preview.horizontalHeader().setMaximumSectionSize(240)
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
        self.resize(1000, 580)
        self._refresh()

    def _set(self, name: str, value: object) -> None:
        setattr(self, name, value)
        self._refresh()

    def _choose(self, index: int, field: str | None) -> None:
        """A meaning moves from the column that had it."""
        self._set("_fields", {n: None if old == field else old for n, old in self._fields.items()} | {index: field})

    def _set_headed(self, headed: bool) -> None:
        try:
            self._table = read_table(self._text, headed=headed)
        except InputError as error:
            self.report.setPlainText(str(error))
        else:
            self._set("_fields", self._table.guesses)

    def _refresh(self) -> None:
        try:
            self.added = add_forces(self._view, read_units(self._table, self._fields), self._side)
        except InputError as error:
            self.added = None
            row = _("Row {row}: {message}")
            lines = [row.format(row=p.line, message=p.message) if p.line else p.message for p in error.problems]
            if error.problems[0].line:
                lines.insert(0, _("Mend these rows in the table and bring it in again, or leave their column out."))
        else:
            count = len(self.added.units)
            ready = ngettext("{count} unit is ready.", "{count} units are ready.", count)
            lines = [ready.format(count=count), *self.added.notes]
        self.report.setPlainText("\n".join(lines))
        self._add.setEnabled(self.added is not None)
        self._questions.form.show_rows(self._rows())
        self._show_preview()

    def _rows(self) -> list[Row]:
        table, rows = self._table, list[Row]()
        meanings = Choice(((None, _("Leave it out")), *((field, _(title)) for field, title in FIELDS.items())))
        if asked := [column for column in table.columns if self._all or not column.clear]:
            rows.append(heading(_("What do these columns hold?")))
        for column in asked:
            cells = few((cell[:24] for row in table.rows if (cell := row.cell(column.index))), 4)
            choose = partial(self._choose, column.index)
            rows += [Row(_title(column), meanings, self._fields[column.index], choose), note(cells)]
        if "side" not in self._fields.values() and not self._view.view_of and self._view.sides:
            sides = Choice(tuple((side.id, side.title) for side in self._view.sides))
            rows.append(Row(_("The units join"), sides, self._side, partial(self._set, "_side")))
        if self._ask_about_headings:
            rows.append(tick(_("The first row holds headings"), table.header is not None, self._set_headed))
        return [*rows, tick(_("Ask about every column"), self._all, partial(self._set, "_all"))]

    def _show_preview(self) -> None:
        rows, columns, preview = self._table.rows[:_PREVIEW_ROWS], self._table.columns, self.preview
        fields = [self._fields[column.index] for column in columns]
        preview.setRowCount(len(rows))
        preview.setColumnCount(len(columns))
        preview.setVerticalHeaderLabels([str(row.number) for row in rows])
        meanings = [_(FIELDS[field]) if field else _("(left out)") for field in fields]
        preview.setHorizontalHeaderLabels([f"{_title(c)}\n{text}" for c, text in zip(columns, meanings, strict=True)])
        faint = self.palette().brush(QPalette.ColorGroup.Disabled, QPalette.ColorRole.Text)
        for across, column in enumerate(columns):
            for down, row in enumerate(rows):
                item = QTableWidgetItem(row.cell(column.index))
                if fields[across] is None:
                    item.setForeground(faint)
                preview.setItem(down, across, item)
        preview.resizeColumnsToContents()


def _title(column: Column) -> str:
    return column.heading[:20] or _("Column {n}").format(n=column.index + 1)
