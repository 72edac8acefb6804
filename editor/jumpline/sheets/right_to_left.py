"""Placing the words of a line that runs, wholly or in part, from right to left."""

import re
from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextLayout, QTextOption

from jumpline.drawing.fonts import Face, font, text_width

_MIRRORED = str.maketrans("()[]{}<>«»", ")(][}{><»«")


def in_reading_order(
    parts: Sequence[tuple[str, Face]], size: float, *, is_reversed: bool
) -> list[tuple[str, Face, float]]:
    """Return a line's words and spaces from left to right, each with its face and its distance from the left."""
    layout, option = QTextLayout("".join(text for text, _face in parts), font("serif")), QTextOption()
    option.setTextDirection(Qt.LayoutDirection.RightToLeft if is_reversed else Qt.LayoutDirection.LeftToRight)
    layout.setTextOption(option)
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    words = []
    start = 0
    for text, face in parts:
        for word in re.findall(r" +|[^ ]+", text):
            length = len(word.encode("utf-16-le")) // 2  # Qt counts in UTF-16
            runs = layout.glyphRuns(start, length)
            start += length
            if runs and runs[0].isRightToLeft() and not any(map(str.isalnum, word)):
                word = word[::-1].translate(_MIRRORED)  # drawn alone, punctuation would run from the left
            words.append((min((at.x() for run in runs for at in run.positions()), default=0), word, face))
    placed = []
    x = 0.0
    for _left, word, face in sorted(words, key=lambda each: each[0]):
        placed.append((word, face, x))
        x += text_width(word, size, face)
    return placed
