"""The odds of all squads together, kept up to date."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal

from jumpline.rules.jump.force_odds import ForceOdds, force_odds
from jumpline.rules.jump.lattice import JUMPS
from jumpline.rules.jump.target import Target
from jumpline.ui.jobs import Background
from jumpline.ui.jump.planner import Planner


class ForceForecast(QObject):
    changed = Signal()

    def __init__(self, planner: Planner) -> None:
        super().__init__(planner)
        self._planner, self.job = planner, Background(self)
        self.odds: ForceOdds | None = None
        self.by_objective = False  # its aims are then the objectives, in order
        self.job.finished.connect(self._show)
        self._asked: object = None
        for signal in (planner.changed, planner.aim.changed):
            signal.connect(self.work_out)
        planner.dragged.connect(self._follow_drag)
        planner.document.replaced.connect(lambda: self._show(None))

    @property
    def targets(self) -> list[Target]:
        now = self._planner.now
        return [self._planner.aim.near(now, each) for each in now.objectives] if self.by_objective else []

    def _work(self) -> Callable[..., ForceOdds] | None:
        sticks = [(squad, squad.jump) for squad in self._planner.force if squad.jump] if self._planner.squad else []
        if not self._planner.active or len(sticks) < (1 if self.by_objective else 2):
            return None
        aims = [[target] * len(sticks) for target in self.targets]
        return partial(force_odds, self._planner.now, sticks, aims, count=self.by_objective)

    def work_out(self) -> None:
        """Starts working the odds out again, if what they rest on has changed."""
        work = self._work()
        asked = (self._planner.now, self.targets, self.by_objective, self._planner.force) if work else None
        if asked == self._asked:
            return
        self._asked = asked
        self.job.cancel()
        if work is None:
            self._show(None)
            return
        self.job.start(lambda _progress: work(jumps=JUMPS))
        if self.odds and not self._has_the_same_charts(self.odds):
            self._show(None)

    def _has_the_same_charts(self, odds: ForceOdds) -> bool:
        """Whether the old odds can stay on show until the new ones come."""
        return len(odds.scores) == len(self.targets) and bool(odds.counts) == self.by_objective

    def _follow_drag(self) -> None:
        self._asked = None
        if self.odds and (work := self._work()):
            self.job.cancel()
            self._show(work(jumps=0) if self.by_objective else None)

    def _show(self, odds: ForceOdds | None) -> None:
        self.odds = odds
        self.changed.emit()
