"""The print dialog, and the job that follows it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QDialog, QWidget

from jumpline.i18n import _, ngettext
from jumpline.model.print_options import paper_size
from jumpline.problems import InputError
from jumpline.progress import Cancelled
from jumpline.sheets import printing
from jumpline.sheets.output import layout_of
from jumpline.sheets.pages import Page
from jumpline.ui.jobs import run_with_progress
from jumpline.ui.print.choices import PrintChoices
from jumpline.ui.widgets.text import show_error


def print_pages(parent: QWidget, choices: PrintChoices, lay_out: Callable[[str], list[Page]]) -> str:
    """Returns what to tell the user. `lay_out` makes the pages for a paper, or none if he thinks better of it."""
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(choices.title)
    if choices.has_chosen_paper or not printer.printerName():
        printer.setPageSize(layout_of(paper_size(choices.options.paper)).pageSize())
    dialog = QPrintDialog(printer, parent)
    is_accepted = dialog.exec() == QDialog.DialogCode.Accepted
    dialog.deleteLater()
    try:
        pages, ranges = lay_out(printing.paper_of(printer)) if is_accepted else [], printer.pageRanges()
        wanted = [page for number, page in enumerate(pages, 1) if ranges.isEmpty() or ranges.contains(number)]
        if not pages:
            return ""
        if not wanted:
            raise InputError(_("The last sheet is number {count}.").format(count=len(pages)))
        ready = run_with_progress(parent, _("Laying out the pages…"), partial(printing.drawn, wanted))
        run_with_progress(parent, _("Printing…"), partial(printing.send, printer, ready), cancellable=False)
    except InputError as error:
        show_error(parent, _("Nothing was printed."), error)
    except Cancelled:
        pass
    else:
        said = ngettext(
            "{count} sheet went to the printer ({paper}).", "{count} sheets went to the printer ({paper}).", len(ready)
        )
        return said.format(count=len(ready), paper=printer.pageLayout().pageSize().name())
    return ""
