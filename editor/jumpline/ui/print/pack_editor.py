"""The author's choices for his pack, on two tabs: its sections and its look."""

from PySide6.QtWidgets import QTabWidget

from jumpline.i18n import _
from jumpline.model.pack_sections import list_sections, sections_of
from jumpline.session.section_commands import ChooseSections
from jumpline.ui.document import Document
from jumpline.ui.print.look_rows import look_rows
from jumpline.ui.widgets.form import Row, ScrollingForm
from jumpline.ui.widgets.tick_lists import OrderedTicks


class PackEditor(QTabWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document, self._is_handout = document, False
        self._sections, self._look = ScrollingForm(), ScrollingForm()
        self.addTab(self._sections, _("Sections"))
        self.addTab(self._look, _("Look"))
        self.currentChanged.connect(self._show_tab)

    def refresh(self, *, is_handout: bool) -> None:
        self._is_handout = is_handout
        self._show_tab()

    def _show_tab(self) -> None:
        if self.currentWidget() is self._look:
            self._look.form.show_rows(look_rows(self, self._document, is_handout=self._is_handout))
        else:
            self._sections.form.show_rows(self._section_rows())

    def _section_rows(self) -> list[Row]:
        view = self._document.view

        def choose_sections(names: tuple[str, ...]) -> None:
            if names:
                self._document.apply(ChooseSections(names))

        sections = OrderedTicks(tuple((each.name, each.title) for each in list_sections(view)))
        tip = _("One with nothing to say is left out.")
        return [Row(_("Sections (drag them into order)"), sections, sections_of(view), choose_sections, tip, wide=True)]
