"""Bringing in an order of battle, with a dialog only when something has to be asked, and writing one out."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from PySide6.QtWidgets import (
    QDialog,
    QWidget,
)

from jumpline.editing.edits import free_id
from jumpline.editing.table_import import TableImport
from jumpline.exports.formats import FORCES_FORMATS
from jumpline.exports.writers import Export
from jumpline.formats.forces.columns import likeliest_sheet, table_of
from jumpline.formats.forces.tables import Sheet, TableFile, split_table
from jumpline.formats.identifying import table_format_of
from jumpline.formats.import_formats import Purpose, suffixes_for
from jumpline.i18n import _, few, ngettext
from jumpline.problems import InputError
from jumpline.progress import Cancelled
from jumpline.session.forces_commands import AddForces
from jumpline.ui.document import Document
from jumpline.ui.exporting import export_as, file_stem
from jumpline.ui.files.importing.columns_dialog import ColumnsDialog
from jumpline.ui.jobs import run_with_progress
from jumpline.ui.widgets import file_dialogs
from jumpline.ui.widgets.encoding_dialog import confirm_encoding
from jumpline.ui.widgets.text import problem_text, show_error

Sheets = Mapping[str, Sheet]


def open_order_of_battle(parent: QWidget, document: Document, path: Path | None = None) -> None:
    """Add the units of a table to the scenario, asking for its file if none is given."""
    suffixes = suffixes_for(Purpose.FORCES)
    paths = [path] if path else file_dialogs.ask_to_open(parent, _("Open an order of battle"), _("Tables"), suffixes)
    for each in paths:
        try:
            _bring_in(parent, document, *_sheets_of(parent, each))
        except Cancelled:
            pass
        except InputError as error:
            show_error(parent, _("“{name}” cannot be opened.").format(name=each.name), error)


def _sheets_of(parent: QWidget, path: Path) -> tuple[Sheets, list[str]]:
    """Read a table's sheets, and give any warnings. A guess at its encoding is shown first."""

    def read(encoding: str | None) -> TableFile:
        opening = _("Opening “{name}”…").format(name=path.name)
        return run_with_progress(parent, opening, lambda _progress: table_format_of(path).read(path, encoding))

    file = read(None)
    if file.guess:
        file = read(confirm_encoding(parent, path, file.guess))
    return file.sheets, [problem_text(each) for each in file.warnings]


def paste_order_of_battle(parent: QWidget, document: Document, text: str) -> bool:
    """Add the units of a pasted table. Returns False, having said nothing, if the text is not a table."""
    try:
        lines, separator = split_table(text)
        if not table_of(lines, separator).convincing:
            return False
        _bring_in(parent, document, {"": Sheet(lines)})
    except InputError as error:
        if "\t" not in text.strip():
            return False
        show_error(parent, _("The table cannot be pasted."), error)  # tabs come from a spreadsheet
    return True


def _bring_in(parent: QWidget, document: Document, sheets: Sheets, warnings: Sequence[str] = ()) -> None:
    """Add the sheets' units, asking about whatever is not clear. Raises InputError if there is no table at all."""
    reading = TableImport.of_sheet(document.view, sheets, likeliest_sheet(sheets))
    if reading.fault and len(sheets) == 1:
        raise InputError(reading.fault)
    is_plain = reading.is_plain
    if not is_plain:
        dialog = ColumnsDialog(parent, reading)
        is_accepted = dialog.exec() == QDialog.DialogCode.Accepted
        dialog.deleteLater()
        if not is_accepted:
            return
        reading = dialog.reading
    result = reading.outcome.added
    if result and document.apply(AddForces(result.things, result.public)):
        counts = _note_counts(len(result.units), len(result.updated), len(reading.rows_already_there))
        unseen = result.notes if is_plain else []  # the preview has shown them
        document.notice.emit(" ".join([*counts, *_note_left_out(reading.rows_left_out), *warnings, *unseen]))


def _note_counts(added: int, updated: int, there: int) -> list[str]:
    notes = (
        (ngettext("Added {count} unit.", "Added {count} units.", added), added),
        (ngettext("Updated {count} unit.", "Updated {count} units.", updated), updated),
        (ngettext("{count} unit was already there.", "{count} units were already there.", there), there),
    )
    return [text.format(count=count) for text, count in notes if count]


def _note_left_out(rows: list[int]) -> list[str]:
    text = ngettext("Row {names} was left out.", "{count} rows were left out: {names}.", len(rows))
    return [text.format(count=len(rows), names=few(map(str, rows), 10))] if rows else []


def export_forces(parent: QWidget, document: Document) -> None:
    name = f"{file_stem(document)}-{free_id(_('Forces'), ())}"
    if said := export_as(parent, _("Forces as a spreadsheet"), FORCES_FORMATS, name, Export(document.view), document):
        document.notice.emit(said)
