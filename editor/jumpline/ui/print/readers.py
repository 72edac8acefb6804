"""Who a pack can be for, and how their packs differ."""

import hashlib
import os
from pathlib import Path

from PySide6.QtCore import QSettings

from jumpline.i18n import _
from jumpline.model.entities import Side
from jumpline.model.view import PUBLIC, PUBLISHED, View
from jumpline.ui.document import Document
from jumpline.ui.widgets.settings import setting


def pack_readers(document: Document) -> dict[str | None, str]:
    """Return those whose packs this viewer may print, with their titles. His own is first, and holds the most."""
    sides: dict[str | None, str] = {side.id: side.title for side in document.view.sides}
    if document.viewer:
        return {document.reader: sides.get(document.reader, _("Everyone"))}
    return {None: _("Umpire"), **sides, PUBLIC: _("Everyone"), PUBLISHED: _("Published edition")}


def remember_reader(path: Path, reader: str | None) -> None:
    """Note on this computer whose pack was last chosen for a file."""
    QSettings().setValue(_setting_name(path), f"for {reader or ''}")


def last_reader(path: Path, usual: str | None) -> str | None:
    saved = setting(_setting_name(path), "")
    return (saved.removeprefix("for ") or None) if saved else usual


def _setting_name(path: Path) -> str:
    return f"readers/{hashlib.sha256(os.fsencode(path.resolve())).hexdigest()[:20]}"


def about_reader(view: View, reader: str | None) -> str:
    """Say in a few words what a reader's pack holds."""
    if reader is None:
        return _("Everything, with secrets and the umpire’s notes.")
    if reader == PUBLISHED:
        return _("For a book: both briefings and all forces, but no secrets, umpire’s notes or jump orders.")
    if view.find(Side, reader):
        return _("Its own briefing and forces, and only what it knows of the enemy.")
    return _("Only what both players may know before the game: no briefings or hidden units.")
