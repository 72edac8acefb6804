"""A map that is only looked at, on which some shapes are lit."""

from __future__ import annotations

from collections.abc import Sequence

import shapely
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QWheelEvent

from jumpline.drawing import paths
from jumpline.drawing.colours import WHITE, with_opacity
from jumpline.drawing.marks import Ink, Mark
from jumpline.model.entities import Shape
from jumpline.model.geometry import Geometry, polygons_in
from jumpline.model.view import View
from jumpline.ui.canvas.navigation import MapView
from jumpline.ui.canvas.pointer import REACH, highlight_marks
from jumpline.ui.canvas.scene import UNDER_PIECES

SHORT = "#d1281b"
_LIT = "#ffd400"  # the selection's blue would not show on water
_LEAST_DRAG = 5  # pixels


class LitMap(MapView):
    """The wheel zooms it, a drag pans it, and a double click shows it whole."""

    clicked = Signal(object, float)  # a point, and the metres within which the pointer reaches

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMinimumSize(200, 150)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.lit: Sequence[Shape] = ()
        self._table = shapely.Polygon()
        self._twin: LitMap | None = None
        self._pressed_at = self._dragged_to = QPointF()

    def keep_in_step(self, twin: LitMap) -> None:
        """Have two maps of one size pan and zoom together."""
        self._twin, twin._twin = twin, self

    @property
    def _both(self) -> list[LitMap]:
        return [self, self._twin] if self._twin and self._twin.isVisible() else [self]

    def show_map(self, view: View) -> None:
        self._table = shapely.box(0, 0, view.board.width, view.board.height)
        self.show_scenario(view)

    def light(self, shapes: Sequence[Shape]) -> None:
        self.lit = shapes
        tint = with_opacity(_LIT, 0.45)
        marks = [mark for area in self._on_the_table(shapes) for mark in highlight_marks(area, tint)]
        self.map_scene.overlay("lit", marks, UNDER_PIECES + 0.5)

    def mark_as_short(self, shapes: Sequence[Shape]) -> None:
        marks: list[Mark] = []
        for path in map(paths.path_of, self._on_the_table(shapes)):
            marks += (Ink(path, line=WHITE, width=-3), Ink(path, line=SHORT, width=-1.6, dashes=(3, 2)))
        self.map_scene.overlay("short", marks, UNDER_PIECES, steady=True)

    def bring_into_sight(self, shape: Shape) -> None:
        """Pan to a shape on the table, but only if none of it shows."""
        corners = self.to_metres(QPointF()), self.to_metres(QPointF(self.viewport().rect().bottomRight()))
        (area,) = self._on_the_table([shape])
        if not area.is_empty and not area.intersects(shapely.LineString(corners).envelope):
            inside = area.point_on_surface()
            by = QPointF(self.viewport().rect().center()) - self.to_screen((inside.x, inside.y))
            for each in self._both:
                each.pan(by)

    def _on_the_table(self, shapes: Sequence[Shape]) -> list[Geometry]:
        return [shapely.MultiPolygon(polygons_in(shape.geometry & self._table)) for shape in shapes]

    def wheelEvent(self, event: QWheelEvent) -> None:
        for each in self._both:
            each.zoom(1.2 ** (event.angleDelta().y() / 120), event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = self._dragged_to = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() and self._is_a_drag(event):
            for each in self._both:
                each.pan(event.position() - self._dragged_to)
            self._dragged_to = event.position()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not self._is_a_drag(event):
            self.clicked.emit(self.to_metres(event.position()), REACH * self.pixel)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)
        for each in self._both:
            each.fit()

    def _is_a_drag(self, event: QMouseEvent) -> bool:
        moved = (event.position() - self._pressed_at).manhattanLength()
        return moved >= _LEAST_DRAG or self._dragged_to != self._pressed_at
