"""The scenario's texts, for reading during a game."""

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QVBoxLayout, QWidget

from jumpline.i18n import _
from jumpline.model.entities import Side
from jumpline.model.view import View
from jumpline.ui.play.result_fields import Prose
from jumpline.ui.widgets.form import Row, ScrollingForm, heading


def texts_for(view: View) -> dict[str, str]:
    """Return the texts that the viewer may read, by their titles. His own briefing is first."""
    side = view.find(Side, view.view_of)
    texts = {
        _("Briefing"): side.briefing if side else "",
        _("Special rules"): view.special_rules,
        _("Victory conditions"): view.victory,
        _("Background"): view.background,
    }
    return {title: text for title, text in texts.items() if text}


class BriefingDialog(QDialog):
    def __init__(self, parent: QWidget, view: View) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Briefing"))
        page = ScrollingForm()
        page.form.show_rows(
            [row for title, text in texts_for(view).items() for row in (heading(title, 1.25), Row("", Prose(text)))]
        )
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        self.finished.connect(self.deleteLater)
        layout = QVBoxLayout(self)
        layout.addWidget(page, 1)
        layout.addWidget(buttons)
        self.resize(680, 560)
