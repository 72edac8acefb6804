"""Map data, north up, with the table's window to drag and turn on it."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QImage,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
    QPixmap,
    QPolygonF,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QWidget

from jumpline.drawing import paths
from jumpline.drawing.style import COLOUR
from jumpline.formats.map_to_table.feature_terrain import features_in_metres, stacking_order
from jumpline.formats.map_to_table.hills import shading
from jumpline.formats.map_to_table.tags import TagTable
from jumpline.formats.maps.map_data import MapData
from jumpline.formats.maps.projection import Window
from jumpline.i18n import _
from jumpline.model.geometry import bearing
from jumpline.progress import Progress

_ACCENT = QColor("#c2281a")
_STALK = 26  # pixels from the table to its handle
_GRIP = 12  # pixels within which a handle is taken


class Stroke(NamedTuple):
    """One thing to paint in the preview."""

    path: QPainterPath
    fill: str | None
    line: str
    width: float
    picture: QImage | None = None  # that fills the path's box


def _relief(data: MapData, plane: Window) -> Stroke:
    light = np.nan_to_num(shading(data.heights, plane, 900), nan=0.0)
    grey = np.where(light > 0, 110 + 145 * light, 255).astype(np.uint8)
    box = QPainterPath()
    box.addRect(0, 0, plane.width, plane.height)
    picture = QImage(grey.tobytes(), grey.shape[1], len(grey), grey.shape[1], QImage.Format.Format_Grayscale8)
    return Stroke(box, None, "#808080", 0, picture.copy())


def sketch(data: MapData, plane: Window, tags: TagTable, progress: Progress) -> list[Stroke]:
    """The map data in flat colours, with faint outlines for what is skipped."""
    if not data.features:
        return [_relief(data, plane)] if data.heights else []
    stack = []
    for count, (_feature, meant, parts) in enumerate(features_in_metres(data, plane, tags)):
        progress(min(count / len(data.features), 1))
        look = COLOUR.looks.get(meant.terrain, COLOUR.looks["scrub"])
        for part in parts:
            filled = part.area and not meant.refusal and look.opacity == 1
            line = "#c4c0b0" if meant.refusal else look.edge
            width = 0 if part.area else meant.width or 0
            stroke = Stroke(paths.path_of(part), look.fill if filled else None, line, width)
            stack.append(((stacking_order(meant.terrain), -part.area), stroke))
    return [stroke for _order, stroke in sorted(stack, key=lambda each: each[0])]


class MapPreview(QWidget):
    moved = Signal(object)  # with the new window

    def __init__(self, plane: Window, table: Window) -> None:
        super().__init__()
        self._plane, self._table = plane, table
        self._strokes: list[Stroke] | None = None
        self._focus = plane.metres((table.longitude, table.latitude))[0].tolist()
        self._reach = 1.45 * max(table.width, table.height)
        self._view: QTransform | None = None  # set once the user zooms or pans
        self._result: QImage | None = None
        self._picture: QPixmap | None = None
        self._picture_key: object = None  # the view, size and pixel ratio that it was drawn for
        self._drag: tuple[str, QPointF] | None = None
        self.setMinimumSize(360, 300)
        self.setMouseTracking(True)
        self.setAccessibleName(_("Map"))

    def show_strokes(self, strokes: list[Stroke]) -> None:
        self._strokes = strokes
        self._picture = None
        self.update()

    def show_table(self, table: Window) -> None:
        self._table = table
        self._result = None
        self.update()

    def look_at_table(self) -> None:
        self._focus = self._plane.metres((self._table.longitude, self._table.latitude))[0].tolist()
        self._view = None
        self.update()

    def show_result(self, picture: QImage) -> None:
        """Show the table as it would be imported."""
        self._result = picture
        self.update()

    @property
    def view(self) -> QTransform:
        """From metres on the plane to pixels."""
        if self._view is not None:
            return self._view
        plane, table = self._plane, self._table
        x, y = plane.width / 2, plane.height / 2
        width, height = plane.width, plane.height
        if max(width, height) > self._reach:  # all of the data would make the table a speck
            x, y = self._focus
            width, height = self._reach, self._reach * 2 / 3
        # The table may start away from the middle of the data, and must be wholly in sight.
        width = max(width, 2 * abs(self._focus[0] - x) + table.width)
        height = max(height, 2 * abs(self._focus[1] - y) + table.height)
        zoom = min((self.width() - 90) / width, (self.height() - 90) / height)
        return QTransform(zoom, 0, 0, zoom, self.width() / 2 - x * zoom, self.height() / 2 - y * zoom)

    def on_screen(self, across: float, down: float) -> QPointF:
        """A point of the table, given as shares of its width and depth."""
        table = self._table
        x, y = self._plane.metres(table.degrees((across * table.width, down * table.height)))[0].tolist()
        return self.view.map(QPointF(x, y))

    @property
    def handle(self) -> QPointF:
        """The place on the screen by which the table is turned."""
        stalk = QLineF(self.on_screen(0.5, 0.5), self.on_screen(0.5, 0))
        stalk.setLength(stalk.length() + _STALK)
        return stalk.p2()

    @property
    def _outline(self) -> QPolygonF:
        return QPolygonF([self.on_screen(*corner) for corner in ((0, 0), (1, 0), (1, 1), (0, 1), (0, 0))])

    def _grip_at(self, at: QPointF) -> str:
        if QLineF(at, self.handle).length() <= _GRIP:
            return "turn"
        near = QLineF(at, self.on_screen(0.5, 0.5)).length() <= _GRIP
        return "move" if near or self._outline.containsPoint(at, Qt.FillRule.OddEvenFill) else "pan"

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = event.position()
        grip = self._grip_at(at) if event.button() == Qt.MouseButton.LeftButton else "pan"
        self._drag = grip, at - (self.on_screen(0.5, 0.5) if grip == "move" else self.view.map(QPointF()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = event.position()
        shapes = Qt.CursorShape
        if self._drag is None:
            cursors = {"turn": shapes.PointingHandCursor, "move": shapes.SizeAllCursor, "pan": shapes.OpenHandCursor}
            self.setCursor(cursors[self._grip_at(at)])
            return
        grip, offset = self._drag
        if grip == "move":
            self._centre_on(at - offset)
        elif grip == "turn":
            centre = self.on_screen(0.5, 0.5)
            step = 15 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
            turn = round(bearing((centre.x(), centre.y()), (at.x(), at.y())) / step) * step % 360
            self.moved.emit(replace(self._table, bearing=float(turn)))
        else:
            zoom, corner = self.view.m11(), at - offset
            self._view = QTransform(zoom, 0, 0, zoom, corner.x(), corner.y())
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._drag = None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._centre_on(event.position())

    def _centre_on(self, at: QPointF) -> None:
        point = self.view.inverted()[0].map(at)
        longitude, latitude = self._plane.degrees((point.x(), point.y()))[0].round(7).tolist()
        self.moved.emit(replace(self._table, longitude=longitude, latitude=latitude))

    def wheelEvent(self, event: QWheelEvent) -> None:
        factor, at = math.exp(event.angleDelta().y() / 600), event.position()
        if 1e-4 < self.view.m11() * factor < 100:
            self._view = self.view * QTransform(factor, 0, 0, factor, at.x() * (1 - factor), at.y() * (1 - factor))
            self.update()

    def _backdrop(self) -> QPixmap:
        view, ratio = self.view, self.devicePixelRatioF()
        key = (view, self.size(), ratio)
        if self._picture is None or self._picture_key != key:
            picture = QPixmap(self.size() * ratio)
            picture.setDevicePixelRatio(ratio)
            picture.fill(QColor(COLOUR.looks["open"].fill))
            with QPainter(picture) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setTransform(view)
                for path, fill, line, width, relief in self._strokes or ():
                    if relief:
                        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                        painter.drawImage(path.boundingRect(), relief)
                    painter.setPen(QPen(QColor(line), width if width * view.m11() > 1.5 else 0))
                    painter.setBrush(QColor(fill) if fill else Qt.BrushStyle.NoBrush)
                    painter.drawPath(path)
            self._picture = picture
            self._picture_key = key
        return self._picture

    def paintEvent(self, event: QPaintEvent) -> None:
        backdrop = self._backdrop()
        outline = self._outline
        veil = QPainterPath()
        veil.addRect(self.rect())
        veil.addPolygon(outline)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, backdrop)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillPath(veil, QColor(40, 40, 40, 50))
            if self._result:
                corner, across, down = (self.on_screen(*each) for each in ((0, 0), (1, 0), (0, 1)))
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                across, down = across - corner, down - corner
                painter.setTransform(QTransform(across.x(), across.y(), down.x(), down.y(), corner.x(), corner.y()))
                painter.drawImage(QRectF(0, 0, 1, 1), self._result)
                painter.resetTransform()
            painter.setPen(QPen(_ACCENT, 2))
            painter.drawPolygon(outline)
            painter.drawLine(self.on_screen(0.5, 0), self.handle)
            painter.setBrush(QColor("white"))
            painter.drawEllipse(self.handle, 6, 6)
            if self._strokes is None:
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, _("Drawing the map…"))
