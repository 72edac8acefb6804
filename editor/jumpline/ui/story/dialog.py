"""The window in which the story is written."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QImage, QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QGridLayout, QListWidget, QPushButton, QWidget

from jumpline.formats.import_formats import Purpose, suffixes_for
from jumpline.i18n import _
from jumpline.problems import InputError
from jumpline.progress import Cancelled
from jumpline.session.section_commands import AddSection
from jumpline.ui.document import Document
from jumpline.ui.jobs import run_with_progress
from jumpline.ui.story.files import read_addition
from jumpline.ui.story.pictures import shown_picture
from jumpline.ui.story.section_bar import SectionBar
from jumpline.ui.story.texts import StoryText, story_texts
from jumpline.ui.widgets import file_dialogs
from jumpline.ui.widgets.icons import icon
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
        self._key = key
        self._section_bar = SectionBar(document)
        add_section = QPushButton(icon("plus"), _("Add a section"))
        add_section.setToolTip(_("A section of your own, such as Aftermath or Sources."))
        self.texts.setSpacing(3)
        self.texts.setWordWrap(True)
        self.texts.setFixedWidth(200)
        self.texts.setAccessibleName(_("Story"))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        layout = QGridLayout(self)
        layout.addWidget(self.texts, 0, 0, 3, 1)
        layout.addWidget(self._section_bar, 0, 1, 1, 2)
        layout.addWidget(self.editor.bar, 1, 1, 1, 2)
        layout.addWidget(self.editor, 2, 1, 1, 2)
        layout.addWidget(add_section, 3, 0)
        layout.addWidget(self._readers, 3, 1)
        layout.addWidget(buttons, 3, 2)
        layout.setRowStretch(2, 1)
        for each in (add_section, *buttons.buttons()):  # or Return in a title would press one
            assert isinstance(each, QPushButton)
            each.setAutoDefault(False)
        layout.setColumnStretch(1, 1)
        self.resize(1000, 640)
        buttons.rejected.connect(self.reject)
        add_section.clicked.connect(self._add_section)
        self.finished.connect(self._section_bar.keep_title)
        self._section_bar.title.returnPressed.connect(self.editor.setFocus)
        self.texts.currentRowChanged.connect(self._choose)
        document.changed.connect(self._follow)
        self.editor.edited.connect(lambda text: document.apply(self._current.command(text)))
        self.editor.picture_wanted.connect(self._add_picture)
        self.editor.files_given.connect(self.add)
        self.editor.html_given.connect(self._add_one)
        QShortcut(QKeySequence.StandardKey.Save, self).activated.connect(self._save)
        document.saved.connect(self._say_saved)
        document.notice.connect(self._readers.setText)  # the map's own notice is hidden behind this
        self._list_texts()
        self._show()

    @property
    def _current(self) -> StoryText:
        return next(each for each in story_texts(self._document) if each.key == self._key)

    @property
    def _folder(self) -> Path | None:
        return self._document.path and self._document.path.absolute().parent

    def _list_texts(self) -> None:
        texts = story_texts(self._document)
        with QSignalBlocker(self.texts):
            for row, each in enumerate(texts):  # in place, since a click on the list may be under way
                if row == self.texts.count():
                    self.texts.addItem("")
                self.texts.item(row).setText(each.title)
            while self.texts.count() > len(texts):
                self.texts.takeItem(len(texts))
            self.texts.setCurrentRow([each.key for each in texts].index(self._key))

    def _follow(self) -> None:
        """Keep up with sections that are added, retitled or removed."""
        texts = story_texts(self._document)
        if all(each.key != self._key for each in texts):
            self._key = texts[min(self.texts.currentRow(), len(texts) - 1)].key
            self._show()
        self._list_texts()
        if section := self._current.section:
            self._section_bar.show_section(section)
            self._readers.setText(self._current.readers)

    def _choose(self, row: int) -> None:
        self._section_bar.keep_title()
        self._key = story_texts(self._document)[row].key
        self._list_texts()
        self._show()

    def _add_section(self) -> None:
        self._section_bar.keep_title()
        if self._document.apply(AddSection()):
            self._choose(self.texts.count() - 1)
            self._section_bar.title.setFocus()
            self._section_bar.title.selectAll()

    def _save(self) -> None:
        self._section_bar.keep_title()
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
        self._section_bar.show_section(self._current.section)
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
