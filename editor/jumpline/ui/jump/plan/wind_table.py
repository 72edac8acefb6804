"""The best score under every wind, to show whether a random wind decides the game."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QHeaderView,
    QTableWidget,
    QTableWidgetItem,
    QVBoxLayout,
    QWidget,
)

from jumpline.drawing.colours import mix_colours
from jumpline.drawing.marks import INK
from jumpline.i18n import _
from jumpline.model import measures
from jumpline.model.entities import Unit, Zone
from jumpline.model.rules import FORCES, HOURS, Wind
from jumpline.model.strength import men_or_stands
from jumpline.model.view import View
from jumpline.planning.caution import Caution
from jumpline.planning.messages import line_text
from jumpline.planning.search import Found, wind_table
from jumpline.rules.jump.criteria import Criterion, Unseen, area_of
from jumpline.rules.jump.methods import method_of
from jumpline.ui.jobs import Background, ProgressRow
from jumpline.ui.widgets.text import plain_label, tooltip


class WindTable(QDialog):
    def __init__(
        self,
        parent: QWidget,
        scenario: View,
        squad: Unit,
        criterion: Criterion | None,
        zone: Zone | None,
        caution: Caution,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("The best score under each wind"))
        self._force, self._men = scenario.wind.force, squad.figure_count
        self._board = scenario.board
        method = method_of(scenario, squad)
        self._length = method.length(squad.figure_count)
        self.job = Background(self)
        self.table = QTableWidget(12, len(FORCES))
        self.table.setAccessibleName(self.windowTitle())
        self.table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.table.setHorizontalHeaderLabels([method.force_title(force) for force in range(len(FORCES))])
        self.table.setVerticalHeaderLabels([measures.clock_text(hour) for hour in HOURS])
        for header in (self.table.horizontalHeader(), self.table.verticalHeader()):
            header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        target = area_of(criterion)
        what = (
            men_or_stands(
                [squad],
                _("Fit men of {unit} within {within} of the objective, at best, in each wind."),
                _("Fit stands of {unit} within {within} of the objective, at best, in each wind."),
            ).format(unit=squad.title, within=measures.length(method.board, target.within, exact=True))
            if target
            else men_or_stands(
                [squad],
                _("Fit men of {unit}, at best, in each wind."),
                _("Fit stands of {unit}, at best, in each wind."),
            ).format(unit=squad.title)
        )
        if isinstance(criterion, Unseen):
            what += " " + _("Only those who land unseen are counted.")
        if zone:
            what += " " + _("Lines start in {zone}.").format(zone=zone.title)
        self.verdict, progress = plain_label(_("Searching…"), wrap=True, bold=True), ProgressRow(self.job)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        layout = QVBoxLayout(self)
        for widget in (plain_label(what, wrap=True), self.table, self.verdict, progress, buttons):
            layout.addWidget(widget)
        self.resize(700, 500)
        buttons.rejected.connect(self.reject)
        progress.stopped.connect(self.reject)
        self.finished.connect(self.job.cancel)
        self.finished.connect(self.deleteLater)
        self.job.finished.connect(self._show)
        self.job.failed.connect(self.verdict.setText)
        self.job.start(lambda progress: wind_table(scenario, squad, criterion, zone, progress, caution=caution))

    def _show(self, found: dict[Wind, Found]) -> None:
        scores = [each.score for each in found.values()]
        for index, (wind, best) in enumerate(found.items()):
            item = QTableWidgetItem(measures.fixed(best.score, 2))
            item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
            item.setBackground(
                QColor(
                    mix_colours("#fffbe8", "#e8894a", (max(scores) - best.score) / max(max(scores) - min(scores), 1))
                )
            )
            item.setForeground(QColor(INK))
            item.setToolTip(tooltip(line_text(self._board, best.line, self._length)))
            self.table.setItem(index // len(FORCES), wind.force, item)
        own = [best.score for wind, best in found.items() if wind.force == self._force]
        spread = max(own) - min(own)
        if spread > 0.05:
            text = _("At this scenario’s force {force}, the best score runs from {low} to {high}.")
        else:
            text = _("At this scenario’s force {force}, the best score is {high}.")
        if spread >= self._men / 10:
            decides = _("The wind’s direction matters.")
        else:
            decides = _("The wind’s direction hardly matters.")
        text = text.format(force=FORCES[self._force], low=measures.fixed(min(own), 1), high=measures.fixed(max(own), 1))
        self.verdict.setText(f"{text} {decides}")
