"""Writing what a document exports, with progress and plain errors."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QWidget

from jumpline.editing.edits import free_id
from jumpline.formats.output import write_output
from jumpline.i18n import _
from jumpline.model.entities import Side
from jumpline.model.pack_options import RATINGS
from jumpline.model.view import View
from jumpline.problems import InputError, Problem
from jumpline.progress import Cancelled, Progress
from jumpline.session.edit_commands import SetSetting
from jumpline.ui.document import Document
from jumpline.ui.jobs import run_with_progress
from jumpline.ui.widgets.form import Row
from jumpline.ui.widgets.text import (
    show_error,
)
from jumpline.ui.widgets.tick_lists import Ticks


def file_stem(document: Document, *, of_view: bool = True) -> str:
    stem = document.path.stem if document.path else free_id(document.view.title, ())[:60]
    return (
        f"{stem}-{whose(document.view, document.viewer)}"
        if of_view and document.viewer and not document.view.mailed
        else stem
    )


def whose(view: View, side: str | None) -> str:
    """For a file's name."""
    found = view.find(Side, side)
    return free_id(found.title[:40] if found else _("Umpire") if side is None else _("Everyone"), ())


def export_bytes(parent: QWidget, path: Path, make: Callable[[Progress], bytes], of: Document | None = None) -> str:
    """Returns what to tell the user, if it was written."""
    try:
        if of and of.snapshot().traces(path):
            raise InputError(_("This scenario is traced from that picture. Choose another name."))
        data = run_with_progress(parent, _("Making “{name}”…").format(name=path.name), make)
        warning = of.snapshot().write_beside(path, data) if of else write_output(path, data)
    except InputError as error:
        show_error(parent, _("“{name}” was not written.").format(name=path.name), error)
        return ""
    except Cancelled:
        return ""
    return wrote(path, warning)


def wrote(path: Path, warning: Problem | None) -> str:
    return _("Wrote {file}.").format(file=path) + (f" {warning.message}" if warning else "")


def save_pack_choice(document: Document, key: str, value: object) -> None:
    document.apply(SetSetting(f"pack.{key}", value, called=_("Change the pack")))


def ratings_row(document: Document, then: Callable[[], None] = lambda: None) -> Row:
    def show_ratings(shown: tuple[str, ...]) -> None:
        save_pack_choice(document, "hide_ratings", tuple(each for each in RATINGS if each not in shown))
        then()

    shown = tuple(each for each in RATINGS if each not in document.view.pack.hide_ratings)
    return Row(_("In the key"), Ticks(tuple((name, _(title)) for name, title in RATINGS.items())), shown, show_ratings)


def usual_paper() -> str:
    letter = (QLocale.Country.UnitedStates, QLocale.Country.Canada, QLocale.Country.Mexico)
    return "letter" if QLocale.system().territory() in letter else "a4"
