"""A scenario's whole map, put together."""

from PySide6.QtCore import QRectF

from jumpline.drawing import furniture
from jumpline.drawing.marks import Group, Mark
from jumpline.drawing.pieces import piece_marks, pieces_of
from jumpline.drawing.terrain import TerrainArtist
from jumpline.model.scenario import Scenario
from jumpline.model.sizes import Sizes


def board_rect(scenario: Scenario) -> QRectF:
    return QRectF(0, 0, scenario.board.width, scenario.board.height)


def board_marks(scenario: Scenario, pixels_per_metre: float, *, by_difficulty: bool = False) -> list[Mark]:
    """Terrain, grid and pieces, in metres."""
    return [
        TerrainArtist().marks(scenario, board_rect(scenario), pixels_per_metre, by_difficulty=by_difficulty),
        *furniture.grid(scenario.board),
        *(mark for piece in pieces_of(scenario) for mark in piece_marks(scenario, piece)),
    ]


def titled_map(scenario: Scenario, pixels: float, *, by_difficulty: bool = False) -> tuple[list[Mark], QRectF]:
    """The map with its title and key, detailed enough to be `pixels` wide, and the rectangle that it fills."""
    dot, sheet = Sizes.of(scenario.board).dot, furniture.sheet_rect(scenario.board)
    key, key_height = furniture.key(scenario, sheet.width() / dot - 2 * furniture.MARGIN, by_difficulty=by_difficulty)
    marks = [
        Group(board_marks(scenario, pixels / sheet.width(), by_difficulty=by_difficulty), clip=sheet),
        *furniture.frame(scenario.board),
        *furniture.header(scenario),
        *furniture.footer(scenario),
        Group(key, (sheet.left() + furniture.MARGIN * dot, sheet.bottom() + 2 * dot), dot),
    ]
    return marks, sheet.adjusted(0, -furniture.HEADER * dot, 0, (key_height + 14) * dot)
