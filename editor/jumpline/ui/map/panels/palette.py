"""The terrain types, as swatches with their difficulty."""

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QHeaderView,
    QPushButton,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from jumpline.drawing.ratings import ratings_text
from jumpline.i18n import _
from jumpline.model.board import Board
from jumpline.model.measures import number
from jumpline.model.terrain_types import BUILT_IN, TerrainType
from jumpline.model.view import View
from jumpline.ui.widgets.icons import SWATCH, swatch_icon, with_icon
from jumpline.ui.widgets.points_table import Index
from jumpline.ui.widgets.text import tooltip


class Palette(QWidget):
    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.kinds: list[TerrainType] = []
        self.list = QTreeWidget(columnCount=2)
        self.list.setRootIsDecorated(False)
        self.list.setHeaderHidden(True)
        self.list.setItemDelegateForColumn(0, _Swatches(self))
        self.list.setIconSize(QSize(*SWATCH))
        self._board: Board | None = None
        self.list.setAccessibleName(_("Terrain types"))
        self.list.header().setStretchLastSection(False)
        self.list.header().setMinimumSectionSize(10)
        self.list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.list.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self.list.itemClicked.connect(self._choose)
        self.list.itemActivated.connect(self._choose)
        self.new_button = with_icon(QPushButton(_("New terrain type")), "plus")
        layout = QVBoxLayout(self)
        layout.setContentsMargins(2, 2, 2, 2)
        layout.addWidget(self.list)
        layout.addWidget(self.new_button)

    def _choose(self, item: QTreeWidgetItem) -> None:
        self.chosen.emit(self.kinds[self.list.indexOfTopLevelItem(item)].id)

    def show_types(self, view: View, current: str) -> None:
        """List a scenario's terrain types, and highlight the one whose id is `current`."""
        kinds = sorted(view.types.values(), key=lambda kind: kind.id in BUILT_IN)  # the designer's own come first
        if (kinds, view.board) != (self.kinds, self._board):  # a tooltip has a length on the table
            self.kinds, self._board = kinds, view.board
            self.list.clear()
            self.list.addTopLevelItems([_item(view.board, kind) for kind in kinds])
        item = self.list.topLevelItem([kind.id for kind in kinds].index(current))
        if item and item is not self.list.currentItem():
            self.list.setCurrentItem(item)
        self.new_button.setEnabled(view.view_of is None)


class _Swatches(QStyledItemDelegate):
    """Draws each swatch when its row is first seen, and only once the map is up, so that a scenario opens sooner."""

    def __init__(self, palette: Palette) -> None:
        super().__init__(palette)
        self._palette = palette
        self._was_painted = False
        self._may_draw = False

    def _begin(self) -> None:
        self._may_draw = True
        self._palette.list.viewport().update()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        if not self._was_painted:
            self._was_painted = True
            QTimer.singleShot(0, self, self._begin)
        super().paint(painter, option, index)

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        option.features |= QStyleOptionViewItem.ViewItemFeature.HasDecoration
        if self._may_draw:
            option.icon = swatch_icon(self._palette.kinds[index.row()])


def _difficulty_text(kind: TerrainType) -> str:
    if kind.relief:
        return "–"
    if kind.water == "deep":
        return _("deep")
    text = number(kind.difficulty, 2)
    return _("barred") if text == "0" else text


def _item(board: Board, kind: TerrainType) -> QTreeWidgetItem:
    item = QTreeWidgetItem([kind.title, _difficulty_text(kind)])
    item.setSizeHint(0, QSize(0, SWATCH[1] + 2))
    item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
    for column in (0, 1):
        item.setToolTip(column, tooltip(f"{kind.title}: {ratings_text(board, kind)}"))
    return item
