"""A list of everything in the scenario."""

from itertools import compress, count, repeat
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QItemSelection, QItemSelectionModel, QSize, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from jumpline.editing.picking import extent
from jumpline.i18n import _
from jumpline.model.entities import Entity, Layer, Picture, Shape
from jumpline.model.view import View
from jumpline.session.edit_commands import SetProperty
from jumpline.ui.canvas.canvas import Canvas
from jumpline.ui.document import Document
from jumpline.ui.inspector.kinds import INSPECTIONS
from jumpline.ui.widgets.icons import icon
from jumpline.ui.widgets.points_table import Index
from jumpline.ui.widgets.text import plain_label, tooltip

_Role = Qt.ItemDataRole
_NAME, _EYE, _LOCK = range(3)  # the columns
_ON = "#d9480f"
_OFF = "#9a9a9a"


class _ListHeading(NamedTuple):
    title: str
    key: str | None = None  # the list that it heads, if that is drawn on the map


def _key(row: Entity | _ListHeading) -> int | str | None:
    """What the document hides or locks this row under. What is not on the map has nothing."""
    if isinstance(row, _ListHeading):
        return row.key
    return None if row.layer is Layer.OFF_MAP else row.uid


class _Model(QAbstractTableModel):
    """The list's rows, each worked out only as it is shown, since a map may have thousands."""

    view: View
    rows: list[Entity | _ListHeading]
    document: Document

    def columnCount(self, parent: Index | None = None) -> int:
        return 3

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.rows)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        row = self.rows[index.row()]
        if index.column() != _NAME:
            return self._switch_data(row, index.column(), role)
        if isinstance(row, _ListHeading):
            if role == _Role.FontRole:
                return plain_label(bold=True).font()
            return row.title if role == _Role.DisplayRole else None
        if role == _Role.DisplayRole:
            return self._title_of(row)
        if role == _Role.ToolTipRole:
            return tooltip(self._title_of(row))
        return INSPECTIONS[type(row)].icon(self.view, row) if role == _Role.DecorationRole else None

    def _title_of(self, thing: Entity) -> str:
        title = self.view.title_of(thing)
        if isinstance(thing, Shape) and not thing.name:
            title += f" · {self.view.board.name_of_middle(thing.bounds)}"
        return _("{name} (secret)").format(name=title) if getattr(thing, "secret", False) else title

    def _switch_data(self, row: Entity | _ListHeading, column: int, role: int) -> Any:
        key = _key(row)
        if key is None:
            return None
        if role in (_Role.ToolTipRole, _Role.AccessibleTextRole):
            return _("Hide or show it while you draw") if column == _EYE else _("Lock or unlock it")
        if role != _Role.DecorationRole:
            return None
        if column == _EYE:
            return icon("eye-off", _ON) if key in self.document.hidden else icon("eye", _OFF)
        is_locked = key in self.document.locked or getattr(row, "locked", False)
        return icon("lock", _ON) if is_locked else icon("lock-open", _OFF)


class Contents(QTableView):
    """The List page, in which things are selected, hidden and locked."""

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setTabKeyNavigation(False)
        self._canvas = canvas
        self._document = canvas.document
        self._model = _Model(self)
        self._model.rows = []
        self._model.document = canvas.document
        self._following = False  # set while either selection, the list's or the map's, is copied to the other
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
        if index.column() == _LOCK and isinstance(row, Picture):  # its lock is saved with it
            self._document.apply(SetProperty({row.uid}, "locked", not row.locked, called=_("Lock or unlock it")))
        elif index.column() != _NAME and (key := _key(row)):
            self._document.toggle("hidden" if index.column() == _EYE else "locked", [key])

    @property
    def rows(self) -> list[Entity | _ListHeading]:
        return self._model.rows

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        view = self._document.view
        scrolled = self.verticalScrollBar().value()
        rows: list[Entity | _ListHeading] = [_ListHeading(_("Scenario, board and wind"))]
        for kind, inspection in INSPECTIONS.items():
            if things := getattr(view, kind.list_name):
                rows.append(
                    _ListHeading(_(inspection.heading), None if kind.layer is Layer.OFF_MAP else kind.list_name)
                )
                rows += things[::-1] if kind.layer is Layer.GROUND else things
        self._model.beginResetModel()
        self._model.view, self._model.rows = view, rows
        self._model.endResetModel()
        self.verticalScrollBar().setValue(scrolled)
        self._follow_selection()

    def _follow_selection(self) -> None:
        if self._following or not self.isVisible():
            return
        chosen = self._document.selection
        selection = QItemSelection()
        uids = map(getattr, self.rows, repeat("uid"), repeat(None))  # a loop in C, since it runs after every edit
        places = list(compress(count(), map(chosen.__contains__, uids))) if chosen else []
        inside = set(places)
        firsts = [n for n in places if n - 1 not in inside]  # of each unbroken run of rows
        lasts = [n for n in places if n + 1 not in inside]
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
        rows = (self.rows[index.row()] for index in self.selectedIndexes() if index.column() == _NAME)
        things = [row for row in rows if not isinstance(row, _ListHeading)]
        self._following = True
        self._canvas.use(self._canvas.usual_tool)
        self._document.select(thing.uid for thing in things)
        self._following = False
        if bounds := extent(self._document.view, things):
            self._canvas.reveal(bounds)
