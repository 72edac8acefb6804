"""A scenario's map as a picture or a page, for the window and the command line alike."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage

from jumpline.drawing.colours import WHITE, Colour
from jumpline.drawing.marks import Group, Mark
from jumpline.drawing.style import map_style
from jumpline.drawing.whole_map import map_layers
from jumpline.i18n import _
from jumpline.model.geometry import Point
from jumpline.model.map_options import MOST_PIXELS, MapOptions, table_inches
from jumpline.model.print_options import paper_size
from jumpline.model.sizes import Sizes
from jumpline.model.view import View
from jumpline.problems import InputError
from jumpline.rules.jump.resolution import Man
from jumpline.sheets import pictures
from jumpline.sheets.pages import MARGIN, Page, turn_paper

_MOST_AREA = 250_000_000  # pixels
LEGIBLE_DOT = 0.175  # millimetres, which makes a name 6.7 points and the smallest type 5.5
MOST_MAGNIFIED = 1.7
_WORTH_TURNING = 1.02  # times larger
_PRINTED_PIXELS = 2500  # a printed map has the detail of a picture so wide


class _Picture(NamedTuple):
    layers: dict[str, list[Mark]]
    rect: QRectF  # metres
    width: int  # pixels
    height: int
    ground: Colour


def _draw_picture(view: View, options: MapOptions, *, is_vector: bool = False) -> _Picture:
    """Draw the map at the size that the options ask for. Raises InputError if that is too large."""
    if options.px_per_inch:
        to_the_metre = options.px_per_inch * table_inches(view.board, 1)
        layers, rect = map_layers(view, to_the_metre * view.board.width, options)
        width = max(1, round(to_the_metre * rect.width()))
    else:
        layers, rect = map_layers(view, options.width, options)
        width = options.width
    height = width * rect.height() / rect.width()
    if width > MOST_PIXELS or (not is_vector and width * height > _MOST_AREA):
        message = _("The picture would be {width} × {height} pixels, which is too large. Choose fewer pixels.")
        raise InputError(message.format(width=width, height=round(height)))
    return _Picture(layers, rect, width, round(height), map_style(options.style)["paper"])


def _flatten(layers: dict[str, list[Mark]]) -> list[Mark]:
    return [mark for marks in layers.values() for mark in marks]


def _measure_map(view: View, options: MapOptions, landings: Sequence[Man] = ()) -> QRectF:
    _layers, rect = map_layers(view, 0, options, landings)
    return rect


def _scale_to_fit(rect: QRectF, room: Point) -> float:
    return min(room[0] / rect.width(), room[1] / rect.height())


def _inside_margins(paper: Point) -> Point:
    width, height = paper
    return width - 2 * MARGIN, height - 2 * MARGIN


def _legible_in(view: View, options: MapOptions, room: Point, landings: Sequence[Man] = ()) -> View:
    """Return the view with its lettering enlarged as much as that room needs."""
    for _try in range(3):  # larger lettering makes a longer key, and so a smaller map
        dot = Sizes.of(view.board).dot * _scale_to_fit(_measure_map(view, options, landings), room)
        wanted = min(view.board.magnified * LEGIBLE_DOT / dot, MOST_MAGNIFIED)
        if wanted < 1.02 * view.board.magnified:
            break
        view = replace(view, board=replace(view.board, magnified=wanted))
    return view


def map_within(view: View, options: MapOptions, room: Point, landings: Sequence[Man] = ()) -> tuple[list[Mark], Point]:
    """Return the map in millimetres, from the origin, and its size. In little room its lettering is enlarged."""
    options = replace(options, px_per_inch=None)  # a page has no pixels
    layers, rect = map_layers(_legible_in(view, options, room, landings), _PRINTED_PIXELS, options, landings)
    scale = _scale_to_fit(rect, room)
    placed = Group(_flatten(layers), (-rect.left() * scale, -rect.top() * scale), scale)
    return [placed], (rect.width() * scale, rect.height() * scale)


def _paper_for_map(view: View, options: MapOptions) -> Point:
    """Return the paper the way round that was asked for, or else the way that makes the board larger."""
    upright = paper_size(options.paper)

    def scale_on(paper: Point) -> float:
        room = _inside_margins(paper)
        return _scale_to_fit(_measure_map(_legible_in(view, options, room), options), room)

    is_sideways = options.sideways
    if is_sideways is None:
        is_sideways = scale_on(turn_paper(upright)) > _WORTH_TURNING * scale_on(upright)
    return turn_paper(upright) if is_sideways else upright


def map_page(view: View, options: MapOptions) -> Page:
    """Return the map in the middle of one page, as large as the paper allows."""
    size = _paper_for_map(view, replace(options, px_per_inch=None))
    marks, (width, height) = map_within(view, options, _inside_margins(size))
    return Page(size, lambda: [Group(marks, ((size[0] - width) / 2, (size[1] - height) / 2))])


def map_image(view: View, options: MapOptions) -> QImage:
    picture = _draw_picture(view, options)
    return pictures.render_marks(_flatten(picture.layers), picture.rect, picture.width, picture.ground)


def encode_map(view: View, options: MapOptions, kind: str) -> bytes:
    """Return the map as a "PNG" or a "JPEG". Raises InputError if it would be too large."""
    data = pictures.encode_image(map_image(view, options), kind)
    if options.most_bytes and len(data) > options.most_bytes:
        message = _("The picture would be larger than {limit} MB. Choose fewer pixels.")
        raise InputError(message.format(limit=options.most_bytes // 10**6))
    return data


def map_as_svg(view: View, options: MapOptions) -> bytes:
    picture = _draw_picture(view, options, is_vector=True)
    return pictures.layers_as_svg(picture.layers, picture.rect, picture.width, view.title, picture.ground)


def preview_map_picture(view: View, options: MapOptions, longest: int, *, is_vector: bool) -> tuple[QImage, str]:
    """Return a small copy of the picture, `longest` pixels on its longer side, and its real size in words."""
    picture = _draw_picture(view, options, is_vector=is_vector)
    width = round(longest * min(1, picture.rect.width() / picture.rect.height()))
    size = _("{width} × {height} pixels").format(width=picture.width, height=picture.height)
    return pictures.render_marks(_flatten(picture.layers), picture.rect, width, picture.ground), size


def preview_map_page(view: View, options: MapOptions, width: int) -> tuple[QImage, str]:
    """Return a picture of the map's page, and its size in words."""
    page = map_page(view, options)
    return pictures.render_marks(page.draw(), page.rect, width, WHITE), f"{page.size[0]:.0f} × {page.size[1]:.0f} mm"
