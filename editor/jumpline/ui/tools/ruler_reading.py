"""All that the ruler reads off a way, and the card that shows it over the map."""

import math
from typing import NamedTuple

import shapely
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QFrame, QGridLayout

from jumpline.drawing.marks import INK, PAPER
from jumpline.drawing.sightlines import verdict_colour
from jumpline.drawing.style import COLOUR
from jumpline.editing import tape
from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.entities import Shape
from jumpline.model.geometry import Polyline
from jumpline.model.rulings import ruling_of
from jumpline.model.view import View
from jumpline.rules.sight import ranging
from jumpline.rules.sight.lines import Sightline, judge_line
from jumpline.ui.canvas.canvas import Canvas
from jumpline.ui.widgets.side_view import SideView
from jumpline.ui.widgets.text import plain_label

_PROFILE = (300, 72)  # pixels
_INSET = 8  # pixels from the map's edge
_CLEARANCE = 24  # pixels that the card keeps from the line
_CALLOUT = 110  # and from the pointer, beside which the length is shown


class Reading(NamedTuple):
    """A way's length and cost, and the line of sight from its first point to its last."""

    view: View
    way: Polyline
    line: Sightline
    blocker: Shape | None
    length: str
    verdict: str
    target: str  # its range band and its cover
    going: str


def read_way(view: View, way: Polyline) -> Reading:
    start, end = way[0], way[-1]
    length, cost = tape.measure(view, way)
    line = judge_line(view, start, end)
    blocker = ranging.blocker_of(view, start, end, line)
    if math.isinf(cost):
        going = _("It crosses impassable ground or deep water.")
    else:
        going = _("Movement spent: {cost}").format(cost=measures.length(view.board, cost))
    real = _("{metres} m on the ground.").format(metres=measures.number(length, 1 if length < 100 else 0))
    target = [ranging.band_text(view.board, line.distance), ranging.cover_text(view, end)]
    straight = measures.length(view.board, line.distance)
    if straight != measures.length(view.board, length):
        target.insert(0, _("{length} in a straight line").format(length=straight))
    told = ruling_of(view.board).way_length(way, length)
    verdict = ranging.verdict_text(view, line, blocker)
    return Reading(view, way, line, blocker, told, verdict, " · ".join(target), f"{real} {going}")


class ReadingCard(QFrame):
    """Shows a reading in a corner of the map, and moves to another if the line comes near."""

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self.setObjectName("reading")
        self._canvas, self._corner = canvas, 0
        self.length = plain_label(wrap=True, bold=True, scale=1.9)
        self.verdict = plain_label(wrap=True, bold=True, scale=1.25)
        self.target = plain_label(wrap=True, scale=1.15)
        self.going, self.ends = plain_label(wrap=True), plain_label(wrap=True)
        self.profile = SideView(*_PROFILE)
        self._labels = (self.length, self.verdict, self.target, self.going, self.ends)
        layout = QGridLayout(self)
        layout.setContentsMargins(10, 4, 10, 10)
        layout.setSpacing(2)
        for widget in (*self._labels, self.profile):
            layout.addWidget(widget, layout.rowCount(), 0)
        frame = f"background: {PAPER}; border: 1px solid {COLOUR['sample_frame']}; border-radius: 6px"
        self.setStyleSheet(f"#reading {{ {frame} }} QLabel {{ color: {INK} }}")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def clear(self) -> None:
        """Hide it, and keep nothing of what the last viewer measured."""
        self.hide()
        self.profile.show_line(None)
        for label in self._labels:
            label.clear()

    def show_reading(self, reading: Reading, ends: str) -> None:
        """Show a reading. `ends` names the units at its ends, if there are any."""
        texts = (reading.length, reading.verdict, reading.target, reading.going, ends)
        for label, text in zip(self._labels, texts, strict=True):
            label.setText(text)
            label.setVisible(bool(text))
        colour = f"color: {verdict_colour(reading.line)}"
        if colour != self.verdict.styleSheet():
            self.verdict.setStyleSheet(colour)
        self.profile.show_line(reading.line, reading.view.rules.eye_height)
        self.ensurePolished()
        width = _PROFILE[0] + 22
        self.resize(width, self.heightForWidth(width))
        self._keep_clear_of(reading.way)
        self.show()

    def _keep_clear_of(self, way: Polyline) -> None:
        points = [self._canvas.to_screen(at).toTuple() for at in (*way, way[0])]
        line, tip = shapely.LineString(points), shapely.Point(points[-2])
        room = self._canvas.viewport().size() - self.size()
        places = [(x, y) for y in (room.height() - _INSET, _INSET) for x in (_INSET, room.width() - _INSET)]
        boxes = [shapely.box(x, y, x + self.width(), y + self.height()) for x, y in places]

        def merit(index: int) -> tuple[float, ...]:
            box = boxes[index]
            from_line, from_tip = min(box.distance(line), _CLEARANCE), min(box.distance(tip), _CALLOUT)
            return -(box & line).length, from_line, from_tip, index == self._corner

        self._corner = max(range(len(places)), key=merit)
        self.move(QPoint(*places[self._corner]))
