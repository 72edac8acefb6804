"""The inspector's rows for the board: its table, scale and grid."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QApplication, QWidget

from jumpline.editing.grid_changes import what_keeps_to_the_grid
from jumpline.formats import schema
from jumpline.formats.values import Heading
from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.board import Board
from jumpline.session.board_commands import ChangeGrid, RescaleGround, ResizeCells
from jumpline.session.command import umpire_only
from jumpline.session.edit_commands import SetSetting
from jumpline.ui.document import Document
from jumpline.ui.widgets.choices import type_choice, unit_switch
from jumpline.ui.widgets.fields import Field, Typed
from jumpline.ui.widgets.form import Row, button, note, section
from jumpline.ui.widgets.grid_rows import grid_rows
from jumpline.ui.widgets.text import ask_to_choose


def board_rows(document: Document) -> list[Row]:
    view, board = document.view, document.view.board

    def row(label: str, field: Field, key: str, value: Any, tip: str = "") -> Row:
        return Row(label, field, value, lambda new: document.apply(SetSetting(f"board.{key}", new)), tip)

    return [
        note(measures.board_size(board)),
        button(
            _("Change the table…"),
            lambda: change_table(QApplication.activeWindow(), document),
            tip=_("Crop, extend, squeeze or stretch the map."),
        ),
        Row(_("Scale 1:"), Typed(schema.BOARD.values["scale"]), board.scale, partial(_change_scale, document)),
        *grid_rows(board, partial(_change_grid, document)),
        row(_("Ground"), type_choice(view, ground=True), "ground", board.ground, _("What lies under all the terrain.")),
        row(_("Table in"), unit_switch(), "table_unit", board.table_unit),
        section(_("North")),
        row(
            _("North arrow (°)"),
            Typed(Heading()),
            "north",
            view.north,
            _("Only the arrow turns. Headings still count from the top edge."),
        ),
    ]


def change_table(parent: QWidget | None, document: Document) -> None:
    """Ask for another table, and move the scenario to it."""
    if refusal := umpire_only(document.view):
        document.notice.emit(refusal)
        return
    from jumpline.ui.inspector.table_dialog import TableDialog  # only now, so that the window opens sooner

    dialog = TableDialog(parent, document.view)
    if dialog.exec():
        document.apply(dialog.command)
    dialog.deleteLater()


def _change_scale(document: Document, scale: float) -> None:
    board = document.view.board
    if scale == board.scale:
        return
    question = _("At 1:{scale}, change every distance on the same table, or keep the distances and use another table?")
    question = question.format(scale=measures.number(scale))
    if board.cells.on_mat:
        length = measures.length(board, board.cell * board.scale / scale, exact=True)
        question += " " + _("To keep the distances, you need hexes of {length}.").format(length=length)
    if document.view.pictures:
        question += " " + _("A traced picture keeps its true size only if you keep the distances.")
    answer = ask_to_choose(QApplication.activeWindow(), question, _("Change the distances"), _("Keep the distances"))
    if answer == 0:
        document.apply(RescaleGround(scale))
    elif answer == 1:
        document.apply(SetSetting("board.scale", scale, called=_("Change scale")))


def _change_grid(document: Document, new: Board) -> None:
    """Lay another grid. Where only a mat's size changes under a map, the map may keep its hexes instead."""
    view, board = document.view, document.view.board
    if new == board:
        return
    if not (new.grid == board.grid and board.cells.on_mat and what_keeps_to_the_grid(view)):
        document.apply(ChangeGrid(new))
        return
    same = board.magnified_to(new.cell)
    question = _(
        "Keep the map hex for hex, on a table of {size}? Or redraw it on {columns} × {rows} hexes, on this table?"
    ).format(size=measures.size_text(same, same.width, same.height), columns=new.columns, rows=new.rows)
    answer = ask_to_choose(QApplication.activeWindow(), question, _("Keep it hex for hex"), _("Redraw the map"))
    if answer in (0, 1):
        document.apply(ChangeGrid(new) if answer else ResizeCells(new.cell))
