"""The odds as three small charts. They paint themselves directly, since they redraw on every frame of a drag."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from PySide6.QtCore import QEvent, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QHelpEvent, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from jumpline.drawing.jumping import OUTCOME_COLOURS, outcome_signs
from jumpline.i18n import _
from jumpline.jump.dice import FIT, Outcome
from jumpline.jump.odds import Odds
from jumpline.jump.telling import OUTCOME_MEANINGS, OUTCOME_NAMES, percent
from jumpline.sheets.pictures import rendered
from jumpline.ui.widgets.fields import Commit, Field
from jumpline.ui.widgets.text import tooltip

_ROW = 17
_LEFT, _CENTRE, _RIGHT = (
    each | Qt.AlignmentFlag.AlignVCenter
    for each in (Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignHCenter, Qt.AlignmentFlag.AlignRight)
)


@cache
def sign(outcome: Outcome) -> QImage:
    image = rendered([outcome_signs(outcome, np.array([(7.0, 7.0)]), 5.2, 0.7)], QRectF(0, 0, 14, 14), 28, "#00000000")
    image.setDevicePixelRatio(2)
    return image


class Chart(QWidget):
    odds: Odds | None = None

    def show_odds(self, odds: Odds) -> None:
        if odds is not self.odds:
            self.odds = odds
            self.setFixedHeight(self.height_for(odds))
            self.update()

    def height_for(self, odds: Odds) -> int:
        raise NotImplementedError

    def draw(self, painter: QPainter, odds: Odds) -> None:
        raise NotImplementedError

    def tip(self, odds: Odds, x: int, y: int) -> str:
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.odds:
            with QPainter(self) as painter:
                self.draw(painter, self.odds)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self.odds:
            QToolTip.showText(event.globalPos(), tooltip(self.tip(self.odds, event.x(), event.y())), self)
            return True
        return super().event(event)


class Expected(Chart):
    """The men expected in each outcome. It is also the key to the signs on the map."""

    def height_for(self, odds: Odds) -> int:
        return _ROW * len(Outcome)

    def draw(self, painter: QPainter, odds: Odds) -> None:
        room = self.width() - 140
        for outcome, men in zip(Outcome, odds.expected.tolist(), strict=True):
            y = outcome * _ROW
            painter.drawImage(0, y + 2, sign(outcome))
            painter.drawText(QRect(19, y, 80, _ROW), _LEFT, _(OUTCOME_NAMES[outcome]))
            painter.drawText(QRect(92, y, 40, _ROW), _RIGHT, f"{men:.2f}")
            painter.fillRect(
                138, y + 3, round(room * men / len(odds.men) + 0.45), _ROW - 6, QColor(OUTCOME_COLOURS[outcome])
            )

    def tip(self, odds: Odds, x: int, y: int) -> str:
        return _(OUTCOME_MEANINGS[Outcome(min(y // _ROW, len(Outcome) - 1))])


class AtLeast(Chart):
    def height_for(self, odds: Odds) -> int:
        return 72

    def draw(self, painter: QPainter, odds: Odds) -> None:
        chances = odds.at_least[1:].tolist()
        width, every = self.width() / len(chances), 1 + len(chances) // 13
        _smaller(painter)
        for index, chance in enumerate(chances):
            left, height = round(index * width), round(chance * 42)
            painter.fillRect(
                left + 1, 57 - height, max(round(width) - 3, 2), height + 1, QColor(OUTCOME_COLOURS[Outcome.UNHURT])
            )
            if (index + 1) % every == 0:
                painter.drawText(QRect(left - 20, 43 - height, round(width) + 39, 14), _CENTRE, percent(chance)[:-1])
                painter.drawText(QRect(left - 20, 58, round(width) + 39, 14), _CENTRE, str(index + 1))

    def tip(self, odds: Odds, x: int, y: int) -> str:
        men = min(x * len(odds.men) // self.width(), len(odds.men) - 1) + 1
        return _("At least {men} fit: {chance}").format(men=men, chance=f"{odds.at_least[men]:.2%}")


class ByMan(Chart):
    def height_for(self, odds: Odds) -> int:
        return (len(odds.men) + 1) * (_ROW - 2) + 2

    def draw(self, painter: QPainter, odds: Odds) -> None:
        width, row = self.width() // 9, _ROW - 2
        _smaller(painter)
        painter.drawText(QRect(0, 0, width, row), _CENTRE, _("Man"))
        painter.drawText(QRect(8 * width - 6, 0, width + 12, row), _CENTRE, _("Fit"))
        for outcome in Outcome:
            painter.drawImage((outcome + 1) * width + width // 2 - 7, 0, sign(outcome))
        for number, chances in enumerate(odds.men.tolist(), 1):
            y = number * row + 2
            painter.drawText(QRect(0, y, width, row), _CENTRE, str(number))
            painter.drawText(QRect(8 * width, y, width, row), _CENTRE, percent(sum(chances[FIT]))[:-1])
            for outcome, chance in zip(Outcome, chances, strict=True):
                if chance >= 0.005:
                    cell, tint = QRect((outcome + 1) * width, y, width - 1, row - 1), QColor(OUTCOME_COLOURS[outcome])
                    tint.setAlphaF(0.08 + 0.5 * chance**0.7)
                    painter.fillRect(cell, tint)
                    painter.drawText(cell, _CENTRE, percent(chance)[:-1])

    def tip(self, odds: Odds, x: int, y: int) -> str:
        man = min(max(y // (_ROW - 2), 1), len(odds.men))
        chances = (
            f"{_(OUTCOME_NAMES[outcome])} {chance:.1%}"
            for outcome, chance in zip(Outcome, odds.men[man - 1], strict=True)
        )
        return f"{_('Man')} {man}: {', '.join(chances)}"


def _smaller(painter: QPainter) -> None:
    font = painter.font()
    font.setPixelSize(12)
    painter.setFont(font)


@dataclass(frozen=True)
class Charted(Field):
    chart: type[Chart]

    def build(self, commit: Commit) -> QWidget:
        return self.chart()

    def show(self, widget: Chart, value: Odds) -> None:
        widget.show_odds(value)
