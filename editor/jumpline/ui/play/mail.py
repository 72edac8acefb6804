"""Play by mail, as the umpire does it: send each side its file, and take back what its player did."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from jumpline.editing.edits import free_id
from jumpline.i18n import _
from jumpline.model.entities import Side
from jumpline.model.game import Game, Step
from jumpline.problems import InputError
from jumpline.progress import Cancelled
from jumpline.rules.jump.dice import new_seed
from jumpline.rules.play import conditions
from jumpline.session.mail import Errand, NoteSent, TakeReply
from jumpline.ui.document import Document
from jumpline.ui.exporting import file_stem, name_reader, written_notice
from jumpline.ui.files.file_commands import YAML
from jumpline.ui.jobs import run_with_progress
from jumpline.ui.play.reply_dialog import ReplyDialog
from jumpline.ui.widgets import file_dialogs
from jumpline.ui.widgets.form import Row, button, heading, note
from jumpline.ui.widgets.text import show_error


class Postbox:
    """The umpire's errands, as buttons."""

    def __init__(self, parent: QWidget, document: Document) -> None:
        self._parent, self._document = parent, document

    @property
    def errands(self) -> list[Errand]:
        return self._document.errands() if conditions.is_umpiring_by_mail(self._document.view) else []

    def next_button(self, errand: Errand) -> Row:
        """The button for the next errand: to send a side its file, or once all are sent to take one back."""
        if errand.is_sent:
            return button(_("Open a returned file…"), self.choose_reply, "folder-open", primary=True)
        text = _("Send its file to {side}…").format(side=errand.side.title[:30])
        return button(text, partial(self.send, errand.side), "file-down", primary=True)

    def rows(self) -> list[Row]:
        """Where each side's file is, with the errands that are not the next."""
        rows = []
        for errand in self.errands:
            rows.append(heading(errand.side.title, 1.15))
            if errand.is_sent:
                rows.append(note(_("It has been sent its file. When that comes back, open it or drop it on the map.")))
                rows.append(button(_("Send it again…"), partial(self.send, errand.side)))
            else:
                rows.append(note(_("It needs a new file.")))
        return rows

    def _file_name(self, side: Side) -> str:
        game = self._document.view.game or Game()
        tasks: dict[Step, str] = {"lines": _("jump plan"), "deploy": _("deployment"), "orders": _("orders")}
        when = free_id(f"{_('Turn {turn}').format(turn=game.turn)} {tasks.get(game.step, _('moves'))}", ())
        return f"{file_stem(self._document)}-{name_reader(self._document.view, side.id)}-{when}"

    def send(self, side: Side) -> None:
        """Ask for a name, and write the side's file."""
        parent, document = self._parent, self._document
        path = file_dialogs.ask_to_save(parent, _("Send a side its file"), _("Scenarios"), YAML, self._file_name(side))
        if path is None:
            return
        try:
            if path == document.path:
                raise InputError(_("That is the umpire’s own file. Choose another name."))
            sent, saving = document.exported(side.id), _("Saving “{name}”…").format(name=path.name)
            warning = run_with_progress(parent, saving, lambda _progress: sent.write(path), cancellable=False)
        except InputError as error:
            show_error(parent, _("“{name}” was not written.").format(name=path.name), error)
            return
        document.apply(NoteSent(side.id))
        document.notice.emit(f"{written_notice(path, warning)} {_('Mail it to the player, and save your game.')}")

    def choose_reply(self) -> None:
        for path in file_dialogs.ask_to_open(self._parent, _("Open a returned file"), _("Scenarios"), YAML):
            self.take_reply(path)

    def take_reply(self, path: Path) -> None:
        """Show what a player did in his file, and take it if the umpire agrees."""
        parent, document, read = self._parent, self._document, self._document.reply_reader()
        try:
            opening = _("Opening “{name}”…").format(name=path.name)
            reply = run_with_progress(parent, opening, lambda _progress: read(path))
        except InputError as error:
            show_error(parent, _("Nothing was taken from “{name}”.").format(name=path.name), error)
            return
        except Cancelled:
            return
        dialog = ReplyDialog(parent, document.view, reply)
        accepted = dialog.exec()
        dialog.deleteLater()
        if accepted:
            document.apply(TakeReply(reply, new_seed()))
