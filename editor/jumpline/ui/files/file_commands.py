"""The File menu."""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication, QDialog, QMessageBox, QWidget

from jumpline.assets import example_paths
from jumpline.exports.formats import GEOJSON, SCENARIO
from jumpline.exports.writers import Export
from jumpline.formats.decoding import read_text
from jumpline.formats.identifying import Identity, identify
from jumpline.formats.import_formats import OF_A_PLACE, Purpose, suffixes_for
from jumpline.formats.output import is_same_file, must_not_replace
from jumpline.formats.picture_copies import PictureCopies
from jumpline.formats.reading import Source, read_file
from jumpline.i18n import _
from jumpline.model.entities import Side
from jumpline.model.scenario import Scenario
from jumpline.model.view import TABLE
from jumpline.problems import InputError, Problem
from jumpline.progress import Cancelled, Progress
from jumpline.session.redaction import redact_error
from jumpline.session.screens import first_viewer
from jumpline.session.session import Session, Snapshot, blank_session
from jumpline.ui.document import Document
from jumpline.ui.exporting import ask_where_to_export, export_as, file_stem, name_reader
from jumpline.ui.files.file_watch import FileWatch, file_digest
from jumpline.ui.files.new_scenario import NewScenarioDialog
from jumpline.ui.jobs import run_with_progress
from jumpline.ui.widgets import file_dialogs
from jumpline.ui.widgets.encoding_dialog import confirm_encoding
from jumpline.ui.widgets.text import (
    ask_to_confirm,
    finish_typing,
    message_box,
    problem_text,
    run_box,
    show_error,
)

YAML = suffixes_for(Purpose.SCENARIO)
_Button = QMessageBox.StandardButton


class SavedCopy(NamedTuple):
    path: Path
    digest: str | None  # of the file as it was written


def _session(scenario: Scenario, source: Source | None, side: str | None) -> Session:
    """A session on the scenario. A side's own file is always seen as that side."""
    if side == TABLE:  # the file may no longer be at a game
        side = first_viewer(scenario, to_play=True)
    return Session(scenario, side or scenario.view_of, source)


class FileCommands(QObject):
    """What the File menu does with the window's one document."""

    opened = Signal()
    opened_to_play = Signal()
    closed = Signal()
    picture_opened = Signal(object)  # the path of one that was given as a scenario or a map
    table_opened = Signal(object)  # the path of one that was given as a scenario
    overlays_left = Signal(object)  # the path of a map that was imported, and holds pictures too

    def __init__(self, window: QWidget, document: Document) -> None:
        super().__init__(window)
        self._window, self._document = window, document
        self._watch = FileWatch(document)
        self._encoding: str | None = None  # that the user chose for the open file
        self._watch.changed.connect(self._reload)
        document.save_wanted.connect(self.save)

    def new(self) -> bool:
        """Ask for a new scenario's table, and start it. Returns whether one was started."""
        dialog = NewScenarioDialog(self._window)
        is_started = dialog.exec() == QDialog.DialogCode.Accepted and self.may_let_go()
        if is_started:
            self._document.load(Session(dialog.scenario))
            self.opened.emit()
        dialog.deleteLater()
        return is_started

    def new_from_map(self, paths: list[Path] | None = None) -> None:
        """Start a scenario from maps of a real place, asking for them if none are given."""
        from jumpline.ui.files.importing.start import ask_for_maps, import_map

        paths = paths or ask_for_maps(self._window)
        try:
            identities = {path: self._identify(path) for path in paths}
        except Cancelled:
            return
        if [each.purpose for each in identities.values()] == [Purpose.PICTURE]:
            self.picture_opened.emit(paths[0])
        elif paths and (scenario := import_map(self._window, paths)) and self.may_let_go():
            self.restore(scenario)
            for path, identity in identities.items():
                if identity.has_overlays:
                    self.overlays_left.emit(path)

    def _identify(self, path: Path) -> Identity:
        """Tell what a file is, on a worker. Its reader will say what is wrong with a bad one. Raises Cancelled."""
        text = _("Opening “{name}”…").format(name=path.name)
        try:
            return run_with_progress(self._window, text, lambda _progress: identify(path))
        except InputError:
            return Identity(None)

    def open(self, *, to_play: bool = False) -> None:
        for path in file_dialogs.ask_to_open(self._window, _("Open a scenario"), _("Scenarios"), YAML):
            self.open_path(path, to_play=to_play)

    def open_path(self, path: Path, side: str | None = None, *, to_play: bool = False) -> None:
        """Open a scenario, or import a map. A file that cannot be opened leaves the open work alone."""
        is_example = Path(os.path.realpath(path)) in example_paths()  # opened as a copy, so that Save asks for a name
        try:
            source, side = self._read_and_ask(path, side, to_play=to_play)
            self._load(source, None if is_example else path, side)
        except InputError as error:
            with suppress(Cancelled):
                self._open_as_what_it_is(path, error, to_play=to_play)
        except Cancelled:
            pass
        else:
            if not is_example:
                file_dialogs.remember(path)
            self.opened.emit()
            if to_play:
                self.opened_to_play.emit()

    def _open_as_what_it_is(self, path: Path, error: InputError, *, to_play: bool) -> None:
        """Take a file that is no scenario as a map, a picture or a table, or else show why it cannot be opened."""
        purpose = self._identify(path).purpose
        if purpose in OF_A_PLACE:
            self.new_from_map([path])
        elif purpose is Purpose.PICTURE and not to_play:
            self.picture_opened.emit(path)
        elif purpose is Purpose.FORCES and not to_play:
            self.table_opened.emit(path)
        else:
            show_error(self._window, _("“{name}” cannot be opened.").format(name=path), error)

    def _read_and_ask(self, path: Path, side: str | None, *, to_play: bool) -> tuple[Source, str | None]:
        """Read a file, and ask about the open work, the viewer and the encoding. Raises InputError or Cancelled."""
        discreet = to_play or side is not None
        source = self._read(path, discreet=discreet, side=side)
        was_modified = self._document.modified
        if not self.may_let_go():
            raise Cancelled
        if was_modified and self._document.path == path:  # it may just have been saved
            source = self._read(path, discreet=discreet, side=side)
        side = side or first_viewer(source.scenario, to_play=to_play)
        guess = source.decoded.guess if source.decoded else None
        # The preview quotes the file, so a player is only warned, in the problems list.
        if guess and side in (None, source.scenario.view_of):
            source = self._read(path, encoding=confirm_encoding(self._window, path, guess))
        return source, side

    def _read(
        self, path: Path, *, discreet: bool = False, side: str | None = None, encoding: str | None = None
    ) -> Source:
        """Read a file on a worker. `discreet` keeps a player from learning a secret through the file's mistakes."""

        def read(_progress: Progress) -> Source:
            try:
                return read_file(path, encoding)
            except InputError as error:
                raise (redact_error(error, path, side) if discreet else error) from None

        return run_with_progress(self._window, _("Opening “{name}”…").format(name=path.name), read)

    def _load(self, source: Source, path: Path | None, side: str | None) -> None:
        assert source.decoded
        self._encoding = None if source.decoded.guess else source.decoded.encoding
        self._document.load(_session(source.scenario, source, side), path, source.decoded.digest)
        self._watch.look_again()
        if guess := next((each for each in source.warnings if each.key == "encoding"), None):
            self._document.notice.emit(problem_text(guess))

    def restore(
        self,
        scenario: Scenario,
        source: Source | None = None,
        path: Path | None = None,
        side: str | None = None,
        file_digest: str | None = None,
    ) -> None:
        """Open work that is not yet saved. It stands in for the file at `path`, as that was at `file_digest`."""
        session = _session(scenario, source, side if side == TABLE or scenario.find(Side, side) else None)
        with suppress(InputError):
            found = read_text(path) if path else None
            if found and found.digest == file_digest and not found.is_converted:
                session.versions.add(found.digest)
        self._document.load(session, path, file_digest)
        self._document.mark_unsaved()
        self._watch.leave_alone()
        self.opened.emit()
        if path and self._watch.differs():
            message = _("“{name}” has been changed since this work was done. You will be asked before it is replaced.")
            self._document.notice.emit(message.format(name=path.name))

    def open_copy(self, copy: Session, name: str, saved: SavedCopy | None) -> None:
        """Open a copy of the scenario, once `may_let_go` has agreed.

        It opens as the file that it was saved in, if that is unchanged, and otherwise as new work of that `name`.
        """
        if saved and file_digest(saved.path) == saved.digest:
            with suppress(InputError, Cancelled):
                self._load(self._read(saved.path), saved.path, None)
                self.opened.emit()
                return
        self._document.load(copy)
        self._document.stem_to_offer = name
        self._document.mark_unsaved()
        self._watch.leave_alone()
        self.opened.emit()
        self._document.notice.emit(_("This is the copy. It is not saved yet, and the original’s file is as it was."))

    def save_copy(self, parent: QWidget, copy: Snapshot, name: str) -> SavedCopy | None:
        """Save a copy of the scenario, anywhere but in the open file. Returns where, if it was saved."""
        path = file_dialogs.ask_to_save(parent, _("Save the scenario"), _("Scenarios"), YAML, name)
        if path is None:
            return None
        if self._document.path and is_same_file(path, self._document.path):
            run_box(message_box(parent, QMessageBox.Icon.Warning, must_not_replace(path)))
        elif self._write(path, copy) is not None:
            file_dialogs.remember(path)
            return SavedCopy(path, file_digest(path))
        return None

    def _reload(self) -> None:
        document = self._document
        path = document.path
        if path is None or QApplication.activeModalWidget() or QApplication.mouseButtons():
            self._watch.look_again()
            return
        finish_typing()
        try:
            source = self._read(path, encoding=self._encoding)
            question = _("“{name}” was changed by another program. Load that version, and drop your changes here?")
            if document.edited and not ask_to_confirm(
                self._window, question.format(name=path.name), _("Load it"), risky=True
            ):
                return
            self._load(source, path, document.viewer)
        except InputError as error:
            first = error.problems[0]
            message = _("The file was changed and cannot be read, so this is the last good version.")
            document.notice.emit(message if document.viewer else f"{message}\n{replace(first, file=path.name)}")
        except Cancelled:
            pass
        else:
            document.notice.emit(
                _("“{name}” was changed by another program, and has been reloaded.").format(name=path.name)
            )

    def save(self) -> bool:
        """Save, asking for a name if there is none yet. Returns whether it was saved."""
        return self._save_to(self._document.path) if self._document.path else self.save_as()

    def save_as(self) -> bool:
        name = file_stem(self._document, of_view=False)
        path = file_dialogs.ask_to_save(self._window, _("Save the scenario"), _("Scenarios"), YAML, name)
        return path is not None and self._save_to(path)

    def _save_to(self, path: Path) -> bool:
        document = self._document
        snapshot = document.snapshot()
        question = _("“{name}” was changed by another program since you opened it. Replace that version with yours?")
        question += " " + _("A copy of it will be kept beside the file.")
        if (
            path == document.path
            and self._watch.differs()
            and not ask_to_confirm(self._window, question.format(name=path.name), _("Replace"))
        ):
            return False
        with self._watch.paused():
            copies = self._write(path, snapshot)
            if copies is None:
                return False
            with suppress(InputError, Cancelled):
                if document.file_warnings:  # the save may have mended them, or moved their lines
                    document.set_file_warnings(self._read(path).warnings)
            document.mark_saved(path, snapshot, file_digest(path))
        if copies:
            document.use_copies(copies)
        file_dialogs.remember(path)
        if document.viewer and not document.view.mailed:
            document.notice.emit(
                _("Saved the whole scenario, with every side’s secrets. To give a player a file, use File › Export.")
            )
        return True

    def _write(self, path: Path, snapshot: Snapshot) -> PictureCopies | None:
        """Write a file, and return the copies of pictures that went with it. None if it was not written."""
        homes = self._document.picture_folders

        def write(_progress: Progress) -> tuple[PictureCopies, Problem | None]:
            copies = snapshot.copies_for(path, homes)
            return copies, snapshot.write(path, copies)

        try:
            text = _("Saving “{name}”…").format(name=path.name)
            copies, warning = run_with_progress(self._window, text, write, cancellable=False)
        except InputError as error:
            show_error(
                self._window, _("“{name}” was not saved. Your work is still open.").format(name=path.name), error
            )
            return None
        if warning:
            run_box(message_box(self._window, QMessageBox.Icon.Information, warning.message))
        return copies

    def export_yaml(self) -> None:
        document = self._document
        # Always with its reader, even the umpire, or it would be the name of the open file.
        name = f"{file_stem(document, of_view=False)}-{name_reader(document.view, document.viewer)}"
        path = ask_where_to_export(self._window, _("Export YAML"), [SCENARIO], name)
        if path and self._write(path, document.exported()) is not None:
            document.notice.emit(_("Wrote {file}.").format(file=path))

    def export_geojson(self) -> None:
        document = self._document
        export = Export(document.view)
        if said := export_as(self._window, _("Export the map"), [GEOJSON], file_stem(document), export, document):
            document.notice.emit(said)

    def close(self) -> None:
        if self.may_let_go():
            self._document.load(blank_session())
            self.closed.emit()

    def may_let_go(self) -> bool:
        """Whether the open scenario may be dropped, after asking about unsaved work."""
        finish_typing()
        if self._document.path and file_digest(self._document.path) is None:  # it may have gone this very moment
            self._document.set_file_lost(True)
        if not self._document.modified:
            return True
        question = _("Save the changes to “{name}”?").format(name=self._document.view.title)
        box = message_box(self._window, QMessageBox.Icon.Question, question)
        box.setStandardButtons(_Button.Save | _Button.Discard | _Button.Cancel)
        box.setDefaultButton(_Button.Save)
        answer = run_box(box)
        return self.save() if answer == _Button.Save else answer == _Button.Discard
