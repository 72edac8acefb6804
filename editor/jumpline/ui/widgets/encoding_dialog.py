"""Showing a guessed encoding, and letting the user choose another."""

import itertools
import re
from pathlib import Path

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPlainTextEdit, QVBoxLayout, QWidget

from jumpline.formats.decoding import ENCODINGS, read_bytes
from jumpline.i18n import _
from jumpline.progress import Cancelled
from jumpline.ui.widgets.fields import Choice
from jumpline.ui.widgets.form import Form, Row
from jumpline.ui.widgets.text import plain_label

_MOST_LINES = 200
_NOT_ASCII = re.compile(rb"[^\r\n\x80-\xff]{0,40}[\x80-\xff][^\r\n]{0,80}")


def _excerpt(found: re.Match[bytes]) -> tuple[str, bytes, str]:
    """A part of a line, between an ellipsis for each end at which the line goes on."""
    data, (start, end) = found.string, found.span()
    before, after = ("…" if byte.strip(b"\r\n") else "" for byte in (data[start - 1 : start], data[end : end + 1]))
    return before, found[0].strip(), after


class EncodingDialog(QDialog):
    def __init__(self, parent: QWidget, path: Path, guess: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Accents and letters"))
        self._data = read_bytes(path)
        self.encoding = guess
        self._lines = [_excerpt(found) for found in itertools.islice(_NOT_ASCII.finditer(self._data), _MOST_LINES)]
        self._form = Form()
        self.preview = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.preview.setAccessibleName(_("Preview"))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self._accept = buttons.addButton(_("This looks right"), QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        question = _(
            "“{name}” does not say how its letters are stored. If the words below look wrong, try another encoding."
        )
        layout = QVBoxLayout(self)
        for widget in (plain_label(question.format(name=path.name), wrap=True), self._form, self.preview, buttons):
            layout.addWidget(widget)
        self._accept.setDefault(True)
        self.resize(560, 360)
        self._choose(guess)

    def _choose(self, encoding: str) -> None:
        self.encoding = encoding
        names = Choice(tuple((code, _(name)) for code, name in ENCODINGS.items()))
        self._form.show_rows([Row(_("Encoding"), names, encoding, self._choose)])
        try:
            self._data.decode(encoding)
        except UnicodeDecodeError:
            shown = None
        else:
            shown = "\n".join(before + text.decode(encoding, "replace") + after for before, text, after in self._lines)
        self.preview.setPlainText(shown or _("The file cannot be in this encoding."))
        self._accept.setEnabled(shown is not None)


def confirm_encoding(parent: QWidget, path: Path, guess: str) -> str:
    """The encoding that the user settles on. Raises Cancelled."""
    dialog = EncodingDialog(parent, path, guess)
    accepted = dialog.exec()
    dialog.deleteLater()
    if not accepted:
        raise Cancelled
    return dialog.encoding
