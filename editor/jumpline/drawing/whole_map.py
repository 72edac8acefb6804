"""A scenario's whole map, put together."""

from PySide6.QtCore import QRectF

from jumpline.drawing import furniture
from jumpline.drawing.fonts import elided
from jumpline.drawing.marks import Group, Mark, Text
from jumpline.drawing.pieces import piece_marks, pieces_of
from jumpline.drawing.terrain import TerrainArtist
from jumpline.model.sizes import Sizes
from jumpline.model.view import View


def board_rect(scenario: View) -> QRectF:
    return QRectF(0, 0, scenario.board.width, scenario.board.height)


def board_marks(scenario: View, pixels_per_metre: float, *, by_difficulty: bool = False) -> list[Mark]:
    """Terrain, grid and pieces, in metres."""
    return [
        TerrainArtist().marks(scenario, board_rect(scenario), pixels_per_metre, by_difficulty=by_difficulty),
        *furniture.grid(scenario.board),
        *(mark for piece in pieces_of(scenario) for mark in piece_marks(scenario, piece)),
    ]


def titled_map(
    scenario: View, pixels: float, *, by_difficulty: bool = False, key: bool = True
) -> tuple[list[Mark], QRectF]:
    """The map with its title and key, detailed enough to be `pixels` wide, and the rectangle that it fills."""
    dot, sheet = Sizes.of(scenario.board).dot, furniture.sheet_rect(scenario.board)
    width = sheet.width() / dot - 2 * furniture.MARGIN
    under, height = furniture.key(scenario, width, by_difficulty=by_difficulty) if key else ([], -12)
    if scenario.credit:
        under.append(
            Text(elided(scenario.credit, width, 11, "italic"), (0, height + 10), 11, "italic", furniture.GREY, align=0)
        )
    marks = [
        Group(board_marks(scenario, pixels / sheet.width(), by_difficulty=by_difficulty), clip=sheet),
        *furniture.frame(scenario.board),
        *furniture.header(scenario),
        *furniture.footer(scenario),
        Group(under, (sheet.left() + furniture.MARGIN * dot, sheet.bottom() + 2 * dot), dot),
    ]
    return marks, sheet.adjusted(0, -furniture.HEADER * dot, 0, (height + 14 + 14 * bool(scenario.credit)) * dot)
