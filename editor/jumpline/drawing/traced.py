"""The pictures that a map is traced from."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QImage, QImageReader

from jumpline.drawing import marks, paths
from jumpline.i18n import _, os_reason
from jumpline.model.entities import Picture
from jumpline.model.view import View
from jumpline.problems import InputError

ENDINGS = (".png", ".jpg", ".jpeg", ".webp")
_LONGEST = 4096  # pixels kept; a larger scan is reduced
_MOST_PIXELS = 150_000_000


class Loaded(NamedTuple):
    image: QImage
    original: QSize


def load_picture(path: Path) -> Loaded:
    try:
        return _loaded(path, path.stat().st_mtime_ns)
    except OSError as error:
        raise InputError(_("The file cannot be read: {reason}.").format(reason=os_reason(error))) from error


@lru_cache(4)
def _loaded(path: Path, _modified: int) -> Loaded:
    QImageReader.setAllocationLimit(0)  # Qt's own limit refuses an ordinary large scan; ours is below
    reader = QImageReader(str(path))
    reader.setDecideFormatFromContent(True)
    reader.setAutoTransform(True)
    size = reader.size()
    if bytes(reader.format().data()) not in (b"png", b"jpeg", b"jpg", b"webp"):
        raise InputError(_("This is not a PNG, JPEG or WebP picture."))
    if size.width() * size.height() > _MOST_PIXELS:
        raise InputError(_("The picture has more than {limit} million pixels.").format(limit=_MOST_PIXELS // 10**6))
    if max(size.width(), size.height()) > _LONGEST:
        reader.setScaledSize(
            size.scaled(_LONGEST, _LONGEST, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))
        )
    image = reader.read()
    if image.isNull():
        raise InputError(_("The picture is damaged."))
    return Loaded(image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied), size)


def picture_marks(scenario: View, picture: Picture) -> marks.Mark:
    """A missing picture leaves a crossed frame in its place."""
    width, height = picture.size
    rect = QRectF(-width / 2, -height / 2, width, height)
    cross = paths.strokes([[(-width / 2, side * height / 2), (width / 2, -side * height / 2)] for side in (-1, 1)])
    cross.addRect(rect)
    shown: marks.Mark = marks.Ink(cross, line="#b3261e", width=-1)
    if path := scenario.find_picture(picture):
        with suppress(InputError):
            shown = marks.Picture(load_picture(path).image, rect, picture.opacity)
    return marks.Group([shown], picture.at, angle=picture.angle)
