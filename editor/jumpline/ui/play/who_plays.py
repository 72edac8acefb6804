"""Asking who plays each side: a person, or Jumpline."""

from functools import partial

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QVBoxLayout, QWidget

from jumpline.i18n import _
from jumpline.model.view import View
from jumpline.planning.secret_choice import cautions
from jumpline.ui.widgets.fields import Switch
from jumpline.ui.widgets.form import Form, Row, note


class _WhoPlays(QDialog):
    def __init__(self, parent: QWidget, view: View) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Who plays each side?"))
        self._view, self._sides = view, view.sides
        self.is_jumplines = {side.id: number > 0 for number, side in enumerate(view.sides)}
        self._form = Form()
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.addButton(_("Begin the game"), QDialogButtonBox.ButtonRole.AcceptRole).setDefault(True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        layout.addWidget(self._form, 1)
        layout.addWidget(buttons)
        self._show_rows()
        self.resize(460, self.sizeHint().height())

    def _show_rows(self) -> None:
        players = Switch(((False, _("A person")), (True, "Jumpline")))
        rows = [
            Row(side.title, players, self.is_jumplines[side.id], partial(self._set, side.id)) for side in self._sides
        ]
        chooses = (
            _("Jumpline chooses its lines and posts in secret.")
            if any(unit.jumps for unit in self._view.units)
            else _("Jumpline chooses its posts in secret.")
        )
        finding = _(
            "You find its hidden figures by clicking where you have men, and play them on the table from then on."
        )
        advice = f"{chooses} {finding}"
        warnings = [text for side in self._sides if self.is_jumplines[side.id] for text in cautions(self._view, side)]
        notes = [advice, *(warnings or [_("A unit that has a place and no zone stays where it is.")])]
        self._form.show_rows([*rows, *map(note, notes)])

    def _set(self, side: str, is_jumplines: bool) -> None:
        """Give a side its player. If all then have the same one, another side changes over."""
        self.is_jumplines[side] = is_jumplines
        if len(set(self.is_jumplines.values())) == 1:
            self.is_jumplines[next(id for id in self.is_jumplines if id != side)] = not is_jumplines
        self._show_rows()


def ask_who_plays(parent: QWidget, view: View) -> tuple[str, ...] | None:
    """Return the sides that Jumpline is to play, or None for Cancel."""
    dialog = _WhoPlays(parent, view)
    accepted = dialog.exec()
    dialog.deleteLater()
    return tuple(id for id, is_jumplines in dialog.is_jumplines.items() if is_jumplines) if accepted else None
