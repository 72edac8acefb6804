"""Getting work back after a crash, and carrying on after an unexpected error."""

import faulthandler
import sys
import traceback
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QMessageBox, QWidget

from jumpline import __version__
from jumpline.formats.reading import Source, read_file
from jumpline.i18n import _
from jumpline.model.entities import Side
from jumpline.problems import InputError
from jumpline.progress import Cancelled
from jumpline.session.redaction import redact_error
from jumpline.session.screens import first_viewer
from jumpline.session.session import Session
from jumpline.ui.canvas.canvas import Canvas
from jumpline.ui.document import Document
from jumpline.ui.files.autosave import Autosave, AutosaveStore, Note, claim_abandoned_stores
from jumpline.ui.files.file_commands import FileCommands
from jumpline.ui.jobs import run_with_progress
from jumpline.ui.widgets.fields import Combo
from jumpline.ui.widgets.file_dialogs import data_folder
from jumpline.ui.widgets.text import message_box, run_box, show_error


def _choose(parent: QWidget, store: AutosaveStore, question: str, *, may_discard: bool) -> Source | None:
    """Ask which kept version to restore, and read it. None if the user wants none."""
    generations = store.generations()
    times = Combo(24)
    times.setAccessibleName(_("Version"))
    times.addItems(
        [datetime.fromtimestamp(int(each.stem) / 1000).strftime("%Y-%m-%d  %H:%M:%S") for each in generations]
    )
    box = message_box(parent, QMessageBox.Icon.Question, question)
    box.setOption(QMessageBox.Option.DontUseNativeDialog)  # macOS's own box would leave the list out
    box.layout().addWidget(times, 1, 2)  # type: ignore[union-attr, call-arg]
    restore = box.addButton(_("Restore"), QMessageBox.ButtonRole.AcceptRole)
    discard = box.addButton(_("Throw it away"), QMessageBox.ButtonRole.DestructiveRole) if may_discard else None
    box.addButton(_("Not now"), QMessageBox.ButtonRole.RejectRole)
    box.setDefaultButton(restore)
    run_box(box)
    if discard and box.clickedButton() is discard:
        store.empty()
    if box.clickedButton() is not restore:
        return None
    path = generations[times.currentIndex()]
    try:
        return run_with_progress(
            parent, _("Opening “{name}”…").format(name=path.name), lambda _progress: read_file(path), cancellable=False
        )
    except InputError as error:
        show_error(parent, _("“{name}” cannot be opened.").format(name=path), redact_error(error, path, None))
        return _choose(parent, store, question, may_discard=may_discard)  # an earlier one may be whole


def offer_recovery(window: QWidget, files: FileCommands, autosave: Autosave) -> bool:
    """Offer the work that a crash left unsaved, and return whether some was restored.

    What is neither restored nor thrown away is offered again next time.
    """
    restored = False
    for store in claim_abandoned_stores():
        if not restored and _restore(window, files, store):
            autosave.start_afresh(store=store)
            restored = True
        else:
            store.release()
    return restored


def _restore(window: QWidget, files: FileCommands, store: AutosaveStore) -> bool:
    note = store.unsaved() or Note()
    question = (
        _("Jumpline stopped before “{name}” was saved. Restore that work, as it was at this time?").format(
            name=note.title
        )
        if note.title
        else _("Jumpline stopped before some work was saved. Restore it, as it was at this time?")
    )
    source = _choose(window, store, question, may_discard=True)
    if source is None:
        return False
    try:
        viewer = first_viewer(source.scenario) if source.scenario.game else note.viewer
    except Cancelled:
        return False
    files.restore(source.scenario, source, Path(note.path) if note.path else None, viewer, note.file_digest)
    return True


def offer_earlier_version(window: QWidget, document: Document, autosave: Autosave) -> None:
    """Let the user go back to one of the autosaved versions."""
    store = autosave.store
    if not store.generations():
        document.notice.emit(_("No earlier version has been kept yet."))
    elif source := _choose(
        window,
        store,
        _("Go back to the scenario as it was at this time? The present one is kept as a version too."),
        may_discard=False,
    ):
        autosave.job.wait()
        try:
            store.keep(document.snapshot(), Note.of(document))
        except InputError as error:
            document.notice.emit(str(error))
            return
        # Loaded with its own text, and not as an edit, so that its comments come back with it.
        viewer = document.viewer
        if not source.scenario.find(Side, viewer):
            viewer = first_viewer(source.scenario, to_play=viewer is not None)
        session = Session(source.scenario, viewer, source)
        session.versions = document.versions
        document.load(session, document.path, document.file_digest)
        document.mark_unsaved()


def catch_errors(window: QWidget, canvas: Canvas, autosave: Autosave) -> None:
    """Log and report unexpected errors from now on, so that the window and the work stay."""
    log = data_folder("logs") / "errors.log"
    showing: list[QMessageBox] = []

    def tell() -> None:
        canvas.cancel_gesture()
        autosave.save_now()
        showing[0].open()

    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        details = "".join(traceback.format_exception(kind, error, trace))
        with (
            suppress(OSError),
            log.open("a" if not log.exists() or log.stat().st_size < 10**6 else "w", encoding="utf-8") as file,
        ):
            file.write(f"\n{datetime.now():%Y-%m-%d %H:%M:%S} Jumpline {__version__}\n{details}")
        if not showing:  # an error in painting comes again and again
            text = _(
                "Something went wrong. Your work is still open; it would be wise to save it now.\n\nThe details are"
                " in {file}"
            )
            showing.append(message_box(window, QMessageBox.Icon.Warning, text.format(file=log)))
            showing[0].setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            showing[0].finished.connect(lambda: QTimer.singleShot(2000, showing.clear))
            QTimer.singleShot(0, window, tell)

    sys.excepthook = report


def log_crashes() -> None:
    """Have a crash inside Qt leave Python's stack in the log."""
    with suppress(OSError):
        faulthandler.enable((data_folder("logs") / "crashes.log").open("a"))
