"""Evens out the cover of a game's two sides, by giving the barer one spare pieces, or the other's woods and scrub."""

from collections.abc import Sequence

import numpy as np
import shapely

from jumpline.editing.table_making.moving import Movable, Room, Spared, movables, places_on, with_shapes, without
from jumpline.model.collection import Collection
from jumpline.model.geometry import Geometry
from jumpline.model.scenario import Scenario
from jumpline.planning.table_verdict import CoverMap

_MOST_CHANGES = 5


def evened(table: Scenario, collection: Collection, zones: Sequence[Geometry], spared: Spared) -> Scenario:
    """The table with like cover, or as near as it gets. No piece is taken from between the zones."""
    (x, y), (other_x, other_y) = (each.centroid.coords[0] for each in zones)
    between, types = shapely.union_all(zones).convex_hull, collection.types | table.types
    for _change in range(_MOST_CHANGES):
        cover = CoverMap(table).round_each((x, y), (other_x, other_y))
        if cover.unlikeness <= 1:
            break
        bare, rich = (complex(x, y), complex(other_x, other_y))[:: 1 if cover.first < cover.second else -1]
        lacking = abs(cover.first - cover.second) * table.board.width * table.board.height / 2
        useful = [
            each
            for each in movables(table, collection, spared, "wood", "rough", "field")
            if not (each.role == "field" and each.shapes)  # which would leave its hedges behind
            if types[each.pieces[0].type].cover and not each.touches(between)
            if all(_lead(complex(*shape.geometry.centroid.coords[0]), bare, rich) < 0 for shape in each.shapes)
        ]
        # One that is moved counts twice, as the other side loses it.
        useful.sort(key=lambda each: abs(each.area * (2 if each.shapes else 1) - lacking))
        if not (changed := _with_one_of(useful, table, collection, bare, rich, spared)):
            break
        table = changed
    return table


def _lead(at: complex, bare: complex, rich: complex) -> float:
    """How far a place lies on the barer side of the line that parts the sides."""
    return ((at - (bare + rich) / 2) / (bare - rich)).real * abs(bare - rich)


def _with_one_of(
    useful: Sequence[Movable], table: Scenario, collection: Collection, bare: complex, rich: complex, spared: Spared
) -> Scenario | None:
    """Lays the first that fits on the barer side, close to something else, where it does not look dropped."""
    room = Room(table, collection, spared.ground, places_on(table))
    leads = np.array([_lead(at, bare, rich) for at in room.places.tolist()])
    for movable in {(each.pieces[0].id, bool(each.shapes)): each for each in useful}.values():
        long = movable.radii.max()
        scores = (leads > long) / (long + np.abs(room.radii - 0.9 * long))
        if best := room.best_for(movable, np.tile(scores, (len(room.turns), 1))):
            return with_shapes(without(table, [movable]), collection, room.lay(movable, *best[1:]))
    return None
