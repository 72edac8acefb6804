"""The rows that choose a board's grid."""

from collections.abc import Callable
from dataclasses import replace

from jumpline.formats import schema
from jumpline.i18n import N_, _
from jumpline.model.board import MM_IN, Board
from jumpline.model.geometry import DIGITS
from jumpline.model.grids import GRIDS, GridKind
from jumpline.ui.widgets.fields import Choice, Typed
from jumpline.ui.widgets.form import Row
from jumpline.ui.widgets.lengths import TableLength

_HEX_SIZES = ((100.0, N_("10 cm tiles")), (127.0, N_("5 in mat")), (152.4, N_("6 in mat")))  # millimetres


def grid_rows(board: Board, commit: Callable[[Board], object]) -> list[Row]:
    def resize(millimetres: float | None) -> None:
        if millimetres:
            commit(replace(board, cell=round(millimetres * board.scale / 1000, DIGITS)))

    def choose(grid: GridKind) -> None:
        """Squares that become hexes take the size of the usual ones for such a table."""
        usual = _HEX_SIZES[board.table_unit == "in"][0] * board.scale / 1000
        commit(replace(board, grid=grid, cell=usual if board.grid == "square" != grid else board.cell))

    kind = Row(_("Grid"), Choice(tuple((id, _(title)) for id, title in GRIDS.items())), board.grid, choose)
    if not board.cells.is_hex:
        return [
            kind,
            Row(_("Cell (m)"), Typed(schema.SIZE), board.cell, lambda cell: commit(replace(board, cell=cell))),
        ]
    size, unit = round(board.table_mm(board.cell), 3), board.table_unit
    sizes = Choice((*((value, _(text)) for value, text in _HEX_SIZES), (None, _("Other"))))
    return [
        kind,
        Row(_("Hexes"), sizes, size if size in dict(_HEX_SIZES) else None, resize),
        Row(
            _("Across flats, {unit}").format(unit=unit),
            Typed(TableLength(0.01, 1000, scale=board.scale, unit=unit)),
            round(board.on_table(board.cell), 3),
            lambda length: resize(length * MM_IN[unit]),
            _("From one side of a hex to the opposite side, on the table."),
        ),
    ]
