"""The rows that say how units come down, and with what cargo."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QApplication, QDialogButtonBox

from jumpline.editing import edits
from jumpline.formats import schema
from jumpline.i18n import _
from jumpline.model.drop_methods import DropMethod
from jumpline.session.forces_commands import RemoveDropMethod, SetDropMethod
from jumpline.ui.document import Document
from jumpline.ui.inspector.shared_rows import UnitRows
from jumpline.ui.widgets.fields import Choice, Typed, shared
from jumpline.ui.widgets.form import Row, button

_NEW = object()


def _edit_method(document: Document, uids: Collection[int], method: DropMethod) -> None:
    from jumpline.ui.inspector.drop_method_dialog import DropMethodDialog

    dialog = DropMethodDialog(QApplication.activeWindow(), document.view, method)

    def delete() -> None:
        if document.apply(RemoveDropMethod(method.id)):
            dialog.reject()

    is_own = method in document.view.drop_methods
    if is_own:
        remove = dialog.buttons.addButton(_("Delete this method"), QDialogButtonBox.ButtonRole.ResetRole)
        remove.clicked.connect(delete)
    while dialog.exec():
        made = dialog.method
        if not is_own:
            made = replace(made, id=edits.free_id(made.name or made.id, document.view.methods))
        if document.apply(SetDropMethod(made, uids)):
            break
    dialog.deleteLater()


def drop_rows(form: UnitRows) -> list[Row]:
    """The rows that choose which way units come down. They are the design's units."""
    document, view, units = form.document, form.view, form.fitting("drop")
    if not units:
        return []
    uids, drop = {unit.uid for unit in units}, shared(unit.drop for unit in units)
    own = next((each for each in view.drop_methods if each.id == drop), None)

    def choose(id: object) -> None:
        if id is _NEW:
            like = view.methods[units[0].drop or view.board.cells.usual_drop]
            _edit_method(document, uids, replace(like, id="method", name=_("My method")))
        else:
            form.set("drop", id, _("Change drop method"))

    methods: list[tuple[object, str]] = [(None, _("The published jump"))]
    methods += [(each.id, each.title) for each in view.methods.values()]
    if view.view_of is None:
        methods.append((_NEW, _("Make a method…")))
    rows = [Row(_("Lands by"), Choice(tuple(methods)), drop, choose, enabled=form.enabled)]
    if own and view.view_of is None:
        rows.append(button(_("Change this method…"), partial(_edit_method, document, uids, own), enabled=form.enabled))
    return rows


def cargo_rows(form: UnitRows) -> list[Row]:
    """The rows for units' containers, and for making them all cargo."""
    tip = _("They go out after the last man, and are recovered or lost.")
    return [
        *form.row(_("Containers"), Typed(schema.UNIT.values["containers"]), "containers", tip),
        *form.tick(_("It is all cargo, with no men"), "cargo"),
    ]
