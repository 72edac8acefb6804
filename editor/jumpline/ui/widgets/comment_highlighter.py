"""Showing which part of a text is a comment, and so will not be printed."""

from PySide6.QtCore import QRegularExpression
from PySide6.QtGui import QColor, QSyntaxHighlighter, QTextCharFormat

from jumpline.formats.markdown.comments import CLOSES, OPENS

_COMMENT = QRegularExpression(f"{OPENS}.*?({CLOSES}|$)", QRegularExpression.PatternOption.DotMatchesEverythingOption)
_CLOSED, _OPEN = 0, 1  # at the end of a block


class CommentHighlighter(QSyntaxHighlighter):
    """Sets comments in grey italics."""

    def highlightBlock(self, text: str) -> None:
        look = QTextCharFormat()
        look.setForeground(QColor("gray"))
        look.setFontItalic(True)
        carried = OPENS if self.previousBlockState() == _OPEN else ""
        self.setCurrentBlockState(_CLOSED)
        comments = _COMMENT.globalMatch(carried + text)
        while comments.hasNext():
            comment = comments.next()
            start = max(comment.capturedStart() - len(carried), 0)
            self.setFormat(start, comment.capturedEnd() - len(carried) - start, look)
            self.setCurrentBlockState(_CLOSED if comment.captured(1) else _OPEN)
