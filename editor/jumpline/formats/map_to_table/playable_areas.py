"""Woods, fields and houses as pieces for a table. A `unit` is a table centimetre, times how playable."""

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import shapely
from shapely import affinity

from jumpline.formats.map_to_table.feature_terrain import WAYS
from jumpline.formats.map_to_table.pieces import Fit, Piece
from jumpline.formats.maps.map_data import Skipped
from jumpline.model.geometry import Geometry, ahead, bearing, polygons_in, turned_box

_BUILDINGS = ("building", "ruin", "bunker")
# Units across.
_LEAST_AREA = 5.0
_LEAST_BLOCK = 5.0
_HOUSE = 4.5
_SMALLEST_HOUSE = 1.2  # centimetres; where most are smaller, they become blocks
_NEIGHBOURS = [complex(across, down) for across in (-1, 0, 1) for down in (-1, 0, 1)]
_MOVES = [(0, 0.0), *((heading, far) for far in (0.35, 0.7) for heading in range(0, 360, 45))]
_KEPT_APART = ("crops", "open", "town", "bridge")


def _without_small_holes(area: shapely.Polygon, least: float) -> Geometry:
    return shapely.Polygon(area.exterior, [ring for ring in area.interiors if shapely.Polygon(ring).area >= least])


def _closed(areas: Sequence[Geometry], gap: float) -> Geometry:
    """The areas, joined across gaps of up to twice `gap`."""
    wide = shapely.union_all(shapely.buffer(areas, gap, join_style="mitre", mitre_limit=1.5))
    return wide.simplify(gap / 8).buffer(-gap, join_style="mitre", mitre_limit=1.5)


def _cover(pieces: Sequence[Piece], unit: float, skipped: Skipped) -> Iterator[Piece]:
    """The areas with neighbouring woods and waters made one, and no specks. Fields stay apart, as models would."""
    groups: dict[object, list[Piece]] = defaultdict(list)
    for n, each in enumerate(pieces):
        groups[n if each.terrain in _KEPT_APART else each.terrain].append(each)
    least = (_LEAST_AREA * unit) ** 2
    for group in groups.values():
        tree = shapely.STRtree([each.geometry for each in group])
        used: set[int] = set()
        for part in polygons_in(_closed([each.geometry for each in group], 0.4 * unit)):
            members = tree.query(part, "intersects").tolist()
            is_river = group[0].terrain == "river" and part.length > 4 * _LEAST_AREA * unit
            if members and (is_river or (part.area >= least and not part.buffer(-0.7 * unit).is_empty)):
                used.update(members)
                largest = max((group[n] for n in members), key=lambda each: each.size)
                yield replace(largest, geometry=_without_small_holes(part, least).simplify(0.25 * unit))
        skipped.update(("speck", each.tag) for n, each in enumerate(group) if n not in used)


def _models(houses: Sequence[Piece], barred: Geometry, unit: float, apart: float, skipped: Skipped) -> list[Piece]:
    """The houses that there is room for, the most notable first, as models that stand off the `barred` ground."""
    kept: list[Piece] = []
    taken: dict[complex, list[Geometry]] = defaultdict(list)  # by squares, so that only near models are compared
    square = 4 * _HOUSE * unit + apart
    shapely.prepare(barred)
    for house in sorted(houses, key=lambda each: (not each.is_landmark, not each.name, -each.geometry.area)):
        centre = house.geometry.centroid
        cell = complex(centre.x // square, centre.y // square)
        near = [each for step in _NEIGHBOURS for each in taken.get(cell + step, ())]
        is_crowded = shapely.dwithin(centre, near, apart).any()
        model = None if is_crowded else _place_model(house.geometry, barred, near, unit, apart)
        if model:
            kept.append(replace(house, geometry=model))
            taken[cell].append(model)
        else:
            skipped["crowded", house.tag] += 1
    return kept


def _place_model(house: Geometry, barred: Geometry, near: list[Geometry], unit: float, apart: float) -> Geometry | None:
    """A house grown to the size of a model, and moved a little if that makes room for it."""
    model = _at_model_size(house, unit)
    if not model:
        return None
    for heading, houses_away in _MOVES:
        moved = affinity.translate(model, *ahead((0, 0), heading, houses_away * _HOUSE * unit))
        if not barred.intersects(moved) and not shapely.dwithin(moved, near, apart).any():
            return moved
    return None


def _at_model_size(house: Geometry, unit: float) -> Geometry:
    a, b, c = shapely.get_coordinates(shapely.oriented_envelope(house))[:3].tolist()
    (depth, _across), (length, heading) = sorted(((math.dist(a, b), bearing(a, b)), (math.dist(b, c), bearing(b, c))))
    if length >= _HOUSE * unit and depth >= 0.6 * _HOUSE * unit:
        return house.simplify(0.3 * unit)
    return turned_box(
        (house.centroid.x, house.centroid.y), max(depth, 0.66 * _HOUSE * unit), max(length, _HOUSE * unit), heading
    )


def _blocks(houses: Sequence[Piece], barred: Geometry, unit: float, skipped: Skipped) -> Iterator[Piece]:
    """The houses as town blocks, and as models where they are too lonely for one. Streets are drawn over a block."""
    shapes = [each.geometry for each in houses]
    wide = shapely.union_all(shapely.buffer(shapely.convex_hull(shapes), 3 * unit, quad_segs=2)).simplify(0.3 * unit)
    built = wide.buffer(-2.8 * unit, quad_segs=2).buffer(1.3 * unit, quad_segs=1)
    least = (_LEAST_BLOCK * unit) ** 2
    large = (each for each in polygons_in(built) if each.area >= least)
    tree = shapely.STRtree(shapes)
    blocks = [
        _without_small_holes(each, 4 * least).simplify(0.8 * unit)
        for each in large
        if len(tree.query(each, "intersects")) > 2
    ]
    town = shapely.union_all(blocks)
    inside = (
        shapely.dwithin(town, [each.geometry for each in houses], 2 * unit) if blocks else np.zeros(len(houses), bool)
    )
    skipped += Counter({("merged", ""): int(inside.sum())})
    yield from (Piece("town", each, size=each.area) for each in blocks)
    yield from _models(list(itertools.compress(houses, ~inside)), barred | town, 0.85 * unit, 16 * unit, skipped)


def playable_cover(areas: Sequence[Piece], unit: float, skipped: Skipped) -> list[Piece]:
    """The areas other than buildings, simplified into pieces for a table."""
    found = list(_cover([each for each in areas if each.terrain not in _BUILDINGS], unit, skipped))
    # Open ground needs no piece, unless it is a clearing in something.
    others = shapely.STRtree([each.geometry for each in found if each.terrain != "open"])
    idle = [
        each
        for each in found
        if each.terrain == "open" and not len(others.query(each.geometry.point_on_surface(), "within"))
    ]
    skipped.update(("unwanted", each.tag) for each in idle)
    return [each for each in found if each not in idle]


def playable_houses(
    areas: Sequence[Piece], laid: Sequence[Piece], fit: Fit, centimetre: float, skipped: Skipped
) -> list[Piece]:
    """The buildings among the areas, as town blocks or as models. `laid` is all else that is on the table."""
    houses = [each for each in areas if each.terrain in _BUILDINGS]
    unit = fit.playable * centimetre
    if not houses:
        return []
    in_the_way = (each for each in laid if each.terrain in (*WAYS, "river", "stream", "sea", "pond"))
    barred = shapely.union_all([each.geometry.buffer(each.half_width) for each in in_the_way])
    is_tiny = np.median([each.geometry.area for each in houses]) < (_SMALLEST_HOUSE * centimetre) ** 2
    if fit.houses == "blocks" or (fit.houses is None and is_tiny):
        return list(_blocks(houses, barred, unit, skipped))
    return _models(houses, barred, unit, (9 if fit.houses == "few" else 2.5) * unit, skipped)
