"""Marks as a PNG, JPEG or SVG file."""

import re
from collections.abc import Sequence

from PySide6.QtCore import QBuffer, QRectF, QSize
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtSvg import QSvgGenerator

from jumpline.drawing import paths
from jumpline.drawing.colours import Colour
from jumpline.drawing.marks import PAPER, Ink, Mark, antialias, paint
from jumpline.i18n import _
from jumpline.problems import InputError

INKSCAPE = "http://www.inkscape.org/namespaces/inkscape"
_QUALITY = {"PNG": 80, "JPEG": 90}  # for a PNG, higher is quicker and larger


def render_marks(marks: Sequence[Mark], rect: QRectF, width: int, ground: Colour = PAPER) -> QImage:
    """Paint what lies in `rect` on an image `width` pixels wide."""
    scale = width / rect.width()
    image = QImage(width, max(1, round(rect.height() * scale)), QImage.Format.Format_ARGB32_Premultiplied)
    if image.isNull():
        raise InputError(_("There is not enough memory for a picture that large."))
    image.fill(QColor(ground))
    with QPainter(image) as painter:
        antialias(painter)
        painter.scale(scale, scale)
        painter.translate(-rect.topLeft())
        paint(painter, marks)
    return image


def encode_image(image: QImage, kind: str, *, keep_clear: bool = False, quality: int | None = None) -> bytes:
    """Return an image as a file's bytes. `kind` is "PNG", which can keep the clear parts, or "JPEG"."""
    buffer = QBuffer()
    if not keep_clear:
        image = image.convertToFormat(QImage.Format.Format_RGB32)
    if not image.save(buffer, kind, quality or _QUALITY[kind]):  # type: ignore[call-overload]
        raise InputError(_("There is not enough memory for a picture that large."))
    return bytes(buffer.data().data())


def layers_as_svg(layers: dict[str, list[Mark]], rect: QRectF, width: int, title: str, ground: Colour) -> bytes:
    """Return an SVG with a named group for each layer.

    Qt cannot name a group, so each layer is written as a drawing of its own, and the drawings are joined.
    """
    whole = marks_as_svg([], rect, width, title, ground=ground).decode()
    groups = []
    for name, marks in layers.items():
        if marks:
            drawing = marks_as_svg(marks, rect, width, "", ground=None).decode()
            body = drawing[drawing.index("</desc>") + len("</desc>") : drawing.rindex("</svg>")]
            body = re.sub(r'(<\w+ id="|<[^<>]*?url\(#)', rf"\1{name}-", body)  # ids start afresh in each drawing
            groups.append(f'<g id="{name}" inkscape:groupmode="layer" inkscape:label="{name}">{body}</g>\n')
    head = whole[: whole.rindex("</svg>")].replace("<svg ", f'<svg xmlns:inkscape="{INKSCAPE}" ', 1)
    return f"{head}{''.join(groups)}</svg>\n".encode()


def marks_as_svg(
    marks: Sequence[Mark], rect: QRectF, width: int, title: str, *, dpi: int = 96, ground: Colour | None = PAPER
) -> bytes:
    """Return what lies in `rect` as an SVG `width` dots wide."""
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
        if ground:
            paint(painter, [Ink(paths.box(rect.x(), rect.y(), rect.width(), rect.height()), ground)])
        paint(painter, marks)
    return bytes(buffer.data().data())
