"""Labels and message boxes. Qt takes anything that looks like HTML for HTML, so users' text goes through here."""

import html

from PySide6.QtCore import QCollator, QCollatorSortKey, QLocale, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit, QMessageBox, QPlainTextEdit, QWidget

from jumpline.i18n import _, language
from jumpline.problems import InputError, Problem

_LINES_SHOWN = 8


def alphabetically(text: str) -> QCollatorSortKey:
    """A key that sorts words as a dictionary of the user's language does."""
    return QCollator(QLocale(language())).sortKey(text.casefold())


def plain_label(text: str = "", *, wrap: bool = False, bold: bool = False, scale: float = 1.0) -> QLabel:
    """A label that never takes its text for HTML."""
    label = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    if bold or scale != 1:
        font = label.font()
        font.setBold(bold)
        font.setPointSizeF(font.pointSizeF() * scale)
        label.setFont(font)
    if wrap:
        label.setMinimumWidth(1)  # or one long word would widen its panel
    return label


def tooltip(text: str) -> str:
    """Text escaped for a tooltip, which then also wraps. It keeps its line breaks."""
    lines = html.escape(text).replace("\n", "<br>")
    return f"<qt>{lines}</qt>" if text else ""


def menu_text(text: str) -> str:
    """Text escaped for a menu or a button: on one line, and with no "&" taken for a shortcut."""
    return " ".join(text.replace("&", "&&").split())


class SteadyLabel(QWidget):
    """Text that changes on every frame. A QLabel would have the whole window laid out again each time."""

    def __init__(self, lines: int = 1, *, bold: bool = False, right: bool = False) -> None:
        super().__init__()
        self._text = ""
        self._lines = lines
        self._flags = Qt.AlignmentFlag.AlignRight if right else Qt.AlignmentFlag.AlignLeft
        self.setFont(plain_label(bold=bold).font())
        self.setFixedHeight(self.fontMetrics().lineSpacing() * lines)

    def text(self) -> str:
        return self._text

    def setText(self, text: str) -> None:
        if text != self._text:
            self._text = text
            self.setAccessibleDescription(text)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        rect = self.contentsRect()
        text = self._text
        if self._lines == 1:
            text = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, rect.width())
        with QPainter(self) as painter:
            painter.drawText(rect, self._flags | Qt.TextFlag.TextWordWrap, text)


def message_box(parent: QWidget | None, icon: QMessageBox.Icon, text: str) -> QMessageBox:
    """A message box that never takes its text for HTML."""
    box = QMessageBox(icon, "Jumpline", text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    return box


def run_box(box: QMessageBox) -> int:
    """Show a box until it is answered, delete it, and return the answer."""
    answer = box.exec()
    box.deleteLater()
    return answer


def problem_text(problem: Problem) -> str:
    """A problem's message, after its line number if it has one."""
    if not problem.line:
        return problem.message
    return _("Line {line}: {message}").format(line=problem.line, message=problem.message)


def show_error(parent: QWidget | None, headline: str, error: InputError) -> None:
    """Show an error's first few problems in a box, with all of them under its details."""
    lines = [problem_text(each) for each in error.problems if each.severity == "error"]
    box = message_box(parent, QMessageBox.Icon.Warning, "\n\n".join([headline, "\n".join(lines[:_LINES_SHOWN])]))
    if len(lines) > _LINES_SHOWN:
        box.setDetailedText("\n".join(lines))
    run_box(box)


def ask_to_choose(parent: QWidget | None, question: str, *answers: str, risky: bool = False) -> int | None:
    """Ask a question, and return the index of the answer or None for Cancel.

    Enter presses Cancel if the answers are `risky`.
    """
    box = message_box(parent, QMessageBox.Icon.Question, question)
    role = QMessageBox.ButtonRole.ActionRole if len(answers) > 1 else QMessageBox.ButtonRole.AcceptRole
    buttons = [box.addButton(answer, role) for answer in answers]
    cancel = box.addButton(QMessageBox.StandardButton.Cancel)
    if risky:
        box.setDefaultButton(cancel)
    run_box(box)
    return next((index for index, button in enumerate(buttons) if button is box.clickedButton()), None)


def ask_to_confirm(parent: QWidget, question: str, yes: str, *, risky: bool = False) -> bool:
    """Ask a question that has one answer besides Cancel, and return whether that was given."""
    return ask_to_choose(parent, question, yes, risky=risky) is not None


def finish_typing() -> None:
    """Commit whatever is half typed.

    A field commits when it loses the focus, which a shortcut does not take from it.
    """
    field = QApplication.focusWidget()
    if isinstance(field, QLineEdit | QPlainTextEdit):
        field.clearFocus()
