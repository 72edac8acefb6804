"""A scenario's map as a file's bytes, for the window and the command line alike."""

from dataclasses import replace

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage

from jumpline.drawing.colours import WHITE, Colour
from jumpline.drawing.marks import Group, Mark
from jumpline.drawing.style import map_style
from jumpline.drawing.whole_map import map_layers, without_layers
from jumpline.formats.universal_vtt import universal_vtt
from jumpline.i18n import _
from jumpline.model.geometry import Point
from jumpline.model.map_options import MOST_PIXELS, MapOptions, inches
from jumpline.model.print_options import paper_size
from jumpline.model.sizes import Sizes
from jumpline.model.view import View
from jumpline.problems import InputError
from jumpline.sheets import output, pictures
from jumpline.sheets.pages import MARGIN, Page, turned

_VTT_PIXELS = 100  # to a cell, unless told
_MOST_AREA = 250_000_000
_LEGIBLE_DOT = 0.175  # millimetres, which makes a name 6.7 points and the smallest type 5.5
_MOST_MAGNIFIED = 1.7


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


def map_within(view: View, options: MapOptions, room: Point) -> tuple[list[Mark], Point]:
    """The map in millimetres, from the origin, and its size. In little room its lettering is enlarged."""

    def scale_of(rect: QRectF) -> float:
        return min(room[0] / rect.width(), room[1] / rect.height())

    for _try in range(3):  # larger lettering makes a longer key, and so a smaller map
        dot = Sizes.of(view.board).dot * scale_of(map_layers(view, 0, options)[1])
        wanted = min(view.board.magnified * _LEGIBLE_DOT / dot, _MOST_MAGNIFIED)
        if wanted < 1.02 * view.board.magnified:
            break
        view = replace(view, board=replace(view.board, magnified=wanted))
    layers, rect = map_layers(view, 2500, options)
    scale = scale_of(rect)
    return [Group(_flat(layers), (-rect.left() * scale, -rect.top() * scale), scale)], (
        rect.width() * scale,
        rect.height() * scale,
    )


def map_page(view: View, options: MapOptions) -> Page:
    """Upright, unless the board would be clearly larger with the paper turned."""
    upright = paper_size(options.paper)
    rect = map_layers(view, 0, options)[1]
    scales = [
        min((x - 2 * MARGIN) / rect.width(), (y - 2 * MARGIN) / rect.height()) for x, y in (upright, turned(upright))
    ]
    is_legible = scales[1] * Sizes.of(view.board).dot >= 0.95 * _LEGIBLE_DOT
    size = turned(upright) if scales[1] > (1.1 if is_legible else 1.4) * scales[0] else upright
    marks, (width, _height) = map_within(view, options, (size[0] - 2 * MARGIN, size[1] - 2 * MARGIN))
    return Page(size, lambda: [Group(marks, ((size[0] - width) / 2, MARGIN))])


def map_image(view: View, options: MapOptions) -> QImage:
    layers, rect, width = _drawn(view, _as_used(options))
    return pictures.rendered(_flat(layers), rect, width, _paper(options))


def map_preview(view: View, options: MapOptions, width: int) -> tuple[QImage, str]:
    """A small picture of what `map_file` would make, and its real size in words."""
    if options.ending == ".pdf":
        page = map_page(view, options)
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
        return output.written([map_page(view, options)], ".pdf", view.title)
    if options.ending == ".svg":
        return pictures.layered_svg(*_drawn(view, options), view.title, _paper(options))
    data = pictures.encoded(map_image(view, options), "JPEG" if options.ending == ".jpg" else "PNG")
    if options.most_bytes and len(data) > options.most_bytes:
        message = _("The picture would be larger than {limit} MB. Choose fewer pixels.")
        raise InputError(message.format(limit=options.most_bytes // 10**6))
    return (
        universal_vtt(without_layers(view, options.without), data, round(options.px_per_inch or 0))
        if options.ending == ".uvtt"
        else data
    )
