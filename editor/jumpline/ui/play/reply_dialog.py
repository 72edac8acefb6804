"""What a player did in his file, on a map and in words, for the umpire to take."""

from functools import partial

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QGridLayout, QWidget

from jumpline.i18n import _
from jumpline.model.view import View
from jumpline.session.mail import Reply
from jumpline.sheets.reply_pictures import reply_picture
from jumpline.ui.play.picture import MapPicture
from jumpline.ui.widgets.form import Row, ScrollingForm, heading, note
from jumpline.ui.widgets.text import plain_label


def _rows(reply: Reply) -> list[Row]:
    taken, left_out = [], []
    for number, act in enumerate(reply.acts, 1):
        if act.fault:
            left_out.append(note(f"{number}. {act.name}: {act.text} {act.fault}"))
        else:
            taken.append(note(f"{number}. {act.name}: {act.text}"))
    rows = [heading(reply.side.title, 1.25)]
    if left_out:
        advice = _("These are red on the map. To let the player mend them, cancel, and ask for the file again.")
        advice += " " + _("If you go on, tell him why they were left out: his next file will not.")
        rows += [heading(_("Left out")), *left_out, note(advice)]
    if taken:
        rows += [heading(_("To be taken")), *taken]
    if not reply.acts:
        rows += [
            heading(_("Nothing has changed.")),
            note(_("Take it if it is the player’s answer, and not your own copy.")),
        ]
    if reply.extras:
        rows += [heading(_("Other differences, which are not taken")), *map(note, reply.extras)]
    return rows


class ReplyDialog(QDialog):
    def __init__(self, parent: QWidget, view: View, reply: Reply) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("A returned file"))
        self.picture = MapPicture()
        self.picture.show_drawing(partial(reply_picture, view, reply.acts))
        page = ScrollingForm()
        page.setFixedWidth(360)
        page.form.show_rows(_rows(reply))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        take = buttons.addButton(_("Take it, and go on"), QDialogButtonBox.ButtonRole.AcceptRole)
        take.setEnabled(reply.fault is None)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.finished.connect(self.picture.job.cancel)
        layout = QGridLayout(self)
        layout.addWidget(self.picture, 0, 0, 3, 1)
        layout.addWidget(page, 0, 1)
        layout.addWidget(plain_label(reply.fault or "\n".join(reply.warnings), wrap=True, bold=True), 1, 1)
        layout.addWidget(buttons, 2, 1)
        layout.setRowStretch(0, 1)
        layout.setColumnStretch(0, 1)
        take.setDefault(True)
        self.resize(parent.window().size() * 0.9)
