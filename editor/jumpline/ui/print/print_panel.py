"""Choosing, previewing and printing. It works with a scenario or without one."""

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QDialog, QHBoxLayout, QListWidget, QVBoxLayout, QWidget

from jumpline.i18n import _, ngettext
from jumpline.sheets.pages import Page
from jumpline.ui.document import Document
from jumpline.ui.jobs import Background
from jumpline.ui.print.choices import PrintChoices
from jumpline.ui.print.giveaway_lines import GiveawayLines
from jumpline.ui.print.pack_editor import PackEditor
from jumpline.ui.print.preview import Preview
from jumpline.ui.print.saving import Saving
from jumpline.ui.print.shortage_line import ShortageLine
from jumpline.ui.print.wording_dialog import WordingButton
from jumpline.ui.widgets.form import Form, ScrollingForm, heading
from jumpline.ui.widgets.text import plain_label

_PAUSE_MS = 120  # between changes that come in a run, as typing does


class PrintPanel(QWidget):
    def __init__(self, document: Document | None) -> None:
        super().__init__()
        self.choices = PrintChoices(document, self._refresh)
        self.kinds = QListWidget()
        self.preview = Preview()
        self.pack_editor = document and PackEditor(document)
        self.wording = document and WordingButton(document, lambda: self.choices.edition(self.choices.side))
        self._saving = Saving(self, self.choices, self.preview, self._say)
        self._options, self._buttons = ScrollingForm(), Form()
        self._notices = plain_label(wrap=True, bold=True, scale=0.92)
        self._giveaways = GiveawayLines(self.choices)
        self.shortages = ShortageLine()
        self._job = Background(self)
        self._said = ""
        self._pause = QTimer(self, singleShot=True)
        self._list_kinds()
        self._lay_out()
        self.kinds.currentRowChanged.connect(self._choose_kind)
        self._pause.timeout.connect(self._start_pages)
        self._job.finished.connect(self._show)
        self._job.failed.connect(lambda message: self._show([], message))
        if document:
            document.replaced.connect(self._forget)
            document.changed.connect(self._list_kinds)
            document.changed.connect(self._refresh)
            document.notice.connect(self._say)

    def _lay_out(self) -> None:
        self.kinds.setAccessibleName(_("What to print"))
        self.kinds.setSpacing(4)
        self.kinds.setWordWrap(True)
        self.kinds.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.kinds.setFixedWidth(196)
        middle = QVBoxLayout()
        middle.addWidget(self.preview, 1)
        middle.addWidget(self._notices)
        middle.addWidget(self.shortages)
        middle.addWidget(self._giveaways)
        side = QWidget()
        side.setFixedWidth(316)
        right = QVBoxLayout(side)
        right.setContentsMargins(0, 0, 0, 0)
        right.setSpacing(0)
        right.addWidget(self._options, 1)
        right.addWidget(self._buttons)  # outside what scrolls, so that Save is always in sight
        self._buttons.setContentsMargins(8, 0, 8, 6)
        if self.pack_editor and self.wording:
            self.pack_editor.setCornerWidget(self.wording)
            self._options.fill_with(self.pack_editor)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(2, 2, 0, 0)
        layout.addWidget(self.kinds)
        layout.addLayout(middle, 1)
        layout.addWidget(side)

    def _list_kinds(self) -> None:
        kinds = self.choices.kinds
        titles = [_(title) for title in kinds.values()]
        if titles == [self.kinds.item(row).text() for row in range(self.kinds.count())]:
            return
        with QSignalBlocker(self.kinds):
            self.kinds.clear()
            self.kinds.addItems(titles)
            self.kinds.setCurrentRow(list(kinds).index(self.choices.kind))

    def _choose_kind(self, row: int) -> None:
        self._forget()
        self.choices.choose_kind(list(self.choices.kinds)[row])

    def _forget(self) -> None:
        self._job.cancel()
        self._said = ""
        self._notices.clear()
        self._giveaways.clear()
        self.shortages.refresh(None)
        self.preview.start_afresh(_("Laying out the pages…"))

    def _say(self, notice: str) -> None:
        """Show a notice here, since the map and its notices are out of sight."""
        if self.isVisible():
            self._said = notice
            self._show_outcome()

    def showEvent(self, event: QShowEvent) -> None:
        self.preview.show_pages([], _("Laying out the pages…"))  # the scenario may have changed meanwhile
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._pause.stop()
        self._job.cancel()

    @property
    def busy(self) -> bool:
        """Whether the preview has yet to catch up with the choices."""
        return self._pause.isActive() or self._job.busy or self.shortages.job.busy or self.preview.busy

    def print(self) -> None:
        self._saving.print()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        self._pause.start(_PAUSE_MS if self._job.busy or self._pause.isActive() else 0)
        self._job.cancel()
        self.choices.recall_reader()
        self._options.form.show_rows(self.choices.rows())
        if self.pack_editor:
            self.pack_editor.setVisible(self.choices.is_pack)
        if self.pack_editor and self.wording and self.choices.is_pack:
            self.wording.refresh()
            self.pack_editor.sections.setEnabled(not self.choices.is_orders)
            self.pack_editor.refresh(is_handout=self.choices.is_handout, reader=self.choices.side)
        self._say("")

    def _start_pages(self) -> None:
        self._giveaways.refresh()
        choices = self.choices
        self.shortages.refresh(choices.edition(choices.side).view if choices.is_pack else None)
        self._job.start(choices.work())

    def _show(self, pages: list[Page], message: str = "") -> None:
        self.preview.show_pages(pages, message)
        self._show_outcome()

    def _show_outcome(self) -> None:
        warnings = (each for page in self.preview.pages for each in page.warnings)
        self._notices.setText("\n".join(filter(None, (*warnings, self._said))))
        self._notices.setVisible(bool(self._notices.text()))
        self._buttons.show_rows([heading(self._count_sheets()), *self._saving.rows()])

    def _count_sheets(self) -> str:
        count = len(self.preview.pages)
        if count and (self._pause.isActive() or self._job.busy):
            return _("Laying out the pages…")
        if not count:
            return " "  # which keeps the heading's room
        if self.choices.is_handout:
            return _("One sheet, printed on both sides")
        return ngettext("{count} sheet", "{count} sheets", count).format(count=count)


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
