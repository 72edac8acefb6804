"""Choosing what to take from another scenario."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QPlainTextEdit,
    QTreeWidget,
    QTreeWidgetItem,
    QTreeWidgetItemIterator,
    QVBoxLayout,
    QWidget,
)

from jumpline.editing.matching import untouched_sides
from jumpline.editing.other_board import points_of
from jumpline.editing.taking.copying import copy_things
from jumpline.editing.taking.places import places_carry_over
from jumpline.editing.taking.take import Taken
from jumpline.i18n import _, cut_short
from jumpline.model.content import Content
from jumpline.model.entities import Side, Unit
from jumpline.model.formations import branches
from jumpline.model.strength import strength_text, total_text
from jumpline.model.view import View
from jumpline.session.edit_commands import Paste
from jumpline.ui.jobs import run_with_progress
from jumpline.ui.widgets.fields import Choice
from jumpline.ui.widgets.form import Form, Row, tick
from jumpline.ui.widgets.text import plain_label

_KEY = Qt.ItemDataRole.UserRole
_TICKED, _UNTICKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class OfferTree(QTreeWidget):
    """A tree of ticks for a scenario's armies, terrain types and drop methods."""

    def __init__(self, offer: View) -> None:
        super().__init__(columnCount=2)
        self.setHeaderHidden(True)
        self.setUniformRowHeights(True)
        self.setAccessibleName(_("What to take"))
        self._offer = offer
        root = self.invisibleRootItem()
        for side in (*offer.sides, None):
            self._add_army(side)
        for title, kind, things in (
            (_("Terrain types"), "type", offer.terrain_types),
            (_("Drop methods"), "method", offer.drop_methods),
        ):
            if things:
                group = _add_item(root, title)
                for each in things:
                    _add_item(group, each.title, key=f"{kind} {each.id}")
        self.expandToDepth(0)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, self.header().ResizeMode.Stretch)
        self.header().setSectionResizeMode(1, self.header().ResizeMode.ResizeToContents)

    def _add_army(self, side: Side | None) -> None:
        lines = branches(self._offer, side.id if side else None)
        if not (side or lines):
            return
        total = total_text(each.thing for each in lines if isinstance(each.thing, Unit))
        title, key = (side.title, f"thing {side.uid}") if side else (_("No side"), "")
        parents = [_add_item(self.invisibleRootItem(), title, total, key)]
        for thing, depth, units in lines:
            strength = strength_text(thing) if isinstance(thing, Unit) else total_text(units)
            parents[depth + 1 :] = [_add_item(parents[depth], thing.title, strength, f"thing {thing.uid}")]

    def _ticked(self, kind: str) -> Iterator[str]:
        for each in QTreeWidgetItemIterator(self):  # type: ignore[attr-defined]
            its_kind, _space, id = each.value().data(0, _KEY).partition(" ")
            if its_kind == kind and each.value().checkState(0) == _TICKED:
                yield id

    def copy_ticked(self) -> Content:
        uids = set(map(int, self._ticked("thing")))
        return copy_things(self._offer, uids, set(self._ticked("type")), set(self._ticked("method")))


def _add_item(parent: QTreeWidgetItem, title: str, detail: str = "", key: str = "") -> QTreeWidgetItem:
    item = QTreeWidgetItem(parent, [title, detail])
    item.setFlags(item.flags() | Qt.ItemFlag.ItemIsUserCheckable | Qt.ItemFlag.ItemIsAutoTristate)
    item.setCheckState(0, _UNTICKED)
    item.setData(0, _KEY, key)
    item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
    return item


class TakeDialog(QDialog):
    """Shows what the ticked things would do to the scenario, as they are ticked."""

    def __init__(self, parent: QWidget, view: View, offer: View, warnings: list[str]) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Take from another scenario"))
        self._view = view
        self._warnings = warnings
        self._joins: dict[str, str | None] = {}
        self._keeps_places: bool | None = None  # until he says
        self.tree = OfferTree(offer)
        self._questions = Form()
        self.sentence = plain_label(wrap=True, bold=True)
        self.report = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.report.setAccessibleName(_("Report"))
        self.report.setFixedHeight(self.fontMetrics().lineSpacing() * 7 + 12)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self._take = buttons.addButton(_("Take them"), QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        layout.addWidget(plain_label(_("Tick what you want from “{name}”.").format(name=offer.title), wrap=True))
        layout.addWidget(self.tree, 1)
        for widget in (self._questions, self.sentence, self.report, buttons):
            layout.addWidget(widget)
        self._take.setDefault(True)
        # One click on a side ticks every row under it, and is worked out once.
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._show)
        self.tree.itemChanged.connect(lambda: self._soon.start())
        self.resize(660, 640)
        self._show()

    @property
    def command(self) -> Paste:
        """What takes the ticked things, as he has answered."""
        part = self.tree.copy_ticked()
        keeps_places = places_carry_over(self._view, part) if self._keeps_places is None else self._keeps_places
        return Paste(part, joins=dict(self._joins), keeps_places=keeps_places, called=_("Take from another scenario"))

    def _show(self) -> None:
        command = self.command
        part = command.part
        taken = run_with_progress(
            self, _("Working out what would come…"), lambda _progress: command.taken(self._view), cancellable=False
        )
        rows = [] if self._view.view_of else [self._ask_for_side(side, taken) for side in part.sides]
        if any(map(points_of, part.units)):
            rows.append(tick(_("Keep the units’ places on the table"), command.keeps_places, self._keep_places))
        self._questions.show_rows(rows)
        changes = taken.view != self._view
        if taken.added:
            self.sentence.setText(_("This will add {things}.").format(things=taken.added))
        elif changes:
            self.sentence.setText(_("This will fill in sides or formations that you have, and add nothing."))
        elif part.sides or part.divisions or part.terrain_types or part.drop_methods:
            self.sentence.setText(_("This scenario has all that already."))
        else:
            self.sentence.setText(_("Nothing is ticked yet."))
        self.report.setPlainText("\n".join([*taken.notes, *self._warnings]))
        self._take.setEnabled(changes)

    def _ask_for_side(self, side: Side, taken: Taken) -> Row:
        """Ask which side an army joins. An unused Blue or Red is no side to join, but one that it can become."""
        unused = untouched_sides(self._view)
        ours = {each.id: each.title for each in self._view.sides if each not in unused}
        places = {each.id: _("In place of {side}").format(side=each.title) for each in unused}
        becomes = taken.view.find(Side, taken.sides[side.id])
        now = next((each.id for each in self._view.sides if becomes and each.uid == becomes.uid), None)
        options: list[tuple[str | None, str]] = [*ours.items(), *places.items()]
        if now is None or not unused:
            options.append((None, _("A side of its own")))
        label = _("Side for {side}").format(side=cut_short(side.title, 40))
        return Row(label, Choice(tuple(options), 24), now, partial(self._join, side.id))

    def _join(self, id: str, ours: str | None) -> None:
        self._joins[id] = ours
        self._show()

    def _keep_places(self, keeps_places: bool) -> None:
        self._keeps_places = keeps_places
        self._show()
