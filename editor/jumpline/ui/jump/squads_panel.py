"""Every squad with its odds and their total, and the wind."""

from collections.abc import Sequence

from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QVBoxLayout, QWidget

from jumpline.i18n import _, ngettext
from jumpline.model.entities import Unit
from jumpline.model.game import Game
from jumpline.model.measures import fixed
from jumpline.model.strength import men_or_stands
from jumpline.rules.jump.dice import FIT
from jumpline.rules.jump.methods import method_of
from jumpline.rules.jump.resolution import Man, resolve_game
from jumpline.ui.jump.force_forecast import ForceForecast
from jumpline.ui.jump.planner import Planner
from jumpline.ui.jump.wind_rows import wind_rows
from jumpline.ui.widgets.form import Form
from jumpline.ui.widgets.text import SteadyLabel, plain_label


def _men(count: float) -> str:
    return str(count) if isinstance(count, int) else fixed(count, 1)


def _fit_text(squad: Unit, fit: float | None) -> str:
    if fit is None:
        return "…" if squad.jump else _("no line")
    text = ngettext("{fit} / {men} load", "{fit} / {men} loads", squad.figure_count) if squad.cargo else "{fit} / {men}"
    return text.format(fit=_men(fit), men=squad.figure_count)


class SquadsPanel(QWidget):
    def __init__(self, planner: Planner, force: ForceForecast) -> None:
        super().__init__()
        self._planner, self._force = planner, force
        self.list = QTreeWidget()
        self.list.setRootIsDecorated(False)
        self.list.setAccessibleName(_("Squads"))
        self.list.header().setStretchLastSection(False)
        self.list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.list.header().resizeSection(1, 84)
        self.list.currentItemChanged.connect(self._choose)
        self.total = SteadyLabel(bold=True)
        self.sharing = plain_label(wrap=True, scale=0.92)
        self._wind = Form()
        layout = QVBoxLayout(self)
        layout.setContentsMargins(6, 2, 2, 6)
        for widget in (self.list, self.total, self.sharing, self._wind):
            layout.addWidget(widget)
        planner.changed.connect(self._refresh)
        planner.dragged.connect(self._show_odds)
        force.changed.connect(self._show_odds)

    def _choose(self, item: QTreeWidgetItem | None) -> None:
        if item:
            self._planner.choose(self._planner.squads[self.list.indexOfTopLevelItem(item)].uid)

    def _refresh(self) -> None:
        planner, squads = self._planner, self._planner.squads
        self.list.setHeaderLabels([_("Squad"), men_or_stands(squads, _("Fit men"), _("Fit stands"))])
        self.list.blockSignals(True)
        if len(squads) != self.list.topLevelItemCount():
            self.list.clear()
            self.list.addTopLevelItems([QTreeWidgetItem() for _squad in squads])
        for index, squad in enumerate(squads):
            if item := self.list.topLevelItem(index):
                item.setText(0, squad.title)
                if squad is planner.squad:
                    self.list.setCurrentItem(item)
        self.list.blockSignals(False)
        self._show_odds()
        self._wind.show_rows(wind_rows(planner))

    def _fit_men(self, squad: Unit, jumped: Sequence[Man]) -> float | None:
        """A squad's real survivors, as a whole number, once it is down; until then, what it can expect, if known."""
        own = [man for man in jumped if man.squad.uid == squad.uid][: squad.figure_count]
        if own and len(own) == squad.figure_count:
            state = (self._planner.now.game or Game()).unit(squad.id)
            return sum(man.in_play and not state.fate_of(man.number).removed for man in own)
        forecast = self._planner.forecasts.get(squad.uid) if squad.jump else None
        return forecast.odds.score() if forecast else None

    def _show_odds(self) -> None:
        jumped = resolve_game(self._planner.now) if self._planner.locked else []
        counted: list[tuple[Unit, float]] = []
        for index, squad in enumerate(self._planner.squads):
            fit = self._fit_men(squad, jumped)
            if item := self.list.topLevelItem(index):
                item.setText(1, _fit_text(squad, fit))
            if fit is not None and not squad.cargo:
                counted.append((squad, fit))
        counts = [fit for _squad, fit in counted]
        self._show_total(counts, sum(squad.figure_count for squad, _fit in counted), has_begun=bool(jumped))
        self.sharing.setText(self._sharing_text(counts, has_begun=bool(jumped)))

    def _show_total(self, counts: list[float], men: int, *, has_begun: bool) -> None:
        is_one_force = len(self._planner.force) >= sum(not each.cargo for each in self._planner.squads)
        if self._force.odds and is_one_force and not has_begun:
            total = float(self._force.odds.expected[FIT].sum())
        else:
            total = sum(counts)
        text = men_or_stands(
            self._planner.squads,
            ngettext("Total: {fit} of {men} man fit", "Total: {fit} of {men} men fit", men),
            ngettext("Total: {fit} of {men} stand fit", "Total: {fit} of {men} stands fit", men),
        )
        self.total.setText(text.format(fit=_men(total), men=men) if men else "")

    def _sharing_text(self, counts: list[float], *, has_begun: bool) -> str:
        """Why the rows may not add up to what the force can expect."""
        some_are_expected = any(isinstance(fit, float) for fit in counts)
        sentries_shared = any(method_of(self._planner.now, each).captors_leave for each in self._planner.squads)
        if len(counts) < 2 or not some_are_expected or not sentries_shared:
            return ""
        if has_begun:
            return _("Each squad is counted as if it jumped first, with every sentry at his post.")
        return _("Each row is as if that squad jumped first. In the total they share the sentries.")
