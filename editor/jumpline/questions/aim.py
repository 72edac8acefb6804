"""Which of the men who land fit count towards a score."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace

from jumpline.i18n import _
from jumpline.model.entities import Unit
from jumpline.model.view import View
from jumpline.questions.asker import Asker
from jumpline.rules.jump.criteria import Criterion
from jumpline.rules.jump.methods import criterion_for, unseen_for
from jumpline.rules.jump.target import DEFAULT_WITHIN, Measure, Target


@dataclass(frozen=True)
class Aim:
    """The options that say which men count. One that was not given is None, or for a switch False."""

    objective: str | None = None
    each: bool = False
    within: float | None = None
    by: Measure | None = None
    unseen: bool = False

    @property
    def given(self) -> list[str]:
        """The names of the options that were given."""
        return [field.name for field in fields(self) if getattr(self, field.name) is not field.default]

    def find_targets(self, view: View, asker: Asker, squads: Sequence[Unit]) -> tuple[Target | None, ...]:
        """Return the area in which each squad's men count, or None where they all do."""
        targets: tuple[Target | None, ...] = (None,) * len(squads)
        if self.objective or self.each:
            # Only now, so that plain odds start quickly.
            from jumpline.planning.matchup import targets_of
            from jumpline.rules.march.moves import objective_of

            within = DEFAULT_WITHIN if self.within is None else self.within
            targets = targets_of(view, squads, self.objective, within, self.by or "straight", each=self.each)
            if self.each and squads:
                self._warn_of_each(asker, [objective_of(view, squad) is not None for squad in squads])
        if squads and not any(targets):
            for option in ("within", "by"):
                if option in self.given:
                    asker.warn_unused(option, _("There is no objective to measure from, so every fit man counts."))
        if self.unseen and squads and all(unseen_for(view, squad).onlookers.are_none for squad in squads):
            asker.warn_unused("unseen", _("No enemy soldier is known to be there, so every fit man is unseen."))
        return targets

    def find_criteria(self, view: View, asker: Asker, squads: Sequence[Unit]) -> tuple[Criterion | None, ...]:
        """Return which of each squad's fit men count, or None where they all do."""
        aims = zip(squads, self.find_targets(view, asker, squads), strict=True)
        return tuple(criterion_for(view, squad, target, unseen=self.unseen) for squad, target in aims)

    def seen_or_not(self, asker: Asker) -> "Aim":
        """Return the aim for a question in which the enemy's posts are still to be chosen."""
        if self.unseen:
            asker.warn_unused("unseen", _("The defender’s posts are chosen here, so men count whether seen or not."))
        return replace(self, unseen=False)

    def _warn_of_each(self, asker: Asker, have_their_own: Sequence[bool]) -> None:
        if not any(have_their_own):
            asker.warn_unused("each", _("No squad has an objective of its own."))
        elif self.objective and all(have_their_own):
            asker.warn_unused("objective", _("Every squad goes for an objective of its own."))
