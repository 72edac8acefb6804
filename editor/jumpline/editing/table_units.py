"""Making the unit that a row of a table gives, as suits a scenario's scale."""

import math
from dataclasses import replace

from jumpline.editing import forces, jumping_stands
from jumpline.formats.forces.kinds import UnitKind
from jumpline.formats.forces.reading import UnitRow
from jumpline.model.board import Board
from jumpline.model.entities import Unit
from jumpline.model.entities.forces import MEN
from jumpline.model.unit_kinds import GLIDER

ROUNDING = 0.01  # more than the export rounds a position by


def usual_size(board: Board) -> int:
    """The men in a unit whose row gives no size, unless the author says otherwise."""
    return int(forces.new_unit(board)["size"])


def lacks_size(row: UnitRow) -> bool:
    """Whether a row's unit needs a size to be made up. Stands, or its figures on the map, will do for one."""
    return row.size is None and "stands" not in row.keys and not ("figures" in row.keys and row.at)


def unit_of_row(row: UnitRow, id: str, men: int) -> Unit:
    """A row's unit, but for its side, formation, references and place. It has so many `men` if it lacks a size."""
    kind = row.kind or UnitKind("artillery" if row.keys.get("counted_in") == "guns" else "infantry")
    made_up = men if row.keys.get("counted_in", MEN) == MEN else 1
    return Unit(
        id=id,
        name=row.name,
        kind=kind.kind,
        symbol=kind.symbol,
        size=made_up if lacks_size(row) else row.size,
        mp=row.mp,
        arrives=row.arrives or 1,
        details=row.details,
        **row.keys,
    )


def placed(board: Board, unit: Unit, row: UnitRow) -> Unit:
    """Put a unit where its row says. Figures that our export listed keep their order round that place."""
    if unit.figures and not unit.stands and unit.strength == len(unit.figures):
        unit = replace(unit, size=None)
    if not row.at:
        return unit
    if unit.figures and unit.centre:
        is_moved = math.dist(unit.centre, row.at) > ROUNDING
        return forces.with_position(unit, row.at) if is_moved else unit
    if "figures" in row.keys:
        return replace(unit, at=row.at)
    return forces.place_unit(board, unit, row.at)


def sent_aloft(unit: Unit, row: UnitRow) -> Unit:
    """Put a unit in the air if its kind comes that way, unless it has a place or starts on the ground."""
    comes_as = row.kind and row.kind.comes_as
    if not comes_as or unit.positions or unit.jump:
        return unit
    if comes_as == GLIDER and not unit.drop and unit.starts != "ground":
        unit = replace(unit, drop=jumping_stands.glider_method(unit))
    return unit if unit.starts else unit.starting(in_the_air=True)


def shown_to_scale(board: Board, unit: Unit, row: UnitRow) -> Unit:
    """Say outright that a unit in the tray is a symbol, where it will be one and its row does not say."""
    is_one_man = unit.strength == 1 and forces.is_skirmish(board)
    if "shown_as" in row.keys or unit.positions or unit.jumps or is_one_man:
        return unit
    return replace(unit, shown_as="symbol") if forces.usual_showing(board, unit) == "symbol" else unit
