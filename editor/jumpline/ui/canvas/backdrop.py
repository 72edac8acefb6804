"""The terrain and its frame, kept as a picture so that panning, zooming and dragging need not redraw it all."""

import itertools
import time
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QRegion, QTransform

from jumpline.drawing import furniture, paths
from jumpline.drawing.grid import grid_marks
from jumpline.drawing.marching import cell_terrain
from jumpline.drawing.marks import Ink, Mark, paint, smooth
from jumpline.drawing.style import style_of
from jumpline.drawing.terrain import OVERHANG, TerrainArtist
from jumpline.model.entities import differing
from jumpline.model.hills import hill_levels
from jumpline.model.sizes import Sizes
from jumpline.model.view import View

_QUICK_SECONDS = 0.012


class Layers(NamedTuple):
    grid: bool = True
    difficulty: bool = False
    cells: bool = False
    line_style: bool = False


class Backdrop:
    def __init__(self) -> None:
        self._artist = TerrainArtist(on_screen=True)
        self._image = QImage()
        self._transform = QTransform()  # from metres to the image's pixels
        self._scenario: View | None = None
        self._layers = Layers()
        self._over: list[tuple[QRectF, Mark]] = []
        self._stale = QRegion()
        self._slow = False

    def show(self, scenario: View, layers: Layers) -> None:
        old, self._scenario = self._scenario, scenario
        if old is None or (layers, *_setting(old)) != (self._layers, *_setting(scenario)):
            self._layers, self._stale = layers, QRegion(self._image.rect())
            board = scenario.board
            over = [
                *(grid_marks(scenario) if layers.grid else ()),
                *furniture.frame(scenario),
                *furniture.footer(scenario, furniture.sheet_rect(board)),
            ]
            self._over = [(mark.bounds(), mark) for mark in over]
        elif old.terrain is not scenario.terrain:
            margin = OVERHANG * Sizes.of(scenario.board).texture + 2 * scenario.board.cell * layers.cells
            changed = QRectF()
            for shape in itertools.chain(*differing(old.terrain, scenario.terrain)):
                if scenario.types.get(shape.type, scenario.types["open"]).relief and hill_levels(old) != hill_levels(
                    scenario
                ):
                    changed |= QRectF(0, 0, scenario.board.width, scenario.board.height)  # other hills' numbers
                west, north, east, south = shape.bounds
                changed |= QRectF(west, north, east - west, south - north).adjusted(-margin, -margin, margin, margin)
            self._stale += (self._transform.mapRect(changed) & QRectF(self._image.rect())).toAlignedRect()

    def paint(self, painter: QPainter, transform: QTransform, size: QSize, ratio: float, *, hurried: bool) -> None:
        """Paint the viewport. When `hurried`, a slow map is only its old picture, stretched."""
        transform = transform * QTransform.fromScale(ratio, ratio)
        pixels = size * ratio
        if transform != self._transform or pixels != self._image.size():
            shift = (transform.dx() - self._transform.dx(), transform.dy() - self._transform.dy())
            slides = transform.m11() == self._transform.m11() and all(abs(each - round(each)) < 1e-3 for each in shift)
            if hurried and self._slow and not self._image.isNull():
                self._blit(painter, self._transform.inverted()[0] * transform, ratio, with_paper=transform)
                return
            self._reframe(transform, pixels, QPoint(*map(round, shift)) if slides else None)
        self._redraw_stale()
        self._blit(painter, QTransform(), ratio)

    def _blit(self, painter: QPainter, stretch: QTransform, ratio: float, with_paper: QTransform | None = None) -> None:
        assert self._scenario
        to_viewport = QTransform.fromScale(1 / ratio, 1 / ratio)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        if with_paper is not None:
            painter.setTransform(with_paper * to_viewport)
            painter.fillRect(furniture.sheet_rect(self._scenario.board), style_of(self._scenario)["paper"])
        painter.setTransform(stretch * to_viewport)
        painter.drawImage(0, 0, self._image)
        painter.restore()

    def _reframe(self, transform: QTransform, pixels: QSize, shift: QPoint | None) -> None:
        old, self._image = self._image, QImage(pixels, QImage.Format.Format_ARGB32_Premultiplied)
        self._image.fill(Qt.GlobalColor.transparent)
        stale = QRegion(self._image.rect())
        if shift is not None:
            with QPainter(self._image) as painter:
                painter.drawImage(shift, old)
            stale -= (QRegion(old.rect()) - self._stale).translated(shift)
        self._transform, self._stale = transform, stale

    def _redraw_stale(self) -> None:
        stale, self._stale = self._stale, QRegion()
        rects = list(stale) if 0 < stale.rectCount() < 4 else [stale.boundingRect()]  # type: ignore[call-overload]
        for rect in rects:
            if not rect.isEmpty():
                began = time.perf_counter()
                self._redraw(rect)
                if rect == self._image.rect():
                    self._slow = time.perf_counter() - began > _QUICK_SECONDS

    def _redraw(self, rect: QRect) -> None:
        assert self._scenario
        window = self._transform.inverted()[0].mapRect(QRectF(rect))
        sheet = furniture.sheet_rect(self._scenario.board)
        terrain = self._artist.marks(
            self._scenario, window, self._transform.m11(), by_difficulty=self._layers.difficulty
        )
        with QPainter(self._image) as painter:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Clear)
            painter.fillRect(rect, Qt.GlobalColor.transparent)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
            painter.setClipRect(rect)
            painter.setTransform(self._transform)
            smooth(painter)
            paper = Ink(
                paths.box(sheet.x(), sheet.y(), sheet.width(), sheet.height()), style_of(self._scenario)["paper"]
            )
            cells = cell_terrain(self._scenario, window, self._transform.m11()) if self._layers.cells else []
            paint(
                painter, [paper, terrain, *cells, *(mark for bounds, mark in self._over if bounds.intersects(window))]
            )


def _setting(scenario: View) -> tuple[object, ...]:
    return (
        scenario.style,
        scenario.north,
        scenario.board,
        scenario.wind,
        scenario.has_wind,
        scenario.pictures,
        scenario.terrain_types,
    )
