"""A window for both players. It is made from the public view alone."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QVBoxLayout, QWidget

from jumpline.i18n import _
from jumpline.model.game import Game
from jumpline.model.played import played
from jumpline.model.view import TABLE
from jumpline.rules.jump import messages as jumps
from jumpline.rules.jump.resolution import resolve_game
from jumpline.rules.play import conditions, messages
from jumpline.rules.play.result import score_text
from jumpline.ui.document import Document
from jumpline.ui.play.picture import MapPicture
from jumpline.ui.play.turn_rows import called_out
from jumpline.ui.widgets.text import plain_label


class SharedScreen(QWidget):
    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle(_("Shared screen"))
        self._document = document
        self.picture = MapPicture()
        self.whose = plain_label(bold=True, scale=2.4)
        self.latest = plain_label(wrap=True, scale=2)
        self.log = plain_label(wrap=True, scale=1.4)
        layout = QVBoxLayout(self)
        layout.addWidget(self.whose)
        layout.addWidget(self.picture, 1)
        layout.addWidget(self.latest)
        layout.addWidget(self.log)
        self.resize(1000, 700)
        document.changed.connect(self._refresh)

    def show_on_another_display(self) -> None:
        own = self.parentWidget() or self
        if other := next((each for each in QGuiApplication.screens() if each is not own.screen()), None):
            self.setGeometry(other.availableGeometry())
            self.showMaximized()
        self.show()
        self.raise_()
        self._refresh()

    def _refresh(self) -> None:
        if self.isHidden():
            return
        view = self._document.played_view(TABLE)
        game, now = view.game or Game(), played(view)
        man = next((each for each in reversed(jumps.men_to_tell_of(resolve_game(now))) if each.turn == game.turn), None)
        self.whose.setText(messages.whose_move(view))
        if conditions.is_over(view):
            self.latest.setText(score_text(view))
        elif man and conditions.is_at(view, "jump"):
            fate = f"{jumps.man_title(man)} ({jumps.dice_text(man.dice)}): {jumps.outcome_name(man)}"
            self.latest.setText(f"{fate}. {jumps.placing_text(now, man)}")
        else:
            self.latest.setText(" ".join(called_out(now)[:4]))
        self.log.setText(messages.log_lines(view)[-1] if game.log else "")
        self.picture.show_turn(view, game.turn)
