"""The small maps of a player's printed plans."""

from collections.abc import Sequence

from jumpline.drawing import paths
from jumpline.drawing.marks import Group, Ink, Mark
from jumpline.drawing.pieces import piece_marks
from jumpline.drawing.plans import counted_area
from jumpline.drawing.terrain import TerrainArtist
from jumpline.drawing.whole_map import board_rect
from jumpline.model.view import View
from jumpline.planning.matchup import Matchup
from jumpline.sheets.pages import BLACK


def ground_marks(view: View, question: Matchup, dot: float) -> list[Mark]:
    """What every plan's map has: the terrain, the areas in which men count, and the objectives."""
    targets = filter(None, dict.fromkeys(question.targets))
    return [
        TerrainArtist().marks(view, board_rect(view), 0),
        *counted_area((ring for target in targets for ring in target.outlines()), dot),
        *(mark for objective in view.objectives for mark in piece_marks(view, objective)),
    ]


def framed_map(view: View, marks: Sequence[Mark], scale: float) -> list[Mark]:
    """Marks on the board, in a frame, at so many millimetres to the metre."""
    rect = board_rect(view)
    frame = paths.box(0, 0, rect.width() * scale, rect.height() * scale)
    return [Group(marks, scale=scale, clip=rect), Ink(frame, line=BLACK, width=0.25)]
