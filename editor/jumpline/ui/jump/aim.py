"""Which men count, for the whole Jump tab: near what, how near, and whether on foot."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from PySide6.QtCore import QObject, Signal

from jumpline.drawing.marks import Mark
from jumpline.drawing.plans import counted_area
from jumpline.formats.schema import AMOUNT
from jumpline.i18n import _
from jumpline.model.entities import Objective, Unit
from jumpline.model.geometry import Floats
from jumpline.model.sizes import Sizes
from jumpline.model.view import View
from jumpline.planning.caution import Caution
from jumpline.planning.matchup import most_guarded_objective
from jumpline.rules.jump.methods import unseen_for
from jumpline.rules.jump.shelter import estimate_note
from jumpline.rules.jump.target import Measure, Target, usual_within
from jumpline.rules.march.moves import objective_of
from jumpline.ui.jobs import Background
from jumpline.ui.widgets.fields import Choice, Switch, Typed
from jumpline.ui.widgets.form import Row, note, tick

EACH = ""  # in place of an objective's id, which is never empty


@dataclass(frozen=True)
class _Asked:
    objective: str | None = None
    chosen: bool = False  # by the player
    supposed: str | None = None  # the objective until he chooses, for the pages that need one
    own: dict[int, str | None] = field(default_factory=dict)  # by squad, in place of the scenario's
    within: float | None = None  # until the player says
    by: Measure = "walk"
    caution: Caution = Caution.MIDDLING
    unseen: bool = False  # for the planners that can count only unseen men

    @property
    def counted(self) -> str | None:
        return self.objective if self.chosen else self.supposed


class Aim(QObject):
    """What the player has said about which men count."""

    changed = Signal()
    outlined = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.asked, self.job = _Asked(), Background(self)
        self._outlined: Sequence[Target] = ()
        self._rings: list[Floats] = []
        self.job.finished.connect(self._keep_rings)

    def forget(self) -> None:
        """Forgets what was asked, since the question gives a plan away."""
        self.asked = _Asked()

    def _ask(self, **changes: object) -> None:
        self.asked = replace(self.asked, **changes)  # type: ignore[arg-type]
        self.changed.emit()

    def suppose_an_objective(self, now: View, *, is_needed: bool) -> None:
        """Supposes the most guarded objective for as long as one is needed. With none, a duel is empty."""
        if not is_needed:
            self.asked = replace(self.asked, supposed=None)
        elif not now.find(Objective, self.asked.supposed) and (nearest := most_guarded_objective(now)):
            self.asked = replace(self.asked, supposed=nearest.id)

    def _within(self, now: View) -> float:
        return usual_within(now.board) if self.asked.within is None else self.asked.within

    def near(self, now: View, objective: Objective) -> Target:
        """The landings that count as near an objective."""
        return Target.of(now, objective.at, self._within(now), self.asked.by)

    def objective(self, now: View, squad: Unit) -> Objective | None:
        """The objective near which a squad's men count, or None for anywhere."""
        if self.asked.counted != EACH:
            return now.find(Objective, self.asked.counted)
        if squad.uid in self.asked.own:
            return now.find(Objective, self.asked.own[squad.uid])
        return objective_of(now, squad)

    def targets(self, now: View, squads: Sequence[Unit]) -> tuple[Target | None, ...]:
        """Where each squad's men count, or None for anywhere."""
        objectives = (self.objective(now, squad) for squad in squads)
        return tuple(self.near(now, each) if each else None for each in objectives)

    def nearness_rows(self, now: View) -> list[Row]:
        ways = Switch((("walk", _("On foot")), ("straight", _("Straight"))))
        tip = _("On foot, a man goes round deep water, and difficult ground counts for more.")
        return [
            Row(_("Within (m)"), Typed(AMOUNT), self._within(now), lambda within: self._ask(within=within)),
            Row(_("Measured"), ways, self.asked.by, lambda by: self._ask(by=by), tip),
        ]

    def rows(self, now: View, squads: Sequence[Unit], *, offers_unseen: bool) -> list[Row]:
        asked = self.asked
        places = (
            (None, _("Anywhere")),
            *((each.id, _("Near: {name}").format(name=each.title)) for each in now.objectives),
        )
        choices = (*places, (EACH, _("Each squad near its own"))) if now.objectives else places
        chosen = asked.counted if asked.counted in dict(choices) else None
        rows = [Row(_("Count men"), Choice(choices), chosen, lambda id: self._ask(objective=id, chosen=True))]
        if chosen == EACH:
            for squad in squads:
                own = self.objective(now, squad)
                rows.append(Row(squad.title[:16], Choice(places), own and own.id, partial(self._aim_squad, squad)))
        if chosen is not None:
            rows += self.nearness_rows(now)
        if offers_unseen:
            rows += self._unseen_rows(now, squads)
        return rows

    def caution_row(self) -> Row:
        """The control from bold to careful, for the pages that search for lines."""
        cautions = (
            (Caution.BOLD, _("Bold: ignore losses")),
            (Caution.MIDDLING, _("Middling: count losses")),
            (Caution.CAREFUL, _("Careful: avoid losses")),
        )
        tip = _(
            "To save a man from being drowned, killed or captured, a middling plan lets one more land too far away, "
            "and a careful plan three, but no squad brings fewer than half of those that it could. "
            "A bold plan only brings the most men to where they are wanted."
        )
        return Row(_("Losses"), Choice(cautions), self.asked.caution, lambda caution: self._ask(caution=caution), tip)

    def _unseen_rows(self, now: View, squads: Sequence[Unit]) -> list[Row]:
        onlookers = [unseen_for(now, squad).onlookers for squad in squads]
        if all(each.are_none for each in onlookers):
            return []
        tip = _("Count only the men whom no enemy soldier sees as they land.")
        rows = [tick(_("Only if they land unseen"), self.asked.unseen, lambda unseen: self._ask(unseen=unseen), tip)]
        if self.asked.unseen:
            if any(each.crowds for each in onlookers):
                shaded = _("The shaded ground is hidden from wherever the enemy may stand.")
                rows.append(note(f"{shaded} {estimate_note()}"))
            else:
                rows.append(note(_("The shaded ground is hidden from where the enemy now stands.")))
        return rows

    def _aim_squad(self, squad: Unit, objective: str | None) -> None:
        self._ask(own=self.asked.own | {squad.uid: objective})

    def marks(self, now: View, targets: Sequence[Target | None]) -> list[Mark]:
        """The area that counts. One that is new takes a moment, and then `outlined` is sent."""
        wanted = [target for target in dict.fromkeys(targets) if target]
        if wanted != self._outlined:
            self._outlined, self._rings = wanted, []
            self.job.cancel()
            if wanted:
                self.job.start(lambda _progress: [ring for target in wanted for ring in target.outlines()])
        return counted_area(self._rings, Sizes.of(now.board).dot)

    def _keep_rings(self, rings: list[Floats]) -> None:
        self._rings = rings
        self.outlined.emit()
