"""The commands for the collection as a whole: a spreadsheet, a club's file, a copy to share, and starting again."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QInputDialog, QMessageBox, QWidget

from jumpline.editing.collection_edits import with_pieces_of
from jumpline.formats.collection import TEXT_TABLES, WORKBOOKS, is_table, read_collection, starter_collection
from jumpline.formats.collection_columns import Preview
from jumpline.formats.output import SCENARIO_ENDINGS
from jumpline.i18n import _
from jumpline.model.collection import Collection, free_piece_id
from jumpline.problems import InputError, Problem
from jumpline.progress import Cancelled
from jumpline.ui.document import Document
from jumpline.ui.files.my_terrain import my_collection, own_terrain, use_club_file
from jumpline.ui.jobs import run_with_progress
from jumpline.ui.map.pieces.import_dialog import ImportDialog
from jumpline.ui.widgets.file_dialogs import ask_to_open, ask_to_save
from jumpline.ui.widgets.text import ask_to_confirm, message_box, problem_text, run_box, show_error

_DOUBTS_SHOWN = 8


class CollectionFiles(QObject):
    changed = Signal()

    def __init__(self, page: QWidget, document: Document) -> None:
        super().__init__(page)
        self._page, self._document = page, document

    def write(self, act: Callable[[], Problem | None]) -> bool:
        """Do something that writes a file, and tell the user of any failure or warning. Returns whether it worked."""
        try:
            warning = run_with_progress(self._page, _("Saving…"), lambda _progress: act(), cancellable=False)
        except InputError as error:
            show_error(self._page, _("Your terrain was not saved."), error)
            return False
        if warning:
            self._document.notice.emit(warning.message)
        self.changed.emit()
        return True

    def change(self, edit: Callable[[Collection], Collection]) -> bool:
        terrain = own_terrain()
        return self.write(lambda: terrain.change(edit))

    def _start_afresh(self, collection: Collection) -> None:
        terrain = own_terrain()
        if self.write(lambda: terrain.start_afresh(collection)) and terrain.club_file:
            self.use_own()

    def _read(self, path: Path, preview: Preview | None = None) -> tuple[Collection, list[Problem]] | None:
        doubts: list[Problem] = []
        unit = self._document.view.board.table_unit
        try:
            text = _("Reading “{name}”…").format(name=path.name)
            found = run_with_progress(
                self._page, text, lambda _p: read_collection(path, doubts.append, measured_in=unit, preview=preview)
            )
        except InputError as error:
            show_error(self._page, _("“{name}” cannot be read.").format(name=path.name), error)
            return None
        except Cancelled:
            return None
        return found, doubts

    def add_from_spreadsheet(self) -> None:
        endings = (*WORKBOOKS, *TEXT_TABLES, *SCENARIO_ENDINGS)
        for path in ask_to_open(self._page, _("Add pieces from a spreadsheet"), _("Lists of terrain"), endings):
            self._add_from(path)

    def _add_from(self, path: Path) -> None:
        preview = Preview()
        if not (read := self._read(path, preview)):
            return
        found, doubts = read
        if not (found.pieces or preview.columns):
            lines = (_("“{name}” lists no pieces.").format(name=path.name), *map(problem_text, doubts[:_DOUBTS_SHOWN]))
            run_box(message_box(self._page, QMessageBox.Icon.Information, "\n".join(lines)))
            return
        try:
            mine = my_collection()
        except InputError:  # the page says so, and the list may still take its place
            mine = Collection()
        view, read_again, is_starter = self._document.view, partial(self._read, path), own_terrain().is_untouched(mine)
        dialog = ImportDialog(self._page, mine, found, preview, doubts, view, read_again, is_starter=is_starter)
        if dialog.exec():
            chosen, replacing = dialog.chosen, dialog.is_replacing
            if dialog.is_alone:
                self._start_afresh(chosen)
            else:
                self.change(lambda collection: with_pieces_of(collection, chosen, replacing=replacing))
        dialog.deleteLater()

    def open_club_file(self) -> None:
        for path in ask_to_open(self._page, _("Open a club’s terrain"), _("Lists of terrain"), SCENARIO_ENDINGS):
            if is_table(path):  # changes could not be written back to it
                self._add_from(path)
            elif self._read(path):
                use_club_file(path)
                self.changed.emit()

    def use_own(self) -> None:
        use_club_file(None)
        self.changed.emit()

    def save_copy(self, name: str) -> None:
        terrain = own_terrain()
        path = ask_to_save(
            self._page, _("Save a copy to share"), _("Lists of terrain"), SCENARIO_ENDINGS, free_piece_id(name, ())
        )
        if path:
            self.write(lambda: terrain.save_copy(path))

    def rename(self, old: str) -> None:
        name, given = QInputDialog.getText(self._page, "Jumpline", _("Name of the collection:"), text=old)
        if given:
            self.change(lambda collection: replace(collection, name=name.strip()))

    def start_empty(self) -> None:
        if self._may_replace(_("Start again with no pieces?")):
            self._start_afresh(Collection(measured_in=self._document.view.board.table_unit))

    def use_starter(self) -> None:
        if self._may_replace(_("Start again with the starter terrain?")):
            self._start_afresh(starter_collection())

    def _may_replace(self, question: str) -> bool:
        file = own_terrain().own_file
        kept = _("A copy of your list is kept in {folder}.").format(folder=file.parent)
        return not file.exists() or ask_to_confirm(self._page, f"{question}\n\n{kept}", _("Start again"), risky=True)
