"""Moving figures in play, and choosing one to wound or remove, to match the real table."""

import math

from jumpline.drawing.marks import Mark
from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.game import Game
from jumpline.model.geometry import shifted
from jumpline.model.played import played
from jumpline.rules.play import conditions
from jumpline.rules.play.messages import figure_title
from jumpline.rules.play.rights import Right, handles_unit, may
from jumpline.rules.play.table import Figure, on_the_table
from jumpline.session.command import Command
from jumpline.session.figure_commands import MoveFigures
from jumpline.ui.canvas.pointer import ACCENT, REACH, Gesture, Pointer, Remark, knob
from jumpline.ui.canvas.tool import Drag, Tool
from jumpline.ui.tools.deploying import DeployTool


class FigureTool(DeployTool):
    """Drags a figure, or by its name a whole unit. A click chooses a figure."""

    held: tuple[int, int] | None = None  # a unit's uid, and the man

    def activate(self) -> None:
        super().activate()
        self.held = None

    @property
    def _figures(self) -> list[Figure]:
        return on_the_table(played(self.document.shown))

    @property
    def chosen(self) -> Figure | None:
        return next((each for each in self._figures if (each.unit.uid, each.man) == self.held), None)

    def _figure_at(self, pointer: Pointer) -> Figure | None:
        figure = min(self._figures, key=lambda each: math.dist(each.at, pointer.at), default=None)
        return figure if figure and pointer.is_near(figure.at, 1.5 * REACH) else None

    def take_hold(self, pointer: Pointer) -> Gesture | None:
        view, figure, named = self.document.view, self._figure_at(pointer), self.unit_named_at(pointer)
        if (figure or named) and conditions.is_at(view, "moves") and (view.game or Game()).counter_only:
            self.document.notice.emit(_("To move figures on the map, tick “Keep track of the table”."))
            return None
        self.set_option("held", (figure.unit.uid, figure.man) if figure else None)
        figures = [figure] if figure else [each for each in self._figures if named and each.unit.uid == named.uid]
        if figures and may(view, Right.MOVE) and handles_unit(view, figures[0].unit):
            return _FigureDrag(self, pointer, figures)
        # Between turns, an umpire puts right what a side could not know of, such as a marsh that stops its march.
        return super().take_hold(pointer) if view.view_of is None and conditions.is_at(view, "orders") else None

    def marks(self) -> list[Mark]:
        figure = self.chosen
        return [knob(figure.at, self.canvas.pixel * 1.2, ACCENT)] if figure else []

    def callout(self, pointer: Pointer) -> Remark | None:
        figure = self._figure_at(pointer)
        return Remark(figure_title(figure)) if figure else None


class _FigureDrag(Drag):
    def __init__(self, tool: Tool, start: Pointer, figures: list[Figure]) -> None:
        super().__init__(tool, start)
        self.figures = figures

    def command(self) -> Command:
        by = self.end.snap.shift(self.moved_by)
        return MoveFigures(self.figures[0].unit, {each.man: shifted(each.at, by) for each in self.figures})

    def callout(self) -> Remark | None:
        return Remark(measures.length(self.document.view.board, math.hypot(*self.moved_by))) if self.dragged else None
