"""The grid's lines, and the names of hexes."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QBrush, QImage, QPaintEngine, QPainter, QTransform

from jumpline.drawing import paths
from jumpline.drawing.colours import Colour, faded
from jumpline.drawing.marks import Ink, Many, Mark, Text, smooth
from jumpline.drawing.style import MapStyle, style_of
from jumpline.model.board import Board, cell_name
from jumpline.model.geometry import shifted
from jumpline.model.hex_grid import HexGrid
from jumpline.model.sizes import Sizes
from jumpline.model.view import View

_CROSS = [(-1, 0), (1, 0), (0, 0), (0, -1), (0, 1)]
_FINEST = 4  # dots, or pixels, across the smallest cell whose lines are drawn
_TILED_BELOW = 48  # pixels across a hex
_NAMED_FROM = 42  # dots across a hex


def grid_marks(view: View) -> list[Mark]:
    board, style = view.board, style_of(view)
    dot = Sizes.of(board).dot
    if isinstance(board.cells, HexGrid):
        return [
            HexLines(board.cells, style["grid"], (0.6 if style.two_tone else 0.9) * dot, style.two_tone, _FINEST * dot),
            *_hex_names(board, style),
        ]
    every = math.ceil((45 if style.two_tone else _FINEST) * dot / board.cell)
    lines = [[(n * board.cell, 0), (n * board.cell, board.height)] for n in range(every, board.columns, every)]
    lines += [[(0, n * board.cell), (board.width, n * board.cell)] for n in range(every, board.rows, every)]
    if style.two_tone:  # there is no faint ink, and whole lines would be taken for terrain
        corners = np.mgrid[every : board.columns : every, every : board.rows : every].reshape(2, -1).T * board.cell
        crosses = paths.stamped(_CROSS, corners, min(3 * dot, board.cell * every / 10))
        return [Many(crosses, line=style["grid"], width=0.5 * dot)]
    return [Ink(paths.strokes([line]), line=style["grid"], width=0.6 * dot) for line in lines]


def _hex_names(board: Board, style: MapStyle) -> list[Mark]:
    """A hex's column is hard to follow to the margin, so each says its name if there is room."""
    dot = Sizes.of(board).dot
    if board.cell < _NAMED_FROM * dot:
        return []
    size, colour = min(0.15 * board.cell, 9 * dot), style["ink"] if style.two_tone else faded(style["ink"], 0.5)
    above = (0.33 if board.grid == "hex_pointy" else 0.39) * board.cell
    cells = zip(*(each.tolist() for each in board.cells.cells_in((0, 0, board.width, board.height))), strict=True)
    return [Text(cell_name(cell), shifted(board.centre_of(cell), (0, -above)), size, colour=colour) for cell in cells]


@dataclass(slots=True)
class HexLines:
    """Only the part in sight is drawn. In a picture, small hexes are one repeated tile, however many they are."""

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
        """Three sides of each hex, including those that the board's edge cuts."""
        grid = self.grid
        across, down = np.subtract(grid.centres(2, 2), grid.centres(0, 0)) / 2
        rows, columns = np.mgrid[
            int(window.top() // down) - 2 : int(window.bottom() // down) + 2,
            int(window.left() // across) - 2 : int(window.right() // across) + 2,
        ].reshape(2, -1)
        lines = grid.outlines(np.stack([columns, rows], 1))[:, :4]
        if self.corners_only:
            ends = np.concatenate([lines[:, :3], lines[:, 1:]], 1), np.concatenate([lines[:, 1:], lines[:, :3]], 1)
            lines = np.stack([ends[0], ends[0] + 0.2 * (ends[1] - ends[0])], 2).reshape(-1, 2, 2)
        return Many(lines, line=self.colour, width=min(self.width, grid.size / 12))

    def _tile(self, pixels_per_metre: float) -> QBrush:
        width, height = np.subtract(self.grid.centres(4, 4), self.grid.centres(0, 0)).tolist()
        size = QSize(math.ceil(width * pixels_per_metre * 1.5), math.ceil(height * pixels_per_metre * 1.5))
        image = QImage(size, QImage.Format.Format_ARGB32_Premultiplied)
        image.fill(Qt.GlobalColor.transparent)
        with QPainter(image) as painter:
            smooth(painter)
            painter.scale(size.width() / width, size.height() / height)
            self._sides(QRectF(0, 0, width, height)).paint(painter)
        brush = QBrush(image)
        brush.setTransform(QTransform.fromScale(width / size.width(), height / size.height()))
        return brush
