"""The squads of the Jump tab, and their odds, kept up to date."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from jumpline.model import limits
from jumpline.model.entities import JumpLine, Unit
from jumpline.model.memo import by_identity
from jumpline.model.played import played
from jumpline.model.supposed_wind import in_supposed_wind
from jumpline.model.view import Played, View
from jumpline.planning.matchup import squads_of
from jumpline.progress import Progress
from jumpline.rules.jump.heat import Heat, carried, heat_of
from jumpline.rules.jump.lattice import JUMPS
from jumpline.rules.jump.methods import method_of
from jumpline.rules.jump.odds import Odds, container_odds, jump_odds
from jumpline.session.command import Together
from jumpline.session.setup_commands import SetLine
from jumpline.ui.document import Document
from jumpline.ui.jobs import Background
from jumpline.ui.jump.aim import Aim

_PAUSE = 50  # ms for which the pointer rests before the odds in twelve winds catch up with a drag


class Forecast(NamedTuple):
    """One squad's odds on its line, with their picture."""

    odds: Odds
    heat: Heat
    containers: list[float]  # the chance of recovering each

    @classmethod
    def of(cls, view: View, squad: Unit, line: JumpLine, jumps: int = JUMPS) -> "Forecast":
        odds = jump_odds(view, squad, line, jumps=jumps)
        return cls(odds, heat_of(odds), container_odds(view, squad, line))


def _is_planned(view: View, unit: Unit) -> bool:
    """Not a squad that a hand-written game has made too large. The problems list names it."""
    return unit.jumps and view.acts_for(unit.side) and unit.places <= limits.JUMPING_MEN


def _forecasts(scenario: View, progress: Progress) -> dict[int, Forecast]:
    found = {}
    for squad in scenario.units:
        if squad.jump and _is_planned(scenario, squad):
            progress(0)
            found[squad.uid] = Forecast.of(scenario, squad, squad.jump)
    return found


@by_identity(lambda asked: asked)
def _without(asked: tuple[Played, frozenset[int]]) -> Played:
    now, absent = asked
    return now.with_list("units", (unit for unit in now.units if unit.jumps or unit.uid not in absent))


class Planner(QObject):
    """The squads that the viewer plans for, the chosen one, and their forecasts."""

    changed = Signal()  # the squads, the chosen one, or the odds
    dragged = Signal()  # only the chosen squad's line and odds
    slid = Signal()  # only the picture of its odds, which are still those of where it was

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.document = document
        self.forecasts: dict[int, Forecast] = {}
        self.job, self.aim = Background(self), Aim(self)
        self._settled: dict[int, Forecast] = {}
        self._chosen: int | None = None
        self._absent: frozenset[int] = frozenset()
        self.active = False
        self._worked_out: Forecast | None = None  # the last true one of this drag
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE)
        self._pause.timeout.connect(self._work_out_dragged)
        self.job.finished.connect(self._settle)
        document.replaced.connect(self._forget)
        document.replaced.connect(self._suppose_all_present)
        document.replaced.connect(self.aim.forget)
        document.changed.connect(self._work_out)
        document.previewed.connect(self._follow_drag)

    @property
    def now(self) -> Played:
        """The game as it is shown, in the supposed wind and with any drag in it."""
        return self.in_wind(self.supposed(self.document.shown))

    def in_wind(self, now: Played) -> Played:
        """The game in the supposed wind, while the real one is unrolled."""
        return in_supposed_wind(now, self.document.supposed_wind)

    def supposed(self, view: View) -> Played:
        """The game without the units that the player supposes absent."""
        return _without((played(view), self._absent)) if self._absent else played(view)

    @property
    def absent_units(self) -> list[Unit]:
        return [unit for unit in self.document.view.units if unit.uid in self._absent and not unit.jumps]

    def suppose_absent(self, unit: Unit, is_absent: bool) -> None:
        self._absent = self._absent | {unit.uid} if is_absent else self._absent - {unit.uid}
        self._work_out()

    def _suppose_all_present(self) -> None:
        self._absent = frozenset()

    @property
    def squads(self) -> list[Unit]:
        now = self.now
        return [unit for unit in now.units if _is_planned(now, unit)]

    @property
    def squad(self) -> Unit | None:
        """The chosen squad, or else the first."""
        squads = self.squads
        return next((squad for squad in squads if squad.uid == self._chosen), squads[0] if squads else None)

    def choose_one_without_a_line(self) -> None:
        if squad := next((each for each in self.squads if not each.jump), None):
            self.choose(squad.uid)

    @property
    def force(self) -> list[Unit]:
        """The squads of the chosen one's side; or, for a viewer with none, of the side that he faces."""
        squads = [each for each in squads_of(self.now) if each.figure_count <= limits.JUMPING_MEN]
        first = self.squad or next(iter(squads), None)
        return [each for each in squads if first and each.side == first.side]

    @property
    def forecast(self) -> Forecast | None:
        squad = self.squad
        return self.forecasts.get(squad.uid) if squad and squad.jump else None

    @property
    def locked(self) -> bool:
        return self.now.game is not None and self.now.game.locked

    def choose(self, uid: int) -> None:
        if uid != self._chosen:
            self._chosen = uid
            self.changed.emit()

    def set_line(self, squad: Unit, line: JumpLine) -> None:
        self.document.apply(SetLine(squad, line))

    def set_lines(self, squads: Sequence[Unit], lines: Sequence[JumpLine]) -> None:
        self.document.apply(Together([SetLine(*each) for each in zip(squads, lines, strict=True)]))

    def set_active(self, active: bool) -> None:
        self.active = active
        self._forget()
        self._work_out()

    def _forget(self) -> None:
        self.job.cancel()
        self._pause.stop()
        self.forecasts = self._settled = {}

    def _work_out(self) -> None:
        self._worked_out = None
        if self.active:
            now = self.now
            self.job.start(lambda progress: _forecasts(now, progress))
        self.changed.emit()

    def _settle(self, forecasts: dict[int, Forecast]) -> None:
        self._settled = forecasts
        if self.document.shown is self.document.view:
            self.forecasts = forecasts
            self.changed.emit()

    def _follow_drag(self) -> None:
        squad = self.squad
        if not self.active or self.locked or squad is None:
            return
        if self.document.shown is self.document.view:
            self.forecasts, self._worked_out = self._settled, None
            self.changed.emit()
        elif squad.jump:
            known = self._worked_out or self._settled.get(squad.uid)
            if known and known.odds.averaged:  # twelve winds take too long for a frame
                heat = carried(known.heat, method_of(self.now, squad).drawn_ends(squad, squad.jump))
                self.forecasts = self._settled | {squad.uid: known._replace(heat=heat)}
                self._pause.start()
                self.slid.emit()
            else:
                self._work_out_dragged()

    def _work_out_dragged(self) -> None:
        squad = self.squad
        if squad and squad.jump and self.document.shown is not self.document.view:
            self._worked_out = Forecast.of(self.now, squad, squad.jump, 0)
            self.forecasts = self._settled | {squad.uid: self._worked_out}
            self.dragged.emit()
