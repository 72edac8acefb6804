"""What it takes to lay the table: a plan with a number on each piece, and a list that places them."""

from collections.abc import Iterator
from functools import partial

from jumpline.model import measures
from jumpline.model.board import Board
from jumpline.model.entities import Shape, Symbol
from jumpline.model.grid_holds import hold_of
from jumpline.model.view import View
from jumpline.model.wording import joined, say
from jumpline.sheets.blocks import Block, Drawing, paragraph
from jumpline.sheets.pack.drawn_parts import drawn_from
from jumpline.sheets.pack.packing_list import packing_list
from jumpline.sheets.pack.piece_list import pieces_table, what_to_bring
from jumpline.sheets.pack.plan_drawing import draw_plan
from jumpline.sheets.pack.plan_joints import joints
from jumpline.sheets.pack.plan_pieces import Laying, Piece, lay_table
from jumpline.sheets.pack.ratings_table import ratings_table
from jumpline.sheets.worded_blocks import note


def plan_and_pieces(view: View) -> Iterator[Block]:
    """The plan of the table and the list of its pieces with their ratings, if there is any terrain or symbol on it."""
    laying = lay_table(view)
    if not any(isinstance(piece.thing, Shape | Symbol) for piece in laying.pieces):
        return
    has_joints = next(joints(view), None) is not None
    yield from note(*_how_to_read(view.board, laying), *_limits(laying), say("setup.joints") if has_joints else "")
    title, description = say("setup.plan"), say("setup.plan_description")
    draw = partial(draw_plan, view, laying.numbered, title)
    yield Drawing(draw, description, "wide", "bottom", made_from=drawn_from(view, "plan", title), keeps_near=True)
    yield from packing_list(view, laying)
    has_boxes = any(piece.is_owned for piece in laying.pieces)
    bring = _to_bring(view, laying, has_boxes=has_boxes)
    label = say("setup.label.bring_too" if has_boxes else "setup.label.bring") if bring else ""
    if label:
        yield paragraph(bring, label)
    yield from pieces_table(view, laying.numbered, has_boxes=has_boxes)
    yield from ratings_table(view)


def _to_bring(view: View, laying: Laying, *, has_boxes: bool) -> str:
    """The total of whatever is not in the packing list."""

    def total(*, secret: bool) -> str:
        def is_counted(piece: Piece) -> bool:
            return not piece.is_owned and piece.thing.secret == secret

        numbered = ((number, piece) for number, piece in enumerate(laying.numbered, 1) if is_counted(piece))
        return what_to_bring(view, filter(is_counted, laying.pieces), numbered, has_boxes=has_boxes)

    plain, secret = total(secret=False), total(secret=True)
    return joined(plain and say("setup.bring", pieces=plain), secret and say("setup.bring_secret", pieces=secret))


def _how_to_read(board: Board, laying: Laying) -> Iterator[str]:
    yield say("setup.order")
    yield say("setup.inches") if board.table_unit == "in" else say("setup.centimetres")
    if board.cells.on_mat:
        yield say("setup.hexes", size=measures.length(board, board.cell, exact=True))
        if all(piece.members == 1 and hold_of(piece.thing, board.cells) for piece in laying.numbered):
            return
    left, _right, top, _bottom = measures.edge_names(board)
    yield say("setup.points", across=left, down=top)
    yield say("setup.sizes")


def _limits(laying: Laying) -> Iterator[str]:
    if any(piece.members > 1 for piece in laying.numbered):
        yield say("setup.groups")
    if count := laying.unnumbered:
        yield say("setup.unnumbered", count=count)
