"""Choosing, previewing and printing. It works with a scenario or without one."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QDialog, QHBoxLayout, QListWidget, QVBoxLayout, QWidget

from jumpline.editing.edits import free_id
from jumpline.i18n import _, ngettext
from jumpline.problems import InputError
from jumpline.progress import Cancelled, Progress
from jumpline.sheets import output
from jumpline.sheets.pages import Page
from jumpline.ui.document import Document
from jumpline.ui.exporting import export_bytes
from jumpline.ui.jobs import Background, run_with_progress
from jumpline.ui.print.choices import PrintChoices
from jumpline.ui.print.preview import Preview
from jumpline.ui.print.to_printer import print_pages
from jumpline.ui.widgets import file_dialogs
from jumpline.ui.widgets.form import ScrollingForm, button, heading, note
from jumpline.ui.widgets.text import confirmed, finish_typing

_MANY_SHEETS = 40


class PrintPanel(QWidget):
    def __init__(self, document: Document | None) -> None:
        super().__init__()
        self.choices = PrintChoices(document, self._refresh)
        self.kinds, self.preview, self._options = QListWidget(), Preview(), ScrollingForm()
        self.job, self._said = Background(self), ""
        self._pause = QTimer(self, singleShot=True, interval=120)  # a size is typed one digit at a time
        self.kinds.addItems([_(title) for title in self.choices.kinds.values()])
        self.kinds.setAccessibleName(_("What to print"))
        self.kinds.setSpacing(4)
        self.kinds.setWordWrap(True)
        self.kinds.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.kinds.setCurrentRow(0)
        self.kinds.setFixedWidth(196)
        self._options.setFixedWidth(306)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(2, 2, 0, 0)
        for widget in (self.kinds, self.preview, self._options):
            layout.addWidget(widget)
        self.kinds.currentRowChanged.connect(self._choose_kind)
        self._pause.timeout.connect(lambda: self.job.start(self.choices.work()))
        self.job.finished.connect(self._show)
        self.job.failed.connect(lambda message: self._show([], message))
        if document:
            document.replaced.connect(self._forget)
            document.changed.connect(self._refresh)

    def _choose_kind(self, row: int) -> None:
        self.preview.index = 0
        self.choices.choose("kind", list(self.choices.kinds)[row])

    def _forget(self) -> None:
        self.job.cancel()
        self._show([], _("Laying out the pages…"))

    def showEvent(self, event: QShowEvent) -> None:
        self._forget()
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._pause.stop()
        self.job.cancel()

    @property
    def busy(self) -> bool:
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
        count = len(self.preview.pages)
        sheets = ngettext("{count} sheet", "{count} sheets", count).format(count=count)
        sheets = _("One sheet, printed on both sides") if self.choices.is_handout else sheets
        every_pack = button(
            _("Save every pack…"),
            self._save_every_pack,
            "file-down",
            _("One PDF for each side, one for everyone, and one for the umpire."),
        )
        self._options.form.show_rows(
            [
                *self.choices.rows(),
                heading(sheets if count else " "),
                button(_("Save as PDF…"), lambda: self._save(".pdf"), "file-down", primary=True, enabled=count > 0),
                *([every_pack] if self.choices.offers_every_pack else []),
                button(_("Print…"), self.print, "printer", enabled=count > 0),
                button(
                    _("Save for Word…"),
                    self._save_for_word,
                    "file-text",
                    _("The full pages, to finish in a word processor."),
                )
                if self.choices.is_pack
                else button(_("Save this sheet as SVG…"), lambda: self._save(".svg"), enabled=count > 0),
                note(self._said),
            ]
        )

    def _pages(self, paper: str | None = None, *, ask: bool = True) -> list[Page]:
        """Made afresh, since the preview may lag behind what was just typed. Empty if the user thinks better of it."""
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
        return pages if not ask or len(pages) <= _MANY_SHEETS or confirmed(self, question, _("Go on")) else []

    def _save(self, ending: str) -> None:
        pages, title = self._pages(ask=ending == ".pdf"), self.choices.title
        pages = pages if ending == ".pdf" else pages[self.preview.index :][:1]
        name = self.choices.file_name(self.choices.side)
        if pages and (
            path := file_dialogs.ask_to_save(self, _("Save the sheets"), ending[1:].upper(), (ending,), name)
        ):
            self._said = export_bytes(self, path, lambda progress: output.written(pages, ending, title, progress))
            self._show_options()

    def _save_for_word(self) -> None:
        from jumpline.sheets.pack.word import word_file

        edition, name = self.choices.edition(self.choices.side), self.choices.file_name(self.choices.side)
        if path := file_dialogs.ask_to_save(self, _("Save for Word"), "Word", (".docx",), name):
            self._said = export_bytes(self, path, partial(word_file, edition))
            self._show_options()

    def _save_every_pack(self) -> None:
        finish_typing()
        title = self.choices.title
        chosen = file_dialogs.ask_to_save(self, _("Save every pack"), "PDF", (".pdf",), free_id(title[:60], ()))
        if chosen is None:
            return
        files = {chosen.with_name(f"{name}.pdf"): work for name, work in self.choices.every_pack(chosen.stem).items()}
        if not file_dialogs.may_replace(self, list(files)):
            return
        said = []
        for path, work in files.items():
            said.append(export_bytes(self, path, partial(_as_pdf, work, title)))
            if not said[-1]:
                break
        self._said = "\n".join(said)
        self._show_options()

    def print(self) -> None:
        finish_typing()
        self._said = print_pages(self, self.choices, self._pages)
        self._show_options()


def _as_pdf(work: Callable[[Progress], list[Page]], title: str, progress: Progress) -> bytes:
    return output.written(work(progress), ".pdf", title, progress)


class TemplatesDialog(QDialog):
    """For someone with no scenario."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Print templates"))
        self.panel = PrintPanel(None)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(4, 4, 4, 4)
        layout.addWidget(self.panel)
        self.resize(parent.size() * 0.9)
        self.finished.connect(self.deleteLater)
