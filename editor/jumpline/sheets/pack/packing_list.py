"""What to take from the owner's boxes: a row for each piece that the map names, with how many or what length."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import shapely

from jumpline.model import measures
from jumpline.model.board import Board
from jumpline.model.entities import Shape
from jumpline.model.view import View
from jumpline.model.wording import joined, say
from jumpline.sheets.blocks import Row, Table, spans
from jumpline.sheets.pack.piece_list import owned_size
from jumpline.sheets.pack.plan_figures import in_ranges, list_cell
from jumpline.sheets.pack.plan_pieces import Laying, Piece, is_laid_by_length
from jumpline.sheets.worded_blocks import headed_columns

_SHORT_LIST = 22  # rows, which fit under the plan


def packing_list(view: View, laying: Laying) -> Iterator[Table]:
    """The table of the owner's pieces, if the map has any. Secret ones are counted apart, and come last."""
    boxes, numbers = defaultdict[object, list[Piece]](list), defaultdict[object, list[int]](list)
    for number, piece in enumerate(laying.numbered, 1):
        numbers[piece.kind, piece.thing.secret].append(number)
    for piece in laying.pieces:
        if piece.is_owned:
            boxes[piece.kind, piece.thing.secret].append(piece)
    if not boxes:
        return
    head = [spans(say(f"packing.column.{name}")) for name in ("piece", "size", "amount", "numbers")]
    in_order = sorted(boxes, key=lambda box: (boxes[box][0].thing.secret, not numbers[box], numbers[box]))
    rows = [
        Row([list_cell(each) for each in (*_what_to_take(view, boxes[box]), in_ranges(numbers[box]))])
        for box in in_order
    ]
    yield from headed_columns(Table(head, rows, keeps_whole=len(rows) <= _SHORT_LIST))


def _what_to_take(view: View, pieces: Sequence[Piece]) -> tuple[str, str, str]:
    """The name of pieces from one box, their size, and how many or what length."""
    first, board = pieces[0], view.board
    shape = first.thing
    assert isinstance(shape, Shape)
    title = shape.piece_name or view.types[shape.type].title
    title = joined(title, say("secret")) if shape.secret else title
    if is_laid_by_length(first) and not first.sections:
        length = sum(each.course.length for each in pieces if each.course is not None)
        width = measures.piece_figure(board, shape.width or 0)
        return title, say("packing.wide", width=width) or width, measures.length(board, length)
    counts = {id(each.thing): each.sections or 1 for each in pieces}  # the table's edge may cut one in two
    return title, _size_of_one(board, first, shape), measures.number(sum(counts.values()))


def _size_of_one(board: Board, piece: Piece, shape: Shape) -> str:
    if shape.is_path:
        sides = piece.section_length or shapely.LineString(shape.course.array).length, shape.width or 0
        return "\u00a0×\u00a0".join(measures.piece_figure(board, side) for side in sides)
    return owned_size(board, shape)
