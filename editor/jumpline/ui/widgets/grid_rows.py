"""The rows that choose a board's grid."""

from collections.abc import Callable
from dataclasses import replace

from jumpline.formats import schema
from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.board import MAT_SIZES, MM_IN, Board
from jumpline.model.geometry import DIGITS
from jumpline.model.grids import GRIDS
from jumpline.ui.widgets.fields import Choice, Typed
from jumpline.ui.widgets.form import Row
from jumpline.ui.widgets.lengths import TableLength


def grid_summary(board: Board) -> str:
    """How many cells the board has, and their size on the table."""
    length = measures.length(board, board.cell, exact=True)
    return board.cells.words.summary.format(columns=board.columns, rows=board.rows, length=length)


def grid_rows(board: Board, commit: Callable[[Board], object]) -> list[Row]:
    """The rows for the kind of grid and its size: on the ground, or on the table for a mat."""

    def resize(millimetres: float | None) -> None:
        if millimetres:
            commit(replace(board, cell=round(millimetres * board.scale / 1000, DIGITS)))

    grids = Choice(tuple((id, _(title)) for id, title in GRIDS.items()))
    kind = Row(_("Grid"), grids, board.grid, lambda grid: commit(board.with_grid(grid)))
    if not board.cells.on_mat:
        return [
            kind,
            Row(_("Cell (m)"), Typed(schema.SIZE), board.cell, lambda cell: commit(replace(board, cell=cell))),
        ]
    size = round(board.table_mm(board.cell), 3)
    unit = board.table_unit
    sizes = Choice((*((value, _(text)) for value, text in MAT_SIZES.items()), (None, _("Other"))))
    return [
        kind,
        Row(board.cells.words.cells, sizes, size if size in MAT_SIZES else None, resize),
        Row(
            _("Across flats, {unit}").format(unit=unit),
            Typed(TableLength(0.01, 1000, scale=board.scale, unit=unit)),
            round(board.on_table(board.cell), 3),
            lambda length: resize(length * MM_IN[unit]),
            _("From one side of a hex to the opposite side, on the table."),
        ),
    ]
