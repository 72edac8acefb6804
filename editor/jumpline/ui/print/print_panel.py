"""Choosing, previewing and printing. It works with a scenario or without one."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QDialog, QHBoxLayout, QListWidget, QVBoxLayout, QWidget

from jumpline.editing.edits import free_id
from jumpline.exports.formats import PACK, SHEETS_PDF, SHEETS_SVG, WORD, ExportFormat
from jumpline.exports.writers import Export, Sheets
from jumpline.i18n import _, ngettext
from jumpline.model.map_options import MapOptions
from jumpline.problems import InputError
from jumpline.progress import Cancelled, Progress
from jumpline.sheets.pages import Page
from jumpline.ui.document import Document
from jumpline.ui.exporting import ask_where_to_export, export_as, export_bytes
from jumpline.ui.jobs import Background, run_with_progress
from jumpline.ui.print.choices import PrintChoices
from jumpline.ui.print.preview import Preview
from jumpline.ui.to_printer import PrintJob, print_pages
from jumpline.ui.widgets import file_dialogs
from jumpline.ui.widgets.form import Row, ScrollingForm, button, heading, note
from jumpline.ui.widgets.text import ask_to_confirm, finish_typing, plain_label

_MANY_SHEETS = 40


class PrintPanel(QWidget):
    def __init__(self, document: Document | None) -> None:
        super().__init__()
        self.choices = PrintChoices(document, self._refresh)
        self.kinds = QListWidget()
        self.preview = Preview()
        self._giveaways = plain_label(wrap=True, scale=0.92)  # not among the options, where it would be out of sight
        self._options = ScrollingForm()
        self.job = Background(self)
        self._said = ""
        self._pause = QTimer(self, singleShot=True, interval=120)  # a size is typed one digit at a time
        self._list_kinds()
        self.kinds.setAccessibleName(_("What to print"))
        self.kinds.setSpacing(4)
        self.kinds.setWordWrap(True)
        self.kinds.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.kinds.setFixedWidth(196)
        self._options.setFixedWidth(306)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(2, 2, 0, 0)
        middle = QVBoxLayout()
        middle.addWidget(self.preview, 1)
        middle.addWidget(self._giveaways)
        layout.addWidget(self.kinds)
        layout.addLayout(middle, 1)
        layout.addWidget(self._options)
        self.kinds.currentRowChanged.connect(self._choose_kind)
        self._pause.timeout.connect(lambda: self.job.start(self.choices.work()))
        self.job.finished.connect(self._show)
        self.job.failed.connect(lambda message: self._show([], message))
        if document:
            document.replaced.connect(self._forget)
            document.changed.connect(self._list_kinds)
            document.changed.connect(self._refresh)
            document.notice.connect(self._say)

    def _list_kinds(self) -> None:
        kinds = self.choices.kinds
        titles = [_(title) for title in kinds.values()]
        if titles == [self.kinds.item(row).text() for row in range(self.kinds.count())]:
            return
        with QSignalBlocker(self.kinds):
            self.kinds.clear()
            self.kinds.addItems(titles)
            self.kinds.setCurrentRow(list(kinds).index(self.choices.options.kind))

    def _choose_kind(self, row: int) -> None:
        self.preview.index = 0
        self.choices.choose("kind", list(self.choices.kinds)[row])

    def _forget(self) -> None:
        self.job.cancel()
        self._show([], _("Laying out the pages…"))

    def _say(self, notice: str) -> None:
        """Show a notice here, since the map and its notices are out of sight."""
        if notice != self._said and self.isVisible():
            self._said = notice
            self._show_options()

    def showEvent(self, event: QShowEvent) -> None:
        self._forget()
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._pause.stop()
        self.job.cancel()

    @property
    def busy(self) -> bool:
        """Whether the preview has yet to catch up with the choices."""
        return self._pause.isActive() or self.job.busy or self.preview.job.busy

    def _refresh(self) -> None:
        if self.isVisible():
            self._said = ""
            self._pause.start()
            self._show_options()

    def _show(self, pages: list[Page], message: str = "") -> None:
        self.preview.show_pages(pages, message)
        self._show_options()

    def _show_options(self) -> None:
        warnings = note("\n".join(each for page in self.preview.pages for each in page.warnings))
        rows = [*self.choices.rows(), heading(self._count_sheets()), warnings, *self._make_buttons(), note(self._said)]
        self._giveaways.setText("\n".join(f"• {line}" for line in self.choices.giveaways()))
        self._giveaways.setVisible(bool(self._giveaways.text()))
        self._options.form.show_rows(rows)

    def _count_sheets(self) -> str:
        count = len(self.preview.pages)
        if not count:
            return " "  # which keeps the heading's room
        if self.choices.is_handout:
            return _("One sheet, printed on both sides")
        return ngettext("{count} sheet", "{count} sheets", count).format(count=count)

    def _make_buttons(self) -> list[Row]:
        has_pages = bool(self.preview.pages)
        rows = [button(_("Save as PDF…"), self._save_pdf, "file-down", primary=True, enabled=has_pages)]
        if self.choices.offers_every_pack:
            tip = _("One PDF for each side, one for everyone, and one for the umpire.")
            rows.append(button(_("Save every pack…"), self._save_every_pack, "file-down", tip))
        rows.append(button(_("Print…"), self.print, "printer", enabled=has_pages))
        if self.choices.is_pack:
            tip = _("The full pages, to finish in a word processor.")
            rows.append(button(_("Save for Word…"), self._save_for_word, "file-text", tip))
        else:
            rows.append(button(_("Save this sheet as SVG…"), self._save_svg, enabled=has_pages))
        return rows

    def _pages(self, paper: str | None = None, *, ask: bool = True) -> list[Page]:
        """Lay the pages out afresh, since the preview may lag behind the typing. None come if the user cancels."""
        finish_typing()
        try:
            pages = run_with_progress(self, _("Laying out the pages…"), self.choices.work(paper))
        except Cancelled:
            return []
        except InputError:
            if paper:
                raise
            # Otherwise the preview gives the cause.
            return []
        question = _("This takes {count} sheets. Go on?").format(count=len(pages))
        if ask and len(pages) > _MANY_SHEETS and not ask_to_confirm(self, question, _("Go on")):
            return []
        return pages

    def _save_pdf(self) -> None:
        self._save_sheets(SHEETS_PDF, self._pages())

    def _save_svg(self) -> None:
        pages = self._pages(ask=False)
        self._save_sheets(SHEETS_SVG, pages[self.preview.index : self.preview.index + 1])

    def _save_sheets(self, format: ExportFormat[Sheets], pages: list[Page]) -> None:
        if pages:
            name = self.choices.file_name(self.choices.side)
            said = export_as(self, _("Save the sheets"), [format], name, Sheets(pages, self.choices.title))
            self._say_written(said, self.choices.side)

    def _say_written(self, said: str, side: str | None) -> None:
        """Say what was written, and warn of whatever that side's story lacks."""
        warnings = self.choices.story_warnings(side) if said and self.choices.is_pack else []
        self._said = "\n".join([said, *dict.fromkeys(warnings)])
        self._show_options()

    def _save_for_word(self) -> None:
        edition = self.choices.edition(self.choices.side)
        export = Export(edition.view, MapOptions(paper=edition.paper), edition.folder)
        said = export_as(self, _("Save for Word"), [WORD], self.choices.file_name(self.choices.side), export)
        self._say_written(said, self.choices.side)

    def _save_every_pack(self) -> None:
        finish_typing()
        title = self.choices.title
        chosen = ask_where_to_export(self, _("Save every pack"), [PACK], free_id(title[:60], ()))
        if chosen is None:
            return
        files = {chosen.with_stem(name): work for name, work in self.choices.every_pack(chosen.stem).items()}
        if not file_dialogs.may_replace(self, list(files)):
            return
        said = []
        for path, work in files.items():
            said.append(export_bytes(self, path, partial(_write_pdf, work, title)))
            if not said[-1]:
                break
        self._say_written("\n".join(said), self.choices.widest_reader)

    def print(self) -> None:
        finish_typing()
        choices = self.choices
        job = PrintJob(choices.title, choices.options.paper, choices.has_chosen_paper, choices.work)
        self._said = print_pages(self, job, self._pages)
        self._show_options()


def _write_pdf(work: Callable[[Progress], list[Page]], title: str, progress: Progress) -> bytes:
    return SHEETS_PDF.write(Sheets(work(progress), title), progress)


class TemplatesDialog(QDialog):
    """The templates alone, for someone with no scenario."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Print templates"))
        self.panel = PrintPanel(None)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(4, 4, 4, 4)
        layout.addWidget(self.panel)
        self.resize(parent.size() * 0.9)
        self.finished.connect(self.deleteLater)
