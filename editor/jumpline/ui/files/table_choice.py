"""The table, scale and grid of a new scenario, and the rows that choose them."""

import json
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QSettings

from jumpline.formats import schema
from jumpline.i18n import N_, _
from jumpline.model import limits
from jumpline.model.board import MM_IN, Board
from jumpline.model.geometry import DIGITS
from jumpline.model.grids import GRIDS
from jumpline.model.rules import RULE_SETS
from jumpline.ui.widgets.choices import unit_switch
from jumpline.ui.widgets.fields import Choice, SeveralNumbers, Typed
from jumpline.ui.widgets.form import Row, heading
from jumpline.ui.widgets.grid_rows import grid_rows
from jumpline.ui.widgets.lengths import TableLength, with_lengths
from jumpline.ui.widgets.settings import setting
from jumpline.ui.widgets.tables import HEX_BOARD, TABLES

_GAMES = (
    ((100, 10), N_("Skirmish, at 1:100")),
    ((500, 25), N_("Company, at 1:500")),
    ((2500, 100), N_("Battle, at 1:2500")),
)
_HEX_BOARD_AS_SAID = tuple(round(side, 1) for side in HEX_BOARD[:2])  # no tape shows the hair that it lacks
_SETTING = "new_scenario"


def _remembered() -> dict[str, Any]:
    """The table, scale, grid and rules of the last new scenario. A damaged setting is as good as none."""
    try:
        (width, depth), unit, scale, cell, grid, uses = json.loads(setting(_SETTING, ""))
        is_sound = unit in MM_IN and grid in GRIDS and set(uses) <= set(RULE_SETS)
        is_sound = is_sound and all(0.001 <= each <= limits.METRES for each in (width, depth, scale, cell))
    except (ValueError, TypeError):
        return {}
    values = {"size": (width, depth), "unit": unit, "scale": scale, "cell": cell, "grid": grid, "uses": tuple(uses)}
    return values if is_sound else {}


class TableChoice:
    """What has been chosen, beginning with what was chosen last time. It calls `changed` after each change."""

    def __init__(self, changed: Callable[[], object]) -> None:
        self._changed = changed
        usual = {"uses": RULE_SETS, "size": (180, 120), "unit": "cm", "scale": 100, "cell": 10, "grid": "square"}
        self._values: dict[str, Any] = usual | _remembered()

    def remember(self) -> None:
        kept = [self._values[key] for key in ("size", "unit", "scale", "cell", "grid", "uses")]
        QSettings().setValue(_SETTING, json.dumps(kept))

    def change(self, **changes: Any) -> None:
        self._values |= changes
        self._changed()

    @property
    def uses(self) -> tuple[str, ...]:
        return self._values["uses"]

    @property
    def board(self) -> Board:
        values = self._values
        width, height = (round(side * MM_IN[values["unit"]] * values["scale"] / 1000, 3) for side in values["size"])
        board = Board(width=width, height=height, scale=values["scale"], cell=values["cell"], table_unit=values["unit"])
        board = replace(board, grid=values["grid"])
        is_preset = not board.cells.on_mat and (board.scale, board.cell) in dict(_GAMES)
        if is_preset and board.table_unit == "in":  # its cells become whole inches
            board = replace(board, cell=round(round(board.on_table(board.cell)) / board.on_table(1), 6))
        return board

    @property
    def fault(self) -> str | None:
        """Why no scenario can have that board."""
        board = self.board
        is_too_large = max(board.width, board.height) > limits.METRES
        return board.fault() or (_("That board is too large.") if is_too_large else None)

    def _change_unit(self, unit: str) -> None:
        size = (round(side * MM_IN[self._values["unit"]] / MM_IN[unit], 2) for side in self._values["size"])
        self.change(size=tuple(size), unit=unit)

    def _change_table(self, table: tuple[float, float, str] | None) -> None:
        if table == HEX_BOARD:
            self.change(size=table[:2], unit="cm", grid="hex_pointy", cell=self._values["scale"] / 10)
        elif table:
            self.change(size=table[:2], unit=table[2])

    def _cell_at(self, scale: float, usual: float | None) -> float:
        """The cell's size at another scale: the same on the table, unless it is on no mat and has a `usual` one."""
        board = self.board
        return usual if usual and not board.cells.on_mat else round(board.cell * scale / board.scale, DIGITS)

    def _change_scale(self, scale: float, cell: float | None = None) -> None:
        self.change(scale=scale, cell=self._cell_at(scale, cell))

    def _kind_of_game(self) -> tuple[int, int] | None:
        """The preset that would leave the scale and the cells as they are."""
        now = self._values["scale"], self._values["cell"]
        return next((game for game in dict(_GAMES) if (game[0], self._cell_at(*game)) == now), None)

    def rows(self) -> list[Row]:
        values, board = self._values, self.board
        table = (*values["size"], values["unit"])

        def presets(options: tuple[tuple[Any, str], ...]) -> Choice:
            return Choice((*((value, _(text)) for value, text in options), (None, _("Other"))))

        return [
            heading(_("Table")),
            Row(
                _("Preset"),
                presets(TABLES),
                table if table in dict(TABLES) else None,
                self._change_table,
            ),
            Row(
                _("Size"),
                SeveralNumbers(
                    (_("Width"), _("Depth")), TableLength(1, 10_000, scale=values["scale"], unit=values["unit"])
                ),
                _HEX_BOARD_AS_SAID if table == HEX_BOARD else values["size"],
                lambda size: self.change(size=size),
            ),
            Row(_("Measured in"), unit_switch(), values["unit"], self._change_unit),
            heading(_("Ground scale and grid")),
            Row(
                _("Kind of game"),
                presets(_GAMES),
                self._kind_of_game(),
                lambda new: self._change_scale(*new) if new else None,
            ),
            Row(
                _("Scale 1:"),
                Typed(schema.BOARD.values["scale"]),
                values["scale"],
                self._change_scale,
            ),
            *with_lengths(grid_rows(board, lambda new: self.change(grid=new.grid, cell=new.cell)), board),
        ]
