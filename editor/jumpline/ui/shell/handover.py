"""The questions round a game: who is looking, who has the laptop, and whether to start again."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QPushButton, QVBoxLayout, QWidget

from jumpline.i18n import _
from jumpline.model.scenario import Scenario
from jumpline.progress import Cancelled
from jumpline.ui.document import Document
from jumpline.ui.widgets.text import confirmed, menu_text, message_box, plain_label, run_box


class HandoverPage(QWidget):
    """Covers the whole window while the laptop changes hands."""

    def __init__(self) -> None:
        super().__init__()
        self._title, self.ready = plain_label(bold=True, scale=2), QPushButton()
        self.ready.setMinimumSize(320, 46)
        layout = QVBoxLayout(self)
        layout.setSpacing(18)
        layout.addStretch(1)
        for widget in (self._title, plain_label(_("The other player should now look away."), scale=1.2), self.ready):
            layout.addWidget(widget, 0, Qt.AlignmentFlag.AlignHCenter)
        layout.addStretch(1)

    def ask_for(self, side: str) -> None:
        self._title.setText(_("Pass the laptop to {side}").format(side=side))
        self.ready.setText(menu_text(_("I am {side}: show my map").format(side=side)))


def who_is_looking(parent: QWidget, scenario: Scenario) -> str | None:
    """A side's id, or None for the umpire. Raises Cancelled."""
    if scenario.view_of or not scenario.sides:
        return scenario.view_of
    box = message_box(parent, QMessageBox.Icon.Question, _("Who is looking at “{name}”?").format(name=scenario.title))
    viewers = [*((side.id, side.title) for side in scenario.sides), (None, _("Umpire"))]
    buttons = [(box.addButton(menu_text(title), QMessageBox.ButtonRole.ActionRole), id) for id, title in viewers]
    box.addButton(QMessageBox.StandardButton.Cancel)
    run_box(box)
    for button, id in buttons:
        if button is box.clickedButton():
            return id
    raise Cancelled


def start_again(parent: QWidget, document: Document) -> None:
    question = _("Clear this game’s wind, lines, positions and dice? The design stays as it is.")
    if confirmed(parent, question, _("Clear the game")):
        document.play(_("New game"), lambda full: replace(full, game=None))
