"""Giving a traced picture its true size, and then a board that suits it."""

import math
from dataclasses import replace

from PySide6.QtWidgets import QInputDialog

from jumpline.drawing import paths
from jumpline.drawing.marks import Ink, Mark
from jumpline.editing.picture_fit import board_to_fit, suits_the_board
from jumpline.editing.snapping import Snap
from jumpline.formats.schema import SIZE
from jumpline.i18n import N_, _
from jumpline.model.entities import Picture
from jumpline.model.geometry import Polyline
from jumpline.model.measures import board_size, number, parse_ground_distance, plain_number
from jumpline.model.transform import Transform
from jumpline.session.board_commands import FitBoard
from jumpline.session.command import Together
from jumpline.session.edit_commands import Reshape, SetProperty
from jumpline.ui.canvas.canvas import Canvas
from jumpline.ui.canvas.pointer import ACCENT, Gesture, Pointer, knob
from jumpline.ui.canvas.tool import Tool
from jumpline.ui.tools.shaping import DrawPoints
from jumpline.ui.widgets.text import ask_to_confirm, tooltip


class Calibrate(Tool):
    """The tool that sizes a picture by the real distance between two of its points."""

    instructions = N_("Click two points on the picture whose real distance you know, or press Esc to leave its size.")
    _asked_about = Polyline()

    def marks(self) -> list[Mark]:
        line = Ink(paths.strokes([self._asked_about.array]), line=ACCENT, width=-2)
        return [line, *(knob(point, self.canvas.pixel) for point in self._asked_about)]

    def press(self, pointer: Pointer) -> Gesture:
        return _TwoPoints(self, _exact(pointer), "#00000000", self._ask, pointer.pixel)

    def _ask(self, points: Polyline) -> None:
        picture = self.document.single
        apart = math.dist(points[0], points[-1])
        if not isinstance(picture, Picture) or not apart:
            return
        self._asked_about = points
        self.canvas.refresh_tool()
        metres = _ask_for_distance(self.canvas, apart)
        self._asked_about = Polyline()
        self.canvas.use(self.canvas.usual_tool)
        if metres is not None:
            by = Transform(picture.at, (metres / apart, metres / apart))
            parts = [Reshape({picture.uid}, by), SetProperty({picture.uid}, "locked", True)]
            if self.document.apply(Together(parts, called=_("Calibrate"))):
                _offer_to_fit(self.canvas, picture.transformed(by))
                self.document.notice.emit(_("The picture is locked for tracing. Untick Locked to move it."))


def _ask_for_distance(canvas: Canvas, now: float) -> float | None:
    """Ask for a distance on the ground until one can be read, and return its metres. None if the user gives up."""
    question = _("How far apart are these two points on the ground? For example 200 m, 1 km, 200 yards or 600 ft.")
    label, answer = question, f"{number(now)} m"
    while True:
        answer, is_given = QInputDialog.getText(canvas, "Jumpline", tooltip(label), text=answer)
        if not is_given:
            return None
        try:
            return SIZE.parse(plain_number(parse_ground_distance(answer), 6))
        except ValueError as error:
            label = f"{question}\n\n{error}"


def _offer_to_fit(canvas: Canvas, picture: Picture) -> None:
    """Offer a board that suits the picture, if this one does not."""
    view = canvas.document.view
    if suits_the_board(picture, view.board):
        return
    board = board_to_fit(view, picture)
    question = _(
        "The picture now covers {width} × {height} m, but the board is {board_width} × {board_height} m.\n\n"
        "Fit the board to the picture? It would be {size}. Everything keeps its size on the ground."
    ).format(
        width=number(picture.size[0], 0),
        height=number(picture.size[1], 0),
        board_width=number(view.board.width, 0),
        board_height=number(view.board.height, 0),
        size=board_size(board),
    )
    if ask_to_confirm(canvas, question, _("Fit the board")) and canvas.document.apply(FitBoard(board, picture.at)):
        canvas.fit()


def _exact(pointer: Pointer) -> Pointer:
    return replace(pointer, snap=Snap.free(pointer.pixel / 10), attracted=None)


class _TwoPoints(DrawPoints):
    def press(self, pointer: Pointer) -> None:
        super().press(_exact(pointer))
        self.confirm()

    def move(self, pointer: Pointer) -> None:
        super().move(_exact(pointer))
