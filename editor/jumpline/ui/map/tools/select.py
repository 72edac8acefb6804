"""Selecting, moving and reshaping."""

from dataclasses import replace

import numpy as np
import shapely
from PySide6.QtCore import Qt

from jumpline.drawing import paths
from jumpline.drawing.colours import WHITE
from jumpline.drawing.marks import Ink, Many, Mark
from jumpline.editing import outlines, picking, stretching
from jumpline.editing.groups import with_group_members
from jumpline.editing.outlines import Vertex
from jumpline.editing.picking import Pick
from jumpline.editing.snapping import Snap
from jumpline.i18n import N_, _
from jumpline.model import measures
from jumpline.model.entities import Entity, Handles, Layer, Lettered, Unit
from jumpline.model.geometry import DENSE, Floats, Point, Polyline, shifted
from jumpline.model.sizes import Sizes
from jumpline.session.command import Command
from jumpline.session.edit_commands import Move, PlaceFigure, Replace
from jumpline.session.terrain_commands import RemoveVertex
from jumpline.ui.canvas.canvas import Canvas
from jumpline.ui.canvas.pointer import ACCENT, REACH, Gesture, Pointer, Remark, highlight_marks, knob
from jumpline.ui.canvas.tool import Drag, Tool
from jumpline.ui.keys import ARROWS, with_key_names
from jumpline.ui.map.tools.frame import Frame
from jumpline.ui.widgets.form import Row, note, tick

_SQUARE = [(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)]
_MOST_OUTLINED = 300  # a larger selection shows only its extent


class Select(Tool):
    name = N_("Select")
    icon = "mouse-pointer-2"
    shortcut = "V"
    cursor = Qt.CursorShape.ArrowCursor

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._offers_stretching = False
        self.document.selection_changed.connect(self._update_options)

    def _update_options(self) -> None:
        if self._offers_stretching or self.document.taken:
            self._offers_stretching = self.document.taken is not None
            self.canvas.tool_changed.emit()

    @property
    def hint(self) -> str:
        thing = self._editable
        if self.document.taken_points:
            return _("Drag, or use the arrow keys. The blue points move too, and their shapes stretch.")
        if self._handles.polylines:
            return _("Drag it, or drag its points. Double-click an edge to add a point, or a point to remove it.")
        if isinstance(thing, Unit) and thing.figures:
            if self.document.part is not None:
                return _("Drag any figure on its own. Press Esc to let go of the squad.")
            return _("Drag to move the whole squad. Click one figure again to move it alone.")
        if self._handles.turn:
            return _("Drag it to move it, or drag the round handle to turn it.")
        return with_key_names(_("Click to select, or drag a box. Drag with the right button to pan; Ctrl+wheel zooms."))

    def options(self) -> list[Row]:
        document = self.document
        rows = []
        if taken := document.taken:

            def set_stretch(on: bool) -> None:
                document.select(document.selection, taken=replace(taken, stretch=on))
                self.canvas.setFocus()

            rows.append(tick(_("Stretch what the box cuts"), taken.stretch, set_stretch))
        if document.view.game:
            rows.append(note(_("A game is in progress. This tab shows and changes the design beneath it.")))
        return rows

    @property
    def _editable(self) -> Entity | None:
        thing = None if self.document.taken_points else self.document.single
        return thing if thing and thing.uid in self.document.editable else None

    @property
    def _handles(self) -> Handles:
        thing = self._editable
        return thing.handles(Sizes.of(self.document.view.board), self.canvas.pixel) if thing else Handles()

    def _pick(self, pointer: Pointer) -> Pick | None:
        workable = self.document.workable
        uid = self.canvas.map_scene.named_at(pointer.at)
        named = workable.entity(uid) if uid else None
        return picking.pick(workable, pointer.at, pointer.pixel * REACH * 0.6, named)

    def _handle_drag(self, pointer: Pointer) -> Drag | None:
        """The gesture that a press here starts, if it is on a handle or a point of the selection."""
        if thing := self._editable:
            handles = self._handles
            if handles.turn:
                pivot, grip = handles.turn
                if pointer.is_near(grip):
                    return _Turn(self, pointer, thing, pivot)
            if handles.polylines and (vertex := picking.vertex_at(thing, pointer.at, pointer.pixel * REACH)):
                return _MoveVertex(self, pointer, thing, vertex)
        frame = Frame.around(self.document, pointer.pixel)
        return frame.drag(self, pointer) if frame else None

    def press(self, pointer: Pointer) -> Gesture | None:
        picked = self._pick(pointer)
        adding = pointer.shift or pointer.ctrl
        is_another = picked and picked.thing.layer is Layer.PIECE and picked.thing.uid not in self.document.selection
        # A handle wins over what lies beneath it, unless that is a piece being added to the selection.
        if not (is_another and adding) and (drag := self._handle_drag(pointer)):
            return drag
        if not adding and (held := self._held_by_its_points(pointer, picked)):
            return _Move(self, pointer, held, was_selected=True)
        if picked is None or adding:
            return _Band(self, pointer, picked)
        return self._take_hold(pointer, picked)

    def _held_by_its_points(self, pointer: Pointer, picked: Pick | None) -> Pick | None:
        """The partly taken thing that a press here is on: at one of its taken points, or on the part near them."""
        points = self.document.taken_points
        if picked and picked.thing.uid in self.document.selection:
            return None
        for thing in self.document.view.among(points):
            is_on_a_point = np.hypot(*(points[thing.uid] - pointer.at).T).min() <= REACH * pointer.pixel
            is_picked = picked and picked.thing is thing
            if is_on_a_point or (is_picked and stretching.is_held_at(thing, points[thing.uid], pointer.at)):
                return Pick(thing)
        return None

    def move_selection(self, by: Point) -> None:
        """Move the selection and its taken points, which stay taken."""
        document = self.document
        taken, points, before = document.taken, document.taken_points, document.view
        if document.apply(Move(document.editable, by, points)) and taken and points:
            document.select(document.selection, taken=taken.moved(points, before, by, document.view))

    def _take_hold(self, pointer: Pointer, picked: Pick) -> Drag | None:
        """Select what was pressed, and start to move it, or its name if that is what was pressed."""
        document = self.document
        was_selected = picked.thing.uid in document.selection
        if not was_selected:
            document.select(with_group_members(document.workable, [picked.thing.uid]))
        elif isinstance(document.part, int):
            document.select(document.selection, picked.figure)
        if not document.view.may_edit(picked.thing):
            return None
        is_one = (len(document.selection) == 1 and not document.taken_points) or not was_selected
        if picked.by_name and isinstance(picked.thing, Lettered) and is_one:
            return _MoveName(self, pointer, picked.thing)
        return _Move(self, pointer, picked, was_selected)

    def double_click(self, pointer: Pointer) -> bool:
        area = self._editable
        reach = pointer.pixel * REACH
        if area is None or not self._handles.polylines:
            return False
        self.document.select([area.uid])
        width = getattr(area, "width", 0) or 0
        if vertex := picking.vertex_at(area, pointer.at, reach):
            self.document.apply(RemoveVertex(area.uid, vertex))
        elif edge := picking.edge_at(area, pointer.at, max(reach, width / 2)):
            grown = outlines.with_vertex(area, edge, pointer.snapped, insert=True)
            self.document.apply(Replace(grown, called=_("Add point")))
        return True

    def key(self, key: int, shift: bool) -> bool:
        if key not in ARROWS:
            return False
        board = self.document.view.board
        thing = self._editable
        figure = self.document.part
        cells = 1 if shift else self.canvas.snap_cells or 0.1
        if cells == 1:
            by = board.cells.arrow_step(ARROWS[key])
        else:
            right, down = ARROWS[key]
            by = (right * cells * board.cell, down * cells * board.cell)
        if isinstance(thing, Unit) and isinstance(figure, int) and figure < len(thing.figures):
            self.document.apply(PlaceFigure(thing, figure, shifted(thing.figures[figure], by)))
        else:
            self.move_selection(by)
        return True

    def offers_menu(self, pointer: Pointer) -> bool:
        if (picked := self._pick(pointer)) and picked.thing.uid not in self.document.selection:
            self.document.select(with_group_members(self.document.workable, [picked.thing.uid]))
        return True

    def cursor_at(self, pointer: Pointer) -> Qt.CursorShape:
        if self._handle_drag(pointer):
            return Qt.CursorShape.CrossCursor
        picked = self._pick(pointer)
        is_selected = picked and picked.thing.uid in self.document.selection
        return Qt.CursorShape.SizeAllCursor if is_selected or self._held_by_its_points(pointer, picked) else self.cursor

    def marks(self) -> list[Mark]:
        return [*self._selection_marks(), *self._taken_point_marks()]

    def _taken_point_marks(self) -> list[Mark]:
        """A blue square on each point that moves with the selection, and a dashed line along its shape."""
        points, gesture = self.document.taken_points, self.canvas.gesture
        if not points:
            return []
        by = gesture.by if isinstance(gesture, _Move) and gesture.dragged else (0, 0)
        lines = [
            each.array if thing.is_path else np.vstack([each.array, each.array[:1]])
            for thing in self.document.shown.among(points)
            for each in thing.polylines
            if len(each) > 1
        ]
        squares = _squares(np.vstack(list(points.values())) + by, self.canvas.pixel, ACCENT)
        return [Ink(paths.path_of(shapely.MultiLineString(lines)), line=ACCENT, width=-1, dashes=(4, 3)), squares]

    def _selection_marks(self) -> list[Mark]:
        shown = self.document.shown
        pixel = self.canvas.pixel
        part = self.document.part
        selected = self.document.selected
        thing = self._editable
        handles = self._handles
        if len(selected) > _MOST_OUTLINED and (extent := picking.extent(shown, selected)):
            return highlight_marks(shapely.box(*extent))
        if isinstance(thing, Unit) and isinstance(part, int) and part < len(thing.figures):
            selected = [replace(thing, figures=(thing.figures[part],))]
        marks: list[Mark] = []
        for each in selected:
            footprint = picking.footprint(shown, each)
            marks += highlight_marks(footprint if each.polylines else footprint.buffer(3 * pixel))
        if thing and handles.polylines:
            marks += self._vertex_marks(thing, handles.polylines)
        if handles.turn:
            _pivot, grip = handles.turn
            marks.append(knob(grip, pixel))
        if not self.canvas.gesture and (frame := Frame.around(self.document, pixel)):
            marks += frame.marks()
        return marks

    def _vertex_marks(self, thing: Entity, polylines: tuple[Polyline, ...]) -> list[Mark]:
        """A square on each point that can be dragged, and a larger one on the selected point."""
        pixel = self.canvas.pixel
        part = self.document.part
        marks: list[Mark] = []
        if thing.is_path:
            marks.append(Ink(paths.strokes([polylines[0].array]), line=ACCENT, width=-1, dashes=(4, 3)))
        marks.append(_squares(np.vstack([polyline.array for polyline in polylines]), pixel, WHITE))
        if isinstance(part, Vertex) and part.polyline < len(polylines):
            marks.append(_squares(polylines[part.polyline].array[part.point : part.point + 1], pixel * 1.3, ACCENT))
        return marks


def _squares(points: Floats, pixel: float, fill: str) -> Mark:
    if len(points) > DENSE:  # one for each few pixels, since more could not be told apart
        cells = (points // (4 * pixel)) @ (1, 1j)  # as complex numbers, so that each is one value to sort
        _cells, firsts = np.unique(cells, return_index=True)
        points = points[firsts]
    return Many(paths.stamp_outline(_SQUARE, points, 3.2 * pixel), fill, ACCENT, -1)


class _Band(Drag):
    """A box dragged round things to select them. With Shift or Ctrl it adds, and a click adds or removes one."""

    def __init__(self, tool: Tool, start: Pointer, picked: Pick | None) -> None:
        super().__init__(tool, start)
        self.picked = picked
        self.adds = start.shift or start.ctrl
        self.kept = tool.document.selection if self.adds else frozenset()

    def marks(self) -> list[Mark]:
        return highlight_marks(shapely.box(*self.start.at, *self.end.at), "#220b6fe0") if self.dragged else []

    def finish(self) -> None:
        document, workable = self.document, self.document.workable
        if self.dragged:
            box = shapely.box(*self.start.at, *self.end.at).bounds
            inside = picking.things_within(workable, box)
            whole = self.kept | with_group_members(workable, [thing.uid for thing in inside])
            earlier = document.taken_points if self.adds else {}
            document.select(whole, taken=stretching.take_points(workable, box, whole, earlier))
        else:
            uids = with_group_members(workable, [self.picked.thing.uid] if self.picked else [])
            whole = self.kept - uids if uids <= self.kept else self.kept | uids
            document.select(whole, taken=document.taken if self.adds else None)


class _Move(Drag):
    def __init__(self, tool: Select, start: Pointer, picked: Pick, was_selected: bool) -> None:
        super().__init__(tool, start)
        self.select = tool
        self.picked, self.was_selected = picked, was_selected
        self.uids, self.points = self.document.editable, self.document.taken_points
        self.has_ground = bool(self.points) or any(each.layer is Layer.GROUND for each in self.document.selected)

    @property
    def by(self) -> Point:
        """How far to move.

        A piece lands on the snapping grid; a shape keeps its place on it, and moves by whole steps, with any pieces.
        """
        thing, figure, _by_name = self.picked
        by = self.moved_by
        if self.end.shift:
            by = (by[0], 0) if abs(by[0]) > abs(by[1]) else (0, by[1])
        held = thing.anchor(figure)
        if held is None or self.end.shift or self.has_ground:
            return self.end.snap.shift(by)
        return shifted(self.end.snap.piece(shifted(held, by)), (-held[0], -held[1]))

    def command(self) -> Command:
        thing = self.picked.thing
        figure = self.document.part
        if isinstance(thing, Unit) and isinstance(figure, int):
            return PlaceFigure(thing, figure, shifted(thing.figures[figure], self.by))
        return Move(self.uids, self.by, self.points)

    def finish(self) -> None:
        if self.dragged and self.points:
            self.select.move_selection(self.by)
        else:
            super().finish()

    def clicked(self) -> None:
        """Narrow the selection. As in a slide editor, a second click on a group takes one of its members."""
        if self.was_selected:
            alone = len(self.document.selection) == 1
            self.document.select([self.picked.thing.uid], self.picked.figure if alone else None)


class _MoveName(Drag):
    def __init__(self, tool: Tool, start: Pointer, thing: Lettered) -> None:
        super().__init__(tool, start)
        self.thing = thing
        name, _item = tool.canvas.map_scene.names[thing.uid]
        self.at = name.at
        self.hint = _("This moves only the name. To move the thing, drag the thing itself.")

    def command(self) -> Command:
        at = Snap.free(self.end.pixel).point(shifted(self.at, self.moved_by))
        return Replace(self.thing.with_name_put(at), called=_("Move name"))


class _MoveVertex(Drag):
    def __init__(self, tool: Tool, start: Pointer, area: Entity, vertex: Vertex) -> None:
        super().__init__(tool, start)
        self.area, self.vertex = area, vertex

    def command(self) -> Command:
        return Replace(outlines.with_vertex(self.area, self.vertex, self.end.snapped), called=_("Move point"))

    def clicked(self) -> None:
        self.document.select([self.area.uid], self.vertex)


class _Turn(Drag):
    def __init__(self, tool: Tool, start: Pointer, thing: Entity, pivot: Point) -> None:
        super().__init__(tool, start)
        self.thing, self.pivot = thing, pivot

    def command(self) -> Command:
        turned = self.thing.turned_to(self.end.heading_from(self.pivot))
        return Replace(turned, called=_("Turn"))

    def callout(self) -> Remark | None:
        return Remark(measures.heading_text(self.end.heading_from(self.pivot))) if self.dragged else None
