"""The dialog that moves a scenario to another table."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QKeyEvent
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QHBoxLayout, QVBoxLayout, QWidget

from jumpline.editing.other_table import TablePlan, move_to_table
from jumpline.formats.values import Number
from jumpline.i18n import _
from jumpline.model import limits, measures
from jumpline.model.board import Board
from jumpline.model.geometry import DIGITS, Point
from jumpline.model.map_options import MapOptions
from jumpline.model.view import View
from jumpline.problems import InputError
from jumpline.progress import Progress
from jumpline.session.board_commands import ChangeTable
from jumpline.sheets.map_pictures import preview_map_picture
from jumpline.ui.inspector.table_frame import TableFrame
from jumpline.ui.jobs import Background
from jumpline.ui.widgets.choices import unit_switch
from jumpline.ui.widgets.fields import Choice, SeveralNumbers, Switch, Typed
from jumpline.ui.widgets.form import Form, Row, heading, note, tick
from jumpline.ui.widgets.grid_rows import grid_summary
from jumpline.ui.widgets.lengths import TableLength, base_length
from jumpline.ui.widgets.tables import HEX_BOARD, TABLES, hex_board_of
from jumpline.ui.widgets.text import plain_label

_PIXELS = 1100


class _Outcome(NamedTuple):
    notes: list[str]
    is_possible: bool
    picture: QImage | None = None  # of the squeezed map
    size: Point = (1.0, 1.0)


def _picture_of(view: View) -> QImage:
    return preview_map_picture(view, MapOptions(board_only=True), _PIXELS, is_vector=True)[0]


class TableDialog(QDialog):
    def __init__(self, parent: QWidget | None, view: View) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Change the table"))
        self._view, self._board = view, view.board  # the board has the unit that is chosen here
        self._plan = TablePlan((view.board.width, view.board.height))
        self._rounding = ""
        self._picture = QImage()
        self.form, self.outcome = Form(), plain_label(wrap=True)
        self.preview = TableFrame(view.board.cells.period)
        self.preview.moved.connect(lambda corner: self._change(self._plan.at(self._board, corner)))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.use = buttons.addButton(_("Use this table"), QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self._lay_out(buttons)
        self.drawing, self.trial = Background(self), Background(self)
        self.drawing.finished.connect(self._show_picture)
        self.trial.finished.connect(self._show_outcome)
        self.drawing.start(lambda _progress: _picture_of(view))
        self._show()

    def _lay_out(self, buttons: QDialogButtonBox) -> None:
        side = QWidget()
        side.setFixedWidth(370)
        column = QVBoxLayout(side)
        column.addWidget(self.form)
        column.addWidget(self.outcome)
        column.addStretch(1)
        column.addWidget(buttons)
        layout = QHBoxLayout(self)
        layout.addWidget(self.preview, 1)
        layout.addWidget(side)
        self.resize(1060, 580)

    @property
    def command(self) -> ChangeTable:
        return ChangeTable(self._plan, self._board.table_unit)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter in a field only shows what it would do."""
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)

    def done(self, result: int) -> None:
        self.drawing.cancel()
        self.trial.cancel()
        super().done(result)

    def _change(self, plan: TablePlan, rounding: str = "") -> None:
        self._plan, self._rounding = plan, rounding
        self._show()

    def _change_unit(self, unit: str) -> None:
        self._board = replace(self._board, table_unit="in" if unit == "in" else "cm")
        self._show()

    def _change_size(self, size: Point) -> None:
        """Take a size on the table. A side that was not retyped keeps its exact length."""
        width, depth = (
            metres if new == shown else round(new / self._board.on_table(1), DIGITS)
            for new, shown, metres in zip(size, self._size, self._plan.size, strict=True)
        )
        self._change(replace(self._plan, size=(width, depth)).centred(self._board))

    def _change_table(self, table: tuple[float, float, str] | None) -> None:
        if table:
            self._change_unit(table[2])
            self._change_size(table[:2])

    def _change_edge(self, edge: int, typed: float) -> None:
        """Take what is to be added at an edge: columns or rows on a mat, and otherwise metres."""
        board, step = self._board, self._step(edge)
        plan, rounding = self._plan.with_edge(board, edge, typed * step), ""
        if abs((given := plan.edges(board)[edge]) - typed * step) > board.cells.near:
            rounding = _("{wanted} was rounded to {given}, so that everything stays in its cell.").format(
                wanted=_as_typed(board, typed), given=_as_typed(board, given / step)
            )
        self._change(plan, rounding)

    def _step(self, edge: int) -> float:
        """The metres that 1 stands for in an edge's box."""
        across, down = self._board.cells.pitch if self._board.cells.on_mat else (1, 1)
        return across if edge % 2 else down

    def _edge_rows(self) -> list[Row]:
        board, number = self._board, Number()
        if board.cells.on_mat:
            labels = [
                _("Rows at the top"),
                _("Columns on the right"),
                _("Rows at the bottom"),
                _("Columns on the left"),
            ]
        else:
            places = _("At the top"), _("On the right"), _("At the bottom"), _("On the left")
            labels = [f"{place} ({board.table_unit})" for place in places]
            number = replace(base_length(board), least=-limits.METRES)
        return [
            Row(labels[edge], Typed(number), round(amount / self._step(edge), 2), partial(self._change_edge, edge))
            for edge, amount in enumerate(self._plan.edges(board))
        ]

    @property
    def _size(self) -> Point:
        width, depth = (round(self._board.on_table(side), 2) for side in self._plan.size)
        return width, depth

    def _rows(self) -> list[Row]:
        board, plan = self._board, self._plan
        tables = {table: _(text) for table, text in TABLES if table != HEX_BOARD}
        if board.cells.on_mat:
            tables[hex_board_of(board)] = _(dict(TABLES)[HEX_BOARD])
        table = (*self._size, board.table_unit)
        sides = SeveralNumbers(
            (_("Width"), _("Depth")), TableLength(1, 10_000, scale=board.scale, unit=board.table_unit)
        )
        ways = Switch(((False, _("Crop or extend")), (True, _("Squeeze or stretch"))))
        rows = [
            Row(
                _("Preset"),
                Choice((*tables.items(), (None, _("Other")))),
                table if table in tables else None,
                self._change_table,
            ),
            Row(_("Size"), sides, self._size, self._change_size),
            Row(_("Measured in"), unit_switch(), board.table_unit, self._change_unit),
            Row(_("The map"), ways, plan.squeezes, lambda on: self._change(replace(plan, squeezes=on)), wide=True),
        ]
        if plan.squeezes:
            keep = _("Buildings and road widths keep their size")
            rows.append(tick(keep, plan.keeps_sizes, lambda on: self._change(replace(plan, keeps_sizes=on))))
        else:
            hint = _("A negative amount takes away. Or drag the frame, which moves by whole cells.")
            rows += [heading(_("Add to each edge")), *self._edge_rows(), note(self._rounding or hint)]
        new = replace(board, width=plan.size[0], height=plan.size[1])
        return [*rows, heading(measures.board_size(new)), note(grid_summary(new))]

    def _show(self) -> None:
        view, plan = self._view, self._plan
        self.form.show_rows(self._rows())
        if plan.squeezes:
            self.preview.show_frame(QRectF())
        else:
            self.preview.show_map(self._picture, (view.board.width, view.board.height))
            self.preview.show_frame(QRectF(*plan.corner, *plan.size))

        def try_it(_progress: Progress) -> _Outcome:
            try:
                moved, notes = move_to_table(view, plan)
            except InputError as error:
                return _Outcome([str(error)], is_possible=False)
            return _Outcome(notes, True, _picture_of(moved) if plan.squeezes else None, plan.size)

        self.trial.start(try_it)

    def _show_picture(self, picture: QImage) -> None:
        self._picture = picture
        if not self._plan.squeezes:
            self.preview.show_map(picture, (self._view.board.width, self._view.board.height))

    def _show_outcome(self, outcome: _Outcome) -> None:
        self.outcome.setText("\n\n".join(outcome.notes))
        self.use.setEnabled(outcome.is_possible)
        if outcome.picture:
            self.preview.show_map(outcome.picture, outcome.size)


def _as_typed(board: Board, amount: float) -> str:
    """What is added at an edge, in the unit that a bare number is typed in."""
    if board.cells.on_mat:
        return measures.number(amount, 2)
    return measures.length(board, amount, exact=True)
