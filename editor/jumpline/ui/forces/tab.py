"""The Forces tab."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QCursor, QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QInputDialog, QMenu, QVBoxLayout, QWidget

from jumpline.editing import edits, forces
from jumpline.editing.order_of_battle import usual_side
from jumpline.editing.taking.places import places_carry_over
from jumpline.formats.reading import read_scenario
from jumpline.i18n import N_, _
from jumpline.model.entities import Division, Side, Unit
from jumpline.problems import InputError
from jumpline.session.edit_commands import Add, Paste, Remove, SetSetting
from jumpline.session.forces_commands import RenameColumn
from jumpline.ui.canvas.canvas import Canvas
from jumpline.ui.canvas.tab import Tab
from jumpline.ui.files.importing.order_of_battle import export_forces, open_order_of_battle, paste_order_of_battle
from jumpline.ui.files.importing.other_scenario import take_from_scenario
from jumpline.ui.forces.tree import ForcesTree
from jumpline.ui.inspector.panel import Inspector
from jumpline.ui.widgets.form import heading, note
from jumpline.ui.widgets.icons import with_icon
from jumpline.ui.widgets.text import plain_label, tooltip


class ForcesTab(Tab):
    title = N_("Forces")
    copies_forces = True

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self.tree, self.said = ForcesTree(self.document), plain_label(wrap=True)
        help = _("Double-click a cell to change it. Drag units and formations onto a formation or a side to move them.")
        several = _("Select several rows with Ctrl or Shift to change them together, here or in any of their cells.")
        pasting = _("Edit › Paste brings in cells from a spreadsheet, or forces that you copied in any scenario.")
        self.right = Inspector(canvas, [heading(_("Forces"), 1.15), note(help), note(several), note(pasting)])
        self._empty_columns = {(self.document.path, self.document.viewer): self.tree.empty_columns}
        self.centre = QWidget()
        layout = QVBoxLayout(self.centre)
        layout.setContentsMargins(4, 0, 0, 0)
        layout.addWidget(self.tree)
        layout.addWidget(self.said)
        self.actions = [
            self._action(_("Add a unit"), "users", self.add_unit),
            self._action(_("Add a formation"), "network", self.add_division, _("It goes inside the chosen one.")),
            self._action(_("Add a column"), "columns-3", self._add_column, _("Such as Weapons, Quality or Points.")),
            self._action(_("Delete"), "trash-2", self._delete),
            self._action(
                _("Open a spreadsheet…"), "folder-open", lambda: open_order_of_battle(self.tree, self.document)
            ),
            self._action(_("Take from a scenario…"), "file-plus", lambda: take_from_scenario(self.tree, self.document)),
            self._action(_("Save as a spreadsheet…"), "file-down", lambda: export_forces(self.tree, self.document)),
        ]
        QShortcut(QKeySequence.StandardKey.Delete, self.tree, self._delete, context=Qt.ShortcutContext.WidgetShortcut)
        self.tree.header().setSectionsClickable(True)
        self.tree.header().sectionClicked.connect(self._offer_column_menu)
        self.document.replaced.connect(self._forget)
        self.document.changed.connect(self._refresh)
        self.document.selection_changed.connect(self.tree.follow_selection)
        self.document.notice.connect(self.said.setText)

    def _action(self, text: str, icon: str, act: Callable[[], object], tip: str = "") -> QAction:
        action = with_icon(QAction(text, self), icon)
        action.setToolTip(tooltip(tip or text))
        action.triggered.connect(lambda: act())
        return action

    def set_active(self, active: bool) -> None:
        super().set_active(active)
        if active:
            things = self.document.selected
            self.document.select(each.uid for each in things if isinstance(each, Side | Division | Unit))
            self._refresh()
            self.tree.setFocus()

    def _forget(self) -> None:
        self.tree.empty_columns = self._empty_columns.setdefault((self.document.path, self.document.viewer), [])
        self.tree.refresh()  # even out of sight, it must not keep the last viewer's secrets

    def _refresh(self) -> None:
        self.said.setText("")
        if self.active:
            self.tree.refresh()

    def _place(self) -> tuple[str | None, str | None]:
        item, view = next(iter(self.tree.selectedItems()), None), self.document.view
        side, under = self.tree.place_at(item, inside=True) if item else (usual_side(view), None)
        return (side, under) if view.acts_for(side) else (view.view_of, None)

    def _add(self, thing: Unit | Division | Side, label: str) -> None:
        if self.document.add(Add([thing], called=label)) and (item := self.tree.items.get(thing.uid)):
            self.tree.setFocus()
            self.tree.scrollToItem(item)
            self.tree.editItem(item, 0)

    def add_side(self) -> None:
        self._add(Side.new(**edits.new_id_and_name(self.document.view, Side, _("Side {n}"))), _("Add a side"))

    def add_unit(self) -> None:
        """Like the chosen unit, if there is one."""
        (side, under), like = self._place(), self.document.single
        keys = forces.new_unit(self.document.view.board, like if isinstance(like, Unit) else None)
        named = edits.new_id_and_name(self.document.view, Unit, _("Unit {n}"))
        self._add(Unit(**named, side=side, division=under, **keys), _("Add a unit"))

    def add_division(self) -> None:
        (side, under), view = self._place(), self.document.view
        level = next((each.level for each in view.divisions if (each.side, each.parent) == (side, under)), "")
        named = edits.new_id_and_name(view, Division, _("Formation {n}"))
        self._add(Division(**named, side=side, parent=under, level=level), _("Add a formation"))

    def _ask_heading(self, text: str = "") -> str:
        typed, given = QInputDialog.getText(self.tree, "Jumpline", _("Heading of the column:"), text=text)
        return " ".join(typed.split())[:100] if given else ""

    def _add_column(self) -> None:
        if title := self._ask_heading():
            self.tree.empty_columns.append(title)
            self._refresh()
            self.tree.horizontalScrollBar().setValue(self.tree.horizontalScrollBar().maximum())

    def _delete(self) -> None:
        things = self.document.view.among(self.document.editable)
        self.document.apply(Remove({each.uid for each in things if not isinstance(each, Side)}))

    def paste(self) -> None:
        """Paste a spreadsheet's cells, or forces from a scenario. One army joins the side whose row is chosen."""
        text, view, chosen = QGuiApplication.clipboard().text(), self.document.view, self.document.single
        try:
            part = read_scenario(text).scenario
        except InputError:
            if not paste_order_of_battle(self.tree, self.document, text):
                self.document.notice.emit(_("Copy some units, or the cells in your spreadsheet, first."))
            return
        joins = {part.sides[0].id: chosen.id} if isinstance(chosen, Side) and len(part.sides) == 1 else {}
        self.document.add(Paste(part, joins=joins, keeps_places=places_carry_over(view, part)))

    def _offer_column_menu(self, index: int) -> None:
        title, public = self.tree.columns[index].title, self.document.view.public_details
        if self.tree.columns[index].detail:
            menu = QMenu(self.tree)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            others = tuple(each for each in public if each != title)
            command = SetSetting(
                "public_details", others if title in public else (*others, title), called=_("Change column")
            )
            shown = menu.addAction(_("Every side may see it"), lambda: self.document.apply(command))
            shown.setCheckable(True)
            shown.setChecked(title in public)
            menu.addAction(_("Rename…"), lambda: self._rename(title, self._ask_heading(title) or title))
            menu.addAction(_("Delete this column"), partial(self._rename, title, None))
            menu.popup(QCursor.pos())

    def _rename(self, old: str, new: str | None) -> None:
        command, empty = RenameColumn(old, new), self.tree.empty_columns
        if not self.document.refusal(command):
            empty[:] = filter(None, (new if each == old else each for each in empty))
            self._refresh()
        self.document.apply(command)
