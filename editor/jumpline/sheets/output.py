"""Pages to a PDF, an SVG or a printer."""

from collections.abc import Sequence

from PySide6.QtCore import QBuffer, QMarginsF, QSizeF
from PySide6.QtGui import QPagedPaintDevice, QPageLayout, QPageSize, QPainter, QPdfWriter

from jumpline.drawing.colours import WHITE
from jumpline.drawing.marks import paint, smooth
from jumpline.i18n import _
from jumpline.problems import InputError
from jumpline.progress import Progress, unwatched
from jumpline.sheets import pictures
from jumpline.sheets.pages import Page


def layout_of(page: Page) -> QPageLayout:
    size = QPageSize(QSizeF(*sorted(page.size)), QPageSize.Unit.Millimeter, "", QPageSize.SizeMatchPolicy.FuzzyMatch)
    way = QPageLayout.Orientation.Landscape if page.size[0] > page.size[1] else QPageLayout.Orientation.Portrait
    layout = QPageLayout(size, way, QMarginsF())
    layout.setMode(QPageLayout.Mode.FullPageMode)
    return layout


def paint_pages(device: QPagedPaintDevice, pages: Sequence[Page], progress: Progress = unwatched) -> None:
    device.setPageLayout(layout_of(pages[0]))
    painter = QPainter()
    if not painter.begin(device):
        raise InputError(_("The printer did not accept the job."))
    try:
        for index, page in enumerate(pages):
            progress(index / len(pages))
            if index:
                device.setPageLayout(layout_of(page))
                device.newPage()
            painter.resetTransform()
            smooth(painter)
            # By the resolution, never by the page's width, which is rounded to whole points.
            painter.scale(device.logicalDpiX() / 25.4, device.logicalDpiY() / 25.4)
            paint(painter, page.draw())
    finally:
        painter.end()


def written(pages: Sequence[Page], ending: str, title: str, progress: Progress = unwatched) -> bytes:
    """`ending` is ".pdf" or ".svg"."""
    if ending.lower() == ".svg":
        if len(pages) > 1:
            raise InputError(
                _("An SVG holds one sheet, and this takes {count}. Write a PDF instead.").format(count=len(pages))
            )
        return pictures.svg(pages[0].draw(), pages[0].rect, round(pages[0].size[0] * 10), title, dpi=254, ground=WHITE)
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setCreator("Jumpline")
    paint_pages(writer, pages, progress)
    return bytes(buffer.data().data())
