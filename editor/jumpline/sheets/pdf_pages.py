"""Pages that are already in a PDF. PDFium draws them for the preview and the printer, and joins them to others."""

import io
import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QImage, QPagedPaintDevice, QPainter, QTransform

from jumpline.drawing.marks import Mark
from jumpline.formats.pdfium_lock import PDFIUM
from jumpline.model.geometry import Point
from jumpline.sheets.pages import Page

_FINEST = 450 / 25.4  # dots to a millimetre
_PRINTED = 300 / 25.4  # divides most printers' own. Windows spools four bytes for each dot
_WHITE = 0xFFFFFFFF
_LEAST_GAP = 8  # blank rows that are worth leaving out
_MOST_DOTS = 40_000_000


@dataclass(frozen=True, kw_only=True)
class PdfPage(Page):
    pdf: bytes
    index: int
    count: int  # of the pages in that PDF
    as_svg: Callable[[], bytes]


@dataclass(frozen=True)
class _Shown:
    """A page as a mark, which is turned into pixels at whatever scale it is painted."""

    pdf: bytes
    index: int
    size: Point

    def paint(self, painter: QPainter) -> None:
        to_the_millimetre = math.sqrt(abs(painter.deviceTransform().determinant()))
        if not isinstance(painter.device(), QPagedPaintDevice):
            painter.drawImage(self.bounds(), self._render(min(to_the_millimetre, _FINEST)))
            return
        image = self._render(min(to_the_millimetre, _PRINTED))
        to_paper = QTransform.fromScale(self.size[0] / image.width(), self.size[1] / image.height())
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)  # or Qt sends type as a JPEG
        for strip in _inked_strips(image):
            painter.drawImage(to_paper.mapRect(QRectF(strip)), image.copy(strip))

    def _render(self, to_the_millimetre: float) -> QImage:
        import pypdfium2

        dots = min(to_the_millimetre, math.sqrt(_MOST_DOTS / math.prod(self.size)))
        with PDFIUM, closing(pypdfium2.PdfDocument(self.pdf)) as document:
            page = document[self.index]
            with closing(page.render(scale=dots * 25.4 / 72, rev_byteorder=True, prefer_bgrx=True)) as bitmap:
                pixels = bytes(bitmap.buffer)
                return QImage(pixels, bitmap.width, bitmap.height, bitmap.stride, QImage.Format.Format_RGBX8888).copy()

    def bounds(self) -> QRectF:
        return QRectF(0, 0, *self.size)


def _inked_strips(image: QImage) -> Iterator[QRect]:
    """Yield the parts of a page that are not blank. They are cut only between lines, so no seam can show."""
    is_ink = np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1) != _WHITE
    inked_rows = np.flatnonzero(is_ink.any(axis=1))
    for rows in np.split(inked_rows, np.flatnonzero(np.diff(inked_rows) > _LEAST_GAP) + 1):
        if rows.size:
            top, bottom = map(int, rows[[0, -1]])
            left, right = map(int, np.flatnonzero(is_ink[top : bottom + 1].any(axis=0))[[0, -1]])
            yield QRect(left, top, right - left + 1, bottom - top + 1)


def pages_of_pdf(pdf: bytes, size: Point, as_svg: Callable[[int], bytes], warnings: tuple[str, ...]) -> list[Page]:
    """Return a PDF's pages, which all have that size. The first carries the warnings."""
    import pypdfium2

    with PDFIUM, closing(pypdfium2.PdfDocument(pdf)) as document:
        count = len(document)

    def page(index: int) -> Page:
        marks: list[Mark] = [_Shown(pdf, index, size)]
        own = () if index else warnings
        return PdfPage(size, marks.copy, own, pdf=pdf, index=index, count=count, as_svg=partial(as_svg, index))

    return [page(index) for index in range(count)]


def whole_pdf(pages: Sequence[Page]) -> bytes | None:
    """Return the PDF of which these are all the pages, in order, if there is one. It has bookmarks and tags."""
    first = pages[0]
    if not isinstance(first, PdfPage) or len(pages) != first.count:
        return None
    is_whole = all(
        isinstance(page, PdfPage) and (page.pdf, page.index) == (first.pdf, n) for n, page in enumerate(pages)
    )
    return first.pdf if is_whole else None


def insert_pages(pdf: bytes | None, pages: dict[int, PdfPage]) -> bytes:
    """Return a PDF with more pages, each at its place in the result."""
    import pypdfium2

    written = io.BytesIO()
    with PDFIUM, closing(pypdfium2.PdfDocument(pdf) if pdf else pypdfium2.PdfDocument.new()) as document:
        for place, page in sorted(pages.items()):
            with closing(pypdfium2.PdfDocument(page.pdf)) as source:
                document.import_pages(source, [page.index], place)
        document.save(written)
    return written.getvalue()
