"""The units that are not on the map yet, to be dragged onto it."""

from dataclasses import replace

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QGuiApplication, QIcon
from PySide6.QtWidgets import QListWidgetItem, QPushButton, QVBoxLayout, QWidget

from jumpline.drawing.marks import Group
from jumpline.drawing.symbols import side_colours, unit_symbol
from jumpline.editing import forces
from jumpline.i18n import _
from jumpline.model.entities import Entity, JumpLine, Side, Unit
from jumpline.ui.canvas.canvas import Canvas
from jumpline.ui.canvas.drag_list import DragList
from jumpline.ui.canvas.pointer import Pointer
from jumpline.ui.tools.placing import PlaceUnit
from jumpline.ui.widgets.icons import marks_icon
from jumpline.ui.widgets.text import ask_to_choose, plain_label, tooltip


class _FromTray(PlaceUnit):
    """Places the unit taken from the tray. Paratroops get a jump line in place of a position."""

    @property
    def hint(self) -> str:
        if self.unit.jumps:
            return _("Drag from where the jump starts, in the direction that the aircraft flies.")
        return super().hint

    def drop(self, pointer: Pointer) -> None:
        self.deliver(self.thing(pointer, None), again=False)

    def deliver(self, thing: Entity, *, again: bool) -> None:
        """Place the unit. In a scenario with no jump yet, first ask whether paratroops are only troops."""
        view = self.document.view
        if isinstance(thing, Unit) and thing.jump and not view.has_wind:
            question = _("Does “{unit}” jump during the game?").format(unit=thing.title)
            answer = ask_to_choose(self.canvas, question, _("Yes, along a line"), _("No, it is already down"))
            if answer is None:
                return
            if answer == 1:
                thing = forces.place_unit(view.board, self.unit, thing.jump.start)
        super().deliver(thing, again=again)

    def thing(self, start: Pointer, end: Pointer | None) -> Entity:
        at = start.snap.piece(start.at)
        if self.unit.jumps:
            heading = end.heading_from(at) if end else 90
            return replace(self.unit, jump=JumpLine(start=at, heading=heading))
        unit = forces.place_unit(self.document.view.board, self.unit, at)
        return replace(unit, facing=end.heading_from(at)) if end and unit.at else unit


class Tray(QWidget):
    count_changed = Signal(int)

    def __init__(self, canvas: Canvas) -> None:
        super().__init__()
        self._canvas = canvas
        self._document = canvas.document
        self._tool = _FromTray(canvas)
        self.units: list[Unit] = []
        self._sides: tuple[Side, ...] = ()
        self.list = DragList(_("Tray"), QSize(26, 20))
        self._hint = plain_label(wrap=True)
        self.list.setWordWrap(True)  # regiments' names are long, and may differ in any part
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
        canvas.tool_changed.connect(self._follow_tool)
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

    def _take(self, row: int) -> None:
        self._tool.unit = self.units[row]
        self._canvas.use(self._tool)
        self.list.setCurrentRow(row)
        self._canvas.setFocus()  # so that Escape puts it back

    def _follow_tool(self) -> None:
        if self._canvas.tool is not self._tool:
            self.list.clearSelection()

    def _refresh(self) -> None:
        view = self._document.view
        before = self.units
        self.units = [unit for unit in view.units if not unit.positions and not unit.jump and view.may_edit(unit)]
        self._follow_unit_in_hand()
        empty = _("Units with no position wait here. Bring some in from a spreadsheet.")
        self._hint.setText(_("Drag a unit onto the map.") if self.units else empty)
        if (self.units, view.sides) != (before, self._sides):
            self._sides = view.sides
            self._fill()
        if len(self.units) != len(before):
            self.count_changed.emit(len(self.units))

    def _follow_unit_in_hand(self) -> None:
        """Keep the tool's unit up to date, since it may have been edited, or undone away."""
        if self._canvas.tool is not self._tool:
            return
        if unit := next((each for each in self.units if each.uid == self._tool.unit.uid), None):
            self._tool.unit = unit
        else:
            self._canvas.use(self._canvas.usual_tool)

    def _fill(self) -> None:
        view = self._document.view
        scrolled = self.list.verticalScrollBar().value()
        icons: dict[tuple[str, str | None], QIcon] = {}
        self.list.clear()
        for unit in self.units:
            key = (unit.kind, unit.side)
            if key not in icons:
                symbol = unit_symbol(unit.kind, side_colours(view, unit.side), 20, 13)
                icons[key] = marks_icon([Group(symbol, (13, 10))], 26, 20)
            item = QListWidgetItem(icons[key], unit.title)
            item.setToolTip(tooltip(f"{unit.title} · {unit.kind_title} · {unit.strength}"))
            self.list.addItem(item)
        self.list.doItemsLayout()
        self.list.verticalScrollBar().setValue(scrolled)
