"""A list of everything in the scenario."""

from itertools import compress, count, repeat
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QItemSelection, QItemSelectionModel, QSize, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from jumpline.editing.picking import extent
from jumpline.i18n import _
from jumpline.model.board import cell_name
from jumpline.model.entities import Entity, Layer, Picture, Shape
from jumpline.model.view import View
from jumpline.session.edit_commands import SetProperty
from jumpline.ui.canvas.canvas import Canvas
from jumpline.ui.document import Document
from jumpline.ui.map.panels.kinds import INSPECTIONS
from jumpline.ui.widgets.icons import icon
from jumpline.ui.widgets.points_table import Index
from jumpline.ui.widgets.text import plain_label, tooltip

_Role = Qt.ItemDataRole


class Heading(NamedTuple):
    title: str
    key: str | None = None  # the list that it heads, if that is drawn on the map


def _key(row: Entity | Heading) -> int | str | None:
    return row.key if isinstance(row, Heading) else None if row.layer is Layer.OFF_MAP else row.uid


class _Model(QAbstractTableModel):
    """Rows are worked out only as they are shown, since a map may have thousands."""

    view: View
    rows: list[Entity | Heading]
    document: Document

    def columnCount(self, parent: Index | None = None) -> int:
        return 3

    def _switch(self, row: Entity | Heading, hides: bool, role: int) -> Any:
        if _key(row) is None or role not in (_Role.DecorationRole, _Role.ToolTipRole, _Role.AccessibleTextRole):
            return None
        if role != _Role.DecorationRole:
            return _("Hide or show it while you draw") if hides else _("Lock or unlock it")
        on = _key(row) in (self.document.hidden if hides else self.document.locked) or (
            not hides and getattr(row, "locked", False)
        )
        return (
            icon("eye-off" if hides else "lock", "#d9480f") if on else icon("eye" if hides else "lock-open", "#9a9a9a")
        )

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.rows)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        row = self.rows[index.row()]
        if index.column():
            return self._switch(row, index.column() == 1, role)
        if isinstance(row, Heading):
            return (
                row.title
                if role == _Role.DisplayRole
                else plain_label(bold=True).font()
                if role == _Role.FontRole
                else None
            )
        if role in (_Role.DisplayRole, _Role.ToolTipRole):
            text = self.view.title_of(row)
            if isinstance(row, Shape) and not row.name:
                west, north, east, south = row.bounds
                text += f" · {cell_name(self.view.board.cell_at(((west + east) / 2, (north + south) / 2)))}"
            if getattr(row, "secret", False):
                text = _("{name} (secret)").format(name=text)
            return text if role == _Role.DisplayRole else tooltip(text)
        return INSPECTIONS[type(row)].icon(self.view, row) if role == _Role.DecorationRole else None


class Contents(QTableView):
    def __init__(self, canvas: Canvas) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setTabKeyNavigation(False)
        self._canvas, self._document = canvas, canvas.document
        self._model = _Model(self)
        self._model.rows, self._model.document = [], canvas.document
        self._following = False
        self.setModel(self._model)
        self.setAccessibleName(_("Contents"))
        self.setIconSize(QSize(26, 16))
        self.horizontalHeader().hide()
        self.horizontalHeader().setMinimumSectionSize(10)
        self.horizontalHeader().setDefaultSectionSize(23)
        self.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.clicked.connect(self._switch)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(23)
        self.selectionModel().selectionChanged.connect(self._choose)
        self._document.changed.connect(self._refresh)
        self._document.selection_changed.connect(self._follow_selection)

    def _switch(self, index: Index) -> None:
        row = self.rows[index.row()]
        if index.column() == 2 and isinstance(row, Picture):  # its lock is saved with it
            self._document.apply(SetProperty({row.uid}, "locked", not row.locked, called=_("Lock or unlock it")))
        elif index.column() and (key := _key(row)):
            self._document.toggle("hidden" if index.column() == 1 else "locked", [key])

    @property
    def rows(self) -> list[Entity | Heading]:
        return self._model.rows

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        view, scrolled = self._document.view, self.verticalScrollBar().value()
        rows: list[Entity | Heading] = [Heading(_("Scenario, board and wind"))]
        for kind, inspection in INSPECTIONS.items():
            if things := getattr(view, kind.list_name):
                rows.append(Heading(_(inspection.heading), None if kind.layer is Layer.OFF_MAP else kind.list_name))
                rows += things[::-1] if kind.layer is Layer.GROUND else things
        self._model.beginResetModel()
        self._model.view, self._model.rows = view, rows
        self._model.endResetModel()
        self.verticalScrollBar().setValue(scrolled)
        self._follow_selection()

    def _follow_selection(self) -> None:
        if self._following or not self.isVisible():
            return
        chosen, selection = self._document.selection, QItemSelection()
        uids = map(getattr, self.rows, repeat("uid"), repeat(None))  # a loop in C, since it runs after every edit
        places = list(compress(count(), map(chosen.__contains__, uids))) if chosen else []
        inside = set(places)
        firsts, lasts = ([n for n in places if n + step not in inside] for step in (-1, 1))
        for first, last in zip(firsts, lasts, strict=True):
            selection.select(self._model.index(first, 0), self._model.index(last, 0))
        self._following = True
        self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        if places:
            self.selectionModel().setCurrentIndex(
                self._model.index(places[0], 0), QItemSelectionModel.SelectionFlag.NoUpdate
            )
        self._following = False

    def _choose(self) -> None:
        if self._following:
            return
        rows = (self.rows[index.row()] for index in self.selectedIndexes() if not index.column())
        things = [row for row in rows if not isinstance(row, Heading)]
        self._following = True
        self._canvas.use(self._canvas.usual_tool)
        self._document.select(thing.uid for thing in things)
        self._following = False
        if bounds := extent(self._document.view, things):
            self._canvas.reveal(bounds)
