"""Which shapes still stand for their pieces after an edit, so that counts and packing lists stay true.

A rigid piece may be moved, turned and flipped. One that is laid by the length may also be bent, stretched and cut.
Any other change, of its type or of its size on the table, makes it an ordinary shape.
"""

import math
from collections import defaultdict
from dataclasses import replace

import shapely

from jumpline.model.board import Board
from jumpline.model.content import C, Content
from jumpline.model.entities import Shape, changed_things

_ALIKE = 0.004  # the share by which two measures of one piece may differ, since points are rounded
_HAIR = 0.2  # or the millimetres on the table


def with_ties_checked(before: Content, after: C) -> tuple[C, list[Shape]]:
    """Untie each shape that an edit has made unlike its piece. Also returns those shapes as they were tied."""
    rescaled = before.board.scale != after.board.scale
    old, new = (before.terrain, after.terrain) if rescaled else changed_things(before.terrain, after.terrain)
    was = {shape.uid: shape for shape in old if shape.piece}
    alike = defaultdict[str | None, list[Shape]](list)
    for shape in was.values():
        alike[shape.piece].append(shape)

    def is_untied(shape: Shape) -> bool:
        # A new shape is a part of one that changed, if any of its kind did. If none did, it was placed or pasted.
        own = was.get(shape.uid)
        origins = [own] if own and own.piece == shape.piece else alike[shape.piece]
        return bool(origins) and not any(_is_same_piece(each, before.board, shape, after.board) for each in origins)

    untied = {shape.uid: shape for shape in new if shape.piece and is_untied(shape)}
    if not untied:
        return after, []
    terrain = (without_piece(shape) if shape.uid in untied else shape for shape in after.terrain)
    return after.with_list("terrain", terrain), list(untied.values())


def without_piece(shape: Shape) -> Shape:
    return replace(shape, piece=None, piece_name="", by_length=False)


def _is_same_piece(old: Shape, old_board: Board, new: Shape, new_board: Board) -> bool:
    if old.type != new.type or old.is_path != new.is_path:
        return False
    bends = old.is_path and (old.by_length or len(old.path) > 2)
    if old.is_path and not bends and len(new.path) > 2:
        return False
    sizes = zip(_measures(old, old_board, bends=bends), _measures(new, new_board, bends=bends), strict=True)
    return all(math.isclose(*pair, rel_tol=_ALIKE, abs_tol=_HAIR) for pair in sizes)


def _measures(shape: Shape, board: Board, *, bends: bool) -> list[float]:
    """Lengths on the table that moving and turning leave alone."""
    if shape.is_path:
        metres = [shape.width or 0] if bends else [shape.width or 0, math.dist(shape.path[0], shape.path[-1])]
    else:
        area = shape.geometry
        metres = [math.sqrt(area.area), area.length / 4, float(shapely.minimum_bounding_radius(area))]
    return [board.table_mm(each) for each in metres]
