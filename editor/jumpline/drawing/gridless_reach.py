"""A unit's reach on a table with no grid, drawn on the map."""

import math
from collections.abc import Iterator
from dataclasses import replace

from PySide6.QtCore import QRectF

from jumpline.drawing import paths
from jumpline.drawing.colours import WHITE, with_opacity
from jumpline.drawing.marching import ANGLE_COLOURS, FREE_ZONE
from jumpline.drawing.marks import INK, Ink, Mark, Text
from jumpline.model import measures
from jumpline.model.board import Board
from jumpline.model.geometry import Point, ahead, shifted
from jumpline.rules.march.gridless import GridlessMove

_TYPE, _LEAST_LABELLED = 12, 14  # pixels


def outline_marks(move: GridlessMove, objective: Point | None) -> list[Mark]:
    """The reach in the wheel's colours, and the free zone round the objective."""
    outline = paths.path_of(move.outline)
    return [
        Ink(outline, with_opacity(WHITE, 0.45)),
        *(
            Ink(paths.path_of(each.area), with_opacity(ANGLE_COLOURS[each.eighths], 0.5), with_opacity(INK, 0.25), -1)
            for each in move.sectors
        ),
        Ink(outline, line=INK, width=-1.6),
        *(_free_zone(move, objective) if objective else ()),
    ]


def _free_zone(move: GridlessMove, objective: Point) -> list[Mark]:
    zone = paths.circle(objective, move.rules.free_radius * move.cell)
    return [
        Ink(zone, with_opacity(FREE_ZONE, 0.1), FREE_ZONE, -2.2, (3, 2)),
        Ink(paths.line(move.start, objective), line=FREE_ZONE, width=-1.5, dashes=(1, 3)),
    ]


def length_marks(move: GridlessMove, board: Board, pixel: float) -> Iterator[Mark]:
    """Each sector's length, just beyond the end of its middle line, if it has room. All are kept on the table."""
    taken: list[QRectF] = []
    for sector in move.sectors:
        if sector.length >= _LEAST_LABELLED * pixel:
            clearance = 9 + 14 * abs(math.sin(math.radians(sector.heading)))  # words are wider than they are high
            at = ahead(move.start, sector.heading, sector.length + clearance * pixel)
            text = Text(measures.length(board, sector.length, exact=True), at, _TYPE * pixel, "bold", halo=True)
            text = _on_the_table(text, board, 3 * pixel)
            if not any(text.bounds().intersects(each) for each in taken):
                taken.append(text.bounds())
                yield text


def _on_the_table(text: Text, board: Board, margin: float) -> Text:
    box = text.bounds().adjusted(-margin, -margin, margin, margin)
    right = max(-box.left(), 0) + min(board.width - box.right(), 0)
    down = max(-box.top(), 0) + min(board.height - box.bottom(), 0)
    return replace(text, at=shifted(text.at, (right, down)))
