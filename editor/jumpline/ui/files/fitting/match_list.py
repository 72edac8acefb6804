"""The list of what is short, and of the pieces that stand for each shape."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from jumpline.editing.fitting.answers import Match
from jumpline.i18n import _
from jumpline.questions.fit_report import FitReport, Row
from jumpline.ui.files.fitting.lit_map import SHORT
from jumpline.ui.widgets.text import plain_label


class MatchList(QListWidget):
    chosen = Signal(object)  # the matches of the current row

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("What stands for each shape"))
        self.setWordWrap(True)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # A bar that came later would narrow the rows after their text was wrapped.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setAlternatingRowColors(True)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self._rows: list[Row] = []
        self._places: dict[int, int] = {}  # of each shape's own row, by its uid
        self.currentRowChanged.connect(lambda place: self.chosen.emit(self._rows[place].matches if place >= 0 else ()))

    def show_report(self, report: FitReport) -> None:
        for heading, rows in report.sections:
            self._add_heading(heading)
            if rows is report.shapes:
                self._places = {row.matches[0].shape.uid: place for place, row in enumerate(rows, self.count())}
            for row in rows:
                self._add(row)

    def choose(self, match: Match | None) -> None:
        self.setCurrentRow(self._places[match.shape.uid] if match else -1)

    def _add_heading(self, text: str) -> None:
        item = self._add(Row(text))
        item.setFont(plain_label(bold=True).font())
        item.setFlags(Qt.ItemFlag.ItemIsEnabled)
        item.setBackground(self.palette().window())

    def _add(self, row: Row) -> QListWidgetItem:
        self._rows.append(row)
        item = QListWidgetItem(row.text, self)
        if row.is_short:
            item.setForeground(QColor(SHORT))
        return item
