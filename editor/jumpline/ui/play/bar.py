"""The bar above the map during a game: whose move it is, what to do next, and the way on."""

import secrets
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QGridLayout, QPlainTextEdit, QWidget

from jumpline.formats.markdown import parsed
from jumpline.i18n import _
from jumpline.model.entities import Side
from jumpline.model.game import Game
from jumpline.model.played import played
from jumpline.model.prose import Heading, Paragraph, ProseTable, plain
from jumpline.model.view import Played
from jumpline.rules.jump.dice import new_seed
from jumpline.rules.jump.order_of_play import next_to_jump, ready_to_jump
from jumpline.rules.play import messages
from jumpline.rules.play.steps import side_to_act
from jumpline.session.play_commands import BeginPlay, EndStep
from jumpline.ui.document import Document
from jumpline.ui.play.afterwards import Afterwards
from jumpline.ui.play.shared_screen import SharedScreen
from jumpline.ui.widgets.form import Form, Row, button
from jumpline.ui.widgets.text import confirmed, plain_label


def _as_text(markdown: str) -> str:
    lines = list[str]()
    for block in parsed(markdown):
        if isinstance(block, ProseTable):
            lines += (" · ".join(map(plain, row)) for row in block.rows)
        elif isinstance(block, Heading | Paragraph):
            lines.append(plain(block.spans))
    return "\n".join(lines)


class PlayBar(QFrame):
    step_begun = Signal(bool)  # whether it is one for the March tab

    def __init__(self, parent: QWidget, document: Document, save: Callable[[], object]) -> None:
        super().__init__(parent)
        self._document, self._save = document, save
        self.wanted = False  # even with no game yet
        self._step: object = None
        self.shared: SharedScreen | None = None
        self._whose, self._todo = plain_label(bold=True, scale=1.1), plain_label()
        self._buttons, self.notes = Form(across=True), QPlainTextEdit(readOnly=True)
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
        game = now.game or Game()
        self.setVisible(self.wanted or game.phase is not None)
        if self.isHidden():
            self._step = None
            return
        acting = now.acts_for(side_to_act(now)) or game.phase in (None, "over")
        self._whose.setText(messages.whose_move(now) if game.phase else now.title[:40])
        self._todo.setText(self._instructions(now) if acting else _("It is not your move."))
        self._buttons.show_rows(self._rows(now, acting))
        side = now.find(Side, now.view_of)
        briefing = _as_text(side.briefing) if side and game.turn == 1 and game.phase != "over" else ""
        happened = (
            [*messages.reminders(now), *map(messages.logged_text, game.log[-3:])]
            if game.phase in ("orders", "moves")
            else []
        )
        if (text := "\n".join(filter(None, (*happened, briefing)))) != self.notes.toPlainText():
            self.notes.setPlainText(text)
        self.notes.setVisible(bool(text))
        if (step := (game.turn, game.phase, game.stage, game.to_act, now.view_of)) != self._step:
            self._step = step
            jumping = game.phase == "setup" or (
                game.to_act == game.side and bool(next_to_jump(now) or ready_to_jump(now))
            )
            marching = any(
                unit.mp is not None and now.may_edit(unit) and game.to_act in (None, unit.side) for unit in now.units
            )
            self.step_begun.emit(
                game.phase == "orders" or (marching and not jumping and (bool(game.phase) or not now.has_jump))
            )

    def _instructions(self, now: Played) -> str:
        game = now.game or Game()
        if game.phase is None and not now.mailed:
            return _("Jumpline will take the sides through the game, turn by turn.")
        if game.phase:
            task = messages.what_to_do(now)
        elif game.stage == "deploy":
            task = _("Deploy the defenders.")
        else:
            own = any(unit.jumps and now.may_edit(unit) for unit in now.units) and not game.locked
            task = (
                _("In private, draw each squad’s jump line.")
                if own
                else _("Move and remove your figures, to match the table.")
            )
        return f"{task} {_('Then save this file, and send it back.')}" if now.mailed and game.phase != "over" else task

    def _rows(self, now: Played, acting: bool) -> list[Row]:
        game, document = now.game or Game(), self._document
        others = [
            button(
                _("Shared screen"),
                self._share,
                tip=_("What both players may see, large enough to read across the table."),
            ),
            button(_("Turns and report…"), self._look_back),
        ]
        if game.phase == "over":
            return [button(_("Score and report…"), self._look_back, primary=True)]
        if now.mailed:
            return [
                *others[1:] * bool(now.game),
                button(_("Save to send back"), self._save, "save", primary=True, enabled=acting),
            ]
        if game.phase is None:
            tip = _("You keep the screen, and see every secret. Choose this to play by mail, too.")
            return [
                *[button(_("Begin as umpire"), partial(self._begin, as_umpire=True), tip=tip)] * (not document.viewer),
                button(_("Begin the game"), self._begin, "play", primary=True),
            ]
        if not acting:
            text = _("Hand over to {side}").format(side=now.require(Side, side_to_act(now) or "").title)
            return [*others, button(text, partial(document.hand_over, side_to_act(now)), primary=True)]
        if game.phase == "setup":
            return others[:1]
        end = button(_("End the game…"), self._end_early)
        return [
            *others,
            end,
            button(_("Done"), partial(self._go_on, EndStep()), primary=True, enabled=not document.refusal(EndStep())),
        ]

    def _begin(self, *, as_umpire: bool = False) -> None:
        document = self._document
        self._go_on(BeginPlay(new_seed(), secrets.token_hex(4)))
        if not (as_umpire or document.viewer) and (side := side_to_act(document.view)):
            document.hand_over(side)

    def _go_on(self, command: BeginPlay | EndStep) -> None:
        """An umpire keeps the screen. A player gives it up to whoever is next."""
        document = self._document
        if (
            document.apply(command)
            and document.viewer
            and (side := side_to_act(document.view)) not in (None, document.viewer)
        ):
            document.hand_over(side)

    def _end_early(self) -> None:
        if confirmed(self, _("End the game on this turn, and score it?"), _("End the game")):
            self._go_on(EndStep(last=True))

    def _share(self) -> None:
        self.shared = self.shared or SharedScreen(self.window(), self._document)
        self.shared.show_on_another_display()

    def _look_back(self) -> None:
        Afterwards(self, self._document).open()
