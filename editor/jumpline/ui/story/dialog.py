"""The window in which the story is written."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QGridLayout, QListWidget, QWidget

from jumpline.drawing import paths
from jumpline.drawing.fonts import elide_text
from jumpline.drawing.marks import Ink, Text
from jumpline.drawing.style import COLOUR
from jumpline.drawing.traced_pictures import load_picture
from jumpline.editing.edits import free_id
from jumpline.formats.decoding import read_bytes
from jumpline.formats.import_formats import Purpose, suffixes_for
from jumpline.formats.output import write_output
from jumpline.i18n import _
from jumpline.model.prose import Figure, figure_path
from jumpline.problems import InputError
from jumpline.progress import Cancelled, Progress
from jumpline.sheets.pictures import encode_image, render_marks
from jumpline.ui.document import Document
from jumpline.ui.jobs import run_with_progress
from jumpline.ui.story.texts import StoryText, story_texts
from jumpline.ui.widgets import file_dialogs
from jumpline.ui.widgets.prose_editor import ProseEditor
from jumpline.ui.widgets.text import plain_label, show_error

_LONGEST_SHOWN = 1000  # pixels


class StoryDialog(QDialog):
    def __init__(self, parent: QWidget | None, document: Document, key: str | int) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Story"))
        self._document = document
        self._folder = document.path and document.path.absolute().parent
        self.texts = QListWidget()
        self.editor = ProseEditor(self._image_of)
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
        document.notice.connect(self._readers.setText)  # the map's own notice is hidden behind this
        self.texts.setCurrentRow([each.key for each in story_texts(document)].index(key))

    @property
    def _current(self) -> StoryText:
        return story_texts(self._document)[self.texts.currentRow()]

    def _show(self) -> None:
        self.editor.show_text(self._current.text)
        self.editor.setAccessibleName(self._current.title)
        self._readers.setText(self._current.readers)
        self.editor.setFocus()

    def _image_of(self, file: str) -> QImage:
        """A figure's picture, or a box that says why it cannot be shown."""
        reason = _("The picture “{name}” is not in the scenario’s folder.").format(name=file)
        try:
            if path := figure_path(self._folder, file):
                return load_picture(path, _LONGEST_SHOWN).image
        except InputError as error:
            reason = f"{file}: {error}"
        words = Text(elide_text(reason, 460, 14), (240, 25), 14, colour=COLOUR["missing"])
        border = Ink(paths.box(1, 1, 478, 48), line=COLOUR["missing"], width=1)
        return render_marks([border, words], QRectF(0, 0, 480, 50), 960)

    def _add_picture(self, pasted: QImage | None) -> None:
        if self._folder is None:
            self._readers.setText(_("Save the scenario first: its pictures are kept in its folder."))
            return
        folder = self._folder
        sources = (
            [pasted]
            if pasted
            else file_dialogs.ask_to_open(self, _("Picture"), _("Pictures"), suffixes_for(Purpose.PICTURE))
        )
        for source in sources:
            try:
                file = run_with_progress(self, _("Picture"), partial(_keep_picture, folder, source))
            except InputError as error:
                show_error(self, _("The picture was not added."), error)
            except Cancelled:
                pass
            else:
                self.editor.insert([Figure(file)])


def _keep_picture(folder: Path, source: QImage | Path, _progress: Progress) -> str:
    """Copy a picture into the scenario's folder if it is not there yet, and return its name there."""
    if isinstance(source, Path):
        load_picture(source, _LONGEST_SHOWN)  # which refuses what is no picture
        if source.resolve().is_relative_to(folder.resolve()):
            return source.resolve().relative_to(folder.resolve()).as_posix()
        stem = source.stem
        ending = source.suffix
        content = read_bytes(source)
    else:
        stem = _("pasted")
        ending = ".png"
        content = encode_image(source, "PNG")
    name = free_id(stem, {each.stem.casefold() for each in folder.glob("*")}) + ending
    write_output(folder / name, content)
    return name
