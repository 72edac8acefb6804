"""A view of the map that pans and zooms."""

from dataclasses import replace

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QNativeGestureEvent, QPainter, QResizeEvent, QTransform, QWheelEvent
from PySide6.QtWidgets import QFrame, QGraphicsView

from jumpline.drawing.colours import mix_colours
from jumpline.drawing.furniture import sheet_rect
from jumpline.drawing.lettering.hex_names import legible_hex_names
from jumpline.model.geometry import Bounds, Point
from jumpline.model.view import View
from jumpline.ui.canvas.backdrop import Backdrop, Layers
from jumpline.ui.canvas.scene import MapScene

_LEAST_ZOOM, _MOST_ZOOM = 0.3, 100  # times the zoom that fits the board
_SETTLE_MS = 120


class MapView(QGraphicsView):
    """The map's picture and how it is moved about. It knows nothing of tools or of the document."""

    moved = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.map_scene = MapScene(self)
        self.setScene(self.map_scene)
        self.layers = Layers()
        self._backdrop = Backdrop()
        self._sheet = QRectF(0, 0, 1, 1)
        self._fitted = True
        self._settling = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settling.timeout.connect(self._settle)
        hint = QPainter.RenderHint
        self.setRenderHints(hint.Antialiasing | hint.TextAntialiasing | hint.SmoothPixmapTransform)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.setTransformationAnchor(QGraphicsView.ViewportAnchor.NoAnchor)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFrameShape(QFrame.Shape.NoFrame)

    def show_scenario(self, scenario: View, *, dragging: bool = False) -> None:
        scenario = replace(scenario, style="line") if self.layers.line_style else scenario
        self._backdrop.show(scenario, self.layers, dragging=dragging)
        self.map_scene.show_scenario(scenario, dragging=dragging)
        if lettering := self.map_scene.lettering:  # it keeps still during a drag, and so the hexes' names do
            self._backdrop.show_hex_names(legible_hex_names(lettering.view, lettering) if self.layers.grid else [])
        if (sheet := sheet_rect(scenario.board)) != self._sheet:
            self._sheet = sheet
            room = 6 * max(sheet.width(), sheet.height())
            self.map_scene.setSceneRect(sheet.adjusted(-room, -room, room, room))
            self.fit()
        self.viewport().update()

    @property
    def pixel(self) -> float:
        """Metres to a screen pixel."""
        return 1 / self.transform().m11()

    def to_metres(self, position: QPointF) -> Point:
        point = self.viewportTransform().inverted()[0].map(position)
        return point.x(), point.y()

    def to_screen(self, at: Point) -> QPointF:
        return self.viewportTransform().map(QPointF(*at))

    @property
    def _sheet_and_numbers(self) -> QRectF:
        numbers = self.map_scene.overlays.get("numbers")
        return self._sheet.united(numbers.boundingRect()) if numbers else self._sheet

    def _fitting_zoom(self) -> float:
        room = self.viewport().size()
        sheet = self._sheet_and_numbers
        return min(max(room.width() - 12, 50) / sheet.width(), max(room.height() - 12, 50) / sheet.height())

    def fit(self) -> None:
        """Show the whole sheet, and keep it fitted to the window until the user pans or zooms."""
        zoom = self._fitting_zoom()
        self.setTransform(QTransform.fromScale(zoom, zoom))
        self.centerOn(self._sheet_and_numbers.center())
        self._has_moved(fitted=True)

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        """Zoom by a factor, keeping a point of the viewport still: by default its centre."""
        about = QPointF(self.viewport().rect().center()) if about is None else about
        anchor = self.to_metres(about)
        fitting = self._fitting_zoom()
        zoom = min(max(factor / self.pixel, fitting * _LEAST_ZOOM), fitting * _MOST_ZOOM)
        if self._is_moving:
            self.map_scene.stretch_names(self.pixel / self.devicePixelRatioF())
        self.setTransform(QTransform.fromScale(zoom, zoom))
        self._scroll(about - self.to_screen(anchor))

    def pan(self, by: QPointF) -> None:
        """Slide the map by some pixels."""
        self.map_scene.stretch_names(None)
        self._scroll(by)

    def _scroll(self, by: QPointF) -> None:
        for bar, pixels in ((self.horizontalScrollBar(), by.x()), (self.verticalScrollBar(), by.y())):
            bar.setValue(bar.value() - round(pixels))
        self._has_moved(fitted=False)

    def reveal(self, bounds: Bounds, *, close_up: bool = False) -> None:
        """Bring a place into sight, moving the map only if it must or if `close_up`."""
        rect = QRectF(QPointF(*bounds[:2]), QPointF(*bounds[2:]))
        if close_up:
            extent = max(rect.width(), rect.height(), 1e-9)
            wanted = min(self._fitting_zoom() * 2.5, 0.8 * self.viewport().height() / extent)
            self.zoom(wanted * self.pixel)
        if close_up or not self.viewport().rect().contains(self.mapFromScene(rect.center())):
            self.centerOn(rect.center())
            self._has_moved(fitted=False)

    @property
    def _is_moving(self) -> bool:
        """Whether the user panned or zoomed a moment ago, and so may be about to again."""
        return self._settling.isActive() and not self._fitted

    def _has_moved(self, *, fitted: bool) -> None:
        self._fitted = fitted
        self._settling.start()
        self.moved.emit()

    def _settle(self) -> None:
        self.map_scene.stretch_names(None)
        self.viewport().update()

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        painter.fillRect(rect, mix_colours(self.palette().window().color().name(), "#6f6f6f", 0.3))
        size = self.viewport().size()
        ratio = self.devicePixelRatioF()
        self._backdrop.paint(painter, self.viewportTransform(), size, ratio, hurried=self._is_moving)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._fitted:
            self.fit()
        else:
            self.moved.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom(1.2 ** (event.angleDelta().y() / 120), event.position())
            return
        by = QPointF(event.angleDelta()) / 2 if event.pixelDelta().isNull() else QPointF(event.pixelDelta())
        if event.modifiers() & Qt.KeyboardModifier.ShiftModifier and not by.x():
            by = QPointF(by.y(), 0)
        self.pan(by)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self.zoom(1 + event.value(), event.position())
            return True
        return super().viewportEvent(event)
