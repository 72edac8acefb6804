"""The dialog that starts a scenario."""

from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QVBoxLayout, QWidget

from jumpline.formats import schema
from jumpline.i18n import N_, _
from jumpline.model import limits, measures
from jumpline.model.board import MM_IN, Board
from jumpline.model.geometry import DIGITS
from jumpline.model.rules import RULE_SETS
from jumpline.model.scenario import Scenario, new_scenario
from jumpline.session.views import view_as
from jumpline.ui.widgets.choices import type_choice, unit_switch
from jumpline.ui.widgets.fields import Choice, SeveralNumbers, Typed
from jumpline.ui.widgets.form import Form, Row, heading, note
from jumpline.ui.widgets.grid_rows import grid_rows
from jumpline.ui.widgets.lengths import TableLength, with_lengths
from jumpline.ui.widgets.rule_set_rows import rule_set_rows

# Thirteen 10 cm hexes by nine. It is a hair short of 130 cm, so that the short rows hold twelve.
_HEX_BOARD = (129.99, 80.83, "cm")
_TABLES = (
    ((180, 120, "cm"), "180 × 120 cm"),
    ((120, 120, "cm"), "120 × 120 cm"),
    ((120, 90, "cm"), "120 × 90 cm"),
    ((240, 150, "cm"), "240 × 150 cm"),
    ((72, 48, "in"), N_("6 × 4 feet")),
    ((48, 48, "in"), N_("4 × 4 feet")),
    ((96, 48, "in"), N_("8 × 4 feet")),
    ((96, 72, "in"), N_("8 × 6 feet")),
    (_HEX_BOARD, N_("A board of 13 × 9 hexes")),
)
_GAMES = (
    ((100, 10), N_("Skirmish, at 1:100")),
    ((500, 25), N_("Company, at 1:500")),
    ((2500, 100), N_("Battle, at 1:2500")),
)


class NewScenarioDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("New scenario"))
        self._values: dict[str, Any] = {
            "name": "",
            "uses": RULE_SETS,
            "size": (180, 120),
            "unit": "cm",
            "scale": 100,
            "cell": 10,
            "grid": "square",
            "ground": "open",
        }
        self.form = Form()
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.create_button = self.buttons.addButton(_("Create"), QDialogButtonBox.ButtonRole.AcceptRole)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        layout.addWidget(self.form)
        layout.addStretch(1)
        layout.addWidget(self.buttons)
        self.create_button.setDefault(True)
        self.setMinimumWidth(440)
        self._change()
        self.form.field(_("Name")).setFocus()

    @property
    def scenario(self) -> Scenario:
        values = self._values
        width, height = (round(side * MM_IN[values["unit"]] * values["scale"] / 1000, 3) for side in values["size"])
        board = Board(width=width, height=height, scale=values["scale"], cell=values["cell"], table_unit=values["unit"])
        board = replace(board, grid=values["grid"])
        is_preset = not board.cells.on_mat and (board.scale, board.cell) in dict(_GAMES)
        if is_preset and board.table_unit == "in":  # its cells become whole inches
            board = replace(board, cell=round(round(board.on_table(board.cell)) / board.on_table(1), 6))
        return new_scenario(values["name"], replace(board, ground=values["ground"]), values["uses"])

    def _change_unit(self, unit: str) -> None:
        size = (round(side * MM_IN[self._values["unit"]] / MM_IN[unit], 2) for side in self._values["size"])
        self._change(size=tuple(size), unit=unit)

    def _change_table(self, table: tuple[float, float, str] | None) -> None:
        if table == _HEX_BOARD:
            self._change(size=table[:2], unit="cm", grid="hex_pointy", cell=self._values["scale"] / 10)
        elif table:
            self._change(size=table[:2], unit=table[2])

    def _cell_at(self, scale: float, usual: float) -> float:
        """The cell's size at another scale. A mat's cells keep their size on the table; others take the usual one."""
        board = self.scenario.board
        return round(board.cell * scale / board.scale, DIGITS) if board.cells.on_mat else usual

    def _change_scale(self, scale: float, cell: float) -> None:
        self._change(scale=scale, cell=self._cell_at(scale, cell))

    def _kind_of_game(self) -> tuple[int, int] | None:
        """The preset that would leave the scale and the cells as they are."""
        now = self._values["scale"], self._values["cell"]
        return next((game for game in dict(_GAMES) if (game[0], self._cell_at(*game)) == now), None)

    def _change(self, **changes: Any) -> None:
        values = self._values = self._values | changes
        scenario = self.scenario
        board = scenario.board
        table = (*values["size"], values["unit"])
        fault = board.fault()
        if not fault and max(board.width, board.height) > limits.METRES:
            fault = _("That board is too large.")
        length = measures.length(board, board.cell, exact=True)
        grid = board.cells.words.summary.format(columns=board.columns, rows=board.rows, length=length)

        def presets(options: tuple[tuple[Any, str], ...]) -> Choice:
            return Choice((*((value, _(text)) for value, text in options), (None, _("Other"))))

        self.form.show_rows(
            [
                Row(_("Name"), Typed(), values["name"], lambda name: self._change(name=name)),
                *rule_set_rows(values["uses"], lambda uses: self._change(uses=uses)),
                heading(_("Table")),
                Row(
                    _("Preset"),
                    presets(_TABLES),
                    table if table in dict(_TABLES) else None,
                    self._change_table,
                ),
                Row(
                    _("Size"),
                    SeveralNumbers(
                        (_("Width"), _("Depth")), TableLength(1, 10_000, scale=values["scale"], unit=values["unit"])
                    ),
                    values["size"],
                    lambda size: self._change(size=size),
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
                    lambda scale: self._change_scale(scale, values["cell"]),
                ),
                *with_lengths(grid_rows(board, lambda new: self._change(grid=new.grid, cell=new.cell)), board),
                Row(
                    _("Ground"),
                    type_choice(view_as(scenario, None), ground=True),
                    values["ground"],
                    lambda ground: self._change(ground=ground),
                ),
                heading(measures.board_size(board)),
                note(fault or grid),
            ]
        )
        self.create_button.setEnabled(not fault)
