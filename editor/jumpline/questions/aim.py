"""Which of the men who land fit count towards a score."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

from jumpline.i18n import _
from jumpline.model.entities import Unit
from jumpline.model.view import View
from jumpline.questions.asker import Asker
from jumpline.rules.jump.target import DEFAULT_WITHIN, Measure, Target


@dataclass(frozen=True)
class Aim:
    """The options that say which men count. One that was not given is None, or for `each` False."""

    objective: str | None = None
    each: bool = False
    within: float | None = None
    by: Measure | None = None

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
        return targets

    def _warn_of_each(self, asker: Asker, have_their_own: Sequence[bool]) -> None:
        if not any(have_their_own):
            asker.warn_unused("each", _("No squad has an objective of its own."))
        elif self.objective and all(have_their_own):
            asker.warn_unused("objective", _("Every squad goes for an objective of its own."))
