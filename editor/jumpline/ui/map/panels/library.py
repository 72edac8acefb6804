"""Ready-made pieces and the user's own, to drag on to the map."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QIcon, QShowEvent
from PySide6.QtWidgets import QInputDialog, QListWidgetItem, QPushButton, QVBoxLayout, QWidget

from jumpline.drawing.marks import Group, Mark
from jumpline.drawing.pieces import piece_marks, pieces_of
from jumpline.drawing.terrain import loose_terrain
from jumpline.editing import edits, library, picking
from jumpline.formats.writing import write_file
from jumpline.i18n import N_, _
from jumpline.model import measures
from jumpline.model.geometry import Point
from jumpline.model.view import View
from jumpline.problems import InputError
from jumpline.session.edit_commands import Paste
from jumpline.session.session import Session
from jumpline.session.views import view_as
from jumpline.ui.canvas.canvas import Canvas
from jumpline.ui.canvas.drag_list import DragList
from jumpline.ui.canvas.pointer import Pointer
from jumpline.ui.tools.placing import SidedTool
from jumpline.ui.widgets.file_dialogs import data_folder
from jumpline.ui.widgets.form import Row
from jumpline.ui.widgets.icons import marks_icon
from jumpline.ui.widgets.text import ask_to_confirm, show_error

_ICON = (44, 32)


def _marks(piece: View) -> list[Mark]:
    return [
        *loose_terrain(piece),
        *(mark for each in pieces_of(piece) for mark in piece_marks(piece, each)),
    ]


def _icon(piece: View, rect: QRectF) -> QIcon:
    width, height = _ICON
    scale = 0.85 * min(width / rect.width(), height / rect.height())
    origin = (width / 2 - rect.center().x() * scale, height / 2 - rect.center().y() * scale)
    return marks_icon([Group(_marks(piece), origin, scale)], width, height)


class PlacePiece(SidedTool):
    instructions = N_("Click where the piece goes. Hold Shift to place several.")
    piece: View
    is_ready_made = False  # the user's own pieces stay as he saved them

    def options(self) -> list[Row]:
        return [self.side_row(_("Side"))] if self.piece.units else []

    def _piece_at(self, at: Point) -> View:
        piece = library.fit_piece(self.piece, self.document.view.board, at, self.side)
        return library.with_squads_as_stands(piece) if self.is_ready_made else piece

    def marks(self) -> list[Mark]:
        if self.canvas.pointer is None:
            return []
        return _marks(replace(self._piece_at(self.canvas.pointer.snapped), sides=self.document.view.sides))

    def press(self, pointer: Pointer) -> None:
        self.drop(pointer)

    def drop(self, pointer: Pointer) -> None:
        command = Paste(self._piece_at(pointer.snapped), called=_("Place"))
        if pointer.shift:
            self.document.apply(command)
        elif self.document.add(command):
            self.canvas.use(self.canvas.usual_tool)
            self.canvas.setFocus()


class Library(QWidget):
    """The Pieces page. The user's own pieces are files in the data folder."""

    def __init__(self, canvas: Canvas) -> None:
        super().__init__()
        self._canvas = canvas
        self._tool = PlacePiece(canvas)
        self._pieces: list[tuple[View, Path | None]] = []  # a built-in piece has no file
        self.list = DragList(_("Pieces"), QSize(*_ICON))
        save = QPushButton(_("Save selection as piece…"))
        self._remove = QPushButton(_("Remove this piece"))
        self.list.taken.connect(self._take_up)
        save.clicked.connect(self.save_selection)
        self._remove.clicked.connect(self._remove_own)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(2, 2, 2, 2)
        for widget in (self.list, self._remove, save):
            layout.addWidget(widget)

    def showEvent(self, event: QShowEvent) -> None:
        self._fill()

    def _fill(self) -> None:
        self._pieces = []
        for path in sorted(data_folder("pieces").glob("*.yaml")):
            with suppress(InputError):  # a damaged piece must not hide the rest
                self._pieces.append((Session.open(path).view, path))
        self._pieces += [(view_as(piece, None), None) for piece in library.built_in_pieces()]
        self.list.clear()
        self._remove.hide()
        for piece, _path in self._pieces:
            west, north, east, south = picking.extent(piece, list(piece.entities())) or (0, 0, 1, 1)
            board = replace(piece.board, table_unit=self._canvas.document.view.board.table_unit)
            size = measures.size_text(board, east - west, south - north)
            rect = QRectF(west, north, east - west, south - north)
            self.list.addItem(QListWidgetItem(_icon(piece, rect), f"{piece.title}\n{size}"))

    def _take_up(self, row: int) -> None:
        self._tool.piece, path = self._pieces[row]
        self._tool.is_ready_made = path is None
        self._remove.setVisible(path is not None)
        self._canvas.use(self._tool)

    def save_selection(self) -> None:
        """Ask for a name, and keep the selection as one of the user's pieces."""
        document = self._canvas.document
        if not picking.extent(document.view, document.view.among(document.editable)):
            document.notice.emit(_("Select something on the map first."))
            return
        name, given = QInputDialog.getText(self, "Jumpline", _("Name of the piece:"))
        if given and name.strip():
            folder = data_folder("pieces")
            path = folder / f"{edits.free_id(name[:60], {each.stem for each in folder.glob('*')})}.yaml"
            try:
                write_file(path, library.as_piece(document.view, document.editable, name.strip()))
            except InputError as error:
                show_error(self, _("“{name}” was not written.").format(name=path.name), error)
            self._fill()

    def _remove_own(self) -> None:
        piece, path = self._pieces[self.list.currentRow()]
        if path and ask_to_confirm(self, _("Remove “{name}” from your pieces?").format(name=piece.title), _("Remove")):
            with suppress(OSError):
                path.unlink()
            self._canvas.use(self._canvas.usual_tool)
            self._fill()
