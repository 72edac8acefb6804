"""Take from another scenario: from asking for the file to the one undo step."""

from pathlib import Path

from PySide6.QtWidgets import QDialog, QWidget

from jumpline.formats.import_formats import Purpose, suffixes_for
from jumpline.formats.reading import Source, read_file
from jumpline.i18n import _
from jumpline.model.view import View
from jumpline.problems import InputError
from jumpline.progress import Cancelled, Progress
from jumpline.session.offer_to_take import offer_of
from jumpline.session.redaction import redact_error, redact_problem
from jumpline.ui.document import Document
from jumpline.ui.files.importing.take_dialog import TakeDialog
from jumpline.ui.jobs import run_with_progress
from jumpline.ui.widgets import file_dialogs
from jumpline.ui.widgets.encoding_dialog import confirm_encoding
from jumpline.ui.widgets.text import problem_text, show_error


def take_from_scenario(parent: QWidget, document: Document) -> None:
    """Ask for a scenario and for what is wanted of it, and add that to the open one."""
    suffixes = suffixes_for(Purpose.SCENARIO)
    for path in file_dialogs.ask_to_open(parent, _("Take from another scenario"), _("Scenarios"), suffixes):
        try:
            offer, warnings = _read_offer(parent, document, path)
        except Cancelled:
            return
        except InputError as error:
            show_error(parent, _("Nothing can be taken from “{name}”.").format(name=path.name), error)
            return
        dialog = TakeDialog(parent, document.view, offer, warnings)
        if dialog.exec() == QDialog.DialogCode.Accepted:
            document.add(dialog.command)
        dialog.deleteLater()


def _read_offer(parent: QWidget, document: Document, path: Path) -> tuple[View, list[str]]:
    """Read a scenario on a worker, and give its warnings. Raises InputError or Cancelled."""
    side = document.viewer  # the file may be his own scenario, so a player is not shown what its faults quote

    def read(encoding: str | None) -> Source:
        def work(_progress: Progress) -> Source:
            try:
                return read_file(path, encoding)
            except InputError as error:
                raise (redact_error(error, path, side) if side else error) from None

        return run_with_progress(parent, _("Opening “{name}”…").format(name=path.name), work)

    source = read(None)
    if source.decoded and source.decoded.guess and not side:
        source = read(confirm_encoding(parent, path, source.decoded.guess))
    is_open_file = document.path is not None and document.path.resolve() == path.resolve()
    offer = offer_of(source.scenario, document.view, is_open_file=is_open_file)
    warnings = [problem_text(redact_problem(each) if side else each) for each in source.warnings]
    if offer.view_of:
        warnings.insert(0, _("Only one side’s army can be taken from this file."))
    return offer, warnings
