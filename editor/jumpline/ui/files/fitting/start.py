"""Asking whether the open scenario can be built."""

from PySide6.QtWidgets import QWidget

from jumpline.i18n import _
from jumpline.problems import InputError
from jumpline.ui.document import Document
from jumpline.ui.files.file_commands import FileCommands
from jumpline.ui.files.fitting.dialog import FitDialog
from jumpline.ui.files.my_terrain import my_collection
from jumpline.ui.widgets.text import show_error


def can_i_build_this(window: QWidget, document: Document, files: FileCommands) -> None:
    try:
        collection = my_collection()
    except InputError as error:
        show_error(window, _("Your terrain cannot be read."), error)
        return
    dialog = FitDialog(window, document, files, collection)
    dialog.exec()
    dialog.deleteLater()
