"""The title of one of the author's own sections, and who reads it."""

from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLineEdit, QPushButton, QWidget

from jumpline.i18n import _
from jumpline.model.entities import Section
from jumpline.session.section_commands import RemoveSection, RenameSection, SetSectionReader
from jumpline.ui.document import Document
from jumpline.ui.widgets.icons import icon
from jumpline.ui.widgets.text import ask_to_confirm, plain_label


class SectionBar(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._section: Section | None = None
        self.title, self._readers = QLineEdit(), QComboBox()
        self._readers.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self._readers.setMaximumWidth(260)
        remove = QPushButton(icon("trash-2"), _("Remove the section"))
        remove.setAutoDefault(False)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for name, field in ((_("Title"), self.title), (_("Read by"), self._readers)):
            field.setAccessibleName(name)
            layout.addWidget(plain_label(name))
            layout.addWidget(field)
        layout.addWidget(remove)
        self.title.editingFinished.connect(self.keep_title)
        self._readers.activated.connect(self._set_reader)
        remove.clicked.connect(self._remove)

    def show_section(self, section: Section | None) -> None:
        """Show a section, or with None hide the bar."""
        self._section = section
        if section:
            self.title.setText(section.title)
            self._readers.clear()
            self._readers.addItem(_("Everyone"), None)
            for side in self._document.view.sides:
                self._readers.addItem(_("Only {side}").format(side=side.title), side.id)
            self._readers.setCurrentIndex(self._readers.findData(section.side) if section.side else 0)
            self._readers.setEnabled(not self._document.refusal(SetSectionReader(section.uid, None)))
        self.setVisible(section is not None)

    def keep_title(self) -> None:
        """Apply the title that was typed. Half of one might be another section's, so this waits until it is whole."""
        if self._section and self.title.isModified():
            self.title.setModified(False)
            if not self._document.apply(RenameSection(self._section.uid, self.title.text())):
                self.title.setText(self._section.title)

    def _set_reader(self) -> None:
        if self._section:
            self._document.apply(SetSectionReader(self._section.uid, self._readers.currentData()))

    def _remove(self) -> None:
        if section := self._section:
            question = _("Remove “{title}” and its text?").format(title=section.title)
            if not section.text or ask_to_confirm(self, question, _("Remove the section"), risky=True):
                self._document.apply(RemoveSection(section.uid))
