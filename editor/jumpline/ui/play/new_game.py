"""Giving up the game in progress."""

from PySide6.QtWidgets import QWidget

from jumpline.i18n import _
from jumpline.session.game_commands import EndGame
from jumpline.ui.document import Document
from jumpline.ui.widgets.text import ask_to_confirm


def start_again(parent: QWidget, document: Document) -> None:
    question = _("Clear this game’s wind, lines, dice, orders and marches? The design stays as it is.")
    if ask_to_confirm(parent, question, _("Clear the game"), risky=True):
        document.apply(EndGame())
