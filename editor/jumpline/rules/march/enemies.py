"""Where the enemy stands. He does not bar a march, but a player is warned before he runs into him."""

from collections.abc import Sequence

from jumpline.i18n import _, few
from jumpline.model.board import cell_name
from jumpline.model.entities import Unit
from jumpline.model.grids import Cell
from jumpline.model.view import View
from jumpline.rules.jump.capture import soldiers

EnemyCells = dict[Cell, list[str]]  # the names of the enemy's units, by each cell that they stand in


def enemy_cells(table: View, unit: Unit) -> EnemyCells:
    """The cells that hold a unit's enemies. `table` is a view `as_it_stands`, so it holds none that is hidden."""
    cells: EnemyCells = {}
    for soldier in soldiers(table, unit.side, turn=1):
        if table.board.holds(soldier.at):
            names = cells.setdefault(table.board.cell_at(soldier.at), [])
            if soldier.unit.title not in names:
                names.append(soldier.unit.title)
    return cells


def enemy_warning(enemies: EnemyCells, route: Sequence[Cell]) -> str:
    """Warns of the enemy in whose cell a route ends, or else of the first that it crosses. It is empty for neither."""
    if route[-1] in enemies:
        cell, text = route[-1], _("This route ends in {cell}, which the enemy holds: {units}.")
    elif crossed := [cell for cell in route[1:] if cell in enemies]:
        cell, text = crossed[0], _("This route crosses {cell}, which the enemy holds: {units}.")
    else:
        return ""
    return text.format(cell=cell_name(cell), units=few(enemies[cell]))
