"""Words that float over the map."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QPointF, Qt, QTimer
from PySide6.QtWidgets import QFrame, QGridLayout, QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from jumpline.drawing.style import COLOUR
from jumpline.drawing.terrain import RATINGS
from jumpline.i18n import _
from jumpline.ui.canvas.pointer import Remark
from jumpline.ui.widgets.text import plain_label

_ASIDE = 20  # pixels between the pointer and its callout


class _Floating(QFrame):
    def __init__(self, canvas: QWidget) -> None:
        super().__init__(canvas)
        self.canvas = canvas
        self.headline = plain_label(bold=True)
        self.detail = plain_label(wrap=True)
        self._colour = ""
        layout = QVBoxLayout(self)
        layout.setContentsMargins(10, 5, 10, 6)
        layout.setSpacing(0)
        layout.addWidget(self.headline)
        layout.addWidget(self.detail)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def _fill(self, remark: Remark, widest: int) -> None:
        if remark.colour != self._colour:
            self._colour = remark.colour
            self.setStyleSheet(f"QFrame {{ background: {remark.colour}; color: white; border-radius: 5px }}")
        for label, text in ((self.headline, remark.headline), (self.detail, remark.detail)):
            label.setText(text)
            label.setVisible(bool(text))
        wanted = max((self.fontMetrics().horizontalAdvance(line) for line in remark.detail.splitlines()), default=0)
        width = min(max(wanted + 4, self.headline.sizeHint().width()) + 20, widest)
        self.resize(width, max(self.heightForWidth(width), self.minimumSizeHint().height()))
        self.show()


class Callout(_Floating):
    """A remark beside the pointer, on whichever side of it there is room."""

    def say(self, remark: Remark | None, near: QPointF) -> None:
        if remark is None:
            self.hide()
            return
        self._fill(remark, 290)
        x, y = round(near.x()) + _ASIDE, round(near.y()) + _ASIDE
        if x + self.width() >= self.canvas.width():
            x -= 2 * _ASIDE + self.width()
        if y + self.height() >= self.canvas.height():
            y -= 2 * _ASIDE + self.height()
        self.move(x, y)


class Toast(_Floating):
    """A notice at the top of the map, for a few seconds."""

    def __init__(self, canvas: QWidget) -> None:
        super().__init__(canvas)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)

    def say(self, text: str) -> None:
        if not text:
            self.hide()
            return
        self._fill(Remark("", text), min(620, self.canvas.width() - 20))
        self.move((self.canvas.width() - self.width()) // 2, 12)
        self._timer.start(2500 + 50 * len(text))


class Offer(QFrame):
    """A question with a button for each answer, over the map. It can be ignored."""

    def __init__(self, canvas: QWidget) -> None:
        super().__init__(canvas, frameShape=QFrame.Shape.StyledPanel)
        self._canvas = canvas
        self.setAutoFillBackground(True)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(10, 4, 4, 4)
        self._question = plain_label()
        self._row.addWidget(self._question)
        self._buttons: list[QPushButton] = []
        self.hide()

    def ask(self, question: str, answers: Mapping[str, Callable[[], object]]) -> None:
        """Show the question at the foot of the map, where it is in the way of little."""
        for old in self._buttons:
            old.hide()
            old.deleteLater()
        self._buttons = []
        self._question.setText(question)
        for text, act in answers.items():
            button = QPushButton(text)
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.clicked.connect(lambda _checked=False, act=act: act())
            self._row.addWidget(button)
            button.show()
            self._buttons.append(button)
        self.adjustSize()
        self.move((self._canvas.width() - self.width()) // 2, self._canvas.height() - self.height() - 24)
        self.show()


class DifficultyKey(QFrame):
    """The key to the colours of the difficulty layer."""

    def __init__(self, canvas: QWidget) -> None:
        super().__init__(canvas, frameShape=QFrame.Shape.StyledPanel)
        self.setAutoFillBackground(True)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        layout = QGridLayout(self)
        layout.setContentsMargins(8, 3, 8, 3)
        layout.addWidget(plain_label(_("Difficulty"), bold=True), 0, 0)
        for column, (colour, text) in enumerate(zip(COLOUR.scales["difficulty"], RATINGS, strict=True)):
            sample = QFrame()
            sample.setFixedSize(18, 13)
            sample.setStyleSheet(f"background: {colour}; border: 1px solid gray")
            layout.addWidget(sample, 0, 2 * column + 1)
            layout.addWidget(plain_label(_(text)), 0, 2 * column + 2)
        self.move(4, 2)
        self.hide()
