"""The bar above the map during a game: whose move it is, what to do next, and the way on."""

import secrets
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QGridLayout, QPlainTextEdit, QWidget

from jumpline.formats.markdown import parse_markdown
from jumpline.i18n import _
from jumpline.model.entities import Side
from jumpline.model.game import Game
from jumpline.model.played import played
from jumpline.model.prose import Heading, Paragraph, ProseTable, plain_text
from jumpline.model.view import Played
from jumpline.rules.jump.dice import new_seed
from jumpline.rules.play import conditions, messages
from jumpline.rules.play.steps import place_in_game, side_to_act
from jumpline.session.play_commands import BeginPlay, EndStep
from jumpline.ui.document import Document
from jumpline.ui.play.afterwards import Afterwards
from jumpline.ui.play.shared_screen import SharedScreen
from jumpline.ui.widgets.form import Form, Row, button
from jumpline.ui.widgets.text import ask_to_confirm, plain_label

_LOG_LINES = 3


def _as_text(markdown: str) -> str:
    lines = list[str]()
    for block in parse_markdown(markdown):
        if isinstance(block, ProseTable):
            lines += (" · ".join(map(plain_text, row)) for row in block.rows)
        elif isinstance(block, Heading | Paragraph):
            lines.append(plain_text(block.spans))
    return "\n".join(lines)


def _notes_text(now: Played) -> str:
    """Return this turn's reminders, the latest entries of the log, and the viewer's briefing while it is due."""
    lines = []
    if conditions.is_mid_turn(now):
        lines += messages.reminders(now)
        lines += map(messages.logged_text, (now.game or Game()).log[-_LOG_LINES:])
    side = now.find(Side, now.view_of)
    if side and conditions.is_briefing_due(now):
        lines.append(_as_text(side.briefing))
    return "\n".join(filter(None, lines))


class PlayBar(QFrame):
    step_begun = Signal(bool)  # whether it is one for the March tab

    def __init__(self, parent: QWidget, document: Document, save: Callable[[], object]) -> None:
        super().__init__(parent)
        self._document, self._save = document, save
        self.wanted = False  # even with no game yet
        self._step: object = None
        self.shared: SharedScreen | None = None
        self._whose = plain_label(bold=True, scale=1.1)
        self._todo = plain_label()
        self._buttons = Form(across=True)
        self.notes = QPlainTextEdit(readOnly=True)
        self.notes.setAccessibleName(_("Briefing and reminders"))
        self.notes.setFixedHeight(3 * self.fontMetrics().lineSpacing() + 12)
        self._todo.setMinimumWidth(1)
        self.setFrameShape(QFrame.Shape.StyledPanel)
        layout = QGridLayout(self)
        layout.setContentsMargins(8, 3, 0, 3)
        for column, widget in enumerate((self._whose, self._todo, self._buttons)):
            layout.addWidget(widget, 0, column)
        layout.addWidget(self.notes, 1, 0, 1, 3)
        layout.setColumnStretch(1, 1)
        document.changed.connect(self.refresh)

    def start_afresh(self) -> None:
        self.wanted, self._step = False, None
        self.refresh()

    def refresh(self) -> None:
        now = played(self._document.view)
        self.setVisible(self.wanted or conditions.is_in_turns(now))
        if self.isHidden():
            self._step = None
            return
        self._whose.setText(messages.whose_move(now) if conditions.is_in_turns(now) else now.title[:40])
        self._todo.setText(messages.what_to_do(now))
        self._buttons.show_rows(self._rows(now))
        notes = _notes_text(now)
        if notes != self.notes.toPlainText():  # setting it again would scroll it back to the top
            self.notes.setPlainText(notes)
        self.notes.setVisible(bool(notes))
        step = (place_in_game(now), now.view_of)
        if step != self._step:
            self._step = step
            self.step_begun.emit(conditions.is_marching_step(now))

    def _rows(self, now: Played) -> list[Row]:
        if conditions.is_over(now):
            return [button(_("Score and report…"), self._look_back, primary=True)]
        tip = _("What both players may see, large enough to read across the table.")
        share = button(_("Shared screen"), self._share, tip=tip)
        look_back = button(_("Turns and report…"), self._look_back)
        if now.mailed:
            may_send = not conditions.is_waiting(now)
            send = button(_("Save to send back"), self._save, "save", primary=True, enabled=may_send)
            return [look_back, send] if now.game else [send]
        if not conditions.is_in_turns(now):
            return self._rows_to_begin()
        if conditions.is_waiting(now):
            side = now.require(Side, side_to_act(now) or "")
            text = _("Hand over to {side}").format(side=side.title)
            return [share, look_back, button(text, partial(self._document.hand_over, side.id), primary=True)]
        if conditions.is_setting_up(now):
            return [share]
        may_go_on = not self._document.refusal(EndStep())
        done = button(_("Done"), partial(self._go_on, EndStep()), primary=True, enabled=may_go_on)
        return [share, look_back, button(_("End the game…"), self._end_early), done]

    def _rows_to_begin(self) -> list[Row]:
        begin = button(_("Begin the game"), self._begin, "play", primary=True)
        if self._document.viewer:
            return [begin]
        tip = _("You keep the screen, and see every secret. Choose this to play by mail, too.")
        return [button(_("Begin as umpire"), partial(self._begin, as_umpire=True), tip=tip), begin]

    def _begin(self, *, as_umpire: bool = False) -> None:
        document = self._document
        self._go_on(BeginPlay(new_seed(), secrets.token_hex(4)))
        if not (as_umpire or document.viewer) and (side := side_to_act(document.view)):
            document.hand_over(side)

    def _go_on(self, command: BeginPlay | EndStep) -> None:
        """Take the game on a step. An umpire keeps the screen; a player gives it up to whoever is next."""
        document = self._document
        if document.apply(command):
            side = side_to_act(document.view)
            if side and not document.view.acts_for(side):
                document.hand_over(side)

    def _end_early(self) -> None:
        if ask_to_confirm(self, _("End the game on this turn, and score it?"), _("End the game")):
            self._go_on(EndStep(last=True))

    def _share(self) -> None:
        self.shared = self.shared or SharedScreen(self.window(), self._document)
        self.shared.show_on_another_display()

    def _look_back(self) -> None:
        Afterwards(self, self._document).open()
