"""Moving and removing figures in play, to match the real table."""

import math

from PySide6.QtCore import Qt

from jumpline.drawing.marks import Mark
from jumpline.editing import forces
from jumpline.i18n import _
from jumpline.model.entities import Unit
from jumpline.model.game import Game
from jumpline.model.played import played
from jumpline.rules.play.table import Figure, on_the_table
from jumpline.session.command import Command
from jumpline.session.game_commands import Deploy
from jumpline.session.play_commands import MoveFigure
from jumpline.ui.canvas.pointer import ACCENT, REACH, Gesture, Pointer, knob
from jumpline.ui.canvas.tool import Drag, Tool
from jumpline.ui.widgets.form import Row, button


class FigureTool(Tool):
    cursor = Qt.CursorShape.ArrowCursor
    held: tuple[int, int] | None = None  # a unit's uid, and the man

    @property
    def _own(self) -> list[Figure]:
        now = played(self.document.shown)
        return [each for each in on_the_table(now) if now.may_edit(each.unit)]

    @property
    def _chosen(self) -> Figure | None:
        return next((each for each in self._own if (each.unit.uid, each.man) == self.held), None)

    @property
    def _arriving(self) -> Unit | None:
        now = played(self.document.view)
        game = now.game or Game()
        due = (
            unit
            for unit in now.units
            if unit.side == game.to_act and 1 < unit.arrives <= game.turn and now.may_edit(unit)
        )
        return next((unit for unit in due if not (unit.positions or unit.jumps or game.enemy_on_table)), None)

    @property
    def hint(self) -> str:
        if unit := self._arriving:
            return _("Click where {unit} stands.").format(unit=unit.title)
        return _("Drag a figure to move him. Click one and press Remove if he is a casualty.")

    def options(self) -> list[Row]:
        if (figure := self._chosen) is None:
            return []
        text = _("Remove {unit} {man}").format(unit=figure.unit.title[:20], man=figure.man)
        return [button(text, lambda: self.document.apply(MoveFigure(figure.unit, figure.man, None)))]

    def press(self, pointer: Pointer) -> Gesture | None:
        figure = min(self._own, key=lambda each: math.dist(each.at, pointer.at), default=None)
        if figure and pointer.is_near(figure.at, 2 * REACH):
            self.set_option("held", (figure.unit.uid, figure.man))
            return _FigureDrag(self, pointer, figure)
        self.set_option("held", None)
        if unit := self._arriving:
            self.document.apply(
                Deploy(forces.place_unit(self.document.view.board, unit, pointer.snap.piece(pointer.at)))
            )
        return None

    def marks(self) -> list[Mark]:
        figure = self._chosen
        return [knob(figure.at, self.canvas.pixel * 1.2, ACCENT)] if figure else []


class _FigureDrag(Drag):
    def __init__(self, tool: Tool, start: Pointer, figure: Figure) -> None:
        super().__init__(tool, start)
        self.figure = figure

    def command(self) -> Command:
        return MoveFigure(self.figure.unit, self.figure.man, self.end.snap.point(self.end.at))
