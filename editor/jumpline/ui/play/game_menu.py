"""The play bar's menu, of what is seldom wanted in a game."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from jumpline.i18n import _
from jumpline.model.game import Game
from jumpline.model.knowledge import sides_of_people
from jumpline.model.view import TABLE
from jumpline.rules.play import conditions
from jumpline.rules.play.rights import Right, may
from jumpline.session.game_commands import ClearGame, KeepTrack, PlayByMail
from jumpline.ui.document import Document
from jumpline.ui.play.afterwards import Afterwards
from jumpline.ui.play.beginning import begin_game, skip_to_the_result
from jumpline.ui.play.shared_screen import SharedScreen
from jumpline.ui.widgets.text import ask_to_confirm, menu_text


class GameMenu(QMenu):
    """It is filled each time that it opens, with what the viewer may do."""

    def __init__(self, parent: QWidget, document: Document, edit: Callable[[], None]) -> None:
        super().__init__(parent)
        self._parent, self._document, self._edit = parent, document, edit
        self.shared: SharedScreen | None = None
        self.aboutToShow.connect(self._fill)

    def _fill(self) -> None:
        document, view = self._document, self._document.view
        game = view.game or Game()
        self.clear()
        self.addAction(_("Turn by turn…"), lambda: Afterwards(self._parent, document).open())
        if view.mailed:
            return
        self.addAction(_("Shared screen"), self._share)
        self._add_viewers()
        self.addSeparator()
        if may(view, Right.KEEP_TRACK) and not game.counter_only and not game.by_mail:
            self.addAction(_("Keep only a turn counter"), partial(document.apply, KeepTrack(False)))
        if may(view, Right.RUN_THE_GAME):
            text = _("Go on at one laptop") if game.by_mail else _("Go on by mail")
            self.addAction(text, partial(document.apply, PlayByMail(not game.by_mail)))
        if not conditions.is_over(view):
            self.addAction(_("Skip to the result"), partial(skip_to_the_result, self._parent, document))
        self.addSeparator()
        self.addAction(_("Edit the scenario"), self._edit)
        self.addAction(_("New game…"), partial(begin_game, self._parent, document))
        self.addAction(_("Clear the game…"), self._clear)

    def _add_viewers(self) -> None:
        document, sides = self._document, sides_of_people(self._document.view)
        if not sides:
            return
        self.addSection(_("View as"))
        for viewer, title in ((TABLE, _("Everyone")), *((side.id, side.title) for side in sides), (None, _("Umpire"))):
            action = self.addAction(menu_text(title), partial(document.view_as, viewer))
            action.setCheckable(True)
            action.setChecked(viewer == document.viewer)

    def _share(self) -> None:
        self.shared = self.shared or SharedScreen(self._parent.window(), self._document)
        self.shared.show_on_another_display()

    def _clear(self) -> None:
        question = _("Clear the game, with its dice and its result? The scenario will be shown with every secret.")
        if ask_to_confirm(self._parent, question, _("Clear the game"), risky=True):
            self._document.look_as(None)
            self._document.apply(ClearGame())
