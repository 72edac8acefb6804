"""Drawings, photos and the signs of rows, as pictures that stand in the text."""

import io
import itertools
from collections.abc import Sequence
from typing import Any

from docx.oxml.shape import CT_Inline
from docx.shared import Mm
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QTransform

from jumpline.drawing.colours import WHITE
from jumpline.drawing.marks import Mark
from jumpline.model.geometry import Point
from jumpline.sheets.blocks import SIGN, Photo
from jumpline.sheets.pictures import encode_image, render_marks
from jumpline.sheets.word.markup import Element, element, xml_safe

_PIXELS = 400 / 25.4  # to the millimetre
_BLEED = 0.2  # millimetres round a drawing, for the lines on its edge


class PictureWriter:
    """Adds pictures' files to a document, and makes the runs that show them."""

    def __init__(self, document: Any) -> None:
        self._part = document.part
        self._ids = itertools.count(1)
        self._signs: dict[int, tuple[Mark, str]] = {}  # a mark is kept so that no other can take its id

    def drawing(self, marks: Sequence[Mark], size: Point, description: str) -> Element:
        return self._run(self._add(encode_image(_render(marks, QRectF(0, 0, *size)), "PNG")), size, description)

    def whole_page(
        self, marks: Sequence[Mark], size: Point, description: str, height: float, *, turned: bool
    ) -> Element:
        """Return a drawing, perhaps on its side, in the middle of a picture of that height."""
        rect = QRectF(0, 0, height, size[1]) if turned else QRectF(0, 0, size[0], height)
        rect.moveCenter(QRectF(0, 0, *size).center())
        image = _render(marks, rect).transformed(QTransform().rotate(-90 if turned else 0))
        return self._run(self._add(encode_image(image, "PNG")), (size[1 if turned else 0], height), description)

    def photo(self, photo: Photo, size: Point) -> Element:
        return self._run(self._add(encode_image(photo.image, "JPEG")), size, photo.caption)

    def sign(self, mark: Mark, scale: float) -> Element:
        """Return a row's sign, at a share of its usual size. Rows that have the same one share its file."""
        if id(mark) not in self._signs:
            image = render_marks([mark], QRectF(0, 0, *SIGN), 120, WHITE)
            self._signs[id(mark)] = mark, self._add(encode_image(image, "PNG"))
        _mark, file = self._signs[id(mark)]
        return self._run(file, (SIGN[0] * scale, SIGN[1] * scale), "")

    def _add(self, data: bytes) -> str:
        file, _image = self._part.get_or_add_image(io.BytesIO(data))
        return str(file)

    def _run(self, file: str, size: Point, description: str) -> Element:
        inline = CT_Inline.new_pic_inline(next(self._ids), file, "picture", Mm(size[0]), Mm(size[1]))
        inline.attrib.update(dict.fromkeys(("distT", "distB", "distL", "distR"), "0"))
        if description:
            inline.docPr.set("descr", xml_safe(description))
        return element("r", element("drawing", inline))


def _render(marks: Sequence[Mark], rect: QRectF) -> QImage:
    return render_marks(marks, rect.adjusted(-_BLEED, -_BLEED, _BLEED, _BLEED), round(rect.width() * _PIXELS), WHITE)
