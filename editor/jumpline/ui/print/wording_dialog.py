"""The window in which the author rewords what we say in his pack, and chooses its language."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QLocale, QPoint, Qt
from PySide6.QtGui import QHideEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPushButton, QScrollArea, QVBoxLayout, QWidget

from jumpline.i18n import LANGUAGES, _
from jumpline.session.wording_commands import Reword
from jumpline.sheets.pack.contents import Edition
from jumpline.sheets.pack.phrase_list import PhraseGroup, in_our_words, list_phrases
from jumpline.ui.document import Document
from jumpline.ui.exporting import save_pack_choice
from jumpline.ui.jobs import Background
from jumpline.ui.print.phrase_row import PhraseRow, in_rows
from jumpline.ui.widgets.fields import Choice
from jumpline.ui.widgets.form import Form, Row, note
from jumpline.ui.widgets.text import plain_label

_HYPHENATED = "af be bg ca cs da de el et fi fr hr hu is it la lt nb nl pl pt ru sk sl sq sr sv tr uk"  # besides ours
_WIDTH = 500  # pixels


class WordingButton(QPushButton):
    """Opens the dialog, which stays open only as long as the button is in sight."""

    def __init__(self, document: Document, edition: Callable[[], Edition]) -> None:
        super().__init__(_("Wording…"))
        self.setToolTip(_("Reword or remove Jumpline’s own sentences, and choose the pack’s language."))
        self._document, self._edition = document, edition
        self.dialog: WordingDialog | None = None
        self.clicked.connect(self._open)
        document.replaced.connect(self._close)  # its rows may name what the next viewer must not see

    def refresh(self) -> None:
        if self.dialog:
            self.dialog.show_edition(self._edition())

    def _open(self) -> None:
        if self.dialog is None:
            window = self.window()
            self.dialog = WordingDialog(window, self._document)
            self.dialog.finished.connect(self._close)
            self.dialog.resize(_WIDTH, max(window.height() - 90, 400))
            self.dialog.move(window.mapToGlobal(QPoint(4, 40)))  # so that the page and its choices stay in sight
            self.refresh()
        self.dialog.show()
        self.dialog.activateWindow()

    def _close(self) -> None:
        if dialog := self.dialog:
            self.dialog = None
            dialog.hide()
            dialog.deleteLater()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._close()


class WordingDialog(QDialog):
    """It is not modal, so that the pages beside it can be turned."""

    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Wording"))
        self._document = document
        self._listed: Edition | None = None
        self._groups: Sequence[PhraseGroup] = ()
        self.rows: list[PhraseRow] = []
        self._form, self._list = Form(), QScrollArea(widgetResizable=True)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.setWidget(plain_label(_("Reading the pack…")))
        self._notice = plain_label(wrap=True, bold=True)
        self._notice.hide()
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        layout = QVBoxLayout(self)
        layout.addWidget(self._form)
        layout.addWidget(self._list, 1)
        layout.addWidget(self._notice)
        layout.addWidget(buttons)
        self._job = Background(self)
        self._job.finished.connect(self._show_groups)
        self._job.failed.connect(self._say)
        buttons.rejected.connect(self.reject)
        document.notice.connect(self._say)
        QShortcut(QKeySequence.StandardKey.Undo, self).activated.connect(partial(document.step, -1))
        QShortcut(QKeySequence.StandardKey.Redo, self).activated.connect(partial(document.step, 1))
        QShortcut(QKeySequence.StandardKey.Save, self).activated.connect(document.save_wanted)

    def show_edition(self, edition: Edition) -> None:
        """Follow the pack that is on show. Its phrases are looked for again only if more than its wording changed."""
        if (ours := in_our_words(edition)) != self._listed:
            self._listed = ours
            self._job.start(partial(list_phrases, ours))
        self._form.show_rows(self._head_rows())
        self._show_wording()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._job.cancel()

    def _head_rows(self) -> list[Row]:
        code = self._document.view.pack.language
        choose = partial(save_pack_choice, self._document, "language")
        unspoken = _("Words are hyphenated in this language, but Jumpline cannot write it. Type your own over these.")
        return [
            Row(_("Language of the pack"), Choice(tuple(_languages(code).items())), code, choose),
            note(unspoken if code and code not in LANGUAGES else ""),
            note(
                _(
                    "Type over anything, or untick it to leave it out. Shaded words follow the scenario. A change "
                    "holds wherever that phrase is printed, in every side’s pack."
                )
            ),
        ]

    def _show_groups(self, groups: Sequence[PhraseGroup]) -> None:
        if groups == self._groups:
            return
        self._groups, self.rows = groups, []
        body = QWidget()
        layout = QVBoxLayout(body)
        layout.setSpacing(3)
        for group in groups:
            layout.addSpacing(10 if self.rows else 0)
            layout.addWidget(plain_label(group.title, wrap=True, bold=True, scale=1.15))
            for phrases in in_rows(group.phrases):
                self.rows.append(PhraseRow(phrases, self._apply))
                layout.addWidget(self.rows[-1])
        layout.addStretch()
        self._show_wording()
        place = self._list.verticalScrollBar().value()
        self._list.setWidget(body)
        body.show()  # which lays it out, so that it can be scrolled
        self._list.verticalScrollBar().setValue(place)

    def _show_wording(self) -> None:
        for row in self.rows:
            row.show_wording(self._document.view.pack.wording)

    def _apply(self, command: Reword) -> None:
        self._say("")
        if not self._document.apply(command):
            self._show_wording()

    def _say(self, notice: str) -> None:
        self._notice.setText(notice)
        self._notice.setVisible(bool(notice))


def _languages(chosen: str) -> dict[str, str]:
    """Return the languages on offer by their codes: ours, and then others by their own names."""
    others = {code: _own_name(code) for code in (*_HYPHENATED.split(), chosen) if code and code not in LANGUAGES}
    return {"": _("The same as Jumpline’s"), **LANGUAGES, **dict(sorted(others.items(), key=lambda each: each[1]))}


def _own_name(code: str) -> str:
    locale = QLocale(code)
    return (locale.language() != QLocale.Language.C and locale.nativeLanguageName().capitalize()) or code
