"""Asks for a table, and starts a scenario with it or fills in the open one."""

from PySide6.QtWidgets import QDialog, QWidget

from jumpline.i18n import _
from jumpline.problems import InputError
from jumpline.progress import Cancelled
from jumpline.session.terrain_commands import FillIn
from jumpline.ui.document import Document
from jumpline.ui.files.file_commands import FileCommands
from jumpline.ui.files.my_terrain import my_collection
from jumpline.ui.files.table_making.dialog import TableDialog
from jumpline.ui.jobs import run_with_progress
from jumpline.ui.widgets.text import finish_typing, show_error


def make_me_a_table(parent: QWidget, files: FileCommands, document: Document, *, fills_in: bool) -> None:
    """Offer tables. If it `fills_in`, they are made round the open map, where the viewer may change all of that."""
    finish_typing()
    try:
        collection = run_with_progress(parent, _("Looking through your terrain…"), lambda _progress: my_collection())
    except InputError as error:
        show_error(parent, _("Your terrain cannot be read, so no table can be made."), error)
        return
    except Cancelled:
        return
    view = document.view
    if fills_in and not document.refusal(FillIn(view)):
        dialog = TableDialog(parent, collection, view, document.selection, document.spared)
    else:
        dialog = TableDialog(parent, collection)
    while dialog.exec() == QDialog.DialogCode.Accepted and (offer := dialog.chosen):
        if dialog.map_to_fill:
            document.apply(FillIn(offer.table.scenario))
            break
        if files.may_let_go():  # or else the dialog comes back, so that the table is not lost
            files.restore(offer.table.scenario)
            break
    dialog.deleteLater()
