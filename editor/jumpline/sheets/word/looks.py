"""How each kind of paragraph looks in a theme, and how much room its text takes."""

import math
from functools import cache, lru_cache
from typing import NamedTuple

from PySide6.QtGui import QFont, QFontMetricsF

from jumpline.drawing.colours import Colour
from jumpline.drawing.fonts import EM, SANS, font
from jumpline.sheets.themes import Theme
from jumpline.sheets.typeset.pictures import POINT

COVER_TITLE = 1.45  # times the size of a title
_LEADING, _CLOSE_LEADING = 1.3, 1.2  # ems
_CLOSEST = 0.88  # of a font's own leading, below which Word cuts off the tops of letters
_LOST_AT_A_BREAK = 1.4  # ems, at the end of the average line
_SAMPLE = "Second Battalion, Infantry 1234"


class Look(NamedTuple):
    """A paragraph style. Its size, and the space before and after it, are in points."""

    font: str
    size: float
    before: float = 0
    after: float = 0
    leading: float = _CLOSE_LEADING
    align: str = "left"
    colour: Colour | None = None
    bold: bool = False
    italic: bool = False
    capitals: bool = False
    leads: bool = False  # it stays on the page of whatever follows

    @property
    def spacing(self) -> float:
        """Its leading as a multiple of the font's own, which is how Word keeps it in step with the size."""
        return max(_CLOSEST, self.leading * EM / _metrics(self.font).lineSpacing())

    def width_of(self, text: str) -> float:
        """Return the millimetres that some text takes on one line."""
        return _ems(text, self.font, self.bold) * self.size * POINT

    def height_of(self, text: str, width: float) -> float:
        """Estimate the millimetres that a paragraph takes in that width, without the space round it."""
        metrics, em = _metrics(self.font, self.bold), self.size * POINT
        room = max(width / em, 2 * _LOST_AT_A_BREAK)
        lengths = (metrics.horizontalAdvance(line) / EM for line in text.split("\n"))
        lines = sum(1 + math.ceil(max(0, each - room) / (room - _LOST_AT_A_BREAK)) for each in lengths)
        return lines * self.spacing * em * metrics.lineSpacing() / EM


@cache
def _metrics(family: str, bold: bool = False) -> QFontMetricsF:
    found = QFont(font("bold" if bold else "sans"))
    found.setFamilies([family])
    return QFontMetricsF(found)


@lru_cache(maxsize=20_000)
def _ems(text: str, family: str, bold: bool) -> float:
    return _metrics(family, bold).horizontalAdvance(text) / EM


@cache
def looks_of(theme: Theme) -> dict[str, Look]:
    """Return the looks by the names of their styles."""
    em = theme.text_size
    text = Look(theme.text_font, em, 0, 0.55 * em, _LEADING, "both" if theme.justified else "left")
    title = Look(theme.heading_font, theme.title_size, 0, 0, 1.1, theme.title_align, bold=True, leads=True)
    subtitle = Look(theme.text_font, 1.08 * em, 0, 0.8 * em, align=theme.title_align, italic=True)
    heading = Look(theme.heading_font, em, 1.1 * em, 0.3 * em, bold=True, leads=True)
    small = Look(theme.text_font, 0.88 * em, 0, 0.55 * em, _LEADING, colour=theme.faint, italic=True)
    # Columns are measured in our own font, so a wider one is set smaller.
    narrowing = _metrics(SANS).horizontalAdvance(_SAMPLE) / _metrics(theme.table_font).horizontalAdvance(_SAMPLE)
    cell = Look(theme.table_font, theme.table_size * min(1, narrowing), 1.5, 1.5)
    section, second, third = theme.heading_sizes
    looks = {
        "Normal": text,
        "Title": title,
        "Subtitle": subtitle,
        "Cover Title": title._replace(size=COVER_TITLE * title.size, before=10 * em, after=3 * em, align="center"),
        "Cover Text": subtitle._replace(size=1.3 * em, before=em, after=0, align="center"),
        "Heading 1": heading._replace(size=section, colour=theme.accent, capitals=theme.heading_capitals),
        "Heading 2": heading._replace(size=second, before=0.9 * em),
        "Heading 3": heading._replace(size=third, before=0.8 * em, italic=True),
        "Heading 4": heading._replace(before=0.8 * em, bold=False, italic=True),
        "Quote": text,
        "Divider": text._replace(size=em / 2, after=em),
        "Note": small,
        "Caption": small._replace(align="center"),
        "Picture": text._replace(before=0.55 * em, leading=_metrics(text.font).lineSpacing() / EM, align="center"),
        "Table Text": cell,
        "Table Heading": cell._replace(bold=True),
        "Table Remark": cell._replace(size=0.94 * cell.size, before=0, italic=True),
        "Fact Label": cell._replace(size=0.9 * cell.size, before=3, after=0, colour=theme.accent, bold=True),
        "Fact": cell._replace(size=1.1 * cell.size, before=0, after=3),
        "Header": Look(theme.table_font, 0.92 * theme.table_size, colour=theme.faint),
        "Footer": Look(theme.table_font, 0.92 * theme.table_size, colour=theme.faint),
    }
    return {name: look._replace(size=round(2 * look.size) / 2) for name, look in looks.items()}
