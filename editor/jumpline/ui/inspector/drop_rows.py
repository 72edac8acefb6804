"""The rows that say how a unit comes down, and with what cargo."""

from dataclasses import replace
from functools import partial
from typing import cast

from PySide6.QtWidgets import QApplication, QDialogButtonBox

from jumpline.editing import edits, forces
from jumpline.formats import schema
from jumpline.i18n import _
from jumpline.model.drop_methods import DropMethod
from jumpline.model.entities import Unit
from jumpline.session.edit_commands import Replace, SetProperty
from jumpline.session.forces_commands import RemoveDropMethod, SetDropMethod
from jumpline.ui.document import Document
from jumpline.ui.widgets.fields import Choice, Typed
from jumpline.ui.widgets.form import Row, button, tick

_NEW = object()


def _edit_method(document: Document, unit: Unit, method: DropMethod) -> None:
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
        if document.apply(SetDropMethod(made, unit)):
            break
    dialog.deleteLater()


def drop_rows(document: Document, unit: Unit, *, enabled: bool = True) -> list[Row]:
    """The rows that choose which way a unit comes down. `unit` is the design's."""
    view = document.view
    own = next((each for each in view.drop_methods if each.id == unit.drop), None)

    def choose(id: object) -> None:
        if id is _NEW:
            like = view.methods[unit.drop or view.board.cells.usual_drop]
            _edit_method(document, unit, replace(like, id="method", name=_("My method")))
        else:
            document.apply(Replace(forces.with_drop(unit, cast(str | None, id)), called=_("Change drop method")))

    methods: list[tuple[object, str]] = [(None, _("The published jump"))]
    methods += [(each.id, each.title) for each in view.methods.values()]
    if view.view_of is None:
        methods.append((_NEW, _("Make a method…")))
    rows = [Row(_("Lands by"), Choice(tuple(methods)), unit.drop, choose, enabled=enabled)]
    if own and view.view_of is None:
        rows.append(button(_("Change this method…"), partial(_edit_method, document, unit, own), enabled=enabled))
    return rows


def cargo_rows(document: Document, unit: Unit, *, enabled: bool = True) -> list[Row]:
    """The rows for a unit's containers, and for making it all cargo."""

    def load(containers: int) -> None:
        document.apply(SetProperty({unit.uid}, "containers", containers))

    def make_cargo(on: bool) -> None:
        document.apply(Replace(replace(unit, cargo=on, containers=0).starting(in_the_air=True)))

    rows = []
    if not unit.cargo:
        tip = _("They go out after the last man, and are recovered or lost.")
        rows.append(Row(_("Containers"), Typed(schema.UNIT.values["containers"]), unit.containers, load, tip, enabled))
    return [*rows, tick(_("It is all cargo, with no men"), unit.cargo, make_cargo, enabled=enabled)]
