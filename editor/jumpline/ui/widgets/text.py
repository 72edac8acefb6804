"""Labels and message boxes. Qt takes anything that looks like HTML for HTML, so users' text goes through here."""

import html

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QMessageBox, QSizePolicy, QWidget

from jumpline.i18n import _
from jumpline.problems import InputError

_LINES_SHOWN = 8


def plain_label(text: str = "", *, wrap: bool = False, bold: bool = False, scale: float = 1.0) -> QLabel:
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
    return f"<qt>{html.escape(text)}</qt>" if text else ""


def menu_text(text: str) -> str:
    return " ".join(text.replace("&", "&&").split())


class ElidedLabel(QLabel):
    """One line that gives way, rather than widen the window."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        rect = self.contentsRect()
        with QPainter(self) as painter:
            painter.drawText(
                rect,
                self.alignment(),
                self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, rect.width()),
            )


def message_box(parent: QWidget, icon: QMessageBox.Icon, text: str) -> QMessageBox:
    box = QMessageBox(icon, "Jumpline", text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    return box


def run_box(box: QMessageBox) -> int:
    answer = box.exec()
    box.deleteLater()
    return answer


def show_error(parent: QWidget, headline: str, error: InputError) -> None:
    lines = [
        _("Line {line}: {message}").format(line=each.line, message=each.message) if each.line else each.message
        for each in error.problems
        if each.severity == "error"
    ]
    box = message_box(parent, QMessageBox.Icon.Warning, "\n\n".join([headline, "\n".join(lines[:_LINES_SHOWN])]))
    if len(lines) > _LINES_SHOWN:
        box.setDetailedText("\n".join(lines))
    run_box(box)


def confirmed(parent: QWidget, question: str, yes: str) -> bool:
    box = message_box(parent, QMessageBox.Icon.Question, question)
    agree = box.addButton(yes, QMessageBox.ButtonRole.AcceptRole)
    box.addButton(QMessageBox.StandardButton.Cancel)
    run_box(box)
    return box.clickedButton() is agree
