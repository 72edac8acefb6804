"""The few kinds of mark that everything is drawn with."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, reduce
from typing import Protocol

import shapely
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QImage,
    QPaintEngine,
    QPainter,
    QPainterPath,
    QPen,
    QRawFont,
    QTextLayout,
    QTransform,
)

from jumpline.drawing import paths
from jumpline.drawing.colours import WHITE, Colour, with_opacity
from jumpline.drawing.fonts import EM, Face, font_for, text_width
from jumpline.drawing.style import COLOUR
from jumpline.model.geometry import Floats, Point, ahead, bearing, polygons_in

INK, PAPER = COLOUR["ink"], COLOUR["paper"]
_HANDFUL = 12
_WITHIN_WORDS = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060"  # unseen marks, such as a soft hyphen, that are no space


class Mark(Protocol):
    """Anything that can paint itself, and say what it covers."""

    def paint(self, painter: QPainter) -> None: ...

    def bounds(self) -> QRectF: ...


def paint(painter: QPainter, marks: Iterable[Mark]) -> None:
    for mark in marks:
        mark.paint(painter)


def bounds_of(marks: Iterable[Mark]) -> QRectF:
    whole = QRectF()
    for mark in marks:
        whole = whole.united(mark.bounds())
    return whole


def antialias(painter: QPainter) -> None:
    """Turn on a painter's antialiasing."""
    hint = QPainter.RenderHint
    painter.setRenderHints(hint.Antialiasing | hint.TextAntialiasing | hint.SmoothPixmapTransform)


@lru_cache(1024)
def _pen(colour: Colour | None, width: float, dashes: tuple[float, ...]) -> QPen:
    if colour is None:
        return QPen(Qt.PenStyle.NoPen)
    pen = QPen(QColor(colour), abs(width), c=Qt.PenCapStyle.FlatCap if dashes else Qt.PenCapStyle.RoundCap)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    pen.setCosmetic(width < 0)
    if dashes:
        pen.setDashPattern(dashes)
    return pen


@lru_cache(1024)
def _brush(colour: Colour | None) -> QBrush:
    return QBrush(QColor(colour)) if colour else QBrush()


def _is_svg(painter: QPainter) -> bool:
    return painter.paintEngine().type() == QPaintEngine.Type.SVG


@dataclass(slots=True)
class Ink:
    """A filled or stroked path. A negative width is in screen pixels, whatever the zoom."""

    path: QPainterPath
    fill: Colour | None = None
    line: Colour | None = None
    width: float = 0.0
    dashes: tuple[float, ...] = ()  # in line widths

    def paint(self, painter: QPainter) -> None:
        if self.dashes and 0 < self.width < 1 and _is_svg(painter):  # Qt's SVG writer mis-scales a thin pen's dashes
            larger = QTransform.fromScale(1 / self.width, 1 / self.width).map(self.path)
            Group([replace(self, path=larger, width=1)], scale=self.width).paint(painter)
            return
        painter.setPen(_pen(self.line, self.width, self.dashes))
        painter.setBrush(_brush(self.fill))
        painter.drawPath(self.path)

    def bounds(self) -> QRectF:
        margin = max(self.width, 0)
        return self.path.controlPointRect().adjusted(-margin, -margin, margin, margin)


class Many:
    """Many small outlines in one style, as an array of outlines, points and coordinates.

    They are drawn a handful at a time, and only where they show: Qt slows down sharply on one huge path.
    """

    def __init__(
        self, outlines: Floats, fill: Colour | None = None, line: Colour | None = None, width: float = 0.0
    ) -> None:
        self._pen, self._brush = QPen(_pen(line, width, ())), _brush(fill)
        self._pen.setJoinStyle(Qt.PenJoinStyle.BevelJoin)
        self._pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        self._paths = [paths.strokes(outlines[start : start + _HANDFUL]) for start in range(0, len(outlines), _HANDFUL)]
        self._boxes = [Ink(path, width=width).bounds() for path in self._paths]

    def paint(self, painter: QPainter) -> None:
        painter.setPen(self._pen)
        painter.setBrush(self._brush)
        window = painter.clipBoundingRect() if painter.hasClipping() else None
        for path, box in zip(self._paths, self._boxes, strict=True):
            if window is None or window.intersects(box):
                painter.drawPath(path)

    def bounds(self) -> QRectF:
        return reduce(QRectF.united, self._boxes, QRectF())


def _glyphs(text: str, face: Face) -> QPainterPath:
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    path.addText(0, 0, font_for(text, face), text)
    return path


_GLYPH_HALOS: dict[tuple[str, str, int], QPainterPath] = {}


def _glyph_halo(font: QRawFont, glyph: int) -> QPainterPath:
    key = font.familyName(), font.styleName(), glyph
    if key not in _GLYPH_HALOS:
        rings = [[point.toTuple() for point in ring.toList()] for ring in font.pathForGlyph(glyph).toSubpathPolygons()]
        lines = [shapely.linestrings(ring) for ring in rings if len(ring) > 1]
        area = (
            shapely.GeometryCollection(lines)
            .simplify(0.02 * EM, preserve_topology=False)
            .buffer(0.155 * EM, quad_segs=3)
        )
        solid = [shapely.Polygon(each.exterior) for each in polygons_in(area)]
        _GLYPH_HALOS[key] = paths.path_of(shapely.MultiPolygon(solid).simplify(0.025 * EM, preserve_topology=False))
    return _GLYPH_HALOS[key]


@lru_cache(2048)
def _halo(text: str, face: Face) -> QPainterPath:
    """A coarse outline round each letter, which is much quicker to draw than a wide pen on their curves."""
    layout = QTextLayout(text, font_for(text, face))
    layout.beginLayout()
    line = layout.createLine()
    line.setNumColumns(len(text) * 2)
    layout.endLayout()
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    for run in layout.glyphRuns():
        font = run.rawFont()
        for glyph, at in zip(run.glyphIndexes(), run.positions(), strict=True):
            path.addPath(_glyph_halo(font, glyph).translated(at.x(), at.y() - line.ascent()))
    return path


@dataclass(frozen=True)
class Text:
    """One line of real text. `at` is half-way up its capitals; `align` runs from 0 (left) to 1 (right)."""

    text: str
    at: Point
    size: float
    face: Face = "sans"
    colour: Colour = INK
    align: float = 0.5
    halo: bool = False
    angle: float = 0.0
    cleared: bool = False  # of all that is under it, where a halo would let black lines show between the letters
    stretch: float = 1.0  # of its letters' width; less than 1 condenses them

    @cached_property
    def _line(self) -> str:
        return "".join(each if each.isprintable() or each in _WITHIN_WORDS else " " for each in self.text)

    @cached_property
    def _origin(self) -> QPointF:
        return QPointF(-self.align * text_width(self._line, EM, self.face), 0.33 * EM)

    @cached_property
    def _transform(self) -> QTransform:
        return QTransform().translate(*self.at).rotate(self.angle).scale(self.stretch * self.size / EM, self.size / EM)

    def paint(self, painter: QPainter) -> None:
        painter.save()
        painter.setTransform(self._transform, True)
        painter.setFont(font_for(self._line, self.face))
        if self.cleared:
            width = text_width(self._line, EM, self.face)
            painter.fillPath(
                paths.box(self._origin.x() - 0.22 * EM, -0.52 * EM, width + 0.44 * EM, 1.12 * EM, 0.4 * EM),
                _brush(WHITE),
            )
        elif self.halo:
            painter.fillPath(_halo(self._line, self.face).translated(self._origin), _brush(WHITE))
        painter.setPen(QColor(self.colour))
        if _is_svg(painter):
            # A viewer may lack our fonts. So the letters show as outlines, under clear text that can be searched.
            painter.fillPath(_glyphs(self._line, self.face).translated(self._origin), _brush(self.colour))
            painter.setPen(QColor(with_opacity(self.colour, 0)))
        painter.drawText(self._origin, self._line)
        painter.restore()

    def bounds(self) -> QRectF:
        width = text_width(self._line, EM, self.face)
        return self._transform.mapRect(QRectF(self._origin.x() - EM / 5, -0.7 * EM, width + 0.4 * EM, 1.4 * EM))


@dataclass(slots=True)
class Picture:
    """An image, stretched to a rectangle."""

    image: QImage
    rect: QRectF
    opacity: float = 1.0
    mirrored: bool = False  # about x = 0

    def paint(self, painter: QPainter) -> None:
        painter.save()
        painter.setOpacity(self.opacity)
        painter.scale(-1 if self.mirrored else 1, 1)
        painter.drawImage(self.rect, self.image)
        painter.restore()

    def bounds(self) -> QRectF:
        return self.rect


@dataclass(slots=True)
class Group:
    """Marks moved, scaled and turned together; `clip` is in the marks' own coordinates."""

    marks: Sequence[Mark]
    at: Point = (0.0, 0.0)
    scale: float = 1.0
    angle: float = 0.0
    clip: QRectF | None = None

    def _transform(self) -> QTransform:
        return QTransform().translate(*self.at).rotate(self.angle).scale(self.scale, self.scale)

    def paint(self, painter: QPainter) -> None:
        painter.save()
        painter.setTransform(self._transform(), True)
        if self.clip is not None:
            painter.setClipRect(self.clip, Qt.ClipOperation.IntersectClip)
        paint(painter, self.marks)
        painter.restore()

    def bounds(self) -> QRectF:
        return self._transform().mapRect(bounds_of(self.marks) if self.clip is None else self.clip)


def arrow(start: Point, end: Point, colour: Colour, width: float, *, halo: bool = False) -> list[Mark]:
    """A straight arrow. A `halo` is a white edge round it."""
    heading = bearing(start, end)
    neck = ahead(end, heading, -3.2 * width)
    head = paths.polygon([end, ahead(end, heading + 24, -5 * width), neck, ahead(end, heading - 24, -5 * width)])
    shaft = paths.line(start, neck)
    under: list[Mark] = [Ink(shaft, line=WHITE, width=width * 2), Ink(head, WHITE, WHITE, width)] if halo else []
    return [*under, Ink(shaft, line=colour, width=width), Ink(head, colour)]
