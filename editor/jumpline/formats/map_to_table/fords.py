"""Fords that a map marks with a single point, where a way meets the water."""

from collections.abc import Sequence

import shapely

from jumpline.formats.map_to_table.feature_terrain import WATERS, WAYS, is_ford_point
from jumpline.formats.map_to_table.pieces import Piece
from jumpline.formats.maps.map_data import MapData, Skipped
from jumpline.formats.maps.projection import Window
from jumpline.model.geometry import Geometry

# Metres.
_LONGEST = 400
_WIDTH = 4.0  # where no way gives it one
_ONTO_THE_BANK = 1.0


def with_fords(pieces: list[Piece], data: MapData, window: Window, slack: float, skipped: Skipped) -> list[Piece]:
    """The pieces, and a ford from bank to bank at each such point. Lines may have moved by `slack` metres."""
    marks = [each for each in data.features if is_ford_point(each)]
    if not marks:
        return pieces
    table = shapely.box(0, 0, window.width, window.height)
    waters = _Nearby([each for each in pieces if each.terrain in WATERS], slack)
    ways = _Nearby([each for each in pieces if each.terrain in WAYS and each.is_line], slack)
    fords, spots = [], []
    for mark in marks:
        spot = shapely.transform(mark.parts[0], window.metres)
        if not table.intersects(spot):
            skipped["outside", ""] += 1
        elif ford := _ford(spot, waters.at(spot), ways.at(spot), mark.tags.get("name", "")):
            fords.append(ford)
            spots.append(spot)
        else:
            skipped["dry_ford", ""] += 1
    forded = shapely.union_all(spots)
    return [*(each for each in pieces if not (each.is_invented and each.geometry.dwithin(forded, slack))), *fords]


class _Nearby:
    """Finds the pieces that cover a spot, the nearest first."""

    def __init__(self, pieces: Sequence[Piece], slack: float) -> None:
        self._pieces = pieces
        self._slack = slack
        self._tree = shapely.STRtree([each.geometry for each in pieces])
        self._reach = max((each.half_width for each in pieces), default=0) + slack

    def at(self, spot: Geometry) -> list[Piece]:
        near = (self._pieces[n] for n in self._tree.query(spot, "dwithin", self._reach))
        covering = (each for each in near if each.geometry.distance(spot) <= each.half_width + self._slack)
        return sorted(covering, key=lambda each: each.geometry.distance(spot))


def _ford(spot: Geometry, waters: Sequence[Piece], ways: Sequence[Piece], name: str) -> Piece | None:
    """The wet stretch of the ways through a spot, or with no way, the shortest line across the water."""
    if not waters:
        return None
    room = spot.buffer(_LONGEST / 2)
    wet = shapely.union_all([each.geometry.buffer(each.half_width + _ONTO_THE_BANK) & room for each in waters])
    if ways:
        # A way often ends at the ford, where another goes on.
        course = shapely.union_all([each.geometry for each in ways])
    else:
        bank = shapely.get_coordinates(shapely.shortest_line(spot, wet.boundary))
        outward = (bank[1] - bank[0]) * _LONGEST / max(spot.distance(wet.boundary), 0.01)
        course = shapely.LineString([bank[0] - outward, bank[0] + outward])
    stretches = [each for each in shapely.get_parts(shapely.line_merge(course & wet)) if each.length]
    if not stretches:
        return None
    stretch = min(stretches, key=spot.distance)
    width = max((each.width or 0 for each in ways), default=_WIDTH)
    return Piece("ford", stretch, width, name, "ford=yes", size=width)
