"""A picture of what a player did in the file that he sent back."""

import math
from collections.abc import Sequence

from PySide6.QtGui import QImage

from jumpline.drawing import paths
from jumpline.drawing.colours import WHITE, Colour
from jumpline.drawing.marks import INK, Ink, Mark, Text, arrow
from jumpline.drawing.style import COLOUR
from jumpline.drawing.whole_map import map_layers
from jumpline.model import measures
from jumpline.model.played import played
from jumpline.model.sizes import Sizes
from jumpline.model.view import View
from jumpline.rules.play.conditions import is_setting_up
from jumpline.rules.play.recap import table_now
from jumpline.session.mailed_acts import Act
from jumpline.sheets.pictures import render_marks
from jumpline.sheets.turn_pictures import BARE_MAP


def reply_picture(view: View, acts: Sequence[Act], width: int) -> QImage:
    """Draw the table as it is, with each act numbered on it. Those that are left out are red."""
    layers, rect = map_layers(played(view) if is_setting_up(view) else table_now(view), width, BARE_MAP)
    marks = [mark for layer in layers.values() for mark in layer]
    dot = Sizes.of(view.board).dot
    for act in acts:
        if act.start and act.end and act.start != act.end:
            marks += arrow(act.start, act.end, _colour_of(act), 2.4 * dot, halo=True)
    for number, act in enumerate(acts, 1):
        marks += _tag(view, act, number)
    return render_marks(marks, rect, width)


def _colour_of(act: Act) -> Colour:
    return COLOUR["enemy_cell"] if act.fault else INK


def _tag(view: View, act: Act, number: int) -> list[Mark]:
    """Draw an act's number where it ends, with its length if it is a move."""
    if act.end is None:
        return []
    dot, colour, marks = Sizes.of(view.board).dot, _colour_of(act), list[Mark]()
    x, y = act.end[0], act.end[1] - 15 * dot
    marks.append(Ink(paths.circle((x, y), 11 * dot), colour, WHITE, 1.5 * dot))
    marks.append(Text(str(number), (x, y), 14 * dot, "bold", WHITE))
    if act.is_a_move and act.start:
        length = measures.length(view.board, math.dist(act.start, act.end))
        marks.append(Text(length, (x + 14 * dot, y), 15 * dot, "bold", colour, align=0, halo=True))
    return marks
