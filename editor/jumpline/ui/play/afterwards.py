"""Stepping through the turns, the score, the log, and what can be saved of a game."""

from functools import partial

from PySide6.QtCore import QBuffer
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QGridLayout, QWidget

from jumpline.i18n import _
from jumpline.model.game import Game
from jumpline.model.view import PUBLIC, View
from jumpline.progress import Progress
from jumpline.rules.play import messages
from jumpline.session.play_commands import SetHolder
from jumpline.sheets import output, report
from jumpline.ui.document import Document
from jumpline.ui.exporting import export_bytes, file_stem, usual_paper, whose
from jumpline.ui.play.picture import WIDTH, TurnPicture
from jumpline.ui.widgets import file_dialogs
from jumpline.ui.widgets.fields import Choice
from jumpline.ui.widgets.form import Row, ScrollingForm, button, heading, note


def _png(view: View, turn: int, _progress: Progress) -> bytes:
    buffer = QBuffer()
    report.turn_picture(view, turn, WIDTH).save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


class Afterwards(QDialog):
    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Turns and report"))
        self._document, self._side, self._said = document, document.viewer, ""
        self._turns = report.turns_of(document.view)
        self._place = len(self._turns) - 1
        self.picture, self._page = TurnPicture(), ScrollingForm()
        self._page.setFixedWidth(310)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        layout = QGridLayout(self)
        layout.addWidget(self.picture, 0, 0, 2, 1)
        layout.addWidget(self._page, 0, 1)
        layout.addWidget(buttons, 1, 1)
        layout.setRowStretch(0, 1)
        layout.setColumnStretch(0, 1)
        self.resize(parent.window().size() * 0.9)
        self.finished.connect(self.picture.job.cancel)
        self.finished.connect(self.deleteLater)
        document.replaced.connect(self.reject)
        document.changed.connect(self._refresh)
        self._refresh()

    @property
    def _view(self) -> View:
        return self._document.played_view(self._side)

    def _set(self, name: str, value: object) -> None:
        setattr(self, name, value)
        self._refresh()

    def _refresh(self) -> None:
        view, place, viewer = self._view, self._place, self._document.viewer
        sides = ((side.id, side.title) for side in view.sides if viewer in (None, side.id))
        readers = Choice((*[(None, _("Umpire"))] * (viewer is None), *sides, (PUBLIC, _("Everyone"))))
        self._page.form.show_rows(
            [
                *self._score_rows(self._document.view),
                heading(_("Turn {turn}").format(turn=self._turns[place]), 1.15),
                button(_("Earlier turn"), partial(self._set, "_place", place - 1), enabled=place > 0),
                button(_("Later turn"), partial(self._set, "_place", place + 1), enabled=place < len(self._turns) - 1),
                Row(_("As known to"), readers, self._side, partial(self._set, "_side")),
                button(_("Save the report…"), self._save_report, "file-down", primary=True),
                button(_("Save this picture…"), partial(self._save_pictures, self._turns[place : place + 1])),
                button(_("Save a picture of each turn…"), partial(self._save_pictures, self._turns)),
                note(self._said),
                heading(_("Log")),
                note(
                    "\n".join(map(messages.logged_text, (view.game or Game()).log))
                    or _("No roll was taken back or changed.")
                ),
            ]
        )
        self.picture.show_turn(view, self._turns[place])

    def _score_rows(self, view: View) -> list[Row]:
        if view.game is None or view.game.phase != "over":
            return []
        holders = {each.objective: each.side for each in view.game.held}
        sides = Choice(((None, _("Nobody")), *((side.id, side.title) for side in view.sides)))
        return [
            heading(_("Who holds each objective?"), 1.15),
            *(
                Row(each.title[:22], sides, holders.get(each.id), partial(self._hold, each.id))
                for each in view.objectives
            ),
            heading(messages.score_text(view)),
        ]

    def _hold(self, objective: str, side: str | None) -> None:
        self._document.apply(SetHolder(objective, side))

    @property
    def _stem(self) -> str:
        return f"{file_stem(self._document, of_view=False)}-{whose(self._document.view, self._side)}"

    def _save_report(self) -> None:
        view = self._view

        def pdf(progress: Progress) -> bytes:
            return output.written(report.report_pages(view, usual_paper(), progress), ".pdf", view.title, progress)

        if path := file_dialogs.ask_to_save(
            self, _("After-action report"), "PDF", (".pdf",), f"{self._stem}-{_('report')}"
        ):
            self._set("_said", export_bytes(self, path, pdf))

    def _save_pictures(self, turns: list[int]) -> None:
        if (chosen := file_dialogs.ask_to_save(self, _("Export the map"), "PNG", (".png",), self._stem)) is None:
            return
        files = {chosen.with_stem(f"{chosen.stem}-{turn}") if len(turns) > 1 else chosen: turn for turn in turns}
        if len(turns) == 1 or file_dialogs.may_replace(self, list(files)):
            for path, turn in files.items():
                self._set("_said", export_bytes(self, path, partial(_png, self._view, turn)))
                if not self._said:
                    break
