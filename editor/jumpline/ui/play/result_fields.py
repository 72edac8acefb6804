"""The fields that only the result's form has: the victory text, the choice of a winner, and the table of losses."""

from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QTextCursor
from PySide6.QtWidgets import (
    QButtonGroup,
    QFrame,
    QGridLayout,
    QLabel,
    QRadioButton,
    QTextEdit,
    QVBoxLayout,
    QWidget,
)

from jumpline.formats.markdown import parse_markdown
from jumpline.formats.scenario_schema import TALLY
from jumpline.i18n import _
from jumpline.model.game import Loss
from jumpline.model.prose import Figure
from jumpline.rules.play.result import add_losses, loss_titles
from jumpline.ui.widgets.fields import Commit, Field, Typed
from jumpline.ui.widgets.prose_document import insert_prose
from jumpline.ui.widgets.text import menu_text, plain_label

_COUNT = Typed(TALLY, blank="0")
_COUNT_WIDTH = 58  # pixels


@dataclass(frozen=True)
class Prose(Field):
    """The author's formatted text, less its pictures, as tall as it needs to be."""

    markdown: str

    def build(self, commit: Commit) -> QWidget:
        box = QTextEdit(readOnly=True)
        box.setFrameShape(QFrame.Shape.NoFrame)
        box.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        box.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        box.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        box.setFont(plain_label(scale=1.1).font())
        text = box.document()
        text.setDocumentMargin(8)
        blocks = (each for each in parse_markdown(self.markdown) if not isinstance(each, Figure))
        insert_prose(QTextCursor(text), blocks, lambda _file: QImage())
        text.documentLayout().documentSizeChanged.connect(lambda size: box.setFixedHeight(round(size.height())))
        return box


@dataclass(frozen=True)
class OneOf(Field):
    """A few choices, one under another. Each option is a value and its text."""

    options: tuple[tuple[Any, str], ...]

    def build(self, commit: Commit) -> QWidget:
        holder = QWidget()
        layout, group = QVBoxLayout(holder), QButtonGroup(holder)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(2)
        for index, (_value, text) in enumerate(self.options):
            button = QRadioButton(menu_text(text))
            button.setMinimumWidth(40)  # or a long name would widen its panel
            group.addButton(button, index)
            layout.addWidget(button)
        group.idClicked.connect(lambda index: commit(self.options[index][0]))
        return holder

    def show(self, widget: QWidget, value: Any) -> None:
        for button, (each, _text) in zip(widget.findChildren(QRadioButton), self.options, strict=True):
            if each == value:
                button.setChecked(True)


class UnitLine(NamedTuple):
    id: str
    title: str
    men: int
    counted_in: str  # as a heading
    is_equipment: bool


class Count(NamedTuple):
    """A number that was typed into the table of losses."""

    unit: str
    kind: str  # a field of `Loss`
    men: int


class _LossGrid(QWidget):
    def __init__(self, commit: Commit) -> None:
        super().__init__()
        self.entries: dict[tuple[str, str], Any] = {}  # by unit and kind of loss
        self.totals: list[list[QLabel]] = []  # by side and kind of loss
        self._commit = commit
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(3)
        self._grid.setColumnStretch(0, 1)

    def add_side(self, title: str, units: tuple[UnitLine, ...]) -> None:
        """Add a side's units between headings and totals of their own, since a long table scrolls."""
        name = plain_label(title, wrap=True, bold=True)
        name.setContentsMargins(0, 6, 0, 0)
        titles = loss_titles(of_equipment=units[0].is_equipment)
        self._add_row(name, [_figure(each) for each in (units[0].counted_in, *titles.values())])
        for unit in units:
            entries = (self._add_entry(unit, kind, heading) for kind, heading in titles.items())
            self._add_row(plain_label(unit.title, wrap=True), [_figure(str(unit.men)), *entries])
        men, *totals = (_figure(str(sum(unit.men for unit in units)), bold=True) for _column in range(4))
        self.totals.append(totals)
        self._add_row(plain_label(_("Total")), [men, *totals])

    def _add_entry(self, unit: UnitLine, kind: str, heading: str) -> QWidget:
        entry = self.entries[unit.id, kind] = _COUNT.build(partial(self._send, unit.id, kind))
        entry.setAccessibleName(f"{unit.title}: {heading}")
        entry.setProperty("alignment", Qt.AlignmentFlag.AlignCenter)
        entry.setFixedWidth(_COUNT_WIDTH)
        return entry

    def _send(self, unit: str, kind: str, men: int | None) -> None:
        self._commit(Count(unit, kind, men or 0))

    def _add_row(self, name: QWidget, cells: list[QWidget]) -> None:
        row = self._grid.rowCount()
        self._grid.addWidget(name, row, 0)
        for column, cell in enumerate(cells, 1):
            self._grid.addWidget(cell, row, column, Qt.AlignmentFlag.AlignHCenter)


def _figure(text: str, *, bold: bool = False) -> QLabel:
    label = plain_label(text, bold=bold)
    label.setAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignVCenter)
    return label


@dataclass(frozen=True)
class LossTable(Field):
    """Each side's units, with boxes for their losses. It shows every `Loss` by its unit, and commits a `Count`."""

    sides: tuple[tuple[str, tuple[UnitLine, ...]], ...]

    def build(self, commit: Commit) -> QWidget:
        grid = _LossGrid(commit)
        for title, units in self.sides:
            grid.add_side(title, units)
        return grid

    def show(self, widget: _LossGrid, value: dict[str, Loss]) -> None:
        for (unit, kind), entry in widget.entries.items():
            _COUNT.show(entry, getattr(value[unit], kind) or None)
        for (_title, units), labels in zip(self.sides, widget.totals, strict=True):
            for label, men in zip(labels, add_losses(value[unit.id] for unit in units).counts, strict=True):
                label.setText(str(men))
