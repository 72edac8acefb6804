"""Lets the shapes that an author drew stand for the pieces that they take from his boxes."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import shapely

from jumpline.i18n import _, cut_short
from jumpline.model import measures
from jumpline.model.board import Board
from jumpline.model.collection import CROSSINGS, Collection, Piece
from jumpline.model.entities import Shape
from jumpline.model.stand_ins import likeness

_MOST_CHANGE = 2  # the factor by which a path's width may change, and it still be what he drew


class Claimed(NamedTuple):
    shapes: tuple[Shape, ...]  # in their order, with their uids
    notes: tuple[str, ...]


def claim_pieces(collection: Collection, board: Board, kept: Sequence[Shape], locked: Container[int] = ()) -> Claimed:
    """Names a piece for each shape that could be one, while the boxes last. Only a path's width may change."""
    shapes, left = list(kept), collection.left_after(kept, board)
    index = shapely.STRtree([each.geometry for each in kept])
    widths, unmatched = dict[str, None](), dict[str, None]()
    for n, shape in enumerate(kept):
        if shape.geometry.is_empty or collection.piece_of(shape, board) or shape.type not in collection.types:
            continue
        kind = collection.types[shape.type]
        for piece, named in _as_pieces(collection, board, shape):
            needed = collection.used_by([named], board)[piece.id]
            is_resized = named.width != shape.width
            if needed > left[piece.id] or (is_resized and (shape.uid in locked or _upsets(named, shape, kept, index))):
                continue
            shapes[n] = named
            left[piece.id] -= needed
            if is_resized:
                width = f"{measures.piece_figure(board, named.width or 0)} {board.table_unit}"
                widths[f"{shape.name or kind.title}, {width}"] = None
            break
        else:
            if any(each.owned and likeness(kind, collection.types[each.type]) for each in collection.pieces):
                unmatched[shape.name or kind.title] = None
    resized = _("What you drew keeps its course, and takes the width of your piece: {names}.")
    unlike = _("No piece of yours stands for these as they are drawn: {names}. “Fit to my terrain” can redraw them.")
    said = ((resized, "; ".join(widths)), (unlike, ", ".join(unmatched)))
    return Claimed(tuple(shapes), tuple(text.format(names=cut_short(names, 200)) for text, names in said if names))


def _as_pieces(collection: Collection, board: Board, shape: Shape) -> Iterator[tuple[Piece, Shape]]:
    """The shape as each piece of its type that it could be, the nearest in width first."""
    if shape.piece:  # it is from somebody else's boxes
        return
    metres, drawn = collection.metres_each(board), shape.width or 0
    alike = (each for each in collection.pieces if each.type == shape.type)
    for piece in sorted(alike, key=lambda each: abs((each.width or 0) * metres - drawn)):
        named = replace(shape, piece=piece.id, piece_name=piece.name, by_length=piece.bends)
        width = round((piece.width or 0) * metres, 3)
        if piece.bends and not collection.piece_of(named, board) and 0 < drawn / _MOST_CHANGE <= width:
            named = replace(named, width=min(width, drawn * _MOST_CHANGE))
        if collection.piece_of(named, board):
            yield piece, named


def _upsets(resized: Shape, drawn: Shape, kept: Sequence[Shape], index: shapely.STRtree) -> bool:
    """Whether a new width would meet or leave a neighbour, or outgrow a bridge."""
    before, after = (set(index.query(each.geometry, "intersects").tolist()) for each in (drawn, resized))
    spans = (kept[n] for n in after if kept[n].type in CROSSINGS and kept[n].path)
    ends = (shapely.Point(end) for span in spans for end in span.path.array[[0, -1]])
    return before != after or any(resized.geometry.contains(end) and not drawn.geometry.contains(end) for end in ends)
