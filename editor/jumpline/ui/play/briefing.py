"""The scenario's texts, for reading during a game."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QVBoxLayout, QWidget

from jumpline.i18n import _
from jumpline.model.entities import Side
from jumpline.model.knowledge import sides_of_people
from jumpline.model.view import TABLE, View
from jumpline.ui.play.result_fields import Prose
from jumpline.ui.widgets.form import Row, ScrollingForm, button, heading


def texts_for(view: View) -> dict[str, str]:
    """Return the texts that the viewer may read, by their titles. His own briefing is first."""
    side = view.find(Side, view.view_of)
    texts = {
        _("Briefing"): side.briefing if side else "",
        _("Special rules"): view.special_rules,
        _("Victory conditions"): view.victory,
        _("Background"): view.background,
    }
    for section in view.sections:
        if section.side and section.side == view.view_of:  # one for everyone may tell how the battle ended
            texts[section.title] = "\n\n".join(filter(None, (texts.get(section.title), section.text)))
    return {title: text for title, text in texts.items() if text}


class BriefingDialog(QDialog):
    def __init__(self, parent: QWidget, view: View, read_in_private: Callable[[str], None]) -> None:
        """Show the viewer's texts. The public view has a button for each side to read its own."""
        super().__init__(parent)
        self._read_in_private = read_in_private
        self.setWindowTitle(_("Briefing"))
        page = ScrollingForm()
        rows = [row for title, text in texts_for(view).items() for row in (heading(title, 1.25), Row("", Prose(text)))]
        page.form.show_rows([*self._private_rows(view), *rows])
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        self.finished.connect(self.deleteLater)
        layout = QVBoxLayout(self)
        layout.addWidget(page, 1)
        layout.addWidget(buttons)
        self.resize(680, 560)

    def _private_rows(self, view: View) -> list[Row]:
        if view.view_of != TABLE or len(view.sides) < 2:
            return []
        text = _("In private: the briefing and map of {side}")
        return [
            button(text.format(side=side.title), partial(self._hand_to, side.id), "eye")
            for side in sides_of_people(view)
        ]

    def _hand_to(self, side: str) -> None:
        self.accept()
        self._read_in_private(side)
