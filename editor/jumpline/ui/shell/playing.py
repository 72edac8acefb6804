"""Taking the window into a game and out again, and to the right tab for each step."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from jumpline.i18n import _
from jumpline.model.view import TABLE
from jumpline.rules.play.conditions import is_over
from jumpline.session.game_commands import BeginWithTheResult
from jumpline.ui.document import Document
from jumpline.ui.shell.workbench import Workbench

if TYPE_CHECKING:
    from jumpline.ui.play.bar import PlayBar


class Playing(QObject):
    """Follows the document's game. What only a game needs is loaded with the first, so that the window opens sooner."""

    def __init__(
        self, workbench: Workbench, document: Document, save: Callable[[], object], show_printing: Callable[[], None]
    ) -> None:
        super().__init__(workbench)
        self._workbench, self._document, self._save = workbench, document, save
        self._show_printing = show_printing
        self._place: object = None
        self._wants_to_edit = False  # once the umpire has the screen
        document.changed.connect(self._follow_game)
        workbench.tab_changed.connect(self._show_bar)
        workbench.play_button.clicked.connect(self.play)

    @cached_property
    def bar(self) -> PlayBar:
        from jumpline.ui.play.bar import PlayBar

        bar = PlayBar(self._workbench, self._workbench.tab.canvas, self._save, self._edit)
        self._workbench.above_tabs.addWidget(bar)
        bar.menu.aboutToShow.connect(self._offer_printing)
        return bar

    def _offer_printing(self) -> None:
        """End the Game menu, once it is filled, with the way to the Print tab, which a game does not show."""
        self.bar.menu.addSeparator()
        self.bar.menu.addAction(_("Print sheets and templates…"), self._show_printing)

    def start_afresh(self) -> None:
        """Show a scenario that has just been opened: its game if it has one, or else its map."""
        self._set_editing(False)
        self._workbench.show_first_tab()

    def play(self) -> None:
        """Begin a game, or go back to the one that is on."""
        from jumpline.ui.play.beginning import begin_game

        if self._document.view.game is None:
            begin_game(self._workbench, self._document)
        elif not self._workbench.is_playing:
            self._set_editing(False)
            self._document.give_back_to_the_players()

    def record_result(self) -> None:
        """Go to the form for the result, of the game that is on or of one that was played without Jumpline."""
        from jumpline.ui.play.beginning import offer_to_end_the_game

        if self._document.view.game is None:
            self._document.apply(BeginWithTheResult())
        elif not is_over(self._document.view):
            offer_to_end_the_game(self._workbench, self._document)
        if is_over(self._document.view):
            self._set_editing(False)

    def _edit(self) -> None:
        self._wants_to_edit = True
        self._document.view_as(None)
        self._follow_game()

    def stay_in_the_game(self) -> None:
        """Forget that anyone asked to edit, since the umpire did not take the screen."""
        self._wants_to_edit = False

    def _set_editing(self, editing: bool) -> None:
        self._workbench.is_editing_a_game, self._wants_to_edit = editing, False
        self._follow_game()

    def _follow_game(self) -> None:
        document, workbench = self._document, self._workbench
        if self._wants_to_edit and document.viewer is None:
            workbench.is_editing_a_game, self._wants_to_edit = True, False
        if document.view.game is None or document.viewer == TABLE:
            workbench.is_editing_a_game = False
        place = (document.place_in_game, document.viewer) if workbench.is_playing else None
        if place != self._place:
            self._place = place
            document.select([])  # or the next step's first click would give the last unit an order
            workbench.show_first_tab()
        self._show_bar()

    def _show_bar(self) -> None:
        is_playing = self._workbench.is_playing and self._document.view.game is not None
        if is_playing:
            self.bar.refresh(is_alone=self._workbench.tab.is_bare)
        if is_playing or self._workbench.above_tabs.count():
            self.bar.setVisible(is_playing)
