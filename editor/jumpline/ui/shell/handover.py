"""The screen that covers the map while the laptop changes hands."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QVBoxLayout, QWidget

from jumpline.i18n import _
from jumpline.ui.widgets.text import menu_text, plain_label


class HandoverPage(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._title = plain_label(bold=True, scale=2)
        self.ready = QPushButton()
        self._message = plain_label(scale=1.2)
        self._message.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self._has_own_message = False
        self.back = QPushButton(flat=True)
        self.ready.setMinimumSize(320, 46)
        layout = QVBoxLayout(self)
        layout.setSpacing(18)
        layout.addStretch(1)
        for widget in (self._title, self._message, self.ready, self.back):
            layout.addWidget(widget, 0, Qt.AlignmentFlag.AlignHCenter)
        layout.addStretch(1)

    def say(self, message: str, leaving: str) -> None:
        """Show a message, with its first line as the title.

        With none, the page asks for the next viewer, and lets the one `leaving` go back.
        """
        title, _break, rest = message.partition("\n")
        self._has_own_message = bool(message)
        self._title.setText(title)
        self.back.setText(menu_text(_("I am still {side}: go back").format(side=leaving)))
        self.back.setVisible(not message)
        self._message.setText(rest or _("The other player should now look away."))

    def ask_for(self, side: str) -> None:
        """Name the side that is to look next."""
        if not self._has_own_message:
            self._title.setText(_("Pass the laptop to {side}").format(side=side))
        self.ready.setText(menu_text(_("I am {side}: show my map").format(side=side)))
