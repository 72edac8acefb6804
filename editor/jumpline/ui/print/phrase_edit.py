"""A line in which a phrase is typed over. Each of its live names and figures is one shaded piece."""

import math
from collections.abc import Iterable, Iterator, Mapping

from PySide6.QtCore import QEvent, QMimeData, QRectF, QSignalBlocker, Qt, QUrl, Signal
from PySide6.QtGui import (
    QImage,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextImageFormat,
)
from PySide6.QtWidgets import QTextEdit

from jumpline.model.wording import Placeholder, join_text, split_text
from jumpline.ui.widgets.text import tooltip

_OURS = "application/x-jumpline-phrase"
_WIDEST, _PADDING = 260, 3  # pixels, of a piece
_DIALOGS_KEYS = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)


class PhraseEdit(QTextEdit):
    edited = Signal(str)  # with its placeholders

    def __init__(self, values: Mapping[str, str], *, bold: bool) -> None:
        """`values` has what each placeholder stands for where the phrase is first printed."""
        super().__init__()
        self.values = values
        font = self.font()
        font.setBold(bold)
        self.setFont(font)
        self.setAcceptRichText(False)
        self.setUndoRedoEnabled(False)  # each change is the scenario's
        self.setTabChangesFocus(True)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(3)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self.textChanged.connect(lambda: self.edited.emit(self.text))
        self._fit()

    @property
    def text(self) -> str:
        return join_text(self._parts(0, self.document().characterCount() - 1)).strip()

    def printed(self, text: str) -> str:
        """Return a text with this phrase's placeholders filled."""
        parts = split_text(text, self.values)
        return "".join(self.values[part.name] if isinstance(part, Placeholder) else part for part in parts)

    def show_text(self, text: str) -> None:
        if text != self.text:  # or the cursor would jump, and a space just typed be lost
            with QSignalBlocker(self):
                self.clear()
                self._insert(split_text(text, self.values))

    def insert_placeholder(self, name: str) -> None:
        self._insert([Placeholder(name)])
        self.setFocus()

    def _fit(self) -> None:
        least = self.fontMetrics().height() + 2 * self.document().documentMargin()
        self.setFixedHeight(math.ceil(max(self.document().size().height(), least)) + 2 * self.frameWidth())

    def _parts(self, start: int, end: int) -> Iterator[str | Placeholder]:
        cursor = QTextCursor(self.document())
        cursor.setPosition(start)
        while cursor.position() < end:
            cursor.movePosition(QTextCursor.MoveOperation.NextCharacter, QTextCursor.MoveMode.KeepAnchor)
            style = cursor.charFormat()
            yield Placeholder(style.toImageFormat().name()) if style.isImageFormat() else cursor.selectedText()
            cursor.clearSelection()

    def _insert(self, parts: Iterable[str | Placeholder]) -> None:
        cursor = self.textCursor()
        cursor.beginEditBlock()
        cursor.removeSelectedText()
        for part in parts:
            if isinstance(part, Placeholder):
                cursor.insertImage(self._piece(part.name))
            else:
                cursor.insertText(part, QTextCharFormat())
        cursor.endEditBlock()
        self.setTextCursor(cursor)

    def _piece(self, name: str) -> QTextImageFormat:
        """A picture of what a placeholder stands for, so that it is moved and deleted whole."""
        metrics, ratio = self.fontMetrics(), self.devicePixelRatioF()
        words = metrics.elidedText(self.values[name], Qt.TextElideMode.ElideRight, _WIDEST)
        box = QRectF(0, 0, metrics.horizontalAdvance(words) + 2 * _PADDING, metrics.height())
        image = QImage((box.size() * ratio).toSize(), QImage.Format.Format_ARGB32_Premultiplied)
        image.setDevicePixelRatio(ratio)
        shade = self.palette().highlight().color()
        shade.setAlpha(56)
        image.fill(shade)
        with QPainter(image) as painter:
            painter.setFont(self.font())
            painter.setPen(self.palette().text().color())
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, words)
        self.document().addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), image)
        piece = QTextImageFormat()
        piece.setName(name)
        piece.setWidth(box.width())
        piece.setHeight(box.height())
        piece.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignBaseline)
        piece.setToolTip(tooltip(self.values[name]))
        return piece

    def createMimeDataFromSelection(self) -> QMimeData:
        cursor = self.textCursor()
        text = join_text(self._parts(cursor.selectionStart(), cursor.selectionEnd()))
        data = QMimeData()
        data.setText(self.printed(text))
        data.setData(_OURS, text.encode())
        return data

    def insertFromMimeData(self, source: QMimeData) -> None:
        text = bytes(source.data(_OURS).data()).decode(errors="replace")
        is_for_here = text and self.printed(text) == source.text()  # another phrase's pieces come as their words
        self._insert(split_text(text, self.values) if is_for_here else [" ".join(source.text().splitlines())])

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            return not any(map(event.matches, _DIALOGS_KEYS)) and super().event(event)
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.focusNextChild()
        else:
            super().keyPressEvent(event)
