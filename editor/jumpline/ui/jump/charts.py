"""The odds as three small charts. They paint themselves directly, since they redraw on every frame of a drag."""

from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QColor, QFont, QHelpEvent, QPainter, QPaintEvent, QStaticText, QTransform
from PySide6.QtWidgets import QApplication, QToolTip, QWidget

from jumpline.drawing.jumping import OUTCOME_COLOURS
from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.geometry import Floats
from jumpline.model.measures import percent
from jumpline.rules.jump.dice import FIT, Outcome
from jumpline.rules.jump.messages import OUTCOME_MEANINGS
from jumpline.rules.jump.outcome_names import OUTCOME_NAMES
from jumpline.ui.widgets.fields import Commit, Field
from jumpline.ui.widgets.outcome_signs import sign
from jumpline.ui.widgets.text import tooltip

_ROW = 17
_NAMES_AT = 19  # pixels, past the signs
_SMALL = 12  # pixels
_FILLS = [QColor(colour) for colour in OUTCOME_COLOURS.values()]


@lru_cache(2048)
def _prepared_text(text: str, pixels: int) -> tuple[QStaticText, float, float]:
    """Text that is ready to draw, with its width and height."""
    ready = QStaticText(text)
    ready.setTextFormat(Qt.TextFormat.PlainText)
    ready.prepare(QTransform(), _font(pixels))
    return ready, ready.size().width(), ready.size().height()


def _font(pixels: int) -> QFont:
    font = QApplication.font()
    font.setPixelSize(pixels)
    return font


@cache
def _tint(outcome: int, percentage: int) -> QColor:
    colour = QColor(_FILLS[outcome])
    colour.setAlphaF(0.08 + 0.5 * (percentage / 100) ** 0.7)
    return colour


def _figure(chance: float) -> str:
    return percent(chance).removesuffix("%")


class Chart(QWidget):
    """A chart of one array of odds, with a tooltip for each part of it."""

    pixels = _SMALL
    odds: Floats | None = None

    def show_odds(self, odds: Floats) -> None:
        if self.odds is None or not np.array_equal(odds, self.odds):
            self.odds = odds
            self.setFixedHeight(self.height_for(odds))
            self.update()

    def height_for(self, odds: Floats) -> int:
        raise NotImplementedError

    def draw(self, painter: QPainter, odds: Floats) -> None:
        raise NotImplementedError

    def tip(self, odds: Floats, x: int, y: int) -> str:
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.odds is not None:
            with QPainter(self) as painter:
                painter.setFont(_font(self.pixels))
                self.draw(painter, self.odds)

    def write(self, painter: QPainter, x: float, y: float, text: str, align: float = 0.5) -> None:
        """Writes a text, centred on `y`. `align` is 0 to begin at `x`, and 1 to end there."""
        ready, width, height = _prepared_text(text, self.pixels)
        painter.drawStaticText(round(x - width * align), round(y - height / 2), ready)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self.odds is not None:
            QToolTip.showText(event.globalPos(), tooltip(self.tip(self.odds, event.x(), event.y())), self)
            return True
        return super().event(event)


class Expected(Chart):
    """The men expected in each outcome. It is also the key to the signs on the map."""

    pixels = 13

    def height_for(self, odds: Floats) -> int:
        return _ROW * len(Outcome)

    def figures_end(self, odds: Floats) -> int:
        """Where the column of figures ends, so that it clears the longest name in any language."""
        names = max(_prepared_text(_(name), self.pixels)[1] for name in OUTCOME_NAMES.values())
        return round(_NAMES_AT + names + 8 + _prepared_text(measures.fixed(odds.sum(), 2), self.pixels)[1])

    def draw(self, painter: QPainter, odds: Floats) -> None:
        figures_end = self.figures_end(odds)
        room = self.width() - figures_end - 8
        for outcome, men in zip(Outcome, odds.tolist(), strict=True):
            y = outcome * _ROW
            painter.drawImage(0, y + 2, sign(outcome))
            self.write(painter, _NAMES_AT, y + _ROW / 2, _(OUTCOME_NAMES[outcome]), 0)
            self.write(painter, figures_end, y + _ROW / 2, measures.fixed(men, 2), 1)
            painter.fillRect(figures_end + 6, y + 3, round(room * men / odds.sum() + 0.45), _ROW - 6, _FILLS[outcome])

    def tip(self, odds: Floats, x: int, y: int) -> str:
        return _(OUTCOME_MEANINGS[Outcome(min(y // _ROW, len(Outcome) - 1))])


class AtLeast(Chart):
    """The chance of at least 0, 1, … men."""

    def height_for(self, odds: Floats) -> int:
        return 72

    def draw(self, painter: QPainter, odds: Floats) -> None:
        chances = odds[1:].tolist()
        width, every = self.width() / len(chances), 1 + len(chances) // 13
        for index, chance in enumerate(chances):
            left, height = round(index * width), round(chance * 42)
            painter.fillRect(left + 1, 57 - height, max(round(width) - 3, 2), height + 1, _FILLS[Outcome.UNHURT])
            if (index + 1) % every == 0:
                self.write(painter, left + width / 2, 50 - height, _figure(chance))
                self.write(painter, left + width / 2, 65, str(index + 1))

    def tip(self, odds: Floats, x: int, y: int) -> str:
        men = min(x * (len(odds) - 1) // self.width(), len(odds) - 2) + 1
        return _("At least {men} fit: {chance}").format(men=men, chance=measures.rounded_percent(odds[men], 2))


class ByMan(Chart):
    """A table of each man's chance of each outcome."""

    def height_for(self, odds: Floats) -> int:
        return (len(odds) + 1) * (_ROW - 2) + 2

    def draw(self, painter: QPainter, odds: Floats) -> None:
        width, row = self.width() // 9, _ROW - 2
        self.write(painter, 0, 7, _("No.") if len(odds) > 1 else "", 0)
        self.write(painter, 8.5 * width, 7, _("Fit"))
        for column in Outcome:
            painter.drawImage((column + 1) * width + width // 2 - 7, 0, sign(column))
        for number, chances in enumerate(odds.tolist(), 1):
            y = number * row + 2
            self.write(painter, width / 2, y + 7, str(number) if len(odds) > 1 else "")
            self.write(painter, 8.5 * width, y + 7, _figure(sum(chances[FIT])))
            for outcome, chance in enumerate(chances):
                if chance >= 0.005:
                    painter.fillRect((outcome + 1) * width, y, width - 1, row - 1, _tint(outcome, round(chance * 100)))
                    self.write(painter, (outcome + 1.5) * width, y + 7, _figure(chance))

    def tip(self, odds: Floats, x: int, y: int) -> str:
        man = min(max(y // (_ROW - 2), 1), len(odds))
        chances = (
            f"{_(OUTCOME_NAMES[outcome])} {measures.rounded_percent(chance, 1)}"
            for outcome, chance in zip(Outcome, odds[man - 1], strict=True)
        )
        return f"{_('Man')} {man}: {', '.join(chances)}"


@dataclass(frozen=True)
class Charted(Field):
    """A form's field that shows a chart."""

    chart: type[Chart]

    def build(self, commit: Commit) -> QWidget:
        return self.chart()

    def show(self, widget: Chart, value: Floats) -> None:
        widget.show_odds(value)
