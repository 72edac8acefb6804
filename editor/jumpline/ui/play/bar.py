"""The bar above the map during a game: whose move it is, what to do, and the one way on."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QGridLayout, QPushButton, QWidget

from jumpline.checks.deployment_checks import warnings_before_going_on
from jumpline.drawing.symbols import side_colours
from jumpline.i18n import _
from jumpline.model.entities import Side
from jumpline.model.game import Game
from jumpline.model.played import played
from jumpline.model.view import TABLE, Played
from jumpline.rules.jump.dice import new_seed
from jumpline.rules.play import conditions, messages
from jumpline.rules.play.steps import ends_the_game, sides_to_act
from jumpline.session.game_commands import EndStep, fault_in_ending
from jumpline.ui.canvas.canvas import Canvas
from jumpline.ui.play.beginning import agrees_to_end, let_jumpline_choose, skip_to_the_result
from jumpline.ui.play.briefing import BriefingDialog, texts_for
from jumpline.ui.play.game_menu import GameMenu
from jumpline.ui.play.mail import Postbox
from jumpline.ui.play.ruler_button import RulerButton
from jumpline.ui.play.turn_rows import called_out
from jumpline.ui.widgets.form import Form, Row, button
from jumpline.ui.widgets.text import ask_to_confirm, plain_label

_UMPIRES_COLOUR = "#555555"


class PlayBar(QFrame):
    def __init__(self, parent: QWidget, canvas: Canvas, save: Callable[[], object], edit: Callable[[], None]) -> None:
        super().__init__(parent)
        document = canvas.document
        self._document, self._save = document, save
        self._to_be_briefed: str | None = None
        document.replaced.connect(self._follow_handover)
        self.postbox = Postbox(self, document)
        self.menu = GameMenu(self, document, edit)
        self._viewer = plain_label(bold=True)
        self._whose = plain_label(bold=True, scale=1.15)
        self._todo = plain_label(wrap=True)
        self.ruler = RulerButton(canvas)
        self._undo = Form(across=True)
        self._buttons = Form(across=True)
        self.notes = plain_label(wrap=True, bold=True)
        menu = QPushButton(_("Game"))
        menu.setMenu(self.menu)
        layout = QGridLayout(self)
        layout.setContentsMargins(6, 2, 0, 2)
        layout.setHorizontalSpacing(12)
        # Undo is clicked again and again, so nothing that comes, goes or changes width stands before it.
        widgets = (menu, self._undo, self.ruler, self._viewer, self._whose, self._todo, self._buttons)
        for column, widget in enumerate(widgets):
            layout.addWidget(widget, 0, column)
        layout.addWidget(self.notes, 1, 0, 1, len(widgets))
        layout.setColumnStretch(widgets.index(self._todo), 1)

    def refresh(self, *, is_alone: bool) -> None:
        """Show the game as it now is. Unless it `is_alone`, the tab has Undo and Measure, but no reminders."""
        now = played(self._document.view)
        self._show_viewer(now)
        self.ruler.setVisible(is_alone)
        undo = button(_("Undo"), partial(self._document.step, -1), "undo-2", enabled=bool(self._document.undo_label))
        self._undo.show_rows([undo] if is_alone else [])
        self._undo.setVisible(is_alone)
        self._whose.setText(messages.step_text(now))
        self._todo.setText(messages.what_to_do(now))
        self._buttons.show_rows([*self._other_rows(now), *self._way_on(now)])
        is_due = not is_alone and conditions.is_at(now, "orders", "moves")
        self.notes.setText(" ".join(called_out(now)) if is_due else "")
        self.notes.setVisible(bool(self.notes.text()))

    def _show_viewer(self, now: Played) -> None:
        """Name whoever's secrets are on the screen, in his colour."""
        side = now.find(Side, now.view_of)
        colour = side_colours(now, side.id).text if side else _UMPIRES_COLOUR
        self._viewer.setText(side.title[:30] if side else _("Umpire"))
        self._viewer.setStyleSheet(
            f"background: {colour}; color: white; border-radius: 4px; padding: 0 8px; margin: 4px 0"
        )
        self._viewer.setVisible(now.view_of != TABLE and bool(now.sides))

    def _other_rows(self, now: Played) -> list[Row]:
        document, rows = self._document, []
        if (texts_for(now) or now.view_of == TABLE) and not conditions.is_over(now):
            rows.append(button(_("Briefing…"), self._show_briefing))
        is_between_jumps = conditions.is_at(now, "jump", "moves") and not conditions.has_squads_to_jump(now)
        if is_between_jumps and (now.game or Game()).counter_only and not now.mailed:
            rows.append(button(_("Skip to the result"), partial(skip_to_the_result, self, document)))
        return rows

    def _show_briefing(self) -> None:
        BriefingDialog(self, self._document.view, self._brief_in_private).open()

    def _brief_in_private(self, side: str) -> None:
        self._to_be_briefed = side
        self._document.handover.emit(side)

    def _follow_handover(self) -> None:
        side, self._to_be_briefed = self._to_be_briefed, None
        if side and side == self._document.viewer and texts_for(self._document.view):
            QTimer.singleShot(0, self, self._show_briefing)  # once the map is uncovered

    def _way_on(self, now: Played) -> list[Row]:
        document = self._document
        if now.mailed:
            may_send = now.view_of in sides_to_act(now)
            return [button(_("Save to send back"), self._send_back, "save", primary=True)] if may_send else []
        if conditions.is_over(now):
            return []
        if errands := self.postbox.errands:
            return [self.postbox.next_button(errands[0])]
        if conditions.is_at(now, "choice"):
            return [button(_("Let Jumpline choose"), partial(let_jumpline_choose, document), primary=True)]
        due = document.viewer_for_step
        if now.view_of not in (None, due):
            return [self._handover_button(now, due, primary=True)]
        refusal = document.refusal(EndStep())
        is_usual = not conditions.has_squads_to_jump(now)
        go_on = button(
            messages.going_on_text(now), self._go_on, tip=refusal or "", primary=is_usual, enabled=not refusal
        )
        return [go_on] if now.view_of == due else [self._handover_button(now, due, primary=False), go_on]

    def _handover_button(self, now: Played, viewer: str | None, *, primary: bool) -> Row:
        if side := now.find(Side, viewer):
            text = _("Hand over to {side}").format(side=side.title[:30])
        else:
            text = _("Back to the public view") if viewer == TABLE else _("Back to the umpire’s view")
        return button(text, partial(self._document.view_as, viewer), primary=primary)

    def _send_back(self) -> None:
        now = played(self._document.view)
        warnings = [*filter(None, [fault_in_ending(now, now.view_of)]), *warnings_before_going_on(now)]
        if warnings and not ask_to_confirm(self, "\n".join(warnings), _("Save it all the same")):
            return
        if self._save() and (path := self._document.path):
            self._document.notice.emit(_("Saved as {file}. Now mail that file to the umpire.").format(file=path))

    def _go_on(self) -> None:
        now = played(self._document.view)
        if ends_the_game(now) and conditions.ending_shows_secrets(now) and not agrees_to_end(self, now):
            return
        warnings = warnings_before_going_on(now)
        if not warnings or ask_to_confirm(self, "\n".join(warnings), _("Go on all the same")):
            self._document.apply(EndStep(new_seed()))
            let_jumpline_choose(self._document)
