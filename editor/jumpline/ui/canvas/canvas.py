"""The map as it is worked on: it hands the pointer and the keys to the current tool."""

from __future__ import annotations

from collections.abc import Callable

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
)

from jumpline.editing.picking import nearest_outline_point
from jumpline.editing.snapping import Snap
from jumpline.i18n import _
from jumpline.model.geometry import Point
from jumpline.model.view import View
from jumpline.model.viewpoint import Viewpoint
from jumpline.ui.canvas.drag_list import IN_HAND
from jumpline.ui.canvas.navigation import MapView
from jumpline.ui.canvas.notes import Callout, DifficultyKey, Offer, Toast
from jumpline.ui.canvas.pointer import REACH, Gesture, Handler, Pointer, Remark
from jumpline.ui.document import Document

_Button = Qt.MouseButton
_Key = Qt.Key
_Modifier = Qt.KeyboardModifier
_LEAST_PAN = 5  # pixels that tell a drag with the right button from a click


class Canvas(MapView):
    """The map that the tabs share, with the tool in hand and the gesture under way."""

    pointed = Signal(object)  # metres, or None when the pointer leaves
    tool_changed = Signal()
    gesture_changed = Signal()
    tool_refreshed = Signal()
    menu_wanted = Signal(QPoint)
    naming_wanted = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self.tool = self.usual_tool = Handler()
        self.gesture: Gesture | None = None
        self.pointer: Pointer | None = None
        self.shaded_from: Viewpoint | None = None  # where Measure has pinned the dead ground
        self.snaps_to_shapes = True
        self.snap_cells = 0.0  # the snapping step in cells; 0 is off
        self.as_shown: Callable[[View], View] = lambda scenario: scenario  # how the current tab shows the scenario
        self._difficulty_key = DifficultyKey(self)
        self.callout = Callout(self)
        self.toast = Toast(self)
        self.offer = Offer(self)  # until the next change, gesture, tool or Esc
        self._panned_from: QPointF | None = None
        self._pressed_at = QPointF()
        self._space_held = False
        self._is_new = False  # the scenario or the viewer is, and has yet to be drawn
        self.setMouseTracking(True)
        self.setAcceptDrops(True)
        self.setAccessibleName(_("Map"))
        document.replaced.connect(self._start_afresh)
        document.changed.connect(self._show_change)
        document.previewed.connect(self.refresh)
        document.selection_changed.connect(self.refresh_tool)
        document.notice.connect(self.toast.say)
        self.moved.connect(self.refresh_tool)
        self.refresh()

    def _start_afresh(self) -> None:
        """Keep nothing that tells the next viewer where the last one was looking."""
        self._is_new = True
        self.toast.hide()
        self.use(self.usual_tool)
        self._lose_pointer()

    def _show_change(self) -> None:
        self.cancel_gesture()  # it was begun on another version
        self.offer.hide()
        self.refresh()
        if self._is_new:
            self._is_new = False
            self.fit()

    def refresh(self) -> None:
        self.show_scenario(self.as_shown(self.document.shown), dragging=self.gesture is not None)
        self.refresh_tool()

    def refresh_tool(self) -> None:
        """Redraw the marks and the callout of the tool and its gesture."""
        self.map_scene.overlay("tool", [*self.tool.marks(), *(self.gesture.marks() if self.gesture else ())])
        near = self.to_screen(self.pointer.at) if self.pointer else QPointF()
        self.callout.say(self._remark(), near)
        self.tool_refreshed.emit()

    def _remark(self) -> Remark | None:
        if self.gesture:
            return self.gesture.callout()
        return self.tool.callout(self.pointer) if self.pointer else None

    def toggle_layer(self, name: str) -> None:
        """Show or hide one of the `Layers`."""
        self.layers = self.layers._replace(**{name: not getattr(self.layers, name)})
        self._difficulty_key.setVisible(self.layers.difficulty)
        self.tool_changed.emit()
        self.refresh()

    def use(self, tool: Handler) -> None:
        """Take up a tool, dropping any gesture under way."""
        self.cancel_gesture()
        self.offer.hide()
        self.tool = tool
        tool.activate()
        self.viewport().setCursor(tool.cursor)
        self.tool_changed.emit()
        self.refresh_tool()

    def cancel_gesture(self) -> bool:
        """Drop the gesture under way, and return whether there was one."""
        if self.gesture is None:
            return False
        self._set_gesture(None)
        self.document.preview(None)
        self.refresh_tool()
        return True

    def _finish_gesture_if_done(self) -> None:
        gesture = self.gesture
        if gesture and gesture.done:
            self._set_gesture(None)
            gesture.finish()
            self.document.preview(None)
        self.refresh_tool()

    def _confirm(self, gesture: Gesture) -> None:
        gesture.confirm()
        self._finish_gesture_if_done()

    def _set_gesture(self, gesture: Gesture | None) -> None:
        self.gesture = gesture
        self.offer.hide()
        self.gesture_changed.emit()

    def _point(self, event: QMouseEvent) -> Pointer:
        return self.point_at(event.position(), event.modifiers())

    def point_at(self, position: QPointF, modifiers: Qt.KeyboardModifier) -> Pointer:
        """Move `pointer` to a place in the viewport, and return it. Alt turns all snapping off."""
        document = self.document
        at = self.to_metres(position)
        free = bool(modifiers & _Modifier.AltModifier)
        snaps_to_grid = self.snap_cells and not free
        self.pointer = Pointer(
            at,
            self.pixel,
            snap=Snap.to(document.view.board, self.snap_cells, self.pixel) if snaps_to_grid else Snap.free(self.pixel),
            shift=bool(modifiers & _Modifier.ShiftModifier),
            ctrl=bool(modifiers & _Modifier.ControlModifier),
            attracted=None if free else self._attraction(at),
        )
        self.pointed.emit(at)
        return self.pointer

    def _attraction(self, at: Point) -> Point | None:
        """The vertex or the place on an edge that the pointer would snap to."""
        selecting = self.tool is self.usual_tool
        if not self.snaps_to_shapes or (selecting and self.gesture is None):
            return None
        document = self.document
        moving = document.selection if selecting else ()
        return nearest_outline_point(document.unhidden(document.view), at, REACH * self.pixel, moving)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = event.position()
        if event.button() != _Button.LeftButton or self._space_held:
            self._panned_from = event.position()
        elif self.gesture:
            self.gesture.press(self._point(event))
        else:
            self._set_gesture(self.tool.press(self._point(event)))
        self._finish_gesture_if_done()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._panned_from is not None:
            by = event.position().toPoint() - self._panned_from.toPoint()
            self._panned_from = event.position()
            self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
            self.pan(QPointF(by))
            return
        pointer = self._point(event)
        if self.gesture:
            self.gesture.move(pointer)
        elif not self._space_held:
            self.viewport().setCursor(self.tool.cursor_at(pointer))
        self.refresh_tool()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._panned_from is not None:
            self._panned_from = None
            self.viewport().setCursor(self.tool.cursor)
            is_click = (event.position() - self._pressed_at).manhattanLength() < _LEAST_PAN
            if event.button() == _Button.RightButton and is_click:
                self._right_click(event)
        elif self.gesture and event.button() == _Button.LeftButton:
            self.gesture.release(self._point(event))
            self._finish_gesture_if_done()

    def _right_click(self, event: QMouseEvent) -> None:
        if self.gesture:
            self._confirm(self.gesture)
        elif self.tool.offers_menu(self._point(event)):
            self.menu_wanted.emit(event.globalPosition().toPoint())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() != _Button.LeftButton or self._space_held:
            self.mousePressEvent(event)
        elif self.gesture:
            self._confirm(self.gesture)
        elif not self.tool.double_click(self._point(event)):
            self.mousePressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        # The right button also pans, so its click is judged on release.
        if event.reason() == QContextMenuEvent.Reason.Keyboard:
            self.menu_wanted.emit(event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key == _Key.Key_Escape:
            self.escape()
        elif key == _Key.Key_Space:
            self._space_held = True
            self.viewport().setCursor(Qt.CursorShape.OpenHandCursor)
        elif self.gesture and key in (_Key.Key_Return, _Key.Key_Enter):
            self._confirm(self.gesture)
        elif self.gesture or not self.tool.key(key, bool(event.modifiers() & _Modifier.ShiftModifier)):
            event.ignore()

    def escape(self) -> None:
        """Step back: drop the gesture or its result, or else put the tool down, or else clear the selection."""
        self.setFocus()
        if self.cancel_gesture() or self.tool.wipe():
            return
        if self.tool is self.usual_tool:
            self.document.select(())
        else:
            self.use(self.usual_tool)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() == _Key.Key_Space and not event.isAutoRepeat():
            self._space_held = False
            self.viewport().setCursor(self.tool.cursor)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasFormat(IN_HAND))  # a file is left to the window

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        self.point_at(event.position(), event.modifiers())
        self.refresh_tool()
        event.accept()

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._lose_pointer()

    def dropEvent(self, event: QDropEvent) -> None:
        pointer = self.point_at(event.position(), event.modifiers())
        tool = self.tool
        event.accept()
        QTimer.singleShot(0, self, lambda: tool.drop(pointer))  # it may ask a question, which a drag cannot wait for

    def _lose_pointer(self) -> None:
        self.pointer = None
        self.pointed.emit(None)
        self.refresh_tool()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._space_held = False
        super().focusOutEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave and self.pointer:
            self._lose_pointer()
        return super().viewportEvent(event)
