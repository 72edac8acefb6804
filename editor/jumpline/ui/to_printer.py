"""The print dialog, and the job that follows it."""

import sys
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QDialog, QWidget

from jumpline.i18n import _, ngettext
from jumpline.model.print_options import paper_size
from jumpline.problems import InputError
from jumpline.progress import Cancelled, Progress, unwatched
from jumpline.sheets import printing
from jumpline.sheets.output import page_layout
from jumpline.sheets.pages import Page
from jumpline.ui.jobs import run_with_progress
from jumpline.ui.widgets.text import show_error

_IS_MAC = sys.platform == "darwin"


class PrintJob(NamedTuple):
    """What is to be printed."""

    title: str
    paper: str
    has_chosen_paper: bool  # otherwise a printer's own paper is used
    work: Callable[[str], Callable[[Progress], list[Page]]]  # given a paper, what makes the pages on any thread


def print_pages(parent: QWidget, job: PrintJob, lay_out: Callable[[str], list[Page]]) -> str:
    """Ask for a printer, print on it, and return what to tell the user.

    `lay_out` makes the pages for a paper, or none if he thinks better of it.
    """
    printer = _ask_for_printer(parent, job)
    if printer is None:
        return ""
    try:
        if _IS_MAC and printer.outputFileName():
            count = _print_at_once(printer, job)
        else:
            count = _print_with_progress(parent, printer, lay_out)
    except InputError as error:
        show_error(parent, _("Nothing was printed."), error)
        return ""
    except Cancelled:
        return ""
    said = ngettext(
        "{count} sheet went to the printer ({paper}).", "{count} sheets went to the printer ({paper}).", count
    )
    return said.format(count=count, paper=printer.pageLayout().pageSize().name())


def _ask_for_printer(parent: QWidget, job: PrintJob) -> QPrinter | None:
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(job.title.replace("/", "-"))  # Qt makes the name of a file from it
    if job.has_chosen_paper or not printer.printerName():
        printer.setPageSize(page_layout(paper_size(job.paper)).pageSize())
    dialog = QPrintDialog(printer, parent)
    is_accepted = dialog.exec() == QDialog.DialogCode.Accepted
    dialog.deleteLater()
    return printer if is_accepted else None


def _print_at_once(printer: QPrinter, job: PrintJob) -> int:
    """Print with no event loop, and so with no progress dialog or question. Returns the number of sheets.

    For a Mac's "Open in Preview", Qt names a temporary PDF, and opens it on the very next pass of the event loop.
    """
    lay_out = job.work(printing.paper_of(printer))
    pages = _pages_in_range(printer, lay_out(unwatched))
    printing.print_pages(printer, pages)
    return len(pages)


def _print_with_progress(parent: QWidget, printer: QPrinter, lay_out: Callable[[str], list[Page]]) -> int:
    """Print on a worker's thread. Returns the number of sheets, or raises Cancelled."""
    pages = lay_out(printing.paper_of(printer))
    if not pages:
        raise Cancelled
    wanted = _pages_in_range(printer, pages)
    ready = run_with_progress(parent, _("Laying out the pages…"), partial(printing.draw_pages_ahead, wanted))
    run_with_progress(parent, _("Printing…"), partial(printing.print_pages, printer, ready), cancellable=False)
    return len(ready)


def _pages_in_range(printer: QPrinter, pages: list[Page]) -> list[Page]:
    """The pages that the user asked for in the dialog. Raises InputError if his range holds none."""
    ranges = printer.pageRanges()
    wanted = [page for number, page in enumerate(pages, 1) if ranges.isEmpty() or ranges.contains(number)]
    if not wanted:
        raise InputError(_("The last sheet is number {count}.").format(count=len(pages)))
    return wanted
