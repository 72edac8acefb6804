"""Puts a table that was made round some of a map's terrain into that map."""

from dataclasses import replace

import shapely

from jumpline.editing.table_making.keeping import standing_ground
from jumpline.editing.table_making.offers import TableWish
from jumpline.editing.taking.take import take
from jumpline.model.content import Content
from jumpline.model.entities import Side
from jumpline.model.view import View

_TERMS_OF_A_GAME = ("turns", "victory", "special_rules", "wind")


def has_room_for_a_game(view: Content) -> bool:
    """Whether a game can be laid out on a map, which it cannot beside one of the author's."""
    return not (view.units or view.zones or view.objectives or view.entries)


def wish_on(view: Content, wish: TableWish) -> TableWish:
    """The wish for an open map. What stands in the open there is not to find itself in a river or a house."""
    # A guard on a kept bridge must not keep the road from it.
    taken = shapely.STRtree([each.geometry for each in wish.kept if not view.types[each.type].relief])
    clear = tuple(each for each in standing_ground(view) if not taken.query(each.centroid, "intersects").size)
    return replace(wish, board=view.board, types=view.terrain_types, sides=view.sides, clear=clear)


def filled_in(view: View, made: Content) -> View:
    """The map with the made table's terrain, which holds what was kept of its own, and with that table's game."""
    new_types = tuple(kind for kind in made.terrain_types if kind.id not in view.types)
    view = replace(view.with_list("terrain", made.terrain), terrain_types=view.terrain_types + new_types)
    if has_room_for_a_game(made) or not has_room_for_a_game(view):
        return view
    game = Content(
        board=view.board,
        sides=made.sides,
        zones=made.zones,
        objectives=made.objectives,
        divisions=made.divisions,
        units=made.units,
        entries=made.entries,
        drop_methods=made.drop_methods,
    )
    joins = {side.id: side.id if view.find(Side, side.id) else None for side in made.sides}
    blank = Content(board=view.board)
    terms = {name: getattr(made, name) for name in _TERMS_OF_A_GAME if getattr(view, name) == getattr(blank, name)}
    return replace(take(view, game, joins=joins).view, **terms)
