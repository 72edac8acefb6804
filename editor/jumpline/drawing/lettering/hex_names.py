"""Which hexes show their names: those where the name lies on plain ground, clear of all else."""

import itertools

import numpy as np
import shapely

from jumpline.drawing.fonts import text_width
from jumpline.drawing.grid import cell_names
from jumpline.drawing.lettering.layout import Lettering
from jumpline.drawing.marks import Text
from jumpline.drawing.room import boxes_round
from jumpline.drawing.style import look_of
from jumpline.model.geometry import Bounds
from jumpline.model.memo import by_identity
from jumpline.model.sizes import Sizes
from jumpline.model.view import View

_MARGIN = 3.5  # grains, for the edges, ticks and rounded bends that are drawn beside a border
_QUIET_TEXTURES = (None, "sea", "pond", "river", "shallows", "sand", "snow", "ruts")


def legible_hex_names(view: View, lettering: Lettering | None = None) -> list[Text]:
    """The hexes' names that can be read on a view's terrain, and among the pieces and names of `lettering`."""
    return [name for name, box in _on_plain_ground(view) if lettering is None or lettering.is_clear(box)]


@by_identity(lambda view: (view.board, view.style, view.terrain, view.terrain_types))
def _on_plain_ground(view: View) -> list[tuple[Text, Bounds]]:
    """Each name, with its box, that is wholly on the board, crosses no border and lies on no trees or the like."""
    names = cell_names(view)
    if not names:
        return []
    halves = [(text_width(each.text, each.size, each.face) / 2, 0.4 * each.size) for each in names]
    corners = boxes_round([each.at for each in names], halves)
    margin = _MARGIN * Sizes.of(view.board).texture * np.array([-1, -1, 1, 1])
    boxes = np.asarray(shapely.box(*(corners + margin).T))
    on_board = (corners[:, :2] >= 0).all(1) & (corners[:, 2:] <= (view.board.width, view.board.height)).all(1)
    is_plain = np.ones(len(names), bool)
    areas = np.array([each.geometry for each in view.terrain], object)
    over, under = shapely.STRtree(areas).query(boxes, "intersects")
    is_inside = np.asarray(shapely.covers(areas[under], boxes[over]))
    on_contour = np.zeros(len(names), bool)
    for shape, name, inside in sorted(zip(under.tolist(), over.tolist(), is_inside.tolist(), strict=True)):
        kind = view.types[view.terrain[shape].type]
        if kind.relief:
            on_contour[name] |= not inside
        else:  # from bottom to top, so the topmost decides
            is_plain[name] = inside and look_of(kind).texture in _QUIET_TEXTURES
    placed = zip(names, map(tuple, corners.tolist()), strict=True)
    return list(itertools.compress(placed, is_plain & on_board & ~on_contour))
