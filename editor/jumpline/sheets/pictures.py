"""Marks as a PNG or SVG file."""

from collections.abc import Sequence

from PySide6.QtCore import QBuffer, QRectF, QSize
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtSvg import QSvgGenerator

from jumpline.drawing import paths
from jumpline.drawing.marks import PAPER, Colour, Ink, Mark, paint, smooth
from jumpline.i18n import _
from jumpline.problems import InputError

DEFAULT_WIDTH = 2000


def rendered(marks: Sequence[Mark], rect: QRectF, width: int, ground: Colour = PAPER) -> QImage:
    scale = width / rect.width()
    image = QImage(width, max(1, round(rect.height() * scale)), QImage.Format.Format_ARGB32_Premultiplied)
    if image.isNull():
        raise InputError(_("There is not enough memory for a picture that large."))
    image.fill(QColor(ground))
    with QPainter(image) as painter:
        smooth(painter)
        painter.scale(scale, scale)
        painter.translate(-rect.topLeft())
        paint(painter, marks)
    return image


def png(marks: Sequence[Mark], rect: QRectF, width: int) -> bytes:
    buffer = QBuffer()
    rendered(marks, rect, width).convertToFormat(QImage.Format.Format_RGB32).save(buffer, "PNG", 80)  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def svg(marks: Sequence[Mark], rect: QRectF, width: int, title: str, *, dpi: int = 96, ground: Colour = PAPER) -> bytes:
    scale = width / rect.width()
    buffer = QBuffer()
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the default version drops clipping
    generator.setOutputDevice(buffer)
    generator.setResolution(dpi)
    generator.setSize(QSize(width, round(rect.height() * scale)))
    generator.setViewBox(QRectF(0, 0, width, round(rect.height() * scale)))
    generator.setTitle("".join(each for each in title if each.isprintable()))
    generator.setDescription("Jumpline")
    with QPainter(generator) as painter:
        painter.scale(scale, scale)
        painter.translate(-rect.topLeft())
        paint(painter, [Ink(paths.box(rect.x(), rect.y(), rect.width(), rect.height()), ground), *marks])
    return bytes(buffer.data().data())
