"""The tools that paint terrain."""

from __future__ import annotations

from dataclasses import replace

import shapely

from jumpline.drawing.marks import Mark
from jumpline.drawing.style import look_of
from jumpline.editing import brush
from jumpline.editing.hex_paths import led_off_edge_hexes
from jumpline.editing.outlines import run_off_board
from jumpline.formats.schema import SIZE
from jumpline.i18n import N_, _
from jumpline.model import measures
from jumpline.model.crossings import SPANS, drawn_as
from jumpline.model.entities import Shape, changed_things
from jumpline.model.geometry import Geometry, Polyline
from jumpline.model.grid_holds import usual_course
from jumpline.model.grids import Course
from jumpline.model.sizes import Sizes
from jumpline.session.terrain_commands import Erase, Paint
from jumpline.ui.canvas.pointer import Gesture, Pointer, highlight_marks
from jumpline.ui.tools.bridging import offer_bridges
from jumpline.ui.tools.painting import CellStroke, TerrainTool
from jumpline.ui.tools.shaping import Box, DrawHexPoints, DrawPoints
from jumpline.ui.widgets.fields import Choice, Typed
from jumpline.ui.widgets.form import Row, note, tick

_COURSES = {"centres": N_("Centre to centre"), "sides": N_("Along hexsides"), "free": N_("Freely")}
_WIDTH_KEYS = {ord("["): 0.8, ord("]"): 1.25}  # and what each multiplies the width by


class _WideTool(TerrainTool):
    """A tool with a width, which is remembered for each size of board."""

    def usual_width(self, sizes: Sizes) -> tuple[str, float]:
        """What the width is remembered under, and its value until the user sets one."""
        return "brush", measures.round_length(self.document.view.board, 40 * sizes.dot)

    @property
    def width(self) -> float:
        sizes = Sizes.of(self.document.view.board)
        name, usual = self.usual_width(sizes)
        return self.paint.widths.get((name, sizes.dot), usual)

    @width.setter
    def width(self, width: float) -> None:
        sizes = Sizes.of(self.document.view.board)
        name, _usual = self.usual_width(sizes)
        self.paint.widths[name, sizes.dot] = width

    def options(self) -> list[Row]:
        on_table = _("{length} on the table").format(length=measures.length(self.document.view.board, self.width))
        return [
            *super().options(),
            Row(_("Width (m)"), Typed(SIZE), self.width, lambda width: self.set_option("width", width)),
            note("" if self.document.view.board.table_unit == "in" else on_table),
        ]

    def key(self, key: int, shift: bool) -> bool:
        if key not in _WIDTH_KEYS:
            return False
        width = float(f"{self.width * _WIDTH_KEYS[key]:.2g}")  # to two figures
        self.set_option("width", max(width, 0.1))
        return True


class Brush(_WideTool):
    name = N_("Brush")
    icon = "paintbrush"
    shortcut = "B"
    instructions = N_("Drag to paint the terrain chosen on the left. Strokes that touch become one shape.")

    @property
    def _has_tiles(self) -> bool:
        return self.document.view.board.cells.on_mat

    @property
    def by_hexes(self) -> bool:
        return self._has_tiles and self.paint.whole_hexes

    def options(self) -> list[Row]:
        def toggle(on: bool) -> None:
            self.paint.whole_hexes = on
            self.canvas.tool_changed.emit()

        drawing, *width = super().options()
        rows = [drawing]
        if self._has_tiles:
            rows.append(tick(_("Whole hexes"), self.paint.whole_hexes, toggle))
        return rows if self.by_hexes else [*rows, *width]

    def press(self, pointer: Pointer) -> Gesture | None:
        if self.by_hexes and not isinstance(self, Eraser) and self.add_fords([pointer.at], 0.6):
            return None
        return CellStroke(self, pointer, self.apply) if self.by_hexes else _Stroke(self, pointer)

    def apply(self, stroke: Geometry) -> None:
        """Paint the area that a finished stroke covers."""
        before = self.document.view.terrain
        if self.document.apply(Paint(self.kind.id, stroke, self.document.spared)):
            _old, painted = changed_things(before, self.document.view.terrain)
            offer_bridges(self.canvas, {each.uid for each in painted if each.type == self.kind.id})

    def marks(self) -> list[Mark]:
        pointer = self.canvas.pointer
        cells = self.document.view.board.cells
        if pointer is None or self.canvas.gesture:
            return []
        if self.by_hexes:
            return highlight_marks(cells.area_of([cells.cell_under(pointer.at)]))
        return highlight_marks(shapely.Point(pointer.at).buffer(self.width / 2))


class Eraser(Brush):
    name = N_("Eraser")
    icon = "eraser"
    shortcut = "E"
    instructions = N_("Drag to rub terrain out.")
    only_chosen = False

    @property
    def fill(self) -> str:
        return "#b0ffffff"

    def options(self) -> list[Row]:
        only = _("Erase only: {terrain}").format(terrain=self.kind.title)
        _drawing, *rows = super().options()
        return [*rows, tick(only, self.only_chosen, lambda on: self.set_option("only_chosen", on))]

    def apply(self, stroke: Geometry) -> None:
        self.document.apply(Erase(stroke, self.kind.id if self.only_chosen else None, self.document.spared))


class _Stroke(Gesture):
    def __init__(self, tool: Brush, start: Pointer) -> None:
        self.tool = tool
        self.track = [start.at]

    def move(self, pointer: Pointer) -> None:
        if not pointer.is_near(self.track[-1], 1.5):
            self.track.append(pointer.at)

    def marks(self) -> list[Mark]:
        return highlight_marks(brush.stroke_area(self.track, self.tool.width), self.tool.fill)

    def finish(self) -> None:
        self.tool.apply(brush.stroke_area(self.track, self.tool.width))


class DrawPolygon(TerrainTool):
    name = N_("Polygon")
    icon = "pentagon"
    shortcut = "P"
    instructions = N_("Click each corner and double-click the last, or drag round the area freehand.")

    def options(self) -> list[Row]:
        return [*super().options(), self.smooth_row()]

    def press(self, pointer: Pointer) -> Gesture:
        shape = Shape(type=self.kind.id, smooth=self.kind.id in self.paint.smooth)
        gesture = DrawPoints(self, pointer, self.fill, lambda outline: self.add(replace(shape, outline=outline)))
        gesture.smooth = shape.smooth
        return gesture


class DrawRectangle(TerrainTool):
    name = N_("Rectangle")
    icon = "square"
    shortcut = "R"
    instructions = N_("Drag from one corner to the opposite one.")

    def press(self, pointer: Pointer) -> Gesture:
        return Box(self, pointer, self.fill, self.add_outline)


class DrawEllipse(TerrainTool):
    name = N_("Ellipse")
    icon = "circle"
    shortcut = "C"
    instructions = N_("Drag from one corner to the opposite one.")

    def press(self, pointer: Pointer) -> Gesture:
        shape = Shape(type=self.kind.id, smooth=True)
        return Box(self, pointer, self.fill, lambda outline: self.add(replace(shape, outline=outline)), oval=True)


class DrawPath(_WideTool):
    name = N_("Path")
    icon = "spline"
    shortcut = "L"
    instructions = N_("For roads, rivers, hedges and walls: click along it and double-click the end, or drag freehand.")

    def usual_width(self, sizes: Sizes) -> tuple[str, float]:
        width = (look_of(self.kind).path_width or 30) * sizes.grain
        if self._course == "sides":
            width = min(width, self.document.view.board.cell / 5)
        if width > 1:
            return self.kind.id, round(width * 2) / 2
        return self.kind.id, max(round(width, 1), 0.1)

    @property
    def _course(self) -> Course:
        wanted = self.paint.courses.get(self.kind.id, usual_course(self.kind))
        return wanted if wanted in self.document.view.board.cells.courses else "free"

    def options(self) -> list[Row]:
        return [*super().options(), *self.course_rows()]

    def course_rows(self) -> list[Row]:
        """The options for how a path keeps to the grid, and whether it curves."""

        def choose(course: Course) -> None:
            self.paint.courses[self.kind.id] = course
            self.canvas.tool_changed.emit()

        rows = []
        courses = tuple((each, _(_COURSES[each])) for each in self.document.view.board.cells.courses)
        if len(courses) > 1:
            rows.append(Row("", Choice(courses, 14), self._course, choose))
        if self._course != "sides":
            rows.append(self.smooth_row())
        return rows

    def press(self, pointer: Pointer) -> Gesture | None:
        if self._course == "centres" and self.add_fords([pointer.at], 0.2):
            return None
        kind = self.kind.id
        width = self.width
        board = self.document.view.board

        def add(path: Polyline) -> None:
            if self._course == "centres" and self.add_fords(list(path), 0):
                return
            on_hexsides = self._course == "sides"
            if self._course == "centres" and drawn_as(self.kind) not in SPANS:
                alike = [each.geometry for each in self.document.view.terrain if each.type == kind]
                path = led_off_edge_hexes(board.cells, path, shapely.GeometryCollection(alike))
            if not on_hexsides:
                path = run_off_board(path, width, board, 4 * pointer.pixel)
            self.add(Shape(type=kind, path=path, width=width, smooth=kind in self.paint.smooth and not on_hexsides))

        if self._course == "free":
            freely = DrawPoints(self, pointer, self.fill, add, width)
            freely.smooth = kind in self.paint.smooth
            return freely
        gesture = DrawHexPoints(self, pointer, self.fill, add, width)
        gesture.course = self._course
        return gesture
