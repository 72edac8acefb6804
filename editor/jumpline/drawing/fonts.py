"""The bundled fonts, so that a map is lettered the same on every machine."""

from functools import cache, lru_cache
from typing import Literal, TypeAlias

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontDatabase, QFontMetricsF, QRawFont, QTextLayout, QTextOption

from jumpline.assets import shipped

Face: TypeAlias = Literal["sans", "bold", "serif", "italic", "title", "bold_italic"]

SANS, SERIF = "Source Sans 3", "Source Serif 4"
EM = 100  # text is laid out at this pixel size and scaled, so that it measures the same on every device
LEADING = 1.15  # from line to line on a map, in heights of the type


@cache
def load_fonts() -> None:
    for path in sorted(shipped("resources", "fonts").glob("*.ttf")):
        QFontDatabase.addApplicationFont(str(path))


@cache
def font(face: Face) -> QFont:
    load_fonts()
    found = QFont(SANS if face in ("sans", "bold") else SERIF)
    found.setPixelSize(EM)
    found.setBold(face in ("bold", "title", "bold_italic"))
    found.setItalic(face.endswith("italic"))
    found.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    found.setFeature(QFont.Tag("liga"), 0)  # a ligature would not be found by a search in a PDF
    return found


@lru_cache(8192)
def font_for(text: str, face: Face) -> QFont:
    """The font for a text.

    A script that our fonts lack is set upright, since the system's italics may lack it too and show boxes.
    """
    if face == "italic" and not text.isascii():
        ours = QRawFont.fromFont(font(face))
        if not all(ours.supportsCharacter(ord(each)) for each in text if each.isalpha()):
            return font("serif")
    return font(face)


@lru_cache(8192)
def _advance(text: str, face: Face) -> float:
    return QFontMetricsF(font_for(text, face)).horizontalAdvance(text)


def text_width(text: str, size: float, face: Face = "sans") -> float:
    return _advance(text, face) * size / EM


def elide_text(text: str, width: float, size: float, face: Face = "sans") -> str:
    """The text, cut short with an ellipsis if it is wider than `width`."""
    if text_width(text, size, face) <= width:
        return text
    return QFontMetricsF(font_for(text, face)).elidedText(text, Qt.TextElideMode.ElideRight, width * EM / size) or "…"


def wrap_text(text: str, width: float, size: float, face: Face) -> list[str]:
    """Lines of at most `width`, broken where the script allows. A word that is longer than a line is broken too."""
    text = " ".join(text.split())
    layout, option = QTextLayout(text, font_for(text, face)), QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setUseDesignMetrics(True)
    layout.setTextOption(option)
    units = text.encode("utf-16-le")  # Qt counts in UTF-16
    lines = []
    layout.beginLayout()
    while text and (line := layout.createLine()).isValid():
        line.setLineWidth(width * EM / size)
        start, end = line.textStart(), line.textStart() + line.textLength()
        lines.append(units[2 * start : 2 * end].decode("utf-16-le").strip())
    layout.endLayout()
    return lines
