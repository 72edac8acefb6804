"""Pages to a PDF or an SVG."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack

from PySide6.QtCore import QBuffer, QMarginsF, QSizeF
from PySide6.QtGui import QPagedPaintDevice, QPageLayout, QPageSize, QPainter, QPdfWriter, QTransform

from jumpline.drawing.colours import WHITE
from jumpline.drawing.marks import antialias, paint
from jumpline.i18n import _
from jumpline.model.geometry import Point
from jumpline.problems import InputError
from jumpline.progress import Progress, unwatched
from jumpline.sheets import pictures
from jumpline.sheets.cutouts.svg import cutting_svg
from jumpline.sheets.pages import Page
from jumpline.sheets.pdf_pages import PdfPage, insert_pages, whole_pdf


def page_layout(paper: Point) -> QPageLayout:
    """Return Qt's layout, with no margins, for paper of that size in millimetres."""
    size = QPageSize(QSizeF(*sorted(paper)), QPageSize.Unit.Millimeter, "", QPageSize.SizeMatchPolicy.FuzzyMatch)
    way = QPageLayout.Orientation.Landscape if paper[0] > paper[1] else QPageLayout.Orientation.Portrait
    layout = QPageLayout(size, way, QMarginsF())
    layout.setMode(QPageLayout.Mode.FullPageMode)
    return layout


def paint_pages(
    device: QPagedPaintDevice, pages: Sequence[Page], place: Callable[[Page], QTransform], progress: Progress
) -> None:
    """Paint each page on a sheet. `place` is called before a sheet is begun, and says where its page goes, in mm."""
    with ExitStack() as stack:
        painter = QPainter()
        for index, page in enumerate(pages):
            progress(index / len(pages))
            placed = place(page)
            is_first = index == 0
            is_begun = painter.begin(device) if is_first else device.newPage()
            if not is_begun:
                raise InputError(_("The printer did not accept the job."))
            if is_first:
                stack.callback(painter.end)
            antialias(painter)
            # By the resolution, never by the page's width, which is rounded to whole points.
            painter.setTransform(
                placed * QTransform.fromScale(device.logicalDpiX() / 25.4, device.logicalDpiY() / 25.4)
            )
            paint(painter, page.draw())


def pages_as_svg(pages: Sequence[Page], title: str) -> bytes:
    """Return the only page as an SVG at true size. Raises InputError if there are more."""
    if len(pages) > 1:
        message = _("An SVG holds one sheet, and this takes {count}. Write a PDF instead.")
        raise InputError(message.format(count=len(pages)))
    (page,) = pages
    if isinstance(page, PdfPage):
        return page.as_svg()
    if page.cuts:
        return cutting_svg(page, title)
    tenths = round(page.size[0] * 10)  # of a millimetre, which are the dots of 254 to the inch
    return pictures.marks_as_svg(page.draw(), page.rect, tenths, title, dpi=254, ground=WHITE)


def pages_as_pdf(pages: Sequence[Page], title: str, progress: Progress = unwatched) -> bytes:
    """Return the pages as a PDF. Those that Typst set are copied, and the rest are painted."""
    if whole := whole_pdf(pages):
        return whole
    ready = {place: page for place, page in enumerate(pages) if isinstance(page, PdfPage)}
    to_paint = [page for page in pages if not isinstance(page, PdfPage)]
    painted = _paint_pdf(to_paint, title, progress) if to_paint else None
    return painted if painted and not ready else insert_pages(painted, ready)


def _paint_pdf(pages: Sequence[Page], title: str, progress: Progress) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setCreator("Jumpline")

    def fill_the_sheet(page: Page) -> QTransform:
        writer.setPageLayout(page_layout(page.size))
        return QTransform()

    paint_pages(writer, pages, fill_the_sheet, progress)
    return bytes(buffer.data().data())
