"""Units made large enough to be read on a page, as far as their neighbours leave room.

Only their look changes. The window, and any map that is to be measured, draw them at their true size.
"""

import math
from dataclasses import replace

import numpy as np
import shapely

from jumpline.model.entities import Unit
from jumpline.model.geometry import Geometry, Point, ahead, turned_box
from jumpline.model.sizes import Sizes
from jumpline.model.view import View

# The least sizes, in dots. On A5 the symbol is 5.6 by 3.7 millimetres.
LEAST_SYMBOL = (32, 21)
_LEAST_BLOCK = (28, 13)  # a plain block has little inside it, and should still look like a line of battle
_LEAST_FIGURE, _LEAST_STAND = 7, 11.5  # radii: of a man, and of a stand that is drawn as a small symbol
_LEAST_LINE = 34
# How much of the growth in frontage and in depth a unit keeps, each time that it has to give way.
_SHARES = ((1, 1), (0.6, 1), (0.3, 0.85), (0, 0.7), (0, 0.5), (0, 0.3), (0, 0.15), (0, 0))
_GRAZE = 0.05  # the share of a unit that may lie on another, as where a line of battle bends
_MOST_UNITS = 600  # more have no room to grow


def with_legible_units(view: View) -> View:
    """The view with its small units enlarged about their middles. None comes to cover another, or an objective."""
    units = [unit for unit in view.units if not unit.is_waiting]
    if not 0 < len(units) <= _MOST_UNITS:
        return view
    sizes = Sizes.of(view.board)
    in_blocks = {side.id for side in view.sides if side.blocks}
    signs = [each.footprint_on(sizes) for each in view.objectives]
    true = np.array([*(_ground_taken(unit, sizes) for unit in units), *signs])
    taken, steps, grown = true.copy(), [0] * len(units), list(units)
    changed = set(range(len(units)))
    while changed:
        for index in changed:
            least = _LEAST_BLOCK if units[index].side in in_blocks else LEAST_SYMBOL
            grown[index] = _grown(units[index], sizes, least, *_SHARES[steps[index]])
            taken[index] = _ground_taken(grown[index], sizes)
        crowded = _crowded(taken, true, len(units))
        changed = {index for index in crowded if steps[index] + 1 < len(_SHARES)}
        for index in changed:
            steps[index] += 1
    by_uid = {unit.uid: unit for unit in grown}
    return view.with_list("units", (by_uid.get(unit.uid, unit) for unit in view.units))


def _crowded(taken: np.ndarray, true: np.ndarray, units: int) -> list[int]:
    """The units that lie on something more than they truly do. One that stands on an objective may cover it."""
    these, those = shapely.STRtree(taken).query(taken[:units], "intersects")
    these, those = these[these != those], those[these != those]
    truly = shapely.area(shapely.intersection(true[these], true[those]))
    added = shapely.area(shapely.intersection(taken[these], taken[those])) - truly
    areas = shapely.area(taken)
    is_hidden = added > _GRAZE * np.minimum(areas[these], areas[those])
    return these[is_hidden & ((those < units) | (truly == 0))].tolist()


def _ground_taken(unit: Unit, sizes: Sizes) -> Geometry:
    """What a unit covers, with a gap round it and the marks at its front. A jump line covers nothing."""
    if at := unit.symbol_at:
        frontage, depth = unit.stand_size(sizes)
        front = unit.front_size(sizes) * (2 if unit.echelon else 0.5)
        gap = 2 * sizes.dot
        return turned_box(ahead(at, unit.facing, front / 2), frontage + gap, depth + front + gap, unit.facing)
    return shapely.MultiPoint(unit.figures_shown(sizes)).buffer(1.2 * unit.figure_radius(sizes), quad_segs=2)


def _grown(unit: Unit, sizes: Sizes, least: Point, across: float, deep: float) -> Unit:
    """A unit with these shares of the growth that would make it legible."""
    if unit.symbol_at:
        frontage, depth = unit.stand_size(sizes)
        if frontage < depth:  # a column is the same turned round
            least, across, deep = least[::-1], deep, across
        footprint = _towards(frontage, least[0] * sizes.dot, across), _towards(depth, least[1] * sizes.dot, deep)
        return replace(unit, footprint=footprint, frontage_each=None)
    if unit.positions:
        return replace(unit, enlarged=_towards(1, _legible_radius(unit, sizes) / sizes.figure, deep))
    if unit.jump and not unit.drop and (length := math.dist(unit.jump.start, unit.line_end(sizes))):
        return replace(unit, enlarged=_towards(1, _LEAST_LINE * sizes.dot / length, 1))
    return unit


def _towards(true: float, least: float, share: float) -> float:
    return true + share * max(least - true, 0)


def _legible_radius(unit: Unit, sizes: Sizes) -> float:
    """The radius that its figures should have, or else the most at which they keep apart."""
    wanted, apart = (_LEAST_STAND, 2.8) if unit.shown_as == "symbol" else (_LEAST_FIGURE, 2.1)
    points = shapely.get_parts(shapely.MultiPoint(unit.figures))
    _pairs, gaps = shapely.STRtree(points).query_nearest(points, exclusive=True, return_distance=True)
    return min(wanted * sizes.dot, float(gaps.min(initial=math.inf)) / apart)
