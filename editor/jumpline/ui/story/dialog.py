"""The window in which the story is written."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtGui import QImage, QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QGridLayout, QListWidget, QWidget

from jumpline.formats.import_formats import Purpose, suffixes_for
from jumpline.i18n import _
from jumpline.problems import InputError
from jumpline.progress import Cancelled
from jumpline.ui.document import Document
from jumpline.ui.jobs import run_with_progress
from jumpline.ui.story.files import read_addition
from jumpline.ui.story.pictures import shown_picture
from jumpline.ui.story.texts import StoryText, story_texts
from jumpline.ui.widgets import file_dialogs
from jumpline.ui.widgets.prose_editor import ProseEditor
from jumpline.ui.widgets.prose_pasting import Pasted
from jumpline.ui.widgets.text import plain_label, show_error


class StoryDialog(QDialog):
    def __init__(self, parent: QWidget | None, document: Document, key: str | int) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Story"))
        self._document = document
        self.texts = QListWidget()
        self.editor = ProseEditor(lambda file: shown_picture(self._folder, file))
        self._readers = plain_label(wrap=True)
        self.texts.addItems([each.title for each in story_texts(document)])
        self.texts.setSpacing(3)
        self.texts.setWordWrap(True)
        self.texts.setFixedWidth(200)
        self.texts.setAccessibleName(_("Story"))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        layout = QGridLayout(self)
        layout.addWidget(self.texts, 0, 0, 2, 1)
        layout.addWidget(self.editor.bar, 0, 1, 1, 2)
        layout.addWidget(self.editor, 1, 1, 1, 2)
        layout.addWidget(self._readers, 2, 1)
        layout.addWidget(buttons, 2, 2)
        layout.setColumnStretch(1, 1)
        self.resize(1000, 640)
        buttons.rejected.connect(self.reject)
        self.texts.currentRowChanged.connect(self._show)
        self.editor.edited.connect(lambda text: document.apply(self._current.command(text)))
        self.editor.picture_wanted.connect(self._add_picture)
        self.editor.files_given.connect(self.add)
        self.editor.html_given.connect(self._add_one)
        QShortcut(QKeySequence.StandardKey.Save, self).activated.connect(self._save)
        document.saved.connect(self._say_saved)
        document.notice.connect(self._readers.setText)  # the map's own notice is hidden behind this
        self.texts.setCurrentRow([each.key for each in story_texts(document)].index(key))

    @property
    def _current(self) -> StoryText:
        return story_texts(self._document)[self.texts.currentRow()]

    @property
    def _folder(self) -> Path | None:
        return self._document.path and self._document.path.absolute().parent

    def _save(self) -> None:
        before = self._current.text
        self._document.save_wanted.emit()
        if self._current.text != before:  # its pictures got other names
            self._show()

    def _say_saved(self) -> None:
        self._readers.setText(f"{_('Saved.')} {self._current.readers}")

    def _show(self) -> None:
        self.editor.show_text(self._current.text)
        self.editor.setAccessibleName(self._current.title)
        self._readers.setText(self._current.readers)
        self.editor.setFocus()

    def _add_picture(self, pasted: QImage | None) -> None:
        if pasted:
            self.add([pasted])
        elif self._folder is None:
            self._readers.setText(_("Save the scenario first: its pictures are kept in its folder."))
        else:
            self.add(file_dialogs.ask_to_open(self, _("Picture"), _("Pictures"), suffixes_for(Purpose.PICTURE)))

    def add(self, sources: Sequence[QImage | Path]) -> None:
        """Put pictures, or the text of files, at the cursor."""
        for source in sources:
            self._add_one(source)

    def _add_one(self, source: QImage | Path | Pasted) -> None:
        try:
            added = run_with_progress(self, _("Story"), lambda _progress: read_addition(source, self._folder))
        except InputError as error:
            show_error(self, _("It was not added to the story."), error)
        except Cancelled:
            pass
        else:
            if added.blocks:
                self.editor.insert(added.blocks)
            if added.notice:
                self._readers.setText(added.notice)
