"""Drawing jump lines, and deploying the enemy."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import shapely
from PySide6.QtCore import Qt

from jumpline.drawing.marks import Mark, arrow
from jumpline.i18n import N_, _
from jumpline.model import measures
from jumpline.model.entities import PARATROOPS, Entity, JumpLine, Unit
from jumpline.model.geometry import Point, ahead, shifted
from jumpline.model.tape import tape_line
from jumpline.model.view import View
from jumpline.rules.jump.methods import game_words, method_of
from jumpline.session.command import Command
from jumpline.session.setup_commands import SetLine
from jumpline.ui.canvas.canvas import Canvas
from jumpline.ui.canvas.pointer import ACCENT, REACH, Gesture, Pointer, Remark, knob
from jumpline.ui.canvas.tool import Drag, Tool
from jumpline.ui.jump.planner import Planner
from jumpline.ui.keys import ARROWS
from jumpline.ui.tools.deploying import DeployTool
from jumpline.ui.tools.drop_test import paratroop_side
from jumpline.ui.tools.placing_units import PlaceSquad
from jumpline.ui.widgets.form import Row, note


class _Held(NamedTuple):
    squad: Unit
    line: JumpLine
    by_the_tip: bool


class LineTool(Tool):
    """Draws, moves and turns the squads' lines and aim points."""

    name, icon, shortcut = N_("Jump line"), "move-up-right", "J"

    def __init__(self, canvas: Canvas, planner: Planner) -> None:
        super().__init__(canvas)
        self.planner = planner

    @property
    def hint(self) -> str:
        if self.planner.locked:
            return game_words(self.planner.now).locked_for_the_game
        if self.planner.squad is None and self.planner.force:
            return _("On the Plan page, Defend shows where they are likely to land.")
        if self.planner.squad is None:
            return _("This side has no paratroops. Press New squad to add some.")
        if not self._length(self.planner.squad):
            return _("Click or drag to aim {unit}.").format(unit=self.planner.squad.title)
        return _("Drag a line or its tip, or drag anywhere else to draw {unit} a new one.").format(
            unit=self.planner.squad.title
        )

    def options(self) -> list[Row]:
        if self.planner.locked or self.planner.forecast is None or not self.planner.forecast.heat.outlines[0]:
            return []
        return [
            note(_("Half the landings fall inside the white outline, and 90% inside the dark one. Signs mark danger."))
        ]

    def _length(self, squad: Unit) -> float:
        return method_of(self.planner.now, squad).line_length(squad)

    def _tip(self, squad: Unit, line: JumpLine) -> Point:
        return ahead(line.start, line.heading, self._length(squad))

    def _held(self, pointer: Pointer) -> _Held | None:
        """The squad whose line is under the pointer, and whether it is held by its tip."""
        chosen = self.planner.squad
        for squad in sorted(self.planner.squads, key=lambda each: each is not chosen):
            if squad.jump:
                tip, point = self._tip(squad, squad.jump), shapely.Point(pointer.at)
                on_line = shapely.LineString([squad.jump.start, tip]).convex_hull.dwithin(
                    point, REACH * 1.3 * pointer.pixel
                )
                if on_line or self.canvas.map_scene.named_at(pointer.at) == squad.uid:
                    is_nearer_the_tip = math.dist(pointer.at, tip) < math.dist(pointer.at, squad.jump.start)
                    return _Held(squad, squad.jump, is_nearer_the_tip and pointer.is_near(tip, REACH * 2))
        return None

    def press(self, pointer: Pointer) -> Gesture | None:
        held, squad = self._held(pointer), self.planner.squad
        if held:
            self.planner.choose(held.squad.uid)
        if squad is None or self.planner.locked:
            return None
        if held is None:
            return _LineDrag(
                self,
                pointer,
                squad,
                JumpLine(start=pointer.snapped, heading=0),
                turning=bool(self._length(squad)),
            )
        return _LineDrag(self, pointer, held.squad, held.line, turning=held.by_the_tip)

    def key(self, key: int, shift: bool) -> bool:
        """Arrows move the start by a metre; with Shift they turn the line by a degree."""
        squad = self.planner.squad
        if key not in ARROWS or squad is None or squad.jump is None:
            return False
        line, by = squad.jump, ARROWS[key]
        if shift:
            self.planner.set_line(squad, replace(line, heading=(line.heading + sum(by)) % 360))
        else:
            self.planner.set_line(squad, replace(line, start=shifted(line.start, by)))
        return True

    def cursor_at(self, pointer: Pointer) -> Qt.CursorShape:
        if self.planner.locked:
            return Qt.CursorShape.ArrowCursor
        held = self._held(pointer)
        if held is None:
            return self.cursor
        return Qt.CursorShape.PointingHandCursor if held.by_the_tip else Qt.CursorShape.SizeAllCursor

    def marks(self) -> list[Mark]:
        squad, pixel = self.planner.squad, self.canvas.pixel
        if squad is None or squad.jump is None or self.planner.locked:
            return []
        if not self._length(squad):
            return [knob(squad.jump.start, pixel * 0.8, ACCENT)]
        size = min(max(self._length(squad) / 40, pixel * 0.6), pixel * 1.2)  # lest they hide a short line
        return [knob(squad.jump.start, size, ACCENT), knob(self._tip(squad, squad.jump), size, "#80ffffff")]


class _LineDrag(Drag):
    tool: LineTool

    def __init__(self, tool: LineTool, start: Pointer, squad: Unit, line: JumpLine, *, turning: bool) -> None:
        super().__init__(tool, start)
        self.squad, self.origin, self.turning = squad, line, turning

    @property
    def line(self) -> JumpLine:
        line = self.origin
        if not self.turning:
            line = replace(line, start=self.end.snap.point(shifted(line.start, self.moved_by)))
        x, y = method_of(self.tool.planner.now, self.squad).nearest_starts(np.array([line.start], float))[0].tolist()
        return replace(line, start=(x, y), heading=self.end.heading_from((x, y)) if self.turning else line.heading)

    def command(self) -> Command:
        return SetLine(self.squad, self.line)

    def clicked(self) -> None:
        if not self.turning and self.origin != self.squad.jump:
            self.document.apply(self.command())

    def callout(self) -> Remark | None:
        if not (self.dragged and self.turning):
            return None
        now, line = self.tool.planner.now, self.line
        way = tape_line(now.board, line, method_of(now, self.squad).line_length(self.squad)).way
        return Remark(f"{measures.number(line.heading)}°", way)


class NewSquad(PlaceSquad):
    name, shortcut = N_("New squad"), "N"

    def __init__(self, canvas: Canvas, planner: Planner) -> None:
        super().__init__(canvas)
        self.planner = planner

    @property
    def applies(self) -> bool:
        return self.document.viewer is None or self.document.view.game is None

    def usual_pattern(self) -> Unit:
        return replace(super().usual_pattern(), kind=PARATROOPS)

    def usual_side(self, view: View) -> str | None:
        return paratroop_side(view)

    def options(self) -> list[Row]:
        return [self.side_row(_("Side")), self.strength_row(), self.stands_row()]

    def deliver(self, thing: Entity, *, again: bool) -> None:
        if self.planner.locked:
            self.document.notice.emit(game_words(self.planner.now).locked_for_the_game)
        else:
            self.planner.choose(thing.uid)
            super().deliver(thing, again=again)


class DefendTool(DeployTool):
    """Moves the sentries. Anywhere but on a sentry, a drag draws a line that is only tried."""

    def __init__(self, canvas: Canvas, try_line: Callable[[JumpLine], None]) -> None:
        super().__init__(canvas)
        self.try_line = try_line

    @property
    def hint(self) -> str:
        return _("Drag a sentry to move him, or drag anywhere else to try a jump line against them.")

    def press(self, pointer: Pointer) -> Gesture | None:
        return super().press(pointer) or _TrialDrag(self, pointer)


class _TrialDrag(Drag):
    tool: DefendTool

    def marks(self) -> list[Mark]:
        return arrow(self.start.snapped, self.end.at, ACCENT, 2 * self.end.pixel) if self.dragged else []

    def finish(self) -> None:
        if self.dragged:
            self.tool.try_line(JumpLine(start=self.start.snapped, heading=self.end.heading_from(self.start.snapped)))
