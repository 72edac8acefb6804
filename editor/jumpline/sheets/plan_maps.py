"""The small maps of a player's printed plans."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from jumpline.drawing import paths
from jumpline.drawing.marks import Group, Ink, Mark
from jumpline.drawing.pieces import piece_marks
from jumpline.drawing.plans import counted_area
from jumpline.drawing.terrain import TerrainArtist
from jumpline.drawing.whole_map import board_rect
from jumpline.model.entities import Zone
from jumpline.model.sizes import Sizes
from jumpline.model.view import View
from jumpline.planning.matchup import Matchup
from jumpline.sheets.pages import BLACK

_LANDMARK = 0.65  # of the lettering's size, so that a sign hides little of a plan


def ground_marks(view: View, question: Matchup, dot: float, zones: Iterable[Zone | None] = ()) -> list[Mark]:
    """What every plan's map has: the terrain, the areas in which men count, and the objectives; and any zones."""
    targets = filter(None, dict.fromkeys(question.targets))
    return [
        TerrainArtist().marks(view, board_rect(view), 0),
        *counted_area((ring for target in targets for ring in target.outlines()), dot),
        *landmark_marks(view, zones, dot),
    ]


def landmark_marks(view: View, zones: Iterable[Zone | None], dot: float) -> list[Mark]:
    """Some zones and all the objectives, drawn boldly enough for a small map whose lettering has that `dot`."""
    magnified = view.board.magnified * max(_LANDMARK * dot / Sizes.of(view.board).dot, 1)
    bold = replace(view, board=replace(view.board, magnified=magnified))
    pieces = [*dict.fromkeys(filter(None, zones)), *view.objectives]
    return [mark for piece in pieces for mark in piece_marks(bold, piece)]


def framed_map(view: View, marks: Sequence[Mark], scale: float) -> list[Mark]:
    """Marks on the board, in a frame, at so many millimetres to the metre."""
    rect = board_rect(view)
    frame = paths.box(0, 0, rect.width() * scale, rect.height() * scale)
    return [Group(marks, scale=scale, clip=rect), Ink(frame, line=BLACK, width=0.25)]
