"""The scales at which a figure is one man, and the units that are then no more than a figure."""

from jumpline.model.board import Board
from jumpline.model.entities import Unit
from jumpline.model.entities.forces import MEN
from jumpline.model.unit_kinds import UNIT_KINDS

BATTLE_SCALE = 250  # from here on a stand is a body of men
# One of these is a machine, though nobody has said what it is counted in.
_MACHINES = {kind for kind in UNIT_KINDS if kind.endswith("artillery")}
_MACHINES |= {"armour", "armoured_cars", "rockets", "anti_tank", "anti_aircraft", "vehicle", "aircraft", "boats"}


def is_lone_man(board: Board, unit: Unit) -> bool:
    """Whether a unit stands as one man in a skirmish, and its author has given it no symbol or base to show."""
    is_one_man = unit.is_stand and not unit.is_block and unit.counted_in == MEN and unit.symbol_name not in _MACHINES
    return is_one_man and board.scale < BATTLE_SCALE and not (unit.shown_as or unit.footprint or unit.frontage_each)
