"""What the tools that paint terrain share."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from jumpline.drawing.colours import with_opacity
from jumpline.drawing.marks import Mark
from jumpline.drawing.style import look_of
from jumpline.editing.hexside_fords import fords_on_hexsides
from jumpline.i18n import _
from jumpline.model.entities import Shape
from jumpline.model.geometry import Geometry, Point, Polyline
from jumpline.model.grids import Course
from jumpline.model.terrain_types import BUILT_IN, TerrainType
from jumpline.model.view import View
from jumpline.session.edit_commands import Add
from jumpline.session.terrain_commands import DrawTerrain
from jumpline.ui.canvas.canvas import Canvas
from jumpline.ui.canvas.pointer import Gesture, Pointer, highlight_marks
from jumpline.ui.canvas.tool import Tool
from jumpline.ui.tools.bridging import offer_bridges
from jumpline.ui.widgets.form import Row, note, tick


@dataclass
class PaintSettings:
    """What the terrain tools share: the chosen type, and the widths that the user has set."""

    type: str = "woods"
    smooth: set[str] = field(default_factory=set)  # the types that are being drawn as curves
    whole_hexes: bool = True
    courses: dict[str, Course] = field(default_factory=dict)  # by type, how its paths keep to hexes
    widths: dict[tuple[str, float], float] = field(default_factory=dict)

    def kind(self, view: View) -> TerrainType:
        """The chosen type or, if that has just been renamed or removed, the newest of the designer's own."""
        own = (kind for kind in reversed(view.terrain_types) if kind.id not in BUILT_IN)
        return view.types.get(self.type) or next(own, view.types["woods"])


class TerrainTool(Tool):
    """A tool that draws the terrain chosen in the palette."""

    def __init__(self, canvas: Canvas, paint: PaintSettings) -> None:
        super().__init__(canvas)
        self.paint = paint

    @property
    def kind(self) -> TerrainType:
        return self.paint.kind(self.document.view)

    @property
    def fill(self) -> str:
        """The colour of a shape while it is being drawn."""
        return with_opacity(look_of(self.kind).fill, 0.8)

    def activate(self) -> None:
        self.document.select(())

    def options(self) -> list[Row]:
        return [note(_("Drawing: {terrain}").format(terrain=self.kind.title))]

    def add(self, shape: Shape) -> None:
        if self.document.apply(DrawTerrain(shape)):
            offer_bridges(self.canvas, {shape.uid})

    def smooth_row(self) -> Row:
        def toggle(_on: bool) -> None:
            self.paint.smooth ^= {self.kind.id}
            self.canvas.tool_changed.emit()

        return tick(_("Smooth curve"), self.kind.id in self.paint.smooth, toggle)

    def add_fords(self, track: Sequence[Point], reach: float) -> bool:
        """Ford the hexside rivers that a track crosses, or comes within `reach` cells of. Returns whether any did."""
        fords = fords_on_hexsides(self.document.view, self.kind, track, reach)
        if fords:
            self.document.apply(Add(fords, called=_("Draw terrain")))
        return bool(fords)

    def add_outline(self, outline: Polyline) -> None:
        self.add(Shape(type=self.kind.id, outline=outline))


class CellStroke(Gesture):
    """A stroke that takes each whole cell that it passes through, and gives their area to `apply`."""

    def __init__(self, tool: TerrainTool, start: Pointer, apply: Callable[[Geometry], object]) -> None:
        self.tool = tool
        self.grid = tool.document.view.board.cells
        self.apply = apply
        self.cells = [self.grid.cell_under(start.at)]

    def move(self, pointer: Pointer) -> None:
        self.cells += self.grid.steps_to(self.cells[-1], self.grid.cell_under(pointer.at))

    def marks(self) -> list[Mark]:
        return highlight_marks(self.grid.area_of(set(self.cells)), self.tool.fill)

    def finish(self) -> None:
        self.apply(self.grid.area_of(set(self.cells)))
