"""A table in which the coordinates of vertices or figures are typed."""

from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from jumpline.formats.values import Number
from jumpline.model.geometry import Polyline
from jumpline.model.measures import number_to_edit
from jumpline.ui.widgets.fields import Commit, Field, complain

Index = QModelIndex | QPersistentModelIndex
_ROW_HEIGHT = 22


class _Points(QAbstractTableModel):
    def __init__(self, table: QTableView, commit: Commit, field: "PointsTable") -> None:
        super().__init__(table)
        self.table = table
        self.commit = commit
        self.polyline = Polyline()
        self.field = field

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.polyline)

    def columnCount(self, parent: Index | None = None) -> int:
        return 2

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        if orientation == Qt.Orientation.Vertical:
            return section + 1
        return f"{'xy'[section]} ({self.field.unit})"

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.EditRole):
            return None
        coordinate = self.polyline[index.row()][index.column()]
        return number_to_edit(self.field.each.shown(coordinate))

    def setData(self, index: Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        points = self.polyline.array.copy()
        try:
            points[index.row(), index.column()] = self.field.each.parse(value)
        except ValueError as error:
            complain(self.table, str(error))
            return False
        self.commit(Polyline(points))
        return True


@dataclass(frozen=True)
class PointsTable(Field):
    """A table of x and y, with room for `rows` of them. Its value is a `Polyline`."""

    rows: int
    each: Number = Number()
    unit: str = "m"

    def build(self, commit: Commit) -> QWidget:
        table = QTableView()
        table.setTabKeyNavigation(False)
        table.setModel(_Points(table, commit, self))
        table.setEditTriggers(table.editTriggers() | QTableView.EditTrigger.SelectedClicked)
        table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        table.horizontalHeader().setFixedHeight(_ROW_HEIGHT)
        table.verticalHeader().setMinimumSectionSize(_ROW_HEIGHT)
        table.verticalHeader().setDefaultSectionSize(_ROW_HEIGHT)
        table.setFixedHeight(_ROW_HEIGHT * (min(self.rows, 6) + 1) + 4)
        return table

    def show(self, widget: QTableView, value: Polyline) -> None:
        model = widget.model()
        assert isinstance(model, _Points)
        if len(value) == len(model.polyline):
            model.polyline = value
            widget.viewport().update()
        else:
            model.beginResetModel()
            model.polyline = value
            model.endResetModel()
