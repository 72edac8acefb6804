"""The units that are not on the map yet, to be dragged onto it."""

from itertools import groupby

from PySide6.QtCore import QEvent, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QListWidgetItem, QPushButton, QVBoxLayout, QWidget

from jumpline.drawing.symbols import side_colours
from jumpline.i18n import _, few
from jumpline.model.entities import Side, Unit
from jumpline.model.formations import branches, formations_above
from jumpline.model.strength import stands_text, strength_text
from jumpline.model.view import View
from jumpline.ui.canvas.canvas import Canvas
from jumpline.ui.canvas.drag_list import DragList
from jumpline.ui.canvas.pointer import Pointer
from jumpline.ui.tools.placing_units import PlaceUnits
from jumpline.ui.widgets.text import ask_to_choose, plain_label, tooltip
from jumpline.ui.widgets.unit_fields import SYMBOL_SIZE, symbol_icon


class _FromTray(PlaceUnits):
    """Places the units taken from the tray. Paratroops get jump lines in place of positions."""

    jumping = True

    def deliver(self, start: Pointer, end: Pointer | None, *, jumping: bool) -> None:
        """Place the units. In a scenario with no jump yet, first ask whether paratroops are only troops."""
        names = [unit.title for unit in self.units if unit.jumps]
        if names and not self.document.view.has_wind:
            if len(names) == 1:
                question, down = (
                    _("Does “{unit}” jump during the game?").format(unit=names[0]),
                    _("No, it is already down"),
                )
            else:
                question = _("Do these units jump during the game? {names}").format(names=few(names, 6))
                down = _("No, they are already down")
            answer = ask_to_choose(self.canvas, question, _("Yes, along a line"), down)
            if answer is None:
                return
            jumping = answer == 0
        super().deliver(start, end, jumping=jumping)


class _UnitList(DragList):
    """A list in which several rows can be selected."""

    escaped = Signal()

    def __init__(self) -> None:
        super().__init__(_("Tray"), SYMBOL_SIZE)
        self.setSelectionMode(DragList.SelectionMode.ExtendedSelection)
        self.setWordWrap(True)  # regiments' names are long, and may differ in any part
        self.setSpacing(1)

    def event(self, event: QEvent) -> bool:
        """Select all is the list's own while it has the focus, and not the map's."""
        is_shortcut = event.type() == QEvent.Type.ShortcutOverride
        if is_shortcut and isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.SelectAll):
            event.accept()
            return True
        return super().event(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """A button let go outside the list ends a drag, whose units must stay selected."""
        if self.viewport().rect().contains(event.position().toPoint()):
            super().mouseReleaseEvent(event)
        else:
            self.setState(DragList.State.NoState)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.escaped.emit()
        else:
            super().keyPressEvent(event)


def _list_rows(view: View) -> list[Unit | str]:
    """The viewer's waiting units in the order of battle, with a heading over each formation's if there are several."""
    groups: list[tuple[str, list[Unit]]] = []
    for side in (*view.sides, None):
        things = (each.thing for each in branches(view, side.id if side else None))
        waiting = (each for each in things if isinstance(each, Unit) and each.is_waiting and view.may_edit(each))
        for formation, units in groupby(waiting, lambda unit: unit.division):
            titles = (each.title for each in reversed(formations_above(view, formation)))
            groups.append((" · ".join([side.title if side else _("No side"), *titles]), list(units)))
    if len(groups) == 1:
        return [*groups[0][1]]
    rows: list[Unit | str] = []
    for heading, members in groups:
        rows += [heading, *members]
    return rows


def _keys_of(rows: list[Unit | str]) -> list[int | str]:
    return [row.uid if isinstance(row, Unit) else row for row in rows]


def _heading_item(text: str) -> QListWidgetItem:
    item = QListWidgetItem(text)
    item.setFlags(Qt.ItemFlag.ItemIsEnabled)
    item.setFont(plain_label(bold=True).font())
    return item


class Tray(QWidget):
    count_changed = Signal(int)

    def __init__(self, canvas: Canvas) -> None:
        super().__init__()
        self._canvas = canvas
        self._document = canvas.document
        self._tool = _FromTray(canvas)
        self.units: list[Unit] = []
        self._rows: list[Unit | str] = []
        self._sides: tuple[Side, ...] = ()
        self.list = _UnitList()
        self._hint = plain_label(wrap=True)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(2, 2, 2, 2)
        layout.setSpacing(3)
        layout.addWidget(self._hint)
        layout.addWidget(self.list, 1)
        for text, act in ((_("Open a spreadsheet…"), self._open), (_("Paste a table"), self._paste)):
            button = QPushButton(text)
            button.setMinimumWidth(40)
            button.clicked.connect(act)
            layout.addWidget(button)
        self.list.taken.connect(self._take)
        self.list.itemSelectionChanged.connect(self._take)
        self.list.escaped.connect(lambda: canvas.use(canvas.usual_tool))
        self._document.selection_changed.connect(self._follow_selection)
        self._document.changed.connect(self._refresh)
        self._refresh()

    def sizeHint(self) -> QSize:
        return QSize(190, 300)

    def _open(self) -> None:
        from jumpline.ui.files.importing.order_of_battle import open_order_of_battle

        open_order_of_battle(self, self._document)

    def _paste(self) -> None:
        from jumpline.ui.files.importing.order_of_battle import paste_order_of_battle

        if not paste_order_of_battle(self, self._document, QGuiApplication.clipboard().text()):
            self._document.notice.emit(_("The clipboard holds no table. Copy the cells in your spreadsheet first."))

    def _chosen(self) -> set[int]:
        rows = (self._rows[index.row()] for index in self.list.selectedIndexes())
        return {row.uid for row in rows if isinstance(row, Unit)}

    def _take(self) -> None:
        """Select the chosen units, for the inspector to change, and take them in hand for the map."""
        self._document.select(self._chosen())
        self._canvas.use(self._tool if self._tool.units else self._canvas.usual_tool)

    def _follow_selection(self) -> None:
        selection = self._document.selection
        if self._chosen() != {unit.uid for unit in self.units if unit.uid in selection}:
            with QSignalBlocker(self.list):
                for row, unit in enumerate(self._rows):
                    self.list.item(row).setSelected(isinstance(unit, Unit) and unit.uid in selection)
        if isinstance(self._canvas.tool, PlaceUnits) and not self._tool.units:  # they are placed, or undone away
            self._canvas.use(self._canvas.usual_tool)

    def _refresh(self) -> None:
        view = self._document.view
        count, before = len(self.units), self._rows
        self._rows = _list_rows(view)
        self.units = [row for row in self._rows if isinstance(row, Unit)]
        empty = _("Units with no position wait here. Bring some in from a spreadsheet.")
        self._hint.setText(
            _("Drag units onto the map. Select several to change them together.") if self.units else empty
        )
        if (self._rows, view.sides) != (before, self._sides):
            self._sides = view.sides
            with QSignalBlocker(self.list):
                self._fill(keep_rows=_keys_of(before) == _keys_of(self._rows))
        self._follow_selection()
        if len(self.units) != count:
            self.count_changed.emit(len(self.units))

    def _fill(self, *, keep_rows: bool) -> None:
        view = self._document.view
        scrolled = self.list.verticalScrollBar().value()
        if not keep_rows:
            self.list.clear()
            for each in self._rows:
                self.list.addItem(_heading_item(each) if isinstance(each, str) else QListWidgetItem())
        for row, unit in enumerate(self._rows):
            if isinstance(unit, str):
                continue
            strength = ", ".join(filter(None, (strength_text(unit), stands_text(unit.stands) if unit.stands else "")))
            item = self.list.item(row)
            item.setIcon(symbol_icon(unit.symbol_name, side_colours(view, unit.side)))
            item.setText(f"{unit.title}\n{strength}")
            item.setToolTip(tooltip(f"{unit.title} · {unit.kind_title} · {strength}"))
        self.list.doItemsLayout()
        self.list.verticalScrollBar().setValue(scrolled)
