"""A stand's frontage, which may follow its strength."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from jumpline.editing.forces import usual_footprint
from jumpline.model.board import Board
from jumpline.model.entities import Unit
from jumpline.model.geometry import Point
from jumpline.model.measures import parse_length
from jumpline.model.sizes import Sizes


def footprint_of(board: Board, unit: Unit) -> Point:
    """The frontage and depth that a unit has as a symbol, or will have when it is placed."""
    if not (unit.footprint or unit.at):
        unit = replace(unit, footprint=usual_footprint(board, unit.stands))
    return unit.stand_size(Sizes.of(board))


def with_footprint(board: Board, unit: Unit, frontage: float | None, depth: float | None) -> Unit:
    """Give a stand a frontage, a depth or both. A frontage that is stated no longer follows its strength."""
    was = footprint_of(board, unit)
    is_stated = frontage is not None and not math.isclose(frontage, was[0], rel_tol=0.01)  # fields show it rounded
    each = None if is_stated else unit.frontage_each
    return replace(unit, footprint=(frontage or was[0], depth or was[1]), frontage_each=each)


def with_frontage_following(board: Board, units: Sequence[Unit], *, on: bool) -> list[Unit]:
    """Make stands' frontages follow their strengths, or stay as they now are.

    Units that are counted alike get the same ground for each man, and together keep their whole front.
    """
    shown = {unit.uid: footprint_of(board, unit) for unit in units}
    if not on:
        return [replace(unit, footprint=shown[unit.uid], frontage_each=None) for unit in units]
    fronts, strengths = defaultdict[str, float](float), Counter[str]()
    for unit in units:
        fronts[unit.counted_in] += shown[unit.uid][0]
        strengths[unit.counted_in] += unit.strength
    each = {measure: _rounded(front / strengths[measure]) for measure, front in fronts.items()}
    return [replace(unit, footprint=shown[unit.uid], frontage_each=each[unit.counted_in]) for unit in units]


def density_of(board: Board, unit: Unit) -> float:
    """The men or guns to each centimetre of front, or each inch on an inch table, where its frontage follows."""
    assert unit.frontage_each
    return float(f"{_table_unit(board) / unit.frontage_each:.3g}")


def with_density(board: Board, unit: Unit, density: float) -> Unit:
    """Give a unit so many men or guns to each centimetre or inch of front."""
    return replace(unit, frontage_each=_rounded(_table_unit(board) / density))


def _table_unit(board: Board) -> float:
    return parse_length("1", board.scale, board.table_unit)


def _rounded(metres_each: float) -> float:
    return max(round(metres_each, 6), 0.00001)
