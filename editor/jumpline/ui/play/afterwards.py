"""Stepping through the turns of a game, with their pictures and the log."""

from functools import partial

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QGridLayout, QWidget

from jumpline.exports.formats import PNG
from jumpline.i18n import _
from jumpline.model.view import View
from jumpline.progress import Progress
from jumpline.rules.play import messages
from jumpline.rules.play.recap import turns_of
from jumpline.sheets import pictures
from jumpline.sheets.turn_pictures import turn_picture
from jumpline.ui.document import Document
from jumpline.ui.exporting import (
    ask_where_to_export,
    choice_of_readers,
    export_bytes,
    file_stem,
    name_reader,
)
from jumpline.ui.play.picture import MapPicture
from jumpline.ui.widgets import file_dialogs
from jumpline.ui.widgets.form import Row, ScrollingForm, button, heading, note

_SAVED_WIDTH = 1800  # pixels


def _write_turn_picture(view: View, turn: int, _progress: Progress) -> bytes:
    return pictures.encode_image(turn_picture(view, turn, _SAVED_WIDTH), "PNG")


class Afterwards(QDialog):
    """The dialog that shows each turn."""

    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Turn by turn"))
        self._document = document
        self._side = document.reader
        self._said = ""
        self._turns = turns_of(document.view)
        self._place = len(self._turns) - 1
        self.picture = MapPicture()
        self._page = ScrollingForm()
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

    def _go_to(self, place: int) -> None:
        self._place = place
        self._refresh()

    def _look_as(self, side: str | None) -> None:
        self._side = side
        self._refresh()

    def _say(self, notice: str) -> None:
        self._said = notice
        self._refresh()

    def _refresh(self) -> None:
        view, place = self._view, self._place
        log = "\n".join(messages.log_lines(view))
        self._page.form.show_rows(
            [
                heading(_("Turn {turn}").format(turn=self._turns[place]), 1.15),
                button(_("Earlier turn"), partial(self._go_to, place - 1), enabled=place > 0),
                button(_("Later turn"), partial(self._go_to, place + 1), enabled=place < len(self._turns) - 1),
                Row(_("As known to"), choice_of_readers(self._document), self._side, self._look_as),
                button(_("Save this picture…"), partial(self._save_pictures, self._turns[place : place + 1])),
                button(_("Save a picture of each turn…"), partial(self._save_pictures, self._turns)),
                note(messages.stale_map_text(view, self._turns[place])),
                note(self._said),
                *([heading(_("Log")), note(log)] if log else []),
            ]
        )
        self.picture.show_turn(view, self._turns[place])

    @property
    def _stem(self) -> str:
        return f"{file_stem(self._document, of_view=False)}-{name_reader(self._document.view, self._side)}"

    def _save_pictures(self, turns: list[int]) -> None:
        chosen = ask_where_to_export(self, _("Export the map"), [PNG], self._stem)
        if chosen is None:
            return
        if len(turns) == 1:
            files = {chosen: turns[0]}
        else:
            files = {chosen.with_stem(f"{chosen.stem}-{turn}"): turn for turn in turns}
            if not file_dialogs.may_replace(self, list(files)):
                return
        for path, turn in files.items():
            self._say(export_bytes(self, path, partial(_write_turn_picture, self._view, turn)))
            if not self._said:
                break
