"""The usual tables, each as its width, depth and unit, with its name."""

from jumpline.i18n import N_
from jumpline.model.board import Board

# Thirteen 10 cm hexes by nine. It is a hair short of 130 cm, so that the short rows hold twelve.
HEX_BOARD = (129.99, 80.83, "cm")
TABLES = (
    ((180, 120, "cm"), "180 × 120 cm"),
    ((120, 120, "cm"), "120 × 120 cm"),
    ((120, 90, "cm"), "120 × 90 cm"),
    ((240, 150, "cm"), "240 × 150 cm"),
    ((72, 48, "in"), N_("6 × 4 feet")),
    ((48, 48, "in"), N_("4 × 4 feet")),
    ((96, 48, "in"), N_("8 × 4 feet")),
    ((96, 72, "in"), N_("8 × 6 feet")),
    (HEX_BOARD, N_("A board of 13 × 9 hexes")),
)


def hex_board_of(board: Board) -> tuple[float, float, str]:
    """The table that holds 13 × 9 of a mat's own hexes, a hair short as `HEX_BOARD` is."""
    width, depth = (board.on_table(count * pitch) for count, pitch in zip((13, 9), board.cells.pitch, strict=True))
    tips = board.on_table(board.cell) / 12**0.5  # of the last line of hexes, which no next line overlaps
    width, depth = (width - 0.01, depth + tips) if board.grid == "hex_pointy" else (width + tips, depth - 0.01)
    return round(width, 2), round(depth, 2), board.table_unit
