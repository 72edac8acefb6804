"""Pages to a printer, on its own paper and inside its margins, at their true size.

Windows and macOS ignore a change of paper or orientation once a job has begun. So the printer's settings are left as
the user made them: pages are laid out afresh for its paper, and one that lies the other way is turned onto it.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMarginsF, QRectF
from PySide6.QtGui import QPageLayout, QTransform
from PySide6.QtPrintSupport import QPrinter

from jumpline.formats.output import write_output
from jumpline.i18n import _
from jumpline.model.print_options import PAPERS
from jumpline.problems import InputError
from jumpline.progress import Progress, unwatched
from jumpline.sheets.output import pages_as_pdf, paint_pages
from jumpline.sheets.pages import Page
from jumpline.sheets.pdf_pages import PdfPage

_BLANK = 6.5  # millimetres round every page of ours that hold no ink
_SMALLEST = (130, 180)  # the check bar and its words need this


def usable_part(printer: QPrinter) -> QRectF:
    """Where a page goes on the sheet, in millimetres: the whole of it, unless a margin is wider than our own."""
    layout = QPageLayout(printer.pageLayout())
    layout.setUnits(QPageLayout.Unit.Millimeter)
    wanted, least = layout.margins(), layout.minimumMargins()
    extra = (max(*pair, _BLANK) - _BLANK for pair in zip(_edges(wanted), _edges(least), strict=True))
    return layout.fullRect(QPageLayout.Unit.Millimeter).marginsRemoved(QMarginsF(*extra))


def _edges(margins: QMarginsF) -> tuple[float, ...]:
    return margins.left(), margins.top(), margins.right(), margins.bottom()


def paper_of(printer: QPrinter) -> str:
    """The name of the printer's paper, as `paper_size` takes it. Raises InputError if it is too small."""
    part = usable_part(printer)
    width, height = sorted((part.width(), part.height()))
    if width < _SMALLEST[0] or height < _SMALLEST[1]:
        raise InputError(_("The printer’s paper is too small, or its margins are too wide. Choose A5 or larger."))
    named = (name for name, size in PAPERS.items() if math.dist(size, (width, height)) < 1)
    return next(named, f"{width:.1f}x{height:.1f}")


def draw_pages_ahead(pages: Sequence[Page], progress: Progress) -> list[Page]:
    """Draws the pages ahead of the job, and returns them ready to send.

    Windows cannot call off a job that has begun, so the slow part is done first, where it can be cancelled.
    """
    ready = []
    for index, page in enumerate(pages):
        progress(index / len(pages))
        ready.append(replace(page, draw=partial(list, page.draw())))
    progress(1)
    return ready


def print_pages(printer: QPrinter, pages: Sequence[Page], progress: Progress = unwatched) -> None:
    """Prints the pages, turning any that lies the other way from the paper."""
    part = usable_part(printer)
    printer.setFullPage(True)
    if printer.outputFileName() and _are_ready_for(part, pages):
        write_output(Path(printer.outputFileName()), pages_as_pdf(pages, printer.docName()))
        return

    def place(page: Page) -> QTransform:
        if (page.size[0] > page.size[1]) == (part.width() > part.height()):
            return QTransform.fromTranslate(part.left(), part.top())
        return QTransform.fromTranslate(part.left(), part.top() + page.size[0]).rotate(-90)

    paint_pages(printer, pages, place, progress)


def _are_ready_for(part: QRectF, pages: Sequence[Page]) -> bool:
    """Whether the pages are in a PDF for the whole sheet. Printed to a file, they can then keep their text."""
    is_whole_sheet = part.topLeft().isNull() and math.dist((part.width(), part.height()), pages[0].size) < 1
    return is_whole_sheet and all(isinstance(page, PdfPage) for page in pages)
