"""A stand's frontage, which may follow its strength."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from jumpline.editing.forces import usual_footprint
from jumpline.model.board import Board
from jumpline.model.entities import Unit
from jumpline.model.geometry import Point
from jumpline.model.sizes import Sizes


def with_footprint(unit: Unit, footprint: Point) -> Unit:
    """Give a stand a frontage and depth. A frontage that follows its strength does so from these."""
    each = unit.frontage_each and _frontage_each(footprint[0], unit)
    return replace(unit, footprint=footprint, frontage_each=each)


def with_frontage_following(board: Board, units: Sequence[Unit], *, on: bool) -> list[Unit]:
    """Make stands' frontages follow their strengths, or stay as they now are.

    Units of one symbol that are counted alike get the same ground for each man, and together keep their whole front.
    """
    sizes = Sizes.of(board)
    shown = {
        unit.uid: unit.stand_size(sizes) if unit.footprint or unit.at else usual_footprint(board) for unit in units
    }
    if not on:
        return [replace(unit, footprint=shown[unit.uid], frontage_each=None) for unit in units]
    fronts, strengths = defaultdict[tuple[str, str], float](float), Counter[tuple[str, str]]()
    for unit in units:
        fronts[unit.symbol_name, unit.counted_in] += shown[unit.uid][0]
        strengths[unit.symbol_name, unit.counted_in] += unit.strength
    each = {like: _rounded(front / strengths[like]) for like, front in fronts.items()}
    return [
        replace(unit, footprint=shown[unit.uid], frontage_each=each[unit.symbol_name, unit.counted_in])
        for unit in units
    ]


def _frontage_each(frontage: float, unit: Unit) -> float:
    return _rounded(frontage / unit.strength)


def _rounded(metres_each: float) -> float:
    return max(round(metres_each, 6), 0.00001)
