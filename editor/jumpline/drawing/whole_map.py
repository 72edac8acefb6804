"""A scenario's whole map, put together."""

from PySide6.QtCore import QRectF

from jumpline.drawing import furniture
from jumpline.drawing.fonts import elided
from jumpline.drawing.key import key_entries, key_marks, piece_entries
from jumpline.drawing.lettering.layout import Lettering, lettering_of
from jumpline.drawing.marks import Group, Mark, Text
from jumpline.drawing.pieces import piece_marks, pieces_of
from jumpline.drawing.terrain import TerrainArtist
from jumpline.model.sizes import Sizes
from jumpline.model.view import View

_WIDEST_MARGIN = 400  # dots


def board_rect(scenario: View) -> QRectF:
    return QRectF(0, 0, scenario.board.width, scenario.board.height)


def named_pieces(lettering: Lettering) -> list[Mark]:
    view = lettering.view
    return [
        *(mark for piece in pieces_of(view) for mark in piece_marks(view, piece)),
        *(mark for name in lettering.names.values() for mark in name.marks()),
    ]


def ground_marks(scenario: View, pixels_per_metre: float, *, by_difficulty: bool = False) -> list[Mark]:
    """Terrain and grid, in metres."""
    return [
        TerrainArtist().marks(scenario, board_rect(scenario), pixels_per_metre, by_difficulty=by_difficulty),
        *furniture.grid(scenario.board),
    ]


def _sheet_holding(scenario: View, marks: list[Mark]) -> QRectF:
    """The margins grow to hold what stands off the board, unless it is so far off that the map would be lost."""
    board, dot = board_rect(scenario), Sizes.of(scenario.board).dot
    sheet, widest = furniture.sheet_rect(scenario.board), _WIDEST_MARGIN * dot
    limit = board.adjusted(-widest, -widest, widest, widest)
    for box in (mark.bounds() for mark in marks):
        if limit.contains(box) and not board.adjusted(-8 * dot, -8 * dot, 8 * dot, 8 * dot).contains(box):
            sheet |= box.adjusted(-8 * dot, -4 * dot, 8 * dot, (furniture.FOOTER - 18) * dot)
    return sheet


def titled_map(
    scenario: View, pixels: float, *, by_difficulty: bool = False, key: bool = True
) -> tuple[list[Mark], QRectF]:
    """The map with its title and key, detailed enough to be `pixels` wide, and the rectangle that it fills.

    Without `key`, only the pieces are explained, for a document that has its own table of the terrain.
    """
    lettering = lettering_of(scenario)
    pieces = named_pieces(lettering)
    dot, sheet = Sizes.of(scenario.board).dot, _sheet_holding(scenario, pieces)
    width = sheet.width() / dot - 2 * furniture.MARGIN
    under, listed = furniture.number_list(lettering.numbered, width)
    entries, height = key_marks(
        key_entries(scenario, by_difficulty=by_difficulty) if key else piece_entries(scenario), width
    )
    under, height = [*under, Group(entries, (0, listed))], listed + height
    if scenario.credit:
        under.append(
            Text(elided(scenario.credit, width, 11, "italic"), (0, height + 10), 11, "italic", furniture.GREY, align=0)
        )
    marks = [
        *ground_marks(scenario, pixels / sheet.width(), by_difficulty=by_difficulty),
        *furniture.frame(scenario.board),
        Group(pieces, clip=sheet),
        *furniture.header(scenario, sheet),
        *furniture.footer(scenario, sheet),
        Group(under, (sheet.left() + furniture.MARGIN * dot, sheet.bottom() + 2 * dot), dot),
    ]
    return marks, sheet.adjusted(0, -furniture.HEADER * dot, 0, (height + 14 + 14 * bool(scenario.credit)) * dot)
