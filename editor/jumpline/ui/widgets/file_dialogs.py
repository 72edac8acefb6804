"""Asking for a file, and remembering which ones were used."""

import os
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths
from PySide6.QtWidgets import QDialog, QFileDialog, QWidget

from jumpline.i18n import _, ngettext
from jumpline.ui.widgets.settings import setting
from jumpline.ui.widgets.text import ask_to_confirm

_RECENT = 8


def data_folder(name: str) -> Path:
    """A folder of Jumpline's own, apart from the user's files."""
    usual = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation)
    folder = Path(setting("data_folder", usual)) / name
    with suppress(OSError):  # whatever is then written there reports the cause
        folder.mkdir(parents=True, exist_ok=True)
    return folder


def recent_files() -> list[Path]:
    return [Path(path) for path in setting("recent", list[str]())]


def remember(path: Path) -> None:
    """Put a file first among the recent ones, and start the next dialog in its folder."""
    paths = dict.fromkeys([path.absolute(), *recent_files()])
    QSettings().setValue("recent", [str(each) for each in paths][:_RECENT])
    QSettings().setValue("folder", str(path.absolute().parent))


def _dialog(parent: QWidget, title: str, kind: str, endings: tuple[str, ...]) -> QFileDialog:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    folders = (Path(setting("folder", documents)), Path.home())
    start = next((folder for folder in folders if os.path.isdir(folder)), Path())  # noqa: PTH112
    return QFileDialog(parent, title, str(start), f"{kind} ({' '.join('*' + ending for ending in endings)})")


def _chosen(dialog: QFileDialog) -> list[Path]:
    paths = [Path(name) for name in dialog.selectedFiles()] if dialog.exec() == QDialog.DialogCode.Accepted else []
    dialog.deleteLater()
    if paths:
        QSettings().setValue("folder", str(paths[0].parent))
    return paths


def ask_to_open(
    parent: QWidget, title: str, kind: str, endings: tuple[str, ...], *, several: bool = False
) -> list[Path]:
    """Ask for a file, or several, with one of these endings. Empty if the user gives up."""
    dialog = _dialog(parent, title, kind, endings)
    dialog.setNameFilters([*dialog.nameFilters(), _("All files") + " (*)"])
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles if several else QFileDialog.FileMode.ExistingFile)
    return _chosen(dialog)


def ask_to_save(parent: QWidget, title: str, kind: str, endings: tuple[str, ...], name: str) -> Path | None:
    """Ask for a name to save under, which is given one of these endings. None if the user gives up."""
    dialog = _dialog(parent, title, kind, endings)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(endings[0])
    dialog.selectFile(name + endings[0])
    path = next(iter(_chosen(dialog)), None)
    if path and path.suffix.lower() not in endings:  # a name such as "St. Lô" only seems to have an ending
        path = path.with_name(path.name + endings[0])
        if not may_replace(parent, [path]):
            return None
    return path


def may_replace(parent: QWidget, paths: list[Path]) -> bool:
    """Whether any of these files that exist may be replaced, after asking. It is for names that no file dialog saw."""
    names = [path.name for path in paths if os.path.lexists(path)]
    question = ngettext("“{name}” already exists. Replace it?", "“{name}” already exist. Replace them?", len(names))
    return not names or ask_to_confirm(parent, question.format(name="”, “".join(names)), _("Replace"))
