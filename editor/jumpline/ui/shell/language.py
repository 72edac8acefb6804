"""Choosing the language."""

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QRadioButton, QVBoxLayout, QWidget

from jumpline import i18n
from jumpline.i18n import N_, _
from jumpline.problems import InputError
from jumpline.ui.shell.parts import WindowParts
from jumpline.ui.widgets.text import plain_label, show_error

MENU_TEXT = N_("&Language…")


class LanguageDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Language"))
        self.setMinimumWidth(300)
        layout = QVBoxLayout(self)
        self.choices = {code: QRadioButton(name) for code, name in ((None, _("System")), *i18n.LANGUAGES.items())}
        self.note = plain_label(wrap=True)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        for widget in (*self.choices.values(), self.note, buttons):
            layout.addWidget(widget)
        for choice in self.choices.values():
            choice.toggled.connect(self._explain)
        self.choices[i18n.saved_language()].setChecked(True)

    def chosen(self) -> str | None:
        """The code of the chosen language, or None for the system's."""
        return next((code for code, choice in self.choices.items() if choice.isChecked()), None)

    def _explain(self) -> None:
        note = N_("The language applies from the next time that you start Jumpline.")
        self.note.setText(i18n.translated(note, self.chosen() or i18n.system_language()))


def choose_language(window: WindowParts) -> None:
    dialog = LanguageDialog(window)
    dialog.note.setHidden(window.at_start)
    if dialog.exec():
        keep_language(window, dialog.chosen())
    dialog.deleteLater()


def keep_language(window: WindowParts, code: str | None) -> None:
    """Save the choice and tell the window, or say why it could not be saved."""
    try:
        i18n.save_language(code)
    except OSError as error:
        reason = _("The file cannot be written: {reason}.").format(reason=i18n.os_reason(error))
        show_error(window, _("The language was not saved."), InputError(reason))
    else:
        window.language_saved.emit()
