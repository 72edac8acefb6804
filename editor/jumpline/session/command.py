"""What every command has: a name for Undo, a check of who may give it and when, and its effect."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar, NamedTuple, TypeVar, dataclass_transform

from jumpline.i18n import N_, _
from jumpline.model.scenario import Scenario
from jumpline.model.view import View
from jumpline.progress import Progress

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def command(kind: type[T]) -> type[T]:
    """A frozen dataclass that is never compared or printed, which makes some fifty of them quicker to import."""
    kind.__doc__ = kind.__doc__ or kind.__name__  # or one would be made from its signature, slowly
    return dataclass(frozen=True, eq=False, repr=False)(kind)


class Effect(NamedTuple):
    scenario: Scenario
    notice: str | None = None  # for the viewer


@command
class Command:
    """A change, as a value. Only `Session.apply` carries one out."""

    label: ClassVar[str]  # marked with N_
    may_be_slow: ClassVar[bool] = False  # it reworks the whole map, so the window has a worker do it
    changes_results: ClassVar[bool] = False  # its very purpose is to change what was rolled

    called: str = field(default="", kw_only=True)  # a closer name than `label`, already translated

    @property
    def title(self) -> str:
        return self.called or _(self.label)

    @property
    def parts(self) -> Sequence[Command]:
        """The commands that the session carries out for it, in order. Most are their own only part."""
        return (self,)

    @property
    def is_final(self) -> bool:
        """Whether Undo must never go back past it, because the other player now relies on it."""
        return False

    @property
    def typing_in(self) -> object:
        """Which text it sets as that is typed, if any. Keystrokes in one text make one undo step."""
        return None

    def refusal(self, view: View) -> str | None:
        """Why this viewer may not give it now. It sees only his view, so a refusal cannot give a secret away."""
        return None

    def applied(self, full: Scenario, view: View) -> Effect:
        """Return the scenario with the change made. `view` is the viewer's view of `full`. Raises InputError."""
        raise NotImplementedError

    def previewed(self, view: View) -> View:
        """What to show while it is still being dragged."""
        return view

    def watched_by(self, progress: Progress) -> Command:
        """The command, told where to report how far it has got, if it `may_be_slow` and can say."""
        return self

    def with_locked(self, uids: Collection[int]) -> Command:
        """The command, told which things must not be carried along by what it moves."""
        return self


@command
class Together(Command):
    """Several commands as one undo step, such as a whole plan.

    The session judges and carries out each on the result of the last. If any is refused, none is carried out.
    """

    label = N_("Use the plan")
    commands: Sequence[Command]

    @property
    def parts(self) -> Sequence[Command]:
        return [part for each in self.commands for part in each.parts]

    def previewed(self, view: View) -> View:
        for each in self.commands:
            view = each.previewed(view)
        return view

    def with_locked(self, uids: Collection[int]) -> Command:
        return replace(self, commands=[each.with_locked(uids) for each in self.commands])


def umpire_only(view: View) -> str | None:
    """Return a refusal unless the viewer is the umpire."""
    return _("Only the umpire can change that.") if view.view_of else None
