"""The author's choices for his pack, on two tabs: its sections and its look."""

from PySide6.QtWidgets import QTabWidget

from jumpline.i18n import _
from jumpline.model.pack_sections import NEVER_PUBLISHED
from jumpline.model.view import PUBLISHED
from jumpline.ui.document import Document
from jumpline.ui.print.look_rows import look_rows
from jumpline.ui.print.sections_editor import SectionsEditor
from jumpline.ui.widgets.form import ScrollingForm


class PackEditor(QTabWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document, self._is_handout = document, False
        self._reader: str | None = None
        self.sections, self._look = SectionsEditor(document), ScrollingForm()
        self.addTab(self.sections, _("Sections"))
        self.addTab(self._look, _("Look"))
        self.currentChanged.connect(self._show_tab)

    def refresh(self, *, is_handout: bool, reader: str | None) -> None:
        self._is_handout, self._reader = is_handout, reader
        self.sections.hide_sections(NEVER_PUBLISHED if reader == PUBLISHED else ())
        self._show_tab()

    def _show_tab(self) -> None:
        if self.currentWidget() is self._look:
            self._look.form.show_rows(look_rows(self, self._document, is_handout=self._is_handout, reader=self._reader))
        else:
            self.sections.refresh(is_handout=self._is_handout)
