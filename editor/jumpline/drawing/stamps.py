"""A small sign, such as a tree, repeated at many places.

Filling thousands of little outlines is most of the cost of a textured picture. So where they go onto pixels, and are
small there, each size and turn of the sign is drawn once and then copied. Paper, SVG and close views get the outlines.
"""

import math
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from jumpline.drawing.marks import Mark, antialias, paint
from jumpline.model.geometry import Floats, Point

_LARGEST = 48  # pixels of a sign's size that are still copied
_SIZE_STEP = 1.1  # from one copied size to the next
_TURNS, _LEAST_TO_TURN = 3, 8  # a sign of fewer pixels looks the same whichever way it is turned
_FEW = 30  # signs, which are quicker to copy than to sort out


class Sign(NamedTuple):
    """How to draw a sign: `draw(places, sizes, turns, *inks)`. No mark goes farther than `reach` times its size."""

    draw: Callable[..., list[Mark]]
    inks: tuple[Hashable, ...]
    reach: float = 1.5


class Stamps:
    """A sign at each of some places, with its own size. `turns`, in radians, only vary its look."""

    def __init__(self, sign: Sign, at: Floats, sizes: Floats, turns: Floats | None = None) -> None:
        self._sign, self._at, self._sizes = sign, at, sizes
        self._turns = np.zeros(len(at)) if turns is None else turns

    @cached_property
    def _outlines(self) -> Sequence[Mark]:
        return self._sign.draw(self._at, self._sizes, self._turns, *self._sign.inks)

    def paint(self, painter: QPainter) -> None:
        if not len(self._at):
            return
        zoom = _zoom_for_copies(painter, self._largest)
        if not zoom:
            paint(painter, self._outlines)
            return
        at, steps = self._at, np.round(np.log(self._sizes) / math.log(_SIZE_STEP))
        turns = np.round(self._turns) % (_TURNS if zoom * self._largest >= _LEAST_TO_TURN else 1)
        rows = np.column_stack([at, steps, turns])
        if len(rows) > _FEW and painter.hasClipping():
            reach, window = self._largest * self._sign.reach + 2 / zoom, painter.clipBoundingRect()
            low, high = (window.left() - reach, window.top() - reach), (window.right() + reach, window.bottom() + reach)
            rows = rows[((at > low) & (at < high)).all(1)]
        _copy(painter, self._sign, zoom, rows.tolist())

    @cached_property
    def _largest(self) -> float:
        return float(self._sizes.max())

    def bounds(self) -> QRectF:
        if not len(self._at):
            return QRectF()
        reach = self._largest * self._sign.reach
        return QRectF(*(self._at.min(0) - reach), *(np.ptp(self._at, axis=0) + 2 * reach))


class Stamp(NamedTuple):
    """A sign at one place. It spares the arrays, for maps of thousands of shapes that have one each."""

    sign: Sign
    at: Point
    size: float

    def paint(self, painter: QPainter) -> None:
        if zoom := _zoom_for_copies(painter, self.size):
            _copy(painter, self.sign, zoom, [(*self.at, round(math.log(self.size, _SIZE_STEP)), 0)])
        else:
            paint(painter, self.sign.draw(np.array([self.at]), np.array([self.size]), np.zeros(1), *self.sign.inks))

    def bounds(self) -> QRectF:
        reach = self.size * self.sign.reach
        return QRectF(self.at[0] - reach, self.at[1] - reach, 2 * reach, 2 * reach)


def _zoom_for_copies(painter: QPainter, size: float) -> float:
    """The pixels to a metre if signs of that size may be copied onto this painter's device, and otherwise 0."""
    to_pixels = painter.worldTransform()
    zoom, device = to_pixels.m11(), painter.device()
    is_upright = not to_pixels.isRotating() and zoom > 0 and math.isclose(zoom, to_pixels.m22())
    on_pixels = isinstance(device, QImage) and device.devicePixelRatio() == 1
    return zoom if on_pixels and is_upright and zoom * size <= _LARGEST else 0


def _copy(painter: QPainter, sign: Sign, zoom: float, rows: Iterable[Sequence[float]]) -> None:
    """Copy a sign to the nearest pixel of each row's x and y, with the step of its size, and its turn."""
    to_pixels = painter.worldTransform()
    left, top = to_pixels.dx() + 0.5, to_pixels.dy() + 0.5
    painter.setWorldMatrixEnabled(False)
    for x, y, step, turn in rows:
        image, half = _picture(sign, zoom, step, turn)
        painter.drawImage(math.floor(x * zoom + left) - half, math.floor(y * zoom + top) - half, image)
    painter.setWorldMatrixEnabled(True)


@lru_cache(1024)
def _picture(sign: Sign, zoom: float, step: float, turn: float) -> tuple[QImage, int]:
    """One sign in the middle of a clear square, and half of that square's width."""
    size = _SIZE_STEP**step
    half = math.ceil(size * zoom * sign.reach) + 1
    image = QImage(2 * half, 2 * half, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        antialias(painter)
        painter.translate(half, half)
        painter.scale(zoom, zoom)
        paint(painter, sign.draw(np.zeros((1, 2)), np.array([size]), np.array([2.0 * turn]), *sign.inks))
    return image, half
