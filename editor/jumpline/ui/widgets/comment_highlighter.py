"""Showing which part of a text is a comment, and so will not be printed."""

from PySide6.QtCore import QRegularExpression
from PySide6.QtGui import QColor, QSyntaxHighlighter, QTextCharFormat

from jumpline.formats.markdown.comments import AUTOCORRECTED, COMMENT, OPENS

_COMMENT = QRegularExpression(COMMENT.pattern)  # Qt's, since it counts letters as the document does
_CARRIED = ("", OPENS, AUTOCORRECTED)  # the mark that is still open at the end of a block, by the block's state


class CommentHighlighter(QSyntaxHighlighter):
    """Sets comments in grey italics."""

    def highlightBlock(self, text: str) -> None:
        look = QTextCharFormat()
        look.setForeground(QColor("gray"))
        look.setFontItalic(True)
        carried = _CARRIED[max(self.previousBlockState(), 0)]
        self.setCurrentBlockState(0)
        comments = _COMMENT.globalMatch(carried + text)
        while comments.hasNext():
            comment = comments.next()
            start = max(comment.capturedStart() - len(carried), 0)
            self.setFormat(start, comment.capturedEnd() - len(carried) - start, look)
            if not comment.lastCapturedIndex():
                self.setCurrentBlockState(1 if comment.captured().startswith(OPENS) else 2)
