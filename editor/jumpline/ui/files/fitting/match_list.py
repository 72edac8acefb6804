"""The list of what is short, and of the pieces that stand for each shape."""

from collections.abc import Iterable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from jumpline.editing.fitting.answers import Match, Matching
from jumpline.i18n import _
from jumpline.model.view import View
from jumpline.questions.fitting import standing_for
from jumpline.ui.files.fitting.lit_map import SHORT
from jumpline.ui.widgets.text import plain_label


class MatchList(QListWidget):
    chosen = Signal(object)  # the matches of the current row

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("What stands for each shape"))
        self.setWordWrap(True)
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setSpacing(2)
        self._matches: dict[int, list[Match]] = {}  # by row
        self._rows: dict[int, int] = {}  # by the uid of a shape of the original
        self.currentRowChanged.connect(lambda row: self.chosen.emit(self._matches.get(row, [])))

    def show_matching(self, view: View, matching: Matching) -> None:
        by_uid = {each.shape.uid: each for each in matching.matches}
        short = {uid for each in matching.missing for uid in each.uids}
        if matching.missing:
            self._add_heading(_("What is short"))
        for shortage in matching.missing:
            self._add_row(shortage.text, (by_uid[uid] for uid in shortage.uids), is_short=True)
        if matching.matches:
            self._add_heading(_("What stands for each shape"))
        for match in matching.matches:
            self._rows[match.shape.uid] = self.count()
            text = f"{view.title_of(match.shape)}  →  {standing_for(match)}"
            self._add_row(text, [match], is_short=match.shape.uid in short)
        if matching.notes:
            self._add_heading(_("Notes"))
        for note in matching.notes:
            self._add_row(note, ())

    def choose(self, match: Match | None) -> None:
        self.setCurrentRow(self._rows[match.shape.uid] if match else -1)

    def _add_heading(self, text: str) -> None:
        item = QListWidgetItem(text, self)
        item.setFont(plain_label(bold=True).font())
        item.setFlags(Qt.ItemFlag.ItemIsEnabled)
        item.setBackground(self.palette().window())

    def _add_row(self, text: str, matches: Iterable[Match], *, is_short: bool = False) -> None:
        self._matches[self.count()] = list(matches)
        item = QListWidgetItem(text, self)
        if is_short:
            item.setForeground(QColor(SHORT))
