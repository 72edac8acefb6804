"""What it takes to lay the table: a plan with a number on each piece, and a list that places them."""

from collections.abc import Iterator
from functools import partial

from jumpline.i18n import _, ngettext
from jumpline.model import measures
from jumpline.model.board import Board
from jumpline.model.grid_holds import hold_of
from jumpline.model.view import View
from jumpline.sheets.blocks import Block, Drawing, Note, paragraph
from jumpline.sheets.pack.piece_list import pieces_table, what_to_bring
from jumpline.sheets.pack.plan_drawing import draw_plan
from jumpline.sheets.pack.plan_pieces import Laying, lay_table
from jumpline.sheets.pack.ratings_table import ratings_table


def plan_and_pieces(view: View) -> Iterator[Block]:
    """The plan of the table and the list of its pieces with their ratings, if there is any terrain or symbol on it."""
    laying = lay_table(view)
    if not (bring := what_to_bring(view, laying.pieces)):
        return
    yield Note(" ".join([*_how_to_read(view.board, laying), *_limits(laying)]))
    description = _("A plan of the table, on which each piece has its number in the list.")
    yield Drawing(partial(draw_plan, view, laying.numbered, _("Set-up plan")), description, "wide", "bottom")
    yield paragraph(bring, _("To bring:"))
    yield pieces_table(view, laying.numbered)
    yield from ratings_table(view)


def _how_to_read(board: Board, laying: Laying) -> Iterator[str]:
    yield _("Lay the pieces in the order of their numbers.")
    yield _("Measures are in inches.") if board.table_unit == "in" else _("Measures are in centimetres.")
    if board.cells.on_mat:
        text = _("Hexes are {size} across the flats. C4–C6 is a run of hexes, and C4/D4 is the side between two.")
        yield text.format(size=measures.length(board, board.cell, exact=True))
        if all(piece.members == 1 and hold_of(piece.thing, board.cells) for piece in laying.numbered):
            return
    left, _right, top, _bottom = measures.edge_names(board)
    yield _("(10, 20) is 10 from the {across} edge and 20 from the {down} edge.").format(across=left, down=top)
    yield _(
        "An area is placed by its middle, and its size is across × down. A line, or an area with an angle, is"
        " length × width. Angles are clockwise from the top of the plan."
    )


def _limits(laying: Laying) -> Iterator[str]:
    if any(piece.members > 1 for piece in laying.numbered):
        yield _("Neighbours in a dashed ring share a number, and are placed as one area.")
    if count := laying.unnumbered:
        yield ngettext(
            "{count} smaller piece is on the plan and in the total, but has no number.",
            "{count} smaller pieces are on the plan and in the total, but have no number.",
            count,
        ).format(count=count)
