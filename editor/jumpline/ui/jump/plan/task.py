"""One of the things that the Plan page can work out."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from jumpline.drawing.marks import Mark
from jumpline.i18n import _
from jumpline.model.entities import Unit
from jumpline.model.sizes import Sizes
from jumpline.model.view import Played
from jumpline.planning.matchup import Matchup, loads_of
from jumpline.problems import InputError
from jumpline.progress import Progress
from jumpline.rules.jump.methods import method_of, unseen_for
from jumpline.rules.jump.onlookers import Onlookers
from jumpline.rules.march.moves import can_march
from jumpline.ui.jobs import Background
from jumpline.ui.jump.planner import Planner
from jumpline.ui.widgets.fields import Choice
from jumpline.ui.widgets.form import Row, button


class Task(QObject):
    """One question of the Plan page: its rows, its slow work, and its answer."""

    title = ""
    offers_unseen = False  # only where the enemy's posts are not being chosen
    offers_loads = False
    needs_wind = True  # a direction, rolled or supposed
    changed = Signal()

    def __init__(self, page: QWidget, planner: Planner) -> None:
        super().__init__(page)
        self.page, self.planner, self.job = page, planner, Background(self)
        self.asked: dict[str, Any] = {}  # what the player has set; anything else is as usual
        self.trouble = ""
        self._premises: object = None
        self._then: Callable[[Any], object] = lambda _answer: None
        self.job.failed.connect(self._fail)
        self.job.finished.connect(self._answer)
        self.job.reported.connect(self._answer)
        self.forget()

    @property
    def now(self) -> Played:
        """The game in the supposed wind, and never what is being dragged."""
        return self.planner.in_wind(self.planner.supposed(self.planner.document.view))

    @property
    def dot(self) -> float:
        return Sizes.of(self.planner.now.board).dot

    @property
    def squads(self) -> list[Unit]:
        force, loads = self.planner.force, self._loads
        return [squad for squad in (*force, *loads) if squad.uid == self.asked.get("squad")] or force or loads

    @property
    def _loads(self) -> list[Unit]:
        """The force's supply drops, which may be asked about in its place."""
        first = next(iter(self.planner.force), self.planner.squad)
        return loads_of(self.planner.now, first.side if first else None) if self.offers_loads else []

    @property
    def lacks_wind(self) -> bool:
        """Whether nothing can be worked out until a wind is rolled or supposed."""
        now = self.now
        return self.needs_wind and now.wind.heading is None and any(method_of(now, each).drifts for each in self.squads)

    @property
    def covers_odds(self) -> bool:
        """Whether the chosen squad's heat map would be in the way."""
        return False

    @property
    def onlookers(self) -> Onlookers | None:
        """The enemy whom men must not be seen by, if they are to count: all who are there for the last squad."""
        if not (self.offers_unseen and self.planner.aim.asked.unseen and self.squads):
            return None
        onlookers = unseen_for(self.now, max(self.squads, key=lambda squad: squad.due)).onlookers
        return None if onlookers.are_none else onlookers

    def question(self, **details: Any) -> Matchup:
        """The question for the planners, as the page now stands. Raises InputError."""
        now, squads = self.now, self.squads
        return Matchup(
            now, tuple(squads), self.planner.aim.targets(now, squads), unseen=bool(self.onlookers), **details
        )

    def premises(self) -> object:
        """All that the answer rests on. Using a line leaves it true."""
        now, squads = self.now, self.squads
        others = tuple(unit for unit in now.units if not unit.jumps)
        sticks = [(squad.uid, squad.figure_count, squad.drop, squad.cargo, squad.arrives) for squad in squads]
        return sticks, replace(now, units=others, game=None), self.planner.aim.targets(now, squads), self.onlookers

    def premises_of_both_sides(self) -> object:
        """The same, where the enemy's posts are chosen too. Using a deployment also leaves the answer true."""
        now, squads = self.now, self.squads
        others = tuple(
            unit.unplaced() if unit.zone and not can_march(unit) else unit for unit in now.units if not unit.jumps
        )
        sticks = [(each.uid, each.figure_count, each.drop, each.cargo, each.due, each.zone) for each in squads]
        return sticks, replace(now, units=others, game=None), self.planner.aim.targets(now, squads)

    def forget(self) -> None:
        """Drop the answer."""

    def rows(self) -> list[Row]:
        raise NotImplementedError

    def marks(self) -> list[Mark]:
        """What it draws under the pieces."""
        return []

    def marks_over(self) -> list[Mark]:
        """What it draws over the pieces."""
        return []

    def bring_up_to_date(self) -> None:
        """Drops the answer if its question has changed."""
        premises = self.premises()
        if premises != self._premises:
            self.start_again()
            self._premises = premises

    def start_again(self) -> None:
        self._premises, self.trouble = None, ""
        self.job.cancel()
        self.forget()

    def ask(self, key: str, value: object) -> None:
        """Sets one part of the question."""
        self.asked[key] = value
        self.changed.emit()

    def work(
        self, make: Callable[[], Callable[[Progress, Callable[[Any], None]], Any]], then: Callable[[Any], object]
    ) -> None:
        """Starts slow work.

        `make` reads the question here, and gives the slow part. `then` takes each answer so far, and the last.
        """
        self.trouble, self._then = "", then
        try:
            self.job.start_reporting(make())
        except InputError as error:
            self.trouble = str(error)
        self.changed.emit()

    def work_button(
        self, text: str, make: Callable[[], Callable[..., object]], answer: str, *, primary: bool = False
    ) -> Row:
        """A button that starts slow work, whose answers go to the attribute named `answer`."""
        start = partial(self.work, make, partial(setattr, self, answer))
        return button(text, start, primary=primary, enabled=not self.job.busy)

    def _answer(self, answer: object) -> None:
        self._then(answer)
        self.changed.emit()

    def _fail(self, cause: str) -> None:
        self.trouble = cause
        self.changed.emit()

    def squad_rows(self) -> Sequence[Row]:
        """The choice of who jumps, if there is more than one squad."""
        force, squads = [*self.planner.force, *self._loads], self.squads
        options = Choice(((None, _("All squads")), *((squad.uid, squad.title) for squad in force)))
        chosen = squads[0].uid if len(squads) == 1 else None
        return [Row(_("Who jumps"), options, chosen, lambda uid: self.ask("squad", uid))] if len(force) > 1 else []
