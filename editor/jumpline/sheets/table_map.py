"""The map at true table scale, to play on or to cut terrain from."""

import threading

from PySide6.QtCore import QRectF

from jumpline.drawing.grid import grid_marks
from jumpline.drawing.lettering.hex_names import legible_hex_names
from jumpline.drawing.lettering.layout import lettering_of
from jumpline.drawing.marks import Group, Mark
from jumpline.drawing.terrain import TerrainArtist
from jumpline.drawing.whole_map import board_rect, named_pieces
from jumpline.i18n import _
from jumpline.model.geometry import Bounds
from jumpline.model.measures import number
from jumpline.model.print_options import paper_size
from jumpline.model.view import View
from jumpline.problems import InputError
from jumpline.sheets.blocks import table
from jumpline.sheets.pages import Page
from jumpline.sheets.tiling import Art, tile_art
from jumpline.sheets.typeset.document import set_plain_pages


def table_map_pages(
    view: View, paper: str, part: Bounds | None = None, *, grid: bool = True, pieces: bool = False
) -> list[Page]:
    """The board, or a `part` of it, as tiles; then the list of any names that had to be numbered."""
    area = board_rect(view)
    if part:
        west, north, east, south = part
        area &= QRectF(west, north, east - west, south - north).normalized()
    if area.isEmpty():
        raise InputError(_("That part holds nothing of the board."))
    scale = view.board.table_mm(1)
    artist = TerrainArtist()
    drawing = threading.Lock()  # a preview may be drawn meanwhile
    lettering = lettering_of(view) if pieces else None
    over = [*grid_marks(view), *legible_hex_names(view, lettering)] if grid else []
    numbered = []
    if lettering:
        over += named_pieces(lettering)
        numbered = [(label, wording.text) for label, wording in lettering.numbered]

    def within(window: QRectF) -> list[Mark]:
        metres = QRectF(area.topLeft() + window.topLeft() / scale, window.size() / scale) & area
        with drawing:
            marks = [
                artist.marks(view, metres, 2000 / metres.width()),
                *(mark for mark in over if mark.bounds().intersects(metres)),
            ]
        return [Group(marks, (-area.x() * scale, -area.y() * scale), scale, clip=area)]

    title = f"{view.title}, 1:{number(view.board.scale)}"
    art = Art((area.width() * scale, area.height() * scale), within)
    pages = tile_art(art, paper_size(paper), title, view.board.table_unit)
    if numbered:
        pages += set_plain_pages([table(("", _("Name")), numbered)], paper_size(paper), title)
    return pages
