"""What the pack on show gives away, with the other readers' packs folded under it."""

from PySide6.QtWidgets import QVBoxLayout, QWidget

from jumpline.exports.giveaways import giveaway_line
from jumpline.i18n import _
from jumpline.ui.print.choices import PrintChoices
from jumpline.ui.widgets.folds import Fold
from jumpline.ui.widgets.text import plain_label


class GiveawayLines(QWidget):
    def __init__(self, choices: PrintChoices) -> None:
        super().__init__()
        self._choices, self._is_open = choices, False
        self._own, self._others = plain_label(wrap=True, scale=0.92), plain_label(wrap=True, scale=0.92)
        self._fold = Fold(_("What the other packs give away"))
        self._button = self._fold.build(self._open)
        self._button.setFont(self._own.font())
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 2)
        layout.setSpacing(0)
        for widget in (self._own, self._button, self._others):
            layout.addWidget(widget)
        self.hide()

    def clear(self) -> None:
        self._own.clear()
        self._others.clear()

    def refresh(self) -> None:
        choices = self._choices
        self._own.setText(self._line(choices.side) if choices.is_pack else "")
        self.setVisible(bool(self._own.text()))
        others = [reader for reader in choices.readers_served if reader != choices.side and self._own.text()]
        self._button.setVisible(bool(others))
        self._fold.show(self._button, self._is_open)
        self._others.setText("\n".join(f"• {self._line(reader)}" for reader in others if self._is_open))
        self._others.setVisible(bool(self._others.text()))

    def _line(self, reader: str | None) -> str:
        return giveaway_line(self._choices.edition(reader).view)

    def _open(self, is_open: bool) -> None:
        self._is_open = is_open
        self.refresh()
