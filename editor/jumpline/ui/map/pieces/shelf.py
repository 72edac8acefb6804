"""The list on the Pieces page, with a picture of each thing and how much of it is left."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeAlias

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QIcon
from PySide6.QtWidgets import QListWidgetItem, QStyledItemDelegate, QStyleOptionViewItem

from jumpline.drawing.marks import Group
from jumpline.editing import library, picking
from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.board import Board
from jumpline.model.collection import Collection, Piece
from jumpline.model.geometry import Polyline
from jumpline.model.view import View
from jumpline.session.own_terrain import SavedGroup
from jumpline.session.views import view_as
from jumpline.ui.canvas.drag_list import DragList
from jumpline.ui.files.piece_words import left_text, size_text
from jumpline.ui.map.pieces.tools import marks_of
from jumpline.ui.widgets.icons import marks_icon
from jumpline.ui.widgets.text import tooltip

Entry: TypeAlias = Piece | SavedGroup | View  # the last is ready-made
_ICON = (44, 32)
SHORT = QColor("#d0402b")  # legible on a light and a dark list
_BOARD = Board(width=100, height=100)


def _extent(things: View) -> QRectF:
    west, north, east, south = picking.extent(things, list(things.entities())) or (0, 0, 1, 1)
    return QRectF(west, north, max(east - west, 0.001), max(south - north, 0.001))


def picture_of(things: View, width: int, height: int) -> QIcon:
    rect = _extent(things)
    scale = 0.85 * min(width / rect.width(), height / rect.height())
    origin = (width / 2 - rect.center().x() * scale, height / 2 - rect.center().y() * scale)
    return marks_icon([Group(marks_of(things), origin, scale)], width, height)


def sample_of(collection: Collection, piece: Piece) -> View:
    """A map with just that piece, or a bend of it."""
    if piece.bends:
        step = (piece.width or 0) * collection.metres_each(_BOARD)
        bend = Polyline([(50 + x * step, 50 + y * step) for x, y in ((-3, 0.8), (-1, 0.6), (1, -0.6), (3, -0.8))])
        shape = collection.lay_along(piece, _BOARD, bend, smooth=True)
    else:
        shape = collection.lay(piece, _BOARD, (50, 50))
    return View(board=_BOARD, terrain=(shape,), terrain_types=(collection.types[piece.type],))


class Shelf(DragList):
    def __init__(self) -> None:
        super().__init__(_("Pieces"), QSize(*_ICON))
        self._collection = Collection()
        self._entries: list[Entry | None] = []  # a heading is None
        self._pictures: dict[int, QIcon] = {}
        self._ready_made = [view_as(each, None) for each in library.ready_made()]
        self._counted: tuple[Board, dict[str, float]] | None = None
        self.setItemDelegate(_PicturesWhenSeen(self))

    def entry(self, row: int) -> Entry | None:
        return self._entries[row] if 0 <= row < len(self._entries) else None

    def fill(self, collection: Collection, groups: Sequence[SavedGroup], view: View) -> None:
        """List everything afresh, and keep the place to which the list was scrolled."""
        scrolled = self.verticalScrollBar().value()
        self._collection, self._entries, self._pictures, self._counted = collection, [], {}, None
        self.clear()
        parts: list[tuple[str, Sequence[Entry]]] = [
            ("", collection.pieces),
            (_("Saved groups"), groups),
            (_("Units and symbols"), self._ready_made),
        ]
        for heading, entries in parts:
            if heading and entries:
                self._add_heading(heading)
            for entry in entries:
                self._entries.append(entry)
                item, lines = QListWidgetItem(self), 3 if isinstance(entry, Piece) else 2
                item.setSizeHint(QSize(1, max(_ICON[1], lines * self.fontMetrics().lineSpacing()) + 6))
        self.show_counts(view)
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)

    def _add_heading(self, text: str) -> None:
        self._entries.append(None)
        item = QListWidgetItem(text, self)
        font = item.font()
        font.setBold(True)
        item.setFont(font)
        item.setFlags(Qt.ItemFlag.ItemIsEnabled)
        item.setTextAlignment(Qt.AlignmentFlag.AlignBottom | Qt.AlignmentFlag.AlignLeft)
        item.setSizeHint(QSize(1, 2 * self.fontMetrics().lineSpacing()))

    def show_counts(self, view: View) -> None:
        """Say how much of each piece this map leaves. Only the rows that change are written again."""
        left = self._collection.left_after(view.terrain, view.board)
        was = self._counted[1] if self._counted and self._counted[0] == view.board else None
        self._counted = view.board, left
        for row, entry in enumerate(self._entries):
            if isinstance(entry, Piece):
                if was is None or was[entry.id] != left[entry.id]:
                    self._describe_piece(self.item(row), entry, left[entry.id], view.board)
            elif entry is not None and was is None:
                things = entry.things if isinstance(entry, SavedGroup) else entry
                rect, board = _extent(things), replace(things.board, table_unit=view.board.table_unit)
                _describe(self.item(row), things.title, measures.size_text(board, rect.width(), rect.height()))

    def _describe_piece(self, item: QListWidgetItem, piece: Piece, left: float, board: Board) -> None:
        size = size_text(self._collection, piece, board)
        _describe(item, self._collection.title_of(piece), f"{size}\n{left_text(self._collection, piece, left, board)}")
        colour = SHORT if left < 0 else self.palette().placeholderText().color() if left == 0 else None
        item.setData(Qt.ItemDataRole.ForegroundRole, colour)

    def choose_piece(self, id: str) -> None:
        rows = (row for row, entry in enumerate(self._entries) if isinstance(entry, Piece) and entry.id == id)
        self.setCurrentRow(next(rows, -1))

    def picture(self, row: int) -> QIcon | None:
        entry = self.entry(row)
        if entry is not None and row not in self._pictures:
            if isinstance(entry, Piece):
                entry = sample_of(self._collection, entry)
            self._pictures[row] = picture_of(entry.things if isinstance(entry, SavedGroup) else entry, *_ICON)
        return self._pictures.get(row)


def _describe(item: QListWidgetItem, title: str, detail: str) -> None:
    item.setText(f"{' '.join(title.split())}\n{detail}")
    item.setToolTip(tooltip(item.text()))


class _PicturesWhenSeen(QStyledItemDelegate):
    """Draws a row's picture only once the row is seen, since a collection may have thousands."""

    def __init__(self, shelf: Shelf) -> None:
        super().__init__(shelf)
        self._shelf = shelf

    def initStyleOption(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> None:
        super().initStyleOption(option, index)
        if picture := self._shelf.picture(index.row()):
            option.features |= QStyleOptionViewItem.ViewItemFeature.HasDecoration
            option.icon = picture
            option.decorationSize = QSize(*_ICON)
