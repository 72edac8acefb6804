"""A scenario's map as a file's bytes, for the window and the command line alike."""

from dataclasses import replace

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage

from jumpline.drawing.colours import WHITE, Colour
from jumpline.drawing.marks import Group, Mark
from jumpline.drawing.style import map_style
from jumpline.drawing.whole_map import map_layers
from jumpline.formats.universal_vtt import universal_vtt
from jumpline.i18n import _
from jumpline.model.geometry import Point
from jumpline.model.map_options import MOST_PIXELS, MapOptions, inches
from jumpline.model.print_options import PAPERS
from jumpline.model.view import View
from jumpline.problems import InputError
from jumpline.sheets import output, pictures
from jumpline.sheets.pages import MARGIN, Page, turned

_VTT_PIXELS = 100  # to a cell, unless told
_MOST_AREA = 250_000_000


def _as_used(options: MapOptions) -> MapOptions:
    if options.ending != ".uvtt":
        return options
    return replace(options, board_only=True, px_per_inch=round(options.px_per_inch or _VTT_PIXELS))


def _drawn(view: View, options: MapOptions) -> tuple[dict[str, list[Mark]], QRectF, int]:
    """The layers, their rectangle, and its width in pixels."""
    to_the_metre = options.px_per_inch and options.px_per_inch * inches(view.board, 1)
    layers, rect = map_layers(view, to_the_metre * view.board.width if to_the_metre else options.width, options)
    width = max(1, round(to_the_metre * rect.width())) if to_the_metre else options.width
    if width > MOST_PIXELS or (options.ending != ".svg" and width**2 * rect.height() / rect.width() > _MOST_AREA):
        message = _("The picture would be {width} × {height} pixels, which is too large. Choose fewer pixels.")
        raise InputError(message.format(width=width, height=round(width * rect.height() / rect.width())))
    return layers, rect, width


def _paper(options: MapOptions) -> Colour:
    return map_style(options.style)["paper"]


def _flat(layers: dict[str, list[Mark]]) -> list[Mark]:
    return [mark for marks in layers.values() for mark in marks]


def fitted_to_paper(marks: list[Mark], rect: QRectF, paper: Point, foot: float = 0) -> tuple[Point, list[Mark]]:
    """The way round that shows it larger, and the marks in millimetres."""

    def scale_on(size: Point) -> float:
        return min((size[0] - 2 * MARGIN) / rect.width(), (size[1] - 2 * MARGIN - foot) / rect.height())

    size = max((paper, turned(paper)), key=scale_on)
    scale = scale_on(size)
    return size, [Group(marks, (size[0] / 2 - rect.center().x() * scale, MARGIN - rect.top() * scale), scale)]


def _page(view: View, options: MapOptions) -> Page:
    layers, rect = map_layers(view, 2500, options)
    size, marks = fitted_to_paper(_flat(layers), rect, PAPERS[options.paper])
    return Page(size, lambda: marks)


def map_image(view: View, options: MapOptions) -> QImage:
    layers, rect, width = _drawn(view, _as_used(options))
    return pictures.rendered(_flat(layers), rect, width, _paper(options))


def map_preview(view: View, options: MapOptions, width: int) -> tuple[QImage, str]:
    """A small picture of what `map_file` would make, and its real size in words."""
    if options.ending == ".pdf":
        page = _page(view, options)
        return pictures.rendered(page.draw(), page.rect, width, WHITE), f"{page.size[0]:.0f} × {page.size[1]:.0f} mm"
    layers, rect, real = _drawn(view, _as_used(options))
    size = _("{width} × {height} pixels").format(width=real, height=round(real * rect.height() / rect.width()))
    return pictures.rendered(
        _flat(layers), rect, round(width * min(1, rect.width() / rect.height())), _paper(options)
    ), size


def map_file(view: View, options: MapOptions) -> bytes:
    """Raises InputError if it would be too large."""
    options = _as_used(options)
    if options.ending == ".pdf":
        return output.written([_page(view, options)], ".pdf", view.title)
    if options.ending == ".svg":
        return pictures.layered_svg(*_drawn(view, options), view.title, _paper(options))
    data = pictures.encoded(map_image(view, options), "JPEG" if options.ending == ".jpg" else "PNG")
    if options.most_bytes and len(data) > options.most_bytes:
        message = _("The picture would be larger than {limit} MB. Choose fewer pixels.")
        raise InputError(message.format(limit=options.most_bytes // 10**6))
    return universal_vtt(view, data, round(options.px_per_inch or 0)) if options.ending == ".uvtt" else data
