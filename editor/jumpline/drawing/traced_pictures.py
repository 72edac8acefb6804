"""The pictures that a map is traced from, and the reading of any picture."""

import math
import threading
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QImage, QImageReader, QPainter

from jumpline.checks.wording import problem_about
from jumpline.drawing import marks, paths
from jumpline.drawing.fonts import wrap_text
from jumpline.drawing.style import COLOUR
from jumpline.formats.story import story_pictures
from jumpline.i18n import _, os_reason
from jumpline.model import limits
from jumpline.model.entities import Picture
from jumpline.model.view import View
from jumpline.problems import InputError, Problem

_RED = COLOUR["missing"]
_LONGEST = 4096  # pixels kept; a larger scan is reduced
LONGEST_IN_A_STORY = 2000
_BAND = 256  # rows of a reduced picture that are made at once
_KEPT_BYTES = 4 * 4 * _LONGEST**2 + 1_000_000  # four of the largest


class Loaded(NamedTuple):
    """A picture as it is kept in memory, and the size in pixels of its file."""

    image: QImage
    original: QSize


_loaded: dict[tuple[Path, int, int], Loaded | str] = {}  # or why not; the one last used comes last
_loading = threading.Lock()


def longest_side(view: View, more: int = 0) -> int:
    """The most pixels that a side of a view's picture keeps, once it has so many `more`.

    Many are each kept smaller, so that all fit in memory.
    """
    count = len({picture.file for picture in view.pictures}) + more
    return round(_LONGEST / 2 ** (math.ceil(math.log2(max(count / 4, 1))) / 2))


def load_picture(path: Path, longest: int = _LONGEST) -> Loaded:
    """Read a picture, or take it from those that are kept. Raises InputError with the reason."""
    try:
        key = (path, path.stat().st_mtime_ns, longest)
    except OSError as error:
        raise InputError(_("The file cannot be read: {reason}.").format(reason=os_reason(error))) from error
    with _loading:
        found = _loaded.pop(key, None)
        try:
            found = found or _read(path, longest)
        except InputError as error:
            found = str(error)
        _loaded[key] = found
        while sum(each.image.sizeInBytes() for each in _loaded.values() if isinstance(each, Loaded)) > _KEPT_BYTES:
            del _loaded[next(iter(_loaded))]
    if isinstance(found, str):
        raise InputError(found)
    return found


def _read(path: Path, longest: int) -> Loaded:
    QImageReader.setAllocationLimit(0)  # Qt's own limit refuses an ordinary large scan; ours is below
    reader = QImageReader(str(path))
    reader.setDecideFormatFromContent(True)
    reader.setAutoTransform(True)
    size = reader.size()
    if bytes(reader.format().data()) not in (b"png", b"jpeg", b"jpg", b"webp", b"tif", b"tiff", b"bmp", b"gif"):
        raise InputError(_("This is not a PNG, JPEG, TIFF, WebP, BMP or GIF picture."))
    if size.width() * size.height() > limits.PICTURE_PIXELS:
        raise InputError(
            _(
                "The picture is {width} × {height} pixels, and the most is {limit} million. Save a smaller copy of it."
            ).format(width=size.width(), height=size.height(), limit=limits.PICTURE_PIXELS // 10**6)
        )
    if max(size.width(), size.height()) > longest and bytes(reader.format().data()) in (b"jpeg", b"jpg"):
        reader.setScaledSize(_size_within(size, longest))  # which it can do as it reads
    image = reader.read()
    if image.isNull():
        raise InputError(_("The picture is damaged, or too large to be read."))
    if max(image.width(), image.height()) > longest:
        image = _reduce(image, _size_within(image.size(), longest))
    return Loaded(image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied), size)


def _size_within(size: QSize, longest: int) -> QSize:
    return size.scaled(longest, longest, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))


def _reduce(image: QImage, size: QSize) -> QImage:
    """Reduce a picture a band at a time, since Qt would first give every pixel of a grey scan four bytes."""
    reduced = QImage(size, QImage.Format.Format_ARGB32_Premultiplied)
    reduced.fill(0)
    with QPainter(reduced) as painter:
        for top in range(0, size.height(), _BAND):
            bottom = min(top + _BAND, size.height())
            first, last = (row * image.height() // size.height() for row in (top, bottom))
            band = image.copy(0, first, image.width(), last - first)
            band = band.scaled(size.width(), bottom - top, mode=Qt.TransformationMode.SmoothTransformation)
            painter.drawImage(0, top, band)
    return reduced


def _image_or_reason(view: View, picture: Picture) -> QImage | str:
    try:
        path = view.find_picture(picture)
        return load_picture(path, longest_side(view)).image if path else _("The traced picture is missing.")
    except InputError as error:
        return str(error)


def picture_problems(view: View) -> list[Problem]:
    """Warnings for pictures that are there but cannot be read. The checks, having no Qt, report missing ones."""
    found = ((each, _image_or_reason(view, each)) for each in view.pictures if view.find_picture(each))
    return [problem_about(view, each, reason, "warning", "file") for each, reason in found if isinstance(reason, str)]


def can_be_shown(view: View, picture: Picture) -> bool:
    return not isinstance(_image_or_reason(view, picture), str)


def unprinted_picture_problems(view: View) -> list[Problem]:
    """Warnings for the pictures that were to be printed on the map, and are left off it."""
    found = ((each, _image_or_reason(view, each)) for each in view.pictures if each.printed)
    return [problem_about(view, each, reason, "warning", "file") for each, reason in found if isinstance(reason, str)]


def story_picture_problems(view: View, folder: Path) -> list[Problem]:
    """Warnings for the story's pictures that are in `folder` but cannot be read."""
    problems = []
    for picture in story_pictures(view, folder):
        try:
            if picture.path:
                load_picture(picture.path, LONGEST_IN_A_STORY)
        except InputError as error:
            problems.append(picture.warning(f"{picture.file}: {error}"))
    return problems


def picture_marks(scenario: View, picture: Picture) -> marks.Mark:
    """A traced picture in its place. One that cannot be shown leaves a crossed frame, with the reason."""
    width, height = picture.size
    rect = QRectF(-width / 2, -height / 2, width, height)
    found = _image_or_reason(scenario, picture)
    if not isinstance(found, str):
        return marks.Group(
            [marks.Picture(found, rect, picture.opacity, picture.mirrored)], picture.at, angle=picture.angle
        )
    cross = paths.strokes([[(-width / 2, side * height / 2), (width / 2, -side * height / 2)] for side in (-1, 1)])
    cross.addRect(rect)
    size = min(width / 32, height / 6)
    lines = wrap_text(found, width * 0.9, size, "bold")
    words = [
        marks.Text(line, (0, (n - (len(lines) - 1) / 2) * size * 1.3), size, "bold", _RED, halo=True)
        for n, line in enumerate(lines)
    ]
    return marks.Group([marks.Ink(cross, line=_RED, width=-1), *words], picture.at, angle=picture.angle)
