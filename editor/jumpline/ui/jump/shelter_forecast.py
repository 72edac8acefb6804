"""How many men land unseen and in cover, kept up to date: exactly at rest, and from rasters during a drag."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject, Signal

from jumpline.model.entities import Unit
from jumpline.model.view import Played
from jumpline.progress import Progress
from jumpline.rules.jump.methods import unseen_for
from jumpline.rules.jump.shelter import Shelter, force_shelter, quick_shelter, squad_shelter
from jumpline.ui.jobs import Background
from jumpline.ui.jump.planner import Planner


class ShelterForecast(QObject):
    """It follows the odds on a worker of its own, so that they never wait for it."""

    changed = Signal()

    def __init__(self, planner: Planner) -> None:
        super().__init__(planner)
        self._planner, self.job = planner, Background(self)
        self._whole_force = False
        self._asked: object = None
        self._exact: Shelter | None = None
        self.job.reported.connect(self._keep)
        self.job.finished.connect(lambda _nothing: self.changed.emit())
        planner.changed.connect(self._work_out)

    @property
    def squads(self) -> list[Unit]:
        """Those whose men are counted."""
        squad = self._planner.squad
        return [] if squad is None else self._planner.force if self._whole_force else [squad]

    @property
    def shelter(self) -> Shelter | None:
        """The figures for the lines as they are shown, or None while there are none to give."""
        planner = self._planner
        if self._exact and not self._is_dragging:
            return self._exact
        lined = [squad for squad in self.squads if squad.jump]
        if not all(squad.uid in planner.forecasts for squad in lined):
            return None
        return quick_shelter(planner.now, [(squad, planner.forecasts[squad.uid].odds) for squad in lined])

    @property
    def _is_dragging(self) -> bool:
        return self._planner.document.shown is not self._planner.document.view

    def count_whole_force(self, whole: bool) -> None:
        self._whole_force = whole
        self._work_out()

    def _work_out(self) -> None:
        planner = self._planner
        if self._is_dragging:
            return
        now, squads = planner.now, self.squads
        asked = (now, squads, self._whole_force) if planner.active and squads and not planner.job.busy else None
        if asked != self._asked:
            self._asked, self._exact = asked, None
            self.job.cancel()
            if asked:
                self.job.start_reporting(partial(_judge_and_survey, self._exact_work(now, squads), now, squads))

    def _exact_work(self, now: Played, squads: Sequence[Unit]) -> Callable[[], Shelter] | None:
        sticks = [(squad, squad.jump) for squad in squads if squad.jump]
        if sticks and self._whole_force:
            return partial(force_shelter, now, sticks)
        forecast = self._planner.forecast
        return partial(squad_shelter, now, *sticks[0], forecast.odds) if sticks and forecast else None

    def _keep(self, shelter: Shelter) -> None:
        self._exact = shelter
        self.changed.emit()


def _judge_and_survey(
    judge: Callable[[], Shelter] | None,
    now: Played,
    squads: Sequence[Unit],
    progress: Progress,
    report: Callable[[Shelter], None],
) -> None:
    if judge:
        report(judge())
    for squad in squads:
        unseen_for(now, squad).onlookers.survey(progress)
