"""Writing what a document exports, with progress and plain errors."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QWidget

from jumpline.editing.edits import free_id
from jumpline.exports.formats import ExportFormat, FileFormat, Subject, list_suffixes
from jumpline.formats.output import write_output
from jumpline.i18n import _
from jumpline.model.entities import Side
from jumpline.model.view import PUBLIC, PUBLISHED, View
from jumpline.problems import InputError, Problem
from jumpline.progress import Cancelled, Progress
from jumpline.session.edit_commands import SetSetting
from jumpline.ui.document import Document
from jumpline.ui.jobs import run_with_progress
from jumpline.ui.widgets import file_dialogs
from jumpline.ui.widgets.fields import Choice
from jumpline.ui.widgets.text import show_error


def file_stem(document: Document, *, of_view: bool = True) -> str:
    """Return a name for an export, with no suffix. With `of_view` it says whose view it is, if it is a side's."""
    stem = document.path.stem if document.path else document.stem_to_offer or free_id(document.view.title, ())[:60]
    if of_view and document.reader and not document.view.mailed:
        return f"{stem}-{name_reader(document.view, document.viewer)}"
    return stem


def name_reader(view: View, side: str | None) -> str:
    """Return a word for a side, the umpire or everyone, to go in a file's name."""
    if found := view.find(Side, side):
        return free_id(found.title[:40], ())
    if side == PUBLISHED:
        return free_id(_("Published edition"), ())
    return free_id(_("Umpire") if side is None else _("Everyone"), ())


def ask_where_to_export(parent: QWidget, title: str, formats: Sequence[FileFormat], name: str) -> Path | None:
    """Ask for the name of a file in one of these formats. The first is the usual one."""
    kinds = ", ".join(each.name for each in formats)
    return file_dialogs.ask_to_save(parent, title, kinds, list_suffixes(formats), name)


def export_as(
    parent: QWidget,
    title: str,
    formats: Sequence[ExportFormat[Subject]],
    name: str,
    subject: Subject,
    of: Document | None = None,
) -> str:
    """Ask for a file's name, and write it in the format that its suffix chooses. Return as `export_bytes` does."""
    path = ask_where_to_export(parent, title, formats, name)
    if path is None:
        return ""
    format = next(each for each in formats if path.suffix.lower() in each.suffixes)
    return export_bytes(parent, path, partial(format.write, subject), of)


def export_bytes(parent: QWidget, path: Path, make: Callable[[Progress], bytes], of: Document | None = None) -> str:
    """Make a file in the background, and write it. Return what to tell the user, or "" if it was not written.

    A picture that the document `of` uses is never replaced.
    """
    try:
        if of and of.snapshot().uses_picture(path):
            raise InputError(_("This scenario uses that picture. Choose another name."))
        data = run_with_progress(parent, _("Making “{name}”…").format(name=path.name), make)
        warning = of.snapshot().write_beside(path, data) if of else write_output(path, data)
    except InputError as error:
        show_error(parent, _("“{name}” was not written.").format(name=path.name), error)
        return ""
    except Cancelled:
        return ""
    return written_notice(path, warning)


def written_notice(path: Path, warning: Problem | None) -> str:
    """Return the notice that a file was written."""
    notice = _("Wrote {file}.").format(file=path)
    return f"{notice} {warning.message}" if warning else notice


def choice_of_readers(document: Document) -> Choice:
    """Return the views that this viewer may export: his own and everyone's, and as the umpire each side's too."""
    readers: list[tuple[str | None, str]] = [] if document.viewer is not None else [(None, _("Umpire"))]
    readers += [(side.id, side.title) for side in document.view.sides if document.viewer in (None, side.id)]
    published = [] if document.viewer is not None else [(PUBLISHED, _("Published edition"))]
    return Choice((*readers, (PUBLIC, _("Everyone")), *published))


def save_pack_choice(document: Document, key: str, value: object) -> None:
    document.apply(SetSetting(f"pack.{key}", value, called=_("Change the pack")))


def usual_paper() -> str:
    """Return the paper that is usual in the user's country."""
    letter = (QLocale.Country.UnitedStates, QLocale.Country.Canada, QLocale.Country.Mexico)
    return "letter" if QLocale.system().territory() in letter else "a4"
