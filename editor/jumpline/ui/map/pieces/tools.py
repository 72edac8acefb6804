"""The tools that a row of the Pieces page takes up."""

from dataclasses import replace

from jumpline.drawing.marks import Mark
from jumpline.drawing.pieces import piece_marks, pieces_of
from jumpline.drawing.terrain import loose_terrain
from jumpline.editing import library
from jumpline.formats.values import Heading
from jumpline.i18n import N_, _
from jumpline.model.collection import Collection, Piece
from jumpline.model.entities import Shape
from jumpline.model.geometry import Point, Polyline
from jumpline.model.sizes import Sizes
from jumpline.model.terrain_types import TerrainType
from jumpline.model.view import View
from jumpline.session.command import Command, Together
from jumpline.session.edit_commands import Paste
from jumpline.session.terrain_commands import DrawTerrain, SetTerrainType
from jumpline.ui.canvas.canvas import Canvas
from jumpline.ui.canvas.pointer import Pointer
from jumpline.ui.canvas.tool import Tool
from jumpline.ui.files.piece_words import shortage_text
from jumpline.ui.map.tools.terrain import DrawPath
from jumpline.ui.tools.bridging import offer_bridges
from jumpline.ui.tools.painting import PaintSettings
from jumpline.ui.tools.placing import SidedTool
from jumpline.ui.widgets.fields import Typed
from jumpline.ui.widgets.form import Row, note

_PLACE = N_("Click where the piece goes. Hold Shift to place several.")


def marks_of(things: View) -> list[Mark]:
    return [*loose_terrain(things), *(mark for each in pieces_of(things) for mark in piece_marks(things, each))]


def _place(tool: Tool, command: Command, pointer: Pointer) -> bool:
    """Apply a command, and unless Shift is held, select what it adds and put the tool down."""
    if pointer.shift:
        return tool.document.apply(command)
    if placed := tool.document.add(command):
        tool.canvas.use(tool.canvas.usual_tool)
        tool.canvas.setFocus()
    return placed


class PlaceGroup(SidedTool):
    """Places a saved group, or a ready-made unit or symbol."""

    instructions = _PLACE
    things: View
    is_ready_made = False  # the user's own stay as he saved them

    def options(self) -> list[Row]:
        return [self.side_row(_("Side"))] if self.things.units else []

    def _things_at(self, at: Point) -> View:
        things = library.fit_piece(self.things, self.document.view.board, at, self.side)
        return library.with_squads_as_stands(things) if self.is_ready_made else things

    def marks(self) -> list[Mark]:
        if self.canvas.pointer is None:
            return []
        return marks_of(replace(self._things_at(self.canvas.pointer.snapped), sides=self.document.view.sides))

    def press(self, pointer: Pointer) -> None:
        self.drop(pointer)

    def drop(self, pointer: Pointer) -> None:
        _place(self, Paste(self._things_at(pointer.snapped), called=_("Place")), pointer)


class _OwnedPieceTool(Tool):
    """A tool that lays one of the collection's pieces."""

    collection: Collection
    piece: Piece

    @property
    def kind(self) -> TerrainType:
        """The piece's type, as the map has it if it does."""
        return self.document.view.types.get(self.piece.type) or self.collection.types[self.piece.type]

    def shape_at(self, at: Point) -> Shape:
        raise NotImplementedError

    def _spot(self, pointer: Pointer) -> Point:
        """Where the piece's middle goes. On a mat that is a cell's, as for a unit, unless it is a section."""
        is_centred = self.document.view.board.cells.on_mat and not self.piece.section
        return pointer.snap.piece(pointer.at) if is_centred else pointer.snapped

    def marks(self) -> list[Mark]:
        if self.canvas.pointer is None:
            return []
        shape = self.shape_at(self._spot(self.canvas.pointer))
        return marks_of(View(board=self.document.view.board, terrain=(shape,), terrain_types=(self.kind,)))

    def laying(self, shape: Shape) -> Command:
        if shape.type in self.document.view.types:
            return DrawTerrain(shape, called=_("Place"))
        return Together([SetTerrainType(self.kind), DrawTerrain(shape)], called=_("Place"))

    def drop(self, pointer: Pointer) -> None:
        if _place(self, self.laying(self.shape_at(self._spot(pointer))), pointer):
            self.warn_if_short()

    def warn_if_short(self) -> None:
        view = self.document.view
        left = self.collection.left_after(view.terrain, view.board)[self.piece.id]
        if left < 0:
            self.document.notice.emit(shortage_text(self.collection, self.piece, -left, view.board))


class PlacePiece(_OwnedPieceTool):
    """Places a rigid piece."""

    instructions = _PLACE
    turn = 0.0

    def options(self) -> list[Row]:
        return [Row(_("Turned by (°)"), Typed(Heading()), self.turn, lambda turn: self.set_option("turn", turn))]

    def shape_at(self, at: Point) -> Shape:
        return self.collection.lay(self.piece, self.document.view.board, at, self.turn)

    def press(self, pointer: Pointer) -> None:
        self.drop(pointer)


class LayLength(_OwnedPieceTool, DrawPath):
    """Draws a piece that bends as a path of its width. Dropped on the map, it lays a short, straight stretch."""

    instructions = N_("Click along its course and double-click the end, or drag freehand.")

    def __init__(self, canvas: Canvas) -> None:
        DrawPath.__init__(self, canvas, PaintSettings())

    def usual_width(self, sizes: Sizes) -> tuple[str, float]:
        return self.piece.id, (self.piece.width or 0) * self.collection.metres_each(self.document.view.board)

    def options(self) -> list[Row]:
        return [note(_("Drawing: {terrain}").format(terrain=self.collection.title_of(self.piece))), *self.course_rows()]

    def key(self, key: int, shift: bool) -> bool:
        return False  # its width is the piece's

    def marks(self) -> list[Mark]:
        return DrawPath.marks(self)

    def shape_at(self, at: Point) -> Shape:
        board, (x, y) = self.document.view.board, at
        owned = (self.piece.length or 0) * self.collection.metres_each(board)
        half = min(owned, 5 * self.width, board.width) / 2
        return self.collection.lay_along(
            self.piece, board, Polyline([(round(x - half, 3), y), (round(x + half, 3), y)])
        )

    def add(self, shape: Shape) -> None:
        laid = self.collection.lay_along(self.piece, self.document.view.board, shape.path, smooth=shape.smooth)
        if self.document.apply(self.laying(laid)):
            offer_bridges(self.canvas, {laid.uid})
            self.warn_if_short()
