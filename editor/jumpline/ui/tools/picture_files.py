"""Getting the file of a picture to trace: taking it out of the file that holds it, and keeping it as one of its own."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QByteArray
from PySide6.QtGui import QImageReader
from PySide6.QtWidgets import QWidget

from jumpline.drawing.traced_pictures import load_picture
from jumpline.editing.edits import free_id
from jumpline.formats.held_pictures.held_picture import HeldPicture
from jumpline.formats.identifying import find_held_pictures
from jumpline.formats.import_formats import PICTURE
from jumpline.formats.output import write_output
from jumpline.i18n import _
from jumpline.model import limits
from jumpline.problems import InputError
from jumpline.progress import Progress
from jumpline.sheets.pictures import encode_image
from jumpline.ui.document import Document
from jumpline.ui.jobs import run_with_progress
from jumpline.ui.tools.picture_choice import choose_pictures, image_of

_PAGE_PIXELS = 4096  # along a page's longer side, which is as many as a traced picture shows
_LONGEST_NAME = 60


class Extracted(NamedTuple):
    """A picture that was taken out of another file."""

    held: HeldPicture
    stem: str
    suffix: str
    data: bytes


def extract_pictures(parent: QWidget, path: Path) -> list[Extracted]:
    """The pictures in a file that the user chooses; none if it is a plain picture. Raises InputError or Cancelled."""
    text = _("Opening “{name}”…").format(name=path.name)
    found = run_with_progress(parent, text, lambda _progress: find_held_pictures(path))
    chosen = choose_pictures(parent, path.name, found) if found else []

    def extract_all(progress: Progress) -> list[Extracted]:
        extracted = []
        for count, each in enumerate(chosen):
            progress(count / len(chosen))
            extracted.append(_extract(each, path))
            if sum(len(one.data) for one in extracted) > limits.PACKED_MAP_BYTES:  # overlays may share a file
                message = _("It would unpack to more than {limit} MB.")
                raise InputError(message.format(limit=limits.PACKED_MAP_BYTES // 10**6))
        return extracted

    return run_with_progress(parent, text, extract_all)


def _extract(held: HeldPicture, path: Path) -> Extracted:
    found = held.extract(_PAGE_PIXELS)
    data = found if isinstance(found, bytes) else encode_image(image_of(found), "JPEG")
    buffer = QBuffer()
    buffer.setData(QByteArray(data))
    buffer.open(QBuffer.OpenModeFlag.ReadOnly)
    suffix = "." + bytes(QImageReader.imageFormat(buffer).data()).decode().replace("jpeg", "jpg")
    if suffix not in PICTURE.suffixes:
        raise InputError(_("This is not a PNG, JPEG, TIFF, WebP, BMP or GIF picture."))
    return Extracted(held, f"{path.stem[:_LONGEST_NAME]} {held.title[:_LONGEST_NAME]}", suffix, data)


def folder_for_pictures(document: Document) -> Path:
    """The scenario's folder, or Jumpline's own if that has not been saved yet."""
    return document.picture_folders[-1]


def free_path(folder: Path, stem: str, suffix: str) -> Path:
    """A path in the folder, named much like the stem, that no file has."""
    return folder / (free_id(stem, {each.stem.casefold() for each in folder.glob("*")}) + suffix)


def keep_pictures(extracted: Sequence[Extracted], folder: Path, longest: int, progress: Progress) -> list[Path]:
    """Write each picture to a new file, and load it. Raises InputError or Cancelled, and then leaves no file."""
    paths: list[Path] = []
    try:
        for each in extracted:
            path = free_path(folder, each.stem, each.suffix)
            write_output(path, each.data)
            paths.append(path)
            load_picture(path, longest)
            progress(len(paths) / len(extracted))
    except Exception:
        for path in paths:
            with suppress(OSError):
                path.unlink()
        raise
    return paths
