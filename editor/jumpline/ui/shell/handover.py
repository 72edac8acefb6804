"""The screen that covers the map while the laptop changes hands."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QVBoxLayout, QWidget

from jumpline.i18n import _
from jumpline.model.entities import Side
from jumpline.model.view import View
from jumpline.ui.widgets.text import menu_text, plain_label


class HandoverPage(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.viewer: str | None = None  # who is to look next
        self._title = plain_label(bold=True, scale=2)
        self._message = plain_label(scale=1.2)
        self.ready = QPushButton()
        self.back = QPushButton(flat=True)
        self.ready.setMinimumSize(320, 46)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)  # it takes the focus, so that a stray key uncovers nothing
        layout = QVBoxLayout(self)
        layout.setSpacing(18)
        layout.addStretch(1)
        for widget in (self._title, self._message, self.ready, self.back):
            layout.addWidget(widget, 0, Qt.AlignmentFlag.AlignHCenter)
        layout.addStretch(1)

    def ask_for(self, viewer: str | None, covered: View) -> None:
        """Ask for a side's player, or the umpire. Whoever was looking at `covered` can go back to it."""
        self.viewer = viewer
        if side := covered.find(Side, viewer):
            self._title.setText(_("Pass the laptop to {side}").format(side=side.title))
            self._message.setText(_("The other player should now look away."))
            self.ready.setText(menu_text(_("{side}: show our map").format(side=side.title)))
        else:
            self._title.setText(_("Pass the laptop to the umpire"))
            self._message.setText(_("The umpire’s view shows every secret, so opening it is logged."))
            self.ready.setText(_("I am the umpire: show everything"))
        leaving = covered.find(Side, covered.view_of)
        self.back.setText(
            menu_text(_("{side}: go back to our map").format(side=leaving.title) if leaving else _("Go back"))
        )
