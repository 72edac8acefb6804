"""The dialog that asks which page of a PDF, or which of a file's pictures, to trace."""

from collections.abc import Sequence

from PySide6.QtCore import QBuffer, QByteArray, QSize, Qt
from PySide6.QtGui import QImage, QImageReader, QPixmap
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QGridLayout, QListWidget, QWidget

from jumpline.formats.held_pictures.held_picture import HeldPicture, Pixels
from jumpline.i18n import _
from jumpline.problems import InputError
from jumpline.progress import Cancelled
from jumpline.ui.jobs import Background
from jumpline.ui.widgets.text import plain_label

_PREVIEW = QSize(520, 440)
_MOST_PIXELS_PREVIEWED = 40_000_000
_MOST_AT_ONCE = 100


def image_of(pixels: Pixels) -> QImage:
    height, width, _colours = pixels.shape
    return QImage(pixels.data, width, height, pixels.strides[0], QImage.Format.Format_RGB888).copy()


def _preview_of(held: HeldPicture, room: QSize) -> QImage:
    """A small copy of a picture. Raises InputError."""
    found = held.extract(2 * max(room.width(), room.height()))
    if isinstance(found, bytes):
        buffer = QBuffer()
        buffer.setData(QByteArray(found))
        reader = QImageReader(buffer)
        size = reader.size()
        image = reader.read() if size.width() * size.height() <= _MOST_PIXELS_PREVIEWED else QImage()
    else:
        image = image_of(found)
    if image.isNull():
        raise InputError(_("There is no preview of this picture."))
    return image.scaled(room, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation)


class PictureChoice(QDialog):
    def __init__(self, parent: QWidget, name: str, held: Sequence[HeldPicture]) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Trace a picture"))
        self.chosen: Sequence[HeldPicture] = []
        self._held = held
        self._drawing = Background(self)
        self.titles = QListWidget()
        self.titles.setAccessibleName(_("Pictures"))
        self.titles.setFixedWidth(200)
        self.titles.addItems([each.title for each in held])
        self.preview = plain_label(wrap=True)
        self.preview.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.preview.setMinimumSize(_PREVIEW)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        one = buttons.addButton(_("Trace this one"), QDialogButtonBox.ButtonRole.AcceptRole)
        if len(held) <= _MOST_AT_ONCE and all(each.ground for each in held):  # a large map often comes in tiles
            every = buttons.addButton(_("Trace them all"), QDialogButtonBox.ButtonRole.ActionRole)
            every.clicked.connect(lambda: self._choose(held))
        layout = QGridLayout(self)
        question = _("Which part of “{name}” do you want to trace?").format(name=name)
        layout.addWidget(plain_label(question, wrap=True), 0, 0, 1, 2)
        layout.addWidget(self.titles, 1, 0)
        layout.addWidget(self.preview, 1, 1)
        layout.addWidget(buttons, 2, 0, 1, 2)
        one.setDefault(True)
        buttons.accepted.connect(self._choose_current)
        buttons.rejected.connect(self.reject)
        self.finished.connect(self._drawing.cancel)
        self.titles.itemDoubleClicked.connect(self._choose_current)
        self.titles.currentRowChanged.connect(self._draw)
        self._drawing.finished.connect(self._show)
        self._drawing.failed.connect(self.preview.setText)
        self.titles.setCurrentRow(0)

    def _draw(self, row: int) -> None:
        held, room = self._held[row], _PREVIEW * self.devicePixelRatioF()
        self.preview.clear()
        self._drawing.start(lambda _progress: _preview_of(held, room))

    def _show(self, image: QImage) -> None:
        image.setDevicePixelRatio(self.devicePixelRatioF())
        self.preview.setPixmap(QPixmap.fromImage(image))

    def _choose_current(self) -> None:
        self._choose([self._held[self.titles.currentRow()]])

    def _choose(self, chosen: Sequence[HeldPicture]) -> None:
        self.chosen = chosen
        self.accept()


def choose_pictures(parent: QWidget, name: str, held: Sequence[HeldPicture]) -> Sequence[HeldPicture]:
    """The pictures of the file `name` that the user wants, asking if there are several. Raises Cancelled."""
    if len(held) == 1:
        return held
    dialog = PictureChoice(parent, name, held)
    dialog.exec()
    dialog.deleteLater()
    if not dialog.chosen:
        raise Cancelled
    return dialog.chosen
