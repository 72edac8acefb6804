"""The pack's sections, with what can be done to the one that is picked."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QAbstractItemDelegate, QSizePolicy, QVBoxLayout, QWidget

from jumpline.i18n import _
from jumpline.model.pack_sections import PackSection, list_sections
from jumpline.session.command import Command
from jumpline.session.section_commands import (
    AddSection,
    BreakBeforeSection,
    ChooseSections,
    RemoveSection,
    RenameSection,
)
from jumpline.ui.document import Document
from jumpline.ui.print.section_list import SectionList
from jumpline.ui.story.opening import edit_story
from jumpline.ui.story.texts import story_texts
from jumpline.ui.viewpoint_choice import pack_maps_row
from jumpline.ui.widgets.form import Form, Row, button, tick

_TEXTS = {"situation": "background", "rules": "special_rules", "victory": "victory", "notes": "notes"}


class SectionsEditor(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document, self._is_handout, self._is_naming_new = document, False, False
        self._list, self._actions, self._rows = SectionList(), Form(across=True), Form()
        self._list.setMinimumHeight(160)
        self._list.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)  # it gives way on a laptop
        layout = QVBoxLayout(self)
        layout.setContentsMargins(6, 6, 6, 6)
        layout.setSpacing(4)
        layout.addWidget(self._list, 1)
        layout.addWidget(self._actions)
        layout.addWidget(self._rows)
        self._list.chosen.connect(lambda names: self._apply(ChooseSections(names)))
        self._list.renamed.connect(lambda name, title: self._apply(RenameSection(name, title)))
        self._list.removal_wanted.connect(self._remove)
        self._list.currentRowChanged.connect(self._show_rows)
        self._list.itemDelegate().closeEditor.connect(self._finish_naming)

    def refresh(self, *, is_handout: bool) -> None:
        self._is_handout = is_handout
        self._list.show_sections(list_sections(self._document.view))
        self._show_rows()

    def hide_sections(self, names: tuple[str, ...]) -> None:
        """Keep these out of sight from the next refresh. They keep their ticks and places, for other readers' packs."""
        self._list.hidden = names

    def _apply(self, command: Command) -> None:
        if not self._document.apply(command):  # the list must be put back
            self.refresh(is_handout=self._is_handout)

    def _show_rows(self) -> None:
        section = self._list.current
        actions, rows = list[Row](), [button(_("Add a section"), self._add, "plus"), pack_maps_row(self._document)]
        if section:
            actions.append(button(_("Rename"), self._list.rename_current))
            if self._text_of(section) is not None:
                actions.append(button(_("Text…"), self._edit_text))
            if section.is_own:
                actions.append(button(_("Remove"), self._remove))
            if section.is_printed and not self._is_handout:
                rows.insert(0, tick(_("Start on a new page"), section.begins_page, partial(self._break, section)))
        self._actions.show_rows(actions)
        self._actions.setVisible(bool(actions))
        self._rows.show_rows(rows)

    def _break(self, section: PackSection, begins_page: bool) -> None:
        self._apply(BreakBeforeSection(section.name, begins_page))

    def _text_of(self, section: PackSection) -> str | int | None:
        """The key of the story's text that a section prints, if this viewer may write it."""
        view = self._document.view
        keys: list[str | int | None] = [each.uid for each in view.sections if each.key == section.name]
        keys += [side.uid for side in view.sides] if section.name == "forces" else [_TEXTS.get(section.name)]
        return next((each.key for each in story_texts(self._document) if each.key in keys), None)

    def _edit_text(self) -> None:
        if (section := self._list.current) and (key := self._text_of(section)) is not None:
            edit_story(self._document, key)

    def _add(self) -> None:
        if self._document.apply(AddSection()):
            self._list.pick(self._document.view.sections[-1].key)
            self._list.rename_current()
            self._is_naming_new = True

    def _finish_naming(self, _editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """Enter after a new section's title goes on to its text, without which it is not printed."""
        if self._is_naming_new and hint == QAbstractItemDelegate.EndEditHint.SubmitModelCache:
            QTimer.singleShot(0, self, self._edit_text)
        self._is_naming_new = False

    def _remove(self) -> None:
        if (section := self._list.current) and section.is_own:
            self._apply(RemoveSection(section.name))
