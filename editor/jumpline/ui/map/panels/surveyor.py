"""Keeps the Sight page's figures and its approach in step with the scenario, on a worker."""

from operator import is_
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from jumpline.model.entities import Objective, Side
from jumpline.model.geometry import Point
from jumpline.model.view import View
from jumpline.planning.covered_approach import Approach, Approaches, usual_attacker
from jumpline.planning.sight_findings import Finding, approach_text, findings_of
from jumpline.planning.sight_survey import Survey, survey_sight
from jumpline.problems import InputError
from jumpline.ui.document import Document
from jumpline.ui.jobs import Background

_PAUSE_MS = 120  # so that quick edits are surveyed once


class _Wanted(NamedTuple):
    """What an approach is worked out from."""

    view: View
    objective: Objective
    side: Side


class Surveyor(QObject):
    """It works only while it is active. Old results stay until new ones come, unless the viewer changes."""

    surveyed = Signal()
    approached = Signal()
    busy_changed = Signal()

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self._active = False
        self.job = Background(self)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self.catch_up)
        self.job.finished.connect(self._take)
        document.replaced.connect(self._forget)
        document.changed.connect(self._follow_edit)
        self._forget()

    def _forget(self) -> None:
        self.findings: list[tuple[str, list[Finding]]] = []
        self.start: Point | None = None
        self.approaches: Approaches | None = None
        self.approach: Approach | None = None
        self.verdict = ""  # the approach in words, or why there is none
        self._objective: int | None = None  # the uids that the user chose
        self._side: int | None = None
        self._surveyed: View | None = None
        self._approached: _Wanted | None = None
        self.surveyed.emit()
        self.approached.emit()
        self._follow_edit()

    @property
    def objective(self) -> Objective | None:
        objectives = self._document.view.objectives
        return next((each for each in objectives if each.uid == self._objective), next(iter(objectives), None))

    @property
    def side(self) -> Side | None:
        view, objective = self._document.view, self.objective
        chosen = next((each for each in view.sides if each.uid == self._side), None)
        return chosen or (usual_attacker(view, objective) if objective else None)

    @property
    def _wanted(self) -> _Wanted | None:
        objective, side = self.objective, self.side
        return _Wanted(self._document.view, objective, side) if self.start and objective and side else None

    @property
    def is_current(self) -> bool:
        """Whether all that is on show is of the scenario as it now is."""
        return self._surveyed is self._document.view and self._approach_is_current

    @property
    def _approach_is_current(self) -> bool:
        wanted, done = self._wanted, self._approached
        return wanted is None or (done is not None and all(map(is_, wanted, done)))

    @property
    def is_busy(self) -> bool:
        return self.job.busy or self._pause.isActive()

    def set_active(self, active: bool) -> None:
        self._active = active
        self.catch_up()

    def choose_objective(self, uid: int) -> None:
        self._objective = uid
        self.catch_up()

    def choose_side(self, uid: int) -> None:
        self._side = uid
        self.catch_up()

    def start_at(self, point: Point) -> None:
        is_first, self.start = self.start is None, point
        if is_first and (side := self.side):
            self.choose_side(side.uid)  # so that no edit changes who advances
        self._trace()

    def forget_start(self) -> None:
        self.start = None
        self._trace()
        self.catch_up()

    def _follow_edit(self) -> None:
        self.job.cancel()
        if self._active:
            self._pause.start()
            self.busy_changed.emit()

    def catch_up(self) -> None:
        """Start on the first thing that is out of date."""
        self._pause.stop()
        self.job.cancel()
        view, wanted = self._document.view, self._wanted
        if self._active and wanted is None and self.approaches:
            self.approaches = self._approached = None
            self._trace()
        if self._active and wanted and not self._approach_is_current:
            self.job.start(lambda progress: (wanted, Approaches(*wanted, progress)))
        elif self._active and self._surveyed is not view:
            self.job.start(lambda progress: (view, survey_sight(view, progress)))
        self.busy_changed.emit()

    def _take(self, result: tuple[View, Survey] | tuple[_Wanted, Approaches]) -> None:
        match result:
            case View() as view, Survey() as survey:
                self._surveyed, self.findings = view, findings_of(view, survey)
                self.surveyed.emit()
            case _Wanted() as wanted, Approaches() as approaches:
                self._approached, self.approaches = wanted, approaches
                self._trace()
        self.catch_up()

    def _trace(self) -> None:
        self.approach, self.verdict = None, ""
        if self.approaches and self.start:
            try:
                self.approach = self.approaches.from_spot(self.start)
                self.verdict = approach_text(self._document.view.board, self.approaches, self.approach)
            except InputError as error:
                self.verdict = str(error)
        self.approached.emit()
