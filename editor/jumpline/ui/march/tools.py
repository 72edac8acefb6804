"""Marching, giving objectives, and painting cells."""

from __future__ import annotations

import math
from dataclasses import replace

import shapely
from PySide6.QtCore import Qt

from jumpline.drawing.marching import route_marks
from jumpline.drawing.marks import INK, Mark, arrow
from jumpline.editing import forces, picking
from jumpline.i18n import N_, _
from jumpline.model import measures
from jumpline.model.board import cell_name
from jumpline.model.entities import Division, Objective, Unit
from jumpline.model.geometry import ahead, bearing
from jumpline.model.grids import Cell
from jumpline.rules.march.enemies import enemy_warning
from jumpline.rules.march.messages import straight_move_text, sum_text
from jumpline.rules.play.rights import Right, may
from jumpline.session.command import Command
from jumpline.session.edit_commands import Replace
from jumpline.session.setup_commands import Deploy
from jumpline.session.terrain_commands import Paint
from jumpline.ui.canvas.canvas import Canvas
from jumpline.ui.canvas.pointer import ACCENT, REACH, Gesture, Pointer, Remark
from jumpline.ui.canvas.tool import Drag, Tool
from jumpline.ui.keys import ARROWS
from jumpline.ui.march.planner import MarchPlanner
from jumpline.ui.tools.painting import CellStroke, TerrainTool
from jumpline.ui.widgets.choices import type_choice
from jumpline.ui.widgets.fields import Choice, Switch
from jumpline.ui.widgets.form import Row

_BARRED = "#b3261e"


class _MarchTool(Tool):
    def __init__(self, canvas: Canvas, planner: MarchPlanner) -> None:
        super().__init__(canvas)
        self.planner = planner

    def piece_at(self, pointer: Pointer) -> Unit | Objective | None:
        """The piece under the pointer. Its name does not count, since that covers a neighbouring cell."""
        now, point = self.planner.now, shapely.Point(pointer.at)
        pieces: list[Unit | Objective] = [*now.objectives, *self.planner.units]
        return next(
            (
                each
                for each in reversed(pieces)
                if picking.footprint(now, each).dwithin(point, pointer.pixel * REACH / 3)
            ),
            None,
        )


class MarchTool(_MarchTool):
    name, icon, shortcut = N_("March"), "footprints", "M"
    cursor = Qt.CursorShape.ArrowCursor

    @property
    def hint(self) -> str:
        if self.planner.outline and self.planner.now.game:
            return _("Point anywhere to measure a straight move; double-click inside the outline to move there.")
        if self.planner.outline:
            return _("Point anywhere to measure a straight move.")
        if self.planner.march is None and self.planner.now.game:
            return _("Click a unit to see where it can go.")
        if self.planner.march is None:
            return _("Click a unit to see where it can go. Units and objectives can be dragged.")
        if not self.planner.now.game:
            return _("Point at a cell for its cheapest route. Or click out a route of your own.")
        return _(
            "Point at a cell for its cheapest route; double-click to move there. Or click out a route of your own."
        )

    def options(self) -> list[Row]:
        ways = Switch(((False, _("Cells")), (True, _("No grid"))))
        tip = _("With no grid, a unit’s reach is an outline of true lengths, as on the printed wheel.")
        return [Row(_("Reach"), ways, self.planner.is_gridless, self.planner.set_gridless, tip)]

    def _cell(self, pointer: Pointer) -> Cell | None:
        board = self.planner.now.board
        return board.cell_at(pointer.at) if board.holds(pointer.at) else None

    def press(self, pointer: Pointer) -> Gesture | None:
        piece = self.piece_at(pointer)
        if isinstance(piece, Unit):
            self.document.select([piece.uid])
        if piece and self.document.view.entity(piece.uid) and self.document.view.may_edit(piece):
            return _Shift(self, pointer, piece)
        self.click_cell(pointer)
        return None

    def click_cell(self, pointer: Pointer) -> None:
        if cell := self._cell(pointer):
            self.planner.extend_route(cell)

    def double_click(self, pointer: Pointer) -> bool:
        march, cell = self.planner.march, self._cell(pointer)
        if self.planner.outline and self.planner.now.game and self.piece_at(pointer) is not self.planner.unit:
            self.planner.move_straight(pointer.at)
        elif march and cell and (route := march.cheapest(cell)):
            self.planner.move_along(route)
        return True

    def key(self, key: int, shift: bool) -> bool:
        march, route = self.planner.march, self.planner.route
        if march and route and key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and march.can_afford(route):
            self.planner.move_along(route)
            return True
        if march and key in ARROWS:
            column, row = route.cells[-1] if route else march.start
            right, down = ARROWS[key]
            board = march.grid.board
            beside = board.centre_of((column + int(right), row + int(down)))
            self.planner.extend_route(board.cell_at(beside))  # at the edge, it is the same cell
            return True
        return False

    def marks(self) -> list[Mark]:
        march, own, pointer = self.planner.march, self.planner.route, self.canvas.pointer
        if (move := self.planner.outline) and pointer and not self.canvas.gesture:
            heading = bearing(move.start, pointer.at)
            gone = min(math.dist(move.start, pointer.at), move.length_on(heading))
            end, width = ahead(move.start, heading, gone), 2 * pointer.pixel
            return arrow(move.start, end, INK, width, halo=True) if gone > 6 * width else []
        if march is None or self.canvas.gesture:
            return []
        if own:
            return route_marks(march.grid.board, own, ACCENT if march.can_afford(own) else _BARRED)
        cell = self._cell(pointer) if pointer else None
        route = march.cheapest(cell) if cell else None
        return route_marks(march.grid.board, route, INK) if route else []

    def callout(self, pointer: Pointer) -> Remark | None:
        march, cell, board = self.planner.march, self._cell(pointer), self.planner.now.board
        if (move := self.planner.outline) and cell and self.piece_at(pointer) is not self.planner.unit:
            distance = measures.length(board, math.dist(move.start, pointer.at))
            return Remark(distance, straight_move_text(move, board, pointer.at))
        if march is None or cell is None or cell == march.start:
            return None
        terrain = march.grid.terrain.types[march.grid.layers[cell[1], cell[0]]].title
        route, straight = march.cheapest(cell), march.straight(cell)
        lines = [sum_text(route) if route else _("Out of reach this turn.")]
        if straight and math.isfinite(straight.cost):
            lines.append(_("In a straight line: {cost}").format(cost=measures.number(straight.cost, 2)))
        if route and (warning := enemy_warning(self.planner.enemies, route.cells)):
            lines.append(warning)
        return Remark(f"{cell_name(cell)} · {terrain}", "\n".join(lines))


class _Shift(Drag):
    """Dragging a piece changes the design, except for a unit once a game has begun."""

    tool: MarchTool

    def __init__(self, tool: MarchTool, start: Pointer, piece: Unit | Objective) -> None:
        super().__init__(tool, start)
        self.piece = piece

    def command(self) -> Command:
        piece, at = self.piece, self.tool.planner.place_at(self.end.at)
        if isinstance(piece, Unit):
            return Deploy(forces.with_position(piece, at), called=_("Move"))
        return Replace(replace(piece, at=at), called=_("Move"))

    def clicked(self) -> None:
        if isinstance(self.piece, Objective):
            self.tool.click_cell(self.start)


class GiveObjective(_MarchTool):
    name, icon, shortcut = N_("Give objective"), "flag", "G"
    whole_division = True

    @property
    def applies(self) -> bool:
        return self.document.view.game is None or may(self.document.view, Right.GIVE_ORDERS)

    @property
    def hint(self) -> str:
        if self.planner.unit is None:
            return _("Click a unit, and then its objective.")
        return _("Click an objective, or open ground for a new one that only this side will see.")

    def options(self) -> list[Row]:
        unit = self.planner.unit
        division = self.planner.now.find(Division, unit.division) if unit else None
        if unit is None or division is None:
            return []
        whom = Choice(
            (
                (True, _("All of {division}").format(division=division.title)),
                (False, _("{unit} alone").format(unit=unit.title)),
            ),
            22,
        )
        return [Row(_("For"), whom, self.whole_division, lambda whole: self.set_option("whole_division", whole))]

    def press(self, pointer: Pointer) -> Gesture | None:
        now, point = self.planner.now, shapely.Point(pointer.at)
        objective = next(
            (each for each in now.objectives if picking.footprint(now, each).dwithin(point, pointer.pixel * REACH)),
            None,
        )
        piece = self.piece_at(pointer)
        if isinstance(piece, Unit) and not (self.planner.unit and objective):
            self.document.select([piece.uid])
        elif self.planner.unit and (objective or now.board.holds(pointer.at)):
            wanted = objective.id if objective else self.planner.place_at(pointer.at)
            self.planner.give_objective(wanted, whole_division=self.whole_division)
            if self.canvas.usual_tool is self:  # so that a stray click does not change the order just given
                self.document.select([])
            self.canvas.use(self.canvas.usual_tool)
        return None

    def marks(self) -> list[Mark]:
        unit, pointer = self.planner.unit, self.canvas.pointer
        if unit and unit.centre and pointer:
            return arrow(unit.centre, pointer.at, ACCENT, 2.5 * pointer.pixel, halo=True)
        return []


class CellBrush(TerrainTool):
    name, icon, shortcut = N_("Cell brush"), "grid-2x2-check", "B"
    instructions = N_("Drag to paint whole cells with the terrain chosen above.")

    @property
    def applies(self) -> bool:
        return self.document.view.game is None or self.document.viewer is None

    def activate(self) -> None:
        if not self.canvas.layers.cells:
            self.canvas.toggle_layer("cells")

    def options(self) -> list[Row]:
        def choose(type: str) -> None:
            self.paint.type = type
            self.canvas.tool_changed.emit()

        return [
            Row(_("Terrain"), Choice(type_choice(self.document.view, ground=True).options, 16), self.kind.id, choose)
        ]

    def press(self, pointer: Pointer) -> Gesture:
        return CellStroke(
            self, pointer, lambda area: self.document.apply(Paint(self.kind.id, area, self.document.spared))
        )
