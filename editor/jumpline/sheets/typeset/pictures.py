"""The files of a document's pictures. A drawing is a PDF of Qt's, so it looks as it does elsewhere, with real text."""

import math
from collections import deque
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

from PySide6.QtCore import QBuffer, QMarginsF, QSizeF
from PySide6.QtGui import QPageLayout, QPageSize, QPdfWriter, QTransform

from jumpline.drawing.marks import Mark
from jumpline.model.geometry import Point
from jumpline.progress import unwatched
from jumpline.sheets.blocks import SIGN, Drawing, Photo
from jumpline.sheets.output import paint_pages
from jumpline.sheets.pages import Page
from jumpline.sheets.pictures import encode_image

Json: TypeAlias = dict[str, Any]

POINT = 25.4 / 72  # millimetres
_BLEED = 1.0  # millimetres round a drawing, for the lines on its edge


class _Drawn(NamedTuple):
    pdf: bytes
    file_size: Point
    size: Point


_recent = deque[tuple[object, Point, _Drawn]](maxlen=24)  # by what each was made from, and its room


def _draw_or_recall(drawing: Drawing, room: Point) -> _Drawn:
    """Draw something, unless it was lately drawn for that width, and this height would not change it.

    Maps take most of a pack's time, and few of the author's choices change them.
    """
    width, height = room
    made_from = drawing.made_from or drawing.draw
    for known, (its_width, its_height), drawn in _recent.copy():  # another thread may be adding one
        was_held_down = drawn.size[1] > its_height - 1
        suits = drawn.size[1] <= height + 0.01 and (height <= its_height or not was_held_down)
        if its_width == width and suits and known == made_from:
            return drawn
    marks, size = drawing.draw(room)
    drawn = _Drawn(*_marks_as_pdf(marks, size), size)
    _recent.append((made_from, room, drawn))
    return drawn


class PictureFiles:
    """Makes pictures' files, and says how the template is to show each."""

    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}
        self._signs: dict[int, tuple[Mark, Json]] = {}  # a mark is kept so that no other can take its id

    def drawing_within(self, drawing: Drawing, room: Point) -> Json:
        """Return a drawing that suits the room."""
        return self._add_drawn(_draw_or_recall(drawing, room), drawing.description)
        shown = self._add_drawn(_draw_or_recall(drawing, room), drawing.description)
        self._drawn.append((drawing.draw, room, shown))
        return shown

    def drawing(self, marks: Sequence[Mark], size: Point, description: str = "") -> Json:
        return self._add_drawn(_Drawn(*_marks_as_pdf(marks, size), size), description)

    def _add_drawn(self, drawn: _Drawn, description: str) -> Json:
        return self._add(drawn.pdf, "pdf", drawn.size, description) | {"file_size": drawn.file_size, "bleed": _BLEED}

    def photo(self, photo: Photo, size: Point) -> Json:
        return self._add(encode_image(photo.image, "JPEG"), "jpg", size, photo.caption)

    def sign(self, mark: Mark, scale: float) -> Json:
        """Return a row's sign, at a share of its usual size. Rows that have the same one share its file."""
        if id(mark) not in self._signs:
            self._signs[id(mark)] = mark, self.drawing([mark], SIGN)
        _mark, shown = self._signs[id(mark)]
        return scale_picture(shown, scale)

    def _add(self, data: bytes, suffix: str, size: Point, description: str) -> Json:
        known = (name for name, its_data in self.files.items() if its_data == data)
        name = next(known, f"{len(self.files)}.{suffix}")
        self.files[name] = data
        return {
            "kind": "picture",
            "file": name,
            "file_size": size,
            "bleed": 0,
            "width": size[0],
            "height": size[1],
            "description": description or None,
            "caption": [],
            "turned": False,
        }


def scale_picture(shown: Json, scale: float) -> Json:
    lengths = {key: shown[key] * scale for key in ("width", "height", "bleed")}
    return shown | lengths | {"file_size": [each * scale for each in shown["file_size"]]}


def _marks_as_pdf(marks: Sequence[Mark], size: Point) -> tuple[bytes, Point]:
    """Return the file, and the size of its page, which Qt can only make a whole number of points."""
    across, down = (math.ceil((each + 2 * _BLEED) / POINT) for each in size)
    paper = QPageSize(QSizeF(across, down), QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch)
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setPageLayout(QPageLayout(paper, QPageLayout.Orientation.Portrait, QMarginsF()))
    page = Page(size, lambda: marks)
    paint_pages(writer, [page], lambda _page: QTransform.fromTranslate(_BLEED, _BLEED), unwatched)
    return bytes(buffer.data().data()), (across * POINT, down * POINT)
