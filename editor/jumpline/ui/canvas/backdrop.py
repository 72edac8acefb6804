"""The terrain and its frame, kept as a picture so that panning, zooming and dragging need not redraw it all."""

import itertools
import time
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QRegion, QTransform

from jumpline.drawing import furniture, paths
from jumpline.drawing.grid import grid_marks
from jumpline.drawing.marching import cell_terrain
from jumpline.drawing.marks import Ink, Mark, Text, antialias, paint
from jumpline.drawing.network import redrawn_ground
from jumpline.drawing.relief import changed_relief
from jumpline.drawing.style import style_of
from jumpline.drawing.terrain import OVERHANG, TerrainArtist
from jumpline.model.entities import changed_things
from jumpline.model.geometry import grow_box
from jumpline.model.sizes import Sizes
from jumpline.model.view import View

_QUICK_SECONDS = 0.012


class Layers(NamedTuple):
    """What the View menu has switched on."""

    grid: bool = True
    difficulty: bool = False
    cells: bool = False
    line_style: bool = False


class Backdrop:
    """A picture of the terrain as large as the viewport, of which only the stale parts are redrawn."""

    def __init__(self) -> None:
        self._artist = TerrainArtist(on_screen=True)
        self._image = QImage()
        self._transform = QTransform()  # from metres to the image's pixels
        self._scenario: View | None = None
        self._settled: View | None = None  # as it was before a drag
        self._layers = Layers()
        self._over: list[tuple[QRectF, Mark]] = []  # the grid and the frame, which lie over the terrain
        self._hex_names: dict[str, tuple[QRectF, Text]] = {}
        self._stale = QRegion()
        self._slow = False  # the last whole picture took too long to draw for each frame

    def show(self, scenario: View, layers: Layers, *, dragging: bool = False) -> None:
        """Take a new version, and note which part of the picture it outdates. Nothing is drawn until `paint`."""
        old, settled = self._scenario, self._settled
        self._scenario, self._artist.dragging = scenario, dragging
        if not dragging:
            self._settled = scenario
        if old is None or layers != self._layers or _setting(old) != _setting(scenario):
            self._layers = layers
            self._stale = QRegion(self._image.rect())
            over = [
                *(grid_marks(scenario) if layers.grid else ()),
                *furniture.frame(scenario, lettered=layers.grid),
                *furniture.footer(scenario, furniture.sheet_rect(scenario.board)),
            ]
            self._over = [(mark.bounds(), mark) for mark in over]
        else:
            changed = QRectF() if old.terrain is scenario.terrain else _changed_ground(old, scenario, layers)
            if settled and not dragging and settled.terrain is not scenario.terrain:
                for west, north, east, south in redrawn_ground(settled, scenario):
                    changed |= QRectF(west, north, east - west, south - north)
            changed = self._transform.mapRect(changed)
            self._stale += (changed & QRectF(self._image.rect())).toAlignedRect()

    def show_hex_names(self, names: list[Text]) -> None:
        """Take the names that hexes now show, and note where one has come or gone."""
        old = self._hex_names
        if names != [name for _bounds, name in old.values()]:
            self._hex_names = new = {name.text: (name.bounds(), name) for name in names}
            for text in old.keys() ^ new.keys():
                bounds, _name = old.get(text) or new[text]
                self._stale += self._transform.mapRect(bounds).toAlignedRect() & self._image.rect()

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
        """Start a new picture. If the map has only slid, by `shift` pixels, the part still in sight is kept."""
        old = self._image
        self._image = QImage(pixels, QImage.Format.Format_ARGB32_Premultiplied)
        self._image.fill(Qt.GlobalColor.transparent)
        stale = QRegion(self._image.rect())
        if shift is not None:
            with QPainter(self._image) as painter:
                painter.drawImage(shift, old)
            stale -= (QRegion(old.rect()) - self._stale).translated(shift)
        self._transform, self._stale = transform, stale

    def _redraw_stale(self) -> None:
        stale = self._stale
        self._stale = QRegion()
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
        zoom = self._transform.m11()
        sheet = furniture.sheet_rect(self._scenario.board)
        paper = Ink(paths.box(sheet.x(), sheet.y(), sheet.width(), sheet.height()), style_of(self._scenario)["paper"])
        terrain = self._artist.marks(self._scenario, window, zoom, by_difficulty=self._layers.difficulty)
        cells = cell_terrain(self._scenario, window, zoom) if self._layers.cells else []
        over = [mark for bounds, mark in (*self._over, *self._hex_names.values()) if bounds.intersects(window)]
        with QPainter(self._image) as painter:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Clear)
            painter.fillRect(rect, Qt.GlobalColor.transparent)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
            painter.setClipRect(rect)
            painter.setTransform(self._transform)
            antialias(painter)
            paint(painter, [paper, terrain, *cells, *over])


def _changed_ground(old: View, new: View, layers: Layers) -> QRectF:
    """The part of the map, in metres, that an edit of the terrain makes look different."""
    board = new.board
    margin = OVERHANG * Sizes.of(board).texture
    if layers.cells:
        margin += 2 * board.cell
    changed = QRectF()
    for west, north, east, south in changed_relief(old, new):
        changed |= QRectF(west, north, east - west, south - north)
    for shape in itertools.chain(*changed_things(old.terrain, new.terrain)):
        west, north, east, south = grow_box(shape.bounds, 2 * (shape.width or 0))  # a path's ends may be drawn on
        changed |= QRectF(west, north, east - west, south - north).adjusted(-margin, -margin, margin, margin)
    return changed


def _setting(scenario: View) -> tuple[object, ...]:
    """What the whole picture depends on."""
    return (
        scenario.style,
        scenario.north,
        scenario.board,
        scenario.wind,
        furniture.shows_wind(scenario),
        scenario.pictures,
        scenario.terrain_types,
    )
