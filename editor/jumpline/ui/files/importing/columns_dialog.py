"""The preview of an order of battle, in which the author's words are given their meaning, and bad cells are mended."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QHBoxLayout, QPlainTextEdit, QVBoxLayout, QWidget

from jumpline.editing.table_import import Outcome, TableImport
from jumpline.i18n import _, ngettext
from jumpline.ui.files.importing.table_preview import TablePreview
from jumpline.ui.files.importing.table_questions import TableQuestions
from jumpline.ui.widgets.form import ScrollingForm, tick

_MOST_FAULTS_LISTED = 200


class ColumnsDialog(QDialog):
    """Shows how a table will be read. `reading` holds what the user has made of it."""

    def __init__(self, parent: QWidget, reading: TableImport) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Order of battle"))
        self.reading = reading
        self._asks_all = False
        self._questions = ScrollingForm()
        self._questions.setFixedWidth(330)
        self.preview = TablePreview(reading, self._show)
        self.report = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.report.setAccessibleName(_("Report"))
        self.report.setFixedHeight(self.fontMetrics().lineSpacing() * 7 + 12)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self._add = buttons.addButton(_("Add the units"), QDialogButtonBox.ButtonRole.AcceptRole)
        self._add_good = buttons.addButton(_("Add only the good rows"), QDialogButtonBox.ButtonRole.AcceptRole)
        self._add_good.setAutoDefault(False)  # Enter in a mended cell must not leave the other rows out
        for button in (self._add, self._add_good):
            # Taking the focus would end an edit, and so move or hide the button in the middle of its click.
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._add.clicked.connect(lambda: self._finish(skips_bad_rows=False))
        self._add_good.clicked.connect(lambda: self._finish(skips_bad_rows=True))
        self.preview.editing.connect(self._enable_adding)
        buttons.rejected.connect(self.reject)
        right = QVBoxLayout()
        right.addWidget(self.preview, 1)
        right.addWidget(self.report)
        top = QHBoxLayout()
        top.addWidget(self._questions)
        top.addLayout(right, 1)
        layout = QVBoxLayout(self)
        layout.addLayout(top, 1)
        layout.addWidget(buttons)
        self._add.setDefault(True)
        self.resize(1280, 660)
        self._show(reading)

    def _finish(self, *, skips_bad_rows: bool) -> None:
        """Take in any cell that is being edited, and close unless that leaves something to mend."""
        self._show(self.preview.finish_editing())
        if _has_units(self.reading.outcome) and (skips_bad_rows or not self.reading.outcome.problems):
            self.accept()

    def _enable_adding(self, is_editing: bool) -> None:
        outcome = self.reading.outcome
        self._add.setEnabled(is_editing or (_has_units(outcome) and not outcome.problems))

    def _ask_all(self, asks_all: bool) -> None:
        self._asks_all = asks_all
        self._show(self.reading)

    def _show(self, reading: TableImport) -> None:
        self.reading = reading
        outcome = reading.outcome
        self.report.setPlainText("\n".join(_report(outcome)))
        self._add.setText(_name_the_step(outcome))
        self._enable_adding(False)
        self._add_good.setVisible(bool(outcome.problems) and _has_units(outcome))
        questions = TableQuestions(reading, self._show, asks_all=self._asks_all).list_rows()
        self._questions.form.show_rows([*questions, tick(_("Ask about everything"), self._asks_all, self._ask_all)])
        self.preview.show_reading(reading)


def _has_units(outcome: Outcome) -> bool:
    return bool(outcome.added and (outcome.added.units or outcome.added.updated))


def _name_the_step(outcome: Outcome) -> str:
    if not (outcome.added and outcome.added.updated):
        return _("Add the units")
    return _("Add and update the units") if outcome.added.units else _("Update the units")


def _report(outcome: Outcome) -> list[str]:
    lines = []
    if outcome.added:
        count = len(outcome.added.units)
        if count or not outcome.added.updated:
            lines.append(ngettext("{count} unit is ready.", "{count} units are ready.", count).format(count=count))
        lines += outcome.added.warnings
    if count := len({each.line for each in outcome.problems if each.line}):
        text = ngettext("{count} row has a fault.", "{count} rows have a fault.", count).format(count=count)
        lines.append(f"{text} {_('Double-click a red cell to mend it, or untick its row. Your file is not changed.')}")
    row = _("Row {row}: {message}")
    for each in outcome.problems[:_MOST_FAULTS_LISTED]:
        lines.append(row.format(row=each.line, message=each.message) if each.line else each.message)
    return [*lines, *(outcome.added.notes if outcome.added else ())]
