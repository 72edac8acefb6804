"""What to do next, where the pointer is, and the snapping step."""

from PySide6.QtWidgets import QStatusBar

from jumpline.editing.snapping import snap_steps
from jumpline.i18n import _
from jumpline.model.geometry import Point
from jumpline.model.grids import Grid
from jumpline.model.rulings import ruling_of
from jumpline.ui.canvas.canvas import Canvas
from jumpline.ui.keys import with_key_names
from jumpline.ui.widgets.fields import Choice
from jumpline.ui.widgets.form import Form, Row
from jumpline.ui.widgets.text import SteadyLabel


class StatusBar(QStatusBar):
    def __init__(self, canvas: Canvas) -> None:
        super().__init__(sizeGripEnabled=False)
        self._canvas = canvas
        self.hint = SteadyLabel()
        self.position = SteadyLabel(right=True)
        self.snapping = Form(across=True)
        self.hint.setContentsMargins(6, 0, 0, 0)
        self.position.setContentsMargins(8, 0, 12, 0)
        self.addWidget(self.hint, 1)
        self.addPermanentWidget(self.position)
        self.addPermanentWidget(self.snapping)
        for signal in (
            canvas.tool_changed,
            canvas.gesture_changed,
            canvas.document.selection_changed,
            canvas.document.changed,
        ):
            signal.connect(self._show_hint)
        canvas.pointed.connect(self._show_position)
        canvas.document.changed.connect(self._show_snapping)
        self._chosen: dict[type[Grid], str] = {}  # the snapping, for each kind of grid
        self._show_snapping()
        canvas.document.changed.connect(self._fit_position)
        self._fit_position()

    def _show_hint(self) -> None:
        gesture = self._canvas.gesture
        self.hint.setText(gesture.hint if gesture and gesture.hint else self._canvas.tool.hint)

    def _show_position(self, at: Point | None) -> None:
        self.position.setText(ruling_of(self._canvas.document.view.board).map_place(at) if at else "")

    def _fit_position(self) -> None:
        """Make room for the longest place on the board, so that the hint stays still as the pointer moves."""
        board = self._canvas.document.view.board
        longest = ruling_of(board).map_place((board.width - board.cell / 4, board.height - board.cell / 4))
        self.position.setFixedWidth(self.fontMetrics().horizontalAdvance(longest + ".5.5") + 20)

    def _snap(self, choice: str) -> None:
        self._chosen[type(self._canvas.document.view.board.cells)] = choice
        self._show_snapping()

    def _show_snapping(self) -> None:
        board = self._canvas.document.view.board
        steps = snap_steps(board)
        choice = self._chosen.get(type(board.cells), board.cells.usual_snap)
        self._canvas.snap_cells = steps[choice].cells
        choices = Choice(tuple((name, step.title) for name, step in steps.items()), 8)
        tip = with_key_names(_("Hold Alt to place something freely."))
        self.snapping.show_rows([Row(_("Snap"), choices, choice, self._snap, tip)])
