"""The grid's lines, and the names of hexes."""

import math
from dataclasses import dataclass
from functools import singledispatch

import numpy as np
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QBrush, QImage, QPaintEngine, QPainter, QTransform

from jumpline.drawing import paths
from jumpline.drawing.colours import Colour, with_opacity
from jumpline.drawing.marks import Ink, Many, Mark, Text, antialias
from jumpline.drawing.style import MapStyle, style_of
from jumpline.model.board import Board, cell_name
from jumpline.model.geometry import shifted
from jumpline.model.grids import Grid
from jumpline.model.hex_grid import HexGrid
from jumpline.model.sizes import Sizes
from jumpline.model.square_grid import SquareGrid
from jumpline.model.view import View

_CROSS = [(-1, 0), (1, 0), (0, 0), (0, -1), (0, 1)]
_FINEST = 4  # dots, or pixels, across the smallest cell whose lines are drawn
_CROSSES_APART = 20  # dots, at least
_TILED_BELOW = 48  # pixels across a hex
_NAMED_FROM = 42  # dots across a hex
_NAME_HEIGHT = 0.28  # of a hex, above its centre


def grid_marks(view: View) -> list[Mark]:
    """The view's grid, as its style draws it. Where there is no faint ink, only the cells' corners are marked."""
    return _grid_marks(view.board.cells, style_of(view), view.board)


@singledispatch
def _grid_marks(grid: Grid, style: MapStyle, board: Board) -> list[Mark]:
    """Each kind of grid gives its own lines. They are inked here, since the model knows nothing of Qt."""
    raise NotImplementedError


@_grid_marks.register
def _square_marks(grid: SquareGrid, style: MapStyle, board: Board) -> list[Mark]:
    dot = Sizes.of(board).dot
    if style.two_tone:
        every = math.ceil(_CROSSES_APART * dot / grid.size)
        crosses = paths.stamp_outline(_CROSS, grid.crossings(every), min(3 * dot, grid.size * every / 10))
        return [Many(crosses, line=style["grid"], width=0.5 * dot)]
    lines = grid.lines(math.ceil(_FINEST * dot / grid.size))
    return [Ink(paths.strokes([line]), line=style["grid"], width=0.6 * dot) for line in lines]


@_grid_marks.register
def _hex_marks(grid: HexGrid, style: MapStyle, board: Board) -> list[Mark]:
    dot = Sizes.of(board).dot
    width = (0.6 if style.two_tone else 0.9) * dot
    return [HexLines(grid, style["grid"], width, style.two_tone, _FINEST * dot)]


def cell_names(view: View) -> list[Text]:
    """Every hex's name, since its column is hard to follow to the margin. Squares and small hexes have none."""
    board, style = view.board, style_of(view)
    grid, dot = board.cells, Sizes.of(board).dot
    if not isinstance(grid, HexGrid) or grid.size < _NAMED_FROM * dot:
        return []
    size = min(0.2 * grid.size, 10.5 * dot)
    colour = style["ink"] if style.two_tone else with_opacity(style["ink"], 0.6)
    columns, rows = grid.cells_in((0, 0, grid.width, grid.height))
    return [
        Text(
            cell_name(cell),
            shifted(board.centre_of(cell), (0, -_NAME_HEIGHT * grid.size)),
            size,
            colour=colour,
        )
        for cell in zip(columns.tolist(), rows.tolist(), strict=True)
    ]


@dataclass(slots=True)
class HexLines:
    """The lines of a hex grid, as one mark.

    Only the part in sight is drawn. In a picture, small hexes are one repeated tile, however many they are.
    """

    grid: HexGrid
    colour: Colour
    width: float
    corners_only: bool = False  # where there is no faint ink, whole sides would be taken for terrain
    finest: float = 0.0  # on paper, smaller hexes are left out

    def bounds(self) -> QRectF:
        return QRectF(0, 0, self.grid.width, self.grid.height)

    def paint(self, painter: QPainter) -> None:
        window = self.bounds() & painter.clipBoundingRect() if painter.hasClipping() else self.bounds()
        pixels = self.grid.size * math.sqrt(abs(painter.transform().determinant()))
        is_picture = painter.paintEngine().type() == QPaintEngine.Type.Raster
        if window.isEmpty() or (pixels < _FINEST if is_picture else self.grid.size < self.finest):
            return
        painter.save()
        if is_picture and pixels < _TILED_BELOW:
            painter.fillRect(window, self._tile(pixels / self.grid.size))
        else:
            painter.setClipRect(self.bounds(), Qt.ClipOperation.IntersectClip)
            self._sides(window).paint(painter)
        painter.restore()

    def _sides(self, window: QRectF) -> Mark:
        box = window.left(), window.top(), window.right(), window.bottom()
        lines = self.grid.corner_ticks_in(box) if self.corners_only else self.grid.lines_in(box)
        return Many(lines, line=self.colour, width=min(self.width, self.grid.size / 12))

    def _tile(self, pixels_per_metre: float) -> QBrush:
        width, height = np.subtract(self.grid.centres(4, 4), self.grid.centres(0, 0)).tolist()
        size = QSize(math.ceil(width * pixels_per_metre * 1.5), math.ceil(height * pixels_per_metre * 1.5))
        image = QImage(size, QImage.Format.Format_ARGB32_Premultiplied)
        image.fill(Qt.GlobalColor.transparent)
        with QPainter(image) as painter:
            antialias(painter)
            painter.scale(size.width() / width, size.height() / height)
            self._sides(QRectF(0, 0, width, height)).paint(painter)
        brush = QBrush(image)
        brush.setTransform(QTransform.fromScale(width / size.width(), height / size.height()))
        return brush
