"""The units that are not on the map yet, to be dragged onto it."""

from dataclasses import replace

from PySide6.QtCore import QEvent, QPointF, QSize, Qt, Signal
from PySide6.QtGui import QGuiApplication, QIcon, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QListWidget, QListWidgetItem, QPushButton, QVBoxLayout, QWidget

from jumpline.drawing.marks import Group
from jumpline.drawing.symbols import side_colours, unit_symbol
from jumpline.editing import forces
from jumpline.editing.side_edits import may_edit
from jumpline.i18n import _
from jumpline.model.entities import Entity, JumpLine, Side, Unit
from jumpline.ui.canvas.canvas import Canvas
from jumpline.ui.canvas.tool import Pointer
from jumpline.ui.map.order_of_battle import open_order_of_battle, paste_order_of_battle
from jumpline.ui.map.tools.placing import PlaceUnit
from jumpline.ui.widgets.icons import marks_icon
from jumpline.ui.widgets.text import plain_label, tooltip

_Button = Qt.MouseButton


class _FromTray(PlaceUnit):
    """Paratroops get a jump line in place of a position."""

    @property
    def hint(self) -> str:
        if self.unit.jumps:
            return _("Drag from where the jump starts, in the direction that the aircraft flies.")
        return super().hint

    def thing(self, start: Pointer, end: Pointer | None) -> Entity:
        at = start.snap.piece(start.at)
        if self.unit.jumps:
            heading = end.heading_from(at) if end else 90
            return replace(self.unit, jump=JumpLine(start=at, heading=heading, turn=self.unit.arrives))
        unit = forces.placed(self.document.view.board, self.unit, at)
        return replace(unit, facing=end.heading_from(at)) if end and unit.at else unit


class _List(QListWidget):
    """The list keeps the mouse through a drag, so it tells the map where the pointer is."""

    taken = Signal(int)
    dropped = Signal()

    def __init__(self, canvas: Canvas) -> None:
        super().__init__()
        self._canvas, self._holding = canvas, False
        self.setAccessibleName(_("Tray"))
        self.setIconSize(QSize(26, 20))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setWordWrap(True)  # regiments' names are long, and may differ in any part

    def mousePressEvent(self, event: QMouseEvent) -> None:
        row = self.indexAt(event.position().toPoint()).row()
        self._holding = event.button() == _Button.LeftButton and row >= 0
        if self._holding:
            self.taken.emit(row)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._holding:
            self._point_at_map(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._holding and self._point_at_map(event):
            self.dropped.emit()
        self._holding = False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentRow() >= 0:
            self.taken.emit(self.currentRow())
        else:
            super().keyPressEvent(event)

    def _point_at_map(self, event: QMouseEvent) -> bool:
        """Whether the pointer is over the map, which then snaps and previews as for any other pointer."""
        viewport, on_screen = self._canvas.viewport(), self.viewport().mapToGlobal(event.position())
        at = QPointF(viewport.mapFromGlobal(on_screen))
        over = viewport.rect().contains(at.toPoint())
        move = QMouseEvent(QEvent.Type.MouseMove, at, on_screen, _Button.NoButton, _Button.NoButton, event.modifiers())
        QApplication.sendEvent(viewport, move if over else QEvent(QEvent.Type.Leave))
        return over


class Tray(QWidget):
    count_changed = Signal(int)

    def __init__(self, canvas: Canvas) -> None:
        super().__init__()
        self._canvas, self._document, self._tool = canvas, canvas.document, _FromTray(canvas)
        self.units: list[Unit] = []
        self._sides: tuple[Side, ...] = ()
        self.list, self._hint = _List(canvas), plain_label(wrap=True)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(2, 2, 2, 2)
        layout.setSpacing(3)
        layout.addWidget(self._hint)
        layout.addWidget(self.list, 1)
        for text, act in ((_("Open a CSV…"), self._open), (_("Paste a table"), self._paste)):
            button = QPushButton(text)
            button.setMinimumWidth(40)
            button.clicked.connect(act)
            layout.addWidget(button)
        self.list.taken.connect(self._take)
        self.list.dropped.connect(self._drop)
        canvas.tool_changed.connect(self._follow_tool)
        self._document.changed.connect(self._refresh)
        self._refresh()

    def sizeHint(self) -> QSize:
        return QSize(190, 300)

    def _open(self) -> None:
        open_order_of_battle(self, self._document)

    def _paste(self) -> None:
        if not paste_order_of_battle(self, self._document, QGuiApplication.clipboard().text()):
            self._document.notice.emit(_("The clipboard holds no table. Copy the cells in your spreadsheet first."))

    def _take(self, row: int) -> None:
        self._tool.unit = self.units[row]
        self._canvas.use(self._tool)
        self.list.setCurrentRow(row)
        self._canvas.setFocus()  # so that Escape puts it back

    def _drop(self) -> None:
        if self._canvas.tool is self._tool and self._canvas.pointer:
            self._tool.deliver(self._tool.thing(self._canvas.pointer, None), again=False)

    def _follow_tool(self) -> None:
        if self._canvas.tool is not self._tool:
            self.list.clearSelection()

    def _refresh(self) -> None:
        view, before = self._document.view, self.units
        self.units = [unit for unit in view.units if not unit.positions and not unit.jump and may_edit(view, unit)]
        if self._canvas.tool is self._tool:  # the unit in hand may have been edited, or undone away
            if unit := next((each for each in self.units if each.uid == self._tool.unit.uid), None):
                self._tool.unit = unit
            else:
                self._canvas.use(self._canvas.usual_tool)
        empty = _("Units with no position wait here. Bring some in from a spreadsheet.")
        self._hint.setText(_("Drag a unit onto the map.") if self.units else empty)
        if (self.units, view.sides) != (before, self._sides):
            self._sides = view.sides
            self._fill()
        if len(self.units) != len(before):
            self.count_changed.emit(len(self.units))

    def _fill(self) -> None:
        view, scrolled = self._document.view, self.list.verticalScrollBar().value()
        icons: dict[tuple[str, str | None], QIcon] = {}
        self.list.clear()
        for unit in self.units:
            if (key := (unit.kind, unit.side)) not in icons:
                symbol = unit_symbol(unit.kind, side_colours(view, unit.side), 20, 13)
                icons[key] = marks_icon([Group(symbol, (13, 10))], 26, 20)
            item = QListWidgetItem(icons[key], unit.title)
            item.setToolTip(tooltip(f"{unit.title} · {unit.kind_title} · {unit.men}"))
            self.list.addItem(item)
        self.list.doItemsLayout()
        self.list.verticalScrollBar().setValue(scrolled)
